"""What each column holds, which ones can be features, and what their owner should be told."""

import math
import re
import reprlib
import shlex
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ngml.aliases import Row, Rows
from ngml.data._encoding import Code, days
from ngml.data._numbers import CURRENCIES, Column, are_few, fold, is_number, listed, number_and_unit
from ngml.data._totals import sums_among
from ngml.errors import DataError

# The names of columns that only number the rows: none, "id", "Row No.", "house_id", "HouseId".
INDEX_NAME = re.compile(
    r"(?i:|#|index|idx|row|rownames?|rowid|unnamed: \d+|(row|serial|s\.)?[ _]?(no|nr|number)\.?"
    r"|(.*[ _.])?id)|.*[a-z]I[Dd]"
)
MAX_VALUES = 60  # of a category: enough for the states of the USA
MAX_MIXED = 10  # of a category such as 0, 1, 2, 3+. With more, it is numbers with a slip.


def kind_of(column: Column) -> str:
    """A Code's kind. Text is a category if it has few values, and they repeat."""
    if column.declared in ("number", "category"):
        return column.declared
    odd = [column.cells[i] for i in column.faults()]
    are_slips = column.numeric and len(set(odd)) == len(odd) <= len(column.cells) / 10
    if are_slips or column.refusal or not odd:
        return "number"
    texts = list(filter(None, column.categories(like=column)))
    if sum(days(text) is not None for text in texts) > len(texts) / 2:
        return "date"
    if len(set(texts)) <= min(MAX_MIXED if column.numeric else MAX_VALUES, (len(texts) + 1) / 2):
        return "category"
    return "number" if column.numeric else "text"


def codes_for(columns: list[Column], categories: bool, fill: bool) -> list[Code]:
    """All these columns are used. Text that is the only feature may suit the string kernel."""
    codes = []
    for column in columns:
        kind = kind_of(column)
        if kind != "number" and not categories and (column.numeric or len(columns) == 1):
            kind = "number" if column.numeric else "text"
        elif kind == "text" and (
            len(columns) > 1 or 2 * len(set(column.cells)) <= len(column.cells)
        ):
            kind = "category"
        elif kind == "number" and categories and fill and len(set(column.values) - {None}) == 1:
            kind = "category" if None in column.values else kind  # a tick: 1, or else empty
        codes.append(Code(column, kind, fill))
    return codes


def default_features(
    columns: list[Column], target: str, categories: bool, fill: bool
) -> tuple[list[Column], list[str]]:
    """The columns that can be used, and one notice about all the rest."""
    kept = []
    left_out: dict[str, list[str]] = {}
    for column in columns:
        if reason := _reason_to_leave_out(column, categories, fill):
            left_out.setdefault(reason, []).append(repr(column.name))
        else:
            kept.append(column)
    groups = [f"{listed(names, 8)} ({reason})" for reason, names in left_out.items()]
    notices = [f"Left out {listed(groups, 10, '; ')}."] if groups else []
    if not kept:
        remedy = (
            "Add one, or choose the columns with --target and --features. If a sign such as | "
            "separates the cells, make the first line sep=|"
        )
        if texts := [column for column in columns if kind_of(column) == "text"]:
            longest = max(texts, key=lambda column: len("".join(column.cells)))
            longest.check_one_unit()
            remedy = f"To learn from the text itself, use --features {shlex.quote(longest.name)}"
        rule = f"There is no column of numbers to predict {target!r} from."
        raise DataError(" ".join([rule, *notices, remedy]))
    return kept, notices


def _reason_to_leave_out(column: Column, categories: bool, fill: bool) -> str:
    kind = kind_of(column)
    if column.is_empty():
        return "empty"
    if is_index(column):
        return "an index of the rows"
    if (categories or fill) and column.values.count(None) > len(column.values) / 2:
        return "mostly empty"
    if (categories or fill) and len(set(column.values)) == 1:
        return "always the same"
    if kind == "date":
        return "dates, which count days if --features names them"
    if kind == "category" and (categories or not column.numeric):
        return "" if categories else "categories, which --categories would use"
    if kind == "text" and column.mixture:
        return f"text, or numbers in mixed units: {column.mixture}"
    words = [i for i in column.faults() if not is_number(column.cells[i])]
    if kind != "text":  # A number in another unit is an error, and no reason to leave it out.
        words = [i for i in words if not number_and_unit(column.cells[i])[0]]
    if kind == "text" or (categories and not are_few(words, column.cells)):
        first = (words or column.faults())[0]  # Declared text may be all digits.
        word = reprlib.repr(column.cells[first])
        return f"line {column.lines[first]} has {word}: text with many values"
    return ""


def is_index(column: Column) -> bool:
    """Whether a column is named like an index, and holds whole numbers that seldom repeat."""
    if column.heading is None or not column.numeric or not INDEX_NAME.fullmatch(column.heading):
        return False
    numbers = [value for value in column.values if isinstance(value, float)]
    return all(map(float.is_integer, numbers)) and len(set(numbers)) > len(numbers) / 2


def counts_rows(column: Column) -> bool:
    """Does it count up by one through ten rows or more? Rows may have been sorted, or deleted."""
    whole = {a for a in column.values if isinstance(a, float) and a.is_integer()}
    return len(whole) == len(column.values) >= 10 and max(whole) - min(whole) < 1.5 * len(whole)


