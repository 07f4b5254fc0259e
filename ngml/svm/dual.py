"""How an SVM learns: by moving weight from one example to another.

This goes beyond the notes. In this file the classes are y = −1 and y = +1, and the
intercept is kept apart and called b. So θ means θ₁ … θₙ, and x has no x₀.

The gradient of the cost is θ, plus C·x⁽ⁱ⁾ times the slope of each example's hinge. At
a kink, any slope between those on its two sides counts. At the least cost, some choice
of those slopes makes the gradient 0. So θ = Σᵢ wᵢ·x⁽ⁱ⁾, where wᵢ is −C times a slope,
and we can look for these *weights* in the place of θ. They obey two rules:

1. wᵢ is between 0 and C if y = +1, and between −C and 0 if y = −1. Its size, yᵢ·wᵢ, is
   called the example's *multiplier*.
2. The weights add up to 0, since the slope of the cost along b is −Σᵢ wᵢ.

Now the examples are needed only in dot products. Put those in a matrix K, with
Kᵢⱼ = x⁽ⁱ⁾ᵀx⁽ʲ⁾. Then the scores are Kw + b, and ‖θ‖² = wᵀKw.

Any weights that obey the rules also give a number that no cost can go below:

    bound = Σᵢ yᵢ·wᵢ − ½·wᵀKw

(The chapter "How an SVM learns" shows why.) Training raises the bound until it meets
the cost, which proves that the cost is the least. This is called the *dual* problem.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ngml._base.arithmetic import divide
from ngml._base.inputs import Number
from ngml._support.svm_stopping import SmoRule
from ngml.linalg import Matrix, Vector
from ngml.svm.hinge import cost1


def smo(K: Matrix, y: Vector, C: Number) -> Iterator[SmoStep]:
    """Sequential minimal optimisation: raise the bound, two weights at a time.

    An example's *error* is y − Kw, which is also the slope of the bound along its
    weight. To keep the sum at 0, one weight must fall as much as another rises. So
    raise the one with the highest error, and lower the one with the lowest. Along that
    move the bound is a parabola: go to its top, unless a weight meets its limit first.

    ``yield`` hands out each step and pauses, so the work happens as you loop. Two
    examples, at x = 1 and 3, need one move:

    >>> K = Matrix([[1, 3], [3, 9]])
    >>> for step in smo(K, Vector([-1, 1]), C=10):
    ...     print(step.weights.T, step.intercept, step.bound, step.cost)
    [0  0] 0 0 20
    [-1/2  1/2] -2 1/2 1/2
    """
    lowest = [min(0, C * y_i) for y_i in y]
    highest = [max(0, C * y_i) for y_i in y]
    w: list[Number] = [0] * len(y)
    errors = y  # y − Kw, since w = 0
    while True:
        can_rise = [i for i in range(len(y)) if w[i] < highest[i]]
        can_fall = [j for j in range(len(y)) if w[j] > lowest[j]]
        i = max(can_rise, key=lambda i: errors[i])
        j = min(can_fall, key=lambda j: errors[j])

        slope = errors[i] - errors[j]
        curvature = K[i, i] + K[j, j] - 2 * K[i, j]  # ‖x⁽ⁱ⁾ − x⁽ʲ⁾‖²
        room = min(highest[i] - w[i], w[j] - lowest[j])
        amount = min(divide(slope, curvature), room) if curvature > 0 else room

        yield assess(Vector(w), errors, Move(i, j, slope, curvature, amount), y, C)
        if slope <= 0:  # No move raises the bound: this is the top.
            return
        w[i] += amount
        w[j] -= amount
        errors = errors - amount * (K[i] - K[j])  # y − Kw, for the new w


def assess(w: Vector, errors: Vector, move: Move, y: Vector, C: Number) -> SmoStep:
    """The intercept that suits these weights, the cost with both, and the bound.

    The intercept b makes up for the errors. At the top, all examples on the margin
    have the same error, and b is that. Until then, take the middle of the pair's.
    """
    b = divide(errors[move.i] + errors[move.j], 2)
    Kw = y - errors
    penalty = divide(w.dot(Kw), 2)
    losses = [cost1(y_i * (z + b)) for y_i, z in zip(y, Kw)]  # cost₀(z) is cost₁(−z).
    cost = C * sum(losses) + penalty
    bound = w.dot(y) - penalty
    return SmoStep(w, b, cost, bound, move)


def by_smo(K: Matrix, labels: Vector, C: Number, rule: SmoRule) -> list[SmoStep]:
    """SMO's steps, until it is close enough. It may never quite reach the top."""
    y = Vector([1.0 if label == 1 else -1.0 for label in labels])
    history = []
    for step in smo(K, y, C):
        history.append(step)
        if rule.says_stop(history):
            break
    return history


class Move(NamedTuple):
    """The amount of weight to move from example j to example i, and the reason."""

    i: int
    j: int
    slope: Number
    curvature: Number
    amount: Number


class SmoStep(NamedTuple):
    """Where SMO stands, and the move that it would make next."""

    weights: Vector
    intercept: Number
    cost: Number
    bound: Number
    move: Move
