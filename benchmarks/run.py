"""Time gametree beside its peers, in one run: uv run --group peers python benchmarks/run.py"""

import json
import platform
import random
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from statistics import median

import peers

import gametree as gt
from gametree.games import read_game
from gametree.games.mnk.bitboard_rules import grid

MIDDLEGAME = "r3r1k1/pp3ppp/2p3q1/5b2/1B2n3/P7/1PQ2PPP/RNK2B1R b - - 0 1"
FOUR = "gt.census(gt.MNK(4, 4, 4))"
BEACH = "gt.SideBySide(gt.beach_walk())._repr_mimebundle_()"
TILES = "gt.breadth_first(gt.Tiles('213 456 78.'))"
MATCH = "gt.match(gt.Reversi(6), gt.Robo(3, gt.corners), gt.Robo(3, gt.mobility), {}, workers={})"


def timed(job: Callable[[], object], repeats: int, clock: Callable[[], float] = time.process_time) -> float:
    """The median time of a job."""
    times = []
    for _ in range(repeats):
        start = clock()
        job()
        times.append(clock() - start)
    return median(times)


def peak(job: Callable[[], object]) -> float:
    """The most memory that a job holds at once, in MB."""
    tracemalloc.start()
    job()
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most / 1e6


def compare(
    work: str, ours: Callable[[], object], peer: Callable[[], object], target: str, memory: bool = False
) -> None:
    """Print a row for the time, and perhaps one for the memory, once both have given the same answer."""
    assert ours() == peer()
    mine, theirs = timed(ours, 7) * 1000, timed(peer, 3) * 1000
    print(f"| {work} | {mine:,.1f} ms | {theirs:,.0f} ms | {theirs / mine:.1f}× | {target} |", flush=True)
    if memory:
        mine, theirs = peak(ours), peak(peer)
        print(f"| The same, peak memory | {mine:,.0f} MB | {theirs:,.0f} MB | {theirs / mine:.1f}× | {target} |")


def count() -> int:
    """The census, with nothing remembered from an earlier one."""
    grid.cache_clear()
    return gt.census(gt.TicTacToe()).nodes


def solve(name: str) -> object:
    """Perfect play from the empty board, with nothing remembered."""
    grid.cache_clear()
    return gt.solve(read_game(name)).value


def tree(depth: int, dice: random.Random, ragged: bool = False) -> object:
    """Three children a node or, if ragged, one to six, with some branches ending early."""
    if depth == 0 or (ragged and depth < 8 and dice.random() < 0.15):
        return round(dice.uniform(-99, 99), 2) if ragged else dice.randint(-99, 99)
    return [tree(depth - 1, dice, ragged) for _ in range(dice.randint(1, 6) if ragged else 3)]


def label(text: str) -> object:
    """Read and label."""
    return gt.label(text).value


def in_new_process(setup: str, statement: str) -> float:
    """How long a statement takes the first time, imports included."""
    code = f"import time; {setup}; start = time.perf_counter(); {statement}; print(time.perf_counter() - start)"
    return median(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5))


def resident(statement: str) -> float:
    """The most memory that a new process holds while it runs a statement, in MB (on Linux)."""
    usage = "print(next(line for line in open('/proc/self/status') if line.startswith('VmHWM')).split()[1])"
    return float(subprocess.check_output([sys.executable, "-c", f"import gametree as gt; {statement}; {usage}"])) / 1e3


def command(*arguments: str, refused: bool = False) -> float:
    """How long a whole command takes, from starting Python."""
    job = partial(
        subprocess.run, [sys.executable, "-m", "gametree", *arguments], capture_output=True, check=not refused
    )
    return timed(job, 5, time.perf_counter)


