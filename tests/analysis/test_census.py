import pickle
from collections import Counter
from dataclasses import dataclass
from itertools import product

import oracles
import pytest

import gametree as gt


@dataclass(frozen=True)
class TakeAway:
    """A game with the four members and nothing else. Whoever takes the last counter wins."""

    left: int
    turn: object = gt.MAX

    def moves(self):
        return [take for take in (1, 2) if take <= self.left]

    def play(self, move):
        return TakeAway(self.left - move, gt.MIN if self.turn is gt.MAX else gt.MAX)

    def outcome(self):
        return None if self.left else -1 if self.turn is gt.MAX else 1


def test_tictactoe():
    census = gt.census(gt.TicTacToe())
    assert census.nodes_by_iteration == [1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]
    assert census.wins_by_iteration == [0, 0, 0, 0, 0, 1440, 5328, 47952, 72576, 81792]
    assert census.positions_by_iteration == [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78]
    assert (census.nodes, census.terminal, census.wins) == (549946, 255168, 209088)
    assert (census.max_wins, census.min_wins, census.draws) == (131184, 77904, 46080)
    assert (census.positions, census.terminal_positions) == (5478, 958)


def test_tictactoe_up_to_symmetry():
    census = gt.census(gt.TicTacToe(), symmetry=True)
    assert census.positions_by_iteration == [1, 3, 12, 38, 108, 174, 204, 153, 57, 15]  # OEIS A008907
    assert (census.nodes, census.terminal, census.positions, census.terminal_positions) == (58524, 26830, 765, 138)
    assert gt.grow(gt.TicTacToe(), symmetry=True).nodes_by_iteration == census.nodes_by_iteration


def test_graphs_of_positions():
    assert len(gt.position_graph(gt.TicTacToe())) == 5478
    assert len(gt.position_graph(gt.TicTacToe(), symmetry=True)) == 765
    assert len(gt.position_graph(gt.TicTacToe(), 3)) == 1 + 9 + 72 + 252


@pytest.mark.parametrize(
    ("columns", "k", "board"),
    [(3, 3, "XO..X...."), (3, 2, "......"), (2, 3, "......"), (4, 3, "XO.OX.XO...."), (1, 1, "."), (3, 3, "XXXOO....")],
)
def test_against_a_walk_of_every_node(columns, k, board):
    nodes = list(oracles.walk(board, columns, k))
    ends = Counter(outcome for _, outcome in nodes)
    position = gt.MNK(columns, len(board) // columns, k, board)
    for census in (gt.census(position), gt.census(gt.grow(position))):
        assert (census.nodes, census.positions) == (len(nodes), len(set(nodes)))
        assert (census.max_wins, census.min_wins, census.draws) == (ends[1], ends[-1], ends[0])
    assert list(gt.grow(position).leaves()) == [outcome for _, outcome in nodes if outcome is not None]


def test_a_horizon():
    assert gt.census(gt.MNK(4, 4, 4), 3).nodes_by_iteration == [1, 16, 240, 3360]
    assert gt.census(gt.MNK(19, 19, 5), 0).nodes == gt.grow(gt.MNK(19, 19, 5), 0).nodes == 1
    assert gt.grow(gt.TicTacToe("XO..X...."), depth=2).nodes_by_iteration == [1, 6, 30]


def test_a_game_with_only_the_four_members():
    census = gt.census(TakeAway(10))
    assert census.terminal == 89  # the ways to write 10 as ones and twos
    assert census.positions == len(gt.position_graph(TakeAway(10))) < sum(census.positions_by_iteration)
    for left in range(1, 10):
        game = TakeAway(left)
        assert gt.solve(game).value == gt.minimax(game) == gt.label(game).value == (1 if left % 3 else -1)
    assert "Iteration 3" in gt.draw(gt.label(TakeAway(3))).svg


@pytest.mark.slow
@pytest.mark.parametrize(
    ("job", "advice"),
    [
        (lambda: gt.grow(gt.MNK(4, 4, 4)), "depth of 5"),
        (lambda: gt.grow(gt.MNK(4, 4, 4), symmetry=True), "depth of 6"),
        (lambda: gt.grow(TakeAway(60)), "depth of"),
        (lambda: gt.census(gt.MNK(19, 19, 5)), "depth of 2"),
        (lambda: gt.census(TakeAway(10_000)), "deep"),
        (lambda: gt.position_graph(gt.MNK(5, 5, 4)), "depth of"),
        (lambda: gt.minimax(gt.MNK(4, 4, 4)), "depth of 6"),
        (lambda: gt.alphabeta(gt.MNK(4, 4, 4)), "depth of 6"),
        (lambda: gt.solve(gt.MNK(19, 19, 5)), "smaller board"),
        (lambda: gt.MNK(1000, 1000, 5), "400 squares"),
        (lambda: gt.random_tree(10, 100), "smaller"),
    ],
)
def test_what_cannot_finish_is_refused_with_advice(job, advice):
    with pytest.raises(gt.TooLarge, match=advice):
        job()


def test_the_toss_over_all_27_leaf_games():
    assert gt.toss_counts() == {
        "Whoever starts": 124638198,
        "Whoever goes second": 74088,
        "White either way": 4752721,
        "Black either way": 4752721,
    }


@pytest.mark.parametrize(("branching", "depth"), [(2, 1), (2, 2), (2, 3), (3, 2)])
def test_the_toss_against_labelling_every_game(branching, depth):
    kinds = Counter()
    for row in product((1, -1), repeat=branching**depth):
        while len(row) > 1:
            row = [list(row[i : i + branching]) for i in range(0, len(row), branching)]
        kinds[oracles.value(row[0]), oracles.value(row[0], -1)] += 1
    assert list(gt.toss_counts(branching, depth).values()) == [kinds[1, -1], kinds[-1, 1], kinds[1, 1], kinds[-1, -1]]


@pytest.mark.parametrize(
    "game", [gt.ConnectFour(4, 3), gt.MNK(4, 3, 3), gt.ConnectFour(5, 4, "3322"), gt.MNK(31, 1, 2)]
)
def test_counting_in_bulk_changes_nothing(game, monkeypatch):
    depth = 3 if len(game.moves()) > 20 else 9
    counts = []
    for threshold in (0, 10**9):
        monkeypatch.setattr("gametree.analysis.census.BULK", threshold)
        counts.append(gt.census(game, depth))
    assert counts[0] == counts[1]


@pytest.mark.slow
@pytest.mark.parametrize("game", [gt.Nim(2, 3, 1), gt.Go(3, 1), gt.Reversi(4, 3), gt.ConnectFour(2, 3)])
def test_the_census_counts_the_grown_tree(game):
    tree = gt.grow(game)
    assert gt.census(game).nodes_by_iteration == tree.nodes_by_iteration
    assert gt.census(game, symmetry=True).nodes == gt.grow(game, symmetry=True).nodes
    assert gt.solve(game).value == gt.label(tree).value == gt.alphabeta(game)
    assert pickle.loads(pickle.dumps(game)) == game
    assert gt.check_game(game)


def test_a_census_of_go_merges_the_orders_of_moves():
    counted = gt.census(gt.Go(3, 3), 3)
    found = {(tuple(p.squares()), p.passes) for p in gt.grow(gt.Go(3, 3), 3).rows[3].positions}
    assert counted.positions_by_iteration[3] == len(found) < counted.nodes_by_iteration[3]
