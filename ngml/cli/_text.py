"""Equations and tables."""

import math
from collections import Counter
from collections.abc import Sequence
from textwrap import fill
from typing import TypeAlias

from ngml.aliases import Row, Rows
from ngml.cli._console import printable
from ngml.linalg.arithmetic import sumprod

Block: TypeAlias = str | Rows  # a paragraph, or a table

SCALED = "The features were scaled for the fit; any coefficients are in your own units."
CHOSEN = " (chosen by validation, and afresh for each held-out score)"


def wrapped(block: Block) -> str:
    if not isinstance(block, str):
        return table(block)
    lines = block.split("\n")
    return "\n".join(fill(s, 79, break_long_words=False, break_on_hyphens=False) for s in lines)


def number(value: float) -> str:
    """Four digits, or all those before the point.

    >>> number(23848.535), number(2 / 3)
    ('23,849', '0.6667')
    """
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e12 else f"{value:.4g}"


def label(value: object) -> str:
    """A name or a class, on one line."""
    return printable(str(value)).replace("\n", r"\n")


def variable(name: str, centre: float = 0) -> str:
    """A column's name, in brackets if it could be misread in a formula, less its centre."""
    text = name if name.isidentifier() else f"[{label(name)}]"
    return f"({text} {'+' if centre < 0 else '-'} {abs(centre):.15g})" if centre else text


def term(factors: Sequence[str]) -> str:
    """A product of variables.

    >>> term(["size", "size", "[no. of rooms]"])
    'size^2 * [no. of rooms]'
    """
    powers = Counter(factors)
    return " * ".join(name if k == 1 else f"{name}^{k}" for name, k in powers.items())


def equation(left: str, theta: Row, terms: Sequence[str], X: Rows) -> str:
    """θᵀx with names, and enough digits to give its values on X to five digits of their range.

    >>> equation("y", [1e-17, 2 / 3, -5], ["a", "b"], [[0, 0], [3, 1]])
    'y = 0 + 0.6666667 * a - 5 * b'

    Terms that nearly cancel need more:

    >>> equation("y", [-2020 / 3, 1 / 3], ["year"], [[2020], [2023]])
    'y = -673.333333 + 0.333333333 * year'
    """
    largest = [1, *(max(map(abs, column)) for column in zip(*X))]
    sizes = [abs(theta_j * x_j) for theta_j, x_j in zip(theta, largest)]
    values = [sumprod(theta[1:], x) for x in X]
    spread = max(values) - min(values)
    cancelling = min(sum(sizes) / spread, 1e12) if spread else 1
    digits = 6 + math.floor(math.log10(max(1, 5 * cancelling)))
    noise = 10.0 ** -max(digits, 14) * sum(sizes)
    shown = [theta_j if size > noise else 0 for theta_j, size in zip(theta, sizes)]
    parts = [f"{left} = {shown[0]:.{digits}g}"]
    for theta_j, name in zip(shown[1:], terms):
        parts.append(f"{'-' if theta_j < 0 else '+'} {abs(theta_j):.{digits}g} * {name}")
    one_line = " ".join(parts)
    return one_line if len(one_line) < 80 else "\n    ".join(parts)


def table(rows: Rows) -> str:
    """The first column to the left, and the others to the right.

    >>> print(table([["", "cat"], ["cat", 12]]))
           cat
      cat   12
    """
    cells = [[label(cell) for cell in row] for row in rows]
    first, *widths = [max(map(len, column)) for column in zip(*cells)]
    lines = [["", row[0].ljust(first), *map(str.rjust, row[1:], widths)] for row in cells]
    return "\n".join("  ".join(line) for line in lines)
