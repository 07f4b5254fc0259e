"""Rows that only sum up other rows, and so are not examples."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, product

from ngml.data._numbers import is_number, parse, without_unit

TOTAL = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)
AVERAGE = re.compile(r"(average|mean|median):?", re.IGNORECASE)
# The label of a subtotal has such a word at one end: "Hull Total", "Subtotal", "Sum of 2020".
WORD = r"(?:sub-? ?)?totals?|sum|average"
SUBTOTAL = re.compile(rf"(?:{WORD})\b.{{0,40}}|.{{0,40}}\b(?:{WORD}):?", re.IGNORECASE)
EXCEL_SUMMARIES = (" Total", " Average", " Count", " Max", " Min", " Product", " StdDev", " Var")
MAX_GROUPS = 100  # that one subtotal is tried on, unless it sums up the whole table

Cells = Sequence[Sequence[str]]


def totals(rows: Cells) -> Iterator[int]:
    """The rows that start with Total or, at the end, with Average; unless that is a category.

    >>> list(totals([["town", "y"], ["Hull", "1"], ["York", "2"], ["Total", "3"]]))
    [3]
    """
    if len(rows) < 3:
        return
    words = [next(filter(None, cells), "") for cells in rows]
    counts = Counter(words)
    is_last = True
    for i in reversed(range(1, len(rows))):
        is_total = TOTAL.fullmatch(words[i])
        is_alone = counts[words[i]] == 1
        is_last = is_last and i > 1 and bool(is_total or (is_alone and AVERAGE.fullmatch(words[i])))
        if is_last or (is_total and is_alone and any(map(is_number, rows[i]))):
            yield i


def subtotal_labels(rows: Cells) -> dict[int, str]:
    """Each cell that reads like the label of a subtotal, by its row, if that has a number too."""
    labels = {}
    for i, cells in enumerate(rows):
        text = "".join(cells).lower()  # a quick first look
        if "total" in text or "sum" in text or "average" in text:
            label = next(filter(SUBTOTAL.fullmatch, cells), "")
            if label and any(map(is_number, cells)):
                labels[i] = label
    return labels


def subtotals(rows: Cells, labels: dict[int, str], first: int = 0) -> set[int]:
    """Those labelled rows whose numbers sum up the rows just above. The data starts at ``first``.

    "Total Recall" is a film, so the label alone proves nothing. And one that is repeated may be
    a category, whose rows can add up by chance. So all the rows with a label must add up.

    >>> rows = [["Hull", "1"], ["Hull", "2"], ["Hull Total", "3"], ["Up", "4"], ["Sum 41", "9"]]
    >>> subtotals(rows, subtotal_labels(rows))
    {2}
    """
    readings = [Sums(rows, labels, mark) for mark in ".,"]  # The decimal mark is not yet known.
    starts = [first]  # the rows at which a group may start
    failed = set()
    for i, label in labels.items():
        tries = product([*reversed(starts[-MAX_GROUPS:]), first], readings)
        if label in failed or not any(sums.explain(i, start) for start, sums in tries):
            failed.add(label)
        starts.append(i + 1)
    return {i for i, label in labels.items() if label not in failed}


class Sums:
    """Sums down the columns, of all but the labelled rows, under one decimal mark."""

    def __init__(self, rows: Cells, labels: dict[int, str], mark: str) -> None:
        self.rows = rows
        self.labels = labels
        self.mark = mark
        self.running = cache(self._running)

    def explain(self, i: int, start: int) -> bool:
        """Whether each number in row i is the sum or the mean of the rows from ``start`` to it.

        Unless the label says Average, one of them must be a sum.
        """
        has_sum = "average" in self.labels[i].lower()
        for j, cell in enumerate(self.rows[i]):
            if not is_number(cell):
                continue
            sums, counts = self.running(j)
            total, count = sums[i] - sums[start], counts[i] - counts[start]
            value = _value(self.rows[i], j, self.mark)
            if value is None or count == 0:
                return False
            rounding = 5e-3 if count > 1 else 1e-9  # A sheet rounds each cell that it saves.
            if math.isclose(value, total, rel_tol=rounding):
                has_sum = True
            elif not math.isclose(value, total / count, rel_tol=rounding):
                return False
        return has_sum

    def _running(self, j: int) -> tuple[list[float], list[int]]:
        """The sum and the count of column j's numbers above each row."""
        values = [_value(cells, j, self.mark) for cells in self.rows]
        for i in self.labels:
            values[i] = None
        sums = accumulate((value or 0.0 for value in values), initial=0.0)
        return list(sums), list(accumulate((value is not None for value in values), initial=0))


def group_summaries(rows: Cells) -> dict[int, str]:
    """The labels such as "Hull Total" or "Hull Max", by their rows, where Hull is just above."""
    labels = {}
    for i in range(1, len(rows)):
        for cell in rows[i]:
            if cell.endswith(EXCEL_SUMMARIES) and cell.rpartition(" ")[0] in rows[i - 1]:
                labels[i] = cell
    return labels


def _value(cells: Sequence[str], j: int, mark: str) -> float | None:
    return parse(without_unit(cells[j])[0], mark) if j < len(cells) else None


def sums_among(values: Sequence[float | None]) -> list[int]:
    """The places of totals that have no such label, if there are too many parts for chance.

    Either the last value is the sum of the rest, or the values fall into groups that each end in
    their sum, perhaps with a grand total below.

    >>> sums_among([1, 2, 3, 4, 5, 15]), sums_among([1, 2, 3, 4, 5, 6, 15, 18])
    ([5], [2, 6, 7])
    """
    last = len(values) - 1
    parts = list(filter(None, values[:last]))
    if len(parts) >= 5 and _is_sum(values[last], sum(parts), max(map(abs, parts))):
        return [last]
    places: list[int] = []
    total = largest = 0.0  # of the group so far
    for i, value in enumerate(values):
        if _is_sum(value, total, largest):
            places.append(i)
            total = largest = 0.0
        elif value:
            total += value
            largest = max(largest, abs(value))
    sums = [values[i] or 0.0 for i in places]
    if len(set(sums)) < 2 or len(values) - len(places) < 4:
        return []
    if places[-1] == last - 1 and _is_sum(values[last], sum(sums), max(map(abs, sums))):
        return [*places, last]
    return places if places[-1] == last else []


def _is_sum(value: float | None, total: float, largest_part: float) -> bool:
    if not value or abs(value) <= largest_part:
        return False
    return math.isclose(value, total, rel_tol=1e-3)
