"""The exercises of chapter 7, "Chess lookahead"."""

from collections.abc import Callable, Iterator
from functools import partial

import chess

from ..games.chess import Chess, material, weighted
from ..games.chess.rules import MATE, write_score
from ..position import MAX
from ..render.picture import diagram
from ..searching import Result, rank, search
from ..values import Value
from . import faults
from .answers import read_value
from .chess_answers import read_chess_move
from .code_questions import Code, Figures
from .questions import Question, Short, Verdict

COUNTED = "r3r1k1/pp3pp1/2n5/8/8/5Q2/PPP2PPP/6K1 b - - 0 1"
TEMPTING = "4k3/8/2p5/3r4/p7/8/8/3QK3 w - - 0 1"
CORNERED = "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1"
GREED = "4k3/2p5/3n4/8/8/8/7P/3RK3 w - - 0 1"
WHITE_TO_MOVE = (
    "4k3/p7/8/8/8/8/8/2B1K3 w - - 0 1",
    GREED,
    "3qk3/8/8/8/8/8/7P/4K3 w - - 0 1",  # behind, whatever is played
    "7k/5n2/8/8/2Q5/8/8/K7 w - - 0 1",  # a capture that stalemates
    "k7/2K5/8/1P6/8/8/8/8 w - - 0 1",
    "k7/P7/8/2K5/8/p7/P7/8 w - - 0 1",
    "kb6/p1p5/P1P5/8/8/8/8/7K w - - 0 1",  # behind, and any move stalemates
    "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1",
    CORNERED,
    TEMPTING,
)
ONE_PLY = [each for fen in WHITE_TO_MOVE for each in (fen, chess.Board(fen).mirror().fen())]


def move_question(fen: str, depth: int, praise: str, hint: str, wanted: Value | None = None) -> Question:
    """Find a move that has the `wanted` value at this depth, by default the best. A wrong one is shown its line."""
    position = Chess(fen)
    ranked = rank(position, depth)
    wanted = ranked[0].value if wanted is None else wanted

    def judge(answer: object) -> Verdict:
        move = read_chess_move(position, answer)
        found: Result = next(each for each in ranked if each.move == move)
        picture = diagram(position, found.line, size=30)
        if found.value == wanted:
            return Verdict(True, praise, picture)
        worth = f"That is worth {write_score(found.value)}, after {found.text}."
        return Verdict(False, f"{worth} {hint}", picture)

    return judge


def _code_cases() -> Iterator[tuple[Chess]]:
    fens = (
        "4k3/p7/8/8/8/8/8/2B1K3 w",
        CORNERED,
        GREED,
        TEMPTING,
        COUNTED,
        "4kb2/8/8/8/8/8/8/1NB1K2R b - - 0 1",
        Chess().fen,
    )
    return ((Chess(fen),) for fen in fens)


def board_figure(_yours: object, _right: object, position: Chess) -> Figures:
    """The position on which a function has failed."""
    return [("The position", diagram(position, size=30))]


def _one_ply(
    board: chess.Board, mate: int | None = MATE, stalemate: int | None = 0, highest: tuple[bool, bool] = (False, True)
) -> Value:
    """The function of exercise 7.7, done rightly or in some wrong way. `highest` is for Black and for White."""
    position, values = Chess(board), []
    for child in map(position.after, board.legal_moves):
        after = child.board
        ending = mate if after.is_checkmate() else stalemate if after.is_stalemate() else None
        values.append(material(child) if ending is None else ending * (1 if board.turn else -1))
    return max(values) if highest[board.turn] else min(values)


def _for_mover(position: Chess) -> Value:
    return material(position) * (1 if position.turn is MAX else -1)


