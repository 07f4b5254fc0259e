"""Support vector machines: the boundary with the widest margin."""

from ngml.svm._exact import ExactSolution, exact
from ngml.svm._exact import as_exact as as_exact
from ngml.svm.hinge import cost, cost0, cost1, gradient, hypothesis, margin, projection
from ngml.svm.landmarks import landmark_features

__all__ = [
    "ExactSolution",
    "cost",
    "cost0",
    "cost1",
    "exact",
    "gradient",
    "hypothesis",
    "landmark_features",
    "margin",
    "projection",
]
