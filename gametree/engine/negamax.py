"""The tuned search: alpha-beta with move ordering, a table, deepening and a deadline, for any game.

What it knows of a game, it asks a Walker. `searching` and `solving` have the functions that users call.
"""

from collections.abc import Callable, Hashable
from math import inf, nextafter
from time import perf_counter

from ..core.position import Move
from .search_state import FUTILE, Found, Line, SearchState

MAX_KEPT = 250_000  # entries in the table of a search, which is emptied when it is full


class OutOfTime(Exception):
    """Unwinds a search. Its walker is left part of the way down, and is not used again."""


class Engine:
    """Searches from where its walker stands. `tick` is called when the clock reaches `alarm`, and may raise."""

    def __init__(self, walker: SearchState, tick: Callable[[], None]) -> None:
        self.walker, self.options, self.tick = walker, walker.options, tick
        self.alarm = inf
        self.nodes = 0
        self.table: dict[Hashable, tuple[float, float, float, Line]] = {}  # depth, lowest, highest, best line
        self.room, self.when_full = MAX_KEPT, self.table.clear
        self.best: Found | None = None  # at the root, so far
        self.shuffled: list[Move] = []  # the root's moves, if ties are to be broken by this order
        self.furthest = inf  # the ply past which checks no longer extend the search

    def search(self, depth: float, alpha: float, beta: float) -> Found:
        """The score and the best line. A score that is not between alpha and beta is only a bound."""
        walker, selective = self.walker, self.options.selective
        if walker.in_check and self.options.extension and 0 < walker.ply < self.furthest:
            depth += 1
        if depth <= 0:
            return self.quiescence(alpha, beta, first=True)
        self.count()
        if walker.ply and (known := walker.foresee(depth, alpha, beta)):
            return known

        # The table holds the range that a score lies in, since a search that was cut gave only a bound.
        key = walker.key(depth)
        searched, low, high, line = self.table.get(key) or (0, -inf, inf, None)
        if not walker.ply or not (searched == depth or (selective and searched > depth)):
            low, high = -inf, inf
        elif low >= beta or low == high:
            return low, line
        elif high <= alpha:
            return high, line
        if selective and depth > 1 and walker.ply and walker.allows_null_move(beta):
            # If giving up a whole move is still too good for the opponent to allow, a real move will be too.
            score, _ = self.try_move(None, depth - 2 - depth // 4, nextafter(beta, -inf), beta)
            if score >= beta:
                return beta, None

        if walker.by_chance:  # an average needs every move's exact score, so nothing can be cut
            alpha, beta, line = -inf, inf, None
            best = walker.average([self.try_move(move, depth, alpha, beta)[0] for move in walker.position().moves()])
        else:
            best, line = self.choose(depth, alpha, beta, line)
        if len(self.table) >= self.room:
            self.when_full()
        if walker.is_ply_independent(best):
            self.table[key] = depth, best if best > alpha else low, best if best < beta else high, line
        else:
            self.table[key] = 0, -inf, inf, line
        return best, line

    def choose(self, depth: float, alpha: float, beta: float, earlier: Line) -> Found:
        """Try the moves, starting with the best of an earlier search."""
        walker = self.walker
        best, line = None, None
        first = earlier and earlier[0]
        if walker.ply or not self.shuffled:
            moves = walker.moves(first, depth, lambda: alpha)
        else:
            moves = sorted(self.shuffled, key=lambda move: move != first)
        for tried, move in enumerate(moves):
            if move is FUTILE:
                return alpha, line
            if self.options.selective and tried and depth > 2:
                score, rest = self.search_reduced(move, depth, alpha, beta, tried)
            else:
                score, rest = self.try_move(move, depth, alpha, beta)
            if best is None or score > best:
                best, line = score, (move, rest)
                if not walker.ply:
                    self.best = best, line
                if best >= beta:
                    walker.record_cutoff(move, depth)
                    break
                alpha = max(alpha, best)
        return (walker.stuck() if best is None else best), line

    def try_move(self, move: Move, depth: float, alpha: float, beta: float) -> Found:
        """What a move is worth to the player who makes it, and the line after it."""
        if self.walker.play(move):
            score, line = self.search(depth - 1, -beta, -alpha)
            score = -score  # what is good for the opponent is bad for us
        else:
            score, line = self.search(depth - 1, alpha, beta)
        self.walker.undo()
        return score, line

    def search_reduced(self, move: Move, depth: float, alpha: float, beta: float, tried: int) -> Found:
        """Later moves are seldom better. Ask cheaply whether this one is, and search it properly only if so."""
        saving = 0 if tried < 3 or not self.walker.can_reduce(move) else 1 if tried < 12 else 2
        score, line = self.try_move(move, depth - saving, alpha, nextafter(alpha, inf))
        return self.try_move(move, depth, alpha, beta) if score > alpha and (saving or score < beta) else (score, line)

    def quiescence(self, alpha: float, beta: float, first: bool = False) -> Found:
        """Judge a node on the horizon. With quiescence, first play out the captures that either side wants."""
        walker = self.walker
        self.count()
        if (score := walker.ending()) is not None:
            return score, None
        if not self.options.quiescence:
            return walker.estimate(), None
        best, line = -inf if walker.in_check else walker.estimate(), None  # nobody has to capture, unless in check
        if best < beta:
            for move in walker.moves() if walker.in_check else walker.unquiet(max(alpha - best, -1), first):
                walker.play(move)
                score, rest = self.quiescence(-beta, -max(alpha, best))
                walker.undo()
                if -score > best:
                    best, line = -score, (move, rest)
                    if best >= beta:
                        break
        return max(best, alpha), line  # captures that were left out might have reached alpha

    def count(self) -> None:
        """Count a node, and keep an eye on the clock."""
        self.nodes += 1
        if perf_counter() >= self.alarm:
            self.tick()
