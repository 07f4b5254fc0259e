"""The examples: alone, or with a regression's hypothesis through them."""

from typing import Any

from ngml import _checks as checks
from ngml._base import inputs
from ngml.aliases import Array, Row, Rows
from ngml.errors import DataError, NgmlError, ShapeError
from ngml.plot._given import check_columns, mapped, outputs, several, with_labels, with_numbers
from ngml.plot._panel import Axis, Panel, some_rows, span
from ngml.plot._svg import GREY, Figure, box, colour


def scatter(
    X: Array, y: Array | None = None, *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """The data, before any model: y against one feature, or two features against each other.

    With two features, y holds the classes, and each gets its own marker; or you can leave y out.
    A DataFrame's columns name the axes.

    >>> prices = scatter([0, 1, 2, 3], [4, 7, 7, 8], xlabel="size", ylabel="price")
    >>> "admitted" in scatter([[35, 78], [60, 86]], ["refused", "admitted"]).svg
    True
    """
    rows: Rows = inputs.float_rows(X)
    n, labels = len(rows[0]), None
    if n > 2 or (n == 1 and y is None):
        raise ShapeError(f"scatter draws two features, or y against one, but X has {n}.")
    if y is not None and n == 1:
        rows = [(x, y_i) for (x,), y_i in zip(*with_numbers(rows, y))]
    elif y is not None:
        rows, labels = with_labels(rows, y)
    across, up, *_ = [*(inputs.column_names(X) or (["x₁", "x₂"] if n == 2 else ["x"])), "y"]
    xs, ys = zip(*rows)
    panel = Panel(Axis(span(xs), xlabel or across), Axis(span(ys), ylabel or up))
    shown, panel.notes = some_rows(rows, labels)
    if labels is None:
        panel.dots([rows[i] for i in shown], 0, "examples")
    else:
        draw_examples(panel, {i: rows[i] for i in shown}, labels, [], most=30)
    return panel.figure(title or "The examples")


def draw_examples(
    panel: Panel, points: dict[int, Any], labels: Row, classes: Row, most: int = 60
) -> None:
    """Each class with its own marker. A class that the model lacks has a colour, but no region."""
    every = list(dict.fromkeys([*classes, *sorted(set(labels))]))
    if len(every) > most:
        raise DataError(f"{len(every)} classes are too many to draw. Is y continuous?")
    for k, label in enumerate(every):
        own = [point for i, point in points.items() if labels[i] == label]
        name = label if isinstance(label, str) else f"y = {label}"
        if own:
            panel.dots(own, k, name or '""', 4 if len(points) < 400 else 3)
        else:
            swatch = box(-4, -6, 10, 6, fill=colour(k), fill_opacity=0.25)
            panel.keys.append((f"predicted: {label}", swatch))


def fit(
    model: Any,
    X: Array,
    y: Array,
    *,
    degree: int = 1,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
) -> Figure:
    """The examples with the curve through them; or, with several features, h(x) against y.

    ``model`` is a fitted regressor, a θ, or a function from one example's features to h(x). To
    compare several, give a dict from a label to each. If the model takes
    :func:`~ngml.features.polynomial_features` of X, give their ``degree``.

    >>> x, y = [0, 1, 2, 3], [4, 7, 7, 8]
    >>> lines = fit({"a guess": [2, 2], "the best": [4.7, 1.2]}, x, y)
    >>> parabola = fit([4.2, 2.7, -0.5], x, y, degree=2)
    >>> root = fit(lambda x: 4 + 2.3 * x[0] ** 0.5, x, y, ylabel="price")
    """
    rows, answers = with_numbers(X, y)
    shown, notes = some_rows([(x[0], y_i) for x, y_i in zip(rows, answers)])
    rows, answers = [rows[i] for i in shown], [answers[i] for i in shown]
    models = several(model, "h(x)" if len(rows[0]) == 1 else "examples")
    for each in models.values():
        check_columns(each, X, len(rows[0]), degree)
    predicted = [_predictions(each, rows, degree) for each in models.values()]
    heights = [*answers, *(h for hs in predicted for h in hs)]
    if len(rows[0]) == 1:
        xs = [x for (x,) in rows]
        low, high = span(xs, 0)  # Further out, a function such as √x may be undefined.
        along = [min(low + (high - low) * i / 300, high) for i in range(301)]
        curves = [_predictions(each, [[x] for x in along], degree) for each in models.values()]
        low, high = span(heights, 2)  # A wild swing between examples is cut off here.
        limits = span(heights + [min(max(h, low), high) for hs in curves for h in hs])
        panel = Panel(Axis(span(xs), xlabel or "x"), Axis(limits, ylabel or "y"))
        panel.dots(list(zip(xs, answers)), 0, "examples")
        for k, (label, hs) in enumerate(zip(models, curves)):
            panel.curve(list(zip(along, hs)), k, str(label), shift=1)
    else:
        limits = span(heights)
        panel = Panel(Axis(limits, xlabel or "actual y"), Axis(limits, ylabel or "predicted h(x)"))
        for k, (label, hs) in enumerate(zip(models, predicted)):
            panel.dots(list(zip(answers, hs)), k, str(label))
        panel.lines([list(zip(limits, limits))], GREY, "a perfect prediction", 1.5, "6 4")
    panel.notes = notes
    return panel.figure(title or "The examples and the fit")


def _predictions(model: Any, X: Rows, degree: int) -> list[float]:
    if isinstance(model, type) or checks.role(model) not in ("regressor", "unknown"):
        raise NgmlError(
            f"fit draws a fitted regressor, a θ or a function: got {model!r}. "
            "For a classifier, use plot.boundary."
        )
    return inputs.floats(inputs.numbers(outputs(model, mapped(X, degree)), "the predictions"))
