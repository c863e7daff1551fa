"""The lookahead explorer: every move of a chess position with its value, at a depth that a slider sets."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from math import copysign
from typing import Any

import ipywidgets

from ...core.extras import side
from ...core.position import MIN, Heuristic, Move
from ...core.values import Value
from ...engine.deepening import Result, rank
from ...games.chess import Chess
from ...games.chess.draws_and_mates import mate_in
from ...games.chess.evaluation import PieceSquareTable, material, weighted
from ...notation.leaf_values import read_number
from ...render.plots import plot_lines
from ...support import palette
from ...support.errors import GameTreeError, quote
from ...support.limits import MAX_SEARCH_DEPTH
from ..base.controls import attributes, box, button, note, say
from ..base.panel import Panel, SliderPanel
from ..base.widget import action
from .figures import figure, line_figures, move_buttons, paste_box, score, tactics_note

PLOT_WIDTH = 3  # inches


class Candidates(Panel):
    """The part below the slider. `picked` is the move whose line is on show, or None for the best."""

    def __init__(
        self, position: Chess, heuristic: Heuristic | None, depth: int, deepest: int, name_tactics: bool
    ) -> None:
        super().__init__()
        self._deepest, self._name_tactics, self._plot = deepest, name_tactics, cache(self._draw_plot)
        self._settings, self._is_open = (depth, False, False), False
        self.picked: Move = None
        self._set_up(position, material if heuristic is None else heuristic)

    def _set_up(self, position: Chess, heuristic: Heuristic) -> None:
        """Search another position, or with another heuristic. If that fails, nothing changes."""

        @cache
        def ranked(depth: int, quiescence: bool, extension: bool) -> list[Result]:
            return rank(position, depth, heuristic, quiescence=quiescence, extension=extension, progress=self.report)

        self._search(ranked, *self._settings)
        self.position, self._heuristic = position, heuristic

    def show(self, depth: int, quiescence: bool, extension: bool) -> None:
        """Search to a depth, and to each one before it for the plot. If that fails, nothing changes."""
        self._search(self._rank, depth, quiescence, extension)

    def _search(self, ranked: Callable[..., list[Result]], depth: int, quiescence: bool, extension: bool) -> None:
        self._by_depth = [ranked(each, quiescence, extension) for each in range(1, depth + 1)]
        self._rank, self._settings, self.ranked = ranked, (depth, quiescence, extension), self._by_depth[-1]

    @action
    def pick(self, move: Move) -> None:
        """Show what follows a move."""
        self.picked = self.position.read_move(move)
        self.refresh()

    @action
    def toggle(self) -> None:
        """Show or hide the box for a FEN, and the weights."""
        self._is_open = not self._is_open

    @action
    def paste(self) -> None:
        """Open the position that is in the text box."""
        self._set_up(Chess(self.typed.get("game", "")), self._heuristic)
        self.picked = None

    @action
    def weigh(self) -> None:
        """Use the weights that are in their boxes."""
        weights = {name: _read_weight(name, self.typed.get(name, "")) for name in material.weights}
        self._set_up(self.position, weighted(**weights))

    def _chosen(self, ranked: list[Result]) -> Result:
        return next((found for found in ranked if found.move == self.picked), ranked[0])

    def view(self) -> str:
        """The picture, the moves to click, and the way to another position or other weights."""
        key = note(
            "Every move, best first, with its value from White's side. M2 is mate in 2. Click one to see what follows."
        )
        moves = key + move_buttons(self.ranked, self._chosen(self.ranked), "The moves") if self.ranked else ""
        more = box("bar", button("Change the position or the weights", "toggle", aria_expanded=self._is_open))
        if self._is_open:
            more += paste_box("A FEN") + self._weights()
        return box("part", self.still(), moves) + box("part", more) + self.alert()

    def _weights(self) -> str:
        if not isinstance(self._heuristic, PieceSquareTable):
            return note("This explorer uses a heuristic of your own, so it has no weights to change.")
        fields = []
        for name, weight in self._heuristic.weights.items():
            field = attributes(type="text", name=name, value=weight, data_enter="weigh", spellcheck=False)
            fields.append(f"<label>{name} <input{field}></label>")
        key = note(
            "The heuristic adds three things, each times its weight: the material, pieces near the center, "
            "and how far the pawns have gone. The other five numbers are what the pieces are worth."
        )
        return (
            key + box("bar gt-weights", *fields[:3]) + box("bar gt-weights", *fields[3:], button("Use them", "weigh"))
        )

    def still(self) -> str:
        """The verdict, the line, and the plot."""
        position, flipped = self.position, self.position.turn is MIN
        if not self.ranked:
            return say(f"The game is over. {position.verdict}") + figure("", position, (), flipped)
        chosen = self._chosen(self.ranked)
        lines = {"The best move": tuple(ranked[0].value for ranked in self._by_depth)}
        if self.picked:
            lines[position.move_name(self.picked)] = tuple(self._chosen(ranked).value for ranked in self._by_depth)
        boards = line_figures(position, chosen.line, flipped, name_tactics=self._name_tactics)
        plot = box("figure", note("Value against depth"), self._plot(tuple(lines.items())))
        named = tactics_note(position, chosen.line) if self._name_tactics else ""
        return say(self._verdict(chosen)) + box("sides gt-figures", boards, plot) + named

    def _verdict(self, chosen: Result) -> str:
        best, name = self.ranked[0], self.position.move_name
        equals = sum(found.value == best.value for found in self.ranked) - 1
        start = f"At depth {best.depth}, {name(chosen.move)} is worth {score(chosen.value)}"
        if chosen.value != best.value:
            replies = self.position.play(chosen.move).line_name(chosen.line[1:])
            refutation = f": it is refuted by {replies}" if replies else ""
            return f"{start}{refutation}. The best move, {name(best.move)}, is worth {score(best.value)}."
        tie = f"one of {equals + 1} equally good moves" if equals else "the only best move"
        return f"{start}: {tie} for {side(self.position, self.position.turn)}. The line is {chosen.text}."

    def _draw_plot(self, lines: tuple[tuple[str, tuple[Any, ...]], ...]) -> str:
        """A mate would flatten everything else, so it is drawn just beyond the other values."""
        plain = [float(value) for _, values in lines for value in values if mate_in(value) is None] or [0]
        margin = max(1, (max(plain) - min(plain)) / 4)
        low, high = min(plain) - margin, max(plain) + margin
        points = {name: {d: max(low, min(float(v), high)) for d, v in enumerate(values, 1)} for name, values in lines}
        plot = plot_lines(points, "Depth", "Value", width=PLOT_WIDTH, height=3.05)

        def paint(axes: Any) -> None:
            plot.paint(axes)
            axes.set(xticks=range(1, self._deepest + 1), xlim=(0.6, self._deepest + 0.4))
            axes.set(ylim=(low - margin / 3, high + margin / 3))
            mates = {y for ys in points.values() for y in ys.values()} & {low, high}
            ticks = [tick for tick in axes.get_yticks() if low + margin / 2 < tick < high - margin / 2]
            for level in mates:  # a break in the scale
                axes.axhline(level - copysign(margin / 2, level - plain[0]), color=palette.LINE, ls=":")
            axes.set_yticks([*ticks, *mates], [f"{tick:g}" for tick in ticks] + ["mate"] * len(mates))

        scores = {name: list(map(score, values)) for name, values in lines}
        told = "; ".join(f"{name}: {', '.join(each)}" for name, each in scores.items())
        rows = [[str(depth), *row] for depth, row in enumerate(zip(*scores.values(), strict=True), 1)]
        summary, table = f"Value, by depth from 1. {told}.", [["Depth", *scores], *rows]
        own = replace(plot, summary=summary, title="", table=table, paint=paint, style=self._deepest)
        painted = own.painted()
        return painted.html(f"width: {PLOT_WIDTH * 100}px; max-width: 100%") if painted else own.as_table()


def _read_weight(name: str, text: str) -> Value:
    number = read_number(re.sub(r",(?=\d\d?\s*$)", ".", text))  # a decimal comma
    if number is None:
        raise GameTreeError(f"The weight for {name} must be a number, such as 3 or 0.1, not {quote(text)}.")
    return number


class Explorer(SliderPanel):
    """Why a search picks its move in a chess position. `move` is one to look at first, and `deepest` ends the slider.

    With `tactics`, the detector names what is in the line on show. `ranked` follows the controls, which
    also take another FEN and other weights.
    """

    _panel: Candidates

    def __init__(
        self,
        position: Any,
        depth: int = 1,
        heuristic: Heuristic | None = None,
        *,
        move: Move = None,
        deepest: int = 5,
        tactics: bool = False,
    ) -> None:
        if not all(isinstance(number, int) and 0 < number <= MAX_SEARCH_DEPTH for number in (depth, deepest)):
            raise GameTreeError(
                f"A depth is a whole number from 1 to {MAX_SEARCH_DEPTH}, not {depth!r} or {deepest!r}."
            )
        position, deepest = Chess(position), max(depth, deepest)
        panel = Candidates(position, heuristic, depth, deepest, tactics)
        try:
            panel.picked = move and position.read_move(move)
        except GameTreeError as problem:  # the cell's FEN has been replaced
            panel.problem = f"The cell's move= does not fit this position, so the best move is shown. {problem}"
        self.depth = ipywidgets.IntSlider(depth, 1, deepest, description="Depth", layout={"width": "26em"})
        look = {"indent": False, "layout": {"width": "12em"}}
        self.quiescence = ipywidgets.Checkbox(description="Quiescence", **look)
        self.extension = ipywidgets.Checkbox(description="Check extension", **look)
        super().__init__(self.depth, self.quiescence, self.extension, panel=panel, in_a_row=True)

    def update(self) -> None:
        """Search as the controls say."""
        self._panel.show(self.depth.value, self.quiescence.value, self.extension.value)

    @property
    def ranked(self) -> list[Result]:
        """Every move with its value and its line, best first."""
        return self._panel.ranked

    def pick(self, move: Move) -> None:
        """Show what follows a move."""
        self._panel.pick(move)

    def still(self) -> str:
        """The verdict, the line, and the plot."""
        return self._panel.still() + (note(self._panel.problem) if self._panel.problem else "")

    def __repr__(self) -> str:
        return f"<Explorer: {self.ranked[0] if self.ranked else self._panel.position.verdict}>"
