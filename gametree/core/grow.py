"""Growing a game's generation tree, one iteration after another."""

from collections.abc import Sequence
from itertools import chain, islice
from typing import TypeVar, cast

from ..support.errors import GameTreeError
from ..support.guards import one_number, stuck, unchanged
from ..support.limits import MAX_DEPTH, MAX_NODES, Budget, check_depth, too_deep
from .extras import Appearance, SearchHints, as_root
from .position import CHANCE, Move, Position, check_position
from .tree import Row, Tree, starts

T = TypeVar("T")
TOO_LARGE = (
    "That tree has more than {limit} nodes, too many to grow. Stop at a horizon with a depth of {fits} or less, "
    "or count it without growing it (census, or gametree count)."
)


def grow(position: Position, depth: int | None = None, *, symmetry: bool = False, limit: int = MAX_NODES) -> Tree:
    """The tree of every way to play on, to the end of the game or to a horizon `depth` iterations down.

    With `symmetry`, a move is left out if it gives a turn or a flip of an earlier sibling.
    Past `limit` nodes it gives up.
    """
    check_position(position)
    check_depth(depth)
    budget = Budget(limit, TOO_LARGE)
    check_forecast(position, depth, budget, slack=8 if symmetry else 1)  # a board has up to eight symmetries

    # Many nodes hold the same position, so the rules are asked once about each distinct one,
    # and `nodes` only says which of them stands at each node of the row.
    distinct, nodes = [as_root(position)], [0]
    moves: list[Move] = [None]
    odds = None
    rows: list[Row] = []
    total = 1
    while nodes:
        if len(rows) > MAX_DEPTH:
            raise too_deep()
        options = [() if len(rows) == depth else branches(p, symmetry) for p in distinct]
        counts = _spread([len(option) for option in options], nodes)
        if (total := total + sum(counts)) > limit:
            raise budget.exceeded(len(rows))
        values, turns = [p.outcome() for p in distinct], [p.turn for p in distinct]
        for sample in dict(zip(map(type, values), values, strict=True)).values() if len(rows) == depth else ():
            one_number(sample)
        node_values, node_turns = _spread(values, nodes), _spread(turns, nodes)
        rows.append(Row(node_values, node_turns, starts(counts), moves, _spread(distinct, nodes), odds=odds))

        found: dict[Position, int] = {}
        pairs = list(zip(distinct, options, strict=True))
        children = [[found.setdefault(child_of(p, move), len(found)) for move in option] for p, option in pairs]
        moves = list(chain.from_iterable(_spread(options, nodes)))
        odds = None
        if CHANCE in turns:
            chances = [[p.odds(m) if p.turn is CHANCE else None for m in option] for p, option in pairs]  # type: ignore[attr-defined]
            odds = list(chain.from_iterable(_spread(chances, nodes)))
        distinct, nodes = list(found), list(chain.from_iterable(_spread(children, nodes)))
    return Tree(rows, Appearance(position).sides)


def branches(position: Position, symmetry: bool = False) -> Sequence[Move]:
    """The moves that a tree follows from a position: none once the game is over."""
    if (outcome := position.outcome()) is not None:
        one_number(outcome)
        return ()
    if moves := [group[0] for group in move_classes(position)] if symmetry else list(position.moves()):
        return moves
    raise stuck(position)


def child_of(position: T, move: Move) -> T:
    """The position after a move, which must be a new one."""
    child: T = position.play(move)  # type: ignore[attr-defined]
    if child is position or child is None:
        raise unchanged(position)
    return child


def move_classes(position: Position) -> list[list[Move]]:
    """The moves, with those that differ only by turning or flipping the board grouped together."""
    check_position(position)
    classes: dict[Position, list[Move]] = {}
    for move in position.moves():
        classes.setdefault(canonical(position.play(move)), []).append(move)
    return list(classes.values())


def canonical(position: Position) -> Position:
    """One position that stands for this one and all its turns and flips."""
    if not (own := SearchHints(position).canonical):
        raise GameTreeError(f"A {type(position).__name__} has no symmetries: it offers no canonical() method.")
    return cast(Position, own())


def _spread(facts: Sequence[T], nodes: list[int]) -> list[T]:
    """From one fact a distinct position to one a node."""
    return list(map(facts.__getitem__, nodes))


def check_forecast(position: Position, depth: int | None, budget: Budget, slack: int = 1) -> None:
    """Refuse at once a job that looks more than `slack` times too large."""
    if (fits := depth_that_fits(position, depth, budget.limit * slack, budget.unit)) is not None:
        raise budget.exceeded(fits)


def depth_that_fits(position: Position, depth: int | None, limit: int, unit: str = "nodes") -> int | None:
    """None if the job looks possible. Otherwise, the greatest depth within the limit.

    The figures come from the game's `forecast`. A game without one gets the benefit of the doubt.
    """
    forecast = own() if (own := SearchHints(position).forecast) else ()
    total = 1
    for iteration, size in enumerate(islice(forecast, depth and min(depth, MAX_DEPTH))):
        total += getattr(size, unit)
        if total > limit:
            return iteration
    return None
