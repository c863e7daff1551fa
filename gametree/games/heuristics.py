"""Evaluation functions: guesses at the value of an unfinished game."""

from math import inf
from numbers import Real
from typing import Any

from ..core.extras import Appearance
from ..core.position import MAX, Heuristic, Position
from ..core.values import Value
from ..support.errors import GameTreeError, quote
from ..support.exact import exact, tidy
from . import MNK, ConnectFour, Go, Reversi


def open_lines(position: MNK) -> Value:
    """The lines that X could still complete, less those that O could. In tic-tac-toe each counts a tenth."""
    crosses, noughts, lines = _needs(position, "count_lines", "open_lines", "k in a row")()
    return int(crosses - noughts) / divisor_for(lines, 1)


def count_pieces(position: Any) -> int:
    """X's marks, discs or stones, less O's. In Go, X is Black."""
    if Appearance(position).chequered:
        raise GameTreeError("The heuristic count_pieces counts X and O. For chess, use material.")
    marks = "".join(_needs(position, "squares", "count_pieces", "a game with a board")())
    return marks.count("X") - marks.count("O")


def mobility(position: Position) -> int:
    """How many moves there are: good for the player who has them."""
    return len(position.moves()) * (1 if position.turn is MAX else -1)


def corners(position: Any) -> float:
    """For Reversi: a tenth for each corner, since it can never be turned over, and a hundredth for each move."""
    rows: list[str] = _needs(position, "squares", "corners", "a game with a board")()
    held = rows[0][0] + rows[0][-1] + rows[-1][0] + rows[-1][-1]
    return (10 * (held.count("X") - held.count("O")) + mobility(position)) / 100


def area(position: Any) -> Value:
    """For Go: how far Black would be ahead if the game ended now. Each point counts a hundredth."""
    return round(float(_needs(position, "lead", "area", "Go")()) / 100, 9)


def usual_heuristic(game: Position) -> Heuristic | None:
    """What Robo goes by on the board, in a game that it cannot see to the end of."""
    usual: dict[type, Heuristic] = {ConnectFour: open_lines, Reversi: corners, Go: area}
    return usual.get(type(game))


def _needs(position: object, member: str, heuristic: str, games: str) -> Any:
    if not callable(found := getattr(position, member, None)):
        raise GameTreeError(f"The heuristic {heuristic} is for {games}, not for {quote(position)}.")
    return found


def square_values(corner: Value = 1, edge: Value = 1, center: Value = 1) -> Heuristic:
    """A heuristic that gives X points for each square held, and takes them away for O's."""
    for points in (corner, edge, center):
        if not isinstance(points, Real) or not -inf < points < inf:
            raise GameTreeError(f"A square's points must be a number, without quotation marks, not {quote(points)}.")
    by_borders = [exact(points) for points in (center, edge, corner)]

    def square_points(position: MNK) -> Value:
        rows = position.squares()
        leads, squares = [0, 0, 0], [0, 0, 0]
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                borders = (y in (0, len(rows) - 1)) + (x in (0, len(row) - 1))
                leads[borders] += (mark == "X") - (mark == "O")
                squares[borders] += 1
        key = *leads, *squares
        if key not in known:
            most = sum(abs(points) * count for points, count in zip(by_borders, squares, strict=True))
            total = sum(points * lead for points, lead in zip(by_borders, leads, strict=True))
            known[key] = tidy(exact(total) / divisor_for(most, 1))
        return known[key]

    known: dict[tuple[int, ...], Value] = {}  # exact sums are slow, and few of them differ
    return square_points


def divisor_for(largest: Value, top: Value) -> int:
    divisor = 1
    while largest >= top * divisor:
        divisor *= 10
    return divisor
