"""The exercises of chapter 10, "Bring your own game"."""

from collections.abc import Iterator
from typing import Any

from ...analysis.checked import expectiminimax, label
from ...core.position import MIN
from ...engine.solver import solve
from ...games import Nim, Reversi
from ...games.heuristics import count_pieces
from ...support.exact import exact
from ..checks import terms
from ..checks.answer_parsing import read_share, read_value, read_values
from ..checks.question_types import Question, Short, Sorting, Verdict
from ..checks.registry import Exercise
from .code.strip_game import strip_question

GAMBLE: Any = [[2, 5], {"chance": [[0.75, [0, 4]], [0.25, [12, 16]]]}]
DISCS, SQUARE = "X..X./.O.O./..OO./XOO.O/...O.", 19


def nim_question(start: Nim, praise: str) -> Question:
    """Which rows to leave, in order to win."""

    def judge(answer: object) -> Verdict:
        left = read_values(answer, len(start.rows))
        children = {tuple(sorted(child.rows)): child for child in map(start.play, start.moves())}
        child = children.get(tuple(sorted(left)))  # type: ignore[arg-type]
        if child is None:
            return Verdict(False, "No move leaves that. Take at least one match, from one row only.")
        reply: Any = solve(child)
        if reply.value > 0:
            return Verdict(True, praise)
        rows = ", ".join(map(str, child.play(reply.move).rows))
        other_rule = solve(Nim(child.rows, misere=not start.misere, turn=MIN)).value > 0
        slip = f" It would win if the last match {'won' if start.misere else 'lost'}." * other_rule
        return Verdict(False, f"Your opponent then leaves you {rows}, and you cannot win from there.{slip}")

    return judge


def exercises() -> Iterator[Exercise]:
    """In the order of the notebook."""
    board = Reversi(5, board=DISCS, turn="X")
    flips = (count_pieces(board.play(SQUARE)) - count_pieces(board) - 1) // 2
    (_, low), (_, high) = GAMBLE[1]["chance"]
    worths = min(low), min(high)
    even = next(p / 100 for p in range(101) if exact(p / 100) * 11 + (1 - exact(p / 100)) * 1 >= 3)
    question: Question
    question = nim_question(Nim(2, 4, 5), "In binary the rows are now 1, 100 and 101, and every column is even.")
    yield Exercise("10.1", "rows_left", 1, question, terms.NIM)
    question = nim_question(
        Nim(1, 1, 4, misere=True), "Three single matches go in turn, and your opponent gets the last."
    )
    yield Exercise("10.2", "misere_rows_left", 2, question, terms.NIM)
    question = Short(
        {flips: "The lines that end at an empty square or at the edge trap nothing."},
        {
            flips + 1: "You may have counted the new disc, or a line with no X at its far end.",
            flips + 2: "You may have counted lines that run off the edge. A line needs an X at its far end.",
            flips - 2: "You have missed a line. The diagonals count too.",
            2: "That is one line. Every line that the new disc closes is turned.",
        },
        "Go out from the square in each of the eight directions. Do you meet some Os, and then an X?",
    )
    words = "dis[ck]s?|pieces?|stones?|counters?|(?:of )?o(?:['’]?s)?|turn(?:s|ed)(?: over)?|flip(?:s|ped)?"
    yield Exercise("10.3", "turned", 1, question, words)
    question = Short(
        {expectiminimax(GAMBLE): "White takes the gamble, though it usually ends in 0."},
        {
            sum(worths) / 2: "You have averaged the two branches as if they were equally likely.",
            max(worths): "You have let chance cooperate with White. It goes by its odds.",
            label(GAMBLE[0], MIN).value: "That is the left move. What is the chance node worth, on average?",
            0.75 * max(low) + 0.25 * max(high): "You have let White move twice. After the chance node, Black moves.",
            0.25 * worths[0] + 0.75 * worths[1]: "You have swapped the odds of the two branches.",
        },
        "Label Black's three nodes first. Then weight the two under the chance node by their odds.",
        read_value,
    )
    yield Exercise("10.4", "root_value", 2, question, f"{terms.VALUE}|expected|(?:on )?average")
    question = Short(
        {even: "Below that take the 3, and above it gamble."},
        {
            round(1 - even, 2): "That is the chance of the 1.",
            0.5: "At even odds the gamble is worth 6. It needs to be worth only 3.",
            0.3: "You may have left out the 1 that you get anyway. The gamble adds 10, and needs to add only 2.",
        },
        "With a chance p of the 11, the gamble is worth 1 + 10 × p.",
        read_share,
    )
    yield Exercise("10.5", "chance_of_eleven", 3, question, "chance|probability|p|of (?:getting )?(?:the )?11")
    question = Sorting(
        "MENEN",
        {
            "minimax": "Is anything hidden, or left to luck?",
            "expectiminimax": "Nothing is hidden. But do the players decide all that happens?",
            "neither": "Can both players see everything, and is each one's gain the other's loss?",
        },
        "Luck is no problem, if everyone knows the odds. Hidden cards and shared interests are problems.",
    )
    yield Exercise("10.6", "methods", 2, question, "letters?|methods?")
    yield Exercise("10.7", "Strip", 5, strip_question())
