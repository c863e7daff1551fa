"""Puzzles: problems with one player, and a goal to reach. `state` says what each must supply."""

from ...core.puzzle import State
from .map_walk import Walk, beach_walk
from .missionaries import Missionaries
from .sliding_tiles import Tiles

__all__ = ["Missionaries", "State", "Tiles", "Walk", "beach_walk"]
