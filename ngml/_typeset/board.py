"""The board on which a worked solution is laid out, as text and as LaTeX at once."""

import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise, repeat
from math import isclose
from typing import Any

from ngml._base.files import AnyPath, checked_suffix, save_text
from ngml._base.formatting import aligned, cells, shown
from ngml._base.inputs import is_list
from ngml._typeset.document import HEADING, INDENT, Block, document, paragraphs, web_page
from ngml._typeset.notation import as_latex, as_text, hedged, number, point, words_latex
from ngml.aliases import Rows

WIDTH = 60  # characters, beyond which a formula goes on to the next line
DIFFERS = "its code differs from this"
NEW_ROW = r" \\ "


@dataclass(frozen=True, repr=False)
class Explanation:
    r"""A worked solution. It prints as text, and Jupyter shows it as mathematics.

    ``result`` is the answer, and ``latex`` is the solution as the body of one displayed formula,
    without dollar signs around it. That suits MathJax and KaTeX, but cannot break across pages: for
    paper, use :meth:`save` or ``latex_paragraphs``.

    >>> from ngml import explain
    >>> working = explain.cost([2, 2], [0, 1, 2, 3], [4, 7, 7, 8])
    >>> working.result
    Fraction(7, 4)
    >>> print(working.latex)  # doctest: +ELLIPSIS
    \begin{aligned}
    ...\frac{7}{4}...
    \end{aligned}
    """

    _text: str
    latex: str
    result: Any
    _blocks: tuple[Block, ...] = ()  # each sentence, equation, table or row of matrices

    def __add__(self, other: "Explanation") -> "Explanation":
        """One after the other, with the second's result."""
        if not isinstance(other, Explanation):
            return NotImplemented
        return _joined(self._blocks + other._blocks, other.result)

    @property
    def latex_paragraphs(self) -> str:
        r"""The LaTeX to paste into a document that has the packages amsmath and graphicx.

        It breaks across pages, and a step that is too wide is shrunk to fit.

        >>> from ngml import explain
        >>> print(explain.inverse([[2]]).latex_paragraphs)  # doctest: +ELLIPSIS
        % Needs the packages amsmath and graphicx. ...
        \workingstep{\text{Write } {I} ...
        """
        return paragraphs([latex for _, latex in self._blocks])

    def save(self, path: AnyPath) -> None:
        """Write the format that the name ends in: .tex, .html, .md (with one formula) or .txt.

        A .tex file is a whole document for pdflatex. It needs only the packages amsmath, graphicx,
        geometry, fontenc and inputenc. A character that pdflatex has no type for is shown by its
        number, as in [U+4E2D].

        >>> from ngml import explain
        >>> from tempfile import TemporaryDirectory
        >>> with TemporaryDirectory() as folder:
        ...     explain.inverse([[1, 2], [3, 4]]).save(f"{folder}/inverse.tex")
        """
        save_pages(path, [self])

    def __repr__(self) -> str:
        return self._text

    def _repr_latex_(self) -> str:
        return f"$${self.latex}$$"


def _joined(blocks: tuple[Block, ...], result: Any) -> Explanation:
    text = "\n".join(line.rstrip() for lines, _ in blocks for line in lines)
    body = " \\\\\n".join(f"& {latex}" for _, latex in blocks)
    return Explanation(text, f"\\begin{{aligned}}\n{body}\n\\end{{aligned}}", result, blocks)


def save_pages(path: AnyPath, pages: list[Explanation]) -> None:
    """On paper, each begins a new page."""
    writers: dict[str, Callable[[], str]] = {
        ".tex": lambda: document("\n\\newpage\n".join(page.latex_paragraphs for page in pages)),
        ".html": lambda: web_page([page._blocks for page in pages]),
        ".md": lambda: "\n".join(f"$$\n{page.latex}\n$$\n" for page in pages),
        ".txt": lambda: "\n".join(f"{page}\n" for page in pages),
    }
    save_text(path, writers[checked_suffix(path, *writers)]())


