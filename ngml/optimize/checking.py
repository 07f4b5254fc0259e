"""Gradient checking: a slow way to the gradient, which needs nothing but the cost.

This goes beyond the notes. The reasons are in the chapter "Gradient descent".
"""

from __future__ import annotations

from collections.abc import Callable

from ngml import _checks as checks
from ngml.aliases import Number, VectorLike
from ngml.linalg import Vector


def numerical_gradient(
    cost: Callable[[Vector], Number], theta: VectorLike, epsilon: float = 1e-4
) -> Vector:
    """Estimate each derivative from the cost a little to either side of θ.

        ∂J/∂θⱼ ≈ ( J(θ with θⱼ + ε) − J(θ with θⱼ − ε) ) / 2ε

    Use it to check a gradient that you have derived. The two should agree to several
    digits. It needs two costs for each parameter, so it is too slow to train with.

    >>> from ngml import regression
    >>> x, y = [0, 1, 2, 3], [4, 7, 7, 8]
    >>> def J(theta): return regression.cost(theta, x, y)
    >>> round(numerical_gradient(J, [2, 2]), 6), regression.gradient([2.0, 2.0], x, y)
    (Vector([-1.5, -1.25]), Vector([-1.5, -1.25]))

    The estimate is exact for a parabola, and otherwise out by a multiple of ε². For
    J = θ³ at θ = 1 the derivative is 3, and ε = ½ gives (27/8 − 1/8) / 1:

    >>> numerical_gradient(lambda theta: theta[0] ** 3, [1], epsilon=0.5)
    Vector([3.25])

    Too small an ε loses the difference in rounding error. So for a θⱼ that is larger
    than 1, ε is taken as a share of it.

    >>> numerical_gradient(lambda theta: theta[0] ** 3, [4], epsilon=0.5)  # (6³−2³)/4
    Vector([52.0])
    """
    theta = checks.in_floats(checks.vector(theta, "theta"))
    epsilon = checks.setting(epsilon=epsilon)
    derivatives = []
    for j, theta_j in enumerate(theta):
        step = epsilon * max(1, abs(theta_j))
        above = float(cost(moved(theta, j, step)))
        below = float(cost(moved(theta, j, -step)))
        derivatives.append((above - below) / (2 * step))
    return Vector(derivatives)


def moved(theta: Vector, j: int, step: float) -> Vector:
    """θ with this step added to θⱼ alone.

    >>> moved(Vector([2.0, 2.0]), 1, 0.5)
    Vector([2.0, 2.5])
    """
    entries = theta.tolist()
    entries[j] += step
    return Vector(entries)
