"""Choosing C and σ by trying them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from typing import Any

from ngml._base import inputs
from ngml.aliases import Array, Number
from ngml.errors import NgmlError
from ngml.estimator import Classifier
from ngml.kernels import Gaussian
from ngml.selection._split import Validation, copy, examples, held_out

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
    Cs, sigmas = _grid(model, C, sigma)
    rows, y = examples(X, y)
    X = X if inputs.column_names(X) else rows  # An iterator can be read only once.
    dealt = held_out(model, X, y, validation, folds, seed)
    totals = {(c, s): Fraction(0) for c in Cs for s in sigmas}  # exact, so that ties are ties
    for done, (fold, (c, s)) in enumerate(product(dealt, totals), 1):
        X_train, X_test, y_train, y_test = fold
        score = _with(model, c, s).fit(X_train, y_train).score(X_test, y_test)
        totals[c, s] += Fraction(round(score * len(y_test)), len(y_test))
        if on_step:
            on_step(done, len(dealt) * len(totals))
    c, s = max(totals, key=lambda pair: (totals[pair], -pair[0], pair[1] or 0))
    scores = {pair: float(total / len(dealt)) for pair, total in totals.items()}
    return Search(c, s, scores[c, s], scores, _with(model, c, s).fit(X, y))


def _grid(model: Classifier, C: Array, sigma: Array | None) -> tuple[list[Any], list[Any]]:
    settings = copy(model).get_params()
    if "C" not in settings:
        raise NgmlError(f"search is for SVMs, and {type(model).__name__} has no C.")
    if isinstance(settings.get("kernel"), Gaussian):
        return _values(C, "C"), _values(GRID if sigma is None else sigma, "sigma")
    if sigma is not None:
        raise NgmlError(f"Only a Gaussian kernel has a sigma to search, and this is {model}.")
    return _values(C, "C"), [None]


def _values(values: Array, name: str) -> list[Any]:
    return sorted({inputs.positive(value, name) for value in inputs.point(values, name)})


def _with(model: Classifier, C: Number, sigma: Number | None) -> Any:
    return copy(model, C=C) if sigma is None else copy(model, C=C, kernel=Gaussian(sigma))
