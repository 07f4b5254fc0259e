"""Exact numbers: how to make them, how long they are, and when they are too long."""

from fractions import Fraction
from typing import Any

from ngml.aliases import Number, Row, Rows
from ngml.errors import NgmlError

# Limits on exact numbers. Work is counted by fraction_work, and so is alike on every machine.
MAX_WORK = 20e6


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


def is_float(A: Any) -> bool:
    """Is this Matrix or Vector in floats? If one of its numbers is, they all are."""
    first = A.entries[0] if A.shape[1] == 1 else A.rows[0][0]
    return type(first) is float


def has_floats(A: Rows) -> bool:
    """One float makes a whole calculation inexact."""
    return any(float in map(type, row) for row in A)


def transpose(A: Rows) -> list[Row]:
    """The columns of A."""
    return list(zip(*A))
