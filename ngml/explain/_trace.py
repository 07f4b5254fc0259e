"""A call, recorded line by line, and its transcript."""

import linecache
import os
import sys
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ngml._base.files import checked_suffix, save_text
from ngml.explain import _stepper
from ngml.explain._changes import with_changes
from ngml.explain._recorder import Recorder, TraceStep
from ngml.explain._scope import MAX_STEPS, prepared
from ngml.explain._values import Keeper, brief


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
        return "\n".join([*transcript(self.steps), *self._notes()])

    def _repr_html_(self) -> str:
        return _stepper.html(self.steps, self._notes(), repr(self))

    def _notes(self) -> list[str]:
        notes = [] if self.steps else ["No line of the lesson or of your own code ran."]
        if len(self.steps) >= MAX_STEPS:
            notes.append(
                f"After the first {MAX_STEPS:,} steps, only the calls' ends were recorded."
            )
        if self.error is not None:
            notes.append(f"The call raised {Keeper().message(self.error)}")
        elif not self.steps or self.steps[-1].event != "return":
            notes.append(f"The call returned {brief(Keeper().kept(self.result))}")
        return notes


def transcript(steps: list[TraceStep]) -> list[str]:
    """Each call with its arguments, each line, and under the line what it changed."""
    lines = []
    for step, now, before in with_changes(steps, brief):
        if before is None:
            parts = [f"{step.function}({', '.join(f'{name}={now[name]}' for name in now)})"]
        else:
            parts = [f"      → {name} = {a}" for name, a in now.items() if a != before.get(name)]
        parts[:0] = [f"    (left out: {step.folded})"] if step.folded else []
        if step.event == "line":
            parts.append(textwrap.indent(step.source, "    "))
        else:
            parts.append(f"      → {step.event}s {brief(step.value)}")
        lines.append(textwrap.indent("\n".join(parts), "      " * min(step.depth, 10)))
    return lines
