"""Slips lose nothing, verdicts go with what they judged, and half-done work is taken up again."""

from datetime import date

import pytest

import gametree as gt
from gametree.widgets.student import student


def shown(widget):
    widget._ipython_display_()
    return widget


@pytest.mark.parametrize("slip", [("new_game", []), ("change_side", ["min"])])
def test_undo_brings_back_a_game_that_was_left(slip):
    board = gt.Board()
    board.play(5)
    game = board.position, board.you
    for chosen_already in (("change_side", ["max"]), ("change_robo", [0])):
        board.press(*chosen_already)
    assert (board.position, board.you) == game and not board._helped
    board.press(*slip)
    board.press(*slip)
    assert board.position != game[0]
    board.press("undo", [])
    assert (board.position, board.you) == game


def test_undo_brings_back_an_attempt():
    attempt = gt.Attempt(gt.Missionaries())
    attempt.press("pick", [0])
    path = list(attempt.path)
    for press in (("back_to", [0]), ("back_to", [0]), ("undo", [])):
        attempt.press(*press)
    assert attempt.path == path


def test_a_click_made_while_robo_thinks_is_no_move():
    board = gt.Board(gt.Nim(3, 4, 5))
    stage = board.stage
    board.press("pick", [0], stage=stage)
    position = board.position
    board.press("pick", [0], stage=stage)
    assert board.position == position != gt.Nim(3, 4, 5)


def test_a_banner_goes_with_its_game():
    board = gt.Board(robos=gt.Robo(2))
    for square in (1, 5, 7, 4):
        board.press("click", [square])
    assert "beat Shallow Robo" in board.star
    board.press("new_game", [])
    assert board.star == ""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "square", "reason"),
    [
        (gt.Go(4, board=".XO. XO.O .XO. ....").play(7), 6, "ko rule"),
        (gt.Go(3, board=".O. O.. ..."), 1, "no liberty"),
        (gt.Go(3, board=".O. O.. ..."), 2, "there is a stone"),
        (gt.Reversi(4), 1, "must trap"),
        (gt.Reversi(4), 6, "there is a disc"),
    ],
)
def test_an_illegal_square_gets_its_reason(game, square, reason):
    board = gt.Board(game, gt.Robo(1))
    board.press("click", [square])
    assert reason in board.problem and reason in board.html and board.position == game


def test_a_forced_pass_gets_its_reason():
    game = gt.Reversi(4, board="OX.. .... .... ....", turn="X")
    assert "No empty square traps a disc" in gt.Board(game, gt.Robo(1)).html
    assert "had no legal move" in gt.Board(game, gt.Robo(1), you="O").html


def test_a_saved_game_has_its_date_and_those_who_played():
    board = gt.Board(gt.Chess(), [gt.Robo(1), gt.Robo(2)])
    board.play("e4")
    board.change_robo(1)
    assert '[Black "Robo (depth 1)"]' in board.pgn and f'[Date "{date.today():%Y.%m.%d}"]' in board.pgn
    board.play("Nf3")
    assert '[Black "Robo (depth 1):Robo (depth 2)"]' in board.pgn


@pytest.mark.parametrize("made", [{}, {"seed": 3}, {"tree": "[[1, 2], [3, 4]]"}, {"seed": 3, "first": "min"}])
@pytest.mark.parametrize("onward", [0, 2])
def test_a_sheet_is_taken_up_again_with_its_tree_and_its_record(made, onward):
    sheet = shown(gt.Practice(**made))
    for _ in range(onward):
        sheet.press("another", [])
    sheet.press("check", [], {"0": "77", "1": ""})
    sheet.press("answer", [])
    again = shown(gt.Practice(**made))
    assert gt.write_tree(again.tree) == gt.write_tree(sheet.tree)
    assert 'value="77"' in again.html and not again._flawless


@pytest.mark.parametrize("slip", ["clear", "another"])
def test_a_sheet_can_be_brought_back(slip):
    sheet = gt.Practice("[[1, 2], [3, 4]]")
    sheet.press("write", [], {"0": "77"})
    sheet.press(slip, [])
    sheet.press(slip, [])
    assert 'value="77"' not in sheet.html
    sheet.press("swap", [])
    assert 'value="77"' in sheet.html and sheet.tree.nodes == 7


def test_a_program_gets_the_widget_that_it_asks_for():
    gt.Stepper("[1, 2]").press("retype", ["[7, 8]"])
    assert gt.Stepper("[1, 2]").run.value == 2
    assert shown(gt.Stepper("[1, 2]")).run.value == 8
    assert shown(gt.Stepper("[1, 3]")).run.value == 3


@pytest.mark.parametrize("damage", [7, "x", [1], {"text": "[[", "first": "max"}, {"seed": "x", "patterns": 3}])
def test_a_damaged_record_gives_a_fresh_start(damage):
    for widget in (gt.Stepper("[1, 2]"), gt.Practice(seed=1), gt.RuleChallenge()):
        student.keep(widget._key, damage)
        assert shown(widget).work() is None


def test_a_stepper_refuses_an_unknown_control():
    with pytest.raises(gt.GameTreeError, match="no control 'speed'"):
        gt.Stepper("[1, 2]", controls=["speed"])
