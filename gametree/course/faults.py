"""Searches that go wrong in the usual ways. A wrong answer is recognised by being what one of these gives."""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple, TypeVar

from ..labelling import Heuristic, average
from ..pathfinding import explore
from ..position import CHANCE, MAX, MIN, Player, Position
from ..puzzles import State
from ..values import Value

T = TypeVar("T")

OF_MINIMAX = {
    "swapped": "You may have swapped the maximiser and the minimiser. White (X) wants high, and Black (O) low.",
    "cooperate": "You may have assumed that the opponent will cooperate, and pick what the first player would like.",
    "twice": "You may have let one player move twice running, and choose at the other player's turn too.",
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
    "own bound": "You may have cut only at one player's nodes. A node cuts as soon as α ≥ β, whoever moves there.",
}
OF_CHANCE = {
    "swapped": OF_MINIMAX["swapped"],
    "cooperate": OF_MINIMAX["cooperate"],
    "even": "You may have taken a plain average. Each outcome counts in proportion to its odds.",
    "crossed": "You may have multiplied each outcome by the odds of another.",
    "likeliest": "You may have followed only the likeliest outcome. The others happen too.",
    "worst": "You may have treated chance as an opponent, and taken the worst outcome.",
    "best": "You may have counted on good luck, and taken the best outcome.",
}
OF_WALKS = {
    "route": "That is the route that it finds. List every node that it examines on the way.",
    "highest": "You have taken the highest numbers. A lower one looks nearer to a goal.",
    "backs up": "You have gone back to the nearest untried branch.",
}


# Other ways to make the same slip. Those that are ONE_SIDED may also be made at only one player's nodes.
OTHER_WAYS = {
    "cooperate": ["always max", "always min", "no minus"],
    "twice": ["stays max", "stays min", "late"],
    "mover's side": ["root's side"],
    "wrong bound": ["other bound", "own way"],
    "deeper": ["unlimited"],
    "shared": ["shared alpha", "shared beta"],
}
ONE_SIDED = {"zero", "one", "first", "last", "strict", "root", "shallow", "wrong bound", "other bound", "own way"}


def variants(fault: str) -> list[str]:
    """A fault's name, and those of its variants, such as "zero:min"."""
    ways = [fault, *OTHER_WAYS.get(fault, ())]
    sided = [f"{way}:{player}" for way in ways if way in ONE_SIDED for player in (MAX, MIN)]
    return ways + sided + ["own bound:max"] * (fault == "own bound")


def _at(fault: str, node: Position) -> str:
    """The fault, if it is made at this node."""
    name, _, player = fault.partition(":")
    return name if player in ("", node.turn) else ""


def minimax(
    fault: str, position: Position, depth: float = inf, heuristic: Heuristic = lambda _: 0, first: Player | None = None
) -> Value:
    """The value that minimax finds with a fault. `first` is the player at the root, if this position is not it."""
    mover = first or position.turn

    def value(node: Position, left: float, iteration: int) -> Value:
        here, outcome = _at(fault, node), node.outcome()
        side = -1 if here == "no minus" and node.turn is MIN else 1
        if outcome is not None and not (here == "guess first" and left <= 0):
            return side * outcome
        if left <= 0:
            flipped = here == "wrong side" or (here == "mover's side" and node.turn is MIN)
            return -heuristic(node) if flipped or (here == "root's side" and mover is MIN) else side * heuristic(node)
        values = [value(node.play(move), left - 1, iteration + 1) for move in node.moves()]
        start = {"zero": [0], "one": [-1 if node.turn is MAX else 1]}.get(here, [])
        values = {"first": values[:1], "last": values[-1:]}.get(here, [*start, *values])
        is_max, at_root = node.turn is MAX, iteration == 0 and first is None
        highest = {"swapped": not is_max, "cooperate": mover is MAX, "twice": (mover is MAX) == at_root}
        highest |= {"max first": node.turn is mover, "always max": True, "always min": False, "no minus": True}
        highest |= {"stays max": is_max or not at_root, "stays min": is_max and at_root, "late": is_max == at_root}
        return max(values) if highest.get(here, is_max) else min(values)

    found = value(
        position, inf if fault == "unlimited" else max(0, depth + (fault == "deeper") - (fault == "shallower")), 0
    )
    return -found if fault in ("mover's value", "no minus") and mover is MIN else found


