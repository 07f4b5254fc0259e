"""Andrew Ng's Machine Learning course, as pure Python to read, run and step through.

The lesson is these files, and this is the order in which to read them. The first three need no
matrices until ``regression.py`` says so: come back for its second half after ``linalg``.

=========================  ======================================================
``regression.py``          hypothesis, cost and gradient; the normal equation
``optimize/descent.py``    gradient descent
``optimize/checking.py``   gradient checking
``linalg/matrix.py``       Matrix and Vector
``linalg/elimination.py``  Gauss–Jordan elimination, which finds the inverse
``linalg/letters.py``      symbols in place of numbers
``linalg/arithmetic.py``   ``divide``, ``finite`` and ``sumprod``
``features.py``            scaling, and polynomial features
``estimator/base.py``      ``fit`` and ``predict``, for all models; one-vs-all
``estimator/scores.py``    accuracy and R²
``logistic.py``            the sigmoid; its hypothesis, cost and gradient
``svm/hinge.py``           the SVM's three formulas, and its margin
``svm/descent.py``         gradient descent on the SVM's cost
``svm/training.py``        which method trains an SVM
``svm/linear.py``          the SVM without a kernel
``kernels.py``             measures of similarity; Mercer's condition
``svm/landmarks.py``       an SVM on similarities to landmarks
``optimize/newton.py``     beyond the course: Newton's method
``svm/dual.py``            beyond the course: weights on examples, and SMO
``svm/trick.py``           beyond the course: LIBSVM's SVM with a kernel
=========================  ======================================================

Each formula has a docstring that states it, a line that checks its input, and then the formula
itself. Change one, and the models follow: a regression's cost and gradient both call its
``hypothesis``. ``python -m doctest FILE`` then shows which of the file's worked examples have
changed. A gradient is derived from its cost and its hypothesis, so change it to match, and train
with ``method="descent"``: the normal equation and SMO are each derived from one particular cost.
If θ does not end at the minimum of the cost as it now stands, ``fit`` warns.

Two helpers recur: ``divide(a, b)`` is a / b but keeps fractions exact, and ``finite(a)`` hands
back a, unless it has overflowed. ``aliases.py`` has the names of the types.

Skip anything else that is imported from a name that starts with
*one* underscore. ``checks`` and ``operands`` refuse bad input on the way in. ``review`` says when
to stop, and warns on the way out. ``_solvers`` takes over what is too large to step through, always
on a line that says so. Names with two underscores are Python's own: ``A @ B`` runs ``__matmul__``,
and ``kernel(x, l)`` runs ``__call__``.

The other parts are aids to use: ``explain``, ``plot``, ``check``, ``practice``, ``selection``,
``data``, ``extras`` and ``cli``.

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
    from ngml import check, data, explain, extras, plot, practice, selection

__version__ = "0.3.0"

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
    "practice",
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
