"""Letters that add and multiply, so that the notes' lettered examples can run."""

from __future__ import annotations

from math import prod

from ngml._base.arithmetic import simplify
from ngml._base.inputs import Number
from ngml._support import symbolic


def symbols(names: str) -> symbolic.Letters:
    """Letters to use as entries of a matrix: a tuple, or for one name that letter.

    They know sums, products and whole powers. That is enough to see a rule in general:

    >>> a, b, w, y = symbols("a b w y")
    >>> a*w + b*y
    a*w + b*y
    >>> (a + b) * (a - b)
    a*a - b*b

    And to find a slope, and its value somewhere:

    >>> slope = ((a + 3*b) ** 2).derivative(b)
    >>> slope, slope.substitute(a=1, b=2)
    (6*a + 18*b, 42)
    """
    letters = tuple(Expression([(1, (name,))]) for name in symbolic.letter_names(names))
    return letters[0] if names.strip().isidentifier() else letters


class Expression(symbolic.Symbolic):
    """A sum of terms. Each is a number and some letters: 3*a*w is (3, ("a", "w")).

    The number is called its factor. Making an Expression adds up the like terms.
    """

    def __add__(self, other: Expression | Number) -> Expression:
        other_terms = symbolic.terms_of(other)
        if other_terms is None:
            return NotImplemented
        return Expression(self.terms + other_terms)

    def __mul__(self, other: Expression | Number) -> Expression:
        other_terms = symbolic.terms_of(other)
        if other_terms is None:
            return NotImplemented
        products = []
        for factor, letters in self.terms:
            for other_factor, other_letters in other_terms:
                products.append((factor * other_factor, letters + other_letters))
        return Expression(products)

    def __pow__(self, k: int) -> Expression:
        return prod([self] * symbolic.exponent(self, k), start=Expression([(1, ())]))

    def derivative(self, letter: Expression) -> Expression:
        """The slope along a letter. In each term, aᵏ becomes k·aᵏ⁻¹."""
        name = symbolic.name_of(letter)
        terms: list[symbolic.Term] = []
        for factor, letters in self.terms:
            if name in letters:
                k, i = letters.count(name), letters.index(name)
                terms.append((k * factor, letters[:i] + letters[i + 1 :]))
        return Expression(terms)

    def substitute(self, /, **values: Expression | Number) -> Expression | Number:
        """Put values in the place of letters. With no letters left, it is a number."""
        value = symbolic.values_of(self, values)  # Other letters stay as they are.
        total: Number = 0
        for factor, letters in self.terms:
            total += factor * prod(value[letter] for letter in letters)
        return simplify(total)
