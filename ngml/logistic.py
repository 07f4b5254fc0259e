"""Logistic regression: the probability of class 1, from the score z = θᵀx.

Like linear regression, it has a hypothesis, a cost and a gradient. But each y is now
0 or 1. At a first reading, follow ``method="descent"``.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import exp, log, log1p
from typing import overload

from ngml import _checks as checks
from ngml import regression
from ngml._review import minimum as review
from ngml.aliases import MatrixLike, Number, Row, VectorLike
from ngml.estimator import Classifier
from ngml.features import in_original_units
from ngml.linalg import Hessian, Matrix, Vector
from ngml.linalg.arithmetic import divide, finite, sumprod
from ngml.optimize.descent import Rate, gradient_descent
from ngml.optimize.newton import newtons_method
from ngml.regression import penalty, penalty_matrix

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
    if not isinstance(z, float):  # It is a Vector or a Matrix.
        return z.map(sigmoid)
    if z > -700:
        return 1 / (1 + exp(-z))
    return exp(z)  # Here exp(−z) would overflow, and the 1 is nothing beside it.


def score(theta: Row, x: Row) -> Number:
    """The score of one example. ``sumprod`` multiplies matching entries, and adds up.

        z = θᵀx = θ₀ + θ₁x₁ + … + θₙxₙ

    >>> score([-3, 1, 2], [5, 10])
    22
    """
    return finite(theta[0] + sumprod(theta[1:], x))


def hypothesis(theta: VectorLike, x: VectorLike | Number) -> float:
    """The probability that x is of class 1.

        h(x) = g(θᵀx)

    It is ½ on the boundary, where θᵀx = 0:

    >>> hypothesis([-3, 1], 3), round(hypothesis([-3, 1], 5), 4)
    (0.5, 0.8808)
    """
    theta, x = checks.example(theta, x)
    return sigmoid(score(theta, x))


def cost(theta: VectorLike, X: MatrixLike, y: VectorLike, lam: Number = 0) -> float:
    """The mean log loss (cross-entropy), plus L2 regularisation if λ > 0.

        J(θ) = 1/m · Σᵢ [ −y⁽ⁱ⁾·log h(x⁽ⁱ⁾) − (1 − y⁽ⁱ⁾)·log(1 − h(x⁽ⁱ⁾)) ]
               + λ/(2m) · (θ₁² + … + θₙ²)

    θ = 0 makes every probability ½, which costs log 2. Being sure and wrong costs the
    size of the score:

    >>> round(cost([0, 0], [1, 2, 3, 4], [0, 0, 1, 1]), 4), cost([0, 800], [1], [0])
    (0.6931, 800.0)
    >>> round(cost([0, 3], [0, 0, 0], [0, 1, 1], lam=2), 4)  # log 2 + 2/6 · 3²
    3.6931
    """
    theta, X, y, lam = checks.problem(theta, X, y, lam, classes=True)
    m = len(y)
    losses = [loss(theta, x, y_i) for x, y_i in zip(X, y)]
    return finite(sum(losses) / m + penalty(theta, lam) / (2 * m))


def gradient(
    theta: VectorLike, X: MatrixLike, y: VectorLike, lam: Number = 0
) -> Vector:
    """The partial derivatives of the cost. They have linear regression's form.

        ∂J/∂θ₀ = 1/m · Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)
        ∂J/∂θⱼ = 1/m · [ Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)·xⱼ⁽ⁱ⁾ + λθⱼ ],    for j = 1 … n

    >>> gradient([0, 0], [1, 2, 3, 4], [0, 0, 1, 1])  # (½·1 + ½·2 − ½·3 − ½·4) / 4
    Vector([0.0, -0.5])
    >>> gradient([0, 3], [0, 0], [0, 1], lam=4)  # Only the penalty is left: 4·3 / 2
    Vector([0.0, 6.0])
    """
    theta, X, y, lam = checks.problem(theta, X, y, lam, classes=True)
    m = len(y)
    errors = [error_of(theta, x, y_i) for x, y_i in zip(X, y)]
    derivatives = [divide(sum(errors), m)]
    for theta_j, column in zip(theta[1:], zip(*X)):  # A column has xⱼ of each example.
        total = sumprod(errors, column)  # the sum of the products error·xⱼ
        derivatives.append(divide(total + lam * theta_j, m))
    return Vector(derivatives)


def loss(theta: Row, x: Row, y: int) -> float:
    """One example's log loss: −log of the probability given to its true class.

    >>> [round(loss([0, 1], [2], y), 4) for y in (1, 0)]  # −log 0.8808, −log 0.1192
    [0.1269, 2.1269]

    At a large score h rounds to 1, and log(1 − h) does not exist. But 1 − g(z) is
    g(−z), so the loss can then be found from the score:

    >>> [f"{loss([0, 1], [50], y):.3g}" for y in (1, 0)]
    ['1.93e-22', '50']
    """
    h = hypothesis(theta, x)
    if 0.001 < h < 0.999:
        return -y * log(h) - (1 - y) * log(1 - h)
    z = score(theta, x)
    return -y * log_sigmoid(z) - (1 - y) * log_sigmoid(-z)


def error_of(theta: Row, x: Row, y: int) -> float:
    """One example's error, h − y.

    >>> [round(error_of([0, 1], [2], y), 4) for y in (1, 0)]  # h is 0.8808.
    [-0.1192, 0.8808]
    >>> f"{error_of([0, 1], [50], y=1):.3g}"  # Here h rounds to 1.
    '-1.93e-22'
    """
    h = hypothesis(theta, x)
    if y == 0 or h < 0.999:
        return h - y
    return -sigmoid(-score(theta, x))  # This is h − 1 too, and keeps its digits.


def log_sigmoid(z: Number) -> float:
    """log g(z), even where g(z) is too near to 1, or to 0, for a float to show.

    >>> [round(log_sigmoid(z), 4) for z in (-800, -1, 0, 1)]
    [-800.0, -1.3133, -0.6931, -0.3133]
    """
    if z < 0:
        return z + log_sigmoid(-z)  # since g(z) = exp(z)·g(−z)
    return log1p(-sigmoid(-z))  # log1p(a) is log(1 + a), even for a tiny a.


@dataclass(eq=False)
class LogisticRegression(Classifier):
    """Logistic regression, by Newton's method or by gradient descent.

    ``method`` is ``"newton"`` or ``"descent"``. The other settings, and the results,
    are those of :class:`~ngml.LinearRegression`. Newton's method needs about ten steps
    at any scale, and stops at ``max_steps`` or 200, whichever is less. Each costs m·n²,
    so with thousands of features, use descent. Like the normal equation, it warns of
    columns that are linearly dependent.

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
    alpha: Rate | None = None
    max_steps: int = 10_000
    tolerance: float = 1e-9
    lam: Number = 0
    scale: bool = False

    _methods = ("newton", "descent")

    def train(self, X: Matrix, y: Vector) -> None:
        """Find the θ of least :func:`~ngml.logistic.cost`.

        >>> x, y = [0, 0, 0, 1, 1], [0, 0, 1, 0, 1]  # The odds are 1:2, and then 1:1.
        >>> for method in ("newton", "descent"):
        ...     round(LogisticRegression(method).fit(x, y).theta_, 3)
        Vector([-0.693, 0.693])
        Vector([-0.693, 0.693])
        """

        def J(theta: Vector) -> float:
            return cost(theta, X, y, self.lam)

        def dJ(theta: Vector) -> Vector:
            return gradient(theta, X, y, self.lam)

        def H(theta: Vector) -> Hessian:
            return hessian(theta, X, self.lam)

        start = Vector([0.0] * (X.shape[1] + 1))
        self.method_, self.history_ = self.method, []
        if self.method == "descent":
            run = gradient_descent(
                J,
                dJ,
                start,
                alpha=self.alpha or safe_learning_rate(X, self.lam),
                max_steps=self.max_steps,
                tolerance=self.tolerance,
                is_bottom=review.proof(self, X, y, H, classes=True),
            )
            theta, self.history_, converged = run.theta, run.history, run.converged
        else:
            rule = review.NewtonRule(self, X, y)
            for step in newtons_method(J, dJ, H, start):
                if rule.says_stop(step):
                    break
            theta, converged = step.theta, rule.converged

        self.cost_ = J(theta)
        self.scaled_theta_ = theta
        self.theta_ = in_original_units(theta, self.scaler_)
        review.minimum(self, J, X, y, converged)  # It warns unless θ is J's minimum.

    def combine_models(self) -> None:
        """Add up the costs of one-vs-all's models, which all ran the same method.

        >>> LogisticRegression(lam=1).fit([0, 4, 8], ["a", "b", "c"]).method_
        'newton'
        """
        super().combine_models()
        self.method_ = self.method

    def decision_value(self, x: Row) -> float:
        """The score θᵀx of one scaled example.

        >>> model = LogisticRegression(lam=1).fit([1, 2, 3, 4], [0, 0, 1, 1])
        >>> round(model.decision_value([4]), 3)  # −2.3957 + 0.9583·4
        1.437
        """
        return float(score(self.scaled_theta_.entries, x))

    def classify(self, x: Row) -> int:
        """The likelier class of one scaled example: 0 or 1.

        >>> model = LogisticRegression(lam=1).fit([1, 2, 3, 4], [0, 0, 1, 1])
        >>> model.classify([2]), model.classify([3])
        (0, 1)
        """
        h = hypothesis(self.scaled_theta_, x)
        if h == 0.5:  # A score just below 0 rounds to this too, so ask the score.
            return super().classify(x)
        return 1 if h > 0.5 else 0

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
        return Matrix([softmax([log_sigmoid(z) for z in row]) for row in scores])


