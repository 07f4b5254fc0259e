"""Plain charts: the cost by step, the losses, the Gaussian kernel, and a model's scores."""

import math
from collections.abc import Callable
from itertools import chain, product
from statistics import median
from typing import Any

from ngml import kernels, logistic, svm
from ngml._base import inputs
from ngml.aliases import Array, Row, Rows
from ngml.errors import NgmlError
from ngml.plot._given import floats, label_of, several, some_steps, steps_of
from ngml.plot._panel import BOTTOM, LEFT, RIGHT, TOP, Axis, Panel, Ticks, log_axis, spaced, span
from ngml.plot._svg import INK, NAVY, PALE, Figure, blend, box, colour, figure, text
from ngml.selection import LearningCurve, Search, ValidationCurve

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
    bounds = [[step.bound for step in steps if hasattr(step, "bound")] for steps in histories]
    axis, height = _cost_axis(costs, bounds, log, ylabel or "cost J(θ)")
    longest = max(map(len, costs))
    panel = Panel(Axis(span([0, max(longest - 1, 1)], 0.02), xlabel or "step", least_step=1), axis)
    for k, (name, run, bound) in enumerate(zip(named, costs, bounds)):
        label = label_of(name, "C" if bound or hasattr(named[name], "C") else "α")
        shown, notes = some_steps(len(run))
        panel.notes += notes
        points = [(i, height(run[i])) for i in shown]
        panel.curve(points, k, label or ("cost" if bound else ""))
        if bound:  # It starts at 0, which a log scale, with its named ticks, cannot show.
            under = [(i, height(bound[i])) for i in shown if bound[i] > 0 or not axis.named]
            panel.lines([under], colour(k), f"{label}: bound" if label else "bound", 1.5, "1.5 2")
        if len(run) <= 31:
            panel.dots(points, k, r=3)
    if height(max(map(max, costs))) > axis.limits[1]:
        panel.notes.append("A cost that climbs out of the picture is cut off.")
    return panel.figure(title or "The cost by step")


def _cost_axis(costs: Rows, bounds: Rows, log: bool | None, label: str) -> tuple[Axis, Height]:
    """The axis, and a cost's height on it. A run that diverges must not flatten the others."""
    every = [*chain(*costs), *(bound for bound in chain(*bounds) if bound > 0)]
    low, high = min(every), max(every)
    if falling := [max(run) for run in costs if run[-1] <= run[0]]:
        high = max(falling + [run[0] for run in costs])
    if log and (low < 0 or high == 0):
        raise NgmlError(f"A log scale needs costs above 0, but one is {low:g}. Use log=False.")
    if log is None:
        log = low >= 0 and high > 100 * low
    if not log:
        top = min(max(every), high + (high - low) / 2, 1e299)
        return Axis(span([min(low, 0), top]), label), float
    floor = min(J for J in every if J > 0)  # exactly 0 is drawn here
    bottom = math.floor(math.log10(floor))
    top = math.log10(min(max(every), 100 * high))
    limits = span([bottom, bottom + 1, top], 0.03)
    return log_axis(limits, label), lambda J: math.log10(max(J, floor))


def losses(*, title: str = "", xlabel: str = "", ylabel: str = "") -> Figure:
    """Plot the SVM's hinge losses, cost₁ and cost₀, each with the logistic loss.

    >>> "cost₁(z)" in losses().svg
    True
    """
    zs = spaced((-3, 3), 120)
    parts = []
    keys = []
    for y, hinge, name, left in ((1, svm.cost1, "cost₁", 60), (0, svm.cost0, "cost₀", 370)):
        z_axis = Axis((-3, 3), xlabel or "z = θᵀx")
        panel = Panel(z_axis, Axis((-0.15, 4), ylabel or "cost"), left, left + 240)
        panel.lines([zip(zs, map(hinge, zs))], colour(y), f"{name}(z)", 2.5)
        smooth = [(z, logistic.cost([0, 1], [z], [y])) for z in zs]
        panel.lines([smooth], INK, "" if y else "logistic loss", 1.5, "6 4")
        parts += [*panel.drawn(), text((left + 120, 64), f"if y = {y}", 14)]
        keys += panel.keys
    return figure(title or "The cost of one example", parts, keys, [])


