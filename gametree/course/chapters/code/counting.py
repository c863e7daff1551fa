"""Exercises 3.5 and 3.6, in which students write the counts. A count is a walk, and a weight for each kind of node."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from math import factorial, perm
from typing import Any

from ....games import MNK, TicTacToe
from ...checks.buggy_search import MOVES
from ...checks.case_trees import at_every_node
from ...checks.code_question import Code
from ...checks.slips import OF_LOOPS

PLAY_ON = "You have let games go on after a win. A winning position is terminal, so nothing grows below it."
POSITIONS = "You have counted positions instead of nodes. A board that several orders of moves reach is several nodes."
BOARDS = """XXX/OO./... XOX/XOO/OXX XX./OOO/X.. XOX/OXO/OXX XOX/XOO/OX. XOX/OOX/X.. XOX/XO./O.. XO./OX./... XX./OO./...
X.O/.X./O.. XO./.X./... XOX/.../..."""
WALKS = {ways[0]: cause for cause, ways in OF_LOOPS.items()} | {
    "distinct": POSITIONS,
    "one move": "It looks only one move ahead. Each child needs a call of its own.",
}

Weights = tuple[int, int, int, int, int]  # for an unfinished game, a win for X, a win for O, a draw, and the root
GAMES, NODES, WINS = (0, 1, 1, 1, 0), (1, 1, 1, 1, 0), (0, 1, 1, 0, 0)
ONE_SIDE = "Only one player's wins are counted. X's is 1, and O's is −1."
SIGNED = "The outcomes are added up, so each of O's wins takes 1 away. Count 1 for each."
OF_GAMES: dict[Weights, str] = {
    WINS: "The draws are left out. A draw's outcome is 0, which `if` treats as false: ask whether it `is not None`.",
    (0, 0, 0, 1, 0): "The wins are left out. Every finished game counts as one.",
    **dict.fromkeys([(0, 1, 0, 0, 0), (0, 0, 1, 0, 0), (0, 1, 0, 1, 0), (0, 0, 1, 1, 0)], ONE_SIDE),
    (0, 1, -1, 0, 0): SIGNED,
    **dict.fromkeys([NODES, (1, 1, 1, 1, -1)], "That counts every node. Only a terminal node ends a game."),
    (1, 0, 0, 0, 0): "That counts the unfinished games. Only a terminal node ends a game.",
    (0, 0, 0, 0, 0): "Nothing is ever counted. Does it see that a game is finished, by `outcome()` with its brackets, "
    "and count that as 1? Are the children's counts added up?",
}
OF_NODES: dict[Weights, str] = {
    (1, 1, 1, 1, -1): "The root is left out. The position that you are given is a node too.",
    (1, 1, 1, 1, 1): "The root is counted twice.",
    (2, 2, 2, 2, -1): "Every node but the root is counted twice: as a child, and again in its own call.",
    GAMES: "Only the terminal nodes are counted. Unfinished games are nodes too, so add 1 for the position itself.",
    (1, 0, 0, 0, 0): "The terminal nodes are left out. A finished game is a node too.",
    (1, 1, 1, 0, 0): "The draws are left out. A drawn game is a node too.",
}
OF_WINS: dict[Weights, str] = {
    GAMES: "The draws are counted as wins. A draw's outcome is 0.",
    **dict.fromkeys([(0, 1, 0, 0, 0), (0, 0, 1, 0, 0)], ONE_SIDE),
    (0, 1, -1, 0, 0): SIGNED,
    (0, 0, 0, 1, 0): "The draws are counted, and not the wins.",
    (1, 1, 1, 0, 0): "Unfinished games are counted as wins. Their outcome is None, which is not 0 either.",
    (0, 0, 0, 0, 0): "No win is ever counted. Are the children's wins added up?",
}


@cache
def _met(walk: str, start: MNK) -> Counter[int | None]:
    """How many nodes with each outcome a walk meets."""
    row, met = [start], [start]
    while row and not (walk == "one move" and len(met) > 1):
        chosen = slice(-1, None) if walk == "last" else MOVES.get(walk, slice(None))
        met += (row := [position.play(move) for position in row for move in position.moves()[chosen]])
    return Counter(position.outcome() for position in (set(met) if walk == "distinct" else met))


def _count(walk: str, weights: Weights, position: MNK) -> int:
    met = _met(walk, position)
    return sum(weight * met[outcome] for weight, outcome in zip(weights, (None, 1, -1, 0), strict=False)) + weights[-1]


def _cases() -> Iterator[tuple[TicTacToe]]:
    return ((TicTacToe(board),) for board in BOARDS.split())


def games_question() -> Code:
    """Exercise 3.5."""
    return Code(
        _cases,
        partial(_count, "", GAMES),
        lambda: {
            **{partial(_count, "", weights): cause for weights, cause in OF_GAMES.items()},
            **{partial(_count, walk, GAMES): cause for walk, cause in WALKS.items() if walk not in ("first", "last")},
            lambda position: len(position.moves()) or 1: WALKS["one move"],
            lambda position: _count("", GAMES, position) if position.moves() else 0: (
                "It counts the games below each move, so a game that is over already is missed. That is one game."
            ),
            lambda position: factorial(str(position).count(".")): f"That is a factorial. {PLAY_ON}",
            lambda position: factorial(len(position.moves())): f"That is a factorial. {PLAY_ON}",
            lambda _: 1: "It always returns 1, as if only the first child counted, or the last. Is a return inside the "
            "loop, or the total overwritten? Or has `outcome()` lost its brackets, so that every game seems over?",
        },
        "Now try it on the empty board.",
        at_every_node,
    )


def census_question() -> Code:
    """Exercise 3.6."""

    def pair(nodes: Weights, wins: Weights, position: MNK, walks: tuple[str, str] = ("", "")) -> tuple[int, int]:
        return _count(walks[0], nodes, position), _count(walks[1], wins, position)

    def mistakes() -> dict[Callable[..., Any], str]:
        found: dict[Callable[..., Any], str] = {partial(pair, WINS, NODES): "Give the nodes first, and then the wins."}
        found[lambda position: (1, abs(position.outcome() or 0))] = "The children's counts are never added in."
        for walk, cause in WALKS.items():
            found |= {partial(pair, NODES, WINS, walks=each): cause for each in ((walk, walk), (walk, ""), ("", walk))}
        for nodes, one in (OF_NODES | {NODES: ""}).items():
            for wins, other in (OF_WINS | {WINS: ""}).items():
                found[partial(pair, nodes, wins)] = f"{one} {other}".strip()
        return found

    def is_never_stopped(got: Any, position: MNK) -> bool:
        empty = str(position).count(".")
        return bool(got[0] == sum(perm(empty, moves) for moves in range(empty + 1)) != _count("", NODES, position))

    return Code(
        _cases,
        partial(pair, NODES, WINS),
        mistakes,
        "On the empty board it answers parts (c) and (e) of Exercise 12.2.",
        at_every_node,
        lambda function, position: tuple(got) if isinstance(got := function(position), list) else got,
        symptoms={
            lambda got, _: isinstance(got, int): "Return a pair: the nodes, and the wins.",
            is_never_stopped: PLAY_ON,
            lambda got, position: got[0] == _count("", NODES, position): "The nodes are right. Look at the wins.",
            lambda got, position: got[1] == _count("", WINS, position): "The wins are right. Look at the nodes.",
        },
    )
