"""Chess for someone who has never played: one small task at a time, on a board that explains every wrong click."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from html import escape

import chess

from ...core.position import Move
from ...games.chess import Chess, material
from ...render.picture import diagram
from ...support.errors import GameTreeError, quote
from ..base.controls import box, button, choice, note, say
from ..base.keeper import Keeper
from ..base.panel import Panel
from ..base.widget import action
from ..board.board_html import board_html

HOW_IT_MOVES = {
    chess.ROOK: "A rook moves any distance along a row or a column.",
    chess.BISHOP: "A bishop moves any distance diagonally, so it stays on squares of one colour.",
    chess.QUEEN: "A queen moves any distance along a row, a column or a diagonal.",
    chess.KING: "A king moves one square in any direction.",
    chess.KNIGHT: "A knight jumps in an L: two squares along a row or a column, and then one to the side.",
    chess.PAWN: "A pawn moves one square forwards, or two on its first move. "
    "It captures one square diagonally forwards.",
}


def _position(board: chess.Board) -> Chess:
    """Unchecked, because a board for learning one piece has no kings."""
    return Chess().with_board(board, (), 0)


def _after(board: chess.Board, move: chess.Move) -> chess.Board:
    return _position(board).after(move).board


def _name(board: chess.Board, square: chess.Square) -> str:
    piece = board.piece_map()[square]
    return f"the {chess.COLOR_NAMES[piece.color]} {chess.piece_name(piece.piece_type)} on {chess.square_name(square)}"


def _why_illegal(board: chess.Board, move: chess.Move) -> str:
    """Why one of White's pieces may not go to a square that is empty or Black's."""
    start, end = move.from_square, move.to_square
    piece = board.piece_map()[start]
    if board.is_pseudo_legal(move):
        after = _after(board, move)
        attacker = min(after.attackers(chess.BLACK, min(after.pieces(chess.KING, chess.WHITE))))
        return f"After that move, {_name(after, attacker)} would attack your king. The rules do not allow that."
    alone = chess.Board(None)
    alone.set_piece_at(start, piece)
    if not alone.is_legal(move):
        return f"It cannot go to {chess.square_name(end)}. {HOW_IT_MOVES[piece.piece_type]}"
    if in_the_way := chess.between(start, end) & board.occupied:
        return f"It cannot pass {_name(board, chess.lsb(in_the_way))}. Only a knight can jump over pieces."
    return "A pawn cannot capture straight ahead. It captures one square diagonally forwards."


# Each of these says why a legal move does not do a task, or gives "" if it does.


def _any_move(board: chess.Board, move: chess.Move) -> str:
    return ""


def _gains(least: int, board: chess.Board, move: chess.Move) -> str:
    """A capture that gains at least so much material, after any recapture."""
    if not board.is_capture(move):
        return "That move is legal, but it captures nothing."
    after = _after(board, move)
    won = material(_position(after)) - material(_position(board))
    for recapture in after.generate_legal_captures(to_mask=chess.BB_SQUARES[move.to_square]):
        lost = material(_position(after)) - material(_position(_after(after, recapture)))
        if won - lost < least:
            guard = _name(after, recapture.from_square)
            return f"That piece is guarded by {guard}. You would win {won}, and then lose {lost}."
    return ""


def _checks(board: chess.Board, move: chess.Move) -> str:
    return "" if board.gives_check(move) else "After that move, none of your pieces would attack the black king."


def _can_reply(after: chess.Board) -> str:
    for reply in after.legal_moves:
        return f"Black could still move {_name(after, reply.from_square)} to {chess.square_name(reply.to_square)}."
    return ""


def _mates(board: chess.Board, move: chess.Move) -> str:
    reply = _can_reply(_after(board, move))
    return _checks(board, move) or (reply and f"That is check, but not mate. {reply}")


def _stalemates(board: chess.Board, move: chess.Move) -> str:
    return "That gives check, so it is not stalemate." if board.gives_check(move) else _can_reply(_after(board, move))


def _is_written(wanted: str, board: chess.Board, move: chess.Move) -> str:
    right = board.parse_san(wanted)
    meaning = f"{wanted} moves {_name(board, right.from_square)} to {chess.square_name(right.to_square)}."
    return "" if move == right else f"Your move is written {board.san(move)}. {meaning}"


@dataclass(frozen=True)
class Step:
    """An idea, and a task that uses it. With no `fault`, the task is to capture something, and Black never moves."""

    title: str
    pieces: str  # the first field of a FEN
    idea: str
    task: str
    praise: str
    fault: Callable[[chess.Board, chess.Move], str] | None = None

    @property
    def board(self) -> chess.Board:
        """The position at the start, with White to move."""
        return chess.Board(f"{self.pieces} w - - 0 1")


def _meet(kind: chess.PieceType, pieces: str, more: str, praise: str) -> Step:
    task = "Capture a black pawn. You need more than one move, and Black will wait."
    return Step(chess.piece_name(kind).capitalize(), pieces, f"{HOW_IT_MOVES[kind]} {more}".strip(), task, praise)


def _read(title: str, pieces: str, idea: str, move: str, praise: str) -> Step:
    return Step(title, pieces, idea, f"Play {move}", praise, partial(_is_written, move))


# fmt: off
LESSONS = {
    "pieces": (
        _meet(chess.ROOK, "8/8/5p2/8/8/8/1R6/8",
              "To capture a black piece, move onto its square.", "The captured piece leaves the board."),
        _meet(chess.BISHOP, "8/4p3/8/8/8/8/8/2B5", "", "Your bishop never left the dark squares."),
        _meet(chess.QUEEN, "8/8/6p1/8/8/8/8/3Q4",
              "", "The queen moves like a rook or like a bishop, so it is the strongest piece."),
        _meet(chess.KNIGHT, "8/8/8/3p4/8/8/8/1N6",
              "No other piece can jump over pieces.", "A knight always lands on a square of the other colour."),
        _meet(chess.PAWN, "8/8/8/3pp3/8/8/4P3/8",
              "White's pawns go up the board, and Black's come down.", "A pawn can never move backwards."),
        _meet(chess.KING, "8/8/8/8/4p3/8/8/4K3",
              "It may never move to a square where it could be captured.", "Now you know all six pieces."),
    ),
    "captures": (
        Step("Attack", "7k/8/1p6/8/3R2n1/8/8/1K6",
             "A piece attacks another if it could capture it on its next move.",
             "Your rook attacks one black piece. Capture it.",
             "You have won a knight, which is worth 3.", partial(_gains, 1)),
        Step("Guarded", "6k1/2p5/3b4/8/n2R4/8/8/7K",
             "A piece is guarded if its own side could capture whatever captures it.",
             "Your rook attacks a bishop and a knight. Capture the one that is not guarded.",
             "Nothing guards the knight. The bishop is guarded by the pawn on c7.", partial(_gains, 1)),
        Step("Recapture", "6k1/5p2/8/8/8/2b5/1P6/6K1",
             "To recapture is to capture the piece that has just captured one of yours.",
             "Black's bishop has just captured your knight on c3. Recapture.",
             "You lost a knight (3) and won a bishop (3), so nobody has gained.", partial(_gains, 1)),
        Step("Trade", "6k1/2p5/3r4/6p1/3R3n/8/8/1K6",
             "A capture and its recapture make a trade: each side loses a piece.",
             "Your rook attacks two pieces, and both are guarded. Make the trade that is equal in points.",
             "Black will recapture, so you give a rook (5) for a rook (5).", partial(_gains, 0)),
        Step("Check", "4k3/7p/8/8/8/8/1R6/6K1",
             "A king that is attacked is in check. The move that attacks it gives check.",
             "Give check with your rook.", "Black must now save the king, before doing anything else.", _checks),
        Step("Out of check", "4r1k1/8/8/1B6/8/8/7P/4K3",
             "If your king is in check, you must save it at once. Move it, capture the attacker, or put a piece "
             "between them.",
             "Black's rook gives check. Save your king.",
             "A check leaves few choices, because no other kind of move is allowed.", _any_move),
    ),
    "notation": (
        _read("A piece", "4k3/7p/8/8/8/8/4P3/2B1K1N1",
              "A move is written as the letter of the piece, and then the square that it goes to. The letters are "
              "K, Q, R, B, and N for the knight, because the king has the K.",
              "Nf3", "N is the knight, and f3 is column f, row 3."),
        _read("A pawn", "4k3/7p/8/8/8/8/3PP3/4K1N1",
              "A pawn has no letter, so its move is only a square.", "e4", "With no letter, it must be a pawn."),
        _read("A capture", "6k1/8/8/3p4/2B5/8/8/3RK3",
              "An x means that the move captures.", "Rxd5", "If the bishop had captured, it would be Bxd5."),
        _read("A pawn captures", "6k1/8/8/3p4/2P1P3/8/8/4K3",
              "When a pawn captures, the move starts with the column that the pawn comes from.",
              "exd5", "If the other pawn had captured, it would be cxd5."),
        _read("A check", "4k3/7p/8/8/8/8/8/3QK3",
              "A + at the end means that the move gives check.", "Qa4+", "The queen attacks the king diagonally."),
    ),
    "endings": (
        Step("Checkmate", "6k1/5ppp/8/8/8/1B6/8/R3K3",
             "If a king is in check and cannot be saved, that is checkmate, or mate. Its side has lost the game.",
             "Give checkmate in one move.",
             "The king cannot escape, because its own pawns are in the way. The move is written Ra8#.", _mates),
        Step("Stalemate", "k7/2K5/8/1P6/8/8/8/8",
             "If the player to move is not in check, but has no legal move, that is stalemate. The game is a draw.",
             "Black's king has only one safe square to move to. Attack that square, without giving check.",
             "Black cannot move, so it is a draw. A player who is ahead must be careful to avoid this.", _stalemates),
        _read("Promotion", "8/4P3/8/8/8/1k6/8/6K1",
              "A pawn that reaches the last row is promoted: it becomes a queen, a rook, a bishop or a knight. "
              "The new piece is written after an = sign.",
              "e8=Q", "Players nearly always choose a queen. With a rook, the move would be e8=R."),
    ),
}
# fmt: on


class ChessLesson(Keeper, Panel):  # type: ignore[misc]
    """A few tasks that teach one `topic` of chess: "pieces", "captures", "notation" or "endings"."""

    def __init__(self, topic: str = "pieces") -> None:
        if not isinstance(topic, str) or topic not in LESSONS:
            raise GameTreeError(f"There is no chess lesson on {quote(topic)}. The topics are {', '.join(LESSONS)}.")
        super().__init__()
        self._topic, self._steps = topic, LESSONS[topic]
        self.keep_as(topic)
        self.resume(None)

    def work(self) -> list[str] | None:
        """The titles of the steps that are done."""
        return [self._steps[number].title for number in sorted(self._finished)] or None

    def resume(self, work: list[str] | None) -> None:
        """Tick those steps, and start the first that is still to do."""
        self._finished: set[int] = {n for n, step in enumerate(self._steps) if step.title in (work or ())}
        self.go(min({*range(len(self._steps))} - self._finished, default=0))

    @action
    def go(self, number: int) -> None:
        """Start a step, counted from 0."""
        self._number, self._board = number, self._steps[number].board
        self._picked: chess.Square | None = None
        self._last: tuple[int, ...] = ()
        self._is_solved, self._message = False, "Click a white piece, and then the square that it should go to."
        self.refresh()

    @action
    def click(self, place: int) -> None:
        """Click a square, from 1 in reading order. A piece stays picked up after a wrong click."""
        if self._is_solved:
            return
        board, square = self._board, chess.square_mirror(place - 1)
        if board.color_at(square) == chess.WHITE:
            self._picked = square
            can_move = any(move.from_square == square for move in board.legal_moves)
            advice = "Click one of the marked squares." if can_move else "It has no legal move now."
            self._message = f"You have picked up {_name(board, square)}. {advice}"
        elif self._picked is None:
            found = _name(board, square) if board.piece_at(square) else "an empty square"
            self._message = f"✗ That is {found}. First click the white piece that you want to move."
        else:
            promotes = board.piece_type_at(self._picked) == chess.PAWN and chess.square_rank(square) == 7
            self._try(chess.Move(self._picked, square, chess.QUEEN if promotes else None))
        self.refresh()

    def _try(self, move: chess.Move) -> None:
        board, step = self._board, self._steps[self._number]
        judge = (step.fault or _any_move) if board.is_legal(move) else _why_illegal
        if fault := judge(board, move):
            self._message = f"✗ {fault}"
            return
        self._board, self._last = _after(board, move), _position(board).clicks(move)
        if step.fault or board.is_capture(move):
            self._finished.add(self._number)
            self._picked, self._is_solved, self._message = None, True, f"✓ Right. {step.praise}"
        else:
            self._board.push(chess.Move.null())
            self._picked, self._message = move.to_square, "Good. Black waits, so move again."

    def view(self) -> str:
        """The steps, the task, the board, and what came of the last click."""
        number, step, position = self._number, self._steps[self._number], _position(self._board)
        titles: dict[object, str] = {n: each.title + " ✓" * (n in self._finished) for n, each in enumerate(self._steps)}
        paths: dict[Move, tuple[int, ...]] = {move: position.clicks(move) for move in self._board.legal_moves}
        if self._picked is None:  # every square takes a click, so that a wrong one can be explained
            paths = {place: (place,) for place in range(1, 65)}
        board = board_html(
            position,
            moves=None if self._is_solved else paths,
            clicked=() if self._picked is None else [chess.square_mirror(self._picked) + 1],
            last=self._last if self._is_solved else (),
        )
        if number + 1 == len(self._steps):
            onward = note("That is the end of this lesson. Read on below." if self._is_solved else "")
        elif self._is_solved:
            onward = box("bar", button("Next step", "go", number + 1, class_="gt-main"))
        else:
            onward = box("bar", button("Skip this step", "go", number + 1))
        task = f'<p class="gt-say">{escape(step.idea)}<br><strong>{escape(step.task)}</strong></p>'
        steps = box("bar", choice("The steps", titles, number, "go"))
        return steps + task + box("sides", board, box("wide", say(self._message), onward)) + self.alert()

    def still(self) -> str:
        """Every step's idea and task, beside its board."""
        return "".join(
            '<div style="display: flex; flex-wrap: wrap; gap: 0 1em; align-items: center">'
            f'{diagram(_position(step.board), size=26).html}<p style="flex: 1 1 14em; text-align: left">'
            f"<strong>{escape(step.title)}.</strong> {escape(step.idea)} <em>{escape(step.task)}</em></p></div>"
            for step in self._steps
        )

    def __repr__(self) -> str:
        return f"<ChessLesson: {self._topic}, {len(self._finished)} of {len(self._steps)} steps done>"
