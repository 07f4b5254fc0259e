"""Run Python as the prompt would, and collect what there is to show.

The browser runs this file too, so it imports the standard library alone.
"""

import ast
import io
import traceback
import warnings
from contextlib import redirect_stderr, redirect_stdout

FILENAME = "<example>"


def execute(code, namespace, show, keep_going=False):
    """Call ``show(kind, text)`` for each output: text, warning, error, figure or working."""
    printed = _Printed(show)
    with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
        warnings.simplefilter("always")
        warnings.showwarning = lambda warning, kind, *_: show(
            "warning", f"{kind.__name__}: {warning}\n"
        )
        try:
            statements = ast.parse(code, FILENAME).body
        except SyntaxError as error:
            show("error", _describe(error))
            return
        for statement in statements:
            try:
                _show_value(_evaluate(statement, namespace), show)
            except (Exception, SystemExit) as error:
                show("error", _describe(error))
                if not keep_going:
                    return


class _Printed(io.TextIOBase):
    def __init__(self, show):
        self.show = show

    def write(self, text):
        self.show("text", text)
        return len(text)


def _evaluate(statement, namespace):
    if isinstance(statement, ast.Expr):
        return eval(compile(ast.Expression(statement.value), FILENAME, "eval"), namespace)
    return exec(compile(ast.Module([statement], []), FILENAME, "exec"), namespace)


def _show_value(value, show):
    if isinstance(getattr(value, "svg", None), str):
        show("figure", value.svg)
    elif isinstance(getattr(value, "latex", None), str) and hasattr(value, "result"):
        show("working", value.latex)
    elif value is not None:
        show("text", f"{value!r}\n")


def _describe(error):
    """The error as Python words it, under the line of the example that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == FILENAME]
    line = lines[-1] if lines else getattr(error, "lineno", 1)
    message = traceback.format_exception_only(error)
    if isinstance(error, SyntaxError) and error.lineno:
        message = message[1:]  # the name of the file
    return f"Line {line}:\n" + "".join(message)
