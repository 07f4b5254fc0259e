"""How a matrix is indexed, compared, printed and pickled. It is stored in matrix.py."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress
from numbers import Real
from typing import Any, TypeVar

from ngml._base import formatting, inputs
from ngml._base.arithmetic import exact_bits
from ngml.aliases import MatrixLike, Number, Row, Rows
from ngml.errors import DataError, ShapeError
from ngml.linalg._terms import Symbolic

Same = TypeVar("Same", bound="Protocols")


class Protocols:
    """What Python, NumPy and Jupyter ask of a Matrix, which supplies the storage."""

    rows: Rows
    entries: Row
    _from_lists: Any  # makes a Matrix of a list of rows, and a Vector of a flat list
    _is_flat = False  # True for a Vector
    __array_priority__ = 1  # in `array @ matrix`, NumPy lets this class do the work

    @property
    def shape(self) -> tuple[int, int]:
        raise NotImplementedError

    def __setattr__(self, name: str, value: object) -> None:
        is_made = "entries" in self.__dict__ or "rows" in self.__dict__
        if is_made and name in ("rows", "entries", "T", "with_ones"):
            raise AttributeError(f"A matrix never changes, so its {name} cannot be set.")
        object.__setattr__(self, name, value)

    @classmethod
    def parse(cls, text: str) -> Any:
        """Read a Matrix from Octave's notation. 3 and 1/2 are exact; 0.5 is a float.

        >>> from ngml import Matrix
        >>> Matrix.parse("[1 2; 3 1/2]")
        Matrix([[1, 2], [3, Fraction(1, 2)]])
        """
        return cls._from_lists(formatting.parse(text))

    def tolist(self) -> list[Any]:
        """Plain lists: a list of rows, or for a Vector a list of numbers.

        >>> from ngml import Matrix, Vector
        >>> Matrix([[1, 2], [3, 4]]).tolist(), Vector([5, 6]).tolist()
        ([[1, 2], [3, 4]], [5, 6])
        """
        return list(self.entries) if self._is_flat else [list(row) for row in self.rows]

    def is_close(self: Any, other: MatrixLike, tolerance: float = 1e-9) -> bool:
        """Whether two matrices are equal but for rounding, measured against the largest entry.

        >>> from ngml import Vector
        >>> v = Vector([0.1, 0.2]) * 3
        >>> v == Vector([0.3, 0.6]), v.is_close([0.3, 0.6])
        (False, True)
        """
        B = self._from_lists(other)
        if self.shape != B.shape:
            return False
        ours, theirs = self.entries, B.entries
        largest = max(map(abs, ours + theirs))
        allowed = inputs.positive(tolerance, "tolerance", or_zero=True) * largest
        return all(abs(a - b) <= allowed for a, b in zip(ours, theirs))

    def __len__(self) -> int:
        return len(self.entries if self._is_flat else self.rows)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.entries) if self._is_flat else map(self._from_lists, self.rows)

    def __getitem__(self, index: Any) -> Any:
        """Each index is a number, a slice, or a list of numbers or of True and False."""
        if not isinstance(index, tuple):
            part = self._pick(self.entries if self._is_flat else self.rows, index)
        elif len(index) != 2:
            raise IndexError(f"A matrix takes a row and a column, not {len(index)} indices.")
        elif _is_position(index[0]):
            part = self._pick(self._pick(self.rows, index[0]), index[1])
        else:
            part = tuple(self._pick(row, index[1]) for row in self._pick(self.rows, index[0]))
        return self._from_lists(part) if isinstance(part, tuple) else part

    def _pick(self, items: Row, index: Any) -> Any:
        if type(index) is slice:
            return items[index]
        if type(index) is int or _is_position(index):
            if not -len(items) <= index < len(items):
                raise IndexError(
                    f"The index {index} is outside this {size(self)} matrix. "
                    "Square brackets count from 0; entry() counts from 1, like the course."
                )
            return items[index]
        if isinstance(index, Protocols) and len(index) == len(items) and {*index.entries} <= {0, 1}:
            raise DataError(
                "A Vector holds True and False as 1 and 0, so this could mean rows 1 and 0.",
                mask="to pick where it is 1, give [a == 1 for a in v]",
                rows="to pick by number, give v.tolist()",
            )
        wanted = inputs.flat(index, "the index") if inputs.is_list(index) else [index]
        if all(type(i).__name__ in ("bool", "bool_") for i in wanted):
            inputs.same_length(items, wanted, ("The matrix", "the list of True and False"))
            return tuple(compress(items, wanted))
        if not all(map(_is_position, wanted)):
            raise TypeError(f"An index must be an int, a slice or a list of ints: got {index!r}.")
        return tuple(self._pick(items, i) for i in wanted)

    def _checked_position(self, i: int, j: int | None) -> tuple[int, int]:
        """A row and a column that count from 1."""
        if j is None and self.shape[1] > 1:
            raise ShapeError(f"An entry of a {size(self)} matrix needs a row and a column.")
        j = 1 if j is None else j
        if not all(_is_position(k) and 1 <= k <= last for k, last in zip((i, j), self.shape)):
            raise IndexError(f"A {size(self)} matrix has no entry ({i}, {j}); entry counts from 1.")
        return i, j

    def __float__(self) -> float:
        if self.shape != (1, 1):
            raise TypeError(f"Only a 1×1 matrix is a number, and this one is {size(self)}.")
        return inputs.floats(self.entries)[0]

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        """np.sum and np.mean would call our methods of those names, which take no axis."""
        if function.__name__ in ("sum", "mean") and args:
            args = self.tolist(), *args[1:]
        return function.__wrapped__(*args, **kwargs)

    # Python calls these three when a number, a list or an array stands on the left.

    def __radd__(self: Any, other: MatrixLike | Number) -> Any:
        return self + other

    def __rsub__(self: Any, other: MatrixLike | Number) -> Any:
        return -self + other

    def __rmatmul__(self: Same, other: MatrixLike) -> Same:
        product: Same = self._from_lists(other) @ self
        return product

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, Protocols):
            return self.shape == other.shape and self.entries == other.entries
        if self.shape == (1, 1) and isinstance(other, Real | Symbolic):
            return self.entries[0] == other
        plain = other.tolist() if hasattr(other, "tolist") else other
        return self.tolist() == plain if isinstance(plain, list) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.entries[0] if self.shape == (1, 1) else self.entries)

    def __round__(self: Any, digits: int = 0) -> Any:
        return self.map(lambda a: round(a, digits) + 0)  # Adding 0 turns −0.0 into 0.0.

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.tolist(),)

    def __repr__(self) -> str:
        if max(map(exact_bits, self.entries)) > formatting.MAX_BITS:
            return str(self)
        return f"{type(self).__name__}({self.tolist()})"

    def __str__(self) -> str:
        return formatting.matrix_text(self.rows)

    def _repr_latex_(self) -> str:
        return f"$${formatting.matrix_latex(self.rows)}$$"


def size(A: Protocols) -> str:
    return f"{A.shape[0]}×{A.shape[1]}"


def _is_position(index: object) -> bool:
    return hasattr(index, "__index__") and not inputs.is_list(index)
