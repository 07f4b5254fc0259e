"""Errors and warnings. Each message says what was given, which rule it broke and what to do."""

import sys
import warnings

__all__ = [
    "ConvergenceWarning",
    "DataError",
    "DivergenceError",
    "NgmlError",
    "NgmlWarning",
    "ShapeError",
    "SingularMatrixError",
]


class NgmlError(ValueError):
    """The base of ngml's errors; raised itself for a bad setting or an unfitted model.

    >>> from ngml import kernels
    >>> kernels.Gaussian(sigma=0)
    Traceback (most recent call last):
    ngml.errors.NgmlError: sigma must be a number above 0, but it is 0.
    """


class ShapeError(NgmlError):
    """Sizes do not fit together.

    >>> from ngml import Matrix
    >>> Matrix([[1, 2], [3]])
    Traceback (most recent call last):
    ngml.errors.ShapeError: Rows must be equally long, but in the matrix row 1 has length 2 and ...
    """


class SingularMatrixError(NgmlError):
    """A square matrix has no inverse.

    >>> from ngml import Matrix
    >>> Matrix([[1, 2], [2, 4]]).inverse()
    Traceback (most recent call last):
    ngml.errors.SingularMatrixError: This 2×2 matrix is singular: its rank is 1, ...
    """


class DivergenceError(NgmlError):
    """Gradient descent climbs, because its steps are too long.

    >>> from ngml import LinearRegression
    >>> LinearRegression(method="descent", alpha=1).fit([0, 1, 2, 3], [4, 7, 7, 8])
    Traceback (most recent call last):
    ngml.errors.DivergenceError: Gradient descent diverges with α = 1: ... below about 0.476, ...
    """


class DataError(NgmlError):
    """A value, or a file, cannot be used as data.

    >>> from ngml import Matrix
    >>> Matrix([[1, 2], [3, "four"]])
    Traceback (most recent call last):
    ngml.errors.DataError: Row 2, column 2 of the matrix is 'four', which is not a number. ...
    """


class NgmlWarning(UserWarning):
    """There is a result, but it deserves a second look.

    >>> import warnings
    >>> from ngml import regression
    >>> with warnings.catch_warnings(record=True) as caught:
    ...     warnings.simplefilter("always")
    ...     theta = regression.normal_equation([[1, 2], [2, 4], [3, 6]], [6, 11, 16])
    >>> print(caught[0].message)
    XᵀX is singular: column 2 of X is constant, or depends on earlier columns. ...
    """


class ConvergenceWarning(NgmlWarning):
    """A solver stopped short of the optimum.

    >>> import warnings
    >>> from ngml import LinearRegression
    >>> with warnings.catch_warnings(record=True) as caught:
    ...     warnings.simplefilter("always")
    ...     model = LinearRegression(method="descent", max_steps=5).fit([0, 1, 2], [4, 7, 7])
    >>> print(caught[0].message)
    Gradient descent has not converged after 5 steps ...
    """


def _warn(message: str, category: type[NgmlWarning] = NgmlWarning) -> None:
    """Warn, pointing at the caller's line and not at one of ours."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").split(".")[0] == "ngml":
        level, frame = level + 1, frame.f_back
    warnings.warn(message, category, stacklevel=level)
