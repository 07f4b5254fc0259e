"""Choosing a model and its settings, by how they do on examples that they have not seen.

================  ===============================================================
``_split.py``     :func:`split`, :func:`cross_validate` and :func:`learning_curve`
``_search.py``    :func:`search`, over C and σ
``_advise.py``    :func:`advise`: the notes' three rules
================  ===============================================================
"""

from ngml._support.scores import accuracy, confusion_matrix, r_squared
from ngml.selection._advise import Advice, advise
from ngml.selection._search import Search, search
from ngml.selection._split import (
    CrossValidation,
    LearningCurve,
    cross_validate,
    learning_curve,
    split,
)

__all__ = [
    "Advice",
    "CrossValidation",
    "LearningCurve",
    "Search",
    "accuracy",
    "advise",
    "confusion_matrix",
    "cross_validate",
    "learning_curve",
    "r_squared",
    "search",
    "split",
]
