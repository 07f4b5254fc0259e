"""Holding examples out, to score a model on what it has not seen."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from ngml._base import inputs
from ngml.aliases import Array, Row
from ngml.errors import DataError, NgmlError
from ngml.estimator import Classifier, Estimator

Parts = tuple[list[Any], list[Any], list[Any], list[Any]]  # X_train, X_test, y_train, y_test
Validation = tuple[Array, Array] | None  # X_val, y_val


class NamedRow(list[Any]):
    """A row of a DataFrame, as a list. It takes its columns' names into any part or slice of X."""

    def __init__(self, values: Row, names: Row = ()) -> None:
        super().__init__(values)
        self.names = names

    @property
    def columns(self) -> Row:
        """The names hold until the caller adds a feature or removes one."""
        return self.names if len(self.names) == len(self) else ()


def split(
    X: Array, y: Array, *, test_fraction: float = 0.25, seed: int = 0, stratify: bool | None = None
) -> Parts:
    """Shuffle, and return ``X_train, X_test, y_train, y_test``.

    With ``stratify``, both parts get each class in proportion, and the training part gets at least
    one of each. None means: stratify, unless y is many different numbers, as in regression.

    The parts are lists. A DataFrame's rows remember the names of its columns, so that a model
    fitted on them refuses a table with other columns, or with the same in another order.

    >>> X_train, X_test, y_train, y_test = split(range(12), ["a"] * 8 + ["b"] * 4)
    >>> len(X_train), sorted(y_test)
    (9, ['a', 'a', 'b'])
    """
    X, y = examples(X, y)
    if inputs.positive(test_fraction, "test_fraction") >= 1:
        raise NgmlError(f"test_fraction must be below 1, but it is {test_fraction}.")
    if stratify is None:
        stratify = isinstance(y[0], str) or len(set(y)) <= min(max(3, len(y) / 4), len(y) - 1)
    if not isinstance(stratify, bool):
        raise NgmlError("stratify must be True, False or None. The classes are taken from y.")
    order = interleaved(y, seed, stratify)
    least = len(set(y)) if stratify else 1
    if len(y) <= least:
        raise DataError(f"With only {len(y)} examples, none can be held out. Give more.")
    kept = min(max(len(y) - round(test_fraction * len(y)), least), len(y) - 1)
    return parts(X, y, order[:kept], order[kept:])


@dataclass(frozen=True)
class CrossValidation:
    """The ``scores`` of the folds, and their ``mean``.

    >>> CrossValidation([0.5, 1.0]).mean
    0.75
    """

    scores: list[float]

    @property
    def mean(self) -> float:
        return fmean(self.scores)


def cross_validate(
    model: Estimator, X: Array, y: Array, *, folds: int = 5, seed: int = 0
) -> CrossValidation:
    """k-fold cross-validation: score a copy of the model on each fold, after fitting on the rest.

    A classifier's folds are stratified. A model that scales does so inside each fit, and so learns
    nothing from the fold that is held out.

    >>> from ngml import LinearSVM
    >>> cross_validate(LinearSVM(), [1, 2, 3, 7, 8, 9], [0, 0, 0, 1, 1, 1], folds=3).scores
    [1.0, 1.0, 1.0]
    """
    scores = []
    for X_train, X_test, y_train, y_test in each_fold(model, X, y, folds, seed):
        fitted = copy(model).fit(X_train, y_train)
        scores.append(fitted.score(X_test, y_test))
    return CrossValidation(scores)


def copy(model: Any, **changes: Any) -> Any:
    """An unfitted model with the same settings, so that the caller's is never changed."""
    if not isinstance(model, Estimator):
        raise NgmlError(f"Expected a model such as LinearSVM(), with its brackets: got {model!r}.")
    return replace(model).set_params(**changes)


