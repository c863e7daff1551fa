"""Players, results and moves, as people write them."""

from collections.abc import Sequence

from ..core.extras import Appearance, side
from ..core.position import COLORS, MAX, MIN, Move, Player, Position, positions_along
from ..core.values import Value
from ..support.errors import GameTreeError, quote


def read_player(name: str) -> Player:
    """The player meant by 'max', 'White', 'X' and their opposites, in any letter case."""
    word = str(name).strip().casefold()
    if word in ("max", "white", "w", "x"):
        return MAX
    if word in ("min", "black", "b", "o"):
        return MIN
    raise GameTreeError(f"{quote(name)} is not a player. Use white (or max), or black (or min).")


def read_side(position: object, name: str) -> Player:
    """The player meant by a name, in a game that may have names of its own for the sides, or with black discs for X."""
    sides = COLORS[::-1] if (shown := Appearance(position)).look == "discs" else shown.sides
    word = str(name).strip().casefold()
    named = (player for player, own in zip((MAX, MIN), sides, strict=True) if word in (own.casefold(), own[:1].lower()))
    return next(named, None) or read_player(name)


def result(position: Position, value: Value) -> str:
    """A final value in words: 'a win for X' or 'a draw'."""
    return f"a win for {side(position, MAX if value > 0 else MIN)}" if value else "a draw"


def read_move(position: Position, move: Move) -> Move:
    """The move itself or, in a game that reads moves from text, the one that is meant."""
    return own(move) if (own := Appearance(position).read_move) else move


def move_name(position: Position, move: Move) -> str:
    """A move as this game writes it."""
    return str(own(move) if (own := Appearance(position).move_name) else move)


def line_name(position: Position, line: Sequence[Move]) -> str:
    """Several moves, one after another, as this game writes them."""
    if own := Appearance(position).line_name:
        return str(own(line))
    return ", ".join(map(move_name, positions_along(position, line), line))
