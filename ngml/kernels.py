"""Kernels: ways to measure the similarity k(x, l) of an example x and a landmark l.

A kernel is an object, so that it can hold a setting such as σ: ``Gaussian(sigma=2)``.
Its formula is in its method ``similarities``, which compares x with a list of
landmarks. Any function ``k(x, l)`` of your own can serve too. It gets two Vectors, or
two strings.

The notes define only the Gaussian, so that is the one class to read. Its base
``Kernel``, and the function ``similarities`` after it, just check their input and call
that method. The notes only name the other kernels, and Mercer's condition.
The reasons are in the chapter "Kernels and landmarks".
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import dist, exp
from typing import ClassVar

from ngml import _checks as checks
from ngml._base.settings import checked_settings
from ngml.aliases import Example, MatrixLike, Number, Row
from ngml.linalg import Matrix, Vector
from ngml.linalg.eigenvalues import row_sum_norm, smallest_eigenpair
from ngml.linalg.matrix import dot_products

__all__ = [
    "ChiSquare",
    "Gaussian",
    "HistogramIntersection",
    "Kernel",
    "Linear",
    "MercerCheck",
    "Polynomial",
    "String",
    "check_mercer",
    "gram",
]

Similarity = Callable[[Example, Example], Number]  # a Kernel, or a function k(x, l)


class Kernel:
    """The base of the kernels. ``kernel(x, l)`` is the similarity of one pair.

    To add one of your own, write a frozen (unchangeable) dataclass of its settings,
    with one method, ``similarities``. ``compares`` says what it takes: ``"numbers"``,
    ``"counts"`` or ``"texts"``.

    >>> @dataclass(frozen=True)
    ... class Laplacian(Kernel):
    ...     sigma: float = 1
    ...     def similarities(self, x, landmarks):
    ...         return [exp(-dist(x, l) / self.sigma) for l in landmarks]
    >>> round(Laplacian(sigma=5)([0, 0], [3, 4]), 4)  # exp(−5/5)
    0.3679
    """

    compares: ClassVar[str] = "numbers"

    def __post_init__(self) -> None:
        vars(self).update(checked_settings(self))  # It refuses σ = 0, for example.

    def __call__(self, x: Example, l: Example) -> Number:
        """k(x, l): the formula, for just one landmark.

        >>> k = Gaussian(sigma=5)
        >>> round(k([0, 0], [3, 4]), 4)  # exp(−25/50)
        0.6065
        """
        x, landmarks = checks.with_landmarks(x, [l], self)
        return checks.kernel_values(self.similarities, x, landmarks)[0]

    def similarities(self, x: Row, landmarks: Sequence[Row]) -> Sequence[Number]:
        """Each kernel's own formula: k(x, l) for each landmark l, on checked tuples."""
        raise NotImplementedError("A kernel must define similarities(x, landmarks).")


@dataclass(frozen=True)
class Gaussian(Kernel):
    """The Gaussian (RBF) kernel: 1 where x is l, and falling towards 0 with distance.

        k(x, l) = exp(−‖x − l‖² / (2σ²))

    A larger σ makes it fall more *slowly* (the notes' "quicker" is a slip).
    The boundary is then smoother, with higher bias:

    >>> [round(Gaussian(sigma)([0, 0], [3, 4]), 4) for sigma in (1, 5, 10)]
    [0.0, 0.6065, 0.8825]

    Distance adds up all features, so scale them first. LIBSVM's γ is 1 / (2σ²).
    """

    sigma: Number = 1

    def similarities(self, x: Row, landmarks: Sequence[Row]) -> Sequence[Number]:
        """The similarity of x to each landmark, by its distance.

        >>> [round(k, 3) for k in Gaussian(1).similarities([0], [[0], [1], [2], [3]])]
        [1.0, 0.607, 0.135, 0.011]
        """
        two_sigma_squared = 2.0 * self.sigma**2
        distances = [dist(x, l) for l in landmarks]
        return [exp(-d * d / two_sigma_squared) for d in distances]


