"""Arithmetic that keeps fractions exact and never overflows in silence, and its quick forms."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import mul
from typing import Any, TypeVar

from ngml._base.inputs import Number, Row, Rows
from ngml.errors import DataError, NgmlError

Result = TypeVar("Result")

# Limits on exact numbers. Work is counted by fraction_work, and so is alike on every machine.
MOST_WORK = 20e6
MOST_BITS = 50e6  # of one power


def finite(result: Result, name: str = "The result") -> Result:
    """The check on the way out: floats overflow silently, and ngml must not."""
    if isinstance(result, float) and not math.isfinite(result):
        raise overflow(name)
    return result


def overflow(name: str) -> DataError:
    return DataError(
        f"{name} is too large for a float.",
        units="give the data in larger units",
        lower_setting="lower a setting",
    )


def simplify(a: Number) -> Number:
    """A result in its simplest form: Fraction(4, 1) is 4. A float must be finite."""
    return a.numerator if type(a) is Fraction and a.denominator == 1 else finite(a)


def divide(a: Any, b: Any) -> Number:
    """a / b, except that two ints give an exact answer.

    >>> divide(7, 4), divide(8, 4), divide(7.0, 4)
    (Fraction(7, 4), 2, 1.75)
    """
    quotient: float
    if type(a) is float and math.isfinite(quotient := a / b):
        return quotient
    return simplify(Fraction(a, b) if isinstance(a, int) and isinstance(b, int) else a / b)


def power(a: Number, exponent: int) -> Number:
    """a ** exponent, with an error of ours if that overflows, or would take minutes."""
    if (exact_bits(a) - 1) * exponent > MOST_BITS:
        raise too_long("This power")
    try:
        return finite(a**exponent)
    except OverflowError:
        raise overflow("The power") from None


def exact_product(factors: Row, *, as_float: bool, name: str) -> Number:
    """Worked in fractions, so that nothing overflows half way."""
    product = math.prod(map(Fraction, factors))
    try:
        return float(product) if as_float else simplify(product)
    except OverflowError:
        raise overflow(name) from None


def as_written(a: Number) -> Fraction:
    """0.1 means 1/10, and not the float nearest to it."""
    return Fraction(str(a) if isinstance(a, float) else a)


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


def mean(values: Sequence[float]) -> float:
    """statistics.mean, without its slow fractions. Unlike fmean, it is exact for equal values."""
    first = values[0]
    return first + math.fsum([(a - first) / len(values) for a in values])


def standard_deviation(values: Sequence[float], mu: float) -> float:
    """statistics.pstdev about the mean mu, without its fractions, and safe near 1e300."""
    width = max(values) - min(values)
    return width and width * math.sqrt(mean([((a - mu) / width) ** 2 for a in values]))


def is_constant(values: Sequence[float], mu: float) -> bool:
    """Are they all equal to their mean mu but for rounding, as 0.3 and 0.1 + 0.2 are?"""
    width = finite(max(values) - min(values), "The range of a feature")
    return width <= 2 * math.ulp(mu)


def _sum_of_products(u: Row, v: Row) -> Any:
    return sum(map(mul, u, v))


# u₁v₁ + u₂v₂ + … From Python 3.12 on, the standard library has it, three times as fast.
dot: Callable[[Row, Row], Any] = getattr(math, "sumprod", _sum_of_products)


def transpose(A: Rows) -> list[Row]:
    """The columns of A."""
    return list(zip(*A))


def shares_from_logs(logarithms: list[float]) -> list[float]:
    """Each of some numbers over their sum. Given as logarithms, even tiny ones keep their ratio."""
    sizes = [math.exp(a - max(logarithms)) for a in logarithms]
    return [size / sum(sizes) for size in sizes]
