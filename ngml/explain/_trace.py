"""Stepping through a call: live in pdb, or recorded, as a transcript or for ``stepper.js``."""

import inspect
import json
import linecache
import sys
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from html import escape
from importlib.resources import files
from itertools import islice
from types import FrameType
from typing import Any

from ngml._base.files import AnyPath, checked_suffix, save_text
from ngml.errors import NgmlError
from ngml.explain._changes import Changes, worth_telling
from ngml.explain._recorder import MAX_STEPS, Recorder, TraceStep
from ngml.explain._scope import Scope
from ngml.explain._values import brief, display, kept, message

# The number is the version of the JSON. A notebook may hold steppers from several releases, and
# the first script to define a tag serves every element of that name.
TAG = "ngml-stepper-3"
PAGE_HEAD = """<!doctype html><html lang="en"><meta charset="utf-8"><title>ngml stepper</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
"""

Shown = dict[str, Any]  # the brief form of each variable, by its name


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
    run: Trace = sys.call_tracing(_recorded, (_prepared(function, args, kwargs),))
    return run


def _prepared(function: Callable[..., Any], args: Any, kwargs: Any) -> Callable[[], Any]:
    """The call, ready to run. A generator does nothing until it is asked for its values."""
    if not callable(function):
        raise NgmlError(
            f"Expected a function, not a value of type {type(function).__name__}. Give the "
            "function and then its arguments: (cost, theta, X, y), and not (cost(theta, X, y))."
        )
    if inspect.isgeneratorfunction(function):
        return partial(list, islice(function(*args, **kwargs), MAX_STEPS))
    return partial(function, *args, **kwargs)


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
    recorder.finish()
    return Trace(recorder.steps, result, error, recorder.is_cut)


@dataclass(frozen=True, repr=False)
class Trace:
    """A recorded call. It prints as a transcript, and Jupyter shows it as a stepper.

    ``steps`` lists each :class:`TraceStep`, and ``cut`` says whether any were left out. ``result``
    is what the call returned, and ``error`` what it raised; either may be None. The transcript
    and the stepper show floats to six digits, and only a few entries of a long list or matrix.

    A change that this would hide is spelled out, as in ``v[12] = 5``, for up to three parts of a
    variable. Some values cannot be compared: an object that hides its state, such as a generator, a
    file or a DataFrame; and a list of over about 300,000 entries or 10,000 rows, or of a sixtieth
    of that once a trace has compared ten million entries. A line that names such a value, or that
    makes a call and shows no other change, says that the trace cannot tell.

    >>> from ngml import explain, regression
    >>> run = explain.trace(regression.cost, [2, 2], [0, 1, 2, 3], [4, 7, 7, 8])
    >>> run.result, run.error, run.cut
    (Fraction(7, 4), None, False)
    """

    steps: list[TraceStep]
    result: Any
    error: BaseException | None
    cut: bool

    def save(self, path: AnyPath) -> None:
        """Write the stepper as one .html file, which needs no network; or a .txt transcript."""
        is_text = checked_suffix(path, ".html", ".htm", ".txt") == ".txt"
        save_text(path, f"{self}\n" if is_text else PAGE_HEAD + self._repr_html_())

    def __repr__(self) -> str:
        """Each call with its arguments, each line, and under the line what it changed."""
        lines = [_step_text(*shown) for shown in self._shown_by(brief)]
        return "\n".join(lines + self._notes())

    def _shown_by(
        self, show: Callable[[Any], Any]
    ) -> Iterator[tuple[TraceStep, Shown, Shown | None, Changes]]:
        """Each step; its variables, as they show now and did before; and the changes they hide."""
        latest: dict[object, Shown] = {}  # for each call
        for step in self.steps:
            now = {name: show(value) for name, value in step.variables.items()}
            before = latest.get(step._call)
            yield step, now, before, worth_telling(step._changes, before or {}, now)
            latest[step._call] = now

    def _repr_html_(self) -> str:
        """Where scripts do not run, the start of the transcript shows instead."""
        data = escape(self._as_json(), quote=False).replace("'", "&#39;")
        text = repr(self)
        start = escape(text if len(text) <= 2000 else text[:2000] + "…")
        script = files("ngml.explain").joinpath("stepper.js").read_text("utf-8")
        return f"<{TAG} data-trace='{data}'><pre>{start}</pre></{TAG}><script>{script}</script>"

    def _as_json(self) -> str:
        """Listings and values recur, so each is written once, and known by its number."""
        parts: dict[str, int] = {}
        calls: dict[object, int] = {}

        def part(*content: object) -> int:
            return parts.setdefault(json.dumps(content), len(parts))

        rows = [
            [
                calls.setdefault(step._call, len(calls)),
                step.caller,
                part(step._call.module, step.function, step._call.listing.lines),
                step.line,
                step._call.listing.span(step.line)[-1],
                [part(name, shown) for name, shown in now.items()],
                None if step.event == "line" else part(f"{step.event}s", display(step.value)),
                step.folded,
                [part(name, a.text, a.is_sure) for name in hidden for a in hidden[name]],
            ]
            for step, now, _, hidden in self._shown_by(display)
        ]
        content = {"steps": rows, "parts": [*map(json.loads, parts)], "notes": self._notes()}
        return json.dumps(content, separators=(",", ":"))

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


def _step_text(step: TraceStep, now: Shown, before: Shown | None, hidden: Changes) -> str:
    """What has happened in the step's call since its last step, and then the step itself."""
    lines = [f"    (left out: {step.folded})"] if step.folded else []
    if before is None:
        lines.append(f"{step.function}({', '.join(map('='.join, now.items()))})")
    else:
        lines += [f"      → {name} = {a}" for name, a in now.items() if a != before.get(name)]
        lines += [f"      → {change.text}" for found in hidden.values() for change in found]
    if step.event == "line":
        lines.append(textwrap.indent(step.source, "    "))
    else:
        lines.append(f"      → {step.event}s {brief(step.value)}")
    return textwrap.indent("\n".join(lines), "      " * min(step.depth, 10))


def debug(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Open pdb on the first line of ``function(*args, **kwargs)``, and return its result.

    ``step`` goes only where :func:`trace` goes, so it passes over solvers, matrix arithmetic,
    other libraries, and the checks with all that they call. In a model's ``fit`` it passes over the
    same small helpers too. A breakpoint stops anywhere. After ``quit`` the result is None.

    >>> from ngml import regression
    >>> debug(regression.cost, [2, 2], [0, 1, 2, 3], [4, 7, 7, 8])  # doctest: +SKIP
    """
    import pdb  # It is slow to import, and Jupyter puts its own class in it.

    call = _prepared(function, args, kwargs)
    scope = Scope()
    open_calls: set[FrameType] = set()

    class Debugger(pdb.Pdb):
        def stop_here(self, frame: FrameType) -> bool:
            scope.shows(frame)  # The first frame that it meets is the one that was asked for.
            if not super().stop_here(frame):
                return False
            if scope.reaches(frame, is_start=lambda outer: outer in open_calls):
                return True
            self.set_step()  # on to the next line that does show
            return False

        def preloop(self) -> None:
            super().preloop()
            for frame, _ in self.stack:  # pdb watches only the direct caller, which may be hidden.
                frame.f_trace = self.trace_dispatch
                if not scope.reaches(frame, is_start=lambda outer: False):
                    open_calls.add(frame)  # A breakpoint has led here, so let the user go on.

    tracer = sys.gettrace()
    try:
        return Debugger(nosigint=True).runcall(call)
    finally:
        sys.settrace(tracer)
