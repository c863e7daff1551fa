import pickle
from random import Random

import oracles
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gametree as gt
from gametree.analysis.playouts import random_game


@given(st.integers(1, 6), st.integers(1, 6), st.integers(1, 5), st.randoms(use_true_random=False))
def test_random_games_follow_the_rules(columns, rows, k, dice):
    k = min(k, max(columns, rows))
    position, board = gt.MNK(columns, rows, k), ["."] * (columns * rows)
    while position.outcome() is None:
        assert position.moves() == [square for square, cell in enumerate(board, 1) if cell == "."]
        move = dice.choice(position.moves())
        board[move - 1] = "X" if position.turn is gt.MAX else "O"
        position = position.play(move)
        assert position.outcome() == oracles.outcome("".join(board), columns, k)
        assert position == gt.MNK(columns, rows, k, "".join(board))
    assert position.moves() == []


@pytest.mark.parametrize(
    "text",
    [
        "xo..x....",
        "XO_/_X_/___",
        "XO- -X- ---",
        "XO  X    ",
        "| X | O |   |\n-------------\n|   | X |   |\n-------------\n|   |   |   |",
        "X,O,,,X,,,,",
        "X O 3 4 X 6 7 8 9",
        "My board\r\nX O .\r\n\r\n. X .\r\n. . .\r\n",
        " X | O |   \n---+---+---\n   | X |   \n---+---+---\n   |   |   ",
    ],
)
def test_boards_as_people_type_them(text):
    assert gt.TicTacToe(text).squares() == ["XO.", ".X.", "..."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("XO..X...", "8 squares"),
        ("X0..X....", "Square 2 holds '0'"),
        ("XX.......", "2 X and 0 O"),
        ("O........", "X moves first"),
        ("XXXOOO...", "after a line"),
        ("XXXOO.O..", "after a line"),
        ("XO/..X./...", "2 squares"),
        ("X O\n. X .\n. . .", "2 squares"),
    ],
)
def test_impossible_boards(text, cause):
    with pytest.raises(gt.GameTreeError, match=cause):
        gt.TicTacToe(text)


@pytest.mark.parametrize(("board", "move"), [("X........", 1), ("", 0), ("", 10), ("XXXOO....", 6)])
def test_illegal_moves(board, move):
    with pytest.raises(gt.GameTreeError, match="cannot play"):
        gt.TicTacToe(board).play(move)


def test_positions_are_values():
    start = gt.TicTacToe()
    assert start.play(1).play(5).play(9) == start.play(9).play(5).play(1)
    assert start == gt.MNK(3, 3, 3) != gt.MNK(3, 3, 2)
    assert pickle.loads(pickle.dumps(start.play(5))) == start.play(5)


def test_kinds_of_opening():
    assert gt.move_classes(gt.TicTacToe()) == [[1, 3, 7, 9], [2, 4, 6, 8], [5]]
    assert [len(kind) for kind in gt.move_classes(gt.MNK(4, 4, 4))] == [4, 8, 4]
    assert gt.move_classes(gt.MNK(3, 2, 3)) == [[1, 3, 4, 6], [2, 5]]


@pytest.mark.parametrize("game", [gt.MNK(3, 2, 1), gt.MNK(2, 5, 3), gt.MNK(7, 6, 4), gt.ConnectFour(5, 4)], ids=repr)
def test_open_lines_are_those_without_the_other_mark(game):
    for position, _ in random_game(game, Random(3)):
        lines = position.lines().values()
        counts = sum("O" not in line for line in lines), sum("X" not in line for line in lines), len(lines)
        assert position.count_lines() == counts
