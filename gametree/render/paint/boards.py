"""Painting a board: marks, discs, stones or matches on a grid, or chess pieces on a chequerboard with arrows."""

from math import hypot

from ...core.position import MAX
from ...support import palette
from ..scenes.model import Arrow, Node
from .primitives import Mark, Path, Piece, Point, Ring, Words, box, cross

LABELLED = 24  # squares of this size have room for the names of the files and ranks


def board_marks(node: Node, left: float, top: float) -> list[Mark]:
    """The node's board, with its top left corner here."""
    assert node.board
    if node.chequered:
        return _chequered(node, left, top)
    cell, rows, columns = node.cell, len(node.board), len(node.board[0])
    ground = palette.WOOD if node.look == "stones" else palette.PAPER
    marks: list[Mark] = [box(left, top, cell * columns, cell * rows, ground)]
    marks += [
        box(left + cell * (i % columns), top + cell * (i // columns), cell, cell, palette.MARK) for i in node.marked
    ]
    # Stones stand where the lines cross, and everything else between them.
    inset, first = (0.5, 0.5) if node.look == "stones" else (0, 1)
    across, down = ([first + i for i in range(count - int(first))] for count in (columns, rows))
    lines = [[(x, inset), (x, rows - inset)] for x in across] + [[(inset, y), (columns - inset, y)] for y in down]
    for line in lines if node.look != "matches" else ():
        marks.append(Path([(left + cell * x, top + cell * y) for x, y in line], palette.LINE, 0.6))
    for index, piece in enumerate("".join(node.board)):
        x, y = left + cell * (index % columns + 0.5), top + cell * (index // columns + 0.5)
        marks += piece_marks(piece, node.look, x, y, cell)
    return marks


def piece_marks(piece: str, look: str, x: float, y: float, cell: float) -> list[Mark]:
    """What stands on one square, whose centre is here. A disc bears its X or O, if it has room."""
    pen = max(1.7, cell * 0.09)
    if piece in "XO" and look in ("discs", "stones"):
        radius = cell * (0.46 if look == "stones" else 0.41)
        disc = Ring((x, y), radius, palette.INK, pen / 2.2, palette.INK if piece == "X" else palette.PAPER)
        signs = (
            cross(x, y, cell * 0.13, palette.PAPER, pen * 0.6),
            [Ring((x, y), cell * 0.16, palette.MIN_INK, pen * 0.6)],
        )
        return [disc, *(signs[piece == "O"] if look == "discs" and cell > 15 else ())]
    if piece == "X":
        return [*cross(x, y, cell * 0.27, palette.INK, pen)]
    if piece == "O":
        return [Ring((x, y), cell * 0.29, palette.MIN_INK, pen)]
    if piece == "|" and look == "matches":
        head = x, y - cell * 0.26
        return [Path([head, (x, y + cell * 0.36)], palette.MAX_INK, pen), Ring(head, pen * 0.9, "", 0, palette.ACCENT)]
    return [Words((x, y + cell * 0.27), piece, cell * 0.75)] if piece not in ". " else []


def _chequered(node: Node, left: float, top: float) -> list[Mark]:
    assert node.board
    cell, size, letters = node.cell, len(node.board), "".join(node.board)

    def corner(index: int) -> Point:
        row, column = divmod(len(letters) - 1 - index if node.flipped else index, size)
        return left + cell * column, top + cell * row

    # One polygon for all the dark squares: round every second row one way, and every second column the other.
    stripes = [point for n in range(1, size, 2) for point in ((0, n), (size, n), (size, n + 1), (0, n + 1), (0, n))]
    outline = [(0, 0), *stripes, (0, 0), *((y, x) for x, y in stripes)]
    dark = Path([(left + cell * x, top + cell * y) for x, y in outline], stroke="", fill=palette.DARK_SQUARE)
    marks: list[Mark] = [box(left, top, cell * size, cell * size, palette.LIGHT_SQUARE), dark]
    marks += [box(*corner(index), cell, cell, palette.MARK) for index in sorted(node.marked)]
    for n in range(size if cell >= LABELLED else 0):
        file, rank = (size - 1 - n, n + 1) if node.flipped else (n, size - n)
        look = {"size": cell * 0.27, "color": palette.INK}
        marks.append(Words((left + cell * (n + 0.88), top + cell * (size - 0.05)), "abcdefgh"[file], **look))  # type: ignore[arg-type]
        marks.append(Words((left + cell * 0.11, top + cell * (n + 0.27)), str(rank), **look))  # type: ignore[arg-type]
    marks += [Piece(corner(index), cell, letter) for index, letter in enumerate(letters) if letter != "."]
    arrows: list[Mark] = []
    for arrow in node.arrows:
        (x1, y1), (x2, y2) = corner(arrow.start), corner(arrow.end)
        arrows += _arrow(arrow, (x1 + cell / 2, y1 + cell / 2), (x2 + cell / 2, y2 + cell / 2), cell)
    return marks + sorted(arrows, key=lambda mark: not isinstance(mark, Path))  # no arrow may cover a number


def _arrow(arrow: Arrow, start: Point, end: Point, cell: float) -> list[Mark]:
    length = hypot(end[0] - start[0], end[1] - start[1])
    across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length

    def at(along: float, aside: float) -> Point:
        return start[0] + across * along - down * aside * cell, start[1] + down * along + across * aside * cell

    color = palette.ACCENT if arrow.player is MAX else palette.MIN_INK
    tail, neck, tip = 0.25 * cell, length - 0.5 * cell, length - 0.15 * cell
    if arrow.is_attack:
        head = Path([at(neck, 0.15), at(tip, 0), at(neck, -0.15)], color, 1, color)
        return [Path([at(tail, 0), at(neck, 0)], color, cell * 0.07, dashed=True), head]
    half = [(tail, 0.07), (neck, 0.07), (neck, 0.21)]
    points = [*(at(*point) for point in half), at(tip, 0), *(at(along, -aside) for along, aside in half[::-1])]
    marks: list[Mark] = [Path(points, palette.PAPER, cell * 0.025, color)]
    if arrow.text:
        x, y = at(tail + (neck - tail) * 0.35, 0)
        marks.append(Ring((x, y), cell * 0.1, color, cell * 0.22))  # so thick that it is a disc
        marks.append(Words((x, y + cell * 0.11), arrow.text, cell * 0.31, palette.PAPER))
    return marks
