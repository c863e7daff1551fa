"""Missionaries and cannibals: ferry everyone over a river, and never let the missionaries be outnumbered."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from ...support.display import Drawn
from ...support.errors import GameTreeError, TooLarge

MAX_PARTY = 1_000  # missionaries, and as many cannibals


class Party(NamedTuple):
    """Those on one bank, or in the boat."""

    missionaries: int
    cannibals: int

    @property
    def is_safe(self) -> bool:
        """Whether the missionaries, if there are any, are not outnumbered."""
        return not 0 < self.missionaries < self.cannibals

    def __str__(self) -> str:
        return " ".join(f"{count}{letter}" for count, letter in zip(self, "MC", strict=True) if count) or "–"


@dataclass(frozen=True)
class Missionaries(Drawn):
    """So many missionaries and cannibals, and a boat with so many seats. A move is the Party that rows across.

    The rule holds on both banks and in the boat, and the boat cannot cross empty.
    """

    missionaries: int = 3
    cannibals: int = 3
    boat: int = 2
    far: Party = field(default=Party(0, 0), kw_only=True)  # those who are over
    boat_is_far: bool = field(default=False, kw_only=True)

    key = "In each box the near bank is above the river, and ● is the boat."

    def __post_init__(self) -> None:
        numbers = self.missionaries, self.cannibals, self.boat
        if not all(isinstance(number, int) and number >= 0 for number in numbers):
            raise GameTreeError(f"The missionaries, cannibals and seats must be whole numbers from 0, not {numbers}.")
        if max(self.missionaries, self.cannibals) > MAX_PARTY:
            raise TooLarge(f"There may be up to {MAX_PARTY:,} missionaries, and as many cannibals.")

    @property
    def near(self) -> Party:
        """Those who have still to cross."""
        return Party(self.missionaries - self.far.missionaries, self.cannibals - self.far.cannibals)

    def moves(self) -> list[Party]:
        """The crews that can cross in safety. If someone is outnumbered already, it is too late."""
        here, there = (self.far, self.near) if self.boat_is_far else (self.near, self.far)
        crews: list[Party] = []
        for m in range(min(self.boat, here.missionaries) + 1 if here.is_safe and there.is_safe else 0):
            staying, arriving = here.missionaries - m, there.missionaries + m
            fewest = max(0 if m else 1, here.cannibals - staying if staying else 0)
            most = min(
                self.boat - m, here.cannibals, m or self.boat, arriving - there.cannibals if arriving else self.boat
            )
            crews += (Party(m, c) for c in range(fewest, most + 1))
        return crews

    def play(self, move: tuple[int, int]) -> Self:
        """The state after that crew has crossed."""
        m, c = move
        sign, (ms, cs) = -1 if self.boat_is_far else 1, self.far
        after = replace(self, far=Party(ms + sign * m, cs + sign * c), boat_is_far=not self.boat_is_far)
        parties = Party(m, c), after.near, after.far, self.near, self.far
        if not 0 < m + c <= self.boat or not all(party.is_safe and min(party) >= 0 for party in parties):
            raise GameTreeError(f"The crew {tuple(move)} cannot cross. These can: {', '.join(map(str, self.moves()))}.")
        return after

    def is_goal(self) -> bool:
        """Whether everyone is over."""
        return self.near == (0, 0)

    def estimate(self) -> int:
        """How many have still to cross."""
        return sum(self.near)

    def __repr__(self) -> str:
        later = f", far={self.far!r}, boat_is_far={self.boat_is_far}" * (any(self.far) or self.boat_is_far)
        return f"Missionaries({self.missionaries}, {self.cannibals}, {self.boat}{later})"

    def lines(self) -> list[str]:
        """The near bank, the river and the far bank."""
        return [f"{self.near}{' ●' * (not self.boat_is_far)}", "≈≈≈≈≈≈", f"{self.far}{' ●' * self.boat_is_far}"]

    def __str__(self) -> str:
        return " | ".join(self.lines()[::2])
