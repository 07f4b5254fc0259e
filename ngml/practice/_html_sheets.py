"""Sheets and their key, as web pages to print.

Browsers ignore the CSS for "start on a right-hand page". So the problems are shared out among
pages here, by a generous estimate of their heights, and each sheet gets an even number of pages.
The room to work takes up whatever the estimate leaves over.
"""

from collections.abc import Sequence
from html import escape
from math import ceil

from ngml._typeset.board import steps_of
from ngml._typeset.web import as_html, web_page
from ngml.practice import _sketch
from ngml.practice._blanks import Blank
from ngml.practice._paper import Sheet, caption, room_to_work
from ngml.practice._problem import Problem

# Heights in millimetres. A page's is that in head.html, which fits both A4 and US Letter.
PAGE = 240
TITLE = 25
HEADING = 12
LINE = 6
MARGIN = 1
BOX = 10


def questions(sheets: Sequence[Sheet]) -> str:
    sections = [_sheet(sheet, is_last=sheet is sheets[-1]) for sheet in sheets]
    return web_page(sheets[0].title, "\n".join(sections))


def _sheet(sheet: Sheet, is_last: bool) -> str:
    elements = []
    printed = 0  # pages so far
    for numbers, height in _pages(sheet.problems):
        top = _running(sheet, printed + 1)
        if printed == 0:
            top = f'<h1>{escape(sheet.heading)}</h1><p class="name">Name: <span></span></p>'
        problems = "\n".join(_problem(sheet, k) for k in numbers)
        kind = "page"
        count = 1
        if height > PAGE:  # One long problem. It needs a page more, if its table moves to the next.
            kind = "page long"
            count = ceil(height / PAGE) + 1
        elements.append(f'<div class="{kind}" style="--pages: {count}">{top}\n{problems}</div>')
        printed += count
    if printed % 2 == 1 and not is_last:
        top = _running(sheet, printed + 1)
        elements.append(f'<div class="page spare">{top}<p>More room to work.</p></div>')
    return "\n".join(['<section class="sheet">', *elements, "</section>"])


def _running(sheet: Sheet, page: int) -> str:
    return f'<p class="running">{escape(sheet.heading)}, page {page}</p>'


def _pages(problems: Sequence[Problem]) -> list[tuple[list[int], int]]:
    """For each page, the numbers of its problems, and the height that it must have."""
    pages = []
    numbers: list[int] = []
    filled = TITLE
    room = 0
    for k, problem in enumerate(problems, 1):
        least_room = (room + room_to_work(problem)) / 2  # The estimates have the rest to spare.
        if numbers and filled + _height(problem) + least_room > PAGE:
            pages.append((numbers, filled))
            numbers = []
            filled = LINE
            room = 0
        numbers.append(k)
        filled += _height(problem)
        room += room_to_work(problem)
    return [*pages, (numbers, filled)]


def _height(problem: Problem) -> int:
    """That of the question and the blanks. A line with a fraction is half as high again."""
    height = HEADING
    for step in steps_of(problem.question):
        rows = max(len(step.lines), step.latex.count(r"\\") + 1)
        height += rows * (3 * LINE // 2 if "frac" in step.latex else LINE)
        if not step.runs_on:
            height += MARGIN
    numbers = [blank for blank in problem.blanks if blank.kind == "number"]
    height += (BOX + 3) * ceil(len(numbers) / 2)
    for blank in problem.blanks:
        if blank.kind == "matrix":
            height += BOX * (blank.shape[0] if blank.shape else 3)
        elif blank.kind != "number":
            height += BOX
    return height


def _problem(sheet: Sheet, k: int) -> str:
    problem = sheet.problems[k - 1]
    return (
        f'<div class="problem" style="--room: {room_to_work(problem)}">'
        f'<h2>{sheet.heading_of(k)}</h2>\n{as_html(steps_of(problem.question))}\n<div class="room">'
        f'</div><div class="blanks">{"".join(map(_blank, problem.blanks))}</div></div>'
    )


def _blank(blank: Blank) -> str:
    if blank.kind == "choice":
        inside = "".join(map(_option, blank.choices))
    elif blank.kind == "size":
        inside = '<span class="box"></span>×<span class="box"></span>'
    elif blank.shape is not None:
        rows, columns = blank.shape
        row = f"<tr>{'<td></td>' * columns}</tr>"
        inside = f"<table>{row * rows}</table>"
    else:
        inside = f'<span class="box {blank.kind}"></span>'
    if blank.may_be_none:
        inside += f"or{_option('none')}"
    return f'<div class="blank"><span>{escape(caption(blank))}</span>{inside}</div>'


def _option(word: str) -> str:
    return f'<span><span class="tick"></span>{escape(word)}</span>'


def key(sheets: Sequence[Sheet]) -> str:
    lines = [f"<h1>Answers: {escape(sheets[0].title)}</h1>"]
    for sheet in sheets:
        lines.append(f'<section class="answers"><h2>{escape(sheet.source)}</h2>')
        lines += [as_html(steps_of(sheet.answers)), "</section>"]
    for sheet in sheets:
        lines.append(f'<section class="solutions"><h1>Solutions: {escape(sheet.source)}</h1>')
        for k, problem in enumerate(sheet.problems, 1):
            lines.append(f'<div class="question"><h2>{sheet.heading_of(k)}</h2>')
            lines += [as_html(steps_of(problem.question)), "</div>"]
            lines += [f"<h3>Solution {k}</h3>", as_html(steps_of(problem.solution))]
            if _sketch.has_sketch(problem):
                lines.append(_sketch.as_svg(problem))
        lines.append("</section>")
    return web_page(f"{sheets[0].title}: key", "\n".join(lines))
