"""Run Python as the prompt would, and collect what there is to show.

The browser runs this file too, so it needs nothing of Sphinx.
"""

import ast
import builtins
import io
import linecache
import pdb
import re
import sys
import time
import traceback
import warnings
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import cache

from book import library
from book.vetting import straightened
from book.working import as_html

PROMPT = re.compile(r" *(>>>|\.\.\.)( |$)")
PATIENCE = 5  # seconds, after which a loop that is being stepped through is stopped
ONLY_NGML = "The page has only ngml and most of Python's own library.\n"
NO_INPUT = "input() cannot ask for anything here. Put the value in the code, as in x = 3."
NO_DEBUGGER = "The page has no debugger, so the code ran on without a stop. Try Step through.\n"


class TooLong(Exception):
    """Stepping has run out of time. That is a limit of the page, and no fault in the code."""


def execute(code, namespace, show, name="<example>", expected=(), unset=None):
    """Call ``show(kind, text)`` for each output, and return whether the code ran to its end.

    The kinds are text, warning, error, figure and working; the tutor's right and wrong; and a
    trace's stepper and transcript. An error ends the run, unless its class is named in
    ``expected``. For the names of missing variables, ``unset`` may give the reason.
    """
    with _captured(show):
        try:
            statements = _parse(code, name).body
        except (SyntaxError, ValueError) as error:
            show("error", describe(error, name))
            return False
        for statement in statements:
            try:
                _run(statement, namespace, show, name)
            except (Exception, SystemExit) as error:
                show("error", describe(error, name, unset))
                if type(error).__name__ not in expected:
                    return False
    return True


def step_through(code, namespace, show, name, unset=None):
    """Like ``execute``, but show only what is printed, any verdict or error, and a stepper.

    If time runs out, this shows the steps so far, with no verdict, and then raises TooLong.
    """
    from ngml import explain
    from ngml.explain._values import kept

    def show_unless_late(kind, text):
        if not stops:
            show(kind, text)

    with _patience() as stops, _captured(show_unless_late):
        try:
            statements = _parse(code, name).body
            program = compile(ast.Interactive(statements), name, "single")
        except (SyntaxError, ValueError) as error:
            show("error", describe(error, name))
            return False
        values = []
        sys.displayhook = values.append
        trace = explain.trace(exec, program, namespace)
    if stops:
        show("warning", f"{stops[0]} These are the steps up to there.\n")
        show("stepper", trace._repr_html_())
        raise stops[0]
    for verdict in filter(lambda value: _is(value, "Verdict"), values):
        _show_value(verdict, show)
    if trace.error is not None:
        show("error", describe(trace.error, name, unset))
    elif values and isinstance(statements[-1], ast.Expr) and _ends_at_top_level(trace):
        trace.steps[-1] = replace(trace.steps[-1], value=kept(values[-1]))
    show("stepper", trace._repr_html_())
    return trace.error is None


def _ends_at_top_level(trace):
    """It does not if a loop was stopped, and the tutor went on."""
    return (trace.steps[-1].event, trace.steps[-1].function) == ("return", "<module>")


@contextmanager
def _patience():
    """A page has no signals or threads, so the time is checked as the reader's loops turn.

    This gives a list of the stops, since the tutor or the reader's code may catch the error.
    """
    monitoring = sys.monitoring
    deadline = time.monotonic() + PATIENCE
    stops = []

    def check(code, *_):
        is_readers = code.co_filename.startswith("<example") or code.co_filename in library.edited
        if is_readers and time.monotonic() > deadline:
            stops.append(TooLong(f"A loop was still running after {PATIENCE} s, and was stopped."))
            raise stops[-1]
        return None if is_readers else monitoring.DISABLE

    monitoring.use_tool_id(monitoring.OPTIMIZER_ID, "patience")
    monitoring.register_callback(monitoring.OPTIMIZER_ID, monitoring.events.JUMP, check)
    monitoring.set_events(monitoring.OPTIMIZER_ID, monitoring.events.JUMP)
    try:
        yield stops
    finally:
        monitoring.set_events(monitoring.OPTIMIZER_ID, 0)
        monitoring.free_tool_id(monitoring.OPTIMIZER_ID)


def _parse(code, name):
    """The code's tree. Its lines are left under that name, for the tutor and for a trace."""
    try:
        tree = ast.parse(code, name)
    except SyntaxError:
        if re.search(r"^ *>>>", code, re.MULTILINE):
            code = _without_prompts(code)
        code = straightened(code)
        tree = ast.parse(code, name)
    linecache.cache[name] = (len(code), None, f"{code}\n".splitlines(keepends=True), name)
    return tree


