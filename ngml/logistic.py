"""Logistic regression: the probability of class 1, from the score z = θᵀx.

The notes name it, and the course defines it. It too has a hypothesis, a cost and a
gradient, but each y is now 0 or 1. At a first reading, follow ``method="descent"``.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import exp, log1p
from typing import overload

from ngml import regression
from ngml._base.arithmetic import finite, shares_from_logs
from ngml._base.inputs import Label, MatrixLike, Number, VectorLike
from ngml._solvers.products import cross_products
from ngml._support import checks, fitting
from ngml._support.bottom import bottom_test
from ngml._support.newton import NewtonRule, centred, warn_if_separable
from ngml.estimator import Classifier, one_vs_all
from ngml.features import in_original_units, scale_if, scaled
from ngml.linalg import Matrix, Vector
from ngml.optimize import gradient_descent, newtons_method
from ngml.regression import penalty, penalty_matrix, without_intercept

__all__ = ["LogisticRegression", "cost", "gradient", "hypothesis", "sigmoid"]


@overload
def sigmoid(z: Number) -> float: ...
@overload
def sigmoid(z: MatrixLike) -> Matrix: ...


def sigmoid(z: Number | MatrixLike) -> float | Matrix:
    """Squeeze a score into the range 0 to 1.

        g(z) = 1 / (1 + exp(−z))

    >>> [round(sigmoid(z), 4) for z in (-800, -1, 0, 1, 800)]
    [0.0, 0.2689, 0.5, 0.7311, 1.0]
    >>> sigmoid(Vector([0, 800]))  # of each entry
    Vector([0.5, 1.0])
    """
    z = checks.score(z)
    if isinstance(z, Matrix):
        return z.map(sigmoid)
    if z >= 0:
        return 1 / (1 + exp(-z))
    return exp(z) / (exp(z) + 1)  # the same, but exp(−z) could overflow


def hypothesis(theta: VectorLike, x: VectorLike | Number) -> float:
    """The probability that x is of class 1.

        h(x) = g(θᵀx)

    It is ½ on the boundary, where θᵀx = 0:

    >>> hypothesis([-3, 1], 3), round(hypothesis([-3, 1], 5), 4)
    (0.5, 0.8808)
    """
    theta, x = checks.example(theta, x)  # x gains x₀ = 1.
    return sigmoid(theta.dot(x))


def cost(theta: VectorLike, X: MatrixLike, y: VectorLike, lam: Number = 0) -> float:
    """The mean loss, plus a penalty on a large θ if λ > 0.

        J(θ) = 1/m · Σᵢ [ −y⁽ⁱ⁾·log h(x⁽ⁱ⁾) − (1 − y⁽ⁱ⁾)·log(1 − h(x⁽ⁱ⁾)) ]
               + λ/(2m) · (θ₁² + … + θₙ²)

    θ = 0 tosses a coin, which costs log 2. Being sure and wrong costs the size of the
    score:

    >>> round(cost([0, 0], [1, 2, 3, 4], [0, 0, 1, 1]), 4), cost([0, 800], [1], [0])
    (0.6931, 800.0)
    """
    theta, X, y, lam = checks.logistic(theta, X, y, lam)  # X gains its ones.
    m = len(y)
    losses = [loss(z, y_i) for z, y_i in zip(X @ theta, y)]
    return finite(sum(losses) / m + penalty(theta, lam) / (2 * m))


def gradient(
    theta: VectorLike, X: MatrixLike, y: VectorLike, lam: Number = 0
) -> Vector:
    """The slope of the cost along each θⱼ: linear regression's, with the new h.

        ∂J/∂θⱼ = 1/m · [ Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)·xⱼ⁽ⁱ⁾ + λθⱼ ],    without λθⱼ for j = 0

    >>> gradient([0, 0], [1, 2, 3, 4], [0, 0, 1, 1])  # (½·1 + ½·2 − ½·3 − ½·4) / 4
    Vector([0.0, -0.5])
    """
    theta, X, y, lam = checks.logistic(theta, X, y, lam)  # X gains its ones.
    m = len(y)
    errors = Vector([error(z, y_i) for z, y_i in zip(X @ theta, y)])
    return (X.T @ errors + lam * without_intercept(theta)) / m


def loss(z: Number, y: int) -> float:
    """What one example pays: −log of the probability given to its true class.

    >>> from math import log
    >>> z, y, h = 2, 0, sigmoid(2)
    >>> round(loss(z, y), 9), round(-y * log(h) - (1 - y) * log(1 - h), 9)
    (2.126928011, 2.126928011)

    Written that way it would fail for a large z: h rounds to 1, and log(0) does not
    exist. So the code uses the fact that 1 − g(z) = g(−z).
    """
    if y == 1:
        return -log_sigmoid(z)  # −log(h)
    return -log_sigmoid(-z)  # −log(1 − h)


def error(z: Number, y: int) -> float:
    """h − y, for one example. It too writes g(−z) for 1 − h."""
    if y == 1:
        return -sigmoid(-z)  # h − 1 = −(1 − h)
    return sigmoid(z)  # h − 0


def log_sigmoid(z: Number) -> float:
    """log g(z), from the two forms of g. log1p(a) is log(1 + a), even for a tiny a."""
    if z >= 0:
        return -log1p(exp(-z))
    return z - log1p(exp(z))


@dataclass(eq=False)
class LogisticRegression(Classifier):
    """Logistic regression, by Newton's method or by gradient descent.

    ``method`` is ``"newton"`` or ``"descent"``. The other settings, and the results,
    are those of :class:`~ngml.LinearRegression`. Newton's method needs about ten steps
    at any scale, and stops at ``max_steps`` or 200, whichever is less. Each costs m·n²,
    so with thousands of features, use descent. Like the normal equation, it warns of
    columns that depend on others.

    >>> model = LogisticRegression(lam=1).fit([1, 2, 3, 4], ["no", "no", "yes", "yes"])
    >>> round(model.theta_, 4), model.predict([0, 5])
    (Vector([-2.3957, 0.9583]), ['no', 'yes'])

    ``classes_`` lists your labels, and the last plays the part of y = 1. With three or
    more it is *one-vs-all*: one model for each class tells it from all the others.

    If some θ separates the classes and λ = 0, doubling it always lowers the cost. There
    is then no optimum, and ``fit`` ends with a :class:`~ngml.ConvergenceWarning`.

    λ plays the part of the SVM's 1/C: times m/λ, this cost is (1/λ) Σ loss + ½ Σ θⱼ².
    The losses differ in shape, so the two θ₁ are alike but not equal. Both shrink as
    λ grows:

    >>> from ngml import LinearSVM
    >>> x, y = [1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1]
    >>> for lam in (1, 30, 1000):
    ...     pair = LogisticRegression(lam=lam), LinearSVM(C=1 / lam)
    ...     print(lam, [round(model.fit(x, y).theta_[1], 3) for model in pair])
    1 [0.767, 0.667]
    30 [0.102, 0.233]
    1000 [0.003, 0.007]
    """

    method: str = "newton"
    alpha: Number | None = None
    max_steps: int = 10_000
    tolerance: float = 1e-9
    lam: Number = 0
    scale: bool = False

    _methods = ("newton", "descent")

    def fit(self, X: MatrixLike, y: VectorLike) -> LogisticRegression:
        """Find the θ of least :func:`~ngml.logistic.cost`. Returns the model.

        >>> round(LogisticRegression().fit([0, 0, 0, 1, 1], [0, 0, 1, 0, 1]).theta_, 3)
        Vector([-0.693, 0.693])
        """
        with fitting.all_or_nothing(self):
            X, y = fitting.training_set(self, X, y)  # y numbers the classes, from 0.
            if len(self.classes_) > 2:
                return one_vs_all(self, X, y)
            X, self.scaler_ = scale_if(self.scale, X)

            if self.method == "newton":
                theta = by_newton(X, y, self.lam, self.max_steps, self.tolerance)
                self.history_ = []
            else:
                run = gradient_descent(
                    lambda theta: cost(theta, X, y, self.lam),
                    lambda theta: gradient(theta, X, y, self.lam),
                    start=[0] * (X.shape[1] + 1),
                    alpha=self.alpha or safe_learning_rate(X, self.lam),
                    max_steps=self.max_steps,
                    tolerance=self.tolerance,
                    is_bottom=bottom_test(self, X, y),
                )
                theta, self.history_ = run.theta, run.history
                if self.tolerance > 0:
                    warn_if_separable(theta, X, y, self.lam)

            self.cost_ = cost(theta, X, y, self.lam)
            self.scaled_theta_ = theta
            self.theta_ = in_original_units(theta, self.scaler_)
        return self

    def predict(self, X: MatrixLike) -> list[Label]:
        """The likelier class for each example, in the caller's labels.

        >>> LogisticRegression(lam=1).fit([1, 2, 3, 4], [0, 0, 1, 1]).predict([2, 3])
        [0, 1]
        """
        X = fitting.new_examples(self, X)
        if len(self.classes_) > 2:
            return super().predict(X)  # The class with the highest score wins.
        predictions = []
        for x in scaled(X, self.scaler_):
            h = hypothesis(self.scaled_theta_, x)
            is_one = h > 0.5
            if h == 0.5:  # A score just below 0 rounds to this too, so ask the score.
                is_one = regression.hypothesis(self.scaled_theta_, x) >= 0
            predictions.append(self.classes_[1 if is_one else 0])
        return predictions

    def decision_function(self, X: MatrixLike) -> Matrix:
        """The score θᵀx of each example: a Vector, or for k > 2 classes m×k of them.

        >>> model = LogisticRegression(lam=1).fit([1, 2, 3, 4], [0, 0, 1, 1])
        >>> round(model.decision_function([0, 4]), 3)
        Vector([-2.396, 1.437])
        """
        X = fitting.new_examples(self, X)
        if len(self.classes_) > 2:
            return super().decision_function(X)  # one-vs-all
        X = scaled(X, self.scaler_)
        return Vector([regression.hypothesis(self.scaled_theta_, x) for x in X])

    def predict_proba(self, X: MatrixLike) -> Matrix:
        """The probabilities: a row for each example, and a column for each class.

        With three or more classes, one-vs-all's are rescaled to add up to 1.

        >>> model = LogisticRegression(lam=1).fit([1, 2, 3, 4], [0, 0, 1, 1])
        >>> print(round(model.predict_proba([2.5, 4]), 3))
        [  0.5    0.5]
        [0.192  0.808]
        """
        scores = self.decision_function(X)
        if len(self.classes_) == 2:
            return Matrix([[sigmoid(-z), sigmoid(z)] for z in scores])
        logarithms = [[log_sigmoid(z) for z in row] for row in scores]
        return Matrix([shares_from_logs(row) for row in logarithms])


# The rest of this file chooses α, and runs Newton's method. Both go by the curvature of
# the cost, which the notes do not cover.


def safe_learning_rate(X: Matrix, lam: Number) -> float:
    """An α with which descent cannot diverge.

    In the Hessian below, h·(1 − h) is at most ¼. So it is at most (¼·XᵀX + λL) / m: a
    quarter of linear regression's with 4λ. A quarter of the curvature allows 4α.
    """
    return 4 * regression.safe_learning_rate(X, 4 * lam)


def by_newton(
    X: Matrix, y: Vector, lam: Number, max_steps: int, tolerance: float
) -> Vector:
    """The θ of least cost, by Newton's method.

    To lessen rounding error, each feature first has its mean subtracted. That changes
    only θ₀, which ``conclude`` corrects. That also warns if there is no one best θ.
    """
    X_centred = centred(X)
    rule = NewtonRule(lambda t: cost(t, X_centred, y, lam), lam, max_steps, tolerance)
    theta = newtons_method(
        lambda theta: gradient(theta, X_centred, y, lam),
        lambda theta: hessian(theta, X_centred, lam),
        Vector([0.0] * (X.shape[1] + 1)),
        rule,
    )
    return rule.conclude(theta, X_centred, X, y)


def hessian(theta: Vector, X: Matrix, lam: Number) -> Matrix:
    """How fast each slope changes with each θⱼ.

        H = (XᵀWX + λL) / m

    W is diagonal. It holds each example's h·(1 − h), the slope of the sigmoid there.
    """
    X, lam = checks.curvature(X, lam)  # X gains its ones.
    m = len(X)
    weights = [sigmoid(z) * sigmoid(-z) for z in X @ theta]
    XWX = Matrix(cross_products(X.T.rows, weights))
    return (XWX + lam * penalty_matrix(X)) / m
