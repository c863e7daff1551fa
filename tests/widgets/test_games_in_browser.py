"""The stepper of puzzles, the stepper with chance, and the boards of the other games, in Chromium."""

from lab import expect, press, run_cells

import gametree as gt
from gametree.support.html import page as web_page
from gametree.widgets.board.offline import playable_html


def test_two_searches_step_together_with_no_kernel(page, tmp_path):
    (file := tmp_path / "pair.html").write_bytes(web_page(gt.SideBySide(gt.beach_walk()).offline()))
    page.goto(file.as_uri())
    left, right = page.locator(".gt-side").all()
    press(page, "Step forward")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    expect(left.locator("[data-state=current]")).to_contain_text("Knoll")
    expect(right.locator("[data-state=current]")).to_contain_text("Rise")
    expect(left.locator("[data-state=waiting]")).to_have_count(2)
    expect(right.locator(".gt-memory")).to_contain_text("5 waiting")
    page.keyboard.press("End")
    expect(left.locator("[data-state=path]")).to_have_count(6)
    press(left, "Breadth-first")
    expect(left.locator("[data-state=path]")).to_have_count(3)
    expect(page.locator(".gt-step")).to_have_text("Step 11 of 11")


def test_an_exported_tree_with_chance_is_stepped(page, run, tmp_path):
    file = tmp_path / "chance.html"
    assert run("draw", '[3, {"chance": [[0.9, 2], [0.1, 20]]}]', "-o", file)[0] == 0
    page.goto(file.as_uri())
    press(page, "To the end")
    press(page, "More")
    expect(page.locator(".gt-say")).to_contain_text("worth 3.8 on average")
    expect(page.get_by_role("button", name="Alpha-beta")).to_be_hidden()


def test_boards_and_a_match_of_players_from_the_notebook(page, server):
    cells = [
        "import gametree as gt\ngt.Board(gt.ConnectFour())",
        "gt.Board(gt.Go(3))",
        "def leftmost(p): return p.moves()[0]\ngt.match(gt.TicTacToe(), leftmost, gt.Robo(), 6, opening=0)",
    ]
    run_cells(page, server, "boards.ipynb", cells)
    expect(page.locator(".gt-panel")).to_have_count(2)
    four, go = page.locator(".gt-panel").all()
    press(four, "Column 4, row 6")
    expect(four.get_by_role("button", name="Column 4, row 1, X")).to_be_visible()
    press(go, "pass")
    expect(go.get_by_role("status")).to_contain_text("White wins")
    expect(page.locator(".jp-OutputArea table").last).to_contain_text("leftmost")


def test_a_game_with_no_kernel_is_never_thrown_away(page, tmp_path):
    robo = gt.Robo(1)
    (file := tmp_path / "game.html").write_bytes(web_page(playable_html(gt.Nim(1, 2, 4), [robo], robo, gt.MAX, "")))
    page.goto(file.as_uri())
    start = page.locator(".gt-board").inner_html()
    page.get_by_role("button", name="Row 3, place 4").dblclick()
    game = page.locator(".gt-board").inner_html()
    page.get_by_role("button", name="Row 3, place 4").click(force=True)  # it is no move now
    for name in ("Play as", "New game", "New game", "Undo"):
        press(page, name)
    assert page.locator(".gt-board").inner_html().count("<svg") == game.count("<svg") < start.count("<svg")
    press(page, "Undo")
    assert page.locator(".gt-board").inner_html().count("<svg") == start.count("<svg")
