"""The model for a number, from the flags and the table."""

import math
from argparse import Namespace
from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import combinations, starmap
from operator import mul
from typing import Any

from ngml._base import inputs
from ngml.aliases import Row, Rows
from ngml.cli import _text
from ngml.cli._arguments import UsageError
from ngml.cli._validation import best_penalty, check_load, is_wide, load
from ngml.data import Selection
from ngml.errors import NgmlError
from ngml.features import monomials
from ngml.linalg import Matrix, Vector
from ngml.models.linear_regression import LinearRegression, hessian

MAX_DEGREE = 30  # higher powers of a column cannot be told apart in floats


@dataclass(eq=False)
class Polynomial(LinearRegression):
    """The powers of a year differ only in digits that floats drop, so 2012 is taken off first.

    >>> model = Polynomial(degree=2).fit([[2019], [2020], [2021]], [4, 3, 4])
    >>> model.centres, round(model.theta_, 6), model.multiplied_out()
    ([2020.0], Vector([3.0, 0.0, 1.0]), [4080403.0, -4040.0, 1.0])
    """

    degree: int = 1
    centre: bool = True

    def fit(self, X: Any, y: Any) -> "Polynomial":
        self.centres = [_centre(column, self.degree) if self.centre else 0 for column in zip(*X)]
        self.products = products(X, self.degree)
        super().fit(self.terms(X), y)
        return self

    def predict(self, X: Any) -> list[float]:
        return super().predict(self.terms(X))

    def terms(self, X: Rows) -> Rows:
        if self.degree == 1:
            return X
        centred = [[x_j - c for x_j, c in zip(x, self.centres)] for x in X]
        return [[math.prod(x[j] for j in js) for js in self.products] for x in centred]

    def multiplied_out(self) -> list[float]:
        """θ for the products of the features as they were given. Only the result is rounded."""
        theta = dict.fromkeys([(), *self.products], Fraction(0))
        for product, coefficient in zip(theta, self.theta_):
            parts = {product[:0]: Fraction(coefficient)}
            for j in product:  # times (xⱼ − cⱼ)
                before, parts = parts, defaultdict(Fraction)
                for term, a in before.items():
                    parts[(*term, j)] += a
                    parts[term] -= a * Fraction(self.centres[j])
            for term, a in parts.items():
                theta[term] += a
        return inputs.floats(list(theta.values()))


class Trial(Polynomial):
    """Polynomial regression in plain floats, since choosing a penalty takes hundreds of fits."""

    def train(self, X: Matrix, y: Vector) -> None:
        H = hessian(X, self.lam)
        self.scaled_theta_ = H.solve(X.with_ones.T @ y / len(y))


class Regression:
    """``names`` are those of θ₁ … θₙ, and ``load`` is the job's share of its limit."""

    penalise = "use a larger --lam, such as 1"

    def __init__(self, args: Namespace, chosen: Selection) -> None:
        m, n = len(chosen.y), len(chosen.features)
        degree = args.degree or 1
        _check(args, chosen, degree)
        terms = math.comb(n + degree, n) - 1
        fewer = "Lower --degree" if degree > 1 else "Choose fewer --features"
        method = args.method or ("descent" if args.alpha else "normal")
        self.load = load(method, m, terms)
        check_load(self.load, f"Fitting {terms:,} terms to {m:,} rows", f"{fewer}.")
        self.names = (
            chosen.features + _terms(chosen.features, [0] * n, products(chosen.X, degree))[n:]
        )
        self.chooses = args.lam is None and is_wide(m, len(self.names))
        # A given --lam weighs the powers of the features as they stand, so these are not centred.
        self.model = Polynomial(method, args.alpha, scale=True, degree=degree, centre=not args.lam)
        self.model.lam = args.lam or 0

    def model_for(self, rows: Selection) -> Polynomial:
        """The model, not yet fitted, with any penalty chosen from these rows alone."""
        lam = self.model.lam
        trial = Trial(**self.model.get_params())
        if self.chooses:
            lam = best_penalty(lambda lam: replace(trial, lam=lam), rows, are_classes=False)
        return replace(self.model, lam=lam)

    def facts(self, model: Polynomial) -> dict[str, Any]:
        chosen = {"lam": model.lam} if self.chooses else {}
        return {"theta": model.multiplied_out(), "terms": self.names, **chosen}

    def description(self, model: Polynomial) -> str:
        kind = f"Polynomial regression of degree {model.degree}"
        settings = "gradient descent" if model.history_ else "the normal equation"
        if steps := model.history_[1:]:  # θ starts at 0, so the first step is α × the gradient.
            alpha = steps[0].theta.norm() / (model.history_[0].gradient.norm() or 1)
            settings += f", α = {alpha:.3g}, ending at step {len(steps):,}"
        if model.lam:
            settings += f", λ = {model.lam:g}"
            if self.chooses:
                settings += _text.CHOSEN
        return (
            f"{kind if model.degree > 1 else 'Linear regression'}. Settings: {settings}.\n"
            f"{_text.SCALED}\nCost J = {model.cost_:.7g}"
        )

    def equation(self, model: Polynomial, chosen: Selection) -> str:
        terms = _terms(chosen.features, model.centres, model.products)
        left = _text.variable(chosen.target)
        return _text.equation(left, model.theta_.tolist(), terms, model.terms(chosen.X))


def products(X: Rows, degree: int) -> Rows:
    """The monomials, without those that say nothing new.

    A feature with two values is a line in its own square. And two values of one category never
    come together, so their product is always 0.

    >>> products([[0, 0, 1], [0, 1, 2], [1, 0, 3]], 2)
    [(0,), (1,), (2,), (0, 2), (1, 2), (2, 2)]
    """
    columns = list(zip(*X))

    @cache
    def is_idle(i: int, j: int) -> bool:
        return len(set(columns[i])) < 3 if i == j else not any(map(mul, columns[i], columns[j]))

    every = monomials(len(columns), degree)
    return [js for js in every if not any(starmap(is_idle, combinations(js, 2)))]


def _terms(names: Row, centres: Row, products: Rows) -> list[str]:
    return [_text.term([_text.variable(names[j], centres[j]) for j in js]) for js in products]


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


def _centre(column: Row, degree: int) -> float:
    """A round number in the middle, or 0 if the powers lose under three digits as they are."""
    middle = max(column) / 2 + min(column) / 2
    reach = max(column) / 2 - min(column) / 2
    if degree == 1 or len(set(column)) < 3 or (abs(middle) + reach) / reach < 1000 ** (1 / degree):
        return 0
    return float(round(middle, 1 - math.floor(math.log10(reach))))
