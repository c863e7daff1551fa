"""Nim, connect four, Reversi and Go: their rules, their counts, and solving them."""

import json
import pickle
import random
from functools import reduce
from importlib import import_module
from itertools import pairwise, product
from operator import xor

import plain_rules
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gametree as gt
from gametree.analysis import census
from gametree.engine import solver
from gametree.games import read_game
from gametree.support import progress as reporter
from gametree.widgets.stars import store

SIDES, SEEDS = st.integers(1, 6), st.integers(0, 10**6)


def wander(position, seed, plies=200):
    dice, positions = random.Random(seed), [position]
    while position.outcome() is None and len(positions) <= plies:
        positions.append(position := position.play(dice.choice(position.moves())))
    return positions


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


@pytest.mark.parametrize(
    "game", [gt.ConnectFour(4, 3), gt.MNK(4, 3, 3), gt.ConnectFour(5, 4, "3322"), gt.MNK(31, 1, 2)]
)
def test_counting_in_bulk_changes_nothing(game, monkeypatch):
    depth = 3 if len(game.moves()) > 20 else 9
    counts = []
    for threshold in (0, 10**9):
        monkeypatch.setattr(census, "BULK", threshold)
        counts.append(gt.census(game, depth))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("game", [gt.Nim(2, 3, 1), gt.Go(3, 1), gt.Reversi(4, 3), gt.ConnectFour(2, 3)])
def test_the_census_counts_the_grown_tree(game):
    tree = gt.grow(game)
    assert gt.census(game).nodes_by_iteration == tree.nodes_by_iteration
    assert gt.census(game, symmetry=True).nodes == gt.grow(game, symmetry=True).nodes
    assert gt.solve(game).value == gt.label(tree).value == gt.alphabeta(game)
    assert pickle.loads(pickle.dumps(game)) == game
    assert gt.check_game(game)


def test_a_census_of_go_merges_the_orders_of_moves():
    counted = gt.census(gt.Go(3, 3), 3)
    found = {(tuple(p.squares()), p.passes) for p in gt.grow(gt.Go(3, 3), 3).rows[3].positions}
    assert counted.positions_by_iteration[3] == len(found) < counted.nodes_by_iteration[3]


@pytest.mark.parametrize(("size", "value"), [("4x4", 0), ("5x4", 0), ("5x5", 0), ("6x4", -1)])
def test_published_values_of_connect_four(run, size, value):
    assert json.loads(run("solve", f"connect4:{size}", "--json")[1])["value"] == value


@settings(max_examples=120)
@given(
    st.sampled_from(
        [
            (gt.ConnectFour(5, 4), 9),
            (gt.ConnectFour(4, 5), 9),
            (gt.ConnectFour(7, 3), 10),
            (gt.MNK(4, 4, 4), 8),
            (gt.MNK(5, 3, 4), 7),
            (gt.Reversi(4, 5), 8),
            (gt.Nim(2, 3, 4, misere=True), 1),
        ]
    ),
    SEEDS,
)
def test_solve_agrees_with_brute_force_on_value_and_timing(setting, seed):
    position = wander(setting[0], seed, setting[1])[-1]
    found, truth = gt.solve(position), plain_rules.timed_value(position)
    assert found.value == (truth > 0) - (truth < 0)
    if position.outcome() is None:
        assert plain_rules.timed_value(position.play(found.move)) == truth + found.value


@settings(max_examples=60)
@given(st.sampled_from([(3, 1), (4, 1), (2, 2)]), st.sampled_from([-1, 0, 0.5, 1, 3, 4]), SEEDS)
def test_solving_go_agrees_with_alphabeta(size, komi, seed):
    class PassFirst(gt.Go):
        def moves(self):
            return super().moves()[::-1]

    positions = wander(gt.Go(*size, komi=komi), seed, 4)
    plain = PassFirst(*size, komi=komi)
    for before, after in pairwise(positions):
        plain = plain.play(next(move for move in before.moves() if before.play(move) == after))
    assert gt.solve(positions[-1]).value == gt.alphabeta(plain, alpha=-1, beta=1)


@given(st.lists(st.integers(0, 6), min_size=1, max_size=4), st.booleans())
def test_nim_obeys_boutons_theorem(rows, misere):
    wins = bool(reduce(xor, rows)) != (misere and max(rows) <= 1)
    assert gt.solve(gt.Nim(rows, misere=misere)).value == (1 if wins else -1)


