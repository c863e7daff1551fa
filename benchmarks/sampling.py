"""Monte Carlo tree search beside OpenSpiel's, in one run: uv run --group peers python benchmarks/sampling.py [GAMES]"""

import sys
import time
from random import Random

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

import gametree as gt

C = 2 * 2**0.5  # our constant, for outcomes from -1 to 1
WORK = {  # ours, theirs, and the playouts of one search
    "Connect four": (gt.ConnectFour(), "connect_four", 2_000),
    "Tic-tac-toe": (gt.TicTacToe(), "tic_tac_toe", 2_000),
    "Reversi": (gt.Reversi(8), "othello", 300),
    "Go 5×5": (gt.Go(5), "go(board_size=5,komi=0.5)", 600),
    "Go 9×9": (gt.Go(9), "go(board_size=9,komi=0.5)", 200),
}
SECONDS = 0.05  # for a move in a match


def python_bot(game: pyspiel.Game, playouts: int) -> mcts.MCTSBot:
    """OpenSpiel's UCT in Python, with its rules in C++."""
    state = np.random.RandomState(0)
    return mcts.MCTSBot(game, C, playouts, mcts.RandomRolloutEvaluator(1, state), solve=False, random_state=state)


def cpp_bot(game: pyspiel.Game, playouts: int) -> pyspiel.MCTSBot:
    """OpenSpiel's UCT in C++."""
    return pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 0), C, playouts, 1_000, False, 0, False)


def rates(name: str) -> list[float]:
    """Playouts a second of CPU from the start, at best of five: ours, then each of the two bots'."""
    ours, theirs, playouts = WORK[name]
    game = pyspiel.load_game(theirs)
    jobs = [lambda: gt.mcts(ours, playouts, progress=lambda _: None)]
    jobs += [lambda kind=kind: kind(game, playouts).step(game.new_initial_state()) for kind in (python_bot, cpp_bot)]
    best = [0.0] * 3
    for _ in range(5):
        for number, job in enumerate(jobs):
            start = time.process_time()
            job()
            best[number] = max(best[number], playouts / (time.process_time() - start))
    return best


def score(name: str, ours: int, bot: mcts.MCTSBot, games: int) -> float:
    """Our share of the points, starting every other game. OpenSpiel referees."""
    start, theirs, _ = WORK[name]
    game, points, rng = pyspiel.load_game(theirs), 0.0, Random(0)
    for number in range(games):
        position, state, seat = start, game.new_initial_state(), number % 2
        while not state.is_terminal():
            moves = {game.num_distinct_actions() - 1 if m == "pass" else m - 1: m for m in position.moves()}
            if state.current_player() == seat:
                visits = gt.mcts(position, ours, seed=rng.random(), progress=lambda _: None).visits
                action = max(moves.keys() & state.legal_actions(), key=lambda action: visits[moves[action]])
            elif (action := bot.step(state)) not in moves:  # a repeated board, which we forbid: call it a draw
                points += 0.5
                break
            state.apply_action(action)
            position = position.play(moves[action])
        else:
            points += (state.returns()[seat] + 1) / 2
    return points / games


def main(games: int) -> None:
    """Print the two tables."""
    print("| Playouts a second | gametree | Python bot | Ratio | C++ bot |\n|---|---|---|---|---|")
    speeds = {name: rates(name) for name in WORK}
    for name, (ours, python, cpp) in speeds.items():
        print(f"| {name} | {ours:,.0f} | {python:,.0f} | {ours / python:.1f}× | {cpp:,.0f} |", flush=True)
    print(f"\n| Our points in {games} games, at {SECONDS} s a move | Python bot | C++ bot |\n|---|---|---|")
    for name in ("Connect four", "Go 5×5") if games else ():
        ours, *others = (round(rate * SECONDS) for rate in speeds[name])
        game = pyspiel.load_game(WORK[name][1])
        bots = (kind(game, playouts) for kind, playouts in zip((python_bot, cpp_bot), others, strict=True))
        print(f"| {name} | {' | '.join(f'{score(name, ours, bot, games):.0%}' for bot in bots)} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 40)
