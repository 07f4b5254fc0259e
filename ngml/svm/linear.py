"""The SVM without a kernel."""

from __future__ import annotations

from dataclasses import dataclass

from ngml import regression
from ngml._base.inputs import Label, MatrixLike, Number, VectorLike
from ngml._solvers.linear_svm import solve_linear_svm
from ngml._support import fitting
from ngml._support.svm_stopping import DescentRule, History, SmoRule, chosen_method
from ngml.estimator import Classifier, one_vs_all
from ngml.features import in_original_units, scale_if, scaled
from ngml.linalg import Matrix, Vector
from ngml.optimize import Step
from ngml.svm.dual import by_smo
from ngml.svm.hinge import cost, gradient, hypothesis


@dataclass(eq=False)
class LinearSVM(Classifier):
    """The θ of least :func:`ngml.svm.cost`: the notes' "linear kernel", or no kernel.

    :param C: the price of a mistake. A large C fits the examples closely, and may
        overfit.
    :param scale: scale the features first. ``predict`` and ``theta_`` stay in your
        units, while ``C``, ``scaled_theta_`` and ``cost_`` refer to the scaled ones.
    :param tolerance: the largest ``gap_`` to accept. None means 1e-8 with few features,
        1e-4 with many, and 1e-2 for descent (which tries for 1e-4). A fit that stops
        short of it gives a :class:`~ngml.ConvergenceWarning`.
    :param method: ``"descent"`` is the notes' way, and ``"smo"`` is the loop in
        ``svm/dual.py``. Both are written to be read, and refuse over 1,000 rows.
        ``"fast"`` uses the tuned solvers. ``"auto"`` uses SMO on up to 30 rows and
        3,600 values, and the tuned solvers on more, or if SMO needs over 200 steps.

    After ``fit``: ``theta_``, ``scaled_theta_`` and ``cost_``, and these.

    ``gap_``
        The largest share of the cost that a better θ could still save.
    ``support_``
        The rows (from 0) of the *support vectors*: the examples of class 1 that score
        at most 1, and of class 0 that score at least −1, give or take 0.001. They alone
        hold the boundary in place, though one on the margin may have no need to.
    ``multipliers_``
        How hard each example pushes on the boundary, from 0 to C. Descent has none of
        its own, so it reports the optimum's.
    ``history_``
        The steps, each with its ``cost``; empty for the tuned solvers. Descent's have
        ``theta`` too, and SMO's have ``weights``, ``intercept`` and ``bound``.

    >>> model = LinearSVM(C=100).fit([1, 2, 4, 5], [0, 0, 1, 1])
    >>> model.theta_, model.cost_
    (Vector([-3.0, 1.0]), 0.5)
    >>> model.support_, model.multipliers_, model.gap_
    ([1, 2], Vector([0.0, 0.5, 0.5, 0.0]), 0.0)
    """

    C: Number = 1
    scale: bool = False
    tolerance: float | None = None
    method: str = "auto"

    _methods = ("auto", "smo", "descent", "fast")

    def fit(self, X: MatrixLike, y: VectorLike) -> LinearSVM:
        """Find the θ of least :func:`~ngml.svm.cost`. Returns the model.

        >>> for method in ("smo", "descent", "fast"):
        ...     round(LinearSVM(method=method).fit([0, 4], [0, 1]).theta_, 2)
        Vector([-1.0, 0.5])
        Vector([-1.0, 0.5])
        Vector([-1.0, 0.5])
        """
        with fitting.all_or_nothing(self):
            X, y = fitting.training_set(self, X, y)  # y numbers the classes, from 0.
            if len(self.classes_) > 2:
                return one_vs_all(self, X, y)
            X, self.scaler_ = scale_if(self.scale, X)

            C, method = float(self.C), chosen_method(self, *X.shape)  # never "auto"
            if method == "descent":
                judge = DescentRule(self, X, y)
                self.history_: History = by_descent(X, y, C, judge)
                best = judge.conclude(min(self.history_, key=lambda step: step.cost))
            elif method == "smo":
                rule = SmoRule(self, y, is_linear=True)
                self.history_ = by_smo(X @ X.T, y, C, rule)  # K is XXᵀ.
                slopes = X.T @ self.history_[-1].weights  # θ₁ … θₙ = Σᵢ wᵢ·x⁽ⁱ⁾
                best = rule.conclude_linear(self.history_, X.rows, slopes)
            else:
                best, self.history_ = solve_linear_svm(X, y, C, self.tolerance), []
            theta = Vector([best.intercept, *best.coefficients])

            self.cost_ = float(cost(theta, X, y, C=C))
            self.gap_, self.support_ = best.gap, best.support
            self.multipliers_ = Vector([abs(w_i) for w_i in best.weights])
            self.scaled_theta_ = theta
            self.theta_ = in_original_units(theta, self.scaler_)
        return self

    def predict(self, X: MatrixLike) -> list[Label]:
        """The hypothesis for each example, in the caller's labels.

        >>> LinearSVM().fit([0, 4], ["no", "yes"]).predict([1, 3])
        ['no', 'yes']
        """
        X = fitting.new_examples(self, X)
        if len(self.classes_) > 2:
            return super().predict(X)  # The class with the highest score wins.
        X = scaled(X, self.scaler_)
        return [self.classes_[hypothesis(self.scaled_theta_, x)] for x in X]

    def decision_function(self, X: MatrixLike) -> Matrix:
        """The score θᵀx of each example: a Vector, or for k > 2 classes m×k of them.

        >>> round(LinearSVM().fit([0, 4], [0, 1]).decision_function([0, 3]), 6)
        Vector([-1.0, 0.5])
        """
        X = fitting.new_examples(self, X)
        if len(self.classes_) > 2:
            return super().decision_function(X)  # one-vs-all
        X = scaled(X, self.scaler_)
        return Vector([regression.hypothesis(self.scaled_theta_, x) for x in X])


def by_descent(X: Matrix, y: Vector, C: Number, rule: DescentRule) -> list[Step]:
    """Gradient descent, with a learning rate that falls.

        θ := θ − α · gradient,    with α = 0.998ᵏ at step k

    The slope of a hinge does not shrink near its kink, as that of a bowl does near its
    bottom. So with a fixed α, θ would zigzag across the kinks for ever. Even now the
    cost rises on some steps, and so ``fit`` takes the best θ, not the last. Descent
    cannot tell how close it is: the rule asks a tuned solver for the least cost.
    """
    theta = Vector([0.0] * (X.shape[1] + 1))
    alpha = 1.0
    history: list[Step] = []
    while not rule.says_stop(history):
        step = Step(theta, cost(theta, X, y, C=C), gradient(theta, X, y, C=C))
        history.append(step)
        theta = theta - alpha * step.gradient
        alpha = alpha * 0.998
    return history
