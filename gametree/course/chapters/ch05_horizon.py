"""The exercises of chapter 5, "Minimax at the horizon"."""

from ...analysis.checked import label, minimax
from ...core.extras import side
from ...core.position import MAX, MIN
from ...core.tree import Tree
from ...core.values import Value
from ...games import TicTacToe
from ...games.heuristics import open_lines
from ...notation import read_tree
from ..checks import wrong_answers
from ..checks.answer_parsing import read_amount, read_value, read_values
from ..checks.code_question import Code
from ..checks.question_types import Question, Short, Sorting, Verdict
from .search_exercises import horizon_question

TREE = "-3 6 1  8 -2 4  -7 5 2   -4 -1 -8  9 3 -4  0 7 -6   2 4 -9  -1 3 1  6 -4 8"
JUDGED, SEARCHED = "X.O/.X./...", "..O/O.X/.XX"


def row_question(tree: Tree, iteration: int) -> Question:
    """Label one iteration with numbers."""
    nodes = [tree]
    for _ in range(iteration):
        nodes = [child for node in nodes for child in node.children()]
    turn = nodes[0].turn
    mover, best = side(tree, turn), "highest" if turn is MAX else "lowest"

    def row(fault: str) -> tuple[Value, ...]:
        return tuple(wrong_answers.minimax(fault, node, first=tree.first) for node in nodes)

    named = dict(wrong_answers.OF_MINIMAX)
    if nodes[0].depth == 1:  # with one choice to make, all three ways to take the wrong player agree
        del named["twice"], named["cooperate"]
    wrong = wrong_answers.answers(named, row)

    def judge(answer: object) -> Verdict:
        given = read_values(answer, len(nodes))
        if given == row(""):
            return Verdict(True, f"{mover} moves there, and takes the {best} child.")
        first = next(place for place, pair in enumerate(zip(given, row(""), strict=True), 1) if pair[0] != pair[1])
        where = f"node {first} from the left" if iteration else "the root"
        return Verdict(
            False, wrong.get(given, f"Look again at {where}. Whose turn is it, and what are its children worth?")
        )

    return judge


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


def questions() -> dict[str, Question | Code]:
    """The questions, in the order of the notebook."""
    tree, judged, searched = read_tree(TREE, branching=3), TicTacToe(JUDGED), TicTacToe(SEARCHED)
    lines, value = judged.lines().values(), open_lines(judged)
    ours, theirs = (sum(other not in line for line in lines) for other in "OX")
    every = wrong_answers.OF_HORIZON | wrong_answers.OF_MINIMAX
    in_search = {fault: every[fault] for fault in ("deeper", "shallower", "cooperate")}
    return {
        "5.1a": row_question(tree, 2),
        "5.1b": row_question(tree, 1),
        "5.1c": row_question(tree.with_first(MIN), 0),
        "5.2": Sorting(
            "IEIE",
            {
                "internal": "Do you need to imagine any move to tell?",
                "external": "Can you tell without trying any moves?",
            },
            "A heuristic uses the internal ones, and search turns them into external ones.",
        ),
        "5.3": Short(
            {value: f"X has {ours} open lines and O has {theirs}."},
            {
                -value: wrong_answers.OF_HORIZON["wrong side"],
                ours
                - theirs: "That is the difference in lines. Each counts a tenth, so that a real win is worth more.",
                ours / 10: "Those are X's lines. Take away O's.",
            },
            "Go through the three rows, the three columns and the two diagonals. An empty line is open to both.",
            read_value,
        ),
        "5.4": Short(
            {minimax(searched, 2, open_lines): "The value comes from the horizon, not from the board as it stands."},
            wrong_answers.answers(in_search, lambda fault: wrong_answers.minimax(fault, searched, 2, open_lines)),
            "Which moves lose at once? For any other, judge the board after each reply, and let the replier choose.",
            read_value,
        ),
        "5.5": _threshold(),
        "5.6": horizon_question(),
    }
