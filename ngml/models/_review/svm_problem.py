"""Before an SVM is trained: the limits on its size, and whether its kernel suits the examples."""

from math import dist, ulp

from ngml import _checks as checks
from ngml._base import inputs
from ngml._base.advice import warn
from ngml.aliases import Examples
from ngml.errors import NgmlError, NgmlWarning, ShapeError
from ngml.kernels import Gaussian, Linear, Similarity, String
from ngml.linalg import Matrix

MAX_ROWS = 1000  # for a plain method
MAX_VALUES = {"smo": 1_000_000, "descent": 100_000}
MAX_FEATURES = 25_000_000  # examples × landmarks: over 1 GB, and many minutes
MAX_KERNEL_ROWS = 10_000


def must_suit_method(method: str, m: int, n: int) -> None:
    """A plain method refuses a large table, of m examples and n features."""
    if method in MAX_VALUES and (m > MAX_ROWS or m * n > MAX_VALUES[method]):
        raise ShapeError(
            f'method="{method}" is written to be read, and takes at most {MAX_ROWS:,} rows '
            f"and {MAX_VALUES[method]:,} values. This table is {m:,}×{n:,}.",
            auto='use method="auto"',
            fewer_rows="take a sample",
        )


def must_hold_features(m: int, landmarks: int) -> None:
    """The similarities of all examples to all landmarks are held at once."""
    if m * landmarks > MAX_FEATURES:
        raise ShapeError(
            f"{m:,} examples × {landmarks:,} landmarks is over the limit of {MAX_FEATURES:,} "
            "features.",
            fewer_landmarks="give fewer landmarks",
            kernel_trick="use KernelSVM",
        )


def must_suit_kernel(kernel: Similarity, X: Examples, is_scaled: bool) -> None:
    """Refuse a kernel that can see nothing in X, and warn of one that will miss a feature."""
    if isinstance(kernel, String) and max(map(len, X)) < kernel.length:
        cause = f"Every text is too short for {kernel} to compare."
        raise NgmlError(cause, length="lower its length")
    if isinstance(kernel, Gaussian) and not is_scaled:
        _warn_if_uneven(X)


def warn_if_slow(kernel: Similarity, m: int) -> None:
    """The kernel trick on m examples."""
    if m > 2 * MAX_KERNEL_ROWS and kernel != Linear():
        cause = (
            f"KernelSVM is meant for up to about {MAX_KERNEL_ROWS:,} rows, and X has {m:,}. "
            "Its time can grow with the square of the rows, so this may take very long."
        )
        warn(NgmlWarning(cause, fewer_rows="take a sample", linear="use LinearSVM"))


def checked_landmarks(
    landmarks: Examples, kernel: Similarity, X: Examples, names: list[str] | None
) -> Matrix:
    """The landmarks in floats, if they are like the examples X, whose columns have these names."""
    inputs.same_names(names, landmarks)
    checked: Matrix = checks.in_floats(checks.examples(landmarks, kernel, "landmarks"))
    checks.with_landmarks(X.rows[0], checked, kernel)
    return checked


def _warn_if_uneven(X: Examples) -> None:
    spreads = {}  # √m times the standard deviation, by the column's number
    for j, column in enumerate(zip(*X.rows), 1):
        if max(column) - min(column) > 2 * ulp(column[0]):
            spreads[j] = dist(column, [sum(column) / len(X)] * len(X))
    if not spreads:
        return
    narrowest = min(spreads, key=lambda j: spreads[j])
    ratio = max(spreads.values()) / spreads[narrowest]
    if ratio > 10:
        cause = (
            f"The Gaussian kernel will hardly see <columns>, since another has {ratio:,.0f} times "
            "its spread."
        )
        warn(NgmlWarning(cause, columns=[narrowest], scale="scale the features"))
