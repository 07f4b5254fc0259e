"""What an SVM's bound is derived from: one particular cost, and two rules for the weights."""

from math import fsum

from ngml.aliases import Row


def hinge_cost(margins: Row, C: float, wKw: float) -> float:
    """The cost that the bound is derived from. It is svm.cost, unless that has been changed."""
    return float(C * sum([1 - z for z in margins if z < 1]) + wKw / 2)


def are_feasible(weights: Row, y: Row, C: float) -> bool:
    """Are an SVM's weights within their limits, and is their sum 0, but for rounding?"""
    multipliers = [w_i if y_i == 1 else -w_i for w_i, y_i in zip(weights, y)]
    excess = max(abs(fsum(weights)), -min(multipliers), max(multipliers) - C)
    return bool(excess <= 1e-11 * max(map(abs, weights)))
