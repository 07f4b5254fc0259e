"""Scores on rows that a model has not seen, the choice of a penalty, and the limits on a job."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import islice
from math import dist, inf, sqrt
from statistics import mean, mode
from typing import Any

from ngml import selection
from ngml.aliases import Row
from ngml.cli._console import notice, progress, quietly
from ngml.data import Selection
from ngml.errors import NgmlError

MIN_ROWS = 10  # with fewer, none are held out
PENALTIES = (1000, 100, 10, 1, 0.1, 0.01, 0)
# The most rows, features, and rows × (features + 10) × one-vs-all's models. More would take hours.
LIMITS = {
    "normal": (inf, 2000, 25e6),
    "descent": (inf, inf, 2e6),
    "logistic": (inf, 1500, 20e6),
    "linear": (inf, inf, 20e6),
    "kernel": (30_000, inf, 2e6),
    "landmark": (4000, inf, 4e5),
}
SLOW = 1 / 8  # of a limit: a fit then takes tens of seconds


def load(kind: str, m: int, n: int, classes: int = 2) -> float:
    """The share of its nearest limit that a fit takes."""
    sizes = m, n, m * (n + 10) * (classes if classes > 2 else 1)
    return max(size / limit for size, limit in zip(sizes, LIMITS[kind]))


def check_load(share: float, job: str, alternative: str) -> None:
    if share > 1:
        raise NgmlError(f"{job} could take hours. {alternative}")
    if share > 2 * SLOW:
        notice(f"{job} may take some minutes. {alternative}")


@dataclass
class Scores:
    """The rows of some folds: their answers, a model's predictions, and constant guesses."""

    are_classes: bool
    y: list[Any] = field(default_factory=list)
    predicted: list[Any] = field(default_factory=list)
    guessed: list[Any] = field(default_factory=list)
    folds: list[slice] = field(default_factory=list)

    def add(self, y: Row, predicted: Row, learned_from: Row) -> None:
        self.folds.append(slice(len(self.y), len(self.y) + len(y)))
        self.y += y
        self.predicted += predicted
        guess = mode(learned_from) if self.are_classes else mean(learned_from)
        self.guessed += [guess] * len(y)

    @property
    def score(self) -> float:
        measure = selection.accuracy if self.are_classes else selection.r_squared
        return measure(self.y, self.predicted)

    @property
    def baseline(self) -> float:
        return replace(self, predicted=self.guessed).score

    def shown(self, score: float) -> str:
        return f"{score:.1%}" if self.are_classes else f"{round(score, 2) + 0:.2f}"

    def rms_error(self, fold: slice = slice(None)) -> float:
        return dist(self.y[fold], self.predicted[fold]) / sqrt(len(self.y[fold]))

    def by_fold(self) -> list[float]:
        """R² is measured against the spread of all the rows, since a small fold may have none."""
        if self.are_classes:
            return [selection.accuracy(self.y[fold], self.predicted[fold]) for fold in self.folds]
        shares = [self.rms_error(fold) / (self.rms_error() or 1) for fold in self.folds]
        return [1 - (1 - self.score) * share * share for share in shares]


def cross_validated(
    model_for: Callable[..., Any], chosen: Selection, are_classes: bool, count: int
) -> Scores | None:
    """Score this many of five folds. Each model owes even its settings to the other four alone."""
    scores = Scores(are_classes)
    try:
        with quietly(), progress("Cross-validating") as show_count:
            for train, test in islice(chosen.folds(stratify=are_classes), count):
                predicted = train.y[:1] * len(test.y)  # One answer leaves nothing to learn.
                if len(set(train.y)) > 1 and train.features:
                    predicted = model_for(train).fit(train.X, train.y).predict(test.X)
                scores.add(test.y, predicted, learned_from=train.y)
                show_count(len(scores.folds), count)
                _note_repeats(train, test)
    except NgmlError as error:
        notice(f"There is no held-out score, because a fit on a part of the rows fails: {error}")
        return None
    return scores


def _note_repeats(train: Selection, test: Selection) -> None:
    """Give a notice if most test rows are training rows too.

    Copies of a row are kept in one fold. But where features have few values, separate examples
    can be equal by chance, and only the file's owner knows which they are.
    """
    seen = {(tuple(x), y_i) for x, y_i in zip(train.X, train.y)}
    repeats = sum((tuple(x), y_i) in seen for x, y_i in zip(test.X, test.y))
    if repeats > len(test.y) / 2:
        notice(
            "Most held-out rows equal a training row, as is usual where features have few values. "
            "If they are copies, and not separate examples, the score is too high: delete them."
        )


def is_wide(m: int, n: int) -> bool:
    """Are there so many columns for the rows that a fit without a penalty would overfit?"""
    return m >= MIN_ROWS and n > max(5, m / 10)


def best_penalty(model_with: Callable[[float], Any], rows: Selection, are_classes: bool) -> float:
    """The λ that does best on folds of these rows. A large table has fewer, and stops early.

    Penalties are left out where they are slow and gain nothing: many columns separate
    classes easily, and a classifier without a penalty then has no minimum.
    """
    count = max(1, min(5, 10**6 // (len(rows.y) * (1 + len(rows.features)) ** 2)))
    penalties: Row
    if count < 5:  # a large table
        penalties = PENALTIES[1:3] if are_classes else PENALTIES[:-1]
    else:
        penalties = PENALTIES[:-1] if are_classes else PENALTIES
    scores = {}
    for lam in penalties:
        found = cross_validated(lambda _, lam=lam: model_with(lam), rows, are_classes, count)
        scores[lam] = found.score if found else 0
        if count < 5 and scores[lam] < max(scores.values()):
            break
    return max(scores, key=lambda lam: scores[lam])
