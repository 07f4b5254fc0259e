"""Linear regression behind fit and predict."""

from dataclasses import dataclass
from typing import Any

from ngml import _inputs
from ngml._inputs import Array, Number, Row, Rows
from ngml._metrics import r_squared
from ngml.estimator import Estimator, _Training
from ngml.linalg import Vector
from ngml.linalg._dot import transpose
from ngml.optimize import Step, gradient_descent
from ngml.regression._formulas import checked_lam, cost_from, errors_at, functions_of_theta
from ngml.regression._learning_rate import safe_rate
from ngml.regression._normal_equation import normal_equation


@dataclass(eq=False)
class LinearRegression(Estimator):
    """Least squares, by the normal equation or, with ``method="descent"``, by gradient descent.

    :param alpha: descent's learning rate; None picks a safe one.
    :param max_steps: with ``tolerance``, as in :func:`~ngml.gradient_descent`.
    :param lam: λ, the weight of the penalty on θ₁ … θₙ.
    :param scale: scale the features first. ``predict`` and ``theta_`` stay in your units, while
        ``lam``, ``cost_`` and ``history_`` refer to the scaled features.

    After ``fit``: ``theta_``, ``cost_`` and ``history_`` (the steps of descent, or else empty).

    >>> size, price = [1000, 1500, 2000, 2500], [200, 290, 410, 500]
    >>> model = LinearRegression(method="descent", scale=True).fit(size, price)
    >>> round(model.theta_, 4)
    Vector([-7.0, 0.204])
    """

    method: str = "normal"
    alpha: Number | None = None
    max_steps: int = 10_000
    tolerance: float = 1e-9
    lam: Number = 0
    scale: bool = False

    def _fit(self, training: _Training, y: Any) -> None:
        _inputs.choice(self.method, "method", "normal", "descent")
        check_settings(self)
        X, y = [[1.0, *x] for x in training.X], _inputs.floats(_inputs.numbers(y, "y"))
        _inputs.same_length(X, y)
        lam = float(self.lam)
        self.history_ = self._descend(X, y, lam) if self.method == "descent" else []
        theta = (
            self.history_[-1].theta if self.history_ else normal_equation(training.X, y, lam=lam)
        )
        self._set_theta(theta)
        J = cost_from(self._theta, errors_at(self._theta, X, y), lam)
        self.cost_: float = _inputs.finite(J, "The cost")

    def _descend(self, X: Rows, y: Row, lam: float) -> list[Step]:
        cost, gradient = functions_of_theta(X, y, lam)
        run = gradient_descent(
            cost,
            gradient,
            start=[0] * len(X[0]),
            alpha=self.alpha or safe_rate(X, transpose(X), lam),
            max_steps=self.max_steps,
            tolerance=self.tolerance,
        )
        return run.history

    def predict(self, X: Array) -> list[float]:
        """The hypothesis for each example.

        >>> model = LinearRegression().fit([0, 1, 2], [1, 3, 5])
        >>> model.predict([10, 20])
        [21.0, 41.0]
        """
        return Vector(self._scores(self._new_examples(X))).tolist()

    def score(self, X: Array, y: Array) -> float:
        """R²: 1 is perfect, and 0 is no better than the mean.

        >>> x, y = [0, 1, 2, 3], [4, 7, 7, 8]
        >>> round(LinearRegression().fit(x, y).score(x, y), 9)
        0.8
        """
        return r_squared(y, self.predict(X))


def check_settings(model: Any) -> None:
    if model.alpha is not None:
        _inputs.positive(model.alpha, "alpha")
    _inputs.count(model.max_steps, "max_steps", least=0)
    _inputs.positive(model.tolerance, "tolerance", or_zero=True)
    checked_lam(model.lam)
