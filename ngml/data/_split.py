"""From lines to rows of cells. The right separator is the one that leaves numbers whole."""

import csv
import re
from collections import Counter
from functools import partial
from typing import NamedTuple

from ngml.data._numbers import bare_numbers, is_number, is_word
from ngml.errors import DataError

SAMPLE = 200  # the layout is judged from this many lines
SPACES, WIDE_SPACES = " ", "  "  # one or more spaces; two or more, so that a cell may hold one


class Row(NamedTuple):
    """The cells of a row, and its line in the file, counted from 1."""

    line: int
    cells: list[str]


def split(
    lines: list[str], separator: str, *, strict: bool = True, keep_blank: bool = False
) -> list[Row]:
    """The rows that are not blank, without their quotes and padding.

    >>> split(['"a; b" ; c', ";", "1;2"], ";")
    [Row(line=1, cells=['a; b', 'c']), Row(line=3, cells=['1', '2'])]
    """
    if separator == SPACES:
        lines = [line.replace("\t", " ").strip() for line in lines]
    elif separator == WIDE_SPACES:
        lines, separator = [re.sub(r"\s{2,}", "\t", line.strip()) for line in lines], "\t"
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader, rows, line = read(text + "\n" for text in lines), [], 1
    try:
        for cells in reader:
            if strict and "\n" in "".join(cells):  # A stray quote would swallow the next rows.
                next(read(lines[line - 1 : reader.line_num], strict=True))
            cells = [cell.strip() for cell in cells]
            if any(cells) or keep_blank or lines[line - 1] == '""':  # one column's empty cell
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise DataError(
            f"Line {line} cannot be split into cells ({error}). A cell that opens with a quote "
            "must end with one, and hold at most 131,072 characters. Correct that line."
        ) from None
    return rows


def without_doubled_tabs(rows: list[Row]) -> list[Row]:
    """A row that is full without its empty cells was only lined up with tabs.

    >>> without_doubled_tabs([Row(1, ["3", "", "4", "1"]), Row(2, ["3", "", "1"])])
    [Row(line=1, cells=['3', '4', '1']), Row(line=2, cells=['3', '', '1'])]
    """
    closed = [Row(row.line, list(filter(None, row.cells))) for row in rows]
    full = max(len(row.cells) for row in closed)
    return [short if len(short.cells) == full else row for row, short in zip(rows, closed)]


def usual_width(rows: list[Row]) -> int:
    """The commonest number of cells in the second half of the rows, well below any title."""
    widths = Counter(len(row.cells) for row in rows[len(rows) // 2 :])
    return widths.most_common(1)[0][0] if rows else 0


def find_separator(lines: list[str], decimal: str | None) -> str:
    """A comma, semicolon or tab; or spaces, if they give both more numbers and more even rows.

    >>> [find_separator([line], None) for line in ("1,5", "1,5;2,5", "1,5 2,5")]
    [',', ';', ' ']
    """
    sample = [line[:100_000] for line in lines if line.strip()][:SAMPLE]
    if sum(map(len, sample)) > 200_000:
        del sample[20:]  # a few long lines tell as much as many short ones
    tried = {s: split(sample, s, strict=False) for s in (",", ";", "\t", SPACES, WIDE_SPACES)}
    numbers = {s: _numbers_found(rows) for s, rows in tried.items()}
    even = {s: _even_rows(rows, s) for s, rows in tried.items()}
    splitting = [s for s in ",;\t" if usual_width(tried[s]) > 1]
    body = tried[";"][1:] or tried[";"]
    is_column = all(len(row.cells) == 1 and not is_word(row.cells[0]) for row in body)
    if decimal == "," and is_column and not re.search(r",[^\d\s]", "".join(sample[:1])):
        return ";"  # The commas are decimal marks, unless one separates names: "size,price".
    if not splitting and bare_numbers(sample[1:])[1] and len(sample[0].split()) == 1:
        return ","  # One name stands above numbers with their unit, such as 50 kg.
    best = max(splitting, key=lambda s: (numbers[s], even[s]), default=",")
    spaces = max(SPACES, WIDE_SPACES, key=lambda s: even[s])
    if numbers[spaces] > numbers[best] and even[spaces] > even[best]:
        return spaces
    return spaces if not splitting and even[spaces] == len(sample) else best


def _numbers_found(rows: list[Row]) -> tuple[int, int]:
    """How many digits stand in cells that are numbers, and how many such cells there are."""
    numbers = [cell for row in rows for cell in row.cells if is_number(cell)]
    return sum(map(str.isdigit, "".join(numbers))), len(numbers)


def _even_rows(rows: list[Row], separator: str) -> int:
    """How many rows have the usual width, of two or more, and no cell that needs more splitting."""
    width = usual_width(rows)
    words = [filter(is_word, row.cells) for row in rows if len(row.cells) == width > 1]
    if separator in (SPACES, WIDE_SPACES):
        return sum(not re.search("[,;]", "".join(row)) for row in words)
    return sum(all(any(map(is_word, cell.split())) for cell in row) for row in words)
