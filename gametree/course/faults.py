"""Searches that go wrong in the usual ways. A wrong answer is recognised by being what one of these gives."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple, TypeVar

from ..labelling import Heuristic
from ..position import MAX, MIN, Position
from ..values import Value, write_value

T = TypeVar("T")

OF_MINIMAX = {
    "swapped": "The maximiser and the minimiser are swapped. White (X) takes the highest, and Black (O) the lowest.",
    "cooperate": "The opponent is assumed to cooperate, as if one player moved twice running. Each picks for itself.",
    "twice": "The first player's turn is missed, as if the opponent moved twice running.",
    "zero": "The best value so far starts at 0, but a player may have only worse moves than that.",
    "first": "Only the first child counts, but a later one may be better.",
    "last": "Only the last child counts, but an earlier one may be better.",
}
OF_HORIZON = {
    "deeper": "The depth is off by one: that looks one iteration too far. Depth 0 means judging the position itself.",
    "shallower": "The depth is off by one: that stops one iteration short. Depth 1 means judging the children.",
    "wrong side": "The heuristic is taken from the wrong side. It is always from X's, whoever is to move.",
    "mover's side": "The heuristic is taken from the wrong side at O's turns. It is always from X's.",
    "guess first": "A finished game is judged by the heuristic. Look for the end of the game before the horizon.",
}
OF_PRUNING = {
    "none": "Nothing is pruned: that is plain minimax.",
    "strict": "That prunes only when α > β. This course cuts on equality too, when α ≥ β.",
    "root": "α is not raised at the root, so its later children are searched as if it had found nothing.",
    "shallow": "Deep cut-offs are missed. α and β are passed all the way down, not only to a node's own children.",
    "shared": "α and β are shared between branches. What a child does to them must not outlast that child.",
    "wrong bound": "The wrong bound is updated. White's nodes raise α, and Black's lower β.",
    "own bound": "Only one player cuts. Both can: a node cuts as soon as α ≥ β, whoever moves there.",
}


def minimax(fault: str, position: Position, depth: float = inf, heuristic: Heuristic = lambda _: 0) -> Value:
    """The value that minimax finds with a fault from OF_MINIMAX or OF_HORIZON."""
    first = position.turn

    def value(node: Position, left: float) -> Value:
        outcome = node.outcome()
        if outcome is not None and not (fault == "guess first" and left <= 0):
            return outcome
        if left <= 0:
            flipped = fault == "wrong side" or (fault == "mover's side" and node.turn is MIN)
            return -heuristic(node) if flipped else heuristic(node)
        values = [value(node.play(move), left - 1) for move in node.moves()]
        values = {"zero": [0, *values], "first": values[:1], "last": values[-1:]}.get(fault, values)
        highest = {"swapped": node.turn is MIN, "cooperate": first is MAX, "twice": first is MIN}
        return max(values) if highest.get(fault, node.turn is MAX) else min(values)

    return value(position, depth + (fault == "deeper") - (fault == "shallower"))


class Run(NamedTuple):
    """What a search returned, and the leaves that it looked at."""

    value: object
    leaves: tuple[Value, ...]

    def __repr__(self) -> str:
        return f"{self.value} from the leaves {' '.join(map(write_value, self.leaves)) or '(none)'}"


def alphabeta(fault: str, position: Position) -> Run:
    """The run that alpha-beta makes with a fault from OF_PRUNING."""
    leaves: list[Value] = []

    def value(node: Position, window: list[Value]) -> Value:
        if (outcome := node.outcome()) is not None:
            leaves.append(outcome)
            return outcome
        choose = max if node.turn is MAX else min
        values: list[Value] = []
        bound = (node.turn is MIN) != (fault == "wrong bound")  # 0 is alpha and 1 is beta
        for move in node.moves():
            own: list[Value] = [-inf, inf]
            own[bound] = choose(values, default=own[bound])
            values.append(value(node.play(move), {"shared": window, "shallow": own}.get(fault, list(window))))
            if fault != "root" or node is not position:
                window[bound] = choose(window[bound], values[-1])
            may_cut = fault != "none" and (fault != "own bound" or node.turn is MIN)
            if may_cut and (window[0] > window[1] or (window[0] == window[1] and fault != "strict")):
                break
        return choose(values)

    return Run(value(position, [-inf, inf]), tuple(leaves))


def answers(faults: dict[str, str], answer: Callable[[str], T]) -> dict[T, str]:
    """Each answer that a fault gives, with what to say. Where several give the same one, all are named."""
    found: dict[T, list[str]] = {}
    for fault, message in faults.items():
        found.setdefault(answer(fault), []).append(message)
    several = "More than one slip gives that. "
    return {wrong: several * (len(messages) > 1) + " Or: ".join(messages[:3]) for wrong, messages in found.items()}
