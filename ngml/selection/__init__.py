"""Choosing a model and its settings, by how they do on examples that they have not seen.

================  ===============================================================
``_split.py``     :func:`split`, :func:`k_folds` and :func:`cross_validate`
``_tuning.py``    :func:`learning_curve`, :func:`validation_curve`,
                  :func:`search`, and :func:`advise` by the course's three rules
================  ===============================================================
"""

from ngml.estimator.scores import accuracy, confusion_matrix, r_squared
from ngml.selection._split import CrossValidation, cross_validate, k_folds, split
from ngml.selection._split import interleaved as interleaved
from ngml.selection._tuning import (
    Advice,
    LearningCurve,
    Search,
    ValidationCurve,
    advise,
    learning_curve,
    search,
    validation_curve,
)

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
