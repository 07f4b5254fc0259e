"""``ngml regress``."""

import math
from argparse import Namespace
from dataclasses import replace

from ngml.cli import _fitting, _limits, _text
from ngml.cli._arguments import UsageError
from ngml.cli._fitting import Result, best_penalty, is_wide
from ngml.cli._polynomial import Polynomial
from ngml.data import Selection
from ngml.errors import NgmlError
from ngml.features import monomials

MAX_DEGREE = 30  # higher powers of a column cannot be told apart in floats
MAX_VALUES = 20_000_000


def regress(args: Namespace, chosen: Selection) -> Result:
    if args.alpha and args.method == "normal":
        raise UsageError("--alpha is for descent, and --method normal takes no steps. Drop one.")
    method, degree = args.method or ("descent" if args.alpha else "normal"), args.degree or 1
    _check_columns(chosen)
    is_open = args.command == "fit" and args.lam is None
    _check_size(method, len(chosen.y), len(chosen.features), degree, is_open or bool(args.lam))
    names = chosen.features + _terms(list(map(_text.variable, chosen.features)), degree, least=2)

    # A given --lam weighs the powers of the features as they stand, so these are not centred.
    model = Polynomial(method, args.alpha, scale=True, degree=degree, centre=not args.lam)
    model.lam, split = args.lam or 0, _fitting.hold_out(chosen, stratify=False)
    chooses = is_open and is_wide(len(chosen.y), len(names))
    if chooses and split:
        model.lam = best_penalty(lambda lam: replace(model, lam=lam), split[0], stratify=False)
    penalise = "raise --lam" if model.lam else "add a penalty, such as --lam 1"
    result = _fitting.fit_twice(model, chosen, split, names, penalise)
    result.facts |= {"theta": model.multiplied_out(), "terms": names}
    if chooses:
        result.facts["lam"] = model.lam
    result.description = _description(chosen, model)
    variables = map(_text.variable, chosen.features, model.centres)
    result.equation = _text.equation(
        _text.variable(chosen.target),
        model.theta_.tolist(),
        _terms(list(variables), degree),
        model.terms(chosen.X),
    )
    return result


def _terms(variables: list[str], degree: int, least: int = 1) -> list[str]:
    products = [js for js in monomials(len(variables), degree) if len(js) >= least]
    return [_text.term([variables[j] for j in js]) for js in products]


def _check_columns(chosen: Selection) -> None:
    if isinstance(chosen.y[0], str):
        raise NgmlError(
            f"The target {chosen.target!r} holds text, but regress predicts a number. Choose "
            "another column with --target, or use ngml classify."
        )
    if isinstance(chosen.X[0], str):
        raise NgmlError(
            f"The feature {chosen.features[0]!r} holds text with too many different values for "
            "categories, but regress needs numbers. Choose other columns with --features."
        )


def _check_size(method: str, m: int, n: int, degree: int, is_penalised: bool) -> None:
    if degree > MAX_DEGREE:
        raise UsageError(f"--degree can be {MAX_DEGREE} at most. Try 2 or 3.")
    terms = math.comb(n + degree, n) - 1
    fewer = "Lower --degree" if degree > 1 else "Choose fewer --features"
    if terms * (m + 100) > MAX_VALUES:
        raise NgmlError(f"{m:,} rows of {terms:,} terms are too many to hold. {fewer}.")
    _limits.check(
        _limits.regression_seconds(method, m, terms, is_penalised),
        f"Fitting {terms:,} terms to {m:,} rows",
        f"{fewer}, or use " + ("--method descent." if method == "normal" else "fewer rows."),
    )


def _description(chosen: Selection, model: Polynomial) -> str:
    kind = f"Polynomial regression of degree {model.degree}"
    settings = "gradient descent" if model.history_ else "the normal equation"
    if model.history_[1:]:
        start, first = model.history_[:2]  # θ starts at 0, so the first step is α × the gradient
        alpha = model.alpha or float(f"{first.theta.norm() / (start.gradient.norm() or 1):.3g}")
        settings += f", α = {alpha:g}, ending at step {len(model.history_) - 1:,}"
    if model.lam:
        settings += f", λ = {model.lam:g}"
    return (
        f"{kind if model.degree > 1 else 'Linear regression'} for {chosen.target}, on "
        f"{len(chosen.y):,} rows.\nSettings: {settings}.\n{_text.SCALED}\n"
        f"Cost J = {model.cost_:.7g}"
    )
