"""Matrices as text and as LaTeX, and from Octave's notation."""

import re
from collections.abc import Callable
from decimal import MAX_EMAX, MIN_EMIN, ROUND_DOWN, Context
from fractions import Fraction
from typing import Any

from ngml._base.arithmetic import exact_bits
from ngml.aliases import Row, Rows
from ngml.errors import DataError

MAX_SHOWN = 20  # rows or columns; beyond that, the middle is left out
MAX_BITS = 14_000  # Python refuses to write an int of over 4,300 digits.

# LaTeX has no command for a Greek letter that looks like a Latin one.
_SMALL = r"""\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu
\xi o \pi \rho \sigma \tau \upsilon \varphi \chi \psi \omega \varsigma \phi \epsilon
\vartheta \mu"""
_CAPITAL = r"""A B \Gamma \Delta E Z H \Theta I K \Lambda M N \Xi O \Pi P \Sigma T \Upsilon \Phi X
\Psi \Omega"""
GREEK = {
    **dict(zip("αβγδεζηθικλμνξοπρστυφχψωςϕϵϑµ", _SMALL.split(), strict=True)),
    **dict(zip("ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", _CAPITAL.split(), strict=True)),
}


def number_text(a: Any) -> str:
    """Exact numbers in full, floats to six digits. A price in millions keeps its whole part.

    >>> [number_text(a) for a in (Fraction(3, 2), 2 / 3, -0.0, 1234567.8, 1e15)]
    ['3/2', '0.666667', '0', '1234568', '1e+15']
    """
    if not isinstance(a, float):
        return cut_short(a) if exact_bits(a) > MAX_BITS else str(a)
    return f"{a:.0f}" if 1e5 <= abs(a) < 1e12 else f"{a + 0.0:.6g}"


def cut_short(a: Any) -> str:
    """The first six digits of an exact number.

    >>> cut_short(Fraction(2, 3)), cut_short(-(10**5000))
    ('0.666666…', '-1.00000…e+5000')
    """
    wide = Context(prec=6, rounding=ROUND_DOWN, Emax=MAX_EMAX, Emin=MIN_EMIN)
    return re.sub(r"(?=e)|$", "…", f"{wide.divide(a.numerator, a.denominator):g}", count=1)


def number_latex(a: Any) -> str:
    r"""A number in LaTeX, with the digits of number_text.

    >>> print(number_latex(Fraction(-3, 2)), number_latex(2.5e-9))
    -\frac{3}{2} 2.5 \times 10^{-9}
    """
    text = re.sub(r"\*\*(\d+)", r"^{\1}", number_text(a))
    text = text.replace("_", r"\_").replace("*", r"\,").replace("…", r"{\ldots}")
    text = "".join(f"{{{GREEK[c]}}}" if c in GREEK else c for c in text)
    text = re.sub(r"\b(\d+)/(\d+)", r"\\frac{\1}{\2}", text)
    return re.sub(r"\b([\d.]+|ldots\})e\+?(-?)0*(\d+)", r"\1 \\times 10^{\2\3}", text)


def matrix_text(A: Rows) -> str:
    """One line for each row, with the columns aligned."""
    return "\n".join(f"[{line}]" for line in aligned(cells(A, number_text, MAX_SHOWN, ["..."] * 2)))


def aligned(grid: list[list[str]]) -> list[str]:
    """A line for each row, with each column flush right."""
    widths = [max(map(len, column)) for column in zip(*grid)]
    return ["  ".join(map(str.rjust, row, widths)) for row in grid]


def matrix_latex(A: Rows) -> str:
    """A bmatrix, if that will do: it takes ten columns at most."""
    grid = cells(A, number_latex, MAX_SHOWN, [r"\vdots", r"\cdots"])
    body = r" \\ ".join(map(" & ".join, grid))
    n = len(grid[0])
    if n > 10:
        return rf"\left[ \begin{{array}}{{{'c' * n}}} {body} \end{{array}} \right]"
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def shown(length: int, most: int) -> list[int | None]:
    """Which of so many items to show. None stands for those left out.

    >>> shown(3, most=6), shown(100, most=6)
    ([0, 1, 2], [0, 1, 2, None, 99])
    """
    return [*range(length)] if length <= most else [*range(most // 2), None, length - 1]


def cells(A: Rows, write: Callable[[Any], str], most: int, gaps: Row = "⋮⋯") -> list[list[str]]:
    """The entries as text. Beyond `most` rows or columns, the middle is left out."""
    across = shown(len(A[0]), most)
    return [
        [gaps[0] if i is None else gaps[1] if j is None else write(A[i][j]) for j in across]
        for i in shown(len(A), max(most, 8))
    ]


def parse(text: str) -> list[list[Any]]:
    """The rows of "[1 2; 3 4]", or of "[[1, 2], [3, 4]]"."""
    if not isinstance(text, str):
        raise DataError(f'Matrix.parse needs text such as "[1 2; 3 4]": got {text!r}.')
    text = re.sub(r"\]\s*;\s*\[", ";", text)  # Octave stacks these rows, or blocks.
    if re.search(r"\]\s*,?\s*\[", text) and re.search(r";|[\d.,] *\n\s*[-−+.\d]", text):
        raise DataError(
            "Matrix.parse reads each inner [ ] as one row, and cannot put blocks side by side.",
            by_rows='write the matrix row by row, as in "[1 3; 2 4]"',
        )
    body = re.sub(r"\]\s*,?\s*\[", ";", text.replace("−", "-")).strip().strip("[]; \n")
    lines = [line.replace(",", " ").split() for line in re.split(r"[;\n]", body)]
    return [[_parse_number(word) for word in line] for line in lines if line]


def _parse_number(word: str) -> Any:
    """A word that is no number stays a word, and Matrix reports its row and column."""
    try:
        return Fraction(word) if re.fullmatch(r"[-+]?\d+(/\d+)?", word) else float(word)
    except (ValueError, ZeroDivisionError):
        return word
