"""What all kernels share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ngml import _inputs
from ngml._inputs import Array, Row
from ngml.errors import DataError, NgmlError, ShapeError
from ngml.linalg import Vector

Similarity = Callable[[Any, Any], Any]


class Kernel:
    """A kernel compares one example with many landmarks at once, since that is what SVMs need."""

    def __call__(self, x: Any, l: Any) -> Any:
        """k(x, l)."""
        return self._compare(x, [l])[0]

    def _formula(self, x: Any, landmarks: Row) -> list[Any]:
        """k(x, l) for each landmark l. All have been through _prepare."""
        raise NotImplementedError

    def _check(self, X: Array, name: str = "X") -> list[Any]:
        """The examples, checked to be of a kind that this kernel compares."""
        return _inputs.rows(X, name)

    def _prepare(self, examples: Row) -> list[Any]:
        """Checked examples, in the form that suits _formula."""
        return list(map(tuple, examples))

    def _row(self, x: Any, landmarks: Row) -> list[Any]:
        """The formula, with a check on the way out."""
        similarities = self._formula(x, landmarks)
        _inputs.finite(sum(similarities), f"A value of {self}")
        return similarities

    def _compare(self, x: Any, landmarks: Array) -> list[Any]:
        """The formula, with checks on the way in too."""
        examples = self._check([x], "x") + self._check(landmarks, "the landmarks")
        same_kind(examples[0], examples[1])
        first, *rest = self._prepare(examples)
        return self._row(first, rest)


@dataclass(frozen=True)
class Custom(Kernel):
    """A caller's function k(x, l), dressed as a kernel."""

    function: Similarity

    def _check(self, X: Array, name: str = "X") -> list[Any]:
        return _inputs.rows_or_texts(X, name)

    def _prepare(self, examples: Row) -> list[Any]:
        return [x if isinstance(x, str) else Vector(x) for x in examples]

    def _formula(self, x: Any, landmarks: Row) -> list[Any]:
        return _inputs.numbers([self.function(x, l) for l in landmarks], "the kernel's values")


def as_kernel(kernel: Similarity) -> Kernel:
    """One of ours as it is; any other function, wrapped."""
    if isinstance(kernel, Kernel):
        return kernel
    if isinstance(kernel, type) or not callable(kernel):
        raise NgmlError(
            "kernel must be an object such as kernels.Gaussian(sigma=1), with its brackets, or a "
            f"function k(x, l), but it is {kernel!r}."
        )
    return Custom(kernel)


def same_kind(x: Any, l: Any) -> None:
    """Examples and landmarks live in one space."""
    if isinstance(x, str) != isinstance(l, str):
        raise DataError("A kernel cannot compare text with numbers. Give both in one form.")
    if not isinstance(x, str) and len(x) != len(l):
        raise ShapeError(
            f"An example has {len(x)} features and a landmark has {len(l)}, but they must match. "
            "Landmarks go one to a row, like X."
        )
