"""The m,n,k game: k in a row on a board of m columns and n rows. Tic-tac-toe is 3,3,3."""

from collections.abc import Iterator
from typing import Self

from ..errors import GameTreeError, TooLarge
from ..limits import MAX_SQUARES
from ..position import MAX, MIN, Player, side
from .boards import read_board
from .grid import Grid, Size, grid


class MNK:
    """A position. X moves first, and a move is the number of a square, from 1 in reading order."""

    __slots__ = ("_grid", "_outcome", "_state")
    sides = ("X", "O")
    top_score = 1

    def __init__(self, columns: int, rows: int, k: int, board: str = "") -> None:
        if not all(isinstance(number, int) and number > 0 for number in (columns, rows, k)):
            raise GameTreeError(f"Columns, rows and k must be whole numbers from 1, not {(columns, rows, k)}.")
        if columns * rows > MAX_SQUARES:
            raise TooLarge(f"A board may have up to {MAX_SQUARES} squares, and {columns} by {rows} is more.")
        if k > max(columns, rows):
            raise GameTreeError(f"A line of {k} does not fit on a board of {columns} by {rows}.")
        self._grid = grid(columns, rows, k)
        self._state = _pack(self._grid, read_board(board, columns, rows)) if board else 0
        self._outcome = self._grid.outcome(self._state)

    @property
    def turn(self) -> Player:
        """X (the maximiser) when both have made the same number of moves, and otherwise O."""
        return MIN if self._state.bit_count() % 2 else MAX

    def moves(self) -> list[int]:
        """The empty squares, or none once the game is over."""
        return list(self._grid.options(self._state)) if self._outcome is None else []

    def play(self, move: int) -> Self:
        """The position after the player to move takes a square."""
        mark = self._grid.options(self._state).get(move)
        if mark is None or self._outcome is not None:
            why = f"the empty squares are {self.moves()}" if self._outcome is None else "the game is over"
            raise GameTreeError(f"{side(self, self.turn)} cannot play {move!r}: {why}.")
        return self._with(self._state | mark)

    def outcome(self) -> int | None:
        """+1 if X has won, -1 if O has, 0 for a draw, and None while the game goes on."""
        return self._outcome

    # The rest are extras: the algorithms run without them.

    def squares(self) -> list[str]:
        """The board, one string a row."""
        size, columns = self._grid.size, self._grid.columns
        marks = "".join(".XO"[(self._state >> i & 1) + 2 * (self._state >> i + size & 1)] for i in range(size))
        return [marks[start : start + columns] for start in range(0, size, columns)]

    def lines(self) -> dict[tuple[int, ...], str]:
        """Each line that would win, with what stands on it: {(1, 2, 3): "XO.", ...}."""
        marks = " " + "".join(self.squares())
        return {line: "".join([marks[square] for square in line]) for line in self._grid.lines}

    def canonical(self) -> Self:
        """One position that stands for this one and all its turns and flips."""
        return self._with(self._grid.canonical(self._state))

    def promising_moves(self) -> list[int]:
        """A win now if there is one, else a block if one is forced, else every move from the centre out."""
        rules, options = self._grid, self._grid.options(self._state)
        crosses, noughts = self._state & rules.full, self._state >> rules.size
        for marks in (crosses, noughts) if self.turn is MAX else (noughts, crosses):
            for square in options:
                if rules.has_line(marks | 1 << square - 1):
                    return [square]
        return [square for square in rules.centre_first if square in options]

    def forecast(self) -> Iterator[Size]:
        """The rough size of each iteration to come."""
        return self._grid.forecast(self._state)

    def packed(self) -> tuple[Grid, int]:
        """The rules on bare integers, and this position as one."""
        return self._grid, self._state

    def _with(self, state: int) -> Self:
        other = object.__new__(type(self))
        other._grid, other._state, other._outcome = self._grid, state, self._grid.outcome(state)
        return other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MNK) and self._state == other._state and self._grid is other._grid

    def __hash__(self) -> int:
        return hash(self._state)

    @property
    def notation(self) -> str:
        """The position as the command line names it."""
        shape = self._grid.columns, self._grid.rows, self._grid.k
        return f"tictactoe:{self}" if shape == (3, 3, 3) else "mnk:{},{},{}:{}".format(*shape, self)

    def __str__(self) -> str:
        return "/".join(self.squares())

    def __repr__(self) -> str:
        return f"MNK({self._grid.columns}, {self._grid.rows}, {self._grid.k}, '{self}')"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from ..render.picture import draw

        return draw(self).bundle()


class TicTacToe(MNK):
    """Three in a row on three by three: `TicTacToe()`, or `TicTacToe("XO..X....")` for a game under way."""

    __slots__ = ()

    def __init__(self, board: str = "") -> None:
        super().__init__(3, 3, 3, board)

    def __repr__(self) -> str:
        return f"TicTacToe('{self}')"


def _pack(rules: Grid, board: str) -> int:
    """The state for a typed board, if a game can reach it."""
    crosses, noughts = ([1 << i for i, mark in enumerate(board) if mark == player] for player in "XO")
    if len(crosses) - len(noughts) not in (0, 1):
        raise GameTreeError(
            f"The board {board} has {len(crosses)} X and {len(noughts)} O. "
            "X moves first, so X must have as many marks as O, or one more."
        )
    state = sum(crosses) | sum(noughts) << rules.size
    last = crosses if len(crosses) > len(noughts) else [mark << rules.size for mark in noughts]
    if last and all(rules.outcome(state ^ mark) is not None for mark in last):
        raise GameTreeError(f"No game reaches the board {board}: play has gone on after a line was made.")
    return state
