"""The practice question on the first page."""

from collections.abc import Iterator

from ...core.grow import move_classes
from ...games import TicTacToe
from ..checks.question_types import Short
from ..checks.registry import Exercise


def exercises() -> Iterator[Exercise]:
    """There is just the one."""
    start = TicTacToe()
    mistakes = {len(move_classes(start)): "Those are the kinds of square. Here every square counts as its own move."}
    question = Short({len(start.moves()): "That is all there is to it."}, mistakes, "Count the empty squares.")
    words = "(?:possible |different |legal |first |opening )*(?:moves?|squares?|choices?|options?|ways?)|x"
    yield Exercise("0", "answer", 0, question, words)
