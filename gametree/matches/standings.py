"""The results of a tournament or a match: as numbers, as a table and as a plot."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING

from ..core.position import Move, Position, positions_along
from ..notation.names import line_name
from ..support.html import html_table, text_table
from ..support.text import plural, write_elo
from .elo import ratings

if TYPE_CHECKING:
    from ..render.plot import Plot

NOTED = 12  # kinds of forfeit, under the table


@dataclass(frozen=True)
class Game:
    """One game. `first` played the maximiser, and got 1, 0.5 or 0 `points`. The `note` explains a forfeit."""

    first: str
    second: str
    points: float
    moves: list[Move]
    note: str
    seed: int = field(repr=False)
    start: Position = field(repr=False, compare=False)

    @property
    def positions(self) -> list[Position]:
        """From the start to the end."""
        return positions_along(self.start, self.moves)

    @property
    def text(self) -> str:
        """The moves, as the game writes them."""
        return line_name(self.start, self.moves)


class Standings:
    """The `games` of a tournament. `ratings` has each player's Elo and its 95% margin, best first."""

    def __init__(self, names: list[str], games: list[Game]) -> None:
        self.names, self.games = names, games
        self._results: dict[str, Counter[float]] = {name: Counter() for name in names}
        numbers = {name: number for number, name in enumerate(names)}
        rounds = defaultdict(list)
        for game in games:
            self._results[game.first][game.points] += 1
            self._results[game.second][1 - game.points] += 1
            a, b = numbers[game.first], numbers[game.second]
            rounds[min(a, b), max(a, b), game.seed].append(game.points if a < b else 1 - game.points)
        rated = ratings(len(names), [(a, b, sum(points), len(points)) for (a, b, _), points in rounds.items()])
        self.ratings = dict(sorted(zip(names, rated, strict=True), key=lambda entry: -round(entry[1][0], 6)))

    def record(self, name: str) -> tuple[int, int, int]:
        """A player's wins, draws and losses."""
        results = self._results[name]
        return results[1], results[0.5], results[0]

    def share(self, name: str) -> float:
        """A player's share of the points, with a draw as half."""
        wins, draws, losses = self.record(name)
        return (wins + draws / 2) / (wins + draws + losses)

    def table(self) -> list[list[str]]:
        """A header, and a row for each player."""
        return [["Player", "Won", "Drawn", "Lost", "Score", "Elo"]] + [
            [name, *(f"{count:,}" for count in self.record(name)), f"{self.share(name):.0%}", write_elo(*rating)]
            for name, rating in self.ratings.items()
        ]

    def plot(self) -> "Plot":
        """The ratings, with their error bars."""
        from ..render.plots import plot_elo

        return plot_elo(self.ratings)

    def _forfeits(self) -> list[str]:
        notes = Counter(game.note for game in self.games if game.note)
        lines = [f"{plural(count, 'game')}: {note}." for note, count in notes.most_common(NOTED)]
        lines += ["There are more: see the note of each of its games."] * (len(notes) > NOTED)
        illegal = any(note.endswith("legal move") for note in notes)
        return lines + ["A player returns a move. To enter a heuristic, use Robo(depth, heuristic)."] * illegal

    def _remarks(self) -> list[str]:
        return ["The ratings average 0, and ± is a 95% margin.", *self._forfeits()]

    def __repr__(self) -> str:
        return "\n".join([text_table(self.table()), *self._remarks()])

    def _repr_html_(self) -> str:
        return html_table(self.table()) + "".join(f"<p>{escape(line)}</p>" for line in self._remarks())


class Match(Standings):
    """Two players' games, from the first one's side. `elo` is how far ahead it is, give or take the `margin`."""

    def __init__(self, names: list[str], games: list[Game]) -> None:
        super().__init__(names, games)
        self.wins, self.draws, self.losses = self.record(names[0])
        self.score = self.share(names[0])
        self.elo, self.margin = (2 * number for number in self.ratings[names[0]])

    def table(self) -> list[list[str]]:
        """A header, and the first player's row."""
        counts = (f"{count:,}" for count in (self.wins, self.draws, self.losses))
        return [
            ["Player", "Opponent", "Won", "Drawn", "Lost", "Score", "Elo ahead"],
            [*self.names, *counts, f"{self.score:.0%}", write_elo(self.elo, self.margin)],
        ]

    def plot(self) -> "Plot":
        """The first player's lead, with its error bar."""
        from ..render.plots import plot_elo

        return plot_elo({self.names[0]: (self.elo, self.margin)}, f"Elo ahead of {self.names[1]}")

    def _remarks(self) -> list[str]:
        one_sided = self.score in (0, 1)
        return ["One side won every game, so the gap may be far larger."] * one_sided + self._forfeits()
