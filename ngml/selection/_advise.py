"""The course's rules of thumb for choosing a classifier."""

from dataclasses import dataclass
from math import sqrt

from ngml._base import inputs
from ngml.estimator import Classifier
from ngml.kernels import Gaussian
from ngml.svm import KernelSVM, LinearSVM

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
