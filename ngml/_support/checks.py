"""The line of checks that opens each formula.

Each function takes what a caller gave, and hands back a Vector, a Matrix or a number. What is
already one of those is handed back at once, so a model can call the formulas in a loop.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ngml._base import inputs
from ngml._base.inputs import MatrixLike, Number, VectorLike
from ngml._support.grid import (
    MatrixOrVector,
    as_matrix,
    is_exact,
    is_float,
    made,
    matrix_like,
    read_entries,
    read_rows,
    shaped_like,
    vector_like,
    within_floats,
)
from ngml._support.symbolic import Symbolic
from ngml.errors import NgmlError, ShapeError
from ngml.linalg import Matrix, Vector

MOST_VALUES = 50_000_000  # of polynomial features: about 2 GB of Python floats

number: Callable[[Number, str], Number] = inputs.number

Problem = tuple[Vector, Matrix, Vector]  # θ, X and y
Also = tuple[type, ...]  # what may stand in the place of a number
LETTERS = (Symbolic,)


def vector(values: VectorLike, name: str, also: Also = ()) -> Vector:
    if type(values) is Vector and (is_float(values) or is_exact(values)):
        return values
    return made(Vector, **read_entries(values, name, also))


def table(X: MatrixLike, name: str = "X", also: Also = ()) -> Matrix:
    if type(X) is Matrix and (is_float(X) or is_exact(X)):
        return X
    if type(X) is list and X and type(X[0]) is Vector and _are_alike(X):
        return matrix_like(X[0], [x.entries for x in X])
    return made(Matrix, **read_rows(X, name, also))


def _are_alike(X: list[Any]) -> bool:
    """Are they all Vectors of floats, and of one length?"""
    return all(type(x) is Vector and is_float(x) and x.shape == X[0].shape for x in X)


def in_floats(A: MatrixOrVector) -> MatrixOrVector:
    if is_float(A):
        return A
    if {0, 1}.issuperset(A.entries):  # A table of words has millions. Two floats serve them all.
        return shaped_like(A, [1.0 if entry else 0.0 for entry in A.entries])
    return shaped_like(A, inputs.floats(A.entries))


def float_table(X: MatrixLike) -> Matrix:
    return in_floats(table(X))


def with_ones(X: Matrix) -> Matrix:
    """X with x₀ = 1 in front of each example. X never changes, so it can keep the result."""
    kept: dict[str, Matrix] = vars(X)
    if "_with_ones" not in kept:
        one = (1.0,) if is_float(X) else (1,)
        kept["_with_ones"] = matrix_like(X, [one + x for x in X.rows])
    return kept["_with_ones"]


def score(z: Any) -> Number | Matrix:
    """For the sigmoid. Beyond the range of floats, one score is as good as another."""
    if type(z) is float and math.isfinite(z):
        return z
    return as_matrix(z) if inputs.is_list(z) else max(-1e308, min(number(z, "z"), 1e308))


def weight_for(theta: Vector, X: Matrix, y: Vector, weight: Number) -> Number:
    """λ or C, which floats will make a float."""
    if is_float(theta) or is_float(X) or is_float(y):
        inputs.floats([weight])
    return weight


def lam(value: Number) -> Number:
    checked: Number = inputs.positive(value, "lam", or_zero=True)
    return checked


def example(theta: VectorLike, x: Any, also: Also = ()) -> tuple[Vector, Vector]:
    """θ, and one example with its x₀ = 1."""
    theta = vector(theta, "theta", also)
    is_flat = isinstance(x, Vector | list) or inputs.is_list(x)
    x = vector(x if is_flat else [inputs.number(x, "x", also)], "x", also)
    _theta_fits(theta, len(x.entries), "x is one example")
    return theta, vector_like(x, (1.0 if is_float(x) else 1, *x.entries))


def as_given(theta: VectorLike, X: MatrixLike, y: VectorLike, also: Also = ()) -> Problem:
    """θ, X without a column of ones, and y."""
    theta, X, y = vector(theta, "theta", also), table(X, "X", also), vector(y, "y", also)
    inputs.same_length(X.rows, y.entries)
    _theta_fits(theta, X.shape[1], "X has one example a row")
    return theta, X, y


def labelled(theta: VectorLike, X: MatrixLike, y: VectorLike) -> Problem:
    """The same, with each y an int: 0 or 1."""
    theta, X, y = as_given(theta, X, y)
    if not (is_exact(y) and set(y.entries) <= {0, 1}):
        y = Vector(inputs.zero_one(y.entries))
    return theta, X, y


def regression(
    theta: VectorLike, X: MatrixLike, y: VectorLike, weight: Number
) -> tuple[Vector, Matrix, Vector, Number]:
    theta, X, y = as_given(theta, X, y, LETTERS)
    return theta, with_ones(X), y, weight_for(theta, X, y, lam(weight))


def logistic(
    theta: VectorLike, X: MatrixLike, y: VectorLike, weight: Number
) -> tuple[Vector, Matrix, Vector, Number]:
    theta, X, y = labelled(theta, X, y)
    return in_floats(theta), with_ones(X), y, inputs.floats([lam(weight)])[0]


def svm(
    theta: VectorLike, X: MatrixLike, y: VectorLike, C: Number
) -> tuple[Vector, Matrix, Vector, Number]:
    theta, X, y = labelled(theta, X, y)
    if is_float(X):  # then the cost is a float too, even if no example pays
        theta = in_floats(theta)
    return theta, with_ones(X), y, weight_for(theta, X, y, inputs.positive(C, "C"))


def boundary(theta: VectorLike, x: VectorLike | Number) -> tuple[Vector, Vector]:
    """A θ that has a boundary, and one example with its x₀ = 1."""
    theta, x = example(theta, x)
    if not any(inputs.floats(theta.entries)[1:]):
        raise NgmlError("θ₁ … θₙ are all 0, so there is no boundary to measure from.")
    return theta, within_floats(x)


def curvature(X: MatrixLike, weight: Number) -> tuple[Matrix, float]:
    """X with its ones, and λ, in floats."""
    return with_ones(float_table(X)), inputs.floats([lam(weight)])[0]


def least_squares(
    X: MatrixLike, y: VectorLike, weight: Number, intercept: bool
) -> tuple[Matrix, Vector, Number]:
    X, y, weight = table(X), vector(y, "y"), lam(weight)
    inputs.same_length(X.rows, y.entries)
    return with_ones(X) if intercept else X, y, weight


def in_fractions(X: Matrix, y: Vector, weight: Number) -> tuple[Matrix, Vector, Number]:
    """The same numbers, exactly: every float is a fraction."""
    exact_X = shaped_like(X, list(map(Fraction, X.entries)))
    return exact_X, Vector(map(Fraction, y)), Fraction(weight)


def are_exact(X: Matrix, y: Vector, weight: Number) -> bool:
    return is_exact(X) and is_exact(y) and not isinstance(weight, float)


def polynomial(X: MatrixLike, degree: int) -> tuple[list[list[Any]], int]:
    rows, degree = inputs.rows(X), inputs.count(degree, "degree")
    m, n = len(rows), len(rows[0])
    if (math.comb(n + degree, n) - 1) * max(m, degree) > MOST_VALUES:
        raise ShapeError(
            f"Degree {degree} on {m:,} rows of {n} features makes too many values to hold "
            f"(over {MOST_VALUES:,}).",
            lower_degree="lower the degree",
            kernel="use the Polynomial kernel",
        )
    return rows, degree


def _theta_fits(theta: Vector, n: int, rule: str) -> None:
    if len(theta.entries) != n + 1:
        raise ShapeError(
            f"theta has length {len(theta)}, but with n = {n} features it needs {n + 1}: the "
            f"intercept, then one for each feature. {rule}, without a column of ones."
        )
