"""Gradient descent: the update rule, and a loop that runs it until it converges."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count

from ngml import _checks as checks
from ngml._review import stopping as review
from ngml.aliases import Number, VectorLike
from ngml.linalg import Vector

Cost = Callable[[Vector], Number]  # from θ to J(θ)
Gradient = Callable[[Vector], VectorLike]  # from θ to each ∂J/∂θⱼ
Rate = Number | Callable[[int], Number]  # α, or a function from the step k to α


def descend(gradient: Gradient, start: VectorLike, alpha: Rate) -> Iterator[Vector]:
    """Gradient descent, without an end: yield the start, and then each new θ.

        θⱼ := θⱼ − α · ∂J/∂θⱼ,    for all j at once

    ``yield`` hands out a θ and pauses, so the caller decides when to stop. The cost
    J = θ² has the gradient 2θ, and a learning rate α of ¼ halves θ at each step:

    >>> from itertools import islice
    >>> steps = descend(lambda theta: 2 * theta, start=[8], alpha=0.25)
    >>> list(islice(steps, 3))
    [Vector([8]), Vector([4.0]), Vector([2.0])]

    ``alpha`` may be a *schedule*: a function of the step k = 0, 1, 2, …

    >>> steps = descend(lambda theta: 2 * theta, [8], alpha=lambda k: 0.25 / (k + 1))
    >>> list(islice(steps, 3))  # 8 − 16/4, and then 4 − 8/8
    [Vector([8]), Vector([4.0]), Vector([3.0])]
    """
    theta = checks.vector(start, "start")
    for k in count():
        yield theta
        rate = checks.setting(alpha=alpha(k) if callable(alpha) else alpha)
        g = checks.vector(gradient(theta), "the gradient")
        theta = theta - rate * g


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
    """Run :func:`~ngml.optimize.descend` from ``start``, until the gradient vanishes.

    ``cost`` and ``gradient`` are functions of θ. ``alpha`` is the learning rate: a
    number, or a function of the step k = 0, 1, 2, …

    >>> from ngml import regression
    >>> x, y = [0, 1, 2, 3], [4, 7, 7, 8]
    >>> def J(theta): return regression.cost(theta, x, y)
    >>> def dJ(theta): return regression.gradient(theta, x, y)
    >>> run = gradient_descent(J, dJ, [2, 2], alpha=0.1)
    >>> round(run.theta, 6), round(run.cost, 6), run.converged
    (Vector([4.7, 1.2]), 0.225, True)

    Short steps alone do not show that a run has *converged*, since a tiny α makes them
    short anywhere. So three things must hold:

    1. A step moves θ by less than ``tolerance`` of its length, or θ has all but
       reached 0.
    2. Each partial derivative is under ``tolerance`` times its largest so far.
    3. Each is still shrinking. At that rate it would be 0 before θ has moved by another
       √``tolerance`` of its length.

    A derivative that is only rounding error counts as 0. A wrong gradient vanishes too,
    somewhere. So if the cost is lower a little to one side of θ, the run has not
    converged, and a warning says so.

    All this is no proof of the least cost: a minimum may be a local one, and a long,
    gentle way down can hide beside a steep one. If you have a proof, give it as
    ``is_bottom``, a function of a :class:`~ngml.optimize.Step`. The models do. It is
    asked where those three things hold, and after the last step, and it decides.

    A run that uses up ``max_steps`` without converging gives a
    :class:`~ngml.ConvergenceWarning`. A cost that overflows, or climbs for ten steps to
    above its start, is a :class:`~ngml.DivergenceError`.

    With ``tolerance=0`` it takes exactly ``max_steps``, and judges nothing but
    overflow: so you can watch it diverge. ``on_step`` is called with each new step.

    ``exact=True`` keeps fractions, if the two functions do, to check a step done by
    hand. They grow with each step, and are refused past some thousands of digits:

    >>> run = gradient_descent(
    ...     J, dJ, [2, 2], alpha=0.1, max_steps=1, tolerance=0, exact=True)
    >>> print(run.theta.T, run.steps)  # (2, 2) − 1/10 · (−3/2, −5/4)
    [43/20  17/8] 1
    >>> run = gradient_descent(J, dJ, [2, 2], alpha=0.1, max_steps=2, tolerance=0,
    ...                        on_step=lambda step: print(round(step.cost, 4)))
    1.4355
    1.2889
    """
    rule = review.StoppingRule(
        cost, gradient, alpha, max_steps, tolerance, exact, is_bottom
    )
    J = rule.cost  # The rule's J and dJ are the caller's, with their results checked.
    dJ = lru_cache(maxsize=1)(rule.gradient)  # The update and the record both need it.
    history: list[Step] = []
    with rule.explaining_overflow(history):
        for k, theta in enumerate(descend(dJ, rule.start(start), rule.alpha)):
            step = Step(theta, J(theta), dJ(theta))
            history.append(step)
            if on_step is not None and k > 0:
                on_step(step)
            if rule.says_stop(history):
                break
    return Run(step.theta, step.cost, k, rule.converged, history)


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

    ``converged`` says whether that is a minimum. ``history[k]`` is the :class:`Step`
    after k updates, so ``history[0]`` is the start.

    >>> gradient_descent(lambda t: t[0] ** 2, lambda t: 2 * t, [3], alpha=0.5)
    Run(theta=Vector([0.0]), cost=0.0, steps=1, converged=True)
    """

    theta: Vector
    cost: Number
    steps: int
    converged: bool
    history: list[Step] = field(repr=False)
