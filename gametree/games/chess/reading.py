"""Chess as people write it: a FEN, an EPD line, games in PGN, and single moves.

python-chess reads each board and each move. Its PGN reader is not used, because it passes over what it does not
recognise, and so takes "nf3" for the pawn move f3.
"""

import os
import re
from dataclasses import dataclass, field
from urllib.parse import unquote_plus

import chess

from ...errors import GameTreeError, TooLarge, quote
from ...files import read_file
from ...limits import MAX_PLIES, check_length

PLAIN = str.maketrans("♔♕♖♗♘♚♛♜♝♞–—−‑×“”\u00a0", 'KQRBNKQRBN----x"" ', "♙♟\ufeff\u200b")
PLACEMENT = re.compile(r"(?<![\w/])[A-Za-z\d]+(?:/[A-Za-z\d]*){3,}")
NUMBER = r"\d{1,9}\s*(?:\.+|…)"
MOVE = r"(?:[KQRBNkqrn]?[a-h]?[1-8]?[-x:]?[a-h][1-8]|[0Oo]-[0Oo])"
# Where the moves or the tags begin: at a tag, at a numbered move, or at a line that starts with a move.
OPENING = re.compile(
    rf"""\[\s*\w+\s*" | ^\s*\{{ | \b{NUMBER}\s*{MOVE} | ^\s*(?:\d+\s+|\.+\s*)?{MOVE}(?![a-z]{{2}})""", re.VERBOSE
)
TOKEN = re.compile(
    rf"""\[\s*(?P<tag>\w+)\s*"(?P<text>[^\n]{{0,999}}?)"\s*\] | \{{[^}}]*\}}
    | ;[ ]*(?P<hidden>{NUMBER})?[^\n]* | ^%[^\n]*
    | (?P<result>1-0|0-1|1/2(?:-1/2)?|½-½|\*)(?![-\w]) | (?P<bracket>[()]) | (?P<number>{NUMBER}|\d{{1,9}}(?=\s))
    | \$\d+ | e\.p\. | \.+ | … | , | [-+=/!?±∓⩲⩱∞\#]+(?!\S) | (?P<move>[^\s(){{}};$,]+|\S)""",
    re.VERBOSE | re.MULTILINE,
)
IMPOSSIBLE = {
    chess.STATUS_TOO_MANY_KINGS: "there are too many kings",
    chess.STATUS_PAWNS_ON_BACKRANK: "a pawn stands on the first or the last rank",
    chess.STATUS_OPPOSITE_CHECK: "the side that is not to move is in check",
    chess.STATUS_IMPOSSIBLE_CHECK: "no move could have given that check",
}


@dataclass
class Game:
    """A game's `board` at its end, with the moves on its stack, and its PGN `tags` or EPD operations."""

    board: chess.Board
    tags: dict[str, str] = field(default_factory=dict)

    @property
    def title(self) -> str:
        """The players, or the name of the position."""
        players = [self.tags.get(color, "?") for color in ("White", "Black")]
        return " against ".join(players) if players != ["?", "?"] else self.tags.get("id", "")


def read_games(source: object) -> list[Game]:
    """The games in a text or a file: PGN, or a FEN or an EPD line for each."""
    if isinstance(source, Game):
        return [source]
    if isinstance(source, chess.Board):
        if source.chess960 or type(source).uci_variant != "chess":
            raise GameTreeError("Only standard chess can be searched, and that board is for a variant.")
        board = _checked(source.root())
        for move in source.move_stack:
            board.push(read_move(board, move.uci()) if move else move)
        return [Game(board)]
    if isinstance(source, os.PathLike):
        source = read_file(os.fspath(source), errors="replace")  # only names and comments are not ASCII
    if not isinstance(source, str):
        raise GameTreeError(f"Give a FEN or a PGN as text, or a Path, not {quote(source)}.")
    check_length(source)
    text = re.sub(r"\r\n?", "\n", source).translate(PLAIN)
    if re.fullmatch(r"[^\n]*\.(?:pgn|fen|epd|txt)", text.strip(), re.IGNORECASE):
        raise GameTreeError(f"{quote(text.strip())} is a name, and no position. To read a file, pass Path(...).")
    fens, moves = _split(text)
    games = [_read_fen(line, f"Position {n}: " * (len(fens) > 1)) for n, line in enumerate(fens, 1)]
    if moves:
        games += _read_pgn(moves, games.pop().board if games else None)
    if not games:
        raise GameTreeError("There is no position or game in that. Give a FEN, or moves such as 1. e4 e5.")
    return games


