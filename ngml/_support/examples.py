"""The line of checks that opens each function of a kernel, whose examples may be texts."""

from collections.abc import Callable
from functools import cached_property
from math import dist
from typing import Any, ClassVar, TypeAlias, TypeVar

from ngml._base import inputs
from ngml._base.inputs import Array, Number, VectorLike
from ngml._base.settings import checked_settings
from ngml._support import checks
from ngml._support.grid import is_exact, is_float, within_floats
from ngml.errors import DataError, NgmlError, ShapeError
from ngml.linalg import Matrix, Vector

Example: TypeAlias = VectorLike | Number | str
Similarity: TypeAlias = Callable[[Any, Any], Any]  # a kernel: k(x, l), of two Vectors or two texts

# What check_mercer says.
NEGATIVE = "Mercer's condition fails: the witness v gives vᵀKv = {:.6g}, below 0."
NOT_SYMMETRIC = "Mercer's condition fails: k(x, l) and k(l, x) differ."
HOLDS = (
    "Mercer's condition holds on these {} examples. That is for this sample only: another may fail."
)


class Kernel:
    """The base of ngml's kernels. Each is a frozen dataclass of its settings."""

    _compares: ClassVar[str] = "numbers"  # or "counts", or "texts"

    def __post_init__(self) -> None:
        vars(self).update(checked_settings(self))

    def __call__(self, x: Any, l: Any) -> Any:
        """k(x, l)."""
        raise NotImplementedError


class Examples(list[Any]):
    """Checked examples, which nobody changes: Vectors of one length, or else texts."""

    def __init__(self, values: Any) -> None:
        self.are_texts = isinstance(values, list) and isinstance(values[0], str)
        super().__init__(values if self.are_texts else checks.table(values))
        self.prepared: dict[Any, Any] = {}  # what a kernel's twin has worked out about them

    @cached_property
    def plain(self) -> list[Any]:
        """As tuples of numbers, or texts."""
        return list(self) if self.are_texts else [x.entries for x in self]

    @cached_property
    def size(self) -> int:
        """How many numbers, or letters, there are in all."""
        return sum(map(len, self.plain))

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        """What a kernel may take them for."""
        if self.are_texts:
            return "anything", "texts"
        return "anything", "numbers", *(["counts"] if min(map(min, self.plain)) >= 0 else [])

    def at(self, rows: list[int]) -> "Examples":
        return Examples([self[i] for i in rows])

    def tolist(self) -> list[Any]:
        """As lists of numbers, or texts."""
        return list(self) if self.are_texts else [x.tolist() for x in self]


MatrixOrExamples = TypeVar("MatrixOrExamples", Matrix, Examples, list[Any])


def compares(kernel: Similarity) -> str:
    """What the kernel takes. A function of the caller's own may take anything."""
    if isinstance(kernel, Kernel):
        return kernel._compares
    if isinstance(kernel, type) or not callable(kernel):
        raise NgmlError(
            "kernel must be an object such as kernels.Gaussian(sigma=1), with its brackets, or a "
            f"function k(x, l), but it is {kernel!r}."
        )
    return "anything"


def takes_counts(model: object) -> bool:
    """Has this model a kernel that allows no negative values?"""
    return getattr(getattr(model, "kernel", None), "_compares", "") == "counts"


def for_kernel(kernel: Similarity, X: Array, name: str = "X") -> Examples:
    """The examples, checked to be of a kind that this kernel compares."""
    kind = compares(kernel)
    if type(X) is Examples and kind in X.kinds:
        return X
    if kind == "anything":
        return Examples(inputs.rows_or_texts(X, name))
    if kind == "texts":
        return Examples(_texts(X, name))
    examples = Examples(checks.table(X, name))
    if kind == "counts":
        _refuse_negatives(kernel, examples, name)
    return examples


def in_floats(examples: Examples) -> Examples:
    if examples.are_texts or is_float(examples[0]):
        return examples
    return Examples([inputs.floats(x) for x in examples.plain])


def pair(kernel: Any, x: Any, l: Any) -> tuple[Vector, Vector]:
    """An example and a landmark."""
    if not (_is_ready(kernel, x) and _is_ready(kernel, l) and x.shape == l.shape):
        (x,), (l,) = for_kernel(kernel, [x], "x"), for_kernel(kernel, [l], "the landmarks")
        same_space(x, l)
    return x, l


def text_pair(x: str, l: str) -> tuple[str, str]:
    return _texts([x], "x")[0], _texts([l], "the landmarks")[0]


def gaussian_pair(kernel: Any, x: Any, l: Any) -> tuple[Vector, Vector, Number]:
    """The same, and σ. Where a square would overflow, all three are given in units of σ."""
    x, l = map(within_floats, pair(kernel, x, l))
    distance, sigma = dist(x.entries, l.entries), kernel.sigma
    if distance < 1e100 and 1e-100 < sigma < 1e100:
        return x, l, sigma
    return Vector([min(distance / sigma, 100)]), Vector([0]), 1


def with_landmarks(kernel: Similarity, x: Any, landmarks: Array) -> tuple[Any, Examples]:
    """An example, and many landmarks."""
    if not _is_ready(kernel, x):
        (x,) = for_kernel(kernel, [x], "x")
    landmarks = for_kernel(kernel, landmarks, "the landmarks")
    same_space(x, landmarks[0])
    return x, landmarks


def kernel_values(values: list[Any]) -> list[Number]:
    """A function of the caller's own may return anything."""
    return inputs.numbers(values, "the kernel's values")


def same_space(x: Any, l: Any) -> None:
    if isinstance(x, str) != isinstance(l, str):
        raise DataError("A kernel cannot compare text with numbers.", convert="give both alike")
    if not isinstance(x, str) and len(x) != len(l):
        raise ShapeError(
            f"An example has {len(x)} features and a landmark has {len(l)}, but they must match. "
            "Landmarks go one to a row, like X."
        )


def _is_ready(kernel: Similarity, x: Any) -> bool:
    kind = getattr(kernel, "_compares", "anything")
    if type(x) is Vector and (is_float(x) or is_exact(x)):
        return kind != "texts" and (kind != "counts" or min(x.entries) >= 0)
    return False


def _texts(X: Array, name: str) -> list[str]:
    texts = inputs.flat(X, name)
    for i, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise DataError(
                f"Row {i} of {name} is {text!r}, but the String kernel compares text.",
                convert="give one str for each example",
            )
    return texts


def _refuse_negatives(kernel: Similarity, examples: Examples, name: str) -> None:
    for i, x in enumerate(examples.plain, 1):
        if min(x) < 0:
            where, place = inputs.cell(i, x.index(min(x)) + 1, name)
            cause = f"{where} is {min(x)}, but {kernel} compares counts, which cannot be negative."
            raise DataError(cause, kernel="use another kernel", **place)
