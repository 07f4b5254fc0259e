"""Training an SVM the course's way: gradient descent on its cost J."""

from __future__ import annotations

from functools import lru_cache
from itertools import islice

from ngml.aliases import Number
from ngml.linalg import Matrix, Vector
from ngml.optimize import Step, descend
from ngml.svm.hinge import cost, gradient


def descent(X: Matrix, y: Vector, C: Number, steps: int = 5000) -> list[Step]:
    """Gradient descent on the SVM's cost, with a learning rate that falls.

        α = 0.998ᵏ / max(1, ‖gradient‖),    at step k

    The slope of a hinge does not shrink near its kink, as a parabola's does near its
    minimum. So with a fixed α, θ would zigzag across the kinks for ever. Even now the
    cost rises on some steps, and so the best θ need not be the last. The divisor is
    *gradient clipping*: no step is longer than 0.998ᵏ, however large C is.

    The gradient is first (0, −4), and at θ = (0, 1) it is (1, 1):

    >>> history = descent(Matrix([0, 4]), Vector([0, 1]), C=1, steps=2)
    >>> [round(step.theta, 3) for step in history]  # 0.998 / √2 = 0.706
    [Vector([0.0, 0.0]), Vector([0.0, 1.0]), Vector([-0.706, 0.294])]

    A gradient that is shorter than 1 is not clipped:

    >>> descent(Matrix([0, 4]), Vector([0, 1]), C=0.125, steps=1)[-1].theta
    Vector([0.0, 0.5])
    """

    @lru_cache(maxsize=1)  # The update and the record both need it.
    def dJ(theta: Vector) -> Vector:
        return gradient(theta, X, y, C=C)

    def clipped(theta: Vector) -> Vector:
        return dJ(theta) / max(1, dJ(theta).norm())

    start = [0.0] * (X.shape[1] + 1)
    history = []
    for theta in islice(descend(clipped, start, lambda k: 0.998**k), steps + 1):
        history.append(Step(theta, cost(theta, X, y, C=C), dJ(theta)))
    return history