def similarities(x: Example, landmarks: MatrixLike, kernel: Similarity) -> list[Number]:
    """k(x, l) for each landmark l. It checks its input, and asks the kernel.

    >>> [round(k, 3) for k in similarities([0], [[0], [1]], Gaussian(sigma=1))]
    [1.0, 0.607]
    >>> similarities([1, 2], [[1, 0], [3, 4]], lambda x, l: x.dot(l))
    [1, 11]
    """
    x, rows = checks.with_landmarks(x, landmarks, kernel)
    if isinstance(kernel, Kernel) and type(kernel).__call__ is Kernel.__call__:
        # kernel_values runs kernel.similarities(x, rows), and checks what it gives.
        return checks.kernel_values(kernel.similarities, x, rows)
    # A function, or a kernel with its own __call__, takes one pair at a time.
    x, *others = [row if isinstance(row, str) else Vector(row) for row in (x, *rows)]
    return checks.kernel_values(lambda: [kernel(x, l) for l in others])


# The rest of this file goes beyond what the notes define.


@dataclass(frozen=True)
class Linear(Kernel):
    """The linear kernel: the dot product.

        k(x, l) = xᵀl

    >>> Linear()([1, 2], [3, 4])
    11

    The notes give this name to using x itself, with no landmarks. The kernel trick with
    this kernel finds that same boundary.
    """

    def similarities(self, x: Row, landmarks: Sequence[Row]) -> Sequence[Number]:
        """The dot product of x with each landmark.

        >>> Linear().similarities([1, 2], [[1, 0], [3, 4]])
        [1, 11]
        """
        return dot_products(landmarks, x)


@dataclass(frozen=True)
class Polynomial(Kernel):
    """The polynomial kernel: a dot product of polynomial features, without making them.

        k(x, l) = (xᵀl + constant) ^ degree

    >>> Polynomial(degree=2, constant=1)([1, 2], [3, 4])  # (11 + 1)²
    144

    With symbols, you can read those features off. Here they are x₁², √2·x₁x₂ and x₂²:

    >>> from ngml import symbols
    >>> Polynomial(degree=2, constant=0)(symbols("x1 x2"), symbols("l1 l2"))
    l1**2*x1**2 + 2*l1*x1*l2*x2 + l2**2*x2**2
    """

    degree: int = 3
    constant: Number = 1

    def similarities(self, x: Row, landmarks: Sequence[Row]) -> Sequence[Number]:
        """The dot product of x with each landmark, shifted and raised to a power.

        >>> Polynomial(degree=3, constant=1).similarities([1], [[1], [2]])
        [8, 27]
        """
        products = dot_products(landmarks, x)
        return [(product + self.constant) ** self.degree for product in products]


@dataclass(frozen=True)
class ChiSquare(Kernel):
    """The chi-square kernel, for histograms: a difference counts for more in a low bin.

        k(x, l) = exp(−γ · Σⱼ (xⱼ − lⱼ)² / (xⱼ + lⱼ))

    >>> round(ChiSquare(gamma=1)([1, 3], [3, 1]), 4)  # exp(−(4/4 + 4/4))
    0.1353
    """

    gamma: Number = 1

    compares = "counts"

    def similarities(self, x: Row, landmarks: Sequence[Row]) -> Sequence[Number]:
        """The similarity of x to each landmark. Bins that both leave empty are skipped.

        >>> (k,) = ChiSquare(gamma=2).similarities([1, 0], [[4, 0]])
        >>> round(k, 4)  # exp(−2 · 9/5)
        0.0273
        """
        values = []
        for l in landmarks:
            terms = [(a - b) * (a - b) / (a + b) for a, b in zip(x, l) if a + b > 0]
            values.append(exp(-self.gamma * sum(terms)))
        return values


