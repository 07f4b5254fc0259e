"""Gradient descent: the steps, when to stop, and what went wrong if they climb."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import Any

from ngml import _inputs
from ngml._inputs import Array, Number
from ngml.errors import ConvergenceWarning, DataError, DivergenceError, NgmlError, ShapeError, _warn
from ngml.linalg import Vector

Cost = Callable[[Vector], Any]
Gradient = Callable[[Vector], Array]


@dataclass(frozen=True)
class Step:
    """One point on the way down: ``theta``, with the ``cost`` and the ``gradient`` there.

    >>> gradient_descent(lambda t: t[0] ** 2, lambda t: [2 * t[0]], [3], alpha=0.5).history[0]
    Step(theta=Vector([3.0]), cost=9.0, gradient=Vector([6.0]))
    """

    theta: Vector
    cost: Number
    gradient: Vector


@dataclass(frozen=True)
class Run:
    """Where descent ended: ``theta`` and ``cost``, after ``steps``, ``converged`` or not.

    ``history[k]`` is the :class:`Step` after k updates, so ``history[0]`` is the start.

    >>> gradient_descent(lambda t: t[0] ** 2, lambda t: [2 * t[0]], [3], alpha=0.5)
    Run(theta=Vector([0.0]), cost=0.0, steps=1, converged=True)
    """

    theta: Vector
    cost: Number
    steps: int
    converged: bool
    history: list[Step] = field(repr=False)


def gradient_descent(
    cost: Cost,
    gradient: Gradient,
    start: Array,
    *,
    alpha: Number,
    max_steps: int = 10_000,
    tolerance: float = 1e-9,
    exact: bool = False,
    on_step: Callable[[Step], object] | None = None,
) -> Run:
    r"""Walk downhill from ``start``. ``cost`` and ``gradient`` are functions of θ, a Vector.

    .. math:: \theta_j := \theta_j - \alpha \frac{\partial}{\partial\theta_j} J(\theta)
       \qquad \text{for all } j \text{ at once}

    >>> from ngml import regression
    >>> x, y = [0, 1, 2, 3], [4, 7, 7, 8]
    >>> def J(theta): return regression.cost(theta, x, y)
    >>> def slope(theta): return regression.gradient(theta, x, y)
    >>> run = gradient_descent(J, slope, [2, 2], alpha=0.1)
    >>> round(run.theta, 6), round(run.cost, 6), run.converged
    (Vector([4.7, 1.2]), 0.225, True)

    The run has converged when a step moves θ by less than ``tolerance`` of its length, and each
    slope has fallen to ``tolerance`` times the steepest it has been. Short steps alone prove
    nothing: a tiny α makes them short anywhere. A run that uses up ``max_steps`` first gives a
    :class:`~ngml.ConvergenceWarning`. A cost that overflows, or climbs ten times running to above
    its start, is a :class:`~ngml.DivergenceError`.

    With ``tolerance=0`` it takes exactly ``max_steps``, and judges nothing but overflow: so you can
    watch it diverge. ``on_step`` is called with each new :class:`Step`.

    ``exact=True`` keeps fractions, if the two functions do, to check a step done by hand:

    >>> run = gradient_descent(J, slope, [2, 2], alpha=0.1, max_steps=1, tolerance=0, exact=True)
    >>> print(run.theta.T)  # (2, 2) − 1/10 · (−3/2, −5/4)
    [43/20  17/8]
    """
    run = descend(cost, gradient, start, alpha, max_steps, tolerance, exact, on_step)
    if tolerance and not run.converged:
        warn_unfinished(run, alpha)
    return run


def descent_steps(cost: Cost, gradient: Gradient, theta: Vector, alpha: Any) -> Iterator[Step]:
    """The algorithm itself. The whole gradient is found before any θⱼ changes."""
    while True:
        step = _evaluate(cost, gradient, theta)
        yield step
        theta = Vector([theta_j - alpha * slope for theta_j, slope in zip(theta, step.gradient)])


def descend(
    cost: Cost,
    gradient: Gradient,
    start: Array,
    alpha: Number,
    max_steps: int,
    tolerance: float,
    exact: bool = False,
    on_step: Callable[[Step], object] | None = None,
) -> Run:
    """Take steps until they converge, diverge or run out."""
    convert: Callable[[Any], Any] = _as_written if exact else float
    alpha = convert(_inputs.positive(alpha, "alpha"))
    max_steps = _inputs.count(max_steps, "max_steps", least=0)
    tolerance = _inputs.positive(tolerance, "tolerance", or_zero=True)
    theta = Vector([convert(theta_j) for theta_j in _inputs.numbers(start, "start")])
    if not (callable(cost) and callable(gradient)):
        raise NgmlError("cost and gradient must be functions of θ, as in lambda theta: J(theta).")
    steps = descent_steps(cost, gradient, theta, alpha)
    history = [next(steps)]
    steepest = [abs(slope) for slope in history[0].gradient]
    converged = not any(steepest)
    while len(history) <= max_steps and not (converged and tolerance):
        try:
            step = next(steps)
        except (OverflowError, DataError) as error:  # the start was fine, so θ has run away
            raise _divergence(
                history, alpha, "or its gradient is no longer a finite number"
            ) from error
        history.append(step)
        if on_step:
            on_step(step)
        if tolerance:
            if _keeps_climbing(history):
                raise _divergence(history, alpha, "keeps rising")
            steepest = [max(most, abs(slope)) for most, slope in zip(steepest, step.gradient)]
            converged = not any(step.gradient) or _has_converged(
                history[-2], step, steepest, tolerance, gradient
            )
            _check_digits(history)
    return Run(history[-1].theta, history[-1].cost, len(history) - 1, converged, history)


def _as_written(a: Any) -> Fraction:
    """0.1 means 1/10, and not the float nearest to it."""
    return Fraction(str(a))


def _evaluate(cost: Cost, gradient: Gradient, theta: Vector) -> Step:
    J = cost(theta)
    J = _inputs.number(J[0, 0] if getattr(J, "shape", None) == (1, 1) else J, "The cost")  # eᵀe
    slopes = Vector(_inputs.point(gradient(theta), "the gradient"))
    if len(slopes) != len(theta):
        raise ShapeError(
            f"The gradient has length {len(slopes)} and theta has length {len(theta)}. "
            "Return one slope for each parameter."
        )
    return Step(theta, float(J) if isinstance(theta[0], float) else J, slopes)


def _has_converged(
    before: Step, step: Step, steepest: list[Any], tolerance: float, gradient: Gradient
) -> bool:
    """Has θ stopped moving, and is every slope flat?

    Each slope is judged on its own scale, or a feature in large units would hide the rest.
    """
    settled = math.dist(before.theta, step.theta) <= tolerance * step.theta.norm()
    if not settled and step.gradient.norm() > 1e-15 * max(steepest):  # as when θ tends to 0
        return False
    return all(
        abs(slope) <= tolerance * most or _is_rounding(step, j, gradient)
        for j, (slope, most) in enumerate(zip(step.gradient, steepest))
    )


def _is_rounding(step: Step, j: int, gradient: Gradient) -> bool:
    """Would a change in θ's last digits cancel slope j? It may have been that flat all along."""
    nudged = step.theta.tolist()
    nudged[j] += 1e-14 * step.theta.norm()
    change = _inputs.point(gradient(Vector(nudged)), "the gradient")[j] - step.gradient[j]
    return bool(abs(step.gradient[j]) <= abs(change))


