"""Notes on Andrew Ng's Machine Learning course, as pure Python to read, run and step through.

Read the package in this order. Each part imports only what stands above it.

=================  ==============================================================
``errors``         what can go wrong
``linalg``         Matrix and Vector
``optimize``       gradient descent (leave the other solvers for later)
``features``       scaling, and polynomial features
``kernels``        measures of similarity
``estimator``      what the classes with fit and predict share
``regression``     linear regression: the shortest way in
``logistic``       logistic regression
``svm``            support vector machines, without and with kernels
``extras``         a neural network, clustering and association
``selection``      choosing a model, C and σ
``data``           reading files, and sample data
``explain``        worked solutions
``plot``           figures
``check``          a tutor for your own functions
``cli``            the ``ngml`` command
=================  ==============================================================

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
