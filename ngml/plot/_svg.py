"""SVG, in pixels from the top left.

Figures can share a page: they have no ids, and the one style sheet is the same in every film.
"""

import base64
import math
import os
import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from ngml._base import inputs
from ngml._base.files import checked_suffix, save_text
from ngml.errors import NgmlError

Point = tuple[float, float]
Key = tuple[str, str]  # an entry in the legend: its label, and a sample drawn around (0, 0)

WIDTH, HEIGHT = 640, 450  # the legend and the notes add to the height
INK, GREY, FAINT = "#222222", "#666666", "#e6e6e6"
PALE, NAVY = "#f3f8fc", "#08519c"
# Okabe and Ito's colours stay apart for colour-blind readers. Shapes and dashes differ as well.
COLOURS = (
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555",
    "#882255", "#999933", "#332288", "#8c510a",
)  # fmt: skip
DASHES = ("none", "8 4", "2 3", "10 3 2 3")
# Each shape as an SVG path from its centre. r is its radius and d its diameter; the pointed shapes
# need the larger R and D to look as big.
SHAPES = {
    "circle": "m-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0 -{d} 0z",
    "triangle": "m0 -{R}l{R} {D}h-{D}z",
    "square": "m-{r} -{r}h{d}v{d}h-{d}z",
    "diamond": "m0 -{R}l{R} {R} -{R} {R} -{R} -{R}z",
    "wedge": "m0 {R}l{R} -{D}h-{D}z",
    "cross": "m-{r} -{r}l{d} {d}m0 -{d}l-{d} {d}",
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

        For a PNG or a PDF, convert the file, as with ``rsvg-convert -f pdf -o a.pdf a.svg``, or
        print it from a browser.

        >>> from ngml import plot
        >>> from tempfile import TemporaryDirectory
        >>> with TemporaryDirectory() as folder:
        ...     plot.losses().save(f"{folder}/losses.svg")
        """
        file = Path(path)
        if file.suffix.lower() in (".png", ".pdf"):
            raise NgmlError(
                f"A figure is an SVG, so it cannot be saved as {file.name}. Save it as "
                f"{file.stem}.svg. Then convert that, as with `rsvg-convert -f pdf -o out.pdf "
                "in.svg` (or `-f png`), or open it in a browser and print it."
            )
        is_page = checked_suffix(path, ".svg", ".html") == ".html"
        start = '<!doctype html><meta charset="utf-8">' if is_page else ""
        save_text(path, start + self.svg)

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
        title = "".join(re.findall("<title>(.*?)</title>", self.svg))
        return f'<img src="data:image/svg+xml;base64,{encoded}" alt="{title}">'

    def __repr__(self) -> str:
        return "<Figure: use .save(path), or show it in Jupyter>"


def tag(name: str, content: str = "", /, **attributes: object) -> str:
    """One element. stroke_width=2 becomes stroke-width="2"."""
    pairs = "".join(f' {key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name}{pairs}>{content}</{name}>" if content else f"<{name}{pairs}/>"


def printable(label: object) -> str:
    """The label without the characters that XML forbids."""
    return re.sub("[\\s\0-\x1f\ud800-\udfff\ufffe\uffff]+", " ", str(label)).strip()


def shortened(label: object) -> str:
    """A very long title or axis label loses its middle, since there is no room to wrap it."""
    whole = printable(label)
    return whole if len(whole) <= 120 else f"{whole[:80]}…{whole[-39:]}"


def ems(label: str) -> float:
    """A guess at the label's width, in font sizes. Only the browser knows the truth."""
    east_asian = sum(letter > "\u2e7f" for letter in label)
    return 0.56 * len(label) + 0.18 * sum(map(str.isupper, label)) + 0.5 * east_asian


def wrapped(label: str, room: float) -> list[str]:
    """The label on as many lines as it needs, if each is `room` font sizes wide."""
    whole = printable(label)
    if ems(whole) <= room:
        return [whole]
    return textwrap.wrap(whole, int(len(whole) * room / ems(whole)))


def text(
    at: Point,
    label: str,
    size: int = 13,
    anchor: str = "middle",
    room: float = math.inf,
    turn: float = 0,
    **style: object,
) -> str:
    """A label with its baseline at that point. If it is over `room` pixels wide, it wraps."""
    first, *rest = map(escape, wrapped(label, room / size))
    lines = first + "".join(tag("tspan", line, x=0, dy="1em") for line in rest)
    place = f"translate({at[0]:.1f} {at[1]:.1f}) rotate({turn:.0f})"
    raised = -size * len(rest) / 2
    return tag(
        "text", lines, transform=place, y=raised, font_size=size, text_anchor=anchor, **style
    )


def path(lines: Iterable[Sequence[Point]], end: str = "", /, **style: object) -> str:
    """Lines through points. With end="z" each is closed."""
    steps = ["M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in line) + end for line in lines]
    return tag("path", d="".join(steps), **{"fill": "none", **style})


def box(centre: Point, width: float, height: float, **style: object) -> str:
    corner = centre[0] - width / 2, centre[1] - height / 2
    return path([[corner]], f"m0 0h{width:.1f}v{height:.1f}h-{width:.1f}z", **style)


def markers(points: Iterable[Point], shape: str, r: float, **style: object) -> str:
    """A shape of radius r, around each point."""
    form = SHAPES[shape].format(r=r, d=2 * r, R=1.25 * r, D=2.5 * r)
    return path([[point] for point in points], form, **style)


def named(label: str, part: str) -> str:
    """A part with its name from the legend, for screen readers and for programs."""
    return tag("g", tag("desc", escape(printable(label))) + part)


def film(frames: list[str]) -> str:
    """FRAMES frames and an end, shown in turn. Where the style sheet is ignored, the end stays."""
    parts = [tag("style", MOTION)]
    for k, frame in enumerate(frames[:-1]):
        delay = f"animation-delay:{k / 8}s"
        parts.append(tag("g", frame, visibility="hidden", style=delay, **{"class": "ngml-frame"}))
    return "\n".join([*parts, tag("g", frames[-1], **{"class": "ngml-end"})])


def colour(k: int) -> str:
    return COLOURS[k % len(COLOURS)]


def blend(start: str, end: str, share: float) -> str:
    """The colour that lies this share of the way from start to end."""
    channels = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]))
    return "#" + bytes(round(a + share * (b - a)) for a, b in channels).hex()


