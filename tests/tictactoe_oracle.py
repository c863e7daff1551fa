"""Every position of tic-tac-toe, and its worth by brute force."""

from functools import cache

import oracles

import gametree as gt

POSITIONS = [position for position in gt.position_graph(gt.TicTacToe()) if position.moves()]


def text(position):
    return "".join(position.squares())


def children(board):
    mark = "XO"[board.count("X") > board.count("O")]
    return {i + 1: board[:i] + mark + board[i + 1 :] for i, cell in enumerate(board) if cell == "."}


@cache
def worth(board, depth=9, guess=lambda board: 0):
    if (result := oracles.outcome(board, 3, 3)) is not None or depth == 0:
        return guess(board) if result is None else result
    return chooser(board)(worth(child, depth - 1, guess) for child in children(board).values())


def chooser(board):
    return min if board.count("X") > board.count("O") else max


def best_squares(board, *search):
    values = {square: worth(child, *search) for square, child in children(board).items()}
    return [square for square in values if values[square] == chooser(board)(values.values())]
