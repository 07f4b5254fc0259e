"""A neural network with one hidden layer: logistic regression on features that it learns."""

import random
from dataclasses import dataclass
from functools import lru_cache
from math import log, sqrt, tanh

from ngml import _inputs, logistic
from ngml._inputs import Number, Row, Rows
from ngml.errors import ConvergenceWarning, _warn
from ngml.estimator import Classifier, _Training
from ngml.linalg._dot import dot, transpose
from ngml.optimize import gradient_descent
from ngml.regression._formulas import checked_lam, gradient_from, penalty


@dataclass(eq=False)
class NeuralNetwork(Classifier):
    r"""A classifier that suits most sizes of problem, but is slower to train than an SVM.

    .. math:: a_k = \tanh(w_k^T x), \qquad h(x) = g(v^T a), \qquad x_0 = a_0 = 1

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

    def _learn(self, training: _Training, y: list[int]) -> None:
        hidden, lam = _inputs.count(self.hidden, "hidden"), float(checked_lam(self.lam))
        X = [[1.0, *x] for x in training.X]
        generator, width = random.Random(_inputs.count(self.seed, "seed", least=0)), len(X[0])
        # Units that start alike would stay alike, so the start is random.
        start = [generator.gauss(0, 1 / sqrt(hidden)) for _ in range(hidden + 1)]
        start += [generator.gauss(0, 1 / sqrt(width)) for _ in range(hidden * width)]
        forward = lru_cache(1)(lambda theta: activations(theta.tolist(), X))  # both need it
        run = gradient_descent(
            lambda theta: cost(theta.tolist(), forward(theta), y, lam),
            lambda theta: backpropagate(theta.tolist(), X, forward(theta), y, lam),
            start,
            alpha=1 / (1 + lam / len(X)) if self.alpha is None else self.alpha,
            max_steps=self.max_steps,
            tolerance=0,
        )
        self.theta_, self.cost_, self.history_ = run.theta, float(run.cost), run.history
        unsteady = run.cost > 1.1 * min(step.cost for step in run.history)
        poor = run.cost > log(2) / 2  # log 2 is the cost of tossing a coin
        if (unsteady or poor) and not self.scale and max(max(map(abs, x)) for x in X) > 10:
            _warn("The network has learned little: large features make tanh flat. Use scale=True.")
        elif unsteady:
            _warn("The network's cost ended above its lowest. Lower alpha.", ConvergenceWarning)

    def _scores(self, X: Rows) -> list[float]:
        theta = self.theta_.tolist()
        v, _ = unpack(theta, len(X[0]) + 1)
        return [dot(v, a) for a in activations(theta, [[1.0, *x] for x in X])]


def unpack(theta: Row, width: int) -> tuple[Row, Rows]:
    """Descent wants one list. It holds the output's weights v, then each hidden unit's w."""
    hidden = (len(theta) - 1) // (width + 1)
    return theta[: hidden + 1], [theta[i : i + width] for i in range(hidden + 1, len(theta), width)]


def activations(theta: Row, X: Rows) -> Rows:
    """The forward pass: the hidden layer's view of each example."""
    _, W = unpack(theta, len(X[0]))
    return [[1.0, *[tanh(dot(w, x)) for w in W]] for x in X]


def cost(theta: Row, A: Rows, y: Row, lam: float) -> float:
    """Logistic regression's cost on the activations A, plus the hidden layer's penalty."""
    hidden = len(A[0]) - 1
    v, W = unpack(theta, (len(theta) - hidden - 1) // hidden)
    hidden_penalty = sum(penalty(w, lam) for w in W)
    return logistic._cost(v, A, y, lam) + float(hidden_penalty) / (2 * len(A))


def backpropagate(theta: Row, X: Rows, A: Rows, y: Row, lam: float) -> list[float]:
    """The gradient. Each unit has regression's formula, with the error that reaches that unit.

    Hidden unit k gets the output's error, times its weight vₖ, times the slope of tanh, 1 − aₖ².
    """
    (v, W), columns, units = unpack(theta, len(X[0])), transpose(X), transpose(A)
    errors = logistic._errors(v, A, y)
    slopes = gradient_from(v, errors, units, lam)
    for w, v_k, a_k in zip(W, v[1:], units[1:]):
        errors_k = [error * v_k * (1 - a * a) for error, a in zip(errors, a_k)]
        slopes += gradient_from(w, errors_k, columns, lam)
    return slopes
