"""Exercise 10.7, in which students write a game."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from ....analysis.check_game import check_game
from ....core.grow import branches
from ....core.position import MAX, MIN, OPPONENT, Player
from ....support.guards import can_hash
from ....support.text import plural
from ...checks.code_question import CallFailure, Code
from ...checks.slips import programs

ROWS = "...", "....", ".....", "..#...", "#.#....", ".#..", "........"
SLIPS = {
    "The outcome has the wrong sign. Whoever is stuck has lost, and the outcome is always White's score.": ["sign"],
    "The same player always wins. Whoever is stuck has lost, so the outcome depends on `turn`.": ["white", "black"],
    "Being stuck is scored as a draw. Whoever is stuck has lost.": ["draw"],
    "The turn does not pass back and forth. `play` must give it to `gt.OPPONENT[self.turn]`.": ["to max", "to min"],
    "You may have left out the domino at the right-hand end.": ["no last"],
    "You may have left out the domino at the left-hand end.": ["no first"],
    "It tries only every other place. A domino may start on any square.": ["even"],
    "Places that overlap are missed, as `re.finditer` and `count` miss them. Try every square.": ["no overlap"],
    "A domino goes round from the last square to the first. In Python, square -1 is the last one.": ["wraps"],
    "The move 0 is taken for no move, since `any` treats 0 as false. Ask whether the list is empty.": ["any"],
    "It offers only one move. Is a return inside the loop?": ["one move"],
    "`moves` looks at only one square. A domino needs two empty ones.": ["one square", "one square, overhang"],
    "`play` covers only one square. A domino covers two.": ["covers one"],
    "`play` takes a third square too. What is left starts at `move + 2`.": ["covers three"],
    "`play` takes the squares out, so that their neighbours come together. Mark them as covered.": ["closes up"],
    "`play` covers the first free place, whatever the move is.": ["first place"],
    "`play` covers every free place at once.": ["every place"],
}


@dataclass(frozen=True)
class Strip:
    """The game, with some slips."""

    slips: str
    row: str
    turn: Player = MAX

    def moves(self) -> list[int]:
        """Where the left half of a domino can go."""
        has = self.slips.split(", ")
        end = len(self.row) - 1 - ("no last" in has) + ("overhang" in has)
        starts = range("no first" in has, end, 2 if "even" in has else 1)
        found = [start for start in starts if self.row.startswith("." if "one square" in has else "..", start)]
        if "no overlap" in has:
            return [pair.start() for pair in re.finditer(r"\.\.", self.row)]
        if "wraps" in has and self.row[-1] + self.row[0] == "..":
            return [-1, *found]
        return found[:1] if "one move" in has else found

    def play(self, move: int) -> Self:
        """With that domino laid."""
        slip, row = self.slips.split(", ")[0], self.row
        mark, width = {"covers one": ("#", 1), "covers three": ("##", 3), "closes up": ("", 2)}.get(slip, ("##", 2))
        rows = {"first place": row.replace("..", "##", 1), "every place": row.replace("..", "##")}
        if move < 0:
            rows[slip] = f"#{row[1:-1]}#"
        turn = {"to max": MAX, "to min": MIN}.get(slip, OPPONENT[self.turn])
        return replace(self, row=rows.get(slip, row[:move] + mark + row[move + width :]), turn=turn)

    def outcome(self) -> int | None:
        """A player who cannot move has lost."""
        right = -1 if self.turn is MAX else 1
        wrong = {"sign": -right, "white": 1, "black": -1, "draw": 0}
        goes_on = any(self.moves()) if "any" in self.slips.split(", ") else self.moves()
        return None if goes_on else wrong.get(self.slips.split(", ")[0], right)


@dataclass(frozen=True)
class Numbered:
    """A game whose moves cannot be hashed, with their places in the list for moves."""

    position: Any

    @property
    def turn(self) -> Any:
        """As in the game."""
        return self.position.turn

    def moves(self) -> list[int]:
        """0, 1, 2..."""
        return list(range(len(self.position.moves())))

    def play(self, move: int) -> Any:
        """As in the game."""
        child = self.position.play(self.position.moves()[move])
        return Numbered(child) if hasattr(child, "outcome") else child

    def outcome(self) -> Any:
        """As in the game."""
        return self.position.outcome()


def _measure(kind: Callable[[str], Any], row: str) -> str | CallFailure:
    """What the tree of a strip is like, once the rules have passed the checker. It is walked here, by brute force."""
    start = kind(row)
    findings = check_game(start, 10)
    if "moves" in findings.problems and isinstance(moves := start.moves(), list) and not all(map(can_hash, moves)):
        findings = check_game(start := Numbered(start), 10)
    if not findings:
        problems = " ".join(findings.problems.values())
        fault = "unwritten" if "NotImplementedError" in problems else " ".join(["rules", *findings.problems])
        return CallFailure(fault, f"breaks the rules. {problems}")
    nodes = [start]
    for node in nodes:
        nodes.extend(map(node.play, branches(node)))
    ends = Counter((end > 0) - (end < 0) for node in nodes if (end := node.outcome()) is not None)
    wins = f"White wins {plural(ends[1], 'game')} and Black {ends[-1]}"
    return f"a tree of {plural(len(nodes), 'node')}, in which {wins}"


def strip_question() -> Code:
    """Exercise 10.7."""

    def program(slips: str, row: str) -> str | CallFailure:
        return _measure(partial(Strip, slips), row)

    return Code(
        lambda: ((row,) for row in ROWS),
        partial(program, ""),
        lambda: programs(SLIPS, [""], program),
        "gt.Board will play it with you now.",
        observe=_measure,
        hint="Draw it with gt.label, and compare it with the rules.",
    )
