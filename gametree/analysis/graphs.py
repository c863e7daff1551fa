"""Trees, games and puzzles as networkx graphs."""

from typing import TYPE_CHECKING, Any

from ..core.extras import without_history
from ..core.grow import branches, canonical, child_of, depth_that_fits
from ..core.position import CHANCE, Position, check_position
from ..core.puzzle import State, check_state
from ..core.values import write_value
from ..notation import as_tree
from ..support.errors import TooLarge
from ..support.limits import MAX_STATES, MAX_TABLE, check_depth

if TYPE_CHECKING:
    from networkx import DiGraph


def to_networkx(tree: object) -> "DiGraph[int]":
    """The tree as a graph that `read_tree` reads back. Nodes are numbered row by row, from 0 at the root."""
    from networkx import DiGraph

    tree = as_tree(tree)
    graph: DiGraph[int] = DiGraph(first=tree.first.value)
    queue = [(tree, 0)]
    for number, (node, iteration) in enumerate(queue):
        facts: dict[str, Any] = {"iteration": iteration, "turn": node.turn.value, "name": node.name}
        if node.value is not None:
            facts["value"] = node.value
            if tree.winners:
                facts["winner"] = write_value(node.value, tree.sides)
        if node.position is not None:
            facts["position"] = node.position
        graph.add_node(number, **facts)
        for move, child in zip(node.moves(), node.children(), strict=True):
            odds = {"odds": node.odds(move)} if node.turn is CHANCE else {}
            graph.add_edge(number, len(queue), move=move, **odds)
            queue.append((child, iteration + 1))
    return graph


def position_graph(position: Position, depth: int | None = None, *, symmetry: bool = False) -> "DiGraph[Any]":
    """The graph of a game: each position once, however many ways lead to it, and an edge for each move."""
    from networkx import DiGraph

    def too_large(fits: int) -> TooLarge:
        return TooLarge(f"That graph has more than {MAX_TABLE:,} positions. Try a depth of {fits} or less.")

    check_position(position)
    check_depth(depth)
    if (fits := depth_that_fits(position, depth, MAX_TABLE, "positions")) is not None:
        raise too_large(fits)
    position = without_history(position)
    graph: DiGraph[Any] = DiGraph()
    graph.add_node(position, iteration=0)
    queue = [position]
    for parent in queue:
        iteration = graph.nodes[parent]["iteration"]
        if len(graph) > MAX_TABLE:
            raise too_large(iteration)
        for move in () if iteration == depth else branches(parent):
            child = canonical(parent.play(move)) if symmetry else parent.play(move)
            if child not in graph:
                graph.add_node(child, iteration=iteration + 1)
                queue.append(child)
            graph.add_edge(parent, child, move=move)
    return graph


def state_graph(start: State, *, limit: int = MAX_STATES) -> "DiGraph[Any]":
    """The graph of a puzzle: each state that can be reached, with its `iteration`, and an edge for each move."""
    from networkx import DiGraph

    check_state(start)
    graph: DiGraph[Any] = DiGraph()
    graph.add_node(start, iteration=0)
    queue, moves = [start], 0
    for parent in queue:
        for move in parent.moves():
            if (child := child_of(parent, move)) not in graph:
                graph.add_node(child, iteration=graph.nodes[parent]["iteration"] + 1)
                queue.append(child)
            graph.add_edge(parent, child, move=move)
            if len(queue) > limit or (moves := moves + 1) > 6 * limit:
                raise TooLarge(
                    f"That puzzle has more than {limit:,} states or {6 * limit:,} moves, too many for its graph. "
                    "Try a smaller one, or call a search such as breadth_first(puzzle)."
                )
    return graph


def count_shortest(graph: "DiGraph[Any]") -> int:
    """How many shortest solutions there are in the graph of a puzzle."""
    iterations = dict(graph.nodes(data="iteration"))
    ways = dict.fromkeys(graph, 0) | {next(iter(graph)): 1}
    for parent, child in graph.edges:
        ways[child] += ways[parent] * (iterations[child] == iterations[parent] + 1)
    goals = [state for state in graph if state.is_goal()]
    return sum(ways[goal] for goal in goals if iterations[goal] == iterations[goals[0]])
