"""The checks on what a matrix is made from, and on the operands of its operations.

A matrix's entries are finite, and of one kind: all floats, or all exact. Symbols go with either.
"""

from collections.abc import Callable
from itertools import chain
from typing import Any

from ngml._base import inputs
from ngml._base.arithmetic import MAX_WORK, exact_bits, fraction_work, is_float, too_long
from ngml._base.formatting import number_text
from ngml.aliases import Row, Rows
from ngml.errors import DataError, NgmlError, ShapeError
from ngml.linalg._protocols import Protocols, size
from ngml.linalg._terms import Symbolic
from ngml.linalg.arithmetic import finite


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
    outer = set(map(type, given)) if type(given) in (list, tuple) else {object}
    rows = tuple(zip(given)) if outer <= {int, float} else ()
    if outer <= {list, tuple}:
        rows = tuple(map(tuple, given))
    is_rectangle = len(set(map(len, rows))) == 1
    if is_rectangle and len(inputs.plain_types(list(chain.from_iterable(rows)))) == 1:
        return rows
    return _one_kind(inputs.rows(given, name, also=(Symbolic,)))


def _one_kind(rows: Rows) -> Rows:
    """All floats if there is one; otherwise exact, with whole numbers as ints."""
    types = set(map(type, chain.from_iterable(rows)))
    if types in ({float}, {int}):
        return tuple(map(tuple, rows))
    convert = _as_float if float in types else finite
    return tuple(tuple(map(convert, row)) for row in rows)


def _as_float(a: Any) -> Any:
    return a if isinstance(a, Symbolic) else inputs.floats([a])[0]


def must_have_equal_rows(A: Protocols, B: Protocols) -> None:
    if len(A) != len(B):
        raise ShapeError(f"These need equally many rows, but they are {size(A)} and {size(B)}.")


def must_have_inverse(A: Protocols) -> None:
    if not _is_square(A):
        cause = f"Only a square matrix has an inverse, and this is {size(A)}."
        raise ShapeError(cause, pinv="use pinv(), which every matrix has")


def must_have_determinant(A: Protocols) -> None:
    if not _is_square(A):
        raise ShapeError(f"Only a square matrix has a determinant, and this is {size(A)}.")


def must_be_solvable(A: Protocols, b: Protocols) -> None:
    if not _is_square(A):
        cause = f"Only a square matrix has one solution for every b, and this is {size(A)}."
        raise ShapeError(cause, fix="use A.pinv() @ b for the best fit")
    must_have_equal_rows(A, b)


def must_have_power(A: Protocols, k: Any) -> None:
    if not _is_square(A):
        raise ShapeError(
            f"Only a square matrix has a power, and this is {size(A)}.",
            fix="for the power of each entry, use A.map(lambda a: a**2) or np.array(A)",
        )
    if not (hasattr(k, "__index__") and abs(k) < 2**200):
        raise NgmlError(f"A matrix power needs a whole exponent below 2²⁰⁰: got {inputs.show(k)}.")


def must_be_quick_to_square(A: Protocols) -> None:
    if len(A) * sum(map(_work_to_square, A.entries)) > MAX_WORK / 4:
        raise too_long("This power")


def _is_square(A: Protocols) -> bool:
    return A.shape[0] == A.shape[1]


def _work_to_square(a: Any) -> float:
    return 10 * len(a.terms) ** 2 if isinstance(a, Symbolic) else fraction_work(exact_bits(a))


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
    return _as_float(checked) if is_float(A) else checked


def entry_function(f: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """f, with an error that names the entry at which it fails."""

    def checked(a: Any) -> Any:
        try:
            return inputs.number(f(a), "The function's value", also=(Symbolic,))
        except (ArithmeticError, ValueError) as error:
            raise DataError(f"map fails at the entry {number_text(a)}: {error}") from error

    return checked
