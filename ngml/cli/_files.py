"""The files of a fit: the table, the new rows, the predictions and the report."""

import csv
import io
import os
import re
import stat
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ngml._base.files import stream_number
from ngml.aliases import Row
from ngml.cli._arguments import UsageError
from ngml.cli._console import say
from ngml.cli._text import label
from ngml.data import Selection, read_table
from ngml.errors import NgmlError

# Where a spreadsheet would begin a formula. In many countries it also splits cells at ";".
FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[-+=@－＋＝＠])(?![-+]?[\d.]+$)")


def check_paths(args: Namespace) -> None:
    if args.file == args.predict == "-":
        raise UsageError("Standard input can be read only once. Give --predict a file.")
    if args.report is None:
        return
    for source in filter(None, (args.file, args.predict)):
        with suppress(OSError):  # a file that is not there
            if os.path.samefile(0 if source == "-" else source, args.report):
                raise UsageError(
                    f"--report {args.report} would overwrite the input. Name a new file."
                )
    if stream_number(args.report) is not None:
        return
    target = Path(args.report).resolve()  # A link is only another name for it.
    is_taken = target.is_file() and target.suffix.lower() not in (".html", ".htm")
    if is_taken or args.report == "-":
        raise UsageError(f"--report can overwrite only an .html file, not {target.name!r}.")
    if target.is_dir():
        raise NgmlError(f"--report {args.report} cannot be written: it is a folder. Name a file.")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise NgmlError(f"--report {args.report} cannot be written. Check its folder.")


def must_be_new(*paths: Any) -> None:
    if taken := list(filter(os.path.lexists, paths)):
        raise UsageError(f"{taken[0]} exists already. Delete it, or give a new name.")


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
    """Excel garbles ½ and é unless the file starts with a byte-order mark. A pipe gets none."""
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(map(cell, row) for row in rows)
    text = buffer.getvalue().removesuffix("\n")
    if not text.isascii() and _output_starts_a_file():
        text = "\ufeff" + text
    say(text)


def _output_starts_a_file() -> bool:
    try:
        output = os.fstat(sys.stdout.fileno())
    except (OSError, AttributeError):  # There is no standard output, or it is kept in memory.
        return False
    return stat.S_ISREG(output.st_mode) and output.st_size == 0


def cell(value: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running text as a formula.

    >>> [cell(value) for value in ("=1+1", "-1", -2.5, "cat")]
    ["'=1+1", '-1', -2.5, 'cat']
    """
    if isinstance(value, float):
        return float(f"{value:.15g}")  # all that a spreadsheet keeps
    return FORMULA.sub("'", label(value)) if isinstance(value, str) else value
