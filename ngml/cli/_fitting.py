"""What regress and classify share: a fit on all rows, and a score on rows held out."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ngml import selection
from ngml._support.inputs import Row, Rows
from ngml.cli._console import notice, progress
from ngml.data import Selection
from ngml.errors import NgmlError, NgmlWarning

FEWEST_ROWS = 10  # with fewer, none are held out

# The library advises Python programmers. These are the same remedies, by name, for the shell.
REMEDIES: dict[str, str | None] = {
    "scale": "leave out --no-scale",
    "go_further": "raise --alpha, or use --method normal",
    "lower_alpha": "lower --alpha",
    "lower_C": "lower -C",
    "regress": "use ngml regress to predict a number",
    "kernel_trick": "use --model kernel",
    **dict.fromkeys(
        ["fewer_landmarks", "length", "lower_setting", "more_steps", "pinv", "transpose"]
    ),
}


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
def in_our_terms(names: list[str], **own_remedies: str) -> Iterator[None]:
    """Word the library's errors with flags and names, and give its warnings as notices."""
    remedies = REMEDIES | own_remedies
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            yield
        except NgmlError as error:
            if limit := getattr(error, "max_alpha", None):
                advice = f"choose --alpha below about {limit:.3g}, such as {limit / 2:.2g}"
                remedies["limit_alpha"] = advice
            raise NgmlError(error.worded(remedies, names)) from error
    ours = [record.message for record in caught if isinstance(record.message, NgmlWarning)]
    # Each of one-vs-all's SVMs may stop short, by a gap of its own. One such notice will do.
    stopped_short = [warning for warning in ours if "lower_C" in warning.remedies]
    for warning in ours:
        if warning not in stopped_short[:-1]:
            notice(warning.worded(remedies, names))
