"""Any game's board as HTML, with its moves to click."""

from collections.abc import Mapping, Sequence
from html import escape

from ..position import Move, Position, move_name
from ..render import palette
from ..render.marks import Piece
from ..render.pieces import piece_name
from ..render.svg import element
from ..scene import board_of, shorten
from .controls import attributes, box, button, calls

TABBED = 25  # on a larger board Tab stops once, and the arrow keys do the rest
STATES = {"last": "just played", "picked": "picked up", "target": "a possible move"}
STROKES = {
    "X": f'<path d="M5,5l10,10m0,-10l-10,10" stroke="{palette.INK}"/>',
    "O": f'<circle cx="10" cy="10" r="5.6" stroke="{palette.MIN_INK}"/>',
}


def changed_squares(before: Position, after: Position) -> list[int]:
    """The squares that differ, counted from 1 in reading order."""
    pairs = zip("".join(board_of(before) or ()), "".join(board_of(after) or ()), strict=False)
    return [square for square, (old, new) in enumerate(pairs, 1) if old != new]


def clicks(position: Position) -> dict[Move, tuple[int, ...]]:
    """The squares to click for each move: the game's own `clicks(move)`, or else the one square that it fills.

    A move with no square, such as a pass, gets a button.
    """
    if position.outcome() is not None:
        return {}
    if hasattr(position, "clicks"):
        return {move: tuple(position.clicks(move)) for move in position.moves()}
    marks, found = "".join(board_of(position) or ()), {}
    for move in position.moves():
        filled = [square for square in changed_squares(position, position.play(move)) if marks[square - 1] in ". "]
        found[move] = tuple(filled) if len(filled) == 1 else ()
    return found


def board_html(
    position: Position,
    *,
    moves: Mapping[Move, tuple[int, ...]] | None = None,
    clicked: Sequence[int] = (),
    last: Sequence[int] = (),
    labels: Mapping[Move, str] | None = None,
    flipped: bool = False,
) -> str:
    """The board, and buttons for those of its `moves` that need no more clicks than have been `clicked`.

    Squares call the action `click`, and buttons call `pick` with the move's place among the position's moves.
    """
    labels, count, rows = labels or {}, len(clicked), board_of(position)
    alive = {move: path for move, path in (moves or {}).items() if path[:count] == tuple(clicked)}
    buttons = [
        button(shorten(move_name(position, move)) + (f": {labels[move]}" if move in labels else ""), "pick", place)
        for place, move in enumerate(moves or ())
        if move in alive and len(alive[move]) == count
    ]
    if rows is None:
        return f'<div><pre class="gt-position">{escape(str(position))}</pre>{box("bar", *buttons)}</div>'

    open_squares = {path[count] for path in alive.values() if len(path) > count}
    paths = alive if moves is not None else clicks(position) if labels else {}
    written = {path[-1]: labels[move] for move, path in paths.items() if len(path) == count + 1 and move in labels}
    cells, columns, chequered = [], len(rows[0]), hasattr(position, "chequered")
    for square, mark in enumerate("".join(rows), 1):
        row, column = divmod(square - 1, columns)
        name = f"{'abcdefgh'[column]}{len(rows) - row}" if chequered else str(square)
        kinds = {"last": square in last, "picked": square in clicked, "target": count and square in open_squares}
        kinds["dark"] = chequered and (row + column) % 2 == 1
        words = [f"Square {name}", "empty" if mark in ". " else piece_name(mark) if chequered else mark]
        words += [text for kind, text in STATES.items() if kinds[kind]]
        words += [f"worth {written[square]}"] if square in written else []
        about = attributes(class_=" ".join(f"gt-{kind}" for kind in kinds if kinds[kind]), aria_label=", ".join(words))
        on_edge = not chequered or column == (columns - 1) * flipped or row == (len(rows) - 1) * (not flipped)
        inside = _piece(mark, chequered) + f"<small>{name}</small>" * on_edge
        inside += f"<b>{escape(written[square])}</b>" if square in written else ""
        if moves is None:
            cells.append(f'<div role="img"{about}>{inside}</div>')
        else:
            idle = attributes(aria_disabled=not count and square not in open_squares)
            idle += ' tabindex="-1"' * (square > 1 and len(rows) * columns > TABBED)
            cells.append(f"<button{calls('click', square)}{about}{idle}>{inside}</button>")
    grid = attributes(class_="gt-board" + " gt-chequered" * chequered, role="group", aria_label="The board")
    grid += attributes(data_columns=columns, style=f"--gt-columns: {columns}")
    return f"<div><div{grid}>{''.join(cells[:: -1 if flipped else 1])}</div>{box('bar', *buttons)}</div>"


def _piece(mark: str, chequered: bool) -> str:
    if chequered and mark != ".":
        return f'<svg viewBox="0 0 100 100" stroke-linejoin="round">{element(Piece((0, 0), 100, mark).outline())}</svg>'
    if mark in STROKES:
        return f'<svg viewBox="0 0 20 20" fill="none" stroke-width="1.8" stroke-linecap="round">{STROKES[mark]}</svg>'
    return escape(mark.strip(". "))
