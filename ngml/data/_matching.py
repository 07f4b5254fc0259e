"""Lining up a file of new rows with the table that a model was fitted on."""

from collections.abc import Iterator

from ngml.data._choosing import listed
from ngml.data._encoding import Code
from ngml.data._numbers import Column
from ngml.errors import DataError


def doubts(codes: list[Code], columns: list[Column]) -> Iterator[str]:
    """How the new columns differ from the old, and why their rows are not the file's lines."""
    doubt = next((column.doubt for column in columns if column.doubt), "")
    if doubt and any(code.column.mark == "," for code in codes):  # 1.200 would pass for 1.2
        raise DataError(
            f"{doubt} is ambiguous, since the first file has decimal commas. Write the numbers of "
            "both files alike, and use --decimal ,"
        )
    unseen = []
    for code, column in zip(codes, columns):
        if code.kind == "category":
            values = {value or code.filler for value in column.texts() if value or code.fills}
            for value in sorted(map(str, values - {code.base, *code.others})):
                unseen.append(f"{code.column.name} = {value} (as {code.base})")
        elif column.numeric and column.unit != code.column.unit:
            yield f"Column {column.name!r} has another unit than in the fit, and is not converted."
    if unseen:
        yield f"Values that the fit has not seen count as their base: {listed(unseen, 6)}."
    lines = columns[0].lines
    if k := next((k for k, line in enumerate(lines) if line != lines[0] + k), 0):
        yield f"Row {k + 1} is on line {lines[k]}. Blank rows are not counted, and get no line."
