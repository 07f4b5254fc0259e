"""The SVM without a kernel, as a model, which runs the formulas of ``svm/hinge.py``.

``SVM.train``, in ``svm_training.py``, calls one of the three ways to train that are
here. Each finds a θ and a bound, and hands them to ``keep``. The notes' way is
``train_by_descent``. The reasons are in the chapter "How an SVM learns".
"""

from __future__ import annotations

from dataclasses import dataclass

from ngml.aliases import Number, Row
from ngml.kernels import Linear
from ngml.linalg import Matrix, Vector
from ngml.logistic import score
from ngml.models import _review as review
from ngml.models._solvers.svm import solve_svm
from ngml.models.svm_training import SVM
from ngml.svm import dual
from ngml.svm.descent import descent
from ngml.svm.dual import signs
from ngml.svm.hinge import cost, hypothesis


@dataclass(eq=False)
class LinearSVM(SVM):
    """The soft-margin SVM without a kernel. It minimises :func:`ngml.svm.cost`.

    :param C: the penalty on the losses. A large C fits the examples closely, and may
        overfit.
    :param scale: scale the features first. ``predict`` and ``theta_`` stay in your
        units, while ``C``, ``scaled_theta_`` and ``cost_`` refer to the scaled ones.
    :param tolerance: the largest ``gap_`` to accept. None means 1e-8 with few features,
        1e-4 with many, and 1e-2 for descent. A fit that stops short of it gives a
        :class:`~ngml.ConvergenceWarning`.
    :param method: ``"descent"`` is the course's way, and ``"smo"`` is the loop in
        ``svm/dual.py``. Both are written to be read, and refuse a large table.
        ``"fast"`` uses the fast solvers. ``"auto"`` uses SMO on a small table, and the
        fast solvers on a large one, or if SMO runs out of steps or of precision.

    After ``fit``: ``theta_``, ``scaled_theta_`` and ``cost_``, and these.

    ``method_``
        The method that gave the result: ``"descent"``, ``"smo"`` or ``"fast"``. With
        three or more classes it is ``"fast"`` if that trained any of the ``models_``.
    ``gap_``
        The largest share of the cost that a better θ could still save.
    ``support_``
        The rows (from 0) of the *support vectors*: the examples of class 1 that score
        at most 1, and of class 0 that score at least −1, give or take 0.001. They alone
        hold the boundary in place, though one on the margin may have no need to.
    ``multipliers_``
        Each example's Lagrange multiplier: how hard it pushes on the boundary, from 0
        to C. Descent has none of its own, so it reports SMO's.
    ``history_``
        The steps, each with its ``cost``; empty for the fast solvers. Descent's have
        ``theta`` too, and SMO's have ``weights``, ``intercept`` and ``bound``.

    >>> model = LinearSVM(C=100).fit([1, 2, 4, 5], [0, 0, 1, 1])
    >>> round(model.theta_, 9), round(model.cost_, 9), round(model.gap_, 9)
    (Vector([-3.0, 1.0]), 0.5, 0.0)
    >>> model.support_, round(model.multipliers_, 9)
    ([1, 2], Vector([0.0, 0.5, 0.5, 0.0]))
    """

    C: Number = 1
    scale: bool = False
    tolerance: float | None = None
    method: str = "auto"

    _methods = ("auto", "smo", "descent", "fast")

    def train_by_descent(self, X: Matrix, y: Vector) -> None:
        """Train by subgradient descent, and keep the θ of least cost. SMO then supplies
        a lower bound on the cost, for the duality gap.

        >>> model = LinearSVM(method="descent").fit([0, 4], [0, 1])
        >>> round(model.theta_, 2), model.gap_ < 0.001
        (Vector([-1.0, 0.5]), True)
        """
        self.method_ = "descent"
        self.history_ = descent(X, y, float(self.C))
        theta = min(self.history_, key=lambda step: step.cost).theta
        last = self.run_smo(X @ X.T, y)[-1]
        self.keep(theta, last.weights, bound_of(last.weights, X, y), X, y)

    def train_by_smo(self, X: Matrix, y: Vector) -> None:
        """Find the weights w by SMO, with K = XXᵀ. Then θ₁ … θₙ = Σᵢ wᵢ·x⁽ⁱ⁾.
        ``svm/dual.py`` explains it.

        >>> X, y = [[0, 2], [2, 0], [2, 2]], [0, 0, 1]  # The boundary is x₁ + x₂ = 3.
        >>> round(LinearSVM(C=10, method="smo").fit(X, y).theta_, 9)
        Vector([-3.0, 1.0, 1.0])
        """
        self.method_ = "smo"
        self.history_ = self.run_smo(X @ X.T, y)
        last = self.history_[-1]
        theta = Vector([last.intercept, *(X.T @ last.weights)])
        self.keep(theta, last.weights, bound_of(last.weights, X, y), X, y)

    def train_fast(self, X: Matrix, y: Vector) -> None:
        """Leave the search for θ to a fast solver.

        >>> round(LinearSVM(method="fast").fit([0, 4], [0, 1]).theta_, 6)
        Vector([-1.0, 0.5])
        """
        self.method_ = "fast"
        self.history_ = []
        found = solve_svm(X, y, float(self.C), self.tolerance)
        theta = Vector([found.intercept, *found.coefficients])
        self.keep(theta, Vector(found.weights), found.bound, X, y)

    def keep(
        self, theta: Vector, w: Vector, bound: Number, X: Matrix, y: Vector
    ) -> None:
        """Keep the θ that a method found, with its cost and its support vectors.

        >>> LinearSVM().fit([-4, 0, 4, 8], [0, 0, 1, 1]).support_
        [1, 2]
        """
        self.scaled_theta_ = theta
        self.theta_ = review.checked_in_original_units(theta, self.scaler_)
        margins = (X.with_ones @ theta).times(signs(y))
        self.support_ = [i for i, margin in enumerate(margins) if margin <= 1.001]
        self.record(w, cost(theta, X, y, C=self.C), bound)

    def decision_value(self, x: Row) -> float:
        """The score θᵀx of one scaled example.

        >>> LinearSVM().fit([0, 4], [0, 1]).decision_value([3])
        0.5
        """
        return float(score(self.scaled_theta_.entries, x))

    def classify(self, x: Row) -> int:
        """The hypothesis for one scaled example: 0 or 1.

        >>> LinearSVM().fit([0, 4], ["no", "yes"]).classify([3])
        1
        """
        return hypothesis(self.scaled_theta_, x)

    def _result(self) -> review.Result:
        theta = self.scaled_theta_
        return review.Result(
            Linear(), self._weights, theta[0], theta, self.cost_, self.gap_
        )

    def _proven_gap(self, X: Matrix, y: Vector) -> float:
        problem = self._problem(X, y)
        return review.linear_gap(problem, self._result(), self.scaled_theta_)


def bound_of(w: Vector, X: Matrix, y: Vector) -> Number:
    """The bound from these weights. Without a kernel, wᵀKw is ‖θ‖², where θ = Xᵀw.

    >>> bound_of(Vector([-1, 1]), Matrix([1, 2]), Vector([0, 1]))  # 2 − ½·1²
    Fraction(3, 2)
    """
    theta = X.T @ w
    return dual.bound(w, signs(y), theta.dot(theta))
