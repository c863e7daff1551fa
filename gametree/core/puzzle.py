"""What every puzzle must supply: a state with three members."""

from collections.abc import Sequence
from math import isnan
from numbers import Real
from typing import Any, Protocol

from ..support.errors import GameTreeError, quote
from .extras import Extras, method, text
from .position import Move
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
