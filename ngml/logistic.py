"""Logistic regression: the probability of class 1, from a linear score.

=============================  ==================================================
:func:`sigmoid`                from a score to a probability
:func:`hypothesis`             the probability for one example
:func:`cost`                   how surprised the model is by the labels
:func:`gradient`               which way the cost rises
:class:`LogisticRegression`    all of it, behind ``fit`` and ``predict``
=============================  ==================================================
"""

from dataclasses import dataclass
from itertools import islice
from math import exp, inf, log1p

from ngml import _inputs, regression
from ngml._inputs import Array, Number, Row, Rows
from ngml.errors import ConvergenceWarning, _warn
from ngml.estimator import Classifier, _Training
from ngml.linalg import Matrix, Vector
from ngml.linalg._dot import cross_products, dot, transpose
from ngml.linalg._symmetric import Cholesky
from ngml.optimize import Step
from ngml.optimize._descent import descend, warn_unfinished
from ngml.optimize._newton import newton_steps
from ngml.regression import normal_equation
from ngml.regression._formulas import checked_lam, gradient_from, penalty
from ngml.regression._learning_rate import safe_rate
from ngml.regression._model import check_settings

__all__ = ["LogisticRegression", "cost", "gradient", "hypothesis", "sigmoid"]

_MOST_NEWTON_STEPS = 200


def sigmoid(z: Number) -> float:
    r"""Squeeze a score into the range 0 to 1.

    .. math:: g(z) = \frac{1}{1 + e^{-z}} = \frac{e^z}{e^z + 1}

    Of the two forms, the one with the negative exponent cannot overflow:

    >>> [round(sigmoid(z), 4) for z in (-800, -1, 0, 1, 800)]
    [0.0, 0.2689, 0.5, 0.7311, 1.0]
    """
    return _sigmoid(_inputs.number(z, "z"))


def hypothesis(theta: Array, x: Array | Number) -> float:
    r"""The probability that x is of class 1.

    .. math:: h_\theta(x) = g(\theta^T x)

    It is ½ on the boundary, where θᵀx = 0:

    >>> hypothesis([-3, 1], 3), round(hypothesis([-3, 1], 5), 4)
    (0.5, 0.8808)
    """
    return sigmoid(regression.hypothesis(theta, x))


def cost(theta: Array, X: Array, y: Array, lam: Number = 0) -> float:
    r"""The mean of −log(the probability given to the true label), plus the penalty.

    .. math:: J(\theta) = -\frac{1}{m} \sum_{i=1}^m \left[ y^{(i)} \log h_\theta(x^{(i)})
       + (1 - y^{(i)}) \log (1 - h_\theta(x^{(i)})) \right]
       + \frac{\lambda}{2m} \sum_{j=1}^n \theta_j^2

    θ = 0 tosses a coin, which costs log 2. Being sure and wrong costs the size of the score:

    >>> round(cost([0, 0], [1, 2, 3, 4], [0, 0, 1, 1]), 4), cost([0, 800], [1], [0])
    (0.6931, 800.0)
    """
    theta, X, y = _inputs.problem(theta, X, y)
    return float(_inputs.finite(_cost(theta, X, _inputs.zero_one(y), checked_lam(lam)), "J"))


def gradient(theta: Array, X: Array, y: Array, lam: Number = 0) -> Vector:
    r"""The slope of the cost along each θⱼ: linear regression's formula, with the new h.

    .. math:: \frac{\partial J}{\partial \theta_j} = \frac{1}{m} \left[ \sum_{i=1}^m
       (h_\theta(x^{(i)}) - y^{(i)})\, x_j^{(i)} + \lambda \theta_j \right],
       \qquad \text{without } \lambda \theta_j \text{ for } j = 0

    >>> gradient([0, 0], [1, 2, 3, 4], [0, 0, 1, 1])  # (½·1 + ½·2 − ½·3 − ½·4) / 4
    Vector([0.0, -0.5])
    """
    theta, X, y = _inputs.problem(theta, X, y)
    errors = _errors(theta, X, _inputs.zero_one(y))
    return Vector(gradient_from(theta, errors, transpose(X), checked_lam(lam)))


# The formulas themselves. From here on the input has been checked, and each x starts with x₀ = 1.


def _sigmoid(z: float) -> float:
    return 1 / (1 + exp(-z)) if z >= 0 else exp(z) / (exp(z) + 1)


def _loss(z: float, y: int) -> float:
    """−log g(z) if y is 1, and −log g(−z) if y is 0, arranged so that it never takes log 0."""
    wrong_by = -z if y else z
    return max(wrong_by, 0) + log1p(exp(-abs(wrong_by)))


def _cost(theta: Row, X: Rows, y: Row, lam: Number) -> float:
    m = len(X)
    losses = [_loss(dot(theta, x), y_i) for x, y_i in zip(X, y)]
    return float(sum(losses) / m + penalty(theta, lam) / (2 * m))


def _errors(theta: Row, X: Rows, y: Row) -> list[float]:
    """h − y. For y = 1 that is −g(−z), which keeps its digits when h is nearly 1."""
    return [-_sigmoid(-dot(theta, x)) if y_i else _sigmoid(dot(theta, x)) for x, y_i in zip(X, y)]


def _hessian(errors: Row, columns: Rows, lam: float) -> Rows:
    """(XᵀWX + λL) / m, where an example's weight is h(1 − h): the unsure ones bend the cost."""
    m = len(errors)
    H = cross_products(columns, [abs(e) * (1 - abs(e)) / m for e in errors])
    for j in range(1, len(H)):
        H[j][j] += lam / m
    return H


