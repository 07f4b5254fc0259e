"""The files of a fit: the table, the new rows, the predictions and the report."""

import csv
import io
import os
import re
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ngml._base.files import is_stream, save_text
from ngml.aliases import Row
from ngml.cli._arguments import UsageError
from ngml.cli._console import say
from ngml.cli._text import label
from ngml.data import Selection, read_table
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
    target = os.path.realpath(args.report)  # A link is only another name for it.
    is_page = target.lower().endswith((".html", ".htm")) or is_stream(args.report)
    if not is_page and os.path.isfile(target) and os.path.getsize(target):
        name = target if os.path.islink(args.report) else args.report
        raise UsageError(
            f"--report would overwrite {name}, which is not an .html file. Name a new file."
        )
    with _writing(args.report):
        open(args.report, "ab").close()  # the one sure test of whether it can be written
    if not existed:
        os.remove(target)


def _same_file(source: str, path: str) -> bool:
    with suppress(OSError, ValueError, AttributeError):  # a file that is not there
        status = os.fstat(sys.stdin.fileno()) if source == "-" else os.stat(source)
        return os.path.samestat(status, os.stat(path))
    return False


def save_report(path: str, page: str) -> None:
    with _writing(path):
        save_text(path, page)


@contextmanager
def _writing(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NgmlError(f"--report {path} cannot be written: {error.strerror}.") from None


def read(args: Namespace) -> tuple[Selection, Row]:
    """The examples, and the rows to predict. All notices are in the first."""
    missing = None if args.missing is None else _items(args.missing)
    options = {"decimal": args.decimal, "header": args.header, "encoding": args.encoding}
    table = read_table(
        args.file, names=args.names and _items(args.names), missing=missing, **options
    )
    features = args.features
    if features is not None and features not in table.names:  # a name may hold a comma
        features = list(filter(None, _items(features)))
    categories = args.categories and args.kernel != "string"
    chosen = table.select(args.target, features, categories=categories, fill=args.fill)
    if args.predict is None:
        return chosen, []
    try:
        with warnings.catch_warnings(record=True) as doubts:
            warnings.simplefilter("always")
            new = read_table(args.predict, missing=missing, keep_blank=True, **options)
            rows = new.match(chosen)
    except NgmlError as error:
        raise NgmlError(f"In the file for --predict: {error}") from error
    notices = [*new.notices, *(doubt.message for doubt in doubts)]
    chosen.notices.extend(f"In the file for --predict: {text}" for text in notices)
    return chosen, rows


def _items(text: str) -> list[str]:
    return next(csv.reader([text], skipinitialspace=True))


def write_csv(rows: Iterable[Row]) -> None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(cell, row) for row in rows)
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
