"""How an expression in symbols is checked, compared and printed. Its maths is in letters.py."""

from collections import Counter
from fractions import Fraction
from typing import Any, NoReturn

from ngml._base import inputs
from ngml.errors import DataError, NgmlError
from ngml.linalg.arithmetic import divide

MAX_SYMBOLS = 1_000_000  # in a product, as it is written out


class Symbolic:
    """The base of letters.Expression, which supplies ``terms``, + and *."""

    terms: list[Any]

    @staticmethod
    def _terms_of(value: object) -> list[Any] | None:
        """A number is one term with no symbols. Anything else, such as a Matrix, has no terms."""
        if isinstance(value, Symbolic):
            return value.terms
        return [(value, ())] if isinstance(value, int | Fraction | float) else None

    def _must_be_short_enough(self, other: list[Any]) -> None:
        """A product writes out each term of one beside each term of the other."""
        own, others = (sum(1 + len(names) for _, names in terms) for terms in (self.terms, other))
        if own * len(other) + others * len(self.terms) > MAX_SYMBOLS:
            raise NgmlError("This product is too long to write out.", lower="use lower powers")

    def _checked_values(self: Any, given: dict[str, Any]) -> dict[str, Any]:
        """What each symbol is to become."""
        same = {name: type(self)([(1, (name,))]) for _, names in self.terms for name in names}
        return same | {name: inputs.number(a, name, also=(Symbolic,)) for name, a in given.items()}

    def _refuse(self, *_: object) -> NoReturn:
        raise DataError(
            f"Symbols only add and multiply, and {self} is not a number.",
            numbers="for this, put numbers in their place",
        )

    __float__ = __abs__ = __round__ = __rtruediv__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse

    def __radd__(self: Any, other: Any) -> Any:
        terms = self._terms_of(other)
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
        return self * divide(1, other)

    def _coefficients(self) -> dict[tuple[str, ...], Any]:
        return {tuple(sorted(names)): coefficient for coefficient, names in self.terms}

    def __eq__(self: Any, other: object) -> bool:
        terms = self._terms_of(other)
        return terms is not None and self._coefficients() == type(self)(terms)._coefficients()

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __hash__(self) -> int:
        return hash(self._coefficients().get((), 0))  # as the plain number that it may equal

    def __repr__(self) -> str:
        words = []
        for coefficient, names in self.terms:
            size = [] if abs(coefficient) == 1 and names else [str(abs(coefficient))]
            factors = [a if k == 1 else f"{a}**{k}" for a, k in Counter(names).items()]
            words += ["-" if coefficient < 0 else "+", "*".join(size + factors)]
        return (words[0].strip("+") + " ".join(words[1:])) if words else "0"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.terms,)
