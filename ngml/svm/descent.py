"""Training an SVM: gradient descent on its cost J.

The notes give the cost, and leave open how to minimise it. Gradient descent can, with
two changes, as long as the features have been scaled. The reasons are in the chapter
"How an SVM learns".
"""

from __future__ import annotations

from functools import lru_cache
from itertools import islice

from ngml import _checks as checks
from ngml.aliases import MatrixLike, Number, VectorLike
from ngml.linalg import Vector
from ngml.optimize import Step, descend
from ngml.svm.hinge import cost, gradient

# Each step's α is this share of the one before, so α halves about every 350 steps, and
# step 5,000 moves θ by under 0.0001. A smaller share would settle sooner, but θ could
# not get as far: all the steps add up to at most 1 / (1 − DECAY).
DECAY = 0.998


def descent(X: MatrixLike, y: VectorLike, C: Number, steps: int = 5000) -> list[Step]:
    """Each step of gradient descent on the SVM's cost, from θ = 0.

        θ := θ − α · g / max(1, ‖g‖),    where g is the gradient, and α = DECAYᵏ

    First, α falls with each step k. The slope of a hinge does not shrink near its kink,
    as a parabola's does near its minimum. So with a fixed α, θ would zigzag across the
    kink for ever. Second, a gradient that is longer than 1 is *clipped* to that length,
    so that a large C cannot throw θ far away.

    Take x = 0 of class 0, and x = 4 of class 1. At first both have a loss, so g is
    (1, 0) − (1, 4) = (0, −4), which is clipped to (0, −1). Next only x = 0 has one, and
    the penalty adds θ₁, so g is (1, 1):

    >>> for step in descent([0, 4], [0, 1], C=1, steps=2):  # 0.998 / √2 = 0.706
    ...     print(round(step.theta, 3).tolist(), round(step.cost, 3))
    [0.0, 0.0] 2.0
    [0.0, 1.0] 1.5
    [-0.706, 0.294] 0.866

    The cost still rises on some steps, so take the best step, and not the last. Its
    boundary, where −1 + ½x = 0, is midway between the two examples:

    >>> best = min(descent([0, 4], [0, 1], C=1), key=lambda step: step.cost)
    >>> round(best.theta, 2)
    Vector([-1.0, 0.5])

    Nothing here checks that it has arrived. Move the examples far from 0, and it ends
    far above the least cost, which is still 0.125. So scale the features first.

    >>> round(min(step.cost for step in descent([100, 104], [0, 1], C=1)), 1)
    1.9
    """
    X, y = checks.data(X, y)

    @lru_cache(maxsize=1)  # It is asked twice about each θ, and remembers its answer.
    def g(theta: Vector) -> Vector:
        return gradient(theta, X, y, C=C)

    def clipped(theta: Vector) -> Vector:
        return g(theta) / max(1, g(theta).norm())

    start = [0.0] * (X.shape[1] + 1)  # θ₀, and one for each feature
    thetas = descend(clipped, start, alpha=lambda k: DECAY**k)
    history = []
    for theta in islice(thetas, steps + 1):  # the start, and then each step
        history.append(Step(theta, cost(theta, X, y, C=C), g(theta)))
    return history
