"""The outlines of the chess pieces, in a square of 100 by 100. Being polygons, they need no font in any format."""

from math import cos, radians, sin

from ...support import palette

Point = tuple[float, float]
NAMES = {"p": "pawn", "n": "knight", "b": "bishop", "r": "rook", "q": "queen", "k": "king"}
BASE: list[Point] = [(24, 79), (27, 83), (27, 89)]


def _arc(y: float, radius: float, last: int) -> list[Point]:
    """Down the right side of a ball on the centre line."""
    return [(round(radius * sin(radians(a)), 1), round(y - radius * cos(radians(a)), 1)) for a in range(0, last, 30)]


def _turned(half: list[Point]) -> list[Point]:
    """A whole outline from its right half, which is measured from the centre line and runs from the top down."""
    return [(50 + x, y) for x, y in half] + [(50 - x, y) for x, y in reversed(half)]


# fmt: off
OUTLINES: dict[str, list[Point]] = {
    "p": _turned([*_arc(35, 12, 151), (14, 50), (14, 55), (7, 55), (10, 69), (20, 79), (22, 83), (22, 89)]),
    "r": _turned([(5, 17), (5, 26), (13, 26), (13, 17), (24, 17), (24, 35), (16, 42), (17, 71), *BASE]),
    "b": _turned([
        *_arc(14, 5, 151), (11, 28), (17, 39), (17, 48), (10, 58), (16, 61), (16, 66), (9, 66), (12, 74), *BASE,
    ]),
    "q": _turned([(0, 9), (8, 44), (21, 14), (20, 47), (39, 25), (24, 66), (19, 72), *BASE]),
    "k": _turned([
        (4, 6), (4, 14), (12, 14), (12, 22), (4, 22), (4, 36), (15, 31), (27, 33), (34, 42), (32, 54), (20, 72), *BASE,
    ]),
    "n": [
        (40, 10), (48, 20), (62, 24), (73, 36), (78, 55), (78, 89), (27, 89), (29, 77), (40, 64), (49, 53), (47, 46),
        (36, 52), (27, 61), (19, 59), (14, 51), (24, 35), (30, 25), (37, 21),
    ],
}
# fmt: on


def fill_of_piece(letter: str) -> str:
    """White's pieces are the capitals."""
    return palette.PAPER if letter.isupper() else palette.INK


def piece_name(letter: str) -> str:
    """'white knight'."""
    return f"{'white' if letter.isupper() else 'black'} {NAMES[letter.lower()]}"
