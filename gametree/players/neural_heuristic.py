"""Learning a heuristic: examples from random games, and a trained network as the judge at the horizon."""

from random import Random
from typing import Any

import numpy as np

from ..analysis.playouts import random_game
from ..core.extras import Appearance
from ..core.position import MAX, Heuristic, Position, check_position
from ..support.errors import GameTreeError, TooLarge, quote
from ..support.limits import check_count
from ..support.progress import Progress, ProgressReporter, bar

NUMBERS = {"X": 1, "O": -1}
MAX_EXAMPLES = 50_000_000  # numbers, in the examples to learn from


def features(position: Any) -> list[int]:
    """A board as numbers: 1 for each X (or black stone), -1 for each O, 0 for an empty square, and then the turn."""
    if not Appearance(position).squares or Appearance(position).chequered:
        raise GameTreeError(f"This needs a game whose squares() hold X and O, such as Go(5), not {quote(position)}.")
    return [NUMBERS.get(mark, 0) for row in position.squares() for mark in row] + [1 if position.turn is MAX else -1]


def examples(game: Position, games: int, *, seed: int = 0, progress: Progress | None = None) -> tuple[Any, Any]:
    """Two arrays: the `features` of every position in so many random games, and how each one's game ended."""
    check_position(game)
    check_count("games", games)
    rng, boards, endings, size = Random(seed), [], [], 0
    with ProgressReporter(progress) as reporter:
        for played in range(1, games + 1):
            positions = [position for position, _ in random_game(game, rng)]
            boards.append(np.array(list(map(features, positions)), np.float32))
            endings += [positions[-1].outcome()] * len(positions)
            if (size := size + boards[-1].size) > MAX_EXAMPLES or (played == 10 and size * games > 15 * MAX_EXAMPLES):
                fits = MAX_EXAMPLES * played // size
                raise TooLarge(f"The examples may hold {MAX_EXAMPLES:,} numbers, which is about {fits:,} games.")
            reporter.tick(bar(played, games, "games"))
    return np.concatenate(boards), np.array(endings, np.float32)


def network_heuristic(model: Any) -> Heuristic:
    """The heuristic that a trained MLPRegressor of scikit-learn gives: what it predicts from the `features`.

    Its own `predict` spends most of its time on checking its input, so this does the sums directly.
    """
    if not hasattr(model, "coefs_") or (model.activation, model.out_activation_) != ("relu", "identity"):
        raise GameTreeError(
            "This needs an MLPRegressor with the usual relu activation, after its fit(boards, results)."
        )
    *hidden, (last_weights, last_bias) = [
        (w.copy(), b.copy()) for w, b in zip(model.coefs_, model.intercepts_, strict=True)
    ]

    def network(position: Position) -> float:
        signals = np.array(features(position), last_weights.dtype)
        for weights, biases in hidden:
            signals = np.maximum(signals @ weights + biases, 0)
        return float((signals @ last_weights + last_bias)[0])

    return network
