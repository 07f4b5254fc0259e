"""The proof that a model's descent has reached the bottom of its cost.

Small slopes prove nothing, for a valley can be long and nearly flat. But the two regressions' costs
are convex, with a known Hessian H. If g is the gradient, at most gᵀH⁻¹g can still be saved. For
logistic regression that follows from duality, as long as the step H⁻¹g moves no score by over 1.
"""

from __future__ import annotations

from collections.abc import Callable
from math import exp, hypot, inf, log
from typing import TYPE_CHECKING, Any

from ngml._base.arithmetic import dot, is_constant, mean
from ngml._base.inputs import Row
from ngml._solvers.products import cross_products
from ngml._solvers.symmetric import Cholesky
from ngml._support.checks import with_ones
from ngml.linalg import Matrix, Vector

if TYPE_CHECKING:
    from ngml.optimize import Step


def bottom_test(model: Any, X: Matrix, y: Vector) -> Callable[[Step], bool]:
    """Is what could still be saved under `tolerance` of the cost, or too little to matter?"""
    lam, tolerance = float(model.lam), float(model.tolerance)
    is_logistic = model._kind == "classifier"

    def is_bottom(step: Step) -> bool:
        negligible = 1e-6 * tolerance * log(2) if is_logistic else _negligible(y.entries, tolerance)
        enough = tolerance * step.cost + negligible
        if step.cost <= enough:  # No cost is below 0.
            return True
        scores = with_ones(X) @ step.theta
        errors, weights = (scores - y).entries, (1.0,) * len(y)
        if is_logistic:
            errors, weights = zip(*map(_error_and_weight, scores, y))
        reach = 1 if is_logistic else inf
        return _saves_at_most(enough * len(y), step.theta, X, errors, weights, lam, reach)

    return is_bottom


def _negligible(y: Row, tolerance: float) -> float:
    """A perfect fit costs 0, so go by the cost of guessing the mean, and by y's last digits."""
    mu = mean(y)
    spread = abs(mu) if is_constant(y, mu) else hypot(*(y_i - mu for y_i in y)) / len(y) ** 0.5
    error = max(1e-3 * tolerance**0.5 * spread, min(1e-13 * abs(mu), 1e-4 * spread))
    return float(error * error / 2)


def _error_and_weight(z: float, y: int) -> tuple[float, float]:
    """h − y and h·(1 − h), from the smaller of h and 1 − h."""
    smaller = exp(-abs(z)) / (1 + exp(-abs(z)))
    size = smaller if (z > 0) == (y == 1) else 1 - smaller
    return -size if y == 1 else size, smaller * (1 - smaller)


def _saves_at_most(
    most: float, theta: Vector, X: Matrix, errors: Row, weights: Row, lam: float, reach: float
) -> bool:
    """Centring the features by their weighted means parts the intercept from the rest of H."""
    total = sum(weights)
    if not total or abs(sum(errors)) > reach * total:
        return False
    shift = sum(errors) / total
    most -= shift * sum(errors)
    columns = [_centred(column, weights, total) for column in X.T.rows]
    g = [dot(errors, column) + lam * theta_j for column, theta_j in zip(columns, theta[1:])]
    if lam and dot(g, g) / lam <= most:  # The penalty alone curves the cost enough.
        return True
    if len(columns) > max(len(X), 500):  # H is too large to solve with.
        return False
    H = cross_products(columns, weights)
    for j, row in enumerate(H):
        row[j] += lam
    step = Cholesky(H).solve(g)
    return bool(dot(g, step) <= most) and all(
        abs(shift + dot(step, x)) <= reach for x, weight in zip(zip(*columns), weights) if weight
    )


def _centred(column: Row, weights: Row, total: float) -> Row:
    for _ in range(2):  # The second time removes the first mean's rounding error.
        mu = dot(weights, column) / total
        column = [a - mu for a in column]
    return column
