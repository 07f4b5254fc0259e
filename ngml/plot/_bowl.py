"""Linear regression's cost on one feature, J(θ₀, θ₁): as a surface, and as a contour map."""

import math
from itertools import product
from typing import Any

from ngml import _inputs, regression
from ngml._inputs import Array, Row
from ngml.errors import ShapeError, _warn
from ngml.features import Scaler
from ngml.plot import _svg
from ngml.plot._curves import some_steps, steps_of, thinned
from ngml.plot._panel import Axis, Panel, Range, clip, same_scale, span
from ngml.plot._svg import FAINT, GREY, INK, Figure, Point, blend, colour, path, text

MESH = 24


class Bowl:
    """The cost around its lowest point, and the θs that a run visited on it."""

    def __init__(self, X: Array, y: Array, run: Any) -> None:
        rows, answers = _inputs.float_rows(X), _inputs.floats(_inputs.numbers(y, "y"))
        _inputs.same_length(rows, answers)
        steps = [] if run is None else steps_of(run)
        widths = len(rows[0]), len(steps[0].theta) - 1 if steps else 1
        if widths != (1, 1):
            raise ShapeError(
                f"J(θ₀, θ₁) can be drawn for one feature, but {'X' if widths[0] > 1 else 'the run'}"
                f" has {widths[widths[0] == 1]}. Choose one column, or use plot.history."
            )
        self.notes, lam = [], float(getattr(run, "lam", 0))
        if getattr(run, "scale", False):
            rows = Scaler().fit_transform(rows)
            self.notes.append("The model scales x, so θ here is that of the scaled feature.")
        self._measure(rows, answers, lam)
        self.path = [
            _inputs.floats(steps[i].theta.tolist()) for i in some_steps(len(steps)) if steps
        ]
        if len(self.path) < len(steps):
            self.notes.append(thinned(len(steps)))
        for theta, step in zip(self.path[:2], steps):
            if not math.isclose(
                self.cost(theta), step.cost, abs_tol=1e-6 * abs(steps[0].cost) + 1e-20
            ):
                _warn(
                    "The run's costs are not those of this X and y, so its path does not belong "
                    "on this bowl. If it came from a model with scale or lam, give the model."
                )
                break

    def _measure(self, X: list[list[float]], y: list[float], lam: float) -> None:
        scaler = Scaler().fit(X)
        scaled = scaler.transform(X)
        (self.mean,), (spread,) = scaler.mean_, scaler.scale_
        if min(scaled)[0] > -1e-6 and max(scaled)[0] < 1e-6 or min(X) == max(X):
            self.best, spread = [Scaler().fit(y).mean_[0], 0.0], 0
        else:
            theta = regression.normal_equation(scaled, y, lam=lam / spread / spread)
            self.best = scaler._unscale(theta.tolist())
        self.lowest = float(regression.cost(self.best, X, y, lam))
        self.spread = math.hypot(spread, math.sqrt(lam / len(X)))  # λ adds to θ₁'s curvature
        if not self.spread:
            self.notes.append("x is constant, so the bowl is a trough, with no one lowest point.")

    def rise(self, theta: Row) -> float:
        """J above its lowest. Any examples with this mean and spread agree on it: so take two."""
        away = [t - best for t, best in zip(theta, self.best)]
        two = [self.mean - self.spread, self.mean + self.spread]
        return float(regression.cost(away, two, [0, 0]))

    def cost(self, theta: Row) -> float:
        return self.lowest + self.rise(theta)

    def window(self) -> tuple[Range, Range]:
        """Centred on the lowest point, and reaching past the start. Where a run ends is ignored."""
        start, size = self.path[0] if self.path else [0, 0], math.hypot(self.mean, self.spread) or 1
        reach = math.sqrt(2 * self.rise(start))
        if reach <= 1e-9 * math.hypot(self.best[0], size * self.best[1]):  # it starts at the bottom
            reach = math.sqrt(2 * self.cost([0, 0])) or 1
        halves = [
            1.3 * max(r, abs(t - b)) for r, t, b in zip((reach, reach / size), start, self.best)
        ]
        first, second = (span([b - half, b + half], 0) for b, half in zip(self.best, halves))
        return first, second

    def ring(self, rise: float) -> list[Point]:
        """The contour: an ellipse, since rise = ½ (Δθ₀ + mean·Δθ₁)² + ½ (spread·Δθ₁)²."""
        r, points = math.sqrt(2 * rise), []
        for angle in range(0, 361, 2):
            d1 = r * math.sin(math.radians(angle)) / (self.spread or 1e-6 * abs(self.mean) or 1e-6)
            d0 = r * math.cos(math.radians(angle)) - self.mean * d1
            points.append((self.best[0] + d0, self.best[1] + d1))
        return points

    def path_in(self, panel: Panel) -> list[list[float]]:
        """The path, up to the step that leaves the picture for good."""
        shares = panel.shares(self.path)
        last = max((i for i, at in enumerate(shares) if min(at) >= 0 and max(at) <= 1), default=-1)
        if last < len(shares) - 1:
            panel.notes.append("The path leaves the picture, and is cut off there.")
        return self.path[: last + 2]


