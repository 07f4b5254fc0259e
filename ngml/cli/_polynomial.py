"""The model of ``ngml regress``: linear regression on the products of the features."""

import math
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ngml._base import inputs
from ngml.aliases import Row, Rows
from ngml.features import monomials, polynomial_features
from ngml.linalg import Cholesky, Matrix, Vector, cross_products
from ngml.regression import LinearRegression


@dataclass(eq=False)
class Polynomial(LinearRegression):
    """The powers of a year differ only in digits that floats drop, so 2012 is taken off first.

    >>> model = Polynomial(degree=2).fit([[2019], [2020], [2021]], [4, 3, 4])
    >>> model.centres, round(model.theta_, 6), model.multiplied_out()
    ([2020.0], Vector([3.0, 0.0, 1.0]), [4080403.0, -4040.0, 1.0])
    """

    degree: int = 1
    centre: bool = True

    def fit(self, X: Any, y: Any) -> "Polynomial":
        self.centres = [_centre(column, self.degree) if self.centre else 0 for column in zip(*X)]
        super().fit(self.terms(X), y)
        return self

    def predict(self, X: Any) -> list[float]:
        return super().predict(self.terms(X))

    def terms(self, X: Rows) -> Rows:
        if self.degree == 1:
            return X
        centred = [[x_j - c for x_j, c in zip(x, self.centres)] for x in X]
        return polynomial_features(centred, self.degree)

    def multiplied_out(self) -> list[float]:
        """θ for the products of the features as they were given. Only the result is rounded."""
        products = [(), *monomials(len(self.centres), self.degree)]
        theta = dict.fromkeys(products, Fraction(0))
        for product, coefficient in zip(products, self.theta_):
            parts = {product[:0]: Fraction(coefficient)}
            for j in product:  # times (xⱼ − cⱼ)
                before, parts = parts, defaultdict(Fraction)
                for term, a in before.items():
                    parts[(*term, j)] += a
                    parts[term] -= a * Fraction(self.centres[j])
            for term, a in parts.items():
                theta[term] += a
        return inputs.floats(list(theta.values()))


class Trial(Polynomial):
    """The same model in plain floats, since choosing a penalty takes hundreds of fits."""

    def train(self, X: Matrix, y: Vector) -> None:
        A = cross_products(X.with_ones.T.rows)
        for j in range(1, len(A)):
            A[j][j] += self.lam
        self.scaled_theta_ = Vector(Cholesky(A).solve((X.with_ones.T @ y).entries))


def _centre(column: Row, degree: int) -> float:
    """A round number in the middle, or 0 if the powers lose under three digits as they are."""
    middle, reach = max(column) / 2 + min(column) / 2, max(column) / 2 - min(column) / 2
    if degree == 1 or not reach or (abs(middle) + reach) / reach < 1000 ** (1 / degree):
        return 0
    return float(round(middle, 1 - math.floor(math.log10(reach))))
