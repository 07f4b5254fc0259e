"""When gradient descent stops, and what went wrong if it fails."""

import math
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import Any, TypeAlias

from ngml import _checks as checks
from ngml._base import inputs
from ngml._base.advice import warn
from ngml._base.arithmetic import as_written, exact_bits
from ngml._base.inputs import Number, VectorLike
from ngml.errors import ConvergenceWarning, DivergenceError, NgmlError, ShapeError
from ngml.linalg import Vector
from ngml.optimize.checking import moved, numerical_gradient

Step: TypeAlias = Any  # a descent.Step
SCALE = "scale the features with features.Scaler"
MAX_BITS = 16_000  # in a numerator or a denominator


def checked_step(theta: Vector, J: Any, gradient: Any) -> tuple[Vector, Number, Vector]:
    """θ, and what a caller's two functions return there."""
    J, gradient = _number(J), checks.vector(gradient, "the gradient")
    if len(gradient.entries) != len(theta.entries):
        raise ShapeError(
            f"The gradient has length {len(gradient)} and theta has length {len(theta)}.",
            check_gradient="return one derivative for each parameter",
        )
    return theta, inputs.floats([J])[0] if checks.is_float(theta) else J, gradient


def _number(J: Any) -> Any:
    """What a caller's cost function returns. One such as eᵀe gives a 1×1 matrix."""
    return inputs.number(J[0, 0] if getattr(J, "shape", None) == (1, 1) else J, "The cost")


class StoppingRule:
    """Checks a run's settings, and judges it after each step as gradient_descent promises."""

    def __init__(
        self,
        cost: Callable[[Vector], Any],
        gradient: Callable[[Vector], Any],
        alpha: Number | Callable[[int], Number],
        max_steps: int,
        tolerance: float,
        exact: bool,
        is_bottom: Callable[[Step], bool] | None,
    ) -> None:
        if not (callable(cost) and callable(gradient)):
            raise NgmlError("cost and gradient must be functions of θ, as in lambda t: J(t).")
        self.cost, self.gradient, self.exact, self.is_bottom = cost, gradient, exact, is_bottom
        self.schedule = alpha if callable(alpha) else checks.setting(alpha=alpha)
        self.max_steps: int = checks.setting(max_steps=max_steps)
        self.tolerance = checks.setting(tolerance=tolerance)
        self.converged = False
        self.steepest: list[Any] = []  # the size of each derivative, at its largest so far
        self.next_proof = 0.0  # A proof takes time, so after one fails, let some steps go by.

    def checked_start(self, start: VectorLike) -> Vector:
        """The first θ: floats, unless the run is exact."""
        entries = inputs.numbers(start, "start")
        return Vector(map(as_written, entries) if self.exact else inputs.floats(entries))

    def alpha(self, k: int) -> Number:
        """The learning rate at step k: a float, unless the run is exact."""
        rate = checks.setting(alpha=self.schedule(k)) if callable(self.schedule) else self.schedule
        return as_written(rate) if self.exact else float(rate)

    def _last_alpha(self, history: list[Step]) -> float:
        return float(self.alpha(max(len(history) - 2, 0)))

    def says_stop(self, history: list[Step]) -> bool:
        """It raises if the run diverges, and warns if its steps are used up too soon."""
        is_last = len(history) > self.max_steps
        _check_digits(history, planned=0 if self.tolerance else self.max_steps)
        if not self.tolerance:
            self.converged = (
                is_last and not any(history[0].gradient) and self._is_confirmed(history)
            )
            return is_last
        if _keeps_climbing(history):
            raise self._divergence(history, "keeps rising")
        sizes = list(map(abs, history[-1].gradient.entries))
        self.steepest = list(map(max, self.steepest or sizes, sizes))
        is_asked = is_last and self.is_bottom is not None
        if is_asked or (len(history) >= self.next_proof and self._has_converged(history)):
            if self.is_bottom is None:
                self.converged = self._is_confirmed(history)
                return True  # Either way, this gradient leads no further.
            self.converged = bool(self.is_bottom(history[-1]))
            self.next_proof = 1.1 * len(history)
        if is_last and not self.converged:
            warn(self._unfinished(history))
        return is_last or self.converged

    def overflow(self, history: list[Step]) -> DivergenceError:
        return self._divergence(history, "or its gradient is no longer a finite number")

    def _has_converged(self, history: list[Step]) -> bool:
        """Each derivative has its own scale, or a feature in large units would hide others."""
        start, step = history[0], history[-1]
        if len(history) == 1:
            return not any(step.gradient)
        before, length = history[-2], step.theta.norm()
        settled = math.dist(before.theta.entries, step.theta.entries) <= self.tolerance * length
        origin = 1e-6 * start.theta.norm()  # A θ that tends to 0 never settles beside its length.
        faint = max(1e-15, self.tolerance**2)
        vanishes = length <= origin and step.gradient.norm() <= faint * max(self.steepest)
        if any(step.gradient) and not (settled or vanishes):
            return False
        nearby, alpha = self.tolerance**0.5 * max(length, origin), self._last_alpha(history)
        if step.cost > start.cost and math.dist(start.theta.entries, step.theta.entries) > nearby:
            return False  # It has been thrown to where the cost is higher.
        for j, (old, new, most) in enumerate(zip(before.gradient, step.gradient, self.steepest)):
            # A step of α·old changed the derivative by old − new. How far on would it be 0?
            ends_nearby = abs(alpha * old) * abs(new) <= nearby * abs(old - new)
            if not (
                (abs(new) <= self.tolerance * most and ends_nearby) or self._is_rounding(step, j)
            ):
                return False
        return True

    def _is_confirmed(self, history: list[Step]) -> bool:
        """The gradient has vanished. Does the cost agree that there is no way down? Else warn."""
        theta, given = checks.in_floats(history[-1].theta), history[-1].gradient
        reach = max(self.tolerance, 1e-9) ** 0.5 * (theta.norm() or 1)
        with suppress(ArithmeticError, ValueError):  # The cost may not exist so near to θ.
            for j, measured in enumerate(
                numerical_gradient(lambda t: _number(self.cost(t)), theta)
            ):
                if abs(measured) > 10 * abs(given[j]) and self._falls(theta, j, measured, reach):
                    warn(_mismatch(j, given[j], measured))
                    return False
        return True

    def _falls(self, theta: Vector, j: int, slope: float, reach: float) -> bool:
        """Does the cost fall along θⱼ as this slope says? At a minimum on a kink, it rises."""
        J = _number(self.cost(theta))
        for length in (reach, reach / 4, reach / 16):
            fall = J - _number(self.cost(moved(theta, j, -math.copysign(length, slope))))
            if not (0.5 < fall / (length * abs(slope)) < 2 and fall > 1e-15 * abs(float(J))):
                return False
        return True

    def _is_rounding(self, step: Step, j: int) -> bool:
        """Would a change in θ's last digits cancel derivative j? It may always have been 0."""
        nudged = moved(step.theta, j, 1e-14 * step.theta.norm())
        change = checks.vector(self.gradient(nudged), "the gradient")[j] - step.gradient[j]
        return bool(abs(step.gradient[j]) <= abs(change))

    def _divergence(self, history: list[Step], symptom: str) -> DivergenceError:
        """Steps overshoot when α > 2 / curvature, and the curvature shows in the last step."""
        alpha = self._last_alpha(history)
        cause = (
            f"Gradient descent diverges with α = {alpha:g}: by step {len(history)} the "
            f"cost {symptom}."
        )
        curvature = _curvature(*history[-2:]) if len(history) > 1 else 0
        if alpha * curvature <= 2:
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
        steps, alpha = len(history) - 1, self._last_alpha(history)
        cause = f"Gradient descent has not converged after {steps} steps with α = {alpha:g}."
        costs = pairwise(step.cost for step in history[-11:])
        if any(after > before and not math.isclose(after, before) for before, after in costs):
            cause += " The cost still rises on some steps."
            falling = "if the cost has kinks, let α fall, as in alpha=lambda k: 0.998**k"
            return ConvergenceWarning(cause, lower_alpha="try a lower α", scale=SCALE, fall=falling)
        if steps and alpha * _curvature(*history[-2:]) > 1.5:
            cause += " Each step overshoots the minimum."
            return ConvergenceWarning(cause, lower_alpha="try a lower α")
        return ConvergenceWarning(cause, go_further="raise max_steps or α", scale=SCALE)


