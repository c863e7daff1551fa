"""Exercise 2.4, in which students write the labelling: minimax on trees of W and B."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from random import Random
from typing import Any

from ....notation.names import read_player
from ...checks.buggy_search import search
from ...checks.case_trees import TreePosition, at_every_node
from ...checks.code_question import Code
from ...checks.slips import OF_LOOPS, OF_TURNS, programs

OF_LEAVES = {
    "A leaf is taken for a win by the other player. A leaf is its own winner.": ["wrong end"],
    "A leaf's winner depends on whose turn it is. A leaf is its own winner.": ["wrong end:min", "wrong end:max"],
    "A child's result is turned round. It is a winner's letter, whoever was to move.": ["no minus"],
    "It returns the loser, and not the winner.": ["negated"],
}


def _winner(slips: str, tree: Any, player: str) -> str:
    def numbers(node: Any) -> Any:
        return list(map(numbers, node)) if isinstance(node, list) else 1 if node == "W" else -1

    return "W" if search(slips, TreePosition(numbers(tree), read_player(player))).value > 0 else "B"


def _by_rule(rule: Callable[[list[str], str], str], tree: Any, player: str) -> str:
    """The winner if each node's is what the rule makes of its children's and of the player to move."""
    return rule([_by_rule(rule, child, _other(player)) for child in tree], player) if isinstance(tree, list) else tree


def _other(player: str) -> str:
    return "B" if player == "W" else "W"


def _mistakes() -> dict[Callable[..., Any], str]:
    def majority(tie: Callable[[str], str], results: list[str], player: str) -> str:
        return tie(player) if 2 * results.count("W") == len(results) else max(results, key=results.count)

    def by_turn(tree: Any, player: str) -> str:
        wins = isinstance(tree, str) or any(by_turn(child, _other(player)) == player for child in tree)
        return player if wins else _other(player)

    found = programs(OF_TURNS | OF_LOOPS | OF_LEAVES, [""], _winner)
    for tie in (str, _other, lambda _: "W", lambda _: "B"):
        found[partial(_by_rule, partial(majority, tie))] = "It goes by the majority, but one good move is enough."
    return found | {
        by_turn: "A leaf goes to the player whose turn it is. A leaf is its own winner.",
        lambda tree, player: player: "It always gives the player to move. Is a result tested with `if`, and no `==`?",
        lambda tree, player: player if isinstance(tree, list) else tree: (
            "The player to move always wins. Is a child's result tested with `if`, and no `==`?"
        ),
        lambda tree, player: tree if isinstance(tree, str) else player if player in tree else _other(player): (
            "It looks only at children that are leaves. A child that is a list needs a call of its own."
        ),
    }


def _ragged(depth: int, rng: Random) -> Any:
    if depth == 0 or rng.random() < 0.25:
        return rng.choice("WB")
    return [_ragged(depth - 1, rng) for _ in range(rng.randint(1, 3))]


def _cases() -> Iterator[tuple[Any, str]]:
    rng = Random(0)
    trees = {str(tree): tree for tree in (_ragged(depth, rng) for depth in (1, 2, 3, 4) for _ in range(30))}
    return ((trees[text], player) for text, player in product(sorted(trees, key=len), "WB"))


def winner_question() -> Code:
    """Exercise 2.4."""
    return Code(
        _cases,
        partial(_winner, ""),
        _mistakes,
        "With numbers in place of winners, this same recursion is minimax.",
        at_every_node,
        symptoms={
            lambda got, *_: isinstance(got, int): 'Return the letter "W" or "B", and not a number, True or False.',
            lambda _, tree, __: isinstance(tree, str): "The whole tree may be one leaf, which is its own winner.",
        },
    )
