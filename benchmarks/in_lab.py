"""Time the widgets in real JupyterLab: uv run --group test python benchmarks/in_lab.py"""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, expect, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from lab import api, open_notebook, run_all, run_cells, running_lab

expect.set_options(timeout=300_000)

# The browser's own clock, from the last key or click until a text appears and has been painted.
WATCH = """text => {
  for (const kind of ["click", "keydown"]) addEventListener(kind, () => (window.began = performance.now()), true);
  window.took = new Promise((done) => {
    const watcher = new MutationObserver(() => {
      if (![...document.querySelectorAll(".gt")].some((widget) => widget.textContent.includes(text))) return;
      watcher.disconnect();
      requestAnimationFrame(() => done(performance.now() - began));
    });
    watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}"""


def click(page: Page, name: str, until: str) -> float:
    """Milliseconds from pressing a button until a widget shows a text."""
    page.evaluate(WATCH, until)
    page.get_by_role("button", name=name).first.click()
    return page.evaluate("took")


def run_cell(page: Page, code: str, until: str) -> float:
    """Milliseconds from running the last cell, with this code in it, until a widget shows a text."""
    page.locator(".jp-CodeCell .cm-content").last.fill(code)
    page.evaluate(WATCH, until)
    page.keyboard.press("Control+Enter")
    return page.evaluate("took")


def main() -> None:
    """Print the last table of docs/speed.md."""
    with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium")
        ).new_page()
        run_cells(page, server, "timing.ipynb", ["import gametree as gt", "0"])
        opening = "gt.Stepper(gt.shuffled_tree({}), prune=True)".format
        rows = {
            "Open a stepper of 1,093 nodes, as the kernel's first widget": run_cell(page, opening("3, 6"), "of 1,093")
        }
        rows["Switch it to minimax"] = click(page, "Minimax", "Minimax, left")
        rows["Unfold all of it"] = click(page, "Unfold all", "Minimax, left")
        rows["Step, with all unfolded"] = median(click(page, "Step forward", f"Step {n} of") for n in range(1, 8))
        rows["Open a stepper of 11,111 nodes"] = run_cell(page, opening("10, 4"), "of 11,111")
        run_cell(page, "gt.Board()", "Your move")
        times = []
        for _ in range(7):
            times.append(click(page, "Play as O", "549,946"))
            click(page, "Play as X", "as X.")
        rows["Robo's reply from the empty board, with both counters"] = median(times)
        for number, path in enumerate(sorted(Path(server["root_dir"], "notebooks").glob("*.ipynb"))):
            for session in api(server, "sessions"):
                api(server, f"sessions/{session['id']}", "DELETE")
            open_notebook(page, server, f"notebooks/{path.name}")
            began = time.perf_counter()
            run_all(page)
            rows[f"Run All on chapter {number}"] = 1000 * (time.perf_counter() - began)
    print("| In JupyterLab | Time |\n|---|---|")
    for action, milliseconds in rows.items():
        print(f"| {action} | {milliseconds:,.0f} ms |")


if __name__ == "__main__":
    main()
