"""Rows that only sum up other rows, and so are not examples."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate

from ngml.data._numbers import is_number, parse, without_unit

TOTAL = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)
AVERAGE = re.compile(r"(average|mean|median):?", re.IGNORECASE)
# The label of a subtotal has such a word at one end: "Hull Total", "Subtotal", "Sum of 2020".
WORD = r"(?:sub-? ?)?totals?|sum|average"
SUBTOTAL = re.compile(rf"(?:{WORD})\b.{{0,40}}|.{{0,40}}\b(?:{WORD}):?", re.IGNORECASE)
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
        is_total, is_alone = TOTAL.fullmatch(words[i]), counts[words[i]] == 1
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


def subtotals(rows: Cells, labels: dict[int, str]) -> set[int]:
    """Those labelled rows in which each number is the sum, or the mean, of the rows just above.

    "Total Recall" is a film, so the label alone proves nothing. And one that is repeated may be
    a category, whose rows can add up by chance. So all the rows with a label must add up.

    >>> rows = [["Hull", "1"], ["Hull", "2"], ["Hull Total", "3"], ["Up", "4"], ["Sum 41", "9"]]
    >>> subtotals(rows, subtotal_labels(rows))
    {2}
    """

    @cache
    def running(j: int, mark: str) -> tuple[list[float], list[int]]:
        """The sum and the count of column j's numbers above each row, without the labelled rows."""
        values = [None if i in labels else _value(cells, j, mark) for i, cells in enumerate(rows)]
        sums = accumulate((value or 0.0 for value in values), initial=0.0)
        return list(sums), list(accumulate((value is not None for value in values), initial=0))

    def adds_up(start: int, i: int, j: int, mark: str) -> bool:
        sums, counts = running(j, mark)
        total, count = sums[i] - sums[start], counts[i] - counts[start]
        value = _value(rows[i], j, mark)
        if value is None or count == 0:
            return False
        return any(math.isclose(value, a, rel_tol=5e-3) for a in (total, total / count))

    starts = [0]  # the rows at which a group may start
    failed = set()
    for i, label in labels.items():
        columns = [j for j, cell in enumerate(rows[i]) if is_number(cell)]
        tries = ((start, mark) for start in [*reversed(starts[-MAX_GROUPS:]), 0] for mark in ".,")
        if label in failed or not any(all(adds_up(s, i, j, m) for j in columns) for s, m in tries):
            failed.add(label)
        starts.append(i + 1)
    return {i for i, label in labels.items() if label not in failed}


def names_the_group_above(label: str, above: Sequence[str]) -> bool:
    """Whether this is Excel's label for a subtotal: a cell of the row above, and then "Total"."""
    group, _, word = label.rpartition(" ")
    return word.lower() == "total" and bool(group) and group in above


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
