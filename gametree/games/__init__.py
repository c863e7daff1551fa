"""The games, one to a file. Chess is slow to load, so it is imported only from `games.chess`."""

from .go.position import Go
from .mnk.position import MNK, ConnectFour, TicTacToe
from .nim import Nim
from .registry import GAMES, is_chess, read_game
from .reversi import Reversi

__all__ = ["GAMES", "MNK", "ConnectFour", "Go", "Nim", "Reversi", "TicTacToe", "is_chess", "read_game"]
