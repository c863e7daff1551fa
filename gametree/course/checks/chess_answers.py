"""A chess move as an answer, in notation or in words."""

import re

import chess

from ...games.chess import Chess
from ...support.errors import GameTreeError
from .answer_parsing import unreadable

PIECE, SQUARE = "pawn|knight|bishop|rook|queen|king", "[a-h][1-8]"
IN_WORDS = re.compile(
    rf"(?:(?P<piece>{PIECE}|[nbrqk]) ?)?(?:(?:on |from |at )?(?P<start>{SQUARE}) ?)?"
    rf"(?:(?P<takes>(?:takes|captures|x) ?)(?:(?P<victim>{PIECE}) ?)?(?:on |at )?|(?:goes )?to |-?> ?|→ ?|- ?)?"
    rf"(?P<end>{SQUARE})?(?: ?\+| (?:with )?(?P<check>check))?(?: (?P<stalemate>stalemate))?"
)


def read_chess_move(position: Chess, answer: object) -> chess.Move:
    """The one legal move that fits every word: "Qxa4", "d1 to a4" or "queen takes the pawn"."""
    text = " ".join(re.sub(r"\bthe\b|[,;()\[\]'\"]", " ", str(answer).casefold()).split())
    said = IN_WORDS.fullmatch(text)
    try:
        return position.read_move(str(answer))
    except GameTreeError:
        if said and re.fullmatch(rf"[nbrqk]?[a-h]?x?{SQUARE}\+?", text):  # it is notation, and the error says more
            raise
    fitting = [move for move in position.board.legal_moves if said and _fits(position.board, move, said)]
    if len(fitting) != 1:
        raise unreadable(answer, "one legal move, such as Nf3, or its two squares, such as g1f3")
    return fitting[0]


def _fits(board: chess.Board, move: chess.Move, said: re.Match[str]) -> bool:
    def names(square: chess.Square) -> set[str]:
        kind = board.piece_type_at(square)
        return {chess.piece_name(kind), chess.piece_symbol(kind)} if kind else set()

    after = board.copy(stack=False)
    after.push(move)
    start, end = (said["start"], said["end"]) if said["end"] or said["takes"] else (None, said["start"])
    facts = [
        (said["piece"], said["piece"] in names(move.from_square)),
        (said["victim"], said["victim"] in names(move.to_square)),
        (start, start == chess.square_name(move.from_square)),
        (end, end == chess.square_name(move.to_square)),
        (said["takes"], board.is_capture(move)),
        (said["check"], after.is_check()),
        (said["stalemate"], after.is_stalemate()),
    ]
    return bool(end or said["victim"]) and all(is_true for claim, is_true in facts if claim)