def contour(
    X: Array, y: Array, run: Any = None, *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """The cost from above: each ring joins the θs of equal cost. X has one feature.

    ``run`` adds the path of descent. It is what :func:`~ngml.gradient_descent` returns, a model
    that was fitted by descent, or the history of either. For a model, the cost is the one that it
    descended: with its ``lam``, and on the scaled feature if it scales.

    >>> from ngml import LinearRegression
    >>> x, y = [0, 1, 2, 3], [4, 7, 7, 8]
    >>> "J = 0.225" in contour(x, y, LinearRegression(method="descent").fit(x, y)).svg
    True
    """
    bowl = Bowl(X, y, run)
    first, second = same_scale(*bowl.window(), most=3)
    panel = Panel(Axis(first, xlabel or "θ₀"), Axis(second, ylabel or "θ₁"))
    panel.notes, steps = bowl.notes, bowl.path_in(panel)
    highest = max(bowl.rise(corner) for corner in product(first, second))
    taken = panel.pixels(panel.shares([bowl.best, *steps[:-1]]))
    labels = []
    for k in range(1, 11):
        rise = highest * (k / 11) ** 3
        digits = 1 + math.ceil(math.log10(1.01 + bowl.lowest / rise)) if rise else 2
        level = float(f"{bowl.lowest + rise:.{digits}g}")
        ring = bowl.ring(max(level - bowl.lowest, 0))
        panel.lines([ring], blend("#08519c", "#9ecae1", k / 10), width=1.3)
        labels.append(_label(panel, ring, f"{level:.{max(digits, 6)}g}", taken))
    panel.parts += labels
    _descent(panel, bowl, [steps], steps, bowl.best)
    return panel.figure(title or "Contours of the cost J(θ₀, θ₁)")


def _label(panel: Panel, ring: list[Point], label: str, taken: list[Point]) -> str:
    """Write on the ring, where it is furthest from the places taken; if there is room."""
    places = panel.pixels(at for at in panel.shares(ring) if min(at) > 0.07 and max(at) < 0.93)
    rooms = [min(math.dist(place, other) for other in taken) for place in places]
    if max(rooms, default=0) < 12 + 3 * len(label):
        return ""
    x, y = places[rooms.index(max(rooms))]
    taken.append((x, y))
    half = 2 + 5.5 * _svg.ems(label)
    paper = _svg.box(x - half, y - 6, x + half, y + 6, fill="white")
    return paper + text((x, y + 4), label, font_size=11, fill="#08519c")


def _descent(panel: Panel, bowl: Bowl, lines: list[Any], steps: list[Any], best: Row) -> None:
    if steps:
        panel.lines(lines, colour(1), "gradient descent", 1.5)
        panel.marks(steps, "circle", 2.5, fill=colour(1))
        panel.marks(steps[:1], "square", 5, "start", fill="white", stroke=colour(1), stroke_width=2)
    panel.marks([best], "cross", 5, f"minimum, J = {bowl.lowest:.4g}", stroke=INK, stroke_width=2)


def cost_surface(
    X: Array, y: Array, run: Any = None, *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """The notes' bowl: the cost as a height over θ₀ and θ₁. The arguments are :func:`contour`'s.

    >>> "J = 0.225" in cost_surface([0, 1, 2, 3], [4, 7, 7, 8]).svg
    True
    """
    bowl = Bowl(X, y, run)
    first, second = bowl.window()
    floor = Panel(Axis(first, xlabel or "θ₀"), Axis(second, ylabel or "θ₁"))
    floor.notes, steps = bowl.notes, floor.shares(bowl.path_in(floor))
    height = Axis(span([bowl.lowest, *map(bowl.cost, product(first, second))], 0), "J(θ₀, θ₁)")

    def J(u: float, v: float) -> float:
        return height.share(bowl.cost([floor.x.at(u), floor.y.at(v)]))

    def lift(shares: list[Point]) -> list[Point]:
        return [_view(u, v, J(u, v)) for u, v in shares]

    page = Panel(Axis((0, _svg.WIDTH), ""), Axis((0, _svg.HEIGHT), ""))
    page.pixels = lambda shares: [(page.x.at(u), page.y.at(v)) for u, v in shares]  # type: ignore
    page.parts = _walls(floor.x, floor.y, height)
    for i, j in product(range(MESH), reversed(range(MESH))):  # from the back to the front
        cell = [((i + a) / MESH, (j + b) / MESH) for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))]
        fill = blend("#f3f8fc", "#3d8ec4", math.sqrt(max(J(*cell[0]) + J(*cell[2]), 0) / 2))
        style = {"fill": fill, "fill_opacity": 0.8, "stroke": "#08519c", "stroke_width": 0.3}
        page.parts.append(path([lift(cell)], "z", **style))
    inside = [at for at in steps if min(at) >= 0 and max(at) <= 1]
    _descent(page, bowl, list(map(lift, clip(steps))), lift(inside), lift([(0.5, 0.5)])[0])
    return _svg.figure(title or "The cost J(θ₀, θ₁)", page.parts, page.keys, floor.notes)


