"""Is the model any good, and which features matter?"""

import math
from collections.abc import Iterator
from contextlib import suppress
from statistics import fmean
from typing import Any, NamedTuple

from ngml._base import inputs
from ngml._base.inputs import Row, Rows
from ngml.cli._fitting import Fit, Result, two_class_models
from ngml.cli._text import Block, number
from ngml.errors import NgmlError
from ngml.features import Scaler
from ngml.selection import confusion_matrix

MAX_PROBES = 500  # features × rows, to measure the slopes of a curved model


class Effect(NamedTuple):
    """How far the model's output moves as a feature rises by ``spread``, its standard deviation."""

    size: float
    sign: str
    feature: str
    spread: float
    label: Any  # the class whose score it moves


def summary(result: Result) -> Iterator[Block]:
    """All but the equation, with the answer first."""
    yield " ".join(filter(None, [_verdict(result), result.caution]))
    yield _scores(result)
    if found := effects(result.whole):
        yield from _what_matters(result.whole, found[:10])
    if result.whole.classifies:
        yield from _classes(result)
    yield result.description


def _verdict(result: Result) -> str:
    whole, test, baseline = result.whole, result.held_out, result.baseline
    if not (test and baseline):
        return "There is no telling whether the model is any good: it has no held-out score."
    m, guessed = len(test.predicted), baseline.score
    # The lead over the baseline that luck alone gives about one time in twenty.
    luck = 1.65 * math.sqrt(guessed * (1 - guessed) / m) if test.classifies else min(3 / m, 0.5)
    word, tail = "Better than guessing", ""
    if whole.score - max(test.score, guessed, 0) > max(0.15, (whole.score - guessed) / 3):
        word, tail = "Overfitted", f", yet it gets {_shown(whole)} on rows that it has seen"
    elif test.score <= guessed + luck:
        word, tail = "No better than guessing", ", a lead that may be luck" * (test.score > guessed)
    return (
        f"{word}: on {m:,} held-out rows the model predicts {whole.rows.target} with "
        f"{_shown(test)}, against {_shown(baseline)} for always {_guess(baseline)}{tail}."
    )


def _shown(fit: Fit) -> str:
    return f"{fit.score:.1%} accuracy" if fit.classifies else f"R² = {round(fit.score, 2) + 0:.2f}"


def _guess(baseline: Fit) -> str:
    return f"answering {baseline.predicted[0] if baseline.classifies else 'the mean'}"


def _scores(result: Result) -> Rows:
    fits = {f"all {len(result.whole.predicted):,} rows": result.whole}
    if result.held_out and result.baseline:
        fits[f"{len(result.held_out.predicted):,} rows held out of a second fit"] = result.held_out
        fits[f"baseline there: {_guess(result.baseline)}"] = result.baseline
    if result.whole.classifies:
        return [["", "accuracy"], *([name, f"{fit.score:.1%}"] for name, fit in fits.items())]
    rows = [["", "R² (1 is perfect)", "RMS error"]]
    for name, fit in fits.items():
        error = math.dist(fit.rows.y, fit.predicted) / math.sqrt(len(fit.predicted))
        rows.append([name, f"{round(fit.score, 4) + 0:.4f}", number(error)])
    return rows


def _what_matters(fit: Fit, found: list[Effect]) -> Iterator[Block]:
    what = "the score for the class beside it" if fit.classifies else "the prediction"
    either = " ± means up for some rows, down for others." * any(e.sign == "±" for e in found)
    yield f"The features that matter most, and how far a rise in each moves {what}.{either}"
    rows = [["", "class", "per standard deviation", "per unit"]]
    for size, sign, feature, spread, label in found:
        rows.append([feature, label, sign + number(size), sign + number(size / spread)])
    yield rows if fit.classifies else [[name, *sizes] for name, _, *sizes in rows]


def _classes(result: Result) -> Iterator[Block]:
    fit, classes = result.held_out or result.whole, result.whole.model.classes_
    counts = confusion_matrix(fit.rows.y, fit.predicted, classes).tolist()
    yield (
        f"{'Held-out' if result.held_out else 'All'} rows, by true {fit.rows.target}. Recall is "
        "the share of a class that the model finds, and precision how often it is right when it "
        "names that class. Then come the counts of what it predicts."
    )
    rows, missed = [["", "recall", "precision", *classes]], []
    for k, (label, row) in enumerate(zip(classes, counts)):
        totals = sum(row), fit.predicted.count(label)
        rows.append([label, *(f"{row[k] / total:.1%}" if total else "-" for total in totals), *row])
        if row[k] < sum(row) / 2:
            missed.append(f"{row[k]:,} of the {sum(row):,} rows where {fit.rows.target} is {label}")
    yield rows
    if missed:
        yield f"It misses most of a class: it finds {'; '.join(missed[:3])}."


def effects(fit: Fit) -> list[Effect]:
    """The largest first. With several classes, each is the effect on the score that moves most."""
    model, X, found = fit.model, fit.rows.X, []
    is_straight = not hasattr(model, "kernel") and getattr(model, "degree", 1) == 1
    if isinstance(X[0], str) or not (is_straight or len(X[0]) <= MAX_PROBES):
        return []
    parts = two_class_models(model) if fit.classifies else {"": model}
    with suppress(NgmlError, OverflowError):  # huge values must not cost the reader the rest
        for j, (name, spread) in enumerate(zip(fit.rows.features, Scaler().fit(X).scale_)):
            if any(x[j] != X[0][j] for x in X):
                moves = [[part.theta_[j + 1] * spread] for part in parts.values() if is_straight]
                pairs = zip(parts, moves or _probe(fit, j, spread))
                found.append(max(Effect(*_size(m), name, spread, label) for label, m in pairs))
    return sorted(found, key=lambda effect: -effect.size)


def _probe(fit: Fit, j: int, spread: float) -> Rows:
    """For each output, how it moves at a sample of the rows as feature j steps across each."""
    X = fit.rows.X
    sample, least = X[:: 1 + len(X) * len(X[0]) // MAX_PROBES], min(x[j] for x in X)
    output = fit.model.decision_function if fit.classifies else fit.model.predict
    low = [[*x[:j], max(least, x[j] - spread / 2), *x[j + 1 :]] for x in sample]
    high = [[*x[:j], x[j] + spread, *x[j + 1 :]] for x in low]
    before, after = (zip(*inputs.rows(output(rows))) for rows in (low, high))
    return [[b - a for a, b in zip(*pair)] for pair in zip(before, after)]


def _size(moves: Row) -> tuple[float, str]:
    """The typical size of the moves, and their sign: ± if they largely cancel."""
    size, mean = fmean(map(abs, moves)), fmean(moves)
    return size, "±" if abs(mean) < size / 2 else "-" if mean < 0 else "+"
