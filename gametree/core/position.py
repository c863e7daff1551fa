"""What every game must supply: a position with four members.

Every algorithm in the package runs on any such position. A game may also offer `extras`, such as a picture
of its board.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import accumulate
from typing import Any, Protocol, TypeVar

from ..support.errors import GameTreeError, payoffs, quote
from .values import Value

Heuristic = Callable[[Any], Value]


class Player(StrEnum):
    """Whose turn it is. MAX wants the value high and MIN wants it low."""

    MAX = "max"
    MIN = "min"
    CHANCE = "chance"


MAX, MIN, CHANCE = Player.MAX, Player.MIN, Player.CHANCE
OPPONENT = {MAX: MIN, MIN: MAX, CHANCE: CHANCE}
COLORS = ("White", "Black")
CHECK_IT = "check_game(position) explains what is wrong with a game."

Move = Any
T = TypeVar("T")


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


def can_hash(thing: object) -> bool:
    """Whether it may be a key. A frozen dataclass that holds a list may not, though it has a __hash__."""
    try:
        hash(thing)
    except TypeError:
        return False
    return True


def check_not_a_class(thing: object, kind: str = "position") -> None:
    """Refuse TicTacToe where TicTacToe() was meant."""
    if isinstance(thing, type):
        raise GameTreeError(f"{thing.__name__} needs brackets after it to make a {kind}: {thing.__name__}().")


def one_number(outcome: T) -> T:
    """What outcome() returned, unless that is a payoff for each player."""
    if type(outcome) is not int and hasattr(outcome, "__len__") and not isinstance(outcome, str):
        raise payoffs(f"outcome() returned {outcome!r:.40}")
    return outcome


def stuck(position: Position) -> GameTreeError:
    """The error for a game that neither ends nor goes on."""
    return GameTreeError(f"The position {position!r:.80} has no moves, and yet no outcome. {CHECK_IT}")


def unchanged(position: object) -> GameTreeError:
    """The error for a game whose `play` gives back nothing, or the very position that it was asked about."""
    advice = f" {CHECK_IT}" if is_position(position) else ""
    return GameTreeError(f"{type(position).__name__}.play must return a new one, and leave the old one be.{advice}")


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
