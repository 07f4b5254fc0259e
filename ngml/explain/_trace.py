"""Stepping through a call: recorded line by line, or live in pdb."""

import linecache
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any

from ngml._base.files import checked_suffix, save_text
from ngml.explain import _stepper
from ngml.explain._recorder import Recorder, TraceStep
from ngml.explain._scope import MAX_STEPS, Scope, prepared
from ngml.explain._values import brief, kept, message


def trace(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> "Trace":
    """Run ``function(*args, **kwargs)``, and record each line with its variables.

    >>> from ngml import svm
    >>> trace(svm.hypothesis, [-3, 1], 5)
    hypothesis(theta=[-3, 1], x=5)
        theta, x = checks.example(theta, x)
          → theta = (-3, 1)
          → x = (5,)
        return 1 if score(theta, x) >= 0 else 0
          score(theta=(-3, 1), x=(5,))
              return finite(theta[0] + sumprod(theta[1:], x))
                → returns 2
          → returns 1

    It records the lesson, your own code, and the file that ``function`` is in. Any other call is
    part of one step. So is matrix arithmetic, unless you ask for it, as in ``trace(A.inverse)``
    or ``trace(operator.matmul, A, B)``. A generator function is asked for up to 1,000 values, and
    the result lists them.

    Five iterations of each loop are recorded, and five calls of a function from each line; within a
    model's ``fit``, two. The rest is *folded*: it runs, and the trace goes on after it. After 1,000
    steps, only the ends of the open calls are recorded. A loop of your own is stopped after a
    million turns. If the call raises an error, ``trace`` does not: the steps lead up to it, and
    ``error`` holds it.
    """
    linecache.checkcache()  # A file may have been edited and imported again.
    # At a debugger's prompt, tracing is switched off except within call_tracing.
    run: Trace = sys.call_tracing(_recorded, (prepared(function, args, kwargs),))
    return run


def _recorded(call: Callable[[], Any]) -> "Trace":
    recorder, tracer = Recorder(), sys.gettrace()
    result = error = None
    sys.settrace(recorder)
    try:
        result = call()
    except (Exception, SystemExit) as raised:
        error = raised
    finally:
        sys.settrace(tracer)
    return Trace(recorder.steps, result, error, recorder.is_cut)


@dataclass(frozen=True, repr=False)
class Trace:
    """A recorded call. It prints as a transcript, and Jupyter shows it as a stepper.

    ``steps`` lists each :class:`TraceStep`, and ``cut`` says whether any were left out. ``result``
    is what the call returned, and ``error`` what it raised; either may be None. The transcript
    and the stepper show floats to six digits, and only a few entries of a long list or matrix.

    >>> from ngml import explain, regression
    >>> run = explain.trace(regression.cost, [2, 2], [0, 1, 2, 3], [4, 7, 7, 8])
    >>> run.result, run.error, run.cut
    (Fraction(7, 4), None, False)
    """

    steps: list[TraceStep]
    result: Any
    error: BaseException | None
    cut: bool

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the stepper as one .html file, which needs no network; or a .txt transcript."""
        is_text = checked_suffix(path, ".html", ".htm", ".txt") == ".txt"
        save_text(path, f"{self}\n" if is_text else _stepper.PAGE_HEAD + self._repr_html_())

    def __repr__(self) -> str:
        return "\n".join([*_stepper.transcript(self.steps), *self._notes()])

    def _repr_html_(self) -> str:
        return _stepper.html(self.steps, self._notes(), repr(self))

    def _notes(self) -> list[str]:
        notes = [] if self.steps else ["No line of the lesson or of your own code ran."]
        if len(self.steps) >= MAX_STEPS:
            notes.append(
                f"After the first {MAX_STEPS:,} steps, only the calls' ends were recorded."
            )
        if self.error is not None:
            notes.append(f"The call raised {message(self.error)}")
        elif not self.steps or self.steps[-1].event != "return":
            notes.append(f"The call returned {brief(kept(self.result))}")
        return notes


def debug(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Open pdb on the first line of ``function(*args, **kwargs)``, and return its result.

    ``step`` goes only where :func:`trace` goes, so it passes over checks, solvers, matrix
    arithmetic and other libraries. A breakpoint stops anywhere. After ``quit`` the result is None.

    >>> from ngml import regression
    >>> debug(regression.cost, [2, 2], [0, 1, 2, 3], [4, 7, 7, 8])  # doctest: +SKIP
    """
    import pdb  # It is slow to import, and Jupyter puts its own class in it.

    class Debugger(pdb.Pdb):
        def stop_here(self, frame: FrameType) -> bool:
            shows, is_due = scope.shows(frame), super().stop_here(frame)
            if is_due and not shows:
                self.set_step()  # on to the next line that does show
            return is_due and shows

        def preloop(self) -> None:
            super().preloop()
            for frame, _ in self.stack:  # pdb watches only the direct caller, which may be hidden.
                frame.f_trace = self.trace_dispatch

    call, scope, tracer = prepared(function, args, kwargs), Scope(), sys.gettrace()
    try:
        return Debugger(nosigint=True).runcall(call)
    finally:
        sys.settrace(tracer)
