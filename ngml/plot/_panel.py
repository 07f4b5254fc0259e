"""A pair of axes. It takes points in the data's units, and cuts off what lies outside."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ngml.aliases import Row
from ngml.errors import DataError
from ngml.plot import _svg
from ngml.plot._svg import FAINT, GREY, Figure, Key, Point, colour, text

Range = tuple[float, float]
Points = Iterable[Row]
Ticks = list[tuple[float, str]]

LEFT, TOP, RIGHT, BOTTOM = 84, 40, 612, 400


def span(values: Iterable[float], pad: float = 0.05) -> Range:
    """A range around the values, with some width even if they are all the same."""
    values = list(values)
    low, high = min(values), max(values)
    size = max(-low, high)
    if size > 1e300:
        raise DataError(f"A value of size {size:.3g} is too large to draw. Use larger units.")
    if high - low <= max(1e-13 * size, 1e-300):
        room = size / 10 if size > 1e-290 else 1
        return low - room, high + room
    return low - pad * (high - low), high + pad * (high - low)


def spaced(limits: Range, gaps: int) -> list[float]:
    """Evenly spaced values, from one end of the range to the other."""
    low, high = limits
    return [low + (high - low) * i / gaps for i in range(gaps)] + [high]


def same_scale(
    x: Range, y: Range, most: float = math.inf, width: int = RIGHT - LEFT
) -> tuple[Range, Range]:
    """Widen one range until circles look round, unless that takes more than `most` times."""
    ratio = (x[1] - x[0]) / (y[1] - y[0]) * (BOTTOM - TOP) / width
    if not 1 / most < ratio < most:
        return x, y
    return (x, span(y, (ratio - 1) / 2)) if ratio > 1 else (span(x, (1 / ratio - 1) / 2), y)


def minus(number: str) -> str:
    return number.replace("-", "−")


def power_of_ten(exponent: float) -> str:
    return "10" + str(round(exponent)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


@dataclass
class Axis:
    """A range with a label. Ticks fall on round numbers, `least_step` or more apart."""

    limits: Range
    label: str
    least_step: float = 0
    named: Ticks | None = None  # in place of the round numbers
    most: int = 8  # gaps between ticks

    def share(self, value: float) -> float:
        """0 at the low end, and 1 at the high end."""
        low, high = self.limits
        return (value - low) / (high - low)

    def at(self, share: float) -> float:
        low, high = self.limits
        return low + share * (high - low)

    def ticks(self) -> tuple[Ticks, str]:
        """The ticks and the label. To keep ticks short, the label takes any offset or power."""
        if self.named is not None:
            return self.named, self.label
        low, high = self.limits
        rough = max((high - low) / self.most, self.least_step)
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(k * unit for k in (1, 2, 5, 10, 20) if k * unit >= rough)
        values = [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
        label = self.label
        offset = 0.0
        exponent = 0
        if abs(low) > 20_000 * step:
            offset = values[0]
            label += f" {'−' if offset > 0 else '+'} {abs(offset):.15g}"
        largest = max(step, *(abs(value - offset) for value in values))
        if step < 9e-5 or largest >= 1e6:
            exponent = math.floor(math.log10(largest))
            label += f" (×{power_of_ten(exponent)})"
        decimals = max(0, exponent - math.floor(math.log10(step * 1.01)))
        form = f"{',' if largest >= 1e4 else ''}.{decimals}f"
        return [(v, minus(format((v - offset) / 10.0**exponent, form))) for v in values], label

    def drawn(
        self, start: Point, end: Point, across: Point, gap: Point, anchor: str, name_at: Point
    ) -> list[str]:
        """From start to end, in pixels. Each tick has a rule across, and its label past a gap."""
        ticks, name = self.ticks()
        rules, labels = [], []
        for value, label in ticks:
            at = between(start, end, self.share(value))
            rules.append([at, along(at, across)])
            labels.append(text(along(at, gap), label, 12, anchor))
        turn = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
        room = math.dist(start, end) + 35
        labels.append(text(name_at, _svg.shortened(name), 14, room=room, turn=turn))
        return [_svg.path(rules, stroke=FAINT), *labels]


def log_axis(limits: Range, label: str) -> Axis:
    """An axis for logarithms, whose ticks are powers of ten."""
    ticks = [(e, power_of_ten(e)) for e, _ in Axis(limits, "", least_step=1).ticks()[0]]
    return Axis(limits, label, named=ticks)


def within(share: Point, edge: float = 0) -> bool:
    return edge <= share[0] <= 1 - edge and edge <= share[1] <= 1 - edge


def clip(points: Sequence[Point]) -> list[list[Point]]:
    """The pieces of a line that lie inside the square from (0, 0) to (1, 1)."""
    pieces: list[list[Point]] = []
    for a, b in pairwise(points):
        for j, wall, inward in ((0, 0, 1), (0, 1, -1), (1, 0, 1), (1, 1, -1)):
            depth_a, depth_b = inward * (a[j] - wall), inward * (b[j] - wall)
            if max(depth_a, depth_b) < 0 or not math.isfinite(depth_a - depth_b):
                break
            if depth_a < 0:
                a = between(b, a, depth_b / (depth_b - depth_a))
            elif depth_b < 0:
                b = between(a, b, depth_a / (depth_a - depth_b))
        else:
            if not pieces or pieces[-1][-1] != a:
                pieces.append([a])
            pieces[-1].append(b)
    return pieces


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])


def along(start: Row, direction: Point, times: float = 1) -> Point:
    return start[0] + times * direction[0], start[1] + times * direction[1]


class Panel:
    """Draw on it from back to front. Whatever is given a label enters the legend."""

    def __init__(self, x: Axis, y: Axis, left: int = LEFT, right: int = RIGHT) -> None:
        self.x, self.y = x, y
        self.left, self.right = left, right
        self.parts: list[str] = []
        self.keys: list[Key] = []
        self.notes: list[str] = []

    def shares(self, points: Points) -> list[Point]:
        """From the data's units to shares of the frame: (0, 0) is its bottom left corner."""
        return [(self.x.share(x), self.y.share(y)) for x, y in points]

    def values(self, share: Point) -> Point:
        return self.x.at(share[0]), self.y.at(share[1])

    def pixels(self, shares: Iterable[Point]) -> list[Point]:
        width = self.right - self.left
        return [(self.left + u * width, BOTTOM - v * (BOTTOM - TOP)) for u, v in shares]

    def place(self, point: Row) -> Point:
        """From the data's units to pixels."""
        return self.pixels(self.shares([point]))[0]

    def lines(
        self,
        lines: Iterable[Points],
        ink: str,
        label: str = "",
        width: float = 2,
        dash: str = "none",
    ) -> None:
        style = {"stroke": ink, "stroke_width": width, "stroke_dasharray": dash}
        pieces = [self.pixels(piece) for line in lines for piece in clip(self.shares(line))]
        self._add(_svg.path(pieces, **style), label, _svg.path([[(-12, 0), (12, 0)]], **style))

    def curve(self, points: Points, k: int, label: str, shift: int = 0) -> None:
        """The k-th of several lines. The first `shift` colours are taken."""
        self.lines([points], colour(k + shift), label, dash=_svg.DASHES[k % len(_svg.DASHES)])

    def marks(self, points: Points, shape: str, r: float, label: str = "", **style: object) -> None:
        inside = self.pixels(filter(within, self.shares(points)))
        sample = _svg.markers([(4, 0)], shape, r, **style)
        self._add(_svg.markers(inside, shape, r, **style), label, sample)

    def dots(self, points: Points, k: int, label: str = "", r: float = 4) -> None:
        """The k-th of several kinds of example."""
        shape = list(_svg.SHAPES)[k % 5]  # any but the cross
        self.marks(points, shape, r, label, fill=colour(k), stroke="white", paint_order="stroke")

    def bring_to_front(self, parts: list[str]) -> None:
        """Move parts that have been drawn already, so that nothing covers them."""
        self.parts = [part for part in self.parts if part not in parts] + parts

    def _add(self, part: str, label: str, sample: str) -> None:
        if label:
            self.keys.append((label, sample))
            part = _svg.named(label, part)
        self.parts.append(part)

    def drawn(self) -> list[str]:
        """The grid and its labels, then all that was drawn, then the frame."""
        corners = origin, right, _, top = self.pixels([(0, 0), (1, 0), (1, 1), (0, 1)])
        below = (self.left + self.right) / 2, BOTTOM + 40
        letters = max(len(label) for _, label in self.y.ticks()[0])
        beside = self.left - min(26 + 7 * letters, 63), (TOP + BOTTOM) / 2
        return [
            *self.x.drawn(origin, right, (0, TOP - BOTTOM), (0, 17), "middle", below),
            *self.y.drawn(origin, top, (self.right - self.left, 0), (-6, 4), "end", beside),
            *self.parts,
            _svg.path([corners], "z", stroke=GREY),
        ]

    def figure(self, title: str) -> Figure:
        """The two data attributes let a web page turn a click into a point."""
        area = f"{self.left} {TOP} {self.right} {BOTTOM}"
        limits = " ".join(f"{end:.17g}" for end in (*self.x.limits, *self.y.limits))
        parts = self.drawn()
        return _svg.figure(title, parts, self.keys, self.notes, data_area=area, data_range=limits)
