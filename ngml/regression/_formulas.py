"""Linear regression's hypothesis, cost and gradient."""

from functools import lru_cache
from typing import Any

from ngml import _inputs
from ngml._inputs import Array, Number, Row, Rows
from ngml.linalg import Vector
from ngml.linalg._dot import divide, dot, transpose, whole
from ngml.optimize._descent import Cost, Gradient


def hypothesis(theta: Array, x: Array | Number) -> Any:
    r"""The prediction for one example x.

    .. math:: h_\theta(x) = \theta_0 + \theta_1 x_1 + \dots + \theta_n x_n = \theta^T x,
       \qquad x_0 = 1

    The guess θ₀ = 2, θ₁ = 2 (it is θ₁ that we choose, and not θ₁x) makes h = 2 + 2x.
    At x = 1 the table has y = 7, so the guess is off by 3:

    >>> hypothesis([2, 2], 1)
    4
    >>> hypothesis([80, 10, 5], [3, 2])  # two features: 80 + 10·3 + 5·2
    120
    """
    theta, x = _inputs.example(theta, x)
    return _inputs.finite(whole(dot(theta, x)), "The prediction")


def cost(theta: Array, X: Array, y: Array, lam: Number = 0) -> Any:
    r"""Half the mean squared error, plus a penalty on large slopes if λ > 0.

    .. math:: J(\theta) = \frac{1}{2m} \left[ \sum_{i=1}^m (h_\theta(x^{(i)}) - y^{(i)})^2
       + \lambda \sum_{j=1}^n \theta_j^2 \right]

    h = 2 + 2x has the errors −2, −3, −1 and 0, so J = (4 + 9 + 1 + 0) / 8:

    >>> print(cost([2, 2], [0, 1, 2, 3], [4, 7, 7, 8]))
    7/4
    """
    theta, X, y = _inputs.problem(theta, X, y)
    errors = errors_at(theta, X, y)
    J = cost_from(theta, errors, checked_lam(lam))
    return _inputs.finite(J, "The cost")


def gradient(theta: Array, X: Array, y: Array, lam: Number = 0) -> Vector:
    r"""The slope of the cost along each θⱼ. The square's 2 cancels the cost's ½.

    .. math:: \frac{\partial J}{\partial \theta_j} = \frac{1}{m} \left[ \sum_{i=1}^m
       (h_\theta(x^{(i)}) - y^{(i)})\, x_j^{(i)} + \lambda \theta_j \right],
       \qquad \text{without } \lambda \theta_j \text{ for } j = 0

    The same errors give (−2 − 3 − 1 + 0) / 4, and (−2·0 − 3·1 − 1·2 + 0·3) / 4:

    >>> print(gradient([2, 2], [0, 1, 2, 3], [4, 7, 7, 8]))
    [-3/2]
    [-5/4]
    """
    theta, X, y = _inputs.problem(theta, X, y)
    errors = errors_at(theta, X, y)
    return Vector(gradient_from(theta, errors, transpose(X), checked_lam(lam)))


# The formulas themselves. From here on the input has been checked, and each x starts with x₀ = 1.


def errors_at(theta: Row, X: Rows, y: Row) -> list[Any]:
    return [dot(theta, x) - y_i for x, y_i in zip(X, y)]


def cost_from(theta: Row, errors: Row, lam: Number) -> Any:
    m = len(errors)
    return divide(dot(errors, errors) + penalty(theta, lam), 2 * m)


def penalty(theta: Row, lam: Number) -> Any:
    return sum([lam * theta_j * theta_j for theta_j in theta[1:]])


def gradient_from(theta: Row, errors: Row, columns: Rows, lam: Number) -> list[Any]:
    m = len(errors)
    penalised = [0, *theta[1:]]
    return [divide(dot(errors, x_j) + lam * t, m) for x_j, t in zip(columns, penalised)]


def functions_of_theta(X: Rows, y: Row, lam: Number) -> tuple[Cost, Gradient]:
    """The cost and the gradient as descent wants them. At each θ they share the errors."""
    columns = transpose(X)
    errors = lru_cache(1)(lambda theta: errors_at(theta.tolist(), X, y))
    return (
        lambda theta: cost_from(theta.tolist(), errors(theta), lam),
        lambda theta: gradient_from(theta.tolist(), errors(theta), columns, lam),
    )


def checked_lam(lam: Number) -> Any:
    return _inputs.positive(lam, "lam", or_zero=True)