def _mismatch(j: int, given: Number, measured: float) -> ConvergenceWarning:
    return ConvergenceWarning(
        f"Gradient descent has not converged, because the gradient does not match the cost. Where "
        f"it stopped, gradient gives {float(given):.3g} for theta[{j}], but the cost's own slope "
        f"is {measured:.3g}.",
        check_gradient="compare your gradient with optimize.numerical_gradient(cost, theta)",
    )


def _curvature(before: Step, after: Step) -> Number:
    """How fast the gradient changed along the step."""
    move, change = after.theta - before.theta, after.gradient - before.gradient
    return (move / move.norm()).dot(change) / move.norm() if any(move) else 0


def _keeps_climbing(history: list[Step]) -> bool:
    """One rise is no divergence: on a cost with kinks, such as the SVM's, descent zigzags."""
    if history[-1].cost <= history[0].cost:
        return False
    last = [step.cost for step in history[-11:]]
    return sum(after > before for before, after in pairwise(last)) == 10


def _check_digits(history: list[Step], planned: int) -> None:
    """Fractions grow with every step, so a long exact run would take hours."""
    if checks.is_float(history[-1].theta):
        return
    bits, steps = max(map(exact_bits, history[-1].theta)), len(history) - 1
    growth = (bits - max(map(exact_bits, history[0].theta))) / max(steps, 1)
    if growth * steps > 2000 and growth * max(steps, planned) > MAX_BITS:
        raise NgmlError(
            f"Exact steps lengthen the fractions, and {max(steps, planned):,} of them would "
            "give thousands of digits.",
            fewer_steps="take fewer steps",
            floats="work in floats",
        )
