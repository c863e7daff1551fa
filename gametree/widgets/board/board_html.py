"""Any game's board as HTML, with its moves to click."""

from collections.abc import Mapping, Sequence
from html import escape

from ...analysis.check_clicks import changed_squares, clicks_of
from ...core.extras import Appearance
from ...core.position import Move, Position
from ...games import MNK
from ...notation.names import move_name
from ...render.formats.svg import element
from ...render.paint.boards import piece_marks
from ...render.paint.chess_pieces import piece_name
from ...render.paint.primitives import Mark, Path, Piece
from ...render.scenes.model import board_of, shorten
from ...support import palette
from ..base.controls import attributes, box, button, calls

TABBED = 25  # on a larger board Tab stops once, and the arrow keys do the rest
STATES = {"last": "just played", "picked": "picked up", "target": "a possible move"}
PIECES = {("stones", "X"): "black stone", ("stones", "O"): "white stone", ("matches", "|"): "match"}
UNIT = 40  # the side of a square, in its own SVG


def picked_out(before: Position | None, position: Position) -> list[int]:
    """The line that has won, or else the squares that the last move changed."""
    if isinstance(position, MNK) and position.outcome():
        return [s for line, marks in position.lines().items() if {*marks} in ({"X"}, {"O"}) for s in line]
    return [] if before is None else changed_squares(before, position)


def clicks(position: Position) -> dict[Move, tuple[int, ...]]:
    """The squares to click for each move: the game's own `clicks(move)`, or else the one square that it fills.

    A move with no square, such as a pass, gets a button.
    """
    if position.outcome() is not None:
        return {}
    if Appearance(position).clicks:
        return {move: clicks_of(position, move) for move in position.moves()}
    marks, found = "".join(board_of(position) or ()), {}
    for move in position.moves():
        filled = [square for square in changed_squares(position, position.play(move)) if marks[square - 1] in ". "]
        found[move] = tuple(filled) if len(filled) == 1 else ()
    return found


def landing(position: Position, square: int) -> int:
    """The square that a click on this one stands for. In connect four it is the lowest empty one of the column."""
    return int(lands(square)) if (lands := Appearance(position).lands) else square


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
    cells, columns, chequered = [], len(rows[0]), Appearance(position).chequered
    look = "chequered" if chequered else Appearance(position).look or "plain"
    for square, mark in enumerate("".join(rows), 1):
        row, column = divmod(square - 1, columns)
        name, corner = _names(position, row, column, (len(rows), columns), flipped)
        kinds = {"last": square in last, "picked": square in clicked, "target": count and square in open_squares}
        kinds["dark"] = chequered and (row + column) % 2 == 1
        words = [name, "empty" if mark in ". " else piece_name(mark) if chequered else PIECES.get((look, mark), mark)]
        words += [text for kind, text in STATES.items() if kinds[kind]]
        words += [f"worth {written[square]}"] if square in written else []
        about = attributes(class_=" ".join(f"gt-{kind}" for kind in kinds if kinds[kind]), aria_label=", ".join(words))
        reach = (column > 0, column < columns - 1, row > 0, row < len(rows) - 1)
        inside = _piece(mark, look, reach) + f"<small>{corner}</small>" * bool(corner)
        inside += f"<b>{escape(written[square])}</b>" if square in written else ""
        if moves is None:
            cells.append(f'<div role="img"{about}>{inside}</div>')
        else:
            idle = attributes(aria_disabled=not count and landing(position, square) not in open_squares)
            idle += ' tabindex="-1"' * (square > 1 and len(rows) * columns > TABBED)
            cells.append(f"<button{calls('click', square)}{about}{idle}>{inside}</button>")
    letters = max(map(len, written.values()), default=1)
    grid = attributes(class_=f"gt-board gt-{look}", role="group", aria_label="The board")
    grid += attributes(
        data_columns=columns, style=f"--gt-columns: {columns}; --gt-rows: {len(rows)}; --gt-letters: {letters}"
    )
    return box("picture", f"<div{grid}>{''.join(cells[:: -1 if flipped else 1])}</div>", box("bar", *buttons))


def _names(position: Position, row: int, column: int, size: tuple[int, int], flipped: bool) -> tuple[str, str]:
    """What a screen reader calls a square, and what is written in its corner."""
    rows, columns = size
    if Appearance(position).chequered:
        name = f"{'abcdefgh'[column]}{rows - row}"
        return f"Square {name}", name * (column == (columns - 1) * flipped or row == (rows - 1) * (not flipped))
    if Appearance(position).lands:
        return f"Column {column + 1}, row {rows - row}", str(column + 1) * (row == 0)
    if Appearance(position).look == "matches":
        return f"Row {row + 1}, place {column + 1}", str(row + 1) * (column == 0)
    return f"Square {(number := row * columns + column + 1)}", str(number)


def _piece(mark: str, look: str, reach: tuple[bool, ...]) -> str:
    """`reach` says whether the board goes on to the left, to the right, up and down."""
    if look == "chequered":
        marks: list[Mark] = [Piece((0, 0), UNIT, mark).outline()] if mark != "." else []
    elif mark in "XO. " or (look, mark) in PIECES:
        marks = piece_marks(mark, look, UNIT / 2, UNIT / 2, UNIT)
    else:
        return escape(mark)
    if look == "stones":
        left, right, up, down = (UNIT / 2 * (1 + sign * goes) for sign, goes in zip((-1, 1) * 2, reach, strict=True))
        lines = [(left, UNIT / 2), (right, UNIT / 2)], [(UNIT / 2, up), (UNIT / 2, down)]
        marks[:0] = [Path(line, palette.LINE, 0.8) for line in lines]
    joins = 'stroke-linejoin="round" stroke-linecap="round"'
    return f'<svg viewBox="0 0 {UNIT} {UNIT}" {joins}>{"".join(map(element, marks))}</svg>' if marks else ""
