"""Sheets and their key, for pdflatex."""

from collections.abc import Sequence

from ngml._typeset.board import Explanation, steps_of
from ngml._typeset.document import TOGETHER, document, paragraphs
from ngml._typeset.notation import words_latex
from ngml.practice import _sketch
from ngml.practice._blanks import Blank
from ngml.practice._paper import Sheet, caption, room_to_work
from ngml.practice._problem import Problem

COMMANDS = r"""\pagestyle{myheadings}
\newcommand{\heading}[1]{\par\bigskip{\bfseries\boldmath\workingstep{#1}}\penalty9999 }
\newcommand{\blank}[2]{\ensuremath{\vcenter{\hbox{\fboxsep0pt\fbox{\rule{0pt}{#2mm}\hspace{#1mm}}}}}}
\newcommand{\cell}{\makebox[12mm]{\rule[-3.5mm]{0pt}{9mm}}}
\newcommand{\tick}{\blank{3}{3}\ }
% The next sheet starts on a leaf of its own, when both sides are printed.
\newcommand{\newleaf}{\clearpage\ifodd\value{page}\else\noindent More room to work.\clearpage\fi}"""
SHORT_PAGES = r"\topskip=10pt plus 60mm"  # A page may end early, to keep a question whole.
NAME = r"\vspace{6mm}\noindent Name: \hrulefill\par"
RULE = r"\smallskip\noindent\rule{\linewidth}{0.2pt}\par"


def questions(sheets: Sequence[Sheet]) -> str:
    return document(COMMANDS + "\n" + "\n\\newleaf\n".join(map(_sheet, sheets)))


def _sheet(sheet: Sheet) -> str:
    lines = [
        r"\setcounter{page}{1}\thispagestyle{empty}" + _running(sheet.heading),
        rf"{{\Large{_heading(sheet.heading)}}}",
        NAME + TOGETHER,
    ]
    for k, problem in enumerate(sheet.problems, 1):
        lines += [_heading(sheet.heading_of(k)), _unbroken(problem.question), _blanks(problem)]
    return "\n".join(lines)


def _running(words: str) -> str:
    return rf"\markright{{\upshape${words_latex(words)}$}}"


def _heading(words: str) -> str:
    return rf"\heading{{{words_latex(words)}}}"


def _unbroken(explanation: Explanation) -> str:
    return f"{TOGETHER}\n".join(paragraphs([step]) for step in steps_of(explanation))


def _blanks(problem: Problem) -> str:
    """Room to work, which takes what the page has to spare, and then the blanks."""
    room = rf"\vspace{{{room_to_work(problem)}mm plus 1fill minus 12mm}}"
    blanks = "\\hspace{7mm}\n".join(map(_blank, problem.blanks))
    style = r"\raggedright\lineskip3mm \lineskiplimit3mm\interlinepenalty9999"
    return f"{TOGETHER}{room}\n{{{style}\\noindent\n{blanks}\\par}}{TOGETHER}{RULE}"


def _blank(blank: Blank) -> str:
    """Its pieces stay on one line, but for a choice's words."""
    start = rf"\mbox{{${words_latex(caption(blank))}$}}~"
    if blank.kind == "choice":
        start += r"\penalty2000\quad ".join(map(_option, blank.choices))
    elif blank.kind == "size":
        start += r"\mbox{\blank{12}{9}\,$\times$\,\blank{12}{9}}"
    elif blank.shape is not None:
        rows, columns = blank.shape
        row = " & ".join([r"\cell"] * columns) + r" \\ \hline "
        grid = rf"\begin{{tabular}}{{|{'c|' * columns}}} \hline {row * rows}\end{{tabular}}"
        start += rf"\resizebox{{130mm}}{{!}}{{{grid}}}" if columns > 8 else grid
    else:
        sizes = {"number": "{26}{9}", "word": "{60}{9}", "matrix": "{70}{28}"}
        start += r"\blank" + sizes[blank.kind]
    return f"{start}~or~{_option('none')}" if blank.may_be_none else start


def _option(word: str) -> str:
    return rf"\mbox{{\tick${words_latex(word)}$}}"


def key(sheets: Sequence[Sheet]) -> str:
    title = f"Answers: {sheets[0].title}"
    lines = [COMMANDS, SHORT_PAGES, _running(title), rf"{{\Large{_heading(title)}}}"]
    for sheet in sheets:
        lines += [_heading(sheet.source), _unbroken(sheet.answers)]
    for sheet in sheets:
        title = f"Solutions: {sheet.source}"
        lines += [r"\clearpage" + _running(title), rf"{{\Large{_heading(title)}}}"]
        for k, problem in enumerate(sheet.problems, 1):
            lines += [_heading(sheet.heading_of(k)), _unbroken(problem.question)]
            lines += [_heading(f"Solution {k}"), paragraphs(steps_of(problem.solution))]
            if _sketch.has_sketch(problem):
                lines.append(rf"\workingstep{{\mbox{{{_sketch.as_picture(problem)}}}}}")
            lines.append(TOGETHER + RULE)
    return document("\n".join(lines))
