"""Worked solutions: a calculation as a teacher would write it on the board, with your numbers.

:func:`trace` and :func:`debug` show the source itself at work.

=======================  ==================================================================
``_matrices.py``         :func:`product` and :func:`inverse`
``_regression.py``       :func:`cost`, :func:`scaling`, :func:`normal_equation`,
                         :func:`logistic_cost` and :func:`logistic_gradient`
``_descent.py``          :func:`descent`
``_svm.py``              :func:`svm_cost`, :func:`margin` and :func:`landmark_prediction`
``_dual.py``             :func:`smo` and :func:`support_vectors`
``_trace.py``            :func:`trace` and :func:`debug`, and a trace as a transcript or as HTML
``_scope.py``            which code those two show, and which lines make one step
``_recorder.py``         the steps of a trace, and what is left out
``_values.py``           their variables
``_snapshots.py``        a variable's whole contents, held from one step to the next
``_differences.py``      how two snapshots differ
``_changes.py``          which of those differences a trace tells
``stepper.js``           the script that plays a trace in a browser
=======================  ==================================================================

The middle of a long table or sum is left out. Floats of over ten digits are rounded to six, and ≈
marks the steps that this touches. Exact numbers are shown in full, unless they are too long to
read: those are cut short, as in 4.69999…
"""

from ngml._typeset.board import Explanation
from ngml.explain._descent import descent
from ngml.explain._dual import smo, support_vectors
from ngml.explain._matrices import inverse, product
from ngml.explain._recorder import TraceStep
from ngml.explain._regression import (
    cost,
    logistic_cost,
    logistic_gradient,
    normal_equation,
    scaling,
)
from ngml.explain._svm import landmark_prediction, margin, svm_cost
from ngml.explain._trace import Trace, debug, trace

__all__ = [
    "Explanation",
    "Trace",
    "TraceStep",
    "cost",
    "debug",
    "descent",
    "inverse",
    "landmark_prediction",
    "logistic_cost",
    "logistic_gradient",
    "margin",
    "normal_equation",
    "product",
    "scaling",
    "smo",
    "support_vectors",
    "svm_cost",
    "trace",
]
