"""A first row of numbers may still hold the names of the columns, such as years or 0, 1, 2."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median

from ngml.data._numbers import bare_numbers, is_number, is_word, parse, without_unit
from ngml.errors import DataError

YEAR = re.compile(r"(19|20)\d\d")
LIKE_A_YEAR = re.compile(r"[12]\d{3}")

Columns = list[tuple[str, Sequence[str]]]  # each cell of the first row, with the cells below it


def weigh_first_row(line: int, rows: list[list[str]], has_numbers: bool) -> tuple[bool, list[str]]:
    """Whether the first row is a header, with a notice if that is open to doubt.

    ``line`` is its line in the file, and ``has_numbers`` says if any column is one of numbers.
    """
    cells = rows[0]
    if len(rows) == 1:
        return not has_numbers and sum(map(is_word, cells)) > 1, []
    columns: Columns = list(zip(cells, zip(*rows[1:])))
    named = [  # the words below each word that is not among them
        list(filter(is_word, below))
        for cell, below in columns
        if is_word(cell) and cell not in below
    ]
    is_odd = any(len(set(below)) <= len(below) / 2 or bare_numbers(below)[1] for below in named)
    numbered: Columns = [(cell, below) for cell, below in columns if is_number(cell)]
    numbers = [cell for cell, _ in numbered]
    are_years = len(numbers) > 1 and all(map(YEAR.fullmatch, numbers))
    if are_years:
        is_header = _years_are_names(numbered)
    elif _counts_up(numbers) and numbers[0] == "0" and _is_unnamed_index(columns):
        is_header = True
    else:
        is_header = is_odd and len(named) == len(cells) and not has_numbers
    if is_header:
        return True, [f"Line {line} was read as column names; if it is data, use --no-header."]
    _refuse_column_numbers(line, numbered)
    are_far = (_is_far(cell, below, max) for cell, below in numbered)
    stands_out = len(rows) > 5 and len(numbers) > 1 and all(are_far)
    if are_years or is_odd or len(named) == len(cells) or _counts_up(numbers) or stands_out:
        return False, [f"Line {line} was read as data; if it holds the column names, use --header."]
    return False, []


def _years_are_names(columns: Columns) -> bool:
    """They are, if they are in order, and few of the numbers below could be years too."""
    years = [cell for cell, _ in columns]
    under = [cell for _, below in columns for cell in below if cell]
    in_order = sorted(set(years)) in (years, years[::-1])
    return in_order and len(list(filter(LIKE_A_YEAR.fullmatch, under))) < len(under) / 4


def _counts_up(cells: list[str]) -> bool:
    """Whether the cells are 0, 1, …, as pandas names columns, or any three or more in a run."""
    if len(cells) < 2 or not re.fullmatch(r"\d{1,9}", cells[0]):
        return False
    if len(cells) == 2:
        return cells == ["0", "1"]
    return all(cell == str(k) for k, cell in enumerate(cells, int(cells[0])))


def _is_unnamed_index(columns: Columns) -> bool:
    """Whether the first column is empty at the top, and has a different label on each other row."""
    cell, below = columns[0]
    are_labels = all(label.isdecimal() or is_word(label) for label in below)
    return cell == "" and are_labels and len(set(below)) == len(below)


def _refuse_column_numbers(line: int, columns: Columns) -> None:
    """0, 1, 2, … could be names or an example. It is an example only if it is like the others.

    Four such numbers are seldom an example, whatever the others are.
    """
    numbers = [cell for cell, _ in columns]
    if not _counts_up(numbers) or numbers[0] not in ("0", "1") or len(columns[0][1]) < 3:
        return
    has_whole = any(cell.lstrip("-").isdecimal() for _, below in columns for cell in below)
    is_alike = has_whole and not any(_is_far(cell, below, median) for cell, below in columns)
    if not is_alike or numbers[:4] == ["0", "1", "2", "3"]:
        raise DataError(
            f"Line {line} counts {numbers[0]}, {numbers[1]}, …, so it may only number the columns, "
            "as pandas does when they have no names. If it is the header, use --header; if it is "
            "an example, use --no-header (in Python, header=True or False)."
        )


def _is_far(cell: str, below: Sequence[str], typical: Callable[[list[float]], float]) -> bool:
    """Whether the number lies outside those below, by over twice the typical gap between them."""
    value = _value(cell)
    others = sorted({a for a in map(_value, below) if a is not None})
    if value is None or not others:
        return any(map(is_word, below))
    gap = typical([b - a for a, b in pairwise(others)] or [1])
    return not others[0] - 2 * gap <= value <= others[-1] + 2 * gap


def _value(cell: str) -> float | None:
    number, _ = without_unit(cell)
    value = parse(number, ".")
    return parse(number, ",") if value is None else value
