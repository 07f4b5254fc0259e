"""Reading a file, by its format: separated cells, LIBSVM, Octave or ARFF. Others are refused."""

import json
import os
import re
import sys
from collections.abc import Iterable
from contextlib import nullcontext

from ngml.data._arff import is_arff, read_arff
from ngml.data._layout import (
    SAMPLE,
    Grid,
    Row,
    find_separator,
    find_table,
    split,
    with_blank_rows,
    without_doubled_tabs,
)
from ngml.data._numbers import MISSING, Cell, Column, is_number, read_numbers, tidy
from ngml.data._row_labels import are_numbered, printed_cells, spaced_cells
from ngml.data._table import Table, as_list
from ngml.errors import DataError

MAX_BYTES = 50_000_000
MAX_COLUMNS = 10_000
MAX_CELLS = 10_000_000

# A table that is copied from Markdown, between its fences.
FENCE = re.compile(r'\A([^"]*?)^```\w*[ \t]*\n(.*?)(^```\s*)?\Z', re.MULTILINE | re.DOTALL)
PAIR = re.compile(r"(\d{1,18}):([^\s:]+)")
SPARSE_LINE = re.compile(r"\s*[-+]?[\d.]+([eE][-+]?\d+)?(\s+\d+:[^\s:,;]+)+\s*")
ONE, SEVERAL = (rf"(?: +-?\d\.\d+e[-+]\d+){count}\n" for count in ("", "{2,}"))  # save -ascii

OTHER_FORMATS = {
    r"\A(#.*\n)*[-+\d.]+ qid:": "LIBSVM's format for ranking. Delete the qid: entries.",
    r"^# name: .*\n# type: (?!matrix\n# rows|scalar$)": "from Octave, with a variable that is "
    "not a real matrix. Save just the data: data = double([X y]); save -text data.txt data",
    r"^\[\d+ rows x \d+ columns\]$|^\.\.+ +\.\.\. |^(Name: .*, )?dtype: \w+$": "what pandas "
    "prints, which may leave out rows and columns. Save the table with to_csv().",
    r"\A\s*(array\(\[|\[+ *([-\d.+e]+|nan|'[^']*') +[-\d'n])": "an array as NumPy prints it, "
    "which may leave out rows and digits. Save it with numpy.savetxt().",
    r"^\\begin\{tabular\}": "a LaTeX table. Save it as CSV.",
    f"^({SEVERAL}{ONE}|{ONE}{SEVERAL})": "from Octave's save -ascii, which stacks one matrix on "
    "the next. Save them side by side: data = [X y]; save -ascii data.txt data",
    r"^[|: ]*--[-: ]*\|[-|: ]*$": "a Markdown table. Delete its line of dashes, and make the first "
    "line sep=|",
    r'\A\s*(\[\s*[\[{]|\{\s*")': "JSON. Convert it to CSV, with one example a row.",
    r"\A\s*<(?i:\?xml|!doctype|html|table)": "HTML or XML. Download the table as CSV.",
}
NOT_TEXT = (
    "Save it as CSV in UTF-8, or name its encoding with --encoding (in Python, encoding=): Excel's "
    "plain CSV is cp1252 in western Europe and the Americas. Save a workbook as CSV, and unpack a "
    "compressed file. Load a binary .mat file in Octave, and run csvwrite('data.csv', [X y]). Load "
    "a pickle or a binary array in Python, and save it with to_csv() or numpy.savetxt()."
)


def read_table(
    path: str | os.PathLike[str],
    *,
    decimal: str | None = None,
    header: bool | None = None,
    missing: Iterable[str] | None = None,
    names: Iterable[str] | None = None,
    encoding: str | None = None,
    keep_blank: bool = False,
) -> Table:
    r"""Read a table from a text file, or from standard input if ``path`` is ``"-"``.

    The separator and the header are found from the contents; LIBSVM's, Octave's
    and Weka's text formats are read too. ``decimal``, ``"."`` or ``","``, settles numbers such as
    1,234 that could be read either way. ``header`` says whether the first row holds the column
    names, and ``names`` gives your own. ``missing`` lists the words that mean a missing value, in
    place of NA and the like; an empty cell always does. ``encoding`` is needed for anything but
    UTF-8, or UTF-16 with a byte-order mark. ``keep_blank`` is for rows to predict: a row of empty
    cells is then a row, as is one that only looks like a title or a total.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "houses.csv")
    ...     _ = path.write_text("size;price\n85,5;210\n120;NA\n")
    ...     table = read_table(path)
    >>> table.names, table.rows
    (['size', 'price'], [[85.5, 210.0], [120.0, None]])
    """
    _check_arguments(path, decimal, header)
    source = "Standard input" if path == "-" else f"'{os.fspath(path)}'"
    text = re.sub(r"\r{1,2}\n|\r", "\n", _read_text(path, source, encoding))
    text = FENCE.sub(r"\1\n\2", text)
    _refuse_other_formats(text + "\n", source)
    lines = text.split("\n")
    sparse = _is_libsvm(lines)
    kinds: list[str] = []
    separator = " "
    if sparse:
        grid = _read_libsvm(lines)
        decimal = "."
    elif _is_octave(lines):
        grid = _read_octave(lines)
        decimal = "."
    elif is_arff(text):
        grid, kinds = read_arff(lines)
        decimal = "."
    else:
        grid, separator = _read_separated(lines, source, decimal, header, keep_blank)
        if keep_blank:
            grid = with_blank_rows(grid, split(lines, separator, keep_blank=True))
    columns = _columns(grid, names, missing, kinds)
    if sparse and names is None:  # x1, x2, … are ours, and not the file's.
        for column in columns:
            column.heading = None
    notices = grid.notices + read_numbers(columns, separator, decimal)
    return Table(columns, columns[0].lines, [] if sparse else grid.header, notices, sparse=sparse)


