"""Whether a regression has reached the minimum of its cost, and what to say if it has not."""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from math import fsum, hypot, isclose, log, ulp
from operator import sub
from typing import Any

from ngml._base.advice import warn
from ngml._base.arithmetic import sumprod
from ngml._base.inputs import Number, Row
from ngml._checks import role
from ngml._diagnostics.dependence import PENALISE, has_many_minima
from ngml.errors import ConvergenceWarning, NgmlWarning
from ngml.linalg import Cholesky, Matrix, Vector, cross_products

MAX_NEWTON_STEPS = 200


def minimum_test(
    model: Any,
    X: Matrix,
    y: Vector,
    gradient: Callable[..., Vector],
    curvature: Callable[[float], float] | None = None,
) -> Callable[[Any], bool]:
    """A test of a step: is what could still be saved under ``tolerance`` of the cost?

    A small gradient proves nothing, for a valley can be long and nearly flat. But the regressions'
    costs are convex, with a known Hessian H. If g is the gradient, at most gᵀH⁻¹g can be saved. For
    logistic regression, whose loss has this ``curvature`` at a score, that follows from duality as
    long as the step H⁻¹g moves no score by over 1.
    """
    lam, tolerance = float(model.lam), float(model.tolerance)

    def is_minimum(step: Any) -> bool:
        negligible = 1e-6 * tolerance * log(2) if curvature else _negligible(y.entries, tolerance)
        enough = tolerance * step.cost + negligible
        if step.cost <= enough or (curvature and _separates(step.theta, X, y, lam)):
            return True  # No cost is below 0. Separable data has a warning of its own.
        if lam and gradient(step.theta, X, y, lam)[0] != gradient(step.theta, X, y, 0)[0]:
            # An edit has penalised θ₀ too. Then the penalty alone curves the cost every way.
            return bool(len(y) * step.gradient.dot(step.gradient) / lam <= enough)
        weights = list(map(curvature, X.with_ones @ step.theta)) if curvature else [1.0] * len(y)
        if not any(weights):
            return False
        theta, centred = _centred(step.theta, X, weights)
        g = len(y) * gradient(theta, centred, y, lam)
        return _saves_at_most(enough * len(y), g.entries, centred, weights, lam, bool(curvature))

    return is_minimum


def _negligible(y: Row, tolerance: float) -> float:
    """A perfect fit costs 0, so go by the cost of guessing the mean, and by y's last digits."""
    mu = fsum(y_i / len(y) for y_i in y)
    is_constant = max(y) - min(y) <= 2 * ulp(mu)
    spread = abs(mu) if is_constant else hypot(*(y_i - mu for y_i in y)) / len(y) ** 0.5
    error = max(1e-3 * tolerance**0.5 * spread, min(1e-13 * abs(mu), 1e-4 * spread))
    return float(error * error / 2)


def _centred(theta: Vector, X: Matrix, weights: Row) -> tuple[Vector, Matrix]:
    """The same model on features whose weighted means are 0, which separates θ₀ in H."""
    intercept, columns, total = Fraction(theta[0]), [], sum(weights)
    for theta_j, column in zip(theta[1:], X.T.rows):
        for _ in range(2):  # The second time removes the first mean's rounding error.
            mu = sumprod(weights, column) / total
            column = [a - mu for a in column]
            intercept += Fraction(theta_j) * Fraction(mu)
        columns.append(column)
    return Vector([float(intercept), *theta[1:]]), Matrix(columns).T


def _saves_at_most(
    most: float, g: Row, X: Matrix, weights: Row, lam: float, is_logistic: bool
) -> bool:
    """Is gᵀH⁻¹g at most this much? X is centred, and g and H are not divided by m."""
    shift = g[0] / sum(weights)
    if is_logistic and abs(shift) > 1:
        return False
    most, g = most - shift * g[0], g[1:]
    if lam and sumprod(g, g) / lam <= most:  # The penalty alone curves the cost enough.
        return True
    if len(g) > max(len(X), 500):  # H is too large to solve with.
        return False
    H = cross_products(X.T.rows, weights)
    for j, row in enumerate(H):
        row[j] += lam
    step = Cholesky(H).solve(g)
    moves = (abs(shift + sumprod(step, x)) for x, weight in zip(X.rows, weights) if weight)
    return bool(sumprod(g, step) <= most) and not (is_logistic and max(moves) > 1)


