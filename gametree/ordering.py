"""The order in which a recorded search tries its moves."""

from collections.abc import Callable, Sequence
from typing import Any

from .errors import GameTreeError, quote
from .position import MAX, Move, Position
from .values import Value

ORDERS = ("given", "best", "worst")
Order = str | Sequence[Move]
Arrange = Callable[[Position, float], list[Move]]  # given the depth that is left


def arrangement(order: Order, reverse: bool, worth: Callable[[Any, float], Value]) -> Arrange | None:
    """How to sort a position's moves, or None to leave them. `worth(position, depth)` is the true value."""
    if order not in ORDERS and not isinstance(order, list | tuple | range):
        raise GameTreeError(f"The order must be 'given', 'best', 'worst' or a list of moves, not {quote(order)}.")
    if order == "given" and not reverse:
        return None

    def arrange(position: Position, depth: float) -> list[Move]:
        moves = list(position.moves())[:: -1 if reverse else 1]
        if order in ("best", "worst"):
            highest_first = (order == "best") == (position.turn is MAX)
            moves.sort(key=lambda move: worth(position.play(move), depth - 1), reverse=highest_first)
        elif order != "given":
            moves.sort(key=lambda move: order.index(move) if move in order else len(order))
        return moves

    return arrange


def write_order(order: str, reverse: bool) -> str:
    """The order in words, for a caption."""
    direction = "right to left" if reverse else "left to right"
    return direction if order == "given" else f"{order} move first"
