"""The SVM with the kernel trick. Rows of the Gram matrix are computed as SMO asks for them."""

from collections.abc import Callable
from typing import Any

from ngml._solvers import smo
from ngml._solvers.duality import Optimum, conclude, signs
from ngml._solvers.kernel_rows import is_linear
from ngml._solvers.linear_svm import solve_linear_svm
from ngml._support.examples import Examples, Similarity, kernel_values
from ngml._support.inputs import Number
from ngml._support.sharing import shared
from ngml.linalg import Matrix, Vector

Similarities = Callable[[Any, Examples, Similarity], list[Any]]  # kernels.similarities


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
        return solve_linear_svm(Matrix(X.plain), labels, C, tolerance)
    y, gap = signs(labels), tolerance or smo.DEFAULT_GAP
    row, diagonal = shared(_gram_rows, X, kernel, similarities)
    return conclude(smo.smo(row, diagonal, y, float(C), gap), [], y, gap)


def _gram_rows(
    X: Examples, kernel: Similarity, similarities: Similarities
) -> tuple[smo.KernelRow, list[Any]]:
    row = smo.cached(lambda i: similarities(X[i], X, kernel), len(X))
    return row, kernel_values([kernel(x, x) for x in X])
