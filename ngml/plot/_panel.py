"""A pair of axes. It takes points in the data's units, and cuts off what lies outside."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ngml._base.shuffling import interleaved
from ngml.aliases import Row, Rows
from ngml.errors import DataError
from ngml.plot import _svg
from ngml.plot._svg import FAINT, GREY, Figure, Key, Point, colour, shorten, text

Range = tuple[float, float]
Ticks = list[tuple[float, str]]

LEFT, TOP, RIGHT, BOTTOM = 84, 40, 612, 400
MAX_ROWS = 1000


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

    def ticks(self, room: float = 330) -> tuple[Ticks, str]:
        """The ticks and the label. To keep ticks short, the label takes any offset or power."""
        label, (low, high) = shorten(self.label, room, 14), self.limits
        if self.named is not None:
            return self.named, label
        rough = max((high - low) / self.most, self.least_step)
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(k * unit for k in (1, 2, 5, 10, 20) if k * unit >= rough)
        values = [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
        offset = values[0] if abs(values[0]) > 20_000 * step else 0
        largest = max(step, *(abs(value - offset) for value in values))
        exponent = 0 if step > 9e-5 and largest < 1e6 else math.floor(math.log10(largest))
        decimals = max(0, exponent - math.floor(math.log10(step * 1.01)))
        form = f",.{decimals}f" if largest >= 1e4 else f".{decimals}f"
        ticks = [(v, minus(format((v - offset) / 10.0**exponent, form))) for v in values]
        extra = f" {'−' if offset > 0 else '+'} {abs(offset):.15g}" if offset else ""
        extra += f" (×{power_of_ten(exponent)})" if exponent else ""
        return ticks, shorten(label, room - 14 * _svg.ems(extra), 14) + extra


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


def some_rows(X: Rows, labels: Row | None = None) -> tuple[list[int], list[str]]:
    """Which rows to draw, and a note if not all: then a sample, with each class and extreme."""
    if len(X) <= MAX_ROWS:
        return list(range(len(X))), []
    extremes = [column.index(end(column)) for column in zip(*X) for end in (min, max)]
    shuffled = interleaved(labels or X, seed=0, stratify=labels is not None)
    rows = list(dict.fromkeys(extremes + shuffled))[:MAX_ROWS]
    return rows, [f"A sample of {MAX_ROWS:,} of the {len(X):,} examples is shown."]


class Panel:
    """Draw on it from back to front. Whatever is given a label enters the legend."""

    def __init__(self, x: Axis, y: Axis, left: int = LEFT, right: int = RIGHT) -> None:
        self.x, self.y, self.left, self.right = x, y, left, right
        self.parts: list[str] = []
        self.keys: list[Key] = []
        self.notes: list[str] = []

    def shares(self, points: Iterable[Row]) -> list[Point]:
        """From the data's units to shares of the frame: (0, 0) is its bottom left corner."""
        return [(self.x.share(x), self.y.share(y)) for x, y in points]

    def values(self, share: Point) -> Point:
        return self.x.at(share[0]), self.y.at(share[1])

    def pixels(self, shares: Iterable[Point]) -> list[Point]:
        width = self.right - self.left
        return [(self.left + u * width, BOTTOM - v * (BOTTOM - TOP)) for u, v in shares]

    def lines(
        self, lines: Iterable[Rows], stroke: str, label: str = "", width: float = 2, dash: str = ""
    ) -> None:
        style = {"stroke": stroke, "stroke_width": width, "stroke_dasharray": dash or "none"}
        pieces = [self.pixels(piece) for line in lines for piece in clip(self.shares(line))]
        self._add(_svg.path(pieces, **style), label, _svg.path([[(-12, 0), (12, 0)]], **style))

    def curve(self, points: Rows, k: int, label: str, shift: int = 0) -> None:
        """The k-th of several lines. The first `shift` colours are taken."""
        self.lines([points], colour(k + shift), label, dash=_svg.DASHES[k % len(_svg.DASHES)])

    def marks(self, points: Rows, shape: str, r: float, label: str = "", **style: object) -> None:
        inside = self.pixels(filter(within, self.shares(points)))
        sample = _svg.markers([(4, 0)], shape, r, **style)
        self._add(_svg.markers(inside, shape, r, **style), label, sample)

    def dots(self, points: Rows, k: int, label: str = "", r: float = 4) -> None:
        """The k-th of several kinds of example."""
        shape = _svg.SHAPES[k % len(_svg.SHAPES)]
        self.marks(points, shape, r, label, fill=colour(k), stroke="white", paint_order="stroke")

    def _add(self, part: str, label: str, sample: str) -> None:
        if label:
            self.keys.append((label, sample))
            part = _svg.named(label, part)
        self.parts.append(part)

    def drawn(self) -> list[str]:
        """The grid and its labels, then all that was drawn, then the frame."""
        x_ticks, x_label = self.x.ticks(self.right - self.left)
        y_ticks, y_label = self.y.ticks()
        grid, labels = [], []
        for value, label in x_ticks:
            grid.append(self.pixels([(self.x.share(value), v) for v in (0, 1)]))
            labels.append(text((grid[-1][0][0], BOTTOM + 17), label, font_size=12))
        for value, label in y_ticks:
            grid.append(self.pixels([(u, self.y.share(value)) for u in (0, 1)]))
            labels.append(text((self.left - 6, grid[-1][0][1] + 4), label, "end", font_size=12))
        beside = max(self.left - 18 - 12 * max(_svg.ems(label) for _, label in y_ticks), 15)
        labels.append(text((beside, (TOP + BOTTOM) / 2), y_label, turn=-90, font_size=14))
        labels.append(text(((self.left + self.right) / 2, BOTTOM + 39), x_label, font_size=14))
        frame = _svg.box(self.left, TOP, self.right, BOTTOM, stroke=GREY)
        return [_svg.path(grid, stroke=FAINT), *labels, *self.parts, frame]

    def figure(self, title: str) -> Figure:
        """The two data attributes let a web page turn a click into a point."""
        area = f"{self.left} {TOP} {self.right} {BOTTOM}"
        limits = " ".join(f"{end:.17g}" for end in (*self.x.limits, *self.y.limits))
        parts = self.drawn()
        return _svg.figure(title, parts, self.keys, self.notes, data_area=area, data_range=limits)
