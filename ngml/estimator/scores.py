"""Measures of how well predictions match the true answers.

The reasons are in the chapter "Choosing a model".
"""

from math import dist, hypot

from ngml import _checks as checks
from ngml.aliases import VectorLike
from ngml.errors import NgmlError
from ngml.features import mean
from ngml.linalg import Matrix


def accuracy(y: VectorLike, predicted: VectorLike) -> float:
    """The fraction of predictions that are right.

    >>> accuracy(["cat", "cat", "dog", "dog"], ["cat", "dog", "dog", "dog"])
    0.75
    """
    y, predicted = checks.answers(y, predicted)
    right = sum(1 for truth, guess in zip(y, predicted) if truth == guess)
    return right / len(y)


def confusion_matrix(
    y: VectorLike, predicted: VectorLike, classes: VectorLike | None = None
) -> Matrix:
    """Counts, with a row for each true class and a column for each predicted one.

    The order is that of ``classes``, or else sorted. Here one cat was taken for a dog:

    >>> y, predicted = ["cat", "cat", "dog", "dog"], ["cat", "dog", "dog", "dog"]
    >>> print(confusion_matrix(y, predicted))
    [1  1]
    [0  2]
    >>> confusion_matrix(y, predicted, classes=["dog", "cat", "owl"]).rows
    ((2, 0, 0), (1, 1, 0), (0, 0, 0))
    """
    y, predicted = checks.answers(y, predicted)
    pairs, seen = list(zip(y, predicted)), sorted({*y, *predicted})
    order = seen if classes is None else list(classes)
    if not set(seen) <= set(order):
        raise NgmlError(f"Each label must be one of {order}, but there are {seen}.")
    return Matrix([[pairs.count((truth, guess)) for guess in order] for truth in order])


def r_squared(y: VectorLike, predicted: VectorLike) -> float:
    """R², the fraction of y's variance that the predictions h explain.

        R² = 1 − Σ (y − h)² / Σ (y − mean of y)²

    1 is perfect, 0 is as good as always guessing the mean, and worse is negative.

    >>> round(r_squared([4, 7, 7, 8], [4.7, 5.9, 7.1, 8.3]), 9)  # 1 − 1.8 / 9
    0.8

    If y is constant there is nothing to explain. R² is then 1 for a fit to six digits,
    and otherwise 0:

    >>> r_squared([5, 5], [5, 5]), r_squared([5, 5], [5, 6])
    (1.0, 0.0)
    """
    y, h = checks.answers(y, predicted, are_numbers=True)
    missed = dist(y, h)  # √Σ (y − h)²
    spread = dist(y, [mean(y)] * len(y))
    if spread == 0:
        return float(missed <= 1e-6 * hypot(*y))
    return 1 - (missed / spread) * (missed / spread)
