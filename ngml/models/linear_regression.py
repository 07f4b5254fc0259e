"""Linear regression as a model, which runs the formulas of ``regression.py``.

The reasons are in the chapters "Gradient descent" and "Many variables and the normal
equation".
"""

from __future__ import annotations

from dataclasses import dataclass

from ngml import regression
from ngml.aliases import Number, Row
from ngml.estimator import Estimator
from ngml.linalg import Matrix, Vector
from ngml.models import _review as review
from ngml.models._hessian import Hessian
from ngml.optimize.descent import Rate, Step, gradient_descent
from ngml.optimize.learning_rate import safe_learning_rate
from ngml.optimize.normal_equation import needs_solver, penalty_matrix


@dataclass(eq=False)
class LinearRegression(Estimator):
    """Least squares, by the normal equation or by gradient descent.

    :param method: ``"normal"`` or ``"descent"``.
    :param alpha: descent's learning rate, or a function from the step k to one. None
        picks a safe one.
    :param max_steps: with ``tolerance``, as in :func:`~ngml.gradient_descent`.
        Descent warns unless it proves that at most ``tolerance`` of the cost could
        still be saved, or that the fit is perfect but for rounding.
    :param lam: λ, the strength of regularisation on θ₁ … θₙ.
    :param scale: scale the features first. ``predict`` and ``theta_`` stay in your
        units, while ``lam``, ``scaled_theta_``, ``cost_`` and ``history_`` refer to
        the scaled features.

    After ``fit``: ``theta_``, ``scaled_theta_``, ``cost_``, ``history_`` (the steps of
    descent, or else empty) and ``method_``, which is the method that ran: ``"fast"`` if
    the normal equation went to a fast solver. If θ is not the minimum of the cost, as
    may happen after you have changed that, ``fit`` warns.

    >>> size, price = [1000, 1500, 2000, 2500], [200, 290, 410, 500]
    >>> model = LinearRegression(method="descent", scale=True).fit(size, price)
    >>> round(model.theta_, 4)
    Vector([-7.0, 0.204])
    """

    method: str = "normal"
    alpha: Rate | None = None
    max_steps: int = 10_000
    tolerance: float = 1e-9
    lam: Number = 0
    scale: bool = False

    _methods = ("normal", "descent")

    def train(self, X: Matrix, y: Vector) -> None:
        """Find the θ of least :func:`~ngml.regression.cost`, by the ``method``.

        >>> model = LinearRegression().fit([0, 1, 2, 3], [4, 7, 7, 8])
        >>> model.theta_, model.method_
        (Vector([4.7, 1.2]), 'normal')
        """
        if self.method == "descent":
            self.train_by_descent(X, y)
        else:
            self.train_by_normal_equation(X, y)

    def train_by_descent(self, X: Matrix, y: Vector) -> None:
        """Descend from θ = 0, until a proof shows that θ is at the minimum.

        >>> one_step = LinearRegression("descent", alpha=0.5, max_steps=1, tolerance=0)
        >>> one_step.fit([0, 1], [4, 6]).theta_  # (0, 0) − ½·(−5, −3)
        Vector([2.5, 1.5])
        """
        lam = self.lam
        proof = review.Proof(lambda _: hessian(X, lam), X, y, lam, self.tolerance)
        run = gradient_descent(
            cost=lambda theta: regression.cost(theta, X, y, lam),
            gradient=lambda theta: regression.gradient(theta, X, y, lam),
            start=[0] * (X.shape[1] + 1),
            alpha=self.alpha or safe_learning_rate(X, lam),
            max_steps=self.max_steps,
            tolerance=self.tolerance,
            is_bottom=proof,
        )
        self.method_ = "descent"
        self.history_: list[Step] = run.history
        self._keep(run.theta, run.cost)
        if run.converged and proof.holds():
            self._check(X, y, self.tolerance, match=review.MATCH)

    def train_by_normal_equation(self, X: Matrix, y: Vector) -> None:
        """Solve for θ in one go, with :func:`~ngml.regression.normal_equation`.

        >>> LinearRegression(lam=1).fit([0, 1, 2, 3], [4, 7, 7, 8]).theta_
        Vector([5.0, 1.0])
        """
        theta = regression.normal_equation(X, y, lam=self.lam)
        self.method_ = self._solver_of(X)
        self.history_ = []
        self._keep(theta, regression.cost(theta, X, y, self.lam))
        self._check(X, y, tolerance=0, descent=review.DESCEND)

    def predict_one(self, x: Row) -> float:
        """The hypothesis for one scaled example.

        >>> LinearRegression().fit([0, 1, 2], [1, 3, 5]).predict_one([10])
        21.0
        """
        return float(regression.hypothesis(self.scaled_theta_, x))

    def _solver_of(self, X: Matrix) -> str:
        X = X.with_ones
        return "fast" if needs_solver(X, self.lam, penalty_matrix(X)) else "normal"

    def _keep(self, theta: Vector, J: Number) -> None:
        self.scaled_theta_ = theta
        self.theta_ = review.checked_in_original_units(theta, self.scaler_)
        self.cost_ = float(J)

    def _check(self, X: Matrix, y: Vector, tolerance: float, **remedies: str) -> None:
        """Warn if another θ costs less, as one may after a change to the formulas."""

        def J(theta: Vector) -> Number:
            return regression.cost(theta, X, y, self.lam)

        theta = self.scaled_theta_
        scores = review.regression_scores(theta, X, y, tolerance)
        review.warn_unless_minimum(J, theta, self.cost_, scores, tolerance, **remedies)


def hessian(X: Matrix, lam: Number) -> Hessian:
    """The cost's second derivatives, which are the same at every θ.

        H = (XᵀX + λL) / m

    For x = −1, 1 and λ = 6, H has 1 and 4 on its diagonal. ``solve(g)`` gives H⁻¹g:

    >>> round(hessian(Matrix([-1, 1]), lam=6).solve(Vector([1, 1])), 9)
    Vector([1.0, 0.25])
    """
    m = len(X)
    return Hessian(X, [1 / m] * m, lam / m * penalty_matrix(X.with_ones))
