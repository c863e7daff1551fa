"""Exercise 4.8, in which students write the choice of a move."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from random import Random
from typing import Any

from ....core.label import best_value
from ....core.position import MAX, Move
from ....games import MNK, TicTacToe
from ....render.picture import gallery
from ...checks.buggy_search import search
from ...checks.code_question import NOTHING, Case, Code, Figures
from ...checks.slips import OF_CHOICES, OF_STARTS, PLAIN, mixes, programs
from ...checks.wrong_answers import OF_MINIMAX

# In these the first or the last of the moves that win, or that lose, does so at the wrong pace.
RACES = """..OX.O.XX XOOX...X. .X...XOOX XX.O.XO.. .....OXXO .X...XO.O .X..O..XO ..O.XXOXO .O.O.XOXX ..O.XOOXX .O.X.OXXO
.....XXOO XOO....X. ..OX.O..X XOO..X... O..O..X.X OOX.....X X.....XOO X.X..O..O ...O.XOXX ..X.OOXX. ...X.OXXO"""
SLOW = "It may take a slow win when there is a quick one, or lose sooner than it need."
Score = Callable[[int, int], float]  # of an outcome and its ply
CLOCKS: dict[Score, str] = {
    lambda outcome, ply: outcome * (100 + ply): f"{SLOW} A late result counts for more, and should count for less.",
    **dict.fromkeys(
        (lambda outcome, ply: 100 * outcome - ply, lambda outcome, ply: 100 * outcome + ply),
        f"{SLOW} The depth counts the same way for both players. It must bring X's wins down and O's up, towards 0.",
    ),
    **dict.fromkeys(
        (
            *(lambda outcome, ply, top=top: outcome * (top - ply) for top in (1, 2)),
            *(lambda outcome, ply, sign=sign: outcome + sign * ply for sign in (1, -1)),
        ),
        "The depth outweighs the outcome, so a late win looks like a loss. Make a win worth more than any depth.",
    ),
}


class AnyOf(frozenset[Move]):
    """Moves that are all as good as each other."""

    def __repr__(self) -> str:
        return " or ".join(map(str, sorted(self)))


@cache
def _timed(position: MNK) -> int:
    """The value times 100, less one for each move that is left."""
    if (outcome := position.outcome()) is not None:
        return 100 * outcome
    best: int = best_value([_timed(position.play(move)) for move in position.moves()], position.turn)
    return best - (best > 0) + (best < 0)


def _right(position: MNK) -> AnyOf:
    values = {move: _timed(position.play(move)) for move in position.moves()}
    best = best_value(list(values.values()), position.turn)
    return AnyOf(move for move, value in values.items() if value == best)


def _result(position: MNK) -> int:
    return round(_timed(position) / 100)


def _cases() -> list[Case]:
    rng, found = Random(1), dict.fromkeys(map(TicTacToe, RACES.split()))
    while len(found) < 80:
        position = TicTacToe()
        for _ in range(rng.randint(3, 7)):
            position = position.play(rng.choice(position.moves())) if position.moves() else position
        found |= {position: None} if position.moves() else {}
    return [(position,) for position in sorted(found, key=lambda position: len(position.moves()))]


def _series() -> Iterator[Case]:
    """A table of scores that outlasts its call comes to hold a slow line as if it were near, and a quick one as far."""
    for board in ("..OX.O.XX", ".....XXOO", ".X...XO.O"):
        position = TicTacToe(board)
        children = [child for child in map(position.play, position.moves()) if _result(child) == _result(position)]
        yield (min(children, key=lambda child: abs(_timed(child))),)
        yield (TicTacToe(board.replace("X", ".", 1).replace("O", ".", 1)),)
        yield (position,)


def _mistakes() -> dict[Callable[..., Any], str]:
    def move(score: Score, tie: int, slips: str, position: MNK) -> Move:
        run = search(slips, position, score=score)
        moves = [move for move, value in run.moves.items() if value == run.value and (value or "beat" not in slips)]
        return moves[tie] if moves else position.moves()[0] if "fallback" in slips else None

    # The other slips in where to start, and "only ones", cannot show in tic-tac-toe, or leave it with no move.
    slips = {cause: ways for cause, ways in OF_CHOICES.items() if cause not in OF_STARTS and ways != ["only ones"]}
    slips[OF_MINIMAX["zero"]] = [
        *("zero:below", "zero:below+max", "zero:below+min", "zero, beat"),
        *mixes(["zero", "zero:root"], ["fallback, beat"]),
    ]
    found: dict[Callable[..., Any], str] = {}
    for tie in (0, -1):
        found |= {partial(move, clock, tie, ""): cause for clock, cause in CLOCKS.items()}
        for clock in (lambda outcome, ply: outcome * (100 - ply), lambda outcome, _: outcome):
            found |= programs(slips, PLAIN, partial(move, clock, tie))
    return found


def _exhibit(yours: Callable[..., Any], right: Callable[..., Any], position: MNK) -> Figures:
    chosen = {"Yours": yours(position), "What is right": min(right(position))}
    return [
        (title, gallery({"Before": position, f"Square {move}": position.play(move)}))
        for title, move in chosen.items()
        if move in position.moves()
    ]


def move_question() -> Code:
    """Exercise 4.8."""
    return Code(
        _cases,
        _right,
        _mistakes,
        "It plays as Perfect Robo does. Try it: gt.match(gt.TicTacToe(), best_move, gt.Robo(), opening=0).",
        _exhibit,
        hint="That is not the best move. Work out what each move is worth, and compare that with your values.",
        symptoms={
            lambda got, position: got == NOTHING and _result(position) == -_side(position): (
                "No move is returned from a lost position. Start the best value below that of a loss."
            ),
            lambda got, position: got == NOTHING and _result(position) != _side(position): (
                "No move is returned from a lost or drawn position. Have you started the best value at 0?"
            ),
            lambda got, position: got in position.moves() and _result(position.play(got)) == _result(position): (
                f"{SLOW} Let a result count for less with every move that it takes."
            ),
            lambda got, position: got in map(position.moves().index, _right(position)): (
                "That is the move's place in the list. Return the square."
            ),
            lambda got, position: got + 1 in _right(position): "The squares are numbered from 1, and not from 0.",
            lambda got, position: any(part in _right(position) for part in got): "Return one square, and nothing else.",
            lambda got, position: (got > 0) - (got < 0) in (_result(position), _result(position) * _side(position)): (
                "That is what the move is worth. Return the square."
            ),
        },
        series=_series,
        fits=lambda got, moves: got in moves,
    )


def _side(position: MNK) -> int:
    return 1 if position.turn is MAX else -1
