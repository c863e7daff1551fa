"""Time each feature on a usual input, and on one ten times as large: uv run python benchmarks/sizes.py"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from random import Random

import gametree as gt
from gametree.analysis.playouts import random_game

SEED = 8128


def tree(leaves: int) -> gt.Tree:
    return gt.shuffled_tree(*{27: (3, 3), 256: (4, 4), 100_000: (10, 5), 1_000_000: (10, 6)}[leaves], seed=SEED)


def game_text(plies: int) -> str:
    start, dice, moves = gt.Chess(), Random(SEED), []
    while len(moves) < plies:
        moves = [move for _, move in random_game(start, dice) if move is not None][:plies]
    return start.pgn(moves, "a", "b")


def cell(thing: object) -> None:
    """What a notebook does to show it."""
    (getattr(thing, "_repr_mimebundle_", None) or thing._repr_html_)()


def command(*words: str) -> Callable[[str], object]:
    def run(text: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            call = [sys.executable, "-m", "gametree", *(word.format(text) for word in words)]
            subprocess.run(call, input=text, text=True, cwd=folder, check=True, capture_output=True)

    return run


def reply(game: gt.Position) -> None:
    gt.Board(game).play(game.moves()[0])


def main() -> None:
    """Print a table of docs/speed.md."""
    by_hand, huge = (tree(27), tree(256)), (tree(100_000), tree(1_000_000))
    texts, long_texts = tuple(map(gt.write_tree, by_hand)), tuple(map(gt.write_tree, huge))
    boards = gt.TicTacToe(), gt.MNK(10, 9, 5)
    rows = [
        ("Function: `label`, from text", "10⁵, 10⁶ leaves", gt.label, long_texts),
        ("Function: `alphabeta`", "10⁵, 10⁶ leaves", gt.alphabeta, huge),
        ("Function: `census`", "Connect four to depth 5, 7", lambda d: gt.census(gt.ConnectFour(), d), (5, 7)),
        ("Function: `solve`", "Nim of 3 rows, of 6", gt.solve, (gt.Nim(3, 5, 7), gt.Nim(3, 5, 7, 2, 6, 4))),
        ("Function: `search`, depth 3", "9, 90 squares", lambda game: gt.search(game, 3, gt.open_lines), boards),
        ("Function: `read_games`", "30, 300 plies", gt.read_games, (game_text(30), game_text(300))),
        (
            "Function: `breadth_first`",
            "30, 300 of each",
            lambda n: gt.breadth_first(gt.Missionaries(n, n, 4)),
            (30, 300),
        ),
        ("Command: `solve`", "10⁵, 10⁶ leaves", command("solve", "-"), long_texts),
        ("Command: `count`", "Reversi to depth 5, 7", command("count", "reversi:8", "--depth={}"), ("5", "7")),
        *(
            (f"Command: `draw`, to {form.upper()}", "27, 256 leaves", command("draw", "-", f"-oa.{form}"), texts)
            for form in ("svg", "png", "pdf", "tex", "html")
        ),
        ("Cell: a labelled tree", "27, 256 leaves", lambda t: cell(gt.label(t)), by_hand),
        ("Cell: a pruned tree, all of it", "27, 256 leaves", lambda t: cell(gt.draw(t, t.depth, prune=True)), by_hand),
        ("Widget: `Stepper`", "27, 256 leaves", lambda t: cell(gt.Stepper(t, prune=True)), by_hand),
        ("Widget: `Labeller`", "27, 256 leaves", lambda t: cell(gt.Labeller(t)), by_hand),
        ("Widget: `Board`, and Robo's reply", "9, 90 squares", reply, boards),
        ("Widget: `Crossing`", "3, 30 of each", lambda n: cell(gt.Crossing(n, n, 4)), (3, 30)),
        ("Widget: `Review`", "30, 300 plies", lambda text: cell(gt.Review(text)), (game_text(30), game_text(300))),
    ]
    cell(gt.Stepper("1 2")), gt.state_graph(gt.Missionaries())  # which loads the libraries
    print("| Way in | Sizes | Usual | Large |\n|---|---|---|---|")
    for name, sizes, job, inputs in rows:
        times = []
        for given in inputs:
            began = time.perf_counter()
            job(given)
            times.append(f"{1000 * (time.perf_counter() - began):,.0f} ms")
        print(f"| {name} | {sizes} | {' | '.join(times)} |", flush=True)


if __name__ == "__main__":
    main()
