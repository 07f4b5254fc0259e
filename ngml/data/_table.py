"""A table that has been read, and the choice of X and y from its columns."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from html import escape
from typing import Any

from ngml._base.advice import warn
from ngml.data import _choosing
from ngml.data._encoding import Code, Selection, encoded, example
from ngml.data._numbers import Cell, Column, fold, listed
from ngml.errors import DataError, NgmlWarning


class Table:
    """The contents of a file, as :func:`read_table` returns them.

    ``names`` are those that were given, or the header's, or x1, x2, … if ``has_header`` is false.
    ``shape`` is the number of rows and of columns. ``notices`` tells, in sentences, what was
    skipped or assumed. In Jupyter, a table shows its first rows.

    >>> from importlib.resources import files
    >>> from ngml.data import read_table
    >>> read_table(files("ngml.data") / "houses.csv")  # doctest: +ELLIPSIS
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
        self._columns = columns
        self._lines = lines
        self._sparse = sparse
        self.names = [column.name for column in columns]
        self.has_header = bool(header)
        self._layout = [] if header else self.names  # what new rows with no header may follow
        self.shape = (len(lines), len(columns))
        self.notices = notices

    def __repr__(self) -> str:
        return f"<Table of {self.shape[0]} rows: {listed(self.names, 6)}>"

    def _repr_html_(self) -> str:
        """Jupyter looks for this. The classes stop it from typesetting what lies between two $."""
        columns = self._columns[:20]
        rows = [_html_row("th", [column.name for column in columns])]
        rows += [_html_row("td", row) for row in zip(*(column.cells[:5] for column in columns))]
        caption = f"<caption>The start of a {self.shape[0]:,} × {self.shape[1]:,} table</caption>"
        return f'<table class="tex2jax_ignore mathjax_ignore">{caption}{"".join(rows)}</table>'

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
        self,
        target: str | int | None = None,
        features: Sequence[str | int] | None = None,
        *,
        categories: bool = False,
        fill: bool = False,
    ) -> Selection:
        """Choose y and the columns of X, by name or by number from 1, and drop incomplete rows.

        The target defaults to the last column, and the features to the other numeric columns.
        With ``categories``, text with few values is one-hot encoded, and so is any text that
        ``features`` names. But as the only feature, text gives X as a list of strings for the
        string kernel, unless ``categories`` is set and its values repeat.

        With ``fill``, a missing number becomes its column's median and a missing category
        is one more value, so that only rows without a target are dropped. Among a feature's
        numbers, a few cells that cannot be read then count as missing.

        >>> from importlib.resources import files
        >>> from ngml.data import read_table
        >>> table = read_table(files("ngml.data") / "houses.csv")
        >>> chosen = table.select("Price", features=[1])
        >>> chosen.X[:2], chosen.y[:2]
        ([[1910.0], [1000.0]], [440000, 213000])
        """
        filled = [column for column in self._columns if not column.is_empty()]
        goal = (filled or self._columns)[-1] if target is None else self._find(target)
        columns, notices = self._features(features, goal, categories, fill)
        if target is None and goal is not self._columns[-1]:
            notices.append(f"The target is {goal.name!r}, the last column that is not empty.")
        used = [*columns, goal]
        codes = _choosing.codes_for(columns, categories, fill)
        answer = Code(goal, "number" if goal.numeric else "category")
        rows: list[Any] = list(zip(*(code.read(code.column) for code in codes)))
        y = _whole_as_ints(answer.read(goal))
        kept = [i for i, row in enumerate(rows) if y[i] is not None and (fill or None not in row)]
        if dropped := len(rows) - len(kept):
            notices.append(_about_dropped_rows([goal] if fill else used, dropped, len(rows)))
        copies = _choosing.copies(self._columns, used, goal)
        every = Selection([], y, [], goal.name, dropped, notices, codes, rows, copies, self._layout)
        chosen = encoded(every, kept, kept)
        if not chosen.features:
            raise DataError(f"Column {columns[0].name!r} is always the same. Choose another.")
        notices += _choosing.encoding_notices(chosen._codes, chosen._rows)
        notices += _choosing.target_notices(answer, y, chosen=target is not None)
        declared = "category" if goal.declared == "text" else goal.declared
        return replace(chosen, notices=self.notices + notices, declared=declared)

    def _features(
        self, keys: Sequence[str | int] | None, goal: Column, categories: bool, fill: bool
    ) -> tuple[list[Column], list[str]]:
        """The columns that were asked for, or else those that can be used; and any notices."""
        if keys is None:
            others = [column for column in self._columns if column is not goal]
            columns, notices = _choosing.default_features(others, goal.name, categories, fill)
        else:
            columns = [self._find(key) for key in _some(keys)]
            notices = []
        used = [*columns, goal]
        if len({column.name for column in used}) < len(used):
            raise DataError(
                f"A column can be used only once, and the target is {goal.name!r}. Remove the "
                "repeat from the features, or choose another target."
            )
        for column in used:
            if column.mixture and _choosing.kind_of(column) != "category":
                column.check_one_unit()
        return columns, notices

    def match(self, features: Sequence[str] | Selection) -> list[Any]:
        """For every row, its values of these features, or None if one of them is missing.

        This lines new examples up with a fitted model. Columns go by name, or by position if
        the table has no header. Given the whole Selection, it also encodes categories and fills
        missing values as that did. A warning names the rows that were filled in, that have a new
        category, or that lie far outside the training range.

        >>> from importlib.resources import files
        >>> from ngml.data import read_table
        >>> table = read_table(files("ngml.data") / "houses.csv")
        >>> table.match(["Bedrooms", "size_sqft"])[:2]
        [[3.0, 1910.0], [2.0, 1000.0]]
        """
        if isinstance(features, Selection):
            codes = features._codes
            columns = self._line_up([code.column.name for code in codes], features._layout)
            for doubt in _choosing.doubts(codes, columns):
                warn(NgmlWarning(doubt))
        else:
            columns = self._line_up(_some(features), [])
            is_text = len(columns) == 1 and not columns[0].numeric
            codes = [Code(column, "text" if is_text else "number") for column in columns]
        rows = zip(*(code.read(column) for code, column in zip(codes, columns)))
        return [example(codes, row) for row in rows]

    def _line_up(self, names: list[str], layout: list[str]) -> list[Column]:
        """The columns for these names. The layout is that of a first file which had no header."""
        if self._columns[0].heading is not None:
            return [self._find(name, by_number=False) for name in names]
        if self._sparse and all(re.fullmatch(r"[xX]\d+", str(name)) for name in names):
            zeros = Column("", None, self._lines, [], [0.0] * self.shape[0], numeric=True)
            return [self._by_name.get(fold(name), zeros) for name in names]
        by_first_cell = {fold(column.cells[0]): column for column in self._columns}
        if all(fold(name) in by_first_cell for name in names):  # a header over text is hard to spot
            found = [by_first_cell[fold(name)] for name in names]
            return [
                replace(c, lines=c.lines[1:], cells=c.cells[1:], values=c.values[1:]) for c in found
            ]
        if len(layout) == len(self._columns):
            return [self._columns[layout.index(name)] for name in names]
        columns = self._columns[:-1] if self._sparse else self._columns
        if len(columns) != len(names):
            raise DataError(
                f"The table has no header and {len(columns)} column(s), but there must be one for "
                f"each of the {len(names)} feature(s): {listed(names)}. Give just those columns, "
                "in that order, or add a header with their names."
            )
        return columns

    def _find(self, key: str | int, *, by_number: bool = True) -> Column:
        """The column with this name, or else with this number."""
        wanted = fold(key)
        if isinstance(key, str) and wanted in self._by_name:
            return self._by_name[wanted]
        if by_number and re.fullmatch(r"\d{1,9}", wanted) and 1 <= int(wanted) <= self.shape[1]:
            return self._columns[int(wanted) - 1]
        if by_number:
            remedy = (
                f"Give one of these names, or a number from 1 to {self.shape[1]}. If the names "
                "were not recognised, use --header or --names."
            )
        else:
            remedy = "Add it, or correct the header. For categories, give match the Selection."
        raise DataError(f"There is no column {key!r}, only {listed(self.names)}. {remedy}")

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {fold(column.name): column for column in self._columns}


