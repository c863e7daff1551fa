"""Every chapter's questions. They are loaded when they are asked for, because chess is slow to load."""

from functools import cache
from importlib import import_module
from typing import Any

from ...support.errors import GameTreeError

CHAPTERS = {
    0: ("counting_tictactoe", "warm_up"),
    1: ("searching_alone", "questions"),
    2: ("simple_game", "questions"),
    3: ("counting_tictactoe", "questions"),
    4: ("whole_tree", "questions"),
    5: ("horizon", "questions"),
    6: ("pruning", "questions"),
    7: ("chess_lookahead", "questions"),
    8: ("chess_tactics", "questions"),
    9: ("price_of_a_ply", "questions"),
    10: ("own_game", "questions"),
}


@cache
def questions(chapter: int) -> dict[str, Any]:
    """A chapter's questions, by exercise number. Each is a Question or a Code."""
    if chapter not in CHAPTERS:
        raise GameTreeError(f"Chapter {chapter!r} has no exercises. These have: {', '.join(map(str, CHAPTERS))}.")
    module, function = CHAPTERS[chapter]
    return dict(getattr(import_module(f".{module}", __package__), function)())
