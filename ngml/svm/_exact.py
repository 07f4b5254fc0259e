"""The SVM's optimum in fractions, to check work done by hand."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

from ngml import _checks as checks
from ngml._base import inputs
from ngml._base.arithmetic import as_written, has_floats
from ngml._review.svm import mercer_failure
from ngml._solvers.duality import signs
from ngml.aliases import Examples, MatrixLike, Number, Row, Rows, VectorLike
from ngml.errors import DataError, NgmlError, ShapeError
from ngml.kernels import Kernel, Linear, Polynomial, Similarity, gram
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import divide, finite
from ngml.svm import dual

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

    It solves the Karush–Kuhn–Tucker conditions in fractions: an
    example outside the margin has the multiplier 0, and one inside it has C. Where many
    sets of multipliers give the same θ, this is one of them. Where many intercepts cost
    the same, this is the middle one. There may be 60 examples at most.
    """
    X, y, C, kernel = as_exact(X, y, C, kernel)  # y is now −1 or +1.
    K = gram(kernel, X)
    if has_floats(K.rows):
        raise NgmlError(
            "The kernel gives floats, so there is no exact answer.",
            kernel="choose one that keeps fractions, such as Polynomial",
            floats="use KernelSVM",
        )
    if not isinstance(kernel, Kernel) and (failure := mercer_failure(kernel, X.rows)):
        raise NgmlError(f"{failure} So no optimum can be proved.")
    multipliers = Vector(_lemke(_conditions(K.rows, y.entries, C))[: len(y)])
    w = multipliers.times(y)
    b = dual.best_intercept((y - K @ w).entries, y)
    cost = dual.cost_from_scores((K @ w + b).entries, y, C or 0, w.dot(K @ w))
    theta = Vector([b, *(X.T @ w)]) if kernel == Linear() else None
    return ExactSolution(theta, b, multipliers, [i for i, w_i in enumerate(w) if w_i], finite(cost))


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
    return X, Vector(signs(labels)), exact_C, kernel


def _conditions(K: Rows, y: Row, C: Number | None) -> Rows:
    """The KKT conditions, as [q | M]: z ≥ 0 and s = q + Mz ≥ 0, where each zᵢ or its sᵢ is 0.

    z has the multipliers; then b, as the difference of two parts; and with a C, each example's
    loss. So s has each margin plus its loss, less 1; then ∓Σ w; and each multiplier's room below C.
    """
    m, extra = len(y), len(y) if C else 0
    B = [[y_i, -y_i, *(int(i == j) for j in range(extra))] for i, y_i in enumerate(y)]
    upper = [
        [-1, *(y_i * y_j * k for y_j, k in zip(y, K_i)), *B_i] for y_i, K_i, B_i in zip(y, K, B)
    ]
    lower = [[q, *(-a for a in column)] for q, column in zip([0, 0, *[C] * m], zip(*B))]
    return upper + [row + [0] * len(lower) for row in lower]


def _lemke(conditions: Rows) -> Row:
    """The z that meets those conditions, by Lemke's method. It is Gauss–Jordan elimination.

    Add one more unknown, t, to every sᵢ, so that z = 0 will do. Each pivot then solves for a new
    unknown in the place of one that falls to 0, whose partner comes next, until t itself is 0.
    Comparing whole rows, and not just their first entries, keeps ties from leading in a circle.
    """
    n = len(conditions)
    rows = [  # The columns are q, then s, z and t.
        [q, *(int(i == j) for j in range(n)), *(-a for a in M_i), -1]
        for i, (q, *M_i) in enumerate(conditions)
    ]
    solved_for, j, t = list(range(1, n + 1)), 2 * n + 1, 2 * n + 1
    while t in solved_for or j == t:
        ratios = {i: divide(r[0], abs(r[j])) for i, r in enumerate(rows) if r[j] > 0 or j == t}
        if not ratios:
            raise DataError(
                "No boundary separates the two classes, so there is no hard margin.",
                soft="give a C, such as C=1",
                kernel="try another kernel",
            )
        least = min(ratios.values())
        tied = [i for i in ratios if ratios[i] == least]
        i = min(tied, key=lambda i: [a and divide(a, abs(rows[i][j])) for a in rows[i][: n + 1]])
        pivot = [(k, divide(a, rows[i][j])) for k, a in enumerate(rows[i]) if a]
        for row in rows:
            factor = row[j] - (row is rows[i])
            for k, a in pivot if factor else ():
                row[k] -= factor * a
        solved_for[i], j = j, (solved_for[i] + n - 1) % (2 * n) + 1
    values = dict(zip(solved_for, (row[0] for row in rows)))
    return [values.get(n + 1 + i, 0) for i in range(n)]
