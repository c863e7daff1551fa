"""Nim, connect four, Reversi and Go: their rules, their names and their published counts."""

from itertools import product

import plain_rules
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from own_games import SEEDS, SIDES, wander

import gametree as gt
from gametree.games import read_game


def mover(position):
    return "X" if position.turn is gt.MAX else "O"


def boards_after(position):
    return {move: position.play(move).squares() for move in position.moves() if move != "pass"}


@settings(max_examples=40)
@given(SIDES, SIDES, SEEDS)
def test_connect_four_agrees_with_plain_rules(columns, rows, seed):
    for position in wander(gt.ConnectFour(columns, rows), seed):
        assert position.outcome() == plain_rules.four_in_a_row(position.squares())
        if position.outcome() is None:
            assert boards_after(position) == plain_rules.drops(position.squares(), mover(position))
        assert read_game(position.notation) == position == eval(repr(position), vars(gt))


@settings(max_examples=30)
@given(st.integers(2, 7), st.integers(2, 7), SEEDS)
def test_reversi_agrees_with_plain_rules(columns, rows, seed):
    for position in wander(gt.Reversi(columns, rows), seed):
        board = position.squares()
        ours, theirs = (
            plain_rules.flips(board, mark) for mark in (mover(position), plain_rules.OTHER[mover(position)])
        )
        lead = "".join(board).count("X") - "".join(board).count("O")
        assert boards_after(position) == ours
        assert ("pass" in position.moves()) == (not ours and bool(theirs))
        assert position.outcome() == (None if ours or theirs else (lead > 0) - (lead < 0))
        assert read_game(position.notation) == position == eval(repr(position), vars(gt))


@settings(max_examples=40)
@given(st.integers(1, 4), st.integers(1, 4), SEEDS)
def test_go_agrees_with_plain_rules(columns, rows, seed):
    past = []
    for position in wander(gt.Go(columns, rows), seed, 40)[:-1]:
        past.append(board := position.squares())
        assert boards_after(position) == plain_rules.placings(board, mover(position), past)
        assert position.areas() == plain_rules.areas(board)
        assert read_game(position.notation).squares() == board


@pytest.mark.slow
def test_published_counts():
    assert gt.census(gt.ConnectFour(), 6).positions_by_iteration == [1, 7, 49, 238, 1120, 4263, 16422]
    assert gt.census(gt.ConnectFour(4, 4)).positions == 161_029
    assert gt.census(gt.Reversi(8), 6).nodes_by_iteration[1:] == [4, 12, 56, 244, 1396, 8200]
    whole = gt.census(gt.MNK(4, 4, 4))
    assert (whole.positions, whole.terminal) == (9_722_011, 15_038_733_958_272)


@pytest.mark.parametrize(("size", "legal"), [(1, 1), (2, 57), (3, 12_675)])
def test_legal_arrangements_of_go_stones(size, legal):
    def is_legal(marks):
        try:
            return bool(gt.Go(size, board="".join(marks)))
        except gt.GameTreeError as problem:
            assert "no liberty" in str(problem)
            return False

    assert sum(map(is_legal, product(".XO", repeat=size * size))) == legal


def test_a_player_with_no_move_passes_in_reversi():
    position = gt.Reversi(4, board="XO.. .... .... ....", turn="O")
    assert position.moves() == ["pass"]
    assert position.play("pass").play(3).verdict == "X wins 3 to 0."
    assert (gt.solve(position).value, gt.solve(position).move) == (1, "pass")


@pytest.mark.slow
def test_go_has_captures_ko_suicide_and_komi():
    ko = gt.Go(4, 3, ".XO. XO.O .XO.").play(7)
    assert ko.squares() == [".XO.", "X.XO", ".XO."]
    assert 6 not in ko.moves() and 1 not in ko.moves()
    assert 6 in ko.play("pass").play(1).moves()
    ends = [gt.Go(3, 1, komi=komi).play(2).play("pass").play("pass").outcome() for komi in (2.5, 3, 3.5)]
    assert ends == [1, 0, -1]
    assert gt.solve(gt.Go(3)).value == 1


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("Connect Four 5 x 4", gt.ConnectFour(5, 4)),
        ("connect-4:5×4", gt.ConnectFour(5, 4)),
        ("connect4", gt.ConnectFour(7, 6)),
        ("connect4:4,4:2 2 3", gt.ConnectFour(4, 4, "..../..../.O../.XX.")),
        ("OTHELLO 6", gt.Reversi(6, 6)),
        ("reversi: 4 by 6", gt.Reversi(4, 6)),
        ("nim 3 4 5 misère", gt.Nim(3, 4, 5, misere=True)),
        ("Misere Nim: 1;2", gt.Nim(1, 2, misere=True)),
        ("nim:3,4:black", gt.Nim([3, 4], turn="min")),
        ("go 9x9, komi 6,5", gt.Go(9, komi=6.5)),
        ("go:2:x./..:White to move", gt.Go(2, board="X...", turn=gt.MIN)),
        ("go\n  left 3\n  right 4", None),
        ("goal", None),
        ("nim(3,4)", gt.Nim(3, 4)),
        ("nim:1,1:normal", gt.Nim(1, 1)),
    ],
)
def test_names_as_people_type_them(text, game):
    assert read_game(text) == game


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("connect4:4x4:X.../..../..../....", "nothing under it"),
        ("connect4:2x2:O./X.:X", "Write X, O"),
        ("connect4:1x2:X/O", "no disc on top"),
        ("connect4:4x4:11111", "cannot play 1"),
        ("connect4:4x4x4", "size of the board"),
        ("reversi:1", "from 2"),
        ("go:21", "400 squares"),
        ("nim:3,-4", "matches in each row"),
        ("nim:500", "up to 400"),
        ("go:2:XO/O.", "no liberty"),
    ],
)
def test_a_bad_name_is_told_its_cause(run, name, cause):
    status, _, error = run("solve", name)
    assert status == 2 and cause in error


def test_a_variant_loses_the_shortcuts_of_the_old_rules():
    class Misere(gt.TicTacToe):
        def outcome(self):
            return (outcome := super().outcome()) and -outcome

    position = Misere("XX.OO....")
    assert gt.solve(position).value == gt.minimax(position) != gt.minimax(gt.TicTacToe("XX.OO...."))
    assert gt.census(Misere()).max_wins == gt.census(gt.TicTacToe()).min_wins


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nim:1,2", "connect4:4x4", "reversi:4", "go:3"])
@pytest.mark.parametrize("form", ["svg", "png", "dot", "html"])
def test_every_game_is_drawn(run, name, form, tmp_path):
    assert run("draw", name, "--depth", 2, "-o", tmp_path / f"a.{form}")[0] == 0
    assert b"Drawn by gametree" in (tmp_path / f"a.{form}").read_bytes()


def test_so_does_one_made_with_a_mixin_or_by_a_new_way_of_scoring():
    class Turned:
        def outcome(self):
            return (outcome := super().outcome()) and -outcome

    class Stones(gt.Go):
        def areas(self):
            return str(self).count("X"), str(self).count("O")

    for game in (type("Misere", (Turned, gt.TicTacToe), {})("XX.OO...."), Stones(3, 1, komi=1.5)):
        assert gt.solve(game).value == gt.minimax(game)
