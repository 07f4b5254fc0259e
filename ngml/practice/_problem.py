"""A topic, a problem that is drawn from it, and the check of an answer as students type it."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from random import Random
from typing import Any

from ngml._base.inputs import is_list
from ngml._typeset.board import DIFFERS, Board, Explanation, matrix, numbers_in
from ngml._typeset.notation import point
from ngml.aliases import Row
from ngml.check import Verdict
from ngml.check.course import Function, drawn, result_of
from ngml.errors import NgmlError

# What to read in the place of a label such as "J(θ) =", a dash, a word, and a "by" as in 2x3.
REWRITES = {
    r"[^\s,;=(\[]+(\([^()]*\))? *[=≈]": " ",
    r"[−–—‐-] *": "-",
    r"(?i)\b(yes|true)\b": "1",
    r"(?i)\b(no|false)\b": "0",
    r"(?i)\bnone\b": "0 0",
    r"(?<=\d) *[x×]": " ",
    r" */ *": "/",
    r" *%": "e-2",
}
NUMBER = r"(?<![\w.])-?(?:\d+/[1-9]\d*|\d*\.?\d+(?:e-?\d\d?)?)"
MIXED = r"(?<![\w./])(\d+) +(\d+)/(\d+)"


@dataclass(eq=False)
class Topic:
    """A kind of problem to do by hand.

    :param name: a Python identifier.
    :param question: text, with the names of drawn values in braces. Other values are written
        below it. Say what to type.
    :param solution: from the drawn values to the answer: a word, a number, or a list or a
        matrix of numbers. It may return an :class:`~ngml.explain.Explanation`,
        whose ``result`` is then the answer.
    :param draw: from a ``random.Random`` to a dict of values, or to None to draw again.
    :param mistakes: from the name of each classic mistake to a function that makes it.
    :param formulas: whether dollar signs in the question enclose formulas.

    >>> from ngml import practice
    >>> double = practice.Topic("double", "What is twice {a}?", lambda a: 2 * a, lambda _: {"a": 7})
    >>> p = practice.problem(double)
    >>> p, p.check("14")
    (What is twice 7?, That is right.)
    """

    name: str
    question: str
    solution: Function
    draw: Function
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    formulas: bool = False

    @property
    def inputs(self) -> Iterator[Any]:
        """The values of a few problems, on which to try the topic out."""
        return (self.problem(seed).given for seed in range(5))

    def problem(self, seed: int) -> "Problem":
        """The problem that this seed draws."""
        given = drawn(self.draw, Random(f"{self.name} {seed}"))
        solution = self.solution(**deepcopy(given))
        if not isinstance(solution, Explanation):
            (board := Board()).beside(f"answer = {written(solution)}")
            solution = board.finish(solution)
        if DIFFERS in str(solution):
            raise NgmlError("ngml's own formula has been edited.", undo="run `git restore ngml`")
        return Problem(
            self.name, seed, given, self._ask(given), solution, solution.result, self.mistakes
        )

    def _ask(self, given: dict[str, Any]) -> Explanation:
        board, rest = (
            Board(),
            {k: a for k, a in given.items() if not re.search(rf"{{{k}\b", self.question)},
        )
        text = self.question.format_map(
            {k: written(a) if is_list(a) else a for k, a in given.items()}
        )
        for line in text.split("\n"):
            (board.say if self.formulas else board.text)(line)
        X = rest.pop("X", None)
        for name, value in rest.items():
            if name != "y" or X is None:
                is_table = is_list(value) and is_list(next(iter(value)))
                board.beside(
                    f"{name} =",
                    matrix(getattr(value, "rows", value)) if is_table else written(value),
                )
        if X is not None:
            board.table(
                {"x": map(written, X), **({"y": rest["y"]} if "y" in rest else {})}, most=100
            )
        return board.finish(None)


def written(value: Any) -> str:
    """A value on one line: 7/4, (1, 2), or a matrix as (1, 2); (3, 4)."""
    if is_list(value) and len(numbers_in(value)) > len([*value]):
        return "; ".join(map(written, value))
    return point(value if isinstance(value, str) else numbers_in(value), most=100)


@dataclass(frozen=True, repr=False)
class Problem:
    """What :func:`problem` draws. It prints as its ``question``.

    ``question`` and ``solution`` are each an :class:`~ngml.explain.Explanation`. ``given`` is a
    dict of the question's numbers, ``answer`` is the result, and ``mistakes`` are the topic's.

    >>> from ngml import Matrix, practice
    >>> p = practice.problem("inverse", seed=1)
    >>> Matrix(p.given["A"]) @ p.answer == Matrix.identity(3)
    True
    """

    topic: str
    seed: int
    given: dict[str, Any]
    question: Explanation
    solution: Explanation
    answer: Any
    mistakes: Mapping[str, Function] = field(default_factory=dict)

    @property
    def answer_text(self) -> str:
        """The answer on one line, as a key has it."""
        return written(self.answer)

    def check(self, answer: Any) -> Verdict:
        """Is this the answer? Give numbers, lists, or text like ``"J = 7/4"`` or ``"1 2; 3 4"``.

        A decimal may be rounded, to two places or more. ``yes`` counts as 1, and ``no`` as 0.
        Labels are passed over, so the numbers must come in the order that the question asks for.

        >>> from ngml import practice
        >>> practice.problem("inverse", 1).check(7)
        That is not right yet. The answer has 9 number(s), and yours 1.
        """
        text, ours = _typed(answer), numbers_in(self.answer)
        if isinstance(self.answer, str):
            is_right = text.strip(" .'\"‘’“”").lower() == self.answer.lower()
            return Verdict(is_right, "That is right." if is_right else "That is not right yet.")
        yours = _read(text, len(ours))
        wrong = [k for k, pair in enumerate(zip(yours, ours)) if not _is_near(*pair)]
        shape = getattr(self.answer, "shape", (1, 1))
        if len(yours) != len(ours):
            hint = f"The answer has {len(ours)} number(s), and yours {len(yours)}."
        elif min(shape) > 1 and _has_other_rows(text, shape):
            hint = f"The answer has {shape[0]} rows, of {shape[1]} numbers each."
        elif not wrong:
            return Verdict(True, "That is right.")
        elif min(shape) > 1:
            hint = "Look at row {}, column {}.".format(*(k + 1 for k in divmod(wrong[0], shape[1])))
        else:
            hint = f"Look at number {wrong[0] + 1} of yours." * (len(ours) > 1)
        for name, mistake in self.mistakes.items():
            made = numbers_in(result_of(mistake, self.given))
            if (
                wrong
                and len(made) == len(yours)
                and None not in made
                and all(map(_is_near, yours, made))
            ):
                hint += f" It is what comes out if {name}."
                break
        return Verdict(False, f"That is not right yet. {hint.strip()}".strip())

    def __repr__(self) -> str:
        return repr(self.question)

    def _repr_latex_(self) -> str:
        return self.question._repr_latex_()


def _typed(answer: Any) -> str:
    return f"[{', '.join(map(_typed, answer))}]" if is_list(answer) else str(answer)


def _read(text: str, size: int) -> Row:
    """The numbers in the text. 4 1/4 is one number or two, whichever makes up the answer's size."""
    is_f = text.lstrip().startswith("f")
    for pattern, replacement in REWRITES.items():
        text = re.sub(pattern, replacement, text)
    if re.search(r"[√^*²³π¼-¾⅐-⅞]|sqrt|exp|log|minus", text):
        return []  # It must be worked out.
    numbers = re.findall(NUMBER, text)
    if is_f and len(numbers) == size + 1 and Fraction(numbers[0]) == 1:
        return numbers[1:]  # f₀ = 1 may be there too.
    mixed = re.sub(MIXED, lambda m: f"{int(m[1]) * int(m[3]) + int(m[2])}/{m[3]}", text)
    return numbers if len(numbers) == size else re.findall(NUMBER, mixed)


def _has_other_rows(text: str, shape: tuple[int, int]) -> bool:
    """Is the text a matrix of another shape? All its numbers in one row or column will do.

    >>> [_has_other_rows(text, (2, 3)) for text in ("1 2; 3 4; 5 6", "1 2 3 4 5 6")]
    [True, False]
    """
    rows = [_read(part, shape[1]) for part in re.split(r"[;\n\])]", text)]
    widths = [len(row) for row in rows if row]
    is_matrix = len(widths) > 1 and min(widths) == max(widths) > 1
    return is_matrix and len(widths) != shape[0]


def _is_near(typed: str, exact: Any) -> bool:
    """A decimal counts as rounded to its last place, or to the second if it has fewer."""
    is_decimal = re.search("[.e]", typed)
    places = max(2, -int(Decimal(typed).as_tuple().exponent)) if is_decimal else 12
    return bool(abs(Fraction(typed) - Fraction(exact)) <= Fraction(1, 2 * 10 ** min(places, 12)))
