"""A teacher's text, with LaTeX between dollar signs, as words and formulas."""

import re

from ngml._typeset.document import Piece
from ngml._typeset.formula import parse
from ngml._typeset.writers import to_latex, to_text
from ngml.errors import NgmlError

FORMULA = r"\\\$|\$\$((?:\\.|[^$\\])+)\$\$|\$((?:\\.|[^$\\])+)\$|\$"


def split_at_dollars(text: str) -> list[str]:
    r"""Words and formulas by turns, beginning and ending with words. \$ is a dollar sign.

    >>> split_at_dollars(r"For \$5, find $x^2$")
    ['For $5, find ', 'x^2', '']
    """
    parts = [""]
    done = 0
    for found in re.finditer(FORMULA, text, re.DOTALL):
        parts[-1] += text[done : found.start()]
        done = found.end()
        if found[0] == "$":
            raise NgmlError(
                f"The formula that begins {text[found.start() :][:30]!r} has no $ to end it.",
                escape=r"for a dollar sign, write \$",
            )
        if found[0] == r"\$":
            parts[-1] += "$"
        else:
            parts += [found[1] or found[2], ""]
    parts[-1] += text[done:]
    return parts


def typeset(latex: str) -> Piece:
    tree = parse(latex)
    return Piece(to_text(tree), to_latex(tree))


def as_words(text: str) -> str:
    r"""The text on one line, with no LaTeX left in it.

    >>> as_words(r"the new $\theta_0$")
    'the new θ₀'
    """
    parts = split_at_dollars(text)
    return "".join(typeset(part).text if k % 2 else part for k, part in enumerate(parts))
