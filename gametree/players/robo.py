"""Robo, who plays any game by minimax, and can say how much it had to look at."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, islice
from math import inf, log
from random import Random
from typing import TypeVar

from ..analysis.census import census, counting_unit
from ..analysis.checked import label
from ..analysis.playouts import random_game
from ..analysis.trace import record
from ..core.extras import SearchHints
from ..core.grow import depth_that_fits, grow
from ..core.label import judge
from ..core.position import CHANCE, MAX, Heuristic, Move, Position, check_heuristic, check_position
from ..core.tree import Tree, has_chance
from ..core.values import Value
from ..engine.best_tree import best_tree
from ..engine.deepening import IterativeDeepening
from ..engine.search_state import Options, OtherScores
from ..engine.solver import solve
from ..games import MNK
from ..games.heuristics import usual_heuristic
from ..support.errors import GameTreeError, TooLarge
from ..support.limits import MAX_TABLE, check_depth, check_seconds
from ..support.progress import Progress
from .agent import Thought, function_name
from .scaling import below_a_win

T = TypeVar("T")

BRISK = 4_000  # nodes of a tree that Robo can grow and judge with no wait
GLANCE = 3  # the depth at which a timed Robo values every move
MAX_PERFECT = 50_000  # positions of a game in which the board offers Perfect Robo


@dataclass(frozen=True)
class Robo:
    """A player who looks `depth` iterations ahead, and judges by `heuristic` there. With no depth it is perfect.

    Given `seconds`, in chess, or where its tree is too large to grow, it uses the tuned search.
    """

    depth: int | None = None
    heuristic: Heuristic | None = None
    seconds: float | None = None

    def __post_init__(self) -> None:
        check_depth(self.depth)
        check_heuristic(self.heuristic)
        check_seconds(self.seconds)
        if self.depth == 0:
            raise GameTreeError("Robo must look at least one iteration ahead, to see its own moves.")

    @property
    def name(self) -> str:
        """What the board calls it."""
        return {Robo(): "Perfect Robo", Robo(2): "Shallow Robo"}.get(self) or self.full_name

    @property
    def full_name(self) -> str:
        """What a match or a PGN calls it."""
        return f"Robo ({self.setting})"

    @property
    def setting(self) -> str:
        """Its depth, time and heuristic in words."""
        parts = [f"depth {self.depth}"] if self.depth else []
        parts += [f"{self.seconds:g} s"] if self.seconds else []
        parts += [function_name(self.heuristic)] if self.heuristic else []
        return ", ".join(parts) or "perfect"

    def _is_tuned(self, position: Position) -> bool:
        if self.seconds is not None or SearchHints(position).walker is not None:
            return True
        return (self.depth or 0) > 2 and depth_that_fits(position, self.depth, MAX_TABLE) is not None

    def think(self, position: Position, progress: Progress | None = None) -> Thought:
        """Choose a move: of equal ones, the quickest win or the loss that holds out longest."""
        check_position(position)
        if position.outcome() is not None:
            raise GameTreeError("The game is over, so there is no move to choose.")
        if position.turn is CHANCE:
            raise GameTreeError("Chance moves here, so there is no move to choose.")
        if self._is_tuned(position):
            found = self._search(position, lambda run: run.deepen(), self.depth, self.seconds, progress)
            return Thought(found.move, found.value, None, found.nodes, found.depth)
        if self.depth is not None:
            tree = self.tree(position)
            return Thought(tree.move, tree.value or 0, tree.nodes, (tree if tree.has_chance else record(tree)).nodes)
        best = solve(position, progress=progress)
        if depth_that_fits(position, None, MAX_TABLE, counting_unit(position)) is not None:
            return Thought(best.move, best.value, None, best.nodes)
        examined = census(position).nodes  # which knows the size of the tree without growing it
        return Thought(best.move, best.value, examined, examined if has_chance(position) else record(position).nodes)

    def choose(self, position: Position, rng: Random) -> Move:
        """Only the move, found as quickly as may be. `rng` breaks ties."""
        if self.seconds is None and (self.depth is None or has_chance(position)):
            return rng.choice(self.best_moves(position))
        return self._search(position, lambda run: run.deepen(rng), self.depth, self.seconds, lambda _: None).move

    def values(self, position: Position) -> dict[Move, Value]:
        """What each move is worth, as far as this Robo can see."""
        if self._is_tuned(position):
            return {
                found.move: found.value
                for found in self._search(position, IterativeDeepening.rank, self.depth or GLANCE)
            }
        if self.depth is None:
            return {move: solve(position.play(move), timed=False).value for move in position.moves()}
        tree = self.tree(position)
        return {move: tree.play(move).value or 0 for move in tree.moves()}

    def _search(
        self,
        position: Position,
        job: Callable[[IterativeDeepening], T],
        depth: int | None,
        seconds: float | None = None,
        progress: Progress | None = None,
    ) -> T:
        """Use the engine, by the rule of `below_a_win`: a win is worth 1, unless the game is seen to end otherwise."""
        heuristic = self.heuristic
        if heuristic and has_chance(position):  # averages need one divisor for all, which is taken from a glance
            own, divisor = heuristic, label_horizon(grow(position, min(depth or GLANCE, GLANCE)), heuristic)[1]
            heuristic = lambda here: judge(here, own) / divisor  # noqa: E731

        def attempt(presumed_win: float) -> T:
            switches = (seconds is not None,) * 3
            run = IterativeDeepening(position, depth, Options(heuristic, *switches, presumed_win), seconds, progress)
            with run.reporter:
                return job(run)

        try:
            return attempt(1)
        except OtherScores:
            return attempt(inf)

    def best_moves(self, position: Position) -> list[Move]:
        """Every move that looks as good as any other."""
        values = self.values(position)
        best = (max if position.turn is MAX else min)(values.values(), default=None)
        if self._is_tuned(position):  # its values come best first, and a large guess does not outrank a win
            best = next(iter(values.values()), None)
        return [move for move, value in values.items() if value == best]

    def tree(self, position: Position) -> Tree:
        """All that it sees from a position, labelled. Of a tuned search, only the best moves."""
        if self._is_tuned(position):
            return best_tree(position, self.depth or GLANCE, self.heuristic)
        return label_horizon(grow(position, self.depth), self.heuristic)[0]


def opponents_for(game: Position) -> list[Robo]:
    """Perfect Robo or, if the game is too large to solve at once, the deepest that is quick. Then Shallow Robo.

    A large game that has a usual heuristic gets Robos that use it.
    """
    if SearchHints(game).walker:
        return [*map(Robo, range(1, 6)), Robo(seconds=1), Robo(seconds=3)]
    if (heuristic := usual_heuristic(game)) and depth_that_fits(
        game, None, MAX_PERFECT, counting_unit(game)
    ) is not None:
        widest = max(len(position.moves()) for position, _ in islice(random_game(game, Random(0)), 40))
        depths = dict.fromkeys([max(1, int(log(BRISK, max(widest, 3)))), 1])
        return [*(Robo(depth, heuristic) for depth in depths), Robo(None, heuristic, 1)]
    nodes = [0]  # down to each iteration, for as long as the positions are few
    try:
        census(game, progress=lambda _, tally: nodes.append(nodes[-1] + tally.nodes), limit=MAX_PERFECT)
    except TooLarge:
        fits = depth_that_fits(game, None, MAX_PERFECT) or sum(total <= MAX_PERFECT for total in nodes) - 2
        least = 2 if isinstance(game, MNK) else 1  # it takes two to block a line
        return [Robo(fits), Robo(2)] if fits > 2 else [Robo(max(fits, least))]
    return [Robo(), Robo(2)]


def label_horizon(tree: Tree, heuristic: Heuristic | None) -> tuple[Tree, int]:
    """The tree labelled with the heuristic kept below a win, and what the heuristic was divided by."""
    if heuristic is None:
        return label(tree), 1
    *upper, last = tree.rows
    ended = (
        p for row in upper for p, a, b in zip(row.positions or (), row.starts, row.starts[1:], strict=False) if a == b
    )
    guess, divisor = below_a_win(heuristic, chain(last.positions or (), ended))
    return label(tree, heuristic=guess), divisor