def copies(columns: list[Column], used: list[Column], target: Column) -> list[int]:
    """For each row, the number of the first row that is the same in all but an ID or a time.

    If the columns allow fewer combinations than there are rows, as sex and class do, rows must
    repeat by chance, and so would new ones. Then none counts as a copy. Measurements could
    take more values than they show, so theirs must be ten times fewer.
    """
    features = {column.name for column in used}

    def only_labels_rows(c: Column) -> bool:
        is_unused_text = c.name not in features and kind_of(c) in ("text", "date")
        return is_unused_text or is_index(c) or counts_rows(c)

    columns = [c for c in columns if c is target or not only_labels_rows(c)]
    values = [set(c.values) for c in columns if c is not target]
    first: dict[Any, int] = {}
    are_whole = not any(isinstance(a, float) and a % 1 for seen in values for a in seen)
    if math.prod(map(len, values)) * (1 if are_whole else 10) <= len(target.values):
        return list(range(len(target.values)))
    return [first.setdefault(row, i) for i, row in enumerate(zip(*(c.values for c in columns)))]


def encoding_notices(codes: list[Code], rows: Rows) -> Iterator[str]:
    if gaps := [code.column.name for code, values in zip(codes, zip(*rows)) if None in values]:
        yield f"Missing values in {listed(gaps, 6)} became the median, or a category of their own."
    if dates := [repr(code.column.name) for code in codes if code.kind == "date"]:
        yield f"The dates in {listed(dates)} count days since 1970-01-01."
    if counters := [repr(code.column.name) for code in codes if counts_rows(code.column)]:
        yield (
            f"The feature {listed(counters)} counts up by one. If it only numbers the rows, the "
            "model learns their order, and its score is false: name the others with --features."
        )
    for code in codes:
        if code.kind == "category":
            yield from _spelled_alike(code)
        elif code.kind == "number" and (slips := code.column.faults()):
            places = listed(list(map(code.column.place, slips)), 5, "; ")
            yield f"Cells that could not be read as numbers count as missing. {places}."


def target_notices(code: Code, y: Row, *, chosen: bool) -> Iterator[str]:
    """Signs that the target is not what was meant."""
    goal = code.column
    name = f"Column {code.column.name!r}"
    if not goal.numeric or len(set(y)) <= MAX_MIXED:
        yield from _spelled_alike(code)
    if not goal.numeric:
        if "NA" in goal.cells and "NA" not in goal.values:
            yield f'{name} has NA, which is taken as missing. If it is a label, use --missing "".'
    elif not chosen and is_index(goal):
        yield f"{name} is the target, but looks like an index. Choose another with --target."
    elif sums := sums_among([a if isinstance(a, float) else None for a in goal.values]):
        lines = listed([f"line {goal.lines[i]}" for i in sums], 5)
        yield f"{name} has the sum of the rows above on {lines}. Delete any row that is a total."


def _spelled_alike(code: Code) -> Iterator[str]:
    """Labels such as Yes and yes are merged, and so are 1.1 and 1.10."""
    spelling = dict(zip(code.column.texts(), code.read(code.column)))
    counts = Counter(spelling.values())
    if alike := sorted(repr(text) for text, value in spelling.items() if counts[value] > 1):
        yield (
            f"Column {code.column.name!r} has {listed(alike, 6)}. Such spellings count as the "
            "same; rename those that must differ."
        )
    if not code.column.declared:
        yield from _nearly_alike(code.column.name, {a for a in counts if isinstance(a, str)})


def _nearly_alike(name: str, labels: set[str]) -> Iterator[str]:
    """A full stop at the end, or letters of full width, make another label, perhaps by a slip."""
    plain = {label: fold(unicodedata.normalize("NFKC", label)).rstrip(".") for label in labels}
    counts = Counter(plain[label] for label in {fold(label): label for label in labels}.values())
    if alike := sorted(repr(label) for label in labels if counts[plain[label]] > 1):
        yield (
            f"Column {name!r} has {listed(alike, 6)}, which count as different values. If they "
            "are the same, spell them alike."
        )


def doubts(codes: list[Code], columns: list[Column]) -> Iterator[str]:
    """How the new columns differ from the old, and which rows' predictions deserve less trust."""
    doubt = next((column.doubt for column in columns if column.doubt), "")
    if doubt and any(code.column.mark == "," for code in codes):  # 1.200 would pass for 1.2
        raise DataError(
            f"{doubt} is ambiguous, since the first file has decimal commas. Write the numbers of "
            "both files alike, and use --decimal ,"
        )
    found: dict[str, list[str]] = {}
    for code, column in zip(codes, columns):
        if code.kind == "number":
            _check_same_unit(code.column, column)
        for i, (value, cell) in enumerate(zip(code.read(column), column.texts()), 1):
            if trouble := _trouble(code, value):
                rows = found.setdefault(f"{code.column.name} {trouble}", [])
                rows.append(f"{i} ({reprlib.repr(cell)})" if cell else str(i))
    if found:
        troubles = [f"in row {listed(rows, 8)}, {what}" for what, rows in found.items()]
        yield f"Some rows deserve less trust: {listed(troubles, 10, '; ')}."


def _check_same_unit(old: Column, new: Column) -> None:
    """New rows must have the unit that the model was fitted on. A price may lack its sign."""
    new.check_one_unit()
    if old.unit == new.unit or not new.numeric or not any(new.values):
        return
    if old.unit + new.unit not in CURRENCIES:
        was, now = (f"the unit {c.unit!r}" if c.unit else "no unit" for c in (old, new))
        raise DataError(
            f"Column {new.name!r} has {now}, but in the fit it had {was}. Write the numbers of "
            "both files in the same unit."
        )


def _trouble(code: Code, value: Any) -> str:
    (low, high), taken = code.limits, code.known(value)
    if value is None and not code.fills:
        return "is missing, so there is no prediction without --fill"
    if value != taken:
        return f"is {'missing' if value is None else 'new'}, and taken as {taken!r}"
    if isinstance(value, float) and max(low - value, value - high) > (high - low) / 2:
        return f"is far outside the training range of {low:g} to {high:g}"
    return ""
