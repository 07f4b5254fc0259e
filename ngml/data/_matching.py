"""Lining up a file of new rows with the table that a model was fitted on."""

from collections.abc import Iterator

from ngml._support.inputs import Row
from ngml.data._table import Selection, Table
from ngml.errors import NgmlError


def new_rows(
    new: Table, table: Table, chosen: Selection, *, decimal_is_known: bool
) -> tuple[Row, list[str]]:
    """The new table's values of the chosen features, and notices about them."""
    if not table.has_header and new.names == table.names:
        new.has_header = True  # laid out like the first file, so x1, x2, … mean the same columns
    rows = new.match(chosen.features)
    if any(x is not None and type(x) is not type(chosen.X[0]) for x in rows):
        kind = "text" if isinstance(chosen.X[0], str) else "numbers"
        raise NgmlError(f"Column {chosen.features[0]!r} must hold {kind}, as it did for the fit.")
    if not decimal_is_known:
        _check_marks(table, new, chosen.features)
    return rows, [*new.notices, *_gaps(rows, new._lines)]


def _check_marks(table: Table, new: Table, features: list[str]) -> None:
    """A few new rows may not show their decimal mark, and then 1.200 would pass for 1.2."""
    if any(table._find(name).mark == "," for name in features):
        used = [new._find(name) for name in features] if new._header else new._columns
        if doubt := next((column.doubt for column in used if column.doubt), ""):
            raise NgmlError(
                f"{doubt} is ambiguous, since the first file has decimal commas. Write the "
                "numbers of both files alike, and use --decimal ,"
            )


def _gaps(rows: Row, lines: list[int]) -> Iterator[str]:
    """Why the predictions would not line up with the file, if they were pasted beside it."""
    if None in rows:
        yield f"{rows.count(None)} of {len(rows)} rows lack a value, and so get no prediction."
    if k := next((k for k, line in enumerate(lines) if line != lines[0] + k), 0):
        yield f"Row {k + 1} is on line {lines[k]}. Blank rows are not counted, and get no line."
