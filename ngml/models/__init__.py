"""The five models: objects with ``fit`` and ``predict``, which run the lesson's formulas.

Each chooses a method, hands a large problem to a fast solver, and checks its result.
"""

from ngml.models.kernel_svm import KernelSVM
from ngml.models.landmark_svm import LandmarkSVM
from ngml.models.linear_regression import LinearRegression
from ngml.models.linear_svm import LinearSVM
from ngml.models.logistic_regression import LogisticRegression

__all__ = ["KernelSVM", "LandmarkSVM", "LinearRegression", "LinearSVM", "LogisticRegression"]
