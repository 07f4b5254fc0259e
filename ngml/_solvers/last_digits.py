"""The optimum of a small SVM with every digit right: the active-set method, in Decimals."""

from decimal import Decimal
from itertools import chain
from typing import Any

from ngml._base.arithmetic import decimals, finite, sumprod
from ngml._base.inputs import Row, Rows, floats
from ngml._solvers.active_set import Ascent, many_digits
from ngml._solvers.duality import Solution, assess
from ngml.linalg import cross_products

MAX_ROWS = 30
MAX_VALUES = 3600


def with_kernel(K: Rows, y: list[int], C: float) -> Solution:
    """The optimum for this Gram matrix."""
    largest = max(map(abs, chain(*K))) or 1.0
    with many_digits(C, largest) as noise:
        w = floats(_best_weights(list(map(decimals, K)), y, C, noise))
    # K itself is rounded. That can leave a trace of weight on an example that needs none.
    trace = min(1e-13 * max(map(abs, w)), 1e-10 / largest)
    w = [w_i if abs(w_i) > trace else 0.0 for w_i in w]
    return assess(w, [sumprod(row, w) for row in K], y, C)


def without_kernel(X: Rows, y: list[int], C: float) -> Solution:
    """The optimum, with θ = Σ wᵢxᵢ. Those terms may all but cancel, so it too is in Decimals."""
    largest = max(map(abs, chain(*X))) or 1.0
    with many_digits(C, largest, largest) as noise:
        rows = list(map(decimals, X))
        w = _best_weights(cross_products(rows), y, C, noise)
        w = [w_i if abs(w_i) > noise * max(w) else 0 for w_i in w]
        theta = [_sum(list(map(Decimal.__mul__, column, w)), noise) for column in zip(*rows)]
        scores = [sumprod(theta, x) for x in rows]
        best = assess(w, scores, y, decimals([C])[0], theta)
    b = float(best.intercept) if abs(best.intercept) > noise else 0.0
    wKw, cost, bound = floats([best.wKw, best.cost, best.bound])
    cost = finite(cost, "The SVM's cost")
    return Solution(floats(w), b, floats(best.margins), wKw, cost, bound, floats(theta))


def _best_weights(K: Rows, y: list[int], C: float, noise: Decimal) -> list[Any]:
    return Ascent(K, y, decimals([C])[0], [Decimal(0)] * len(y), noise).to_the_top()


def _sum(terms: Row, noise: Decimal) -> Any:
    """Terms that cancel give 0, and not their rounding error."""
    return sum(terms) if abs(sum(terms)) > noise * max(map(abs, terms)) else Decimal(0)
