"""Choosing a classifier by the course's rules of thumb, and its C and σ by trying them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product
from math import sqrt
from statistics import fmean
from typing import Any

from ngml._base import inputs
from ngml.aliases import Array, Number
from ngml.estimator import Classifier
from ngml.kernels import Gaussian
from ngml.selection._split import Validation, copy, examples, held_out
from ngml.svm import KernelSVM, LinearSVM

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
