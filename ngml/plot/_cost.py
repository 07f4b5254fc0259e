"""The cost against θ: as a curve, as a surface, as a map, and with descent in motion."""

import math
from collections.abc import Iterable
from functools import cache
from itertools import chain, product
from typing import Any

from ngml import regression
from ngml.aliases import Array
from ngml.features import scaled
from ngml.linalg import Matrix, Vector
from ngml.plot._bowl import Bowl, lowest_near, must_have_one_feature
from ngml.plot._given import floats, outputs, steps_of, with_numbers
from ngml.plot._outline import outlines
from ngml.plot._panel import LEFT, RIGHT, Axis, Panel, minus, same_scale, spaced, span, within
from ngml.plot._scatter import draw_examples
from ngml.plot._svg import (
    FRAMES,
    GREY,
    INK,
    NAVY,
    PALE,
    Figure,
    Point,
    blend,
    box,
    colour,
    figure,
    film,
    named,
    path,
    text,
)

MESH = 24  # cells along each side of the surface


def cost_curve(
    X: Array, y: Array, slopes: Any = None, *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """Plot the cost J(θ₁) of the line h(x) = θ₁x, with θ₀ held at 0.

    Each θ₁ in ``slopes`` is marked with its cost, in the colour that :func:`fit` gives to its line.

    >>> "θ₁ = 0.5, J = 0.5833" in cost_curve([1, 2, 3], [1, 2, 3], slopes=[0.5, 0]).svg
    True
    """
    rows, answers = with_numbers(X, y)
    must_have_one_feature("X", len(rows[0]))
    marked = [] if slopes is None else floats(slopes, "slopes")
    (best,) = regression.normal_equation(rows, answers, intercept=False)
    half = 1.5 * max(abs(slope - best) for slope in [0, *marked]) or 1
    limits = span([best - half, best + half], 0)

    table = Matrix(rows)
    column = Vector(answers)  # These need no checking at each call.

    @cache
    def J(slope: float) -> float:
        return float(regression.cost([0, slope], table, column))

    parabola = {slope: J(slope) for slope in spaced(limits, 60)}
    up = Axis(span([0, *parabola.values()]), ylabel or "cost J(θ₁)")
    panel = Panel(Axis(limits, xlabel or "θ₁"), up)
    panel.curve(parabola.items(), 0, "J(θ₁)")
    for k, slope in enumerate(marked, 1):
        panel.dots([(slope, J(slope))], k, minus(f"θ₁ = {slope:.4g}, J = {J(slope):.4g}"), r=5)
    if min(J(best - half / 1e6), J(best + half / 1e6)) < J(best):  # as it may be, if J was edited
        (best,) = lowest_near(lambda theta: J(*theta), [best], [half / 8])
    label = minus(f"minimum, θ₁ = {best:.4g}, J = {J(best):.4g}")
    panel.marks([(best, J(best))], "cross", 5, label, stroke=INK, stroke_width=2)
    return panel.figure(title or "The cost J(θ₁)")


def cost_surface(
    X: Any, y: Any, run: Any = None, *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """Plot linear regression's cost J(θ₀, θ₁) in 3-D. The arguments are :func:`contour`'s.

    >>> "J = 0.225" in cost_surface([0, 1, 2, 3], [4, 7, 7, 8]).svg
    True
    """
    bowl = Bowl(X, y, run)
    surface = Surface(bowl, xlabel or "θ₀", ylabel or "θ₁")
    for i, j in product(range(MESH), reversed(range(MESH))):  # from the back to the front
        cell = [((i + a) / MESH, (j + b) / MESH) for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))]
        fill = blend(PALE, "#3d8ec4", math.sqrt(sum(map(surface.height, cell)) / 4))
        style = {"fill": fill, "fill_opacity": 0.75, "stroke": NAVY, "stroke_width": 0.3}
        surface.parts.append(path([surface.pixels(cell)], "z", **style))
    bowl.draw_descent(surface)
    return figure(title or "The cost J(θ₀, θ₁)", surface.drawn(), surface.keys, surface.notes)


def view(u: float, v: float, w: float) -> Point:
    """Where a point of the unit cube falls on the page, seen from above its corner (1, 0)."""
    return 90 + 300 * u + 170 * v, 320 + 85 * u - 135 * v - 145 * w


