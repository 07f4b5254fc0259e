"""The examples: alone, or with a regression's hypothesis through them."""

import math
from collections import Counter
from typing import Any

from ngml import _checks as checks
from ngml._base import inputs
from ngml.aliases import Array, Row, Rows
from ngml.errors import DataError, NgmlError, ShapeError
from ngml.plot._given import (
    check_columns,
    mapped,
    outputs,
    several,
    some_rows,
    with_labels,
    with_numbers,
)
from ngml.plot._panel import Axis, Panel, spaced, span, within
from ngml.plot._svg import GREY, Figure, Point, box, colour

Pile = list[tuple[Row, int]]  # the examples at one place, each with the number of its class

APART = 5  # Markers that are fewer pixels apart would hide each other.
BLOCKS = "A block is several examples at one place. Its bands are the shares of their classes."


def scatter(
    X: Array, y: Array | None = None, *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """The data, before any model: y against one feature, or two features against each other.

    With two features, y holds the classes, and each gets its own marker; or you can leave y out.
    A DataFrame's columns name the axes.

    Where markers would hide another class, or three or more equal examples, one block stands for
    them all. It is larger for more examples, as room allows, and has a band for each class's share.

    >>> prices = scatter([0, 1, 2, 3], [4, 7, 7, 8], xlabel="size", ylabel="price")
    >>> "admitted" in scatter([[35, 78], [60, 86]], ["refused", "admitted"]).svg
    True
    """
    rows: Rows = inputs.float_rows(X)
    labels: Row = ["examples"] * len(rows)
    n = len(rows[0])
    if n > 2 or (n == 1 and y is None):
        raise ShapeError(f"scatter draws two features, or y against one, but X has {n}.")
    if y is not None and n == 1:
        rows = [(x, y_i) for (x,), y_i in zip(*with_numbers(rows, y))]
    elif y is not None:
        rows, labels = with_labels(rows, y)
    across, up, *_ = [*(inputs.column_names(X) or (["x₁", "x₂"] if n == 2 else ["x"])), "y"]
    xs, ys = zip(*rows)
    panel = Panel(Axis(span(xs), xlabel or across), Axis(span(ys), ylabel or up))
    draw_examples(panel, rows, labels, classes_in(labels))
    return panel.figure(title or "The examples")


def classes_in(labels: Row, most: int = 30) -> list[Any]:
    classes = sorted(set(labels))
    if len(classes) > most:
        raise DataError(f"{len(classes)} classes are too many to draw. Is y continuous?")
    return classes


def draw_examples(panel: Panel, points: Rows, labels: Row, classes: Row) -> None:
    """Each class with its own marker; but where markers would hide each other, a block."""
    shown, notes = some_rows(points, labels)
    panel.notes += notes
    piles = _piles(panel, [(points[i], classes.index(labels[i])) for i in shown])
    loose = [example for pile in piles.values() if not _hides(pile) for example in pile]
    r = 4 if len(shown) < 400 else 3
    for k, label in enumerate(classes):
        name = label if isinstance(label, str) else f"y = {label}"
        if label not in labels:
            name = f"predicted: {label}"
        panel.dots([point for point, own in loose if own == k], k, name or '""', r)
    _draw_blocks(panel, piles)


def _piles(panel: Panel, examples: Pile) -> dict[Point, Pile]:
    """The examples in the frame, by their place in pixels. Each joins the first that is near."""
    piles: dict[Point, Pile] = {}
    for point, k in examples:
        if within(panel.shares([point])[0]):
            at = panel.place(point)
            place = next((other for other in piles if math.dist(at, other) < APART), at)
            piles.setdefault(place, []).append((point, k))
    return piles


def _hides(pile: Pile) -> bool:
    """Would markers hide a class here, or that one example occurs three times or more?"""
    return len({k for _, k in pile}) > 1 or pile.count(pile[0]) > 2


def _draw_blocks(panel: Panel, piles: dict[Point, Pile]) -> None:
    """A block grows with its pile, until it meets the next. On a level line it can grow tall."""
    is_level = len({y for _, y in piles}) == 1
    most = max([20, *map(len, piles.values())])
    for (x, y), pile in piles.items():
        if _hides(pile):
            side = max(32 * math.sqrt(len(pile) / most), APART)
            width = min([side, *(math.dist((x, y), at) for at in piles if at != (x, y))])
            height = side if is_level else width
            bottom = y + height / 2
            for k, count in sorted(Counter(k for _, k in pile).items()):
                band = max(height * count / len(pile), 1)  # One in a thousand must show too.
                panel.parts.append(box((x, bottom - band / 2), width, band, fill=colour(k)))
                bottom -= band
            panel.notes.append(BLOCKS)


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
    n = len(rows[0])
    shown, notes = some_rows([(x[0], y_i) for x, y_i in zip(rows, answers)])
    rows, answers = [rows[i] for i in shown], [answers[i] for i in shown]
    models = several(model, "h(x)" if n == 1 else "examples")
    for each in models.values():
        check_columns(each, X, n, degree)
    predicted = [_predictions(each, rows, degree) for each in models.values()]
    heights = [*answers, *(h for hs in predicted for h in hs)]
    if n == 1:
        xs = [x for (x,) in rows]
        along = spaced(span(xs, 0), 300)  # Further out, a function such as √x may be undefined.
        curves = [_predictions(each, [[x] for x in along], degree) for each in models.values()]
        low, high = span(heights, 2)  # A wild swing between examples is cut off here.
        limits = span(heights + [h for hs in curves for h in hs if low <= h <= high])
        panel = Panel(Axis(span(xs), xlabel or "x"), Axis(limits, ylabel or "y"))
        panel.dots(zip(xs, answers), 0, "examples")
        for k, (label, hs) in enumerate(zip(models, curves)):
            panel.curve(zip(along, hs), k, str(label), shift=1)
    else:
        limits = span(heights)
        panel = Panel(Axis(limits, xlabel or "actual y"), Axis(limits, ylabel or "predicted h(x)"))
        for k, (label, hs) in enumerate(zip(models, predicted)):
            panel.dots(zip(answers, hs), k, str(label))
        panel.lines([zip(limits, limits)], GREY, "a perfect prediction", 1.5, "6 4")
    panel.notes = notes
    return panel.figure(title or "The examples and the fit")


def _predictions(model: Any, X: Rows, degree: int) -> list[float]:
    if isinstance(model, type) or checks.role(model) not in ("regressor", "unknown"):
        raise NgmlError(
            f"fit draws a fitted regressor, a θ or a function: got {model!r}. "
            "For a classifier, use plot.boundary."
        )
    return inputs.floats(inputs.numbers(outputs(model, mapped(X, degree)), "the predictions"))
