"""Turning what callers bring into plain lists and numbers, or saying what is wrong with it."""

import math
import reprlib
import sys
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, TypeAlias, TypeGuard

from ngml.aliases import Array, Row, Rows
from ngml.errors import DataError, NgmlError, ShapeError

Place: TypeAlias = Mapping[str, Any]  # the row and columns of an error
NOWHERE: Place = {}
_SAME_COLUMNS = "give the same columns, in the same order"


def is_list(value: object) -> TypeGuard[Array]:
    """Does it hold several values? Text counts as one value, and so does a NumPy scalar."""
    if type(value) in (float, int, list, tuple):
        return type(value) in (list, tuple)
    one_value = isinstance(value, str | bytes) or getattr(value, "shape", None) == ()
    return isinstance(value, Iterable) and not one_value


def as_list(values: Any, name: str) -> list[Any]:
    """A non-empty list of the values, whatever container they came in."""
    if type(values) in (list, tuple) and values:
        return list(values)
    if hasattr(values, "toarray"):
        raise DataError(
            f"{name} is a sparse matrix, but ngml needs every entry.", convert="use .toarray()"
        )
    if not isinstance(values, list) and not hasattr(values, "iloc") and len(_header(values)):
        values = _rows_of_frame(values, name)
    if hasattr(values, "__array__") and not hasattr(values, "tolist"):  # a column, or from pandas
        values = values.__array__()
    _refuse_dates(values, name)
    if not is_list(values) or isinstance(values, Mapping | Set):
        raise ShapeError(f"Expected {name} as a list, in square brackets: got {show(values)}.")
    items = list(values.tolist() if hasattr(values, "tolist") else values)
    if not items:
        raise ShapeError(f"There is nothing in {name}: it is empty.", add="give at least one value")
    return items


def _header(X: Any) -> Any:
    """What a data frame, or a NumPy array of records, calls its columns. Anything else has ()."""
    fields = getattr(getattr(X, "dtype", None), "names", None) if hasattr(X, "__array__") else None
    return fields or getattr(X, "column_names", None) or getattr(X, "columns", ())


def _rows_of_frame(frame: Any, name: str) -> list[Row]:
    """Read column by column. Asked for all at once, a frame may turn its dates into numbers."""
    try:
        columns = {label: frame[label] for label in _header(frame)}
    except (LookupError, TypeError):
        raise DataError(
            f"{name} is a {type(frame).__name__}, whose columns ngml cannot read by their names.",
            convert="convert it to a list of rows, or to a pandas DataFrame",
        ) from None
    return list(zip(*(flat(column, f"{name}[{label!r}]") for label, column in columns.items())))


def _refuse_dates(values: Any, name: str, place: Place = NOWHERE) -> None:
    """NumPy would hand over the finest of them as a count of nanoseconds."""
    if getattr(getattr(values, "dtype", None), "kind", "") in ("M", "m"):
        cause = f"{name} holds dates or durations, which are not numbers."
        raise DataError(cause, convert="count them in a unit, such as days", **place)


def flat(values: Array, name: str) -> list[Any]:
    """A list of single values. A table with one column counts as one."""
    entries = as_list(values, name)
    if is_list(entries[0]):
        table = [list(entry) if is_list(entry) else [entry] for entry in entries]
        if any(len(row) != 1 for row in table):
            raise ShapeError(f"Expected {name} as a flat list: got the rows {show(entries)}.")
        return [row[0] for row in table]
    return entries


def number(value: Any, where: str, also: tuple[type, ...] = (), place: Place = NOWHERE) -> Any:
    """A finite int, Fraction or float (or an instance of `also`)."""
    if (type(value) is float and math.isfinite(value)) or type(value) is int:
        return value
    if getattr(value, "shape", None) == ():  # a NumPy scalar
        _refuse_dates(value, where, place)
        value = value.item()
    if isinstance(value, (Fraction, *also)):
        return value
    if isinstance(value, Integral):
        return int(value)
    if not isinstance(value, Real | Decimal):
        cause = f"{where} is {show(value)}, which is not a number."
        fix = "fill it in" if value is None else "convert it"
        raise DataError(cause, fix=fix, drop="drop it", **place)
    if not (value.is_finite() if isinstance(value, Decimal) else math.isfinite(value)):
        fault = (
            "is missing (NaN)"
            if "nan" in str(value).lower()
            else "is infinite, or too large for a float"
        )
        cause = f"{where} {fault}, and every value must be finite."
        raise DataError(cause, fix="fix it", drop="drop it", **place)
    if isinstance(value, Decimal) and abs(value.adjusted()) > 100_000:
        raise DataError(f"{where} is {value}, which has too many digits to hold.", **place)
    return Fraction(value) if isinstance(value, Decimal) else float(value)


