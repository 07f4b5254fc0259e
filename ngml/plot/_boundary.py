"""A classifier's regions, with its boundary, margins, support vectors and landmarks."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

from ngml import _checks as checks
from ngml._base import inputs
from ngml._base.advice import takes_counts
from ngml.aliases import Array, Row, Rows
from ngml.errors import DataError, NgmlError, ShapeError
from ngml.estimator.base import Classifier, winner
from ngml.logistic import score
from ngml.plot._given import check_columns, mapped, outputs, with_labels
from ngml.plot._outline import outlines
from ngml.plot._panel import Axis, Panel, Range, same_scale, some_rows, span
from ngml.plot._scatter import draw_examples
from ngml.plot._svg import GREY, INK, Figure, Point, colour, path

Scores = Callable[[Row], list[float]]  # from an example to one score for each class


def boundary(
    model: Any,
    X: Array,
    y: Array,
    *,
    degree: int = 1,
    xlim: Array | None = None,
    ylim: Array | None = None,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
) -> Figure:
    """The examples, on the regions that a model gives to each class. X has two features, or one.

    ``model`` is a θ, anything fitted that has ``predict``, or a function of one example's features.
    A function may return a class, or a score, whose boundary is at 0. If all its scores for X lie
    between 0 and 1, they are taken as probabilities, and the boundary is at 0.5. If the model takes
    :func:`~ngml.features.polynomial_features` of X, give their ``degree``.

    A θ or a two-class SVM also gets its margins, where the score is ±1. Support vectors are ringed
    if X is the training set. With one feature, the score is drawn against it. ``xlim`` and ``ylim``
    are each (low, high).

    An island that holds no example, and is under a sixteenth of the picture wide, may be missed.

    >>> from ngml import KernelSVM, data
    >>> X, y = data.moons(40)
    >>> "support vectors" in boundary(KernelSVM(C=10).fit(X, y), X, y).svg
    True
    >>> circle = boundary([-1, 0, 0, 1, 0, 1], X, y, degree=2)  # −1 + x₁² + x₂² = 0
    >>> same = boundary(lambda x: x[0] ** 2 + x[1] ** 2 - 1, X, y)
    """
    rows, labels = with_labels(X, y)
    n = len(rows[0])
    if n > 2:
        cause = f"A boundary can be drawn for 1 or 2 features, but X has {n}."
        raise ShapeError(cause, two="fit on two", degree="give X before mapping, and its degree")
    check_columns(model, X, n, degree)
    shown, notes = some_rows(rows, labels)
    classes, scorer = _scorer(model, mapped([rows[i] for i in shown], degree), labels)
    scores = cache(lambda x: scorer(mapped([x], degree)[0]))
    name = "centroids" if hasattr(model, "centroids_") else "landmarks"
    centres = [c[:n] for c in getattr(model, f"{name}_", [])]  # The rest are polynomial features.
    counts = takes_counts(model)  # then none may be negative
    x_range, y_range = _ranges([*rows, *centres], scores, xlim, ylim, 0 if counts else -math.inf)
    default = ("x₁", "x₂") if n == 2 else ("x", "score")
    panel = Panel(Axis(x_range, xlabel or default[0]), Axis(y_range, ylabel or default[1]))
    points = {i: (*rows[i], 0)[:2] for i in shown}  # one feature: on the line where the score is 0
    is_theta = not (hasattr(model, "predict") or callable(model))
    margins = len(classes) == 2 and (hasattr(model, "support_") or is_theta)
    _regions(panel, lambda x: scores(x[:n]), len(classes), margins, panel.shares(points.values()))
    if n == 1:
        _score_curves(panel, scores, len(classes))
    draw_examples(panel, points, labels, classes)
    if ringed := [points[i] for i in _support(model, rows, labels, shown, scores)]:
        r, ink, width = (4.8, GREY, 0.5) if len(ringed) > 50 else (7, INK, 0.9)
        panel.marks(ringed, "circle", r, "support vectors", stroke=ink, stroke_width=width)
    if centres:  # The crosses are small if there are many, or if each sits on an example.
        r = 6 if len(centres) <= 10 and centres != rows else 2
        crosses = [
            (*centres[i], 0)[:2] for i in (shown if centres == rows else some_rows(centres)[0])
        ]
        panel.marks(crosses, "cross", r, name, stroke=INK, stroke_width=r / 2.5)
    panel.notes += notes
    return panel.figure(title or "The decision boundary")


def two_classes(labels: Row) -> list[Any]:
    """The classes that a θ tells apart. The last is the course's "1"."""
    for classes in ([0, 1], [-1, 1]):
        if set(labels) <= set(classes):
            return sorted({*labels} | {*classes})  # in the caller's form, such as True
    if len(set(labels)) != 2:
        raise DataError(f"A θ tells two classes apart, but y has {len(set(labels))}.")
    return sorted(set(labels))


