"""Worked solutions as a whole document: LaTeX for paper, or a web page."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from itertools import pairwise, starmap

Block = tuple[list[str], str]  # lines of text, and the same in LaTeX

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


def web_page(pages: Sequence[Sequence[Block]]) -> str:
    sections = ("\n".join(["<section>", *starmap(_element, page), "</section>"]) for page in pages)
    head = files("ngml._typeset").joinpath("head.html").read_text("utf-8")
    return "\n".join([head, *sections, "</html>\n"])


def _element(lines: list[str], latex: str) -> str:
    """Sentences run on, and wrap to the page. Working keeps its lines. A figure has none."""
    text = escape("\n".join(lines))
    if latex.startswith(HEADING):
        return f"<h2>{text}</h2>"
    return f"<pre>{text}</pre>" if latex.startswith(INDENT) else text if lines else latex