@dataclass(frozen=True)
class HistogramIntersection(Kernel):
    """The histogram intersection kernel: how much two histograms overlap.

        k(x, l) = Σⱼ min(xⱼ, lⱼ)

    >>> HistogramIntersection()([1, 3, 2], [3, 1, 2])  # 1 + 1 + 2
    4
    """

    compares = "counts"

    def similarities(self, x: Row, landmarks: Sequence[Row]) -> Sequence[Number]:
        """The overlap of x with each landmark.

        >>> HistogramIntersection().similarities([1, 3], [[0, 9], [2, 2]])
        [3, 3]
        """
        return [sum(map(min, x, l)) for l in landmarks]


@dataclass(frozen=True)
class String(Kernel):
    """The string kernel: the number of matching pairs of substrings of one length.

        k(x, l) = Σₛ (how often s is in x) · (how often s is in l)

    >>> String(length=3)("banana", "ananas")  # "ana": 2 × 2, and "nan": 1 × 1
    5
    """

    length: int = 3

    compares = "texts"

    def similarities(self, x: Row, landmarks: Sequence[Row]) -> Sequence[Number]:
        """For each landmark, count the pairs of equal substrings in it and in x.

        >>> String(length=2).similarities("abab", ["ab", "bab", "cc"])
        [2, 3, 0]
        """
        in_x = Counter(substrings(x, self.length))
        return [
            sum([in_x[s] for s in substrings(l, self.length) if s in in_x])
            for l in landmarks
        ]


def substrings(text: Row, length: int) -> list[Row]:
    """Every substring of this length, in order.

    >>> substrings("banana", 4)
    ['bana', 'anan', 'nana']
    """
    return [text[i : i + length] for i in range(len(text) - length + 1)]


def gram(kernel: Similarity, X: MatrixLike) -> Matrix:
    """The Gram matrix K: the m×m similarities of all pairs of examples.

        Kᵢⱼ = k(x⁽ⁱ⁾, x⁽ʲ⁾)

    >>> print(gram(Linear(), [[1, 0], [1, 2], [0, 3]]))
    [1  1  0]
    [1  5  6]
    [0  6  9]
    """
    examples = checks.examples(X, kernel)
    return Matrix([similarities(x, examples, kernel) for x in examples.rows])


def check_mercer(kernel: Similarity, X: MatrixLike) -> MercerCheck:
    """Test Mercer's condition: could this kernel be a dot product in some space?

    The kernel trick needs that. If so, vᵀKv is a squared length. So for every sample K
    is symmetric, and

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

    An eigenvalue of 0 is allowed:

    >>> check_mercer(Linear(), [1, 2]).ok
    True
    """
    K = gram(kernel, X)
    symmetric = (K + K.T) / 2.0  # vᵀKv depends on this part alone.
    value, v = smallest_eigenpair(symmetric.rows)
    rounding = 1e-10 * row_sum_norm(symmetric.rows)
    if value < -rounding:
        reason = f"fails: the witness v gives vᵀKv = {value:.6g}, below 0."
        return MercerCheck(False, value, v, f"Mercer's condition {reason}")
    if not K.is_close(K.T):
        reason = "fails: k(x, l) and k(l, x) differ."
        return MercerCheck(False, value, None, f"Mercer's condition {reason}")
    reason = f"holds on these {len(K)} examples. That is for this sample only"
    return MercerCheck(
        True, value, None, f"Mercer's condition {reason}: another may fail."
    )


@dataclass(frozen=True)
class MercerCheck:
    """The verdict ``ok``, K's ``smallest_eigenvalue``, and a ``message`` to explain.

    If that eigenvalue is negative, ``witness`` is a Vector v with vᵀKv < 0. Otherwise
    it is None.

    >>> check = check_mercer(Gaussian(), [0, 1, 2])
    >>> print(bool(check), check)  # doctest: +ELLIPSIS
    True Mercer's condition holds on these 3 examples. That is for this sample only: ...
    """

    ok: bool
    smallest_eigenvalue: float
    witness: Vector | None
    message: str

    def __str__(self) -> str:
        return self.message

    def __bool__(self) -> bool:
        return self.ok