@dataclass
class Board:
    """Each method writes below what is there. Formulas are in the form that notation.py reads."""

    given: Any = ()  # the problem's numbers, whose size says what is only rounding error
    blocks: list[Block] = field(default_factory=list)
    differs: bool = False

    def compare(self, function: str, written: Any, found: Any) -> None:
        """The board does its own arithmetic. If an edited lesson disagrees, say so once."""
        ours, theirs = numbers_in(written), numbers_in(found)
        if not self.differs and (len(ours) != len(theirs) or any(map(self._differ, ours, theirs))):
            self.differs = True
            self.say(f"But {function} gives ${point(theirs, 6)}$: {DIFFERS}.")

    def _differ(self, a: Any, b: Any) -> bool:
        if a == b or not (isinstance(a, float) or isinstance(b, float)):
            return bool(a != b)
        size = 1.0 + max(map(abs, numbers_in(self.given)), default=0)
        return not isclose(a, b, rel_tol=1e-6, abs_tol=1e-13 * size * size * size * size)

    def say(self, *lines: str) -> None:
        """Lines of words, with any formulas between dollar signs."""
        for line in lines:
            parts = [hedged(part, part) for part in line.split("$")]
            latex = (f"{{{as_latex(s)}}}" if i % 2 else words_latex(s) for i, s in enumerate(parts))
            self.blocks.append((["".join(parts)], " ".join(latex)))

    def text(self, words: str) -> None:
        """Words that hold no formulas, whatever signs are in them."""
        for line in words.split("\n"):
            self.blocks += [([part], words_latex(part)) for part in textwrap.wrap(line, 85)]

    def heading(self, words: str) -> None:
        self.blocks.append(
            (["", words], HEADING + words_latex(words).replace("\\text", "\\textbf"))
        )

    def equation(self, left: str, *steps: str, sign: str = "=") -> None:
        """left = step = step, on one line if it fits. A step that repeats is skipped."""
        steps = tuple({as_text(step): step for step in steps}.values())
        signs = [hedged("=", f"{a} {b}") for a, b in pairwise([left, *steps])]
        signs[0] = signs[0] if sign == "=" else sign
        label, text, latex = as_text(left), [], []
        for line in _lines(list(map(" ".join, zip(signs, steps))), WIDTH - len(label)):
            runs_on = line.startswith("+")
            text.append(f"{label} {'  ' * runs_on}{as_text(line)}")
            latex.append("& " + INDENT * runs_on + as_latex(line))
            label = " " * len(label)
        body = NEW_ROW.join(latex)
        self._indent(text, rf"\begin{{aligned}} {as_latex(left)} {body} \end{{aligned}}")

    def table(self, columns: dict[str, Any], most: int = 10) -> None:
        """Each heading, above its column: of numbers, of examples, or of formulas."""
        rows = list(zip(*columns.values()))
        grid = cells(rows, lambda a: point(a) if type(a) is tuple else number(a), max(most, 10))
        body = rf"{_latex_rows([[*columns]])} \\ \hline {_latex_rows(grid)}"
        latex = rf"\begin{{array}}{{{'|'.join('r' * len(columns))}}} {body} \end{{array}}"
        self._indent(aligned([[*columns], *grid]), latex)

    def some(self, length: int, most: int = 6, gap: str = "") -> Iterator[int]:
        """Which of so many items to write. In the place of the rest it says ``gap``, or ⋮."""
        for k in shown(length, most):
            if k is None:
                self.say(gap) if gap else self.beside("⋮")
            else:
                yield k

    def beside(self, *parts: str | Block) -> None:
        """Formulas and matrices side by side. If they are too wide, the last starts a new line."""
        texts = [[part] if isinstance(part, str) else part[0] for part in parts]
        if len(parts) > 2 and sum(len(lines[0]) + 1 for lines in texts) > WIDTH:
            self.beside(*parts[:-2])
            self.beside(*parts[-2:])
            return
        text, latex = [""] * max(map(len, texts)), []
        for k, part in enumerate(parts):
            if isinstance(part, str):
                formula = hedged(part, " ".join(chain(*texts[k:])))
                part = [formula], as_latex(formula)
            padded = chain(part[0], repeat(" " * len(part[0][0])))
            text = [f"{so_far}{line} " for so_far, line in zip(text, padded)]
            latex.append(part[1])
        self._indent(text, " ".join(latex))

    def finish(self, result: Any, function: str = "", written: Any = None) -> Explanation:
        """The result is what the lesson's function gives, and may differ from what was written."""
        if function:
            self.compare(function, written, result)
        return _joined(tuple(self.blocks), result)

    def _indent(self, lines: list[str], latex: str) -> None:
        self.blocks.append((["  " + line for line in lines], INDENT + latex))


def numbers_in(value: Any) -> list[Any]:
    """All the entries of a number, a Matrix or nested lists, row by row."""
    value = getattr(value, "rows", value)
    return [a for part in value for a in numbers_in(part)] if is_list(value) else [value]


def matrix(*halves: Rows) -> Block:
    """A matrix, or two with a bar between them."""
    grids = [cells(A, number, 6 if len(halves) == 1 else 4) for A in halves]
    text = ["[" + " | ".join(row) + "]" for row in zip(*map(aligned, grids))]
    columns = "|".join("r" * len(grid[0]) for grid in grids)
    body = _latex_rows([[cell for half in row for cell in half] for row in zip(*grids)])
    return text, rf"\left[ \begin{{array}}{{{columns}}} {body} \end{{array}} \right]"


def _latex_rows(grid: list[list[str]]) -> str:
    """A row with fractions needs a strut, or it touches the next."""
    rows = [" & ".join(map(as_latex, row)) for row in grid]
    return NEW_ROW.join(row + r" \vphantom{\Big|}" if r"\frac" in row else row for row in rows)


def _lines(steps: list[str], room: int) -> list[str]:
    """The last steps share a line if they can. A long sum breaks at a + outside ( ) and { }."""
    if len(" ".join(steps)) <= room:
        return [" ".join(steps)] if steps else []
    lines: list[str] = []
    for piece in re.split(r" (?=\+ )(?![^({]*[)}])", steps[0]):
        if lines and len(lines[-1] + piece) < room:
            lines[-1] += " " + piece
        else:
            lines.append(piece)
    return lines + _lines(steps[1:], room)
