"""Worked solutions: a calculation as a teacher would write it on the board, with your numbers.

===================  ============================================================
``_matrices.py``     :func:`product` and :func:`inverse`
``_regression.py``   :func:`cost`, :func:`descent` and :func:`normal_equation`
``_svm.py``          :func:`svm_cost`, :func:`margin` and
                     :func:`landmark_prediction`
``_dual.py``         :func:`smo` and :func:`support_vectors`
===================  ============================================================

The middle of a long table or sum is left out. Floats of over ten digits are rounded to six, and ≈
marks the steps that this touches. Exact numbers are shown in full, unless they are too long to
read: those are cut short, as in 4.69999…
"""

from ngml._support.board import Explanation
from ngml.explain._dual import smo, support_vectors
from ngml.explain._matrices import inverse, product
from ngml.explain._regression import cost, descent, normal_equation
from ngml.explain._svm import landmark_prediction, margin, svm_cost

__all__ = [
    "Explanation",
    "cost",
    "descent",
    "inverse",
    "landmark_prediction",
    "margin",
    "normal_equation",
    "product",
    "smo",
    "support_vectors",
    "svm_cost",
]
