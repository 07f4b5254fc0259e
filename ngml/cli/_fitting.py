"""What regress and classify share: a fit on all rows, and a score on rows held out."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from statistics import fmean, mean, mode
from typing import Any

from ngml import selection
from ngml._base.inputs import Row
from ngml.cli._console import notice, progress
from ngml.data import Selection
from ngml.errors import NgmlError, NgmlWarning
from ngml.estimator import Classifier

FEWEST_ROWS = 10  # with fewer, none are held out
PENALTIES = (1000, 100, 10, 1, 0.1, 0.01)

# The library advises Python programmers. These are the same remedies, by name, for the shell.
REMEDIES: dict[str, str | None] = {
    "scale": "leave out --no-scale",
    "go_further": "raise --alpha, or use --method normal",
    "lower_alpha": "lower --alpha",
    "lower_C": "lower -C",
    "regress": "use ngml regress to predict a number",
    "kernel_trick": "use --model kernel",
    "linear": "use --model linear",
    "floats": "write the numbers as decimals, such as 2.0",
    **dict.fromkeys(
        ["fewer_landmarks", "length", "lower_setting", "more_steps", "pinv", "transpose"]
    ),
    "check_gradient": None,
}

Split = tuple[Selection, Selection]  # the training rows, and those held out


@dataclass
class Fit:
    """A fitted model, some rows in its own encoding, and what it predicts for them."""

    model: Any
    rows: Selection
    predicted: Row

    @property
    def classifies(self) -> bool:
        return isinstance(self.model, Classifier)

    @property
    def score(self) -> float:
        measure = selection.accuracy if self.classifies else selection.r_squared
        return measure(self.rows.y, self.predicted)


@dataclass
class Result:
    """A model fitted on all rows, a second fit and a guess on rows held out, and what to say."""

    whole: Fit
    held_out: Fit | None = None
    baseline: Fit | None = None
    facts: dict[str, Any] = field(default_factory=dict)  # for --json
    caution: str = ""
    description: str = ""
    equation: str = ""
    search: selection.Search | None = None

    def predict(self, rows: Row) -> list[Any]:
        """A prediction for each row, or None for a row that is None."""
        complete = [x for x in rows if x is not None]
        with progress("Predicting"), in_our_terms(self.whole.rows.features):
            answers = iter(self.whole.model.predict(complete) if complete else [])
        return [None if x is None else next(answers) for x in rows]


def hold_out(chosen: Selection, *, stratify: bool) -> Split | None:
    """A quarter of the rows, the same every time, that nothing may learn from."""
    y = chosen.y
    if len(y) < FEWEST_ROWS or (stratify and len(set(y)) > len(y) - 2):
        return None
    return chosen.split(seed=0, stratify=stratify)


def is_wide(m: int, n: int) -> bool:
    """Are there so many columns for the rows that a fit without a penalty would overfit?"""
    return n > max(5, m / 10)


def best_penalty(model_with: Callable[[float], Any], train: Selection, *, stratify: bool) -> float:
    """The λ that does best on parts of the training rows. A weak one is slow on a large table."""
    m, n = len(train.X), len(train.features)
    count = max(1, min(5, 10**6 // (m * (1 + n) ** 2)))  # fewer splits, as each fit takes longer
    splits = [selection.split(train.X, train.y, seed=k, stratify=stratify) for k in range(count)]
    scores = {}
    with quietly(), progress("Choosing a penalty"):
        for lam in PENALTIES:
            model = model_with(lam)
            scores[lam] = fmean(model.fit(X, y).score(X2, y2) for X, X2, y, y2 in splits)
            if count < 5 and scores[lam] < max(scores.values()):
                break
    best = max(scores, key=lambda lam: scores[lam])
    setting = f"-C {1 / best:g}" if stratify else f"--lam {best:g}"
    notice(
        f"With so many columns a plain fit would overfit, so a penalty was chosen on the training "
        f"rows: {setting}."
    )
    return best


def fit_twice(
    model: Any, chosen: Selection, split: Split | None, names: list[str], penalise: str
) -> Result:
    """Fit on all rows, and then a copy on the training rows alone. θ₁ … θₙ have these names."""
    m = len(chosen.y)
    with in_our_terms(names, penalise=penalise), progress(f"Fitting on all {m:,} rows"):
        result = Result(Fit(model, chosen, model.fit(chosen.X, chosen.y).predict(chosen.X)))
    if m <= len(names) and not hasattr(model, "kernel"):
        result.caution = (
            f"WARNING: there are fewer rows ({m:,}) than coefficients ({len(names) + 1:,}), so the "
            "model can fit any answers, and its score on all rows means nothing."
        )
        notice(result.caution)
    if split is None:
        notice("There are too few rows to hold any out, so there is no test score.")
    else:
        _score_held_out(result, *split)
    result.facts = {
        "target": chosen.target,
        "features": chosen.features,
        "rows_used": m,
        "rows_dropped": chosen.rows_dropped,
        "cost": model.cost_,
        "train_score": result.whole.score,
        "test_score": result.held_out and result.held_out.score,
        "baseline_score": result.baseline and result.baseline.score,
    }
    return result


def _score_held_out(result: Result, train: Selection, test: Selection) -> None:
    model, guess = replace(result.whole.model), mode if result.whole.classifies else mean
    try:
        with quietly(), progress("Fitting again, for the held-out score"):
            result.held_out = Fit(model, test, model.fit(train.X, train.y).predict(test.X))
        result.baseline = Fit(model, test, [guess(train.y)] * len(test.y))
    except NgmlError:
        notice("The fit fails without the held-out rows, so there is no test score.")


def two_class_models(model: Any) -> dict[Any, Any]:
    """The two-class models inside this one, each under the class that it calls 1."""
    if len(model.classes_) == 2:
        return {model.classes_[1]: model}
    return dict(zip(model.classes_, model.models_))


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
