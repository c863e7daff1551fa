"""Time the live site in Chromium: uv run --group test python benchmarks/live_site.py [BUILT_SITE] [--loads-only]"""

import json
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from hosting import built_site, hosted

CHAPTER = "run/notebooks/index.html?path=notebooks/02-a-simple-game.ipynb"
# Run the open notebook's first code cells, or all. Gives the seconds since the page was asked for, and the errors.
RUN = """async (count) => {
    const panel = jupyterapp.shell.currentWidget;
    await panel.sessionContext.ready;
    const cells = panel.content.widgets.filter((cell) => cell.model.type === "code").slice(0, count);
    const replies = await Promise.all(cells.map((cell) => cell.constructor.execute(cell, panel.sessionContext)));
    return [performance.now() / 1000, replies.filter((reply) => reply?.content.status === "error").length];
}"""
NOW = "performance.now() / 1000"
# The same cells on the desktop, on one core.
DESKTOP = """import os, time
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])"""


def load_chapter(page, host):
    page.goto(host.url + CHAPTER, wait_until="commit")
    page.locator(".jp-Cell h1").wait_for()
    text = page.evaluate(NOW)
    first_result, errors = page.evaluate(RUN, 2)
    assert not errors
    return {"A notebook's text and figures": text, "Its first tree, run at once": first_result}


def load_exercises(page, host):
    page.goto(f"{host.url}exercises/02-a-simple-game.html", wait_until="commit")
    page.locator(".gt-answer input").first.fill("WWW WWW WWW")
    box = page.evaluate(NOW)
    page.get_by_role("button", name="Check").first.click()
    page.get_by_text("is not right yet").wait_for()
    return {"An exercise page's first box": box, "Its first check, asked at once": page.evaluate(NOW)}


def on_desktop(file):
    import nbformat
    from nbclient import NotebookClient

    notebook = nbformat.read(file, 4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(DESKTOP))
    began = []
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(notebook, on_cell_executed=lambda **_: began.append(time.perf_counter())).execute(cwd=folder)
    return began[-1] - began[0]


def main(site, browser, host):
    def fresh():
        page = browser.new_page()
        page.set_default_timeout(600_000)
        return page

    print("| From a local server, with a cold cache | Median of three | Sent, compressed |\n|---|---|---|")
    for load in (load_chapter, load_exercises):
        runs = []
        for _ in range(4):  # the first only lets the server compress its files
            host.sent = 0
            with fresh() as page:
                runs.append(load(page, host))
        for name in runs[0]:
            size = f"{host.sent / 1e6:.1f} MB" * (name == [*runs[0]][-1])
            print(f"| {name} | {median(run[name] for run in runs[1:]):.1f} s | {size} |", flush=True)
    if "--loads-only" in sys.argv:
        return
    print("\n| Run All, once Python has started | In the browser | On the desktop, on one core |\n|---|---|---|")
    for name in json.loads((site / "run/editions.json").read_bytes()):
        if name.removeprefix("notebooks/")[:2].isdigit():
            with fresh() as page:
                page.goto(f"{host.url}run/notebooks/index.html?path={name}")
                page.locator(".jp-Cell h1").wait_for()
                page.evaluate("jupyterapp.shell.currentWidget.sessionContext.ready")
                page.evaluate("jupyterapp.shell.currentWidget.sessionContext.session.kernel.info.then(() => 0)")
                began = page.evaluate(NOW)
                ended, errors = page.evaluate(RUN, 10_000)
            assert not errors, name
            print(f"| {Path(name).stem} | {ended - began:.1f} s | {on_desktop(site / name):.1f} s |", flush=True)


if __name__ == "__main__":
    given = [Path(word) for word in sys.argv[1:] if not word.startswith("--")]
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        site = given[0] if given else built_site(Path(temporary))
        browser = playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"))
        with hosted(site, compress=True) as host:
            main(site, browser, host)
