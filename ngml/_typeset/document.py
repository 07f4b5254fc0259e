"""Worked solutions as a whole document: LaTeX for paper, or a web page with MathML."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import pairwise

from ngml._typeset.notation import SIGNS, SPECIAL

INDENT = r"\quad "  # begins each block but a sentence
HEADING = r"\rule{0pt}{5ex}"  # begins a heading, and makes room above it
STEP = r"""% Needs the packages amsmath and graphicx. A step that is too wide is shrunk to fit.
\providecommand{\workingstep}[1]{\par\smallskip\noindent\sbox0{$\displaystyle #1$}%
  \ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi\par}"""
PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[utf8]{inputenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage{amsmath,graphicx}
\usepackage[margin=25mm]{geometry}"""
# pdflatex stops at a character that it has no type for. This writes its number in its place.
BY_NUMBER = (
    r"\ifcsname u8:\detokenize{%s}\endcsname\else\DeclareUnicodeCharacter{%04X}{[U+%04X]}\fi"
)


def paragraphs(blocks: Sequence[str]) -> str:
    """A page may end after any block, but a sentence stays with the working that it introduces."""
    lines = [STEP]
    if blocks[0].startswith(HEADING):  # A sheet's title stands on each of its pages.
        lines.append(rf"\pagestyle{{myheadings}}\markright{{${blocks[0].removeprefix(HEADING)}$}}")
    for block, following in pairwise([*blocks, HEADING]):
        introduces = not (following.startswith(HEADING) or block.startswith(INDENT))
        lines.append(rf"\workingstep{{{block}}}" + r"\nopagebreak" * introduces)
    return "\n".join(lines)


def document(body: str) -> str:
    unusual = [BY_NUMBER % (c, ord(c), ord(c)) for c in sorted(set(body)) if not c.isascii()]
    return "\n".join([PREAMBLE, *unusual, r"\begin{document}", body, r"\end{document}", ""])


TOKEN = r"(?:\\left\[ )?\\begin\{\w+\}(?:\{[r|]+\})?|\\end\{\w+\}(?: \\right\])?|\\text\w*\{.*?\}"
TOKEN += r"|\\vphantom\{.*?\}|\\[a-zA-Z]+|\\.|\d[\d.]*|:=|\S"
CHARACTERS = {latex: character for character, latex in [*SPECIAL.items(), *SIGNS.items()]}
CHARACTERS |= {
    r"\sum": "∑",
    "-": "−",
    r"\quad": "\u2003",
    r"\,": "\u2009",
    "~": "~",
}
CELLS = {"&": "</mtd><mtd>", "\\\\": "</mtd></mtr><mtr><mtd>"}
UNSEEN = (r"\left", r"\right", r"\Bigl", r"\Bigr", r"\hline", r"\vphantom")


def web_page(pages: Sequence[Sequence[str]]) -> str:
    sections = (
        "\n".join(["<section>", *map(_paragraph, blocks), "</section>"]) for blocks in pages
    )
    head = files("ngml._typeset").joinpath("head.html").read_text("utf-8")
    return "\n".join([head, *sections, "</html>\n"])


def _paragraph(latex: str) -> str:
    if latex.startswith("<svg"):
        return latex
    tokens = re.findall(TOKEN, latex.removeprefix(HEADING).removeprefix(INDENT))
    parts = _parts(iter(tokens))
    if latex.startswith(INDENT):
        return f'<p class="indented"><math displaystyle="true">{"".join(parts)}</math></p>'
    # The words of a sentence stay outside the formulas, so that its lines can wrap.
    words = "".join(p[7:-8] if p.startswith("<mtext>") else f"<math>{p}</math>" for p in parts)
    return f"<h2>{words}</h2>" if latex.startswith(HEADING) else f"<p>{words}</p>"


def _parts(tokens: Iterator[str]) -> list[str]:
    """All up to the end of a group or a table."""
    parts: list[str] = []
    while not (token := next(tokens, "}")).startswith(("}", r"\end")):
        if script := {"^": "msup", "_": "msub"}.get(token):
            parts[-1] = f"<{script}>{parts[-1]}{_item(next(tokens), tokens)}</{script}>"
        elif r"\begin" in token or not token.startswith(UNSEEN):
            parts.append(CELLS.get(token) or _item(token, tokens))
    return parts


def _item(token: str, tokens: Iterator[str]) -> str:
    if found := re.search(r"\\begin\{(\w+)", token):
        kind = found[1] + " matrix" * token.startswith(r"\left")
        kind += f" bar{token.count('r') // 2 - 1}" * ("matrix" in kind and "|" in token)
        return f'<mtable class="{kind}"><mtr><mtd>{"".join(_parts(tokens))}</mtd></mtr></mtable>'
    if count := {r"\frac": 2, r"\sqrt": 1}.get(token):
        inside = "".join(_item(next(tokens), tokens) for _ in range(count))
        return f"<m{token[1:]}>{inside}</m{token[1:]}>"
    if token == "{":
        return f"<mrow>{''.join(_parts(tokens))}</mrow>"
    if token.startswith(r"\text"):
        return f"<mtext>{escape(token.partition('{')[2][:-1])}</mtext>"
    text = CHARACTERS.get(token, token)
    name = "mn" if text[0].isdigit() else "mi" if text.isalpha() else 'mo stretchy="false"'
    return f"<{name}>{escape(text)}</{name[:2]}>"
