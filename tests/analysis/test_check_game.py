"""The checker of games, and what a faulty game is told elsewhere."""

import random
from dataclasses import dataclass, field

import numpy as np
import pytest
from own_games import Race, Row, variant

import gametree as gt


@dataclass
class Shared:
    marks: list = field(default_factory=lambda: ["."] * 5)
    turn: str = gt.MAX
    moves, outcome = Row.moves, Row.outcome

    def play(self, move):
        self.marks[move] = "X" if self.turn is gt.MAX else "O"
        return Shared(self.marks, gt.OPPONENT[self.turn])


class Plain:
    moves, play, outcome = Row.moves, Row.play, Row.outcome

    def __init__(self, marks=(".",) * 5, turn=gt.MAX):
        self.marks, self.turn = marks, turn


class Remembering(Plain):
    """Equal by the marks, but hashed by the last move too."""

    last = None

    def play(self, move):
        child = Row.play(self, move)
        child.last = move
        return child

    def __eq__(self, other):
        return self.marks == other.marks

    def __hash__(self):
        return hash((self.marks, self.last))


@dataclass(frozen=True)
class Growing:
    size: int = 0
    turn: str = gt.MAX

    def moves(self):
        return ["on"]

    def play(self, move):
        return Growing(self.size + 1, gt.OPPONENT[self.turn])

    def outcome(self):
        return None


STUCK = variant(moves=lambda self: Row.moves(self)[: 3 * (self.marks[0] != "O")])
FAULTY = [
    ("changed", Shared()),
    ("changed", variant(play=lambda self, move: self)),
    ("draw", variant(outcome=lambda self: Row.outcome(self) or None)),
    ("stuck", STUCK),
    ("endless", Growing()),
    ("endless", variant(moves=lambda self: [0, 1], outcome=lambda self: None)),
    ("hash", Remembering()),
    ("hash", variant(__hash__=lambda self: id(self), __eq__=Row.__eq__)),
    ("hash", variant(__hash__=None)),
    ("equal", Plain()),
    ("equal", variant(__eq__=lambda self, other: True, __hash__=lambda self: 0, moves=Row.moves)),
    ("over", variant(outcome=lambda self: Row.outcome(self) or 0)),
    ("outcome", variant(outcome=lambda self: {1: "X", -1: "O"}.get(Row.outcome(self), Row.outcome(self)))),
    ("turn", Row(turn="max")),
    ("turn", variant(play=lambda self, move: type(self)(Row.play(self, move).marks))),
    ("moves", variant(moves=lambda self: iter([0]))),
    ("play", variant(play=lambda self, move: None)),
    ("random", variant(play=lambda self, move: Row.play(self, random.choice(self.moves())))),
    ("error", variant(outcome=lambda self: self.marks[9])),
    ("members", object()),
]


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "game"), FAULTY, ids=[kind for kind, _ in FAULTY])
def test_each_fault_is_named(kind, game):
    findings = gt.check_game(game)
    assert not findings and kind in findings.problems
    assert "{where}" not in repr(findings)


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", [Row(), Race(), gt.TicTacToe(), gt.Reversi(6), gt.Go(4), gt.Nim(), gt.Chess()], ids=repr
)
def test_a_right_game_is_not_accused(game):
    findings = gt.check_game(game, 2 if isinstance(game, gt.Chess) else 40)
    assert findings and "No fault" in repr(findings) and "never won" not in repr(findings)


def test_checking_leaves_the_callers_position_alone():
    gt.check_game(game := Shared())
    assert game == Shared()


def test_an_error_comes_with_its_line_and_its_moves():
    def play(self, move):
        return Row.play(self, move) if "X" not in self.marks else 1 / 0

    text = repr(gt.check_game(variant(play=play)))
    assert "After the move " in text and "ZeroDivisionError" in text and "else 1 / 0" in text


def test_an_outcome_from_the_movers_side_is_queried():
    assert "score for MAX" in repr(
        gt.check_game(variant(outcome=lambda self: (end := Row.outcome(self)) and -abs(end)))
    )


def test_four_members_buy_everything():
    assert gt.label(Row()).value == gt.solve(Row()).value == gt.minimax(Row()) == 1
    assert gt.census(Row()).nodes == gt.grow(Row()).nodes
    board = gt.Board(Row(), you="black")
    while board.position.outcome() is None:
        board.pick(0)
    assert board.position.outcome() == 1


@pytest.mark.parametrize("job", [gt.grow, gt.census, gt.solve])
@pytest.mark.parametrize("game", [FAULTY[1][1], variant(moves=lambda self: []), Row(turn="max"), Shared(), Growing()])
def test_a_faulty_game_gets_a_message_and_not_a_result(job, game):
    with pytest.raises(gt.GameTreeError, match=r"check_game|always end"):
        job(game)


@pytest.mark.parametrize("robo", [gt.Robo(1, lambda _: 20), gt.Robo(1, lambda _: 20, seconds=1)])
def test_every_robo_puts_a_win_above_a_guess(robo):
    position = Row(tuple("..X.O"))
    assert {robo.think(position).move, robo.choose(position, random.Random(0)), *robo.best_moves(position)} <= {1, 3}


def test_a_game_with_scores_of_its_own_keeps_its_guesses():
    game = variant(outcome=lambda self: (end := Row.outcome(self)) and 5 * end).play(2).play(4)
    for robo in (gt.Robo(1, lambda _: 20), gt.Robo(1, lambda _: 20, seconds=1)):
        assert robo.think(game).move == robo.choose(game, random.Random(0)) == 0


def test_numpy_outcomes_and_shuffled_moves_are_no_fault():
    game = variant(
        outcome=lambda self: None if (end := Row.outcome(self)) is None else np.int64(end),
        moves=lambda self: random.sample(Row.moves(self), len(Row.moves(self))),
    )
    assert gt.check_game(game) and gt.census(game) == gt.census(Row())
