"""A table that has been read, and the choice of X and y from its columns."""

import math
import re
import reprlib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ngml.data._numbers import Cell, Column, fault, is_number, is_word
from ngml.errors import DataError

# The names of columns that only number the rows: none, "id", "Row No.", "house_id", "HouseId".
INDEX_NAME = re.compile(
    r"(?i:|#|index|idx|row|rownames?|rowid|unnamed: \d+|(row|serial|s\.)?[ _]?(no|nr|number)\.?"
    r"|(.*[ _.])?id)|.*[a-z]I[Dd]"
)


@dataclass(frozen=True)
class Selection:
    """The examples that :meth:`Table.select` chose: ``X`` and ``y``, and the names of both.

    ``rows_dropped`` counts the rows with a missing value; ``notices`` says what was left out.

    >>> from importlib.resources import files
    >>> from ngml.data import read_table
    >>> read_table(files("ngml.data") / "houses.csv").select()
    Selection(features=['size_sqft', 'bedrooms'], target='price', rows_dropped=0)
    """

    X: list[Any] = field(repr=False)
    y: list[Any] = field(repr=False)
    features: list[str]
    target: str
    rows_dropped: int
    notices: list[str] = field(repr=False)


class Table:
    """The contents of a file, as :func:`read_table` returns them.

    ``names`` are the header's, or x1, x2, … if ``has_header`` is false. ``shape`` is the number
    of rows and of columns. ``notices`` tells, in sentences, what was skipped or assumed.

    >>> from importlib.resources import files
    >>> from ngml.data import read_table
    >>> read_table(files("ngml.data") / "houses.csv")
    <Table of ... rows: size_sqft, bedrooms, price>
    """

    def __init__(
        self,
        columns: list[Column],
        lines: list[int],
        header: list[str],
        notices: list[str],
        *,
        sparse: bool = False,
    ) -> None:
        self._columns, self._lines, self._sparse = columns, lines, sparse
        self.names = [column.name for column in columns]
        self._header = dict(zip(self.names, header))  # each name as the file has it
        self.has_header = bool(header)
        self.shape = (len(lines), len(columns))
        self.notices = notices

    def __repr__(self) -> str:
        return f"<Table of {self.shape[0]} rows: {_listed(self.names, 6)}>"

    @cached_property
    def rows(self) -> list[list[Cell]]:
        """The values, row by row: floats, text, and None where one is missing.

        >>> from importlib.resources import files
        >>> from ngml.data import read_table
        >>> read_table(files("ngml.data") / "houses.csv").rows[0]
        [1910.0, 3.0, 440000.0]
        """
        return [list(row) for row in zip(*(column.values for column in self._columns))]

    def select(
        self, target: str | int | None = None, features: Sequence[str | int] | None = None
    ) -> Selection:
        """Choose y and the columns of X, by name or by number from 1, and drop incomplete rows.

        The target defaults to the last column, and the features to the other numeric columns.
        One feature that holds text gives X as a list of strings, for the string kernel.

        >>> from importlib.resources import files
        >>> from ngml.data import read_table
        >>> table = read_table(files("ngml.data") / "houses.csv")
        >>> chosen = table.select("Price", features=[1])
        >>> chosen.X[:2], chosen.y[:2]
        ([[1910.0], [1000.0]], [440000, 213000])
        """
        filled = [column for column in self._columns if not _is_empty(column)]
        goal = (filled or self._columns)[-1] if target is None else self._find(target)
        if features is None:
            columns, notices = self._default_features(goal)
        else:
            columns, notices = [self._find(key) for key in _as_list(features)], []
        if target is None and goal is not self._columns[-1]:
            notices.append(f"The target is {goal.name!r}, the last column that is not empty.")
        used = [*columns, goal]
        if len({column.name for column in used}) < len(used):
            raise DataError(
                f"The target is {goal.name!r} and the features are "
                f"{_listed([c.name for c in columns])}, but a column can be used only once. "
                "Remove the repeat, or choose another target."
            )
        pairs = list(zip(self._examples(columns), self._examples([goal])))
        X = [x for x, y in pairs if x is not None and y is not None]
        y = [y[0] if goal.numeric else y for x, y in pairs if x is not None and y is not None]
        gaps = _listed([column.name for column in used if None in column.values])
        if not X:
            raise DataError(f"Every row has a missing value, in {gaps}. Choose other columns.")
        if dropped := len(pairs) - len(X):
            notices.append(f"Dropped {dropped} of {len(pairs)} rows for a missing value in {gaps}.")
        if goal.numeric and all(value.is_integer() and abs(value) < 2**53 for value in y):
            y = [int(value) for value in y]
        notices += self._doubts(goal, chosen=target is not None)
        return Selection(
            X, y, [c.name for c in columns], goal.name, dropped, self.notices + notices
        )

    def match(self, features: Sequence[str]) -> list[Any]:
        """For every row, its values of these features, or None if one of them is missing.

        This lines new examples up with a fitted model. Columns go by name, or by position if
        the table has no header.

        >>> from importlib.resources import files
        >>> from ngml.data import read_table
        >>> table = read_table(files("ngml.data") / "houses.csv")
        >>> table.match(["Bedrooms", "size_sqft"])[:2]
        [[3.0, 1910.0], [2.0, 1000.0]]
        """
        names = _as_list(features)
        if self.has_header:
            return self._examples([self._find(name, by_number=False) for name in names])
        if self._sparse and all(re.fullmatch(r"[xX]\d+", str(name)) for name in names):
            known = {column.name: column for column in self._columns}
            zeros = Column("", [0.0] * self.shape[0], numeric=True)
            return self._examples([known.get(_fold(name), zeros) for name in names])
        first_row = [_fold(column.values[0]) for column in self._columns]
        if all(_fold(name) in first_row for name in names):  # a header over text is hard to spot
            return self._examples([self._columns[first_row.index(_fold(n))] for n in names])[1:]
        columns = self._columns[:-1] if self._sparse else self._columns
        if len(columns) != len(names):
            raise DataError(
                f"The table has no header and {len(columns)} column(s), but there must be one for "
                f"each of the {len(names)} feature(s): {_listed(names)}. Give just those columns, "
                "in that order, or add a header with their names."
            )
        return self._examples(columns)

    def _doubts(self, goal: Column, *, chosen: bool) -> Iterator[str]:
        """Signs that the target is not what was meant."""
        name, values = f"Column {goal.name!r}", [v for v in goal.values if v is not None]
        if not goal.numeric:
            labels = sorted(set(map(str, values)))
            if any(map(is_number, labels)):
                yield f"{name} mixes numbers and words; all are taken as labels."
            spellings = Counter(map(_fold, labels))
            if alike := [repr(label) for label in labels if spellings[_fold(label)] > 1]:
                yield f"{name} has {_listed(alike, 6)}, which are taken as different labels."
        elif not chosen and self._is_index(goal):
            yield f"{name} is the target, but looks like an index. Choose another with --target."
        elif goal.values[-1] is not None and _ends_in_its_sum(values):
            line = self._lines[-1]
            yield f"{name} ends in the sum of the rest. If line {line} is a total, delete it."

    def _is_index(self, column: Column) -> bool:
        """Whether a column is named like an index, and holds whole numbers that seldom repeat."""
        if column.name not in self._header or not INDEX_NAME.fullmatch(self._header[column.name]):
            return False
        numbers = [value for value in column.values if isinstance(value, float)]
        return all(map(float.is_integer, numbers)) and len(set(numbers)) > len(numbers) / 2

    def _find(self, key: str | int, *, by_number: bool = True) -> Column:
        """The column with this name, or else with this number."""
        wanted = _fold(key)
        if isinstance(key, str) and wanted in self._by_name:
            return self._by_name[wanted]
        if by_number and re.fullmatch(r"\d{1,9}", wanted) and 1 <= int(wanted) <= self.shape[1]:
            return self._columns[int(wanted) - 1]
        remedy = f"Give one of these names, or a number from 1 to {self.shape[1]}."
        if not by_number:
            remedy = "Add that column, or correct its name in the header."
        elif not self.has_header:
            remedy += " If the first row holds the names, use --header."
        raise DataError(f"There is no column {key!r}, only {_listed(self.names)}. {remedy}")

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {_fold(column.name): column for column in self._columns}

    def _default_features(self, goal: Column) -> tuple[list[Column], list[str]]:
        """The numeric columns but the target and any index, and notices about the rest."""
        columns, notices = [], []
        for column in self._columns:
            if column is goal:
                continue
            left_out = f"Left out column {column.name!r}"
            if _is_empty(column):
                notices.append(f"{left_out}, which is empty.")
            elif not column.numeric:
                word = next(v for v in column.values if isinstance(v, str) and is_word(v))
                notices.append(f"{left_out}, which holds text such as {reprlib.repr(word)}.")
            elif self._is_index(column):
                notices.append(f"{left_out}, which looks like an index of the rows.")
            else:
                columns.append(column)
        if not columns:
            rule = f"There is no column of numbers to predict {goal.name!r} from."
            remedy = "Add one, or choose the columns with --target and --features."
            if self.shape[1] == 1:
                remedy = "Add one. If a sign such as | parts the cells, make the first line sep=|"
            raise DataError(" ".join([rule, *notices[:5], remedy]))
        first, m = columns[0], self.shape[0]
        if len(columns) > 1 and m >= 10 and first.values == [*range(1, m + 1)]:
            notices.append(
                f"Column {first.name!r} counts the rows, and is used as a feature. "
                "If it is only an index, name the others with --features."
            )
        return columns, notices

    def _examples(self, columns: list[Column]) -> list[Any]:
        """For each row a list of numbers, or the string in a lone text column, or None."""
        if len(columns) == 1 and not columns[0].numeric:
            return list(columns[0].values)
        for column in columns:
            self._check_numbers(column)
        rows = zip(*(column.values for column in columns))
        return [None if None in row else list(row) for row in rows]

    def _check_numbers(self, column: Column) -> None:
        for line, value in zip(self._lines, column.values):
            if isinstance(value, str):
                text = f"Line {line}, column {column.name!r}: {reprlib.repr(value)} {fault(value)}"
                if line == self._lines[0] and is_word(value) and self.has_header:
                    text += " If that line holds units, delete it."
                elif line == self._lines[0] and is_word(value):
                    text += " If that line holds the column names, use --header."
                raise DataError(text)


def _is_empty(column: Column) -> bool:
    return all(value is None for value in column.values)


def _ends_in_its_sum(values: list[Any]) -> bool:
    """Whether the last is the sum of the others, which are too many for that to be chance."""
    *parts, last = values
    large = sum(0 < abs(part) < abs(last) for part in parts) >= max(5, len(parts) - parts.count(0))
    return large and math.isclose(sum(parts), last, rel_tol=1e-3)


def _as_list(features: Any) -> list[Any]:
    keys = list(features) if isinstance(features, Iterable) else [features]
    if not keys:
        raise DataError("The list of features is empty. Name at least one column.")
    return [features] if isinstance(features, str) else keys


def _fold(name: object) -> str:
    """A name without the differences of case, spacing and encoding that people do not see."""
    return " ".join(unicodedata.normalize("NFC", str(name)).casefold().split())


def _listed(names: list[str], most: int = 15) -> str:
    return ", ".join(map(str, names[:most])) + (", ..." if len(names) > most else "")
