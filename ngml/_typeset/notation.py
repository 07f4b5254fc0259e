"""Each formula is written once, as in "{1}/{2m}·Σ (h - y)²", and turned into text and LaTeX."""

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from math import isclose
from typing import Any

from ngml._base.formatting import GREEK, cut_short, number_latex, number_text, shown
from ngml._typeset.signs import ACCENTS, COMMANDS, SUBSCRIPTS, SUPERSCRIPTS
from ngml.aliases import Row
from ngml.linalg.arithmetic import finite

DIGITS = "0123456789"
BELOW = "₀₁₂₃₄₅₆₇₈₉"
ABOVE = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ"
PLAIN_DIGITS = str.maketrans(BELOW + ABOVE, DIGITS + DIGITS + "-T")
QUOTED = r"""(['"]).*\1"""
FRACTION = r"\{([^{}]*)\}/\{([^{}]*)\}"

# Characters that LaTeX would misread, or may not know, inside \text.
SPECIAL = {
    **{c: latex for c, latex in COMMANDS.items() if c > "ÿ" and c != "–"},  # It has Latin-1.
    **{c: "\\" + c for c in "#$%&_{}"},
    **{c: "{" + c + "}" for c in "<>|"},
    **{"\\": r"\backslash", "~": r"{\sim}", "^": r"{\wedge}", "…": r"\ldots"},
    **{"−": "{-}", "√": r"\sqrt{}", "∑": r"\Sigma", "ℝ": r"\mathbb{R}"},
    **GREEK,
}
COMBINING = {mark: command for command, (mark, _) in reversed(ACCENTS.items())}
NOT_TEXT = "|".join(
    [
        f"[^\\W_][{''.join(COMBINING)}]",
        f"[{''.join(SUBSCRIPTS)}]+",
        f"[{''.join(SUPERSCRIPTS)}]+",
        f"[{re.escape(''.join(SPECIAL))}]",
    ]
)
SIGNS = {
    **{"(": r"\left(", ")": r"\right)", "[": r"\Bigl[", "]": r"\Bigr]", "‖": r"\Vert"},
    **{"·": r"\cdot", "⋯": r"\cdots", "⋮": r"\vdots", "Σ": r"\sum", "∂": r"\partial"},
    **{"Kw": "Kw", "*": r"\,", "ⱼ": "_j", "AB": "AB", "BA": "BA", "×": r"\times"},
    "and": r"\quad \text{and} \quad",
}


def number(a: Any) -> str:
    """A number or a symbol, cut short if it has too many digits to read."""
    if isinstance(a, int | Fraction) and max(abs(a.numerator), a.denominator) >= 10**15:
        return cut_short(a)
    return _float(a) if isinstance(a, float) else number_text(a)


def readable(a: Any) -> str:
    """A number, with its decimal beside it if it is a fraction too long to judge at a glance.

    >>> readable(Fraction(7, 4)), readable(Fraction(9187, 6400))
    ('7/4', '9187/6400 ≈ 1.43547')
    """
    text = number(a)
    if "/" not in text or a.denominator <= 12:
        return text
    decimal = f"{float(a):.6g}"
    return f"{text} {'=' if Fraction(decimal) == a else '≈'} {decimal}"


def _float(a: float) -> str:
    """In full if it is short, as input is. A rounded one keeps all six digits, which marks it.

    >>> [_float(a) for a in (1.0000001, 0.1 + 0.2, 2 / 3, 10523.04 / 1.000001, 1e7 / 3)]
    ['1.0000001', '0.3', '0.666667', '10523.0', '3333333.3']
    """
    finite(a, "A number in the worked solution")
    if isclose(a, float(number_text(a)), rel_tol=1e-14):
        return number_text(a)
    looks_round = float(f"{a:.6g}") == float(f"{a:.3g}")  # Rounding would hide what matters.
    text = f"{a:.{15 if looks_round else 10}g}"
    if isclose(a, float(text), rel_tol=0 if looks_round else 1e-15):
        return text
    return f"{a:.1f}" if 99999.9 <= abs(a) < 1e12 else f"{a:#.6g}"


def hedged(formula: str, working: str) -> str:
    """The formula, with ≈ for = if the working has a number that _float has rounded.

    >>> hedged("x =", "0.666667"), hedged("x =", "0.25"), hedged("x =", "'0.666667'")
    ('x ≈', 'x =', 'x =')
    """
    for whole, rest in re.findall(r"(\d+)\.(\d+)(?![\d…])", re.sub(QUOTED, "", working)):
        if len((whole + rest).lstrip("0")) == 6 or (len(whole) >= 6 and len(rest) == 1):
            return formula.replace("=", "≈")
    return formula


def bracket(a: Any) -> str:
    """A number, safe to multiply or square: 2, but (-2) and (1/2)."""
    text = number(a)
    return text if re.fullmatch(r"[\w.…]+", text) else f"({text})"


