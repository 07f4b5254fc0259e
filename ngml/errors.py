"""Errors and warnings. Each message says what was given, which rule it broke and what to do.

The parts of a message are there as data too, so that a program can word its own advice:

``cause``
    What went wrong.
``remedies``
    The ways out, as a dict from a name to its wording. It is empty if ``cause`` says all.
``row``, ``columns``
    Where in X the trouble lies, counted from 1: None and () if it lies nowhere in particular.

>>> from ngml import DataError, LinearRegression
>>> try:
...     LinearRegression().fit([[1, 2], [3, None]], [5, 6])
... except DataError as error:
...     print(error.cause, error.row, error.columns, error.remedies, sep="\\n")
...     print(error.worded({"drop": "ask the owner"}, names=["size", "age"]))
Row 2, column 2 of X is None, which is not a number.
2
(2,)
{'fix': 'fill it in', 'drop': 'drop it'}
A value in column 'age' is None, which is not a number. Fill it in, or ask the owner.
"""

import re
from collections.abc import Mapping, Sequence

__all__ = [
    "ConvergenceWarning",
    "DataError",
    "DivergenceError",
    "NgmlError",
    "NgmlWarning",
    "ShapeError",
    "SingularMatrixError",
]


class _Parts(Exception):
    """A message that is put together from a cause and its remedies.

    A cause refers to its ``columns`` as <columns>, or with its ``row`` as <cell>.
    """

    def __init__(
        self, *args: object, row: int | None = None, columns: Sequence[int] = (), **remedies: str
    ) -> None:
        super().__init__(*args)
        self._template = str(self)
        self.row = row
        self.columns = tuple(columns)
        self.remedies = {name: wording for name, wording in remedies.items() if wording}
        self.cause = self._cause(names=None)
        if columns or remedies:
            self.args = (self.worded(),)

    def worded(
        self, remedies: Mapping[str, str | None] | None = None, names: Sequence[str] | None = None
    ) -> str:
        """The message, with your wording for some ``remedies``, and ``names`` for X's columns.

        A remedy that you word as None is left out.
        """
        wordings = [(remedies or {}).get(name, ours) for name, ours in self.remedies.items()]
        cause = self._cause(names)
        advice = ", or ".join(dict.fromkeys(filter(None, wordings)))
        return f"{cause} {advice[0].upper()}{advice[1:]}." if advice else cause

    def _cause(self, names: Sequence[str] | None) -> str:
        if not self.columns:
            return self._template
        labels = [repr(names[j - 1]) if names else str(j) for j in self.columns]
        of_X = "" if names else " of X"
        listed = ", ".join(labels[:8]) + (", …" if len(labels) > 8 else "")
        phrases = {
            "<columns>": f"{'each of columns' if labels[1:] else 'column'} {listed}{of_X}",
            "<cell>": f"{'A value in' if names else f'Row {self.row},'} column {listed}{of_X}",
        }
        # The placeholder comes before any of the caller's text, which must stay as it is.
        return re.sub("|".join(phrases), lambda found: phrases[found[0]], self._template, count=1)


class NgmlError(_Parts, ValueError):
    """The base of ngml's errors; raised itself for a bad setting or an unfitted model.

    It is a ValueError.

    >>> from ngml import kernels
    >>> kernels.Gaussian(sigma=0)
    Traceback (most recent call last):
    ngml.errors.NgmlError: sigma must be a number above 0, but it is 0.
    """


class ShapeError(NgmlError):
    """Sizes do not fit together.

    >>> from ngml import Matrix
    >>> Matrix([[1, 2], [3]])  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    ngml.errors.ShapeError: Rows must be equally long, but in the matrix row 1 has length 2 and ...
    """


class SingularMatrixError(NgmlError):
    """A square matrix has no inverse.

    >>> from ngml import Matrix
    >>> Matrix([[1, 2], [2, 4]]).inverse()  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    ngml.errors.SingularMatrixError: This 2×2 matrix is singular: its rank is 1, ...
    """


class DivergenceError(NgmlError):
    """Gradient descent diverges, because its learning rate is too large.

    ``max_alpha`` is about the largest α that would not, or None if the steps do not show it.

    >>> from ngml import LinearRegression
    >>> model = LinearRegression(method="descent", alpha=1)
    >>> model.fit([0, 1, 2, 3], [4, 7, 7, 8])  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    ngml.errors.DivergenceError: Gradient descent diverges with α = 1: ... below about 0.476, ...
    """

    max_alpha: float | None = None


class DataError(NgmlError):
    """A value, or a file, cannot be used as data.

    >>> from ngml import Matrix
    >>> Matrix([[1, 2], [3, "four"]])  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    ngml.errors.DataError: Row 2, column 2 of the matrix is 'four', which is not a number. ...
    """


class NgmlWarning(_Parts, UserWarning):
    """There is a result, but it deserves a second look.

    It is a UserWarning, and has ``worded`` as the errors do.

    >>> import warnings
    >>> from ngml import regression
    >>> with warnings.catch_warnings(record=True) as caught:
    ...     warnings.simplefilter("always")
    ...     theta = regression.normal_equation([[1, 2], [2, 4], [3, 6]], [6, 11, 16])
    >>> print(caught[0].message)  # doctest: +ELLIPSIS
    XᵀX is singular: column 2 of X is constant, or depends on earlier columns. ...
    """


class ConvergenceWarning(NgmlWarning):
    """A solver stopped short of the optimum.

    >>> import warnings
    >>> from ngml import LinearRegression
    >>> with warnings.catch_warnings(record=True) as caught:
    ...     warnings.simplefilter("always")
    ...     model = LinearRegression(method="descent", max_steps=5).fit([0, 1, 2], [4, 7, 7])
    >>> print(caught[0].message)  # doctest: +ELLIPSIS
    Gradient descent has not converged after 5 steps ...
    """
