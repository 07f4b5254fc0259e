"""Letters that add and multiply, so that the notes' lettered examples run as written."""

from fractions import Fraction
from typing import Any

from ngml.errors import NgmlError
from ngml.linalg._dot import divide

Term = tuple[Any, tuple[str, ...]]  # 3*a*w is (3, ("a", "w"))


def symbols(names: str) -> Any:
    """Letters to use as entries of a matrix: a tuple of them, or for one name just that letter.

    They know sums and products, and no more. That is enough to see a rule in general:

    >>> a, b, w, y = symbols("a b w y")
    >>> a*w + b*y
    a*w + b*y
    >>> (a + b) * (a - b)
    a*a - b*b
    """
    letters = names.replace(",", " ").split() if isinstance(names, str) else []
    if not letters or not all(letter.isidentifier() for letter in letters):
        raise NgmlError(f'symbols needs names with spaces between, as in "a b x1": got {names!r}.')
    made = tuple(Expression([(1, (letter,))]) for letter in letters)
    return made[0] if names.strip().isidentifier() else made


class Expression:
    """A sum of terms. Like terms are merged, and keep the spelling that came first."""

    def __init__(self, terms: list[Term]) -> None:
        merged: dict[tuple[str, ...], Term] = {}
        for factor, letters in terms:
            key = tuple(sorted(letters))
            so_far, spelling = merged.get(key, (0, letters))
            merged[key] = (so_far + factor, spelling)
        self._terms = [term for term in merged.values() if term[0]]
        self._value = frozenset((key, factor) for key, (factor, _) in merged.items() if factor)

    def __add__(self, other: Any) -> Any:
        terms = _terms(other)
        return NotImplemented if terms is None else Expression(self._terms + terms)

    def __radd__(self, other: Any) -> Any:
        terms = _terms(other)
        return NotImplemented if terms is None else Expression(terms + self._terms)

    def __mul__(self, other: Any) -> Any:
        terms = _terms(other)
        if terms is None:
            return NotImplemented
        return Expression([(f * g, u + v) for f, u in self._terms for g, v in terms])

    __rmul__ = __mul__

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return other + -self

    def __truediv__(self, other: Any) -> Any:
        if isinstance(other, Expression):
            raise NgmlError("Symbols only add and multiply, so they cannot divide by a symbol.")
        return self * divide(1, other)

    def __eq__(self, other: object) -> bool:
        terms = _terms(other)
        return terms is not None and self._value == Expression(terms)._value

    def __hash__(self) -> int:
        return hash(dict(self._value).get((), 0))  # as the plain number that it may equal

    def __repr__(self) -> str:
        words = []
        for factor, letters in self._terms:
            size = [] if abs(factor) == 1 and letters else [str(abs(factor))]
            words += ["-" if factor < 0 else "+", "*".join([*size, *letters])]
        return (words[0].strip("+") + " ".join(words[1:])) if words else "0"


def _terms(value: object) -> list[Term] | None:
    if isinstance(value, Expression):
        return value._terms
    return [(value, ())] if isinstance(value, int | Fraction | float) else None
