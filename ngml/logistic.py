"""Logistic regression: the probability of class 1, from the score z = θᵀx.

Like linear regression, it has a hypothesis, a cost and a gradient. But each y is now
0 or 1. The notes on SVMs take these as known, and change the cost. The reasons are in
the chapter "Logistic regression".
"""

from __future__ import annotations

from math import exp, log, log1p
from typing import overload

from ngml import _checks as checks
from ngml.aliases import MatrixLike, Number, Row, VectorLike
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import divide, finite, sumprod
from ngml.regression import penalty

__all__ = ["cost", "gradient", "hypothesis", "sigmoid"]


# These two only tell a type checker that a number gives a number.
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
    try:
        return 1 / (1 + exp(-z))
    except OverflowError:  # exp(−z) is so large that the 1 is nothing beside it.
        return exp(z)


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
    """The mean log loss, also called cross-entropy, plus the penalty if λ > 0.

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

    θⱼ changes the score z, which changes h, which changes the loss. By the chain rule,
    multiply those three slopes:

        ∂z/∂θⱼ = xⱼ
        ∂h/∂z = h·(1 − h)
        ∂loss/∂h = −y/h + (1 − y)/(1 − h) = (h − y) / (h·(1 − h))

    The h·(1 − h) cancels, and leaves (h − y)·xⱼ.

    >>> gradient([0, 0], [1, 2, 3, 4], [0, 0, 1, 1])  # (½·1 + ½·2 − ½·3 − ½·4) / 4
    Vector([0.0, -0.5])
    >>> gradient([0, 3], [0, 0], [0, 1], lam=4)  # Only the penalty is left: 4·3 / 2
    Vector([0.0, 6.0])
    """
    theta, X, y, lam = checks.problem(theta, X, y, lam, classes=True)
    m = len(y)
    errors = [hypothesis(theta, x) - y_i for x, y_i in zip(X, y)]
    derivatives = [divide(sum(errors), m)]
    for theta_j, column in zip(theta[1:], zip(*X)):  # A column has xⱼ of each example.
        total = sumprod(errors, column)  # the sum of the products error·xⱼ
        derivatives.append(divide(total + lam * theta_j, m))
    return Vector(derivatives)


def loss(theta: Row, x: Row, y: int) -> float:
    """One example's log loss: −log of the probability given to its true class.

    >>> [round(loss([0, 1], [2], y), 4) for y in (1, 0)]  # −log 0.8808, −log 0.1192
    [0.1269, 2.1269]

    That is the last line, and the ``if`` can be skipped. At a large score h rounds to
    1, and log(1 − h) does not exist. But 1 − g(z) is g(−z), so the loss can then be
    found from the score. That holds only as long as you have not changed h.

    >>> [f"{loss([0, 1], [50], y):.3g}" for y in (1, 0)]
    ['1.93e-22', '50']
    """
    h = hypothesis(theta, x)
    if not 0.001 < h < 0.999:  # Near 0 and 1, rounding spoils the logarithms.
        z = score(theta, x)
        if abs(h - sigmoid(z)) < 1e-15:  # h is g(z), so z gives the same loss.
            return -y * log_sigmoid(z) - (1 - y) * log_sigmoid(-z)
        checks.probability(h)
    return -y * log(h) - (1 - y) * log(1 - h)


# The rest of this file can be skipped.


def log_sigmoid(z: Number) -> float:
    """log g(z), even where g(z) is too near to 1, or to 0, for a float to show.

    >>> [round(log_sigmoid(z), 4) for z in (-800, -1, 0, 1)]
    [-800.0, -1.3133, -0.6931, -0.3133]
    """
    if z < 0:
        return z + log_sigmoid(-z)  # since g(z) = exp(z)·g(−z)
    return log1p(-sigmoid(-z))  # log1p(a) is log(1 + a), even for a tiny a.


def sigmoid_slope(z: Number) -> float:
    """The sigmoid's derivative, h·(1 − h). Newton's method needs it.

    >>> sigmoid_slope(0), round(sigmoid_slope(2), 3)  # ½·½, and 0.8808·0.1192
    (0.25, 0.105)
    """
    return sigmoid(z) * sigmoid(-z)  # g(−z) is 1 − h, even where h rounds to 1.
