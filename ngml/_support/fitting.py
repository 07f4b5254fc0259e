"""What each ``fit`` and ``predict`` does before and after the maths."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from ngml._base import inputs
from ngml._base.advice import advising
from ngml._base.inputs import Array, MatrixLike, Row, VectorLike
from ngml._base.settings import Classes, checked_settings
from ngml._base.sharing import sharing
from ngml._support import checks, examples
from ngml.errors import DataError, NgmlError
from ngml.linalg import Matrix, Vector


@contextmanager
def all_or_nothing(model: Any) -> Iterator[None]:
    """The block of a fit. The model forgets what it knew, and gets it back if the block fails."""
    before = dict(vars(model))
    for name in before:
        if name.endswith("_"):
            delattr(model, name)
    try:
        with advising(lambda: _wordings(model)), sharing():
            yield
    except BaseException:
        vars(model).clear()
        vars(model).update(before)
        raise


def _wordings(model: Any) -> dict[str, str | None]:
    """A model's gradient is right, and it scales by a setting: unless it does so, or cannot."""
    cannot_scale = vars(model).get("n_features_in_") is None or examples.takes_counts(model)
    is_no_remedy = cannot_scale or getattr(model, "scale", True)
    scale = None if is_no_remedy else "scale the features (scale=True)"
    return {"scale": scale, "check_gradient": None}


def training_set(model: Any, X: MatrixLike, y: VectorLike) -> tuple[Matrix, Vector]:
    """X in floats, and y. A classifier's y holds the number of each class in ``classes_``."""
    checked = checks.float_table(X)
    begin(model, X, n=checked.shape[1])
    return checked, answers(model, y, checked.rows)


def begin(model: Any, X: Array, n: int | None) -> None:
    """Check the settings, and note the columns that new examples must have. n is None for text."""
    model._names, model.n_features_in_ = inputs.column_names(X), n
    checked_settings(model)


def answers(model: Any, y: VectorLike, X: Row) -> Vector:
    if model._kind == "regressor":
        y = checks.in_floats(checks.vector(y, "y"))
        inputs.same_length(X, y.entries)
        return y
    labels = inputs.labels(y)
    inputs.same_length(X, labels)
    model.classes_, model._counts = classes_of(labels), Counter(labels)
    number = {label: k for k, label in enumerate(model.classes_)}
    return Vector([number[label] for label in labels])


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


def must_be_fitted(model: Any, X: Array) -> None:
    """And on columns with the names that X has."""
    if "n_features_in_" not in vars(model):
        raise NgmlError(f"This {type(model).__name__} is not fitted yet.", fit="call fit first")
    inputs.same_names(model._names, X)


def new_examples(model: Any, X: MatrixLike) -> Any:
    """X for a fitted model, checked against its training set: a Matrix, or a kernel's Examples."""
    must_be_fitted(model, X)
    if "kernel_" not in vars(model):
        X = checks.float_table(X)
        inputs.same_width(X.rows, model.n_features_in_)
        return X
    X = examples.in_floats(examples.for_kernel(model.kernel_, X))
    if X.are_texts != (model.n_features_in_ is None):
        raise DataError("X must be of the kind that the model learned from: text, or numbers.")
    if not X.are_texts:
        inputs.same_width(X.plain, model.n_features_in_)
    return X


def scaler_columns(scaler: Any, X: MatrixLike) -> list[Row]:
    """The columns that a Scaler is to learn from."""
    inputs.choice(scaler.by, "by", "std", "range")
    columns: list[Row] = list(zip(*checks.float_table(X).rows))
    scaler._names = inputs.column_names(X)
    return columns


def scaler_rows(scaler: Any, X: MatrixLike) -> Matrix:
    """The rows that a Scaler is to transform."""
    if not hasattr(scaler, "mean_"):
        raise NgmlError("This Scaler is not fitted yet.", fit="call fit(X) first")
    inputs.same_names(scaler._names, X)
    X = checks.float_table(X)
    inputs.same_width(X.rows, len(scaler.mean_))
    return X


def reusable(X: MatrixLike) -> MatrixLike:
    """X in a form that can be read twice, as an iterator cannot, and that keeps any names."""
    return X if inputs.column_names(X) else checks.float_table(X)


def gather_results(model: Any, X: Any) -> None:
    """One-vs-all's gap is the worst of its models', and its support vectors are all of theirs."""
    parts = model.models_
    model.scaler_ = parts[0].scaler_
    for part in parts:
        part._names = model._names
    if "gap_" in vars(parts[0]):
        model.gap_ = max(part.gap_ for part in parts)
        model.support_ = sorted({i for part in parts for i in part.support_})
    if "support_vectors_" in vars(parts[0]):
        model.support_vectors_ = X.at(model.support_).tolist()


def highest(model: Any, scores: Row) -> int:
    """The number of the class with the highest score; in a tie, of the commonest.

    SVMs that give up on a class all score −1. Then rounding error must not decide.
    """
    best = max(scores)
    tied = [k for k, z in enumerate(scores) if math.isclose(z, best, rel_tol=1e-6)]
    return max(tied, key=lambda k: model._counts[model.classes_[k]])


def renamed(model: Any, names: dict[Any, str]) -> Any:
    """The same fitted classifier, with other names for its classes."""
    other = copy(model)
    other.classes_ = [names[label] for label in model.classes_]
    other._counts = {names[label]: count for label, count in model._counts.items()}
    return other


def role(model: object) -> str | None:
    """For one of ngml's models, "regressor", "classifier", "clusterer" or None; else "unknown"."""
    return getattr(model, "_kind", "unknown")
