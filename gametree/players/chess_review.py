"""Judging the moves of a game of chess: how much each one loses, and whether that makes it a mistake.

Every search has a budget of nodes, so a game always gets the same marks. The work is done by generators that pause
every few thousand nodes, so that a widget can answer clicks meanwhile, with no thread.
"""

from collections.abc import Generator
from dataclasses import dataclass, replace
from math import inf, tanh
from typing import TypeVar

import chess

from ..core.position import MAX, Heuristic
from ..core.values import Value
from ..engine.deepening import IterativeDeepening, Result
from ..engine.negamax import OutOfTime
from ..engine.search_state import Found, Options
from ..games.chess import Chess
from ..games.chess.draws_and_mates import mate_in
from ..support.errors import GameTreeError

T = TypeVar("T")
Work = Generator[None, None, T]

GLANCE, STUDY = 600, 6_000  # nodes after which a search goes no deeper: for any position, and round a doubtful move
OVERRUN = 4  # an iteration is given up when the search has used this many times as much
SLICE = 3_000  # nodes between pauses
DEEPEST = 30
QUICK_DEPTH = 4  # plain searches up to this depth need no pause between them
MARKS = {"blunder": 0.15, "mistake": 0.12, "inaccuracy": 0.09}  # the least loss of expected score for each
DOUBT = min(MARKS.values())


def expected_score(found: Result) -> float:
    """What the player to move can expect, from 0 for a loss to 1 for a win. Far from level, a pawn counts little."""
    return (1 + tanh(float(found.value) / 5) * (1 if found.position.turn is MAX else -1)) / 2


@dataclass(frozen=True)
class Judgement:
    """The line that follows the move that was played, and the best line, which may be the same."""

    played: Result
    best: Result

    @property
    def loss(self) -> float:
        """The expected score that the move gives away."""
        return expected_score(self.best) - expected_score(self.played)

    @property
    def mark(self) -> str:
        """'blunder', 'mistake', 'inaccuracy' or nothing."""
        return next((mark for mark, least in MARKS.items() if self.loss >= least), "")


@dataclass(frozen=True)
class Opinion:
    """What a plain search of one depth thinks best, and what it makes of the move that was played."""

    best: Result
    played: Value | None

    @property
    def differs(self) -> bool:
        """Whether it rates the move that was played below its own. A tie is no difference."""
        return self.played is not None and self.played != self.best.value


class BudgetedSearch(IterativeDeepening):
    """Iterative deepening at full strength, stopped by a count of nodes instead of the clock."""

    def __init__(self, position: Chess) -> None:
        super().__init__(position, None, Options(None, quiescence=True, extension=True, selective=True))
        self.engine.alarm, self._pause = -inf, inf

    def work(self, nodes: int, moves: list[chess.Move]) -> Work[Result]:
        """The best of these moves, by the last iteration to finish."""
        engine, state = self.engine, self.state
        if not moves:
            return self._result(engine.quiescence(-inf, inf), 0)
        engine.shuffled = [move for move in state.moves() if move in moves]
        found: Found = state.estimate(), (engine.shuffled[0], None)
        depth = 0
        while engine.nodes < nodes * OVERRUN:
            engine.extension_limit, self._pause = 2 * (depth + 1), min(engine.nodes + SLICE, nodes * OVERRUN)
            try:
                found, depth = engine.search(depth + 1, -inf, inf), depth + 1
            except OutOfTime:  # the transposition table keeps what was done, so starting again costs little
                while state.ply:
                    state.undo()
                yield
            else:
                if engine.nodes >= nodes or state.is_final(found[0], depth) or depth == DEEPEST:
                    break
                if engine.nodes >= SLICE:
                    yield
        return self._result(found, depth)

    def _tick(self) -> None:
        if self.engine.nodes >= self._pause:
            raise OutOfTime


class Annotator:
    """Judges the moves of one game, in any order and with the same result."""

    def __init__(self, game: chess.Board) -> None:
        if not all(game.move_stack):
            raise GameTreeError("A player passes in that game. Chess has no such move, so the game cannot be judged.")
        self.moves, self.positions = list(game.move_stack), [Chess(game.root())]
        for move in self.moves:
            self.positions.append(self.positions[-1].after(move).as_root())
        # A selective search takes one repetition for a draw, so it must not know the positions that came before.
        self._roots = [Chess(each.board) for each in self.positions[:-1]]
        self._roots.append(last if (last := self.positions[-1]).verdict else Chess(last.board))
        self._found: dict[tuple[int, int, bool], Result] = {}

    def judge(self, ply: int) -> Work[Judgement]:
        """Glance at the move after so many plies. If it seems to lose something, study it and the other moves."""
        played = self._played(ply, (yield from self._outlook(ply + 1, GLANCE)))
        best = yield from self._search(ply, GLANCE)
        if Judgement(played, best).loss >= DOUBT:
            played = self._played(ply, (yield from self._outlook(ply + 1, STUDY)))
            best = yield from self._search(ply, STUDY, others=True)
        elif best.move == played.move:
            best = played
        return Judgement(played, max(played, best, key=expected_score))

    def opinions(self, ply: int, deepest: int, heuristic: Heuristic | None) -> Work[list[Opinion]]:
        """What each depth would play after so many plies."""
        position, opinions = self.positions[ply], []

        def search(root: Chess, depth: int) -> Result:
            return IterativeDeepening(root, depth, Options(heuristic), None, lambda _: None, inside=True).deepen()

        for depth in () if position.verdict else range(1, deepest + 1):
            if depth > QUICK_DEPTH:
                yield
            best = search(position, depth)
            if ply == len(self.moves):
                opinions.append(Opinion(best, None))
            else:
                played = best if best.move == self.moves[ply] else search(position.after(self.moves[ply]), depth - 1)
                opinions.append(Opinion(best, played.value))
        return opinions

    def _outlook(self, ply: int, nodes: int, hindsight: int = 1) -> Work[Result]:
        """The best line from a position. The move that the game went on with may show more than a search sees."""
        if ply == len(self.moves):
            return (yield from self._search(ply, nodes))
        later = yield from self._search(ply + 1, GLANCE)
        if Judgement(self._played(ply, later), (yield from self._search(ply, GLANCE))).loss >= DOUBT:
            found = yield from self._search(ply, STUDY, others=True)
        else:
            found = yield from self._search(ply, nodes)
        if hindsight:
            later = yield from self._outlook(ply + 1, GLANCE, hindsight - 1)
        return max(found, self._played(ply, later), key=expected_score)

    def _played(self, ply: int, later: Result) -> Result:
        """A line from the next position as a line from this one, where a mate is one ply further off."""
        value = later.value if mate_in(later.value) is None else later.value - (1 if later.value > 0 else -1)
        return replace(later, value=value, line=[self.moves[ply], *later.line], position=self._roots[ply])

    def _search(self, ply: int, nodes: int, others: bool = False) -> Work[Result]:
        """With `others`, the move that was played is left out, unless it is the only one."""
        if (key := (ply, nodes, others)) not in self._found:
            moves = self._roots[ply].moves()
            if others and len(moves) > 1:
                moves = [move for move in moves if move != self.moves[ply]]
            self._found[key] = yield from BudgetedSearch(self._roots[ply]).work(nodes, moves)
            yield
        return self._found[key]


def finish(work: Work[T]) -> T:
    """Do the work without pausing."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            return done.value  # type: ignore[no-any-return]
