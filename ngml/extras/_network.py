"""A neural network with one hidden layer: logistic regression on features that it learns."""

import random
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt, tanh

from ngml import logistic
from ngml._base.advice import warn
from ngml.aliases import Number, Row, VectorLike
from ngml.errors import ConvergenceWarning
from ngml.estimator import Classifier
from ngml.linalg import Matrix, Vector
from ngml.optimize import gradient_descent
from ngml.regression import penalty
from ngml.svm.hinge import without_intercept


@dataclass(eq=False)
class NeuralNetwork(Classifier):
    """A neural network classifier with one hidden layer. It is slower to train than an SVM.

        aₖ = tanh(wₖᵀx),    h(x) = g(vᵀa),    with x₀ = a₀ = 1

    The cost is logistic regression's, and λ penalises every weight but the intercepts. It has many
    local minima, so there is no optimum to certify: descent takes exactly ``max_steps`` steps from
    random weights, and another ``seed`` ends elsewhere.

    :param hidden: the number of hidden units.
    :param alpha: the learning rate; None picks one that suits scaled features.

    After ``fit``: ``cost_``, ``history_``, and ``theta_``, which holds v and then each wₖ. All
    three refer to the scaled features if ``scale=True``.

    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]  # XOR
    >>> NeuralNetwork(hidden=4, max_steps=300).fit(X, y).predict(X)
    [0, 1, 1, 0]
    """

    hidden: int = 8
    lam: Number = 0
    seed: int = 0
    scale: bool = False
    alpha: Number | None = None
    max_steps: int = 1000

    def train(self, X: Matrix, y: Vector) -> None:
        """Descend from random weights.

        >>> len(NeuralNetwork(hidden=2, max_steps=1).fit([0, 1], [0, 1]).theta_)  # 3 + 2·2
        7
        """
        lam = float(self.lam)
        forward = lru_cache(1)(lambda theta: activations(theta, X))  # both functions need it
        run = gradient_descent(
            lambda theta: cost(theta, forward(theta), y, lam),
            lambda theta: backpropagate(theta, X, forward(theta), y, lam),
            random_start(self.hidden, X.shape[1], self.seed),
            alpha=self.alpha or 1 / (1 + lam / len(X)),
            max_steps=self.max_steps,
            tolerance=0,
        )
        self.theta_ = run.theta
        self.cost_ = float(run.cost)
        self.history_ = run.history
        if self.cost_ > 1.1 * min(step.cost for step in run.history):
            cause = "The network's cost ended above its lowest."
            warn(ConvergenceWarning(cause, lower_alpha="lower alpha", scale="scale the features"))

    def decision_value(self, x: Row) -> float:
        """The score vᵀa of one scaled example.

        >>> network = NeuralNetwork(hidden=2, max_steps=50).fit([-1, 1], [0, 1])
        >>> network.decision_value([-1]) < 0 < network.decision_value([1])
        True
        """
        a = activations(self.theta_, Matrix([x])).with_ones[0]
        return float(self.theta_[: len(a)].dot(a))


def random_start(hidden: int, n: int, seed: int) -> list[float]:
    """Units that start alike would stay alike, so the start is random."""
    generator = random.Random(int(seed))
    v = [generator.gauss(0, 1 / sqrt(hidden)) for _ in range(hidden + 1)]
    return v + [generator.gauss(0, 1 / sqrt(n + 1)) for _ in range(hidden * (n + 1))]


def unpack(theta: Vector, hidden: int) -> tuple[Vector, list[Vector]]:
    """Descent wants one vector. It holds the output's weights v, then each hidden unit's w."""
    width = (len(theta) - hidden - 1) // hidden
    return theta[: hidden + 1], [theta[i : i + width] for i in range(hidden + 1, len(theta), width)]


def activations(theta: Vector, X: Matrix) -> Matrix:
    """The forward pass: the hidden layer's view of each example."""
    _, W = unpack(theta, hidden=(len(theta) - 1) // (X.shape[1] + 2))
    return Matrix([list(map(tanh, X.with_ones @ w)) for w in W]).T


def cost(theta: Vector, A: Matrix, y: VectorLike, lam: float) -> float:
    """Logistic regression's cost on the activations A, plus the hidden layer's penalty."""
    v, W = unpack(theta, hidden=A.shape[1])
    return logistic.cost(v, A, y, lam) + float(sum(penalty(w.entries, lam) for w in W)) / (
        2 * len(A)
    )


def backpropagate(theta: Vector, X: Matrix, A: Matrix, y: VectorLike, lam: float) -> list[float]:
    """The gradient. Each unit has regression's formula, with the error that reaches that unit.

    Hidden unit k gets the output's error, times its weight vₖ, times the slope of tanh, 1 − aₖ².
    """
    v, W = unpack(theta, hidden=A.shape[1])
    errors = [logistic.sigmoid(z) - y_i for z, y_i in zip(A.with_ones @ v, y)]
    gradient = unit_gradient(v, A, errors, lam)
    for w, v_k, a_k in zip(W, v[1:], A.T.rows):
        errors_k = [error * v_k * (1 - a * a) for error, a in zip(errors, a_k)]
        gradient += unit_gradient(w, X, errors_k, lam)
    return gradient


def unit_gradient(w: Vector, X: Matrix, errors: list[float], lam: float) -> list[float]:
    return ((X.with_ones.T @ Vector(errors) + lam * without_intercept(w)) / len(X)).tolist()
