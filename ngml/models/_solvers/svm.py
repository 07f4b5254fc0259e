"""Which solver suits an SVM, and the rows of the Gram matrix, which SMO asks for as it goes."""

from functools import partial
from itertools import compress, repeat
from math import dist, ulp
from typing import Any

from ngml.aliases import Examples, Row, Rows
from ngml.kernels import Linear, similarities
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import sumprod
from ngml.models._solvers import interior_point, smo
from ngml.models._solvers.duality import Floats, Solution, assess
from ngml.models._solvers.low_rank import smo_or_features
from ngml.models._solvers.screening import screened
from ngml.svm.dual import signs


def solve_svm(
    X: Examples, labels: Vector, C: float, tolerance: float | None, kernel: Any = None
) -> Solution:
    """The weights and the intercept of least cost. Without a kernel, θ comes with them."""
    if kernel in (None, Linear()):
        solution = _without_kernel(X, labels, C, tolerance)
        theta = solution.coefficients
        # With the linear kernel, Σ wᵢk(x, xᵢ) is k(x, θ), unless its formula has been edited.
        if kernel is None or (X @ theta).is_close(similarities(theta, X, kernel)):
            return solution
    k: Any = partial(similarities, kernel=kernel)
    y = signs(labels).entries
    row = smo.cached(lambda i: k(X.rows[i], X), len(X))
    diagonal = [k(x, [x])[0] for x in X.rows]
    solution = smo_or_features(row, diagonal, y, C, float(tolerance or smo.DEFAULT_GAP))
    return _stretched(
        solution, y, C, min(4 * ulp(max(diagonal) * sumprod(solution.weights, y)), 1e-6)
    )


def _without_kernel(X: Matrix, labels: Vector, C: float, tolerance: float | None) -> Solution:
    """The θ that minimises svm.cost."""
    rows = X.rows
    y = signs(labels).entries
    m, n = X.shape
    # The interior-point method's steps cost m·n², and some dozens finish any problem. SMO's
    # steps are cheap, but hard problems need too many. So it goes first only with many features.
    if n > max(64, m / 40):
        gap = float(tolerance or smo.DEFAULT_GAP)
        row, squares = _dot_products(rows)
        if n > m:  # Then m features can stand in for the n.
            w = smo_or_features(row, squares, y, C, gap).weights
        else:
            rival = interior_point.expected_work(m, n)
            w = smo.smo(row, squares, y, C, gap, lambda work: work > rival).weights
        pushing = list(filter(None, w))
        theta = [sumprod(pushing, column) for column in zip(*compress(rows, w))]
        solution = assess(w, [sumprod(theta, x) for x in rows], y, C, theta)
        if solution.gap <= gap or n * n * (m + n / 3) > 1e9:
            return solution
    gap = float(tolerance or interior_point.DEFAULT_GAP)
    problem = interior_point.Problem(rows, y, C)
    found = screened(problem, gap) or interior_point.interior_point(problem, gap)
    solution = problem.result(found)
    terms = sum(abs(t) * max(map(abs, x_j)) for t, x_j in zip(solution.coefficients, zip(*rows)))
    return _stretched(solution, y, C, 4 * ulp(1 + terms))


def _stretched(solution: Solution, y: Row, C: float, rounding: float) -> Solution:
    """Rounding leaves examples just inside the margin, where a huge C charges more than this."""
    if C < 1000 * solution.cost:
        return solution
    scores = [y_i * z - solution.intercept for y_i, z in zip(y, solution.margins)]
    parts = solution.weights, scores, solution.coefficients
    w, scores, theta = ([(1 + rounding) * a for a in part] for part in parts)
    return assess(w, scores, y, C, theta)._replace(bound=solution.bound)


def _dot_products(X: Rows) -> tuple[smo.KernelRow, Floats]:
    """Example i's dot product with each example, and each one's with itself."""
    squares = [sumprod(x, x) for x in X]
    if all(map({0, 1}.issuperset, X)):
        row = _bit_rows(X)
    elif sum(x.count(0.0) for x in X) > 0.75 * len(X) * len(X[0]):
        row = _sparse_rows(X)
    else:
        row = _dense_rows(X, squares)
    return smo.cached(row, len(X)), squares


def _dense_rows(X: Rows, squares: Floats) -> smo.KernelRow:
    """xᵀz = (‖x‖² + ‖z‖² − ‖x − z‖²) / 2, because math.dist is quicker than any dot product."""

    def row(i: int) -> Floats:
        distances = map(dist, repeat(X[i]), X)
        return [(squares[i] + square - d * d) / 2 for square, d in zip(squares, distances)]

    return row


def _bit_rows(X: Rows) -> smo.KernelRow:
    """Every value is 0 or 1. With each example as the bits of an int, count the ones in common."""
    digits = bytes.maketrans(b"\0\1", b"01")
    bits = [int(bytes(map(bool, x)).translate(digits), 2) for x in X]
    return lambda i: [(bits[i] & other).bit_count() for other in bits]


def _sparse_rows(X: Rows) -> smo.KernelRow:
    """Most values are 0. So add up the columns of only those features that the example has."""
    columns = list(map(smo.packed, zip(*X)))
    return lambda i: smo.scores_of(X[i], columns.__getitem__)
