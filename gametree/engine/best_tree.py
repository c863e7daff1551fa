"""A tree of only the best few moves, for a game whose whole tree is too wide to draw."""

from collections.abc import Sequence
from itertools import chain, repeat

from ..core.extras import Appearance, as_root
from ..core.position import CHANCE, Heuristic, Move, Position
from ..core.tree import Row, Tree, starts
from ..notation.names import read_move
from ..support.errors import GameTreeError, TooLarge, quote
from ..support.limits import MAX_DRAWN
from .deepening import IterativeDeepening, search
from .search_state import Options

ACROSS = 9  # boards in a row, if the widths are not given one by one


def best_tree(
    position: Position,
    depth: int,
    heuristic: Heuristic | None = None,
    *,
    best: int | Sequence[int] = 2,
    also: Sequence[Move] = (),
) -> Tree:
    """The `best` moves at each node, and `also` these first moves, with the values of a search to `depth`.

    `best` may be a list, with a number for each iteration. Where it ends, or where one number would make the tree too
    wide, only the best move is kept. Chance keeps all of its moves.
    """
    widths = list(best) if isinstance(best, Sequence) else [best]
    if not widths or not all(isinstance(width, int) and width > 0 for width in widths):
        raise GameTreeError(f"best must be a whole number from 1, or a list of them, not {quote(best)}.")
    while isinstance(best, int) and 1 < best ** (len(widths) + 1) <= ACROSS:
        widths.append(best)
    position = as_root(position)
    wanted = [read_move(position, move) for move in ([also] if isinstance(also, str) else also)]

    nodes = [(None, position, search(position, depth, heuristic).value)]
    rows: list[Row] = []
    odds = None
    for left, width in zip(range(depth, -1, -1), chain(widths, repeat(1)), strict=False):
        moves, positions, values = (list(column) for column in zip(*nodes, strict=True))
        ranked = [
            IterativeDeepening(p, left, Options(heuristic), inside=True).rank() if left else [] for p in positions
        ]
        kept = [
            [found for n, found in enumerate(all_) if n < width or found.move in wanted or p.turn is CHANCE]
            for p, all_ in zip(positions, ranked, strict=True)
        ]
        folded = [len(all_) - len(some) for all_, some in zip(ranked, kept, strict=True)]
        turns = [p.turn for p in positions]
        rows.append(Row(values, turns, starts(map(len, kept)), moves, positions, odds=odds, folded=folded))
        branches = [(p, found) for p, some in zip(positions, kept, strict=True) for found in some]
        nodes = [(f.move, p.play(f.move), f.value) for p, f in branches]
        odds = [p.odds(f.move) if p.turn is CHANCE else None for p, f in branches] if CHANCE in turns else None
        wanted = []
        if sum(len(row.values) for row in rows) + len(nodes) > MAX_DRAWN:
            raise TooLarge(f"That tree has more than {MAX_DRAWN:,} nodes. Keep fewer of the best moves.")
        if not nodes:
            break
    return Tree(rows, Appearance(position).sides)
