"""What each feature does to a model's prediction."""

import math
from collections.abc import Iterator
from statistics import fmean
from typing import Any

from ngml.aliases import Row, Rows
from ngml.cli._classify import two_class_models
from ngml.cli._fit import Result
from ngml.cli._regress import Polynomial, Regression
from ngml.cli._text import Block, number
from ngml.data import Selection
from ngml.features import Scaler

MOST = 10  # features in the table


def effects(result: Result) -> Iterator[Block]:
    """A sentence and a table; or nothing for a kernel, whose coefficients belong to no feature."""
    if isinstance(result.task, Regression):
        if result.model.degree > 1:
            yield from _of_polynomial(result.model, result.chosen)
        else:
            yield from _of_line(result.model.theta_, result.chosen)
    elif result.task.kernel is None:
        yield from _of_scores(two_class_models(result.model), result.chosen)


def _varying(chosen: Selection) -> Iterator[tuple[int, str, float]]:
    """The place, name and standard deviation of each feature that is not constant."""
    X = chosen.X
    for j, spread in enumerate(Scaler().fit(X).scale_):
        if any(x[j] != X[0][j] for x in X):
            yield j, chosen.features[j], spread


def _largest_first(found: list[tuple[float, Row]]) -> Rows:
    return [row for _, row in sorted(found, key=lambda pair: -abs(pair[0]))[:MOST]]


def _signed(*moves: float) -> list[str]:
    return [number(move) if move < 0 else f"+{number(abs(move))}" for move in moves]


def _of_line(theta: Row, chosen: Selection) -> Iterator[Block]:
    found: list[tuple[float, Row]] = []
    for j, name, spread in _varying(chosen):
        slope = theta[j + 1]
        found.append((slope * spread, [name, *_signed(slope * spread, slope)]))
    yield "The features that matter most, and how far a rise in each moves the prediction."
    yield [["", "per standard deviation", "per unit"], *_largest_first(found)]


def _of_scores(models: dict[Any, Any], chosen: Selection) -> Iterator[Block]:
    """With several classes, each feature's effect is that on the score which it moves most."""
    found: list[tuple[float, Row]] = []
    for j, name, spread in _varying(chosen):
        label = max(models, key=lambda label: abs(models[label].theta_[j + 1]))
        slope = models[label].theta_[j + 1]
        found.append((slope * spread, [name, label, *_signed(slope * spread, slope)]))
    yield (
        "The features that matter most, and how far a rise in each moves the score for the class "
        "beside it."
    )
    yield [["", "class", "per standard deviation", "per unit"], *_largest_first(found)]


def _of_polynomial(model: Polynomial, chosen: Selection) -> Iterator[Block]:
    """The order goes by the slopes' sizes, since those of a U cancel in their mean."""
    columns = [[x[j] - centre for x in chosen.X] for j, centre in enumerate(model.centres)]
    found: list[tuple[float, Row]] = []
    for j, name, spread in _varying(chosen):
        slopes = _slopes(model, columns, j)
        size = fmean(map(abs, slopes)) * spread
        found.append((size, [name, *_signed(fmean(slopes), min(slopes), max(slopes))]))
    text = (
        "The features that matter most, and how far a rise in each moves the prediction, per unit. "
        "The move differs from row to row, so the table has its mean and its extremes."
    )
    if chosen.bases:
        text += " For a category, it is the change from the base value."
    yield text
    yield [["", "mean", "lowest", "highest"], *_largest_first(found)]


def _slopes(model: Polynomial, columns: Rows, j: int) -> list[float]:
    """∂h/∂xⱼ at each row. A feature with two values has no powers, so its slope is its step."""
    m = len(columns[j])
    slopes = [0.0] * m
    for coefficient, product in zip(model.theta_.tolist()[1:], model.products):
        if j in product:
            others = list(product)
            others.remove(j)
            factors = zip([coefficient * product.count(j)] * m, *(columns[k] for k in others))
            slopes = [slope + math.prod(each) for slope, each in zip(slopes, factors)]
    return slopes
