"""Arithmetic that keeps fractions exact and never overflows in silence, and its quick forms."""

import math
from collections.abc import Callable
from decimal import Decimal, getcontext
from fractions import Fraction
from operator import mul
from typing import Any, TypeVar, cast

from ngml._base.inputs import Number, Row, Rows, floats
from ngml.errors import DataError, NgmlError

Result = TypeVar("Result")

# Limits on exact numbers. Work is counted by fraction_work, and so is alike on every machine.
MAX_WORK = 20e6
MAX_BITS = 50e6  # of one power


def finite(result: Result, name: str = "The result") -> Result:
    """The check on the way out. A float must not have overflowed, and Fraction(4, 1) becomes 4."""
    if isinstance(result, float):
        if not math.isfinite(result):
            raise overflow(name)
    elif isinstance(result, Fraction) and result.denominator == 1:
        return cast(Result, result.numerator)
    return result


def overflow(name: str) -> DataError:
    return DataError(
        f"{name} is too large for a float.",
        units="give the data in larger units",
        lower_setting="lower a setting",
    )


def divide(a: Any, b: Any) -> Number:
    """a / b, except that two ints give an exact answer.

    >>> divide(7, 4), divide(8, 4), divide(7.0, 4)
    (Fraction(7, 4), 2, 1.75)
    """
    quotient: float
    if type(a) is float and math.isfinite(quotient := a / b):
        return quotient
    return finite(Fraction(a, b) if isinstance(a, int) and isinstance(b, int) else a / b)


def power(a: Number, exponent: int) -> Number:
    """a ** exponent, with an error of ours if that overflows, or would take minutes."""
    if type(a) is not float and (exact_bits(a) - 1) * exponent > MAX_BITS:
        raise too_long("This power")
    try:
        return finite(a**exponent)
    except OverflowError:
        raise overflow("The power") from None


def exact_product(factors: Row, name: str) -> Number:
    """Their product, worked in fractions so that nothing overflows half way."""
    product = math.prod(map(Fraction, factors))
    try:
        return float(product) if has_floats([factors]) else finite(product)
    except OverflowError:
        raise overflow(name) from None


def as_written(a: Number) -> Fraction:
    """0.1 means 1/10, and not the float nearest to it."""
    return Fraction(str(a) if isinstance(a, float) else a)


def decimals(values: Row) -> list[Any]:
    """Floats as Decimals, with as many digits as the current context keeps."""
    return list(map(getcontext().create_decimal_from_float, floats(values)))


def as_decimal(a: Any) -> Decimal:
    """An int or a Fraction, with as many digits as the current context keeps."""
    return Decimal(a.numerator) / Decimal(a.denominator)


def exact_bits(a: Any) -> int:
    """The length of an int, or of a Fraction's longer half. Other kinds of number do not grow."""
    is_exact = isinstance(a, int | Fraction)
    return max(a.numerator.bit_length(), a.denominator.bit_length()) if is_exact else 0


def fraction_work(bits: int) -> float:
    """About how many microseconds it takes to multiply and add Fractions of this length."""
    return bits and 2 + bits / 100 + (bits / 400) ** 2


def too_long(job: str) -> NgmlError:
    return NgmlError(
        f"{job} makes exact numbers so long that it would take minutes or more.",
        floats="work in floats, as with A * 1.0",
    )


def has_floats(A: Rows) -> bool:
    """One float makes a whole calculation inexact."""
    return any(float in map(type, row) for row in A)


def _sum_of_products(u: Row, v: Row) -> Any:
    return sum(map(mul, u, v))


# u₁v₁ + u₂v₂ + … From Python 3.12 on, the standard library has it, three times as fast.
sumprod: Callable[[Row, Row], Any] = getattr(math, "sumprod", _sum_of_products)


def transpose(A: Rows) -> list[Row]:
    """The columns of A."""
    return list(zip(*A))
