"""Game trees: read or grow them, label them, count them and draw them.

import gametree as gt
gt.label("[[3, 12, 8], [2, 4, 6], [14, 5, 2]]").value
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .candidates import best_tree
from .counting import Census, census
from .errors import GameTreeError, TooLarge
from .games import MNK, TicTacToe
from .graphs import position_graph, to_networkx
from .growing import grow, move_classes
from .heuristics import open_lines, square_values
from .labelling import label, strategy
from .lookahead import alphabeta, minimax
from .notation import read_tree, to_lists, write_tree
from .players import Robo
from .position import CHANCE, MAX, MIN, Position
from .recording import record
from .samples import horizon_game, random_tree, shuffled_tree, simple_game
from .searching import rank, search, solve
from .toss import toss_counts
from .tree import Tree

if TYPE_CHECKING:
    from .course.checking import check, progress
    from .games.chess import Chess, advancement, center, material, read_games, weighted
    from .games.chess.tactics import tactics
    from .judging import accuracy
    from .render.dot import to_graphviz
    from .render.picture import diagram, draw, gallery
    from .render.plots import plot_census, plot_counts, plot_lines, plot_sizes
    from .rulebook import EIGHT_RULES
    from .trials import try_rules
    from .widgets.board import Board
    from .widgets.challenge import RuleChallenge
    from .widgets.explorer import Explorer
    from .widgets.growth import Growth
    from .widgets.horizon import Horizon
    from .widgets.labeller import Labeller
    from .widgets.listing import source
    from .widgets.practice import Practice
    from .widgets.puzzle import Puzzle
    from .widgets.review import Review
    from .widgets.stepper import Stepper
    from .widgets.summary import stars
    from .widgets.threat import Threat

# Chess, drawing and widgets need libraries that are slow to load, so they wait until they are first used.
_LAZY = {
    "check": "course.checking",
    "progress": "course.checking",
    "to_graphviz": "render.dot",
    "diagram": "render.picture",
    "draw": "render.picture",
    "gallery": "render.picture",
    "plot_census": "render.plots",
    "plot_counts": "render.plots",
    "plot_sizes": "render.plots",
    "Growth": "widgets.growth",
    "Labeller": "widgets.labeller",
    "Chess": "games.chess",
    "material": "games.chess",
    "center": "games.chess",
    "advancement": "games.chess",
    "weighted": "games.chess",
    "read_games": "games.chess",
    "tactics": "games.chess.tactics",
    "Explorer": "widgets.explorer",
    "Threat": "widgets.threat",
    "Review": "widgets.review",
    "Board": "widgets.board",
    "Horizon": "widgets.horizon",
    "Practice": "widgets.practice",
    "Puzzle": "widgets.puzzle",
    "RuleChallenge": "widgets.challenge",
    "Stepper": "widgets.stepper",
    "stars": "widgets.summary",
    "source": "widgets.listing",
    "plot_lines": "render.plots",
    "try_rules": "trials",
    "EIGHT_RULES": "rulebook",
    "accuracy": "judging",
}

__all__ = [
    "CHANCE", "EIGHT_RULES", "MAX", "MIN", "MNK", "Board", "Census", "Chess", "Explorer", "GameTreeError", "Growth",
    "Horizon", "Labeller", "Position", "Practice", "Puzzle", "Review", "Robo", "RuleChallenge", "Stepper", "Threat",
    "TicTacToe", "TooLarge", "Tree", "accuracy", "advancement", "alphabeta", "best_tree", "census", "center",
    "check", "diagram", "draw", "gallery", "grow", "horizon_game", "label", "material", "minimax", "move_classes",
    "open_lines", "plot_census", "plot_counts", "plot_lines", "plot_sizes", "position_graph", "progress",
    "random_tree", "rank", "read_games", "read_tree", "record", "search", "shuffled_tree", "simple_game", "solve",
    "source", "square_values", "stars", "strategy", "tactics", "to_graphviz", "to_lists", "to_networkx",
    "toss_counts", "try_rules", "weighted", "write_tree",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'gametree' has no attribute '{name}'")
    return getattr(import_module(f".{_LAZY[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
