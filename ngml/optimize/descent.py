"""Gradient descent: the update rule, and a loop that runs it until it converges.

The reasons are in the chapter "Gradient descent". Here is the notes' loop for a line,
h(x) = θ₀ + θ₁x, on their table:

>>> x, y, m, alpha = [0, 1, 2, 3], [4, 7, 7, 8], 4, 0.1
>>> def errors(theta0, theta1):
...     return [theta0 + theta1 * x[i] - y[i] for i in range(m)]
>>> theta0, theta1 = 0, 0
>>> for step in range(1, 501):
...     e = errors(theta0, theta1)  # Both rules use the errors of the old θ.
...     theta0 = theta0 - alpha / m * sum(e[i] for i in range(m))
...     theta1 = theta1 - alpha / m * sum(e[i] * x[i] for i in range(m))
...     if step in (1, 2, 500):
...         print(step, round(theta0, 3), round(theta1, 3))
1 0.65 1.125
2 1.066 1.759
500 4.7 1.2

The update must be *simultaneous*. If the errors are found again after θ₀ has changed,
then θ₁ follows the slope at some other point, and its first step is not 1.125:

>>> theta0, theta1 = 0, 0
>>> e = errors(theta0, theta1)
>>> theta0 = theta0 - alpha / m * sum(e[i] for i in range(m))
>>> e = errors(theta0, theta1)  # the slip
>>> theta1 = theta1 - alpha / m * sum(e[i] * x[i] for i in range(m))
>>> round(theta0, 4), round(theta1, 4)
(0.65, 1.0275)

``descend`` is that loop for any cost, and any number of parameters. It holds θ in a
Vector, whose arithmetic goes entry by entry, as ``round`` does. The loop has no end of
its own. ``gradient_descent`` runs it, keeps each Step, and stops it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count

from ngml import _checks as checks
from ngml.aliases import Number, VectorLike
from ngml.linalg import Vector
from ngml.optimize._stopping import StoppingRule

Cost = Callable[[Vector], Number]  # from θ to J(θ)
Gradient = Callable[[Vector], VectorLike]  # from θ to each ∂J/∂θⱼ
Rate = Number | Callable[[int], Number]  # α, or a function from the step k to α


def descend(gradient: Gradient, start: VectorLike, alpha: Rate) -> Iterator[Vector]:
    """Gradient descent, without an end: yield the start, and then each new θ.

        θⱼ := θⱼ − α · ∂J/∂θⱼ,    for all j at once

    ``yield`` hands out a θ and pauses, so the caller decides when to stop. ``islice``
    takes the first few. With linear regression's gradient, these are the notes' steps:

    >>> from itertools import islice
    >>> from ngml import regression
    >>> def gradient(theta):
    ...     return regression.gradient(theta, [0, 1, 2, 3], [4, 7, 7, 8])
    >>> for theta in islice(descend(gradient, start=[0, 0], alpha=0.1), 3):
    ...     print(round(theta, 3).tolist())
    [0, 0]
    [0.65, 1.125]
    [1.066, 1.759]

    ``alpha`` may be a *schedule*: a function of the step k = 0, 1, 2, … The checks turn
    a plain number into one that always gives that number. The cost J = θ² has the
    gradient 2θ:

    >>> steps = descend(lambda theta: 2 * theta, [8], alpha=lambda k: 0.25 / (k + 1))
    >>> list(islice(steps, 3))  # 8 − 16/4, and then 4 − 8/8
    [Vector([8]), Vector([4.0]), Vector([3.0])]
    """
    gradient, theta, alpha = checks.descent(gradient, start, alpha)
    for k in count():
        yield theta
        theta = theta - alpha(k) * gradient(theta)


def gradient_descent(
    cost: Cost,
    gradient: Gradient,
    start: VectorLike,
    *,
    alpha: Rate,
    max_steps: int = 10_000,
    tolerance: float = 1e-9,
    exact: bool = False,
    on_step: Callable[[Step], object] | None = None,
    is_bottom: Callable[[Step], bool] | None = None,
) -> Run:
    """The notes' "repeat until convergence": descend until the gradient vanishes.

    >>> from ngml import regression
    >>> x, y = [0, 1, 2, 3], [4, 7, 7, 8]
    >>> def J(theta): return regression.cost(theta, x, y)
    >>> def dJ(theta): return regression.gradient(theta, x, y)
    >>> run = gradient_descent(J, dJ, start=[2, 2], alpha=0.1)
    >>> round(run.theta, 6), round(run.cost, 6), run.converged
    (Vector([4.7, 1.2]), 0.225, True)

    In outline, ``rule`` says to stop once θ has stopped moving and each derivative is
    nearly 0. It warns if the steps run out first, and raises an error if the cost keeps
    rising.

    :param max_steps: when to give up.
    :param tolerance: how nearly the gradient must :ref:`vanish <converged>`. With 0,
        the run takes exactly ``max_steps``.
    :param exact: keep fractions, to check steps that were done by hand.
    :param on_step: a function that is called with each new Step.
    :param is_bottom: your own test of whether a Step is at the minimum.
    """
    rule = StoppingRule(
        cost, gradient, start, alpha, max_steps, tolerance, exact, is_bottom
    )
    cost, gradient, start, alpha = rule.checked_arguments()
    history = []
    for theta in descend(gradient, start, alpha):
        history.append(Step(theta, cost(theta), gradient(theta)))
        if on_step is not None and len(history) > 1:  # The start is not a new step.
            on_step(history[-1])
        if rule.says_stop(history):
            break
    last = history[-1]
    return Run(last.theta, last.cost, len(history) - 1, rule.converged, history)


@dataclass(frozen=True)
class Step:
    """One point of a descent: ``theta``, and the ``cost`` and ``gradient`` there.

    >>> run = gradient_descent(lambda t: t[0] ** 2, lambda t: 2 * t, [3], alpha=0.5)
    >>> run.history[0]
    Step(theta=Vector([3.0]), cost=9.0, gradient=Vector([6.0]))
    """

    theta: Vector
    cost: Number
    gradient: Vector


@dataclass(frozen=True)
class Run:
    """Where descent ended: ``theta`` and ``cost``, after so many ``steps``.

    ``converged`` is True if the gradient has vanished there, and small moves of θ did
    not lower the cost. ``history[k]`` is the :class:`Step` after k updates, so
    ``history[0]`` is the start.

    >>> gradient_descent(lambda t: t[0] ** 2, lambda t: 2 * t, [3], alpha=0.5)
    Run(theta=Vector([0.0]), cost=0.0, steps=1, converged=True)
    """

    theta: Vector
    cost: Number
    steps: int
    converged: bool
    history: list[Step] = field(repr=False)
