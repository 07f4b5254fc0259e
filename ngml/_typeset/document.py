"""A worked solution as LaTeX for paper, where pages end and lines have a width."""

from collections.abc import Sequence
from itertools import pairwise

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
    for block, following in pairwise([*blocks, HEADING]):
        introduces = not (following.startswith(HEADING) or block.startswith(INDENT))
        lines.append(rf"\workingstep{{{block}}}" + r"\nopagebreak" * introduces)
    return "\n".join(lines)


def document(body: str) -> str:
    unusual = [BY_NUMBER % (c, ord(c), ord(c)) for c in sorted(set(body)) if not c.isascii()]
    return "\n".join([PREAMBLE, *unusual, r"\begin{document}", body, r"\end{document}", ""])