def _check_arguments(path: object, decimal: object, header: object) -> None:
    if not isinstance(path, str | os.PathLike):
        raise DataError(f"path must be a file's name, or '-', but it is a {type(path).__name__}.")
    if decimal not in (None, ".", ","):
        raise DataError(f"decimal must be '.' or ',', but it is {decimal!r}.")
    if header not in (None, True, False) or type(header) is int:
        raise DataError(f"header must be True or False, but it is {header!r}.")


def _columns(
    grid: Grid, names: Iterable[str] | None, missing: Iterable[str] | None, kinds: list[str]
) -> list[Column]:
    """The grid's columns, still as text. ``kinds`` are those that the file declares, if any."""
    lines = [row.line for row in grid.rows]
    width = len(grid.rows[0].cells)
    _check_size(len(lines), width)
    headings = grid.header if names is None else list(map(str, as_list(names)))
    if names is not None and len(headings) != width:
        raise DataError(f"There are {len(headings)} name(s) for {width} column(s). Give one each.")
    distinct = _distinct(headings or [""] * width)
    missing_words = _missing_words(missing)
    columns = []
    for j, cells in enumerate(zip(*(row.cells for row in grid.rows))):
        kind = kinds[j] if kinds else ""
        gaps = {""} if kind == "category" and missing is None else missing_words  # NA is declared.
        values: list[Cell] = [None if cell.lower() in gaps else cell for cell in cells]
        heading = headings[j] if headings else None
        columns.append(Column(distinct[j], heading, lines, cells, values, declared=kind))
    return columns


def _read_text(path: str | os.PathLike[str], source: str, encoding: str | None) -> str:
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError, AttributeError) as error:  # the last: no standard input
        reason = getattr(error, "strerror", error)
        raise DataError(f"{source} cannot be read: {reason}. Check the name and path.") from None
    if len(data) > MAX_BYTES:
        raise DataError(f"{source} is over the limit of {MAX_BYTES // 10**6} MB. Use fewer rows.")
    try:
        text = data.decode(encoding or json.detect_encoding(data))  # UTF-8, or by a byte-order mark
    except (LookupError, TypeError):
        raise DataError(f"There is no encoding {encoding!r}. Try utf-8 or cp1252.") from None
    except UnicodeError:
        raise DataError(f"{source} is not text in {encoding or 'UTF-8'}. {NOT_TEXT}") from None
    if "\0" in text:
        raise DataError(f"{source} holds zero bytes, so it is not text. {NOT_TEXT}")
    return text.removeprefix("\ufeff")


def _read_separated(
    lines: list[str], source: str, decimal: str | None, header: bool | None, keep_all: bool
) -> tuple[Grid, str]:
    """The table in a file of separated cells, and the separator."""
    if stated := re.fullmatch(r'"?sep=([,;|\t ])"?[,;\t ]*', lines[0], re.IGNORECASE):
        lines = ["", *lines[1:]]
    elif from_pandas := printed_cells(lines) or spaced_cells(lines):
        rows = [Row(line, cells) for line, cells in from_pandas.items()]
        return find_table(rows, header, keep_all), " "
    separator = stated[1] if stated else find_separator(lines, decimal)
    rows = split(lines, separator)
    if not rows:
        raise DataError(f"{source} is empty. Save the table again, with one example a row.")
    texts = [lines[row.line - 1] for row in rows]
    if header is not False and are_numbered([row.cells for row in rows], texts, separator):
        rows[0].cells.insert(0, "")
    try:
        grid = find_table(rows, header, keep_all)
    except DataError:
        if separator != "\t":
            raise
        grid = find_table(without_doubled_tabs(split(lines, separator)), header, keep_all)
        grid.notices.append("The rows were uneven, so doubled tabs in full rows count as one.")
    if separator in ", " and not stated and not decimal:
        _refuse_cut_numbers(grid, lines)
    return grid, separator


