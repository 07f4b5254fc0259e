"""What is given to a model's fit and predict, and to the scores."""

import math
from typing import Any

from ngml._base import inputs
from ngml._base.settings import Classes
from ngml._checks.formulas import in_floats, table
from ngml._checks.kernels import Texts, compares, examples
from ngml.aliases import Examples, MatrixLike, Row, VectorLike
from ngml.errors import DataError, NgmlError


def training_set(
    X: MatrixLike, y: VectorLike, kernel: Any, scale: bool, classes: bool
) -> tuple[Examples, Row]:
    """X in floats, unless it is text for a kernel; and y as floats, or the labels of classes."""
    checked = _examples(X, kernel)
    if scale and isinstance(checked, Texts):
        raise NgmlError("X holds text, which cannot be scaled.", no_scale="use scale=False")
    if scale and kernel is not None and compares(kernel) == "counts":
        cause = f"Scaling makes values negative, and {kernel} compares counts."
        raise NgmlError(cause, no_scale="use scale=False")
    targets = inputs.labels(y) if classes else inputs.floats(inputs.numbers(y, "y"))
    inputs.same_length(checked.rows, targets)
    return checked, targets


def must_be_fitted(learner: object, X: MatrixLike) -> None:
    """It must be fitted, and if its columns had names, those of X must be the same."""
    if not hasattr(learner, "n_features_in_"):
        raise NgmlError(f"This {type(learner).__name__} is not fitted yet.", fit="call fit first")
    inputs.same_names(getattr(learner, "feature_names_in_", None), X)


def new_examples(learner: Any, X: MatrixLike, kernel: Any = None) -> Examples:
    """X for a fitted model or Scaler, in floats. It must have the columns of the training set."""
    must_be_fitted(learner, X)
    checked = _examples(X, kernel)
    n = learner.n_features_in_
    if isinstance(checked, Texts) != (n is None):
        raise DataError("X must be of the kind that the model learned from: text, or numbers.")
    if n is not None:
        inputs.same_width(checked.rows, n)
    return checked


def _examples(X: MatrixLike, kernel: Any) -> Examples:
    return in_floats(table(X) if kernel is None else examples(X, kernel))


def answers(y: VectorLike, predicted: VectorLike, are_numbers: bool = False) -> tuple[Row, Row]:
    """True answers, and a prediction of the same kind for each: labels, or else floats."""
    truths, guesses = (
        inputs.floats(inputs.numbers(given, name)) if are_numbers else inputs.labels(given, name)
        for given, name in [(y, "y"), (predicted, "predicted")]
    )
    inputs.same_length(truths, guesses, ("y", "predicted"))
    inputs.labels([truths[0], guesses[0]], "the pair (y, predicted)")  # "1" is not 1
    return truths, guesses


def classes_of(labels: Row, name: str = "y", most: float = math.inf) -> list[Any]:
    """The labels that occur, sorted. They must be few enough to be classes, and at most `most`."""
    classes = sorted(set(labels))
    if len(classes) == 1:
        raise DataError(
            f"{name} has only one class, {classes[0]!r}, but a classifier needs at least two.",
            add="add examples of another",
        )
    if len(classes) > min(most, max(_few(classes), len(labels) / 2)):
        cause = f"{name} has {len(classes):,} different values in {len(labels):,} rows"
        if isinstance(classes[0], str):
            raise DataError(f"{cause}: too many for classes.", group="group them")
        raise DataError(
            f"{cause}: too many for classes, so it looks continuous.",
            regress="use LinearRegression",
            group="group the values",
        )
    return Classes(classes)


def _few(classes: list[Any]) -> int:
    """Up to so many of these labels are classes, even if each has a single example."""
    if isinstance(classes[0], str):
        return 20
    if any(label % 1 for label in classes):
        return 2
    return 5 if classes[-1] > 100 else 20


def role(model: object) -> str | None:
    """For one of ngml's models, "regressor", "classifier", "clusterer" or None; else "unknown"."""
    return getattr(model, "_kind", "unknown")