def _view(u: float, v: float, w: float) -> Point:
    """Where a point of the unit cube falls on the page, seen from above its corner (1, 0)."""
    return 90 + 290 * u + 190 * v, 320 + 85 * u - 115 * v - 165 * w


def _walls(x: Axis, y: Axis, z: Axis) -> list[str]:
    """The floor and the two far walls, ruled at the ticks."""
    (x_ticks, x_label), (y_ticks, y_label), (z_ticks, z_label) = x.ticks(6), y.ticks(6), z.ticks(6)
    rules, labels = [], []
    for value, label in x_ticks:
        u = x.share(value)
        rules.append([_view(u, -0.02, 0), _view(u, 1, 0), _view(u, 1, 1)])
        labels.append(text(_view(u, -0.03, -0.07), label, "end", font_size=12))
    for value, label in y_ticks:
        v = y.share(value)
        rules.append([_view(1.02, v, 0), _view(0, v, 0), _view(0, v, 1)])
        labels.append(text(_view(1.03, v, -0.06), label, "start", font_size=12))
    for value, label in z_ticks:
        w = z.share(value)
        rules.append([_view(0, -0.02, w), _view(0, 1, w), _view(1, 1, w)])
        labels.append(text(_view(0, -0.04, w), label, "end", font_size=12))
    labels.append(text((205, 415), x_label, turn=16, font_size=14))
    labels.append(text((525, 395), _svg.shorten(y_label, 220, 14), turn=-31, font_size=14))
    labels.append(text((22, 237), z_label, turn=-90, font_size=14))
    edge = [_view(0, 0, 1), _view(0, 0, 0), _view(1, 0, 0), _view(1, 1, 0)]
    return [path(rules, stroke=FAINT), path([edge], stroke=GREY), *labels]
