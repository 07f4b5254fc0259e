"""When Newton's method stops, and what its end says about a logistic regression."""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from operator import sub

from ngml._base.advice import warn
from ngml._base.arithmetic import dot, finite
from ngml._base.inputs import Number
from ngml._solvers.least_squares import PENALISE, least_squares
from ngml._solvers.products import cross_products
from ngml._solvers.symmetric import Cholesky
from ngml._support.checks import with_ones
from ngml._support.grid import matrix_like
from ngml.errors import ConvergenceWarning, DataError
from ngml.linalg import Matrix, Vector

MOST_STEPS = 200


class NewtonRule:
    """Shortens a step that overshoots, and judges from the fall that it promised when to stop."""

    def __init__(
        self, cost: Callable[[Vector], float], lam: Number, max_steps: int, tolerance: float
    ) -> None:
        self.cost, self.lam = cost, lam
        self.steps_left, self.could_go_on = min(max_steps, MOST_STEPS), max_steps < MOST_STEPS
        self.is_judged, self.enough = tolerance > 0, max(float(tolerance) ** 1.5, 1e-20)
        self.J = inf  # the cost, from the first step on
        self.left = inf  # the share of the cost that the last step could still save
        self.last_step: Vector | None = None

    def says_stop(self) -> bool:
        return self.steps_left <= 0 or self.left <= self.enough or (self.lam == 0 and self.J < 1e-9)

    def shortened(self, step: Vector, theta: Vector, gradient: Vector) -> Vector:
        """The step, halved until taking it does not raise the cost."""
        J = self.cost(theta) if self.last_step is None else self.J
        self.last_step, self.J = 0 * step, J
        for halvings in range(60):
            with suppress(DataError):  # the cost overflows there
                trial = self.cost(theta - step / 2**halvings)
                if trial <= J * (1 + 1e-13):  # at the bottom, J changes only by rounding
                    self.last_step, self.J = step / 2**halvings, trial
                    break
        self.left = dot(gradient.entries, step.entries) / 2 / self.J if self.J else 0
        self.steps_left -= 1
        return self.last_step

    def conclude(self, theta: Vector, centred_X: Matrix, X: Matrix, y: Vector) -> Vector:
        """θ for X, from θ for the centred X, with a warning if it is not the one optimum."""
        design, means = with_ones(centred_X), _means(X)
        result = Vector([theta[0] - dot(theta.entries[1:], means), *theta[1:]])
        if warn_if_separable(theta, centred_X, y, self.lam):
            return result
        if self.is_judged and self.left > self.enough:
            cause = "Newton's method has not converged."
            more_steps = "raise max_steps" if self.could_go_on else ""
            warn(ConvergenceWarning(cause, more_steps=more_steps, penalise="raise lam"))
        elif self.lam == 0 and self.left < 1e-9 and self._scores_still_grow(design):
            warn(_no_minimum("partly separable"))
        if _is_flat_somewhere(design, float(self.lam)):
            # Other θ give the same scores. This finds the shortest, and names the columns at fault.
            return least_squares(with_ones(X), design @ theta, lam=0, intercept=True)
        return result

    def _scores_still_grow(self, X: Matrix) -> bool:
        return self.last_step is not None and max(map(abs, X @ self.last_step)) > 0.5


def centred(X: Matrix) -> Matrix:
    """X less the mean of each column. That moves only θ₀, and saves digits."""
    means = _means(X)
    return matrix_like(X, [tuple(map(sub, x, means)) for x in X.rows])


def _means(X: Matrix) -> list[float]:
    return [finite(sum(column), "The sum of a feature") / len(X) for column in X.T.rows]


def warn_if_separable(theta: Vector, X: Matrix, y: Vector, lam: Number) -> bool:
    """Without a penalty, a θ that gets every example right would do better by growing."""
    separable = lam == 0 and all(
        z > 0 if y_i == 1 else z < 0 for z, y_i in zip(with_ones(X) @ theta, y)
    )
    if separable:
        warn(_no_minimum("separable"))
    return separable


def _no_minimum(kind: str) -> ConvergenceWarning:
    return ConvergenceWarning(
        f"The data is {kind}, so with no penalty the cost has no minimum: θ could grow for ever. "
        "The classes can be used, but the probabilities are too sure.",
        penalise=PENALISE,
    )


def _is_flat_somewhere(X: Matrix, lam: float) -> bool:
    """Is some direction's curvature lost in rounding? Then columns depend on each other."""
    H = cross_products(X.T.rows)
    for j in range(1, len(H)):
        H[j][j] += 4 * lam  # which makes it 4m times the Hessian at θ = 0
    pivots = Cholesky(H).diagonal
    return any(d == inf or d * d < 1e-13 * H[j][j] for j, d in enumerate(pivots))
