"""A classifier's boundary: among its regions and margins, or at right angles to its θ."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

from ngml import _checks as checks
from ngml import svm
from ngml._base import inputs
from ngml.aliases import Array, Row, Rows
from ngml.errors import DataError, NgmlError, ShapeError
from ngml.estimator.base import Classifier, winner
from ngml.features import Scaler
from ngml.logistic import score
from ngml.plot._given import check_columns, floats, mapped, outputs, some_rows, with_labels
from ngml.plot._outline import outlines
from ngml.plot._panel import Axis, Panel, Range, along, minus, same_scale, spaced, span
from ngml.plot._scatter import classes_in, draw_examples
from ngml.plot._svg import GREY, INK, Figure, Point, blend, colour, path, text

Scores = Callable[[Row], list[float]]  # from an example to one score for each class

MANY_RINGS = 50  # More would bury the boundary, so they are drawn lightly, and behind it.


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
    are each (low, high). Examples that would hide each other become a block, as in :func:`scatter`,
    which may cover their rings.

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
    points = _on_plane(rows)
    shown, _ = some_rows(points, labels)
    classes, scorer = _scorer(model, mapped([rows[i] for i in shown], degree), labels)
    every = list(dict.fromkeys(classes + classes_in(labels, most=60)))  # Some may have no region.
    scores = cache(lambda x: scorer(mapped([x], degree)[0]))
    name = "centroids" if hasattr(model, "centroids_") else "landmarks"
    centres = [c[:n] for c in getattr(model, f"{name}_", [])]  # The rest are polynomial features.
    spans = [span(column, 0.08) for column in zip(*rows, *centres)]
    if n == 2 and xlim is None and ylim is None:
        spans = list(same_scale(spans[0], spans[1], most=2))
    kernel = getattr(model, "kernel", None)
    if getattr(kernel, "compares", "") == "counts":  # It must not be asked about negative ones.
        spans = [(max(low, 0), high) for low, high in spans]
    across = Axis(_limits(xlim, "xlim", spans[0]), xlabel or ("x₁" if n == 2 else "x"))
    curves = _score_curves(scores, across.limits) if n == 1 else {}
    spans.append(span([-1, 1, *(z for curve in curves.values() for _, z in curve)]))
    up = Axis(_limits(ylim, "ylim", spans[1]), ylabel or ("x₂" if n == 2 else "score"))
    panel = Panel(across, up)
    margins = len(classes) == 2 and (hasattr(model, "support_") or _is_theta(model))
    _draw_regions(panel, lambda x: scores(x[:n]), len(classes), margins, [points[i] for i in shown])
    lines = panel.parts[len(classes) :]  # the boundary and the margins, which follow the regions
    for k, curve in curves.items():
        panel.lines([curve], colour(k), "score" if len(curves) == 1 else "")
    ringed = [points[i] for i in _support(model, rows, labels, shown, scores)]
    _draw_rings(panel, ringed)
    draw_examples(panel, points, labels, every)
    if centres:
        r = 6 if len(centres) <= 10 and centres != rows else 2  # small, if they might hide examples
        crosses = [centres[i] for i in some_rows(centres)[0]]
        panel.marks(_on_plane(crosses), "cross", r, name, stroke=INK, stroke_width=r / 2.5)
    if len(ringed) > MANY_RINGS:
        panel.bring_to_front(lines)
    return panel.figure(title or "The decision boundary")


def _on_plane(X: Rows) -> Rows:
    """With one feature, an example lies on the line where the score is 0."""
    return [(*x, 0)[:2] for x in X]


def _is_theta(model: Any) -> bool:
    return not (hasattr(model, "predict") or callable(model))


def _two_classes(labels: Row) -> list[Any]:
    """The classes that a θ tells apart. The last is the course's "1"."""
    for classes in ({*labels}, {*labels, 0, 1}, {*labels, -1, 1}):
        if len(classes) == 2:
            return sorted(classes)
    raise DataError(f"A θ tells two classes apart, but y has {len(set(labels))}.")


