"""Andrew Ng's Machine Learning course, as pure Python to read, run and step through.

The lesson is the notes, as plain functions. Read these ten files, in this order:

===================================  ==========================================================
``regression.py``                    the hypothesis h, the cost J, and its gradient
``optimize/descent.py``              gradient descent
``linalg/matrix.py``                 matrices and vectors
``linalg/elimination.py``            how an inverse is found; no later file needs this one
``features.py``                      mean normalisation and feature scaling
``logistic.py``                      the sigmoid, and logistic regression
``svm/hinge.py``                     the SVM's hypothesis and cost, and its margin
``svm/descent.py``                   gradient descent on that cost
``kernels.py``                       the Gaussian kernel
``svm/landmarks.py``                 landmarks, and a kernel SVM trained from start to end
===================================  ==========================================================

Each formula has a docstring that states it, with worked examples after ``>>>``. Then comes a line
that checks its input, and then the formula itself. ``python -m doctest FILE`` runs the examples, so
after you change a line it shows what has changed. As you read:

- Skip whatever has a name that starts with *one* underscore, or is imported from such a name.
  ``checks`` and ``operands`` refuse bad input, and turn lists into the form that a formula needs.
- Whole numbers give exact answers, such as the Fraction 7/4, and floats give floats. For that,
  ``divide(a, b)`` stands for a / b. ``finite(a)`` is just a, unless it has overflowed.
  ``sumprod(u, v)`` is u₁v₁ + u₂v₂ + …
- Skip what only describes types: all after ``:`` and ``->`` in a ``def`` line, ``TypeVar`` and
  ``@overload``. ``VectorLike`` and ``MatrixLike`` mean that a plain list will do.
- A class with ``@dataclass`` or ``NamedTuple`` is a record of the fields that it lists. A method
  with ``@property`` or ``@cached_property`` is used without brackets, as in ``A.shape``.
- Each file names a chapter of the book, in ``docs/chapters``. It has the reasons and the pictures,
  but the files can be read without it.

The rest is optional. These files go beyond the notes:

===================================  ==========================================================
``optimize/normal_equation.py``      linear regression's best θ, without descent
``optimize/checking.py``             gradient checking
``optimize/learning_rate.py``        the largest α that does not diverge
``optimize/newton.py``               Newton's method
``svm/dual.py``                      weights on examples, and SMO
``linalg/letters.py``                symbols in the place of numbers
``linalg/arithmetic.py``             ``divide``, ``finite`` and ``sumprod``
``linalg/cholesky.py``               equations with a symmetric matrix
``linalg/eigenvalues.py``            its smallest and its largest eigenvalue
===================================  ==========================================================

Last come the *models*: objects that wrap the lesson in ``fit`` and ``predict``.

===================================  ==========================================================
``estimator/base.py``                ``fit`` and ``predict``, for all models; one-vs-all
``estimator/scores.py``              accuracy and R²
``models/linear_regression.py``      LinearRegression
``models/logistic_regression.py``    LogisticRegression
``models/svm_training.py``           which method trains an SVM
``models/linear_svm.py``             LinearSVM
``models/landmark_svm.py``           LandmarkSVM, the notes' SVM with a kernel
``models/kernel_svm.py``             KernelSVM, with the kernel trick, as in LIBSVM
===================================  ==========================================================

Change a formula, and the models follow. A gradient is derived from its cost and its hypothesis, so
change it to match, and train with ``method="descent"``: the normal equation and SMO are each
derived from one particular cost. If ``fit`` then finds that another θ costs less, it warns.

>>> model = LinearRegression().fit([0, 1, 2, 3], [4, 7, 7, 8])
>>> model.theta_
Vector([4.7, 1.2])

The other parts are aids to use: ``explain``, ``plot``, ``check``, ``practice``, ``selection``,
``data``, ``extras`` and ``cli``.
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
from ngml.models import KernelSVM, LandmarkSVM, LinearRegression, LinearSVM, LogisticRegression
from ngml.optimize import gradient_descent

if _TYPE_CHECKING:
    from ngml import check, data, explain, extras, plot, practice, selection

__version__ = "0.4.0"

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
