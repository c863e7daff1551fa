"""Chance nodes, in typed trees and in games."""

import random
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from own_games import Race

import gametree as gt
from gametree.core.values import exact

GAMBLE = '[3, {"chance": [[0.9, 2], [0.1, 20]]}]'


def with_odds(pairs):
    return {"chance": [[Fraction(weight, sum(w for w, _ in pairs)), child] for weight, child in pairs]}


TREES = st.recursive(
    st.integers(-9, 9),
    lambda below: (
        st.lists(below, min_size=1, max_size=3)
        | st.lists(st.tuples(st.integers(1, 5), below), min_size=1, max_size=3).map(with_odds)
    ),
    max_leaves=14,
).map(lambda tree: [tree, 0])


def oracle(node, maximising=True):
    if isinstance(node, dict):
        return sum(odds * oracle(child, maximising) for odds, child in node["chance"])
    if isinstance(node, list):
        return (max if maximising else min)(oracle(child, not maximising) for child in node)
    return node


@cache
def race_value(position):
    if position.outcome() is not None:
        return position.outcome()
    values = [race_value(position.play(move)) for move in position.moves()]
    return Fraction(sum(values), 6) if position.rolling else (max, min)[position.mover](values)


@given(TREES)
def test_every_method_gives_the_exact_average(nested):
    tree, truth = gt.read_tree(nested), oracle(nested)
    values = gt.expectiminimax(tree), gt.label(tree).value, gt.search(tree).value, gt.record(tree, prune=False).value
    assert set(map(exact, values)) == {truth}
    assert exact(gt.label(gt.write_tree(tree)).value) == truth


def test_the_reported_gamble():
    assert (gt.expectiminimax(GAMBLE), gt.solve(GAMBLE).move, gt.search(gt.read_tree(GAMBLE)).move) == (3.8, 1, 1)


@pytest.mark.slow
@pytest.mark.parametrize("to_go", [(4, 2), (7, 7), (5, 8), (10, 9)])
def test_a_dice_game_is_solved_exactly(to_go):
    race = Race(to_go)
    found = gt.solve(race)
    assert exact(found.value) == race_value(race) == race_value(race.play(found.move)) == exact(gt.search(race).value)
    assert gt.solve(race.play("roll")).move is None


@pytest.mark.parametrize("depth", range(7))
def test_search_with_a_horizon_is_expectiminimax(depth):
    def lead(position):
        return (position.to_go[1] - position.to_go[0]) / 20

    for race in (Race((9, 8)), Race((9, 8), 1, True)):
        value = gt.expectiminimax(race, depth, lead)
        assert gt.search(race, depth, lead).value == value == gt.label(gt.grow(race, depth), heuristic=lead).value


def test_odds_must_add_up():
    class Loaded(Race):
        def odds(self, move):
            return 0.2

    for method in (gt.expectiminimax, gt.solve, gt.label):
        with pytest.raises(gt.GameTreeError, match="add up to 1"):
            method(Loaded((1, 1), 0, True))


@given(st.integers(0, 1000), st.sampled_from([0, 0.25, Fraction(1, 3), 1]))
def test_a_coin_toss_keeps_its_value_when_it_is_written_out(seed, odds):
    tree = gt.random_tree(2, 3, seed=seed, winners=False)
    toss = gt.coin_toss(tree, odds)
    truth = exact(odds) * gt.label(tree).value + (1 - exact(odds)) * gt.label(tree, gt.MIN).value
    forms = toss, gt.write_tree(toss), gt.to_lists(toss), gt.to_networkx(toss)
    assert {exact(gt.expectiminimax(form)) for form in forms} == {truth}


def test_the_stepper_shows_the_sum():
    stepper = gt.Stepper("[[1, 2], [3, 4]]", prune=True)
    stepper.retype(GAMBLE)
    recording = stepper.recording
    assert stepper.run.value == 3.8 and list(recording["sources"]) == ["expectiminimax"]
    assert any("0.9 × 2 + 0.1 × 20 = 3.8" in words for words in recording["words"])
    with pytest.raises(gt.GameTreeError, match="chance node"):
        gt.Stepper(GAMBLE, prune=True)


def test_the_board_throws_the_dice_by_its_seed():
    def game(seed):
        board = gt.Board(Race(), seed=seed)
        while board.position.outcome() is None:
            board.play("roll")
        return board

    assert game(1).position == game(1).position
    assert len({game(seed).position for seed in range(6)}) > 2
    board = game(2)
    assert "Chance gave" in repr(board)
    board.undo()
    assert board.position.turn is gt.MAX and board.position.outcome() is None


@pytest.mark.parametrize("robo", [gt.Robo(), gt.Robo(4), gt.Robo(seconds=0.05)])
def test_robo_gambles_only_when_it_must(robo):
    for to_go, move in (((3, 1), "walk"), ((4, 1), "roll")):
        assert robo.think(Race(to_go)).move == robo.choose(Race(to_go), random.Random(0)) == move


@pytest.mark.parametrize(("odds", "value"), [(0.7, Fraction(39, 10)), (1 / 3, 5), (0.1234567, Fraction("5.6296299"))])
def test_odds_and_one_less_them_are_exact(odds, value):
    assert exact(gt.expectiminimax([{"chance": [[odds, 3], [1 - odds, 6]]}])) == value
    assert exact(gt.expectiminimax(gt.coin_toss([3, 6], 1 - odds))) == value


def test_large_guesses_are_averaged_as_they_are():
    class Scored(Race):
        top_score = 1

    def guess(position):
        return {17: 2, 14: 600}.get(position.to_go[0], -1)

    game = Scored((20, 20))
    assert gt.search(game, 2, guess).value == gt.expectiminimax(game, 2, guess) == gt.rank(game, 2, guess)[0].value > 2
    for robo in (gt.Robo(2, guess), gt.Robo(2, guess, seconds=5)):
        assert robo.think(game).move == robo.choose(game, random.Random(0)) == "roll"


def test_a_chance_branch_shows_its_move_and_its_odds():
    assert ">3: 1/6<" in gt.draw(Race((2, 2), 0, True), 1).svg
    assert "Thick" not in repr(gt.draw(gt.coin_toss([1, 2])))