def main() -> None:
    """Print the tables of docs/speed.md."""
    print(f"CPython {platform.python_version()}, {platform.system()} {platform.machine()}\n")
    print("| Work | gametree | Peer | Ratio | Target |\n|---|---|---|---|---|")
    compare("Count tic-tac-toe, against OpenSpiel", count, peers.count_with_openspiel, "25×")
    compare("Count tic-tac-toe, against easyAI", count, peers.count_with_easyai, "")
    compare("Solve tic-tac-toe, against OpenSpiel", partial(solve, "tictactoe"), peers.solve_with_openspiel, "5×")
    uniform, ragged = json.dumps(tree(12, random.Random(1))), json.dumps(tree(13, random.Random(2), ragged=True))
    for name, text, target in (("3^12 leaves", uniform, "10×"), (f"{ragged.count('.'):,} ragged leaves", ragged, "")):
        jobs = partial(label, text), partial(peers.label_with_networkx, text)
        compare(f"Read and label {name}, against networkx", *jobs, target, memory=True)
    for work, name, shape, target in (
        ("4×4, four in a row", "mnk:4,4,4", (4, 4, False), "5×"),
        ("connect four 5×5", "connect4:5x5", (5, 5, True), "3×"),
        ("connect four 5×4", "connect4:5x4", (5, 4, True), ""),
        ("connect four 4×6", "connect4:4x6", (4, 6, True), ""),
        ("connect four 6×4", "connect4:6x4", (6, 4, True), ""),
    ):
        compare(f"Solve {work}, against easyAI", partial(solve, name), partial(peers.solve_with_easyai, *shape), target)

    ready, drawing = "import gametree as gt", "gt.label(gt.simple_game())._repr_mimebundle_()"
    widget, spaced = "gt.Labeller(gt.simple_game())", uniform.translate(str.maketrans("[],", "() "))
    warm = f"{ready}; gt.Stepper; gt.Board; trap = gt.TicTacToe('X...O...X')"
    chess = f"{ready}; gt.Explorer; p = gt.Chess('{MIDDLEGAME}')"
    stepper = "gt.Stepper({}, prune=True)._repr_mimebundle_()".format
    print("\n| Wait | Time | Target |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for action, seconds, target in (
            ("`import gametree`", in_new_process("pass", ready), "100 ms"),
            ("Label and draw the 27-leaf tree, the first time", in_new_process(ready, drawing), "100 ms"),
            ("The same, later", in_new_process(f"{ready}; {drawing}", drawing), "100 ms"),
            ("Flip a leaf in the widget (Python's part)", in_new_process(f"{ready}; w = {widget}", "w.flip(3, 0)"), ""),
            (
                "Robo's first move on the board, with both counters",
                in_new_process(f"{warm}; b = gt.Board()", "b.new_game('min')"),
                "100 ms",
            ),
            (
                "The values and the tree behind that move",
                in_new_process(f"{warm}; b = gt.Board(you='O')", "b.toggle('values'); b.toggle('tree')"),
                "",
            ),
            ("Make a stepper of 1,093 nodes", in_new_process(warm, stepper("gt.shuffled_tree(3, 6)")), ""),
            ("The same, 11,111 nodes", in_new_process(warm, stepper("gt.shuffled_tree(10, 4)")), ""),
            ("The same, all of tic-tac-toe", in_new_process(warm, stepper("gt.TicTacToe()")), ""),
            ("Try the eight rules", in_new_process(warm, "gt.try_rules(gt.EIGHT_RULES)"), ""),
            ("Make the horizon widget, the first time", in_new_process(warm, "gt.Horizon(trap)"), ""),
            ("Move its slider to depth 6", in_new_process(f"{warm}; h = gt.Horizon(trap)", "h.depth.value = 6"), ""),
            (
                "Robo's reply in chess, at depth 4",
                in_new_process(f"{chess}; b = gt.Board(p, gt.Robo(4))", "b.play('Ng3')"),
                "200 ms",
            ),
            *(
                (
                    f"Move the chess explorer on to depth {d}",
                    in_new_process(f"{chess}; e = gt.Explorer(p, {d - 1})", f"e.depth.value = {d}"),
                    "",
                )
                for d in (3, 4, 5)
            ),
            (
                "Switch its quiescence on, at depth 4",
                in_new_process(f"{chess}; e = gt.Explorer(p, 4)", "e.quiescence.value = True"),
                "",
            ),
            ("Draw a chess tree of depth 4", in_new_process(chess, "gt.draw(p, 4).svg"), ""),
            ("Grow and label all of tic-tac-toe", timed(lambda: gt.label(gt.TicTacToe()), 3), ""),
            ("Read and label 3^12 leaves in round brackets", timed(partial(label, spaced), 3), ""),
            (f"Count 4×4, four in a row, in {resident(FOUR):,.0f} MB", in_new_process(ready, FOUR), "20 s, 1 GB"),
            *(
                (f"Robo's reply in {name}", in_new_process(f"{warm}; b = gt.Board(gt.{game})", "b.pick(2)"), "100 ms")
                for name, game in (
                    ("connect four", "ConnectFour()"),
                    ("Reversi", "Reversi()"),
                    ("5×5 Go", "Go()"),
                    ("Nim", "Nim()"),
                )
            ),
            ("Make the stepper of the beach walk", in_new_process(f"{warm}; import networkx", BEACH), ""),
            ("Search all 181,440 states of the sliding tiles", in_new_process(ready, TILES), ""),
            ("Check a game (6×6 Reversi)", in_new_process(ready, "gt.check_game(gt.Reversi(6))"), ""),
            ("A match of two games", in_new_process(ready, MATCH.format(2, "None")), ""),
            ("A match of 200 games, on one core", in_new_process(ready, MATCH.format(200, 1)), ""),
            ("The same, on two", in_new_process(ready, MATCH.format(200, 2)), ""),
            ("`gametree solve go:3`", command("solve", "go:3"), ""),
            ("`gametree solve go:19`, which is refused", command("solve", "go:19", refused=True), ""),
            ("`gametree solve chess`, which is refused", command("solve", "chess", refused=True), ""),
            ("`gametree solve` on a small tree", command("solve", "[[3, 12], [2, 4]]"), "300 ms"),
            ("`gametree chess`, at depth 4", command("chess", MIDDLEGAME), ""),
            ("`gametree count tictactoe`", command("count", "tictactoe"), ""),
            (
                "`gametree draw`, 27 leaves, to SVG",
                command("draw", "WBW " * 9, "--branching=3", f"-o{folder}/a.svg"),
                "",
            ),
            ("The same, to PNG", command("draw", "WBW " * 9, "--branching=3", f"-o{folder}/a.png"), ""),
            (
                "`gametree draw`, 1,093 nodes, to HTML",
                command("draw", json.dumps(tree(6, random.Random(3))), f"-o{folder}/a.html"),
                "",
            ),
            ("The same, all of tic-tac-toe", command("draw", "tictactoe", f"-o{folder}/a.html"), ""),
        ):
            print(f"| {action} | {seconds * 1000:,.0f} ms | {target} |")


if __name__ == "__main__":
    main()