def _legend(keys: list[Key], width: int) -> tuple[list[str], int]:
    """The entries, and the height at which they end. No label is cut, or two might look alike."""
    entries = []
    x, y = float(width), HEIGHT - 8  # as if a row had just filled up
    for label, sample in dict.fromkeys(keys):
        room = 44 + 13 * ems(label)
        spill = 7 * (len(wrapped(label, 490 / 13)) - 1)  # of a long label, above and below its row
        if x + room > width:
            x, y = 84, y + 21 + spill
        words = text((17, 4.5), label, 13, "start", room=490)
        entries.append(tag("g", sample + words, transform=f"translate({x + 12:.0f} {y})"))
        x, y = x + room, y + spill
    return entries, y


def figure(
    title: str,
    parts: list[str],
    keys: list[Key],
    notes: list[str],
    width: int = WIDTH,
    **more: object,
) -> Figure:
    """The whole picture. The legend goes below the axes, where it can cover no data."""
    entries, y = _legend(keys, width)
    parts = [text((width / 2, 25), shortened(title), 16, room=width - 40), *parts, *entries]
    for note in dict.fromkeys(notes):
        y += 21
        parts.append(text((84, y + 4), note, 12, "start", fill=GREY))
    paper = tag("rect", width=width, height=y + 16, rx=6, fill="white")  # also on a dark page
    svg = tag(
        "svg",
        "\n".join([tag("title", escape(printable(title))), paper, *parts]),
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
