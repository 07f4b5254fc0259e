"""Matrices and vectors, as in the notes' review of linear algebra.

=====================  ==========================================================
``_dot.py``            the dot product, on which everything else is built
``_matrix.py``         :class:`Matrix` and :class:`Vector`
``_elimination.py``    Gauss–Jordan: inverse, solve, determinant and rank
``_pinv.py``           the pseudo-inverse
``_symmetric.py``      Cholesky's method and eigenvalues, for the solvers
``_symbols.py``        letters in place of numbers
``_text.py``           printing and parsing
=====================  ==========================================================
"""

from ngml.linalg._matrix import Matrix, Vector
from ngml.linalg._symbols import symbols

__all__ = ["Matrix", "Vector", "symbols"]