def questions() -> dict[str, Question | Code]:
    """The questions, in the order of the notebook."""
    counted, tempting, greed = Chess(COUNTED), Chess(TEMPTING), Chess(GREED)
    miscounts: dict[Callable[..., object], str] = {
        lambda position: -material(position): "You may have counted from the wrong side. It is White's less Black's.",
        _for_mover: "You may have taken the wrong side when Black is to move. It is always White's less Black's.",
        weighted(queen=10): "You may have counted a queen as 10. Here it is 9.",
        weighted(knight=1, bishop=1, rook=1, queen=1): "You may have counted the pieces, and not what they are worth.",
    }
    horizon = {fault: faults.OF_HORIZON[fault] for fault in ("shallower", "deeper")}
    by_depth = faults.answers(horizon, lambda fault: search(tempting, 1 if fault == "shallower" else 3).value)
    plies = 2 * 3 - 1
    return {
        "7.1": Short(
            {material(counted): "White has the only queen, and is still behind."},
            {count(counted): message for count, message in reversed(miscounts.items())},
            "Add up White's pieces and then Black's, leaving out the kings.",
            read_value,
        ),
        "7.2a": move_question(TEMPTING, 1, "It takes the most, and looks no further.", "Which capture wins the most?"),
        "7.2b": move_question(TEMPTING, 2, "The pawn is small, but it is free.", "Which capture cannot be answered?"),
        "7.2c": Short(
            {search(tempting, 2).value: "A value counts all that is on the board, not only what has changed."},
            by_depth | {1: "That is what White gains. Count everything that is left on the board."},
            "Make White's best move and Black's best reply, and then count.",
            read_value,
        ),
        "7.3a": Short(
            {plies: "Black moves three times, and White twice in between."},
            {3: "White's replies are plies too.", plies + 1: "The search sees a mate on the horizon itself."},
            "Write out the moves in turn, up to the mate, and count them.",
        ),
        "7.3b": Short(
            {plies - MATE: "Each ply costs a point, so the winner hurries and the loser delays."},
            {
                MATE - plies: "You may have taken it from Black's side. Values are always from White's.",
                3 - MATE: "You may have counted Black's moves. The value counts plies, which are both players' moves.",
                -MATE: "That is a mate right now. With no distance in it, a slow win would tie with a quick one.",
            },
            "Start from what a mate is worth, and allow a point for each ply.",
            read_value,
        ),
        "7.4": move_question(
            CORNERED,
            1,
            "Black is not in check and cannot move. That is stalemate: a draw, and not a win.",
            "Look for a move that leaves Black no move at all, without giving check.",
            wanted=0,
        ),
        "7.5": Short(
            {search(greed, 1, quiescence=True).value: "The knight can be taken, but it cannot be won."},
            {
                search(
                    greed, 1
                ).value: "That is the value without quiescence. What does Black do after the last capture?"
            },
            "With quiescence, the search sees the recapture. Would White still take the knight?",
            read_value,
        ),
        "7.6": Code(
            _code_cases,
            material,
            miscounts,
            "Pass it to gt.search or gt.Robo as the heuristic, and it plays chess.",
            board_figure,
        ),
        "7.7": Code(
            lambda: ((chess.Board(fen),) for fen in ONE_PLY),
            _one_ply,
            {
                partial(
                    _one_ply, stalemate=MATE
                ): "You may have counted a stalemate as a win. With no move and no check, it is a draw.",
                partial(
                    _one_ply, stalemate=None
                ): "You may have judged a stalemate by its material. It is a draw, worth 0.",
                partial(_one_ply, mate=None): "You may have judged a mate by its material. Look for the end first.",
                partial(_one_ply, mate=None, stalemate=None): "It only counts. Look for the end of the game first.",
                partial(_one_ply, mate=MATE - 1): "The engine takes off a point for the ply, but here a mate is 1000.",
                partial(_one_ply, mate=-MATE): "A mate has the wrong sign. After the move, `board.turn` is the loser.",
                partial(_one_ply, highest=(True, True)): "It picks the highest for Black too. Black wants it low.",
                partial(_one_ply, highest=(True, False)): faults.OF_MINIMAX["swapped"],
                lambda board: (max if board.turn else min)(0, _one_ply(board)): faults.OF_MINIMAX["zero"],
                lambda board: _one_ply(board) * (1 if board.turn else -1): faults.OF_PROGRAMS["mover's value"],
            },
            "Let it call itself in place of counting, and it looks as far ahead as you like.",
            lambda yours, right, board: board_figure(yours, right, Chess(board)),
            probe=lambda _, got, board: "Every push needs its pop." * (getattr(got, "kind", "") == "changed"),
        ),
    }
