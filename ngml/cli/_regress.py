"""``ngml regress``."""

import math
from argparse import Namespace
from functools import partial
from statistics import mean
from typing import Any

from ngml._support.inputs import Row
from ngml.cli import _fitting, _limits, _text
from ngml.cli._arguments import UsageError
from ngml.cli._console import progress
from ngml.cli._fitting import Result, Split
from ngml.data import Selection
from ngml.errors import NgmlError
from ngml.features import monomials, polynomial_features
from ngml.regression import LinearRegression
from ngml.selection import r_squared

MOST_DEGREE = 30  # higher powers of a column cannot be told apart in floats
MOST_VALUES = 20_000_000


def regress(args: Namespace, chosen: Selection) -> Result:
    if args.alpha and args.method == "normal":
        raise UsageError("--alpha is for descent, and --method normal takes no steps. Drop one.")
    method = args.method or ("descent" if args.alpha else "normal")
    _check_columns(chosen)
    _check_size(method, len(chosen.y), len(chosen.features), args.degree)
    expand = partial(polynomial_features, degree=args.degree)
    with _fitting.in_our_terms(chosen.features):
        X, y = expand(chosen.X), chosen.y
    products = [
        [chosen.features[j] for j in js] for js in monomials(len(chosen.features), args.degree)
    ]
    terms = [_text.term(factors) for factors in products]
    names = chosen.features + terms[len(chosen.features) :]

    model = LinearRegression(method, alpha=args.alpha, lam=args.lam, scale=True)
    penalise = "raise --lam" if args.lam else "add a penalty, such as --lam 1"
    with (
        _fitting.in_our_terms(names, penalise=penalise),
        progress(f"Fitting on all {len(y):,} rows"),
    ):
        fitted = model.fit(X, y).predict(X)
    facts = _fitting.common_facts(chosen, model, r_squared(y, fitted))
    facts |= {"theta": model.theta_.tolist(), "terms": names}
    scores = [["", "R²", "RMS error"], _scores(f"all {len(y):,} rows", y, fitted)]
    scores += _test(model, _fitting.hold_out(X, y, stratify=False), facts)
    paragraphs = [
        _introduction(chosen, model, args.degree),
        _text.equation(_text.variable(chosen.target), facts["theta"], terms, X),
        f"Cost J = {model.cost_:.7g}",
        _text.table(scores),
    ]
    return Result(chosen, model, paragraphs, facts, expand)


def _check_columns(chosen: Selection) -> None:
    if isinstance(chosen.y[0], str):
        raise NgmlError(
            f"The target {chosen.target!r} holds text, but regress predicts a number. Choose "
            "another column with --target, or use ngml classify."
        )
    if isinstance(chosen.X[0], str):
        raise NgmlError(
            f"The feature {chosen.features[0]!r} holds text, but regress needs numbers. Choose "
            "other columns with --features."
        )


def _check_size(method: str, m: int, n: int, degree: int) -> None:
    if degree > MOST_DEGREE:
        raise UsageError(f"--degree can be {MOST_DEGREE} at most. Try 2 or 3.")
    terms = math.comb(n + degree, n) - 1
    fewer = "Lower --degree" if degree > 1 else "Choose fewer --features"
    if terms * (m + 100) > MOST_VALUES:
        raise NgmlError(f"{m:,} rows of {terms:,} terms are too many to hold. {fewer}.")
    _limits.check(
        _limits.regression_seconds(method, m, terms),
        f"Fitting {terms:,} terms to {m:,} rows",
        f"{fewer}, or use " + ("--method descent." if method == "normal" else "fewer rows."),
    )


def _test(model: LinearRegression, split: Split | None, facts: dict[str, Any]) -> list[list[str]]:
    """Record the held-out score and its baseline, and return their lines of the table."""
    predicted = _fitting.held_out_predictions(model, split)
    if split is None or predicted is None:
        return []
    y, guesses = split.y_test, [mean(split.y_train)] * len(split.y_test)
    facts |= {"test_score": r_squared(y, predicted), "baseline_score": r_squared(y, guesses)}
    return [
        _scores(f"{len(y):,} rows held out of a second fit", y, predicted),
        _scores("baseline there: always the mean", y, guesses),
    ]


def _scores(name: str, y: Row, predicted: Row) -> list[str]:
    error = math.dist(y, predicted) / math.sqrt(len(y))
    return [name, f"{round(r_squared(y, predicted), 4) + 0:.4f}", f"{error:.6g}"]


def _introduction(chosen: Selection, model: LinearRegression, degree: int) -> str:
    kind = "Linear regression" if degree == 1 else f"Polynomial regression of degree {degree}"
    settings = ["the normal equation"]
    if model.history_:
        rate = f"α = {model.alpha:g}" if model.alpha else "a safe α"
        settings = ["gradient descent", rate, f"ending at step {len(model.history_) - 1:,}"]
    settings += [f"λ = {model.lam:g}"] if model.lam else []
    return (
        f"{kind} for {chosen.target}, on {len(chosen.y):,} rows.\n"
        f"Settings: {', '.join(settings)}.\n{_text.SCALED}"
    )
