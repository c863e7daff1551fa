"""A game's extras count only where they are of the right kind, and `check_game` tests those that do."""

from dataclasses import dataclass, field, make_dataclass, replace
from typing import NamedTuple

import pytest

import gametree as gt
from gametree.core.extras import Appearance, Extra, SearchHints

EXTRAS = [name for kind in (SearchHints, Appearance) for name, each in vars(kind).items() if isinstance(each, Extra)]
OTHERS = ["odds", "has_chance", "is_goal", "is_directed", "fen", "pgn", "read_line", "value", "position", "tolist"]


@dataclass(frozen=True)
class Pile:
    """Take one or two. Whoever takes the last wins 3, so the first player loses only at a multiple of three."""

    left: int = 4
    turn: str = gt.MAX

    def moves(self):
        return [take for take in (1, 2) if take <= self.left]

    def play(self, move):
        return replace(self, left=self.left - move, turn=gt.OPPONENT[self.turn])

    def outcome(self):
        return None if self.left else -3 if self.turn is gt.MAX else 3


def assert_everything_works(game):
    for search in (gt.solve, gt.search, gt.label, gt.record, gt.Robo().think, gt.Robo(4).think):
        assert search(game).value == 3
    assert gt.minimax(game) == gt.alphabeta(game) == 3 and gt.minimax(game, 1) == 0
    assert gt.solve(game).move == 1 and gt.rank(game, 4)[0].text.startswith("1, ")
    assert (gt.census(game).nodes, gt.census(game).positions, len(gt.position_graph(game))) == (12, 8, 8)
    assert "White to move" in gt.draw(game, 1).svg and gt.draw(game).svg
    assert gt.check_game(game, games=3)


@pytest.mark.slow
@pytest.mark.parametrize("name", EXTRAS + OTHERS)
def test_a_field_may_have_any_name(name):
    for held, slots in [(1, False), (2, True), ("north", False), ((1, 2, 3), True)]:
        fields = [(name, object, field(default=held))]
        assert_everything_works(make_dataclass("Own", fields, bases=(Pile,), frozen=True, slots=slots)())


@pytest.mark.parametrize("name", ["walker", "forecast", "packed"])
def test_so_may_a_method_where_the_extra_needs_our_own_types(name):
    assert_everything_works(type("Own", (Pile,), {name: lambda self, *_: "rain"})())


def test_a_named_tuples_field_is_no_hint():
    class Scored(NamedTuple):
        top_score: int = 1

    assert SearchHints(Scored()).top_score == float("inf")


def test_the_documented_extras_need_no_base_class():
    class Own(Pile):
        sides, top_score = ("Ann", "Bo"), 3

        def estimate(self):
            return 2

        def move_name(self, move):
            return f"take {move}"

    assert gt.minimax(Own(), 1) == 2 and gt.search(Own(), 1).text == "take 1" and gt.label(Own()).winner == "Ann"
    assert gt.Robo(1, lambda _: 50).think(Own()).value == 0.5  # scaled to stay below 3
    assert gt.check_game(Own())


def test_a_game_draws_itself():
    assert "image/svg+xml" in type("Own", (Pile, gt.Game), {})()._repr_mimebundle_()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "member"),
    [
        ("top_score", 1),
        ("top_score", "3"),
        ("sides", ("Ann",)),
        ("look", "disks"),
        ("verdict", lambda self: "Over"),
        ("move_name", lambda self: "one"),
        ("estimate", lambda self: "good"),
        ("canonical", lambda self: self.left),
        ("canonical", lambda self: replace(self, turn=gt.MAX)),
        ("essence", lambda self: self.left),
        ("essence", lambda self: [self.left, self.turn]),
        ("promising_moves", lambda self: self.moves()[:1]),
        ("promising_moves", lambda self: [1, 2, 3]),
        ("random_move", lambda self, rng: 7),
        ("outlook", lambda self: (0, 0)),
    ],
)
def test_a_faulty_extra_is_named(name, member):
    assert list(gt.check_game(type("Own", (Pile,), {name: member})(7)).problems) == [name]


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", [gt.TicTacToe(), gt.MNK(4, 3, 3), gt.ConnectFour(4, 4), gt.Reversi(4), gt.Go(2), gt.Nim(2, 3, 3)], ids=repr
)
def test_the_built_in_games_hints_are_true(game):
    assert gt.check_game(game, games=20)


def test_a_variant_of_chess_is_searched_by_its_own_rules():
    class FirstCheck(gt.Chess):
        def outcome(self):
            return (-500 if self.turn is gt.MAX else 500) if self.board.is_check() else super().outcome()

    game = FirstCheck("4k3/8/8/8/8/8/8/R3K3 w - - 0 1")
    assert gt.search(game, 2).value == gt.minimax(game, 2) == 500
