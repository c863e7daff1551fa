"""The exercises of chapter 4, "Seeing the whole tree"."""

import re
from collections.abc import Iterator
from functools import partial

from ...analysis.census import census
from ...core.values import Value
from ...engine.solver import solve
from ...games import MNK, TicTacToe
from ...notation.names import result
from ...players.robo import Robo
from ...players.rules_of_thumb import read_rules, try_rules
from ...render.picture import gallery
from ...support.errors import GameTreeError
from ..checks import terms, wrong_answers
from ..checks.answer_parsing import read_values, split_list, unreadable
from ..checks.question_types import Question, Short, Verdict
from ..checks.registry import Exercise
from .code.best_move import move_question
from .code.extras import perfect_games_question
from .code.searches import minimax_question

THREE_LEFT, RACE, LOST = "XOX/OOX/...", "XX./OO./X..", "XO./.X./..."
MOST_RULES = 5


def _move_values() -> Question:
    game = TicTacToe(THREE_LEFT)
    moves = game.moves()

    def row(fault: str) -> tuple[Value, ...]:
        return tuple(wrong_answers.minimax(fault, game.play(move)) for move in moves)

    helping = (
        "You may have assumed that O will cooperate. O replies with whatever is best for O, which is the lowest value."
    )
    one_reply = "You may have tried only O's {} reply to each square. O has two, and picks the lower."
    wrong = wrong_answers.answers({fault: one_reply.format(fault) for fault in ("first", "last")}, row)
    wrong |= {
        row("swapped:min"): helping,
        tuple(-value for value in row("")): "The signs are reversed: +1 is a win for X.",
    }
    return Short(
        {row(""): "Each is the lower of O's two replies."},
        wrong,
        "For each square, try both of O's replies and finish the game. O picks the one that is worse for X.",
        partial(read_values, count=len(moves)),
    )


def _read_game(answer: object) -> list[tuple[int, int | None]]:
    """X's squares, each with O's reply if that is given: "1 5 7" or "X1 O2 X5 O9 X7"."""
    text = re.sub(r"(?<=[xo]) |(?<=\d)-(?=[xo\d])", lambda gap: " " * (gap[0] == "-"), " ".join(split_list(answer)))
    turn = r"x?(\d{1,9})\b(?: o(\d{1,9})\b)?"
    if not text or re.sub(turn, "", text).strip():
        raise unreadable(answer, "the squares of your own moves in order, such as 2 8 4 6")
    return [(int(ours), int(theirs) if theirs else None) for ours, theirs in re.findall(turn, text)]


def _beat_shallow(answer: object) -> Verdict:
    position = TicTacToe()
    boards: dict[str, MNK] = {}
    for square, expected in _read_game(answer):
        if position.outcome() == 1:
            return Verdict(False, f"You have won before square {square}. Stop at the winning move.", _game(boards))
        if position.outcome() is not None:
            break
        if square not in position.moves():
            return Verdict(False, f"Square {square} is not free at that point. List only X's moves.", _game(boards))
        boards[f"X{square}"] = position = position.play(square)
        reply = None
        if position.outcome() is None:
            reply = Robo(2).think(position).move
            boards[f"O{reply}"] = position = position.play(reply)
        if expected not in (None, reply):
            return Verdict(False, f"Robo does not answer X{square} with O{expected}.", _game(boards))
    if (outcome := position.outcome()) == 1:
        return Verdict(True, "Robo can block one threat, but it does not see a fork coming.", _game(boards))
    if outcome is None and any(position.play(move).outcome() for move in position.moves()):
        return Verdict(False, "You are one move from winning. Add that move.", _game(boards))
    if outcome == -1:
        return Verdict(False, f"That ends in a win for O: you did not block square {reply}.", _game(boards))
    state = "The game is not over yet." if outcome is None else f"That ends in {result(position, outcome)}."
    return Verdict(False, f"{state} Robo blocks one threat at a time, so you need two together.", _game(boards))


def _game(boards: dict[str, MNK]) -> object:
    return gallery(boards) if boards else None


def _short_list(answer: object) -> Verdict:
    if not isinstance(answer, str | list | tuple):
        raise GameTreeError("Write the names of the rules, with commas between them.")
    rules = read_rules(re.sub(r"(?i)\b(?:and|then)\b|-+>|→", ",", answer) if isinstance(answer, str) else answer)
    trial = try_rules(rules)
    if trial.losses:
        why = f"{trial} The game is lost at {trial.mistake}."
        return Verdict(False, why, _game({str(turn): turn.position for turn in trial.game}))
    if len(rules) > MOST_RULES:
        return Verdict(False, f"They never lose, but there are {len(rules)}. Which are only there to help you win?")
    return Verdict(True, str(trial))


def exercises() -> Iterator[Exercise]:
    """In the order of the notebook."""
    whole, race, lost = census(TicTacToe()), TicTacToe(RACE), TicTacToe(LOST)
    calls = len(whole.iterations)
    gives_up = "Every move loses, but that one loses immediately. Make the game last as long as you can."
    yield Exercise("4.1", "three_values", 1, _move_values(), "squares?")
    question = Short(
        {solve(race).move: "O wins immediately, so X's threat never happens."},
        {
            3: "That stops X's line, but is there something better than not losing yet? O wants the lowest value.",
            **dict.fromkeys((8, 9), "That lets X complete the top row. Are the players swapped? O wants −1."),
        },
        f"Pick one of the empty squares, {race.moves()}.",
    )
    yield Exercise("4.2", "best_square", 1, question, terms.SQUARE)
    question = Short(
        {solve(lost).move: "It is worth +1 like the rest, but X has to find a fork, and might not."},
        dict.fromkeys(lost.moves(), gives_up),
        f"Pick one of the empty squares, {lost.moves()}.",
    )
    yield Exercise("4.3", "stubborn_square", 2, question, terms.SQUARE)
    question = Short(
        {calls: "There is one call for each iteration, from 0 to 9. A huge tree needs only a tiny stack."},
        {
            calls - 1: "The depth is off by one. The call on the empty board is on the stack too.",
            **dict.fromkeys(
                (whole.nodes, whole.nodes - 1, whole.terminal),
                "That counts calls that have finished. A call leaves the stack when it returns.",
            ),
            1: "A call stays on the stack while it waits for the call that it made.",
        },
        "The calls on the stack are those on one path down from the root. How long is the longest path?",
    )
    words = f"calls?|function|recursive|minimax|stack|frames?|deep|depth|levels?|{terms.MOST}"
    yield Exercise("4.4", "most_calls", 2, question, words)
    yield Exercise("4.5", "my_moves", 2, _beat_shallow, "squares?|moves?")
    yield Exercise("4.6", "five_rules", 3, _short_list, "rules?|list")
    yield Exercise("4.7", "value", 4, minimax_question())
    yield Exercise("4.8", "best_move", 5, move_question())
    yield Exercise("4.9", "perfect_games", 4, perfect_games_question(), extra=True)
