"""SVG, in pixels from the top left.

Figures can share a page: they have no ids, and the one style sheet is the same in every film.
"""

import base64
import math
import os
import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from ngml._base import inputs
from ngml._base.files import checked_suffix, save_text

Point = tuple[float, float]
Key = tuple[str, str]  # an entry in the legend: its label, and a sample drawn around (0, 0)

WIDTH, HEIGHT = 640, 450  # the legend and the notes add to the height
INK, GREY, FAINT = "#222222", "#666666", "#e6e6e6"
PALE, NAVY = "#f3f8fc", "#08519c"
# Okabe and Ito's colours stay apart for colour-blind readers. Shapes and dashes differ as well.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
MORE_COLOURS = ("#882255", "#999933", "#332288", "#8c510a")
SHAPES = ("circle", "triangle", "square", "diamond", "wedge")
DASHES = ("none", "8 4", "2 3", "10 3 2 3")
CORNERS: dict[str, list[Point]] = {
    "triangle": [(0, -1.3), (1.2, 0.9), (-1.2, 0.9)],
    "square": [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    "diamond": [(0, -1.3), (1.2, 0), (0, 1.3), (-1.2, 0)],
    "wedge": [(0, 1.3), (1.2, -0.9), (-1.2, -0.9)],
    "cross": [(-1, -1), (1, 1), (0, 0), (1, -1), (-1, 1), (0, 0)],
}

# In a loop of 8 s, each of 48 frames has ⅛ s, which is 1.5625%. The last quarter holds the end.
# An image file is not told when its page is printed, so it plays three times and then rests.
FRAMES = 48
MOTION = """@media screen and (prefers-reduced-motion: no-preference) {
.ngml-frame { animation: ngml-frame 8s step-end infinite }
.ngml-end { animation: ngml-end 8s step-end infinite }
svg:root .ngml-frame, svg:root .ngml-end { animation-iteration-count: 3 }
@keyframes ngml-frame { 0% { visibility: visible } 1.5625% { visibility: hidden } }
@keyframes ngml-end { 0% { visibility: hidden } 75% { visibility: visible } } }"""


@dataclass(frozen=True)
class Figure:
    """A picture. ``svg`` is its text: one ``<svg>`` element, to save or to put into a web page.

    >>> from ngml import plot
    >>> plot.losses().svg  # doctest: +ELLIPSIS
    '<svg ...</svg>'
    """

    svg: str

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an .svg file, which any browser opens, or an .html page.

        >>> from ngml import plot
        >>> from tempfile import TemporaryDirectory
        >>> with TemporaryDirectory() as folder:
        ...     plot.losses().save(f"{folder}/losses.svg")
        """
        is_page = checked_suffix(path, ".svg", ".html") == ".html"
        save_text(path, '<!doctype html><meta charset="utf-8">' * is_page + self.svg)

    def resized(self, width: int, height: int | None = None) -> "Figure":
        """The figure at another size in pixels, such as a slide's. Its text and lines grow too.

        It keeps its shape. Given a height as well, it is as large as fits, and in the middle.

        >>> from ngml import plot
        >>> plot.losses().resized(1280, 720).svg  # doctest: +ELLIPSIS
        '<svg ... width="1280" height="720" ...</svg>'
        """
        wide, high = map(int, re.findall(r'viewBox="0 0 (\d+) (\d+)"', self.svg)[0])
        to_shape = math.ceil(inputs.count(width, "width") * high / wide)
        height = to_shape if height is None else inputs.count(height, "height")
        size = f'width="{width:d}" height="{height}"'
        return Figure(re.sub(r'width="\d+" height="\d+"', size, self.svg, count=1))

    def _repr_svg_(self) -> str:
        """Jupyter looks for this."""
        return self.svg

    def _repr_html_(self) -> str:
        """A notebook that is not yet trusted hides SVG, but shows an image."""
        encoded = base64.b64encode(self.svg.encode()).decode()
        title = "".join(re.findall("<title[^>]*>(.*?)</title>", self.svg)[:1]).replace(
            '"', "&quot;"
        )
        return f'<img src="data:image/svg+xml;base64,{encoded}" alt="{title}">'

    def __repr__(self) -> str:
        return "<Figure: use .save(path), or show it in Jupyter>"


def tag(name: str, content: str = "", /, **attributes: object) -> str:
    """One element. stroke_width=2 becomes stroke-width="2"."""
    pairs = "".join(f' {key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name}{pairs}>{content}</{name}>" if content else f"<{name}{pairs}/>"


def printable(label: object) -> str:
    """The label on one line, without the characters that XML forbids."""
    return re.sub("[\0-\x1f\ud800-\udfff\ufffe\uffff]", "", re.sub(r"\s+", " ", str(label)))


def ems(label: str) -> float:
    """A generous guess at the label's width, in font sizes. Only the browser knows the truth."""
    wide = sum(c in "MWmw@%…—" or c > "\u2e7f" or unicodedata.category(c) == "So" for c in label)
    narrow = sum(c in " .,:;'()fijlrtI" for c in label)
    return 0.6 * len(label) + 0.5 * wide + 0.15 * sum(map(str.isupper, label)) - 0.28 * narrow


def shorten(label: object, room: float, size: float = 13) -> str:
    """As much of the label as fits into so many pixels."""
    short = printable(label)[:200]
    while ems(short) * size > room and len(short) > 1:
        short = short[:-2] + "…"
    return short


def wrapped(label: object, room: float) -> list[str]:
    """The label on as many lines as it needs. A very long one loses its middle."""
    whole = printable(label)
    whole = whole if len(whole) <= 300 else f"{whole[:200]}…{whole[-100:]}"
    for letters in range(len(whole), 0, -1):
        lines = textwrap.wrap(whole, letters)
        if 13 * max(map(ems, lines), default=0) <= room:
            return lines or [""]
    return [whole]


def text(at: Point, label: str, anchor: str = "middle", turn: float = 0, **style: object) -> str:
    """A label, with its baseline at that point."""
    place = f"translate({at[0]:.1f} {at[1]:.1f})" + (f" rotate({turn:.0f})" if turn else "")
    return tag("text", escape(label, quote=False), transform=place, text_anchor=anchor, **style)


def path(lines: Iterable[Sequence[Point]], end: str = "", /, **style: object) -> str:
    """Lines through points. With end="z" each is closed."""
    steps = ["M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in line) + end for line in lines]
    return tag("path", d="".join(steps), **{"fill": "none", **style})


def box(left: float, top: float, right: float, bottom: float, **style: object) -> str:
    return path([[(left, top), (right, top), (right, bottom), (left, bottom)]], "z", **style)


def markers(points: Iterable[Point], shape: str, r: float, **style: object) -> str:
    """A shape of radius r, around each point."""
    if shape == "circle":
        form = f"m{-r:g} 0a{r:g} {r:g} 0 1 0 {2 * r:g} 0a{r:g} {r:g} 0 1 0 {-2 * r:g} 0z"
    else:
        corners = CORNERS[shape]
        moves = zip([(0.0, 0.0), *corners], corners)
        form = "m" + " ".join(f"{r * (c - a):.3g} {r * (d - b):.3g}" for (a, b), (c, d) in moves)
        form += "z"
    return path([[point] for point in points], form, **style)


def named(label: str, part: str) -> str:
    """A part with its name from the legend, for screen readers and for programs."""
    return tag("g", tag("desc", escape(" ".join(wrapped(label, math.inf)), quote=False)) + part)


def film(frames: list[str]) -> str:
    """FRAMES frames and an end, shown in turn. Where the style sheet is ignored, the end stays."""
    parts = [tag("style", MOTION)]
    for k, frame in enumerate(frames[:-1]):
        delay = f"animation-delay:{k / 8}s"
        parts.append(tag("g", frame, visibility="hidden", style=delay, **{"class": "ngml-frame"}))
    return "\n".join([*parts, tag("g", frames[-1], **{"class": "ngml-end"})])


def colour(k: int) -> str:
    return (COLOURS + MORE_COLOURS)[k % len(COLOURS + MORE_COLOURS)]


def blend(start: str, end: str, share: float) -> str:
    """The colour that lies this share of the way from start to end."""
    channels = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]))
    return "#" + bytes(round(a + share * (b - a)) for a, b in channels).hex()


