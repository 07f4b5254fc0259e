"""Preparing features: bring them to one scale, or make new ones from their products.

The notes ask for mean normalisation and feature scaling before the Gaussian kernel,
whose distance would otherwise see only the feature with the largest units. That is
``mean``, ``spread`` and ``Scaler``. The reasons are in the chapter "Many variables and
the normal equation".
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import hypot, isclose, prod, sqrt

from ngml import _checks as checks
from ngml._base.settings import Learner
from ngml.aliases import MatrixLike, Number
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import finite

__all__ = ["Scaler", "polynomial_features"]

ROUNDING = 5e-16  # Floats that differ by this share differ only in their last digit.
SMALLEST, LARGEST = 1e-150, 1e150  # Beyond these, a float cannot hold a square.


def mean(values: Sequence[float]) -> float:
    """The mean μ: the sum of the values, divided by how many there are.

    >>> mean([2, 3, 7])
    4.0
    """
    if min(values) == max(values):  # Adding them up could only bring in rounding error.
        return float(values[0])
    return finite(sum(values) / len(values), "The sum of a column")


def spread(values: Sequence[float], by: str = "std") -> float:
    """The s of a feature: its standard deviation, or else its range.

        s = √( Σᵢ (x⁽ⁱ⁾ − μ)² / m )

    >>> spread([1, 9]), spread([1, 9], by="range")
    (4.0, 8)

    A constant feature must not be divided by 0, so it gets s = 1. So does one that
    varies only by rounding error:

    >>> spread([5, 5]), spread([0.3, 0.1 + 0.2])
    (1.0, 1.0)
    """
    if isclose(min(values), max(values), rel_tol=ROUNDING):
        return 1.0
    if by == "range":
        return finite(max(values) - min(values), "The range of a feature")
    mu, m = mean(values), len(values)
    deviations = [a - mu for a in values]
    if SMALLEST < max(values) - min(values) < LARGEST:
        s = sqrt(sum([d * d for d in deviations]) / m)
    else:  # hypot finds the root of the sum of squares without forming them.
        s = hypot(*deviations) / sqrt(m)
    return finite(s, "The spread of a feature")


@dataclass(eq=False)
class Scaler(Learner):
    """Mean normalisation and feature scaling.

        xⱼ := (xⱼ − μⱼ) / sⱼ

    It is an object because it must remember: ``fit`` finds each μⱼ and sⱼ, and keeps
    them in ``mean_`` and ``scale_``, whose last ``_`` marks what has been learned. Then
    ``transform`` applies the formula. sⱼ is the standard deviation, with m as its
    divisor (Octave's ``std`` uses m − 1), or max − min if ``by="range"``.

    >>> scaler = Scaler().fit([[1000, 1], [3000, 5]])
    >>> scaler.mean_, scaler.scale_
    ([2000.0, 3.0], [1000.0, 2.0])

    New examples get the μ and s of the training set:

    >>> scaler.transform([[1000, 1], [2500, 3]])
    [[-1.0, -1.0], [0.5, 0.0]]
    """

    by: str = "std"

    _methods = ("std", "range")  # what ``by`` may be

    def fit(self, X: MatrixLike, y: object = None) -> Scaler:
        """Learn μ and s. A constant column gets s = 1. Any ``y`` is ignored.

        >>> Scaler(by="range").fit([[0.1, 10], [0.1, 20], [0.1, 60]]).scale_
        [1.0, 50.0]
        """
        with self._fitting(X):  # It checks the settings, and undoes a failure.
            columns = checks.in_floats(checks.table(X)).T.rows
            self.mean_ = [mean(x_j) for x_j in columns]
            self.scale_ = [spread(x_j, self.by) for x_j in columns]
        return self

    @property
    def n_features_in_(self) -> int:
        """The number of features that it was fitted on.

        >>> Scaler().fit([[1000, 1], [3000, 5]]).n_features_in_
        2
        """
        return len(self.mean_)

    def transform(self, X: MatrixLike) -> list[list[float]]:
        """The scaled examples.

        >>> Scaler().fit([2, 6]).transform([2, 4, 8])
        [[-1.0], [0.0], [2.0]]
        """
        rows = checks.new_examples(self, X).rows
        return [
            [(x_j - mu) / s for x_j, mu, s in zip(x, self.mean_, self.scale_)]
            for x in rows
        ]

    def fit_transform(self, X: MatrixLike, y: object = None) -> list[list[float]]:
        """Learn μ and s from these examples, and return them scaled.

        >>> Scaler().fit_transform([2, 6])
        [[-1.0], [1.0]]
        """
        X = list(X) if isinstance(X, Iterator) else X  # It is read twice.
        return self.fit(X).transform(X)

    def inverse_transform(self, X: MatrixLike) -> list[list[float]]:
        """Scaled examples, turned back into the original units.

        >>> Scaler().fit([2, 6]).inverse_transform([-1, 3])
        [[2.0], [10.0]]
        """
        rows = checks.new_examples(self, X).rows
        return [
            [x_j * s + mu for x_j, mu, s in zip(x, self.mean_, self.scale_)]
            for x in rows
        ]


# The rest of this file goes beyond the notes.


def scaled(X: Matrix, scaler: Scaler | None) -> Matrix:
    """X, scaled like the training set. With no scaler, that is X as it stands.

    >>> scaled(Matrix([[8]]), Scaler().fit([2, 6])), scaled(Matrix([[8]]), None)
    (Matrix([[2.0]]), Matrix([[8]]))
    """
    if scaler is None:
        return X
    return Matrix(scaler.transform(X), name="the scaled X")


def in_original_units(theta: Vector, scaler: Scaler | None) -> Vector:
    """From a θ for scaled features, the θ that gives the same scores on raw ones.

        θ₀ + Σⱼ θⱼ·(xⱼ − μⱼ)/sⱼ  =  (θ₀ − Σⱼ μⱼ·θⱼ/sⱼ) + Σⱼ (θⱼ/sⱼ)·xⱼ

    With μ = 4 and s = 2, the score 1 + 6·(x − 4)/2 is −11 + 3x:

    >>> in_original_units(Vector([1, 6]), Scaler().fit([2, 6]))
    Vector([-11.0, 3.0])
    """
    if scaler is None:
        return theta
    coefficients = Vector([theta_j / s for theta_j, s in zip(theta[1:], scaler.scale_)])
    return Vector([theta[0] - coefficients.dot(scaler.mean_), *coefficients])


def polynomial_features(X: MatrixLike, degree: int) -> list[list[Number]]:
    """Every product of up to ``degree`` features, so that a line can fit a curve.

    The order is x₁, x₂, then x₁², x₁x₂, x₂², and so on. There is no column of ones.

    >>> polynomial_features([[2, 3]], 2)
    [[2, 3, 4, 6, 9]]
    >>> polynomial_features([1, 2, 3], 3)
    [[1, 1, 1], [2, 4, 8], [3, 9, 27]]
    """
    rows, degree = checks.expandable(X, degree)
    products = monomials(len(rows[0]), degree)
    return [
        [finite(prod([x[j] for j in product]), "A feature") for product in products]
        for x in rows
    ]


def monomials(n: int, degree: int) -> list[tuple[int, ...]]:
    """Which of n features each product takes, from 0. So (0, 0, 1) is x₁²x₂.

    >>> monomials(2, degree=2)
    [(0,), (1,), (0, 0), (0, 1), (1, 1)]
    """
    products: list[tuple[int, ...]] = []
    for length in range(1, degree + 1):
        products += combinations_with_replacement(range(n), length)
    return products
