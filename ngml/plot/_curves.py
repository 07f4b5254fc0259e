"""Plain curves: the cost by step and by slope, the losses, and the Gaussian kernel."""

import math
from collections.abc import Callable, Iterator, Sized
from itertools import product
from types import SimpleNamespace
from typing import Any

from ngml import kernels, logistic, regression, svm
from ngml._base import inputs
from ngml.aliases import Array, Row, Rows
from ngml.errors import NgmlError, ShapeError
from ngml.plot import _svg
from ngml.plot._given import several, with_numbers
from ngml.plot._panel import Axis, Panel, log_axis, minus, span
from ngml.plot._svg import Figure, Point

Height = Callable[[float], float]


def history(
    runs: Any, log: bool | None = None, *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """The cost after each step of training: for one run, or for a dict from a label to each run.

    A label that is a number stands for α, or for an SVM's C.

    A run is a list of costs, what :func:`~ngml.gradient_descent` returns, a model that was fitted
    by descent or by SMO, or its history. SMO's lower bound, the dual objective, is dotted, and
    rises to meet its cost, which need not fall at every step. ``log=None`` takes a log scale if the
    costs differ over a hundredfold.

    >>> from ngml import LinearRegression
    >>> def descend(alpha):
    ...     model = LinearRegression(method="descent", alpha=alpha, max_steps=30, tolerance=0)
    ...     return model.fit([0, 1, 2, 3], [4, 7, 7, 8])
    >>> figure = history([8, 4, 2, 1])
    >>> figure = history({alpha: descend(alpha) for alpha in (0.01, 0.1, 0.5)})
    """
    inputs.choice(log, "log", None, False, True)
    named = several(runs, "")
    histories = [steps_of(run, "cost") for run in named.values()]
    costs = [inputs.floats([step.cost for step in steps]) for steps in histories]
    bounds = [inputs.floats([s.bound for s in steps if hasattr(s, "bound")]) for steps in histories]
    axis, height = _cost_axis(costs, bounds, log, ylabel or "cost J(θ)")
    longest = max(map(len, costs))
    panel = Panel(Axis(span([0, max(longest - 1, 1)], 0.02), xlabel or "step", least_step=1), axis)
    for k, (name, run, bound) in enumerate(zip(named, costs, bounds)):
        setting = "C" if bound or hasattr(named[name], "C") else "α"
        label = label_of(name, setting)
        points = [(i, height(run[i])) for i in some_steps(len(run))]
        panel.curve(points, k, label or ("cost" if bound else ""))
        if bound:  # It starts at 0, which a log scale, with its named ticks, cannot show.
            under = [(i, height(bound[i])) for i, _ in points if bound[i] > 0 or not axis.named]
            panel.lines(
                [under], _svg.colour(k), f"{label}: bound" if label else "bound", 1.5, "1.5 2"
            )
        if longest <= 31 or len(run) == 1:
            panel.dots(points, k, r=3)
    if len(some_steps(longest)) < longest:
        panel.notes.append(thinned(longest))
    if height(max(map(max, costs))) > axis.limits[1]:
        panel.notes.append("A cost that climbs out of the picture is cut off.")
    return panel.figure(title or "The cost by step")


def steps_of(run: Any, needed: str = "theta") -> list[Any]:
    """The history of a run or a model, as steps with what is needed. A list may hold just that."""
    steps = getattr(run, "history", getattr(run, "history_", run))
    steps = list(steps) if inputs.is_list(steps) and isinstance(steps, Sized) else []
    if steps and not hasattr(steps[0], "cost"):
        return [SimpleNamespace(**{needed: a}) for a in _until_it_runs_away(steps, needed)]
    if not steps or not all(hasattr(step, needed) for step in steps):
        smo = " or, for an SVM, method='smo'" if needed == "cost" else ""
        raise NgmlError(
            f"This {type(run).__name__} has no steps of descent to draw. Give a list of each "
            f"step's {needed}, the result of gradient_descent, or a model fitted with "
            f"method='descent'{smo} (of three or more classes, one of its models_)."
        )
    return steps


def _until_it_runs_away(steps: list[Any], needed: str) -> Iterator[Any]:
    """Each cost or θ from a learner's own loop, which goes on to inf and NaN if it diverges."""
    for k, step in enumerate(steps):
        values = inputs.floats(inputs.point(step, f"the {needed} at step {k}"))
        if needed == "cost" and len(values) > 1:
            raise ShapeError(f"A cost is one number, but that at step {k} has {len(values)}.")
        yield values[0] if needed == "cost" else values
        if max(map(abs, values)) > 1e100:
            return


def label_of(name: Any, setting: str = "α") -> str:
    if isinstance(name, str):
        return name
    return f"{setting} = {float(inputs.number(name, 'A key of runs')):.6g}"


def some_steps(count: int) -> list[int]:
    """The first steps, where most happens; then an odd stride, which keeps a zigzag; the last."""
    steps = range(count)
    return sorted({*steps[:200], *steps[200 :: count // 400 * 2 + 1], *steps[-1:]})


def thinned(count: int) -> str:
    return f"After the first 200 of the {count - 1:,} steps, only some are drawn."


def _cost_axis(costs: Rows, bounds: Rows, log: bool | None, label: str) -> tuple[Axis, Height]:
    """The axis, and a cost's height on it. A run that diverges must not flatten the others."""
    falling = [J for run in costs if run[-1] <= run[0] for J in run]
    every = [J for run in costs for J in run]
    rising = [J for run in bounds for J in run if J > 0]
    low, high = min(every + rising), max(falling + [run[0] for run in costs] if falling else every)
    if log and (low < 0 or high == 0):
        raise NgmlError(f"A log scale needs costs above 0, but one is {low:g}. Use log=False.")
    if log is None:
        log = low >= 0 and high > 100 * low
    if not log:
        top = min(max(every), high + (high - low) / 2, 1e299)
        return Axis(span([min(low, 0), top]), label), float
    floor = min(J for J in every + rising if J > 0)  # exactly 0 is drawn here
    low, top = math.log10(floor), math.log10(min(max(every), 100 * high))
    limits = span([math.floor(low), max(top, math.floor(low) + 1)], 0.03)
    return log_axis(limits, label), lambda J: math.log10(max(J, floor))


def lowest_near(J: Callable[[Row], float], theta: Row, steps: Row) -> Row:
    """A minimum of J. Move while a step in some direction helps, and then halve the steps."""
    scale = 1.0
    for _ in range(500):
        near = product(*([t, t - scale * step, t + scale * step] for t, step in zip(theta, steps)))
        before, theta = theta, min(near, key=J)
        scale /= 2 if theta == before else 1
        if scale < 1e-6:
            break
    return theta


def cost_curve(
    X: Array, y: Array, slopes: Any = None, *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """Plot the cost J(θ₁) of the line h(x) = θ₁x, with θ₀ held at 0.

    Each θ₁ in ``slopes`` is marked with its cost, in the colour that :func:`fit` gives to its line.

    >>> "θ₁ = 0.5, J = 0.5833" in cost_curve([1, 2, 3], [1, 2, 3], slopes=[0.5, 0]).svg
    True
    """
    rows, answers = with_numbers(X, y)
    if len(rows[0]) != 1:
        raise ShapeError(f"J(θ₁) can be drawn for one feature, but X has {len(rows[0])}.")
    marked = [] if slopes is None else inputs.floats(inputs.point(slopes, "slopes"))
    (best,) = regression.normal_equation(rows, answers, intercept=False)
    half = 1.5 * max(abs(slope - best) for slope in [0, *marked]) or 1
    across = Axis(span([best - half, best + half], 0), xlabel or "θ₁")

    def point(slope: float) -> Point:
        return slope, float(regression.cost([0, slope], rows, answers))

    parabola = [point(across.at(i / 60)) for i in range(61)]
    panel = Panel(across, Axis(span([0, *(J for _, J in parabola)]), ylabel or "cost J(θ₁)"))
    panel.curve(parabola, 0, "J(θ₁)")
    for k, (slope, J) in enumerate(map(point, marked), 1):
        panel.dots([(slope, J)], k, minus(f"θ₁ = {slope:.4g}, J = {J:.4g}"), r=5)
    (best,) = lowest_near(lambda t: point(t[0])[1], [best], [half / 8])  # should J be edited
    label = minus(f"minimum, θ₁ = {best:.4g}, J = {point(best)[1]:.4g}")
    panel.marks([point(best)], "cross", 5, label, stroke=_svg.INK, stroke_width=2)
    return panel.figure(title or "The cost J(θ₁)")


def losses(*, title: str = "", xlabel: str = "", ylabel: str = "") -> Figure:
    """Plot the SVM's hinge losses, cost₁ and cost₀, each with the logistic loss.

    >>> "cost₁(z)" in losses().svg
    True
    """
    zs, parts, keys = [i / 20 for i in range(-60, 61)], [], []
    for y, hinge, name, left in ((1, svm.cost1, "cost₁", 56), (0, svm.cost0, "cost₀", 370)):
        z_axis = Axis((-3, 3), xlabel or "z = θᵀx")
        panel = Panel(z_axis, Axis((-0.15, 4), ylabel or "cost"), left, left + 250)
        panel.lines([[(z, hinge(z)) for z in zs]], _svg.colour(y), f"{name}(z)", 2.5)
        smooth = [(z, logistic.cost([0, 1], [z], [y])) for z in zs]
        panel.lines([smooth], _svg.INK, "" if y else "logistic loss", 1.5, "6 4")
        parts += [*panel.drawn(), _svg.text((left + 125, 64), f"if y = {y}", font_size=14)]
        keys += panel.keys
    return _svg.figure(title or "The cost of one example", parts, keys, [])


def gaussian(
    sigmas: Array = (0.5, 1, 2), *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """The similarity of x to a landmark l, for each σ. The larger σ is, the slower it falls.

    >>> "σ = 3" in gaussian([1, 3]).svg
    True
    """
    widths = inputs.floats([inputs.positive(s, "sigma") for s in inputs.point(sigmas, "sigmas")])
    if len(widths) > 28:
        raise NgmlError(f"gaussian can tell 28 curves apart, but it was given {len(widths)}.")
    x = Axis(span([-3 * max(widths), 3 * max(widths)], 0), xlabel or "x − l")
    panel = Panel(x, Axis((-0.03, 1.05), ylabel or "similarity k(x, l)"))
    for k, sigma in enumerate(widths):
        # Each curve gets points of its own too, so that a narrow one is smooth.
        along = {d for i in range(-90, 91) for d in (i / 20 * sigma, x.at(0.5 + i / 180))}
        points = [(d, kernels.Gaussian(sigma)(d, 0)) for d in sorted(along)]
        panel.curve(points, k, f"σ = {sigma:.6g}")
    return panel.figure(title or "The Gaussian kernel")