def _scorer(model: Any, X: Rows, labels: Row) -> tuple[list[Any], Scores]:
    """The model's classes, and their scores. With two classes, these are −z and z."""
    if isinstance(model, type) or checks.role(model) == "regressor":
        raise NgmlError(
            f"boundary draws a fitted classifier, a θ or a function: got {model!r}. "
            "For regression, use plot.fit."
        )
    if not (hasattr(model, "predict") or callable(model)):
        theta, _ = checks.example(model, X[0])
        return two_classes(labels), lambda x: _both(float(score(theta, x)))
    predicted = inputs.labels(outputs(model, X), "the predictions")
    if not (hasattr(model, "predict") or _are_classes(predicted, labels)):
        are_chances = all(0 <= h <= 1 for h in predicted)
        return two_classes(labels), lambda x: _score(model, x, are_chances)
    if hasattr(model, "decision_function") and hasattr(model, "classes_"):
        classes = inputs.labels(model.classes_)
        return classes, lambda x: _decision(model, x)
    classes = sorted({*predicted, *getattr(model, "labels_", [])})
    if isinstance(classes[0], str) == isinstance(labels[0], str):
        classes = sorted({*classes, *labels})
    if len(classes) > 30:
        raise DataError(f"{len(classes)} classes are too many to draw. Is y continuous?")

    def votes(x: Row) -> list[float]:
        (winner,) = inputs.flat(outputs(model, [list(x)]), "the predictions")
        return [1 if label == winner else -1 for label in classes]

    return classes, votes


def _are_classes(predicted: Row, labels: Row) -> bool:
    """The course's two labels could be scores too, and have the same boundary if taken as such."""
    are_the_notes = set(labels) <= {0, 1} or set(labels) <= {-1, 1}
    return isinstance(predicted[0], str) or (set(predicted) <= set(labels) and not are_the_notes)


def _score(model: Any, x: Row, is_chance: bool) -> list[float]:
    (z,) = inputs.floats(inputs.numbers(outputs(model, [x]), "the scores"))
    return _both(2 * z - 1 if is_chance else z)


def _both(z: float) -> list[float]:
    return [-z, z]


def _decision(model: Any, x: Row) -> list[float]:
    """Where classes tie, the one that predict chooses gets the lead, so that the two agree."""
    (z,) = inputs.rows(model.decision_function([x]))
    if len(z) > 2 and isinstance(model, Classifier):
        z[winner(z, model.class_counts_)] = math.nextafter(max(z), math.inf)
    return z if z[1:] else _both(z[0])


def _ranges(X: Rows, scores: Scores, xlim: Any, ylim: Any, least: float) -> tuple[Range, Range]:
    spans = [span(column, 0.08) for column in zip(*X)]
    if len(spans) == 2 and xlim is None and ylim is None:
        spans = list(same_scale(spans[0], spans[1], most=2))
    spans = [(max(low, least), high) for low, high in spans]
    x = Axis(_limits(xlim, "xlim") or spans[0], "")
    if len(spans) == 1:
        heights = [z for i in range(201) for z in _drawn(scores((x.at(i / 200),)))]
        spans.append(span([-1, 1, *heights]))
    return x.limits, _limits(ylim, "ylim") or spans[1]


def _limits(given: Array | None, name: str) -> Range | None:
    if given is None:
        return None
    ends = inputs.floats(inputs.numbers(given, name))
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise NgmlError(f"{name} must be (low, high), with low below high, but it is {given!r}.")
    return span(ends, 0)


def _regions(panel: Panel, scores: Scores, count: int, margins: bool, hints: list[Point]) -> None:
    """A class has the places where its score leads. Where its lead is 0 runs the boundary."""

    def ahead(k: int, by: float) -> list[list[Point]]:
        def lead(at: Point) -> float:  # halved, so that the lead of z over −z is z
            z = scores(panel.values(at))
            return z[k] / 2 - max(z[:k] + z[k + 1 :], default=-1) / 2 - by

        return outlines(lead, hints)

    regions = [ahead(k, 0) for k in range(count)]
    dashed = ahead(0, 1) + ahead(1, 1) if margins else []
    for k, loops in enumerate(regions):
        held = [panel.pixels((min(max(u, 0), 1), min(max(v, 0), 1)) for u, v in l) for l in loops]
        panel.parts.append(path(held, fill=colour(k), fill_opacity=0.14, fill_rule="evenodd"))
    solid = [loop for loops in regions[1:] for loop in loops]
    for loops, style in ((solid, (INK, "boundary", 1.8)), (dashed, (GREY, "margins", 1.2, "5 4"))):
        if loops:
            panel.lines([list(map(panel.values, loop)) for loop in loops], *style)


def _drawn(z: list[float]) -> list[float]:
    return z[1:] if len(z) == 2 else z


def _score_curves(panel: Panel, scores: Scores, count: int) -> None:
    xs = [panel.x.at(i / 200) for i in range(201)]
    panel.lines([[(xs[0], 0), (xs[-1], 0)]], GREY, width=1)
    for k, heights in enumerate(zip(*(_drawn(scores((x,))) for x in xs))):
        stroke, label = (colour(2), "score") if count == 2 else (colour(k), "")
        panel.lines([list(zip(xs, heights))], stroke, label)


def _support(model: Any, X: Rows, y: Row, shown: list[int], scores: Scores) -> list[int]:
    """support_ counts rows of the training set. If these rows clear the margin, X is another."""
    support = list(getattr(model, "support_", []))
    if not support or max(support) >= len(X):
        return []
    rows = sorted(set(support) & set(shown))
    if isinstance(getattr(model, "support_vectors_", None), list):
        own = [vector[: len(X[0])] for vector in model.support_vectors_]
        return rows if own == [X[i] for i in support] else []
    for i in rows:
        if min(z if c == y[i] else -z for c, z in zip(model.classes_, scores(tuple(X[i])))) > 1.05:
            return []
    return rows
