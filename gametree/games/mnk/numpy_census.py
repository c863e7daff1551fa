"""One iteration of the census of k in a row, on numpy arrays. It is for rows of millions, where a dict is too slow."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from .bitboard_rules import Grid


@dataclass
class Bulk:
    """Distinct states in rising order, and the number of paths to each."""

    states: Any
    paths: Any

    def __len__(self) -> int:
        return len(self.states)


def count_in_bulk(
    row: dict[int, int] | Bulk, rules: "Grid", goes_on: bool, room: int, report: Callable[[], None]
) -> tuple[list[int], Bulk]:
    """The numbers of this iteration's Tally, and the next iteration, which is given up if it outgrows the room."""
    if isinstance(row, dict):
        row = _merged(np.array(list(row), np.int64), np.array(list(row.values()), np.int64))
    states, paths = row.states, row.paths
    if (nodes := int(paths.sum())) * rules.size >= 2**63:
        paths = paths.astype(object)  # Python's integers, which cannot overflow
    crosses, noughts = states & rules.full, states >> rules.size
    won, lost = rules.line_starts(crosses) != 0, rules.line_starts(noughts) != 0
    over = won | lost | (crosses | noughts == rules.full)
    endings = [int(paths[which].sum()) for which in (won, lost, over & ~won & ~lost)]

    below = Bulk(states[:0], paths[:0])
    playable = np.where(over, 0, rules.playable(crosses | noughts))
    mover = rules.size * (int(states[0]).bit_count() % 2)
    for index in range(rules.size if goes_on else 0):
        free = playable >> index & 1 == 1
        children = states[free] | 1 << index + mover
        below = _merged(np.concatenate([below.states, children]), np.concatenate([below.paths, paths[free]]))
        report()
        if len(below) > room:
            break
    return [nodes, *endings, len(row), int(over.sum())], below


def _merged(states: Any, paths: Any) -> Bulk:
    """Each state once, with its paths added up."""
    order = np.argsort(states, kind="stable")  # which is quick on runs that are sorted already
    states = states[order]
    firsts = np.flatnonzero(np.diff(states, prepend=-1))
    return Bulk(states[firsts], np.add.reduceat(paths[order], firsts))
