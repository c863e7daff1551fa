"""The extra code exercises of chapters 4 to 6, which no copy of a chapter's own code will pass."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

from ....core.label import label
from ....core.position import MAX, Move, Player
from ....games import MNK, TicTacToe
from ....games.heuristics import open_lines
from ....notation import read_tree
from ....render.picture import draw
from ...checks.buggy_search import best_moves, search
from ...checks.case_trees import Log, TreePosition, at_every_node, tree_arguments, trees
from ...checks.code_question import Code
from ...checks.slips import UNPRUNED
from ...checks.wrong_answers import OF_MINIMAX
from .searches import ENDINGS, OPENINGS, SQUARES, Work

OF_SIDES = {
    "swapped": OF_MINIMAX["swapped"],
    "swapped:min": f"{OF_MINIMAX['cooperate']} It chooses as the maximiser at every node.",
    "swapped:max": f"{OF_MINIMAX['cooperate']} It chooses as the minimiser at every node.",
}


def perfect_games_question() -> Code:
    """Exercise 4.9."""

    def count(chosen: Callable[[MNK], list[Move]], position: MNK, draws: int = 1) -> int:
        if (outcome := position.outcome()) is not None:
            return 1 if outcome else draws
        return sum(count(chosen, position.play(move), draws) for move in chosen(position))

    perfect = partial(best_moves, "")
    return Code(
        lambda: [(TicTacToe(board),) for board in (*ENDINGS, ".XO/X../...", "X../.O./..X")],
        partial(count, perfect),
        lambda: {
            **{partial(count, partial(best_moves, slip)): cause for slip, cause in OF_SIDES.items()},
            partial(count, MNK.moves): "That counts every game. Leave out the moves that are worse than the best.",
            partial(count, lambda node: perfect(node)[:1]): "Only one best move counts. Add up all that are as good.",
            partial(count, perfect, draws=0): "The draws are left out. A drawn game can be played perfectly too.",
            lambda position: len(perfect(position)) or 1: "That counts the perfect moves. Add up the games below them.",
            lambda position: search("", position).value: "That is the minimax value. Return the number of games.",
        },
        "Now try it on the empty board.",
        at_every_node,
    )


def expected_line_question() -> Code:
    """Exercise 5.7."""

    def line(slips: str, position: MNK, depth: int, heuristic: Any, tie: int = 0) -> list[Move]:
        moves = best_moves(slips, position, depth=depth, heuristic=heuristic)
        return [moves[tie], *line(slips, position.play(moves[tie]), depth - 1, heuristic, tie)] if moves else []

    right = partial(line, "")
    boards = map(TicTacToe, (*ENDINGS, *OPENINGS))
    cases = [(board, depth, guess) for depth, board, guess in product(range(4), boards, (open_lines, SQUARES))]
    return Code(
        lambda: cases,
        right,
        lambda: {
            **{partial(line, slip): cause for slip, cause in OF_SIDES.items()},
            partial(right, tie=-1): "Of equal moves it takes the last. Change the best only for a better value.",
            lambda *case: right(*case)[:1]: "That is only the first move. Add the line that its child returns.",
            lambda *case: right(*case)[::-1]: "The line is backwards. Put the move in front of its child's line.",
            lambda board, depth, guess: right(board, depth + 1, guess): "The depth is off by one: it looks too far.",
            lambda board, depth, guess: right(board, max(0, depth - 1), guess): (
                "The depth is off by one: it stops too soon."
            ),
        },
        "That is the thick line in the chapter's trees.",
        observe=lambda function, *case: list(got) if isinstance(got := function(*case), tuple) else got,
        symptoms={
            lambda got, *_: not isinstance(got, list): "Return a list of moves.",
            lambda got, *_: any(isinstance(part, list) for part in got): "Return the moves alone, in one flat list.",
        },
        hint="Does each node keep the line of its best child, and the first of equal ones?",
    )


def can_reach_question() -> Code:
    """Exercise 6.10."""

    def reaches(slip: str, node: Any, target: int) -> bool:
        if (outcome := node.outcome()) is not None:
            return bool(outcome > target if slip == "above" else outcome >= target)
        answers = (reaches(slip, node.play(move), target) for move in node.moves())
        is_swapped = slip in ("swapped", "swapped:max" if node.turn is MAX else "swapped:min")
        return (any if (node.turn is MAX) != is_swapped else all)(list(answers) if slip == "unpruned" else answers)

    def observe(function: Callable[..., Any], tree: Any, turn: Player, target: int) -> Work | None:
        got = function(TreePosition(tree, turn, seen := Log()), target)
        reaches("", TreePosition(tree, turn, needed := Log()), target)
        return None if got is None else Work(got, len(seen.leaves.keys() - needed.leaves.keys()))

    def program(slip: str, *case: Any) -> Work | None:
        return observe(partial(reaches, slip), *case)

    causes = OF_SIDES | {
        "above": "A value that is equal to the target reaches it.",
        "unpruned": f"{UNPRUNED}. Stop at the first child that decides the answer.",
    }
    return Code(
        lambda: [(*case, target) for case in trees()[:90] for target in (-1, 2)],
        partial(program, ""),
        lambda: {
            **{partial(program, slip): cause for slip, cause in causes.items()},
            partial(observe, lambda root, target: search("prune", root).value >= target): (
                "That is alpha-beta, which finds the exact value. A yes or a no needs fewer leaves."
            ),
        },
        "It asks less than alpha-beta does, and so it can skip more.",
        lambda _, __, tree, turn, target: [("The true values", draw(label(read_tree(tree, first=turn))))],
        observe,
        symptoms={
            lambda got, *_: not isinstance(got.value, bool): "Return True or False, and not a value.",
            lambda got, *case: got.value == reaches("", TreePosition(*case[:2]), case[2]): (
                "The answer is right, but it looks at a leaf after the answer is certain."
            ),
        },
        arguments=lambda tree, turn, target: f"{tree_arguments(tree, turn)}, and the target {target}",
    )
