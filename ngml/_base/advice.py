"""Warnings, and remedies that work for the caller who sees them.

Descent advises whoever calls it to use a Scaler. Inside a model's fit, the remedy is scale=True,
or there is none if the model scales already, or cannot. So a fit rewords that one while it lasts.
"""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from ngml.errors import NgmlError, NgmlWarning

# The model that is being fitted, and its warnings so far: one-vs-all must not repeat them.
_fit: ContextVar[tuple[Any, set[str]] | None] = ContextVar("fit", default=None)


@contextmanager
def advising(model: Any) -> Iterator[None]:
    """Word remedies for this model's user. Of nested fits, the caller knows only the outermost."""
    fit = _fit.get() or (model, set())
    token = _fit.set(fit)
    try:
        yield
    except NgmlError as error:
        _reword(error, fit[0])
        raise
    finally:
        _fit.reset(token)


def _reword(problem: NgmlError | NgmlWarning, model: Any) -> None:
    if "scale" in problem.remedies:
        problem.remedies["scale"] = "scale the features (scale=True)"
        if vars(model).get("scale", True) or takes_counts(model) or not model.n_features_in_:
            del problem.remedies["scale"]
        problem.args = (problem.worded(),)


def takes_counts(model: object) -> bool:
    """Has this model a kernel that allows no negative values?"""
    return getattr(getattr(model, "kernel", None), "compares", "") == "counts"


def warn(warning: NgmlWarning) -> None:
    """Warn, pointing at the caller's line and not at one of ours."""
    if fit := _fit.get():
        model, given = fit
        _reword(warning, model)
        if str(warning) in given:
            return
        given.add(str(warning))
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "ngml":
        level, frame = level + 1, frame.f_back
    warnings.warn(warning, stacklevel=level)
