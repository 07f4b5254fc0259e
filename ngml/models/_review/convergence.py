"""Whether a regression's training has converged, and what to say if it has not."""

from collections.abc import Callable
from math import hypot, log
from statistics import fmean

from ngml._base.advice import warn
from ngml._base.singular import PENALISE, nearly_singular, singular
from ngml.aliases import Number, Row
from ngml.errors import ConvergenceWarning
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import sumprod
from ngml.logistic import sigmoid_slope
from ngml.models._hessian import Hessian
from ngml.optimize import Step
from ngml.optimize.newton import NewtonStep

MAX_NEWTON_STEPS = 200


class Proof:
    """Asked about a step of descent: could under ``tolerance`` of its cost still be saved?

    A small gradient proves nothing, for a valley can be long and nearly flat. But linear
    regression's cost is convex, with a known Hessian H. If g is the gradient, at most gᵀH⁻¹g can be
    saved. The answer is also yes where descent should stop without a proof: see ``holds``.
    """

    other_method = "normal"

    def __init__(
        self,
        hessian: Callable[[Vector], Hessian],
        X: Matrix,
        y: Vector,
        lam: Number,
        tolerance: float,
    ) -> None:
        self.hessian = hessian
        self.X, self.y = X, y
        self.lam, self.tolerance = float(lam), float(tolerance)
        self.negligible = self.negligible_cost()
        self.nearly_dependent: list[int] = []

    def __call__(self, step: Step) -> bool:
        enough = self.tolerance * step.cost + self.negligible
        if step.cost <= enough:
            return True  # No cost is below 0.
        if len(step.gradient) > max(len(self.y), 500):  # H is too large to solve with.
            return self._penalty_proves(step, enough)
        H = self.hessian(step.theta)
        if H.nearly_dependent:
            self.nearly_dependent = list(H.nearly_dependent)
            return True
        move = H.solve(step.gradient)
        return bool(step.gradient.dot(move) <= enough) and self.is_within_reach(move)

    def holds(self) -> bool:
        """After a yes: was it a proof? If a nearly dependent column left none, this warns.

        The cost then has a valley whose slope is about as small as the gradient's rounding error.
        Descent would need trillions of steps to follow it, and nothing shows how far down it goes.
        """
        if not self.nearly_dependent:
            return True
        warning = ConvergenceWarning(
            "Gradient descent has not converged, and more steps would not help: <columns> is "
            "nearly a combination of earlier columns, and descent cannot make use of what is new "
            "in it.",
            columns=self.nearly_dependent,
            method=f'use method="{self.other_method}"',
            drop="drop what is redundant",
            penalise=PENALISE,
        )
        warn(warning)
        return False

    def negligible_cost(self) -> float:
        """A perfect fit costs 0, so no share of its cost can be the measure."""
        error = negligible_error(self.y.entries, self.tolerance)
        return error * error / 2

    def curvatures(self, theta: Vector) -> Row:
        """The second derivative of each example's loss, along its score."""
        return [1.0] * len(self.y)

    def is_within_reach(self, move: Vector) -> bool:
        """Does H describe the cost as far as θ − move? A parabola's does everywhere."""
        return True

    def _penalty_proves(self, step: Step, enough: float) -> bool:
        """With the features centred, θ₀ has the losses' curvature, and the rest at least λ/m."""
        g = step.gradient
        weights = self.curvatures(step.theta)
        m = len(self.y)
        total = sum(weights)
        if not (self.lam and total):
            return False
        means = Vector([sumprod(weights, x_j) / total for x_j in self.X.T.rows])
        centred = g[1:] - g[0] * means
        shift = m * g[0] / total  # the best move of θ₀ alone
        saving = shift * g[0] + m * centred.dot(centred) / self.lam
        return bool(saving <= enough) and self.is_within_reach(Vector([shift, *[0] * len(means)]))


class LogisticProof(Proof):
    """The same for logistic regression, whose H changes with θ.

    The bound gᵀH⁻¹g then follows from duality, as long as the move H⁻¹g changes no score by over 1.
    """

    other_method = "newton"

    def __call__(self, step: Step) -> bool:
        """Separable data has no minimum to prove, and gets a warning of its own."""
        return _separates(step.theta, self.X, self.y, self.lam) or super().__call__(step)

    def negligible_cost(self) -> float:
        return 1e-6 * self.tolerance * log(2)  # log 2 is the cost of θ = 0.

    def curvatures(self, theta: Vector) -> Row:
        return [sigmoid_slope(z) for z in self.X.with_ones @ theta]

    def is_within_reach(self, move: Vector) -> bool:
        return _reach(move, self.X) <= 1


