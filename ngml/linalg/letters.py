"""Letters that add and multiply, so that the notes' lettered examples can run."""

from __future__ import annotations

from ngml._support.inputs import Number
from ngml._support.symbolic import Letters, Symbolic, letter_names, terms_of


def symbols(names: str) -> Letters:
    """Letters to use as entries of a matrix: a tuple, or for one name that letter.

    They know sums and products, and no more. That is enough to see a rule in general:

    >>> a, b, w, y = symbols("a b w y")
    >>> a*w + b*y
    a*w + b*y
    >>> (a + b) * (a - b)
    a*a - b*b
    """
    letters = tuple(Expression([(1, (name,))]) for name in letter_names(names))
    return letters[0] if names.strip().isidentifier() else letters


class Expression(Symbolic):
    """A sum of terms. Each is a factor and some letters: 3*a*w is (3, ("a", "w"))."""

    def __add__(self, other: Expression | Number) -> Expression:
        other_terms = terms_of(other)
        if other_terms is None:
            return NotImplemented
        return Expression(self.terms + other_terms)

    def __mul__(self, other: Expression | Number) -> Expression:
        other_terms = terms_of(other)
        if other_terms is None:
            return NotImplemented
        products = []
        for factor, letters in self.terms:
            for other_factor, other_letters in other_terms:
                products.append((factor * other_factor, letters + other_letters))
        return Expression(products)
