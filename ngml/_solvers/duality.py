"""The proof of how close an SVM solver came.

Here the labels y are −1 and +1, and each example has a weight w: between 0 and C if y = +1, between
−C and 0 if y = −1, with Σw = 0. The weights define a model, θ = Σ wᵢxᵢ. They also give a number
that no model's cost can go below, Σ|w| − ½‖θ‖². The least cost lies between that bound and the cost
reached, so when the two meet, the model is optimal.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ngml._base.arithmetic import finite, sumprod
from ngml._base.inputs import Row

ON_MARGIN = 1e-3  # an example whose margin is within this of 1 counts as on the margin


class Solution(NamedTuple):
    """Where a solver stands."""

    weights: list[float]
    intercept: float
    margins: list[float]  # y × score for each example: 1 is on the margin, below 0 is misclassified
    size: float  # ‖θ‖², which with a kernel is wᵀKw
    cost: float
    bound: float

    @property
    def gap(self) -> float:
        """At most this fraction of the cost could still be saved."""
        return abs(self.cost - self.bound) / abs(self.cost) if self.cost else 0.0


class Optimum(NamedTuple):
    """What a model's fit gets from a solver."""

    intercept: float
    coefficients: list[float]  # θ₁ … θₙ, unless there is a kernel
    weights: list[float]  # one for each example
    scores: list[float]  # likewise
    wKw: float  # wᵀKw, which without a kernel is ‖θ‖²
    bound: float


def conclude(solution: Solution, coefficients: list[float], y: list[int]) -> Optimum:
    scores = [y_i * margin for y_i, margin in zip(y, solution.margins)]
    return Optimum(
        solution.intercept, coefficients, solution.weights, scores, solution.size, solution.bound
    )


def signs(labels: Iterable[int]) -> list[int]:
    """−1 and +1, for the course's 0 and 1."""
    return [2 * label - 1 for label in labels]


def assess(
    weights: list[float],
    scores: Sequence[float],
    y: list[int],
    C: float,
    size: float,
    bound: float | None = None,
) -> Solution:
    """Add the best intercept to `scores`, which lack one, and find the cost and the bound."""
    intercept = best_intercept(scores, y)
    margins = [y_i * (score + intercept) for y_i, score in zip(y, scores)]
    cost = C * sum([1 - margin for margin in margins if margin < 1]) + size / 2
    bound = sumprod(weights, y) - size / 2 if bound is None else bound
    return Solution(weights, intercept, margins, size, finite(cost, "The SVM's cost"), bound)


def best_intercept(scores: Row, y: list[int]) -> Any:
    """The θ₀ of least cost for these scores, as in svm.dual.best_intercept.

    >>> best_intercept([1, 2, 4, 5], [-1, -1, 1, 1])
    -3.0
    """
    kinks = sorted([y_i - score for y_i, score in zip(y, scores)])
    P = y.count(1)
    return (kinks[P - 1] + kinks[P]) / 2
