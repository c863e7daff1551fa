"""Robo and its heuristics, against brute force."""

from dataclasses import dataclass

import oracles
import pytest
from tictactoe_oracle import POSITIONS, best_squares, children, text, worth

import gametree as gt


def nested(board, depth):
    if (result := oracles.outcome(board, 3, 3)) is not None or depth == 0:
        return result or 0
    return [nested(child, depth - 1) for child in children(board).values()]


@pytest.mark.slow
def test_a_remembered_search_agrees_with_minimax_in_every_position():
    for position in POSITIONS:
        assert gt.record(position).value == worth(text(position))


@pytest.mark.slow
@pytest.mark.parametrize("depth", [None, 2, 3])
def test_robos_moves_and_counters(depth):
    for position in POSITIONS[20::61]:
        board, thought = text(position), gt.Robo(depth).think(position)
        sign = 1 if position.turn is gt.MAX else -1
        assert thought.move in best_squares(board, (depth or 9) - 1) == gt.Robo(depth).best_moves(position)
        below = [node for node, _ in oracles.walk(board, 3, 3) if board.count(".") - node.count(".") <= (depth or 9)]
        assert thought.examined == len(below)
        run = gt.record(position, depth)
        assert (thought.needed, run.leaves) == (run.nodes, oracles.examined(nested(board, depth or 9), False, sign))


@pytest.mark.parametrize("depth", [None, 2, 4, 6])
@pytest.mark.parametrize(("board", "move"), [("XX.OO.X..", 6), ("XO..X....", 9)])
def test_robo_takes_a_win_and_keeps_blocking(depth, board, move):
    assert gt.Robo(depth).think(gt.TicTacToe(board)).move == move


def test_no_guess_outranks_a_win():
    assert gt.Robo(1, lambda position: 100).think(gt.TicTacToe("XX.OO....")).move == 3
    assert gt.Stepper(gt.TicTacToe("XX.OO...."), 1, lambda position: 100).run.value == 1


@pytest.mark.slow
def test_never_losing_takes_six_plies():
    assert [gt.try_rules(gt.Robo(depth).best_moves).losses > 0 for depth in (2, 5, 6)] == [True, True, False]


def lines_open(board):
    lines = [
        board[a:b:c]
        for a, b, c in [(0, 3, 1), (3, 6, 1), (6, 9, 1), (0, 9, 3), (1, 9, 3), (2, 9, 3), (0, 9, 4), (2, 7, 2)]
    ]
    return sum(("O" not in line) - ("X" not in line) for line in lines) / 10


@pytest.mark.slow
def test_accuracy_agrees_with_brute_force():
    boards = [board for board in map(text, POSITIONS) if len(best_squares(board)) < board.count(".")]
    shares = gt.accuracy(gt.TicTacToe(), gt.open_lines)
    for depth in (1, 2, 3, 5):
        picks = {board: best_squares(board, depth - 1, lines_open) for board in boards}
        right = sum(len(set(picks[board]) & set(best_squares(board))) / len(picks[board]) for board in boards)
        assert shares[depth] == pytest.approx(right / len(boards))
    assert shares[5] < shares[6] == 1
    assert gt.accuracy(gt.TicTacToe(), lambda position: 70 * gt.open_lines(position)) == shares


@dataclass(frozen=True)
class Heap:
    """A game with no extras, few positions and a vast tree."""

    left: int
    turn: str = gt.MAX

    def moves(self):
        return list(range(1, min(3, self.left) + 1))

    def play(self, take):
        return Heap(self.left - take, gt.MIN if self.turn is gt.MAX else gt.MAX)

    def outcome(self):
        return None if self.left else -1 if self.turn is gt.MAX else 1


@pytest.mark.slow
def test_a_game_with_no_extras():
    assert gt.Robo(1, lambda heap: 10 * heap.left).think(Heap(3)).move == 3
    board = gt.Board(Heap(30))
    board.press("pick", [0])
    board.press("toggle", ["tree"])
    assert (board.position, board.problem) == (Heap(28), "") and "<img" in board.html
    horizon = gt.Horizon(Heap(30))
    horizon.depth.value = horizon.depth.max
    assert "<img" in horizon.still()
    with pytest.raises(gt.TooLarge, match="depth of 11 or less"):
        gt.Stepper(Heap(40))


def test_a_position_that_cannot_be_hashed_is_told_so():
    with pytest.raises(gt.GameTreeError, match="frozen=True"):
        gt.Board(type("Loose", (Heap,), {"__hash__": None})(3))


def test_robo_looks_as_deep_as_the_engine_can():
    game, robo = gt.ConnectFour(), gt.Robo(8, gt.open_lines)
    thought = robo.think(game)
    assert thought.examined is None and thought.value == pytest.approx(gt.search(game, 8, gt.open_lines).value)


@pytest.mark.slow
def test_robo_blocks_on_a_large_board():
    board = gt.Board(gt.MNK(15, 15, 3))
    for square in (211, 212):
        board.play(square)
    assert board.thoughts[-1].move == 213
