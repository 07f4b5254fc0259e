"""How a Matrix is stored, indexed, compared and printed. Its maths is in linalg/matrix.py.

A matrix has its ``rows``, and its ``entries`` read row by row. It is made from either, and finds
the other when first asked. Its entries are of one kind: all floats, all exact, or with letters.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import chain, compress
from numbers import Real
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from ngml._base import formatting, inputs
from ngml._base.arithmetic import exact_bits, overflow, simplify
from ngml._base.inputs import MatrixLike, Number, Row, Rows, VectorLike
from ngml._support.symbolic import Symbolic
from ngml.errors import DataError

if TYPE_CHECKING:
    from ngml.linalg import Matrix, Vector

MatrixOrVector = TypeVar("MatrixOrVector", bound="Grid")  # a result of the operand's own class


class Grid:
    """The base of Matrix, and so of Vector."""

    __array_priority__ = 1  # in `array @ matrix`, NumPy lets this class do the work
    _classes: ClassVar[dict[str, Any]] = {}  # Matrix and Vector, which are defined after this
    _entry_kind: type  # float, Fraction or Symbolic

    def __init_subclass__(cls) -> None:
        Grid._classes.setdefault(cls.__name__, cls)

    def _store_rows(self, given: MatrixLike) -> None:
        if isinstance(given, str):
            raise DataError(
                "Matrix takes a list of rows.", parse=f"for text, use Matrix.parse({given!r})"
            )
        vars(self).update(read_rows(given, "the matrix", also=(Symbolic,)))

    def _store_entries(self, given: VectorLike) -> None:
        vars(self).update(read_entries(given, "the vector", also=(Symbolic,)))

    def __setattr__(self, name: str, value: object) -> None:
        if name in ("rows", "entries", "shape", "T"):
            raise AttributeError(f"A matrix never changes, so its {name} cannot be set.")
        super().__setattr__(name, value)

    @cached_property
    def shape(self) -> tuple[int, int]:
        """(rows, columns).

        >>> from ngml import Matrix, symbols
        >>> a, b, c, d, e, f, g, h, i, j, k, l = symbols("a b c d e f g h i j k l")
        >>> Matrix([[a, b, c], [d, e, f], [g, h, i], [j, k, l]]).shape
        (4, 3)
        """
        return len(self.rows), len(self.rows[0])

    @cached_property
    def rows(self) -> tuple[tuple[Any, ...], ...]:
        """The rows, as tuples.

        >>> from ngml import Matrix
        >>> Matrix([[1, 2], [3, 4]]).rows
        ((1, 2), (3, 4))
        """
        return tuple(zip(*[iter(self.entries)] * self.shape[1]))

    @cached_property
    def entries(self) -> tuple[Any, ...]:
        """All the entries, row after row.

        >>> from ngml import Matrix
        >>> Matrix([[1, 2], [3, 4]]).entries
        (1, 2, 3, 4)
        """
        return tuple(chain.from_iterable(self.rows))

    @staticmethod
    def parse(text: str) -> Matrix:
        """Read Octave's notation. 3 and 1/2 are exact; 0.5 is a float.

        >>> from ngml import Matrix
        >>> Matrix.parse("[1 2; 3 1/2]")
        Matrix([[1, 2], [3, Fraction(1, 2)]])
        """
        return _matrix(formatting.parse(text))

    def tolist(self) -> list[Any]:
        """Plain lists: a list of rows, or for a Vector a list of numbers.

        >>> from ngml import Matrix, Vector
        >>> Matrix([[1, 2], [3, 4]]).tolist(), Vector([5, 6]).tolist()
        ([[1, 2], [3, 4]], [5, 6])
        """
        return list(self.entries) if is_vector(self) else [list(row) for row in self.rows]

    def is_close(self, other: MatrixLike, tolerance: float = 1e-9) -> bool:
        """Equal but for rounding? Differences are measured against the largest entry.

        >>> from ngml import Vector
        >>> v = Vector([0.1, 0.2]) * 3
        >>> v == Vector([0.3, 0.6]), v.is_close([0.3, 0.6])
        (False, True)
        """
        other = as_matrix(other)
        if self.shape != other.shape:
            return False
        mixable(self, other)
        ours, theirs = numeric(self).entries, numeric(other).entries
        largest = max(map(abs, ours + theirs))
        allowed = inputs.positive(tolerance, "tolerance", or_zero=True) * largest
        return all(abs(a - b) <= allowed for a, b in zip(ours, theirs))

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        if is_vector(self):
            return iter(self.entries)
        return (vector_like(self, row) for row in self.rows)

    def __getitem__(self, index: Any) -> Any:
        """Each index is a number, a slice, or a list of numbers or of True and False."""
        if is_vector(self) and not isinstance(index, tuple):
            part = self._pick(self.entries, index)
            return vector_like(self, part) if isinstance(part, tuple) else part
        if isinstance(index, tuple) and len(index) != 2:
            raise IndexError(f"A matrix takes a row and a column, not {len(index)} indices.")
        i, j = index if isinstance(index, tuple) else (index, slice(None))
        if _is_position(i):
            part = self._pick(self._pick(self.rows, i), j)
            return vector_like(self, part) if isinstance(part, tuple) else part
        parts = [self._pick(row, j) for row in self._pick(self.rows, i)]
        return vector_like(self, parts) if _is_position(j) else _matrix(parts)

    def _pick(self, items: tuple[Any, ...], index: Any) -> Any:
        if type(index) is slice:
            return items[index]
        if type(index) is int or _is_position(index):
            if not -len(items) <= index < len(items):
                raise IndexError(
                    f"The index {index} is outside this {size(self)} matrix. "
                    "Square brackets count from 0; entry() counts from 1, like the notes."
                )
            return items[index]
        if isinstance(index, Grid) and len(index) == len(items) and set(index.entries) <= {0, 1}:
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

    def __float__(self) -> float:
        if self.shape != (1, 1):
            raise TypeError(f"Only a 1×1 matrix is a number, and this one is {size(self)}.")
        return inputs.floats(numeric(self).entries)[0]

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

    def __rmatmul__(self: MatrixOrVector, other: MatrixLike) -> MatrixOrVector:
        return cast(MatrixOrVector, as_matrix(other) @ self)

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, Grid):
            if is_vector(self) and is_vector(other):
                return self.entries == other.entries
            return self.rows == other.rows
        if self.shape == (1, 1) and isinstance(other, Real | Symbolic):
            return self.entries[0] == other
        plain = other.tolist() if hasattr(other, "tolist") else other
        return self.tolist() == plain if isinstance(plain, list) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.entries[0] if self.shape == (1, 1) else self.entries)

    def __round__(self: MatrixOrVector, digits: int = 0) -> MatrixOrVector:
        return shaped_like(self, [round(a, digits) + 0 for a in numeric(self).entries])

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.tolist(),)

    def __repr__(self) -> str:
        if max(map(exact_bits, self.entries)) > formatting.MOST_BITS:
            return str(self)
        return f"{type(self).__name__}({self.tolist()})"

    def __str__(self) -> str:
        return formatting.matrix_text(self.rows)

    def _repr_latex_(self) -> str:
        return f"$${formatting.matrix_latex(self.rows)}$$"


# Reading a caller's values. Most are plain lists of ints or floats, and take the short way.


def read_entries(given: Any, name: str, also: tuple[type, ...] = ()) -> dict[str, Any]:
    """The attributes of the Vector of these values."""
    types = inputs.plain_types(given) if type(given) in (list, tuple) else None
    if types:
        kind: type = float if float in types else Fraction
        entries = tuple(given if len(types) == 1 else inputs.floats(given))
    else:
        kind, (entries,) = _one_kind([inputs.numbers(given, name, also)])
    return {"entries": entries, "shape": (len(entries), 1), "_entry_kind": kind}


def read_rows(given: Any, name: str, also: tuple[type, ...] = ()) -> dict[str, Any]:
    """The attributes of the Matrix of these rows. A flat list is one column."""
    outer = set(map(type, given)) if type(given) is list else set()
    if outer in ({int}, {float}):
        rows: Rows = tuple(zip(given))
    elif outer in ({list}, {tuple}) and len(set(map(len, given))) == 1:
        rows = tuple(map(tuple, given))
    else:
        rows = ()
    types = inputs.plain_types(list(chain.from_iterable(rows)))
    if len(types) == 1:
        kind: type = float if float in types else Fraction
    else:
        kind, rows = _one_kind(inputs.rows(given, name, also))
    return {"rows": rows, "shape": (len(rows), len(rows[0])), "_entry_kind": kind}


# Making results. Their entries come from checked ones, so only overflow is looked for.


def from_entries(cls: type[MatrixOrVector], entries: Row, columns: int) -> MatrixOrVector:
    """The matrix that has these entries, row after row."""
    if type(entries[0]) is float and type(total := sum(entries)) is float:
        if not math.isfinite(total) and not all(map(math.isfinite, entries)):
            raise overflow("An entry of the result")
        kind: type = float
    else:
        kind, (entries,) = _one_kind([entries])
    shape = len(entries) // columns, columns
    return made(cls, entries=tuple(entries), shape=shape, _entry_kind=kind)


def shaped_like(A: MatrixOrVector, entries: Row) -> MatrixOrVector:
    """The matrix of A's class and shape that has these entries."""
    return from_entries(type(A), entries, A.shape[1])


