"""Preparing features: bring them to one scale, or make new ones from their products."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import prod

from ngml._base.arithmetic import finite, is_constant, mean, standard_deviation
from ngml._base.inputs import MatrixLike, Number
from ngml._base.sharing import shared
from ngml._support import checks, fitting
from ngml._support.examples import MatrixOrExamples
from ngml._support.protocol import Learner
from ngml.linalg import Vector

__all__ = ["Scaler", "polynomial_features"]


@dataclass(eq=False)
class Scaler(Learner):
    """Mean normalisation and feature scaling.

        xⱼ := (xⱼ − μⱼ) / sⱼ

    After ``fit``, ``mean_`` holds each μⱼ and ``scale_`` each sⱼ: the standard
    deviation, with m as its divisor (Octave's ``std`` uses m − 1), or max − min if
    ``by="range"``.

    >>> scaler = Scaler().fit([[1000, 1], [3000, 5]])
    >>> scaler.mean_, scaler.scale_
    ([2000.0, 3.0], [1000.0, 2.0])

    New examples get the μ and s of the training set:

    >>> scaler.transform([[1000, 1], [2500, 3]])
    [[-1.0, -1.0], [0.5, 0.0]]
    """

    by: str = "std"

    def fit(self, X: MatrixLike, y: object = None) -> Scaler:
        """Learn μ and s. A constant column gets s = 1. ``y`` is not used.

        >>> Scaler(by="range").fit([[0.1, 10], [0.1, 20], [0.1, 60]]).scale_
        [1.0, 50.0]
        """
        columns = fitting.scaler_columns(self, X)
        means = [mean(column) for column in columns]
        self.scale_ = [spread(x_j, mu, self.by) for x_j, mu in zip(columns, means)]
        self.mean_ = means
        return self

    def transform(self, X: MatrixLike) -> list[list[float]]:
        """The scaled examples.

        >>> Scaler().fit([2, 6]).transform([2, 4, 8])
        [[-1.0], [0.0], [2.0]]
        """
        X = fitting.scaler_rows(self, X)
        return [
            [(x_j - mu) / s for x_j, mu, s in zip(x, self.mean_, self.scale_)]
            for x in X.rows
        ]

    def fit_transform(self, X: MatrixLike, y: object = None) -> list[list[float]]:
        """Both at once.

        >>> Scaler().fit_transform([2, 6])
        [[-1.0], [1.0]]
        """
        X = fitting.reusable(X)
        return self.fit(X).transform(X)

    def inverse_transform(self, X: MatrixLike) -> list[list[float]]:
        """Back to the original units.

        >>> Scaler().fit([2, 6]).inverse_transform([-1, 2])
        [[2.0], [8.0]]
        """
        X = fitting.scaler_rows(self, X)
        return [
            [x_j * s + mu for x_j, mu, s in zip(x, self.mean_, self.scale_)]
            for x in X.rows
        ]


def spread(column: Sequence[float], mu: float, by: str) -> float:
    """s, for one feature. A constant one must not be divided by 0."""
    if is_constant(column, mu):
        return 1.0
    if by == "range":
        return max(column) - min(column)
    return standard_deviation(column, mu)


def scale_if(
    scale: bool, X: MatrixOrExamples
) -> tuple[MatrixOrExamples, Scaler | None]:
    """A model's training set, scaled if it asks for that; and the scaler, if any."""
    if not scale:
        return X, None
    return shared(fit_and_scale, X)  # fit_and_scale(X), reused for the same X


def fit_and_scale(X: MatrixOrExamples) -> tuple[MatrixOrExamples, Scaler]:
    scaler = Scaler().fit(X)
    return scaled(X, scaler), scaler


def scaled(X: MatrixOrExamples, scaler: Scaler | None) -> MatrixOrExamples:
    """X, scaled like the training set. With no scaler, that is X as it stands."""
    if scaler is None:
        return X
    return type(X)(scaler.transform(X))


def in_original_units(theta: Vector, scaler: Scaler | None) -> Vector:
    """From a θ for scaled features, the θ that gives the same scores on raw ones.

    θ₀ + Σⱼ θⱼ·(xⱼ − μⱼ)/sⱼ  =  (θ₀ − Σⱼ μⱼ·θⱼ/sⱼ) + Σⱼ (θⱼ/sⱼ)·xⱼ
    """
    if scaler is None:
        return theta
    rest = Vector([theta_j / s for theta_j, s in zip(theta[1:], scaler.scale_)])
    return Vector([theta[0] - rest.dot(scaler.mean_), *rest])


def polynomial_features(X: MatrixLike, degree: int) -> list[list[Number]]:
    """Every product of up to ``degree`` features, so that a line can fit a curve.

    The order is x₁, x₂, then x₁², x₁x₂, x₂², and so on. There is no column of ones.

    >>> polynomial_features([[2, 3]], 2)
    [[2, 3, 4, 6, 9]]
    >>> polynomial_features([1, 2, 3], 3)
    [[1, 1, 1], [2, 4, 8], [3, 9, 27]]
    """
    X, degree = checks.polynomial(X, degree)
    products = monomials(len(X[0]), degree)
    return [
        [finite(prod([x[j] for j in product]), "A feature") for product in products]
        for x in X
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
