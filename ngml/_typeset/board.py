"""The board on which a worked solution is laid out, as text and as LaTeX at once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise, repeat
from math import isclose
from pathlib import Path
from typing import Any

from ngml._base.files import AnyPath, checked_suffix, save_text
from ngml._base.formatting import aligned, cells, shown
from ngml._base.inputs import is_list
from ngml._typeset.document import INDENT, STEP, Piece, Step, document, paragraphs
from ngml._typeset.notation import as_latex, as_text, hedged, number, point, words_latex
from ngml._typeset.prose import typeset
from ngml._typeset.web import as_html, web_page
from ngml.aliases import Rows

WIDTH = 60  # characters, beyond which a formula goes on to the next line
LINE = 85  # the same, for a sentence
DIFFERS = "its code differs from this"
NEW_ROW = r" \\ "

Block = tuple[list[str], str]  # lines of text, and the same in LaTeX


@dataclass(frozen=True, repr=False)
class Explanation:
    r"""A worked solution. It prints as text, and Jupyter shows it as mathematics.

    ``result`` is the answer, and ``latex`` is the solution as the body of one displayed formula,
    without dollar signs around it. That suits MathJax and KaTeX, but cannot break across pages: for
    paper, use :meth:`save` or ``latex_paragraphs``. ``Explanation(text, latex, result)`` makes one
    of your own, whose LaTeX may have what :ref:`a topic's formulas <topic-formulas>` may.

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
    _blocks: tuple[Step, ...] = ()  # each sentence, equation, table or row of matrices

    def __add__(self, other: "Explanation") -> "Explanation":
        """One after the other, with the second's result."""
        if not isinstance(other, Explanation):
            return NotImplemented
        return joined(steps_of(self) + steps_of(other), other.result)

    @property
    def latex_paragraphs(self) -> str:
        r"""The LaTeX to paste into a document that has the packages amsmath and graphicx.

        It breaks across pages, and a step that is too wide is shrunk to fit.

        >>> from ngml import explain
        >>> print(explain.inverse([[2]]).latex_paragraphs)  # doctest: +ELLIPSIS
        % Needs the packages amsmath and graphicx. ...
        \workingstep{\text{Write } {I} ...
        """
        return f"{STEP}\n{paragraphs(steps_of(self))}"

    def save(self, path: AnyPath) -> None:
        """Write the format that the name ends in: .tex, .html, .md (with one formula) or .txt.

        A .tex file is a whole document for pdflatex. It needs only the packages amsmath, amssymb,
        graphicx, geometry, fontenc and inputenc. A character that pdflatex has no type for is shown
        by its number, as in [U+4E2D]. An .html file is typeset in MathML, with no script and no
        network, and has the file's name as its title.

        >>> from ngml import explain
        >>> from tempfile import TemporaryDirectory
        >>> with TemporaryDirectory() as folder:
        ...     explain.inverse([[1, 2], [3, 4]]).save(f"{folder}/inverse.tex")
        """
        suffix = checked_suffix(path, ".tex", ".html", ".md", ".txt")
        if suffix == ".tex":
            text = document(paragraphs(steps_of(self)))
        elif suffix == ".html":
            title = f"Worked solution: {Path(path).stem}"
            text = web_page(title, f"<main>\n{as_html(steps_of(self))}\n</main>")
        elif suffix == ".md":
            text = f"$$\n{self.latex}\n$$\n"
        else:
            text = f"{self}\n"
        save_text(path, text)

    def __repr__(self) -> str:
        return self._text

    def _repr_latex_(self) -> str:
        return f"$${self.latex}$$"


def steps_of(explanation: Explanation) -> tuple[Step, ...]:
    """One that a teacher made from a text and its LaTeX has those as its one step."""
    if explanation._blocks:
        return explanation._blocks
    board = Board()
    if explanation.latex.strip():
        latex = typeset(explanation.latex).latex or ""
        board.steps.append(Step(str(explanation).split("\n"), INDENT + latex[1:-1]))
    else:
        board.text(str(explanation))
    return tuple(board.steps)


def joined(steps: Sequence[Step], result: Any) -> Explanation:
    text = "\n".join(line.rstrip() for step in steps for line in step.lines)
    body = " \\\\\n".join(f"& {step.latex}" for step in steps)
    latex = f"\\begin{{aligned}}\n{body}\n\\end{{aligned}}" if steps else ""
    return Explanation(text, latex, result, tuple(steps))


