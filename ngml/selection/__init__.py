"""Choosing a model and its settings, by how they do on examples that they have not seen.

================  ===============================================================
``_split.py``     :func:`split`, :func:`k_folds` and :func:`cross_validate`
``_curves.py``    :func:`learning_curve` and :func:`validation_curve`
``_search.py``    :func:`advise`, by the course's three rules; :func:`search`
================  ===============================================================
"""

from ngml.estimator.scores import accuracy, confusion_matrix, r_squared
from ngml.selection._curves import LearningCurve, ValidationCurve, learning_curve, validation_curve
from ngml.selection._search import Advice, Search, advise, search
from ngml.selection._split import CrossValidation, cross_validate, k_folds, split

__all__ = [
    "Advice",
    "CrossValidation",
    "LearningCurve",
    "Search",
    "ValidationCurve",
    "accuracy",
    "advise",
    "confusion_matrix",
    "cross_validate",
    "k_folds",
    "learning_curve",
    "r_squared",
    "search",
    "split",
    "validation_curve",
]
