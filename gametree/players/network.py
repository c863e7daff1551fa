"""A small neural network, and its training. Chapter 9 shows this code."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np

from ..support.errors import GameTreeError
from ..support.limits import check_count
from ..support.progress import Progress, ProgressReporter, bar

Array = np.ndarray[Any, Any]
HIDDEN = (32, 16)  # cells in each layer between the board and the answer
BATCH = 128  # examples for one nudge. With more, numpy would share such small sums among the cores, at a loss
RATE = 0.01  # the size of the first nudge. They shrink to nothing by the last


@dataclass(frozen=True, eq=False)
class Network:
    """Layers of weights and biases. Each layer but the last turns its negative sums into 0 (ReLU)."""

    layers: list[tuple[Array, Array]] = field(repr=False)

    def signals(self, boards: Array) -> list[Array]:
        """What goes into each layer, and then what comes out of the last."""
        signals = [boards]
        for weights, biases in self.layers[:-1]:
            signals.append(np.maximum(signals[-1] @ weights + biases, 0))
        weights, biases = self.layers[-1]
        return [*signals, signals[-1] @ weights + biases]

    def predict(self, boards: Array) -> Array:
        """Its guess at the result of each board."""
        return self.signals(boards)[-1][..., 0]

    def slopes(self, boards: Array, results: Array) -> list[Array]:
        """How fast the error grows with each weight and bias (backpropagation of half the mean squared error)."""
        *inputs, guesses = self.signals(boards)
        blame = (guesses - results[:, None]) / len(results)
        slopes: list[Array] = []
        for (weights, _), signal in zip(reversed(self.layers), reversed(inputs), strict=True):
            slopes = [signal.T @ blame, blame.sum(axis=0), *slopes]
            if signal is not boards:
                blame = (blame @ weights.T) * (signal > 0)
        return slopes


def train_network(
    boards: Any, results: Any, *, passes: int = 1, seed: int = 0, progress: Progress | None = None
) -> Network:
    """A network that has learnt to guess the `results` from the `boards`, in so many `passes` through them."""
    boards, results = _checked(boards, results)
    check_count("passes", passes)
    check_count("seed", seed, 0)
    rng = np.random.default_rng(seed)
    network = _random_network([boards.shape[1], *HIDDEN, 1], rng)
    numbers = [array for layer in network.layers for array in layer]
    trends, sizes = [np.zeros_like(array) for array in numbers], [np.zeros_like(array) for array in numbers]
    starts = range(0, len(boards), BATCH)
    step, steps = 0, passes * len(starts)
    with ProgressReporter(progress) as reporter:
        for _ in range(passes):
            order = rng.permutation(len(boards))
            for start in starts:
                batch, step = order[start : start + BATCH], step + 1
                slopes = network.slopes(boards[batch], results[batch])
                # Nudge each number against the recent trend of its slope, measured by that slope's usual size (Adam).
                rate = RATE * (1 - (step - 1) / steps) * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
                for array, slope, trend, size in zip(numbers, slopes, trends, sizes, strict=True):
                    trend += 0.1 * (slope + 1e-12 - trend)  # the 1e-12 keeps off numbers so tiny that they are slow
                    size += 0.001 * (slope * slope - size)
                    array -= rate * trend / (np.sqrt(size) + 1e-8)
                reporter.tick(bar(step, steps, "steps of training"))
    return network


def _random_network(widths: list[int], rng: np.random.Generator) -> Network:
    return Network(
        [
            (rng.standard_normal((inputs, outputs), np.float32) / inputs**0.5, np.zeros(outputs, np.float32))
            for inputs, outputs in pairwise(widths)
        ]
    )


def _checked(boards: Any, results: Any) -> tuple[Array, Array]:
    problem = GameTreeError("Training needs a row of numbers for each board, and one result each, as examples() gives.")
    try:
        boards, results = np.asarray(boards, np.float32), np.asarray(results, np.float32)
    except (TypeError, ValueError):
        raise problem from None
    if boards.ndim != 2 or not boards.size or results.shape != boards.shape[:1]:
        raise problem
    if not (np.isfinite(boards).all() and np.isfinite(results).all()):
        raise problem
    return boards, results
