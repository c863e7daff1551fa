"""The tuned search gives the value of minimax."""

import oracles
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gametree as gt

players = st.sampled_from([(gt.MAX, 1), (gt.MIN, -1)])


@given(oracles.trees, players)
def test_the_tuned_search_agrees_on_typed_trees(data, player):
    found = gt.search(gt.read_tree(data, first=player[0]))
    assert found.value == oracles.value(data, player[1])
    for move in found.line:
        data = data[move]
    assert data == found.value


@pytest.mark.slow
@pytest.mark.parametrize("depth", [1, 2, 3, 5, 9])
def test_the_tuned_search_agrees_with_minimax_on_tictactoe(depth):
    for position in list(gt.position_graph(gt.TicTacToe()))[:: 1 if depth == 9 else 7]:
        assert gt.search(position, depth, gt.open_lines).value == gt.alphabeta(position, depth, gt.open_lines)


def test_the_tuned_search_takes_a_win_and_keeps_blocking():
    assert [gt.search(gt.TicTacToe(board), 6).move for board in ("XX.OO.X..", "XO..X....")] == [6, 9]
    assert gt.search(gt.TicTacToe("XX.OO...."), 1, lambda position: 7).move == 3
