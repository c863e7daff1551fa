"""Connect four: four in a row on a board that stands upright, so that each disc falls as far as it can."""

import re

from ..errors import GameTreeError, quote
from .boards import Typed
from .grid import grid
from .mnk import MNK
from .plane import check_size


class ConnectFour(MNK):
    """X moves first, and a move is a column, from 1 on the left.

    `board` is the rows from the top down, or the columns that have been played, such as "4453".
    """

    __slots__ = ()
    look = "discs"

    def __init__(self, columns: int = 7, rows: int = 6, board: Typed = "") -> None:
        check_size(columns, rows)
        if isinstance(board, list | tuple) and len(board) < columns * rows and all(type(m) is int for m in board):
            board = " ".join(map(str, board))
        line = board if isinstance(board, str) and re.fullmatch(r"\s*\d[-+\d\s,;]*|\s+", board) else ""
        self._set_up(grid(columns, rows, 4, True), "" if line else board)
        for column in _played(line, columns):
            after = self.play(column)
            self._state, self._outcome = after._state, after._outcome

    def lands(self, square: int) -> int:
        """Where a disc would come to rest if it were dropped in this square's column."""
        marks, columns = "".join(self.squares()), self._grid.columns
        column = range((square - 1) % columns, len(marks), columns)
        return max((index + 1 for index in column if marks[index] == "."), default=square)

    @property
    def notation(self) -> str:
        """The position as the command line names it."""
        return f"connect4:{self._grid.columns}x{self._grid.rows}:{self}"

    def _named(self, letter: int, number: int) -> int | None:
        """A column's letter, with or without the row, from the bottom, in which the disc lands."""
        columns, rows = self._grid.columns, self._grid.rows
        return letter if letter <= columns and number in (0, rows - (self.lands(letter) - 1) // columns) else None

    def __repr__(self) -> str:
        return f"ConnectFour({self._grid.columns}, {self._grid.rows}, '{self}')"


def _played(line: str, columns: int) -> list[int]:
    """The columns in one run of digits, or with a gap after each. In a mixture, some number may be no move."""
    words = re.findall(r"[^\s,;]+", line)
    moves = list(words[0]) if len(words) == 1 and columns < 10 else words
    if not all(move.isdecimal() and len(move) <= len(str(columns)) for move in moves):
        if len(words) == 1:
            raise GameTreeError(f"{quote(line)} must be the columns played, from 1 to {columns}, as in 4 4 5 3.")
        raise GameTreeError(
            f"Is {quote(' '.join(words[1:]))} more moves, or a score? Give only the columns played, "
            f"as in {'4453 or ' * (columns < 10)}4 4 5 3."
        )
    return list(map(int, moves))
