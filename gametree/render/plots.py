"""The course's plots, kept here so that plotting code stays out of the reader's way."""

from collections.abc import Mapping
from itertools import cycle
from math import log10
from os import PathLike
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from ..analysis.census import Census
from ..core.frontier import Route
from ..core.position import Heuristic
from ..core.puzzle import guess
from ..games.puzzles import Walk
from ..support import palette
from ..support.errors import GameTreeError
from ..support.html import html_image
from ..support.safe_write import file_format, save
from ..support.text import power_of_ten, write_elo, write_size
from .formats.png import figure_bytes

WIDTH, DPI = 8.6, 190


class Plot:
    """A plot that shows itself in a notebook. `figure` is matplotlib's own, to restyle."""

    def __init__(self, summary: str, height: float, width: float = WIDTH) -> None:
        self.summary = summary
        self.figure = Figure(figsize=(width, height), layout="constrained", facecolor=palette.PAPER)
        self.axes: Axes = self.figure.subplots()
        self.axes.spines[["top", "right"]].set_visible(False)

    def save(self, path: str | PathLike[str]) -> None:
        """Write a .svg, .png or .pdf file."""
        save(path, figure_bytes(self.figure, file_format(path, ("svg", "png", "pdf")), DPI))

    @property
    def png(self) -> bytes:
        """The plot as it now stands."""
        return figure_bytes(self.figure, "png", DPI)

    def _repr_html_(self) -> str:
        return html_image(self.png, "image/png", self.summary, self.figure.get_figwidth() * 100)

    def __repr__(self) -> str:
        return self.summary


def plot_census(census: Census, *, positions: bool = False, log: bool = False) -> Plot:
    """Nodes per iteration, with the terminal ones hatched, or beside the distinct positions."""
    nodes, iterations = census.nodes_by_iteration, range(len(census.iterations))
    plot = Plot(f"Bars of the nodes in each iteration: {', '.join(map(str, nodes))}.", 3.7)
    axes = plot.axes
    shift, width = (0.22, 0.44) if positions else (0, 0.8)
    tall = axes.bar(
        [i - shift for i in iterations], nodes, width, color=palette.MAX_TINT, ec=palette.INK, label="Nodes"
    )
    axes.bar_label(tall, [f"{count:,}" for count in nodes], padding=2, size=8 if positions else 10)
    if positions:
        counts = census.positions_by_iteration
        short = axes.bar([i + shift for i in iterations], counts, width, color=palette.MIN_INK, label="Positions")
        axes.bar_label(short, [f"{count:,}" for count in counts], padding=2, size=8)
    else:
        ended = census.terminal_by_iteration
        axes.bar(iterations, ended, color=palette.MAX_INK, ec=palette.INK, hatch="//", label="of which terminal")
    if log:
        axes.set(yscale="log", ylim=(0.6, max(nodes) * 3))
        axes.minorticks_off()
    axes.set(xlabel="Iteration", xticks=iterations, ylabel="How many (log scale)" if log else "How many")
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.legend(frameon=False, loc="upper left")
    return plot


def plot_counts(counts: Mapping[str, int], title: str = "") -> Plot:
    """One bar for each count, with its share of the whole."""
    total = sum(counts.values()) or 1
    labels = [f"{write_size(n)} ({_percent(n / total)})" for n in counts.values()]
    plot = _bars({name: n / total for name, n in counts.items()}, labels, title)
    plot.axes.xaxis.set_visible(False)
    plot.axes.spines["bottom"].set_visible(False)
    return plot


def plot_sizes(sizes: Mapping[str, int], title: str = "") -> Plot:
    """Numbers too far apart for an ordinary scale: a bar's length is how many digits its number has."""
    if any(size < 1 for size in sizes.values()):
        raise GameTreeError("A logarithmic scale needs sizes of 1 or more.")
    plot = _bars({name: log10(size) for name, size in sizes.items()}, list(map(write_size, sizes.values())), title)
    plot.axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    plot.axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: power_of_ten(round(x))))
    plot.axes.set_xlabel("Logarithmic scale")
    return plot


