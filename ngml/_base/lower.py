"""The search for a lower cost along one line through θ."""

from collections.abc import Callable
from math import inf
from typing import Any

from ngml.aliases import Number
from ngml.errors import ConvergenceWarning


def lower_along(
    cost: Callable[[Any], Number], theta: Any, J: Number, move: Any, blur: float = 0
) -> Number:
    """The least of three costs: at θ + move, at θ − move, and at the bottom of their parabola.

    θ and the move are Vectors. J is the cost at θ, which is the parabola's third point. A bottom
    that is under ``blur`` times the move away from θ counts as θ itself, and is not tried.
    """

    def cost_at(times: Number) -> Number:
        try:
            return cost(theta + times * move)
        except (ArithmeticError, ValueError):  # The cost does not exist there.
            return inf

    ahead, behind = cost_at(1), cost_at(-1)
    curvature = ahead - 2 * J + behind
    if 0 < curvature < inf:
        bottom = (behind - ahead) / (2 * curvature)
        if abs(bottom) > blur:
            return min(ahead, behind, cost_at(bottom))
    return min(ahead, behind)


def not_the_minimum(J: Number, lower: Number, **remedies: str) -> ConvergenceWarning:
    """The warning for a θ that costs J, when another θ has been found that costs less."""
    cause = (
        f"This θ is not the minimum of the cost, which is {float(J):.8g} there and "
        f"{float(lower):.8g} at another θ."
    )
    return ConvergenceWarning(cause, row=None, columns=(), **remedies)
