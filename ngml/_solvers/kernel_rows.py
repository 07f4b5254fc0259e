"""The twins of ngml's kernels. Each compares one example with many landmarks at once."""

from collections import Counter
from collections.abc import Callable
from itertools import repeat
from math import dist, exp, prod
from typing import Any

from ngml._base.arithmetic import dot, finite
from ngml._base.inputs import Row
from ngml._solvers.products import MOST_WATCHED
from ngml._support.examples import Examples


def has_quick_row(kernel: object, landmarks: Examples) -> bool:
    """Are there too many values to watch, and does this kernel have a twin?"""
    return landmarks.size > MOST_WATCHED and _name(kernel) in TWINS


def quick_row(kernel: Any, x: Any, landmarks: Examples) -> list[Any]:
    """k(x, l) for each landmark l."""
    row = TWINS[_name(kernel)](kernel, x if isinstance(x, str) else x.entries, landmarks)
    finite(sum(row), f"A value of {kernel}")
    return row


def _name(kernel: object) -> str:
    """A subclass has another name, and so keeps its own formula."""
    return f"{type(kernel).__module__}.{type(kernel).__name__}"


def _gaussian(kernel: Any, x: Row, landmarks: Examples) -> list[Any]:
    distances, sigma = map(dist, repeat(x), landmarks.plain), float(kernel.sigma)
    if not 1e-100 < sigma < 1e100:  # its square would leave the range of floats
        distances, sigma = map(sigma.__rtruediv__, distances), 1.0
    factor = -0.5 / sigma / sigma
    return [exp(factor * d * d) for d in distances]


def _linear(kernel: Any, x: Row, landmarks: Examples) -> list[Any]:
    return list(map(dot, repeat(x), landmarks.plain))


def _polynomial(kernel: Any, x: Row, landmarks: Examples) -> list[Any]:
    constant, degree = kernel.constant, kernel.degree
    return [prod(repeat(dot(x, l) + constant, degree)) for l in landmarks.plain]


def _chi_square(kernel: Any, x: Row, landmarks: Examples) -> list[Any]:
    gamma = float(kernel.gamma)
    return [
        exp(-gamma * sum([(a - b) * (a - b) / (a + b) for a, b in zip(x, l) if a + b]))
        for l in landmarks.plain
    ]


def _intersection(kernel: Any, x: Row, landmarks: Examples) -> list[Any]:
    return [sum(map(min, x, l)) for l in landmarks.plain]


def _string(kernel: Any, x: str, landmarks: Examples) -> list[Any]:
    def counts(text: str) -> Counter[str]:
        return Counter(text[i : i + kernel.length] for i in range(len(text) - kernel.length + 1))

    if kernel not in landmarks.prepared:
        landmarks.prepared[kernel] = list(map(counts, landmarks))
    ours, theirs = counts(x), landmarks.prepared[kernel]
    return [sum([ours[s] * l[s] for s in ours.keys() & l.keys()]) for l in theirs]


TWINS: dict[str, Callable[[Any, Any, Examples], list[Any]]] = {
    "ngml.kernels.Gaussian": _gaussian,
    "ngml.kernels.Linear": _linear,
    "ngml.kernels.Polynomial": _polynomial,
    "ngml.kernels.ChiSquare": _chi_square,
    "ngml.kernels.HistogramIntersection": _intersection,
    "ngml.kernels.String": _string,
}


def is_linear(kernel: object) -> bool:
    return TWINS.get(_name(kernel)) is _linear
