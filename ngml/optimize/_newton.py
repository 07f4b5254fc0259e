"""Newton's method: step to the bottom of the bowl that matches the cost's slope and curvature."""

from collections.abc import Callable, Iterator

from ngml._inputs import Rows
from ngml.linalg._dot import dot
from ngml.linalg._symmetric import Cholesky

Floats = list[float]


def newton_steps(
    cost: Callable[[Floats], float],
    derivatives: Callable[[Floats], tuple[Floats, Rows]],
    theta: Floats,
) -> Iterator[tuple[Floats, float, float]]:
    """θ := θ − H⁻¹g, where `derivatives` gives the gradient g and the Hessian H.

    Yields θ, its cost, and the fall in cost that the bowl promised. A step that raises the cost is
    halved until it does not. If the cost is itself a bowl, one step reaches the bottom:

    >>> next(newton_steps(lambda t: 2 * (t[0] - 3) ** 2, lambda t: ([4 * t[0] - 12], [[4]]), [0]))
    ([3.0], 0.0, 18.0)
    """
    J = cost(theta)
    while True:
        g, H = derivatives(theta)
        direction = Cholesky(H).solve(g)
        for halvings in range(60):
            trial = [theta_j - d / 2**halvings for theta_j, d in zip(theta, direction)]
            trial_cost = cost(trial)
            if trial_cost <= J * (1 + 1e-13):  # at the bottom, J changes only by rounding
                theta, J = trial, trial_cost
                break
        yield theta, J, dot(g, direction) / 2
