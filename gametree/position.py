"""What every game must supply: a position with four members.

Every algorithm in the package runs on any such position. A game may also offer the extras that
docs/architecture.md lists, such as a picture of its board.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, Protocol

from .errors import GameTreeError, quote
from .values import Value


class Player(StrEnum):
    """Whose turn it is. MAX wants the value high and MIN wants it low."""

    MAX = "max"
    MIN = "min"
    CHANCE = "chance"


MAX, MIN, CHANCE = Player.MAX, Player.MIN, Player.CHANCE
OPPONENT = {MAX: MIN, MIN: MAX, CHANCE: CHANCE}
COLORS = ("White", "Black")

Move = Any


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


def read_player(name: str) -> Player:
    """The player meant by 'max', 'White', 'X' and their opposites, in any letter case."""
    word = str(name).strip().casefold()
    if word in ("max", "white", "w", "x"):
        return MAX
    if word in ("min", "black", "b", "o"):
        return MIN
    raise GameTreeError(f"{quote(name)} is not a player. Use white (or max), or black (or min).")


def side(position: Position, player: Player) -> str:
    """What this game calls a player: White and Black, unless it has its own `sides`."""
    return "Chance" if player is CHANCE else getattr(position, "sides", COLORS)[player is MIN]


def result(position: Position, value: Value) -> str:
    """A final value in words: 'a win for X' or 'a draw'."""
    return f"a win for {side(position, MAX if value > 0 else MIN)}" if value else "a draw"


def move_name(position: Position, move: Move) -> str:
    """A move as this game writes it."""
    return str(position.move_name(move) if hasattr(position, "move_name") else move)


def line_name(position: Position, line: Sequence[Move]) -> str:
    """Several moves, one after another, as this game writes them."""
    return position.line_name(line) if hasattr(position, "line_name") else ", ".join(map(str, line))


def as_root(position: Position) -> Position:
    """The position that a question is about. A game whose values count the moves to a win counts them from here."""
    return position.as_root() if hasattr(position, "as_root") else position
