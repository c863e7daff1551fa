"""The games, and their names on the command line."""

import re

from ..errors import GameTreeError, quote
from ..position import Position
from .mnk import MNK, TicTacToe

__all__ = ["GAMES", "MNK", "TicTacToe", "read_game"]

GAMES = "tictactoe, tictactoe:XO..X...., mnk:COLUMNS,ROWS,K, chess or chess:FEN"


def read_game(text: str) -> Position | None:
    """The position that a name such as 'mnk:4,4,3' stands for, or None if the text names no game."""
    name, _, details = re.sub(r"(?i)^\s*(tictactoe|mnk|chess)\s+(?!:)", r"\1:", text).partition(":")
    name = re.sub(r"[-_,\s]", "", name).casefold()
    if name in ("tictactoe", "noughtsandcrosses"):
        return TicTacToe(details)
    if name == "chess":
        from .chess import Chess  # python-chess is slow to load

        return Chess(details) if details.strip() else Chess()
    if name == "mnk":
        sizes, _, board = details.partition(":")
        if not (numbers := re.fullmatch(r"\s*(\d{1,9})[,;x×\s]+(\d{1,9})[,;x×\s]+(\d{1,9})\s*", sizes.lower())):
            raise GameTreeError(f"{quote(text)} needs three numbers: columns, rows and k, as in mnk:4,4,3.")
        columns, rows, k = map(int, numbers.groups())
        return MNK(columns, rows, k, board)
    return None
