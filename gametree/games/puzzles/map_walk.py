"""A walk on a map of named places, which may be a tree or have loops. The heuristic is the height of each place."""

import re
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import Any, Self

from ...core.values import Value
from ...support.display import Drawn
from ...support.errors import GameTreeError, quote
from ...support.guards import can_hash


class Walk(Drawn):
    """`paths` lists where you can go from each place, as in {"A": "B C", "B": "D"}. It may be a networkx graph.

    The walk starts at the first place, and a goal is any place of height 0, unless `start` and `goal` say otherwise.
    """

    def __init__(
        self, paths: Any, heights: Mapping[Any, Value] | None = None, *, start: Any = None, goal: Any = None
    ) -> None:
        paths = getattr(paths, "adj", paths)
        if not isinstance(paths, Mapping) or not paths or not isinstance(heights, Mapping | None):
            raise GameTreeError(
                'Give the paths and the heights as dicts: Walk({"A": "B C"}, {"A": 2, "B": 1, "C": 0}).'
            )
        self._heights = heights = {_tidy(place): height for place, height in (heights or {}).items()}
        goals = [p for p, height in heights.items() if height == 0] if goal is None else _places(goal, {*paths}, True)
        known = {*map(_tidy, paths), *heights, *goals}
        spaced = any(isinstance(place, str) and " " in place for place in known)
        self._paths = {_tidy(place): _places(onward, known, spaced) for place, onward in paths.items()}
        places = dict.fromkeys([*self._paths, *(place for onward in self._paths.values() for place in onward)])
        self.place, self._goals = _tidy(next(iter(paths)) if start is None else start), {*goals}
        if goal is None and not self._goals:
            raise GameTreeError("Say where the walk is to end: give goal=, or give some place a height of 0.")
        spellings = {str(place).casefold(): place for place in places}
        for place in (*places, self.place, *self._goals):
            if (other := spellings.get(str(place).casefold(), place)) != place:
                raise GameTreeError(f"Are {place!r} and {other!r} one place? If so, write them alike.")
            if place not in places:
                raise GameTreeError(f"No path leads to or from {quote(place)}.")
            if heights and place not in heights:
                raise GameTreeError(f"{quote(place)} has no height.")

    def moves(self) -> list[Any]:
        """The places one step on."""
        return list(self._paths.get(self.place, ()))

    def play(self, move: Any) -> Self:
        """The walker at one of those."""
        if move not in self._paths.get(self.place, ()):
            raise GameTreeError(f"No path leads from {quote(self.place)} to {quote(move)}.")
        other = copy(self)
        other.place = move
        return other

    def is_goal(self) -> bool:
        """Whether the walk may end here."""
        return self.place in self._goals

    @property
    def estimate(self) -> Callable[[], Value]:
        """`estimate()` is the height of this place. A walk with no heights has no estimate."""
        if not self._heights:
            raise AttributeError("This walk has no heights.")
        return lambda: self._heights[self.place]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Walk) and self.place == other.place and self._paths is other._paths

    def __hash__(self) -> int:
        return hash(self.place)

    def __str__(self) -> str:
        return str(self.place)

    def __repr__(self) -> str:
        return f"<Walk at {self.place}>"


def _tidy(place: Any) -> Any:
    return " ".join(place.split()) if isinstance(place, str) else place


def _places(names: Any, known: set[Any], spaced: bool) -> dict[Any, None]:
    """One place, a list of them, or a text with commas between them. Spaces do too, unless some name is `spaced`."""
    if names is None or (can_hash(names) and names in known) or not isinstance(names, Iterable):
        names = [names] * (names is not None)
    elif isinstance(names, str):
        parts = list(filter(None, map(_tidy, re.split(r"[,;|\n\t]", names))))
        if len(parts) == 1 and parts[0] not in known and (not spaced or known & {*parts[0].split()}):
            if spaced and " " in parts[0]:
                raise GameTreeError(f"Is {quote(parts[0])} one place or several? Use commas, or a list.")
            parts = parts[0].split()
        numbered = (
            {str(place): place for place in known if not isinstance(place, str)} if re.search(r"\d", names) else {}
        )
        names = [numbered.get(part, part) for part in parts]
    return dict.fromkeys(map(_tidy, names))


def beach_walk() -> Walk:
    """The course's walk down to the sea. The path that starts downhill is the long way round."""
    paths = {
        "Car park": "Gully, Rise, Mast",
        "Gully": "Crag, Knoll",
        "Knoll": "Wood, Tor",
        "Wood": "Ridge",
        "Ridge": "Dunes",
        "Dunes": "North beach",
        "Rise": "Barn, Meadow",
        "Meadow": "South beach",
    }
    heights = {"Car park": 40, "Gully": 30, "Rise": 44, "Mast": 70, "Crag": 58, "Knoll": 48, "Wood": 36, "Tor": 62}
    heights |= {"Ridge": 46, "Dunes": 14, "Barn": 38, "Meadow": 22, "North beach": 0, "South beach": 0}
    return Walk(paths, heights)
