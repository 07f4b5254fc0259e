"""When gradient descent stops, and what went wrong if it fails."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ngml._support import checks, inputs
from ngml._support.advice import warn
from ngml._support.arithmetic import as_written
from ngml._support.grid import is_float
from ngml._support.inputs import Number, VectorLike
from ngml.errors import ConvergenceWarning, DivergenceError, NgmlError, ShapeError
from ngml.linalg import Vector

if TYPE_CHECKING:
    from ngml.optimize import Step

SCALE = "scale the features with features.Scaler"


def checked_start(
    cost: object, gradient: object, start: VectorLike, alpha: Number, exact: bool
) -> tuple[Vector, Number]:
    """θ and α, as floats unless the run is exact."""
    convert: Callable[[Any], Number] = as_written if exact else float
    alpha = convert(inputs.positive(alpha, "alpha"))
    theta = Vector(map(convert, inputs.numbers(start, "start")))
    if not (callable(cost) and callable(gradient)):
        raise NgmlError("cost and gradient must be functions of θ, as in lambda theta: J(theta).")
    return theta, alpha


def checked_values(theta: Vector, J: Any, slopes: Any) -> tuple[Number, Vector]:
    """What a caller's two functions return. A cost such as eᵀe is a 1×1 matrix."""
    J = inputs.number(J[0, 0] if getattr(J, "shape", None) == (1, 1) else J, "The cost")
    slopes = _slopes(slopes)
    if len(slopes) != len(theta):
        raise ShapeError(
            f"The gradient has length {len(slopes)} and theta has length {len(theta)}.",
            check_gradient="return one slope for each parameter",
        )
    return float(J) if is_float(theta) else J, slopes


def _slopes(given: Any) -> Vector:
    name = "the gradient"
    return checks.vector(given if type(given) is Vector else inputs.point(given, name), name)


class StoppingRule:
    """Judges a run after each step. gradient_descent's docstring says what it promises."""

    def __init__(
        self, gradient: Callable[[Vector], Any], alpha: Number, max_steps: int, tolerance: float
    ) -> None:
        self.gradient, self.alpha = gradient, alpha
        self.max_steps = inputs.count(max_steps, "max_steps", least=0)
        self.tolerance = inputs.positive(tolerance, "tolerance", or_zero=True)
        self.converged = False
        self.steepest: list[Any] = []  # the size of each slope, at its largest so far

    def says_stop(self, history: list[Step]) -> bool:
        """It raises if the run diverges, and warns if its steps are used up too soon."""
        slopes = history[-1].gradient.entries
        if len(history) == 1:
            self.steepest, self.converged = list(map(abs, slopes)), not any(slopes)
        elif self.tolerance:
            if _keeps_climbing(history):
                raise self._divergence(history, "keeps rising")
            self.steepest = list(map(max, self.steepest, map(abs, slopes)))
            self.converged = not any(slopes) or self._has_converged(*history[-2:])
            _check_digits(history)
        if self.tolerance and self.converged:
            return True
        if self.tolerance and len(history) > self.max_steps:
            warn(self._unfinished(history))
        return len(history) > self.max_steps

    def overflow(self, history: list[Step]) -> DivergenceError:
        return self._divergence(history, "or its gradient is no longer a finite number")

    def _has_converged(self, before: Step, step: Step) -> bool:
        """Has θ stopped moving, and is every slope flat?

        Each slope is judged on its own scale, or a feature in large units would hide the rest.
        """
        moved = math.dist(before.theta.entries, step.theta.entries)
        settled = moved <= self.tolerance * step.theta.norm()
        if not settled and step.gradient.norm() > 1e-15 * max(self.steepest):  # θ may tend to 0
            return False
        return all(
            abs(slope) <= self.tolerance * most or self._is_rounding(step, j)
            for j, (slope, most) in enumerate(zip(step.gradient, self.steepest))
        )

    def _is_rounding(self, step: Step, j: int) -> bool:
        """Would a change in θ's last digits cancel slope j? It may have been so flat all along."""
        nudged = step.theta.tolist()
        nudged[j] += 1e-14 * step.theta.norm()
        change = _slopes(self.gradient(Vector(nudged)))[j] - step.gradient[j]
        return bool(abs(step.gradient[j]) <= abs(change))

    def _divergence(self, history: list[Step], symptom: str) -> DivergenceError:
        """Steps overshoot when α > 2 / curvature, and the curvature shows in the last step."""
        cause = (
            f"Gradient descent diverges with α = {float(self.alpha):g}: by step {len(history)} the "
            f"cost {symptom}."
        )
        curvature = _curvature(*history[-2:]) if len(history) > 1 else 0
        if self.alpha * curvature <= 2:
            check = "check that gradient is the derivative of cost, sign included"
            return DivergenceError(cause, lower_alpha="lower α", check_gradient=check)
        limit = float(2 / curvature)
        error = DivergenceError(
            f"{cause} Each step overshoots the minimum.",
            limit_alpha=f"choose α below about {limit:.3g}, such as {limit / 2:.2g}",
            scale=SCALE,
        )
        error.max_alpha = limit
        return error

    def _unfinished(self, history: list[Step]) -> ConvergenceWarning:
        """Say that the steps ran out, and which way to change α."""
        steps, alpha = len(history) - 1, float(self.alpha)
        cause = f"Gradient descent has not converged after {steps} steps with α = {alpha:g}."
        costs = pairwise(step.cost for step in history[-11:])
        if any(after > before and not math.isclose(after, before) for before, after in costs):
            cause += " The cost still rises on some steps."
            return ConvergenceWarning(cause, lower_alpha="try a lower α", scale=SCALE)
        return ConvergenceWarning(cause, go_further="raise max_steps or α", scale=SCALE)


def _curvature(before: Step, after: Step) -> Number:
    """How fast the slope changed along the step."""
    moved, change = after.theta - before.theta, after.gradient - before.gradient
    return (moved / moved.norm()).dot(change) / moved.norm() if any(moved) else 0


def _keeps_climbing(history: list[Step]) -> bool:
    """One rise is no divergence: on a cost with kinks, such as the SVM's, descent zigzags."""
    if history[-1].cost <= history[0].cost:
        return False
    last = [step.cost for step in history[-11:]]
    return sum(after > before for before, after in pairwise(last)) == 10


def _check_digits(history: list[Step]) -> None:
    """Fractions grow with every step, so a long exact run would take hours."""
    if any(type(a) is Fraction and a.denominator.bit_length() > 8000 for a in history[-1].theta):
        raise NgmlError(
            f"After {len(history) - 1} exact steps the fractions have thousands of digits.",
            fewer_steps="take a few steps (a small max_steps, and tolerance=0)",
            floats="leave out exact=True",
        )
