"""What a game may offer beyond its four members. These records are the whole list, and the only code that looks.

A member counts only if it is of the right kind, so a game is free to use any of these names for something else.
"""

from collections.abc import Callable
from functools import lru_cache
from inspect import isdatadescriptor, ismethod, signature
from math import inf
from numbers import Real
from typing import Any, Generic, TypeVar

from ..support.display import Drawn
from .position import CHANCE, COLORS, MIN, Player, Position

T = TypeVar("T")
LOOKS = ("discs", "stones", "matches")


class Game(Drawn):
    """An optional base for a position, which then draws itself. `SearchHints` and `Appearance` list its extras."""

    __slots__ = ()


class Extra(Generic[T]):
    """The position's member of this name if that `fits`, and otherwise the default. `kind` says what fits."""

    def __init__(self, default: T, kind: str, fits: Callable[[Any], bool], needs_game: bool = False) -> None:
        self.default, self.kind, self.fits, self.needs_game = default, kind, fits, needs_game

    def __set_name__(self, _: type, name: str) -> None:
        self.name = name

    def __get__(self, record: "Extras", _: type) -> T:
        found: T | None = record.member(self.name)
        if found is None or (self.needs_game and not isinstance(record.position, Game)):
            return self.default
        return found if self.fits(found) else self.default


def method(*arguments: str, needs_game: bool = False) -> Extra[Callable[..., Any] | None]:
    """A method with these arguments. One that deals in our own types `needs_game`, and counts only in a `Game`."""

    def fits(found: Any) -> bool:
        return _takes(found.__func__, 1 + len(arguments)) if ismethod(found) else callable(found)

    return Extra(None, f"a method that takes ({', '.join(['self', *arguments])})", fits, needs_game)


def text() -> Extra[str]:
    """Some words, as a constant or a property."""
    return Extra("", "a text, or a property that gives one", lambda found: isinstance(found, str))


@lru_cache(maxsize=1024)
def _takes(function: Callable[..., Any], count: int) -> bool:
    try:
        return bool(signature(function).bind(*range(count)))
    except TypeError:
        return False


class Extras:
    """The extras of one position."""

    __slots__ = ("position",)

    def __init__(self, position: object) -> None:
        self.position = position

    def member(self, name: str) -> Any:
        """Whatever the position has under this name, or None."""
        return getattr(self.position, name, None)


class SearchHints(Extras):
    """What makes a search quicker or better informed. A wrong hint gives a wrong value, so a field is never one."""

    __slots__ = ()
    top_score = Extra(inf, "a number above 0", lambda top: isinstance(top, Real) and top is not True and not top <= 0)
    estimate = method()  # the heuristic to use when none is given
    canonical = method()  # one position that stands for all its turns and flips
    promising_moves = method()  # the moves worth trying, likeliest first. They must include a best one
    essence = method()  # a transposition key: equal only for positions of equal worth
    outlook = method()  # bounds on the value: the lowest and highest of -1, 0 and 1 that is still possible
    random_move = method("rng")  # random play that leaves out absurd moves
    playout = method("rng")  # a whole random game from here, played quickly: its outcome, and its moves
    arrangement = method()  # what a census counts as one position, if equality also compares the past
    without_history = method()  # a position that equals any other with the same board
    as_root = method()  # the position, with the distance to a win counted from here
    forecast = method(needs_game=True)  # the rough size of each iteration to come
    packed = method(needs_game=True)  # the rules on bare integers, and this position as one
    walker = method("options", needs_game=True)  # the engine's view of the game

    def member(self, name: str) -> Any:
        """A method, property or constant of the position's class, or None."""
        if (declared := getattr(type(self.position), name, None)) is None:
            return None
        is_field = isdatadescriptor(declared) or name in getattr(self.position, "__dict__", ())
        return None if is_field and not isinstance(declared, property) else getattr(self.position, name, None)


class Appearance(Extras):
    """How a game is shown, written and clicked."""

    __slots__ = ()
    sides: Extra[tuple[str, str]] = Extra(
        COLORS,
        "a pair of names",
        lambda sides: isinstance(sides, tuple | list | str) and [isinstance(s, str) for s in sides] == [True, True],
    )
    squares = method()  # the board: one string a row, with a dot for an empty square
    look = Extra("", f"one of {', '.join(LOOKS)}", lambda look: isinstance(look, str) and look in LOOKS)
    chequered = Extra(False, "True or False", lambda found: isinstance(found, bool))  # the squares hold chess pieces
    clicks = method("move")  # the squares, from 1, to click in turn
    lands = method("square")  # the square that a click on another stands for
    move_name = method("move")
    line_name = method("moves")
    read_move = method("move", needs_game=True)  # the legal move that a text stands for
    verdict = text()  # how the game has ended
    remark = text()  # what else a player must know
    notation = text()  # the position as the command line names it


def side(position: object, player: Player) -> str:
    """What this game calls a player: White and Black, unless it has its own `sides`."""
    return "Chance" if player is CHANCE else Appearance(position).sides[player is MIN]


def estimate(position: object) -> Any:
    """The game's own guess at a value, or 0. It is asked at every node of a horizon, so the usual answer is quick."""
    return own() if hasattr(position, "estimate") and (own := SearchHints(position).estimate) else 0


def as_root(position: Position) -> Position:
    """The position that a question is about. A game whose values count the moves to a win counts them from here."""
    return own() if (own := SearchHints(position).as_root) else position


def without_history(position: Position) -> Position:
    """For counting positions: one that equals any other with the same board, however each was reached."""
    return own() if (own := SearchHints(position).without_history) else position
