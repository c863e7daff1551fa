"""A notebook that is saved, shut down and opened again in real JupyterLab, by a student who does what it says."""

import nbformat
from lab import api, expect, menu, open_notebook, press, run_cells

CELLS = [
    "import gametree as gt\ntree = '[[15, 16], [14, 19]]'",
    "gt.Labeller(tree)",
    "gt.Growth()",
    "gt.Stepper(tree, prune=True, controls=['retype'])",
    "gt.RuleChallenge()",
    "gt.Practice(tree, prune=True)",
    "gt.Puzzle(seed=1)",
]


def save(page, name):
    with page.expect_response(lambda response: response.request.method == "PUT" and name in response.url):
        menu(page, "File", "Save Notebook")


def shut_down(page, server):
    page.goto("about:blank")
    for session in api(server, "sessions"):
        api(server, f"sessions/{session['id']}", "DELETE")


def test_the_work_comes_back_at_one_press(page, server):
    stepper, wake = page.locator(".gt-stepper"), page.get_by_role("button", name="Bring it to life")
    rules, sheet = page.locator(".gt-panel").nth(1), page.locator(".gt-panel").nth(2)
    root = sheet.get_by_label("Value of the root")

    def expect_the_work():
        expect(root).to_have_value("77")
        expect(sheet.get_by_role("button", name="the leaf 19")).to_have_attribute("aria-pressed", "true")
        expect(rules).to_contain_text("1. On the board X*. / .O. / ..X")
        expect(stepper).to_contain_text("of 4 nodes")

    run_cells(page, server, "day.ipynb", CELLS)
    press(stepper, "Retype the tree")
    stepper.get_by_label("The tree as text").fill("[1, 2, 3]")
    press(stepper, "Use this tree")
    rules.get_by_label("A pattern of your own").fill("x*. .o. ..x")
    press(rules, "Add the pattern")
    press(sheet, "the leaf 19")
    for place, value in (("node 1 of iteration 1", "15"), ("node 2 of iteration 1", "14"), ("the root", "15")):
        sheet.get_by_label(f"Value of {place}").fill(value)
    press(sheet, "Check")
    expect(sheet.get_by_role("status")).to_contain_text("All right")
    root.fill("77")
    expect(sheet.get_by_role("status")).to_be_empty()
    expect(sheet.locator(".gt-tick")).to_have_count(0)
    save(page, "day")
    page.reload()
    expect_the_work()
    expect(wake).to_have_count(0)

    shut_down(page, server)
    open_notebook(page, server, "day.ipynb")
    expect(wake).to_have_count(6)
    expect(page.get_by_text("Error displaying widget")).to_have_count(6)
    expect(page.get_by_text("Error displaying widget").locator("visible=true")).to_have_count(0)
    expect(page.get_by_role("img", name="A tree of 7 nodes")).to_have_count(3)
    expect(page.get_by_role("img", name="The root is labelled")).to_have_count(0)
    wake.nth(4).click()
    expect_the_work()
    expect(wake).to_have_count(1)  # the rest of the chapter has not been run
    expect(page.get_by_text("NameError")).to_have_count(0)

    menu(page, "Kernel", "Restart Kernel…")
    page.get_by_role("dialog").get_by_role("button", name="Confirm").click()
    expect(wake).to_have_count(6)
    expect(page.locator(".gt:visible")).to_have_count(0)
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
    wake.last.click()
    expect(wake).to_have_count(0)
    expect_the_work()
    press(stepper, "Put the first tree back")
    expect(stepper).to_contain_text("of 7 nodes")
    press(stepper, "Bring my work back")
    expect_the_work()


def test_a_notebook_that_is_not_trusted_shows_each_picture_once(page, server):
    run_cells(page, server, "stills.ipynb", CELLS[:2])
    expect(page.locator(".gt")).to_have_count(1)
    save(page, "stills")
    shut_down(page, server)
    saved = nbformat.read(f"{server['root_dir']}/stills.ipynb", 4)
    saved.cells[0].source += "  # changed elsewhere"
    nbformat.write(saved, f"{server['root_dir']}/reopened.ipynb")
    open_notebook(page, server, "reopened.ipynb")
    expect(page.get_by_role("img", name="A tree of 7 nodes")).to_have_count(1)
    press(page, "Bring it to life")
    page.get_by_role("dialog").get_by_role("button", name="Run").click()
    expect(page.locator(".gt-labeller")).to_be_visible()
