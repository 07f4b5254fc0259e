"""The SVM's optimum in fractions, to check work done by hand."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from typing import Any

from ngml import _checks as checks
from ngml._base import inputs
from ngml._base.arithmetic import as_decimal, as_written, has_floats
from ngml._review.svm import mercer_failure
from ngml._solvers.duality import signs
from ngml.aliases import Examples, MatrixLike, Number, VectorLike
from ngml.errors import DataError, NgmlError, ShapeError
from ngml.kernels import Kernel, Linear, Polynomial, Similarity, gram
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import finite
from ngml.svm import dual
from ngml.svm._active_set import Ascent, UnboundedError

MAX_EXACT = 60
USE_FLOATS = "use LinearSVM or KernelSVM"


@dataclass(frozen=True)
class ExactSolution:
    """What :func:`exact` finds.

    ``theta`` has the ``intercept`` first; with a kernel it is None. There is one of the
    ``multipliers`` for each example, and ``support`` lists the rows (from 0) whose
    multiplier is above 0. ``cost`` is the least that there is.

    >>> exact([1, 3], [0, 1]).support
    [0, 1]
    """

    theta: Vector | None
    intercept: Number
    multipliers: Vector
    support: list[int]
    cost: Number


def exact(
    X: MatrixLike,
    y: VectorLike,
    C: Number | None = None,
    kernel: Similarity | None = None,
) -> ExactSolution:
    """The optimum of :class:`~ngml.LinearSVM` or :class:`~ngml.KernelSVM`, exactly.

    ``C=None`` is a *hard margin*: no example may be inside it, whatever C is. The labels
    are 0 and 1, or −1 and +1. Decimals are taken as written, so 0.1 is 1/10.

    >>> X = [[1, 1], [1, 3], [3, 1], [4, 4], [4, 6], [6, 5]]
    >>> best = exact(X, [0, 0, 0, 1, 1, 1])
    >>> print(best.theta.T, best.multipliers.T, best.cost)
    [-3  1/2  1/2] [0  1/8  1/8  1/4  0  0] 1/4

    A kernel must have exact values, which the Gaussian has not:

    >>> from ngml.kernels import Polynomial
    >>> best = exact([1, 2, 4, 5, 6], [1, 1, 0, 0, 1], C=100, kernel=Polynomial(2))
    >>> print(best.intercept, best.multipliers.T)
    9 [0  5/2  0  22/3  29/6]

    The answer is checked, in fractions, against the Karush–Kuhn–Tucker conditions: an
    example outside the margin has the multiplier 0, and one inside it has C. Where many
    sets of multipliers give the same θ, this is one of them. Where many intercepts cost
    the same, this is the middle one. There may be 60 examples at most.
    """
    X, y, C, kernel = as_exact(X, y, C, kernel)  # y is now −1 or +1.
    K = _exact_gram(kernel, X)
    w = _weights(K, y.tolist(), C)
    b = dual.best_intercept((y - K @ w).entries, y)
    margins = [y_i * (z + b) for y_i, z in zip(y, K @ w)]
    multipliers = Vector([y_i * w_i for y_i, w_i in zip(y, w)])
    if sum(w) != 0 or not all(_obeys_kkt(a, z, C) for a, z in zip(multipliers, margins)):
        raise NgmlError("No exact optimum was found.", floats=USE_FLOATS)
    cost = dual.cost_from_scores((K @ w + b).entries, y, C or 0, w.dot(K @ w))
    theta = Vector([b, *(X.T @ w)]) if kernel == Linear() else None
    support = [i for i, w_i in enumerate(w) if w_i != 0]
    return ExactSolution(theta, b, multipliers, support, finite(cost))


def as_exact(
    X: MatrixLike, y: VectorLike, C: Number | None, kernel: Similarity | None
) -> tuple[Examples, Vector, Fraction | None, Similarity]:
    """A problem with its decimals taken as written, and with −1 and +1 for y."""
    kernel = Linear() if kernel is None else kernel
    if isinstance(kernel, Polynomial):
        kernel = replace(kernel, constant=as_written(kernel.constant))
    given = inputs.table(X, "X")
    X = checks.examples(given, kernel)
    if len(X) > MAX_EXACT:
        cause = f"Exact work takes {MAX_EXACT} examples at most, and X has {len(X):,}."
        raise ShapeError(cause, floats=USE_FLOATS)
    if not isinstance(X, checks.Texts):
        # From what was given, or one float would have rounded every Fraction.
        X = Matrix([list(map(as_written, x)) for x in inputs.rows(given)])
    labels = inputs.zero_one(inputs.numbers(y, "y"))
    inputs.same_length(X.rows, labels)
    checks.classes_of(labels)
    exact_C = None if C is None else as_written(inputs.positive(C, "C"))
    return X, Vector(signs(labels)), exact_C, kernel


def _exact_gram(kernel: Similarity, X: Examples) -> Matrix:
    K = gram(kernel, X)
    if has_floats(K.rows):
        raise NgmlError(
            "The kernel gives floats, so there is no exact answer.",
            kernel="choose one that keeps fractions, such as Polynomial",
            floats="use KernelSVM",
        )
    if not isinstance(kernel, Kernel) and (failure := mercer_failure(kernel, X.rows)):
        raise NgmlError(f"{failure} So no optimum can be proved.")
    return K


def _weights(K: Matrix, y: list[int], C: Any) -> Vector:
    """Fractions are slow, so Decimals go first, and leave them only the last step."""
    with localcontext(Context(prec=70)):
        rough_K = [list(map(as_decimal, row)) for row in K.rows]
        rough = Ascent(rough_K, y, C and as_decimal(C), [Decimal(0)] * len(y), Decimal("1e-30"))
        with suppress(UnboundedError):  # Only the fractions can be sure of that.
            rough.to_the_top()
        start = [C * y_i if abs(w_i) == rough.C else Fraction(w_i) for w_i, y_i in zip(rough.w, y)]
    try:
        return Vector(Ascent([list(map(Fraction, r)) for r in K.rows], y, C, start).to_the_top())
    except UnboundedError:
        raise DataError(
            "No boundary separates the two classes, so there is no hard margin.",
            soft="give a C, such as C=1",
            kernel="try another kernel",
        ) from None


def _obeys_kkt(multiplier: Number, margin: Number, C: Number | None) -> bool:
    if margin == 1:
        return multiplier >= 0 and (C is None or multiplier <= C)
    return multiplier == (0 if margin > 1 else C)