def _scorer(model: Any, X: Rows, labels: Row) -> tuple[list[Any], Scores]:
    """The model's classes, and their scores. With two classes, these are −z and z."""
    if isinstance(model, type) or checks.role(model) == "regressor":
        raise NgmlError(
            f"boundary draws a fitted classifier, a θ or a function: got {model!r}. "
            "For regression, use plot.fit."
        )
    if _is_theta(model):
        theta = floats(model, "theta")
        return _two_classes(labels), lambda x: _both(float(score(theta, x)))
    predicted = inputs.labels(outputs(model, X), "the predictions")
    if not (hasattr(model, "predict") or _are_classes(predicted, labels)):
        are_chances = all(0 <= h <= 1 for h in predicted)
        return _two_classes(labels), lambda x: _score(model, x, are_chances)
    if hasattr(model, "decision_function") and hasattr(model, "classes_"):
        return inputs.labels(model.classes_), lambda x: _decision(model, x)
    classes = classes_in([*predicted, *getattr(model, "labels_", [])])
    if isinstance(classes[0], str) == isinstance(labels[0], str):
        classes = classes_in([*classes, *labels])

    def votes(x: Row) -> list[float]:
        (chosen,) = inputs.flat(outputs(model, [list(x)]), "the predictions")
        return [1 if label == chosen else -1 for label in classes]

    return classes, votes


def _are_classes(predicted: Row, labels: Row) -> bool:
    """The course's two labels could be scores too, and have the same boundary if taken as such."""
    are_the_notes = set(labels) <= {0, 1} or set(labels) <= {-1, 1}
    return isinstance(predicted[0], str) or (set(predicted) <= set(labels) and not are_the_notes)


def _score(model: Any, x: Row, is_chance: bool) -> list[float]:
    (z,) = floats(outputs(model, [x]), "the scores")
    return _both(2 * z - 1 if is_chance else z)


def _both(z: float) -> list[float]:
    return [-z, z]


def _decision(model: Any, x: Row) -> list[float]:
    """Where classes tie, the one that predict chooses gets the lead, so that the two agree."""
    (z,) = inputs.rows(model.decision_function([x]))
    if len(z) > 2 and isinstance(model, Classifier):
        z[winner(z, model.class_counts_)] = math.nextafter(max(z), math.inf)
    return z if z[1:] else _both(z[0])


def _limits(given: Array | None, name: str, default: Range) -> Range:
    if given is None:
        return default
    ends = floats(given, name)
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise NgmlError(f"{name} must be (low, high), with low below high, but it is {given!r}.")
    return span(ends, 0)


def _score_curves(scores: Scores, limits: Range) -> dict[int, Rows]:
    """Each class's score against x, by its colour. Two classes share one, in a third colour."""
    xs = spaced(limits, 200)
    curves = [list(zip(xs, zs)) for zs in zip(*(scores((x,)) for x in xs))]
    return {2: curves[1]} if len(curves) == 2 else dict(enumerate(curves))


def _draw_regions(panel: Panel, scores: Scores, count: int, margins: bool, hints: Rows) -> None:
    """A class has the places where its score leads. Where its lead is 0 runs the boundary."""

    def ahead(k: int, by: float) -> list[list[Point]]:
        def lead(x: Point) -> float:  # halved, so that the lead of z over −z is z
            z = scores(x)
            return z[k] / 2 - max(z[:k] + z[k + 1 :], default=-1) / 2 - by

        return outlines(panel, lead, hints)

    regions = [ahead(k, 0) for k in range(count)]
    for k, loops in enumerate(regions):
        edges = [panel.pixels(panel.shares(loop)) for loop in loops]
        panel.parts.append(path(edges, fill=colour(k), fill_opacity=0.14, fill_rule="evenodd"))
    if solid := [loop for loops in regions[1:] for loop in loops]:
        panel.lines(solid, INK, "boundary", 1.8)
    if margins and (dashed := ahead(0, 1) + ahead(1, 1)):
        panel.lines(dashed, GREY, "margins", 1.2, "5 4")


