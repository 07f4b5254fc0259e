"""Measures of performance. Estimators score with them, and ngml.selection makes them public."""

import math

from ngml._base import inputs
from ngml._base.arithmetic import mean
from ngml._base.inputs import Array, Row
from ngml.linalg import Matrix


def accuracy(y: Array, predicted: Array) -> float:
    """The share of predictions that are right.

    >>> accuracy(["cat", "cat", "dog", "dog"], ["cat", "dog", "dog", "dog"])
    0.75
    """
    y, predicted = _checked_labels(y, predicted)
    right = sum(1 for truth, guess in zip(y, predicted) if truth == guess)
    return right / len(y)


def confusion_matrix(y: Array, predicted: Array, classes: Array | None = None) -> Matrix:
    """Counts, with a row for each true class and a column for each predicted one.

    The order is that of ``classes``, or else sorted. Here one cat was taken for a dog:

    >>> print(confusion_matrix(["cat", "cat", "dog", "dog"], ["cat", "dog", "dog", "dog"]))
    [1  1]
    [0  2]
    """
    pairs = list(zip(*_checked_labels(y, predicted)))
    seen = sorted({label for pair in pairs for label in pair})
    order = seen if classes is None else inputs.labels(classes, "classes")
    for label in seen:
        inputs.choice(label, "Each label", *order)
    return Matrix([[pairs.count((truth, guess)) for guess in order] for truth in order])


def r_squared(y: Array, predicted: Array) -> float:
    """The share of y's variance that the predictions explain.

        R² = 1 − Σ (y − h)² / Σ (y − mean of y)²

    1 is perfect, 0 is as good as always guessing the mean, and worse is negative. If y is
    constant there is nothing to explain: R² is then 1 for a fit to six digits, and otherwise 0.

    >>> round(r_squared([4, 7, 7, 8], [4.7, 5.9, 7.1, 8.3]), 9)  # 1 − 1.8 / 9
    0.8
    """
    truths = inputs.floats(inputs.numbers(y, "y"))
    guesses = inputs.floats(inputs.numbers(predicted, "predicted"))
    inputs.same_length(truths, guesses, ("y", "predicted"))
    missed, spread = math.dist(truths, guesses), math.dist(truths, [mean(truths)] * len(truths))
    if spread == 0:
        return float(missed <= 1e-6 * math.hypot(*truths))
    return 1 - (missed / spread) * (missed / spread)


def _checked_labels(y: Array, predicted: Array) -> tuple[Row, Row]:
    truths, guesses = inputs.labels(y), inputs.labels(predicted, "predicted")
    inputs.same_length(truths, guesses, ("y", "predicted"))
    inputs.labels([truths[0], guesses[0]], "the pair (y, predicted)")  # "1" is not 1
    return truths, guesses
