"""A regression's examples, and its hypothesis."""

from typing import Any

from ngml import regression
from ngml._support import fitting, inputs
from ngml._support.inputs import Array, Rows
from ngml.errors import NgmlError
from ngml.plot._panel import Axis, Panel, some_rows, span
from ngml.plot._svg import GREY, Figure, Point, colour


def fit(
    model: Any, X: Array, y: Array, *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """The examples with the curve through them; or, with several features, h(x) against y.

    ``model`` is a fitted regressor, a θ, or a function from one example's features to h(x).

    >>> x, y = [0, 1, 2, 3], [4, 7, 7, 8]
    >>> line = fit([2, 2], x, y)
    >>> parabola = fit(lambda x: 4.2 + 2.7 * x[0] - 0.5 * x[0] ** 2, x, y, ylabel="price")
    """
    rows, answers = inputs.float_rows(X), inputs.floats(inputs.numbers(y, "y"))
    inputs.same_length(rows, answers)
    shown, notes = some_rows([(x[0], y_i) for x, y_i in zip(rows, answers)])
    rows, answers = [rows[i] for i in shown], [answers[i] for i in shown]
    predicted = _predictions(model, rows)
    if len(rows[0]) == 1:
        xs = [x for (x,) in rows]
        curve = _curve(model, min(xs), max(xs))
        low, high = span(answers + predicted, 2)  # a wild swing between examples is cut off here
        limits = span(answers + predicted + [min(max(h, low), high) for _, h in curve])
        panel = Panel(Axis(span(xs), xlabel or "x"), Axis(limits, ylabel or "y"))
        panel.dots(list(zip(xs, answers)), 0, "examples")
        panel.lines([curve], colour(1), "h(x)")
    else:
        limits = span(answers + predicted)
        panel = Panel(Axis(limits, xlabel or "actual y"), Axis(limits, ylabel or "predicted h(x)"))
        panel.dots(list(zip(answers, predicted)), 0, "examples")
        panel.lines([list(zip(limits, limits))], GREY, "a perfect prediction", 1.5, "6 4")
    panel.notes = notes
    return panel.figure(title or "The examples and the fit")


def _curve(model: Any, first: float, last: float) -> list[Point]:
    """From the first example to the last. Further out, a function such as √x may be undefined."""
    low, high = span([first, last], 0)
    xs = [min(low + (high - low) * i / 300, high) for i in range(301)]
    return list(zip(xs, _predictions(model, [[x] for x in xs])))


def _predictions(model: Any, X: Rows) -> list[float]:
    if isinstance(model, type) or fitting.role(model) not in ("regressor", "unknown"):
        raise NgmlError(
            f"fit draws a fitted regressor, a θ or a function: got {model!r}. "
            "For a classifier, use plot.boundary."
        )
    if hasattr(model, "predict"):
        predicted = model.predict(X)
    elif callable(model):
        predicted = [_call(model, list(x)) for x in X]
    else:
        predicted = [regression.hypothesis(model, x) for x in X]
    return inputs.floats(inputs.numbers(predicted, "the predictions"))


def _call(function: Any, x: list[float]) -> Any:
    advice = f"The function is given a list, such as {x}, so write x[0] for the first feature."
    try:
        h = function(x)
    except TypeError as error:
        raise NgmlError(f"{advice} It raised TypeError: {error}") from error
    if isinstance(h, list) and len(h) != 1:  # 2 * x repeats a list
        raise NgmlError(f"{advice} It returned {h}, and not one number.")
    return h
