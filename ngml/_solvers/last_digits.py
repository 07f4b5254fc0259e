"""From where plain SMO stopped on a small problem to the optimum, with every digit right."""

from decimal import Decimal
from itertools import chain
from typing import Any

from ngml._base.arithmetic import dot, finite
from ngml._base.inputs import Row, Rows, floats
from ngml._solvers.active_set import Ascent, many_digits
from ngml._solvers.duality import Solution, assess
from ngml._solvers.products import cross_products


def best_weights(K: Rows, y: list[int], C: float, start: Row) -> list[float]:
    """With a kernel."""
    largest = max(map(abs, chain(*K))) or 1.0
    with many_digits(C, largest) as noise:
        w = floats(_top(list(map(_decimals, K)), y, C, start, noise))
    # K itself is rounded. That can leave a trace of weight on an example that needs none.
    trace = min(1e-13 * max(map(abs, w)), 1e-10 / largest)
    return [w_i if abs(w_i) > trace else 0.0 for w_i in w]


def best_slopes(X: Rows, y: list[int], C: float, start: Row) -> tuple[list[float], Solution]:
    """Without one. The terms of θ = Σ wᵢxᵢ may all but cancel, so it too is found in Decimals."""
    largest = max(map(abs, chain(*X))) or 1.0
    with many_digits(C, largest, largest) as noise:
        rows = list(map(_decimals, X))
        w = _top(cross_products(rows), y, C, start, noise)
        w = [w_i if abs(w_i) > noise * max(w) else 0 for w_i in w]
        slopes = [_sum(list(map(Decimal.__mul__, column, w)), noise) for column in zip(*rows)]
        scores, size = [dot(slopes, x) for x in rows], dot(slopes, slopes)
        best = assess(w, scores, y, _decimals([C])[0], size, bound=dot(w, y) - size / 2)
    b = float(best.intercept) if abs(best.intercept) > noise else 0.0
    size, cost, bound = floats([best.size, best.cost, best.bound])
    cost = finite(cost, "The SVM's cost")
    return floats(slopes), Solution(floats(w), b, floats(best.margins), size, cost, bound)


def _top(K: Rows, y: list[int], C: float, start: Row, noise: Decimal) -> list[Any]:
    return Ascent(K, y, _decimals([C])[0], _decimals(start), noise).to_the_top()


def _sum(terms: Row, noise: Decimal) -> Any:
    """Terms that cancel give 0, and not their rounding error."""
    return sum(terms) if abs(sum(terms)) > noise * max(map(abs, terms)) else Decimal(0)


def _decimals(values: Row) -> list[Any]:
    return [+Decimal.from_float(a) for a in values]
