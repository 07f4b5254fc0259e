"""Notes on Andrew Ng's Machine Learning course, as pure Python to read, run and step through.

The lesson is these files, and this is the order in which to read them. The first two use
``A @ B`` and ``v.dot(w)``; if those are new to you, glance at the third first.

=========================  ======================================================
``regression.py``          hypothesis, cost and gradient; the normal equation
``optimize.py``            gradient descent; Newton's method
``linalg/matrix.py``       Matrix and Vector
``linalg/elimination.py``  Gauss–Jordan elimination, which finds the inverse
``linalg/letters.py``      letters in place of numbers
``features.py``            scaling, and polynomial features
``logistic.py``            the sigmoid; its hypothesis, cost and gradient
``svm/hinge.py``           the SVM's three formulas, and its margin
``svm/dual.py``            how an SVM learns: weights on examples, and SMO
``svm/linear.py``          the SVM without a kernel
``kernels.py``             measures of similarity; Mercer's condition
``svm/landmarks.py``       the notes' SVM with a kernel
``svm/trick.py``           LIBSVM's SVM with a kernel
=========================  ======================================================

Each formula has a docstring that states it, a first line that checks its input, and then the
formula itself. Three helpers recur: ``divide(a, b)`` is a / b but keeps fractions exact, and
``finite(a)`` and ``simplify(a)`` hand back a, unless it has overflowed. Each model's ``fit`` sits
in a block called ``all_or_nothing``, so that a fit that fails leaves the model as it was.

Skip any name that starts with *one* underscore. ``_support`` checks input, adds the feature x₀ = 1,
guards against rounding and decides when to stop. ``_solvers`` picks pivots, polishes last
digits, and takes over what is too large to step through. Names with two underscores are
Python's own, and hold formulas: ``A @ B`` runs ``__matmul__``, and ``kernel(x, l)`` runs
``__call__``.

The other parts are aids to use: ``explain``, ``plot``, ``check``, ``selection``, ``data``,
``extras`` and ``cli``. What all models share is in ``estimator``.

>>> model = LinearRegression().fit([0, 1, 2, 3], [4, 7, 7, 8])
>>> model.theta_
Vector([4.7, 1.2])
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from ngml import features, kernels, logistic, regression, svm
from ngml.errors import (
    ConvergenceWarning,
    DataError,
    DivergenceError,
    NgmlError,
    NgmlWarning,
    ShapeError,
    SingularMatrixError,
)
from ngml.linalg import Matrix, Vector, symbols
from ngml.logistic import LogisticRegression
from ngml.optimize import gradient_descent
from ngml.regression import LinearRegression
from ngml.svm import KernelSVM, LandmarkSVM, LinearSVM

if _TYPE_CHECKING:
    from ngml import check, data, explain, extras, plot, selection

__version__ = "0.1.0"

__all__ = [
    "ConvergenceWarning",
    "DataError",
    "DivergenceError",
    "KernelSVM",
    "LandmarkSVM",
    "LinearRegression",
    "LinearSVM",
    "LogisticRegression",
    "Matrix",
    "NgmlError",
    "NgmlWarning",
    "ShapeError",
    "SingularMatrixError",
    "Vector",
    "check",
    "data",
    "explain",
    "extras",
    "features",
    "gradient_descent",
    "kernels",
    "logistic",
    "plot",
    "regression",
    "selection",
    "svm",
    "symbols",
]


def __getattr__(name: str) -> object:
    """The later parts load when they are first used, which keeps ``import ngml`` quick."""
    if name in __all__:
        return _import_module(f"ngml.{name}")
    raise AttributeError(f"module 'ngml' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
