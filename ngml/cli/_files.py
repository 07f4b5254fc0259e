"""The files of regress and classify: the table, the new rows, the predictions and the report."""

import csv
import io
import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ngml._inputs import Row
from ngml.cli._arguments import UsageError
from ngml.cli._console import say
from ngml.cli._text import label
from ngml.data import Selection, Table, read_table
from ngml.errors import NgmlError

# Where a spreadsheet would begin a formula. In many countries it also splits cells at ";".
FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[-+=@])(?![-+]?[\d.]+$)")


def check_paths(args: Namespace) -> None:
    if args.file == args.predict == "-":
        raise UsageError("Standard input can be read only once. Give --predict a file.")
    if args.report is None:
        return
    if args.report in ("-", ""):
        raise UsageError("--report needs the name of a file, such as report.html.")
    for source in (args.file, args.predict):
        if source is not None and _same_file(source, args.report):
            raise UsageError(f"--report {args.report} would overwrite the input. Name a new file.")
    existed = os.path.exists(args.report)
    is_page = args.report.lower().endswith((".html", ".htm"))
    if not is_page and os.path.isfile(args.report) and os.path.getsize(args.report):
        raise UsageError(
            f"--report would overwrite {args.report}, which is not an .html file. Name a new file."
        )
    save_report(args.report, "", mode="a")  # the one sure test of whether it can be written
    if not existed:
        os.remove(os.path.realpath(args.report))


def _same_file(source: str, path: str) -> bool:
    with suppress(OSError, ValueError, AttributeError):  # a file that is not there
        status = os.fstat(sys.stdin.fileno()) if source == "-" else os.stat(source)
        return os.path.samestat(status, os.stat(path))
    return False


def save_report(path: str, page: str, mode: str = "w") -> None:
    try:
        with open(path, mode, encoding="utf-8") as file:
            file.write(page)
    except OSError as error:
        raise NgmlError(f"--report {path} cannot be written: {error.strerror}.") from None


def read(args: Namespace) -> tuple[Selection, Row]:
    """The examples, and the rows to predict. All notices are in the first."""
    table = read_table(args.file, decimal=args.decimal, header=args.header)
    features = args.features
    if features is not None and features not in table.names:  # a name may hold a comma
        features = [name for name in next(csv.reader([features], skipinitialspace=True)) if name]
    chosen = table.select(args.target, features)
    if args.predict is None:
        return chosen, []
    try:
        rows, notices = _new_rows(args, table, chosen)
    except NgmlError as error:
        raise NgmlError(f"In the file for --predict: {error}") from error
    chosen.notices.extend(f"In the file for --predict: {text}" for text in notices)
    return chosen, rows


def _new_rows(args: Namespace, table: Table, chosen: Selection) -> tuple[Row, list[str]]:
    new = read_table(args.predict, decimal=args.decimal, header=args.header)
    if not table.has_header and new.names == table.names:
        new.has_header = True  # laid out like the first file, so x1, x2, … mean the same columns
    rows = new.match(chosen.features)
    if any(x is not None and type(x) is not type(chosen.X[0]) for x in rows):
        kind = "text" if isinstance(chosen.X[0], str) else "numbers"
        raise NgmlError(f"Column {chosen.features[0]!r} must hold {kind}, as it did for the fit.")
    if not args.decimal:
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


def write_predictions(target: str, predictions: Row) -> None:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["row", cell(f"predicted_{target}")])
    writer.writerows(enumerate(map(cell, predictions), 1))
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # a file must keep the labels as they are
    say(text.getvalue().removesuffix("\n"))


def cell(value: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running text as a formula.

    >>> [cell(value) for value in ("=1+1", "-1", -2.5, "cat")]
    ["'=1+1", '-1', -2.5, 'cat']
    """
    if isinstance(value, float):
        return float(f"{value:.15g}")  # all that a spreadsheet keeps
    return FORMULA.sub("'", label(value)) if isinstance(value, str) else value
