"""The parts of an answer: what describes each, and how a solution's result divides into them."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from numbers import Rational, Real
from typing import Any

from ngml._base import inputs
from ngml._base.inputs import is_list
from ngml._typeset.board import numbers_in
from ngml.aliases import Number, Row
from ngml.errors import NgmlError
from ngml.linalg import Matrix, Vector

UNLABELLED = "answer"  # the label of a result that has one part, and no label of its own


@dataclass(frozen=True)
class Blank:
    """One part of an answer, described without its value.

    The check, a form's fields, a sheet's blanks and the key are all made from these.

    :param label: what the part is called. A student may write ``theta0`` for ``θ₀``.
    :param kind: ``"number"``, ``"matrix"``, ``"size"`` (rows × columns), ``"choice"``, or
        ``"word"`` (any text, whose case does not count).
    :param shape: a matrix's rows and columns, or None if the student must find those too.
    :param choices: the words of a choice.
    :param codes: for each of those words, a whole number that may stand for it.
    :param may_be_none: whether "none" can be the answer. The part's value is then None.
    :param places: the fewest decimal places to which a number may be rounded, or None if it must
        be exact.
    :param aliases: other labels for it. One that several parts share takes their values in order.

    >>> from ngml import practice
    >>> [(b.label, b.kind) for b in practice.problem("mercer", seed=1).blanks]
    [('determinant', 'number'), ('kernel', 'choice')]
    """

    label: str
    kind: str = "number"
    shape: tuple[int, int] | None = None
    choices: Sequence[str] = ()
    codes: Sequence[int] = ()
    may_be_none: bool = False
    places: int | None = 2
    aliases: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not (isinstance(self.label, str) and spelling(self.label)):
            raise NgmlError(f"A part's label must be some text, but it is {self.label!r}.")
        inputs.choice(self.kind, "kind", "number", "matrix", "size", "choice", "word")
        if self.places is not None:
            inputs.count(self.places, "places", least=0)
        if self.shape is not None and (self.kind != "matrix" or len(self.shape) != 2):
            raise NgmlError(f'{self.label}: a shape is (rows, columns), with kind="matrix".')
        has_words = is_list(self.choices) and all(isinstance(a, str) for a in self.choices)
        if not has_words or (self.kind == "choice") != (len(self.choices) > 1):
            raise NgmlError(f'{self.label}: choices are two or more words, with kind="choice".')
        if self.codes and len(self.codes) != len(self.choices):
            raise NgmlError(f"{self.label}: there must be one code for each of the choices.")

    @property
    def count(self) -> int:
        """How many numbers it takes up, when a whole answer is one flat list."""
        if self.shape is not None:
            return self.shape[0] * self.shape[1]
        return 2 if self.kind == "size" else 1


def spelling(label: str) -> str:
    """What is left of a label when the ways to type it are set aside.

    >>> [spelling(label) for label in ("θ₀", "theta_0", "M·v", "A⁻¹", "A^-1")]
    ['theta0', 'theta0', 'Mv', 'A-1', 'A-1']
    """
    letters = []
    for letter in unicodedata.normalize("NFKC", label).replace("−", "-").replace("‖", "||"):
        name = unicodedata.name(letter, "").replace("LAMDA", "LAMBDA")
        if name.startswith("GREEK SMALL LETTER"):
            letters.append(name.split()[-1].lower())
        elif name.startswith("GREEK CAPITAL LETTER"):
            letters.append(name.split()[-1].title())
        elif not letter.isspace() and letter not in "_·*^?{}$\\":
            letters.append(letter)
    return "".join(letters)


def plain(value: Any) -> Any:
    """An array, a data frame or a Matrix as nested lists, and NumPy's number as Python's."""
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if hasattr(value, "tolist"):
        value = value.tolist()
    return [plain(item) for item in value] if is_list(value) else value


def blanks_for(answer: Any) -> tuple[Blank, ...]:
    """The blanks of a topic that declares none. They tell nothing but the kind of each part."""
    if isinstance(answer, Mapping):
        return tuple(_blank_for(label, plain(value)) for label, value in answer.items())
    answer = plain(answer)
    if isinstance(answer, list) and not _is_matrix(answer):
        return tuple(_blank_for(f"part {k}", value) for k, value in enumerate(answer, 1))
    return (_blank_for(UNLABELLED, answer),)


def _blank_for(label: str, value: Any) -> Blank:
    if isinstance(value, bool):
        return Blank(label, "choice", choices=("yes", "no"), codes=(1, 0))
    if isinstance(value, str):
        return Blank(label, "word")
    return Blank(label, "matrix" if is_list(value) else "number")


def _is_matrix(items: Row) -> bool:
    """Is it a list of numbers, or of equally long rows of numbers?"""
    lengths = {len(item) if isinstance(item, list) else None for item in items}
    return len(lengths) == 1 and not any(isinstance(a, str | bool) for a in numbers_in(items))


def parts_of(answer: Any, blanks: Sequence[Blank]) -> dict[str, Any]:
    """The value of each part, from a dict, a list of the parts or a flat list of their numbers."""
    labels = [blank.label for blank in blanks]
    if not blanks or len(set(map(spelling, labels))) < len(labels):
        raise NgmlError(f"An answer needs parts whose labels differ, but it has {labels}.")
    if isinstance(answer, Mapping):
        keys = [key for blank in blanks for key in answer if key in (blank.label, *blank.aliases)]
        if not len(answer) == len(keys) == len(set(keys)) == len(blanks):
            raise NgmlError(f"The solution has the parts {[*answer]}, but the blanks are {labels}.")
        values = [answer[key] for key in keys]
    elif len(blanks) == 1:
        values = [answer]
    else:
        values = _divided(plain(answer), blanks)
    return {blank.label: _value(blank, value) for blank, value in zip(blanks, values)}


def must_have_their_shapes(parts: Mapping[str, Any], blanks: Sequence[Blank]) -> None:
    """The right answer must fit its grids. What a classic mistake gives need not."""
    for blank in blanks:
        value = parts[blank.label]
        if blank.shape is not None and value is not None and value.shape != tuple(blank.shape):
            size = f"{value.shape[0]}×{value.shape[1]}"
            raise NgmlError(f"The part {blank.label!r} is {size}, but its blank has {blank.shape}.")


def _divided(answer: Any, blanks: Sequence[Blank]) -> list[Any]:
    if isinstance(answer, list) and len(answer) == len(blanks):
        return answer
    numbers = numbers_in(answer)
    if len(numbers) != sum(blank.count for blank in blanks):
        raise NgmlError(f"The solution {answer} does not fit its {len(blanks)} blanks.")
    values = []
    for blank in blanks:
        share = numbers[: blank.count]
        numbers = numbers[blank.count :]
        values.append(share if blank.kind in ("matrix", "size") else share[0])
    return values


def _value(blank: Blank, given: Any) -> Any:
    value = plain(given)
    if blank.may_be_none and (value is None or (blank.kind == "size" and value == [0, 0])):
        return None
    if blank.kind == "number":
        return _number(blank, value)
    if blank.kind == "matrix" and is_list(value) and numbers_in(value):
        return _matrix(blank, [*value], is_column=isinstance(given, Vector))
    if blank.kind == "size" and [type(a) for a in numbers_in(value)] == [int, int]:
        return tuple(value)
    if blank.kind == "choice" and value in blank.codes:
        return blank.choices[blank.codes.index(value)]
    if blank.kind == "choice" and str(value) in blank.choices:
        return str(value)
    if blank.kind == "word" and isinstance(value, str) and value.strip():
        return value
    raise NgmlError(f"The part {blank.label!r} is {value!r}, which does not fit {blank}.")


def _number(blank: Blank, value: Any) -> Number:
    if isinstance(value, Rational | Decimal) and not isinstance(value, int):
        return Fraction(str(value))
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Real) and isfinite(value):
        return float(value)
    raise NgmlError(
        f"The part {blank.label!r} has {value!r}, which is not a finite number.",
        declare="if it may be None, give the topic a Blank with may_be_none=True",
    )


def _matrix(blank: Blank, items: Row, is_column: bool) -> Matrix:
    if is_list(items[0]):
        return Matrix([[_number(blank, a) for a in numbers_in(row)] for row in items])
    numbers = [_number(blank, a) for a in items]
    width = 1 if is_column else len(numbers)
    if blank.shape is not None and blank.count == len(numbers):
        width = blank.shape[1]
    return Matrix([numbers[k : k + width] for k in range(0, len(numbers), width)])