def _about_dropped_rows(columns: list[Column], dropped: int, rows: int) -> str:
    """The notice about rows that lack a value in these columns. If all do, it is an error."""
    gaps = listed([column.name for column in columns if None in column.values])
    if dropped == rows:
        raise DataError(
            f"Every row has a missing value, in {gaps}. Choose other columns. --fill fills in "
            "features, but not the target."
        )
    return f"Dropped {dropped} of {rows} rows for a missing value in {gaps}."


def _whole_as_ints(y: Sequence[Any]) -> list[Any]:
    """Answers that are all whole numbers may be classes, which read better as 1 than as 1.0."""
    if all(isinstance(a, float) and a.is_integer() and abs(a) < 2**53 for a in filter(None, y)):
        return [None if a is None else int(a) for a in y]
    return list(y)


def as_list(given: Any) -> list[Any]:
    """One name or number may stand for a list of one."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _some(features: Any) -> list[Any]:
    if keys := as_list(features):
        return keys
    raise DataError("The list of features is empty. Name at least one column.")


def _html_row(tag: str, cells: Sequence[str]) -> str:
    """A long cell is cut short, so that it does not push the others out of sight."""
    short = [cell if len(cell) <= 40 else cell[:39] + "…" for cell in cells]
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in short) + "</tr>"
