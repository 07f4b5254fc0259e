"""The proof of how close an SVM solver came.

Here the labels y are −1 and +1, and each example has a weight w: between 0 and C if y = +1, between
−C and 0 if y = −1, with Σw = 0. The weights define a model, θ = Σ wᵢxᵢ. They also give a number
that no model's cost can go below, Σ|w| − ½‖θ‖². The least cost lies between that bound and the cost
reached, so when the two meet, the model is optimal.
"""

from operator import sub
from typing import NamedTuple

from ngml.aliases import Row
from ngml.linalg.arithmetic import finite, sumprod
from ngml.models._bound import hinge_cost
from ngml.svm.dual import best_intercept

Floats = list[float]

ON_MARGIN = 1e-3  # an example whose margin is within this of 1 counts as on the margin


class Solution(NamedTuple):
    """Where a solver stands, and at the end what a model's fit gets from it."""

    weights: Floats
    intercept: float
    margins: Floats  # y × score for each example: 1 is on the margin, below 0 is misclassified
    wKw: float  # wᵀKw, which without a kernel is ‖θ‖²
    cost: float
    bound: float
    coefficients: Row = ()  # θ₁ … θₙ, unless there is a kernel

    @property
    def gap(self) -> float:
        """At most this fraction of the cost could still be saved."""
        return abs(self.cost - self.bound) / abs(self.cost) if self.cost else 0.0


def assess(w: Floats, scores: Row, y: Row, C: float, coefficients: Row = ()) -> Solution:
    """Add the best intercept to `scores`, which lack one, and find the cost and the bound."""
    intercept = float(best_intercept(list(map(sub, y, scores)), y))
    margins = [y_i * (score + intercept) for y_i, score in zip(y, scores)]
    wKw = sumprod(coefficients, coefficients) if coefficients else sumprod(w, scores)
    cost = finite(hinge_cost(margins, C, wKw), "The SVM's cost")
    return Solution(w, intercept, margins, wKw, cost, sumprod(w, y) - wKw / 2, coefficients)
