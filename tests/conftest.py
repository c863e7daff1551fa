import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from gametree.cli import main

ROOT = Path(__file__).parents[1]

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("quick")


@pytest.fixture
def run(capsys):
    """Run the command in this process, and give its status, output and errors."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def browser():
    """Chromium: the one named by CHROMIUM, one on the PATH, or Playwright's own."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        names = ("chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path)
        path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
        if not path:
            why = "No Chromium found. Put one on the PATH, or run: uv run --group test playwright install chromium"
            (pytest.fail if os.environ.get("GAMETREE_REQUIRE_BROWSER") else pytest.skip)(why)
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()
