"""Time the chess search, and try it on a test suite: uv run python benchmarks/chess_engine.py [--suite FILE.epd]"""

import argparse
import random
import time
from pathlib import Path
from statistics import median

import peers

import gametree as gt


def middlegames(count: int, seed: int) -> list[gt.Chess]:
    """Positions 20 to 50 plies into games in which each move is picked at random from the best few at depth 2."""
    dice, found = random.Random(seed), []
    heuristic = gt.weighted(1, 0.1, 0.05)
    while len(found) < count:
        position = gt.Chess()
        for _ in range(dice.randint(20, 50)):
            if position.outcome() is None:
                ranked = sorted(gt.rank(position, 2, heuristic), key=lambda result: result.move.uci())
                ranked.sort(key=lambda result: result.value, reverse=position.turn is gt.MAX)
                position = position.play(dice.choice(ranked[:4]).move)
        found += [gt.Chess(position.fen)] if position.outcome() is None else []
    return found


def compare(name: str, positions: list[gt.Chess], depth: int, target: str) -> None:
    """Print a row, once both searches have given the same value in every position."""
    ours, theirs = [], []
    for position in positions:
        start = time.process_time()
        value = gt.search(position, depth).value
        middle = time.process_time()
        assert value == peers.lean_alphabeta(position.fen, depth), position
        ours.append(1000 * (middle - start))
        theirs.append(1000 * (time.process_time() - middle))
    times = f"{sum(ours) / len(ours):,.0f} ms | {max(ours):,.0f} ms | {sum(theirs) / len(ours):,.0f} ms"
    middling = median(peer / own for own, peer in zip(ours, theirs, strict=True))
    ratios = f"{sum(theirs) / sum(ours):.0f}× | {middling:.0f}×"
    print(f"| {len(positions)} {name}, depth {depth} | {times} | {ratios} | {target} |", flush=True)


def try_suite(path: Path, seconds: float, part: slice) -> None:
    """Print how many of an EPD file's best moves are found."""
    games, missed, longest = gt.read_games(path)[part], [], 0.0
    for game in games:
        position, start = gt.Chess(game.board), time.perf_counter()
        move = gt.search(position, seconds=seconds, progress=lambda _: None).move
        longest = max(longest, time.perf_counter() - start)
        if move not in map(position.read_move, game.tags["bm"].split()):
            missed.append(game.title)
    print(
        f"\nSolved {len(games) - len(missed)} of {len(games)} at {seconds:g} s each. The longest took {longest:.3f} s."
    )
    print("Missed:", *missed)


def main() -> None:
    """Print the chess table of docs/speed.md."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", type=Path, help="an EPD file with best moves")
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument("--seed", type=int, default=2027)
    arguments = parser.parse_args()
    sets = {"middlegames": middlegames(40, arguments.seed)}
    if arguments.suite:
        sets["from the suite"] = [gt.Chess(game.board) for game in gt.read_games(arguments.suite)[-40:]]
    print("| Positions | Mean | Slowest | Peer's mean | Ratio | Median ratio | Target |\n|---|---|---|---|---|---|---|")
    for name, positions in sets.items():
        compare(name, positions, 4, "15×")
        compare(name, positions[:20], 5, "20×")
    if arguments.suite:
        try_suite(arguments.suite, arguments.seconds, slice(None))


if __name__ == "__main__":
    main()
