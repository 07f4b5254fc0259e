"""The cost from above, as a map shows a valley; and descent on that map, in motion."""

import math
from itertools import product
from typing import Any

from ngml import regression
from ngml.aliases import Array
from ngml.features import scaled
from ngml.linalg import Matrix
from ngml.plot._bowl import Bowl
from ngml.plot._curves import steps_of
from ngml.plot._given import with_numbers
from ngml.plot._outline import outlines
from ngml.plot._panel import (
    LEFT,
    RIGHT,
    Axis,
    Panel,
    minus,
    same_scale,
    some_rows,
    span,
    within,
)
from ngml.plot._svg import (
    FRAMES,
    NAVY,
    Figure,
    Point,
    blend,
    box,
    colour,
    ems,
    figure,
    film,
    named,
    text,
)


def contour(
    X: Any, y: Any, run: Any = None, *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """Linear regression's cost on one feature: each ring joins the θs of equal cost.

    ``run`` adds the path of descent. It is a list of θs, what :func:`~ngml.gradient_descent`
    returns, or a model that was fitted by descent; or a dict from a label to each of several. For a
    model, the cost is the one that it descended: with its ``lam``, and on the scaled feature if it
    scales. If you edit :func:`ngml.regression.cost`, the rings follow.

    For a cost of your own, give any function of θ = (θ₀, θ₁) in the place of X, and None for y. The
    map is centred on the minimum that lies downhill from the run, or else from (0, 0).

    >>> "minimum, J = 3" in contour(lambda t: 3 + (t[0] - 1) ** 2 + abs(t[1] - 2), None).svg
    True

    >>> from ngml import LinearRegression
    >>> x, y = [0, 1, 2, 3], [4, 7, 7, 8]
    >>> "J = 0.225" in contour(x, y, LinearRegression(method="descent").fit(x, y)).svg
    True
    >>> figure = contour(x, y, {"mine": [[0, 0], [3, 2], [4.5, 1]], "other": [[8, 0], [5, 1]]})
    """
    panel = contour_panel(Bowl(X, y, run), xlabel or "θ₀", ylabel or "θ₁", LEFT, RIGHT)
    return panel.figure(title or "Contours of the cost J(θ₀, θ₁)")


def contour_panel(bowl: Bowl, xlabel: str, ylabel: str, left: int, right: int) -> Panel:
    first, second = same_scale(*bowl.window(), most=3, width=right - left)
    across = Axis(first, xlabel, most=(right - left) // 66)
    panel = Panel(across, Axis(second, ylabel), left, right)
    highest = max(map(bowl.cost, product(first, second))) - bowl.lowest
    steps = [at for path in bowl.paths.values() for at in panel.shares(path[:40])]
    taken, labels = panel.pixels([(0.5, 0.5), *steps]), []
    for k in range(1, 11):
        rise = highest * (k / 11) ** (3 if bowl.is_squared else 2)
        digits = 1 + math.ceil(math.log10(1.01 + abs(bowl.lowest) / rise)) if rise > 0 else 2
        level = float(f"{bowl.lowest + rise:.{digits}g}")  # as round as keeps the rings apart
        rings, label = _rings(bowl, panel, level), f"{level:.{max(digits, 6)}g}"
        panel.lines(rings, blend(NAVY, "#9ecae1", k / 10), width=1.3)
        panel.parts[-1] = named(f"J = {label}", panel.parts[-1])
        labels.append(_label(panel, [at for ring in rings for at in ring], label, taken))
    panel.parts += labels
    bowl.draw_descent(panel)
    return panel


def _rings(bowl: Bowl, panel: Panel, level: float) -> list[list[Point]]:
    """The squared error's is an ellipse: it rises by ½ (Δθ₀ + mean·Δθ₁)² + ½ (spread·Δθ₁)²."""
    if not bowl.is_squared:
        loops = outlines(lambda at: level - bowl.J(panel.values(at)), panel.shares([bowl.best]))
        return [list(map(panel.values, loop)) for loop in loops]
    rise = max(level - bowl.lowest, 0)
    r, spread, points = math.sqrt(2 * rise), bowl.spread or 1e-6 * (abs(bowl.mean) or 1), []
    for angle in map(math.radians, range(0, 361, 2)):
        d1 = r * math.sin(angle) / spread
        d0 = r * math.cos(angle) - bowl.mean * d1
        points.append((bowl.best[0] + d0, bowl.best[1] + d1))
    return [points]


def _label(panel: Panel, ring: list[Point], label: str, taken: list[Point]) -> str:
    """Write on the ring, where it is furthest from the places taken; if there is room."""
    places = panel.pixels(at for at in panel.shares(ring) if within(at, edge=0.07))
    rooms = [min(math.dist(place, other) for other in taken) for place in places]
    if max(rooms, default=0) < 14 + 4 * len(label):
        return ""
    x, y = places[rooms.index(max(rooms))]
    taken.append((x, y))
    half = 2 + 5.5 * ems(label)
    paper = box(x - half, y - 6, x + half, y + 6, fill="white")
    return paper + text((x, y + 4), label, font_size=11, fill=NAVY)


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
    examples = [(x, y_i) for (x,), y_i in zip(*with_numbers(X, y))]
    ends = span([x for x, _ in examples], 0)
    xs = Matrix([ends[0] + (ends[1] - ends[0]) * i / 24 for i in range(25)])  # h may be a curve.

    def line(k: int) -> list[tuple[float, float]]:
        each = zip(xs.entries, scaled(xs, bowl.scaler).rows)
        return [(x, float(regression.hypothesis(steps[k].theta, row))) for x, row in each]

    heights = span(y_i for _, y_i in examples + line(0))
    left = Panel(Axis(span(ends), xlabel or "x", most=5), Axis(heights, ylabel or "y"), 84, 424)
    right = contour_panel(bowl, "θ₀", "θ₁", 524, 864)
    shown, notes = some_rows(examples)
    left.dots([examples[i] for i in shown], 0, "examples")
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
