"""What the figures are given: examples, and a model in any of its forms."""

from collections.abc import Mapping
from typing import Any

from ngml import _checks as checks
from ngml import regression
from ngml._base import inputs
from ngml.aliases import Array, Row, Rows
from ngml.errors import NgmlError, ShapeError
from ngml.estimator import Estimator
from ngml.features import polynomial_features


def with_numbers(X: Array, y: Array) -> tuple[Rows, Row]:
    rows, answers = inputs.float_rows(X), inputs.floats(inputs.numbers(y, "y"))
    inputs.same_length(rows, answers)
    return rows, answers


def with_labels(X: Array, y: Array) -> tuple[Rows, Row]:
    rows, labels = inputs.float_rows(X), inputs.labels(y)
    inputs.same_length(rows, labels)
    return rows, labels


def several(given: Any, label: str) -> Mapping[Any, Any]:
    """A dict from labels to the things to draw. One thing alone gets this label."""
    named = given if isinstance(given, Mapping) else {label: given}
    if not 1 <= len(named) <= 28:
        raise NgmlError(f"A figure can tell 1 to 28 lines apart, but it was given {len(named)}.")
    return named


def check_columns(model: Any, X: Array, n: int, degree: int = 1) -> None:
    """The model will see only plain rows, so compare X's n columns with its own here."""
    if inputs.count(degree, "degree") > 1:
        return  # Polynomial features have no names.
    if (getattr(model, "n_features_in_", None) or 0) > n:
        cause = f"The model has {model.n_features_in_} features, but X has {n}."
        raise ShapeError(cause, match="give them all", degree="give degree, if they are polynomial")
    if isinstance(model, Estimator) and inputs.column_names(X):
        checks.must_be_fitted(model, X)
    inputs.same_names(list(getattr(model, "feature_names_in_", [])), X)  # scikit-learn's


def mapped(X: Rows, degree: int) -> Rows:
    return X if degree == 1 else polynomial_features(X, degree)


def outputs(model: Any, X: Rows) -> Any:
    """What a fitted model, a function or a θ makes of each row."""
    if hasattr(model, "predict"):
        return model.predict(X)
    if callable(model):
        return [_call(model, list(x)) for x in X]
    return [regression.hypothesis(model, x) for x in X]


def _call(function: Any, x: list[float]) -> Any:
    advice = f"The function is given a list, such as {x}, so write x[0] for the first feature."
    try:
        h = function(x)
    except TypeError as error:
        raise NgmlError(f"{advice} It raised TypeError: {error}") from error
    if isinstance(h, list) and len(h) != 1:  # 2 * x repeats a list
        raise NgmlError(f"{advice} It returned {h}, and not one number.")
    return h