def _draw_rings(panel: Panel, points: Rows) -> None:
    """Ring the support vectors. Many rings are made small and thin."""
    if len(points) > MANY_RINGS:
        panel.marks(points, "circle", 4.8, "support vectors", stroke=GREY, stroke_width=0.5)
    elif points:
        panel.marks(points, "circle", 7, "support vectors", stroke=GREY)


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


def projections(
    theta: Array, X: Array, y: Array, *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """Each example's projection p onto θ, which stands at right angles to the boundary.

    X has two features. p is measured from the boundary, as in :func:`~ngml.svm.projection`, and
    a thick bar marks the worst of each class: the least p of class 1, the greatest of class 0.

    >>> "‖θ‖ = 5" in projections([0, 3, 4], [[2, 1], [-1, -2]], [1, 0]).svg
    True
    """
    rows, labels = with_labels(X, y)
    if len(rows[0]) != 2:
        raise ShapeError(f"Projections are drawn for 2 features, but X has {len(rows[0])}.")
    theta, classes = floats(theta, "theta"), _two_classes(labels)
    p = [svm.projection(theta, x) for x in rows]
    length = math.hypot(*theta[1:])
    unit = theta[1] / length, theta[2] / length
    centre = Scaler().fit(rows).mean_ if theta[0] else [0, 0]
    foot = along(centre, unit, -svm.projection(theta, centre))  # on the boundary
    reach = max(math.dist(foot, x) for x in rows) or length
    to_scale = reach / 6 <= length <= 2 * reach
    tip = along(foot, unit, length if to_scale else reach / 2)
    shadows = [along(foot, unit, p_i) for p_i in p]
    xs, ys = zip(foot, tip, *rows, *shadows)
    x_range, y_range = same_scale(span(xs, 0.1), span(ys, 0.1))
    panel = Panel(Axis(x_range, xlabel or "x₁"), Axis(y_range, ylabel or "x₂"))
    remark = "" if to_scale else " The arrow shows its direction, but not its length."
    panel.notes.append(f"‖θ‖ = {length:.3g}, and θᵀx = p‖θ‖.{remark}")
    shown, _ = some_rows(rows, labels)
    for k, nearest in enumerate((max, min)):
        if own := [p_i for p_i, label in zip(p, labels) if label == classes[k]]:
            bar = [foot, along(foot, unit, nearest(own))]
            pale = blend(colour(k), "#ffffff", 0.45)
            panel.lines([bar], pale, minus(f"p = {nearest(own):.3g}"), 8)
        drops = [(rows[i], shadows[i]) for i in shown if labels[i] == classes[k]]
        panel.lines(drops, colour(k), width=0.9, dash="3 3")
    _draw_theta(panel, foot, tip, unit)
    draw_examples(panel, rows, labels, classes)
    return panel.figure(title or "Projections onto θ")


def _draw_theta(panel: Panel, foot: Point, tip: Point, unit: Point) -> None:
    """θ as an arrow, with the line that it lies on, and the boundary across its foot."""
    low, high = panel.x.limits
    width = high - low
    across = (-unit[1], unit[0])
    ends = -2 * width, 2 * width
    panel.lines([[along(foot, unit, d) for d in ends]], GREY, width=0.8)
    panel.lines([[along(foot, across, d) for d in ends]], INK, "boundary", 1.8)
    neck = along(tip, unit, -width / 50)
    left, right = (along(neck, across, d / 200) for d in ends)
    panel.lines([[foot, tip]], colour(2), "θ")
    panel.lines([[left, tip, right]], colour(2))
    panel.parts.append(text(panel.place(along(neck, across, width / 25)), "θ", 17))
