"""How often a search that stops at a horizon picks a move that perfect play would allow."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Any

from ..analysis.graphs import position_graph
from ..core.grow import depth_that_fits
from ..core.label import label_row
from ..core.minimax import NO_CHANCE
from ..core.position import CHANCE, MAX, Heuristic, Position, check_position
from ..core.tree import Row, starts
from ..core.values import Value
from ..support.errors import GameTreeError, TooLarge
from .scaling import below_a_win

MAX_JUDGED = 100_000  # positions behind `accuracy`


def accuracy(game: Position, heuristic: Heuristic | None = None) -> list[float]:
    """For each depth from 0, the share of positions in which the search picks a perfect move.

    Every position that can follow `game` counts once, unless all its moves are equally good.
    Moves that tie are taken to be picked between at random, so depth 0 is random play.
    """
    check_position(game)
    graph = _all_positions(game)
    guess, _ = below_a_win(heuristic, graph.positions)
    values = [guess(p) if end is None else end for p, end in zip(graph.positions, graph.row.values, strict=True)]
    shares = [graph.share([0] * len(values))]
    for _ in range(graph.depth):
        shares.append(graph.share(values))
        values = graph.deepen(values)
    return shares


class AllPositions:
    """A game's positions as one row, whose children lie in that same row."""

    def __init__(self, game: Position) -> None:
        import networkx as nx

        if depth_that_fits(game, None, MAX_JUDGED, "positions") is not None or (
            len(graph := position_graph(game)) > MAX_JUDGED
        ):
            raise TooLarge(f"More than {MAX_JUDGED:,} positions follow that one, too many to judge. Start later on.")
        try:
            self.depth = sum(1 for _ in nx.topological_generations(graph)) - 1
        except nx.NetworkXUnfeasible:
            raise GameTreeError("A position can repeat in that game, so it may never end.") from None
        self.positions: list[Position] = list(graph)
        numbers = {position: number for number, position in enumerate(graph)}
        self.children = [numbers[child] for _, child in graph.edges]
        turns = [position.turn for position in graph]
        if CHANCE in turns:
            raise GameTreeError(NO_CHANCE)
        self.row = Row([position.outcome() for position in graph], turns, starts(n for _, n in graph.out_degree))

        truth = [value or 0 for value in self.row.values]
        for _ in range(self.depth):
            truth = self.deepen(truth)
        self.tests = []  # where the choice matters: who chooses, from which children, and which of those are perfect
        for number, (start, stop) in enumerate(pairwise(self.row.starts)):
            options = self.children[start:stop]
            if len(perfect := [child for child in options if truth[child] == truth[number]]) < len(options):
                self.tests.append((max if turns[number] is MAX else min, options, perfect))

    def deepen(self, values: list[Value]) -> list[Value]:
        """From every position's value at some depth, its value at one more."""
        return label_row(self.row, Row([values[child] for child in self.children], [], [])).values

    def share(self, values: list[Value]) -> float:
        """How often a player who trusts these values picks a perfect move."""
        total = 0.0
        for choose, options, perfect in self.tests:
            seen = [values[child] for child in options]
            best = choose(seen)
            total += [values[child] for child in perfect].count(best) / seen.count(best)
        return total / len(self.tests) if self.tests else 1


_all_positions: Callable[[Any], AllPositions] = lru_cache(maxsize=1)(AllPositions)
