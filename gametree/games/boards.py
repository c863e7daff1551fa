"""Reading a board of noughts and crosses as people type it."""

import re

from ..errors import GameTreeError, quote
from ..values import plural

EMPTY = ("", ".", "_", "-", "·", "*")


def read_board(text: str, columns: int, rows: int) -> str:
    """The squares in reading order, as X, O and dots."""
    if not isinstance(text, str):
        raise GameTreeError(f"Type the board as text, such as 'XO..X....', not {quote(text)}.")
    lines = re.split(r"[\r\n/]+", text.lstrip("\ufeff").replace("…", "..."))
    lines = [line for line in lines if _holds_squares(line, columns)] or lines[:1]
    while len(lines) > 1 and re.search(r"[a-np-wyz].*[a-np-wyz]", lines[0], re.IGNORECASE):
        del lines[0]  # a title
    if len(lines) not in (1, rows):
        raise GameTreeError(f"The board {quote(text)} has {plural(len(lines), 'row')}, but needs {rows}.")
    wanted = columns * rows // len(lines)
    cells = [cell for line in lines for cell in _cells(line, wanted, spaces=not re.search(r"[._·*]", text))]
    return "".join(_mark(cell, square) for square, cell in enumerate(cells, 1))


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


def _mark(cell: str, square: int) -> str:
    cell = cell.strip()
    if cell.upper() in ("X", "O"):
        return cell.upper()
    if cell in EMPTY or cell == str(square):
        return "."
    doubt = ", which could be the letter O or an empty square" if cell == "0" else ""
    raise GameTreeError(f"Square {square} holds {quote(cell)}{doubt}. Write X, O, or a dot for an empty square.")
