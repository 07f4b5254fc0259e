"""From what a caller brings to a Matrix, a Vector or a number, or an error that says what is wrong.

What is already checked is handed back at once, so a model can call the formulas in a loop.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar

from ngml._base import inputs
from ngml._base.advice import takes_counts
from ngml._base.arithmetic import exact_bits
from ngml._base.settings import RULES, Classes, our_settings
from ngml.aliases import Example, Examples, MatrixLike, Number, Row, Rows, VectorLike
from ngml.errors import DataError, NgmlError, ShapeError
from ngml.linalg import Cholesky, Matrix, Vector, cross_products
from ngml.linalg.arithmetic import finite
from ngml.linalg.letters import Expression
from ngml.linalg.matrix import as_matrix

MAX_VALUES = 50_000_000  # of polynomial features: about 2 GB of Python floats


class Texts(tuple[str, ...]):
    """Examples that are texts. They stand where a Matrix of examples would."""

    @property
    def rows(self) -> "Texts":
        return self

    @property
    def shape(self) -> tuple[int, None]:
        return len(self), None

    def tolist(self) -> list[str]:
        return list(self)


class Theta(tuple[Any, ...]):
    """A θ that has been checked, together with the examples that it will meet."""


Same = TypeVar("Same", bound=Matrix)

number: Callable[[Any, str], Number] = inputs.number


def setting(**named: Any) -> Any:
    """One setting, checked by the rule for its name, as in setting(C=10)."""
    ((name, value),) = named.items()
    if name == "lam" and type(value) in (int, float) and 0 <= value < 1e300:
        return value  # Each step of descent comes here twice.
    return RULES[name](value, name)


def vector(values: Any, name: str) -> Vector:
    """A Vector. A bare number is one entry."""
    if type(values) is Vector:
        return values
    is_list = type(values) is list or inputs.is_list(values)
    return Vector(values if is_list else [values], name=name)


def table(X: MatrixLike, name: str = "X") -> Matrix:
    return X if type(X) is Matrix else Matrix(X, name=name)


def data(X: MatrixLike, y: VectorLike) -> tuple[Matrix, Vector]:
    """Examples, and an answer for each."""
    X = X if type(X) is Matrix else Matrix(X, name="X")
    y = y if type(y) is Vector else Vector(y, name="y")
    if len(X.rows) != len(y.entries):
        inputs.same_length(X.rows, y.entries)
    return X, y


def matrices(
    theta: VectorLike, X: MatrixLike, y: VectorLike, classes: bool = False, **weight: Number
) -> tuple[Vector, Matrix, Vector, Number]:
    """The arguments of a cost: θ, X without its ones, y, and either lam or C.

    With ``classes``, each y is 0 or 1.
    """
    theta, (X, y) = vector(theta, "theta"), data(X, y)
    if len(theta.entries) != len(X.rows[0]) + 1:
        raise _misfit(theta, X.rows[0], "X has one example a row")
    y = zero_one(y) if classes else y
    if float in (type(theta.entries[0]), type(X.rows[0][0]), type(y.entries[0])):
        theta, X, y = _like_floats(theta), _like_floats(X), y if classes else _like_floats(y)
    return theta, X, y, setting(**weight)


def problem(
    theta: VectorLike, X: MatrixLike, y: VectorLike, lam: Number, classes: bool = False
) -> tuple[Row, Rows, Row, Number]:
    """The arguments of a regression's cost, as tuples. With ``classes``, each y is 0 or 1."""
    theta = in_floats(vector(theta, "theta")) if classes else theta  # A probability is a float.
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


def answers(y: VectorLike, predicted: VectorLike, are_numbers: bool = False) -> tuple[Row, Row]:
    """True answers, and a prediction of the same kind for each: labels, or else floats."""
    truths, guesses = (
        inputs.floats(inputs.numbers(given, name)) if are_numbers else inputs.labels(given, name)
        for given, name in [(y, "y"), (predicted, "predicted")]
    )
    inputs.same_length(truths, guesses, ("y", "predicted"))
    inputs.labels([truths[0], guesses[0]], "the pair (y, predicted)")  # "1" is not 1
    return truths, guesses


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