class Run(NamedTuple):
    """What a search returned, and the leaves that it looked at."""

    value: Value
    leaves: tuple[Value, ...]


def alphabeta(fault: str, position: Position, strict: bool = False) -> Run:
    """The run that alpha-beta makes with a fault. The fault "strict" is to use the other rule."""
    leaves: list[Value] = []

    def value(node: Position, window: list[Value]) -> Value:
        if (outcome := node.outcome()) is not None:
            leaves.append(outcome)
            return outcome
        here = _at(fault, node)
        is_max = (node.turn is MAX) != (here == "swapped")
        choose = max if is_max else min
        values: list[Value] = [0] if here == "zero" else []
        own = int(not is_max)  # 0 is alpha and 1 is beta
        # Which bound is updated, and how: the other in this player's way or in its own, or the right one wrongly.
        bound, update = {"wrong bound": (1 - own, choose), "other bound": (1 - own, (min, max)[own])}.get(
            here, (own, choose)
        )
        update = (min, max)[own] if here == "own way" else update
        for move in node.moves()[: 1 if here == "first" else None]:
            fresh: list[Value] = [-inf, inf]
            fresh[own] = choose(values, default=fresh[own])
            passed = fresh if here == "shallow" else list(window)
            values.append(value(node.play(move), passed))
            for shared in {"shared": (0, 1), "shared alpha": (0,), "shared beta": (1,)}.get(here, ()):
                window[shared] = passed[shared]
            if here != "root" or node is not position:
                window[bound] = update(window[bound], choose(values))
            never = here == "none" or (fault == "own bound" and is_max) or (fault == "own bound:max" and not is_max)
            if not never and (window[0] > window[1] or (window[0] == window[1] and (here == "strict") == strict)):
                break
        return values[-1] if here == "last" else choose(values)

    found = value(position, [-inf, inf])
    return Run(-found if fault == "mover's value" and position.turn is MIN else found, tuple(leaves))


def expectiminimax(fault: str, position: Any) -> Value:
    """The value that expectiminimax finds with a fault, in a typed tree."""
    for_first, against = (max, min) if position.first is MAX else (min, max)

    def value(node: Any) -> Value:
        if not (values := [value(child) for child in node.children()]):
            return node.outcome()  # type: ignore[no-any-return]
        if node.turn is not CHANCE:
            choose = max if (node.turn is MAX) != (fault == "swapped") else min
            return (for_first if fault == "cooperate" else choose)(values)
        odds = [node.odds(move) for move in node.moves()]
        picks = {"likeliest": values[odds.index(max(odds))], "worst": against(values), "best": for_first(values)}
        odds = {"even": [1 / len(odds)] * len(odds), "crossed": odds[::-1]}.get(fault, odds)
        return picks[fault] if fault in picks else average(values, odds)

    return value(position)


def examined(fault: str, search: Callable[..., Any], start: Any) -> list[State]:
    """The states that a one-player search is said to examine, with a fault."""
    if fault == "backs up":
        return explore(start, lambda node: (-node.iteration, node.state.estimate())).examined  # type: ignore[attr-defined]
    route = search(start, lambda state: -state.estimate()) if fault == "highest" else search(start)
    return list(route.path if fault == "route" else route.examined)


def answers(faults: dict[str, str], answer: Callable[[str], T], most: int | None = 3) -> dict[T, str]:
    """Each answer that a fault gives, with what to say. Where several give the same one, up to `most` are named."""
    found: dict[T, list[str]] = {}
    for fault, message in faults.items():
        found.setdefault(answer(fault), []).append(message)
    return {wrong: either(messages[:most]) for wrong, messages in found.items()}


def either(causes: list[str]) -> str:
    """Causes that would each explain the same wrong answer."""
    return " Or: ".join(causes).replace("Or: You may", "Or you may")
