"""The exercises of chapter 5, "Minimax at the horizon"."""

from collections.abc import Iterator

from ...analysis.checked import label, minimax
from ...core.position import MIN
from ...games import TicTacToe
from ...games.heuristics import open_lines
from ...notation import read_tree
from ..checks import terms, wrong_answers
from ..checks.answer_parsing import read_amount, read_value
from ..checks.question_types import Question, Short, Sorting
from ..checks.registry import Exercise
from ..checks.tree_rows import row_question
from .code.extras import expected_line_question
from .code.searches import horizon_question

TREE = "-3 6 1  8 -2 4  -7 5 2   -4 -1 -8  9 3 -4  0 7 -6   2 4 -9  -1 3 1  6 -4 8"
JUDGED, SEARCHED = "X.O/.X./...", "..O/O.X/.XX"


def _threshold() -> Question:
    def best(x: int) -> list[object]:
        return label([[4, 7], [9, x, 6]]).best_moves

    only = next(x for x in range(20) if best(x) == [1])
    return Short(
        {only: "From there up to 6, Black's best reply on the right is x. Beyond 6, raising x changes nothing."},
        {
            only - 1: "With that x the two moves tie. The right one must be better.",
            8: "You have compared with the 7, as if Black would cooperate. What is the left move worth?",
            **dict.fromkeys((6, 7), "That is enough, but it is not the smallest. What is the left move worth?"),
        },
        "Label the left node first. Then ask what Black does on the right if x is small.",
        read_amount,
    )


def exercises() -> Iterator[Exercise]:
    """In the order of the notebook."""
    tree, judged, searched = read_tree(TREE, branching=3), TicTacToe(JUDGED), TicTacToe(SEARCHED)
    lines, value = judged.lines().values(), open_lines(judged)
    ours, theirs = (sum(other not in line for line in lines) for other in "OX")
    every = wrong_answers.OF_HORIZON | wrong_answers.OF_MINIMAX
    in_search = {fault: every[fault] for fault in ("deeper", "shallower", "cooperate")}
    question: Question
    yield Exercise("5.1a", "row_2", 1, row_question(tree, 2), f"{terms.ROW}|iteration 2")
    yield Exercise("5.1b", "row_1", 1, row_question(tree, 1), f"{terms.ROW}|iteration 1")
    yield Exercise("5.1c", "black_first_value", 2, row_question(tree.with_first(MIN), 0), terms.VALUE)
    question = Sorting(
        "IEIE",
        {"internal": "Do you need to imagine any move to tell?", "external": "Can you tell without trying any moves?"},
        "A heuristic uses the internal ones, and search turns them into external ones.",
    )
    yield Exercise("5.2", "features", 1, question, "features?|letters?")
    question = Short(
        {value: f"X has {ours} open lines and O has {theirs}."},
        {
            -value: wrong_answers.OF_HORIZON["wrong side"],
            ours - theirs: "That is the difference in lines. Each counts a tenth, so that a real win is worth more.",
            ours / 10: "Those are X's lines. Take away O's.",
        },
        "Go through the three rows, the three columns and the two diagonals. An empty line is open to both.",
        read_value,
    )
    yield Exercise("5.3", "guess", 1, question, f"{terms.VALUE}|heuristic|guess")
    question = Short(
        {minimax(searched, 2, open_lines): "The value comes from the horizon, not from the board as it stands."},
        wrong_answers.answers(in_search, lambda fault: wrong_answers.minimax(fault, searched, 2, open_lines)),
        "Which moves lose immediately? For any other, judge the board after each reply, and let X choose.",
        read_value,
    )
    yield Exercise("5.4", "depth_2_value", 3, question, f"depth 2|{terms.VALUE}")
    yield Exercise("5.5", "smallest_x", 3, _threshold(), f"x|whole|{terms.FEWEST}")
    yield Exercise("5.6", "lookahead", 4, horizon_question())
    yield Exercise("5.7", "expected_line", 4, expected_line_question(), extra=True)
