"""Newton's method, which uses the cost's curvature in the place of a learning rate.

This goes beyond the notes. The model for logistic regression uses it by default, as the
chapter "Logistic regression" says.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from typing import NamedTuple, Protocol

from ngml.aliases import Number
from ngml.errors import DataError
from ngml.linalg import Vector


class Hessian(Protocol):
    """A matrix H of second derivatives, in any form that can give H⁻¹g."""

    def solve(self, g: Vector, /) -> Vector: ...


def newtons_method(
    cost: Callable[[Vector], float],
    gradient: Callable[[Vector], Vector],
    hessian: Callable[[Vector], Hessian],
    theta: Vector,
) -> Iterator[NewtonStep]:
    """Jump to the minimum of the parabola that matches the cost at θ, and repeat.

        θ := θ − H⁻¹ · gradient

    H, the *Hessian*, is the matrix of the cost's second derivatives. This yields the
    start and then each step, without an end. If the cost is itself a parabola, such as
    J = 2θ², one step finds its minimum:

    >>> from ngml import Matrix
    >>> steps = newtons_method(lambda t: 2 * t[0] ** 2, lambda t: 4 * t,
    ...                        lambda t: Matrix([[4]]), Vector([3.0]))
    >>> start, step = next(steps), next(steps)
    >>> start.cost, step.theta, step.cost, step.predicted_decrease
    (18.0, Vector([0.0]), 0.0, 18.0)
    """
    step = NewtonStep(theta, cost(theta))
    while True:
        yield step
        g = gradient(step.theta)
        H = hessian(step.theta)
        move = H.solve(g)  # H⁻¹ · gradient
        theta, J = line_search(cost, step.theta, step.cost, move)
        step = NewtonStep(theta, J, predicted_decrease=g.dot(move) / 2)


def line_search(
    cost: Callable[[Vector], float], theta: Vector, J: float, move: Vector
) -> tuple[Vector, float]:
    """θ − move and its cost, with the move halved until that cost is no more than J.

    For the cost θ² at θ = 1, the moves 12, 6 and 3 go too far, and 1.5 does not:

    >>> line_search(lambda t: t[0] ** 2, Vector([1.0]), J=1.0, move=Vector([12.0]))
    (Vector([-0.5]), 0.25)
    """
    for halvings in range(60):
        with suppress(DataError):  # The cost overflows there.
            trial = theta - move / 2**halvings
            J_trial = cost(trial)
            if J_trial <= J * (1 + 1e-6):  # Allow for rounding error.
                return trial, J_trial
    return theta, J


class NewtonStep(NamedTuple):
    """Where Newton's method stands, and what the parabola said its last move saves."""

    theta: Vector
    cost: float
    predicted_decrease: Number = inf
