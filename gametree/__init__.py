"""Game trees: read or grow them, label them, count them and draw them.

import gametree as gt
gt.label("[[3, 12, 8], [2, 4, 6], [14, 5, 2]]").value
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .analysis.census import Census, census
from .analysis.checked import alphabeta, expectiminimax, minimax
from .analysis.coin_toss import coin_toss, toss_counts
from .analysis.graphs import position_graph, state_graph, to_networkx
from .analysis.playouts import random_player
from .analysis.sample_trees import horizon_game, random_tree, shuffled_tree, simple_game
from .analysis.trace import record
from .core.grow import grow, move_classes
from .core.label import label, strategy
from .core.position import CHANCE, MAX, MIN, OPPONENT, Position
from .core.tree import Tree
from .engine.best_tree import best_tree
from .engine.deepening import rank, search
from .engine.solver import solve
from .games import MNK, ConnectFour, Go, Nim, Reversi, TicTacToe
from .games.heuristics import area, corners, count_pieces, mobility, open_lines, square_values
from .notation import read_tree, to_lists, write_tree
from .players.robo import Robo
from .support.errors import GameTreeError, TooLarge

if TYPE_CHECKING:
    from .analysis.check_game import check_game
    from .core.pathfinding import best_first, breadth_first, depth_first, explore, hill_climbing
    from .course.checks.check import check, progress
    from .games.chess import Chess, advancement, center, material, read_games, weighted
    from .games.chess.tactics import tactics
    from .games.puzzles import Missionaries, Tiles, Walk, beach_walk
    from .instructor.grading import grade
    from .matches import match, tournament
    from .players.accuracy import accuracy
    from .players.neural_heuristic import examples, features, network_heuristic
    from .players.rules_of_thumb import EIGHT_RULES, try_rules
    from .render.formats.dot import to_graphviz
    from .render.picture import diagram, draw, gallery
    from .render.plots import plot_census, plot_counts, plot_elo, plot_lines, plot_profile, plot_sizes
    from .widgets.board.widget import Board
    from .widgets.chess.explorer import Explorer
    from .widgets.chess.review import Review
    from .widgets.chess.threat import Threat
    from .widgets.endgame_quiz import Puzzle
    from .widgets.growth import Growth
    from .widgets.horizon import Horizon
    from .widgets.labeller import Labeller
    from .widgets.practice.widget import Practice
    from .widgets.puzzles.attempt import Attempt
    from .widgets.puzzles.crossing import Crossing
    from .widgets.puzzles.side_by_side import SideBySide
    from .widgets.rule_challenge import RuleChallenge
    from .widgets.source_code import source
    from .widgets.stars.panel import stars
    from .widgets.stepper.widget import Stepper

# Chess, drawing and widgets need libraries that are slow to load, so they wait until they are first used.
_LAZY = {
    "check": "course.checking",
    "progress": "course.checking",
    "grade": "course.grading",
    "Chess": "games.chess",
    "advancement": "games.chess",
    "center": "games.chess",
    "material": "games.chess",
    "read_games": "games.chess",
    "weighted": "games.chess",
    "tactics": "games.chess.tactics",
    "check_game": "inspection",
    "accuracy": "judging",
    "examples": "learning",
    "features": "learning",
    "network_heuristic": "learning",
    "match": "matches",
    "tournament": "matches",
    "best_first": "pathfinding",
    "breadth_first": "pathfinding",
    "depth_first": "pathfinding",
    "explore": "pathfinding",
    "hill_climbing": "pathfinding",
    "Missionaries": "puzzles",
    "Tiles": "puzzles",
    "Walk": "puzzles",
    "beach_walk": "puzzles",
    "to_graphviz": "render.dot",
    "diagram": "render.picture",
    "draw": "render.picture",
    "gallery": "render.picture",
    "plot_census": "render.plots",
    "plot_counts": "render.plots",
    "plot_elo": "render.plots",
    "plot_lines": "render.plots",
    "plot_profile": "render.plots",
    "plot_sizes": "render.plots",
    "EIGHT_RULES": "rulebook",
    "try_rules": "trials",
    "Attempt": "widgets.attempt",
    "Board": "widgets.board",
    "RuleChallenge": "widgets.challenge",
    "Crossing": "widgets.crossing",
    "Explorer": "widgets.explorer",
    "Growth": "widgets.growth",
    "Horizon": "widgets.horizon",
    "Labeller": "widgets.labeller",
    "source": "widgets.listing",
    "Practice": "widgets.practice",
    "Puzzle": "widgets.puzzle",
    "Review": "widgets.review",
    "SideBySide": "widgets.side_by_side",
    "Stepper": "widgets.stepper",
    "stars": "widgets.summary",
    "Threat": "widgets.threat",
}

__all__ = [
    "CHANCE", "EIGHT_RULES", "MAX", "MIN", "MNK", "OPPONENT", "Attempt", "Board", "Census", "Chess", "ConnectFour",
    "Crossing", "Explorer", "GameTreeError", "Go", "Growth", "Horizon", "Labeller", "Missionaries", "Nim", "Position",
    "Practice", "Puzzle", "Reversi", "Review", "Robo", "RuleChallenge", "SideBySide", "Stepper", "Threat",
    "TicTacToe", "Tiles", "TooLarge", "Tree", "Walk", "accuracy", "advancement", "alphabeta", "area", "beach_walk",
    "best_first", "best_tree", "breadth_first", "census", "center", "check", "check_game", "coin_toss", "corners",
    "count_pieces", "depth_first", "diagram", "draw", "examples", "expectiminimax", "explore", "features", "gallery",
    "grade", "grow", "hill_climbing", "horizon_game", "label", "match", "material", "minimax", "mobility",
    "move_classes", "network_heuristic", "open_lines", "plot_census", "plot_counts", "plot_elo", "plot_lines",
    "plot_profile", "plot_sizes", "position_graph", "progress", "random_player", "random_tree", "rank", "read_games",
    "read_tree", "record", "search", "shuffled_tree", "simple_game", "solve", "source", "square_values", "stars",
    "state_graph", "strategy", "tactics", "to_graphviz", "to_lists", "to_networkx", "toss_counts", "tournament",
    "try_rules", "weighted", "write_tree",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'gametree' has no attribute '{name}'")
    return getattr(import_module(f".{_LAZY[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
