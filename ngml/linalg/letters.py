"""Symbols that add and multiply, so that a rule can be seen in general.

The chapters "Gradient descent" and "Matrices and vectors" use them.
"""

from __future__ import annotations

from math import prod

from ngml._base import inputs
from ngml.aliases import Number, Symbols
from ngml.errors import NgmlError
from ngml.linalg._terms import Symbolic
from ngml.linalg.arithmetic import finite

Term = tuple[Number, tuple[str, ...]]  # 3*a*w is the term (3, ("a", "w")).


def symbols(names: str) -> Symbols:
    """Symbols to use as entries of a matrix: a tuple, or for one name that symbol.

    They know sums, products and whole powers. That is enough to see a rule in general:

    >>> a, b, w, y = symbols("a b w y")
    >>> a*w + b*y
    a*w + b*y
    >>> (a + b) * (a - b)
    a**2 - b**2

    It is also enough to find a derivative, and its value somewhere:

    >>> derivative = ((a + 3*b) ** 2).derivative(b)
    >>> derivative, derivative.substitute(a=1, b=2)
    (6*a + 18*b, 42)
    """
    words = names.replace(",", " ").split() if isinstance(names, str) else []
    if not words or not all(word.isidentifier() for word in words):
        raise NgmlError(f'symbols needs names with spaces, as in "a b": got {names!r}.')
    made = tuple(Expression([(1, (word,))]) for word in words)
    return made[0] if names.strip().isidentifier() else made


class Expression(Symbolic):
    """A polynomial in symbols, stored as the list of its ``terms``.

    Like terms are added up, and keep the spelling that came first:

    >>> Expression([(3, ("a", "w")), (5, ()), (1, ("w", "a"))])
    4*a*w + 5
    """

    def __init__(self, terms: list[Term]) -> None:
        merged: dict[tuple[str, ...], Term] = {}
        for coefficient, names in terms:
            key = tuple(sorted(names))
            so_far, spelling = merged.get(key, (0, names))
            merged[key] = (so_far + coefficient, spelling)
        self.terms = [term for term in merged.values() if term[0] != 0]

    def __add__(self, other: Expression | Number) -> Expression:
        """The sum, which has the terms of both.

        >>> a, b = symbols("a b")
        >>> (a + b) + (a + 1)
        2*a + b + 1
        """
        other_terms = self._terms_of(other)
        if other_terms is None:  # A Matrix, say. Python will ask it instead.
            return NotImplemented
        return Expression(self.terms + other_terms)

    def __mul__(self, other: Expression | Number) -> Expression:
        """The product, in which each term of one multiplies each term of the other.

        >>> a, b = symbols("a b")
        >>> (2*a + 1) * (3*b)
        6*a*b + 3*b
        """
        other_terms = self._terms_of(other)
        if other_terms is None:
            return NotImplemented
        self._must_be_short_enough(other_terms)
        products = []
        for coefficient, names in self.terms:
            for other_coefficient, other_names in other_terms:
                products.append((coefficient * other_coefficient, names + other_names))
        return Expression(products)

    def __pow__(self, k: int) -> Expression:
        """A whole power, multiplied out.

        >>> (symbols("a") + 1) ** 2
        a**2 + 2*a + 1
        """
        k = inputs.count(k, "The power of a symbol", least=0, most=100)
        return prod([self] * k, start=Expression([(1, ())]))

    def derivative(self, letter: Expression) -> Expression:
        """The derivative with respect to one symbol. In each term, aᵏ becomes k·aᵏ⁻¹.

        >>> a, b = symbols("a b")
        >>> (5 * a**3 * b + b).derivative(a)
        15*a**2*b
        """
        name = repr(letter)
        if not (isinstance(letter, Symbolic) and name.isidentifier()):
            raise NgmlError(f"A derivative is taken along one symbol: got {name}.")
        terms: list[Term] = []
        for coefficient, names in self.terms:
            if name in names:
                k, i = names.count(name), names.index(name)
                terms.append((k * coefficient, names[:i] + names[i + 1 :]))
        return Expression(terms)

    def substitute(self, /, **values: Expression | Number) -> Expression | Number:
        """Put values in the place of symbols. With no symbol left, it is a number.

        >>> a, b = symbols("a b")
        >>> (3*a*b + 1).substitute(a=2), (3*a*b + 1).substitute(a=2, b=10)
        (6*b + 1, 61)
        """
        value = self._checked_values(values)  # Other symbols stay as they are.
        total: Number = 0
        for coefficient, names in self.terms:
            total += coefficient * prod(value[name] for name in names)
        return finite(total)
