"""The files of regress and classify: the table, the new rows, the predictions and the report."""

import csv
import io
import os
import re
import sys
from argparse import Namespace
from contextlib import suppress
from typing import Any

from ngml._support.inputs import Row
from ngml.cli._arguments import UsageError
from ngml.cli._console import say
from ngml.cli._text import label
from ngml.data import Selection, new_rows, read_table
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
        new = read_table(args.predict, decimal=args.decimal, header=args.header)
        rows, notices = new_rows(new, table, chosen, decimal_is_known=bool(args.decimal))
    except NgmlError as error:
        raise NgmlError(f"In the file for --predict: {error}") from error
    chosen.notices.extend(f"In the file for --predict: {text}" for text in notices)
    return chosen, rows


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