def negligible_error(y: Row, tolerance: float) -> float:
    """The error at which a fit counts as perfect: a tiny share of y's spread, or its rounding."""
    mu = fmean(y)
    is_constant = max(y) - min(y) <= 1e-15 * abs(mu)
    spread = abs(mu) if is_constant else hypot(*(y_i - mu for y_i in y)) / len(y) ** 0.5
    return float(max(1e-3 * tolerance**0.5 * spread, min(1e-13 * abs(mu), 1e-4 * spread)))


def _reach(move: Vector, X: Matrix) -> float:
    """The most that this change in θ does to any example's score."""
    return float(max(map(abs, X.with_ones @ move)))


class NewtonRule:
    """When to stop Newton's method for logistic regression, judged by the predicted decrease."""

    def __init__(
        self, H: Hessian, X: Matrix, y: Vector, lam: Number, max_steps: int, tolerance: float
    ) -> None:
        """H is the Hessian at θ = 0. It weighs all examples alike, so it tells of X's columns."""
        self.dependent = list(H.dependent)
        self.nearly_dependent = list(H.nearly_dependent)
        self.X, self.y = X, y
        self.lam, self.tolerance = float(lam), float(tolerance)
        self.max_steps = min(max_steps, MAX_NEWTON_STEPS)
        self.steps: list[NewtonStep] = []
        self.converged = False

    def says_stop(self, step: NewtonStep) -> bool:
        """It warns if θ is not the only minimum, or if it falls short."""
        self.steps.append(step)
        share = step.predicted_decrease / (step.cost or 1)
        is_last = self._is_stuck(share) or len(self.steps) > self.max_steps
        has_no_minimum = self.lam == 0 and step.cost < 1e-9
        if not (is_last or has_no_minimum or share <= max(self.tolerance**1.5, 1e-20)):
            return False
        if not _separates(step.theta, self.X, self.y, self.lam):  # That has a warning of its own.
            self._warn_of_columns()
            self._judge(share)
        return True

    def _is_stuck(self, share: float) -> bool:
        """Did the last step stay put? Or save nothing, though it promised a share worth having?"""
        if len(self.steps) == 1:
            return False
        before, after = self.steps[-2:]
        return after.theta == before.theta or (after.cost >= before.cost and share > 1e-5)

    def _warn_of_columns(self) -> None:
        if self.dependent:
            warn(singular(self.dependent))
        if self.nearly_dependent:
            warn(nearly_singular(self.nearly_dependent))

    def _judge(self, share: float) -> None:
        """The last step promised to save this share of the cost."""
        if self.tolerance and share > max(self.tolerance, 1e-20):
            warning = ConvergenceWarning(
                "Newton's method has not converged.",
                more_steps="raise max_steps" if self.max_steps < MAX_NEWTON_STEPS else "",
                penalise="raise lam",
                match="if you have changed the hypothesis or the cost, change the gradient to "
                'match, and use method="descent"',
            )
            warn(warning)
        elif not self.lam and share < 1e-9 and self._scores_still_grow():
            warn(_no_minimum("partly separable"))
        else:
            self.converged = bool(self.tolerance)

    def _scores_still_grow(self) -> bool:
        return _reach(self.steps[-1].theta - self.steps[-2].theta, self.X) > 0.5


def has_minimum(theta: Vector, X: Matrix, y: Vector, lam: Number) -> bool:
    """If this θ shows that the logistic cost has none, it warns."""
    if _separates(theta, X, y, lam):
        warn(_no_minimum("separable"))
        return False
    return True


def _separates(theta: Vector, X: Matrix, y: Vector, lam: Number) -> bool:
    """Without a penalty, a θ that gets every example right would do better by growing."""
    return lam == 0 and all(z > 0 if y_i else z < 0 for z, y_i in zip(X.with_ones @ theta, y))


def _no_minimum(kind: str) -> ConvergenceWarning:
    return ConvergenceWarning(
        f"The data is {kind}, so with no penalty the cost has no minimum: θ could grow for ever. "
        "The classes can be used, but the probabilities are too sure.",
        penalise=PENALISE,
    )
