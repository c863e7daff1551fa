"""Nim: take any number of matches from one row. Whoever takes the last match wins or, in misère play, loses."""

from collections.abc import Hashable, Iterable, Iterator
from math import comb
from typing import NamedTuple, Self

from ..core.position import MAX, OPPONENT
from ..notation.names import read_player
from ..support.errors import GameTreeError, TooLarge, quote
from ..support.limits import MAX_SQUARES
from .base import BuiltIn
from .size_estimate import Size, ways_to_share


class Take(NamedTuple):
    """A move. Rows count from 1, and a plain pair such as (2, 3) does as well."""

    row: int
    matches: int

    def __str__(self) -> str:
        return f"{self.matches} from row {self.row}"


class Nim(BuiltIn):
    """`Nim(3, 4, 5)` has three rows of so many matches. White moves, unless `turn` says otherwise."""

    __slots__ = ("_width", "misere", "rows", "turn")
    look = "matches"

    def __init__(self, *rows: int | Iterable[int], misere: bool = False, turn: str = MAX) -> None:
        counts = (
            tuple(rows[0])
            if len(rows) == 1 and isinstance(rows[0], Iterable) and type(rows[0]) not in (str, bytes)
            else rows or (3, 4, 5)
        )
        self.rows = tuple(count for count in counts if isinstance(count, int) and count >= 0)
        if not counts or len(self.rows) < len(counts):
            raise GameTreeError(f"Each row needs a whole number of matches, as in Nim(3, 4, 5), not {quote(counts)}.")
        self._width = max(*self.rows, 1)  # of the table, which does not shrink as the matches go
        if len(self.rows) * self._width > MAX_SQUARES:
            raise TooLarge(f"In Nim the number of rows, times the longest row, may be up to {MAX_SQUARES}.")
        if misere not in (True, False):
            raise GameTreeError(f"misere must be True or False, not {quote(misere)}.")
        self.misere, self.turn = bool(misere), read_player(turn)

    def moves(self) -> list[Take]:
        """Row by row, from one match up to all of them."""
        return [Take(row, taken) for row, count in enumerate(self.rows, 1) for taken in range(1, count + 1)]

    def play(self, move: tuple[int, int] | str) -> Self:
        """The position after taking so many matches from a row."""
        match move:
            case int(row), int(taken) if 0 < row <= len(self.rows) and 0 < taken <= self.rows[row - 1]:
                after = self._with((*self.rows[: row - 1], self.rows[row - 1] - taken, *self.rows[row:]))
                after.turn = OPPONENT[self.turn]
                return after
            case str(text) if named := [take for take in self.moves() if str(take) == text]:
                return self.play(named[0])
        raise self._illegal(move)

    def outcome(self) -> int | None:
        """With no match left, the player to move has lost or, in misère play, won."""
        return None if any(self.rows) else 1 if (self.turn is MAX) == self.misere else -1

    # The rest are extras: the algorithms run without them.

    def squares(self) -> list[str]:
        """A stroke for each match."""
        return [("|" * count).ljust(self._width) for count in self.rows]

    def clicks(self, move: Take) -> tuple[int]:
        """Clicking a match takes it, and all those to its right."""
        return ((move.row - 1) * self._width + self.rows[move.row - 1] - move.matches + 1,)

    def canonical(self) -> Self:
        """This position with its rows sorted, since their order makes no difference."""
        return self._with(tuple(sorted(self.rows)))

    def essence(self) -> Hashable:
        """The transposition key: the turn, and the rows in order of size."""
        return self.turn, *sorted(self.rows)

    def promising_moves(self) -> list[Take]:
        """The largest takes first, since they lead to the smallest games. Equal rows need trying only once."""
        moves = [move for move in self.moves() if self.rows.index(self.rows[move.row - 1]) == move.row - 1]
        return sorted(moves, key=lambda move: -move.matches)

    def forecast(self) -> Iterator[Size]:
        """The size of each iteration to come. There are comb(m, t) ways to take t times from a row of m."""
        nodes, gone = [1] + [0] * sum(self.rows), ways_to_share(self.rows)
        for count in self.rows:
            nodes = [
                sum(comb(moves, t) * comb(count, t) * nodes[moves - t] for t in range(min(moves, count) + 1))
                for moves in range(len(nodes))
            ]
        return (Size(nodes[moves], min(nodes[moves], sum(gone[moves:]))) for moves in range(1, len(nodes)))

    @property
    def notation(self) -> str:
        """The position as the command line names it."""
        return f"nim:{self}" + ":misere" * self.misere + ":black" * (self.turn is not MAX)

    def _with(self, rows: tuple[int, ...]) -> Self:
        other = object.__new__(type(self))
        other.rows, other.misere, other.turn, other._width = rows, self.misere, self.turn, self._width
        return other

    def _key(self) -> Hashable:
        return self.rows, self.turn, self.misere

    def __str__(self) -> str:
        return ",".join(map(str, self.rows))

    def __repr__(self) -> str:
        options = ", misere=True" * self.misere + ", turn='black'" * (self.turn is not MAX)
        return f"Nim({', '.join(map(str, self.rows))}{options})"
