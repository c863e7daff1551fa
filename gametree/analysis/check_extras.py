"""What `check_game` asks of a game's extras. A wrong hint makes `solve` wrong in silence, so each is tested."""

from collections.abc import Iterator
from functools import reduce
from inspect import isfunction
from random import Random
from typing import Any

from ..core.extras import Appearance, Extra, Game, SearchHints
from ..core.grow import child_of
from ..core.label import best_value, judge
from ..core.position import CHANCE, is_position
from ..core.values import Value, average
from ..support.errors import GameTreeError, quote
from ..support.guards import can_hash

Problem = tuple[str, str]  # the extra's name, and what to say. {where} stands for the way to the position
SOLVED = 1_500  # positions near the ends of the games, which are solved without hints to judge the hints by


def misfits(position: Any) -> Iterator[Problem]:
    """The methods and constants that have an extra's name, but are not of its kind and so do nothing."""
    for record in (SearchHints(position), Appearance(position)):
        for name, extra in vars(type(record)).items():
            if not isinstance(extra, Extra) or (extra.needs_game and not isinstance(position, Game)):
                continue
            found = SearchHints(position).member(name)  # which is never a field
            is_meant = isfunction(getattr(type(position), name, None)) or not extra.kind.startswith("a method")
            if found is not None and is_meant and not extra.fits(found):
                yield name, f"{name} is ignored, since it is not {extra.kind}. Mend it, or give it another name."


def wrong_kinds(position: Any) -> Iterator[Problem]:
    """The extras that give the wrong kind of thing in this position."""
    hints, outcome = SearchHints(position), position.outcome()
    if Appearance(position).squares and not _is_board(rows := position.squares()):
        yield "squares", f"squares() must give a list of strings of one length, one a row, not {quote(rows)}."
    if outcome is not None and abs(outcome) > hints.top_score:
        yield ("top_score", f"{{where}}, the outcome is {outcome}, and so passes the top_score of {hints.top_score}.")
    for name in ("canonical", "as_root", "without_history"):
        if (own := getattr(hints, name)) and not is_position(found := own()):
            yield name, f"{{where}}, {name}() returned {quote(found)}, and not a position."
    for name in ("essence", "arrangement"):
        if (own := getattr(hints, name)) and not can_hash(found := own()):
            yield name, f"{{where}}, {name}() returned {quote(found)}, which cannot be hashed. Use a tuple."
    if outcome is not None:
        return
    try:
        judge(position, None)
    except GameTreeError:
        yield "estimate", f"{{where}}, estimate() returned {quote(position.estimate())}, and not a number."
    if hints.random_move and (move := hints.random_move(Random(0))) not in position.moves():
        yield "random_move", f"{{where}}, random_move() returned {quote(move)}, which is not one of moves()."
    if hints.promising_moves:
        moves = list(hints.promising_moves())
        if not moves or any(move not in position.moves() for move in moves):
            yield "promising_moves", f"{{where}}, promising_moves() must give some of moves(), not {quote(moves)}."


class Referee:
    """Solves positions with no hints, for as long as its budget lasts, and holds the hints to those values."""

    def __init__(self) -> None:
        self.values: dict[Any, Value] = {}
        self.keys: dict[tuple[str, Any], Any] = {}  # the first position that gave each key
        self.budget = SOLVED

    def false_hints(self, line: list[Any]) -> Iterator[Problem]:
        """The hints that are false at the end of this game, and as far back as can be solved."""
        hints = SearchHints(line[0])
        if hints.playout:
            found, moves = hints.playout(Random(len(line)))
            if (end := reduce(child_of, moves, line[0]).outcome()) != found:
                yield "playout", f"playout() returned the outcome {found}, but its moves lead to {end}."
        if hints.essence or hints.canonical or hints.promising_moves or hints.outlook:
            known = len(self.values)
            for position in reversed(line):
                if self.solve(position) is None:
                    break
            for position in list(self.values)[known:]:
                yield from self.compare(position)

    def solve(self, position: Any, depth: int = 100) -> Value | None:
        """Its value, or None if that is out of reach."""
        if position not in self.values:
            self.budget -= 1
            if self.budget < 0 or not depth:
                return None
            if (value := position.outcome()) is None:
                values = []
                for move in position.moves():
                    if (child := self.solve(position.play(move), depth - 1)) is None:
                        return None
                    values.append(child)
                if position.turn is CHANCE:
                    value = average(values, list(map(position.odds, position.moves())))
                else:
                    value = best_value(values, position.turn)
            self.values[position] = value
        return self.values[position]

    def compare(self, position: Any) -> Iterator[Problem]:
        """The hints that are false of one solved position."""
        hints, value, here = SearchHints(position), self.values[position], f"{position!r:.80}"
        if position.outcome() is not None:
            return
        for name in ("essence", "canonical"):
            if own := getattr(hints, name):
                other = self.keys.setdefault((name, own()), position)
                if (worth := self.values[other]) != value:
                    yield name, f"{name}() is the same for {here}, worth {value}, and for {other!r:.80}, worth {worth}."
        if hints.promising_moves and position.turn is not CHANCE:
            kept = [self.values[position.play(move)] for move in hints.promising_moves()]
            if value not in kept:
                yield "promising_moves", f"promising_moves() leaves out every best move of {here}."
        if hints.outlook and not (bounds := hints.outlook())[0] <= value <= bounds[1]:
            yield "outlook", f"outlook() gives {bounds} for {here}, which is worth {value}."


def _is_board(rows: Any) -> bool:
    return (
        isinstance(rows, list | tuple) and all(isinstance(r, str) for r in rows) and len({*map(len, rows)} - {0}) == 1
    )
