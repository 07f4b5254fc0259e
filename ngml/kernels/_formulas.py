"""The kernels that the notes name. In each, `_formula` is the line to read."""

from collections import Counter
from dataclasses import dataclass
from itertools import repeat
from math import dist, exp, prod
from typing import Any

from ngml import _inputs
from ngml._inputs import Array, Number, Row
from ngml.errors import DataError
from ngml.kernels._base import Kernel
from ngml.linalg._dot import dot


@dataclass(frozen=True)
class Gaussian(Kernel):
    r"""1 where x is l, and falling towards 0 as x moves away.

    .. math:: k(x, l) = \exp\left(-\frac{\lVert x - l \rVert^2}{2\sigma^2}\right)

    >>> [round(Gaussian(sigma=1)(x, 0), 3) for x in (0, 1, 2, 3)]
    [1.0, 0.607, 0.135, 0.011]

    A larger σ makes it fall more *slowly*. The boundary is then smoother, with higher bias:

    >>> [round(Gaussian(sigma)([0, 0], [3, 4]), 4) for sigma in (1, 5, 10)]
    [0.0, 0.6065, 0.8825]

    Distance adds up all features, so scale them first. LIBSVM's γ is 1 / (2σ²).
    """

    sigma: Number = 1

    def __post_init__(self) -> None:
        _inputs.positive(self.sigma, "sigma")

    def _formula(self, x: Any, landmarks: Row) -> list[Any]:
        factor = -0.5 / float(self.sigma) / float(self.sigma)
        return [exp(factor * d * d) for d in map(dist, repeat(x), landmarks)]


@dataclass(frozen=True)
class Linear(Kernel):
    r"""The dot product.

    .. math:: k(x, l) = x^T l

    >>> Linear()([1, 2], [3, 4])
    11

    What the notes call the linear kernel, using x itself with no landmarks, is
    :class:`~ngml.LinearSVM`. ``KernelSVM(kernel=Linear())`` finds the same boundary.
    """

    def _formula(self, x: Any, landmarks: Row) -> list[Any]:
        return [dot(x, l) for l in landmarks]


@dataclass(frozen=True)
class Polynomial(Kernel):
    r"""A dot product of polynomial features, without making them.

    .. math:: k(x, l) = (x^T l + \mathrm{constant})^{\mathrm{degree}}

    >>> Polynomial(degree=2, constant=1)([1, 2], [3, 4])  # (11 + 1)²
    144
    """

    degree: int = 3
    constant: Number = 1

    def __post_init__(self) -> None:
        _inputs.count(self.degree, "degree")
        _inputs.positive(self.constant, "constant", or_zero=True)  # or Mercer's condition fails

    def _formula(self, x: Any, landmarks: Row) -> list[Any]:
        constant = _inputs.number(self.constant, "constant")
        return [prod(repeat(dot(x, l) + constant, self.degree)) for l in landmarks]


class Histogram(Kernel):
    """A kernel for counts or frequencies."""

    def _check(self, X: Array, name: str = "X") -> list[Any]:
        examples = super()._check(X, name)
        for i, x in enumerate(examples, 1):
            if min(x) < 0:
                raise DataError(
                    f"Row {i}, column {x.index(min(x)) + 1} of {name} is {min(x)}, but {self} "
                    "compares counts, which cannot be negative. Use another kernel."
                )
        return examples


@dataclass(frozen=True)
class ChiSquare(Histogram):
    r"""For histograms: a difference counts for more in a bin that is nearly empty.

    .. math:: k(x, l) = \exp\left(-\gamma \sum_j \frac{(x_j - l_j)^2}{x_j + l_j}\right)

    Bins that are empty in both are skipped.

    >>> round(ChiSquare(gamma=1)([1, 3, 0], [3, 1, 0]), 4)  # exp(−(4/4 + 4/4))
    0.1353
    """

    gamma: Number = 1

    def __post_init__(self) -> None:
        _inputs.positive(self.gamma, "gamma")

    def _formula(self, x: Any, landmarks: Row) -> list[Any]:
        gamma = float(self.gamma)
        return [
            exp(-gamma * sum([(a - b) * (a - b) / (a + b) for a, b in zip(x, l) if a + b]))
            for l in landmarks
        ]


@dataclass(frozen=True)
class HistogramIntersection(Histogram):
    r"""For histograms: how much the two overlap.

    .. math:: k(x, l) = \sum_j \min(x_j, l_j)

    >>> HistogramIntersection()([1, 3, 2], [3, 1, 2])  # 1 + 1 + 2
    4
    """

    def _formula(self, x: Any, landmarks: Row) -> list[Any]:
        return [sum(map(min, x, l)) for l in landmarks]


@dataclass(frozen=True)
class String(Kernel):
    r"""For text: the number of matching pairs of substrings of one length.

    .. math:: k(x, l) = \sum_s \mathrm{count}_x(s) \cdot \mathrm{count}_l(s)

    >>> String(length=3)("banana", "ananas")  # "ana": 2 × 2, and "nan": 1 × 1
    5
    """

    length: int = 3

    def __post_init__(self) -> None:
        _inputs.count(self.length, "length")

    def _check(self, X: Array, name: str = "X") -> list[Any]:
        texts = _inputs.flat(X, name)
        for i, text in enumerate(texts, 1):
            if not isinstance(text, str):
                raise DataError(
                    f"Row {i} of {name} is {text!r}, but the String kernel compares text. "
                    "Give one str for each example."
                )
        return texts

    def _prepare(self, examples: Row) -> list[Any]:
        n = self.length
        return [Counter(x[i : i + n] for i in range(len(x) - n + 1)) for x in examples]

    def _formula(self, x: Any, landmarks: Row) -> list[Any]:
        return [sum([x[s] * l[s] for s in x.keys() & l.keys()]) for l in landmarks]
