"""Kernels: ways to measure the similarity of an example x and a landmark l.

Any function ``k(x, l)`` can serve as one too. It gets two Vectors, or two strings.

==================  =============================================================
``_formulas.py``    the kernels that the notes name
``_base.py``        what they share, and the wrapper for your own function
``_mercer.py``      the Gram matrix, and Mercer's condition
==================  =============================================================
"""

from ngml.kernels._formulas import (
    ChiSquare,
    Gaussian,
    HistogramIntersection,
    Linear,
    Polynomial,
    String,
)
from ngml.kernels._mercer import MercerCheck, check_mercer, gram

__all__ = [
    "ChiSquare",
    "Gaussian",
    "HistogramIntersection",
    "Linear",
    "MercerCheck",
    "Polynomial",
    "String",
    "check_mercer",
    "gram",
]
