"""The notes' picture of why a short θ means a large margin."""

import math

from ngml import _inputs, svm
from ngml._inputs import Array, Row, Rows
from ngml.errors import ShapeError
from ngml.features import Scaler
from ngml.plot._boundary import draw_examples, two_classes
from ngml.plot._panel import Axis, Panel, between, same_scale, some_rows, span
from ngml.plot._svg import GREY, INK, Figure, Point, colour, path, text


def projections(
    theta: Array, X: Array, y: Array, *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """Each example's projection p onto θ, which stands at right angles to the boundary.

    X has two features. p is measured from the boundary, as in :func:`~ngml.svm.projection`, and
    the least p on its own side is drawn thick for each class.

    >>> "‖θ‖ = 5" in projections([0, 3, 4], [[2, 1], [-1, -2]], [1, 0]).svg
    True
    """
    rows, labels = _inputs.float_rows(X), _inputs.labels(y)
    _inputs.same_length(rows, labels)
    if len(rows[0]) != 2:
        raise ShapeError(f"Projections are drawn for 2 features, but X has {len(rows[0])}.")
    theta, classes = _inputs.floats(_inputs.numbers(theta, "theta")), two_classes(labels)
    p = [svm.projection(theta, x) for x in rows]
    shown, notes = some_rows(rows, labels)
    length = math.hypot(*theta[1:])
    unit = theta[1] / length, theta[2] / length
    centre = Scaler().fit(rows).mean_ if theta[0] else [0, 0]
    foot = _along(centre, unit, -svm.projection(theta, centre))  # on the boundary
    reach = max(math.dist(foot, x) for x in rows) or length
    arrow = length if reach / 6 <= length <= 2 * reach else reach / 2
    shadows = {i: _along(foot, unit, p[i]) for i in shown}
    xs, ys = zip(foot, _along(foot, unit, arrow), *rows, *shadows.values())
    x_range, y_range = _window(xs, ys)
    panel = Panel(Axis(x_range, xlabel or "x₁"), Axis(y_range, ylabel or "x₂"))
    far = (x_range[1] - x_range[0]) * 2
    panel.lines([[_along(foot, unit, d) for d in (-far, far)]], GREY, width=0.8)
    panel.lines([[_along(foot, (-unit[1], unit[0]), d) for d in (-far, far)]], INK, "boundary", 1.8)
    for k, side in enumerate((-1, 1)):
        own = [i for i in shown if labels[i] == classes[k]]
        panel.lines([[rows[i], shadows[i]] for i in own], colour(k), width=0.9, dash="3 3")
        panel.marks([shadows[i] for i in own], "circle", 2, fill=colour(k))
        least = min((side * p_i for p_i, y_i in zip(p, labels) if y_i == classes[k]), default=None)
        if least is not None:
            label = f"p = {side * least:.3g}".replace("-", "−")
            panel.lines([[foot, _along(foot, unit, side * least)]], colour(k), label, 5)
    _arrow(panel, [foot, _along(foot, unit, arrow)])
    draw_examples(panel, {i: rows[i] for i in shown}, labels, classes)
    scale = "" if arrow == length else " The arrow shows its direction, but not its length."
    panel.notes = [f"‖θ‖ = {length:.3g}, and θᵀx = p‖θ‖.{scale}", *notes]
    return panel.figure(title or "Projections onto θ")


def _along(start: Row, direction: Point, distance: float) -> Point:
    return start[0] + distance * direction[0], start[1] + distance * direction[1]


def _window(xs: Row, ys: Row) -> tuple[Point, Point]:
    """Equal scales. A coordinate that never varies takes its width from the other."""
    room = 0.1 * max(max(xs) - min(xs), max(ys) - min(ys))
    x, y = (span([min(values) - room, max(values) + room], 0) for values in (xs, ys))
    return same_scale(x, y)


def _arrow(panel: Panel, ends: Rows) -> None:
    tail, tip = panel.pixels(panel.shares(ends))
    x, y = between(tip, tail, 12 / max(math.dist(tail, tip), 1))  # the base of the head
    dx, dy = (tip[1] - y) * 0.4, (x - tip[0]) * 0.4
    panel.parts.append(path([[tail, (x, y)]], stroke=INK, stroke_width=1.8))
    panel.parts.append(path([[tip, (x + dx, y + dy), (x - dx, y - dy)]], "z", fill=INK))
    panel.parts.append(text((x + 3 * dx, y + 3 * dy + 5), "θ", font_size=16))