def matrix_like(A: Grid, rows: Rows) -> Matrix:
    """The Matrix with these rows: tuples of entries that are of A's kind."""
    shape = len(rows), len(rows[0])
    result: Matrix = made(
        Grid._classes["Matrix"], rows=tuple(rows), shape=shape, _entry_kind=A._entry_kind
    )
    return result


def vector_like(A: Grid, entries: Row) -> Vector:
    """The Vector with these entries, which are of A's kind."""
    cls: type[Vector] = Grid._classes["Vector"]
    if not entries or A._entry_kind is Symbolic:
        return cls(entries)
    return made(cls, entries=tuple(entries), shape=(len(entries), 1), _entry_kind=A._entry_kind)


def made(cls: type[MatrixOrVector], **contents: Any) -> MatrixOrVector:
    result = object.__new__(cls)
    vars(result).update(contents)
    return result


def vector(entries: VectorLike) -> Vector:
    cls: type[Vector] = Grid._classes["Vector"]
    return entries if isinstance(entries, cls) else cls(entries)


def _matrix(rows: MatrixLike) -> Matrix:
    result: Matrix = Grid._classes["Matrix"](rows)
    return result


def _is_position(index: object) -> bool:
    return hasattr(index, "__index__") and not inputs.is_list(index)


def is_vector(A: object) -> bool:
    return isinstance(A, Grid._classes["Vector"])


