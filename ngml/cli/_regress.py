"""The model for a number, from the flags and the table."""

import math
from argparse import Namespace
from dataclasses import replace
from typing import Any

from ngml.cli import _limits, _text
from ngml.cli._arguments import UsageError
from ngml.cli._polynomial import Polynomial, Trial
from ngml.cli._validation import best_penalty, is_wide
from ngml.data import Selection
from ngml.errors import NgmlError
from ngml.features import monomials

MAX_DEGREE = 30  # higher powers of a column cannot be told apart in floats
MAX_VALUES = 20_000_000


class Regression:
    """``names`` are those of θ₁ … θₙ, and ``seconds`` is about what one fit will take."""

    penalise = "use a larger --lam, such as 1"

    def __init__(self, args: Namespace, chosen: Selection) -> None:
        m, n, degree = len(chosen.y), len(chosen.features), args.degree or 1
        _check(args, chosen, degree)
        terms = math.comb(n + degree, n) - 1
        fewer = "Lower --degree" if degree > 1 else "Choose fewer --features"
        if terms * (m + 100) > MAX_VALUES:
            raise NgmlError(f"{m:,} rows of {terms:,} terms are too many to hold. {fewer}.")
        method = args.method or ("descent" if args.alpha else "normal")
        self.chooses = args.lam is None and is_wide(m, terms)
        self.seconds = _limits.seconds(method, None, m, terms) * (5 if self.chooses else 1)
        _limits.check(self.seconds, f"Fitting {terms:,} terms to {m:,} rows", f"{fewer}.")
        self.names = (
            chosen.features + _terms(list(map(_text.variable, chosen.features)), degree)[n:]
        )
        # A given --lam weighs the powers of the features as they stand, so these are not centred.
        self.model = Polynomial(method, args.alpha, scale=True, degree=degree, centre=not args.lam)
        self.model.lam = args.lam or 0

    def model_for(self, rows: Selection) -> Polynomial:
        """The model, not yet fitted, with any penalty chosen from these rows alone."""
        lam, trial = self.model.lam, Trial(**self.model.get_params())
        if self.chooses:
            lam = best_penalty(lambda lam: replace(trial, lam=lam), rows, are_classes=False)
        return replace(self.model, lam=lam)

    def facts(self, model: Polynomial) -> dict[str, Any]:
        chosen = {"lam": model.lam} if self.chooses else {}
        return {"theta": model.multiplied_out(), "terms": self.names, **chosen}

    def description(self, model: Polynomial) -> str:
        kind = f"Polynomial regression of degree {model.degree}"
        settings = "gradient descent" if model.history_ else "the normal equation"
        if model.history_[1:]:
            start, first = model.history_[:2]  # θ starts at 0, so a first step is α × the gradient.
            alpha = model.alpha or float(f"{first.theta.norm() / (start.gradient.norm() or 1):.3g}")
            settings += f", α = {alpha:g}, ending at step {len(model.history_) - 1:,}"
        if model.lam:
            settings += f", λ = {model.lam:g}" + _text.CHOSEN * self.chooses
        return (
            f"{kind if model.degree > 1 else 'Linear regression'}. Settings: {settings}.\n"
            f"{_text.SCALED}\nCost J = {model.cost_:.7g}"
        )

    def equation(self, model: Polynomial, chosen: Selection) -> str:
        terms = _terms(list(map(_text.variable, chosen.features, model.centres)), model.degree)
        left = _text.variable(chosen.target)
        return _text.equation(left, model.theta_.tolist(), terms, model.terms(chosen.X))


def _terms(variables: list[str], degree: int) -> list[str]:
    return [_text.term([variables[j] for j in js]) for js in monomials(len(variables), degree)]


def _check(args: Namespace, chosen: Selection, degree: int) -> None:
    if args.alpha and args.method == "normal":
        raise UsageError("--alpha is for descent, and --method normal takes no steps. Drop one.")
    if degree > MAX_DEGREE:
        raise UsageError(f"--degree can be {MAX_DEGREE} at most. Try 2 or 3.")
    if isinstance(chosen.y[0], str):
        raise NgmlError(
            f"The target {chosen.target!r} holds text, but regression predicts a number. Choose "
            "another column with --target, or use ngml classify."
        )
    if isinstance(chosen.X[0], str):
        raise NgmlError(
            f"The feature {chosen.features[0]!r} holds text that seldom repeats, but regression "
            "needs numbers or categories. Choose other columns with --features."
        )
