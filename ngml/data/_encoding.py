"""From columns to the features of X: one-hot encoding, and filling in missing values."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from math import inf
from statistics import median, mode
from typing import Any

from ngml import selection
from ngml.aliases import Row
from ngml.data._numbers import Cell, Column, are_few
from ngml.errors import DataError

ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?Z?)?")
NO_CATEGORY = "(missing)"
MAX_VALUES = 20_000_000  # in X


@dataclass(frozen=True)
class Code:
    """How one column becomes features. Its kind is "number", "date", "category" or "text".

    What it learns from rows is the ``usual`` value, which is the median or the commonest; the
    ``limits`` of a number; and a category's ``base``, and its ``others``, which are features.
    """

    column: Column
    kind: str
    fills: bool = False
    usual: Any = ""
    limits: tuple[float, float] = (-inf, inf)
    base: Cell = None
    others: Sequence[Cell] = ()

    def read(self, column: Column) -> Sequence[Cell]:
        """The values of this column, or of its namesake in a file of new rows."""
        if self.kind == "category":
            return column.categories(like=self.column)
        if self.kind == "text":
            return column.texts()
        if self.kind == "date":
            for i, text in enumerate(column.texts()):
                if text and days(text) is None:
                    raise DataError(f"{column.place(i)} is not a date like 2024-12-31. Correct it.")
            return [text and days(text) for text in column.texts()]
        column.check_one_unit()
        if column.refusal:
            raise DataError(column.refusal)
        faults = column.faults()
        if faults and not (self.fills and column.numeric and are_few(faults, column.cells)):
            raise DataError(column.fault(faults[0]))
        return [None if isinstance(value, str) else value for value in column.values]

    def learn(self, values: Row) -> "Code":
        """The base is the commonest value; but of two it is the first, as in no and yes."""
        present = sorted(value for value in values if value is not None)
        if self.kind == "text":
            return self
        if self.kind != "category":
            present = present or [0.0]
            return replace(self, usual=median(present), limits=(present[0], present[-1]))
        distinct = sorted(set(present))
        usual = mode(present or [NO_CATEGORY])
        base = distinct[0] if len(distinct) == 2 else usual
        if None in values:
            distinct.append(NO_CATEGORY)
        others = [value for value in distinct if value != base]
        return replace(self, usual=usual, base=base, others=others)

    def names(self) -> list[str]:
        if self.kind == "category":
            return [f"{self.column.name} = {value}" for value in self.others]
        return [self.column.name]

    def known(self, value: Cell) -> Cell:
        """The value, or the usual one in the place of what is missing or was never seen."""
        if self.kind != "category":
            return self.usual if value is None else value
        value = value or NO_CATEGORY
        return value if value == self.base or value in self.others else self.usual

    def encode(self, value: Cell) -> Row:
        value = self.known(value)
        if self.kind == "category":
            return [1.0 if value == other else 0.0 for other in self.others]
        return [value]


def days(text: str) -> float | None:
    """The days from 1970-01-01 to an ISO date, or None if the text is not one.

    >>> days("1970-02-01"), days("1970-01-01 12:00"), days("1970-02-30")
    (31.0, 0.5, None)
    """
    with suppress(ValueError):
        if ISO_DATE.fullmatch(text):
            time = datetime.fromisoformat(text[:19].removesuffix("Z"))
            return (time - datetime(1970, 1, 1)) / timedelta(days=1)
    return None


def example(codes: list[Code], row: Row) -> Any:
    """A row of the columns' values as x: numbers, or a lone text, or None if a value is missing."""
    if None in row and not codes[0].fills:
        return None
    x = [feature for code, value in zip(codes, row) for feature in code.encode(value)]
    return x[0] if codes[0].kind == "text" else x


@dataclass(frozen=True)
class Selection:
    """The examples that :meth:`Table.select` chose: ``X`` and ``y``, and the names of both.

    ``rows_dropped`` counts the rows with a missing value; ``notices`` says what was left out.
    ``gaps`` names the chosen columns that lack values, and ``bases`` has the base, or reference
    category, of each column of categories. ``declared`` is "number" or "category" if the file says
    which the target is, as ARFF does, and otherwise "".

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
    _codes: list[Code] = field(default_factory=list, repr=False, compare=False)
    _rows: list[Row] = field(default_factory=list, repr=False, compare=False)  # before encoding
    _copies: list[int] = field(default_factory=list, repr=False, compare=False)  # equal for copies
    _layout: list[str] = field(default_factory=list, repr=False, compare=False)
    declared: str = field(default="", repr=False, compare=False)

    @property
    def gaps(self) -> list[str]:
        return [code.column.name for code in self._codes if None in code.read(code.column)]

    @property
    def bases(self) -> dict[str, Any]:
        return {code.column.name: code.base for code in self._codes if code.kind == "category"}

    def split(self, **options: Any) -> tuple["Selection", "Selection"]:
        """A training and a test part, by :func:`ngml.selection.split` with these options.

        The categories and medians of both are learned afresh, from the training part alone.

        >>> from importlib.resources import files
        >>> from ngml.data import read_table
        >>> table = read_table(files("ngml.data") / "penguins.csv")
        >>> train, test = table.select(target=4, categories=True).split(test_fraction=0.5)
        >>> len(train.X), len(test.X), test.features[-2:]
        (171, 171, ['species = Chinstrap', 'species = Gentoo'])
        """
        train, test, _, _ = selection.split(range(len(self.y)), self.y, **options)
        return encoded(self, train, train), encoded(self, test, train)

    def folds(self, folds: int = 5, **options: Any) -> Iterator[tuple["Selection", "Selection"]]:
        """A training and a test part for each of :func:`ngml.selection.k_folds`, as in ``split``.

        Rows that are identical in the file stay in one fold, so that no model is scored on a copy
        of a row that it has learned.

        >>> from importlib.resources import files
        >>> from ngml.data import read_table
        >>> chosen = read_table(files("ngml.data") / "penguins.csv").select(target=4)
        >>> [len(test.y) for train, test in chosen.folds()]
        [69, 69, 68, 68, 68]
        """
        groups = self._copies if len(set(self._copies)) >= folds else None
        for train, test in selection.k_folds(self.y, folds, groups=groups, **options):
            yield encoded(self, train, train), encoded(self, test, train)


def encoded(chosen: Selection, rows: list[int], train: list[int]) -> Selection:
    """These rows with their X, by the categories and medians of the rows to train on."""
    columns = zip(*(chosen._rows[i] for i in train))
    codes = [code.learn(values) for code, values in zip(chosen._codes, columns)]
    features = [name for code in codes for name in code.names()]
    if len(features) * len(rows) > MAX_VALUES:
        raise DataError(
            f"The categories would make {len(features):,} columns of {len(rows):,} rows, which is "
            f"over the limit of {MAX_VALUES:,} values. Leave text with many values out of "
            "--features."
        )
    return replace(
        chosen,
        X=[example(codes, chosen._rows[i]) for i in rows],
        y=[chosen.y[i] for i in rows],
        features=features,
        _codes=codes,
        _rows=[chosen._rows[i] for i in rows],
        _copies=[chosen._copies[i] for i in rows],
    )
