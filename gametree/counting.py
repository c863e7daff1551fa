"""The census: counting a tree without growing it.

Each iteration is kept as its distinct positions, each with the number of paths that lead there. A position
that 24 paths reach is 24 nodes of the tree, but the rules need to be asked about it only once.
"""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from .errors import TooLarge
from .growing import canonical, check_position, without_history
from .limits import MAX_DEPTH, MAX_POSITIONS, check_depth, depth_that_fits, too_deep
from .position import COLORS, Position


@dataclass(frozen=True)
class Tally:
    """The counts for one iteration, or for all of them. Wins and draws count nodes."""

    nodes: int
    max_wins: int
    min_wins: int
    draws: int
    positions: int
    terminal_positions: int

    @property
    def wins(self) -> int:
        """Nodes that are a win for either player."""
        return self.max_wins + self.min_wins

    @property
    def terminal(self) -> int:
        """Nodes at which the game is over. Each ends a different game."""
        return self.wins + self.draws


@dataclass(frozen=True, repr=False)
class Census(Tally):
    """The totals, and a Tally for each iteration from 0. In a notebook it shows as a table."""

    iterations: tuple[Tally, ...]
    sides: tuple[str, str]
    symmetry: bool

    @property
    def nodes_by_iteration(self) -> list[int]:
        """Nodes, from the root down."""
        return [tally.nodes for tally in self.iterations]

    @property
    def terminal_by_iteration(self) -> list[int]:
        """Terminal nodes, from the root down."""
        return [tally.terminal for tally in self.iterations]

    @property
    def wins_by_iteration(self) -> list[int]:
        """Wins for either player, from the root down."""
        return [tally.wins for tally in self.iterations]

    @property
    def positions_by_iteration(self) -> list[int]:
        """Distinct positions, from the root down."""
        return [tally.positions for tally in self.iterations]

    def table(self) -> list[list[str]]:
        """A header, a row for each iteration, and the totals."""
        header = ["Iteration", "Nodes", "Terminal", *(f"{name} wins" for name in self.sides), "Draws", "Positions"]
        return [header] + [
            [str(name), *(f"{n:,}" for n in (t.nodes, t.terminal, t.max_wins, t.min_wins, t.draws, t.positions))]
            for name, t in [*enumerate(self.iterations), ("Total", self)]
        ]

    def __repr__(self) -> str:
        table = self.table()
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        return "\n".join("  ".join(map(str.rjust, row, widths)) for row in table)

    def _repr_html_(self) -> str:
        from .render.tables import html_table

        return html_table(self.table(), total=True)


class Unpacked:
    """The rules of a game that offers no `packed` form: its states are its positions."""

    canonical = staticmethod(canonical)

    def outcome(self, position: Position) -> object:
        """The score, or None."""
        return position.outcome()

    def children(self, position: Position) -> list[Position]:
        """The positions one move on."""
        return [position.play(move) for move in position.moves()]


def census(
    position: Position,
    depth: int | None = None,
    *,
    symmetry: bool = False,
    progress: Callable[[int, Tally], None] | None = None,
    limit: int = MAX_POSITIONS,
) -> Census:
    """Count the tree below a position, to the end of the game or to `depth`.

    With `symmetry`, turns and flips of a board are one position, and siblings of that kind are one node.
    `progress(iteration, tally)` is called as each iteration is done. Past `limit` positions it gives up.
    """
    check_position(position)
    check_depth(depth)
    if (fits := depth_that_fits(position, depth, limit, "positions")) is not None:
        raise _too_large(limit, fits)
    rules, start = position.packed() if hasattr(position, "packed") else (Unpacked(), without_history(position))

    def unlike_children(state: Any) -> Collection[Any]:
        return set(map(rules.canonical, rules.children(state)))

    row = {rules.canonical(start) if symmetry else start: 1}
    tallies: list[Tally] = []
    seen: set[Position] = set()  # a position may come up in two iterations, though a packed state never does
    while row:
        if len(tallies) > MAX_DEPTH:
            raise too_deep()
        if isinstance(rules, Unpacked):
            seen.update(row)
        children = None if len(tallies) == depth else unlike_children if symmetry else rules.children
        room = limit - len(row) - sum(tally.positions for tally in tallies)
        tally, row = _count_row(row, rules.outcome, children, room)
        if len(row) > room:
            raise _too_large(limit, len(tallies))
        if progress:
            progress(len(tallies), tally)
        tallies.append(tally)

    totals = {name: sum(vars(tally)[name] for tally in tallies) for name in vars(tallies[0])}
    if seen:
        totals.update(positions=len(seen), terminal_positions=sum(p.outcome() is not None for p in seen))
    return Census(**totals, iterations=tuple(tallies), sides=getattr(position, "sides", COLORS), symmetry=symmetry)


def _count_row(
    row: dict[Any, int], outcome: Callable[[Any], Any], children: Callable[[Any], Any] | None, room: int
) -> tuple[Tally, dict[Any, int]]:
    """Count one iteration and make the next, giving up if that outgrows the room."""
    below: dict[Any, int] = {}
    paths_so_far = below.get
    endings: Counter[int] = Counter()
    ended = 0
    for state, paths in row.items():
        score = outcome(state)
        if score is not None:
            endings[(score > 0) - (score < 0)] += paths
            ended += 1
        elif children:
            for child in children(state):
                below[child] = paths_so_far(child, 0) + paths
            if len(below) > room:
                break
    return Tally(sum(row.values()), endings[1], endings[-1], endings[0], len(row), ended), below


def _too_large(limit: int, fits: int) -> TooLarge:
    return TooLarge(
        f"That game has more than {limit:,} positions, too many to count. "
        f"Try a depth of {fits} or less, or a smaller board."
    )
