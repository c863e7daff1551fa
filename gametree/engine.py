"""Perfect play: alpha-beta with a table of the positions that it has met."""

from dataclasses import dataclass
from math import inf
from typing import Any

from .errors import GameTreeError, TooLarge
from .growing import check_position
from .labelling import label
from .limits import MAX_DEPTH, MAX_SOLVE, MAX_TABLE, MAX_TRIAL_WORK, depth_that_fits, too_deep
from .position import CHANCE, MAX, Move, Position
from .textbook import NO_CHANCE
from .tree import Tree
from .values import Value

# The outcome and then, to break ties, the length of the game, signed so that the winner wants it short.
Score = tuple[Value, int]
LOWEST: Score = (-inf, -MAX_DEPTH)
HIGHEST: Score = (inf, MAX_DEPTH)


@dataclass(frozen=True)
class Solution:
    """The value of a position with best play, and a best move, or None if the game is over."""

    value: Value
    move: Move | None


def solve(position: Any) -> Solution:
    """Solve a game. Of equal moves it takes the quickest win, or the loss that holds out longest."""
    if isinstance(position, Tree) or not hasattr(position, "outcome"):
        labelled = label(position)
        assert labelled.value is not None
        return Solution(labelled.value, labelled.move)
    check_position(position)
    # A huge game may still have a quick win in it, so it gets a short trial before it is refused.
    huge = depth_that_fits(position, None, MAX_SOLVE, "positions") is not None
    room = MAX_TRIAL_WORK // (len(position.moves()) or 1) ** 2 if huge else MAX_TABLE
    (value, _), move = _search(position, 0, LOWEST, HIGHEST, {}, room)
    return Solution(value, move)


def _search(
    position: Position, ply: int, alpha: Score, beta: Score, table: dict[object, tuple[Score, Score]], room: int
) -> tuple[Score, Move | None]:
    outcome = position.outcome()
    if outcome is not None:
        return (outcome, -ply if outcome > 0 else ply if outcome < 0 else 0), None
    if position.turn is CHANCE:
        raise GameTreeError(NO_CHANCE)
    if ply == MAX_DEPTH:
        raise too_deep()
    if len(table) > room:
        raise TooLarge("That game is too large to solve. Try a smaller board, or a position later in the game.")

    # A search that was cut short gave only a bound, so the table holds the range that the score lies in.
    key = position.canonical() if hasattr(position, "canonical") else position, ply
    low, high = table.get(key) or _possible(position, ply)
    if low >= beta or low == high:
        return low, None
    if high <= alpha:
        return high, None

    maximising = position.turn is MAX
    best, best_move = LOWEST if maximising else HIGHEST, None
    for move in getattr(position, "promising_moves", position.moves)():
        window = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
        score, _ = _search(position.play(move), ply + 1, *window, table, room)
        if score > best if maximising else score < best:
            best, best_move = score, move
            if best >= beta if maximising else best <= alpha:
                break
    table[key] = (best if best > alpha else low, best if best < beta else high)
    return best, best_move


def _possible(position: Position, ply: int) -> tuple[Score, Score]:
    """The range before any search: if the game states its `top_score`, nothing beats that on the next move."""
    top = getattr(position, "top_score", inf)
    return (-top, ply), (top, -ply)
