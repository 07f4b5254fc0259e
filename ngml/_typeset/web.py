"""The steps of a worked solution as a web page, which needs no script and no network."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from importlib.resources import files

from ngml._typeset.document import INDENT, Step
from ngml._typeset.formula import Node, parse
from ngml._typeset.mathml import wrapping
from ngml._typeset.writers import visible


def web_page(title: str, body: str) -> str:
    head = files("ngml._typeset").joinpath("head.html").read_text("utf-8")
    return f"{head}<title>{escape(title)}</title>\n{body}\n</html>\n"


def as_html(steps: Sequence[Step]) -> str:
    """A paragraph for each sentence, and a line that wraps or scrolls for each step of working."""
    elements = []
    paragraph: list[str] = []
    for step in steps:
        if not step.pieces:
            elements.append(_working(step.latex))
            continue
        for piece in step.pieces:
            paragraph.append(escape(piece.text) if piece.latex is None else _inline(piece.latex))
        if step.runs_on:
            paragraph.append(" ")
        else:
            elements.append(f"<p>{_tied(''.join(paragraph))}</p>")
            paragraph = []
    return "\n".join(elements)


def _tied(html: str) -> str:
    """A browser would let a line start with the comma that follows a formula."""
    return re.sub(
        r"<math>(?:(?!<math>).)*?</math>[.,;:?!)]+", r'<span class="tied">\g<0></span>', html
    )


@lru_cache(maxsize=1000)  # The sheets of a class share most of their formulas.
def _inline(latex: str) -> str:
    return wrapping(parse(latex), is_display=False)


@lru_cache(maxsize=1000)
def _working(latex: str) -> str:
    formula = parse(latex.removeprefix(INDENT))
    first, *others = visible(formula) or [formula]
    is_equation = first.text == "aligned" and all(len(row.children) == 2 for row in first.children)
    if others or not is_equation:
        return f'<div class="working">{wrapping(formula, is_display=True)}</div>'
    cells = [_cell(cell) for row in first.children for cell in row.children]
    return f'<div class="working equation">{"".join(cells)}</div>'


def _cell(cell: Node) -> str:
    return f"<div>{wrapping(cell, is_display=True) if visible(cell) else ''}</div>"
