"""Gauss–Jordan elimination: the algorithm behind inverse, solve, determinant and rank.

It changes rows one at a time, and a Matrix never changes. So this works on lists.
The notes leave the inverse to Octave. To see how one is found, read ``gauss_jordan``
and then ``solve``. The reasons are in the chapter "Matrices and vectors".
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from ngml.aliases import Number, Row
from ngml.errors import SingularMatrixError
from ngml.linalg._pivots import Guard
from ngml.linalg.arithmetic import as_float, divide, finite


class Operation(NamedTuple):
    """One row operation, made to clear a column. Rows and columns count from 0."""

    kind: str  # "swap", "divide", "subtract", or "no pivot" if none can be made
    column: int
    row: int  # the row that changes
    other: int = 0  # the row that it swaps with, or that is subtracted from it
    factor: Number = 1  # what it is divided by, or the multiple that is subtracted


def gauss_jordan(rows: list[list[Number]], n: int) -> Iterator[Operation]:
    """Turn the first n columns of ``rows`` into the identity, in place.

    For each column: find a row whose entry there is not 0 (the *pivot*), and swap it
    upwards. Divide it so that the pivot is 1. Then subtract multiples of it from all
    other rows, so that they have 0 in that column.

    It pauses after each operation, and yields it. So the work happens as you loop:

    >>> rows = [[2, 4, 10], [1, 3, 7]]  # 2x + 4y = 10 and x + 3y = 7
    >>> for operation in gauss_jordan(rows, 2):
    ...     print(operation.kind, rows)
    divide [[1, 2, 5], [1, 3, 7]]
    subtract [[1, 2, 5], [0, 1, 2]]
    divide [[1, 2, 5], [0, 1, 2]]
    subtract [[1, 0, 1], [0, 1, 2]]
    """
    guard = Guard(rows, n)  # It knows how much of a float is rounding error.
    top = 0  # The rows above this one have their pivots.
    for j in range(n):
        chosen = pivot_row(rows, top, j, guard)
        if chosen is None:
            yield Operation("no pivot", j, top)
            continue

        if chosen != top:
            rows[top], rows[chosen] = rows[chosen], rows[top]
            yield Operation("swap", j, top, chosen)

        pivot = rows[top][j]
        rows[top] = [divide(a, pivot) for a in rows[top]]
        yield Operation("divide", j, top, factor=pivot)

        # row := row − factor × the pivot's row, whose zeros would change nothing.
        not_zero = [(k, a) for k, a in enumerate(rows[top]) if a != 0]
        for i, row in enumerate(rows):
            factor = row[j]
            if i != top and factor != 0:
                for k, a in not_zero:
                    row[k] -= factor * a
                yield Operation("subtract", j, i, top, factor)
        top += 1


def pivot_row(rows: Sequence[Row], top: int, j: int, guard: Guard) -> int | None:
    """The row, from ``top`` down, that has the pivot for column j; or None if none has.

    With exact numbers, the first entry that is not 0 will do, as by hand. With floats,
    dividing by a small entry magnifies rounding error. So take the entry that is
    largest for the size of its row, which is called *scaled partial pivoting*.

    >>> for rows in [[0, 5], [3, 9], [2, 1]], [[0.0, 5.0], [3.0, 9.0], [2.0, 1.0]]:
    ...     pivot_row(rows, top=0, j=0, guard=Guard(rows, 2))
    1
    2
    """
    candidates = [i for i in range(top, len(rows)) if rows[i][j] != 0]
    if not candidates:
        return None
    if guard.is_exact:
        chosen = candidates[0]
    else:
        chosen = max(candidates, key=lambda i: abs(rows[i][j]) / guard.row_sizes[i])
    # The guard knows when an entry such as 1e-17 is only rounding error, and so is 0.
    return chosen if guard.accepts(chosen, top, j) else None


def solve(A: Sequence[Row], B: Sequence[Row]) -> list[list[Number]]:
    """The X with AX = B: the row operations that turn A into I turn B into X.

    With B = I, that X is the inverse. The number of pivots is A's *rank*. If a column
    has none, A is *singular*, and has no inverse.

    >>> solve([[0, 2], [1, 3]], [[10], [17]])  # 2y = 10 and x + 3y = 17
    [[2], [5]]
    >>> solve([[1, 2], [2, 4]], [[1], [1]])  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    ngml.errors.SingularMatrixError: This 2×2 matrix is singular: its rank is 1, ...
    """
    n = len(A)
    rows = [[*a, *b] for a, b in zip(A, B)]  # B is written beside A.
    operations = list(gauss_jordan(rows, n))  # This changes the rows.
    rank = sum(operation.kind == "divide" for operation in operations)
    if rank < n:
        raise SingularMatrixError(
            f"This {n}×{n} matrix is singular: its rank is {rank}, so it has no "
            "inverse.",
            pinv="use pinv(), the pseudo-inverse, which every matrix has",
        )
    return [row[n:] for row in rows]


def determinant(A: Sequence[Row]) -> Number:
    """The determinant: the product of the pivots, with a change of sign for each swap.

    >>> determinant([[0, 2], [3, 1]]), determinant([[1, 2], [2, 4]])
    (-6, 0)
    """
    factors = []
    for operation in gauss_jordan([list(row) for row in A], len(A)):
        if operation.kind == "divide":
            factors.append(operation.factor)
        elif operation.kind == "swap":
            factors.append(-1)
        elif operation.kind == "no pivot":
            factors.append(0)
    product = prod([Fraction(a) for a in factors])  # Floats might overflow half way.
    is_float = isinstance(A[0][0], float)
    return as_float(product) if is_float else finite(product)


def independent_rows(A: Sequence[Row]) -> list[int]:
    """The numbers of the rows that get a pivot. The rest are combinations of these.

    >>> independent_rows([[1, 2], [2, 4], [0, 1]])  # Row 1 is twice row 0.
    [0, 2]
    """
    order = list(range(len(A)))  # where each row was at the start
    found = []
    for operation in gauss_jordan([list(row) for row in A], len(A[0])):
        i, k = operation.row, operation.other
        if operation.kind == "swap":
            order[i], order[k] = order[k], order[i]
        elif operation.kind == "divide":
            found.append(order[i])
    return found
