"""Warnings, and remedies that work for the caller who sees them.

Descent advises whoever calls it to use a Scaler. Inside a model's fit, the remedy is scale=True,
or there is none if the model scales already, or cannot. So a fit rewords that one while it lasts.
"""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from ngml.errors import NgmlError, NgmlWarning


class Fit(NamedTuple):
    """The fit that is under way."""

    could_scale: Callable[[], bool]  # Would scale=True be a remedy for its model?
    given: set[str]  # its warnings so far, which one-vs-all must not repeat


_fit: ContextVar[Fit | None] = ContextVar("fit", default=None)


@contextmanager
def advising(could_scale: Callable[[], bool]) -> Iterator[None]:
    """Word remedies for a model's user. Of nested fits, the caller knows only the outermost."""
    fit = _fit.get() or Fit(could_scale, set())
    token = _fit.set(fit)
    try:
        yield
    except NgmlError as error:
        _reword(error, fit)
        raise
    finally:
        _fit.reset(token)


def _reword(problem: NgmlError | NgmlWarning, fit: Fit) -> None:
    if "scale" not in problem.remedies:
        return
    if fit.could_scale():
        problem.remedies["scale"] = "scale the features (scale=True)"
    else:
        del problem.remedies["scale"]
    problem.args = (problem.worded(),)


def warn(warning: NgmlWarning) -> None:
    """Warn, pointing at the caller's line and not at one of ours."""
    if fit := _fit.get():
        _reword(warning, fit)
        if str(warning) in fit.given:
            return
        fit.given.add(str(warning))
    level = 1
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "ngml":
        level += 1
        frame = frame.f_back
    warnings.warn(warning, stacklevel=level)
