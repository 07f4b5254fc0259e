"""Descent in motion: the line settles, while its θ runs down the bowl."""

from typing import Any

from ngml import regression
from ngml.aliases import Array
from ngml.features import in_original_units
from ngml.linalg import Vector
from ngml.plot._bowl import Bowl
from ngml.plot._contour import contour_panel
from ngml.plot._curves import steps_of
from ngml.plot._panel import Axis, Panel, minus, some_rows, span
from ngml.plot._svg import FRAMES, Figure, colour, figure, film, text


def descent(
    X: Array, y: Array, run: Any, *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """An animation of the line through the examples, beside its θ on the :func:`contour` map.

    The arguments are that figure's, but the labels are for the examples' axes. A loop takes eight
    seconds, and skips more steps as it goes. Pasted into a web page it goes on looping; as a file
    or an image, as in Jupyter, it plays three times and rests on the last step. That step is also
    what shows in a viewer that cannot animate, to a reader who has asked for reduced motion, and in
    print (of an image, once it rests).

    >>> from ngml import LinearRegression
    >>> x, y = [0, 1, 2, 3], [4, 7, 7, 8]
    >>> "θ = (4.7, 1.2)" in descent(x, y, LinearRegression(method="descent").fit(x, y)).svg
    True
    """
    steps, bowl = steps_of(run), Bowl(X, y, run)
    xs = [x for x, _ in bowl.examples]
    ends = span(xs)

    def line(k: int) -> list[tuple[float, float]]:
        theta = in_original_units(Vector(steps[k].theta), bowl.scaler)
        return [(x, float(regression.hypothesis(theta, x))) for x in ends]

    heights = span(y_i for _, y_i in bowl.examples + line(0))
    left = Panel(Axis(ends, xlabel or "x", most=5), Axis(heights, ylabel or "y"), 84, 424)
    right = contour_panel(bowl, "θ₀", "θ₁", 524, 864)
    shown, notes = some_rows(bowl.examples)
    left.dots([bowl.examples[i] for i in shown], 0, "examples")
    still, frames = left.drawn() + right.drawn(), []
    for frame in range(FRAMES + 1):
        k = round(len(steps) ** (frame / FRAMES)) - 1
        t0, t1 = map(float, steps[k].theta)
        J = float(getattr(steps[k], "cost", 0) or bowl.J(steps[k].theta))
        left.parts, right.parts = [], []
        left.lines([line(k)], colour(1), "h(x)", 2.5)
        right.marks([(t0, t1)], "circle", 6, "θ", fill=colour(4), stroke="black")
        caption = minus(f"Step {k:,}: θ = ({t0:.4g}, {t1:.4g}), J = {J:.4g}")
        frames.append("".join([*left.parts, *right.parts, text((84, 488), caption, "start")]))
    keys = list(dict.fromkeys(left.keys + right.keys))
    notes = ["", *notes, *right.notes]  # The first line is left free for the caption.
    return figure(title or "Gradient descent", [*still, film(frames)], keys, notes, width=900)
