"""The examples alone."""

from typing import Any

from ngml._base import inputs
from ngml.aliases import Array, Row, Rows
from ngml.errors import DataError, ShapeError
from ngml.plot._given import with_labels, with_numbers
from ngml.plot._panel import Axis, Panel, some_rows, span
from ngml.plot._svg import Figure, box, colour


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
