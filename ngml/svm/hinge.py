"""The SVM's hypothesis, cost and gradient, and why its margin is large.

As in logistic regression, each y is 0 or 1, and z = θᵀx is an example's score. The
notes use cost₁ and cost₀ without defining them; these are the usual ones. The
reasons are in the chapter "The large margin".
"""

from __future__ import annotations

from ngml import _checks as checks
from ngml.aliases import MatrixLike, Number, VectorLike
from ngml.errors import NgmlError
from ngml.linalg import Vector
from ngml.linalg.arithmetic import divide, finite
from ngml.logistic import score


def hypothesis(theta: VectorLike, x: VectorLike | Number) -> int:
    """The class of one example: the side of the boundary that it is on.

        h(x) = 1 if θᵀx ≥ 0, and otherwise 0

    >>> [hypothesis([-3, 1], x) for x in (1, 2, 3, 4, 5)]
    [0, 0, 1, 1, 1]
    """
    theta, x = checks.example(theta, x)
    return 1 if score(theta, x) >= 0 else 0


def cost1(z: Number) -> Number:
    """The cost of an example labelled 1, whose score is z. Its graph is a hinge.

        cost₁(z) = max(0, 1 − z)

    A score above 0 gets the class right, but only a score of 1 or more is free:

    >>> [cost1(z) for z in (-1, 0, 1, 2)]
    [2, 1, 0, 0]
    """
    z = checks.number(z, "z")
    return max(0, 1 - z)


def cost0(z: Number) -> Number:
    """The cost of an example labelled 0: the mirror image of :func:`cost1`.

        cost₀(z) = max(0, 1 + z)

    >>> [cost0(z) for z in (-2, -1, 0, 1)]
    [0, 0, 1, 2]
    """
    z = checks.number(z, "z")
    return max(0, 1 + z)


def cost(theta: VectorLike, X: MatrixLike, y: VectorLike, *, C: Number) -> Number:
    """C times the examples' hinge losses, plus half the squared length of θ₁ … θₙ.

        J(θ) = C · Σᵢ [ y⁽ⁱ⁾·cost₁(θᵀx⁽ⁱ⁾) + (1 − y⁽ⁱ⁾)·cost₀(θᵀx⁽ⁱ⁾) ]
               + ½ · (θ₁² + … + θₙ²)

    This is logistic regression's cost with the hinge loss, all multiplied by m/λ,
    which does not move the minimum. So the 1/m is gone, and C stands for 1/λ: the
    larger it is, the more a mistake matters. Here the scores are −2, −1, 0 and 2, and
    only the third example has a loss, so J = C·1 + ½·1²:

    >>> for C in (1, 100):
    ...     print(cost([-3, 1], [1, 2, 3, 5], [0, 0, 1, 1], C=C))
    3/2
    201/2

    An example of class 0 on the wrong side has a loss too. Here its score is 1:

    >>> print(cost([0, 1], [1], [0], C=10))  # 10·(1 + 1) + ½·1²
    41/2
    """
    theta, X, y, C = checks.matrices(theta, X, y, classes=True, C=C)
    scores = X.with_ones @ theta  # θᵀx for each example, which gets x₀ = 1
    losses = [y_i * cost1(z) + (1 - y_i) * cost0(z) for z, y_i in zip(scores, y)]
    squared_length = theta[1:].dot(theta[1:])
    return finite(C * sum(losses) + divide(squared_length, 2))


def gradient(theta: VectorLike, X: MatrixLike, y: VectorLike, *, C: Number) -> Vector:
    """The partial derivatives of the SVM's cost.

        ∂J/∂θ₀ = C · Σᵢ slope⁽ⁱ⁾
        ∂J/∂θⱼ = C · Σᵢ slope⁽ⁱ⁾·xⱼ⁽ⁱ⁾ + θⱼ,    for j = 1 … n

    An example's slope is that of its hinge, at its score. It is 0 if the example has no
    loss, and otherwise −1 for class 1 and +1 for class 0. A kink has no one slope, and
    taking 0 there is called using a *subgradient*. Below, only x = 3 has a loss:

    >>> gradient([-3, 1], [1, 2, 3, 5], [0, 0, 1, 1], C=10)  # 10·(−1)·(1, 3) + (0, 1)
    Vector([-10, -29])
    """
    theta, X, y, C = checks.matrices(theta, X, y, classes=True, C=C)
    X = X.with_ones
    slopes = Vector([hinge_slope(z, y_i) for z, y_i in zip(X @ theta, y)])
    return C * (X.T @ slopes) + without_intercept(theta)  # Xᵀ does each j's sum.


