"""Measures of performance. Estimators score with them, and ngml.selection makes them public."""

import math

from ngml import _inputs
from ngml._inputs import Array, Row
from ngml.features import _mean
from ngml.linalg import Matrix


def accuracy(y: Array, predicted: Array) -> float:
    """The share of predictions that are right.

    >>> accuracy(["cat", "cat", "dog", "dog"], ["cat", "dog", "dog", "dog"])
    0.75
    """
    pairs = _label_pairs(y, predicted)
    return sum(bool(truth == guess) for truth, guess in pairs) / len(pairs)


def confusion_matrix(y: Array, predicted: Array, classes: Array | None = None) -> Matrix:
    """Counts, with a row for each true class and a column for each predicted one.

    The order is that of ``classes``, or else sorted. Here one cat was taken for a dog:

    >>> print(confusion_matrix(["cat", "cat", "dog", "dog"], ["cat", "dog", "dog", "dog"]))
    [1  1]
    [0  2]
    """
    pairs = _label_pairs(y, predicted)
    seen = sorted({label for pair in pairs for label in pair})
    order = seen if classes is None else _inputs.labels(classes, "classes")
    for label in seen:
        _inputs.choice(label, "Each label", *order)
    return Matrix([[pairs.count((truth, guess)) for guess in order] for truth in order])


def r_squared(y: Array, predicted: Array) -> float:
    r"""The share of y's variance that the predictions explain.

    .. math:: R^2 = 1 - \frac{\sum_i (y^{(i)} - h^{(i)})^2}{\sum_i (y^{(i)} - \bar y)^2}

    1 is perfect, 0 is as good as always guessing the mean, and worse is negative. If y is
    constant there is nothing to explain: R² is then 1 for a fit to six digits, and otherwise 0.

    >>> round(r_squared([4, 7, 7, 8], [4.7, 5.9, 7.1, 8.3]), 9)  # 1 − 1.8 / 9
    0.8
    """
    truths = _inputs.floats(_inputs.numbers(y, "y"))
    guesses = _inputs.floats(_inputs.numbers(predicted, "predicted"))
    _inputs.same_length(truths, guesses, ("y", "predicted"))
    missed, spread = math.dist(truths, guesses), math.dist(truths, [_mean(truths)] * len(truths))
    if spread == 0:
        return float(missed <= 1e-6 * math.hypot(*truths))
    return 1 - (missed / spread) * (missed / spread)


def _label_pairs(y: Array, predicted: Array) -> Row:
    truths, guesses = _inputs.labels(y), _inputs.labels(predicted, "predicted")
    _inputs.same_length(truths, guesses, ("y", "predicted"))
    _inputs.labels([truths[0], guesses[0]], "the pair (y, predicted)")  # "1" is not 1
    return list(zip(truths, guesses))
