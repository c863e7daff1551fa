"""The board, the puzzle, the rule challenge, the horizon, the practice sheet and the stars, in real JupyterLab."""

import re
from pathlib import Path

import pytest
from lab import expect, press, run_cells

import gametree as gt
from gametree.widgets.stars import store


@pytest.fixture
def panels(page, server):
    def panels(*sources):
        Path(server["root_dir"], store.FILE).unlink(missing_ok=True)
        run_cells(page, server, "panels.ipynb", ["import gametree as gt", *sources])
        expect(page.locator(".gt-panel")).to_have_count(len(sources))
        return page.locator(".gt-panel").all()

    return panels


def test_the_board(page, panels):
    board, other, stars = panels("gt.Board()", "gt.Board()", "gt.stars(4)")
    say = board.get_by_role("status")
    press(board, "Play as O")
    expect(say).to_contain_text("It examined 549,946 futures, and with pruning it needed only 18,297.")
    press(board, "Show the values")
    expect(board.get_by_role("button", name="Square 2, empty, worth +1")).to_be_visible()
    press(board, "Show Robo's tree")
    expect(board.get_by_role("img", name="A tree of 549,946 nodes")).to_be_visible()
    press(board, "Square 1")
    expect(board.get_by_role("row")).to_have_count(3)
    press(board, "Undo")
    expect(board.get_by_role("row")).to_have_count(2)

    press(other, "Shallow Robo")
    expect(other.get_by_role("button", name="Shallow Robo")).to_have_attribute("aria-pressed", "true")
    other.get_by_role("button", name="Square 1").focus()
    for keys, reply in (
        (["Enter"], 2),
        (["ArrowDown", "ArrowRight", "Space"], 9),
        (["ArrowLeft", "ArrowDown", "Enter"], 3),
    ):
        for key in keys:
            page.keyboard.press(key)
        expect(other.get_by_role("status")).to_contain_text(f"Shallow Robo played {reply}.")
    press(other, "Square 4")
    expect(other.get_by_role("status")).to_contain_text("You won!")
    expect(other.locator(".gt-star")).to_contain_text("beat Shallow Robo")
    expect(stars).to_contain_text("1 of 5 stars")
    expect(say).to_contain_text("549,946")


def test_the_puzzle(panels):
    [widget] = panels("gt.Puzzle(seed=3)")
    twin = gt.Puzzle(seed=3)
    for number, right in enumerate((False, True, True, True), 1):
        expect(widget).to_contain_text(f"Puzzle {number}.")
        expect(widget.locator(".gt-star")).to_be_empty()
        best = gt.label(twin.position).best_moves
        press(widget, f"Square {next(move for move in twin.position.moves() if (move in best) == right)}")
        expect(widget.get_by_role("status")).to_contain_text("Right." if right else "Not the best.")
        expect(widget.get_by_role("img", name="A tree of")).to_be_visible()
        expect(widget.locator(".gt-star")).to_have_text(re.compile("three tree puzzles") if number == 4 else "")
        press(widget, "Next puzzle")
        twin.next()
    expect(widget.locator(".gt-star")).to_be_empty()


def test_the_rule_challenge(page, panels):
    [widget] = panels("gt.RuleChallenge(gt.EIGHT_RULES)")
    say = widget.get_by_role("status")
    press(widget, "Try them")
    expect(say).to_contain_text("A shortest is X1 O5 X9 O3 X7 O4 X8. The game is lost at O3.")
    press(widget, "Back one move")
    expect(widget.get_by_role("img", name="Square 4, O, just played")).to_be_visible()
    press(widget, "Add: Make a threat whose")
    widget.get_by_role("button", name="Move up: Make a threat whose").focus()
    for place in range(8, 3, -1):
        page.keyboard.press("Enter")
        expect(widget).to_contain_text(f"{place}. Make a threat whose")
    press(widget, "Try them")
    expect(say).to_contain_text("never lose")
    expect(widget.locator(".gt-star")).to_contain_text("O never loses")

    press(widget, "Remove: Make a threat whose")
    pattern = widget.get_by_label("A pattern of your own")
    pattern.fill("x*.")
    pattern.press("Enter")
    expect(widget.get_by_role("alert")).to_contain_text("nine squares")
    pattern.fill("x*. .o. ..x")
    pattern.press("Enter")
    expect(widget).to_contain_text("1. On the board X*. / .O. / ..X")
    press(widget, "Try them")
    expect(say).to_contain_text("never lose")


