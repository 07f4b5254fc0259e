"""The checks on what a matrix is made from, and on the operands of its operations.

A matrix's entries are finite, and of one kind: all floats, or all exact. Symbols go with either.
"""

from collections.abc import Callable
from itertools import chain
from typing import Any

from ngml._base import inputs
from ngml._base.arithmetic import MAX_WORK, exact_bits, finite, fraction_work, too_long
from ngml._base.formatting import number_text
from ngml._base.inputs import Row, Rows
from ngml.errors import DataError, NgmlError, ShapeError
from ngml.linalg._protocols import Protocols, size
from ngml.linalg._terms import Symbolic

SQUARE_ONLY: dict[str, tuple[str, dict[str, Any]]] = {  # what it finds, and the remedy
    "**": (
        "a power",
        {"map": "for the power of each entry, use A.map(lambda a: a**2) or np.array(A)"},
    ),
    "inverse": ("an inverse", {"pinv": "use pinv(), which every matrix has"}),
    "solve": ("one solution for every b", {"pinv": "use A.pinv() @ b for the best fit"}),
    "determinant": ("a determinant", {}),
}


def checked_entries(given: Any, name: str) -> Row:
    """A tuple of entries. Most come as a plain list of ints or floats, and take the short way."""
    types = inputs.plain_types(given) if type(given) in (list, tuple) else None
    if types:
        return tuple(given if len(types) == 1 else inputs.floats(given))
    return _one_kind([inputs.numbers(given, name, also=(Symbolic,))])[0]


def checked_rows(given: Any, name: str) -> Rows:
    """A tuple of rows, each a tuple of entries. A flat list is one column."""
    if isinstance(given, str) and name == "the matrix":
        remedy = f"for text, use Matrix.parse({given!r})"
        raise DataError("Matrix takes a list of rows.", parse=remedy)
    outer = set(map(type, given)) if type(given) in (list, tuple) else set()
    if outer in ({int}, {float}):
        rows = tuple(zip(given))
    elif outer <= {list, tuple} or all(map(_is_vector_class, outer)):
        rows = tuple(map(tuple, given)) if outer else ()
    else:
        rows = ()
    is_rectangle = len(set(map(len, rows))) == 1
    if is_rectangle and len(inputs.plain_types(list(chain.from_iterable(rows)))) == 1:
        return rows
    return _one_kind(inputs.rows(given, name, also=(Symbolic,)))


def _is_vector_class(kind: type) -> bool:
    return issubclass(kind, Protocols) and kind._is_flat


def _one_kind(rows: Rows) -> Rows:
    """All floats if there is one; otherwise exact, with whole numbers as ints."""
    types = set(map(type, chain.from_iterable(rows)))
    if types in ({float}, {int}):
        return tuple(map(tuple, rows))
    if types == {float, int}:
        return tuple(tuple(inputs.floats(row)) for row in rows)
    convert = _as_float if float in types else finite
    return tuple(tuple(map(convert, row)) for row in rows)


def _as_float(a: Any) -> Any:
    return a if isinstance(a, Symbolic) else inputs.floats([a])[0]


def must_suit(operation: str, A: Protocols, B: Protocols | None = None, exponent: int = 0) -> None:
    """Raise an error unless the operation is defined for A, or for A and B, and can be computed."""
    if operation in SQUARE_ONLY and A.shape[0] != A.shape[1]:
        result, remedy = SQUARE_ONLY[operation]
        raise ShapeError(f"Only a square matrix has {result}, and this one is {size(A)}.", **remedy)
    if operation == "sum" and 1 not in A.shape:  # Octave adds each column, and NumPy everything.
        raise ShapeError(
            f"sum and mean take one row or one column, and this matrix is {size(A)}.",
            column="take a column with A[:, j]",
            entries="all the entries with Vector(A.entries)",
        )
    if not hasattr(exponent, "__index__"):
        raise NgmlError(f"A matrix power needs a whole exponent, but it is {exponent!r}.")
    if abs(exponent) >= 2**200:
        raise NgmlError("A matrix power needs an exponent below 2²⁰⁰.")
    if operation == "norm" and not A._is_float():
        _must_fit_in_floats(A)
    if operation == "squaring" and len(A) * sum(map(_work_to_multiply, A.entries)) > MAX_WORK / 4:
        raise too_long("This power")
    if B is not None:
        _shapes_must_fit(operation, A, B)
        if A._is_float() != B._is_float():
            _must_fit_in_floats(B if A._is_float() else A)


def _shapes_must_fit(operation: str, A: Protocols, B: Protocols) -> None:
    if operation == "@" and A.shape[1] != B.shape[0]:
        raise ShapeError(
            f"Cannot multiply {size(A)} by {size(B)}: the columns on the left must match the rows "
            "on the right.",
            reorder="check the order",
            transpose="transpose one with .T",
        )
    if operation == "element-wise" and A.shape != B.shape:
        has_scalar = (1, 1) in (A.shape, B.shape)
        raise ShapeError(
            f"+, − and times need equal shapes, but these are {size(A)}, {size(B)}.",
            number="make a 1×1 matrix a number with float()" if has_scalar else "",
        )
    if operation == "dot" and A.shape != B.shape:
        raise ShapeError(f"dot needs equal lengths, but these are {len(A)} and {len(B)}.")
    if operation == "join" and len(A) != len(B):
        raise ShapeError(f"join needs equally many rows, but these are {size(A)}, {size(B)}.")
    if operation == "solve":
        inputs.same_length(A.rows, B.rows, ("The matrix", "b"))


def _must_fit_in_floats(A: Protocols) -> None:
    """An exact number that meets a float becomes one, so it must not be too large."""
    if not inputs.plain_types(A.entries):
        list(map(_as_float, A.entries))


def _work_to_multiply(a: Any) -> float:
    """Whole numbers are far quicker than fractions."""
    if isinstance(a, Symbolic):
        return 10 * len(a.terms) ** 2
    return float((exact_bits(a) / 1000) ** 1.6) if type(a) is int else fraction_work(exact_bits(a))


def scalar(A: Protocols, value: Any, *, divisor: bool = False) -> Any:
    """A number or a symbol that can be combined with each entry of A."""
    if inputs.is_list(value):
        raise TypeError(
            "* and / take a scalar. Write A @ B for the matrix product, v.dot(w) for the dot "
            "product, or A.times(B) to multiply element-wise."
        )
    checked = inputs.number(value, "The scalar", also=(Symbolic,))
    if divisor and checked == 0:
        raise ZeroDivisionError("A matrix cannot be divided by 0.")
    if type(checked) is not float:
        return _as_float(checked) if A._is_float() else checked
    if not A._is_float():
        _must_fit_in_floats(A)
    return checked


def entry_function(f: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """f, with an error that names the entry at which it fails."""
    if not callable(f):
        raise NgmlError(f"map needs a function, such as math.log: got {f!r}.")

    def checked(a: Any) -> Any:
        try:
            return inputs.number(f(a), "The function's value", also=(Symbolic,))
        except (ArithmeticError, ValueError) as error:
            raise DataError(f"map fails at the entry {number_text(a)}: {error}") from error

    return checked
