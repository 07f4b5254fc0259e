"""Whether θ is the minimum of a cost, and what to say if it is not."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice, product
from math import hypot, log
from statistics import fmean
from typing import Any

from ngml._base.advice import warn
from ngml.aliases import Number, Row
from ngml.errors import ConvergenceWarning, NgmlWarning
from ngml.linalg import Hessian, Matrix, Vector

Cost = Callable[[Vector], Number]

MAX_NEWTON_STEPS = 200
PENALISE = "set lam above 0"
MATCH = "if you have changed the hypothesis or the cost, change the gradient to match"
DESCEND = 'if you have changed the hypothesis or the cost, use method="descent"'


def is_lowest_nearby(
    cost: Cost, theta: Vector, J: Any, allowed: Any, tries: int | None = None, **remedies: Any
) -> bool:
    """The one check on a result: no θ close by may save over `allowed` of the cost J. Else warn.

    It moves all of θ, θ₀, the other θⱼ together, and each alone: both ways, by a small share.
    """
    n, entries = len(theta), theta.entries
    groups = dict.fromkeys([range(n), range(1), range(1, n), *(range(j, j + 1) for j in range(n))])
    for share, group, sign in islice(product((1e-3, 3e-2, 1e-4), groups, (1, -1)), tries):
        moves = [sign * share * (a or theta.norm() or 1) for a in entries]
        near = Vector([a + move * (j in group) for j, (a, move) in enumerate(zip(entries, moves))])
        with suppress(ArithmeticError, ValueError):  # The cost may not exist there.
            if (lower := cost(near)) < J - allowed:
                cause = (
                    f"This θ is not the minimum of the cost, which is {float(J):.8g} there and "
                    f"{float(lower):.8g} close by."
                )
                break
    else:
        return True
    warn(ConvergenceWarning(cause, **remedies))
    return False


def is_minimum(model: Any, cost: Cost, y: Vector, share: float, least_tries: int = 4) -> bool:
    """That check after a fit, which may have left this share of its cost unsaved.

    A large table gets fewer tries. A perfect fit costs 0 but for the rounding of y.
    """
    size = 3e-8 * hypot(*y)
    allowed = max(share, 1e-6) * abs(model.cost_) + size * size / len(y)
    advice = {"match": MATCH} if model.method_ == "descent" else {"descent": DESCEND}
    tries = least_tries + 1000 // len(y)
    return is_lowest_nearby(cost, model.scaled_theta_, model.cost_, allowed, tries, **advice)


def minimum(model: Any, cost: Cost, X: Matrix, y: Vector, converged: bool) -> None:
    """Check a regression's θ, unless training has said already that it stopped short."""
    is_judged = hasattr(model, "classes_") and (model.tolerance or model.method == "newton")
    if is_judged and _separates(model.scaled_theta_, X, y, model.lam):
        warn(_no_minimum("separable"))
    elif converged:
        is_minimum(model, cost, y, 0 if model.method == "normal" else model.tolerance)


def proof(
    model: Any, X: Matrix, y: Vector, hessian: Callable[..., Hessian], classes: bool = False
) -> Callable[[Any], bool]:
    """A test of a step of descent: is what could still be saved under ``tolerance`` of the cost?

    A small gradient proves nothing, for a valley can be long and nearly flat. But the regressions'
    costs are convex, with a known Hessian H. If g is the gradient, at most gᵀH⁻¹g can be saved. For
    logistic regression that follows from duality, if the step H⁻¹g moves no score by over 1.
    """
    lam, tolerance, m = float(model.lam), float(model.tolerance), len(y)

    def is_bottom(step: Any) -> bool:
        negligible = 1e-6 * tolerance * log(2) if classes else _negligible(y.entries, tolerance)
        enough, g = tolerance * step.cost + negligible, step.gradient
        if step.cost <= enough or (classes and _separates(step.theta, X, y, lam)):
            return True  # No cost is below 0. Separable data has a warning of its own.
        if len(g) > max(m, 500):  # H is too large to solve with. Go by the penalty's curvature.
            centred = g[1:] - g[0] * Vector(list(map(fmean, X.T.rows)))
            return bool(lam and 4 * g[0] ** 2 + m * centred.dot(centred) / lam <= enough)
        move = hessian(step.theta).solve(g)
        return bool(g.dot(move) <= enough and not (classes and _reach(move, X) > 1))

    return is_bottom


def _negligible(y: Row, tolerance: float) -> float:
    """A perfect fit costs 0, so go by the cost of guessing the mean, and by y's last digits."""
    mu = fmean(y)
    is_constant = max(y) - min(y) <= 1e-15 * abs(mu)
    spread = abs(mu) if is_constant else hypot(*(y_i - mu for y_i in y)) / len(y) ** 0.5
    error = max(1e-3 * tolerance**0.5 * spread, min(1e-13 * abs(mu), 1e-4 * spread))
    return float(error * error / 2)


def _reach(move: Vector, X: Matrix) -> Any:
    """The most that this change in θ does to any example's score."""
    return max(map(abs, X.with_ones @ move))


class NewtonRule:
    """When to stop Newton's method for logistic regression, judged by the predicted decrease."""

    def __init__(self, model: Any, X: Matrix, y: Vector) -> None:
        self.model, self.X, self.y, self.converged = model, X, y, False
        self.steps: list[Any] = []

    def says_stop(self, step: Any) -> bool:
        """It warns if θ is not the only minimum, or if it falls short."""
        model, steps = self.model, self.steps
        is_stuck = bool(steps) and step.theta == steps[-1].theta
        steps.append(step)
        is_last = is_stuck or len(steps) > min(model.max_steps, MAX_NEWTON_STEPS)
        has_no_minimum = model.lam == 0 and step.cost < 1e-9
        share = step.predicted_decrease / (step.cost or 1)
        if not (is_last or has_no_minimum or share <= max(model.tolerance**1.5, 1e-20)):
            return False
        if _separates(step.theta, self.X, self.y, model.lam):
            return True
        if steps[1:] and steps[1].hessian.dependent:
            warn(singular(steps[1].hessian.dependent))
        if model.tolerance and share > max(model.tolerance, 1e-20):
            cause = "Newton's method has not converged."
            more = "raise max_steps" if model.max_steps < MAX_NEWTON_STEPS else ""
            match = f"{MATCH}, and logistic.hessian too"
            warn(ConvergenceWarning(cause, more_steps=more, penalise="raise lam", match=match))
        elif not model.lam and share < 1e-9 and _reach(step.theta - steps[-2].theta, self.X) > 0.5:
            warn(_no_minimum("partly separable"))  # The cost has settled, and scores still grow.
        else:
            self.converged = bool(model.tolerance)
        return True


def singular(columns: list[int]) -> NgmlWarning:
    cause = (
        "XᵀX is singular: <columns> is constant, or depends on earlier columns. Many θ fit "
        "equally well; this is the shortest."
    )
    return NgmlWarning(cause, columns=columns, drop="drop what is redundant", penalise=PENALISE)


def _separates(theta: Vector, X: Matrix, y: Vector, lam: float) -> bool:
    """Without a penalty, a θ that gets every example right would do better by growing."""
    return lam == 0 and all(z > 0 if y_i else z < 0 for z, y_i in zip(X.with_ones @ theta, y))


def _no_minimum(kind: str) -> ConvergenceWarning:
    return ConvergenceWarning(
        f"The data is {kind}, so with no penalty the cost has no minimum: θ could grow for ever. "
        "The classes can be used, but the probabilities are too sure.",
        penalise=PENALISE,
    )