def _split(text: str) -> tuple[list[str], str]:
    """The FENs, and any PGN after them. Other lines before the PGN are titles."""
    fens: list[str] = []
    lines = text.split("\n")
    for number, line in enumerate(lines):
        if link := re.search(r"://\S*?(?:/analysis/(?:standard/)?|/editor/|fen=)([^\s?&#]+)", line):
            line = unquote_plus(link[1])
        fen, opening = "://" not in line and PLACEMENT.search(line), OPENING.search(line)
        if fen and not (opening and opening.start() < fen.start() and not opening[0][-1].isdigit()):
            fens.append(line[fen.start() :])
        elif fens and re.match(r"\s*(?:[wb]\s+)?(?:[KQkq]{1,4}|-)\s+(?:-|[a-h][36])(?!\S)", line):
            fens[-1] += f" {line.strip()}"  # the rest of a FEN that was wrapped
        elif opening:
            return fens, "\n".join([line[opening.start() :], *lines[number + 1 :]])
    return fens, ""


def _read_fen(line: str, where: str = "") -> Game:
    placement, *rest = re.split(r"[\s_,]+", line.strip().strip("\"'`]"), maxsplit=1)
    fields = re.match(
        r"(?i)(white|black|w|b)(?![a-z\d])(?:[\s_,]+([kq]{1,4}|-)(?:[\s_,]*([a-h][1-8]|-))?(?![^\s_,;.\"]))?"
        r"(?:[\s_,]+(\d{1,9})(?:[\s_,]+(\d{1,9}))?(?![^\s_,;.\"]))?[\s_,;.\"]*(.*)",
        "".join(rest),
    )
    try:
        board = chess.Board(f"{placement.rstrip('/')} w - - 0 1")
    except ValueError:
        raise GameTreeError(f"{where}{_fault(placement)}") from None
    if not fields:
        raise GameTreeError(f"{where}The FEN does not say whose move it is. Put w or b after the board.")
    turn, castling, passant, clock, number, operations = fields.groups("")
    is_epd = passant and re.match(r"[A-Za-z]\w*(?:\s+[^;]*)?;|(?:bm|am|id)\s", operations)
    if operations and not is_epd and not re.match(r"to (?:move|play)|#|//|bm\s", operations):
        raise GameTreeError(
            f"{where}{quote(operations)} in the FEN cannot be read. After w or b come the castling rights (KQkq or -), "
            "the en passant square (or -), and two numbers."
        )
    tags = dict(re.findall(r"(\w+)\s+\"?([^;\"]*)\"?\s*(?:;|$)", operations))
    clock, number = (given or tags.get(tag, "") for given, tag in ((clock, "hmvc"), (number, "fmvn")))
    board.turn = turn[0] in "wW"
    board.set_castling_fen("".join(sorted(set(castling))) or "-")
    board.ep_square = chess.parse_square(passant.lower()) if passant.strip("-") else None
    board.halfmove_clock, board.fullmove_number = (int(n) if n.isdecimal() else 0 for n in (clock, number))
    board.fullmove_number = max(1, board.fullmove_number)
    return Game(_checked(board, where), tags)


def _fault(placement: str) -> str:
    ranks = placement.split("/")
    if stray := re.search(r"[^pnbrqkPNBRQK1-8/]", placement):
        return f"{quote(stray[0])} in the FEN is neither a piece (PNBRQK, small for Black) nor a count from 1 to 8."
    if len(ranks) != 8:
        return f"The FEN has {len(ranks)} ranks between its slashes, and needs 8."
    for number, rank in enumerate(ranks):
        if (squares := sum(int(c) if c.isdigit() else 1 for c in rank)) != 8:
            return f"Rank {8 - number} of the FEN, {quote(rank)}, has {squares} squares, and needs 8."
    return "The FEN has two digits together. Write their sum."


def _checked(board: chess.Board, where: str = "") -> chess.Board:
    """The board, if a game could reach it. A right to castle or take en passant that cannot be used is dropped."""
    board.castling_rights = board.clean_castling_rights()
    if board.status() & chess.STATUS_INVALID_EP_SQUARE:
        board.ep_square = None
    status, reasons = board.status(), []
    for color in chess.COLORS:
        name, pieces = chess.COLOR_NAMES[color].title(), board.occupied_co[color]
        reasons += [f"{name} has no king"] * (not pieces & board.kings)
        reasons += [f"{name} has more than 8 pawns"] * ((pieces & board.pawns).bit_count() > 8)
        reasons += [f"{name} has more than 16 pieces"] * (pieces.bit_count() > 16)
    if reasons := reasons + [reason for flag, reason in IMPOSSIBLE.items() if status & flag]:
        raise GameTreeError(f"{where}That position is impossible: {', and '.join(reasons[:2])}.")
    return board


def _read_pgn(text: str, start: chess.Board | None) -> list[Game]:
    games: list[Game] = []
    game: Game | None = None
    nesting = 0  # of variations, which are passed over
    for token in TOKEN.finditer(text):
        if token["bracket"]:
            nesting += 1 if token["bracket"] == "(" else -1
            if nesting < 0:
                raise GameTreeError(f"Game {len(games)}: a ) closes no variation.")
        elif nesting:
            continue
        elif token["result"]:
            game = None
        elif token["tag"] or token["move"] or token["number"] or (token["hidden"] and game):
            if game is None or _starts_another(game, token):
                games.append(game := Game(start if start is not None and not games else chess.Board()))
            try:
                _add(game, token)
            except GameTreeError as problem:
                raise type(problem)(f"Game {len(games)}: {problem}" if len(games) > 1 else str(problem)) from None
    if nesting:
        raise GameTreeError(f"Game {len(games)}: a ( opens a variation that is never closed.")
    return games


