"""Minimax, alpha-beta, expectiminimax and backward induction, as short as they can be said.

These are the only copies in the package. `analysis.checked` checks the arguments before it calls them, and
`analysis.trace` watches them run. Students are shown them without the types and the `raise` lines.
"""

from math import inf
from typing import Any

from ..support.errors import GameTreeError
from .position import CHANCE, MAX, MIN, Heuristic, Position
from .values import Value, average

NO_CHANCE = "Minimax and pruning cannot handle a chance node. Use expectiminimax, or label the tree without pruning."


def minimax(position: Position, depth: float, heuristic: Heuristic) -> Value:
    """The value of a position when both sides play their best."""
    outcome = position.outcome()
    if outcome is not None:
        return outcome
    if depth == 0:
        return heuristic(position)
    values = []
    for move in position.moves():
        values.append(minimax(position.play(move), depth - 1, heuristic))
    if position.turn is MAX:
        return max(values)
    if position.turn is MIN:
        return min(values)
    raise GameTreeError(NO_CHANCE)


def alphabeta(position: Position, depth: float, heuristic: Heuristic, alpha: Value, beta: Value, strict: bool) -> Value:
    """The same value, skipping moves that cannot matter.

    White can already get alpha elsewhere, and Black beta. A result outside those two is only a bound.
    """
    outcome = position.outcome()
    if outcome is not None:
        return outcome
    if depth == 0:
        return heuristic(position)
    turn = position.turn
    best: Value = -inf if turn is MAX else inf
    for move in position.moves():
        value = alphabeta(position.play(move), depth - 1, heuristic, alpha, beta, strict)
        if turn is MAX:
            best = max(best, value)
            alpha = max(alpha, value)
        elif turn is MIN:
            best = min(best, value)
            beta = min(beta, value)
        else:
            raise GameTreeError(NO_CHANCE)
        if alpha > beta or (alpha == beta and not strict):
            break
    return best


def expectiminimax(position: Any, depth: float, heuristic: Heuristic) -> Value:
    """Minimax for a game with chance in it: what the position is worth on average."""
    outcome: Value | None = position.outcome()
    if outcome is not None:
        return outcome
    if depth == 0:
        return heuristic(position)
    values = []
    for move in position.moves():
        values.append(expectiminimax(position.play(move), depth - 1, heuristic))
    if position.turn is MAX:
        return max(values)
    if position.turn is MIN:
        return min(values)
    odds = [position.odds(move) for move in position.moves()]
    return average(values, odds)


def backward_induction(position: Any, depth: float, heuristic: Heuristic) -> Any:
    """What each player gets, if each wants only their own payoff high."""
    outcome = position.outcome()
    if outcome is not None:
        return outcome
    if depth == 0:
        return heuristic(position)
    values = []
    for move in position.moves():
        values.append(backward_induction(position.play(move), depth - 1, heuristic))
    if position.turn is not CHANCE:
        return max(values, key=lambda payoffs: payoffs[position.mover])  # in a tie, the first
    odds = [position.odds(move) for move in position.moves()]
    return average(values, odds)
