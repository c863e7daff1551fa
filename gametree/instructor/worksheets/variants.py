"""A sheet for each student: questions of their own, as hard as everyone else's, and closed to luck."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from ...core.tree import Tree
from ...support.errors import GameTreeError, TooLarge, quote
from ...support.limits import MAX_PRACTICE, MAX_SHEET_DEPTH, MAX_SHEET_LEAVES
from .questions.alphabeta import AlphaBeta
from .questions.base import Dice, Options, Question
from .questions.endgame import Endgame
from .questions.hill_climbing import Walks
from .questions.labelling import FITS, Chance, Minimax, OnTree, Winners
from .roster import Student

KINDS: dict[str, type[Question]] = {"winners": Winners, "minimax": Minimax, "alphabeta": AlphaBeta}
KINDS |= {"chance": Chance, "hillclimbing": Walks, "tictactoe": Endgame}
SYNONYMS = {"label": "winners", "prune": "alphabeta", "pruning": "alphabeta", "expectiminimax": "chance"}
SYNONYMS |= {"hill": "hillclimbing", "bestfirst": "hillclimbing", "search": "hillclimbing", "endgame": "tictactoe"}
PILOT, PILOT_TRIES = 200, 5_000  # good candidates that set the standard, and the most to try in finding them
REDRAWS = 20  # in search of a variant that no earlier student has

Plan = list[type[Question] | Question]  # a kind to draw a variant of, or the same question for all
MAX_QUESTIONS = 12  # on one sheet
MAX_SHEET_WIDTH = 1_700  # pixels of a picture, before it is shrunk to fit the page


class Sheet(NamedTuple):
    """One student's questions."""

    student: Student
    questions: list[Question]


class Standard(NamedTuple):
    """What a variant must meet."""

    difficulty: Hashable
    choices: list[Hashable]
    wrong_answers: int  # at least so many different ones, so that a wrong answer points to its cause


def plan(names: Sequence[str], trees: Sequence[Tree], options: Options) -> Plan:
    """The questions on a sheet. A kind is asked about each of the trees that it fits, and drawn if there is none."""
    kinds = [_kind(name) for name in names]
    if len(kinds) + len(trees) > 2 * MAX_QUESTIONS:
        raise _too_many()
    asked: Plan = []
    for number, tree in enumerate(trees, 1):
        usual = [AlphaBeta] * (options.strict or options.deep_cut) + [Winners, Chance, Endgame, Minimax]
        fitting = [kind for kind in kinds or usual if issubclass(kind, OnTree) and kind.fits(tree)]
        if not fitting:
            other = next(name for name, kind in KINDS.items() if issubclass(kind, OnTree) and kind.fits(tree))
            why = ", which has chance nodes" * tree.has_chance
            raise GameTreeError(f"No kind that you chose can be asked about tree {number}{why}. Try --kind {other}.")
        asked += [_own(kind, tree, options, f"Tree {number}") for kind in fitting[: None if kinds else 1]]
    drawn = [kind for kind in kinds or ([] if trees else KINDS.values()) if kind not in map(type, asked)]
    if len(asked) + len(drawn) > MAX_QUESTIONS:
        raise _too_many()
    if (options.strict or options.deep_cut) and AlphaBeta not in [*drawn, *map(type, asked)]:
        raise GameTreeError("--deep-cut and --strict are for a question on pruning. Add --kind alphabeta.")
    shapes = [kind.shape(options) for kind in drawn[::-1] if issubclass(kind, OnTree) and kind.usual]
    if not shapes and (options.depth is not None or (options.branching is not None and not trees)):
        raise GameTreeError(
            "--depth and --branching shape only the generated winners, minimax and alphabeta questions."
        )
    return [*asked, *drawn]


def make_sheets(students: Sequence[Student], seed: int, asked: Plan, options: Options) -> list[Sheet]:
    """A variant depends on the seed, the student and the kind, and not on who else is on the roster.

    Students who are only numbered also avoid the variants of lower numbers, which are always there.
    """
    sheets, taken = [], set()
    for student in students:
        questions, counts = [], Counter[str]()
        for kind in asked:
            if isinstance(kind, Question):
                questions.append(kind)
                continue
            counts[kind.__name__] += 1
            # A kind's class must keep its name, or old seeds would give other questions.
            rng = Dice(seed, student.identity, kind.__name__, counts[kind.__name__])
            for _ in range(REDRAWS):
                if str(question := variant(kind, options, rng)) not in taken:
                    break
            taken.add(str(question))
            questions.append(question)
        sheets.append(Sheet(student, questions))
        if student.name:
            taken.clear()
    return sheets


def variant(kind: type[Question], options: Options, rng: Dice) -> Question:
    """Draw until a candidate meets the standard. The pilot has shown that some do."""
    difficulty, choices, wrong_answers = standard(kind, options)
    choice = rng.pick(choices)
    while True:
        question = kind.random(rng, options)
        is_alike = question.choice == choice and question.difficulty == difficulty
        if is_alike and _tells(question) and (kind.is_scarce or len(question.wrong) >= wrong_answers):
            return question


@cache
def standard(kind: type[Question], options: Options) -> Standard:
    """The difficulty that leaves the answer hardest to guess, in a pilot run that is the same for every seed."""
    rng = Dice("pilot")
    candidates = (kind.random(rng, options) for _ in range(PILOT_TRIES))
    pilot = list(islice((q for q in candidates if q.choice is not None and _tells(q)), PILOT))
    if not pilot:
        raise GameTreeError(
            f"A tree of that shape is too small for the question {quote(kind.title)}: one of the usual mistakes "
            "would give the right answer. Try a greater depth or branching."
        )
    levels: dict[Hashable, dict[Hashable, list[Question]]] = defaultdict(lambda: defaultdict(list))
    for question in pilot:
        levels[question.difficulty][question.choice].append(question)

    def variety(level: Hashable) -> tuple[int, int]:
        return len(levels[level]), min(len({question.right for question in some}) for some in levels[level].values())

    by_choice = levels[difficulty := max(levels, key=variety)]
    spreads = [sorted(len(question.wrong) for question in some) for some in by_choice.values()]
    return Standard(difficulty, sorted(by_choice, key=str), min(counts[len(counts) * 2 // 3] for counts in spreads))


def _tells(question: Question) -> bool:
    return question.difficulty is not None and question.right not in question.wrong


def _kind(name: str) -> type[Question]:
    word = "".join(filter(str.isalpha, name.casefold()))
    if kind := KINDS.get(SYNONYMS.get(word, word)):
        return kind
    raise GameTreeError(f"{quote(name)} is not a kind of question. The kinds are {', '.join(KINDS)}.")


def _own(kind: type[OnTree], tree: Tree, options: Options, name: str) -> Question:
    if not tree.depth:
        raise GameTreeError(f"{name} is a single node, so there is nothing to ask.")
    if tree.nodes > MAX_PRACTICE or tree.depth > MAX_SHEET_DEPTH or len([*tree.leaves()]) > MAX_SHEET_LEAVES:
        raise TooLarge(f"{name} is too large. {FITS}.")
    question = kind(tree, options)
    if question.key.width > MAX_SHEET_WIDTH:
        raise TooLarge(f"{name} is too wide to be read on a page. Shorten its names and numbers, or take out leaves.")
    if options.deep_cut and isinstance(question, AlphaBeta) and not question.deep_cuts:
        raise GameTreeError(f"{name} has no deep cut-off. Change its leaves, or leave out --deep-cut.")
    return question


def _too_many() -> TooLarge:
    return TooLarge(f"A sheet may hold {MAX_QUESTIONS} questions.")
