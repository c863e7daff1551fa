"""The exercises of chapter 2, "A simple game"."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from ...analysis.checked import label, strategy
from ...analysis.sample_trees import simple_game
from ...core.extras import side
from ...core.position import MAX, MIN, OPPONENT, Player
from ...core.tree import Tree
from ...core.values import Value
from ...notation import read_tree
from ..checks.answer_parsing import read_winners, read_yes_no
from ..checks.code_question import Code
from ..checks.question_types import Question, Short, Verdict
from ..checks.wrong_answers import either
from .ch02_code import winner_question

SECOND_GAME = "WBB BWB BBW   WWB BBB WWW   BBB BBB WBW"
Rule = Callable[[Sequence[Any]], Any]


def _majority(children: Sequence[Value]) -> Value:
    return Counter(children).most_common(1)[0][0]


def row_question(tree: Tree, iteration: int) -> Question:
    """Label one iteration. Each wrong rule that gives the student's whole row is named."""
    labelled = label(tree)
    row, below = labelled.rows[iteration], labelled.rows[iteration + 1]
    turn = row.turns[0]
    mover, other = side(tree, turn), side(tree, OPPONENT[turn])
    swapped = label(tree, OPPONENT[tree.first]).rows

    def by_rule(rule: Rule, children: Sequence[Value] = below.values) -> tuple[Value, ...]:
        return tuple(rule(children[row.starts[i] : row.starts[i + 1]]) for i in range(len(row.values)))

    own, opposite = (max, min) if turn is MAX else (min, max)
    mistakes = {
        f"The players are swapped: these are the labels when {side(tree, OPPONENT[tree.first])} moves first. "
        "Work out whose turn it is in each iteration.": tuple(swapped[iteration].values),
        f"{other} has been allowed to choose here, as if {mover} would cooperate, or as if {other} moved twice. "
        f"It is {mover}'s turn.": by_rule(opposite),
        f"{mover} seems to move twice running. Check who chose in the iteration below.": by_rule(
            own, swapped[iteration + 1].values
        ),
        "You may be going by the majority of the children, but one good move is enough.": by_rule(_majority),
        "You may be looking only at the first child of each node.": by_rule(lambda children: children[0]),
        "You may be looking only at the last child of each node.": by_rule(lambda children: children[-1]),
    }

    def judge(answer: object) -> Verdict:
        given = read_winners(answer, len(row.values))
        wrong = [i for i, (mine, true) in enumerate(zip(given, row.values, strict=True), 1) if mine != true]
        if not wrong:
            return Verdict(True, f"{mover} moves there, so a node is {other}'s only if all its children are.")
        likely = [message for message, result in mistakes.items() if result == given]
        hint = f"Look again at node {wrong[0]} from the left. Whose turn is it, and has that player a winning child?"
        return Verdict(False, either(likely) or hint)

    return judge


def _can_win(tree: Tree, player: Player, praise: str, hint: str) -> Short:
    return Short({label(tree, player).winner == side(tree, player): praise}, {}, hint, read_yes_no)


def _flips_that_matter(tree: Tree) -> int:
    leaves, value = list(tree.leaves()), label(tree).value
    flipped = ([*leaves[:i], -leaf, *leaves[i + 1 :]] for i, leaf in enumerate(leaves))
    return sum(label(read_tree(row, branching=3)).value != value for row in flipped)


def questions() -> dict[str, Question | Code]:
    """The questions, in the order of the notebook."""
    game, second = simple_game(), read_tree(SECOND_GAME, branching=3)
    black_first, plan, deeper = game.with_first(MIN), strategy(game), 3 ** (5 // 2)
    return {
        "12.1a": row_question(black_first, 2),
        "12.1b": row_question(black_first, 1),
        "12.1c": _can_win(
            game,
            MIN,
            "White could force a win by moving first, and so can Black: in this game the toss decides.",
            "You may be reading the labels made for White moving first. Label the root from your own iteration 1, "
            "and remember that the player to move needs only one good child.",
        ),
        "2.1a": row_question(second, 2),
        "2.1b": row_question(second, 1),
        "2.1c": _can_win(
            second,
            MAX,
            "Most of the leaves are Black's, and it makes no difference.",
            "You may be counting leaves. Ask whether White can steer to a winning one, whatever Black does.",
        ),
        "2.2": Short(
            {deeper: "Only the opponent's turns multiply the branches."},
            {
                3**5: "That is the whole tree. A strategy keeps just one move at each of White's turns.",
                3**3: "You have kept every move of White's and one of Black's. It is the other way round.",
                1: "That is one line of play, as if Black would cooperate. A strategy must meet every reply.",
                3 + 3: "Black's choices multiply, they do not add: each first reply leads to its own second replies.",
                plan.nodes_by_iteration[-1]: "That is for three iterations. How many turns does Black get in five?",
            },
            "Go down one iteration at a time. At White's turns the number of branches stays the same. And at Black's?",
        ),
        "2.3": Short(
            {_flips_that_matter(game): "Each is the only W under a node that Black can steer to."},
            {
                plan.nodes_by_iteration[-1]: "That is how many leaves the strategy has. If one is flipped, "
                "might White have another leaf to move to?",
                list(game.leaves()).count(1): "That is all of White's leaves, even those that White never goes near.",
                0: "White has only one winning first move. Could a single flip spoil it?",
            },
            "Only leaves under White's winning first move can matter. Which of those have no stand-in?",
        ),
        "2.4": winner_question(),
    }
