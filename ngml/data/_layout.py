"""From lines to a grid of cells: the separator, and the header among any titles and totals."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ngml.data import _totals
from ngml.data._first_row import weigh_first_row
from ngml.data._numbers import bare_numbers, is_number, is_word, listed
from ngml.errors import DataError

SAMPLE = 200  # the layout is judged from this many lines
SPACES, WIDE_SPACES = " ", "  "  # one or more spaces; two or more, so that a cell may hold one

REMARK = re.compile(r"#|.*:( |$)")  # "# a comment", "Exported: today"
UNITS = re.compile(r"[(\[].*|[$€£¥₹%]|°.?|[kcm]?[mgs][²2]?|(sq ?)?ft|lbs?|EUR|USD|GBP|years")


class Row(NamedTuple):
    """The cells of a row, and its line in the file, counted from 1."""

    line: int
    cells: list[str]


class Grid(NamedTuple):
    """A table whose cells are still text. The header is empty if there is none."""

    header: list[str]
    rows: list[Row]
    notices: list[str]
    above: int = 0  # the last line above the data: of its header, or of a title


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
        lines = [re.sub(r"\s{2,}", "\t", line.strip()) for line in lines]
        separator = "\t"
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader = read(text + "\n" for text in lines)
    rows = []
    line = 1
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

    The right separator is the one that leaves numbers whole.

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


def find_table(rows: list[Row], header: bool | None, keep_all: bool = False) -> Grid:
    """The header and the data rows, all equally long.

    >>> find_table([Row(1, ["Houses"]), Row(2, ["x", "y"]), Row(3, ["1", "2", ""])], None)[:2]
    (['x', 'y'], [Row(line=3, cells=['1', '2'])])
    """
    sample = rows[:SAMPLE]
    numeric = _numeric_columns(sample)
    start = None if header is False else _find_header(sample, numeric)
    notices: list[str] = []

    def must_keep(row: Row) -> bool:
        """With keep_all, a row that could be an example is one, whatever it starts with."""
        is_full = len(row.cells) == usual_width(sample)
        return keep_all and is_full and not any(is_word(row.cells[j]) for j in numeric)

    if start is None:
        data = (i for i, row in enumerate(sample) if must_keep(row) or not _is_title(row, sample))
        start = next(data, 0)
        if header is None:
            cells = [row.cells for row in sample[start:]]
            header, notices = weigh_first_row(sample[start].line, cells, bool(numeric))
    else:
        header = True
    if start:
        notices.append(f"Skipped the text above line {rows[start].line}, where the table starts.")
    above = rows[start].line if header or start else 0
    rows, about_totals = _without_totals(rows[start:], bool(header), must_keep)
    notices += about_totals
    if not header:
        return Grid([], _square(rows), notices, above)
    if len(rows) == 1:
        raise DataError(f"Line {rows[0].line} is a header with no data. Add rows below it.")
    names, *body = _square(rows)
    return Grid(names.cells, body, notices, above)


def with_blank_rows(grid: Grid, every: list[Row]) -> Grid:
    """Put back the rows of empty cells. In a single column, those are blank lines within it."""
    width = len(grid.rows[0].cells)
    end = grid.rows[-1].line
    rows = {row.line: row for row in grid.rows}
    for line, cells in every:
        if line > grid.above and not any(cells) and (cells[1:] or (width == 1 and line < end)):
            rows[line] = Row(line, [""] * width)
    return grid._replace(rows=sorted(rows.values()))


def _numeric_columns(rows: list[Row]) -> list[int]:
    """The columns of numbers, allowing a few words for a header, units and slips."""
    width = usual_width(rows)
    full = [r.cells for r in rows if len(r.cells) >= width and not REMARK.match(r.cells[0])]
    full = [cells for cells in full if any(cells[1:]) or not is_word(cells[0]) or width == 1]
    numeric = []
    for j, column in enumerate(zip(*full)):
        numbers = sum(map(is_number, column))
        words = sum(map(is_word, column))
        if numbers and words <= max(5, numbers / 4):
            numeric.append(j)
    return numeric


def _find_header(rows: list[Row], numeric: list[int]) -> int | None:
    """The fullest row above the data that has words, and no numbers, over the numeric columns.

    Among equals it is the first after a blank line, so a slip in row 1 is not taken for names.
    But a title can be as wide as a narrow table: there it is the last that is all words.
    """
    width = usual_width(rows)
    block = 0  # counts the gaps of blank lines so far
    ranks = {}
    for i, row in enumerate(rows):
        cells = [row.cells[j] for j in numeric if j < len(row.cells)]
        numbers, words = sum(map(is_number, cells)), sum(map(is_word, cells))
        remark = bool(REMARK.match(row.cells[0]))
        if numbers > len(numeric) / 2 and not words and not remark:
            break
        if row.line > rows[i - 1].line + 1:
            block += 1
        fits = len(row.cells) >= (width if remark else width - 1) and _reach(row) <= width
        if words and not numbers and fits and not _reach(row) == 1 < _reach(rows[-1]):
            names = 1 < words == len(numeric) and not any(map(UNITS.fullmatch, cells))
            lateness = i if names and width <= 3 else 0
            ranks[i] = (sum(map(bool, row.cells[1:])), not remark, block, lateness)
    return max(ranks, key=lambda i: ranks[i], default=None)


def _is_title(row: Row, rows: list[Row]) -> bool:
    """Whether a row, above a table with no evident header, is something other than data."""
    if not any(map(is_word, row.cells)):
        return False
    if _reach(row) == 1 < _reach(rows[-1]):
        return True
    if len(row.cells) == usual_width(rows):  # NumPy's savetxt puts "# " before a header.
        return row.cells[0].startswith("# ") and not rows[-1].cells[0].startswith("#")
    is_followed = any(other.line == row.line + 1 for other in rows)
    stands_apart = not is_followed and not any(map(is_number, row.cells))
    return stands_apart or bool(REMARK.match(row.cells[0]))


def _without_totals(
    rows: list[Row], has_header: bool, must_keep: Callable[[Row], bool]
) -> tuple[list[Row], list[str]]:
    """The rows that are neither totals nor repeats of the header, and notices about the rest."""
    cells = [row.cells for row in rows]
    repeats = {i for i in range(1, len(rows)) if has_header and cells[i] == cells[0]}
    labels = _totals.subtotal_labels(cells)
    first = 1 if has_header else 0
    if has_header:
        labels.pop(0, None)
    sums = {*_totals.totals(cells), *_totals.subtotals(cells, labels, first)}
    skipped = repeats | {i for i in sums if not must_keep(rows[i])}
    notices = []
    if skipped:
        lines = listed([f"line {rows[i].line}" for i in sorted(skipped)])
        notices.append(f"Skipped as a total or a repeated header: {lines}.")
    summaries = _totals.group_summaries(cells)
    with_total = {i: label for i, label in labels.items() if "total" in label.lower()}
    doubtful = []
    for i, label in sorted((with_total | summaries).items()):
        if i in skipped or must_keep(rows[i]):
            continue
        if i in summaries and label.endswith(" Total"):
            raise DataError(
                f"Line {rows[i].line} has {label!r}, but its numbers are not the sums of the rows "
                "above. If it is a subtotal, delete it; if it is an example, rename it."
            )
        doubtful.append(f"line {rows[i].line} ({label!r})")
    if doubtful:
        notices.append(f"Read as data, but delete any that sums up others: {listed(doubtful, 5)}.")
    return [row for i, row in enumerate(rows) if i not in skipped], notices


def _square(rows: list[Row]) -> list[Row]:
    """The rows without trailing separators. It is an error if they differ in length."""
    usual = usual_width(rows)
    model = next(row for row in rows if len(row.cells) == usual)
    width = min(usual, max(map(_reach, rows)))
    for row in rows:
        if len(row.cells) < width or _reach(row) > width:
            raise DataError(
                f"Rows must be equally long, but line {row.line} has {len(row.cells)} cell(s) and "
                f"line {model.line} has {usual}. Write NA for a missing value, put quotes around "
                "a cell that holds the separator, name every column (R's row names too), and "
                "delete lines that are not part of the table. For a single column with decimal "
                "commas, use --decimal ,"
            )
        del row.cells[width:]
    return rows


def _reach(row: Row) -> int:
    """The number of cells up to the last that is not empty."""
    return next((j for j in range(len(row.cells), 0, -1) if row.cells[j - 1]), 1)
