"""Keeping a heuristic's guesses below a win.

Where the whole horizon is known, all its guesses are divided by one power of ten. The engine does not know its horizon
beforehand, so `SearchState.estimate` squeezes each guess as it comes, which keeps their order.
"""

from collections.abc import Iterable
from math import inf, isinf
from typing import Any

from ..core.extras import SearchHints
from ..core.label import judge
from ..core.position import Heuristic, Position, check_heuristic
from ..core.values import Value
from ..games.heuristics import divisor_for
from ..support.errors import GameTreeError
from ..support.exact import exact, tidy


def below_a_win(heuristic: Heuristic | None, positions: Iterable[Position]) -> tuple[Heuristic, int]:
    """The heuristic on these positions, divided by a power of ten if a guess could outrank a win, and that divisor.

    A win is worth the game's `top_score`, or else 1. A game that is seen to end in other scores is left as it is.
    """
    check_heuristic(heuristic)
    outcomes: dict[Any, Value | None] = {position: position.outcome() for position in dict.fromkeys(positions)}
    guesses = {position: judge(position, heuristic) for position, outcome in outcomes.items() if outcome is None}
    top = SearchHints(next(iter(outcomes), None)).top_score
    if top == inf and {*outcomes.values()} <= {None, -1, 0, 1}:
        top = 1
    largest = max((max(value, -value) for value in guesses.values()), default=0)
    if top == inf or largest < top:
        return guesses.__getitem__, 1
    if isinf(largest):
        raise GameTreeError("The heuristic gave an infinite value, which would outrank a real win. Use a finite one.")
    divisor = divisor_for(largest, top)
    scaled = {value: tidy(exact(value) / divisor) for value in set(guesses.values())}
    return lambda position: scaled[guesses[position]], divisor


def scaling_note(divisor: int) -> str:
    """What to tell someone whose heuristic has been divided."""
    return f"The heuristic is divided by {divisor:,}, so that no guess outranks a win." if divisor > 1 else ""
