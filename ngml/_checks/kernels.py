"""The arguments and the results of kernels, whose examples may be texts."""

import math
from collections.abc import Callable
from typing import Any

from ngml._base import inputs
from ngml._checks.formulas import table
from ngml.aliases import Example, Examples, MatrixLike, Number, Row, Rows
from ngml.errors import DataError, ShapeError
from ngml.linalg import Matrix
from ngml.linalg.arithmetic import finite
from ngml.linalg.letters import Expression


class Texts(tuple[str, ...]):
    """Examples that are texts. They stand where a Matrix of examples would."""

    @property
    def rows(self) -> "Texts":
        return self

    @property
    def shape(self) -> tuple[int, None]:
        return len(self), None

    def tolist(self) -> list[str]:
        return list(self)


def compares(kernel: Any) -> str:
    """What a kernel takes: "numbers", "counts" or "texts". A function may take "anything"."""
    inputs.kernel(kernel, "kernel")
    return getattr(kernel, "compares", "anything")


def examples(X: MatrixLike, kernel: Any, name: str = "X") -> Examples:
    """Examples of a kind that this kernel compares."""
    kind = compares(kernel)
    if kind == "texts":
        return X if type(X) is Texts else _texts(X, name)
    if kind == "anything" and type(X) not in (Matrix, Texts):
        X = inputs.rows_or_texts(X, name)
        X = Texts(X) if isinstance(X[0], str) else X
    if kind == "anything" and type(X) is Texts:
        return X
    X = table(X, name)
    if kind == "counts" and min(map(min, X.rows)) < 0:
        i, x = next((i, x) for i, x in enumerate(X.rows, 1) if min(x) < 0)
        where, place = inputs.cell(i, x.index(min(x)) + 1, name)
        cause = f"{where} is {min(x)}, but {kernel} compares counts, which cannot be negative."
        raise DataError(cause, kernel="use another kernel", **place)
    return X


def _texts(X: MatrixLike, name: str) -> Texts:
    texts = inputs.flat(X, name)
    for i, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise DataError(
                f"Row {i} of {name} is {text!r}, but the String kernel compares text.",
                convert="give one str for each example",
            )
    return Texts(texts)


def with_landmarks(x: Example, landmarks: MatrixLike, kernel: Any) -> tuple[Row, Rows]:
    """An example and landmarks that the kernel can compare, as plain tuples or texts."""
    (x,), rows = examples([x], kernel, "x").rows, examples(landmarks, kernel, "the landmarks").rows
    if isinstance(x, str) != isinstance(rows[0], str):
        raise DataError("A kernel cannot compare text with numbers.", convert="give both alike")
    if not isinstance(x, str) and len(x) != len(rows[0]):
        raise ShapeError(
            f"An example has {len(x)} features and a landmark has {len(rows[0])}, but they must "
            "match. Landmarks go one to a row, like X."
        )
    return x, rows


def kernel_values(function: Callable[..., Any], *arguments: Any) -> list[Number]:
    """What the function returns for these arguments, which must be a list of finite numbers."""
    try:
        values: list[Any] = function(*arguments)
    except OverflowError:
        return [finite(math.inf, "A step of the kernel's formula")]
    try:
        if type(total := sum(values)) is float and math.isfinite(total):
            return values
    except (TypeError, OverflowError):
        pass  # The next line says which value is at fault.
    return list(map(finite, inputs.numbers(values, "the kernel's values", (Expression,))))
