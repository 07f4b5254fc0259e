"""Preparing features: bring them to one scale, or make new ones from their products."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any

from ngml import _inputs
from ngml._inputs import Array, Number, Rows
from ngml._settings import Settings
from ngml.errors import NgmlError, ShapeError
from ngml.linalg._dot import dot

__all__ = ["Scaler", "polynomial_features"]

_MOST_VALUES = 50_000_000  # about 2 GB of Python floats


@dataclass(eq=False)
class Scaler(Settings):
    r"""Mean normalisation and feature scaling.

    .. math:: x_j := \frac{x_j - \mu_j}{s_j}

    After ``fit``, ``mean_`` holds each μⱼ and ``scale_`` each sⱼ: the standard deviation, with m
    as its divisor (Octave's ``std`` uses m − 1), or max − min if ``by="range"``.

    >>> scaler = Scaler().fit([[1000, 1], [3000, 5]])
    >>> scaler.mean_, scaler.scale_
    ([2000.0, 3.0], [1000.0, 2.0])

    New examples get the μ and s of the training set:

    >>> scaler.transform([[1000, 1], [2500, 3]])
    [[-1.0, -1.0], [0.5, 0.0]]
    """

    by: str = "std"

    def fit(self, X: Array, y: object = None) -> "Scaler":
        """Learn μ and s. A constant column gets s = 1, so it becomes zeros. ``y`` is not used.

        >>> Scaler(by="range").fit([[0.1, 10], [0.1, 20], [0.1, 60]]).scale_
        [1.0, 50.0]
        """
        _inputs.choice(self.by, "by", "std", "range")
        columns = list(zip(*_inputs.float_rows(X)))
        self._names = _inputs.column_names(X)
        self.mean_ = [_mean(column) for column in columns]
        self.scale_ = [_spread(column, mu, self.by) for column, mu in zip(columns, self.mean_)]
        return self

    def transform(self, X: Array) -> list[list[float]]:
        """The scaled examples.

        >>> Scaler().fit([2, 6]).transform([2, 4, 8])
        [[-1.0], [0.0], [2.0]]
        """
        rows = self._checked(X)
        return [[(a - mu) / s for a, mu, s in zip(x, self.mean_, self.scale_)] for x in rows]

    def fit_transform(self, X: Array, y: object = None) -> list[list[float]]:
        """Both at once.

        >>> Scaler().fit_transform([2, 6])
        [[-1.0], [1.0]]
        """
        rows = _inputs.float_rows(X)
        return self.fit(X if _inputs.column_names(X) else rows).transform(rows)

    def inverse_transform(self, X: Array) -> list[list[float]]:
        """Back to the original units.

        >>> Scaler().fit([2, 6]).inverse_transform([-1, 2])
        [[2.0], [8.0]]
        """
        rows = self._checked(X)
        return [[a * s + mu for a, mu, s in zip(x, self.mean_, self.scale_)] for x in rows]

    def _unscale(self, theta: list[float]) -> list[float]:
        """θ₀ + Σ θⱼ (xⱼ − μⱼ) / sⱼ, rewritten as a θ for the raw x."""
        slopes = [theta_j / s for theta_j, s in zip(theta[1:], self.scale_)]
        return [theta[0] - dot(slopes, self.mean_), *slopes]

    def _checked(self, X: Array) -> list[list[float]]:
        if not hasattr(self, "mean_"):
            raise NgmlError("This Scaler is not fitted yet. Call fit(X) first.")
        _inputs.same_names(self._names, X)
        rows = _inputs.float_rows(X)
        _inputs.same_width(rows, len(self.mean_))
        return rows


def _mean(column: Sequence[float]) -> float:
    first = column[0]  # measuring from it makes the mean of a constant column exact
    return first + math.fsum([(a - first) / len(column) for a in column])


def _spread(column: Sequence[float], mu: float, by: str) -> float:
    width = _inputs.finite(max(column) - min(column), "The range of a feature")
    if width <= 2 * math.ulp(mu):  # constant, but for rounding: 0.3 beside 0.1 + 0.2
        return 1.0
    if by == "range":
        return float(width)
    return float(width * math.sqrt(_mean([((a - mu) / width) ** 2 for a in column])))


def polynomial_features(X: Array, degree: int) -> list[list[Number]]:
    """Every product of up to ``degree`` features, so that a linear model can fit a curve.

    The order is x₁, x₂, then x₁², x₁x₂, x₂², and so on. There is no column of ones.

    >>> polynomial_features([[2, 3]], 2)
    [[2, 3, 4, 6, 9]]
    >>> polynomial_features([1, 2, 3], 3)
    [[1, 1, 1], [2, 4, 8], [3, 9, 27]]
    """
    rows = _inputs.rows(X)
    monomials = _monomials(rows, _inputs.count(degree, "degree"))
    return [[_power(x, monomial) for monomial in monomials] for x in rows]


def _monomials(rows: Rows, degree: int) -> list[tuple[int, ...]]:
    """Which features each product takes: (0, 0, 1) is x₁²x₂."""
    n = len(rows[0])
    if (math.comb(n + degree, n) - 1) * max(len(rows), degree) > _MOST_VALUES:
        raise ShapeError(
            f"Degree {degree} on {len(rows):,} rows of {n} features makes too many values to hold "
            f"(over {_MOST_VALUES:,}). Lower the degree, or use the Polynomial kernel."
        )
    return [c for d in range(1, degree + 1) for c in combinations_with_replacement(range(n), d)]


def _power(x: Any, monomial: tuple[int, ...]) -> Any:
    return _inputs.finite(math.prod([x[j] for j in monomial]), "A polynomial feature")
