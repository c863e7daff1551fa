"""Chess, on python-chess: the position, how it is read and judged, and what the engine should know about it."""

from .features import advancement, center, material, weighted
from .position import Chess
from .reading import Game, read_games

__all__ = ["Chess", "Game", "advancement", "center", "material", "read_games", "weighted"]
