"""Kernels: ways to measure the similarity k(x, l) of an example x and a landmark l.

Each is an object that holds its settings, and has its formula in ``__call__``. Any
function ``k(x, l)`` of your own can serve too. It gets two Vectors, or two strings.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from math import dist, exp

from ngml._base.arithmetic import finite, power
from ngml._base.inputs import MatrixLike, Number, VectorLike
from ngml._solvers.kernel_rows import has_quick_row, quick_row
from ngml._solvers.symmetric import row_sum_norm, smallest_eigenpair
from ngml._support import examples
from ngml._support.examples import Example, Examples, Kernel, Similarity
from ngml.linalg import Matrix, Vector

__all__ = [
    "ChiSquare",
    "Gaussian",
    "HistogramIntersection",
    "Linear",
    "MercerCheck",
    "Polynomial",
    "String",
    "check_mercer",
    "gram",
]


@dataclass(frozen=True)
class Gaussian(Kernel):
    """1 where x is l, and falling towards 0 as x moves away.

        k(x, l) = exp(−‖x − l‖² / (2σ²))

    >>> [round(Gaussian(sigma=1)(x, 0), 3) for x in (0, 1, 2, 3)]
    [1.0, 0.607, 0.135, 0.011]

    A larger σ makes it fall more *slowly* (the notes say "quicker", which is a slip).
    The boundary is then smoother, with higher bias:

    >>> [round(Gaussian(sigma)([0, 0], [3, 4]), 4) for sigma in (1, 5, 10)]
    [0.0, 0.6065, 0.8825]

    Distance adds up all features, so scale them first. LIBSVM's γ is 1 / (2σ²).
    """

    sigma: Number = 1

    def __call__(self, x: VectorLike | Number, l: VectorLike | Number) -> float:
        x, l, sigma = examples.gaussian_pair(self, x, l)
        return exp(-(dist(x, l) ** 2) / (2 * sigma**2))


@dataclass(frozen=True)
class Linear(Kernel):
    """The dot product.

        k(x, l) = xᵀl

    >>> Linear()([1, 2], [3, 4])
    11

    What the notes call the linear kernel, using x itself with no landmarks, is
    :class:`~ngml.LinearSVM`. ``KernelSVM(kernel=Linear())`` finds the same boundary.
    """

    def __call__(self, x: VectorLike | Number, l: VectorLike | Number) -> Number:
        x, l = examples.pair(self, x, l)
        return x.dot(l)


@dataclass(frozen=True)
class Polynomial(Kernel):
    """A dot product of polynomial features, without making them.

        k(x, l) = (xᵀl + constant) ^ degree

    >>> Polynomial(degree=2, constant=1)([1, 2], [3, 4])  # (11 + 1)²
    144
    """

    degree: int = 3
    constant: Number = 1

    def __call__(self, x: VectorLike | Number, l: VectorLike | Number) -> Number:
        x, l = examples.pair(self, x, l)
        return power(x.dot(l) + self.constant, self.degree)


@dataclass(frozen=True)
class ChiSquare(Kernel):
    """For histograms: a difference counts for more in a bin that is nearly empty.

        k(x, l) = exp(−γ · Σⱼ (xⱼ − lⱼ)² / (xⱼ + lⱼ))

    Bins that are empty in both are skipped.

    >>> round(ChiSquare(gamma=1)([1, 3, 0], [3, 1, 0]), 4)  # exp(−(4/4 + 4/4))
    0.1353
    """

    gamma: Number = 1

    _compares = "counts"

    def __call__(self, x: VectorLike | Number, l: VectorLike | Number) -> float:
        x, l = examples.pair(self, x, l)
        terms = [(a - b) * (a - b) / (a + b) for a, b in zip(x, l) if a + b > 0]
        return finite(exp(-self.gamma * sum(terms)))


@dataclass(frozen=True)
class HistogramIntersection(Kernel):
    """For histograms: how much the two overlap.

        k(x, l) = Σⱼ min(xⱼ, lⱼ)

    >>> HistogramIntersection()([1, 3, 2], [3, 1, 2])  # 1 + 1 + 2
    4
    """

    _compares = "counts"

    def __call__(self, x: VectorLike | Number, l: VectorLike | Number) -> Number:
        x, l = examples.pair(self, x, l)
        return finite(sum(min(a, b) for a, b in zip(x, l)))


@dataclass(frozen=True)
class String(Kernel):
    """For text: the number of matching pairs of substrings of one length.

        k(x, l) = Σₛ (how often s is in x) · (how often s is in l)

    >>> String(length=3)("banana", "ananas")  # "ana": 2 × 2, and "nan": 1 × 1
    5
    """

    length: int = 3

    _compares = "texts"

    def __call__(self, x: str, l: str) -> int:
        x, l = examples.text_pair(x, l)
        in_x, in_l = substrings(x, self.length), substrings(l, self.length)
        return sum(in_x[s] * in_l[s] for s in in_x)


def substrings(text: str, length: int) -> Counter[str]:
    """How often each substring of this length occurs."""
    return Counter(text[i : i + length] for i in range(len(text) - length + 1))


def similarities(x: Example, landmarks: Examples, kernel: Similarity) -> list[Number]:
    """k(x, l) for each landmark l."""
    if has_quick_row(kernel, landmarks):
        return quick_row(kernel, x, landmarks)  # the same, for many landmarks at once
    return examples.kernel_values([kernel(x, l) for l in landmarks])


def gram(kernel: Similarity, X: MatrixLike) -> Matrix:
    """K, the m×m matrix of the similarities of all pairs of examples.

        Kᵢⱼ = k(x⁽ⁱ⁾, x⁽ʲ⁾)

    >>> print(gram(Linear(), [[1, 0], [1, 2], [0, 3]]))
    [1  1  0]
    [1  5  6]
    [0  6  9]
    """
    X = examples.for_kernel(kernel, X)
    return Matrix([similarities(x, X, kernel) for x in X])


def check_mercer(kernel: Similarity, X: MatrixLike) -> MercerCheck:
    """Could this kernel be a dot product in some space, as the kernel trick needs?

    If so, vᵀKv is a squared length. So for every sample K is symmetric, and

        vᵀKv ≥ 0    for all v

    The least vᵀKv for a v of length 1 is the smallest eigenvalue of K. One failing
    sample disproves the condition; no number of passing ones proves it. The time grows
    as m³, so give a few hundred examples at most.

    >>> from math import tanh
    >>> def k(x, l): return tanh(x.dot(l))
    >>> check = check_mercer(k, [1, 2])
    >>> check.ok, round(check.smallest_eigenvalue, 7)
    (False, -0.0908666)
    >>> v = check.witness
    >>> v.dot(gram(k, [1, 2]) @ v) < 0
    True
    """
    K = gram(kernel, X)
    symmetric = (K + K.T) / 2.0  # vᵀKv depends on this part alone.
    value, v = smallest_eigenpair(symmetric.rows)
    rounding = 1e-10 * row_sum_norm(symmetric.rows)
    if value < -rounding:
        return MercerCheck(False, value, Vector(v), examples.NEGATIVE.format(value))
    if not K.is_close(K.T):
        return MercerCheck(False, value, None, examples.NOT_SYMMETRIC)
    return MercerCheck(True, value, None, examples.HOLDS.format(len(K)))


@dataclass(frozen=True)
class MercerCheck:
    """The verdict ``ok``, K's ``smallest_eigenvalue``, and a ``message`` to explain.

    If that eigenvalue is negative, ``witness`` is a Vector v with vᵀKv < 0. Otherwise
    it is None.

    >>> print(check_mercer(Gaussian(), [0, 1, 2]))
    Mercer's condition holds on these 3 examples. That is for this sample only: ...
    """

    ok: bool
    smallest_eigenvalue: float
    witness: Vector | None
    message: str

    def __str__(self) -> str:
        return self.message

    def __bool__(self) -> bool:
        return self.ok
