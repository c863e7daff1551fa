"""A student's second day in JupyterLab."""

import nbformat
import pytest
from lab import api, menu, open_notebook, run_all, running_lab
from playwright.sync_api import expect

from gametree.course.editions import KEY
from gametree.course.launch import NOTICE, copy_course

pytestmark = pytest.mark.slow
EXERCISES = "exercises/02-a-simple-game.ipynb"


def test_lab_opens_on_the_newer_notebooks_and_keeps_no_old_count(page, tmp_path):
    copy_course(folder := tmp_path / "gametree-course")
    older = nbformat.read(folder / EXERCISES, 4)
    older.cells = [cell for cell in older.cells if cell.id in ("import", "a2-2", "progress")]
    older.metadata[KEY] = " ".join(cell for cell in older.metadata[KEY].split() if not cell.startswith("title"))
    older.cells[1].source = older.cells[1].source.replace('""', '"nine"', 1)
    nbformat.write(older, folder / EXERCISES)
    with running_lab(tmp_path) as server:
        page.goto(f"{server['url']}?token={server['token']}")
        expect(page.get_by_role("heading", name="The course has newer notebooks")).to_be_visible()
        expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
        run_all(page)
        expect(page.locator(".jp-OutputArea")).to_contain_text("is up to date, with your work in it")
        expect(page.locator(".jp-OutputArea")).not_to_contain_text("SystemExit")
        assert page.locator(".Toastify__toast").count() == 0 and not (folder / NOTICE).exists()

        open_notebook(page, server, EXERCISES)
        label = page.locator(".lm-DockPanel .lm-mod-current .lm-TabBar-tabLabel")
        assert "Exercises" in label.evaluate("label => getComputedStyle(label, '::before').content")
        run_all(page)
        expect(page.get_by_role("status").filter(has_text="Still to do:")).to_contain_text("1 of")
        with page.expect_response(lambda response: response.request.method == "PUT" and EXERCISES in response.url):
            menu(page, "File", "Save Notebook")
        for session in api(server, "sessions"):
            api(server, f"sessions/{session['id']}", "DELETE")

        open_notebook(page, server, EXERCISES)
        expect(page.get_by_text("This shows which of the exercises").last).to_be_visible()
        expect(page.get_by_text("1 of").locator("visible=true")).to_have_count(0)