def hinge_slope(z: Number, y: int) -> Number:
    """How fast one example's loss changes with its score: its derivative.

    >>> [hinge_slope(z, 1) for z in (0.5, 1)], [hinge_slope(z, 0) for z in (-1, -0.5)]
    ([-1, 0], [0, 1])
    """
    if y == 1:
        return -1 if z < 1 else 0
    return 1 if z > -1 else 0


def without_intercept(theta: Vector) -> Vector:
    """θ with a 0 in the place of θ₀: the part that the penalty pulls on.

    >>> without_intercept(Vector([9, 1, 3]))
    Vector([0, 1, 3])
    """
    return Vector([0, *theta[1:]])


def projection(theta: VectorLike, x: VectorLike | Number) -> float:
    """p, the distance of x from the boundary: positive on the side of class 1.

        p = θᵀx / ‖θ‖,    where ‖θ‖ = √(θ₁² + … + θₙ²)

    With θ₀ = 0 the boundary passes through the origin, and p is the scalar projection
    of x on θ, as in the course. Then θᵀx = p‖θ‖:

    >>> projection([0, 3, 4], [2, 1])  # (6 + 4) / 5
    2.0

    The notes leave out θ₀. It moves the boundary away from the origin, and p is then
    measured from the boundary. Here θ₀ = −5 brings it nearer to x, by 5 / ‖θ‖ = 1:

    >>> projection([-5, 3, 4], [2, 1])
    1.0

    θ is perpendicular to the boundary. Any two points a and b on it both score 0, and
    subtracting one score from the other leaves (θ₁, …, θₙ)·(a − b) = 0:

    >>> a, b = Vector([3, -1]), Vector([-1, 2])
    >>> projection([-5, 3, 4], a), projection([-5, 3, 4], b), (a - b).dot([3, 4])
    (0.0, 0.0, 0)
    """
    theta, x = checks.example(theta, x)
    length = Vector(theta[1:]).norm()
    if length == 0:
        raise NgmlError("θ₁ … θₙ are all 0, so there is no boundary to measure from.")
    return finite(score(theta, x) / length)


def margin(theta: VectorLike, X: MatrixLike, y: VectorLike) -> float:
    """The distance from the boundary to the nearest example.

        margin = the least of: p where y = 1, and −p where y = 0

    It is negative if an example is misclassified.

    If the classes are separable and C is large, every loss is 0. So p‖θ‖ ≥ 1 for
    class 1, and p‖θ‖ ≤ −1 for class 0. All that is left to minimise is ‖θ‖, and a short
    θ needs a large p. Here are two boundaries, at x = 2.5 and x = 4, each with the
    shortest θ that has no loss. The margin is 1/‖θ‖, and the wider one costs less:

    >>> x, y = [0, 1, 2, 6, 7, 8], [0, 0, 0, 1, 1, 1]
    >>> for theta in [-5, 2.0], [-2, 0.5]:
    ...     print(margin(theta, x, y), cost(theta, x, y, C=1000))
    0.5 2.0
    2.0 0.125

    Now add an outlier, a 1 at x = 3. The wide boundary gets it wrong. That rules it out
    if C is large, but if C is small it is still the cheaper:

    >>> x, y = [*x, 3], [*y, 1]
    >>> for theta in [-5, 2.0], [-2, 0.5]:
    ...     print(margin(theta, x, y), [cost(theta, x, y, C=C) for C in (1000, 1)])
    0.5 [2.0, 2.0]
    -1.0 [1500.125, 1.625]
    """
    theta, X, y, _ = checks.matrices(theta, X, y, classes=True, lam=0)
    return min(distance(theta, x, y_i) for x, y_i in zip(X, y))


def distance(theta: Vector, x: Vector, y: int) -> float:
    """How far one example is from the boundary; negative if on the wrong side.

    >>> [distance(Vector([-3, 1]), Vector([5]), y) for y in (1, 0)]
    [2.0, -2.0]
    """
    p = projection(theta, x)
    return p if y == 1 else -p
