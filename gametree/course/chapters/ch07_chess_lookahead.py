"""The exercises of chapter 7, "Chess lookahead"."""

from collections.abc import Iterator

from ...core.position import MAX
from ...core.values import Value
from ...engine.deepening import Result, rank, search
from ...games.chess import Chess, material
from ...games.chess.draws_and_mates import MATE, write_score
from ...render.picture import diagram
from ..checks import terms, wrong_answers
from ..checks.answer_parsing import read_value
from ..checks.chess_answers import read_chess_move
from ..checks.question_types import Question, Short, Verdict
from ..checks.registry import Exercise
from .code.chess_functions import MISCOUNTS, material_question, one_ply_question

COUNTED = "r3r1k1/pp3pp1/2n5/8/8/5Q2/PPP2PPP/6K1 b - - 0 1"
TEMPTING = "4k3/8/2p5/3r4/p7/8/8/3QK3 w - - 0 1"
CORNERED = "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1"
GREED = "4k3/2p5/3n4/8/8/8/7P/3RK3 w - - 0 1"


def move_question(
    fen: str, depth: int, praise: str, hint: str, wanted: Value | None = None, *, tell_value: bool = True
) -> Question:
    """Find a move that has the `wanted` value at this depth, by default the best.

    A wrong one is shown its line. Turn off `tell_value` if a later question asks for a value in the same position.
    """
    position = Chess(fen)
    ranked = rank(position, depth)
    wanted = ranked[0].value if wanted is None else wanted

    def judge(answer: object) -> Verdict:
        move = read_chess_move(position, answer)
        found: Result = next(each for each in ranked if each.move == move)
        picture = diagram(position, found.line, size=30)
        if found.value == wanted:
            return Verdict(True, praise, picture)
        value = write_score(found.value) if tell_value else "less than another move"
        worth = f"That is worth {value}, after {found.text}."
        return Verdict(False, f"{worth} {hint}", picture)

    return judge


def exercises() -> Iterator[Exercise]:
    """In the order of the notebook."""
    counted, tempting, greed = Chess(COUNTED), Chess(TEMPTING), Chess(GREED)
    horizon = {fault: wrong_answers.OF_HORIZON[fault] for fault in ("shallower", "deeper")}
    by_depth = wrong_answers.answers(horizon, lambda fault: search(tempting, 1 if fault == "shallower" else 3).value)
    plies = 2 * 3 - 1
    question: Question
    question = Short(
        {material(counted): "White has the only queen, and is still behind."},
        {count(counted.squares(), counted.turn is MAX): cause for count, cause in reversed(MISCOUNTS.items())},
        "Add up White's pieces and then Black's. Do not count the kings.",
        read_value,
    )
    yield Exercise("7.1", "material", 1, question, terms.MATERIAL)
    question = move_question(
        TEMPTING, 1, "It captures the most, and looks no further.", "Which capture wins the most?", tell_value=False
    )
    yield Exercise("7.2a", "depth_1_move", 1, question, terms.MOVE)
    question = move_question(
        TEMPTING, 2, "The pawn is worth little, but nothing guards it.", "Which piece is not guarded?", tell_value=False
    )
    yield Exercise("7.2b", "depth_2_move", 1, question, terms.MOVE)
    question = Short(
        {search(tempting, 2).value: "A value counts all that is on the board, not only what has changed."},
        by_depth | {1: "That is what White gains. Count everything that is left on the board."},
        "Make White's best move and Black's best reply, and then count.",
        read_value,
    )
    yield Exercise("7.2c", "depth_2_value", 2, question, terms.MATERIAL)
    question = Short(
        {plies: "Black moves three times, and White twice in between."},
        {3: "White's replies are plies too.", plies + 1: "The search sees a mate on the horizon itself."},
        "Write out the moves in turn, up to the mate, and count them.",
    )
    yield Exercise("7.3a", "smallest_depth", 1, question, terms.DEPTH)
    question = Short(
        {plies - MATE: "Each ply costs a point, so the winner hurries and the loser delays."},
        {
            MATE - plies: "You may have given the value from Black's side. Values are always from White's.",
            3 - MATE: "You may have counted Black's moves. The value counts plies, which are both players' moves.",
            -MATE: "That is a mate right now. If the plies did not count, a slow win would equal a quick one.",
        },
        "Start from what a mate is worth, and remember that each ply costs the winner a point.",
        read_value,
    )
    yield Exercise("7.3b", "mate_value", 2, question, terms.VALUE)
    question = move_question(
        CORNERED,
        1,
        "Black is not in check and cannot move. That is stalemate: a draw, and not a win.",
        "Look for a move that leaves Black no move at all, without giving check.",
        wanted=0,
    )
    yield Exercise("7.4", "drawing_move", 2, question, terms.MOVE)
    question = Short(
        {search(greed, 1, quiescence=True).value: "White can capture the knight, but would lose more than it gains."},
        {search(greed, 1).value: "That is the value without quiescence. What does Black do after the last capture?"},
        "With quiescence, the search sees the recapture. Would White still capture the knight?",
        read_value,
    )
    yield Exercise("7.5", "quiet_value", 3, question, terms.MATERIAL)
    yield Exercise("7.6", "evaluate", 3, material_question())
    yield Exercise("7.7", "one_ply", 5, one_ply_question())
