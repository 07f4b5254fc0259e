"""Symmetric matrices such as XᵀX: how to form one, and how to solve equations with it.

This goes beyond the notes. Fast solvers use it, on plain lists of floats, for the
equations of the chapter "Many variables and the normal equation".
"""

from __future__ import annotations

from math import inf, sqrt
from operator import mul

from ngml.aliases import Row, Rows
from ngml.linalg.arithmetic import sumprod


def cross_products(columns: Rows, weights: Row | None = None) -> list[list[float]]:
    """XᵀX from the columns of X, or XᵀWX with one weight for each row of X.

    The result is symmetric, so half is computed and the rest mirrored.

    >>> cross_products([[1, 1, 1, 1], [0, 1, 2, 3]])
    [[4, 6], [6, 14]]
    """
    lower = []
    for i, column in enumerate(columns):
        weighted = column if weights is None else list(map(mul, weights, column))
        lower.append([sumprod(weighted, other) for other in columns[: i + 1]])
    return [row + [below[i] for below in lower[i + 1 :]] for i, row in enumerate(lower)]


class Cholesky:
    """Cholesky's method writes a symmetric matrix as A = LLᵀ, where L is triangular.

    L is 0 above its diagonal. It is kept as its ``diagonal`` and the rows ``below`` it:

    >>> L = Cholesky([[4.0, 2.0], [2.0, 10.0]])
    >>> L.diagonal, L.below
    ([2.0, 3.0], [[], [1.0]])

    L exists only if A is *positive definite*: vᵀAv > 0 for every v but 0. A row at
    which that fails is ``left_out``. So is one that keeps under the share ``least`` of
    its diagonal entry, once the earlier rows have been taken from it.

    >>> L = Cholesky([[1.0, 2.0], [2.0, 4.0]])  # Row 1 is twice row 0.
    >>> L.positive_definite, L.left_out
    (False, [1])
    """

    def __init__(self, A: Rows, least: float = 1e-15) -> None:
        self.below: list[list[float]] = []
        self.diagonal: list[float] = []
        self.left_out: list[int] = []
        for i, row in enumerate(A):
            left = self.forward(row)
            rest = row[i] - sumprod(left, left)
            self.below.append(left)
            if rest > least * abs(row[i]):
                self.diagonal.append(sqrt(rest))
            else:
                self.diagonal.append(inf)  # Dividing by this gives 0.
                self.left_out.append(i)
        self.positive_definite = not self.left_out

    def forward(self, b: Row) -> list[float]:
        """The z with Lz = b, from the first row down.

        >>> Cholesky([[4.0, 2.0], [2.0, 10.0]]).forward([8.0, 22.0])  # L is [2 0; 1 3].
        [4.0, 6.0]
        """
        z: list[float] = []
        for b_i, left, d in zip(b, self.below, self.diagonal):
            z.append((b_i - sumprod(left, z)) / d)
        return z

    def solve(self, b: Row) -> list[float]:
        """The x with Ax = b: first Lz = b, and then Lᵀx = z from the last row up.

        The unknown of a row that was left out stays at 0.

        >>> Cholesky([[4.0, 2.0], [2.0, 10.0]]).solve([8.0, 22.0])
        [1.0, 2.0]
        """
        z = self.forward(b)
        x = []
        for left, d in zip(reversed(self.below), reversed(self.diagonal)):
            x_i = z.pop() / d
            if x_i:
                z = [z_j - x_i * l for z_j, l in zip(z, left)]
            x.append(x_i)
        x.reverse()
        return x