def test_a_player_with_no_move_passes_in_reversi():
    position = gt.Reversi(4, board="XO.. .... .... ....", turn="O")
    assert position.moves() == ["pass"]
    assert position.play("pass").play(3).verdict == "X wins 3 to 0."
    assert (gt.solve(position).value, gt.solve(position).move) == (1, "pass")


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


@pytest.mark.parametrize("command", ["solve", "count"])
@pytest.mark.parametrize("name", ["chess", "go:19", "go:5", "reversi:8", "connect4:7x6"])
def test_what_cannot_finish_is_refused_with_advice(run, command, name):
    status, _, error = run(command, name)
    assert status == 2 and "depth" in error and "smaller board" in error and "budget of" not in error


def test_a_long_job_shows_progress_and_stops_at_its_budget(run, monkeypatch):
    monkeypatch.setattr(reporter, "PATIENCE", 0)
    monkeypatch.setattr(solver, "MAX_WORK", 3000)
    import_module("ipykernel")  # which does not make this a notebook
    status, _, error = run("solve", "connect4:5x5")
    assert status == 2 and "% of the budget" in error and "budget of 3,000 moves" in error and "smaller board" in error
    assert "of a budget of 12,000,000" in run("count", "connect4:7x6", "--depth", "6")[2]


def test_a_variant_loses_the_shortcuts_of_the_old_rules():
    class Misere(gt.TicTacToe):
        def outcome(self):
            return (outcome := super().outcome()) and -outcome

    position = Misere("XX.OO....")
    assert gt.solve(position).value == gt.minimax(position) != gt.minimax(gt.TicTacToe("XX.OO...."))
    assert gt.census(Misere()).max_wins == gt.census(gt.TicTacToe()).min_wins


@pytest.mark.parametrize("name", ["nim:1,2", "connect4:4x4", "reversi:4", "go:3"])
@pytest.mark.parametrize("form", ["svg", "png", "dot", "html"])
def test_every_game_is_drawn(run, name, form, tmp_path):
    assert run("draw", name, "--depth", 2, "-o", tmp_path / f"a.{form}")[0] == 0
    assert b"Drawn by gametree" in (tmp_path / f"a.{form}").read_bytes()


@pytest.mark.parametrize(
    "game", [gt.Nim(), gt.ConnectFour(), gt.ConnectFour(4, 4), gt.Reversi(4), gt.Reversi(6), gt.Go(2), gt.Go(4)]
)
def test_every_game_is_played_to_its_end_on_the_board(game):
    board, dice = gt.Board(game), random.Random(1)
    board.play(game.moves()[0])
    for shown in ("values", "tree") * 2:
        board.press("toggle", [shown])
        assert board.problem == ""
    while board.position.outcome() is None:
        board.press("pick", [dice.randrange(len(board.position.moves()))])
        assert board.problem == ""
    assert "win" in repr(board) or "draw" in repr(board)


def test_clicks_mean_what_a_player_expects():
    board = gt.Board(gt.ConnectFour(), gt.Robo(1))
    board.click(4)
    assert board.position.squares()[-1][3] == "X"
    board = gt.Board(gt.Nim(3, 4, 5))
    board.click(2)
    assert board.position.rows[0] <= 1 and sum(board.position.rows) < 10
    while board.position.outcome() is None:
        board.play(gt.solve(board.position).move)
    assert store.earned() == {"win-nim"}


def test_so_does_one_made_with_a_mixin_or_by_a_new_way_of_scoring():
    class Turned:
        def outcome(self):
            return (outcome := super().outcome()) and -outcome

    class Stones(gt.Go):
        def areas(self):
            return str(self).count("X"), str(self).count("O")

    for game in (type("Misere", (Turned, gt.TicTacToe), {})("XX.OO...."), Stones(3, 1, komi=1.5)):
        assert gt.solve(game).value == gt.minimax(game)


def test_black_is_whoever_has_the_black_pieces():
    assert gt.Reversi(4, turn="black").turn is gt.Go(turn="B").turn is gt.Nim(turn="white").turn is gt.MAX
    assert gt.Board(gt.Reversi(4), you="black").you is gt.MAX


def test_solve_can_stop_at_a_depth(run):
    assert json.loads(run("solve", "connect4:7x6:4433", "--depth", 3, "--json")[1]) in [
        {"value": 1, "move": m} for m in (2, 5)
    ]
    assert run("solve", "[1, 2]", "--depth", 1)[0] == 2
