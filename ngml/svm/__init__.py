"""Support vector machines: the boundary with the widest margin."""

from ngml.svm._exact import ExactSolution, exact
from ngml.svm._exact import as_exact as as_exact
from ngml.svm.hinge import cost, cost0, cost1, gradient, hypothesis, margin, projection
from ngml.svm.landmarks import LandmarkSVM, landmark_features
from ngml.svm.linear import LinearSVM
from ngml.svm.trick import KernelSVM

__all__ = [
    "ExactSolution",
    "KernelSVM",
    "LandmarkSVM",
    "LinearSVM",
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
