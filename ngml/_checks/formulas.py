"""The arguments of the formulas: θ, X, y, an example, a score or a setting."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar

from ngml._base import inputs
from ngml._base.arithmetic import exact_bits, is_float
from ngml._base.settings import RULES
from ngml.aliases import Example, MatrixLike, Number, Row, Rows, VectorLike
from ngml.errors import DataError, ShapeError
from ngml.linalg import Matrix, Vector
from ngml.linalg.matrix import as_matrix

MAX_VALUES = 50_000_000  # of polynomial features: about 2 GB of Python floats


class Theta(tuple[Any, ...]):
    """A θ that has been checked, together with the examples that it will meet."""


Same = TypeVar("Same", bound=Matrix)

number: Callable[[Any, str], Number] = inputs.number


def setting(**named: Any) -> Any:
    """One setting, checked by the rule for its name, as in setting(C=10)."""
    ((name, value),) = named.items()
    return RULES[name](value, name)


def vector(values: Any, name: str) -> Vector:
    """A Vector. A bare number is one entry."""
    if type(values) is Vector:
        return values
    return Vector(values if inputs.is_list(values) else [values], name=name)


def table(X: MatrixLike, name: str = "X") -> Matrix:
    return X if type(X) is Matrix else Matrix(X, name=name)


def data(X: MatrixLike, y: VectorLike) -> tuple[Matrix, Vector]:
    """Examples, and an answer for each."""
    X = table(X)
    y = y if type(y) is Vector else Vector(y, name="y")  # A bare number will not do here.
    inputs.same_length(X.rows, y.entries)
    return X, y


def matrices(
    theta: VectorLike, X: MatrixLike, y: VectorLike, classes: bool = False, **weight: Number
) -> tuple[Vector, Matrix, Vector, Number]:
    """The arguments of a cost: θ, X without its ones, y, and either lam or C.

    With ``classes``, each y is 0 or 1.
    """
    theta = vector(theta, "theta")
    X, y = data(X, y)
    if len(theta.entries) != len(X.rows[0]) + 1:
        raise _misfit(theta, X.rows[0], "X has one example a row")
    if classes:
        y = zero_one(y)
    if is_float(theta) or is_float(X) or is_float(y):
        theta, X = _like_floats(theta), _like_floats(X)
        if not classes:
            y = _like_floats(y)
    return theta, X, y, setting(**weight)


def problem(
    theta: VectorLike, X: MatrixLike, y: VectorLike, lam: Number, classes: bool = False
) -> tuple[Row, Rows, Row, Number]:
    """The arguments of a regression's cost, as tuples. With ``classes``, each y is 0 or 1."""
    if classes:  # A probability is a float.
        theta = in_floats(vector(theta, "theta"))
    theta, X, y, lam = matrices(theta, X, y, classes, lam=lam)
    return Theta(theta.entries), X.rows, y.entries, lam


def example(theta: VectorLike, x: Example) -> tuple[Row, Row]:
    """The arguments of a hypothesis, as tuples: θ, and one example without its x₀."""
    if type(theta) is Theta and type(x) is tuple and len(theta) == len(x) + 1:
        return theta, x
    theta, x = vector(theta, "theta"), vector(x, "x")
    if len(theta.entries) != len(x.entries) + 1:
        raise _misfit(theta, x.entries, "x is one example")
    if is_float(theta) != is_float(x):
        theta, x = _like_floats(theta), _like_floats(x)
    return theta.entries, x.entries


def _like_floats(A: Same) -> Same:
    """One float makes all numbers floats, even a cost of 0. Symbols stay as they are."""
    return A if is_float(A) else A * 1.0


def _misfit(theta: Vector, x: Row, rule: str) -> ShapeError:
    return ShapeError(
        f"theta has length {len(theta)}, but with n = {len(x)} features it needs {len(x) + 1}: the "
        f"intercept, then one for each feature. {rule}, without a column of ones."
    )


def zero_one(y: Vector) -> Vector:
    """Labels as the ints 0 and 1. They may come as floats, or as −1 and +1."""
    if not is_float(y) and {0, 1}.issuperset(y.entries):
        return y
    return Vector(inputs.zero_one(inputs.numbers(y.entries, "y")))


def score(z: Any) -> float | Matrix:
    """A float, or a Matrix of them. Beyond the range of floats, one is as good as another."""
    if type(z) is float and math.isfinite(z):
        return z
    if inputs.is_list(z):
        return as_matrix(z)
    return float(max(-1e308, min(number(z, "z"), 1e308)))


def probability(h: float) -> None:
    """The log loss takes the logarithms of h and of 1 − h, so both must be above 0."""
    if not 0 < h < 1:
        raise DataError(
            f"The hypothesis gave h = {h}, but the log loss needs a probability between 0 and 1.",
            sigmoid="if you have changed the hypothesis, see that it ends in the sigmoid",
        )


def expandable(X: MatrixLike, degree: int) -> tuple[Rows, int]:
    """Rows and a degree whose polynomial features will fit in memory."""
    rows, degree = inputs.rows(X), setting(degree=degree)
    m, n = len(rows), len(rows[0])
    if (math.comb(n + degree, n) - 1) * max(m, degree) > MAX_VALUES:
        raise ShapeError(
            f"Degree {degree} on {m:,} rows of {n} features makes too many values to hold "
            f"(over {MAX_VALUES:,}).",
            lower_degree="lower the degree",
            kernel="use the Polynomial kernel",
        )
    return rows, degree


def in_floats(A: Same) -> Same:
    """A matrix in floats. Texts stay as they are."""
    if not isinstance(A, Matrix) or is_float(A):
        return A
    if all(map({0, 1}.issuperset, A.rows)):  # A table of words has millions. Two floats serve all.
        return type(A)([[1.0 if a else 0.0 for a in row] for row in A.rows])
    return type(A)(list(map(inputs.floats, A.rows)))


def longest_fraction(X: Matrix) -> int:
    """How many bits the longest entry takes as a fraction. Symbols are refused."""
    return max(exact_bits(Fraction(a)) for a in set(inputs.numbers(X.entries, "X")))


def are_exact(X: Matrix, y: Vector, lam: Number) -> bool:
    return not (is_float(X) or is_float(y) or isinstance(lam, float))
