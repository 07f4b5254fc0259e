"""Symmetric float matrices: Cholesky's method, and the extreme eigenvalues that follow from it."""

import math
import random
from collections.abc import Callable

from ngml.aliases import Row, Rows
from ngml.linalg._products import cross_products
from ngml.linalg.arithmetic import finite, sumprod
from ngml.linalg.matrix import Matrix, Vector


class Cholesky:
    """A = LLᵀ, with L lower triangular. It solves Ax = b in a sixth of Gauss–Jordan's work.

    L exists only if A is positive definite: vᵀAv > 0 for every v but 0. Where that fails, the
    diagonal gets ∞, which leaves that unknown at 0 and solves for the others. That is also
    where under ``least`` of the diagonal's entry is left.

    >>> Cholesky([[4.0, 2.0], [2.0, 10.0]]).solve([8.0, 22.0])
    [1.0, 2.0]
    """

    def __init__(self, A: Rows, least: float = 1e-15) -> None:
        self.below: list[list[float]] = []  # the rows of L, up to the diagonal
        self.diagonal: list[float] = []
        for i, row in enumerate(A):
            left = self._forward(row)
            rest = row[i] - sumprod(left, left)
            self.below.append(left)
            self.diagonal.append(math.sqrt(rest) if rest > least * abs(row[i]) else math.inf)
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


class Hessian:
    """H = XᵀWX + P for a diagonal W and P, in a form that loses few digits when it is solved with.

    X comes without its column of ones. A feature such as a date is nearly a multiple of that
    column, so each is measured from its value in one example. That changes only θ₀.
    """

    def __init__(self, X: Matrix, weights: Row, P: Matrix) -> None:
        self.origin = X.rows[weights.index(max(weights))]
        # A penalty on θ₀ acts as one more example, at x = 0.
        columns = [[a - o for a in (*x_j, 0)] for x_j, o in zip(X.T.rows, self.origin)]
        self.H = cross_products([[1.0] * (len(X) + 1), *columns], [*weights, P[0, 0]])
        for j in range(1, len(self.H)):
            self.H[j][j] += P.rows[j][j]
        self.system = Cholesky(self.H, least=1e-13)
        self.dependent = [j for j, d in enumerate(self.system.diagonal) if d == math.inf]

    def solve(self, g: Vector) -> Vector:
        """The v with Hv = g. If there are many, the shortest: Octave's ``pinv(H) * g``."""
        v = self._unshifted(
            self.system.solve([g[0], *(g[1:] - g[0] * Vector(self.origin)).entries])
        )
        flat = []  # the directions in which H is 0
        for j in self.dependent:
            others = self.system.solve(self.H[j])
            others[j] = -1.0
            flat.append(self._unshifted(others).entries)
        if flat:
            v -= Matrix(flat).T @ Cholesky(cross_products(flat)).solve((Matrix(flat) @ v).entries)
        return v

    def _unshifted(self, v: Row) -> Vector:
        return Vector([v[0] - sumprod(v[1:], self.origin), *v[1:]])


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
