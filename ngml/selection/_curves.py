"""Bias or variance? How a model does on seen and on unseen examples, as one thing changes."""

from dataclasses import dataclass, field
from math import dist
from typing import Any

from ngml import _checks as checks
from ngml._base import inputs
from ngml._base.shuffling import interleaved
from ngml.aliases import Array, Row
from ngml.errors import NgmlError
from ngml.estimator import Classifier, Estimator
from ngml.selection._split import Parts, Validation, copy, held_out


@dataclass(frozen=True)
class LearningCurve:
    """For each of the ``sizes``, the ``measure`` on the ``train`` and on the ``test`` examples.

    >>> LearningCurve(sizes=[10, 100], train=[1.0, 0.95], test=[0.8, 0.93]).test[-1]
    0.93
    """

    sizes: list[int]
    train: list[float]
    test: list[float]
    measure: str = field(default="score", repr=False)


def learning_curve(
    model: Estimator,
    X: Array,
    y: Array,
    *,
    sizes: Array | None = None,
    validation: Validation = None,
    measure: str = "score",
    folds: int = 5,
    seed: int = 0,
) -> LearningCurve:
    """Fit on more and more examples, and measure each fit on those and on held-out ones.

    This is Tom Mitchell's definition of learning, made runnable: performance P at a task T improves
    with experience E. For checkers, E is games played and P the chance of winning the next. Here T
    is telling two moons apart, E the number of examples, and P the accuracy on new ones:

    >>> from ngml import KernelSVM, data
    >>> X, y = data.moons(200)
    >>> curve = learning_curve(KernelSVM(C=10), X, y, sizes=[4, 20, 160])
    >>> curve.test[0] < curve.test[1] < curve.test[2]
    True

    ``measure`` is the model's own ``"score"``, or the course's ``"error"``: for regression the cost
    J without its penalty, and for a classifier the share of examples that it gets wrong.

    It cross-validates, unless you give ``validation=(X_val, y_val)``. A regression is then fitted
    on the first rows of X, as in the course, so shuffle rows that are sorted. A classifier always
    gets shuffled rows, with each class in proportion. The default is five sizes, up to the most
    there are; with a validation set and 20 examples or fewer, it is every size from 2.

    The line through the first two examples is 4 + 3x, which misses (4, 10) by 6:

    >>> from ngml import LinearRegression
    >>> x, y = [0, 1, 2, 3], [4, 7, 7, 8]
    >>> curve = learning_curve(LinearRegression(), x, y, validation=([4], [10]), measure="error")
    >>> curve.sizes, [round(J, 3) for J in curve.train], [round(J, 3) for J in curve.test]
    ([2, 3, 4], [0.0, 0.25, 0.225], [18.0, 0.125, 0.125])
    """
    inputs.choice(measure, "measure", "score", "error")
    dealt = held_out(model, X, y, validation, folds, seed)
    most, classes = min(len(fold[0]) for fold in dealt), isinstance(model, Classifier)
    least = len(set(dealt[0][2])) if classes else 2
    if sizes is None and validation is not None and least <= most <= 20:
        sizes = range(least, most + 1)
    elif sizes is None:
        sizes = sorted({max(least, round(most * share)) for share in (0.1, 0.25, 0.5, 0.75, 1)})
    if measure == "error" and not classes:
        least = 1  # Only R² needs two.
    sizes = [inputs.count(size, "Each size", least) for size in inputs.flat(sizes, "sizes")]
    if max(sizes) > most:
        raise NgmlError(f"There are {most} examples to train on, so no size can be {max(sizes)}.")
    if classes or validation is None:
        dealt = [_shuffled(fold, seed, stratify=classes) for fold in dealt]
    train, test = zip(*(_means(model, dealt, measure, size) for size in sizes))
    return LearningCurve(sizes, list(train), list(test), measure)


@dataclass(frozen=True)
class ValidationCurve:
    """For each of a ``setting``'s ``values``, the error on the ``train`` and ``test`` examples.

    ``best`` is the value with the least test error; of equals, the first.

    >>> ValidationCurve("lam", [0, 1, 10], train=[0.1, 2.0, 9.0], test=[7.0, 3.0, 9.5]).best
    1
    """

    setting: str
    values: list[Any]
    train: list[float]
    test: list[float]

    @property
    def best(self) -> Any:
        return self.values[self.test.index(min(self.test))]


def validation_curve(
    model: Estimator,
    X: Array,
    y: Array,
    *,
    validation: Validation = None,
    folds: int = 5,
    seed: int = 0,
    **setting: Array,
) -> ValidationCurve:
    """Fit with each value of one setting, and find the error in training and in validation.

    The setting is the model's, such as ``lam=[0, 1, 3]`` or ``C=[1, 10]``, or its kernel's, such as
    ``sigma=[0.1, 1]``. The error is :func:`learning_curve`'s: J without its penalty, or the share
    wrong. It cross-validates, unless you give ``validation=(X_val, y_val)``.

    Here λ = 1 flattens the line to 5 + x, which goes through (4, 9):

    >>> from ngml import LinearRegression
    >>> x, y = [0, 1, 2, 3], [4, 7, 7, 8]
    >>> curve = validation_curve(LinearRegression(), x, y, validation=([4], [9]), lam=[0, 1, 7])
    >>> [round(J, 3) for J in curve.train], [round(J, 3) for J in curve.test], curve.best
    ([0.225, 0.25, 0.531], [0.125, 0.0, 0.781], 1)
    """
    if len(setting) != 1:
        raise NgmlError(
            f"validation_curve varies one setting, such as lam=[0, 1, 3]: got {list(setting)}. "
            "For C and sigma together, use search."
        )
    ((name, given),) = setting.items()
    values = inputs.flat(given, name)
    key = f"kernel__{name}" if hasattr(getattr(model, "kernel", None), name) else name
    models = [copy(model, **{key: value}) for value in values]
    dealt = held_out(model, X, y, validation, folds, seed)
    train, test = zip(*(_means(each, dealt, "error") for each in models))
    return ValidationCurve(name.removeprefix("kernel__"), values, list(train), list(test))


def _shuffled(fold: Parts, seed: int, stratify: bool) -> Parts:
    X, X_test, y, y_test = fold
    order = interleaved(y, seed, stratify)
    return [X[i] for i in order], X_test, [y[i] for i in order], y_test


def _means(model: Any, dealt: list[Parts], measure: str, size: int | None = None) -> list[float]:
    """The measure on the training and on the test examples, each as a mean over the folds."""
    train = test = 0.0
    for X, X_test, y, y_test in dealt:
        fitted = copy(model).fit(X[:size], y[:size])
        train += _measured(fitted, X[:size], y[:size], measure)
        test += _measured(fitted, X_test, y_test, measure)
    return [train / len(dealt), test / len(dealt)]


def _measured(model: Any, X: Row, y: Row, measure: str) -> float:
    if measure == "score":
        return float(model.score(X, y))
    if isinstance(model, Classifier):
        return round((1 - model.score(X, y)) * len(y)) / len(y)
    if checks.role(model) != "regressor":
        raise NgmlError(f"{type(model).__name__} predicts no y, so it has no error to measure.")
    return dist(model.predict(X), y) ** 2 / (2 * len(y))
