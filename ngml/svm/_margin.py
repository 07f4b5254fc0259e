"""Why the SVM is a large-margin classifier."""

import math

from ngml import _inputs
from ngml._inputs import Array, Number, Row
from ngml.errors import NgmlError
from ngml.linalg._dot import dot


def projection(theta: Array, x: Array | Number) -> float:
    r"""p, the distance of x from the boundary: positive on the side of class 1.

    .. math:: p = \frac{\theta^T x}{\lVert \theta \rVert},
       \qquad \lVert \theta \rVert = \sqrt{\theta_1^2 + \dots + \theta_n^2}

    With θ₀ = 0 the boundary passes through the origin, and p is the length of x's shadow on θ,
    as in the notes. Then θᵀx = p‖θ‖:

    >>> projection([0, 3, 4], [2, 1])  # (6 + 4) / 5
    2.0

    Otherwise that rule holds only if p is measured from the boundary, and θ₀ stays out of ‖θ‖.
    θ₀ = −5 moves the boundary by 1, so p is 1 and no longer 2:

    >>> projection([-5, 3, 4], [2, 1])
    1.0

    θ is perpendicular to the boundary. These two points are on it, and the way from one to the
    other has a dot product of 0 with (θ₁, θ₂):

    >>> from ngml import Vector
    >>> a, b = Vector([3, -1]), Vector([-1, 2])
    >>> projection([-5, 3, 4], a), projection([-5, 3, 4], b), (a - b).dot([3, 4])
    (0.0, 0.0, 0)
    """
    theta, x = _inputs.example(theta, x)
    return _projection(theta, x)


def margin(theta: Array, X: Array, y: Array) -> float:
    r"""The distance from the boundary to the nearest example; negative if one is misclassified.

    .. math:: \min_i \begin{cases} p^{(i)} & \text{if } y^{(i)} = 1 \\
       -p^{(i)} & \text{if } y^{(i)} = 0 \end{cases}

    At a large C no example may pay, so p‖θ‖ ≥ 1 for class 1 and p‖θ‖ ≤ −1 for class 0. All that is
    left to minimise is ‖θ‖, and a short θ needs a large p. The margin comes out as 1/‖θ‖:

    >>> from ngml import LinearSVM
    >>> x, y = [0, 1, 2, 6, 7, 8], [0, 0, 0, 1, 1, 1]
    >>> theta = LinearSVM(C=1000).fit(x, y).theta_
    >>> length = theta[1:].norm()
    >>> [round(projection(theta, x_i) * length, 4) for x_i in x]
    [-2.0, -1.5, -1.0, 1.0, 1.5, 2.0]
    >>> round(margin(theta, x, y), 4), round(1 / length, 4)
    (2.0, 2.0)

    The boundary is at x = 4. Take each example twice, and add one outlier: a 1 at x = 2.5. At a
    large C it drags the boundary away. At a small C the SVM pays for it, and the boundary stays:

    >>> for C in (1000, 0.3):
    ...     theta = LinearSVM(C).fit([*x, *x, 2.5], [*y, *y, 1]).theta_
    ...     print(C, round(-theta[0] / theta[1], 2))
    1000 2.25
    0.3 4.0
    """
    theta, X, y = _inputs.problem(theta, X, y)
    distances = [_projection(theta, x) for x in X]
    return min(p if y_i == 1 else -p for p, y_i in zip(distances, _inputs.zero_one(y)))


def _projection(theta: Row, x: Row) -> float:
    length = math.hypot(*theta[1:])
    if length == 0:
        raise NgmlError("θ₁ … θₙ are all 0, so there is no boundary to measure from.")
    return float(_inputs.finite(dot(theta, x) / length, "The projection"))
