"""Values: what a node is worth to White, the maximiser."""

from decimal import Decimal
from fractions import Fraction
from math import isinf

Value = int | float | Fraction


def exact(value: Value) -> Fraction:
    """The number as it was written, so that 0.1 is one tenth."""
    return Fraction(Decimal(str(value)) if isinstance(value, float) else value)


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


def plural(count: int, noun: str, nouns: str = "") -> str:
    """'1 node', '1,024 nodes'."""
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def power_of_ten(exponent: int) -> str:
    """'10¹²'."""
    return "10" + str(exponent).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def write_size(size: int) -> str:
    """A count in full or, past a million million, as 1.5 × 10¹¹⁸."""
    if size < 10**12:
        return f"{size:,}"
    digits, exponent = f"{Decimal(size):.1e}".split("e")
    return f"{digits} × ".removeprefix("1.0 × ") + power_of_ten(int(exponent))
