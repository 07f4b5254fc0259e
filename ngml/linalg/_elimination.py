"""Gauss–Jordan elimination: the one algorithm behind inverse, solve, determinant and rank."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from ngml._inputs import Rows
from ngml.errors import DataError, SingularMatrixError
from ngml.linalg._dot import divide, has_floats, whole

NEGLIGIBLE = 1e-12  # a float pivot this small, relative to scale, is only rounding error


class Operation(NamedTuple):
    """One line of the working. Rows and columns count from 0."""

    kind: str  # "swap" row and other; "divide" row by factor; "subtract" factor × other from row;
    column: int  # or "no pivot" in this column
    row: int
    other: int = 0
    factor: Any = 1


def gauss_jordan(rows: list[list[Any]], n: int) -> Iterator[Operation]:
    """Reduce the first n columns towards the identity, in place, and yield after each operation.

    >>> rows = [[2, 4, 10], [1, 3, 7]]  # 2x + 4y = 10 and x + 3y = 7
    >>> for operation in gauss_jordan(rows, 2):
    ...     print(operation.kind, rows)
    divide [[1, 2, 5], [1, 3, 7]]
    subtract [[1, 2, 5], [0, 1, 2]]
    divide [[1, 2, 5], [0, 1, 2]]
    subtract [[1, 0, 1], [0, 1, 2]]
    """
    pivots = _Pivots([row[:n] for row in rows])
    top = 0  # the rows above this one are finished
    for j in range(n):
        best = pivots.choose(rows, top, j)
        if best is None:
            yield Operation("no pivot", j, top)
            continue
        if best != top:
            rows[top], rows[best] = rows[best], rows[top]
            yield Operation("swap", j, top, best)
        pivot = rows[top][j]
        rows[top] = [a / pivot if type(a) is float else divide(a, pivot) for a in rows[top]]
        yield Operation("divide", j, top, factor=pivot)
        nonzero = [(k, a) for k, a in enumerate(rows[top]) if a]
        for i, row in enumerate(rows):
            factor = row[j]
            if i != top and factor:
                for k, a in nonzero:
                    row[k] -= factor * a
                yield Operation("subtract", j, i, top, factor)
        top += 1


class _Pivots:
    """Chooses the row to divide by.

    With exact numbers, any entry but 0 will do. With floats the largest is safest, and what should
    be 0 may be 1e-17. Both "large" and "0" are judged as if each row, and then each column, had
    been scaled to a maximum of 1, so that the units of the entries do not matter.
    """

    def __init__(self, A: Rows) -> None:
        self.exact = not has_floats(A)
        if not self.exact:
            self.row_scale = [max(map(abs, row)) or 1.0 for row in A]
            scaled = [[abs(a) / scale for a in row] for row, scale in zip(A, self.row_scale)]
            self.column_scale = [max(column) or 1.0 for column in zip(*scaled)]
            self.finished: list[float] = []  # the scale of each finished row's pivot column

    def choose(self, rows: Rows, top: int, j: int) -> int | None:
        candidates = range(top, len(rows))
        if self.exact or not candidates:
            return next((i for i in candidates if rows[i][j]), None)
        size, best = max((abs(rows[i][j]) / self.row_scale[i], -i) for i in candidates)
        # Large multiples of earlier columns were subtracted from this one? Then so was their error.
        multiples = [abs(row[j]) * scale for row, scale in zip(rows, self.finished)]
        if size < NEGLIGIBLE * max([self.column_scale[j], *multiples]):
            return None
        self.row_scale[-best] = self.row_scale[top]  # the two rows are about to swap
        self.finished.append(self.column_scale[j])
        return -best


def solve(A: Rows, B: Rows) -> list[list[Any]]:
    """The X with AX = B: the operations that turn A into I turn B into X."""
    n = len(A)
    rows = [[*a, *b] for a, b in zip(A, B)]
    rank = sum(operation.kind == "divide" for operation in gauss_jordan(rows, n))
    if rank < n:
        raise SingularMatrixError(
            f"This {n}×{n} matrix is singular: its rank is {rank}, so it has no inverse. "
            "Use pinv(), the pseudo-inverse, which every matrix has."
        )
    return [row[n:] for row in rows]


def independent_rows(A: Rows) -> list[int]:
    """The numbers of the rows that supply a pivot. The other rows are combinations of these."""
    order, found = list(range(len(A))), []
    for kind, _, row, other, _ in gauss_jordan([list(a) for a in A], len(A[0])):
        if kind == "swap":
            order[row], order[other] = order[other], order[row]
        if kind == "divide":
            found.append(order[row])
    return found


def determinant(A: Rows) -> Any:
    """The product of the pivots, with a change of sign for each swap."""
    factors = []
    for operation in gauss_jordan([list(a) for a in A], len(A)):
        factor = {"divide": operation.factor, "swap": -1, "no pivot": 0}.get(operation.kind)
        if factor is not None:
            factors.append(factor)
    try:
        result = math.prod(map(Fraction, factors))  # exact, so nothing overflows half way
        return float(result) if has_floats(A) else whole(result)
    except OverflowError:
        raise DataError("The determinant is too large for a float. Scale the matrix.") from None
