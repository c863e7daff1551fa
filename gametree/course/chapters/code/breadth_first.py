"""Exercise 1.7, in which students write breadth-first search."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import Any

from ....core.position import Move
from ....games.puzzles import Missionaries, State, Tiles
from ....render.picture import draw
from ...checks.code_question import NOTHING, Code
from ...checks.slips import mixes, programs

RATION = 5_000  # moves that a student's search may try
SLIPS = {
    "It takes the newest state, which is depth-first. Take the one that has waited longest.": mixes(
        ["newest"], ["", "backwards"]
    ),
    "The start may be a goal already. Test it too.": ["early, not start"],
    "It counts one move too many. Have you counted the start, or the states in place of the moves?": ["one more"],
    "It counts one move too few. The move that reaches the goal counts too.": ["one fewer"],
    "It counts the states that it meets, and not the moves to the goal. Keep a number of moves with each state.": mixes(
        ["count taken", "count expanded", "count added", "count tried"], ["", "one more"]
    ),
    "The number of moves goes up for each child in the loop. Every child is one move further than its parent.": [
        "count siblings"
    ],
    "The number of moves never goes up. Every child is one move further than its parent.": ["count nothing"],
    "It follows only the first move of each state. Is a return or a break inside the loop?": ["first"],
    "It follows only the last move of each state. Is a line outside the loop that should be inside?": ["last"],
    "It leaves the loop at a child that it has seen. Go on to the next child, with `continue`.": ["breaks"],
    "Each state's children replace those that were waiting. Add them to the others.": ["replaces"],
    "It makes every move from the start. Make it from the state that has just been taken.": ["from start"],
    "It gives up after the first state. Is `return -1` inside the loop?": ["gives up"],
    "It goes round in circles. Keep a set of the states that it has seen, add to it, and pass over those.": ["forgets"],
    "It remembers moves, and not states. The same move may be needed again from another state.": ["seen moves"],
}


@dataclass(frozen=True)
class Metered:
    """A state that stops a search which goes round in circles."""

    state: State
    tried: list[Move] = field(compare=False, default_factory=list)

    def moves(self) -> list[Move]:
        """As in the puzzle."""
        return list(self.state.moves())

    def play(self, move: Move) -> "Metered":
        """As in the puzzle, while the ration lasts."""
        self.tried.append(move)
        if len(self.tried) > RATION:
            raise TimeoutError(f"it has tried {RATION:,} moves. It must keep track of the states that it has seen")
        return Metered(self.state.play(move), self.tried)

    def is_goal(self) -> bool:
        """As in the puzzle."""
        return self.state.is_goal()

    def __repr__(self) -> str:
        return repr(self.state)


def _cases() -> Iterator[tuple[State]]:
    boats = (0, 0, 2), (1, 1, 2), (2, 2, 2), (3, 1, 2), (3, 2, 3), (4, 4, 2), (5, 5, 3)
    yield from ((Missionaries(*numbers),) for numbers in boats)
    yield from ((Tiles(tiles),) for tiles in ("1 2 / . 3", "2 1 / 3 .", "3 1 / . 2", ". 1 / 3 2", ". 2 / 1 3"))


def _fewest(slips: str, start: State) -> int:
    """The function of the exercise, with some slips. As styles, it may test for the goal `early`, or mark `late`."""
    has = {slip.strip() for slip in slips.split(",")}
    waiting: list[tuple[Any, int]] = [(first := Metered(start), 0)]
    seen: set[Any] = set() if "late" in has else {first}
    counts = {"count taken": -1, "count expanded": -1, "count added": 0, "count tried": 0, "count nothing": 0}

    def answer(moves: int) -> int:
        return next((counts[slip] for slip in has & {*counts}), moves) + ("one more" in has) - ("one fewer" in has)

    if "early" in has and "not start" not in has and start.is_goal():
        return 0
    while waiting:
        state, moves = waiting.pop(-1 if "newest" in has else 0)
        counts["count taken"] += 1
        if "late" in has and state in seen:
            continue
        seen |= {state} if "late" in has else set()
        counts["count expanded"] += 1
        if "early" not in has and state.is_goal():
            return answer(moves)
        if "replaces" in has:
            waiting = [each for each in waiting if each[1] == moves]
        options, added = state.moves()[:: -1 if "backwards" in has else 1], 0
        for move in options[:1] if "first" in has else options[-1:] if "last" in has else options:
            child = (first if "from start" in has else state).play(move)
            counts["count tried"] += 1
            if (key := move if "seen moves" in has else child) not in seen or "forgets" in has:
                seen |= set() if "late" in has else {key}
                counts["count added"] += 1
                added += 1
                waiting.append((child, moves + (added if "count siblings" in has else 1)))
            elif "breaks" in has:
                break
            if "early" in has and child.is_goal():
                return answer(moves + 1)
        if "gives up" in has:
            break
    return -1


def route_question() -> Code:
    """Exercise 1.7."""
    right = partial(_fewest, "")
    return Code(
        _cases,
        right,
        lambda: {
            **programs(SLIPS, mixes(["", "early"], ["", "late"]), _fewest),
            lambda start: start.is_goal() - 1: "It never finds a goal. Is each state that it takes asked `is_goal()`?",
            lambda _: 0: "It takes every start for a goal. Are the brackets missing from `is_goal()`?",
        },
        "Take from the other end of the frontier, and it would be depth-first.",
        lambda _yours, _right, start: [("The puzzle", draw(start))],
        lambda function, start: function(Metered(start)),
        "Follow it by hand. Does it go on until it finds a goal, or until nothing is waiting?",
        {
            lambda got, start: right(start) < 0 and got in (NOTHING, 0, inf): "With no solution, return -1.",
            lambda got, start: isinstance(got, list | tuple) or got == NOTHING: "Return the number of moves.",
            lambda got, start: right(start) < 0 <= got: "There is no solution here, so return -1.",
        },
    )
