"""The SVM with the kernel trick. Rows of the Gram matrix are computed as SMO asks for them."""

from collections.abc import Callable
from math import dist, hypot, sqrt, ulp
from typing import Any

from ngml._base.advice import warn
from ngml._base.arithmetic import sumprod
from ngml._checks import Examples
from ngml._solvers import last_digits, smo
from ngml._solvers.duality import Solution, assess, signs
from ngml._solvers.linear_svm import solve_linear_svm
from ngml._solvers.low_rank import smo_or_features
from ngml.errors import NgmlWarning
from ngml.linalg import Vector

Similarities = Callable[..., list[Any]]  # kernels.similarities


def solve_kernel_svm(
    X: Examples,
    labels: Vector,
    C: float,
    tolerance: float | None,
    similarities: Similarities,
    kernel: Any,
) -> Solution:
    """The weights and the intercept of least cost. A kernel of None is the dot product."""
    if kernel is None:  # The weights collapse into one θ = Σ wᵢxᵢ.
        return _with_weights_checked(solve_linear_svm(X, labels, C, tolerance), X)
    y, row = signs(labels), smo.cached(lambda i: similarities(X.rows[i], X, kernel), len(X))
    diagonal = [similarities(x, [x], kernel)[0] for x in X.rows]
    if len(y) <= last_digits.MAX_ROWS:
        solution = last_digits.with_kernel(list(map(row, range(len(y)))), y, C)
    else:
        solution = smo_or_features(row, diagonal, y, C, float(tolerance or smo.DEFAULT_GAP))
    if C > 1000 * max(map(abs, solution.weights)):
        solution = _stretched(solution, row, diagonal, y, C)
    return solution


def _stretched(
    solution: Solution, row: smo.KernelRow, diagonal: list[float], y: list[int], C: float
) -> Solution:
    """Rounding leaves examples just inside the margin, where a huge C charges more than this."""
    lengths = [sqrt(abs(K_ii)) for K_ii in diagonal]
    rounding = ulp(max(lengths) * sumprod(list(map(abs, solution.weights)), lengths))
    w = [(1 + min(4 * rounding, 1e-6)) * w_i for w_i in solution.weights]
    return assess(w, smo.scores_of(w, row), y, C)


def _with_weights_checked(solution: Solution, X: Examples) -> Solution:
    """On large features the terms of θ = Σ wᵢxᵢ all but cancel, and w's rounding shows."""
    theta = solution.coefficients
    missed = dist(theta, [sumprod(solution.weights, column) for column in zip(*X.rows)])
    if missed > 0.01 * hypot(*theta) and missed * max(hypot(*x) for x in X.rows) > 0.01:
        cause = (
            "The features are so large that weights_, in floats, cannot give back the scores. The "
            "predictions are right, since they use θ itself."
        )
        warn(NgmlWarning(cause, scale="scale the features"))
    return solution