def is_float(A: Matrix) -> bool:
    return type(A.entries[0] if isinstance(A, Vector) else A.rows[0][0]) is float


def in_floats(A: Same) -> Same:
    """A matrix in floats. Texts stay as they are."""
    if isinstance(A, Texts) or is_float(A):
        return A
    if all(map({0, 1}.issuperset, A.rows)):  # A table of words has millions. Two floats serve all.
        return type(A)([[1.0 if a else 0.0 for a in row] for row in A.rows])
    return type(A)(list(map(inputs.floats, A.rows)))


def are_exact(X: Matrix, y: Vector, lam: Number) -> bool:
    return not (is_float(X) or is_float(y) or isinstance(lam, float))


def needs_solver(X: Matrix, lam: Number, L: Matrix) -> bool:
    """Is the table too large for fractions, or its numbers too long, or XᵀX nearly singular?"""
    m, n = X.shape
    if n > 13 or m * n * n > 64_000:
        return True
    if max(exact_bits(Fraction(a)) for a in set(inputs.numbers(X.entries, "X"))) > 200:
        return True
    return not Cholesky((lam * L + cross_products(X.T.rows)).rows, 1e-12).positive_definite


# Kernels, whose examples may be texts.


def compares(kernel: Any) -> str:
    """What a kernel takes: "numbers", "counts" or "texts". A function may take "anything"."""
    if isinstance(kernel, type) or not callable(kernel):
        raise NgmlError(
            "kernel must be an object such as kernels.Gaussian(sigma=1), with its brackets, or a "
            f"function k(x, l), but it is {kernel!r}.",
            subclass="for a class of your own, inherit from kernels.Kernel",
        )
    return getattr(kernel, "compares", "anything")


def examples(X: MatrixLike, kernel: Any, name: str = "X") -> Examples:
    """Examples of a kind that this kernel compares."""
    kind = compares(kernel)
    if kind == "texts":
        return X if type(X) is Texts else _texts(X, name)
    if kind == "anything" and type(X) not in (Matrix, Texts):
        X = inputs.rows_or_texts(X, name)
        X = Texts(X) if isinstance(X[0], str) else X
    if kind == "anything" and type(X) is Texts:
        return X
    X = table(X, name)
    if kind == "counts" and min(map(min, X.rows)) < 0:
        i, x = next((i, x) for i, x in enumerate(X.rows, 1) if min(x) < 0)
        where, place = inputs.cell(i, x.index(min(x)) + 1, name)
        cause = f"{where} is {min(x)}, but {kernel} compares counts, which cannot be negative."
        raise DataError(cause, kernel="use another kernel", **place)
    return X


def _texts(X: MatrixLike, name: str) -> Texts:
    texts = inputs.flat(X, name)
    for i, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise DataError(
                f"Row {i} of {name} is {text!r}, but the String kernel compares text.",
                convert="give one str for each example",
            )
    return Texts(texts)


def with_landmarks(x: Example, landmarks: MatrixLike, kernel: Any) -> tuple[Row, Rows]:
    """An example and landmarks that the kernel can compare, as plain tuples or texts."""
    (x,), rows = examples([x], kernel, "x").rows, examples(landmarks, kernel, "the landmarks").rows
    if isinstance(x, str) != isinstance(rows[0], str):
        raise DataError("A kernel cannot compare text with numbers.", convert="give both alike")
    if not isinstance(x, str) and len(x) != len(rows[0]):
        raise ShapeError(
            f"An example has {len(x)} features and a landmark has {len(rows[0])}, but they must "
            "match. Landmarks go one to a row, like X."
        )
    return x, rows


