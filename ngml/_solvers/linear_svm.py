"""The SVM without a kernel: which solver suits it, and the dot products that SMO needs."""

from collections.abc import Callable
from itertools import compress, repeat
from math import dist, ulp

from ngml._base.arithmetic import dot
from ngml._base.inputs import Number, Rows
from ngml._base.sharing import shared
from ngml._solvers import interior_point, smo
from ngml._solvers.duality import Optimum, Solution, assess, conclude, signs
from ngml._solvers.linear_screening import screened
from ngml.linalg import Matrix, Vector


def solve_linear_svm(X: Matrix, labels: Vector, C: Number, tolerance: float | None) -> Optimum:
    """The θ that minimises svm.cost."""
    rows, y, C, (m, n) = X.rows, signs(labels), float(C), X.shape
    if suits_smo(m, n):
        gap = float(tolerance or smo.DEFAULT_GAP)
        row, squares = shared(_dot_products, rows)
        w = smo.smo(row, squares, y, C, gap).weights
        pushing = list(filter(None, w))
        slopes = [dot(pushing, column) for column in zip(*compress(rows, w))]
        scores, size = [dot(slopes, x) for x in rows], dot(slopes, slopes)
        solution = assess(w, scores, y, C, size, bound=dot(w, y) - size / 2)  # from θ itself
        if solution.gap <= gap or n * n * (m + n / 3) > 1e9:
            return conclude(solution, slopes, y, gap)
    gap = float(tolerance or interior_point.DEFAULT_GAP)
    problem = interior_point.Problem(rows, y, C)
    slopes, solution = screened(problem, gap) or interior_point.interior_point(problem, gap)
    return conclude_linear(solution, slopes, rows, y, C, gap)


def default_gap(m: int, n: int) -> float:
    return smo.DEFAULT_GAP if suits_smo(m, n) else interior_point.DEFAULT_GAP


def conclude_linear(
    solution: Solution,
    slopes: list[float],
    X: Rows,
    y: list[int],
    C: float,
    gap: float,
    tuned: str = "",
) -> Optimum:
    """At a large C, θ is stretched by the rounding error of a score, if that would cost anything.

    Rounding leaves examples just inside the margin, and C charges far more than the stretch does.
    """
    if C > 1000 * solution.cost:
        theta = Vector([solution.intercept, *slopes])
        scores = Matrix([(1.0, *x) for x in X]) @ theta
        if any(y_i * z < 1 for y_i, z in zip(y, scores)):
            largest = [1, *(max(map(abs, column)) for column in zip(*X))]
            intercept, *slopes = (1 + 2 * ulp(dot(list(map(abs, theta)), largest))) * theta
            solution = solution._replace(intercept=intercept)
    return conclude(solution, slopes, y, gap, tuned)


def _dot_products(X: Rows) -> tuple[smo.KernelRow, list[float]]:
    """Example i's dot product with each example, and each one's with itself."""
    m, n, squares = len(X), len(X[0]), [dot(x, x) for x in X]
    zeros = sum(x.count(0.0) for x in X)
    if zeros + sum(x.count(1.0) for x in X) == m * n:
        return smo.cached(_bit_rows(X), m), squares
    return smo.cached(
        _sparse_rows(X) if zeros > 0.75 * m * n else _dense_rows(X, squares), m
    ), squares


def suits_smo(m: int, n: int) -> bool:
    """Are there too many features for the interior-point method?

    Its steps cost m·n², and some 25 of them finish any problem. SMO's steps are cheap, but hard
    problems need too many.
    """
    return n > max(64, m / 40)


def _dense_rows(X: Rows, squares: list[float]) -> Callable[[int], list[float]]:
    """xᵀz = (‖x‖² + ‖z‖² − ‖x − z‖²) / 2, because math.dist is quicker than any dot product."""

    def row(i: int) -> list[float]:
        distances = map(dist, repeat(X[i]), X)
        return [(squares[i] + square - d * d) / 2 for square, d in zip(squares, distances)]

    return row


def _bit_rows(X: Rows) -> Callable[[int], list[int]]:
    """Every value is 0 or 1. With each example as the bits of an int, count the ones in common."""
    digits = bytes.maketrans(b"\0\1", b"01")
    bits = [int(bytes(map(bool, x)).translate(digits), 2) for x in X]
    return lambda i: [(bits[i] & other).bit_count() for other in bits]


def _sparse_rows(X: Rows) -> Callable[[int], list[float]]:
    """Most values are 0. For each feature, list the examples that have it, and visit only those."""
    nonzero = [[(k, a) for k, a in enumerate(column) if a] for column in zip(*X)]

    def row(i: int) -> list[float]:
        totals = [0.0] * len(X)
        for a, column in zip(X[i], nonzero):
            if a:
                for k, b in column:
                    totals[k] += a * b
        return totals

    return row
