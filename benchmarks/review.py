"""Compare the review's marks with Stockfish's: uv run python benchmarks/review.py [--games FILE.pgn]

With no file, the games are played by a weakened Stockfish, one from each seed. The review was tuned on seeds below 200.
"""

import argparse
import json
import random
import shutil
import time
from collections import Counter
from pathlib import Path
from typing import Any

import chess
import chess.engine
from chess.engine import Limit

import gametree as gt
from gametree.players.chess_review import MARKS, Annotator, finish

MATE = 10_000  # centipawns, less the moves to it
LEVEL = 150  # centipawns either way
GLANCE, STUDY = 10_000, 150_000  # Stockfish's nodes for every position, and for those that decide a figure
PLIES, FIRST_SEED = 60, 200


class Stockfish:
    """One thread, node limits and a cleared table, so that every answer can be repeated. Answers go in `cache`."""

    def __init__(self, cache: dict[str, Any]) -> None:
        self.cache = cache
        self.engine = chess.engine.SimpleEngine.popen_uci(
            shutil.which("stockfish") or "/usr/games/stockfish", timeout=120
        )
        self.engine.configure({"Threads": 1, "Hash": 4})

    def game(self, seed: int) -> chess.Board:
        """Each move is one of the best few at a depth of 1 to 4. A game stops once it has been lopsided for a while."""
        if (key := f"game {seed}") not in self.cache:
            rng, board, lopsided = random.Random(seed), chess.Board(), 0
            while board.ply() < PLIES and lopsided < 4 and not board.is_game_over(claim_draw=True):
                limit, choices = Limit(depth=rng.randint(1, 4)), rng.choice([1, 2, 3, 6, 12])
                lines = self.engine.analyse(board, limit, multipv=choices, game=seed)
                lopsided = lopsided + 1 if abs(lines[0]["score"].white().score(mate_score=MATE)) > 500 else 0
                board.push(rng.choice(lines)["pv"][0])
            self.cache[key] = [move.uci() for move in board.move_stack]
        board = chess.Board()
        for move in self.cache[key]:
            board.push_uci(move)
        return board

    def value(self, board: chess.Board, nodes: int) -> int:
        """Centipawns for the player to move."""
        if (key := f"{board.fen()} {nodes}") not in self.cache:
            found = self.engine.analyse(board, Limit(nodes=nodes), game=key)
            self.cache[key] = found["score"].relative.score(mate_score=MATE)
        return self.cache[key]

    def values(self, board: chess.Board, move: chess.Move, closely: bool) -> tuple[int, int]:
        """The mover's value before a move and after it. A move that may be a grave error is looked at closely."""
        later = board.copy()
        later.push(move)
        before, after = self.value(board, GLANCE), -self.value(later, GLANCE)
        if closely or (abs(before) <= LEVEL + 100 and before - after >= 200):
            return self.value(board, STUDY), -self.value(later, STUDY)
        return before, after


def is_grave(before: int, after: int) -> bool:
    """Whether a move loses three pawns, or allows a mate, from a level position."""
    return abs(before) <= LEVEL and before - after >= 300


def tally(stockfish: Stockfish, game: chess.Board, whole: bool) -> Counter[str]:
    """Count what the review makes of the grave errors and, if `whole`, what Stockfish makes of the review's marks."""
    annotator, board, counts = Annotator(game), game.root(), Counter[str]()
    for ply, move in enumerate(game.move_stack):
        grave = is_grave(*stockfish.values(board, move, closely=False))
        if whole or grave:
            start = time.process_time()
            mark = finish(annotator.judge(ply)).mark
            counts.update({"grave": grave, f"grave {mark}": grave})
        if whole:
            counts.update({"plies": 1, "ms": round(1000 * (time.process_time() - start))})
            before, after = stockfish.values(board, move, closely=mark == "blunder")
            counts.update({mark: 1, f"costly {mark}": before - after >= 100})
        board.push(move)
    return counts


def main() -> None:
    """Print the figures of docs/chess.md."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=Path, help="a PGN file, in place of the seeded games")
    parser.add_argument("--seeds", type=int, default=40, help="how many games to play")
    parser.add_argument("--whole", type=int, default=12, help="in how many of the games to judge every move")
    parser.add_argument("--cache", type=Path, help="a JSON file in which to keep Stockfish's answers")
    arguments = parser.parse_args()
    cache = arguments.cache
    stockfish, counts = Stockfish(json.loads(cache.read_bytes()) if cache and cache.exists() else {}), Counter[str]()
    with stockfish.engine:
        if arguments.games:
            games = [game.board for game in gt.read_games(arguments.games)]
        else:
            games = [stockfish.game(FIRST_SEED + number) for number in range(arguments.seeds)]
        for number, game in enumerate(games):
            counts.update(tally(stockfish, game, whole=number < arguments.whole))
            if cache:
                cache.write_text(json.dumps(stockfish.cache), encoding="utf-8")
    print(f"Judged {counts['plies']} plies in full, in {counts['ms'] / 1000:.0f} s. {counts['grave']} grave errors.")
    print("\n| Mark | Moves | That lose a pawn | Grave errors with this mark |\n|---|---|---|---|")
    for mark in (*MARKS, ""):
        print(f"| {mark or 'none'} | {counts[mark]} | {counts[f'costly {mark}']} | {counts[f'grave {mark}']} |")


if __name__ == "__main__":
    main()
