"""From the text of cells to columns of numbers: 1,234.5 and 1.234,5 are the same number."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import filterfalse

from ngml.errors import DataError

Cell = float | str | None

MISSING = {"", "na", "nan", "n/a", "#n/a", "null", "?"}
GAPS = " \u00a0\u202f'’"  # these only ever stand between thousands
UNIT = "[$€£¥₹%]"  # $5 is a number with a fault, so that its column is not taken for text


def _pattern(thousands: str, fraction: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}{GAPS}]\d{{3}})+"
    digits = rf"(?:\d+|{grouped})(?:{fraction})?|(?=.\d){fraction}"
    number = rf"(?:{digits})(?:[eE][-+]?\d+)?|(?ai:inf|infinity)|∞"
    return re.compile(rf"[-+−]?(?P<before>{UNIT}\s?-?)?(?:{number})(?P<after>\s?{UNIT})?")


# For each decimal mark: what a number looks like, and how to respell it for float().
PATTERN = {".": _pattern(",", r"\.\d*"), ",": _pattern(".", r",\d+")}
RESPELL = {
    ".": str.maketrans({"−": "-", "∞": "inf", **dict.fromkeys("," + GAPS)}),
    ",": str.maketrans({"−": "-", "∞": "inf", ",": ".", **dict.fromkeys("." + GAPS)}),
}
PLAIN = re.compile(r"-?[0-9]{1,99}(?:\.[0-9]*)?")  # most cells, and much quicker to recognise
NO_VALUE = re.compile(r"[-–—.]+|#[A-Z/0]+[!?]")  # a dash, or a formula's error such as #DIV/0!
AMBIGUOUS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}(?:[eE][-+]?\d+)?")


@dataclass
class Column:
    """A column's name and values. In a numeric column, a value that is text is a fault.

    ``mark`` is the decimal mark, if known. If it had to be guessed, ``doubt`` names the cell.
    """

    name: str
    values: list[Cell]
    numeric: bool
    mark: str | None = None
    doubt: str = ""


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def is_number(cell: str) -> bool:
    return bool(PATTERN["."].fullmatch(cell) or PATTERN[","].fullmatch(cell))


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def parse(cell: str, decimal: str) -> Cell:
    """A finite number, None for a missing value, or else the text as it stands.

    >>> [parse(cell, ",") for cell in ("1.234,5", "NA", "inf", "1.5")]
    [1234.5, None, 'inf', '1.5']
    """
    if decimal == "." and PLAIN.fullmatch(cell):
        return float(cell)
    found = PATTERN[decimal].fullmatch(cell)
    if not found or found["before"] or found["after"]:
        return None if is_missing(cell) else cell
    number = float(cell.translate(RESPELL[decimal]))
    return number if math.isfinite(number) else cell


def fault(cell: str) -> str:
    """Why a cell was left as text among numbers, and the remedy."""
    if is_word(cell):
        return "is not a number. Correct it, write NA to drop the row, or leave the column out."
    if re.search(UNIT, cell):
        return "has a unit. Format the column as plain numbers, or leave it out."
    if parse(cell, ".") == parse(cell, ",") == cell:
        return "is infinite or too large. Correct it, or write NA to drop the row."
    return "has another decimal mark than its column. Use the same mark throughout."


def read_columns(
    cells: dict[str, Sequence[str]], lines: list[int], separator: str, decimal: str | None
) -> tuple[list[Column], list[str]]:
    """The columns, and notices about numbers that could have been read another way.

    A column's own numbers tell its decimal mark. Failing that, the caller or the other columns do.
    """
    shown = {name: _mark_shown(column) for name, column in cells.items() if _is_numeric(column)}
    marks = {mark for mark in shown.values() if mark}
    agreed = marks.pop() if len(marks) == 1 else None
    columns, notices = [], []
    for name, column in cells.items():
        if name not in shown:
            columns.append(Column(name, [None if is_missing(c) else c for c in column], False))
            continue
        mark = shown[name] or decimal or agreed
        line, cell = next(
            ((k, c) for k, c in zip(lines, column) if AMBIGUOUS.fullmatch(c)), (0, "")
        )
        doubt = f"Line {line}, column {name!r}: {cell!r}"
        if cell and not mark and (separator == ";" or ("," in cell and separator != ",")):
            raise DataError(
                f"{doubt} could be {parse(cell, '.'):g} or {parse(cell, ','):g}, and the other "
                "numbers do not tell which. Give the decimal mark: --decimal . or --decimal , "
                "(in Python, decimal='.' or decimal=',')."
            )
        as_thousands = (mark or ".") not in cell
        if cell and not decimal and (as_thousands or (not mark and separator == "\t")):
            notices.append(f"{doubt} was read as {parse(cell, mark or '.'):g}.")
        values = [parse(c, mark or ".") for c in column]
        columns.append(Column(name, values, True, mark, doubt if cell and not mark else ""))
    return columns, notices


def _is_numeric(column: Sequence[str]) -> bool:
    """Whether numbers outnumber words. One word alone never makes a column text, nor do dashes."""
    others = [cell for cell in filterfalse(PLAIN.fullmatch, column) if not is_number(cell)]
    numbers, words = (
        len(column) - len(others),
        sum(map(is_word, filterfalse(NO_VALUE.fullmatch, others))),
    )
    return numbers > 0 and words < max(numbers, 2)


def _mark_shown(column: Sequence[str]) -> str | None:
    """The decimal mark under which more of the cells are numbers, if there is one."""
    marked = [cell for cell in column if "." in cell or "," in cell]
    if all(map(PLAIN.fullmatch, marked)):
        return None if all(map(AMBIGUOUS.fullmatch, marked)) else "."
    points, commas = (len(list(filter(PATTERN[mark].fullmatch, marked))) for mark in ".,")
    if points == commas:
        return None
    return "." if points > commas else ","
