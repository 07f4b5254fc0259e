"""The check after a fit: is θ the minimum of the cost as its source now stands?

It looks along two lines through θ, at three points on each, whatever the size of the table. It
warns only if one of those points costs less.
"""

import random
from collections.abc import Callable
from math import hypot, sqrt
from statistics import fmean
from typing import NamedTuple

from ngml._base.advice import warn
from ngml._base.lower import lower_along, not_the_minimum
from ngml.aliases import Number, Row
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import sumprod
from ngml.models._review.convergence import negligible_error

Cost = Callable[[Vector], Number]

SAMPLE = 100  # rows. They set only the directions and the lengths of the moves.
MATCH = "if you have changed the hypothesis or the cost, change the gradient to match"
DESCEND = f'{MATCH}, and use method="descent"'


class Scores(NamedTuple):
    """What sets the scale for a change in a model's scores θᵀx."""

    X: Matrix  # a sample of the examples
    neutral: float  # the score of a model that ignores its features
    error: float  # how far a score typically is from what it should be
    negligible: float  # Training does not promise scores that are closer than this.


def regression_scores(theta: Vector, X: Matrix, y: Vector, tolerance: float) -> Scores:
    """A score is a prediction of y, in y's units."""
    rows = _sample(len(X))
    sample, targets = X[rows], y[rows]
    error = _root_mean_square(sample.with_ones @ theta - targets)
    return Scores(sample, fmean(targets), error, 10 * negligible_error(y.entries, tolerance))


def classifier_scores(X: Matrix) -> Scores:
    """The sigmoid and the hinge both do their work on scores of about 1."""
    return Scores(X[_sample(len(X))], neutral=0, error=1, negligible=0)


def warn_unless_minimum(
    cost: Cost, theta: Vector, J: float, scores: Scores, tolerance: float, **remedies: str
) -> None:
    """θ costs J, and training may have left the share ``tolerance`` of that unsaved.

    Each move changes the scores by about 1% of their typical error. A change that is negligible,
    or only in the last digits of a score's terms, does not count.
    """
    sizes = list(map(abs, theta))
    terms = max(sumprod(sizes, list(map(abs, x))) for x in scores.X.with_ones.rows)
    blur = max(scores.negligible, 1e-12 * terms)
    length = max(scores.error / 100, 10 * blur) or 1.0
    for direction in _directions(theta, scores):
        move = direction / _root_mean_square(scores.X.with_ones @ direction) * length
        lower = lower_along(cost, theta, J, move, blur / length)
        if lower < J - max(tolerance, 1e-6) * abs(J):
            warn(not_the_minimum(J, lower, **remedies))
            return


def _directions(theta: Vector, scores: Scores) -> list[Vector]:
    """One is random. The other makes the model bolder or more timid, as a changed penalty would.

    The second also keeps an SVM's boundary, which has examples at the hinges' kinks. Nearly any
    turn of it would be uphill.
    """
    dice = random.Random(0)
    bolder = Vector([theta[0] - scores.neutral, *theta[1:]])
    if not any(scores.X.with_ones @ bolder):  # The model ignores its features.
        bolder = _random_direction(scores.X, dice)
    return [_random_direction(scores.X, dice), bolder]


def _random_direction(X: Matrix, dice: random.Random) -> Vector:
    """It is drawn for centred and scaled features, so that their units and offsets do not count."""
    intercept = dice.gauss(0, 1)
    slopes = []
    for x_j in X.T.rows:
        mu = fmean(x_j)
        spread = _root_mean_square([a - mu for a in x_j])
        is_constant = spread <= 1e-14 * abs(mu) or spread < 1e-290
        slopes.append(0.0 if is_constant else dice.gauss(0, 1) / spread)
        intercept -= slopes[-1] * mu
    return Vector([intercept, *slopes])


def _sample(m: int) -> list[int]:
    return random.Random(0).sample(range(m), min(m, SAMPLE))


def _root_mean_square(values: Row | Vector) -> float:
    return hypot(*values) / sqrt(len(values))
