"""The steps of a worked solution, and those steps as a document in LaTeX."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

INDENT = r"\quad "  # begins the LaTeX of each step of working
STEP = r"""% Needs the packages amsmath and graphicx. A step that is too wide is shrunk to fit.
\providecommand{\mathbb}{\mathbf}
\providecommand{\workingstep}[1]{\par\smallskip\noindent\sbox0{$\displaystyle #1$}%
  \ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi\par}"""
PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[utf8]{inputenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage{amsmath,amssymb,graphicx}
\usepackage[margin=25mm]{geometry}"""
# pdflatex stops at a character that it has no type for. This writes its number in its place.
BY_NUMBER = (
    r"\ifcsname u8:\detokenize{%s}\endcsname\else\DeclareUnicodeCharacter{%04X}{[U+%04X]}\fi"
)
# A page breaks here only if what must stay together is longer than a page.
TOGETHER = r"\penalty9999 "


@dataclass(frozen=True)
class Piece:
    """Some words of a sentence, or one of its formulas, which also has its LaTeX."""

    text: str
    latex: str | None = None


@dataclass(frozen=True)
class Step:
    """A line of a sentence, which has its ``pieces``; or else an equation, a table or matrices.

    ``runs_on`` says that the next line belongs to the same paragraph.
    """

    lines: Sequence[str]
    latex: str
    pieces: Sequence[Piece] = ()
    runs_on: bool = False

    def __iter__(self) -> Iterator[Any]:
        """It unpacks as ``lines, latex``, which is all that the book needs."""
        return iter((self.lines, self.latex))


def paragraphs(steps: Sequence[Step]) -> str:
    """A page may end after any step, but a sentence stays with the working that it introduces."""
    lines = []
    for k, step in enumerate(steps):
        line = rf"\workingstep{{{step.latex}}}"
        following = steps[k + 1] if k + 1 < len(steps) else None
        if following is None:
            lines.append(line)
        elif step.runs_on or (step.pieces and not following.pieces):
            lines.append(line + TOGETHER)
        elif following.pieces and not step.pieces:
            lines.append(line + r"\medskip")
        else:
            lines.append(line)
    return "\n".join(lines)


def document(body: str) -> str:
    unusual = [BY_NUMBER % (c, ord(c), ord(c)) for c in sorted(set(body)) if not c.isascii()]
    return "\n".join([PREAMBLE, *unusual, STEP, r"\begin{document}", body, r"\end{document}", ""])
