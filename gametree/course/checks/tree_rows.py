"""The question that asks for the labels of one iteration of a tree, as winners or as numbers."""

from statistics import mode

from ...core.extras import side
from ...core.position import MAX, OPPONENT
from ...core.tree import Tree
from ...core.values import Value
from . import wrong_answers
from .answer_parsing import read_values, read_winners
from .question_types import Question, Verdict


def row_question(tree: Tree, iteration: int, *, winners: bool = False) -> Question:
    """Each wrong rule that gives the student's whole row is named."""
    nodes = [tree]
    for _ in range(iteration):
        nodes = [child for node in nodes for child in node.children()]
    turn = nodes[0].turn
    mover, other = side(tree, turn), side(tree, OPPONENT[turn])

    def value(fault: str, node: Tree) -> Value:
        if fault == "majority":
            return mode(value("", child) for child in node.children())
        return wrong_answers.minimax(fault, node, first=None if winners else tree.first)

    def row(fault: str) -> tuple[Value, ...]:
        return tuple(value(fault, node) for node in nodes)

    if winners:
        praise, ask = f"so a node is {other}'s only if all its children are", "has that player a winning child"
        named = {
            "swapped": f"The players are swapped: these are the labels when {side(tree, OPPONENT[tree.first])} moves "
            "first. Work out whose turn it is in each iteration.",
            "swapped:root": f"{other} has been allowed to choose here, as if {mover} would cooperate, or as if {other} "
            f"moved twice. It is {mover}'s turn.",
            "swapped:below": f"{mover} seems to move twice running. Check who chose in the iteration below.",
            "majority": "You may be going by the majority of the children, but one good move is enough.",
            "first:root": "You may be looking only at the first child of each node.",
            "last:root": "You may be looking only at the last child of each node.",
        }
    else:
        praise, ask = f"and takes the {'highest' if turn is MAX else 'lowest'} child", "what are its children worth"
        named = dict(wrong_answers.OF_MINIMAX)
        if nodes[0].depth == 1:  # with one choice to make, all three ways to take the wrong player agree
            del named["twice"], named["cooperate"]
    right, wrong = row(""), wrong_answers.answers(named, row, most=None if winners else 3)

    def judge(answer: object) -> Verdict:
        given = (read_winners if winners else read_values)(answer, len(nodes))
        if given == right:
            return Verdict(True, f"{mover} moves there, {praise}.")
        first = next(place for place, pair in enumerate(zip(given, right, strict=True), 1) if pair[0] != pair[1])
        where = f"node {first} from the left" if iteration else "the root"
        return Verdict(False, wrong.get(given, f"Look again at {where}. Whose turn is it, and {ask}?"))

    return judge
