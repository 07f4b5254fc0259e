"""Reading a file: bytes, then lines, then rows of cells, then columns of numbers."""

import codecs
import os
import re
import sys
import unicodedata

from ngml.data import _formats
from ngml.data._layout import Grid, find_table
from ngml.data._numbers import is_number, read_columns
from ngml.data._split import find_separator, split
from ngml.data._table import Table
from ngml.errors import DataError

MAX_BYTES = 50_000_000

# How the files that are not text begin, and what to do about each.
NOT_TEXT = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook or a zip archive, not text. Open it and "
    "save the sheet as CSV (File > Save As).",
    (b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT", b"Octave-1-", b"\x89HDF"): "a binary .mat file, not "
    "text. Load it in Octave or MATLAB and save it as text: csvwrite('data.csv', [X y])",
}


def read_table(
    path: str | os.PathLike[str], *, decimal: str | None = None, header: bool | None = None
) -> Table:
    r"""Read a table from a text file, or from standard input if ``path`` is ``"-"``.

    The separator, the encoding and the header are found from the contents; LIBSVM's and Octave's
    text formats are read too. ``decimal``, ``"."`` or ``","``, settles numbers such as 1,234 that
    could be read either way. ``header`` says whether the first row holds the column names.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "houses.csv")
    ...     _ = path.write_text("size;price\n85,5;210\n120;NA\n")
    ...     table = read_table(path)
    >>> table.names, table.rows
    (['size', 'price'], [[85.5, 210.0], [120.0, None]])
    """
    if not isinstance(path, str | os.PathLike):
        raise DataError(f"path must be a file's name, or '-', but it is a {type(path).__name__}.")
    if decimal not in (None, ".", ","):
        raise DataError(f"decimal must be '.' or ',', but it is {decimal!r}.")
    if header not in (None, True, False) or type(header) is int:
        raise DataError(f"header must be True or False, but it is {header!r}.")
    source = "Standard input" if path == "-" else f"'{os.fspath(path)}'"
    lines = re.split(r"\r{0,2}\n|\r", _decode(_read_bytes(path, source), source))
    sparse, separator = False, " "
    if _formats.is_octave(lines):
        grid, decimal = _formats.read_octave(lines), "."
    elif sparse := _formats.is_libsvm(lines):
        grid, decimal = _formats.read_libsvm(lines), "."
    else:
        grid, separator = _read_separated(lines, source, decimal, header)
    _formats.check_size(len(grid.rows), len(grid.rows[0].cells))
    names, renamed = _name_columns(grid)
    line_numbers = [row.line for row in grid.rows]
    cells = zip(*(row.cells for row in grid.rows))
    columns, doubts = read_columns(dict(zip(names, cells)), line_numbers, separator, decimal)
    notices = grid.notices + renamed + doubts
    return Table(columns, line_numbers, [] if sparse else grid.header, notices, sparse=sparse)


def _read_bytes(path: str | os.PathLike[str], source: str) -> bytes:
    if path != "-" and os.path.isdir(path):
        raise DataError(f"{source} is a folder, not a file. Name one of the files in it.")
    try:
        if path == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError, AttributeError) as error:  # the last: no standard input
        reason = getattr(error, "strerror", error)
        raise DataError(f"{source} cannot be read: {reason}. Check the name and path.") from None
    if len(data) > MAX_BYTES:
        raise DataError(f"{source} is over the limit of {MAX_BYTES // 10**6} MB. Use fewer rows.")
    return data


def _decode(data: bytes, source: str) -> str:
    for signatures, explanation in NOT_TEXT.items():
        if data.startswith(signatures):
            raise DataError(f"{source} is {explanation}")
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise DataError(f"{source} holds zero bytes, so it is not text. Save it as CSV in UTF-8.")
    return text


def _read_separated(
    lines: list[str], source: str, decimal: str | None, header: bool | None
) -> tuple[Grid, str]:
    """The table in a file of separated cells, and the separator."""
    if stated := re.fullmatch(r'"?sep=([,;|\t ])"?[,;\t ]*', lines[0], re.IGNORECASE):
        lines = ["", *lines[1:]]
    last = next((line for line in reversed(lines) if line.strip()), "").strip(",;\t ")
    if '"' not in last:  # refuse a table that is far too wide before any slow work
        cells = 1 + (last.count(";") or len(re.findall("\t+", last)) or last.count(","))
        _formats.check_size(sum(map(bool, lines)) if cells > _formats.MAX_COLUMNS else 1, cells)
    separator = stated[1] if stated else find_separator(lines, decimal)
    rows = split(lines, separator)
    if not rows:
        raise DataError(f"{source} is empty. Save the table again, with one example a row.")
    _formats.check_size(len(rows), len(rows[-1].cells))
    grid = find_table(rows, header)
    first = grid.rows[0].line
    under_one_name = first > 1 and lines[first - 2].strip() and not grid.header
    unsettled = separator in ", " and not stated and not decimal and len(grid.rows[0].cells) > 1
    if under_one_name and unsettled and all(is_number(lines[r.line - 1]) for r in grid.rows):
        raise DataError(
            f"Line {first}: {lines[first - 1]!r} could be one number under a column name, or "
            "several under a title. For decimal commas use --decimal , and for thousands remove "
            "the separators. If the line above is a title, delete it."
        )
    return grid, separator


def _name_columns(grid: Grid) -> tuple[list[str], list[str]]:
    """A distinct name for every column, and notices about those that had to change."""
    names, taken, notices = [], set(), []
    for j, cell in enumerate(grid.header or [""] * len(grid.rows[0].cells), 1):
        name = given = " ".join(unicodedata.normalize("NFC", cell).split()) or f"x{j}"
        while name.casefold() in taken:
            name += f"_{j}"
        if cell and name != given:
            notices.append(f"The name {given!r} is repeated, so column {j} is called {name!r}.")
        names.append(name)
        taken.add(name.casefold())
    return names, notices
