"""The SVM's optimum in fractions, to check work done by hand."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

from ngml import _checks as checks
from ngml._base import inputs
from ngml._base.arithmetic import MAX_WORK, as_written, exact_bits, fraction_work, has_floats
from ngml.aliases import Examples, MatrixLike, Number, VectorLike
from ngml.errors import NgmlError, ShapeError
from ngml.kernels import Kernel, Linear, Polynomial, Similarity, check_mercer, gram
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import finite
from ngml.svm import dual
from ngml.svm._active_set import best_weights, too_long

MAX_EXACT = 60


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

    The answer meets the Karush–Kuhn–Tucker conditions, in fractions: an example outside the
    margin has the multiplier 0, and one inside it has C. Where many sets of multipliers give the
    same θ, this is one of them. Where many intercepts cost the same, this is the middle one. There
    may be 60 examples at most, and numbers so long that the job would take minutes are refused.
    """
    X, y, C, kernel = as_exact(X, y, C, kernel)  # y is now −1 or +1.
    K = _exact_gram(kernel, X)
    w = Vector(best_weights(K.rows, y.entries, C))
    Kw = K @ w
    b = dual.best_intercept((y - Kw).entries, y)
    cost = dual.cost_from_scores((Kw + b).entries, y, C or 0, w.dot(Kw))
    theta = Vector([b, *(X.T @ w)]) if kernel == Linear() else None
    support = [i for i, w_i in enumerate(w) if w_i != 0]
    return ExactSolution(theta, b, w.times(y), support, finite(cost))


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
        raise ShapeError(cause, floats="use LinearSVM or KernelSVM")
    if not isinstance(X, checks.Texts):
        # From what was given, or one float would have rounded every Fraction.
        X = Matrix([list(map(as_written, x)) for x in inputs.rows(given)])
    labels = inputs.zero_one(inputs.numbers(y, "y"))
    inputs.same_length(X.rows, labels)
    checks.classes_of(labels)
    exact_C = None if C is None else as_written(inputs.positive(C, "C"))
    return X, dual.signs(Vector(labels)), exact_C, kernel


def _exact_gram(kernel: Similarity, X: Examples) -> Matrix:
    if isinstance(X, Matrix) and _work_of_gram(kernel, X) > MAX_WORK:
        raise too_long()
    K = gram(kernel, X)
    if has_floats(K.rows):
        raise NgmlError(
            "The kernel gives floats, so there is no exact answer.",
            kernel="choose one that keeps fractions, such as Polynomial",
            floats="use KernelSVM",
        )
    if not isinstance(kernel, Kernel) and not (mercer := check_mercer(kernel, X)).ok:
        raise NgmlError(f"{mercer.message} So no optimum can be proved.")
    return K


def _work_of_gram(kernel: Similarity, X: Matrix) -> float:
    """About how many microseconds it takes to fill K, and to multiply by it once."""
    m, n = X.shape
    bits = 2 * max(map(exact_bits, X.entries))
    degree = kernel.degree if isinstance(kernel, Polynomial) else 1
    are_whole = all(type(a) is int for a in X.entries)  # They need no reducing, so are far quicker.
    products = n * fraction_work(bits) / (40 if are_whole else 1)
    return m * m * (products + fraction_work(degree * bits))