def kernel_values(function: Callable[..., Any], *arguments: Any) -> list[Number]:
    """What the function returns for these arguments, which must be a list of finite numbers."""
    try:
        values: list[Any] = function(*arguments)
    except OverflowError:
        return [finite(math.inf, "A step of the kernel's formula")]
    try:
        if type(total := sum(values)) is float and math.isfinite(total):
            return values
    except (TypeError, OverflowError):
        pass  # The next line says which value is at fault.
    return list(map(finite, inputs.numbers(values, "the kernel's values", (Expression,))))


# Models.


def training_set(model: Any, X: MatrixLike, y: VectorLike) -> tuple[Examples, Row]:
    """X in floats, unless it is text for a kernel; and y as floats, or a classifier's labels."""
    kernel = getattr(model, "kernel", None)
    has_kernel = callable(kernel) or any(f.name == "kernel" for f in our_settings(model))
    X = in_floats(examples(X, kernel) if has_kernel else table(X))
    if model.scale and isinstance(X, Texts):
        raise NgmlError("X holds text, which cannot be scaled.", no_scale="use scale=False")
    if model.scale and takes_counts(model):
        cause = f"Scaling makes values negative, and {kernel} compares counts."
        raise NgmlError(cause, no_scale="use scale=False")
    y = inputs.labels(y) if role(model) == "classifier" else inputs.floats(inputs.numbers(y, "y"))
    inputs.same_length(X.rows, y)
    return X, y


def must_be_fitted(model: Any, X: MatrixLike) -> None:
    """The model must be fitted, and if its columns had names, those of X must be the same."""
    if not hasattr(model, "n_features_in_"):
        raise NgmlError(f"This {type(model).__name__} is not fitted yet.", fit="call fit first")
    inputs.same_names(getattr(model, "feature_names_in_", None), X)


def new_examples(model: Any, X: MatrixLike) -> Examples:
    """X for a fitted model, in floats. It must have the columns of the training set."""
    must_be_fitted(model, X)
    kernel = vars(model).get("kernel_")
    checked = in_floats(table(X) if kernel is None else examples(X, kernel))
    if isinstance(checked, Texts) != (model.n_features_in_ is None):
        raise DataError("X must be of the kind that the model learned from: text, or numbers.")
    if model.n_features_in_:
        inputs.same_width(checked.rows, model.n_features_in_)
    return checked


def classes_of(labels: Row, name: str = "y", most: float = math.inf) -> list[Any]:
    """The labels that occur, sorted. They must be few enough to be classes, and at most `most`."""
    classes = sorted(set(labels))
    if len(classes) == 1:
        raise DataError(
            f"{name} has only one class, {classes[0]!r}, but a classifier needs at least two.",
            add="add examples of another",
        )
    is_text, few = isinstance(classes[0], str), 20  # so few may each have a single example
    if not is_text:
        few = 2 if any(label % 1 for label in classes) else 5 if classes[-1] > 100 else 20
    if len(classes) > min(most, max(few, len(labels) / 2)):
        cause = f"{name} has {len(classes):,} different values in {len(labels):,} rows"
        if is_text:
            raise DataError(f"{cause}: too many for classes.", group="group them")
        raise DataError(
            f"{cause}: too many for classes, so it looks continuous.",
            regress="use LinearRegression",
            group="group the values",
        )
    return Classes(classes)


def are_feasible(weights: Row, y: Row, C: float) -> bool:
    """Are an SVM's weights within their limits, and is their sum 0, but for rounding?"""
    multipliers = [w_i if y_i == 1 else -w_i for w_i, y_i in zip(weights, y)]
    excess = max(abs(math.fsum(weights)), -min(multipliers), max(multipliers) - C)
    return bool(excess <= 1e-11 * max(map(abs, weights)))


def role(model: object) -> str | None:
    """For one of ngml's models, "regressor", "classifier", "clusterer" or None; else "unknown"."""
    return getattr(model, "_kind", "unknown")
