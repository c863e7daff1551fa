"""What every puzzle must supply: a state with three members."""

from collections.abc import Sequence
from math import isnan
from numbers import Real
from typing import Any, Protocol

from ..support.errors import GameTreeError, quote
from .extras import Extras, method, text
from .position import Move, can_hash, check_not_a_class
from .values import Value


class State(Protocol):
    """How a puzzle stands. It never changes, and equal states compare and hash as equal."""

    def moves(self) -> Sequence[Move]:
        """What can be done next."""

    def play(self, move: Move) -> "State":
        """The state after the move."""

    def is_goal(self) -> bool:
        """Whether the puzzle is solved."""


class PuzzleExtras(Extras):
    """What a state may offer beyond its three members."""

    __slots__ = ()
    estimate = method()  # its guess at how far off a goal is
    lines = method()  # its text in a picture
    key = text()  # what the signs in that text mean


def check_state(state: object) -> None:
    """Refuse, in plain words, something that is not the state of a puzzle."""
    check_not_a_class(state, "state")
    if not all(callable(getattr(state, member, None)) for member in ("moves", "play", "is_goal")):
        raise GameTreeError(
            f"{quote(state)} is not a puzzle, which has moves(), play() and is_goal(). "
            "Try Missionaries(), Tiles(...), or Walk(...) for a map or a tree of your own."
        )
    if not can_hash(state) or type(state).__eq__ is object.__eq__:
        raise GameTreeError(
            f"Two equal states of a {type(state).__name__} cannot be recognised, so a search would go round in "
            "circles. Use @dataclass(frozen=True), with tuples in place of lists."
        )


def guess(state: Any, heuristic: Any = None) -> Value:
    """How far off a goal looks, by the heuristic or else by the state's own `estimate`. Lower is nearer."""
    if heuristic:
        value: Value = heuristic(state)
    elif estimate := PuzzleExtras(state).estimate:
        value = estimate()
    else:
        raise GameTreeError("This search needs a heuristic. Pass one, or give the puzzle an estimate() method.")
    if not isinstance(value, Real) or isnan(value):
        raise GameTreeError(f"The heuristic must return a number, but gave {quote(value)} for {quote(state)}.")
    return value
