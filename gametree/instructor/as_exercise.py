"""A worksheet's question as the question of an `Exercise`."""

from collections.abc import Hashable

from ..course.checks.answer_parsing import read_values, split_list
from ..course.checks.question_types import Short
from .worksheets.questions.alphabeta import AlphaBeta
from .worksheets.questions.base import Question


def typed_question(question: Question) -> Short:
    """It asks for the telling answer, as a question bank does, and names the same mistakes as the key."""

    def read(answer: object) -> Hashable:
        if isinstance(question, AlphaBeta):
            return frozenset(split_list(answer))
        return "".join(split_list(answer)) if question.right[0].isalpha() else read_values(answer)

    slips = {read(wrong): cause for wrong, cause in question.slips.items()}
    hint = f"Work through it again. {question.typing}".strip()
    return Short({read(question.right): "That agrees with the key."}, slips, hint, read)
