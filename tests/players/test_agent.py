"""A plain function plays on the board, as it does in a match."""

import pytest

import gametree as gt


def first_free(position):
    return position.moves()[0]


def test_a_function_plays_on_the_board_and_earns_nobody_a_star():
    board = gt.Board(gt.ConnectFour(), [first_free, gt.Robo(1)])
    board.toggle("tree")
    assert "no tree to show" in board.view()
    board.toggle("tree")
    for column in (2, 3, 4):
        board.play(column)
    assert "first free played 1." in repr(board) and not board.thoughts
    board.play(5)
    assert board.position.outcome() == 1 and not board.star


@pytest.mark.parametrize(("player", "words"), [(lambda _: 77, "not a legal move"), (lambda _: 1 / 0, "ZeroDivision")])
def test_a_functions_fault_is_named_and_the_game_is_kept(player, words):
    board = gt.Board(robos=player)
    with pytest.raises(gt.GameTreeError, match=words):
        board.play(5)
    assert board.position == gt.TicTacToe()
