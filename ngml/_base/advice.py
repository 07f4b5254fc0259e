"""Warnings, and remedies that work for the caller who sees them.

Descent advises whoever calls it to use a Scaler. Inside a model's fit, the remedy is scale=True,
or there is none if the model scales already. So a fit says how remedies are worded while it lasts.
"""

import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from ngml.errors import NgmlError, NgmlWarning

# Asked when they are needed: from a remedy's name to its wording, or to None to leave it out.
Wordings = Callable[[], Mapping[str, str | None]]


@dataclass
class _Fit:
    wordings: Wordings
    given: set[str] = field(default_factory=set)  # one-vs-all's models must not repeat each other


_current: ContextVar[_Fit | None] = ContextVar("fit", default=None)


@contextmanager
def advising(wordings: Wordings) -> Iterator[None]:
    """Word remedies so during a fit. Of nested fits, the caller knows only the outermost."""
    fit = _current.get() or _Fit(wordings)
    token = _current.set(fit)
    try:
        yield
    except NgmlError as error:
        _reword(error, fit.wordings)
        raise
    finally:
        _current.reset(token)


def _reword(problem: NgmlError | NgmlWarning, wordings: Wordings) -> None:
    if problem.remedies:
        reworded = {name: wordings().get(name, old) for name, old in problem.remedies.items()}
        problem.remedies = {name: wording for name, wording in reworded.items() if wording}
        problem.args = (problem.worded(),)


def warn(warning: NgmlWarning) -> None:
    """Warn, pointing at the caller's line and not at one of ours."""
    if fit := _current.get():
        _reword(warning, fit.wordings)
        if str(warning) in fit.given:
            return
        fit.given.add(str(warning))
    level, frame = 1, sys._getframe()
    while frame.f_back and _is_ours(frame.f_globals.get("__name__", "")):
        level, frame = level + 1, frame.f_back
    warnings.warn(warning, stacklevel=level)


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] in ("ngml", "contextlib")