@dataclass
class Board:
    """Each method writes below what is there. Formulas are in the form that notation.py reads."""

    given: Any = ()  # the problem's numbers, whose size says what is only rounding error
    steps: list[Step] = field(default_factory=list)
    differs: bool = False

    def compare(self, function: str, written: Any, found: Any) -> None:
        """The board does its own arithmetic. If an edited lesson disagrees, say so once."""
        ours = numbers_in(written)
        theirs = numbers_in(found)
        if not self.differs and (len(ours) != len(theirs) or any(map(self._differ, ours, theirs))):
            self.differs = True
            self.say(f"But {function} gives ${point(theirs, 6)}$: {DIFFERS}.")

    def _differ(self, a: Any, b: Any) -> bool:
        if a == b or not (isinstance(a, float) or isinstance(b, float)):
            return bool(a != b)
        size = 1.0 + max(map(abs, numbers_in(self.given)), default=0)
        return not isclose(a, b, rel_tol=1e-6, abs_tol=1e-13 * size * size * size * size)

    def say(self, *lines: str) -> None:
        """The lines of one paragraph, with any formulas between dollar signs."""
        for k, line in enumerate(lines, 1):
            parts = [hedged(part, part) for part in line.split("$")]
            pieces = [
                Piece(part, f"{{{as_latex(part)}}}" if i % 2 else None)
                for i, part in enumerate(parts)
            ]
            self._sentence(pieces, runs_on=k < len(lines))

    def text(self, words: str) -> None:
        """Words that hold no formulas, whatever signs are in them."""
        self.prose([Piece(words)])

    def prose(self, pieces: Sequence[Piece]) -> None:
        """Words and formulas, wrapped into lines. A new line in the words starts a paragraph."""
        for paragraph in _paragraphs(pieces):
            lines: list[list[Piece]] = [paragraph[0]]
            for word in paragraph[1:]:
                if sum(len(piece.text) for piece in lines[-1] + word) < LINE:
                    lines[-1] += [Piece(" "), *word]
                else:
                    lines.append(word)
            for k, line in enumerate(lines, 1):
                self._sentence(line, runs_on=k < len(lines))

    def results(self, start: str, items: Sequence[str]) -> None:
        """A list of results as words. A line may end between two of them, but not inside one."""
        lines = [start]
        for k, item in enumerate(items, 1):
            text = item if k == len(items) else f"{item},"
            parts = [text] if len(text) < LINE else text.split(" ")
            for part in parts:
                if len(lines[-1] + part) < LINE:
                    lines[-1] += f" {part}"
                else:
                    lines.append(f"    {part}")
        for k, line in enumerate(lines, 1):
            latex = words_latex(re.sub(r"(?<=[ \[])-(?=\d)", "−", line))
            self.steps.append(Step([line], latex, [Piece(line)], runs_on=k < len(lines)))

    def _sentence(self, pieces: Sequence[Piece], runs_on: bool) -> None:
        merged: list[Piece] = []
        for piece in pieces:
            if merged and merged[-1].latex is None and piece.latex is None:
                piece = Piece(merged.pop().text + piece.text)
            merged.append(piece)
        text = "".join(piece.text for piece in merged)
        latex = " ".join(piece.latex or words_latex(piece.text) for piece in merged)
        self.steps.append(Step([text], latex, merged, runs_on))

    def equation(self, left: str, *steps: str, sign: str = "=") -> None:
        """left = step = step, on one line if it fits. A step that repeats is skipped."""
        steps = tuple({as_text(step): step for step in steps}.values())
        signs = [hedged("=", f"{a} {b}") for a, b in pairwise([left, *steps])]
        signs[0] = signs[0] if sign == "=" else sign
        label = as_text(left)
        text = []
        latex = []
        for line in _lines(list(map(" ".join, zip(signs, steps))), WIDTH - len(label)):
            if line.startswith("+"):  # The sum runs on from the line above.
                text.append(f"{label}   {as_text(line)}")
                latex.append(f"& {INDENT}{as_latex(line)}")
            else:
                text.append(f"{label} {as_text(line)}")
                latex.append(f"& {as_latex(line)}")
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
            if k is not None:
                yield k
            elif gap:
                self.say(gap)
            else:
                self.beside("⋮")

    def beside(self, *parts: str | Block) -> None:
        """Formulas and matrices side by side. If they are too wide, the last starts a new line."""
        texts = [[part] if isinstance(part, str) else part[0] for part in parts]
        if len(parts) > 2 and sum(len(lines[0]) + 1 for lines in texts) > WIDTH:
            self.beside(*parts[:-2])
            self.beside(*parts[-2:])
            return
        text = [""] * max(map(len, texts))
        latex = []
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
        return joined(self.steps, result)

    def _indent(self, lines: list[str], latex: str) -> None:
        self.steps.append(Step(["  " + line for line in lines], INDENT + latex))


def _paragraphs(pieces: Sequence[Piece]) -> list[list[list[Piece]]]:
    """The words of each paragraph. A word is the pieces between two spaces, such as "(", x, ")"."""
    paragraphs: list[list[list[Piece]]] = [[[]]]
    for piece in pieces:
        if piece.latex is not None:
            paragraphs[-1][-1].append(piece)
            continue
        for part in re.split(r"([ \t\r\n])", piece.text):
            if part == "\n":
                paragraphs.append([[]])
            elif part in (" ", "\t", "\r"):
                paragraphs[-1].append([])
            elif part:
                paragraphs[-1][-1].append(Piece(part))
    return [[word for word in words if word] for words in paragraphs if any(words)]


def numbers_in(value: Any) -> list[Any]:
    """All the entries of a number, a Matrix or nested lists, row by row."""
    value = getattr(value, "rows", value)
    return [a for part in value for a in numbers_in(part)] if is_list(value) else [value]


def matrix(*halves: Rows, most: int = 6) -> Block:
    """A matrix, or two with a bar between them. Beyond ``most`` columns, some are left out."""
    grids = [cells(A, number, most if len(halves) == 1 else 4) for A in halves]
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
