"""What the built-in games have in common. A game of your own needs none of it."""

import re
from collections.abc import Hashable, Sequence
from typing import Any

from ..core.extras import Game, side
from ..core.position import Move
from ..support.errors import GameTreeError

PASS = "pass"
SHORTCUTS = (
    "top_score", "canonical", "essence", "promising_moves", "outlook", "packed", "playout", "walker", "notation",
)  # fmt: skip
LOOKS = ("sides", "look", "squares", "clicks", "verdict", "remark")


def plain(move: Move) -> Move:
    """A move, with numpy's kind of whole number turned into Python's."""
    return move.__index__() if hasattr(move, "__index__") else move


class Withdrawn:
    """Hides an attribute that a class would otherwise inherit."""

    def __get__(self, *_: object) -> None:
        raise AttributeError("This holds only for the rules that it was written for.")


class BuiltIn(Game):
    """A position that can be compared, shown and named. Unless it says otherwise, it ends in +1, 0 or -1."""

    __slots__ = ()
    top_score = 1

    def __init_subclass__(cls) -> None:
        """A variant that changes the rules, such as misère tic-tac-toe, loses what was true only of the old ones."""
        theirs = {
            name for kind in cls.__mro__ if not kind.__module__.startswith(f"{__package__}.") for name in vars(kind)
        }
        ours = {name for kind in cls.__mro__ if kind.__module__.startswith(f"{__package__}.") for name in vars(kind)}
        if any(not name.startswith("__") for name in theirs & ours - {*SHORTCUTS, *LOOKS}):
            for name in {*SHORTCUTS} - theirs:
                setattr(cls, name, Withdrawn())

    def _key(self) -> Hashable:
        """All that tells this position from another of the same game."""
        raise NotImplementedError

    def squares(self) -> list[str]:
        """The board, one string a row."""
        raise NotImplementedError

    def read_move(self: Any, move: Move) -> Move:
        """The move that a text such as "c4", "19" or "Pass" stands for. Anything else is given back as it is."""
        if not isinstance(move, str) or move in self.moves():
            return move
        word = move.strip().casefold()
        if re.fullmatch(r"\d{1,9}", word):
            return int(word)
        name = re.fullmatch(r"([a-z]) ?(\d{0,3})", word)
        found = name and self._named(ord(name[1]) - ord("a") + 1, int(name[2] or 0))
        return found or (PASS if word == PASS else move)

    def _named(self, letter: int, number: int) -> int | None:
        """The move for a square's name, with a as 1, or None if there is no such square."""
        return None

    def _illegal(self: Any, move: Move) -> GameTreeError:
        legal: Sequence[Move] = self.moves()
        why = f"the moves are {', '.join(map(repr, legal))}" if legal else "the game is over"
        why = (legal and isinstance(move, int) and self._why_not(move)) or why
        return GameTreeError(f"{side(self, self.turn)} cannot play {move!r}: {why}.")

    def _why_not(self, square: int) -> str:
        """The rule that forbids a square, where the board does not make that plain."""
        return ""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        return "/".join(self.squares())