def _refuse_cut_numbers(grid: Grid, lines: list[str]) -> None:
    """Under a single name, the lines 1,5 and 2,5 are one column or two."""
    first = grid.rows[0].line
    under_one_name = first > 1 and lines[first - 2].strip() and not grid.header
    is_cut = under_one_name and len(grid.rows[0].cells) > 1
    if is_cut and all(is_number(lines[row.line - 1]) for row in grid.rows):
        raise DataError(
            f"Line {first}: {lines[first - 1]!r} could be one number under a column name, or "
            "several under a title. For decimal commas use --decimal , and for thousands remove "
            "the separators. If the line above is a title, delete it."
        )


def _missing_words(missing: Iterable[str] | None) -> set[str]:
    """A code such as -999 may have been saved as -999.0."""
    if missing is None:
        return MISSING
    words = filter(None, (str(word).strip().lower() for word in as_list(missing)))
    return {"", *(word + zeros for word in words for zeros in ("", ".0", ".00"))}


def _distinct(header: list[str]) -> list[str]:
    """A name for every column. One that is repeated gets its column's number."""
    names: dict[str, str] = {}
    for j, cell in enumerate(header, 1):
        name = tidy(cell) or f"x{j}"
        while name.casefold() in names:
            name += f"_{j}"
        names[name.casefold()] = name
    return list(names.values())


def _check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise DataError(
            f"The table has {rows:,} row(s) and {columns:,} columns, but the limits are "
            f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells. Save a part of it and use that."
        )


def _refuse_other_formats(text: str, source: str) -> None:
    unquoted = "".join(text.partition('"')[:2])  # What follows a quote may be a cell's own text.
    for pattern, explanation in OTHER_FORMATS.items():
        if re.search(pattern, unquoted, re.MULTILINE):
            raise DataError(f"{source} is {explanation}")


def _is_libsvm(lines: list[str]) -> bool:
    """Whether the first line with more than a label looks like ``+1 3:0.5 7:1``."""
    sample = (line.partition("#")[0] for line in lines[:SAMPLE])
    return bool(SPARSE_LINE.fullmatch(next((s for s in sample if len(s.split()) > 1), "")))


def _read_libsvm(lines: list[str]) -> Grid:
    """Feature k becomes column xk, and is 0 where a line leaves it out. The label goes last.

    >>> _read_libsvm(["+1 1:0.5 3:2"])[:2]
    (['x1', 'x2', 'x3', 'label'], [Row(line=1, cells=['0.5', '0', '2', '+1'])])
    """
    examples = []
    for line, text in enumerate(lines, 1):
        if words := text.partition("#")[0].split():
            values = {int(pair[1]): pair[2] for pair in map(PAIR.fullmatch, words[1:]) if pair}
            if len(values) != len(words) - 1 or ":" in words[0]:
                raise DataError(
                    f"Line {line} breaks LIBSVM's format: a label, then index:value pairs with "
                    "each index once, as in '+1 3:0.5 7:1'. Correct that line."
                )
            examples.append((line, words[0], values))
    used = {k for _, _, values in examples for k in values}
    indices = range(0 if 0 in used else 1, max(used) + 1)
    _check_size(len(examples), len(indices) + 1)
    rows = [Row(i, [*(x.get(k, "0") for k in indices), y]) for i, y, x in examples]
    return Grid([*(f"x{k}" for k in indices), "label"], rows, [])


def _is_octave(lines: list[str]) -> bool:
    """Whether a variable is announced near the top, by its name and then its type."""
    return bool(re.search(r"^# name: .*\n# type: ", "\n".join(lines[:5]), re.MULTILINE))


def _read_octave(lines: list[str]) -> Grid:
    """The saved matrix. Several, such as X and y, stand side by side under their names.

    >>> _read_octave(["# name: v", "# type: matrix", "# rows: 1", "# columns: 2", " 4 7"]).rows
    [Row(line=5, cells=['4', '7'])]
    """
    variables: dict[str, list[Row]] = {}
    rows: list[Row] = []
    for line, text in enumerate(lines, 1):
        if text.startswith("# name: "):
            rows = variables.setdefault(text.removeprefix("# name: "), [])
        elif cells := text.partition("#")[0].split():
            rows.append(Row(line, cells))
    header = []
    is_cut = len(rows) > 1 and f"# rows: {len(rows)}" not in lines
    for name, matrix in variables.items():
        if is_cut or len(matrix) != len(rows) or len({len(row.cells) for row in matrix}) != 1:
            raise DataError(
                f"Octave's variables {list(variables)} do not make a table, which needs complete "
                "matrices with the same number of rows. Save just the data, as in "
                "data = [X y]; save -text data.txt data"
            )
        width = len(matrix[0].cells)
        header += [name] if width == 1 else [f"{name}{j + 1}" for j in range(width)]
    parts = zip(*variables.values())
    joined = [Row(part[0].line, [cell for row in part for cell in row.cells]) for part in parts]
    return Grid(header if len(variables) > 1 else [], joined, [])