def cell(i: int, j: int, name: str) -> tuple[str, Place]:
    """How an error refers to a cell: in words, and for a cell of X as data too."""
    if name == "X":
        return "<cell>", {"row": i, "columns": [j]}
    return f"Row {i}, column {j} of {name}", NOWHERE


def plain_types(values: Row) -> set[type]:
    """The quick test that most input passes: its types, if they are int or float and all finite."""
    try:
        types = set(map(type, values))
        return types if types <= {int, float} and math.isfinite(sum(values)) else set()
    except OverflowError:
        return set()


def numbers(values: Array, name: str, also: tuple[type, ...] = ()) -> list[Any]:
    """A flat list of numbers."""
    entries = flat(values, name)
    if plain_types(entries):
        return entries
    return [number(value, f"Row {i} of {name}", also) for i, value in enumerate(entries, 1)]


def table(values: Array, name: str) -> list[list[Any]]:
    """Equally long rows. A flat list is one column."""
    result: list[list[Any]] = []
    for i, row in enumerate(as_list(values, name), 1):
        if type(row) is not list or not row:
            row = as_list(row, f"row {i} of {name}") if is_list(row) else [row]
        if result and len(row) != len(result[0]):
            raise ShapeError(
                f"Rows must be equally long, but in {name} row 1 has length {len(result[0])} and "
                f"row {i} has length {len(row)}.",
                fix="look for a missing or extra value",
            )
        result.append(row)
    return result


def rows(values: Array, name: str = "X", also: tuple[type, ...] = ()) -> list[list[Any]]:
    """Equally long rows of numbers. A flat list is one column."""
    result = table(values, name)
    for i, row in enumerate(result):
        if not plain_types(row):
            result[i] = [_entry(value, i + 1, j, name, also) for j, value in enumerate(row, 1)]
    return result


def _entry(value: Any, i: int, j: int, name: str, also: tuple[type, ...]) -> Any:
    where, place = cell(i, j, name)
    return number(value, where, also, place)


def floats(values: Row) -> list[float]:
    """Checked numbers as floats."""
    try:
        return list(map(float, values))
    except OverflowError:
        raise DataError("A value is too large for a float.", units="use larger units") from None


def float_rows(values: Array, name: str = "X") -> list[list[float]]:
    """Equally long rows of floats."""
    return [floats(row) for row in rows(values, name)]


def rows_or_texts(values: Array, name: str = "X") -> list[Any]:
    """Examples for a kernel: rows of numbers, or else one string each."""
    cells = table(values, name)
    if len(cells[0]) == 1 and all(isinstance(cell, str) for (cell,) in cells):
        return [cell for (cell,) in cells]
    return rows(cells, name)


def point(x: Any, name: str = "x") -> list[Any]:
    """The features of one example. A bare number is one feature."""
    return numbers(x, name) if is_list(x) else [number(x, name)]


def labels(y: Array, name: str = "y") -> list[Any]:
    """Class labels: all text or all numbers, and none missing."""
    entries = flat(y, name)
    if plain_types(entries):
        return entries
    entries = [label.item() if hasattr(label, "item") else label for label in entries]
    for i, label in enumerate(entries, 1):
        if not isinstance(label, str):
            number(label, f"Row {i} of {name}")
        if isinstance(label, str) != isinstance(entries[0], str):
            raise DataError(
                f"Labels must be all text or all numbers, but {name} has {entries[0]!r} in row 1 "
                f"and {label!r} in row {i}.",
                convert="convert one kind",
            )
    return entries


