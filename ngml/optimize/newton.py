"""Newton's method, which uses the cost's curvature in the place of a learning rate.

This goes beyond the course. Logistic regression uses it by default.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from typing import NamedTuple

from ngml.errors import DataError
from ngml.linalg import Cholesky, Matrix, Vector


def newtons_method(
    cost: Callable[[Vector], float],
    gradient: Callable[[Vector], Vector],
    hessian: Callable[[Vector], Matrix],
    theta: Vector,
) -> Iterator[NewtonStep]:
    """Jump to the minimum of the parabola that matches the cost at θ, and repeat.

        θ := θ − H⁻¹ · gradient

    H, the *Hessian*, is the matrix of the cost's second derivatives. This yields the
    start and then each step, without an end. If the cost is itself a parabola, such as
    J = 2θ², one step finds its minimum:

    >>> steps = newtons_method(lambda t: 2 * t[0] ** 2, lambda t: 4 * t,
    ...                        lambda t: Matrix([[4]]), Vector([3.0]))
    >>> start, step = next(steps), next(steps)
    >>> start.cost, step.theta, step.cost, step.predicted_decrease
    (18.0, Vector([0.0]), 0.0, 18.0)

    ``Cholesky`` solves H · move = gradient. It is a kind of elimination that uses the
    symmetry of H, and it copes with an H that has no inverse.
    """
    J, predicted_decrease = cost(theta), inf
    while True:
        g = gradient(theta)
        yield NewtonStep(theta, J, g, predicted_decrease)
        move = Vector(Cholesky(hessian(theta).rows).solve(g.entries))  # H⁻¹ · gradient
        predicted_decrease = float(g.dot(move)) / 2
        theta, J = line_search(cost, theta, J, move)


def line_search(
    cost: Callable[[Vector], float], theta: Vector, J: float, move: Vector
) -> tuple[Vector, float]:
    """θ − move and its cost, with the move halved until that cost is no more than J.

    >>> line_search(lambda t: t[0] ** 2, Vector([1.0]), J=1.0, move=Vector([12.0]))
    (Vector([-0.5]), 0.25)
    """
    for halvings in range(60):
        with suppress(DataError):  # The cost overflows there.
            trial = theta - move / 2**halvings
            J_trial = cost(trial)
            if J_trial <= J * (1 + 1e-13):  # Allow for rounding error.
                return trial, J_trial
    return theta, J


class NewtonStep(NamedTuple):
    """Where Newton's method stands, and what the parabola said its last move saves."""

    theta: Vector
    cost: float
    gradient: Vector
    predicted_decrease: float
