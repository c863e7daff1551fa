"""Every chapter's questions. They are loaded when they are asked for, because chess is slow to load."""

from functools import cache
from importlib import import_module
from typing import Any

from ...support.errors import GameTreeError

CHAPTERS = {
    0: ("ch03_counting", "warm_up"),
    1: ("ch01_searching_alone", "questions"),
    2: ("ch02_simple_game", "questions"),
    3: ("ch03_counting", "questions"),
    4: ("ch04_whole_tree", "questions"),
    5: ("ch05_horizon", "questions"),
    6: ("ch06_pruning", "questions"),
    7: ("ch07_chess_lookahead", "questions"),
    8: ("ch08_tactics", "questions"),
    9: ("ch09_price_of_a_ply", "questions"),
    10: ("ch10_own_game", "questions"),
}


@cache
def questions(chapter: int) -> dict[str, Any]:
    """A chapter's questions, by exercise number. Each is a Question or a Code."""
    if chapter not in CHAPTERS:
        raise GameTreeError(f"Chapter {chapter!r} has no exercises. These have: {', '.join(map(str, CHAPTERS))}.")
    module, function = CHAPTERS[chapter]
    return dict(getattr(import_module(f"..chapters.{module}", __package__), function)())
