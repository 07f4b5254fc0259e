"""A worked solution as HTML that wraps to the width of the page.

One big formula cannot wrap. So sentences become text, and formulas are cut into pieces, each in a
``<span class="tex">`` for the build or the browser to typeset.
"""

import re
from html import escape

TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|:=|\S")
OPENS, CLOSES = ("{", r"\left", r"\begin"), ("}", r"\right", r"\end")
# Where a formula may break. A place further down is used only if those above leave it too wide.
BREAKS = {
    "clauses": [r"\quad"],
    "steps": ["=", ":=", r"\approx"],
    "terms": ["+", "-"],
    "factors": [r"\cdot"],
}


def as_html(explanation):
    html = "".join(_block(latex) for _, latex in explanation._blocks)
    # A sentence may run on over two blocks: into a lower-case word, or from a word into a formula.
    return re.sub("</p><p>(?=[a-z])|(?<=[a-z])</p><p>(?=<span)", " ", html)


def _block(latex):
    if not latex.startswith(r"\quad "):
        return f"<p>{_sentence(latex)}</p>"
    latex = latex.removeprefix(r"\quad ")
    equation = re.fullmatch(r"\\begin\{aligned\}(.*?)&(.*)\\end\{aligned\}", latex)
    if not equation:
        return f'<div class="line">{_pieces(latex, list(BREAKS))}</div>'
    steps = re.sub(r"\\\\ &( \\quad)?", "", equation[2])  # the breaks that suit a wide page
    return f'<div class="line">{_tex(equation[1])}{_pieces("{}" + steps, list(BREAKS))}</div>'


def _sentence(latex):
    latex = re.sub(r"\\text\{([.,:;]+)", r"{\\text{\1}} \\text{", latex)  # never to start a line
    parts = [re.fullmatch(r"(?:\\text\{(.*?)\})?(.*)", part) for part in _cut(latex, [r"\text"])]
    return "".join(escape(part[1] or "") + _tex(part[2]) for part in parts)


def _pieces(latex, levels):
    """Nested spans, one for each level of ``BREAKS``. Only a product of matrices is ever cut."""
    if not levels or (levels == ["factors"] and r"\begin" not in latex):
        return _tex(latex)
    first, *rest = _cut(latex, BREAKS[levels[0]])
    if not rest:
        return _pieces(latex, levels[1:])
    pieces = [first, *("{}" + piece for piece in rest)]  # so a leading sign keeps its spacing
    inner = "".join(_pieces(piece, levels[1:]) for piece in pieces)
    return f'<span class="{levels[0]}">{inner}</span>'


def _cut(latex, signs):
    """Cut before each of these signs that is outside all brackets, but not before the - of -2."""
    cuts = [0]
    depth = 0
    before = "="
    for token in TOKEN.finditer(latex):
        is_negative = token[0] == "-" and not re.fullmatch(r"[\w})\]]", before)
        if token[0] in signs and not depth and not is_negative:
            piece = latex[cuts[-1] : token.start()]
            if piece.strip(" {}"):
                cuts.append(token.start())
        if token[0] in OPENS:
            depth += 1
        elif token[0] in CLOSES:
            depth -= 1
        before = token[0]
    return [latex[start:end] for start, end in zip(cuts, [*cuts[1:], None])]


def _tex(latex):
    return f'<span class="tex">\\displaystyle {escape(latex)}</span>' if latex.strip() else ""
