"""Symmetric float matrices: Cholesky's method, and the extreme eigenvalues that follow from it."""

import math
import random
from collections.abc import Callable

from ngml._base.arithmetic import finite, sumprod
from ngml._base.inputs import Row, Rows
from ngml.linalg.matrix import Vector


class Cholesky:
    """A = LLᵀ, with L lower triangular. It solves Ax = b in a sixth of Gauss–Jordan's work.

    L exists only if A is positive definite: vᵀAv > 0 for every v but 0. Where that fails, the
    diagonal gets ∞, which leaves that unknown at 0 and solves for the others.

    >>> Cholesky([[4.0, 2.0], [2.0, 10.0]]).solve([8.0, 22.0])
    [1.0, 2.0]
    """

    def __init__(self, A: Rows) -> None:
        self.below: list[list[float]] = []  # the rows of L, up to the diagonal
        self.diagonal: list[float] = []
        for i, row in enumerate(A):
            left = self._forward(row)
            rest = row[i] - sumprod(left, left)
            self.below.append(left)
            self.diagonal.append(math.sqrt(rest) if rest > 1e-15 * abs(row[i]) else math.inf)
        self.positive_definite = math.inf not in self.diagonal

    def _forward(self, b: Row) -> list[float]:
        """The z with Lz = b, from the first row down."""
        z: list[float] = []
        for b_i, left, d in zip(b, self.below, self.diagonal):
            z.append((b_i - sumprod(left, z)) / d)
        return z

    def solve(self, b: Row) -> list[float]:
        """The x with Ax = b: first Lz = b, then Lᵀx = z from the last row up."""
        z, x = self._forward(b), []
        for left, d in zip(reversed(self.below), reversed(self.diagonal)):
            x_i = z[-1] / d
            z = [z_j - x_i * l for z_j, l in zip(z, left)]
            x.append(x_i)
        return x[::-1]


def row_sum_norm(A: Rows) -> float:
    """No eigenvalue is further from 0 than this."""
    return float(finite(max(sum(map(abs, row)) for row in A), "The matrix"))


def smallest_eigenpair(A: Rows) -> tuple[float, list[float]]:
    """The smallest eigenvalue λ, and a unit vector v with Av = λv.

    A − sI is positive definite exactly when s < λ, so bisection closes in on λ. Solving with that
    nearly singular matrix then stretches any vector along v.

    >>> value, v = smallest_eigenpair([[2, 1], [1, 2]])
    >>> round(value, 9), round(v[0] / v[1], 9)
    (1.0, -1.0)
    """
    size = row_sum_norm(A) or 1.0

    def shifted(s: float) -> Cholesky:
        return Cholesky([[*(a / size for a in r[:i]), r[i] / size - s] for i, r in enumerate(A)])

    low, high = -2.0, 1.0
    while high - low > 1e-12:
        middle = (low + high) / 2
        low, high = (middle, high) if shifted(middle).positive_definite else (low, middle)
    nearly_singular, generator = shifted(low), random.Random(0)
    v = [generator.random() for _ in A]
    for _ in range(3):
        v = nearly_singular.solve(v)
        length = math.hypot(*v)
        v = [v_i / length for v_i in v]
    return sumprod(v, [sumprod(row, v) for row in A]), v


def largest_eigenvalue(A: Rows) -> float:
    """The largest eigenvalue of A is minus the smallest of −A.

    >>> round(largest_eigenvalue([[2, 1], [1, 2]]), 9)
    3.0
    """
    return -smallest_eigenpair([[-a for a in row] for row in A])[0]


def power_iteration(times: Callable[[Vector], Vector], n: int) -> float:
    """An estimate of the largest eigenvalue of A, from a function that gives the product Av.

    Multiplying by A many times turns almost any v towards that eigenvalue's eigenvector.
    """
    generator = random.Random(0)
    v = Vector([generator.random() for _ in range(n)])
    for _ in range(20):
        v = times(v / v.norm())
    return finite(v.norm(), "The cost's curvature")
