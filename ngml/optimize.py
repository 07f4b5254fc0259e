"""Finding the θ of least cost: gradient descent, and Newton's method."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from ngml._base.inputs import Number, VectorLike
from ngml._solvers.symmetric import solve_symmetric
from ngml._support.newton import NewtonRule
from ngml._support.stopping import StoppingRule, checked_start, checked_values
from ngml.errors import DataError
from ngml.linalg import Matrix, Vector

__all__ = ["Run", "Step", "gradient_descent"]

Cost = Callable[[Vector], Number]  # from θ to J(θ)
Gradient = Callable[[Vector], VectorLike]  # from θ to the slope of J along each θⱼ


def gradient_descent(
    cost: Cost,
    gradient: Gradient,
    start: VectorLike,
    *,
    alpha: Number,
    max_steps: int = 10_000,
    tolerance: float = 1e-9,
    exact: bool = False,
    on_step: Callable[[Step], object] | None = None,
    is_bottom: Callable[[Step], bool] | None = None,
) -> Run:
    """Walk downhill from ``start``. ``cost`` and ``gradient`` are functions of θ.

        θⱼ := θⱼ − α · ∂J/∂θⱼ,    for all j at once

    >>> from ngml import regression
    >>> x, y = [0, 1, 2, 3], [4, 7, 7, 8]
    >>> def J(theta): return regression.cost(theta, x, y)
    >>> def slope(theta): return regression.gradient(theta, x, y)
    >>> run = gradient_descent(J, slope, [2, 2], alpha=0.1)
    >>> round(run.theta, 6), round(run.cost, 6), run.converged
    (Vector([4.7, 1.2]), 0.225, True)

    The run has *converged* when the ground has become flat. Short steps alone do not
    show that, since a tiny α makes them short anywhere. So three things must hold:

    1. A step moves θ by less than ``tolerance`` of its length, or θ has all but
       reached 0.
    2. Each slope is under ``tolerance`` times the steepest that it has been.
    3. Each slope is still shrinking. At that rate it would be 0 before θ has moved by
       another √``tolerance`` of its length.

    A slope that is only rounding error counts as 0. All this is no proof of the least
    cost: a flat place need not be the lowest, and a long, gentle way down can hide
    beside a steep one. If you have a proof, give it as ``is_bottom``, a function of a
    :class:`Step`. The models do. It is asked where the ground is flat, and after the
    last step, and it decides.

    A run that uses up ``max_steps`` without converging gives a
    :class:`~ngml.ConvergenceWarning`. A cost that overflows, or climbs for ten steps to
    above its start, is a :class:`~ngml.DivergenceError`.

    With ``tolerance=0`` it takes exactly ``max_steps``, and judges nothing but
    overflow: so you can watch it diverge. ``on_step`` is called with each new
    :class:`Step`.

    ``exact=True`` keeps fractions, if the two functions do, to check a step done by
    hand. They grow with each step, and are refused past some thousands of digits:

    >>> run = gradient_descent(
    ...     J, slope, [2, 2], alpha=0.1, max_steps=1, tolerance=0, exact=True)
    >>> print(run.theta.T)  # (2, 2) − 1/10 · (−3/2, −5/4)
    [43/20  17/8]
    """
    theta, alpha = checked_start(cost, gradient, start, alpha, exact)
    rule = StoppingRule(gradient, alpha, max_steps, tolerance, is_bottom)
    step = step_at(theta, cost, gradient)
    history = [step]
    while not rule.says_stop(history):
        try:
            theta = theta - alpha * step.gradient
            step = step_at(theta, cost, gradient)
        except (OverflowError, DataError) as error:  # θ has run away.
            raise rule.overflow(history) from error
        history.append(step)
        if on_step is not None:
            on_step(step)
    return Run(theta, step.cost, len(history) - 1, rule.converged, history)


def step_at(theta: Vector, cost: Cost, gradient: Gradient) -> Step:
    """The height of the ground at θ, and its slopes."""
    J = cost(theta)
    slopes = gradient(theta)
    J, slopes = checked_values(theta, J, slopes)
    return Step(theta, J, slopes)


@dataclass(frozen=True)
class Step:
    """One point on the way down: ``theta``, and the ``cost`` and ``gradient`` there.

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

    ``converged`` says whether it is flat there. ``history[k]`` is the :class:`Step`
    after k updates, so ``history[0]`` is the start.

    >>> gradient_descent(lambda t: t[0] ** 2, lambda t: 2 * t, [3], alpha=0.5)
    Run(theta=Vector([0.0]), cost=0.0, steps=1, converged=True)
    """

    theta: Vector
    cost: Number
    steps: int
    converged: bool
    history: list[Step] = field(repr=False)


def newtons_method(
    gradient: Callable[[Vector], Vector],
    hessian: Callable[[Vector], Matrix],
    theta: Vector,
    rule: NewtonRule,
) -> Vector:
    """Jump to the bottom of the bowl that has the cost's slopes and bends; repeat.

        θ := θ − H⁻¹ · gradient

    H, the *Hessian*, says how fast each slope changes with each θⱼ, and its inverse
    takes the place of α. This is not in the notes, but logistic regression uses it.
    """
    while not rule.says_stop():
        slopes = gradient(theta)
        step = solve_symmetric(hessian(theta), slopes)  # H⁻¹ · gradient
        step = rule.shortened(step, theta, slopes)  # halved, if it would overshoot
        theta = theta - step
    return theta
