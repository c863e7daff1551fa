"""Searches that go wrong in the usual ways. A wrong answer is recognised by being what one of these gives."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple, TypeVar

from ..labelling import Heuristic
from ..position import MAX, MIN, Player, Position
from ..values import Value, write_value

T = TypeVar("T")

OF_MINIMAX = {
    "swapped": "You may have swapped the maximiser and the minimiser. White (X) wants high, and Black (O) low.",
    "cooperate": "You may have assumed that the opponent will cooperate, and pick what the first player would like.",
    "twice": "You may have let the opponent move twice running, and choose at the first player's turn too.",
    "zero": "You may have started the best value at 0. A player may have only worse moves than that.",
    "first": "You may have looked only at the first child. A later one may be better.",
    "last": "You may have kept only the last child. An earlier one may be better.",
}
OF_PROGRAMS = {
    "one": "You may have started the best value at 1 or −1. Leaves can be any number, so start at infinity.",
    "max first": "You may have assumed that the maximiser moves first. Ask the position whose turn it is.",
    "mover's value": "That is the value for the player to move, as in negamax. Turn it back to the maximiser's.",
}
OF_HORIZON = {
    "deeper": "The depth may be off by one: that looks one iteration too far. Depth 0 judges the position itself.",
    "shallower": "The depth may be off by one: that stops one iteration short. Depth 1 judges the children.",
    "wrong side": "You may have taken the heuristic from the wrong side. It is always from X's, whoever is to move.",
    "mover's side": "You may have taken the heuristic from the wrong side at O's turns. It is always from X's.",
    "guess first": "You may have let the heuristic judge a finished game. Look for the end before the horizon.",
}
OF_PRUNING = {
    "none": "You have pruned nothing: that is plain minimax.",
    "strict": "You may have cut only when α > β. This course cuts on equality too, when α ≥ β.",
    "root": "You may not have raised α at the root, so that its later children start as if it had found nothing.",
    "shallow": "You may have missed deep cut-offs. α and β are passed all the way down, not only to a node's children.",
    "shared": "You may have shared α and β between branches. What a child does to them must not outlast that child.",
    "wrong bound": "You may have updated the wrong bound. White's nodes raise α, and Black's lower β.",
    "own bound": "You may have cut only at Black's nodes. A node cuts as soon as α ≥ β, whoever moves there.",
}


def minimax(
    fault: str, position: Position, depth: float = inf, heuristic: Heuristic = lambda _: 0, first: Player | None = None
) -> Value:
    """The value that minimax finds with a fault. `first` is the player at the root, if this position is not it."""
    first = first or position.turn

    def value(node: Position, left: float) -> Value:
        outcome = node.outcome()
        if outcome is not None and not (fault == "guess first" and left <= 0):
            return outcome
        if left <= 0:
            flipped = fault == "wrong side" or (fault == "mover's side" and node.turn is MIN)
            return -heuristic(node) if flipped else heuristic(node)
        values = [value(node.play(move), left - 1) for move in node.moves()]
        start = {"zero": [0], "one": [-1 if node.turn is MAX else 1]}.get(fault, [])
        values = {"first": values[:1], "last": values[-1:]}.get(fault, [*start, *values])
        highest = {"swapped": node.turn is MIN, "cooperate": first is MAX, "twice": first is MIN}
        highest["max first"] = node.turn is first
        return max(values) if highest.get(fault, node.turn is MAX) else min(values)

    found = value(position, depth + (fault == "deeper") - (fault == "shallower"))
    return -found if fault == "mover's value" and first is MIN else found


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
    return {wrong: several * (len(messages) > 1) + " ".join(messages[:3]) for wrong, messages in found.items()}