@dataclass(eq=False)
class LogisticRegression(Classifier):
    """Logistic regression, by Newton's method or, with ``method="descent"``, by gradient descent.

    The settings and results are those of :class:`~ngml.LinearRegression`. Newton's method needs
    about ten steps at any scale (it takes 200 at most), but each costs m·n²: with thousands of
    features, use descent. Like the normal equation, it warns of columns that depend on others.

    >>> model = LogisticRegression(lam=1).fit([1, 2, 3, 4], ["no", "no", "yes", "yes"])
    >>> round(model.theta_, 4), model.predict([0, 5])
    (Vector([-2.3957, 0.9583]), ['no', 'yes'])

    If a boundary separates the classes and λ = 0, a longer θ is always cheaper. There is then no
    optimum, and ``fit`` ends with a :class:`~ngml.ConvergenceWarning`.

    λ plays the part of the SVM's 1/C: times m/λ, this cost is (1/λ) Σ loss + ½ Σ θⱼ². The losses
    differ in shape, so the two slopes are alike but not equal. Both shrink as λ grows:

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

    def _learn(self, training: _Training, y: list[int]) -> None:
        _inputs.choice(self.method, "method", "newton", "descent")
        check_settings(self)
        X, lam = [[1.0, *x] for x in training.X], float(self.lam)
        self.history_: list[Step] = []
        self._set_theta(self._newton(X, y, lam) if self.method == "newton" else self._descend(X, y))
        self.cost_ = _cost(self._theta, X, y, lam)

    def _descend(self, X: Rows, y: Row) -> Row:
        columns, lam = transpose(X), float(self.lam)
        # h(1 − h) is at most ¼, so this cost bends at most a quarter as much as regression's.
        alpha = self.alpha or 4 * safe_rate(X, columns, 4 * lam)

        def slopes(theta: Vector) -> Row:
            plain = theta.tolist()
            return gradient_from(plain, _errors(plain, X, y), columns, lam)

        def J(theta: Vector) -> float:
            return _cost(theta.tolist(), X, y, lam)

        run = descend(J, slopes, [0] * len(columns), alpha, self.max_steps, self.tolerance)
        self.history_, theta = run.history, run.theta.tolist()
        if self.tolerance and lam == 0 and _separates(theta, X, y):
            _warn_separable("separable")
        elif self.tolerance and not run.converged:
            warn_unfinished(run, alpha)
        return theta

    def _newton(self, raw: Rows, y: Row, lam: float) -> Row:
        means = [0.0, *(sum(column) / len(raw) for column in transpose(raw)[1:])]
        X = [[x_j - c for x_j, c in zip(x, means)] for x in raw]  # moves only θ₀, and saves digits
        columns = transpose(X)

        def derivatives(theta: Row) -> tuple[list[float], Rows]:
            errors = _errors(theta, X, y)
            return gradient_from(theta, errors, columns, lam), _hessian(errors, columns, lam)

        theta = before = [0.0] * len(columns)
        steps = newton_steps(lambda theta: _cost(theta, X, y, lam), derivatives, theta)
        left = inf  # the share of the cost that the last step could still save
        for after, J, promised in islice(steps, min(self.max_steps, _MOST_NEWTON_STEPS)):
            before, theta, left = theta, after, promised / J if J else 0
            if left <= max(self.tolerance**1.5, 1e-20) or (lam == 0 and J < 1e-9):
                break
        result = [theta[0] - dot(theta, means), *theta[1:]]
        if lam == 0 and _separates(theta, X, y):
            _warn_separable("separable")
            return result
        if self.tolerance and left > max(self.tolerance**1.5, 1e-20):
            _warn("Newton's method has not converged. Raise max_steps or lam.", ConvergenceWarning)
        elif lam == 0 and left < 1e-9 and max(abs(dot(theta, x) - dot(before, x)) for x in X) > 0.5:
            _warn_separable("partly separable")  # the cost has settled, yet some scores still grow
        if _is_flat_somewhere(_hessian([0.5] * len(X), columns, lam)):
            # Other θ give the same scores. This finds the shortest, and names the columns at fault.
            return normal_equation([x[1:] for x in raw], [dot(theta, x) for x in X]).tolist()
        return result

    def predict_proba(self, X: Array) -> Matrix:
        """The probabilities: a row for each example, and a column for each of ``classes_``.

        With three or more classes, the one-vs-all probabilities are rescaled to add up to 1.

        >>> model = LogisticRegression(lam=1).fit([1, 2, 3, 4], [0, 0, 1, 1])
        >>> print(round(model.predict_proba([2.5, 4]), 3))
        [  0.5    0.5]
        [0.192  0.808]
        """
        scores = self.decision_function(X).tolist()
        if len(self.classes_) == 2:
            return Matrix([[_sigmoid(-z), _sigmoid(z)] for z in scores])
        return Matrix([_shares([-_loss(z, 1) for z in row]) for row in scores])


def _shares(logarithms: list[float]) -> list[float]:
    """Each probability over their sum. Working from logarithms, even tiny ones keep their ratio."""
    sizes = [exp(a - max(logarithms)) for a in logarithms]
    return [size / sum(sizes) for size in sizes]


def _is_flat_somewhere(H: Rows) -> bool:
    """Is some direction's curvature lost in rounding? Then columns depend on each other."""
    pivots = Cholesky(H).diagonal
    return any(d == inf or d * d < 1e-13 * H[j][j] for j, d in enumerate(pivots))


def _separates(theta: Row, X: Rows, y: Row) -> bool:
    return all(dot(theta, x) * (2 * y_i - 1) > 0 for x, y_i in zip(X, y))


def _warn_separable(how: str) -> None:
    _warn(
        f"The data is {how}, so with lam=0 the cost has no minimum: θ could grow for ever. The "
        "classes can be used, but the probabilities are too sure. Set lam above 0.",
        ConvergenceWarning,
    )
