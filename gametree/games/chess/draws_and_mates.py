"""The draws that depend on how a position was reached, and what a mate is worth."""

from collections.abc import Hashable

import chess

from ...core.values import Value, write_value

MATE = 1000  # less the plies to it
SURELY_MATE = 900  # no guess reaches this
History = tuple[Hashable, ...]  # the keys of the positions since the last capture or pawn move, with this one last


def board_key(board: chess.Board) -> Hashable:
    """Equal for boards that count as the same position. Bitboards are far quicker to compare than a FEN."""
    passant = board.ep_square if board.ep_square and board.has_legal_en_passant() else None
    pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    return *pieces, board.occupied_co[chess.WHITE], board.turn, board.castling_rights, passant


def extended(history: History, board: chess.Board) -> History:
    """The history once a move has led to this board."""
    return (*history, board_key(board)) if board.halfmove_clock else (board_key(board),)


def draw_by_rule(board: chess.Board, history: History) -> str:
    """Why the game is drawn although there may be moves, or nothing. A draw that could be claimed is claimed."""
    if not board.pawns | board.rooks | board.queens and board.is_insufficient_material():
        return "insufficient material"
    if len(history) > 8 and history.count(history[-1]) > 2:
        return "threefold repetition"
    if board.halfmove_clock >= 100 and not board.is_checkmate():
        return "the fifty-move rule"
    return ""


def mate_in(value: Value) -> int | None:
    """The moves to the mate that a value stands for, negative if Black mates, or None if it is no mate."""
    if not isinstance(value, int) or not SURELY_MATE <= abs(value) <= MATE:
        return None
    return (MATE - abs(value) + 1) // 2 * (1 if value > 0 else -1)


def write_score(value: Value) -> str:
    """A value, with what it means if it is a mate: '997 (White mates in 2)'."""
    text = ("+" if value > 0 else "") + write_value(value if isinstance(value, int) else round(float(value), 4))
    moves = mate_in(value)
    return f"{text} ({'White' if moves > 0 else 'Black'} mates in {abs(moves)})" if moves else text
