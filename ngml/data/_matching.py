"""Lining up a file of new rows with the table that a model was fitted on."""

import reprlib
from collections.abc import Iterator
from typing import Any

from ngml.data._choosing import listed
from ngml.data._encoding import Code
from ngml.data._numbers import Column
from ngml.errors import DataError


def doubts(codes: list[Code], columns: list[Column]) -> Iterator[str]:
    """How the new columns differ from the old, and which rows' predictions deserve less trust."""
    doubt = next((column.doubt for column in columns if column.doubt), "")
    if doubt and any(code.column.mark == "," for code in codes):  # 1.200 would pass for 1.2
        raise DataError(
            f"{doubt} is ambiguous, since the first file has decimal commas. Write the numbers of "
            "both files alike, and use --decimal ,"
        )
    found: dict[str, list[str]] = {}
    for code, column in zip(codes, columns):
        if code.kind == "number" and column.numeric and column.unit != code.column.unit:
            yield f"Column {column.name!r} has another unit than in the fit, and is not converted."
        for i, (value, cell) in enumerate(zip(code.read(column), column.texts()), 1):
            if trouble := _trouble(code, value):
                rows = found.setdefault(f"{code.column.name} {trouble}", [])
                rows.append(f"{i} ({reprlib.repr(cell)})" if cell else str(i))
    if found:
        troubles = [f"in row {listed(rows, 8)}, {what}" for what, rows in found.items()]
        yield f"Some rows deserve less trust: {listed(troubles, 10, '; ')}."


def _trouble(code: Code, value: Any) -> str:
    (low, high), taken = code.limits, code.known(value)
    if value is None and not code.fills:
        return "is missing, so there is no prediction without --fill"
    if value != taken:
        return f"is {'missing' if value is None else 'new'}, and taken as {taken!r}"
    if isinstance(value, float) and max(low - value, value - high) > (high - low) / 2:
        return f"is far outside the training range of {low:g} to {high:g}"
    return ""
