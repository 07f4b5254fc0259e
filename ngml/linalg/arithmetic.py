"""Arithmetic on single numbers that keeps fractions exact, and never hides an overflow.

Python's own ``7 / 4`` is a float, and its ``1e200 * 1e200`` is ``inf`` without a word.
The chapter "Hypothesis and cost" is the first to use these.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from operator import mul
from typing import TypeVar, cast

from ngml.aliases import Number, Row
from ngml.errors import DataError

Same = TypeVar("Same")


def sum_of_products(u: Row, v: Row) -> float:
    """Multiply the matching entries of u and v, and add up: u₁v₁ + u₂v₂ + …

    >>> sum_of_products([1, 2, 3], [4, 5, 6])
    32
    """
    if len(u) != len(v):
        raise ValueError("Inputs are not the same length")
    total: float = sum(map(mul, u, v))
    return total


# From 3.12 on, Python has its own version of that function, which is quicker.
sumprod: Callable[[Row, Row], float] = getattr(math, "sumprod", sum_of_products)


def divide(a: Number, b: Number) -> Number:
    """The quotient a / b. Two ints give an exact answer.

    >>> divide(7, 4), divide(8, 4), divide(7.0, 4)
    (Fraction(7, 4), 2, 1.75)
    """
    if isinstance(a, int) and isinstance(b, int):
        return finite(Fraction(a, b))
    return finite(a / b)


def finite(a: Same, name: str = "The result") -> Same:
    """The number a, unless it has overflowed. A whole Fraction becomes an int.

    >>> finite(2.5), finite(Fraction(8, 2))
    (2.5, 4)
    >>> finite(1e200 * 1e200)  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    ngml.errors.DataError: The result is too large for a float. ...
    """
    if type(a) is int or (isinstance(a, float) and math.isfinite(a)):
        return a
    if isinstance(a, float):
        raise DataError(
            f"{name} is too large for a float.",
            units="give the data in larger units",
            lower_setting="lower a setting",
        )
    if isinstance(a, Fraction) and a.denominator == 1:
        return cast(Same, a.numerator)
    return a


def as_float(a: Number) -> float:
    """The float that is nearest to a, if there is one.

    >>> as_float(Fraction(7, 4))
    1.75
    """
    try:
        return float(a)
    except OverflowError:
        return finite(math.inf, "A value")
