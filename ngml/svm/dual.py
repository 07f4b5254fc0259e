"""How an SVM learns: by moving weight from one example to another.

This goes beyond the notes, and its reasons are in the chapter "How an SVM learns".
Here the classes are y = −1 and y = +1, and the intercept is kept apart and called b. So
θ means θ₁ … θₙ, and x has no x₀.

The gradient of the cost is θ, plus C·x⁽ⁱ⁾ times the slope of each example's hinge. At
a kink, any slope between those on its two sides counts. At the least cost, some choice
of those slopes makes the gradient 0. So θ = Σᵢ wᵢ·x⁽ⁱ⁾, where wᵢ is −C times a slope,
and we can look for these *weights*, or dual coefficients, in the place of θ. They obey
two rules:

1. wᵢ is between 0 and C if y = +1, and between −C and 0 if y = −1. Its size, yᵢ·wᵢ, is
   the example's *Lagrange multiplier*.
2. The weights add up to 0, since the derivative of the cost along b is −Σᵢ wᵢ.

Now the examples are needed only in dot products. Put those in a matrix K, with
Kᵢⱼ = x⁽ⁱ⁾ᵀx⁽ʲ⁾. Then the scores are Kw + b, and ‖θ‖² = wᵀKw.

Any weights that obey the rules also give a *bound* that no cost can go below; the
function ``bound`` says why. Training raises the bound until it meets the cost, which
proves that the cost is the least. This is called the *dual problem*, and the bound is
its *objective*. All of it is derived from the hinge, so unlike descent it cannot follow
a changed loss.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from ngml.aliases import Number, Row
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import divide
from ngml.svm.hinge import cost0, cost1


def smo(K: Matrix, y: Vector, C: Number) -> Iterator[SmoStep]:
    """Sequential minimal optimisation: raise the bound, two weights at a time.

    An example's *error* is y − Kw, which is also the slope of the bound along its
    weight. To keep the sum at 0, one weight must fall as much as another rises. So
    raise the one with the highest error, and lower the partner that gains the most.
    Along that move the bound is a parabola: go to its top, unless a weight meets its
    limit first.

    ``yield`` hands out each step and pauses, so the work happens as you loop. Two
    examples, at x = 1 and 3, need one move:

    >>> K = Matrix([[1, 3], [3, 9]])
    >>> for step in smo(K, Vector([-1, 1]), C=10):
    ...     print(step.weights.T, step.intercept, step.bound, step.cost)
    [0  0] 0 0 20
    [-1/2  1/2] -2 1/2 1/2

    Here they are at x = 0, 2 and 3. The middle one first pairs with its nearer
    neighbour. The second move would be 6/4, but its weight stops at C = 3:

    >>> K = Matrix([[0, 0, 0], [0, 4, 6], [0, 6, 9]])
    >>> for step in smo(K, Vector([-1, 1, -1]), C=3):
    ...     print(step.weights.T, step.violation)
    [0  0  0] 2
    [0  2  -2] 6
    [-1  3  -2] 0

    A weight can also go back to 0. At x = 0, 2 and 1, the example at 2 is tried first,
    but the one at 1 is nearer to the other class, and takes its place:

    >>> K = Matrix([[0, 0, 0], [0, 4, 2], [0, 2, 1]])
    >>> print(*[step.weights.T for step in smo(K, Vector([-1, 1, 1]), C=10)][1:])
    [-1/2  1/2  0] [-3/2  1/2  1] [-1  0  1] [-2  0  2]
    """
    lowest = [min(0, C * y_i) for y_i in y]
    highest = [max(0, C * y_i) for y_i in y]
    w: list[Number] = [0] * len(y)
    errors = list(y)  # y − Kw, since w = 0
    while True:
        can_rise = [i for i in range(len(y)) if w[i] < highest[i]]
        can_fall = [j for j in range(len(y)) if w[j] > lowest[j]]
        i = max(can_rise, key=lambda i: errors[i])
        j = max(can_fall, key=lambda j: gain(K.rows, errors, i, j))
        violation = errors[i] - min([errors[k] for k in can_fall])
        yield assess(Vector(w), errors, y, C, violation, (i, j))
        if violation <= 0:  # No move raises the bound: this is its maximum.
            return

        slope, curvature = parabola(K.rows, errors, i, j)
        room = min(highest[i] - w[i], w[j] - lowest[j])
        amount = min(divide(slope, curvature), room) if curvature > 0 else room
        w[i] += amount
        w[j] -= amount
        w[i], w[j] = min(w[i], highest[i]), max(w[j], lowest[j])  # despite rounding
        errors = [e - amount * (a - b) for e, a, b in zip(errors, K.rows[i], K.rows[j])]


def parabola(K: Sequence[Row], errors: Row, i: int, j: int) -> tuple[Number, Number]:
    """The slope and the curvature of the bound, as weight moves from example j to i.

    The curvature is the squared distance ‖x⁽ⁱ⁾ − x⁽ʲ⁾‖². For x = 1 and 3:

    >>> parabola([[1, 3], [3, 9]], errors=[-1, 1], i=1, j=0)
    (2, 4)
    """
    return errors[i] - errors[j], K[i][i] + K[j][j] - 2 * K[i][j]


def gain(K: Sequence[Row], errors: Row, i: int, j: int) -> Number:
    """How far the bound could rise as weight moves from j to i, but for the limits.

        gain = slope² / (2 · curvature)

    >>> K, errors = [[1, 3], [3, 9]], [-1, 2]
    >>> gain(K, errors, i=1, j=0), gain(K, errors, i=0, j=1)  # 3² / 8, and downhill
    (Fraction(9, 8), -inf)
    """
    slope, curvature = parabola(K, errors, i, j)
    if slope <= 0:
        return -inf
    return divide(slope * slope, 2 * curvature) if curvature > 0 else inf


def assess(
    w: Vector,
    errors: Row,
    y: Vector,
    C: Number,
    violation: Number,
    pair: tuple[int, int],
) -> SmoStep:
    """The record of a step: the intercept that suits these weights, the cost and bound.

    >>> step = assess(Vector([-1, 1]), [-3, -5], Vector([-1, 1]), 10, 2, (0, 1))
    >>> step.intercept, step.cost, step.bound
    (-4, 2, 0)
    """
    Kw = Vector([y_i - error for y_i, error in zip(y, errors)])
    wKw, b = w.dot(Kw), best_intercept(errors, y)
    J = cost_from_scores([z + b for z in Kw], y, C, wKw)
    return SmoStep(w, b, J, bound(w, y, wKw), violation, pair)


def best_intercept(errors: Row, y: Row | Vector) -> Number:
    """The intercept b of least cost, for weights that leave these errors y − Kw.

    An example's hinge has its kink where b equals its error. Left of all the kinks the
    cost falls by C·P for each unit of b, if P examples have y = +1, and each kink takes
    C off that fall. So the cost is least from kink P to kink P + 1. Take the middle.

    >>> best_intercept([9, 2, 4, 0, 8], Vector([1, 1, -1, -1, -1]))
    3
    """
    kinks = sorted(errors)
    P = list(y).count(1)
    return divide(kinks[P - 1] + kinks[P], 2)


def cost_from_scores(scores: Row, y: Vector, C: Number, wKw: Number) -> Number:
    """The SVM's cost, from the scores Kw + b, and with wᵀKw for ‖θ‖².

        J = C · Σᵢ loss(score of example i) + ½ · wᵀKw

    >>> cost_from_scores([-3, -2], Vector([-1, 1]), C=10, wKw=8)  # 10·(0 + 3) + 4
    34
    """
    losses = [cost1(z) if y_i == 1 else cost0(z) for z, y_i in zip(scores, y)]
    return C * sum(losses) + divide(wKw, 2)


def bound(w: Vector, y: Vector, wKw: Number) -> Number:
    """A number that no cost can go below, from any weights that obey the two rules.

        bound = Σᵢ yᵢ·wᵢ − ½ · wᵀKw

    Take any θ and b, with their scores zᵢ. Each C·loss is C·max(0, 1 − yᵢ·zᵢ), which
    by rule 1 is at least yᵢ·wᵢ − wᵢ·zᵢ. Add these up, and by rule 2 b drops out:

        J ≥ Σᵢ yᵢ·wᵢ − θᵀu + ½‖θ‖²,    where u = Σᵢ wᵢ·x⁽ⁱ⁾

    The right side is least at θ = u, and there it is the bound.

    >>> bound(Vector([-3, 3]), Vector([-1, 1]), wKw=8)
    2
    """
    return w.dot(y) - divide(wKw, 2)


def signs(y: Vector) -> Vector:
    """The labels 0 and 1 as −1 and +1, which is how the dual problem writes them.

    >>> signs(Vector([0, 1, 1]))
    Vector([-1, 1, 1])
    """
    return Vector([1 if y_i == 1 else -1 for y_i in y])


class SmoStep(NamedTuple):
    """Where SMO stands, and the ``pair`` (i, j) whose weights it would change next.

    ``violation`` is the steepest slope of any move that is allowed. It is above 0 until
    the weights meet the Karush–Kuhn–Tucker (KKT) conditions, and so are the best.
    """

    weights: Vector
    intercept: Number
    cost: Number
    bound: Number
    violation: Number
    pair: tuple[int, int]
