from math import inf

import networkx as nx
import oracles
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gametree as gt

players = st.sampled_from([(gt.MAX, 1), (gt.MIN, -1)])


@given(oracles.trees, players)
def test_every_algorithm_agrees_with_the_oracle(data, player):
    first, sign = player
    tree, value = gt.read_tree(data, first=first), oracles.value(data, sign)
    assert gt.label(tree).value == gt.minimax(tree) == gt.solve(tree).value == value
    assert gt.alphabeta(tree) == gt.alphabeta(tree, strict=True) == value
    assert list(tree.leaves()) == oracles.leaves(data)
    if isinstance(data, list):
        values = [oracles.value(child, -sign) for child in data]
        assert gt.label(tree).move == gt.record(tree).move == gt.record(tree, strict=True).move == values.index(value)
        assert [gt.label(child).value for child in tree.children()] == values


@given(oracles.trees, st.booleans())
def test_pruning_examines_the_right_leaves_and_its_bounds_hold(data, strict):
    run = gt.record(data, strict=strict)
    assert run.leaves == oracles.examined(data, strict)
    visits = [run]
    for visit in visits:
        assert visit.low <= gt.label(visit.node).value <= visit.high
        assert visit.value in (visit.low, visit.high)
        visits += visit.children


@given(oracles.trees, players)
def test_a_strategy_keeps_one_move_and_every_reply(data, player):
    owner, sign = player
    plan = gt.strategy(data, owner)
    assert min(sign * leaf for leaf in plan.leaves()) == sign * oracles.value(data)
    pairs = [(plan, gt.read_tree(data))]
    for kept, whole in pairs:
        assert len(kept.moves()) == (min(1, len(whole.moves())) if whole.turn is owner else len(whole.moves()))
        pairs += [(kept.play(move), whole.play(move)) for move in kept.moves()]


@given(oracles.trees, players)
def test_networkx_round_trip(data, player):
    graph = gt.to_networkx(gt.label(data, player[0]))
    assert nx.is_arborescence(graph)
    assert gt.to_lists(gt.read_tree(graph, first="white")) == data
    assert gt.label(graph).value == graph.nodes[0]["value"] == oracles.value(data, player[1])


def test_winners_names_and_odds_survive_networkx():
    for text in ("[[W, B], [D, W]]", "[3, {chance: [[1/3, 2], [2/3, 20]]}]"):
        assert gt.write_tree(gt.read_tree(gt.to_networkx(text))) == text
    assert gt.read_tree(gt.to_networkx('{"A": {"B": 1}}')).play(0).name == "B"


@pytest.mark.parametrize(
    ("text", "strict", "value", "move", "leaves"),
    [
        ("[[5,6],[4,9]]", False, 5, 0, [5, 6, 4]),
        ("[[3,5],[3,1]]", False, 3, 0, [3, 5, 3]),
        ("[[[4,6],[7,50]]]", False, 6, 0, [4, 6, 7]),
        ("[[6,8],[6,9]]", False, 6, 0, [6, 8, 6]),
        ("[[6,8],[6,9]]", True, 6, 0, [6, 8, 6, 9]),
        ("[0.2, 0.9]", False, 0.9, 1, [0.2, 0.9]),
        ("[-inf, -inf]", False, -inf, 0, [-inf, -inf]),
    ],
)
def test_known_pitfalls(text, strict, value, move, leaves):
    run = gt.record(text, strict=strict)
    assert (run.value, run.move, run.leaves) == (value, move, leaves)


def test_a_bound_is_not_a_tie():
    assert gt.label("[[3,5],[3,1]]").best_moves == gt.label("[3, [3, 2]]").best_moves == [0]


def test_chance_is_averaged_exactly_and_uses_no_turn():
    tree = gt.label('[3, {"chance": [[0.9, 2], [0.1, 20]]}]')
    assert (tree.value, tree.move) == (3.8, 1)
    assert gt.label('[{"chance": [[0.5, [1, 3]], [0.5, 5]]}]').value == 3
    assert gt.label('{"chance": [[0.5, [1, 3]], [0.5, 5]]}', first="black").value == 3
    assert gt.label(gt.grow(tree)).value == 3.8
    for search in (gt.minimax, gt.alphabeta):
        with pytest.raises(gt.GameTreeError, match="chance node"):
            search(tree)


def test_whoever_starts_the_simple_game_wins_it_in_one_way():
    white, black = gt.label(gt.simple_game()), gt.label(gt.simple_game(), first=gt.MIN)
    assert (white.winner, white.best_moves, black.winner, black.best_moves) == ("White", [1], "Black", [2])
    assert list(gt.strategy(black).leaves()) == [-1, -1, -1]


def test_changing_who_starts_rubs_the_labels_out():
    assert gt.read_tree(gt.label([1, 2]), first="black").value is None
    with pytest.raises(gt.GameTreeError, match="rules decide"):
        gt.label(gt.TicTacToe("XOXOX.O.."), first=gt.MIN)


def test_alphabeta_on_tictactoe():
    run = gt.record(gt.TicTacToe())
    assert (run.value, run.nodes, len(run.leaves)) == (0, 18297, 7330)


@pytest.mark.parametrize("depth", range(5))
def test_a_heuristic_at_the_horizon(depth):
    def heuristic(position):
        return sum(square * ".XO".index(mark) for square, mark in enumerate("".join(position.squares()))) % 7 / 10

    def nested(position, depth):
        if position.outcome() is not None or depth == 0:
            return heuristic(position) if position.outcome() is None else position.outcome()
        return [nested(position.play(move), depth - 1) for move in position.moves()]

    start = gt.TicTacToe("XO..X....")
    value = oracles.value(nested(start, depth), -1)
    assert gt.minimax(start, depth, heuristic) == gt.alphabeta(start, depth=depth, heuristic=heuristic) == value
    assert gt.label(gt.grow(start, depth), heuristic=heuristic).value == value
    assert gt.minimax(gt.grow(start, depth), heuristic=heuristic) == value
    assert gt.alphabeta(gt.grow(start), depth, heuristic) == value


def test_bad_depths_and_heuristics():
    with pytest.raises(gt.GameTreeError, match="must return a number"):
        gt.minimax(gt.TicTacToe(), 1, lambda position: None)
    with pytest.raises(gt.GameTreeError, match="0 or more"):
        gt.alphabeta(gt.TicTacToe(), -1)
    with pytest.raises(gt.GameTreeError, match="needs a heuristic"):
        gt.minimax([[1, 2], [3, 4]], depth=1)