def _starts_another(game: Game, token: re.Match[str]) -> bool:
    if token["tag"]:
        return bool(game.board.move_stack) or token["tag"] in game.tags
    return _number(token["number"]) == 1 and game.board.fullmove_number > 1 and bool(game.board.move_stack)


def _number(text: str | None) -> int | None:
    return int(text.rstrip(" \t\n.…")) if text else None


def _add(game: Game, token: re.Match[str]) -> None:
    board, number = game.board, _number(token["number"] or token["hidden"])
    if token["hidden"]:
        if number == board.fullmove_number and board.turn:
            raise GameTreeError(f"In PGN a ; starts a comment, but move {number} follows this one. Remove the ;.")
        return None
    if number is not None:
        if not board.move_stack and board.board_fen() != chess.STARTING_BOARD_FEN:
            board.fullmove_number = max(1, number)  # a book numbers the moves from a diagram as it likes
        elif number != board.fullmove_number:
            raise GameTreeError(f"Move {number} comes where move {board.fullmove_number} is due. Is a move missing?")
        return None
    if token["move"] == "{":
        raise GameTreeError("A { opens a comment that is never closed.")
    if token["move"]:
        if len(game.board.move_stack) == MAX_PLIES:
            raise TooLarge(f"A game may have up to {MAX_PLIES:,} plies.")
        return game.board.push(read_move(game.board, token["move"]))
    tag, text = token["tag"], token["text"].replace('\\"', '"')
    game.tags[tag] = text
    if tag.upper() == "FEN":
        game.board = _read_fen(text).board
    elif tag.title() == "Variant" and text.casefold() not in ("standard", "chess", "normal", "from position", ""):
        raise GameTreeError(f"Only standard chess can be searched, and that game is {quote(text)}.")
    return None


def read_move(board: chess.Board, text: str) -> chess.Move:
    """One legal move: Nf3, nf3, Ng1-f3, g1f3, 0-0, e8Q or 12...Nf6!?"""
    word = re.sub(r"^\d+\s*[.…]+|^[.…]+|e\.p\.|[-+=/#!?±∓⩲⩱∞\s]+$|\s", "", text.translate(PLAIN).strip())
    if re.fullmatch(r"[0oO]-?[0oO](-?[0oO])?", word):
        word = "O-O-O" if len(word.replace("-", "")) == 3 else "O-O"
    # As written first, since bxc3 and Bxc3 are different moves. Then in other letter cases.
    low = word.lower().replace(":", "x")
    spellings = [[word], [low.capitalize() if low[:1] in "nrqk" else low, low.capitalize()]]
    problem: ValueError = chess.InvalidMoveError()
    for group in spellings:
        found = set()
        for spelling in group:
            try:
                found.add(
                    board.parse_uci(spelling)
                    if re.fullmatch(r"([a-h][1-8]){2}[qrbn]?", spelling)
                    else board.parse_san(spelling)
                )
            except ValueError as error:
                problem = problem if isinstance(error, chess.InvalidMoveError) else error
        if len(found) == 1 and (move := found.pop()):
            return move
        if len(found) > 1 or isinstance(problem, chess.AmbiguousMoveError):
            problem = chess.AmbiguousMoveError()
            break
    mover = "White" if board.turn else "Black"
    start = f"{mover}'s move {board.fullmove_number}, {quote(text)},"
    if isinstance(problem, chess.AmbiguousMoveError):
        raise GameTreeError(f"{start} could be made by more than one piece. Say which, as in Nbd2.")
    if isinstance(problem, chess.IllegalMoveError):
        promotes = any(
            board.san(move).startswith(low + "=") or move.uci()[:4] == low
            for move in board.legal_moves
            if move.promotion
        )
        why = (
            "the game is over" if board.is_game_over() else "say what the pawn becomes, as in e8=Q" if promotes else ""
        )
        why = why or (f"{mover} is in check" if board.is_check() else "")
        letter = word[0].upper() if word[0] in "NBRQKnrqk" else "P"
        others = [board.san(m) for m in board.legal_moves if str(board.piece_at(m.from_square)).upper() == letter]
        kind = chess.piece_name(chess.Piece.from_symbol(letter).piece_type)
        choices = (
            f"The moves of a {kind} there are {', '.join(others[:12])}{'…' * (len(others) > 12)}"
            if others
            else f"No {kind} can move"
        )
        raise GameTreeError(f"{start} is illegal{f': {why}' if why else ''}. {choices}.")
    raise GameTreeError(f"{start} is not a chess move. Write one as e4, Nf3, Bxc6 or O-O.")