def figure(
    title: str,
    parts: list[str],
    keys: list[Key],
    notes: list[str],
    width: int = WIDTH,
    **more: object,
) -> Figure:
    """The whole picture. The legend goes below the axes, where it can cover no data."""
    title = printable(title)[:200]
    x, y = float(width), HEIGHT - 8  # as if a row of the legend had just filled up
    parts = [text((width / 2, 25), shorten(title, width - 40, 16), font_size=16), *parts]
    for label, sample in keys if len(keys) <= 30 else [*keys[:29], ("and more", "")]:
        lines = wrapped(label, width - 130)
        room = 30 + 13 * max(map(ems, lines)) if len(lines) == 1 else width
        if x + room > width - 10:
            x, y = 84, y + 21
        words = [text((17, 4.5 + 16 * k), line, "start") for k, line in enumerate(lines)]
        parts.append(tag("g", sample + "".join(words), transform=f"translate({x + 12:.0f} {y})"))
        x, y = x + room + 10, y + 16 * (len(lines) - 1)
    for note in notes:
        y += 21
        parts.append(text((84, y + 4), note, "start", font_size=12, fill=GREY))
    paper = tag("rect", width=width, height=y + 16, rx=6, fill="white")  # also on a dark page
    svg = tag(
        "svg",
        "\n".join([tag("title", escape(title, quote=False)), paper, *parts]),
        xmlns="http://www.w3.org/2000/svg",
        role="img",
        width=width,
        height=y + 16,
        viewBox=f"0 0 {width} {y + 16}",
        style="max-width:100%;height:auto;font:13px Helvetica,Arial,sans-serif",
        fill=INK,
        stroke_linejoin="round",
        **more,
    )
    return Figure(svg)
