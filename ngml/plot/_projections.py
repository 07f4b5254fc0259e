"""The course's picture of why a short θ means a large margin."""

import math

from ngml import svm
from ngml._base import inputs
from ngml.aliases import Array, Row, Rows
from ngml.errors import ShapeError
from ngml.features import Scaler
from ngml.logistic import score
from ngml.plot._boundary import two_classes
from ngml.plot._given import with_labels
from ngml.plot._panel import Axis, Panel, Range, minus, same_scale, some_rows, span
from ngml.plot._scatter import draw_examples
from ngml.plot._svg import GREY, INK, Figure, Point, blend, colour, named, path, text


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
    theta, classes = inputs.floats(inputs.numbers(theta, "theta")), two_classes(labels)
    p = [svm.projection(theta, x) for x in rows]
    shown, notes = some_rows(rows, labels)
    length = math.hypot(*theta[1:])
    unit = theta[1] / length, theta[2] / length
    centre = Scaler().fit(rows).mean_ if theta[0] else [0, 0]
    foot = _along(centre, unit, -score(theta, centre) / length)  # on the boundary
    reach = max(math.dist(foot, x) for x in rows) or length
    to_scale = reach / 6 <= length <= 2 * reach
    tip = _along(foot, unit, length if to_scale else reach / 2)
    shadows = {i: _along(foot, unit, p[i]) for i in shown}
    x_range, y_range = _window([foot, tip, *rows, *shadows.values()])
    panel = Panel(Axis(x_range, xlabel or "x₁"), Axis(y_range, ylabel or "x₂"))
    for k, nearest in enumerate((max, min)):
        own = [p_i for p_i, label in zip(p, labels) if label == classes[k]]
        if own:
            bar, pale = [foot, _along(foot, unit, nearest(own))], blend(colour(k), "#ffffff", 0.45)
            panel.lines([bar], pale, minus(f"p = {nearest(own):.3g}"), 8)
        drops = [(rows[i], shadows[i]) for i in shown if labels[i] == classes[k]]
        panel.lines(drops, colour(k), width=0.9, dash="3 3")
        panel.marks([shadow for _, shadow in drops], "circle", 2, fill=colour(k))
    _theta_and_boundary(panel, foot, tip, unit)
    draw_examples(panel, {i: rows[i] for i in shown}, labels, classes)
    remark = "" if to_scale else " The arrow shows its direction, but not its length."
    panel.notes = [f"‖θ‖ = {length:.3g}, and θᵀx = p‖θ‖.{remark}", *notes]
    return panel.figure(title or "Projections onto θ")


def _along(start: Row, direction: Point, distance: float) -> Point:
    return start[0] + distance * direction[0], start[1] + distance * direction[1]


def _window(points: Rows) -> tuple[Range, Range]:
    """Equal scales. A coordinate that never varies takes its width from the other."""
    xs, ys = zip(*points)
    room = 0.1 * max(max(xs) - min(xs), max(ys) - min(ys))
    x, y = (span([min(values) - room, max(values) + room], 0) for values in (xs, ys))
    return same_scale(x, y)


def _theta_and_boundary(panel: Panel, foot: Point, tip: Point, unit: Point) -> None:
    low, high = panel.x.limits
    ends, across = (2 * (low - high), 2 * (high - low)), (-unit[1], unit[0])
    panel.lines([[_along(foot, unit, d) for d in ends]], GREY, width=0.8)
    panel.lines([[_along(foot, across, d) for d in ends]], INK, "boundary", 1.8)
    tail, head = panel.pixels(panel.shares([foot, tip]))
    dx, dy = 5 * unit[1], 5 * unit[0]  # across the arrow, on the page, where y points down
    x, y = _along(head, (unit[0], -unit[1]), -12)
    panel.parts.append(named("θ", path([[tail, head]], stroke=INK, stroke_width=1.8)))
    panel.parts.append(path([[head, (x + dx, y + dy), (x - dx, y - dy)]], "z", fill=INK))
    panel.parts.append(text((x - 3.5 * dx, y - 3.5 * dy + 6), "θ", font_size=17))
