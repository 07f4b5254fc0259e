"""From what a caller brings to a Matrix, a Vector or a number, or an error that says what is wrong.

These only check and convert. What is already checked is handed back at once, so a model can call
the formulas in a loop.
"""

from ngml._checks.formulas import (
    are_exact,
    data,
    example,
    expandable,
    in_floats,
    longest_fraction,
    matrices,
    number,
    probability,
    problem,
    score,
    setting,
    table,
    vector,
)
from ngml._checks.functions import Cost, Gradient, Schedule, descent
from ngml._checks.kernels import Texts, compares, examples, kernel_values, with_landmarks
from ngml._checks.models import (
    answers,
    classes_of,
    must_be_fitted,
    new_examples,
    role,
    training_set,
)

__all__ = [
    "Cost",
    "Gradient",
    "Schedule",
    "Texts",
    "answers",
    "are_exact",
    "classes_of",
    "compares",
    "data",
    "descent",
    "example",
    "examples",
    "expandable",
    "in_floats",
    "kernel_values",
    "longest_fraction",
    "matrices",
    "must_be_fitted",
    "new_examples",
    "number",
    "probability",
    "problem",
    "role",
    "score",
    "setting",
    "table",
    "training_set",
    "vector",
    "with_landmarks",
]
