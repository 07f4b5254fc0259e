"""From columns to the features of X: categories become 0s and 1s, and gaps are filled."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from statistics import median, mode
from typing import Any

from ngml import selection
from ngml._base.inputs import Row
from ngml.data._numbers import Cell, Column
from ngml.errors import DataError

ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?Z?)?")
NO_CATEGORY = "(missing)"


@dataclass(frozen=True)
class Code:
    """How one column becomes features. Its kind is "number", "date", "category" or "text".

    What it learns from rows is the ``filler`` for a gap, and a category's ``base`` and ``others``.
    """

    column: Column
    kind: str
    fills: bool = False
    filler: Cell = None
    base: Cell = None
    others: tuple[Cell, ...] = ()

    def read(self, column: Column) -> list[Cell]:
        """The values of this column, or of its namesake in a file of new rows."""
        if self.kind == "number":
            if (i := column.first_fault()) is not None:
                raise DataError(column.fault(i))
            return column.values
        texts = column.texts()
        if self.kind != "date":
            return list(texts)
        for i, text in enumerate(texts):
            if text and days(text) is None:
                raise DataError(f"{column.place(i)} is not a date like 2024-12-31. Correct it.")
        return [text and days(text) for text in texts]

    def learn(self, values: Row) -> "Code":
        """The base is the commonest value; but of two it is the first, as in no and yes."""
        present = sorted(value for value in values if value is not None)
        if self.kind != "category":
            return replace(self, filler="" if self.kind == "text" else median(present or [0.0]))
        distinct = sorted(set(present))
        base = distinct[0] if len(distinct) == 2 else mode(present or [NO_CATEGORY])
        others = dict.fromkeys(distinct + [NO_CATEGORY] * (None in values))
        del others[base]
        return replace(self, filler=NO_CATEGORY, base=base, others=tuple(others))

    def names(self) -> list[str]:
        if self.kind == "category":
            return [f"{self.column.name} = {value}" for value in self.others]
        return [self.column.name]

    def encode(self, value: Cell) -> Row:
        """A value that it has not learned is all 0s, as the base is."""
        value = self.filler if value is None else value
        if self.kind == "category":
            return [float(value == other) for other in self.others]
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
    """A row of the columns' values as x: numbers, or a lone text, or None if a gap stays open."""
    if None in row and not codes[0].fills:
        return None
    x = [feature for code, value in zip(codes, row) for feature in code.encode(value)]
    return x[0] if codes[0].kind == "text" else x


@dataclass(frozen=True)
class Selection:
    """The examples that :meth:`Table.select` chose: ``X`` and ``y``, and the names of both.

    ``rows_dropped`` counts the rows with a missing value; ``notices`` says what was left out.
    ``gaps`` names the chosen columns that lack values, and ``bases`` has the base value of each
    column of categories.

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
    _layout: list[str] = field(default_factory=list, repr=False, compare=False)

    @property
    def gaps(self) -> list[str]:
        return [code.column.name for code in self._codes if None in code.column.values]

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
        first, second, y_train, y_test = selection.split(range(len(self.y)), self.y, **options)
        train = replace(self, y=y_train, _rows=[self._rows[i] for i in first])
        test = replace(self, y=y_test, _rows=[self._rows[i] for i in second])
        return encoded(train, like=train), encoded(test, like=train)


def encoded(chosen: Selection, like: Selection) -> Selection:
    """The chosen rows with their X, by what the rows of ``like`` teach."""
    codes = [code.learn(values) for code, values in zip(like._codes, zip(*like._rows))]
    X = [example(codes, row) for row in chosen._rows]
    features = [name for code in codes for name in code.names()]
    return replace(chosen, X=X, features=features, _codes=codes)
