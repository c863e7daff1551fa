"""The games by their names on the command line, such as connect4:5x4 or nim:3,4,5:misere."""

import re
import sys
from typing import Any

from ..core.position import Position
from ..support.errors import GameTreeError, quote
from .go.position import Go
from .mnk.position import MNK, ConnectFour, TicTacToe
from .nim import Nim
from .reversi import Reversi

GAMES = (
    "tictactoe, tictactoe:XO..X...., mnk:COLUMNS,ROWS,K, connect4:7x6, reversi:8, nim:3,4,5, go:5, chess or chess:FEN"
)
NAMES = {
    "tictactoe": r"tic[-_,\s]*tac[-_,\s]*toe|noughts[-_\s]*and[-_\s]*crosses",
    "chess": "chess",
    "mnk": r"m[-_,\s]*n[-_,\s]*k",
    "connect4": r"connect[-_\s]*(?:4|four)",
    "reversi": "reversi|othello",
    "nim": r"(?:mis[eè]re[-_\s]*)?nim",
    "go": "go",
}
NAME = re.compile(
    rf"\s*(?:{'|'.join(f'(?P<{key}>{name})' for key, name in NAMES.items())})(?:\s*:|\s+|(?=\(\d)|$)", re.IGNORECASE
)
NUMBER, BETWEEN = r"\d{1,9}", r"(?:[,;x×*\s]|by)+"
MISERE = re.compile(r"[:,\s]*\bmis[eè]re\b", re.IGNORECASE)
KOMI = re.compile(r"[:,\s]*\bkomi[=:\s]*([-+]?\d{0,9}[.,]?\d{1,9})", re.IGNORECASE)
TURN = re.compile(r":\s*(x|o|black|white)(?:\s+to\s+(?:move|play))?\s*$", re.IGNORECASE)


def read_game(text: str) -> Position | None:
    """The position that a name stands for, or None if the text names no game."""
    if not (named := NAME.match(text)):
        return None
    name, details = named.lastgroup, text[named.end() :]
    if name == "tictactoe":
        return TicTacToe(details)
    if name == "chess":
        from .chess import Chess  # python-chess is slow to load

        return Chess(details) if details.strip() else Chess()
    if name == "mnk":
        sizes, _, board = details.partition(":")
        columns, rows, k = _numbers(sizes, range(3, 4), text, "three numbers: columns, rows and k, as in mnk:4,4,3")
        return MNK(columns, rows, k, board)
    if "\n" in text.strip() and not re.match(rf" *{NUMBER}(?:{BETWEEN}{NUMBER})? *:", details):
        return None  # a typed tree, whose root happens to have such a name

    options: dict[str, Any] = {}
    if name == "nim":
        options["misere"] = bool(MISERE.search(text))
        details = MISERE.sub("", details) if options["misere"] else re.sub(r"(?i)[:,\s]*normal", "", details)
    if name == "go" and (komi := KOMI.search(details)):
        options["komi"], details = float(komi[1].replace(",", ".")), KOMI.sub("", details, count=1)
    if name != "connect4" and (turn := TURN.search(details)):
        options["turn"], details = turn[1], details[: turn.start()]
    if name == "nim":
        return Nim(*_numbers(details, range(len(text)), text, "the matches in each row, as in nim:3,4,5"), **options)
    sizes, _, options["board"] = details.partition(":")
    size = _numbers(sizes, range(3), text, f"the size of the board, as in {name}:4 or {name}:5x4 (columns first)")
    game: Position = {"connect4": ConnectFour, "reversi": Reversi, "go": Go}[str(name)](*(size * 2)[:2], **options)
    return game


def _numbers(sizes: str, counts: range, text: str, wanted: str) -> list[int]:
    parts = [part for part in re.split(BETWEEN, sizes.lower().strip(" []()")) if part]
    if len(parts) not in counts or not all(re.fullmatch(NUMBER, part) for part in parts):
        raise GameTreeError(f"{quote(text)} needs {wanted}.")
    return list(map(int, parts))


def is_chess(thing: object) -> bool:
    """Whether it is a `Chess`. Asking does not load python-chess, which is slow."""
    loaded = sys.modules.get(f"{__package__}.chess.position")
    return loaded is not None and isinstance(thing, loaded.Chess)
