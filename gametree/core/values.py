"""Values: what a node is worth to White, the maximiser."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import isclose, isinf
from numbers import Rational, Real
from typing import Any

from ..support.errors import GameTreeError

Value = int | float | Fraction


def exact(value: Value) -> Fraction:
    """The number as it was written, so that 0.1 is one tenth."""
    return Fraction(value if isinstance(value, Rational) else Decimal(repr(float(value))))


def exact_odds(odds: Iterable[Value]) -> list[Fraction]:
    """The odds of a chance node's moves as fractions. Python's 1 / 6 is not quite a sixth, but it is taken for one."""
    return _exact_odds(*odds)


@lru_cache(maxsize=256, typed=True)
def _exact_odds(*odds: Value) -> list[Fraction]:
    if all(isinstance(chance, Real) for chance in odds) and 0 <= min(odds) <= max(odds) <= 1:
        written = list(map(exact, odds))
        if isclose(total := sum(written), 1):
            for meant in ([odd.limit_denominator(10**6) for odd in written], [round(odd, 14) for odd in written]):
                if sum(meant) == 1 and all(abs(a - b) < 1e-15 for a, b in zip(written, meant, strict=True)):
                    return meant
            return [chance / total for chance in written]
    listed = ", ".join(map(str, odds[:8])) + ", ..." * (len(odds) > 8)
    raise GameTreeError(f"The odds at a chance node must be numbers that add up to 1, and these are {listed}.")


def tidy(number: Fraction) -> Value:
    """An int or a float if that loses nothing, so that 1/10 and 0.1 tie. A third stays a fraction.

    So does any other fraction, until its denominator passes 60 digits.
    """
    if number.denominator == 1:
        return int(number)
    if abs(number) < 2**53 and (number.denominator > 10**60 or exact(float(number)) == number):
        return float(number)
    return number


def write_value(value: Value, sides: tuple[str, str] | None = None) -> str:
    """A value as text. Given the names of the two sides, the winner's initial, or D for a draw."""
    if sides:
        return sides[0][0] if value > 0 else sides[1][0] if value < 0 else "D"
    if isinstance(value, float) and not isinf(value) and value.is_integer() and abs(value) < 2**53:
        return str(int(value))
    return str(value)


def average(values: Sequence[Value], odds: Sequence[Any]) -> Value:
    """What a chance node is worth: its children, each weighted by its odds."""
    possible = [(chance, value) for chance, value in zip(exact_odds(odds), values, strict=True) if chance]
    infinite = {value for _, value in possible if isinstance(value, float) and isinf(value)}
    if len(infinite) > 1:
        raise GameTreeError("A chance node can lead to both inf and -inf, so it has no average.")
    return infinite.pop() if infinite else tidy(sum((c * exact(v) for c, v in possible), exact(0)))