class Surface(Panel):
    """A panel laid over the bowl: whatever is drawn at θ is lifted to the height J(θ)."""

    def __init__(self, bowl: Bowl, xlabel: str, ylabel: str) -> None:
        first, second = bowl.window()
        super().__init__(Axis(first, xlabel, most=6), Axis(second, ylabel, most=6))
        top = max(map(bowl.cost, product(first, second)))
        floor = 0 if bowl.lowest < top / 5 else bowl.lowest
        self.z = Axis(span([floor, top], 0), "J(θ₀, θ₁)", most=6)
        self.height = cache(lambda at: self.z.share(bowl.cost(self.values(at))))

    def pixels(self, shares: Iterable[Point]) -> list[Point]:
        return [view(*at, self.height(at)) for at in shares]

    def drawn(self) -> list[str]:
        """The floor and the left wall, ruled at the ticks; then all that was drawn."""
        top, left, front, right = view(0, 0, 1), view(0, 0, 0), view(1, 0, 0), view(1, 1, 0)
        return [
            *self.x.drawn(left, front, (170, -135), (-5, 18), "end", (205, 412)),
            *self.y.drawn(front, right, (-300, -85), (9, 11), "start", (530, 392)),
            *self.z.drawn(left, top, (170, -135), (-7, 5), "end", (26, 247)),
            path([[top, left, front, right]], stroke=GREY),
            *self.parts,
        ]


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
    panel = _contour_map(Bowl(X, y, run), xlabel or "θ₀", ylabel or "θ₁", LEFT, RIGHT)
    return panel.figure(title or "Contours of the cost J(θ₀, θ₁)")


def _contour_map(bowl: Bowl, xlabel: str, ylabel: str, left: int, right: int) -> Panel:
    first, second = same_scale(*bowl.window(), most=3, width=right - left)
    across = Axis(first, xlabel, most=(right - left) // 66)
    panel = Panel(across, Axis(second, ylabel), left, right)
    highest = max(map(bowl.cost, product(first, second))) - bowl.lowest
    steps = [theta for thetas in bowl.paths.values() for theta in thetas[:40]]
    taken = list(map(panel.place, [bowl.best, *steps]))
    labels = []
    for k in range(1, 11):
        rise = highest * (k / 11) ** (3 if bowl.is_squared else 2)
        digits = 1 + math.ceil(math.log10(1.01 + abs(bowl.lowest) / rise)) if rise > 0 else 2
        level = float(f"{bowl.lowest + rise:.{digits}g}")  # as round as keeps the rings apart
        rings = _rings(bowl, panel, level)
        label = f"{level:.{max(digits, 6)}g}"
        panel.lines(rings, blend(NAVY, "#9ecae1", k / 10), width=1.3)
        panel.parts[-1] = named(f"J = {label}", panel.parts[-1])
        labels.append(_label(panel, chain(*rings), label, taken))
    panel.parts += labels
    bowl.draw_descent(panel)
    return panel


def _rings(bowl: Bowl, panel: Panel, level: float) -> list[list[Point]]:
    """The squared error's is an ellipse: it rises by ½ (Δθ₀ + mean·Δθ₁)² + ½ (spread·Δθ₁)²."""
    if not bowl.is_squared:
        return outlines(panel, lambda theta: level - bowl.J(theta), [bowl.best])
    rise = max(level - bowl.lowest, 0)
    r = math.sqrt(2 * rise)
    spread = bowl.spread or 1e-6 * (abs(bowl.mean) or 1)
    points = []
    for angle in spaced((0, math.tau), 180):
        d1 = r * math.sin(angle) / spread
        d0 = r * math.cos(angle) - bowl.mean * d1
        points.append((bowl.best[0] + d0, bowl.best[1] + d1))
    return [points]


def _label(panel: Panel, ring: Iterable[Point], label: str, taken: list[Point]) -> str:
    """Write on the ring, where it is furthest from the places taken; if there is room."""
    places = panel.pixels(at for at in panel.shares(ring) if within(at, edge=0.07))
    rooms = [min(math.dist(place, other) for other in taken) for place in places]
    if max(rooms, default=0) < 14 + 4 * len(label):
        return ""
    x, y = places[rooms.index(max(rooms))]
    taken.append((x, y))
    return box((x, y), 7 * len(label) + 4, 12, fill="white") + text(
        (x, y + 4), label, 11, fill=NAVY
    )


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
    xs = spaced(span([x for x, _ in examples], 0), 24)  # An edited h may be a curve.
    rows = scaled(Matrix(xs), bowl.scaler).rows

    def line(k: int) -> list[Point]:
        return list(zip(xs, outputs(steps[k].theta, rows)))

    heights = span(y_i for _, y_i in examples + line(0))
    left = Panel(Axis(span(xs), xlabel or "x", most=5), Axis(heights, ylabel or "y"), 84, 424)
    right = _contour_map(bowl, "θ₀", "θ₁", 524, 864)
    draw_examples(left, examples, ["examples"] * len(examples), ["examples"])
    still = left.drawn() + right.drawn()
    frames = []
    for frame in range(FRAMES + 1):
        k = round(len(steps) ** (frame / FRAMES)) - 1
        t0, t1 = map(float, steps[k].theta)
        left.parts, right.parts = [], []
        left.lines([line(k)], colour(1), "h(x)", 2.5)
        right.marks([(t0, t1)], "circle", 6, "θ", fill=colour(4), stroke="black")
        caption = minus(f"Step {k:,}: θ = ({t0:.4g}, {t1:.4g}), J = {bowl.J((t0, t1)):.4g}")
        frames.append("".join([*left.parts, *right.parts, text((84, 488), caption, 13, "start")]))
    keys = left.keys + right.keys
    notes = ["", *left.notes, *right.notes]  # The first line is left free for the caption.
    return figure(title or "Gradient descent", [*still, film(frames)], keys, notes, width=900)
