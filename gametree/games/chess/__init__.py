"""Chess, on python-chess: the position, how it is read and judged, and what the engine should know about it."""

from .evaluation import advancement, center, material, weighted
from .fen_pgn import Game, read_games
from .position import Chess

__all__ = ["Chess", "Game", "advancement", "center", "material", "read_games", "weighted"]
