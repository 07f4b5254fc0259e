"""Likely causes of a failure, where no classic mistake gives the same results."""

import builtins
import inspect
import linecache
import re
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

from ngml._base.inputs import is_list
from ngml.check._attempt import Trial, frames_of
from ngml.check._exercises import BuiltIn, features_in
from ngml.errors import ShapeError

WHAT_X_IS = (
    "X is a plain list of rows, one for each example, without a column of ones.\n"
    "So theta is one longer than a row x, and θᵀx = theta[0] + theta[1]*x[0]"
)
NO_ARRAYS = "If it is written for NumPy arrays, add `import numpy`: only then are they tried."


def hints(failed: Trial) -> Iterator[str]:
    yours = failed.yours
    function = failed.function
    if name := _reused_name(yours):
        yield f"The name {name} is reused: your file gives it a value, and so hides the function."
        yield "Give that variable another name."
        return
    outside = inspect.getclosurevars(function).globals if inspect.isfunction(function) else {}
    if data := [name for name, value in outside.items() if is_list(value) and not callable(value)]:
        yield f"It reads the global variable {data[0]}. Did you mean one of its parameters?"
    if isinstance(yours, TypeError) and re.search(r"for \^|bitwise_xor", str(yours)):
        yield "In Python a power is written **, as in x**2. The sign ^ is exclusive or."
        return
    if isinstance(yours, NotImplementedError):
        yield "Replace that line with one that returns the result."
        return
    exercise = failed.exercise
    is_about_X = isinstance(exercise, BuiltIn) and "theta" in failed.arguments
    if is_about_X and failed.convention.is_plain and not failed.fits:
        yield WHAT_X_IS + ("." if getattr(exercise, "features", None) else " + …")
    was_refused = isinstance(yours, TypeError | AttributeError | ShapeError) and frames_of(yours)
    if was_refused and "numpy" not in sys.modules and find_spec("numpy"):
        yield NO_ARRAYS


def _reused_name(error: Any) -> str | None:
    """A name that the failing line calls, but that now holds data, as after ``sum = 7``."""
    if not (isinstance(error, TypeError) and frames_of(error)):
        return None
    frame, number = frames_of(error)[-1]
    line = linecache.getline(frame.f_code.co_filename, number)
    variables = {**frame.f_globals, **frame.f_locals}
    for name in [*frame.f_code.co_names, *frame.f_locals]:
        is_called = (
            re.search(rf"(?<![\w.]){re.escape(name)}\(", line) if line else name in vars(builtins)
        )
        if is_called and name in variables:
            kind = type(variables[name]).__name__
            if str(error).endswith(f"{kind}' object is not callable"):
                return name
    return None


def one_feature_hint(trials: list[Trial]) -> Iterator[str]:
    """If there were inputs with one feature, and the function passed them all."""
    task = trials[-1].exercise
    if not isinstance(task, BuiltIn):
        return  # In a teacher's own exercise, X may be anything.
    with_one = [t for t in trials if t.exercise is task and features_in(t.arguments) == 1]
    if with_one and all(with_one):
        yield "It is right for one feature, but not for several. Check each one's own term."