def review(
    model: Any,
    X: Matrix,
    y: Vector,
    hypothesis: Callable[..., Number],
    g: Callable[..., Any] = float,
) -> None:
    """Warn if a regression's θ is not the minimum of the cost as its source now stands."""
    theta, lam = model.scaled_theta_, float(model.lam)
    if not all(
        isclose(hypothesis(theta, x), g(theta.dot([1, *x]))) for x in X.rows[:: 1 + len(X) // 5]
    ):
        cause = (
            "hypothesis has changed, but cost and gradient find every example's h from X @ theta. "
            "So this model predicts with one formula, and was trained with another."
        )
        warn(NgmlWarning(cause, features="for a curve, give the model polynomial features"))
    warn_unless_gradient_matches(model.history_)
    if model.method == "normal":
        errors = hypot(*(X.with_ones @ theta - y), *(lam**0.5 * theta[1:]))
        if not isclose(model.cost_, errors / (2 * len(y)) * errors, abs_tol=1e-300):
            cause = (
                "regression.cost is no longer the squared error, and that is the only cost that "
                "the normal equation can minimise. So this θ may not be the minimum."
            )
            warn(NgmlWarning(cause, descent='use method="descent", which follows gradient'))
    elif model.method == "descent" and role(model) == "classifier" and model.tolerance:
        _warn_if_separable(theta, X, y, lam)


def warn_unless_gradient_matches(history: Row) -> None:
    """A convex cost lies above each of its tangents. Steps that defy this had a wrong gradient."""
    pairs = list(pairwise(history))
    for pair in pairs[:30] + pairs[30 :: 1 + len(pairs) // 50]:
        for here, there in pair, pair[::-1]:
            moved = list(map(sub, there.theta.entries, here.theta.entries))
            tangent = here.cost + sumprod(here.gradient.entries, moved)
            if there.cost < tangent - 1e-6 * max(history[0].cost, here.cost, there.cost):
                cause = (
                    "The gradient is not the derivative of the cost, or else the cost is not "
                    "convex. Training follows the gradient, so this θ may not be the minimum."
                )
                warn(NgmlWarning(cause, match="if you have changed one, change the other to match"))
                return


class NewtonRule:
    """When to stop Newton's method for logistic regression, judged by the predicted decrease."""

    def __init__(self, lam: Number, max_steps: int, tolerance: float) -> None:
        self.lam, self.max_steps, self.tolerance = float(lam), max_steps, float(tolerance)

    def says_stop(self, history: Row) -> bool:
        is_stuck = len(history) > 1 and history[-1].theta == history[-2].theta
        is_last = is_stuck or len(history) > min(self.max_steps, MAX_NEWTON_STEPS)
        has_no_minimum = self.lam == 0 and history[-1].cost < 1e-9
        return is_last or has_no_minimum or self._has_converged(history[-1])

    def _has_converged(self, step: Any) -> bool:
        return bool(step.predicted_decrease <= max(self.tolerance**1.5, 1e-20) * step.cost)

    def finds_many_minima(self, history: Row, X: Matrix, y: Vector) -> bool:
        """Do several θ share the least cost? It warns if none has it, or this one falls short."""
        last = history[-1]
        warn_unless_gradient_matches(history)
        if _warn_if_separable(last.theta, X, y, self.lam):
            return False
        if self.tolerance and not self._has_converged(last):
            cause = "Newton's method has not converged."
            more_steps = "raise max_steps" if self.max_steps < MAX_NEWTON_STEPS else ""
            match = "if you have changed the cost, change logistic.hessian to match"
            warn(
                ConvergenceWarning(cause, more_steps=more_steps, penalise="raise lam", match=match)
            )
        elif self.lam == 0 and last.predicted_decrease < 1e-9 * last.cost:
            growth = X.with_ones @ (last.theta - history[-2].theta)
            if max(map(abs, growth)) > 0.5:  # The cost has settled, and scores still grow.
                warn(_no_minimum("partly separable"))
        return has_many_minima(X, self.lam)


def _separates(theta: Vector, X: Matrix, y: Vector, lam: float) -> bool:
    """Without a penalty, a θ that gets every example right would do better by growing."""
    return lam == 0 and all(z > 0 if y_i else z < 0 for z, y_i in zip(X.with_ones @ theta, y))


def _warn_if_separable(theta: Vector, X: Matrix, y: Vector, lam: float) -> bool:
    if is_separable := _separates(theta, X, y, lam):
        warn(_no_minimum("separable"))
    return is_separable


def _no_minimum(kind: str) -> ConvergenceWarning:
    return ConvergenceWarning(
        f"The data is {kind}, so with no penalty the cost has no minimum: θ could grow for ever. "
        "The classes can be used, but the probabilities are too sure.",
        penalise=PENALISE,
    )
