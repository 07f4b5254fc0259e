"""The smallest and the largest eigenvalue of a symmetric matrix.

An *eigenvector* v of A is one that A only stretches, Av = ev, and the factor e is its
*eigenvalue*. This goes beyond the notes. The chapter "Gradient descent" uses the
largest for the limit on α, and "Kernels and landmarks" uses the smallest for Mercer's
condition.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random

from ngml.aliases import Row
from ngml.linalg.arithmetic import finite
from ngml.linalg.cholesky import Cholesky
from ngml.linalg.matrix import Matrix, Vector


def row_sum_norm(A: Sequence[Row]) -> float:
    """The largest sum of the sizes in one row. No eigenvalue is further from 0.

    >>> row_sum_norm([[2, -1], [-1, 5]])
    6.0
    """
    return float(finite(max(sum(map(abs, row)) for row in A), "The matrix"))


def smallest_eigenpair(A: Sequence[Row]) -> tuple[float, Vector]:
    """The smallest eigenvalue e, and its eigenvector v, of length 1.

    A − sI is positive definite exactly when s < e, so bisection closes in on e. Solving
    with that nearly singular matrix then stretches any vector along v.

    >>> e, v = smallest_eigenpair([[2, 1], [1, 2]])
    >>> round(e, 9), round(v[0] / v[1], 9)
    (1.0, -1.0)
    """
    size = row_sum_norm(A) or 1.0

    def shifted(s: float) -> Cholesky:
        rows = [[a / size for a in row] for row in A]  # Its eigenvalues are within ±1.
        for i, row in enumerate(rows):
            row[i] -= s
        return Cholesky(rows)

    low, high = -2.0, 1.0
    while high - low > 1e-12:
        middle = (low + high) / 2
        if shifted(middle).positive_definite:
            low = middle
        else:
            high = middle

    nearly_singular = shifted(low)
    v = random_vector(len(A))
    for _ in range(3):
        v = Vector(nearly_singular.solve(v.entries))
        v = v / v.norm()
    return float(v.dot(Matrix(A) @ v)), v


def largest_eigenvalue(A: Sequence[Row]) -> float:
    """The largest eigenvalue of A is minus the smallest of −A.

    >>> round(largest_eigenvalue([[2, 1], [1, 2]]), 9)
    3.0
    """
    e, _ = smallest_eigenpair([[-a for a in row] for row in A])
    return -e


def power_iteration(times: Callable[[Vector], Vector], n: int) -> float:
    """An estimate of the largest eigenvalue of an n×n matrix A, from its products Av.

    Multiplying by A many times turns almost any v towards that eigenvalue's vector.

    >>> A = Matrix([[2, 1], [1, 2]])
    >>> round(power_iteration(lambda v: A @ v, n=2), 9)
    3.0
    """
    v = random_vector(n)
    for _ in range(20):
        v = times(v / v.norm())
    return finite(v.norm(), "The cost's curvature")


def random_vector(n: int) -> Vector:
    """A vector that points nowhere in particular. It is the same one each time.

    >>> round(random_vector(3), 2)
    Vector([0.84, 0.76, 0.42])
    """
    dice = Random(0)
    return Vector([dice.random() for _ in range(n)])
