"""Searching alone: one loop, and four ways to choose which node it looks at next."""

from collections.abc import Callable
from typing import Any

from .frontier import Frontier, Node, Route
from .position import Heuristic
from .puzzle import State, guess


def explore(start: State, priority: Callable[[Node], Any], forget: bool = False) -> Route:
    """Examine nodes until one is a goal, taking the lowest priority first."""
    with Frontier(start, priority) as frontier:
        while frontier:
            node = frontier.take()
            if node.state.is_goal():
                return frontier.route(node)
            if forget:
                frontier.clear()
            for child in node.children():
                frontier.add(child)  # unless examined already, so loops do no harm
        return frontier.route(None)


def breadth_first(start: State) -> Route:
    """The shallowest node first."""

    def priority(node: Node) -> int:
        return node.iteration

    return explore(start, priority)


def depth_first(start: State) -> Route:
    """The deepest node first."""

    def priority(node: Node) -> int:
        return -node.iteration

    return explore(start, priority)


def hill_climbing(start: State, heuristic: Heuristic | None = None) -> Route:
    """The node that looks nearest to a goal, out of the children of the last one."""

    def priority(node: Node) -> Any:
        return guess(node.state, heuristic)

    return explore(start, priority, forget=True)


def best_first(start: State, heuristic: Heuristic | None = None) -> Route:
    """The node that looks nearest to a goal, out of all that are waiting."""

    def priority(node: Node) -> Any:
        return guess(node.state, heuristic)

    return explore(start, priority)
