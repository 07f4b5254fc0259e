"""The SVM with the kernel trick. Rows of the Gram matrix are computed as SMO asks for them."""

from collections.abc import Callable
from functools import partial
from math import dist, hypot
from typing import Any

from ngml._base.advice import warn
from ngml._base.arithmetic import dot
from ngml._base.inputs import Number
from ngml._base.sharing import shared
from ngml._solvers import smo
from ngml._solvers.duality import Optimum, conclude, signs
from ngml._solvers.kernel_rows import is_linear
from ngml._solvers.kernel_screening import screened
from ngml._solvers.linear_svm import solve_linear_svm
from ngml._support.examples import Examples, Kernel, Similarity, kernel_values
from ngml.errors import NgmlWarning
from ngml.linalg import Matrix, Vector

Similarities = Callable[..., list[Any]]  # kernels.similarities


def solve_kernel_svm(
    X: Examples,
    labels: Vector,
    C: Number,
    tolerance: float | None,
    kernel: Similarity,
    similarities: Similarities,
) -> Optimum:
    """The weights and the intercept of least cost."""
    if is_linear(kernel):  # the weights collapse into one θ = Σ wᵢxᵢ
        return with_weights_checked(solve_linear_svm(Matrix(X.plain), labels, C, tolerance), X)
    y, gap = signs(labels), float(tolerance or smo.DEFAULT_GAP)
    row, diagonal = shared(_gram_rows, X, kernel, similarities)
    solution = None
    if isinstance(kernel, Kernel):  # Screening rests on Mercer's condition.
        solution = screened(X, partial(similarities, kernel=kernel), diagonal, y, float(C), gap)
    return conclude(solution or smo.smo(row, diagonal, y, float(C), gap), [], y, gap)


def with_weights_checked(optimum: Optimum, X: Examples) -> Optimum:
    """On large features the terms of θ = Σ wᵢxᵢ all but cancel, and w's rounding shows."""
    theta = optimum.coefficients
    missed = dist(theta, [dot(optimum.weights, column) for column in zip(*X.plain)])
    if missed > 0.01 * hypot(*theta) and missed * max(x.norm() for x in X) > 0.01:
        cause = (
            "The features are so large that weights_, in floats, cannot give back the scores. The "
            "predictions are right, since they use θ itself."
        )
        warn(NgmlWarning(cause, scale="scale the features"))
    return optimum


def _gram_rows(
    X: Examples, kernel: Similarity, similarities: Similarities
) -> tuple[smo.KernelRow, list[Any]]:
    row = smo.cached(lambda i: similarities(X[i], X, kernel), len(X))
    return row, kernel_values([kernel(x, x) for x in X])
