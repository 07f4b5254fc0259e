"""Linear regression: predict a number by a straight line, or a plane.

There are m examples, of n features each. x⁽ⁱ⁾ is example i, and xⱼ⁽ⁱ⁾ its feature j.
X lists the examples, and y their targets. The parameters θ₀ … θₙ are the list
``theta``. As X, a flat list is several examples of one feature each. As x, it is one
example. Python counts from 0, so x₁ is ``x[0]``.

The running example is the notes' table, of one feature:

    x = 0, 1, 2, 3    and    y = 4, 7, 7, 8

The three formulas are one chain: the hypothesis h, the cost J as a sum of h's errors,
and the gradient as another such sum. The penalty λ (``lam``) is not in the notes, and
is 0 unless you give it. It keeps θ small, so that h follows the trend of the examples
and not their accidents. The reasons are in the chapters "Hypothesis and cost" and
"Gradient descent".
"""

from __future__ import annotations

from ngml import _checks as checks
from ngml.aliases import MatrixLike, Number, Row, VectorLike
from ngml.linalg import Vector
from ngml.linalg.arithmetic import divide, finite, sumprod
from ngml.optimize.learning_rate import max_learning_rate
from ngml.optimize.normal_equation import normal_equation

# The last two go beyond the notes. They have files of their own, and are offered here.
__all__ = ["cost", "gradient", "hypothesis", "max_learning_rate", "normal_equation"]


def hypothesis(theta: VectorLike, x: VectorLike | Number) -> Number:
    """The prediction for one example x.

        h(x) = θ₀ + θ₁x₁ + … + θₙxₙ

    The guess θ₀ = 2, θ₁ = 2 makes h = 2 + 2x.
    At x = 1 the table has y = 7, so the guess is off by 3:

    >>> hypothesis([2, 2], 1)
    4
    >>> hypothesis([80, 10, 5], [3, 2])  # two features: 80 + 10·3 + 5·2
    120
    """
    theta, x = checks.example(theta, x)
    h = theta[0]
    for theta_j, x_j in zip(theta[1:], x):
        h += theta_j * x_j
    return finite(h)


def cost(theta: VectorLike, X: MatrixLike, y: VectorLike, lam: Number = 0) -> Number:
    """Half the mean squared error, plus a penalty on a large θ if λ > 0.

        J(θ) = 1/(2m) · [ Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)² + λ·(θ₁² + … + θₙ²) ]

    h = 2 + 2x has the errors −2, −3, −1 and 0, so J = (4 + 9 + 1 + 0) / 8:

    >>> print(cost([2, 2], [0, 1, 2, 3], [4, 7, 7, 8]))
    7/4

    With λ = 3 the penalty is 3·2², so J = (14 + 12) / 8:

    >>> print(cost([2, 2], [0, 1, 2, 3], [4, 7, 7, 8], lam=3))
    13/4
    """
    theta, X, y, lam = checks.problem(theta, X, y, lam)
    m = len(y)
    errors = [hypothesis(theta, x) - y_i for x, y_i in zip(X, y)]
    sum_of_squares = sum([error * error for error in errors])
    return divide(sum_of_squares + penalty(theta, lam), 2 * m)


def gradient(
    theta: VectorLike, X: MatrixLike, y: VectorLike, lam: Number = 0
) -> Vector:
    """The partial derivatives of the cost. The square's 2 cancels the cost's ½.

        ∂J/∂θ₀ = 1/m · Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)
        ∂J/∂θⱼ = 1/m · [ Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)·xⱼ⁽ⁱ⁾ + λθⱼ ],    for j = 1 … n

    They come as a Vector, which is a list of numbers that prints as a column. Here they
    are (−2 − 3 − 1 + 0) / 4 and (−2·0 − 3·1 − 1·2 + 0·3) / 4:

    >>> print(gradient([2, 2], [0, 1, 2, 3], [4, 7, 7, 8]))
    [-3/2]
    [-5/4]

    ``zip(*X)`` turns the examples (1, 2) and (3, 4) into the columns (1, 3) and (2, 4).
    Here both errors are 1, and λθⱼ is 2·5 and then 0:

    >>> print(gradient([0, 5, 0], [[1, 2], [3, 4]], [4, 14], lam=2))
    [1]
    [7]
    [3]
    """
    theta, X, y, lam = checks.problem(theta, X, y, lam)
    m = len(y)
    errors = [hypothesis(theta, x) - y_i for x, y_i in zip(X, y)]
    derivatives = [divide(sum(errors), m)]
    for theta_j, column in zip(theta[1:], zip(*X)):  # A column has xⱼ of each example.
        total = sumprod(errors, column)  # the sum of the products error·xⱼ
        derivatives.append(divide(total + lam * theta_j, m))
    return Vector(derivatives)


def penalty(theta: Row, lam: Number) -> Number:
    """L2 regularisation: the penalty λ·(θ₁² + … + θₙ²), which leaves out θ₀.

    >>> penalty([9, 1, 3], lam=2)
    20
    """
    return sum([lam * theta_j * theta_j for theta_j in theta[1:]])
