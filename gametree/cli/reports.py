"""What `gametree solve` and `gametree count` print: a dict for --json, and a text for people."""

from math import inf
from typing import Any

from ..analysis.census import Census
from ..analysis.checked import label
from ..analysis.trace import pruning_rule, record
from ..core.extras import Appearance, side
from ..core.position import CHANCE, Move, Position
from ..core.tree import Tree
from ..core.values import Payoffs, Value, write_value
from ..engine.deepening import Result, search
from ..engine.solver import solve
from ..games.heuristics import usual_heuristic
from ..notation.names import move_name, result
from ..players.agent import function_name
from ..render.scenes.trees import horizon_note, payoffs_note
from ..support.text import plural

Report = tuple[dict[str, Any], str]
LISTED = 40  # a longer row of values is cut short in the text


def tree_report(tree: Tree, *, prune: bool, strict: bool) -> Report:
    """A tree's value and best move, with its labels or with what alpha-beta examined."""
    sides = tree.sides if tree.winners else None

    def row(values: list[Value]) -> str:
        return " ".join(write_value(v, sides) for v in values[:LISTED]) + (" ..." if len(values) > LISTED else "")

    if prune:
        run = record(labelled := tree if tree.position is None else label(tree), strict=strict)
        value, move, leaves, nodes = run.value, run.move, run.leaves, run.nodes
        if tree.position is not None:
            move = labelled.move  # of equal moves in a real game, the quickest win or the slowest loss
        details = [
            f"Alpha-beta, cutting {pruning_rule(strict)}, examined {nodes:,} of {plural(tree.nodes, 'node')}.",
            f"Leaves examined: {row(leaves)}",
        ]
    else:
        labelled = label(tree)
        value, move, leaves, nodes = labelled.value or 0, labelled.move, list(tree.leaves()), tree.nodes
        details = [f"Iteration {number}: {row(each.values)}" for number, each in enumerate(labelled.rows[:LISTED])]

    worth = result(tree, value) if tree.winners else write_value(value)
    lines = [f"Value, with {tree.who if tree.players else side(tree, tree.opener)} moving first: {worth}"]
    details += [payoffs_note(tree)] if tree.players else []
    if move is not None and tree.turn is not CHANCE:
        name = f" ({tree.play(move).name})" if tree.play(move).name else ""
        which = f"{move}" if tree.position else f"child {move + 1} of {len(tree.moves())}, from the left{name}"
        lines.append(f"Best move: {which}")
    facts = {"value": _number(value), "move": move, "leaves": list(map(_number, leaves)), "nodes": nodes}
    return facts, "\n".join(lines + details)


def game_report(position: Position) -> Report:
    """A game's value with perfect play, and a move that keeps it."""
    solution = solve(position)
    worth = f"Value: {write_value(solution.value)}, {result(position, solution.value)}"
    return _move_report(position, solution.value, solution.move, worth)


def horizon_report(position: Position, depth: int) -> Report:
    """A game's value and a best move, as far as can be seen in so many iterations."""
    heuristic = usual_heuristic(position)
    found = search(position, depth, heuristic)
    judged = f"Unfinished games are judged by {function_name(heuristic)}." if heuristic else horizon_note(position)
    return _move_report(
        position, found.value, found.move, f"Value at depth {depth}: {write_value(found.value)}. {judged}"
    )


def _move_report(position: Position, value: Value, move: Move, worth: str) -> Report:
    if move is not None:
        worth += f"\nBest move for {side(position, position.turn)}: {move_name(position, move)}"
    elif position.outcome() is not None:
        worth += f"\nThe game is over. {Appearance(position).verdict}".rstrip()
    return {"value": _number(value), "move": move if isinstance(move, int | None) else move_name(position, move)}, worth


def chess_report(found: Result) -> Report:
    """What a search made of a chess position."""
    from ..games.chess.draws_and_mates import mate_in, write_score

    position: Any = found.position
    line, after = [], position
    for move in found.line:
        line.append(after.move_name(move))
        after = after.after(move)
    facts = {"move": line[0] if line else None, "uci": str(found.move) if line else None, "value": _number(found.value)}
    facts |= {"mate_in": mate_in(found.value), "line": line, "depth": found.depth, "nodes": found.nodes}
    if position.verdict:
        return facts | {"result": position.verdict}, f"The game is over. {position.verdict}"
    text = [f"Value, from White's side: {write_score(found.value)}"]
    text += [f"Best move for {side(position, position.turn)}: {line[0]}", f"Line: {found.text}"] if line else []
    return facts | {"result": None}, "\n".join([*text, f"Depth {found.depth}, {plural(found.nodes, 'node')}"])


def census_report(census: Census) -> Report:
    """A census, in total and by iteration."""
    totals = ("nodes", "terminal", "positions", "wins", "max_wins", "min_wins", "draws", "terminal_positions")
    lists = (f"{name}_by_iteration" for name in totals[:4])
    return {name: getattr(census, name) for name in (*totals, *lists)}, repr(census)


def _number(value: Value | Payoffs) -> object:
    """A value that JSON can hold."""
    if isinstance(value, tuple):
        return list(map(_number, value))
    return write_value(value) if value in (inf, -inf) else value if isinstance(value, int) else float(value)
