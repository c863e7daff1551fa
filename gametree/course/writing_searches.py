"""The code exercises of chapters 4 to 6, in which students write the searches."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import product
from random import Random
from typing import Any

from ..games import MNK, TicTacToe
from ..heuristics import open_lines, square_values
from ..position import MAX, MIN, Move, Player
from ..render.picture import gallery
from . import faults
from .code_questions import Case, Code, Figures, Mishap
from .specimens import Log, TreePosition, at_every_node, examined, labelled, position_of, rounded, tree_arguments, trees

ENDINGS = "XXX/OO./...", "XOX/XOO/OXX", "XOX/XOO/OX.", "XOX/XO./O.X", "XOX/OOX/...", "XX./OO./X..", "XO./OX./..."
OPENINGS = "XO./.X./...", "X../.O./..X", ".X./.../..."
SQUARES = square_values(3, 1, 5)
TIE = "A bound is taken for a tie. After a cut, a move that hands up the best value may really be worse."
NO_TURNS = " It chooses in the same way at every node, so check that your test of `turn` compares it with gt.MAX."
FAR = "Leaves can be any number, however large, and need not be whole. Start the best value at infinity."
EXTREMES = [(tree, turn) for tree in ([-(10**12), -(10**13)], [10**12, 10**13], [0.25, 0.75]) for turn in (MAX, MIN)]
NEVER_CUTS = (
    "You have pruned nothing. Either there is no test for a cut, or it never comes true because the wrong bound is "
    "updated. White's nodes raise α, and Black's lower β."
)
CACHED = (
    "It is right when no position comes up twice, so a bound is being cached as if it were exact. "
    "A result at or outside its α and β is only a bound, and a later call may have a wider window."
)


def _each_way(named: dict[str, str], program: Callable[..., Any]) -> dict[Callable[..., Any], str]:
    return {
        partial(program, variant): named[fault] + NO_TURNS * variant.startswith("always")
        for fault in named
        for variant in faults.variants(fault)
    }


def minimax_question() -> Code:
    """Exercise 4.7."""

    def program(fault: str, *case: Any) -> Any:
        return faults.minimax(fault, position_of(*case))

    return Code(
        lambda: [*trees(deepest=3), *((TicTacToe(board),) for board in ENDINGS), *EXTREMES],
        partial(program, ""),
        _each_way(faults.OF_MINIMAX | faults.OF_PROGRAMS, program),
        "It never mentions noughts or crosses, so it has just solved some typed trees too.",
        at_every_node,
        lambda function, *case: rounded(function(position_of(*case))),
        probe=_missed_draw,
        arguments=tree_arguments,
    )


def _missed_draw(_: object, got: object, *case: Any) -> str:
    """Asked of the smallest case that fails, which for this slip ends at once in a 0."""
    if case in EXTREMES and not isinstance(got, Mishap):
        return FAR
    position = position_of(*case)
    children = map(position.play, position.moves())
    is_drawn = position.outcome() == 0 or [child.outcome() for child in children] == [0]
    is_silent = isinstance(got, Mishap) and got.kind in ("nothing", "borrowed", "endless", "recursion")
    return "Is a draw taken for an unfinished game? `if` treats 0 as false." * (is_drawn and not is_silent)


class AnyOf(frozenset[Move]):
    """Moves that are all as good as each other."""

    def __repr__(self) -> str:
        return " or ".join(map(str, sorted(self)))


@cache
def _timed(position: MNK) -> int:
    """The value times 100, less one for each move that is left."""
    if (outcome := position.outcome()) is not None:
        return 100 * outcome
    best = (max if position.turn is MAX else min)(_timed(position.play(move)) for move in position.moves())
    return best - (best > 0) + (best < 0)


def _best_by(worth: Callable[[Any], Any], position: Any, highest: Player = MAX) -> AnyOf:
    values = {move: worth(position.play(move)) for move in position.moves()}
    best = (max if position.turn is highest else min)(values.values(), default=None)
    return AnyOf(move for move, value in values.items() if value == best)


def move_question() -> Code:
    """Exercise 4.8."""

    def cases() -> list[Case]:
        dice = Random(1)
        found: dict[Case, int] = {}
        while len(found) < 90:
            position = TicTacToe()
            for _ in range(dice.randint(3, 7)):
                position = position.play(dice.choice(position.moves())) if position.moves() else position
            found |= {(position,): len(position.moves())} if position.moves() else {}
        return sorted(found, key=found.__getitem__)

    def probe(_: object, got: Any, position: MNK) -> str:
        value = _timed(position) * (1 if position.turn is MAX else -1)
        if isinstance(got, Mishap):
            advice = "No move is returned from a lost position. Start the best value below that of a loss."
            return advice * (got.kind == "nothing" and value < 0)
        if got not in position.moves():
            return "That is not one of the moves. Return the square, and not its value or its place in the list."
        if (after := _timed(position.play(got))) * _timed(position) <= 0 and (after or value):
            return ""
        if value > 0:
            return "It takes a slow win when there is a quick one. Let a win count for less, the later it comes."
        return (
            "Every move loses, but that one loses sooner than it need. Let a loss count for less, the later it comes."
        )

    def exhibit(yours: Callable[..., Any], right: Callable[..., Any], position: MNK) -> Figures:
        chosen = {"Yours": yours(position), "What is right": min(right(position))}
        return [
            (title, gallery({"Before": position, f"Square {move}": position.play(move)}))
            for title, move in chosen.items()
            if move in position.moves()
        ]

    return Code(
        cases,
        lambda position: _best_by(_timed, position),
        {
            lambda position: _best_by(_timed, position, MIN): faults.OF_MINIMAX["swapped"],
            lambda position: AnyOf(position.moves()[:1]): faults.OF_MINIMAX["first"],
            lambda position: AnyOf(position.moves()[-1:]): faults.OF_MINIMAX["last"],
            lambda position: _best_by(
                _timed, position, position.turn
            ): "It picks the highest for O too. O wants it low.",
        },
        "It plays as Perfect Robo does. Try it: gt.match(gt.TicTacToe(), best_move, gt.Robo(), opening=0).",
        exhibit,
        hint="That move is worth less than the best. Does the opponent choose what is best for the opponent?",
        probe=probe,
        fits=lambda got, moves: got in moves,
    )


def horizon_question() -> Code:
    """Exercise 5.6."""

    def cases() -> Iterator[Case]:
        for depth, board, heuristic in product(range(4), (*ENDINGS, *OPENINGS), (open_lines, SQUARES)):
            yield TicTacToe(board), depth, heuristic

    def program(fault: str, *case: Any) -> Any:
        return rounded(faults.minimax(fault, *case))

    return Code(
        cases,
        partial(program, ""),
        _each_way(faults.OF_HORIZON | faults.OF_MINIMAX | faults.OF_PROGRAMS, program),
        "With a good heuristic, this is a chess program.",
        at_every_node,
        lambda function, *case: rounded(function(*case)),
        probe=_missed_draw,
    )


@dataclass(frozen=True)
class Run:
    """What a search returned, and the leaves that it looked at."""

    value: Any
    paths: tuple[tuple[int, ...], ...]
    leaves: tuple[int, ...] = field(compare=False)
    opened: int = field(compare=False)

    def __repr__(self) -> str:
        return f"{self.value} (looking at the leaves {' '.join(map(str, self.leaves[:30]))})"


def _watched(function: Callable[[TreePosition], Any], tree: Any, turn: Player, merging: bool = False) -> Any:
    value = function(TreePosition(tree, turn, log := Log(), merging))
    paths = tuple(sorted(log.leaves))
    return (
        None
        if value is None
        else Run(rounded(value), paths, tuple(map(log.leaves.__getitem__, paths)), len(log.opened))
    )


def _pruned(fault: str, tree: Any, turn: Player) -> Any:
    return _watched(lambda root: faults.alphabeta(fault, root).value, tree, turn)


def alphabeta_question() -> Code:
    """Exercise 6.7."""

    def probe(yours: Callable[..., Any], got: Any, *case: Any) -> str:
        if isinstance(got, Run) and got.value == (right := _pruned("", *case)).value:
            more = {*got.paths} > {*right.paths}
            return "The value is right, but " + (
                "a cut is missed." if more else "by luck: it skips a leaf that counts."
            )
        return _missed_draw(yours, got, *case)

    others = {fault: faults.OF_MINIMAX[fault] for fault in ("swapped", "zero", "first", "last")}
    others |= {"mover's value": faults.OF_PROGRAMS["mover's value"], "none": NEVER_CUTS}
    return Code(
        lambda: trees() + EXTREMES,
        partial(_pruned, ""),
        _each_way(faults.OF_PRUNING | others, _pruned),
        "It gives the right values, and examines no leaf that it need not.",
        examined,
        _watched,
        probe=probe,
        arguments=tree_arguments,
    )


@dataclass(frozen=True)
class Budget:
    """A right result, and the most work that it may take."""

    value: Any
    most: int

    def __repr__(self) -> str:
        return repr(self.value)


def ties_question() -> Code:
    """Exercise 6.9a."""

    def reference(tree: Any, turn: Player) -> Budget:
        root = TreePosition(tree, turn, log := Log())
        moves = _best_by(lambda child: faults.alphabeta("strict", child).value, root)
        return Budget(sorted(moves), len(log.leaves))

    def observe(function: Callable[[TreePosition], Any], *case: Any) -> Any:
        run = _watched(lambda root: None if (moves := function(root)) is None else sorted(moves), *case)
        return run and Budget(run.value, len(run.leaves))

    def probe(_: object, got: Any, *case: Any) -> str:
        right = reference(*case)
        if isinstance(got, Mishap) or not got.value:
            return ""
        if got.value == right.value:
            return f"The moves are right, but it looked at more leaves than it need. {faults.OF_PRUNING['none']}"
        if {*got.value} < {*right.value}:
            return "A move that is just as good is left out."
        return TIE * ({*got.value} > {*right.value} and got.value[0] == right.value[0])

    return Code(
        lambda: [([3, [3, 2]], MAX), *trees(3, 3)],
        reference,
        {},
        "A bound can show that a move is no better. Only an exact value shows that it is as good.",
        labelled,
        observe,
        probe=probe,
        fits=_within,
        arguments=tree_arguments,
    )


def _within(got: Budget, right: Budget) -> bool:
    return bool(got.value == right.value and got.most <= right.most)


def table_question() -> Code:
    """Exercise 6.9b."""

    def game(seed: int, depth: int) -> list[Any]:
        dice = Random(seed)
        row: list[Any] = dice.sample(range(-9, 10), 6)
        for _ in range(depth):
            row = [dice.sample(row, dice.choice((2, 2, 3))) for _ in range(4)]
        return list(row[0])

    def reference(tree: Any, turn: Player, repeats: bool = False) -> Budget:
        run = _pruned("", tree, turn)
        return Budget(run.value, run.opened - repeats)

    def observe(
        function: Callable[[TreePosition], Any], tree: Any, turn: Player, _: bool = False, merging: bool = True
    ) -> Any:
        run = _watched(function, tree, turn, merging)
        return run and Budget(run.value, run.opened)

    def probe(yours: Callable[..., Any], got: Any, tree: Any, turn: Player, repeats: bool = False) -> str:
        if isinstance(got, Mishap):
            return ""
        plain = reference(tree, turn)
        if got.value != plain.value:
            return CACHED if getattr(yours(tree, turn, False, False), "value", None) == plain.value else ""
        if got.most > plain.most:
            return "The value is right, but it goes down from more nodes than alpha-beta does. It must prune too."
        return "The value is right, but its table saves nothing: it does as much work as plain alpha-beta."

    usual = [(seed, 3 + seed // 20) for seed in range(60)]
    rare = [(102, 4), (637, 4), (68, 5), (133, 5), (204, 5)]  # these trip tables that are wrong only now and then
    large = game(0, 7)
    return Code(
        lambda: [
            *((game(seed, depth), (MAX, MIN)[seed % 2]) for seed, depth in usual + rare),
            (tuple(large), MAX, True),
        ],
        lambda tree, *rest: reference(list(tree), *rest),
        {},
        "That is a transposition table, as in the engine.",
        lambda yours, right, tree, *rest: labelled(yours, right, tree, *rest) if isinstance(tree, list) else (),
        lambda function, tree, *rest: observe(function, list(tree), *rest),
        probe=lambda yours, got, tree, *rest: probe(yours, got, list(tree), *rest),
        fits=_within,
        arguments=lambda tree, *rest: tree_arguments(tree, *rest) if isinstance(tree, list) else "a large game",
    )
