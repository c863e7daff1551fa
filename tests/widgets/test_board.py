"""Playing any game on the board."""

import random

import pytest
from own_games import Pawns
from tictactoe_oracle import best_squares, text

import gametree as gt
from gametree.widgets.stars import store


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", [gt.Nim(), gt.ConnectFour(), gt.ConnectFour(4, 4), gt.Reversi(4), gt.Reversi(6), gt.Go(2), gt.Go(4)]
)
def test_every_game_is_played_to_its_end_on_the_board(game):
    board, dice = gt.Board(game), random.Random(1)
    board.play(game.moves()[0])
    for shown in ("values", "tree") * 2:
        board.press("toggle", [shown])
        assert board.problem == ""
    while board.position.outcome() is None:
        board.press("pick", [dice.randrange(len(board.position.moves()))])
        assert board.problem == ""
    assert "win" in repr(board) or "draw" in repr(board)


def test_clicks_mean_what_a_player_expects():
    board = gt.Board(gt.ConnectFour(), gt.Robo(1))
    board.click(4)
    assert board.position.squares()[-1][3] == "X"
    board = gt.Board(gt.Nim(3, 4, 5))
    board.click(2)
    assert board.position.rows[0] <= 1 and sum(board.position.rows) < 10
    while board.position.outcome() is None:
        board.play(gt.solve(board.position).move)
    assert store.earned() == {"win-nim"}


@pytest.mark.slow
def test_black_is_whoever_has_the_black_pieces():
    assert gt.Reversi(4, turn="black").turn is gt.Go(turn="B").turn is gt.Nim(turn="white").turn is gt.MAX
    assert gt.Board(gt.Reversi(4), you="black").you is gt.MAX


def test_the_board_takes_any_game_and_moves_of_two_clicks():
    board = gt.Board(Pawns())
    for square in (7, 7, 9, 1, 7, 8):  # a piece is put down again, dropped, and exchanged for another
        board.click(square)
    assert board.position == Pawns()
    board.click(5)
    assert board.position.board[6:] == "P.P" and board.thoughts[0].value == -1
    board.toggle("values")
    board.toggle("tree")
    assert "<img" in board.html
    board.undo()
    assert board.position == Pawns()


def test_a_game_too_large_to_solve_gets_a_robo_that_is_quick():
    board = gt.Board(gt.MNK(7, 7, 4), you="o")
    assert board.robo.depth == 2 and board.thoughts[0].examined == 1 + 49 + 49 * 48


def test_a_robo_that_fails_leaves_the_game_as_it_was():
    board = gt.Board(robos=gt.Robo(2, lambda position: 1 / 0))
    board.press("click", [5])
    assert "ZeroDivisionError" in board.problem and board.position == gt.TicTacToe()


@pytest.mark.parametrize(("helped", "stars"), [(False, {"hold-perfect"}), (True, set())])
def test_a_draw_as_o_earns_a_star_if_it_is_unaided(helped, stars):
    board = gt.Board(you="O")
    if helped:
        board.toggle("values")
    while board.position.moves():
        board.play(best_squares(text(board.position))[0])
    assert (board.position.outcome(), store.earned()) == (0, stars)
