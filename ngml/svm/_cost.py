"""The SVM's hypothesis, cost and gradient."""

from typing import Any

from ngml import _inputs, regression
from ngml._inputs import Array, Number
from ngml.linalg import Vector
from ngml.linalg._dot import divide, dot, has_floats, transpose, whole


def hypothesis(theta: Array, x: Array | Number) -> int:
    r"""The class of one example: the side of the boundary that it is on.

    .. math:: h_\theta(x) = \begin{cases} 1 & \text{if } \theta^T x \ge 0 \\
       0 & \text{otherwise} \end{cases}

    >>> [hypothesis([-3, 1], x) for x in (1, 2, 3, 4, 5)]
    [0, 0, 1, 1, 1]
    """
    return 1 if regression.hypothesis(theta, x) >= 0 else 0


def cost1(z: Number) -> Any:
    r"""The cost of an example labelled 1, whose score is z.

    .. math:: \mathrm{cost}_1(z) = \max(0,\ 1 - z)

    A score above 0 gets the class right, but only a score of 1 or more is free:

    >>> [cost1(z) for z in (-1, 0, 1, 2)]
    [2, 1, 0, 0]
    """
    z = _inputs.number(z, "z")
    return max(0, 1 - z)


def cost0(z: Number) -> Any:
    r"""The cost of an example labelled 0, whose score is z: the mirror image of :func:`cost1`.

    .. math:: \mathrm{cost}_0(z) = \max(0,\ 1 + z)

    >>> [cost0(z) for z in (-2, -1, 0, 1)]
    [0, 0, 1, 2]
    """
    z = _inputs.number(z, "z")
    return max(0, 1 + z)


def cost(theta: Array, X: Array, y: Array, *, C: Number) -> Any:
    r"""C times the examples' costs, plus half the squared length of θ₁ … θₙ.

    .. math:: J(\theta) = C \sum_{i=1}^m \left[ y^{(i)} \mathrm{cost}_1(\theta^T x^{(i)})
       + (1 - y^{(i)})\, \mathrm{cost}_0(\theta^T x^{(i)}) \right]
       + \frac{1}{2} \sum_{j=1}^n \theta_j^2

    There is no 1/m, since a constant factor does not move the minimum. C acts like 1/λ: the
    larger it is, the more a mistake matters. Here the scores are −2, −1, 0 and 2, and only the
    third example pays, so J = C·1 + ½·1²:

    >>> for C in (1, 100):
    ...     print(cost([-3, 1], [1, 2, 3, 5], [0, 0, 1, 1], C=C))
    3/2
    201/2
    """
    theta, X, y = _inputs.problem(theta, X, y)
    C, y = _inputs.positive(C, "C"), _inputs.zero_one(y)
    scores = [dot(theta, x) for x in X]
    mistakes = sum(y_i * cost1(z) + (1 - y_i) * cost0(z) for z, y_i in zip(scores, y))
    J = C * mistakes + divide(dot(theta[1:], theta[1:]), 2)
    return _inputs.finite(float(J) if has_floats([scores]) else whole(J), "The cost")


def gradient(theta: Array, X: Array, y: Array, *, C: Number) -> Vector:
    r"""The slope of the cost along each θⱼ.

    .. math:: \frac{\partial J}{\partial \theta_j} = C \sum_{i=1}^m s^{(i)} x_j^{(i)} + \theta_j,
       \qquad \text{without } \theta_j \text{ for } j = 0

    The slope s of an example's cost is −1 where cost₁ is above 0, +1 where cost₀ is, and otherwise
    0. At the kink there is no one slope; this takes 0, which makes it a *subgradient*.

    >>> gradient([-3, 1], [1, 2, 3, 5], [0, 0, 1, 1], C=10)  # 10·(−1)·(1, 3) + (0, 1)
    Vector([-10, -29])
    """
    theta, X, y = _inputs.problem(theta, X, y)
    C, y = _inputs.positive(C, "C"), _inputs.zero_one(y)
    slopes = [_slope(dot(theta, x), y_i) for x, y_i in zip(X, y)]
    penalised = [0, *theta[1:]]
    return Vector([C * dot(slopes, x_j) + t for x_j, t in zip(transpose(X), penalised)])


def _slope(z: Number, y: int) -> int:
    if y == 1:
        return -1 if z < 1 else 0
    return 1 if z > -1 else 0
