"""The course as a web site, served from a subfolder as GitHub Pages serves it."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from conftest import ROOT
from playwright.sync_api import expect

from gametree.instructor.publishing.site import write_site

PAGES = [f"{p.parent.name}/{p.stem}.html" for part in ("notebooks", "exercises") for p in (ROOT / part).glob("*.ipynb")]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages") / "course"
    write_site(folder)
    return folder


@pytest.fixture
def visit(site, page):
    """Open a page. A request to anywhere else, or for a missing file, fails the test."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site.parent))
    Thread(target=server.serve_forever, daemon=True).start()
    home, strays = f"http://127.0.0.1:{server.server_port}/course/", []
    page.route(lambda url: not url.startswith(home), lambda route: strays.append(route.request.url) or route.abort())
    page.on("response", lambda response: response.status < 400 or strays.append(response.url))
    yield lambda name: page.goto(home + name)
    server.shutdown()
    assert strays == []


def test_every_page_loads_with_its_pictures_and_working_links(site, visit, page):
    for name in ["index.html", *PAGES]:
        visit(name)
        assert page.locator("article h1").count() == 1
        assert page.locator("article img").evaluate_all("all => all.every(image => image.naturalWidth)")
        links = page.locator("a[href]").evaluate_all("all => all.map(a => a.getAttribute('href').split('#')[0])")
        assert [a for a in links if a and "://" not in a and not ((site / name).parent / a).is_file()] == []
    assert (site / ".nojekyll").exists()


def test_steppers_and_small_games_work_and_the_rest_are_still(visit, page):
    visit("notebooks/06-skipping-branches.html")
    page.get_by_role("button", name="Next cut").first.click()
    expect(page.locator(".gt-stepper .gt-say").first).to_contain_text("skipped")
    assert page.get_by_text("A still picture").count() == 2  # the practice sheet and the stars
    visit("notebooks/04-seeing-the-whole-tree.html")
    page.get_by_role("button", name="Square 1,").first.click()
    expect(page.locator(".gt-panel .gt-say").first).to_contain_text("Perfect Robo played 5")


def test_search_finds_a_chapter(visit, page):
    visit("search.html?q=quiescence")
    expect(page.locator("ul.search a").first).to_be_visible()
    assert "7. Chess lookahead" in page.locator("ul.search a").all_inner_texts()


def test_the_site_holds_no_solutions_and_no_speakers_notes(site):
    text = "".join(page.read_text(encoding="utf-8") for page in site.rglob("*.html"))
    assert not re.search("BEGIN SOLUTION|Take a vote|" + re.escape(str(ROOT)), text)


def test_someone_elses_page_is_never_replaced(run, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    status, _, error = run("site", "-o", tmp_path)
    assert status == 2 and "index.html" in error
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("index.html", "mine")]
