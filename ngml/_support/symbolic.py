"""What an expression in letters needs besides its sum and product: to be compared and printed."""

from fractions import Fraction
from math import comb
from typing import Any

from ngml._base import inputs
from ngml._base.arithmetic import divide
from ngml._base.inputs import Number
from ngml.errors import NgmlError

Term = tuple[Number, tuple[str, ...]]  # 3*a*w is (3, ("a", "w"))
Letters = Any  # one letter or a tuple of them, which a type checker cannot tell from the names
MOST_POWER = 100


def letter_names(names: str) -> list[str]:
    letters = names.replace(",", " ").split() if isinstance(names, str) else []
    if not letters or not all(letter.isidentifier() for letter in letters):
        raise NgmlError(f'symbols needs names with spaces between, as in "a b x1": got {names!r}.')
    return letters


def terms_of(value: object) -> list[Term] | None:
    """A number is one term with no letters. Anything else, such as a Matrix, has no terms."""
    if isinstance(value, Symbolic):
        return value.terms
    return [(value, ())] if isinstance(value, int | Fraction | float) else None


def exponent(base: "Symbolic", k: int) -> int:
    k = inputs.count(k, "The power of a letter", least=0)
    if k > MOST_POWER or comb(k + len(base.terms), k) > 50_000:
        raise NgmlError("This power has too many terms to write out.", lower="lower the exponent")
    return k


def name_of(letter: object) -> str:
    if not (isinstance(letter, Symbolic) and repr(letter).isidentifier()):
        raise NgmlError(f"A derivative is taken along one letter from symbols(): got {letter!r}.")
    return repr(letter)


def values_of(expression: "Symbolic", given: dict[str, Any]) -> dict[str, Any]:
    """What each of the expression's letters is to become."""
    names = {name for _, letters in expression.terms for name in letters}
    same = {name: type(expression)([(1, (name,))]) for name in names}
    return same | {name: inputs.number(a, name, also=(Symbolic,)) for name, a in given.items()}


class Symbolic:
    """The base of linalg.letters.Expression."""

    def __init__(self, terms: list[Term]) -> None:
        """Like terms are merged, and keep the spelling that came first."""
        merged: dict[tuple[str, ...], Term] = {}
        for factor, letters in terms:
            key = tuple(sorted(letters))
            so_far, spelling = merged.get(key, (0, letters))
            merged[key] = (so_far + factor, spelling)
        self.terms = [term for term in merged.values() if term[0]]

    def __radd__(self, other: Any) -> Any:
        terms = terms_of(other)
        return NotImplemented if terms is None else type(self)(terms + self.terms)

    def __rmul__(self: Any, other: Any) -> Any:
        return self.__mul__(other)

    def __neg__(self: Any) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return other + -self

    def __truediv__(self: Any, other: Any) -> Any:
        if isinstance(other, Symbolic):
            raise NgmlError("Symbols only add and multiply, so they cannot divide by a symbol.")
        return self * divide(1, other)

    def _factors(self) -> dict[tuple[str, ...], Number]:
        return {tuple(sorted(letters)): factor for factor, letters in self.terms}

    def __eq__(self, other: object) -> bool:
        terms = terms_of(other)
        return terms is not None and self._factors() == Symbolic(terms)._factors()

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __hash__(self) -> int:
        return hash(self._factors().get((), 0))  # as the plain number that it may equal

    def __repr__(self) -> str:
        words = []
        for factor, letters in self.terms:
            size = [] if abs(factor) == 1 and letters else [str(abs(factor))]
            words += ["-" if factor < 0 else "+", "*".join([*size, *letters])]
        return (words[0].strip("+") + " ".join(words[1:])) if words else "0"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.terms,)