def _check_digits(history: list[Step]) -> None:
    """Fractions grow with every step, so a long exact run would take hours."""
    if any(type(a) is Fraction and a.denominator.bit_length() > 8000 for a in history[-1].theta):
        raise NgmlError(
            f"After {len(history) - 1} exact steps the fractions have thousands of digits. Use "
            "exact=True for a few steps (a small max_steps, and tolerance=0), and floats for more."
        )


def _keeps_climbing(history: list[Step]) -> bool:
    """One rise is no divergence: on a cost with kinks, such as the SVM's, descent zigzags."""
    last = [step.cost for step in history[-11:]]
    rises = sum(after > before for before, after in pairwise(last))
    return rises == 10 and last[-1] > history[0].cost


def _divergence(history: list[Step], alpha: Any, symptom: str) -> DivergenceError:
    """Steps overshoot when α > 2 / curvature, and the curvature shows in the last step."""
    advice = "Lower α, and check that gradient is the derivative of cost, sign included."
    if len(history) > 1:
        moved = history[-1].theta - history[-2].theta
        change = history[-1].gradient - history[-2].gradient
        curvature = (moved / moved.norm()).dot(change) / moved.norm() if any(moved) else 0
        if alpha * curvature > 2:
            advice = (
                f"Each step overshoots the minimum. Choose α below about {2 / curvature:.3g}, "
                f"such as {1 / curvature:.2g}. Features of one scale (scale=True) allow a larger α."
            )
    return DivergenceError(
        f"Gradient descent diverges with α = {float(alpha):g}: by step {len(history)} the cost "
        f"{symptom}. {advice}"
    )


def warn_unfinished(run: Run, alpha: Any) -> None:
    """Say that the steps ran out, and which way to change α."""
    costs = [step.cost for step in run.history[-11:]]
    advice = "Raise max_steps or α, or scale the features (scale=True)."
    if any(after > before and not math.isclose(after, before) for before, after in pairwise(costs)):
        advice = "The cost still rises on some steps: lower α, or scale the features (scale=True)."
    _warn(
        f"Gradient descent has not converged after {run.steps} steps with α = {float(alpha):g}. "
        + advice,
        ConvergenceWarning,
    )
