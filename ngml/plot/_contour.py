"""The cost from above, as a map shows a valley."""

import math
from itertools import pairwise, product
from typing import Any

from ngml.aliases import Array
from ngml.plot._bowl import Bowl
from ngml.plot._outline import outlines
from ngml.plot._panel import LEFT, RIGHT, Axis, Panel, between, clip, same_scale, within
from ngml.plot._svg import NAVY, Figure, Point, blend, box, ems, named, text


def contour(
    X: Array, y: Array, run: Any = None, *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """Linear regression's cost on one feature: each ring joins the θs of equal cost.

    ``run`` adds the path of descent. It is a list of θs, what :func:`~ngml.gradient_descent`
    returns, or a model that was fitted by descent; or a dict from a label to each of several. For a
    model, the cost is the one that it descended: with its ``lam``, and on the scaled feature if it
    scales. If you edit :func:`ngml.regression.cost`, the rings follow.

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
    if bowl.is_squared:
        highest = max(map(bowl.rise, product(first, second)))
    else:
        highest = max(map(bowl.J, product(first, second))) - bowl.lowest
    pieces = [piece for path in bowl.paths.values() for piece in clip(panel.shares(path))]
    strides = [pair for piece in pieces for pair in pairwise(piece)]
    on_path = [between(a, b, i / 32) for a, b in strides for i in range(33)]
    on_grid = {(round(u, 2), round(v, 2)) for u, v in on_path}  # Short steps need only one place.
    taken, labels = panel.pixels([(0.5, 0.5), *on_grid]), []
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
