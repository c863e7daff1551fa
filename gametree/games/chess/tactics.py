"""Naming the tactics in a line that has already been found. The search knows nothing of this file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import chess
from chess import BB_SQUARES, Board, Square

from .position import Chess

WORTH = [0, 1, 3, 3, 5, 9, 100]


@dataclass(frozen=True, repr=False)
class Tactic:
    """A fork, a pin, a skewer or a discovered attack. `ply` counts along the line from 0."""

    kind: str
    ply: int
    text: str
    attacks: tuple[tuple[Square, Square], ...]  # from and to, on the board after the move

    def __repr__(self) -> str:
        return self.text


def tactics(position: Any, line: Sequence[chess.Move | str] | str | None = None) -> list[Tactic]:
    """What each move of a line sets up. It takes a position and its line, or the result of a search."""
    if line is None and hasattr(position, "line"):
        position, line = position.position, position.line
    position, found = Chess(position), []
    board = position.board
    for ply, move in enumerate(position.read_line(line or ())):
        before, name = board.copy(stack=False), position.line_name([move])
        board.push(move)
        position = position.after(move)
        if board.is_checkmate():
            break
        for kind, words, attacks in (*_fork(board, move), *_lined_up(before, board), *_discovered(before, board, move)):
            found.append(Tactic(kind, ply, f"{name} is a {kind}: {words}.", attacks))
    return found


Finding = tuple[str, str, tuple[tuple[Square, Square], ...]]


def _fork(board: Board, move: chess.Move) -> Iterator[Finding]:
    """The piece that moved attacks two things that are worth taking, and cannot simply be taken itself."""
    square = move.to_square
    if len(targets := _targets(board, square)) > 1 and not _hangs(board, square):
        names = " and ".join(_name(board, target) for target in targets)
        yield "fork", f"{_name(board, square)} attacks {names}", tuple((square, target) for target in targets)


def _discovered(before: Board, board: Board, move: chess.Move) -> Iterator[Finding]:
    """A piece that has not moved attacks something new, because another has got out of its way."""
    for square in _sliders(board, before.turn):
        if before.occupied_co[before.turn] & BB_SQUARES[square]:
            for target in _targets(board, square):
                if not before.attacks_mask(square) & BB_SQUARES[target]:
                    yield (
                        "discovered attack",
                        f"{_name(board, square)} now attacks {_name(board, target)}",
                        ((square, target),),
                    )


def _lined_up(before: Board, board: Board) -> Iterator[Finding]:
    """A piece attacks one of the opponent's, with another behind it. It is a pin if the better one is behind."""
    old = {(front, back) for _, front, back in _alignments(before, before.turn)}
    for square, front, back in _alignments(board, before.turn):
        near, far = _worth(board, front), _worth(board, back)
        if (front, back) in old or far == 1 or not _is_exposed(board, back, square, ignoring=front):
            continue
        attacker, first, second = (_name(board, each) for each in (square, front, back))
        if far > near > 1 and not _hangs(board, square):
            yield "pin", f"{attacker} holds {first} in front of {second}", ((square, back),)
        elif near > max(far, _worth(board, square)) and not _hangs(board, square):
            yield "skewer", f"{attacker} attacks {first}, with {second} behind it", ((square, back),)


def _alignments(board: Board, color: chess.Color) -> Iterator[tuple[Square, Square, Square]]:
    theirs = board.occupied_co[not color]
    for square in _sliders(board, color):
        for front in chess.scan_forward(board.attacks_mask(square) & theirs):
            for back in chess.scan_forward(chess.ray(square, front) & theirs):
                if chess.between(square, back) & board.occupied == BB_SQUARES[front]:
                    yield square, front, back


def _sliders(board: Board, color: chess.Color) -> Iterator[Square]:
    return chess.scan_forward((board.bishops | board.rooks | board.queens) & board.occupied_co[color])


def _targets(board: Board, square: Square) -> list[Square]:
    """The pieces, other than pawns, that the piece on a square could gain by taking. The best comes first."""
    attacked = board.attacks_mask(square) & board.occupied_co[board.turn] & ~board.pawns
    exposed = (target for target in chess.scan_forward(attacked) if _is_exposed(board, target, square))
    return sorted(exposed, key=lambda target: -_worth(board, target))


def _is_exposed(board: Board, target: Square, attacker: Square, ignoring: Square | None = None) -> bool:
    defenders = board.attackers(board.turn, target) - ([] if ignoring is None else [ignoring])
    return _worth(board, target) > _worth(board, attacker) or not defenders


def _hangs(board: Board, square: Square) -> bool:
    """Whether the player to move can take the piece on a square without loss."""
    takers = [move.from_square for move in board.generate_legal_captures(to_mask=BB_SQUARES[square])]
    guarded = board.is_attacked_by(not board.turn, square)
    return any(not guarded or _worth(board, taker) <= _worth(board, square) for taker in takers)


def _worth(board: Board, square: Square) -> int:
    return WORTH[board.piece_type_at(square) or 0]


def _name(board: Board, square: Square) -> str:
    return f"the {chess.piece_name(board.piece_type_at(square) or chess.PAWN)} on {chess.square_name(square)}"