def examples(X: Array, y: Array) -> tuple[list[Any], list[Any]]:
    """X and y as lists. They are checked whole, so that an error names the caller's row."""
    given, answers = inputs.as_list(X, "X"), inputs.labels(y)
    inputs.same_length(given, answers)
    checked = inputs.rows_or_texts(given)
    if not inputs.is_list(given[0]):  # a flat list stays flat
        return given, answers
    if isinstance(checked[0], str):
        return checked, answers
    names = inputs.column_names(X) or inputs.column_names(given)
    return [NamedRow(x, names) if names else list(x) for x in checked], answers


def held_out(
    model: Estimator, X: Array, y: Array, validation: Validation, folds: int, seed: int
) -> list[Parts]:
    """The folds; or, with a validation set, that set as the only one."""
    if validation is None:
        return each_fold(model, X, y, folds, seed)
    if not isinstance(validation, tuple | list) or len(validation) != 2:
        raise NgmlError("validation must be a pair: (X_val, y_val).")
    (X, y), (X_val, y_val) = examples(X, y), examples(*validation)
    return [(X, X_val, y, y_val)]


def k_folds(
    y: Array, folds: int = 5, *, seed: int = 0, stratify: bool = False, groups: Array | None = None
) -> list[tuple[list[int], list[int]]]:
    """The row numbers of k-fold cross-validation: for each fold, those to train on and to hold out.

    The rows are shuffled and dealt like cards; with ``stratify``, one class after the other. Rows
    with the same entry in ``groups``, such as copies of one example, go to the same fold.

    >>> sorted(sorted(held) for _, held in k_folds(range(6), 3, groups=[7, 7, 7, 8, 8, 9]))
    [[0, 1, 2], [3, 4], [5]]
    """
    y = inputs.labels(y)
    groups = range(len(y)) if groups is None else inputs.labels(groups, "groups")
    inputs.same_length(groups, y, ("groups", "y"))
    order, sizes = interleaved(y, seed, stratify=False), Counter(groups)
    if inputs.count(folds, "folds", least=2) > len(sizes):
        raise DataError(f"{folds} folds need {folds} examples, but there are {len(sizes)}.")
    if stratify:
        order.sort(key=y.__getitem__)
    dealt = [0] * folds
    fold_of = {}
    for group in dict.fromkeys(groups[i] for i in order):
        fold_of[group] = dealt.index(min(dealt))
        dealt[fold_of[group]] += sizes[group]
    return [
        (
            [i for i in order if fold_of[groups[i]] != k],
            [i for i in order if fold_of[groups[i]] == k],
        )
        for k in range(folds)
    ]


def each_fold(model: Estimator, X: Array, y: Array, folds: int, seed: int) -> list[Parts]:
    """The examples of each of k_folds, if every fold can be scored."""
    (X, y), classes = examples(X, y), isinstance(model, Classifier)
    dealt = k_folds(y, folds, seed=seed, stratify=classes)
    if not classes and 2 * folds > len(y):  # R² needs two
        raise DataError(f"{folds} folds need {2 * folds} examples, but there are {len(y)}.")
    label, size = Counter(y).most_common()[-1]
    if classes and size == 1:
        raise DataError(
            f"The class {label!r} has one example, so no model can both learn it and be "
            "tested on it. Add more, or drop that row."
        )
    return [parts(X, y, train, held) for train, held in dealt]


def parts(X: Row, y: Row, train: list[int], test: list[int]) -> Parts:
    return [X[i] for i in train], [X[i] for i in test], [y[i] for i in train], [y[i] for i in test]


def interleaved(y: Row, seed: int, stratify: bool) -> list[int]:
    """The rows, shuffled. If stratified: one of each class first, then all classes in step."""
    generator = random.Random(inputs.count(seed, "seed", least=0))
    # Python promises the same random() in every version. It makes no such promise for shuffle().
    order = sorted(range(len(y)), key=lambda _: generator.random())
    if not stratify:
        return order
    sizes = Counter(y)
    seen = Counter[Any]()
    progress = {}
    for i in order:
        progress[i] = (seen[y[i]] + 0.5) / sizes[y[i]] if seen[y[i]] else 0
        seen[y[i]] += 1
    return sorted(order, key=progress.__getitem__)
