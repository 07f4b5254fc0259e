"""Logistic regression as a model, which runs the formulas of ``logistic.py``.

The reasons are in the chapter "Logistic regression".
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from math import exp

from ngml import logistic
from ngml.aliases import MatrixLike, Number, Row
from ngml.estimator import Classifier
from ngml.linalg import Matrix, Vector
from ngml.logistic import log_sigmoid, score, sigmoid, sigmoid_slope
from ngml.models import _review as review
from ngml.models._hessian import Hessian
from ngml.optimize import learning_rate
from ngml.optimize.descent import Rate, Step, gradient_descent
from ngml.optimize.newton import newtons_method
from ngml.optimize.normal_equation import penalty_matrix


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
        """Find the θ of least :func:`~ngml.logistic.cost`, by the ``method``.

        >>> LogisticRegression(lam=1).fit([1, 2, 3, 4], [0, 0, 1, 1]).method_
        'newton'
        """
        self.method_ = self.method
        if self.method == "descent":
            self.train_by_descent(X, y)
        else:
            self.train_by_newtons_method(X, y)

    def train_by_descent(self, X: Matrix, y: Vector) -> None:
        """Descend from θ = 0, until a proof shows that θ is at the minimum.

        >>> x, y = [0, 0, 0, 1, 1], [0, 0, 1, 0, 1]  # The odds are 1:2, and then 1:1.
        >>> round(LogisticRegression("descent").fit(x, y).theta_, 3)  # ∓log 2
        Vector([-0.693, 0.693])
        """
        lam = self.lam
        proof = review.LogisticProof(
            lambda theta: hessian(theta, X, lam), X, y, lam, self.tolerance
        )
        run = gradient_descent(
            cost=lambda theta: logistic.cost(theta, X, y, lam),
            gradient=lambda theta: logistic.gradient(theta, X, y, lam),
            start=[0] * (X.shape[1] + 1),
            alpha=self.alpha or safe_learning_rate(X, lam),
            max_steps=self.max_steps,
            tolerance=self.tolerance,
            is_bottom=proof,
        )
        self.history_: list[Step] = run.history
        self._keep(run.theta, run.cost)
        if self.tolerance == 0:  # Nothing was to be judged.
            return
        if review.has_minimum(run.theta, X, y, lam) and run.converged and proof.holds():
            self._check(X, y, match=review.MATCH)

    def train_by_newtons_method(self, X: Matrix, y: Vector) -> None:
        """Take Newton's steps from θ = 0, until they promise no more saving.

        >>> x, y = [0, 0, 0, 1, 1], [0, 0, 1, 0, 1]  # The odds are 1:2, and then 1:1.
        >>> round(LogisticRegression("newton").fit(x, y).theta_, 3)  # ∓log 2
        Vector([-0.693, 0.693])
        """
        lam = self.lam

        @lru_cache(maxsize=1)  # The rule and the first step both need H at the start.
        def H(theta: Vector) -> Hessian:
            return hessian(theta, X, lam)

        start = Vector([0.0] * (X.shape[1] + 1))
        rule = review.NewtonRule(H(start), X, y, lam, self.max_steps, self.tolerance)
        steps = newtons_method(
            cost=lambda theta: logistic.cost(theta, X, y, lam),
            gradient=lambda theta: logistic.gradient(theta, X, y, lam),
            hessian=H,
            theta=start,
        )
        for step in steps:
            if rule.says_stop(step):
                break
        self.history_ = []
        self._keep(step.theta, step.cost)
        if review.has_minimum(step.theta, X, y, lam) and rule.converged:
            self._check(X, y, descent=review.DESCEND)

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
        h = logistic.hypothesis(self.scaled_theta_, x)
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

    def _keep(self, theta: Vector, J: Number) -> None:
        self.scaled_theta_ = theta
        self.theta_ = review.checked_in_original_units(theta, self.scaler_)
        self.cost_ = float(J)

    def _check(self, X: Matrix, y: Vector, **remedies: str) -> None:
        """Warn if another θ costs less, as one may after a change to the formulas."""

        def J(theta: Vector) -> float:
            return logistic.cost(theta, X, y, self.lam)

        scores = review.classifier_scores(X)
        review.warn_unless_minimum(
            J, self.scaled_theta_, self.cost_, scores, self.tolerance, **remedies
        )


def softmax(logarithms: Row) -> list[float]:
    """Numbers rescaled to add up to 1. As logarithms, even tiny ones keep their ratio.

    >>> from math import log
    >>> [round(share, 9) for share in softmax([-900, -900 + log(3)])]
    [0.25, 0.75]
    """
    sizes = [exp(a - max(logarithms)) for a in logarithms]
    return [size / sum(sizes) for size in sizes]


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
    return 4 * learning_rate.safe_learning_rate(X, 4 * lam)