def plot_lines(
    lines: Mapping[str, Mapping[int, float]],
    xlabel: str,
    ylabel: str,
    *,
    log: bool = False,
    bold: str | None = None,
    width: float = WIDTH,
    height: float = 3.4,
) -> Plot:
    """One line for each name, through its {x: y}. They differ in marker and dashes as well as in colour."""
    if not all(isinstance(line, Mapping) for line in (lines.values() if isinstance(lines, Mapping) else [lines])):
        raise GameTreeError('Give each line its name and its points, as in {"Mine": {1: 10, 2: 40}}.')
    described = (
        f"{name}: {', '.join(f'{y:,.1f}'.removesuffix('.0') for y in ys.values())}" for name, ys in lines.items()
    )
    plot = Plot(f"{ylabel}, by {xlabel[:1].lower()}{xlabel[1:]}. {'; '.join(described)}.", height, width)
    axes = plot.axes
    colors = cycle((palette.MIN_INK, palette.ACCENT, palette.RIGHT, palette.INK, palette.MAX_INK))
    drawn = [
        axes.plot(list(ys), list(ys.values()), style, color=color, lw=3.2 if name == bold else 1.5)[0]
        for (name, ys), style, color in zip(lines.items(), cycle(("o-", "s--", "^-.", "D:", "v-", "x--")), colors)
    ]
    place: Any = "outside right upper" if width >= WIDTH else "outside lower center"
    for text in plot.figure.legend(drawn, list(map(str, lines)), loc=place, frameon=False, handlelength=4).get_texts():
        text.set_parse_math(False)
    axes.set_xlabel(xlabel, parse_math=False)
    axes.set_ylabel(ylabel, parse_math=False)
    if len(xs := sorted({x for ys in lines.values() for x in ys})) <= 20:
        axes.set_xticks(xs)
    axes.set(yscale="log" if log else "linear")
    axes.minorticks_off()
    axes.yaxis.set_major_formatter("{x:,g}")
    axes.grid(axis="y", color=palette.BAND)
    return plot


def plot_profile(routes: Mapping[str, Route], heuristic: Heuristic | None = None) -> Plot:
    """The heuristic's value along each route, move by move. On a walk that is its height profile."""
    heights = {name: {i: float(guess(s, heuristic)) for i, s in enumerate(r.path)} for name, r in routes.items()}
    is_walk = heuristic is None and all(isinstance(state, Walk) for route in routes.values() for state in route.path)
    plot = plot_lines(heights, "Moves from the start", "Height" if is_walk else "Heuristic value")
    for line, route in zip(plot.axes.lines, routes.values(), strict=True):
        xs, ys = line.get_data()
        plot.axes.fill_between(xs, ys, color=line.get_color(), alpha=0.08, lw=0)
        for i, state in enumerate(route.path if is_walk and len(route.path) <= 12 else ()):
            look: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "parse_math": False, "size": 9}
            look["bbox"] = {"facecolor": palette.PAPER, "edgecolor": "none", "alpha": 0.8, "pad": 0.5}
            plot.axes.annotate(str(state), line.get_xydata()[i], (0, 7), **look)  # type: ignore[index, arg-type]
    plot.axes.margins(x=0.08, y=0.12)
    return plot


def plot_elo(ratings: Mapping[str, tuple[float, float]], label: str = "Elo rating") -> Plot:
    """A dot for each (rating, margin), with its error bar."""
    texts = [write_elo(*pair) for pair in ratings.values()]
    described = "; ".join(f"{name}: {text}" for name, text in zip(ratings, texts, strict=True))
    plot = Plot(f"{label}. {described}.", 1.1 + 0.45 * len(ratings))
    places, (elos, margins) = range(len(ratings)), zip(*ratings.values(), strict=True)
    plot.axes.axvline(0, color=palette.FAINT)
    plot.axes.errorbar(elos, places, xerr=margins, fmt="o", color=palette.MIN_INK, capsize=4, lw=2, ms=8)
    for place, elo, text in zip(places, elos, texts, strict=True):
        plot.axes.annotate(text, (elo, place), (0, 7), textcoords="offset points", ha="center")
    plot.axes.set_yticks(places, list(map(str, ratings)), size=11, parse_math=False)
    plot.axes.set_ylim(len(ratings) - 0.5, -0.7)
    plot.axes.set_xlabel(f"{label}, with 95% error bars", parse_math=False)
    return plot


def _percent(share: float) -> str:
    return "under 0.1%" if 0 < share < 0.001 else f"{share:.1%}"


def _bars(lengths: Mapping[str, float], labels: list[str], title: str) -> Plot:
    summary = "; ".join(f"{name}: {text}" for name, text in zip(lengths, labels, strict=True))
    plot = Plot(f"{title or 'Bars'}. {summary}.", 0.9 + 0.45 * len(lengths))
    places = range(len(lengths))
    bars = plot.axes.barh(places, list(lengths.values()), 0.65, color=palette.MAX_TINT, ec=palette.INK)
    plot.axes.set_yticks(places, list(map(str, lengths)), size=11, parse_math=False)
    plot.axes.bar_label(bars, labels, padding=5, size=11)
    plot.axes.set_title(title, loc="left", parse_math=False)
    plot.axes.margins(x=0.25)
    plot.axes.invert_yaxis()
    return plot
