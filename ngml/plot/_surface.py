"""The cost in three dimensions."""

import math
from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import Any

from ngml.plot._bowl import Bowl
from ngml.plot._panel import Axis, Panel, span
from ngml.plot._svg import FAINT, GREY, NAVY, PALE, Figure, Point, blend, figure, path, text

MESH = 24  # cells along each side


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
        """The floor and the two far walls, ruled at the ticks; then all that was drawn."""
        x_ticks, x_label = self.x.ticks(260)
        y_ticks, y_label = self.y.ticks(200)
        z_ticks, z_label = self.z.ticks()
        rules, labels = [], []
        for value, label in x_ticks:
            u = self.x.share(value)
            rules.append([view(u, -0.02, 0), view(u, 1, 0), view(u, 1, 1)])
            labels.append(text(view(u, -0.03, -0.1), label, "end", font_size=12))
        for value, label in y_ticks:
            v = self.y.share(value)
            rules.append([view(1.02, v, 0), view(0, v, 0), view(0, v, 1)])
            labels.append(text(view(1.03, v, -0.06), label, "start", font_size=12))
        for value, label in z_ticks:
            w = self.z.share(value)
            rules.append([view(0, -0.02, w), view(0, 1, w), view(1, 1, w)])
            labels.append(text(view(0, -0.04, w), label, "end", font_size=12))
        labels.append(text((205, 408), x_label, turn=16, font_size=14))
        labels.append(text((535, 385), y_label, turn=-38, font_size=14))
        labels.append(text((26, 247), z_label, turn=-90, font_size=14))
        edge = [view(0, 0, 1), view(0, 0, 0), view(1, 0, 0), view(1, 1, 0)]
        return [path(rules, stroke=FAINT), path([edge], stroke=GREY), *labels, *self.parts]