def softmax(logarithms: Row) -> list[float]:
    """Numbers rescaled to add up to 1. As logarithms, even tiny ones keep their ratio.

    >>> [round(share, 9) for share in softmax([-900, -900 + log(3)])]
    [0.25, 0.75]
    >>> softmax([0, -900])
    [1.0, 0.0]
    """
    sizes = [exp(a - max(logarithms)) for a in logarithms]
    return [size / sum(sizes) for size in sizes]


# Newton's method and the choice of α go by the curvature of the cost, which the course
# does not cover. That is the rest of this file.


def sigmoid_slope(z: Number) -> float:
    """The sigmoid's derivative, h·(1 − h). It is also the curvature of a loss.

    >>> sigmoid_slope(0), round(sigmoid_slope(2), 3)  # ½·½, and 0.8808·0.1192
    (0.25, 0.105)
    >>> f"{sigmoid_slope(50):.3g}"  # tiny, but not 0
    '1.93e-22'
    """
    h = sigmoid(min(z, -z))  # The slope is the same at both. A small h is more precise.
    return h * (1 - h)


def hessian(theta: Vector, X: Matrix, lam: Number) -> Hessian:
    """The Hessian: how fast each of the cost's derivatives changes with each θⱼ.

        H = (XᵀWX + λL) / m

    W is diagonal, and holds each example's h·(1 − h). At θ = 0 that is ¼, and so here
    H is [¼ ½; ½ 5]. ``solve(g)`` gives H⁻¹g:

    >>> H = hessian(Vector([0, 0]), Matrix([0, 4]), lam=6)
    >>> round(H.solve(Vector([0.75, 5.5])), 9)
    Vector([1.0, 1.0])
    """
    m = len(X)
    weights = [sigmoid_slope(score(theta.entries, x)) / m for x in X.rows]
    return Hessian(X, weights, lam / m * penalty_matrix(X.with_ones))


def safe_learning_rate(X: Matrix, lam: Number) -> float:
    """An α with which descent cannot diverge.

    h·(1 − h) is at most ¼. So the Hessian is at most (¼·XᵀX + λL) / m: a quarter of
    linear regression's with 4λ. A quarter of the curvature allows 4α.

    >>> round(safe_learning_rate(Matrix([-1, 1]), lam=3.5), 4)  # 1 / (¼ + 3.5/2)
    0.5
    """
    return 4 * regression.safe_learning_rate(X, 4 * lam)
