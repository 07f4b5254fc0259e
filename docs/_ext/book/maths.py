"""TeX becomes MathML at build time, so maths needs no script. Bad TeX is a warning."""

import re
from html import escape

from docutils import nodes
from math_core import LatexError, LatexToMathML
from sphinx.util import logging

logger = logging.getLogger(__name__)
converter = LatexToMathML(fancy_error=False)
ROW_GAP = re.compile(r"(?<=\\\\)\[[\d.]+\w\w\]")  # math-core would print the [6pt] of \\[6pt]


def mathml(latex, node, block):
    latex = ROW_GAP.sub("", latex)
    try:
        markup = converter.convert_with_local_state(latex, displaystyle=block)
    except LatexError as error:
        logger.warning("Bad TeX: %s\n%s", error, latex, location=node)
        return f'<code class="bad-tex">{escape(latex)}</code>'
    # A \vphantom bar would keep an operator's spacing, and push its cell out of line.
    return markup.replace("<mphantom><mo ", '<mphantom><mo lspace="0" rspace="0" ')


def _rows(latex):
    r"""Sphinx lets a formula use & and \\ with no environment around them."""
    outside = re.sub(r"\\begin\{.*\\end\{.*?\}|\\&", "", latex, flags=re.DOTALL)
    if "&" in outside:
        return rf"\begin{{aligned}}{latex}\end{{aligned}}"
    return rf"\begin{{gathered}}{latex}\end{{gathered}}" if r"\\" in outside else latex


def visit_inline(self, node):
    self.body.append(f'<span class="maths">{mathml(node.astext(), node, block=False)}</span>')
    raise nodes.SkipNode


def visit_block(self, node):
    formulas = [part for part in node.astext().split("\n\n") if part.strip()]
    self.body.append(self.starttag(node, "div", CLASS="maths"))
    self.body.extend(mathml(_rows(formula), node, block=True) for formula in formulas)
    self.body.append("</div>\n")
    raise nodes.SkipNode


def setup(app):
    app.add_html_math_renderer("mathml", (visit_inline, None), (visit_block, None))
    return {"parallel_read_safe": True}