def test_the_horizon(page, panels):
    [widget] = panels("gt.Horizon(gt.TicTacToe('X.. .O. ..X'))")
    expect(widget.get_by_role("status")).to_contain_text("O would play 3 or 7, and expects −0.1. ✗")
    page.get_by_label("Heuristic").select_option(index=0)
    expect(widget).to_contain_text("73.4%")
    for _ in range(3):
        page.get_by_role("slider", name="Depth").press("ArrowRight")
    expect(widget.get_by_role("status")).to_contain_text("O would play 2, 4, 6 or 8, and expects 0. ✓")
    expect(widget.get_by_role("img", name="Perfect moves")).to_be_visible()


def test_the_practice_sheet(page, panels):
    sheet, seeded = panels("gt.Practice('[[5, 6], [4, 9]]', prune=True)", "gt.Practice(seed=7)")
    for place, value in (("node 1 of iteration 1", "5"), ("node 2 of iteration 1", "<=4"), ("the root", "5")):
        sheet.get_by_label(f"Value of {place}").fill(value)
    page.keyboard.press("Enter")
    expect(sheet.get_by_role("status")).to_contain_text("The branch to the leaf 9")
    sheet.get_by_role("button", name="the leaf 9").press("Space")
    expect(sheet.get_by_role("button", name="the leaf 9")).to_have_attribute("aria-pressed", "true")
    press(sheet, "Check")
    expect(sheet.get_by_role("status")).to_contain_text("All right. The root is worth 5")
    press(sheet, "Another tree")
    expect(sheet.get_by_label("Value of the root")).to_have_value("")

    def working_order(node):
        return (
            [value for child in node.children() for value in working_order(child)] + [node.value]
            if node.moves()
            else []
        )

    seeded.get_by_role("textbox").first.focus()
    for value in working_order(gt.Practice(seed=7).tree):
        page.keyboard.type(str(value))
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(seeded.locator(".gt-star")).to_contain_text("by minimax without a mistake")


def test_no_key_reaches_the_cell_commands(page, panels):
    board, sheet, growth = panels("gt.Board()", "gt.Practice('[[5, 6], [4, 9]]', prune=True)", "gt.Growth()")
    prompts = page.locator(".jp-InputPrompt").all_text_contents()
    root = sheet.get_by_label("Value of the root")
    root.fill("5")
    root.press("Shift+Enter")
    for control in (board.get_by_role("button", name="Square 5"), sheet.get_by_role("button", name="the leaf 9")):
        control.click()
        for key in ("x", "d", "d", "m", "a", "Shift+Enter", "Control+Enter", "Alt+Enter", "Shift+ArrowDown"):
            page.keyboard.press(key)
    expect(sheet.locator(".gt-hint")).to_contain_text("click the text below")
    for place in (page.get_by_role("slider").first, page.get_by_text("Branching, b"), growth):
        place.click()
        page.keyboard.press("x")
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.keyboard.press("Control+s")
    assert page.locator(".jp-InputPrompt").all_text_contents() == prompts
    expect(root).to_have_value("5")


def test_slips_of_the_mouse_lose_nothing(panels):
    board, rules = panels("gt.Board(gt.ConnectFour())", "gt.RuleChallenge()")
    board.get_by_role("button", name="Column 4, row 6").dblclick(delay=150)
    rules.get_by_role("button", name="Add:").first.dblclick(delay=150)
    press(board, "Play as X")
    press(rules, "Try them")
    expect(rules.get_by_role("status")).to_contain_text("✗")
    expect(rules.get_by_role("button", name="Remove:")).to_have_count(1)
    expect(board.get_by_role("button", name=re.compile(r"\d, X"))).to_have_count(1)
    board.get_by_role("button", name="New game").dblclick()
    expect(board.get_by_role("status")).to_contain_text("Undo brings back")
    press(board, "Undo")
    expect(board.get_by_role("button", name=re.compile(r"\d, X"))).to_have_count(1)
