"""The network: its slopes against finite differences, and what it learns."""

from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest

import gametree as gt
from gametree.players.network import Network
from gametree.support import progress


def layers(rng, *widths):
    return [(rng.normal(size=shape), rng.normal(size=shape[1])) for shape in pairwise(widths)]


@pytest.mark.parametrize("seed", range(3))
def test_the_slopes_are_those_of_the_error(seed):
    rng = np.random.default_rng(seed)
    network, boards, results = Network(layers(rng, 4, 5, 3, 1)), rng.normal(size=(7, 4)), rng.normal(size=7)

    def error():
        return ((network.predict(boards) - results) ** 2).mean() / 2

    arrays = [array for layer in network.layers for array in layer]
    for array, slopes in zip(arrays, network.slopes(boards, results), strict=True):
        for place in np.ndindex(array.shape):
            before = error()
            array[place] += 1e-7
            assert (error() - before) / 1e-7 == pytest.approx(slopes[place], rel=1e-3, abs=1e-4)


def test_it_learns_what_no_weighted_count_can_and_a_seed_repeats_it():
    boards = np.random.default_rng(0).choice([-1, 1], (20_000, 4))
    results = boards[:, 0] * boards[:, 1]
    guesses = gt.train_network(boards, results, seed=1).predict(boards)
    assert abs(guesses - results).max() < 0.1
    assert (gt.train_network(boards, results, seed=1).predict(boards) == guesses).all()


def test_turns_and_flips_are_the_eight_images():
    boards, results = gt.turns_and_flips([gt.features(gt.TicTacToe().play(1).play(2))], [1])
    images = [(1, 2), (1, 4), (3, 2), (3, 6), (7, 4), (7, 8), (9, 6), (9, 8)]
    assert sorted(boards.tolist()) == sorted(gt.features(gt.TicTacToe().play(x).play(o)) for x, o in images)
    assert results.tolist() == [1] * 8
    with pytest.raises(gt.GameTreeError, match="square board"):
        gt.turns_and_flips(*gt.examples(gt.ConnectFour(), 1))


def test_a_model_of_scikit_learn_is_read_by_its_documented_attributes():
    (first, bias), (last, end) = layers(np.random.default_rng(0), 10, 3, 1)
    model = SimpleNamespace(
        coefs_=[first, last], intercepts_=[bias, end], activation="relu", out_activation_="identity"
    )
    hidden = (first[4] - first[9] + bias).clip(0)  # an X in the centre, with O to move
    assert gt.network_heuristic(model)(gt.TicTacToe().play(5)) == pytest.approx((hidden @ last + end)[0])
    with pytest.raises(gt.GameTreeError, match="9 squares, not 25"):
        gt.network_heuristic(model)(gt.Go(5))


@pytest.mark.parametrize(("boards", "results"), [([], []), ([[1]], [1, 2]), ("go", [1]), ([[np.nan]], [1])])
def test_bad_examples_are_refused(boards, results):
    with pytest.raises(gt.GameTreeError, match="one result each"):
        gt.train_network(boards, results)


@pytest.mark.parametrize(
    "job",
    [
        lambda stop: gt.train_network(np.ones((999, 2)), np.ones(999), progress=stop),
        lambda stop: gt.match(gt.TicTacToe(), gt.Robo(1), gt.Robo(1), workers=1, progress=stop),
    ],
)
def test_stop_ends_the_work_with_one_line(job, monkeypatch):
    def stop(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(progress, "PATIENCE", 0)
    with pytest.raises(KeyboardInterrupt) as stopped:
        job(stop)
    assert stopped.value._render_traceback_() == [progress.STOPPED]