def gaussian(
    sigmas: Array = (0.5, 1, 2), *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """The similarity of x to a landmark l, for each σ. The larger σ is, the slower it falls.

    >>> "σ = 3" in gaussian([1, 3]).svg
    True
    """
    widths = floats(sigmas, "sigmas")
    curves = several({f"σ = {sigma:.6g}": kernels.Gaussian(sigma) for sigma in widths}, "")
    limits = span([-3 * max(widths), 3 * max(widths)], 0)
    up = Axis((-0.03, 1.05), ylabel or "similarity k(x, l)")
    panel = Panel(Axis(limits, xlabel or "x − l"), up)
    for k, (label, kernel) in enumerate(curves.items()):
        panel.curve([(d, kernel(d, 0)) for d in spaced(limits, 528)], k, label)  # one a pixel
    return panel.figure(title or "The Gaussian kernel")


def score_grid(search: Search, *, title: str = "", xlabel: str = "", ylabel: str = "") -> Figure:
    """The accuracy of each C and σ that :func:`~ngml.selection.search` tried, the best framed.

    Darker is better. Over 13 values of C, or 29 of σ, leave no room for the numbers.

    >>> from ngml import KernelSVM, data, selection
    >>> found = selection.search(KernelSVM(), *data.circles(30), C=[1, 10], sigma=[0.5, 100])
    >>> "best: C = 1, σ = 0.5" in score_grid(found).svg
    True
    """
    _expect(search, Search, "search")
    Cs, sigmas = (sorted(set(values)) for values in zip(*search.scores))
    side = "σ" if search.sigma else "no σ to choose"
    panel = Panel(_categories(Cs, xlabel or "C"), _categories(sigmas, ylabel or side))
    shade = Axis(span(search.scores.values(), 0), "")
    size = (RIGHT - LEFT) / len(Cs), (BOTTOM - TOP) / len(sigmas)
    for (i, C), (j, sigma) in product(enumerate(Cs), enumerate(sigmas)):
        score = search.scores[C, sigma]
        depth, (x, y) = shade.share(score), panel.place((i, j))
        panel.parts.append(box((x, y), *size, fill=blend(PALE, NAVY, depth), stroke="white"))
        if size[0] > 38 and size[1] > 12:  # Otherwise the numbers would run into each other.
            ink = "white" if depth > 0.7 else INK
            panel.parts.append(text((x, y + 4), f"{score:.3f}", fill=ink))
    chosen = panel.place((Cs.index(search.C), sigmas.index(search.sigma)))
    panel.parts.append(box(chosen, *size, stroke=colour(4), stroke_width=4))
    best = f"best: C = {_short(search.C)}"
    if search.sigma:
        best += f", σ = {_short(search.sigma)}"
    panel.keys.append((best, box((2, 0), 16, 12, stroke=colour(4), stroke_width=3)))
    return panel.figure(title or "Accuracy on held-out examples")


def _expect(given: object, kind: type, function: str) -> None:
    if not isinstance(given, kind):
        name = type(given).__name__
        raise NgmlError(f"Expected the result of selection.{function}: got a {name}.")


def _categories(values: Row, label: str) -> Axis:
    """One cell for each value, with at most eleven of them named."""
    ticks: Ticks = [(i, _short(value) if value else "") for i, value in enumerate(values)]
    return Axis((-0.5, len(values) - 0.5), label, named=ticks[:: len(values) // 12 + 1])


def _short(value: Any) -> str:
    return f"{float(value):.3g}" if not 1000 <= value < 1e6 else f"{float(value):.0f}"


def learning_curve(
    curve: LearningCurve, *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """The results of :func:`~ngml.selection.learning_curve`, by the number of examples.

    A gap between the two lines is variance, which more examples can close. Two poor lines that
    have met are bias. Errors far above the rest are cut off, so that they do not flatten it.

    >>> figure = learning_curve(LearningCurve([10, 100], train=[1.0, 0.95], test=[0.8, 0.93]))
    """
    _expect(curve, LearningCurve, "learning_curve")
    sizes = inputs.numbers(curve.sizes, "sizes")
    x = Axis(span([0, *sizes]), xlabel or "training examples", least_step=1)
    panel = _two_lines(x, sizes, curve, curve.measure, ylabel)
    return panel.figure(title or "The learning curve")


def validation_curve(
    curve: ValidationCurve, *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """The errors from :func:`~ngml.selection.validation_curve`, with the best value ringed.

    Values that grow by factors, such as 0.01, 0.03, 0.1, get a log scale, with any 0 at its left.
    They must be numbers.

    >>> curve = ValidationCurve("lam", [0, 1, 10], train=[0.1, 2.0, 9.0], test=[7.0, 3.0, 9.5])
    >>> "best: λ = 1" in validation_curve(curve).svg
    True
    """
    _expect(curve, ValidationCurve, "validation_curve")
    name = {"lam": "λ", "sigma": "σ", "alpha": "α", "gamma": "γ"}.get(curve.setting, curve.setting)
    values = floats(curve.values, f"the values of {name}")
    x, places = _setting_axis(values, xlabel or name)
    panel = _two_lines(x, places, curve, "error", ylabel)
    best = min(zip(places, curve.test), key=lambda point: point[1])
    panel.marks([best], "circle", 9, f"best: {name} = {_short(curve.best)}", stroke=INK)
    return panel.figure(title or "The validation curve")


def _setting_axis(values: Row, label: str) -> tuple[Axis, Row]:
    """The axis, and each value's place on it."""
    above_0 = [value for value in values if value > 0] or [1]
    if max(above_0) <= max(20 * min(above_0), 4 * median(above_0)):
        return Axis(span(values), label, least_step=all(map(float.is_integer, values))), values
    low, high = math.floor(math.log10(min(above_0))), math.log10(max(above_0))
    zero = low - (high - low) / 6
    places = [math.log10(value) if value > 0 else zero for value in values]
    ticks = log_axis((low, high), "").named or []
    if 0 in values:
        ticks.insert(0, (zero, "0"))
    return Axis(span([low, *places]), label, named=ticks), places


def _two_lines(x: Axis, places: Row, curve: Any, measure: str, ylabel: str) -> Panel:
    train = inputs.numbers(curve.train, "train")
    test = inputs.numbers(curve.test, "test")
    ends = [*train, *test, 1]
    highest = max(train + test)
    if measure == "error":
        ends = [0, min(highest, max(10 * median(test), *train) or highest)]
    panel = Panel(x, Axis(span(ends), ylabel or measure))
    for k, (heights, label) in enumerate([(train, "training"), (test, "held out")]):
        inputs.same_length(places, heights, ("the curve", f"its {label} line"))
        points = sorted(zip(places, heights))
        panel.curve(points, k, label)
        panel.dots(points, k)
    if highest > panel.y.limits[1]:
        panel.notes.append(f"Errors of up to {highest:.3g} are cut off.")
    return panel
