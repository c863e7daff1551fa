"""Exact arithmetic on numbers as people write them, so that 0.1 + 0.2 ties with 0.3."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import isclose
from numbers import Rational, Real

from .errors import GameTreeError


def exact(value: float | Fraction) -> Fraction:
    """The number as it was written, so that 0.1 is one tenth."""
    return Fraction(value if isinstance(value, Rational) else Decimal(repr(float(value))))


def exact_odds(odds: Iterable[float | Fraction]) -> list[Fraction]:
    """The odds of a chance node's moves as fractions. Python's 1 / 6 is not quite a sixth, but it is taken for one."""
    return _exact_odds(*odds)


@lru_cache(maxsize=256, typed=True)
def _exact_odds(*odds: float | Fraction) -> list[Fraction]:
    if all(isinstance(chance, Real) for chance in odds) and 0 <= min(odds) <= max(odds) <= 1:
        written = list(map(exact, odds))
        if isclose(total := sum(written), 1):
            for meant in ([odd.limit_denominator(10**6) for odd in written], [round(odd, 14) for odd in written]):
                if sum(meant) == 1 and all(abs(a - b) < 1e-15 for a, b in zip(written, meant, strict=True)):
                    return meant
            return [chance / total for chance in written]
    listed = ", ".join(map(str, odds[:8])) + ", ..." * (len(odds) > 8)
    raise GameTreeError(f"The odds at a chance node must be numbers that add up to 1, and these are {listed}.")


def tidy(number: Fraction) -> float | Fraction:
    """An int or a float if that loses nothing, so that 1/10 and 0.1 tie. A third stays a fraction.

    So does any other fraction, until its denominator passes 60 digits.
    """
    if number.denominator == 1:
        return int(number)
    if abs(number) < 2**53 and (number.denominator > 10**60 or exact(float(number)) == number):
        return float(number)
    return number
