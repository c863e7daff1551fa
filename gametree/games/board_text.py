"""Reading a board of noughts and crosses as people type it."""

import re
from collections.abc import Iterable, Mapping, Set
from itertools import takewhile
from typing import Any

from ..core.position import MAX, Player
from ..notation.names import read_side
from ..support.errors import GameTreeError, quote
from ..support.text import plural

Typed = str | Iterable[Any]  # text, a list of rows, or a list of squares
EMPTY = ("", ".", "_", "-", "·", "*")
LISTS = re.compile(r"\s*\[\s*(?:\[[^][]*\][\s,]*)+\]\s*")
SIDE = r"\b(x|o|black|white|red|yellow|max|min)\b"
MOVER = re.compile(
    rf"{SIDE}(?:'s|’s| is)? (?:to move|to play|to go|moves?|plays|goes|turn|starts|first|next)\b"
    rf"|\b(?:turn|to move|to play|next|player|first)(?: is |\s*[:=]\s*){SIDE}",
    re.IGNORECASE,
)


def is_given(board: Typed | None) -> bool:
    """False for the empty text that stands for the start of a game."""
    return board != "" if isinstance(board, str) else board is not None


def read_board(board: Typed, columns: int, rows: int) -> str:
    """The squares in reading order, as X, O and dots."""
    if isinstance(board, str) and LISTS.fullmatch(board):
        board = [
            [re.sub(r"^(?:None|null|EMPTY)$", "", cell.strip().strip("'\"")) for cell in row.split(",")]
            for row in re.findall(r"\[([^][]*)\]", board)
        ]
    cells = _typed(board, columns, rows) if isinstance(board, str) else _listed(board, columns, rows)
    # A 1 among dots may be a player's mark, so numbers are empty squares only if no other squares are.
    numbered = not any(cell.strip() in EMPTY for cell in cells)
    return "".join(_mark(cell, square, numbered) for square, cell in enumerate(cells, 1))


def read_turn(game: object, board: Typed, turn: str | None, usual: Player, *, fixed: bool = False) -> Player:
    """Who moves: as `turn` or a title above the board says, or else as `usual`. In some games that is `fixed`."""
    known = usual if fixed else read_side(game, turn) if turn else None
    titles = _titled(board, 0)[0] if isinstance(board, str) and board and not LISTS.fullmatch(board) else []
    for title in titles:
        unclear = not known and re.search(SIDE, title, re.IGNORECASE) and not MOVER.search(title)
        if unclear or re.search(r"(?i)komi|mis[eè]re|handicap", title):
            raise GameTreeError(f"The title {quote(title)} may change the game. Remove it, or write 'O to move'.")
        for named in MOVER.finditer(title):
            word = (named[1] or named[2]).casefold()
            player = read_side(game, {"red": "x", "yellow": "o"}.get(word, word))
            if fixed and player is MAX and re.search("first|starts", title):
                continue  # which it always does
            if known not in (None, player):
                why = "X moves first, so the marks say otherwise" if fixed else "the other side is named too"
                raise GameTreeError(f"The title says {quote(title)}, but {why}.")
            known = player
    return known or usual


def _listed(board: Any, columns: int, rows: int) -> list[str]:
    if not isinstance(board, Iterable) or isinstance(board, Mapping | Set):
        raise GameTreeError(f"Give the board as text, such as 'XO..X....', or as a list of rows, not {quote(board)}.")
    parts = list(board)
    if len(parts) == rows and all(isinstance(row, Iterable) for row in parts):
        lines = [_cells(row, columns, spaces=True) if isinstance(row, str) else list(row) for row in parts]
        parts = [cell for line in lines for cell in line] if {*map(len, lines)} == {columns} else []
    if len(parts) != columns * rows:
        raise GameTreeError(f"The board needs {plural(rows, 'row')} of {plural(columns, 'square')}, from the top down.")
    return ["" if cell is None else str(cell) for cell in parts]


def _titled(text: str, columns: int) -> tuple[list[str], list[str]]:
    """The titles, and the rows below them."""
    lines = re.split(r"[\r\n/]+", text.lstrip("\ufeff").replace("…", "..."))
    lines = [line for line in lines if _holds_squares(line, columns)] or lines[:1]
    titles = list(takewhile(lambda line: re.search(r"(?i)[a-np-wyz].*[a-np-wyz]", line), lines[:-1]))
    return titles, lines[len(titles) :]


def _typed(text: str, columns: int, rows: int) -> list[str]:
    _, lines = _titled(text, columns)
    if len(lines) not in (1, rows):
        raise GameTreeError(f"The board {quote(text)} has {plural(len(lines), 'row')}, but needs {rows}.")
    wanted = columns * rows // len(lines)
    return [cell for line in lines for cell in _cells(line, wanted, spaces=not re.search(r"[._·*]", text))]


def looks_like_board(text: str) -> bool:
    """Whether a text is squares, of which some are empty, and so cannot be a tree."""
    return bool(re.fullmatch(r"[xo._·*|/,;+\s-]+", text, re.IGNORECASE) and re.search(r"[._·*]", text))


def _holds_squares(line: str, columns: int) -> bool:
    """False for a blank line, and for a rule drawn between two rows, such as ---+---+---."""
    is_rule = re.fullmatch(r"[-+=\s]*\+[-+=\s]*", line) or re.fullmatch(rf"\s*[-=]{{{columns + 1},}}\s*", line)
    return bool(line.strip(" ") or len(line) == columns) and not is_rule


def _cells(line: str, wanted: int, spaces: bool) -> list[str]:
    """Split a line in the first way that gives the right number of squares. `spaces` may be empty squares."""
    marks = list(re.sub(r"[\s|,;]", "", line))
    between = re.split(r"[|,;\t]", line)
    framed = between[1:-1] if re.fullmatch(r"\s*\|.*\|\s*", line) else []
    spaced = list(re.sub(r"[|,;]", "", line)) if spaces else []
    for cells in (marks, between, framed, spaced, line.split()):
        if len(cells) == wanted:
            return cells
    raise GameTreeError(
        f"{quote(line)} has {plural(len(marks), 'square')}, but needs {wanted}. "
        "Write X, O, or a dot for an empty square."
    )


def _mark(cell: str, square: int, numbered: bool) -> str:
    cell = cell.strip()
    if cell.upper() in ("X", "O"):
        return cell.upper()
    if cell in EMPTY or (numbered and cell == str(square)):
        return "."
    doubt = ", which could be the letter O or an empty square" if cell == "0" else ""
    raise GameTreeError(f"Square {square} holds {quote(cell)}{doubt}. Write X, O, or a dot for an empty square.")
