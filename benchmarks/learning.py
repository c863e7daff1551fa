"""Train chapter 9's network with several seeds, and play each one: uv run python benchmarks/learning.py"""

import time

import gametree as gt

SEEDS = range(11, 16)
TRIALS = {
    "Stones, both at depth 2": (2, gt.Robo(2, gt.count_pieces), 200),
    "Area, both at depth 2": (2, gt.Robo(2, gt.area), 200),
    "Stones, both at depth 3": (3, gt.Robo(3, gt.count_pieces), 60),
    "Stones, both at depth 1": (1, gt.Robo(1, gt.count_pieces), 200),
    "Stones at depth 4, network at 2": (2, gt.Robo(4, gt.count_pieces), 60),
}


def main() -> None:
    """Print the table of docs/speed.md."""
    go, times = gt.Go(5), []
    scores: dict[str, list[float]] = {name: [] for name in TRIALS}
    for seed in SEEDS:
        began = time.perf_counter()
        boards, results = gt.turns_and_flips(*gt.examples(go, 3_000, seed=seed))
        network = gt.train_network(boards, results, seed=seed)
        times.append(time.perf_counter() - began)
        for name, (depth, opponent, games) in TRIALS.items():
            learner = gt.Robo(depth, gt.network_heuristic(network))
            scores[name].append(gt.match(go, learner, opponent, games, seed=seed).score)
    print("| The network against | Games | Score | Worst and best network |\n|---|---|---|---|")
    for name, each in scores.items():
        games = TRIALS[name][2] * len(each)
        print(f"| {name} | {games:,} | {sum(each) / len(each):.0%} | {min(each):.0%}, {max(each):.0%} |")
    print(f"\nMaking the examples and training took {max(times):.0f} s at most.")


if __name__ == "__main__":
    main()