def term(a: Any) -> str:
    """A number, safe to add or subtract: 2 and 1/2, but (-2)."""
    text = number(a)
    return f"({text})" if text.startswith("-") else text


def sub(j: int) -> str:
    return str(j).translate(str.maketrans(DIGITS, BELOW))


def sup(power: int) -> str:
    return str(power).translate(str.maketrans(DIGITS, ABOVE[:10]))


def series(items: Row, write: Callable[[Any], str], between: str = " + ", most: int = 6) -> str:
    """A sum of the items, each as it is written. The middle of a long one is left out."""
    return between.join("⋯" if i is None else write(items[i]) for i in shown(len(items), most))


def added(values: Row) -> str:
    return series(range(len(values)), lambda i: term(values[i]) if i else number(values[i]))


def products(u: Row, v: Row) -> str:
    return series(list(zip(u, v)), lambda pair: "·".join(map(bracket, pair)))


def squares(values: Row) -> str:
    return series(values, lambda a: f"{bracket(a)}²")


def point(x: Row, most: int = 3) -> str:
    """An example: a number, a tuple of numbers, or a text in quotes."""
    if isinstance(x, str):
        return repr(x if len(x) <= 24 else x[:23] + "…")
    entries = series(x, number, ", ", most)
    return entries if len(x) == 1 else f"({entries})"


def as_text(formula: str) -> str:
    """A fraction goes on one line, so its halves may need brackets.

    >>> as_text("{1}/{2m}·{∂J}/{∂θ₀}")
    '1/(2m)·∂J/∂θ₀'
    """

    def half(text: str) -> str:
        return text if re.fullmatch(r"[\d.…]+|[^\d\s(/·-][^\s/·]*", text) else f"({text})"

    formula = re.sub(FRACTION, lambda found: f"{half(found[1])}/{half(found[2])}", formula)
    return re.sub(r"√\{(.*?)\}", lambda found: "√" + half(found[1]), formula)


def as_latex(formula: str) -> str:
    r"""Translate piece by piece. Where several patterns fit, the first wins.

    >>> print(as_latex("{1}/{2m}·θ₁²"))
    \frac{1}{2 m} \cdot \theta _{1} ^{2}
    """
    pieces = []
    while formula := formula.lstrip():
        found, write = next((m, write) for rule, write in RULES if (m := re.match(rule, formula)))
        pieces.append(write(found))
        formula = formula[found.end() :]
    return " ".join(pieces)


def words_latex(words: str) -> str:
    r"""Text that stays text, whatever it holds.

    >>> print(words_latex("5% off"))
    \text{5} \% \text{ off}
    """
    parts = re.split(f"({NOT_TEXT})", unicodedata.normalize("NFC", words))
    return " ".join(
        _sign_latex(part) if k % 2 else rf"\text{{{part}}}" for k, part in enumerate(parts) if part
    )


def _sign_latex(sign: str) -> str:
    if sign[-1] in COMBINING:
        return f"{COMBINING[sign[-1]]}{{{words_latex(sign[0])}}}"
    if sign[0] in SUBSCRIPTS:
        return "{}_{" + "".join(SUBSCRIPTS[c] for c in sign) + "}"
    if sign[0] in SUPERSCRIPTS:
        return "{}^{" + "".join(SUPERSCRIPTS[c] for c in sign) + "}"
    return SPECIAL[sign]


RULES: list[tuple[str, Callable[[re.Match[str]], str]]] = [
    (QUOTED, lambda m: words_latex(m[0])),
    (FRACTION, lambda m: rf"\frac{{{as_latex(m[1])}}}{{{as_latex(m[2])}}}"),
    (r"√\{(.*?)\}", lambda m: rf"\sqrt{{{as_latex(m[1])}}}"),
    # Upright, a fraction needs no brackets, unless it has a power.
    (rf"\((\d+/\d+)\)(?![{ABOVE}])", lambda m: number_latex(m[1])),
    # A sign is grouped with its number, or it would be spaced as a subtraction.
    (r"-(\d[\d./]*(e[+-]\d+)?|[a-z](?![a-z]))(?![\d./…])", lambda m: f"{{-{as_latex(m[1])}}}"),
    (r"\d[\d./]*…?(e[+-]\d+)?|\*\*\d+", lambda m: number_latex(m[0])),
    (f"[{BELOW}]+(,[{BELOW}]+)?", lambda m: f"_{{{m[0].translate(PLAIN_DIGITS)}}}"),
    (f"[{ABOVE}]+", lambda m: f"^{{{m[0].translate(PLAIN_DIGITS)}}}"),
    (r":=|[a-zA-Z](?![a-zA-Z0-9_])|[-+=<>,]", lambda m: m[0]),
    (r"[a-zA-Z_][a-zA-Z0-9_]*|.", lambda m: SIGNS.get(m[0]) or words_latex(m[0])),
]
