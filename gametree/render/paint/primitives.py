"""Polygons, rings, words and chess pieces: all that a file format has to be able to write down."""

from dataclasses import dataclass, field

from ...support import palette
from ..scenes.model import SMALL_FONT
from .chess_pieces import OUTLINES, fill_of_piece

Point = tuple[float, float]
DASH = 2.3  # the length of a dash, and of a gap, in widths of its line


@dataclass
class Path:
    """A line through some points or, with a fill, a polygon."""

    points: list[Point]
    stroke: str = palette.INK
    width: float = 1.3
    fill: str = ""
    dashed: bool = False


@dataclass
class Ring:
    """A circle."""

    centre: Point
    radius: float
    stroke: str
    width: float
    fill: str = ""


@dataclass
class Words:
    """One line of text, placed by its baseline."""

    at: Point
    text: str
    size: float = SMALL_FONT
    color: str = palette.MUTED
    centred: bool = True
    bold: bool = False


@dataclass
class Piece:
    """A chess piece, in the square of this size whose top left corner is `at`."""

    at: Point
    size: float
    letter: str

    def outline(self) -> Path:
        """The piece as a polygon."""
        (left, top), unit = self.at, self.size / 100
        points = [(left + x * unit, top + y * unit) for x, y in OUTLINES[self.letter.lower()]]
        return Path(points, width=4.5 * unit, fill=fill_of_piece(self.letter))


Mark = Path | Ring | Words | Piece


@dataclass
class Group:
    """The marks for one thing. A widget finds them by the tag, such as node-3 or link-3."""

    marks: list[Mark]
    tag: str = ""
    opacity: float = 1


@dataclass
class Drawing:
    """Everything to paint, back to front, in pixels from the top left."""

    width: float
    height: float
    summary: str
    groups: list[Group] = field(default_factory=list)
    places: dict[str, Point] = field(default_factory=dict)  # by tag: a node's centre, or where a link is crossed


def box(x: float, y: float, width: float, height: float, fill: str) -> Path:
    """A rectangle with no outline."""
    return Path([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], stroke="", fill=fill)


def cross(x: float, y: float, reach: float, color: str, width: float) -> list[Path]:
    """An X."""
    return [Path([(x - reach, y - lean), (x + reach, y + lean)], color, width) for lean in (reach, -reach)]
