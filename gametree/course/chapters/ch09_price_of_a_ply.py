"""The exercises of chapter 9, "The price of a ply"."""

from collections.abc import Callable, Iterator
from functools import partial
from math import log, log2, log10

from ...games import Go
from ..checks.answer_parsing import read_amount, read_share
from ..checks.code_question import Code
from ..checks.question_types import Question, Short, Sorting
from ..checks.registry import Exercise

FACTOR = 8
ENDED = ".X.O./XX.OO/.XXO./.XOOO/.XO.."


def _rounded(formula: Callable[[float], float | None], score: float) -> int | None:
    return None if (lead := formula(score)) is None else round(lead)


def _lead_question() -> Code:
    """Exercise 9.7."""
    slips: dict[Callable[[float], float], str] = {
        lambda s: 400 * log(s / (1 - s)): "You may have used the natural logarithm. This needs math.log10.",
        lambda s: 400 * log2(s / (1 - s)): "You may have used the logarithm to base 2. This needs math.log10.",
        lambda s: 400 * log10((1 - s) / s): "The sign is the wrong way round: a score above a half is a lead.",
        lambda s: abs(400 * log10(s / (1 - s))): "The sign is lost: a score below a half gives a lead below 0.",
        **dict.fromkeys(
            (lambda s: 400 * log10(s), lambda s: -400 * log10(s), lambda s: -400 * log10(1 - s)),
            "You may have taken the logarithm of the score, and not of the odds, which are score / (1 - score).",
        ),
        **dict.fromkeys(
            (lambda s: log10(s / (1 - s)), lambda s: log10(s / (1 - s)) / 400),
            "The logarithm must be multiplied by 400.",
        ),
        lambda s: 400 * log10(s) - log10(1 - s): "Only one logarithm is multiplied by 400. Are brackets missing?",
        lambda s: 400 * s / (1 - s): "The logarithm is missing. It undoes the power of 10.",
        lambda s: 400 * log10(s) / log10(1 - s): "Divide inside the logarithm, and not one logarithm by another.",
        lambda s: -400 * log10(1 / s + 1): "A sign is lost on the way: 10 ** (-d / 400) is 1 / score - 1.",
        lambda s: 1 / (1 + 10 ** (-s / 400)): "That is the formula as it is given. Solve it for `d`.",
    }
    return Code(
        lambda: ((score,) for score in (0.5, 0.75, 0.25, 0.9, 0.99)),
        partial(_rounded, lambda s: 400 * log10(s / (1 - s))),
        lambda: {partial(_rounded, slip): cause for slip, cause in slips.items()},
        "At a score of 1 it would be infinite, which is why winning every game tells you so little.",
        observe=_rounded,
    )


def exercises() -> Iterator[Exercise]:
    """In the order of the notebook."""
    ended = Go(5, board=ENDED)
    black, white = ended.areas()
    stones, expected = ENDED.count("X"), 100 / (1 + 10 ** (-400 / 400))
    question: Question
    question = Short(
        {FACTOR**3: "Three more plies have turned a second into more than eight minutes."},
        {
            FACTOR * 3: "You have multiplied by 3 and by 8 once. Each ply multiplies the time by 8 again.",
            FACTOR * 3 + 1: "You have added 8 for each ply. Each ply multiplies the time by 8.",
            FACTOR**2: "That is depth 8. The depth is off by one.",
            FACTOR**4: "That is depth 10. The depth is off by one.",
            FACTOR**9: "That starts from depth 0. The 1 second already includes the first six plies.",
        },
        "How long does depth 7 take? And depth 8?",
    )
    yield Exercise("9.1", "seconds", 1, question, "depth 9|seconds?|secs?|s|search|time|long")
    question = Short(
        {2 * log2(FACTOR): "Speed that multiplies steadily buys depth that adds steadily."},
        {
            2 * FACTOR: "That is eight doublings, which make a machine 256 times as fast.",
            FACTOR: "That is four doublings. Doubling does not add 2 each time: 2, 4, and then?",
            log2(FACTOR): "That is the number of doublings. How long does each take?",
        },
        "How many doublings make a factor of 8?",
        read_amount,
    )
    yield Exercise("9.2", "years", 1, question, "years?|yrs?|y|after|later|whole|time")
    question = Short(
        {round(expected): "That is ten points out of every eleven."},
        {
            round(100 - expected): "That is what the weaker player gets.",
            90: "Ten to one is ten parts out of eleven, and not nine out of ten.",
            100: "No gap in rating makes a win certain.",
        },
        "Out of every eleven points, how many go to the stronger player?",
        lambda answer: round(100 * read_share(answer), 0),
    )
    yield Exercise("9.3", "percentage", 1, question, "percentage|(?:of (?:all )?(?:the )?)points|rounded|share|scores?")
    question = Short(
        {40 * (120 // 30) ** 2: "A quarter of the margin costs sixteen times as much."},
        {
            40 * (120 // 30): "Four times the games only halves the margin, to 60.",
            40 * 2 * (120 // 30): "That is not enough. Halving the margin takes four times the games, each time.",
            40 * (120 // 30) ** 2 - 40: "That is how many more. Give the total.",
        },
        "From 120 to 30 is two halvings. What does each cost?",
    )
    yield Exercise("9.4", "games", 2, question, "games?|played")
    question = Sorting(
        "WJCWW",
        {
            "whole": "Could a computer go through every state of it?",
            "count": "Its tree is hopeless, but does a simple count at the horizon play it well?",
            "judgement": "What happened in the chapter when the stones were counted?",
        },
        "The level belongs to the problem and the machine together: as machines grow, problems drop a level.",
    )
    yield Exercise("9.5", "levels", 2, question, "letters?|levels?")
    question = Short(
        {black: f"White has {white}, so with the komi White wins."},
        {
            stones: "Those are Black's stones. Add the empty points that only Black's stones can reach.",
            black - stones: "Those are the empty points that Black surrounds. The stones count too.",
            25 - white: "You have given Black the points that touch both colours. Those are nobody's.",
            white: "That is White's area.",
        },
        "Count the black stones. Then, from each empty point, see which colours you can reach along empty points.",
    )
    yield Exercise("9.6", "black_points", 3, question, "black(?:['’]s)?|points?|pts|area|scores?")
    yield Exercise("9.7", "elo_lead", 3, _lead_question())
