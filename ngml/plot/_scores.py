"""The results of model selection."""

import math
from statistics import median
from typing import Any

from ngml._base import inputs
from ngml.aliases import Row
from ngml.errors import NgmlError
from ngml.plot._panel import Axis, Panel, log_axis, span
from ngml.plot._svg import INK, NAVY, PALE, Figure, blend, box, colour, text
from ngml.selection import LearningCurve, Search, ValidationCurve


def score_grid(search: Search, *, title: str = "", xlabel: str = "", ylabel: str = "") -> Figure:
    """The accuracy of each C and σ that :func:`~ngml.selection.search` tried, the best framed.

    >>> from ngml import KernelSVM, data, selection
    >>> found = selection.search(KernelSVM(), *data.circles(30), C=[1, 10], sigma=[0.5, 100])
    >>> "best: C = 1, σ = 0.5" in score_grid(found).svg
    True
    """
    _expect(search, Search, "search")
    Cs, sigmas = map(_some, zip(*search.scores), (search.C, search.sigma))
    side = "σ" if search.sigma else "no σ to choose"
    panel = Panel(_categories(Cs, xlabel or "C"), _categories(sigmas, ylabel or side))
    low, high = span(search.scores.values(), 0)
    for i, C in enumerate(Cs):
        for j, sigma in enumerate(sigmas):
            score = search.scores[C, sigma]
            depth = (score - low) / (high - low)
            edges, fill = _cell(panel, i, j), blend(PALE, NAVY, depth)
            middle = (edges[0] + edges[2]) / 2, (edges[1] + edges[3]) / 2 + 4
            panel.parts.append(box(*edges, fill=fill, stroke="white"))
            panel.parts.append(text(middle, f"{score:.3f}", fill="white" if depth > 0.7 else INK))
    edges = _cell(panel, Cs.index(search.C), sigmas.index(search.sigma))
    panel.parts.append(box(*edges, stroke=colour(4), stroke_width=4))
    best = f"best: C = {_short(search.C)}"
    if search.sigma:
        best += f", σ = {_short(search.sigma)}"
    panel.keys.append((best, box(-6, -6, 10, 6, stroke=colour(4), stroke_width=3)))
    if len(Cs) * len(sigmas) < len(search.scores):
        panel.notes.append(f"Only some of the {len(search.scores):,} pairs are shown.")
    return panel.figure(title or "Accuracy on held-out examples")


def _expect(given: object, kind: type, function: str) -> None:
    if not isinstance(given, kind):
        name = type(given).__name__
        raise NgmlError(f"Expected the result of selection.{function}: got a {name}.")


def _some(values: Row, best: Any) -> Row:
    """Eleven at most, evenly spread, with the best among them."""
    values = sorted(set(values))
    stride = (len(values) + 10) // 11
    return values[values.index(best) % stride :: stride]


def _categories(values: Row, label: str) -> Axis:
    ticks = [(i + 0.5, _short(value) if value else "") for i, value in enumerate(values)]
    return Axis((0, len(values)), label, named=ticks)


def _short(value: Any) -> str:
    return f"{float(value):.3g}" if not 1000 <= value < 1e6 else f"{float(value):.0f}"


def _cell(panel: Panel, i: int, j: int) -> tuple[float, float, float, float]:
    (left, top), (right, bottom) = panel.pixels(panel.shares([(i, j + 1), (i + 1, j)]))
    return left, top, right, bottom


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
    values = inputs.floats(inputs.numbers(curve.values, f"the values of {name}"))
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
    return Axis(span([low, *places]), label, named=[(zero, "0")] * (0 in values) + ticks), places


def _two_lines(x: Axis, places: Row, curve: Any, measure: str, ylabel: str) -> Panel:
    train, test = inputs.numbers(curve.train, "train"), inputs.numbers(curve.test, "test")
    ends, highest = [*train, *test, 1], max(train + test)
    if measure == "error":
        ends = [0, min(highest, max(10 * median(test), *train) or highest)]
    panel = Panel(x, Axis(span(ends), ylabel or measure))
    for k, (heights, label) in enumerate([(train, "training"), (test, "held out")]):
        inputs.same_length(places, heights, ("the curve", f"its {label} line"))
        points = sorted(zip(places, heights))
        panel.curve(points, k, label)
        panel.dots(points if len(points) <= 100 else [], k)
    if highest > panel.y.limits[1]:
        panel.notes.append(f"Errors of up to {highest:.3g} are cut off.")
    return panel