def _without_prompts(code):
    """A pasted session, as code with the same line numbers. Its output ends at a blank line."""
    lines = code.split("\n")
    skipped = []
    in_session = False
    for i, line in enumerate(lines):
        if (prompt := PROMPT.match(line)) and (in_session or prompt[1] == ">>>"):
            lines[i] = line[prompt.end() :]
            in_session = True
        elif in_session and line.strip():
            lines[i] = f"# {line}"
            skipped.append(str(i + 1))
        else:
            in_session = False
    if skipped:
        word = "lines" if len(skipped) > 1 else "line"
        print(f"(Taken for pasted output, and not run: {word} {', '.join(skipped)}.)")
    return "\n".join(lines)


@contextmanager
def _captured(show):
    """Whatever is printed or warned of goes to ``show``."""
    printed = _Printed(show)
    plain_print = print

    def print_or_draw(*values, **options):
        if options.get("file") is not None:
            return plain_print(*values, **options)
        if len(values) == 1 and _is(values[0], "Verdict"):
            return _show_value(values[0], show)
        others = [value for value in values if not _is_figure(value)]
        if others or not values:
            plain_print(*others, **options)
        for figure in filter(_is_figure, values):
            show("figure", figure.svg)

    with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
        warnings.simplefilter("always")
        warnings.showwarning = lambda warning, kind, *_: show(
            "warning", f"{kind.__name__}: {warning}\n"
        )
        with (
            _replaced(builtins, "print", print_or_draw),
            _replaced(builtins, "input", _no_input),
            _replaced(sys, "displayhook", sys.displayhook),
            without_debugger(lambda: show("warning", NO_DEBUGGER)),
        ):
            yield


@contextmanager
def _replaced(owner, name, value):
    before = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, before)


@contextmanager
def without_debugger(tell):
    """Go past each breakpoint, as there is no keyboard for pdb. The first one calls ``tell``."""
    tell_once = cache(tell)

    def go_past(*args, **options):
        tell_once()

    def just_call(debugger, function, *args, **options):  # for explain.debug
        tell_once()
        return function(*args, **options)

    with (
        _replaced(sys, "breakpointhook", go_past),
        _replaced(pdb, "set_trace", go_past),
        _replaced(pdb.Pdb, "runcall", just_call),
    ):
        yield


def _no_input(prompt=""):
    raise EOFError(NO_INPUT)


class _Printed(io.TextIOBase):
    def __init__(self, show):
        self.show = show

    def write(self, text):
        self.show("text", text)
        return len(text)


def _run(statement, namespace, show, name):
    """Inside a loop or an ``if``, a plain value stays quiet, as it does in a script."""
    sys.displayhook = lambda value: _show_value(value, show, isinstance(statement, ast.Expr))
    exec(compile(ast.Interactive([statement]), name, "single"), namespace)


def _show_value(value, show, plain_too=True):
    several = isinstance(value, list | tuple) and value and all(map(_is_figure, value))
    if several or _is_figure(value):
        for figure in value if several else [value]:
            show("figure", figure.svg)
    elif _is(value, "Explanation"):
        show("working", as_html(value))
    elif _is(value, "Trace"):
        show("stepper", value._repr_html_())
        show("transcript", f"{value!r}\n")
    elif _is(value, "Verdict"):
        _show_verdict(value, show)
    elif plain_too and value is not None:
        show("text", f"{value!r}\n")


def _show_verdict(verdict, show):
    """A function that fails for what the page lacks may well be right, so it gets no verdict."""
    missing = re.search(r"raises ModuleNotFoundError: No module named '([\w.]+)'", verdict.message)
    if missing:
        show("warning", f"This cannot be marked here, as it imports {missing[1]}. {ONLY_NGML}")
    elif NO_INPUT in verdict.message:
        show("warning", f"This cannot be marked here. {NO_INPUT}\n")
    else:
        show("right" if verdict.ok else "wrong", f"{verdict!r}\n")


def _is_figure(value):
    return _is(value, "Figure")


def _is(value, kind):
    """By name, since with an edit there are two copies of the library."""
    return any(c.__name__ == kind and c.__module__.startswith("ngml.") for c in type(value).__mro__)


def describe(error, name, unset=None):
    """The error as Python words it, under the line of the example that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == name]
    line = lines[-1] if lines else getattr(error, "lineno", None) or 1
    message = traceback.format_exception_only(error)
    if isinstance(error, SyntaxError) and error.lineno:
        message = message[1:]  # the name of the file
    if isinstance(error, NameError) and unset and error.name in unset:
        message = [f"NameError: {error.name} is not set, because {unset[error.name]}"]
    if isinstance(error, ModuleNotFoundError):
        message = [f"ModuleNotFoundError: {error.name} is not here. {ONLY_NGML}"]
    return f"Line {line}:\n" + "".join(message) + library.where(error)
