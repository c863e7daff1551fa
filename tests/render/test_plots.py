"""Plots where there is no matplotlib, as in a browser: looked up by their data, or shown as tables."""

import re
import subprocess
import sys

import pytest

import gametree as gt
from gametree.render.plot import KEPT, kept_plots

FORK = "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1"
PLOTS = {
    "census": lambda: gt.plot_census(gt.census(gt.TicTacToe(), 3)),
    "counts": lambda: gt.plot_counts({"Won": 3, "<b>Lost": 1}, "Games"),
    "sizes": lambda: gt.plot_sizes({"Atoms": 10**80}),
    "lines": lambda: gt.plot_lines({"A": {1: 0.0123, 2: 12345.6}, "B": {2: -2}}, "Depth", "Time (log scale)"),
    "profile": lambda: gt.plot_profile({"Best-first": gt.best_first(gt.beach_walk())}),
    "elo": lambda: gt.plot_elo({"Deep": (120, 45)}),
}


@pytest.fixture
def to_browser(monkeypatch, tmp_path):
    """Take matplotlib away, and offer the plots in some outputs as a site does."""

    def go(*outputs):
        (tmp_path / KEPT).mkdir()
        for name, data in kept_plots(outputs).items():
            (tmp_path / name).write_bytes(data)
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setitem(sys.modules, "matplotlib", None)

    yield go
    sys.modules.pop(KEPT, None)


def rows(html):
    return [re.findall(r"<t[hd] [^>]*>(.*?)</t[hd]>", row) for row in re.findall(r"<tr.*?</tr>", html)]


@pytest.mark.slow
def test_every_kind_of_plot_is_found_by_its_data(to_browser):
    drawn = [make()._repr_html_() for make in PLOTS.values()]
    to_browser(*drawn)
    assert all("data:image/png" in html for html in drawn)
    assert [make()._repr_html_() for make in PLOTS.values()] == drawn
    assert "<table" in gt.plot_census(gt.census(gt.TicTacToe(), 3), log=True)._repr_html_()
    assert "<table" in gt.plot_counts({"Won": 3, "<b>Lost": 2}, "Games")._repr_html_()


def test_new_numbers_are_a_table(to_browser):
    to_browser()
    tables = {name: rows(make()._repr_html_())[1:] for name, make in PLOTS.items()}
    assert tables["census"][-1] == ["3", "504", "0"]
    assert tables["counts"] == [["Won", "3 (75.0%)"], ["&lt;b&gt;Lost", "1 (25.0%)"]]
    assert tables["sizes"] == [["Atoms", "10⁸⁰"]]
    assert tables["lines"] == [["1", "0.0123", ""], ["2", "12,346", "−2"]]
    assert tables["profile"][0] == ["0", "40"]
    assert tables["elo"] == [["Deep", "+120 ± 45"]]


def test_what_needs_matplotlib_says_so(to_browser, tmp_path):
    to_browser()
    for thing in (PLOTS["elo"](), gt.draw("[1, 2]")):
        with pytest.raises(gt.GameTreeError, match="needs matplotlib"):
            thing.save(tmp_path / "picture.png")


def test_a_plot_keeps_the_numbers_that_it_was_made_with():
    line = {1: 10}
    plot = gt.plot_lines({"A": line}, "x", "y")
    line[1] = 99
    assert list(plot.axes.lines[0].get_ydata()) == [10]


@pytest.mark.slow
def test_the_widgets_that_plot_follow_their_sliders(to_browser):
    def widgets():
        return gt.Horizon(gt.Nim(1, 2, 3), {"rows": lambda p: p.rows[0] / 10}), gt.Explorer(FORK)

    desktop = widgets()
    outputs = [widget.still() for widget in desktop]
    desktop[0].depth.value = 3
    to_browser(*outputs)
    horizon, explorer = widgets()
    assert [horizon.still(), explorer.still()] == outputs
    horizon.depth.value = explorer.depth.value = 3
    assert "gt-band" in horizon.view() and horizon.view() == desktop[0].view()
    assert rows(explorer.still()) == [["Depth", "The best move"], ["1", "−2"], ["2", "−2"], ["3", "+3"]]
    horizon.heuristic.index = 0
    assert re.search(r'<tr aria-current="true"[^>]*><td[^>]*>3</td>', horizon.view())


@pytest.mark.slow
def test_no_public_name_needs_matplotlib_or_pillow_to_load():
    blocked = "import sys; sys.modules.update(matplotlib=None, PIL=None); import gametree as gt"
    code = f"{blocked}; [getattr(gt, name) for name in gt.__all__]; gt.draw(gt.Chess(), 1).bundle()"
    subprocess.run([sys.executable, "-c", code], check=True)
