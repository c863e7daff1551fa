"""What every game must supply: a position with four members.

Every algorithm in the package runs on any such position. A game may also offer `extras`, such as a picture
of its board.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import accumulate
from typing import Any, Protocol

from ..support.errors import GameTreeError, quote
from ..support.guards import CHECK_IT, can_hash, check_not_a_class
from .values import Value

Move = Any  # whatever the game chooses: a number, a text, a pair...
Heuristic = Callable[[Any], Value]  # an evaluation function: it guesses the value of an unfinished position


class Player(StrEnum):
    """Whose turn it is. MAX wants the value high and MIN wants it low."""

    MAX = "max"
    MIN = "min"
    CHANCE = "chance"


MAX, MIN, CHANCE = Player.MAX, Player.MIN, Player.CHANCE
OPPONENT = {MAX: MIN, MIN: MAX, CHANCE: CHANCE}
COLORS = ("White", "Black")


class Position(Protocol):
    """A moment in a game. It never changes: playing a move makes a new one."""

    @property
    def turn(self) -> Player:
        """Who moves now."""

    def moves(self) -> Sequence[Move]:
        """The moves that the rules allow."""

    def play(self, move: Move) -> "Position":
        """The position after the move."""

    def outcome(self) -> Value | None:
        """The score for MAX if the game is over, or None while it goes on."""


def is_position(thing: object) -> bool:
    """Whether it is meant for a game or a Tree, and is not a puzzle or a tree that is still to be read."""
    return hasattr(thing, "outcome") and not is_puzzle(thing)


def is_puzzle(thing: object) -> bool:
    """Whether it has a goal to reach, and no opponent."""
    return callable(getattr(thing, "is_goal", None)) and not callable(getattr(thing, "outcome", None))


def positions_along(position: Position, line: Sequence[Move]) -> list[Position]:
    """The position, and the one after each move of a line."""
    return list(accumulate(line, lambda before, move: before.play(move), initial=position))


def check_heuristic(heuristic: object) -> None:
    """Refuse something that cannot be called, such as the number that a heuristic has returned."""
    if heuristic is not None and not callable(heuristic):
        raise GameTreeError(f"A heuristic is a function, named without brackets after it, not {quote(heuristic)}.")


def check_position(position: object, *, hashed: bool = True) -> None:
    """Refuse, in plain words, something that is not a position, or that is to be `hashed` and cannot be."""
    check_not_a_class(position)
    if not all(hasattr(position, member) for member in ("turn", "moves", "play", "outcome")):
        raise GameTreeError(
            f"{quote(position)} is not a position, which has turn, moves(), play() and outcome(). "
            "Try TicTacToe(...) or Chess(...) for a board, or read_tree(...) for a typed tree."
        )
    if not isinstance(turn := getattr(position, "turn", None), Player):
        raise GameTreeError(f"A position's turn must be gt.MAX, gt.MIN or gt.CHANCE, not {quote(turn)}. {CHECK_IT}")
    if hashed and not can_hash(position):
        raise GameTreeError(
            f"A {type(position).__name__} cannot be hashed, so equal positions cannot be recognised. "
            f"Use @dataclass(frozen=True), or give it a __hash__. {CHECK_IT}"
        )