def _one_kind(rows: Rows) -> tuple[type, Any]:
    """All floats if there is one; otherwise exact, with whole numbers as ints."""
    types = set(map(type, chain.from_iterable(rows)))
    kind: type = float if float in types else Fraction
    if any(issubclass(one, Symbolic) for one in types):
        convert: Any = float if kind is float else simplify
        return Symbolic, tuple(
            tuple(a if isinstance(a, Symbolic) else convert(a) for a in row) for row in rows
        )
    if types in ({float}, {int}):
        return kind, tuple(map(tuple, rows))
    if kind is float:
        return kind, tuple(tuple(inputs.floats(row)) for row in rows)
    return kind, tuple(tuple(map(simplify, row)) for row in rows)


# What the rest of the machinery needs to know.


def size(A: Grid) -> str:
    return f"{A.shape[0]}×{A.shape[1]}"


def is_exact(A: Grid) -> bool:
    return A._entry_kind is Fraction


def is_float(A: Grid) -> bool:
    return A._entry_kind is float


def as_matrix(value: Any) -> Matrix:
    """The other operand, which may come as a list or an array."""
    cls: type[Matrix] = Grid._classes["Matrix"]
    if isinstance(value, cls):
        return value
    if not inputs.is_list(value):
        raise TypeError(f"Expected a matrix, not {value!r}.")
    items = inputs.as_list(value, "the matrix")
    return cls(items) if inputs.is_list(items[0]) else vector(items)


def mixable(A: Grid, B: Grid) -> None:
    """Floats make the other operand's entries floats too, so those must not be too large."""
    if A._entry_kind is not B._entry_kind and is_float(A) != is_float(B):
        within_floats(B if is_float(A) else A)


def within_floats(A: MatrixOrVector) -> MatrixOrVector:
    """A never changes, so it is looked at only once."""
    if is_exact(A) and "_is_within_floats" not in vars(A):
        vars(A)["_is_within_floats"] = bool(inputs.floats(A.entries))
    return A


def numeric(A: MatrixOrVector) -> MatrixOrVector:
    if A._entry_kind is Symbolic:
        raise DataError(
            "Symbols only add and multiply.", numbers="for this, put numbers in their place"
        )
    return A
