"""Groups, liberties and areas in Go, on boards packed into integers as `bitboard` explains."""

from functools import cache
from typing import Any

from ..bitboard import Plane


class Groups(Plane):
    """A Go board of some size."""

    def __init__(self, columns: int, rows: int) -> None:
        super().__init__(columns, rows)
        self._left, self._right = self.reach(0, -1), self.reach(0, 1)

    def __reduce__(self) -> tuple[Any, ...]:
        return groups, (self.columns, self.rows)

    def beside(self, points: int) -> int:
        """The points that are next to any of these."""
        up_and_down = points >> self.columns | points << self.columns & self.full
        return up_and_down | (points & self._left) >> 1 | (points & self._right) << 1

    def joined(self, seeds: int, within: int) -> int:
        """The points `within` a set that can be reached from the seeds without leaving it."""
        found = fresh = seeds & within
        while fresh:
            fresh = self.beside(fresh) & within & ~found
            found |= fresh
        return found

    def empty(self, state: int) -> int:
        """The points with no stone."""
        return self.full & ~(state | state >> self.size)

    def breathless(self, state: int) -> int:
        """The stones, of both colours, whose groups have no liberty."""
        air = self.beside(self.empty(state))
        return sum(stones ^ self.joined(air, stones) for stones in (state & self.full, state >> self.size))

    def place(self, state: int, point: int, is_black: bool) -> int | None:
        """The board after a stone is put down and its captures are made. None for a taken point, or suicide."""
        empty = self.empty(state)
        if not (0 < point <= self.size and (stone := 1 << point - 1) & empty):
            return None
        black, white = state & self.full, state >> self.size
        mine, theirs = (black | stone, white) if is_black else (white | stone, black)
        around = self.beside(stone)
        if around & theirs:
            theirs = self.joined(self.beside(empty ^ stone), theirs)  # those that can still reach a liberty
        empty = self.full ^ (mine | theirs)
        if not around & empty and not self.beside(self.joined(stone, mine)) & empty:
            return None
        return mine | theirs << self.size if is_black else theirs | mine << self.size

    def areas(self, state: int) -> tuple[int, int]:
        """Each side's stones, with the empty points that lead to no others."""
        empty = self.empty(state)
        black, white = (s | self.joined(self.beside(s), empty) for s in (state & self.full, state >> self.size))
        return (black & ~white).bit_count(), (white & ~black).bit_count()

    def eyes(self, state: int, is_black: bool) -> int:
        """The empty points with one side's stones on every side."""
        stones = state & self.full if is_black else state >> self.size
        return self.empty(state) & ~self.beside(self.full ^ stones)

    def safe_areas(self, state: int) -> tuple[int, int]:
        """The points that each side keeps even if it only passes: those of its groups that have two eyes."""
        totals = [0, 0]
        for side, stones in enumerate((state & self.full, state >> self.size)):
            eyes = self.eyes(state, not side)
            while eyes.bit_count() > 1:
                group = self.joined(self.beside(eyes & -eyes), stones)
                own = eyes & ~self.beside(stones ^ group)
                if own.bit_count() > 1 and group == self.joined(group & -group, stones):
                    totals[side] += (group | own).bit_count()
                    eyes ^= own
                else:
                    eyes &= eyes - 1
        return totals[0], totals[1]

    def promise(self, state: int) -> int:
        """For ordering moves: Black's stones and liberties, less White's."""
        empty = self.empty(state)
        black, white = ((s | self.beside(s) & empty).bit_count() for s in (state & self.full, state >> self.size))
        return black - white


@cache
def groups(columns: int, rows: int) -> Groups:
    """The one Groups that all boards of this size share."""
    return Groups(columns, rows)
