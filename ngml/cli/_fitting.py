"""What regress and classify share: a fit on all rows, and a score on rows held out."""

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ngml import selection
from ngml._inputs import Row, Rows
from ngml.cli._console import notice, progress
from ngml.data import Selection
from ngml.errors import NgmlError

FEWEST_ROWS = 10  # with fewer, none are held out

# The library advises Python programmers. This is the same advice for the shell.
ADVICE = {
    r",? or scale the features \(scale=True\)[^.]*": "",  # regress always scales
    r" Features of one scale \(scale=True\)[^.]*\.": "",
    r"Scale the features \(scale=True\)|Use scale=True": "Leave out --no-scale",
    r"Raise max_steps or α": "Raise --alpha, or use --method normal",
    r"(Choose|[Ll]ower) α": r"\1 --alpha",
    r", and check that gradient is [^.]*": "",
    r"([Ll]ower) C\b": r"\1 -C",
    r"or set lam above 0": "or add a penalty (--lam to regress, -C to classify)",
    r"Set lam above 0|Raise max_steps or lam": "Add a penalty, such as -C 1",
    r"with lam=0": "with no penalty",
    r"Scale the data, or lower a setting": "Use larger units",
    r"^Row \d+, (column \d+ of X)": r"A value in \1",
    r", or transpose one with \.T| Use pinv\(\), which every matrix has\.": "",
}
COLUMNS = re.compile(r"([Cc]olumns?) (\d+(?:, \d+)*)(, …)?(?: of X)?")


class Split(NamedTuple):
    X_train: Row
    X_test: Row
    y_train: Row
    y_test: Row


@dataclass
class Result:
    """A model fitted on all rows, and what there is to say about it."""

    chosen: Selection
    model: Any
    paragraphs: list[str]  # for people
    facts: dict[str, Any]  # for --json
    expand: Callable[[Rows], Rows] = list  # from the file's columns to the model's features
    search: selection.Search | None = None

    def predict(self, rows: Row) -> list[Any]:
        """A prediction for each row, or None for a row that is None."""
        complete = [x for x in rows if x is not None]
        with progress("Predicting"), in_our_terms(self.chosen.features):
            answers = iter(self.model.predict(self.expand(complete)) if complete else [])
        return [None if x is None else next(answers) for x in rows]


def hold_out(X: Row, y: Row, *, stratify: bool) -> Split | None:
    """A quarter of the rows, the same every time, that nothing may learn from."""
    if len(y) < FEWEST_ROWS or (stratify and len(set(y)) > len(y) - 2):
        return None
    return Split(*selection.split(X, y, seed=0, stratify=stratify))


def held_out_predictions(model: Any, split: Split | None) -> Row | None:
    """What a copy of the model, fitted and scaled on the other rows, says of those held out."""
    if split is None:
        notice("There are too few rows to hold any out, so there is no test score.")
        return None
    try:
        with quietly(), progress("Fitting again, for the held-out score"):
            return list(replace(model).fit(split.X_train, split.y_train).predict(split.X_test))
    except NgmlError:
        notice("The fit fails without the held-out rows, so there is no test score.")
        return None


def common_facts(chosen: Selection, model: Any, train_score: float) -> dict[str, Any]:
    return {
        "target": chosen.target,
        "features": chosen.features,
        "rows_used": len(chosen.y),
        "rows_dropped": chosen.rows_dropped,
        "cost": model.cost_,
        "train_score": train_score,
        "test_score": None,
        "baseline_score": None,
    }


@contextmanager
def quietly() -> Iterator[None]:
    """For fits on the side, whose warnings would repeat those of the model that is reported."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


@contextmanager
def in_our_terms(names: list[str]) -> Iterator[None]:
    """Reword the library's errors, and give each kind of warning once, as a notice."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            yield
        except NgmlError as error:
            raise NgmlError(reworded(str(error), names)) from error
    kinds = {str(warning.message)[:25]: str(warning.message) for warning in caught}
    for message in kinds.values():
        notice(reworded(message, names))


def reworded(message: str, names: list[str]) -> str:
    """A message of the library, with flags for keywords and names for column numbers.

    >>> reworded("Column 2 of X is wider than column 1. Use scale=True.", ["age", "pay"])
    "Column 'pay' is wider than column 'age'. Leave out --no-scale."
    """

    def named(found: re.Match[str]) -> str:
        listed = ", ".join(repr(names[int(j) - 1]) for j in found[2].split(", "))
        return f"{found[1]} {listed}{found[3] or ''}"

    for pattern, replacement in ADVICE.items():
        message = re.sub(pattern, replacement, message)
    return COLUMNS.sub(named, message)
