"""The exercises of chapter 2, "A simple game"."""

from collections.abc import Iterator

from ...analysis.checked import label, strategy
from ...analysis.sample_trees import simple_game
from ...core.extras import side
from ...core.position import MAX, MIN, Player
from ...core.tree import Tree
from ...notation import read_tree
from ..checks import terms
from ..checks.answer_parsing import read_yes_no
from ..checks.question_types import Question, Short
from ..checks.registry import Exercise
from ..checks.tree_rows import row_question
from .code.labelling import winner_question

SECOND_GAME = "WBB BWB BBW   WWB BBB WWW   BBB BBB WBW"


def _can_win(tree: Tree, player: Player, praise: str, hint: str) -> Short:
    return Short({label(tree, player).winner == side(tree, player): praise}, {}, hint, read_yes_no)


def _flips_that_matter(tree: Tree) -> int:
    leaves, value = list(tree.leaves()), label(tree).value
    flipped = ([*leaves[:i], -leaf, *leaves[i + 1 :]] for i, leaf in enumerate(leaves))
    return sum(label(read_tree(row, branching=3)).value != value for row in flipped)


def exercises() -> Iterator[Exercise]:
    """In the order of the notebook."""
    game, second = simple_game(), read_tree(SECOND_GAME, branching=3)
    black_first, plan, deeper = game.with_first(MIN), strategy(game), 3 ** (5 // 2)
    question: Question
    words = f"{terms.ROW}|iteration 2"
    yield Exercise("12.1a", "black_first_row_2", 1, row_question(black_first, 2, winners=True), words)
    words = f"{terms.ROW}|iteration 1"
    yield Exercise("12.1b", "black_first_row_1", 1, row_question(black_first, 1, winners=True), words)
    question = _can_win(
        game,
        MIN,
        "White could force a win by moving first, and so can Black: in this game the toss decides.",
        "You may be reading the labels made for White moving first. Label the root from your own iteration 1, "
        "and remember that the player to move needs only one good child.",
    )
    words = f"(?:an? )?(?:{terms.WINS})|black|(?:to the )?right|white (?:loses|cannot win)"
    yield Exercise("12.1c", "black_can_win", 1, question, words)
    yield Exercise("2.1a", "new_game_row_2", 1, row_question(second, 2, winners=True), f"{terms.ROW}|iteration 2")
    yield Exercise("2.1b", "new_game_row_1", 1, row_question(second, 1, winners=True), f"{terms.ROW}|iteration 1")
    question = _can_win(
        second,
        MAX,
        "Most of the leaves are Black's, and it makes no difference.",
        "You may be counting leaves. Ask whether White can steer to a winning one, whatever Black does.",
    )
    words = f"(?:an? )?(?:{terms.WINS})|white|(?:to the )?left|black (?:loses|cannot win)"
    yield Exercise("2.1c", "white_can_win", 1, question, words)
    question = Short(
        {deeper: "Only the opponent's turns multiply the branches."},
        {
            3**5: "That is the whole tree. A strategy keeps just one move at each of White's turns.",
            3**3: "You have kept every move of White's and one of Black's. It is the other way round.",
            1: "That is one line of play, as if Black would cooperate. A strategy must meet every reply.",
            3 + 3: "Black's choices multiply, they do not add: each first reply leads to its own second replies.",
            plan.nodes_by_iteration[-1]: "That is for three iterations. How many turns does Black get in five?",
        },
        "Go down one iteration at a time. At White's turns the number of branches stays the same. And at Black's?",
    )
    yield Exercise("2.2", "strategy_leaves", 2, question, f"{terms.LEAVES}|{terms.BOARDS}|strategy")
    question = Short(
        {_flips_that_matter(game): "Each is the only W under a node that Black can steer to."},
        {
            plan.nodes_by_iteration[-1]: "That is how many leaves the strategy has. If one is flipped, "
            "might White have another leaf to move to?",
            list(game.leaves()).count(1): "That is all of White's leaves, even those that White never goes near.",
            0: "White has only one winning first move. Could a single flip spoil it?",
        },
        "Only leaves under White's winning first move can matter. Which of those have no stand-in?",
    )
    words = f"(?:out )?of (?:the )?27|of them|{terms.LEAVES}|flips?|matter"
    yield Exercise("2.3", "leaves_that_matter", 3, question, words)
    yield Exercise("2.4", "winner", 4, winner_question())