def zero_one(y: Row) -> list[int]:
    """The course's labels 0 and 1, from 0 and 1, False and True, or −1 and +1."""
    if not (set(y) <= {0, 1} or set(y) <= {-1, 1}):
        raise DataError(
            f"Here y must hold 0 and 1, or −1 and +1, but it holds {show(sorted(set(y)))}.",
            convert="recode it",
            model="use a model, which takes any labels",
        )
    return [int(label == 1) for label in y]


def same_length(X: Row, y: Row, names: tuple[str, str] = ("X", "y")) -> None:
    """There must be one answer for each example."""
    if len(X) != len(y):
        raise ShapeError(
            f"{names[0]} has {len(X)} rows and {names[1]} has {len(y)}, but they must match: "
            "one example a row, and one answer for each."
        )


def same_width(X: Rows, n: int) -> None:
    """New examples must have the features of the training set."""
    if len(X[0]) != n:
        cause = f"Expected n = {n} features in each row of X: got {len(X[0])}."
        if len(X[0]) == 1 and len(X) == n:
            raise ShapeError(
                f"{cause} A flat list means one feature.",
                nest=f"for one example, write [{show([x for (x,) in X])}]",
            )
        raise ShapeError(cause, match=_SAME_COLUMNS)


def column_names(X: Any) -> list[str] | None:
    """The names of a DataFrame's columns, or those that a list's rows share, as Series can."""
    found: list[Any] = [_header(X)]
    if isinstance(X, list | tuple):
        found = [x.index if hasattr(x, "iloc") else getattr(x, "columns", ()) for x in X]
    named = [names for names in filter(len, found) if all(isinstance(n, str) for n in names)]
    orders = set(map(tuple, named))
    if len(set(map(frozenset, orders))) < len(orders):
        raise DataError("The order of X's columns varies from row to row.", match=_SAME_COLUMNS)
    return list(orders.pop()) if len(orders) == 1 else None


def same_names(names: list[str] | None, X: Any) -> None:
    """Where columns have names, a change in their order can be caught."""
    if not names:
        return
    given = column_names(X)
    if given is None and set(column_names([X]) or ()) == set(names):  # X is one row, as a Series.
        given = column_names([X])
    if given not in (None, names):
        raise DataError(
            f"The training set has the columns {names}, but this table has {given}.",
            match=_SAME_COLUMNS,
        )


def positive(value: Any, name: str, *, or_zero: bool = False) -> Any:
    """A setting that must be above 0, or at least 0."""
    try:
        checked = number(value, name)
    except DataError:
        checked = -1
    if checked < 0 or (checked == 0 and not or_zero):
        rule = "of at least 0" if or_zero else "above 0"
        advice = " Give a large finite one." if show(value) == "inf" else ""
        raise NgmlError(f"{name} must be a number {rule}, but it is {show(value)}.{advice}")
    return checked


def positive_float(value: Any, name: str, *, or_zero: bool = False) -> Any:
    """A positive setting that will meet floats, and so must be within their range."""
    checked = positive(value, name, or_zero=or_zero)
    if checked > sys.float_info.max or (float(checked) == 0 and not or_zero):
        raise NgmlError(f"{name} is beyond the range of a float.")
    return checked


def count(value: Any, name: str, least: int = 1, most: float = math.inf) -> int:
    """A setting that must be a whole number."""
    if not (isinstance(value, Integral) and least <= int(value) <= most):
        rule = f"of at least {least}" if most == math.inf else f"from {least} to {most:,}"
        raise NgmlError(f"{name} must be an int {rule}, but it is {show(value)}.")
    return int(value)


def choice(value: Any, name: str, *options: Any) -> None:
    """A setting that must be one of a few."""
    if value not in options:
        raise NgmlError(f"{name} must be {' or '.join(map(repr, options))}, but it is {value!r}.")


def kernel(value: Any, name: str) -> None:
    """A setting that must be a kernel, or a function that can stand for one."""
    if isinstance(value, type) or not callable(value):
        raise NgmlError(
            f"{name} must be an object such as kernels.Gaussian(sigma=1), with its brackets, or a "
            f"function k(x, l), but it is {value!r}.",
            subclass="for a class of your own, inherit from kernels.Kernel",
        )


def show(value: object) -> str:
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to write an int of thousands of digits.
        return "too long to show"
