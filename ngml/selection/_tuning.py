"""Choosing a model and its settings: by curves, by a grid search, or by rules of thumb."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product
from math import dist, sqrt
from statistics import fmean
from typing import Any

from ngml import _checks as checks
from ngml._base import inputs
from ngml.aliases import Array, Number, Row
from ngml.errors import NgmlError
from ngml.estimator import Classifier, Estimator
from ngml.kernels import Gaussian
from ngml.models import KernelSVM, LinearSVM
from ngml.selection._split import Parts, Validation, copy, examples, held_out, interleaved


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
    most = min(len(fold[0]) for fold in dealt)
    classes = isinstance(model, Classifier)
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


GRID = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)


@dataclass(frozen=True)
class Search:
    """The best ``C`` and ``sigma``, their ``score``, and the ``model`` with them, fitted on X.

    ``scores`` has the accuracy of every pair ``(C, sigma)``. Without a Gaussian kernel, σ is None.

    >>> from ngml import LinearSVM
    >>> x, y = [1, 2, 3, 7, 8, 9], [0, 0, 0, 1, 1, 1]
    >>> search(LinearSVM(), x, y, C=[1, 10], folds=3).scores
    {(1, None): 1.0, (10, None): 1.0}
    """

    C: Number
    sigma: Number | None
    score: float
    scores: dict[tuple[Any, Any], float] = field(repr=False)
    model: Classifier = field(repr=False)


def search(
    model: Classifier,
    X: Array,
    y: Array,
    *,
    C: Array = GRID,
    sigma: Array | None = None,
    validation: Validation = None,
    folds: int = 5,
    seed: int = 0,
    on_step: Callable[[int, int], object] | None = None,
) -> Search:
    """Grid search over an SVM's C and, for a Gaussian kernel, σ. Both default to 0.01 … 30.

    A pair is scored by cross-validation, or on ``validation=(X_val, y_val)``. Scaling is learned
    from the training part alone. Of equal scores the smallest C wins, and then the largest σ: the
    simplest boundary. ``on_step(done, total)`` is called after each fit.

    >>> from ngml import KernelSVM, data
    >>> X, y = data.circles(60, noise=0.05)
    >>> found = search(KernelSVM(), X, y, C=[1, 10], sigma=[0.01, 0.5, 100])
    >>> found.C, found.sigma, found.score
    (1, 0.5, 1.0)

    The winner's score is optimistically biased, since it won partly by luck. For an honest one,
    keep a test set out of the search.
    """
    if sigma is None and isinstance(getattr(model, "kernel", None), Gaussian):
        sigma = GRID
    pairs = product(_values(C, "C"), [None] if sigma is None else _values(sigma, "sigma"))
    X, y = examples(X, y)  # An iterator can be read only once.
    dealt = held_out(model, X, y, validation, folds, seed)
    found: dict[tuple[Any, Any], list[float]] = {pair: [] for pair in pairs}
    for done, ((X_train, X_test, y_train, y_test), pair) in enumerate(product(dealt, found), 1):
        found[pair].append(_with(model, *pair).fit(X_train, y_train).score(X_test, y_test))
        if on_step:
            on_step(done, len(dealt) * len(found))
    scores = {pair: fmean(each) for pair, each in found.items()}
    c, s = max(scores, key=lambda pair: (round(scores[pair], 12), -pair[0], pair[1]))
    return Search(c, s, scores[c, s], scores, _with(model, c, s).fit(X, y))


def _values(values: Array, name: str) -> list[Any]:
    return sorted({inputs.positive(value, name) for value in inputs.point(values, name)})


def _with(model: Classifier, C: Number, sigma: Number | None) -> Any:
    return copy(model, C=C) if sigma is None else copy(model, C=C, kernel__sigma=sigma)


MANY_FEATURES = 1000
MANY_EXAMPLES = 10_000


@dataclass(frozen=True)
class Advice:
    """A ``model``, ready to fit, and the ``reason`` for it.

    >>> print(advise(m=500, n=2))  # doctest: +ELLIPSIS
    There are few features (n = 2) and a moderate number of examples (m = 500): use an SVM with ...
    """

    model: Classifier
    reason: str

    def __str__(self) -> str:
        return self.reason


def advise(*, m: int, n: int) -> Advice:
    """Which classifier to try first, for m examples with n features.

    The course gives no thresholds. These are ngml's:

    =======================  ==================================  ==============================
    the course               here                                advice
    =======================  ==================================  ==============================
    n ≫ m                    n ≥ m, or n above 1,000 and m / 10  no kernel: one would overfit
    n small, m intermediate  otherwise, m ≤ 10,000               a Gaussian kernel
    n ≪ m                    otherwise                           add features, then no kernel
    =======================  ==================================  ==============================

    >>> advise(m=100, n=10_000).model
    LinearSVM(C=1, scale=True, tolerance=None, method='auto')
    >>> advise(m=1000, n=8).model
    KernelSVM(C=1, kernel=Gaussian(sigma=2.0), scale=True, tolerance=None, method='auto')
    >>> print(advise(m=50_000, n=8).reason)  # doctest: +ELLIPSIS
    There are far more examples (m = 50,000) than features (n = 8), and a kernel would be slow: ...

    σ is √(n/2), since scaled examples lie about √(2n) apart.
    """
    m, n = inputs.count(m, "m"), inputs.count(n, "n")
    linear = "use logistic regression or an SVM without a kernel"
    if n >= m or n > max(MANY_FEATURES, m / 10):
        reason = f"There are many features (n = {n:,}) for the examples (m = {m:,}): {linear}."
        return Advice(LinearSVM(scale=True), reason + " A kernel would be likely to overfit.")
    if m <= MANY_EXAMPLES:
        return Advice(
            KernelSVM(kernel=Gaussian(sqrt(n / 2)), scale=True),
            f"There are few features (n = {n:,}) and a moderate number of examples (m = {m:,}): "
            "use an SVM with a Gaussian kernel.",
        )
    return Advice(
        LinearSVM(scale=True),
        f"There are far more examples (m = {m:,}) than features (n = {n:,}), and a kernel would be "
        f"slow: add features if you can, then {linear}.",
    )
