"""When gradient descent stops, and what went wrong if it fails. docs/accuracy.rst has the rule."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, TypeAlias

from ngml import _checks as checks
from ngml._base import inputs
from ngml._base.advice import warn
from ngml._base.arithmetic import as_written, exact_bits
from ngml._base.lower import lower_along, not_the_minimum
from ngml.aliases import Number, VectorLike
from ngml.errors import ConvergenceWarning, DivergenceError, NgmlError
from ngml.linalg import Vector

Step: TypeAlias = Any  # a descent.Step
SCALE = "scale the features with features.Scaler"
CHECK = (
    "check with optimize.numerical_gradient that gradient is the derivative of cost, sign included"
)
OVERFLOW = "or its gradient is no longer a finite number"
MAX_BITS = 8000  # in a numerator or a denominator


class StoppingRule:
    """Checks the arguments of gradient_descent, and judges its run after each step."""

    def __init__(
        self,
        cost: Callable[[Vector], Any],
        gradient: Callable[[Vector], Any],
        start: VectorLike,
        alpha: Number | Callable[[int], Number],
        max_steps: int,
        tolerance: float,
        exact: bool,
        is_bottom: Callable[[Step], bool] | None,
    ) -> None:
        if not (callable(cost) and callable(gradient)):
            raise NgmlError("cost and gradient must be functions of θ, as in lambda t: J(t).")
        self.cost = checks.Cost(cost, exact, self._explain_overflow)
        self.gradient = checks.Gradient(gradient, self._explain_overflow)
        self.alpha = checks.Schedule(alpha, as_written if exact else float)
        entries = inputs.numbers(start, "start")
        self.start = Vector(map(as_written, entries) if exact else inputs.floats(entries))
        self.max_steps: int = checks.setting(max_steps=max_steps)
        self.tolerance = checks.setting(tolerance=tolerance)
        self.exact = exact
        self.is_bottom = is_bottom
        self.history: list[Step] = []
        self.converged = False
        self.steepest: list[Any] = []  # the size of each derivative, at its largest so far
        self.next_proof = 0.0  # A proof takes time, so after one fails, let some steps go by.

    def checked_arguments(self) -> tuple[checks.Cost, checks.Gradient, Vector, checks.Schedule]:
        """The cost, the gradient, the start and α: in floats, unless the run is exact."""
        return self.cost, self.gradient, self.start, self.alpha

    def says_stop(self, history: list[Step]) -> bool:
        """It raises if the run diverges, and warns if its steps are used up too soon."""
        self.history = history
        is_last = len(history) > self.max_steps
        if self.exact and max(map(exact_bits, history[-1].theta)) > MAX_BITS:
            cause = "Exact steps lengthen the fractions, and these have thousands of digits."
            raise NgmlError(cause, fewer_steps="take fewer steps", floats="work in floats")
        if (self.tolerance and self._has_ended(history, is_last)) or is_last:
            return True
        if not self.exact and self._next_step_overflows(history[-1]):
            raise self._divergence(history, OVERFLOW)
        return False

    def _has_ended(self, history: list[Step], is_last: bool) -> bool:
        if history[-1].cost > history[0].cost and _rises(history) == 10:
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
        return self.converged

    def _next_step_overflows(self, step: Step) -> bool:
        move = self.alpha.latest * max(map(abs, step.gradient.entries))
        return math.isinf(max(map(abs, step.theta.entries)) + move)

    def _explain_overflow(self, error: Exception) -> None:
        """After a good start, a number that is too large means that θ has run away."""
        if self.history:
            raise self._divergence(self.history, OVERFLOW) from error

    def _has_converged(self, history: list[Step]) -> bool:
        """Each derivative has its own scale, or a feature in large units would hide others."""
        start, step = history[0], history[-1]
        if len(history) == 1:
            return not any(step.gradient)
        before = history[-2]
        length = step.theta.norm()
        settled = math.dist(before.theta.entries, step.theta.entries) <= self.tolerance * length
        origin = 1e-6 * start.theta.norm()  # A θ that tends to 0 never settles beside its length.
        faint = max(1e-15, self.tolerance**2)
        vanishes = length <= origin and step.gradient.norm() <= faint * max(self.steepest)
        if any(step.gradient) and not (settled or vanishes):
            return False
        nearby = self.tolerance**0.5 * max(length, origin)
        alpha = float(self.alpha.latest)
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
        start, end = history[0], history[-1]
        allowed = max(self.tolerance, 1e-12) * (abs(end.cost) + abs(start.cost - end.cost))
        for move in _small_moves(end.theta):
            lower = lower_along(self.cost, end.theta, end.cost, move)
            if lower < end.cost - allowed:
                warn(not_the_minimum(end.cost, lower, check_gradient=CHECK))
                return False
        return True

    def _is_rounding(self, step: Step, j: int) -> bool:
        """Would a change in θ's last digits cancel derivative j? It may always have been 0."""
        nudged = step.theta.tolist()
        nudged[j] += 1e-14 * step.theta.norm()
        change = self.gradient(Vector(nudged))[j] - step.gradient[j]
        return bool(abs(step.gradient[j]) <= abs(change))

    def _divergence(self, history: list[Step], symptom: str) -> DivergenceError:
        """Steps overshoot when α > 2 / curvature, and the curvature shows in the last step."""
        alpha = float(self.alpha.latest)
        cause = (
            f"Gradient descent diverges with α = {alpha:g}: by step {len(history)} the "
            f"cost {symptom}."
        )
        curvature = _curvature(*history[-2:]) if len(history) > 1 else 0
        if alpha * curvature <= 2:
            return DivergenceError(cause, lower_alpha="lower α", check_gradient=CHECK)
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
        steps = len(history) - 1
        alpha = float(self.alpha.latest)
        cause = f"Gradient descent has not converged after {steps} steps with α = {alpha:g}."
        if _rises(history):
            cause += " The cost still rises on some steps."
            falling = (
                "if the cost has kinks, let α fall, as in alpha=lambda k: 0.998**k with tolerance=0"
            )
            return ConvergenceWarning(
                cause, lower_alpha="try a lower α", scale=SCALE, check_gradient=CHECK, fall=falling
            )
        if steps and alpha * _curvature(*history[-2:]) > 1.5:
            cause += " Each step overshoots the minimum."
            return ConvergenceWarning(cause, lower_alpha="try a lower α")
        return ConvergenceWarning(cause, go_further="raise max_steps or α", scale=SCALE)


def _small_moves(theta: Vector) -> Iterator[Vector]:
    """Moves of all of θ, of all but θ₀, and of each θⱼ alone: by a small share of each entry."""
    n = len(theta)
    sizes = [theta_j or theta.norm() or 1 for theta_j in theta]
    groups = [range(n), *(range(j, j + 1) for j in range(n))] if n > 1 else [range(1)]
    if n > 2:
        groups.append(range(1, n))
    for share in (1e-3, 3e-2):
        for group in groups:
            yield Vector([share * sizes[j] if j in group else 0 for j in range(n)])


def _curvature(before: Step, after: Step) -> Number:
    """How fast the gradient changed along the step."""
    move = after.theta - before.theta
    change = after.gradient - before.gradient
    return (move / move.norm()).dot(change) / move.norm() if any(move) else 0


def _rises(history: list[Step]) -> int:
    """Of the last ten steps. One is no divergence: on a cost with kinks, descent zigzags."""
    costs = pairwise(step.cost for step in history[-11:])
    return sum(after - before > 1e-9 * abs(before) for before, after in costs)
