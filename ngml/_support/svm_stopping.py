"""Which way an SVM is trained, when the plain ways stop, and how close they came."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from ngml._base.arithmetic import dot
from ngml._base.inputs import Rows
from ngml._solvers import last_digits, smo
from ngml._solvers.duality import Optimum, Solution, assess, conclude, signs
from ngml._solvers.kernel_svm import with_weights_checked
from ngml._solvers.linear_svm import conclude_linear, default_gap, solve_linear_svm
from ngml._support.checks import in_floats, with_ones
from ngml._support.examples import Examples
from ngml.errors import ShapeError
from ngml.linalg import Matrix, Vector

if TYPE_CHECKING:
    from ngml.optimize import Step

TEXTBOOK_ROWS = 30  # up to here, "auto" means plain SMO
FINISHED_ROWS = 60  # up to here, a tuned solver finds plain SMO's last digits
SMALL_TABLE = 3600  # values; neither holds for more
MOST_ROWS = 1000  # for a plain method
MOST_VALUES = {"smo": 1_000_000, "descent": 100_000}
MOST_STEPS = {"auto": 200, "smo": 20_000, "descent": 5000}
DESCENT_AIM, DESCENT_PROMISE = 1e-4, 1e-2  # duality gaps
TUNED = 'use method="auto"'

History = list[Any]  # the steps of descent, or those of SMO


def chosen_method(model: Any, m: int, n: int) -> str:
    """What "auto" means for m rows of n features. A plain method refuses too many."""
    method: str = model.method
    if method == "auto":
        return "smo" if m <= TEXTBOOK_ROWS and m * n <= SMALL_TABLE else "fast"
    if method != "fast" and (m > MOST_ROWS or m * n > MOST_VALUES[method]):
        raise ShapeError(
            f'method="{method}" is written to be read, and takes at most {MOST_ROWS:,} rows and '
            f"{MOST_VALUES[method]:,} values. This table is {m:,}×{n:,}.",
            tuned=TUNED,
            fewer_rows="take a sample",
        )
    return method


class SmoRule:
    """Stops plain SMO. On a small problem, a tuned solver then finds the last digits."""

    def __init__(self, model: Any, labels: Vector, *, is_linear: bool) -> None:
        m, n = len(labels), model.n_features_in_ or 1
        self.y, self.C, self.method = signs(labels), float(model.C), model.method
        self.is_linear, self.is_small = is_linear, m <= FINISHED_ROWS and m * n <= SMALL_TABLE
        self.gap = float(model.tolerance or (default_gap(m, n) if is_linear else smo.DEFAULT_GAP))
        self.remedy = TUNED if self.method == "smo" else ""

    def says_stop(self, history: History) -> bool:
        return self._is_close(history[-1]) or len(history) > MOST_STEPS[self.method]

    def _is_close(self, step: Any) -> bool:
        is_proved = step.cost - step.bound <= self.gap * step.cost
        return bool(is_proved and step.move.slope <= smo.KKT_TOLERANCE)

    def conclude(self, history: History, K: Matrix, X: Examples) -> Optimum:
        """The result with a kernel, judged afresh from K."""
        if self.is_linear:
            slopes = Matrix(X).T @ history[-1].weights
            return with_weights_checked(self.conclude_linear(history, X.plain, slopes), X)
        w, K = self._last_weights(history), in_floats(K)
        if self.is_small:
            best = last_digits.best_weights(K.rows, self.y, self.C, w)
            w = best if self._may_end_on(best, history) else w
        solution = self._assess_in(K, w)
        if solution.gap > self.gap and self.C > 1000 * max(map(abs, w)):
            # Rounding has left examples a hair inside the margin, where a huge C charges them.
            rounding = math.ulp(max(dot(list(map(abs, w)), list(map(abs, row))) for row in K.rows))
            solution = self._assess_in(K, [(1 + min(4 * rounding, 1e-6)) * w_i for w_i in w])
        _end_with(history, solution)
        return conclude(solution, [], self.y, self.gap, self.remedy)

    def conclude_linear(self, history: History, X: Rows, slopes: Vector) -> Optimum:
        """The result without one, judged afresh from θ₁ … θₙ."""
        w, theta = self._last_weights(history), slopes.tolist()
        solution = self._assess(w, [dot(theta, x) for x in X], size=dot(theta, theta))
        if self.is_small:
            best_theta, best = last_digits.best_slopes(X, self.y, self.C, w)
            if self._may_end_on(best.weights, history):
                theta, solution = best_theta, best
        _end_with(history, solution)
        return conclude_linear(solution, theta, X, self.y, self.C, self.gap, self.remedy)

    def _may_end_on(self, best: list[float], history: History) -> bool:
        """A caller who asked for plain SMO gets what it found, if it ran out of steps far off."""
        if self.method == "auto" or len(history) <= MOST_STEPS["smo"]:
            return True
        return math.dist(best, history[-1].weights) <= 0.01 * math.hypot(*best)

    def _last_weights(self, history: History) -> list[float]:
        """Rounding can carry one a hair past C."""
        return [math.copysign(min(abs(w_i), self.C), w_i) for w_i in history[-1].weights]

    def _assess_in(self, K: Matrix, w: list[float]) -> Solution:
        scores = [dot(row, w) for row in K.rows]
        return self._assess(w, scores, size=dot(w, scores))

    def _assess(self, w: list[float], scores: list[float], size: float) -> Solution:
        return assess(w, scores, self.y, self.C, size, bound=dot(w, self.y) - size / 2)


def _end_with(history: History, end: Solution) -> None:
    """The last step shows the model that is returned."""
    history[-1] = history[-1]._replace(
        weights=Vector(end.weights), intercept=end.intercept, cost=end.cost, bound=end.bound
    )


class DescentRule:
    """Descent cannot tell how close it is. So a tuned solver finds the bound to measure it by."""

    def __init__(self, model: Any, X: Matrix, labels: Vector) -> None:
        self.X, self.y, self.tolerance = X, signs(labels), float(model.tolerance or 0)
        self.optimum = solve_linear_svm(X, labels, model.C, tolerance=None)

    def says_stop(self, history: list[Step]) -> bool:
        if not history:
            return False
        is_close = history[-1].cost * (1 - (self.tolerance or DESCENT_AIM)) <= self.optimum.bound
        return is_close or len(history) > MOST_STEPS["descent"]

    def conclude(self, best: Step) -> Optimum:
        """The weights are the optimum's, since descent has none."""
        intercept, *slopes = best.theta
        margins = [y_i * z for y_i, z in zip(self.y, with_ones(self.X) @ best.theta)]
        size, cost, bound = dot(slopes, slopes), float(best.cost), self.optimum.bound
        solution = Solution(self.optimum.weights, intercept, margins, size, cost, bound)
        return conclude(solution, slopes, self.y, self.tolerance or DESCENT_PROMISE, tuned=TUNED)
