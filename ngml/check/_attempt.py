"""One call of a learner's function, and what is wrong with its result."""

import inspect
import linecache
import math
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from types import FrameType, SimpleNamespace
from typing import Any

from ngml import svm
from ngml.check._conventions import LISTS, Convention
from ngml.check._exercises import EXERCISES
from ngml.check._inputs import Arguments
from ngml.check._parameters import Function, signature
from ngml.check._values import agree, leaves, plain, show
from ngml.check.mistakes import case_of, is_trained


@dataclass
class Trial:
    """The function is called only when its result is wanted, and only once."""

    name: str
    function: Function
    convention: Convention
    arguments: Arguments

    @cached_property
    def returned(self) -> Any:
        """A number, plain lists or a repr, or else the exception that was raised."""
        try:
            return call(self, float)
        except (Exception, SystemExit) as error:
            if isinstance(error, TypeError) and self.convention.kind == LISTS:
                with suppress(Exception, SystemExit):  # Fraction(a, b) refuses floats
                    return call(self, Fraction)
            return error

    @property
    def yours(self) -> Any:
        return self.convention.read(self.name, self.returned)

    @cached_property
    def answer(self) -> Any:
        return EXERCISES[self.name].answer(**self.arguments)

    @property
    def fits(self) -> bool:
        """Is there a number in each place where the answer has one?"""
        return agree(self.yours, plain(self.answer), tolerance=math.inf)

    @cached_property
    def is_right(self) -> bool:
        if self.name == "svm.train":
            return is_trained(self.yours, **self.arguments)
        return agree(self.yours, plain(self.answer))

    def matches(self, mistake: Callable[[SimpleNamespace], Any]) -> bool:
        """Does the mistake give the learner's result, or raise as the learner's function does?"""
        try:
            result = mistake(case_of(self.arguments, self.answer, self.yours))
        except (ArithmeticError, ValueError):
            return isinstance(self.yours, ArithmeticError | ValueError)
        return agree(self.yours, plain(result))

    def __bool__(self) -> bool:
        return self.is_right


def call(trial: Trial, number: type) -> Any:
    """Arguments that have no parameter of their own come last, for *args."""
    convention, bound = trial.convention, signature(trial.function).bind_partial()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # NumPy warns of conventions that the function never meant
        shaped = convention.shape(trial.arguments, number)
        given = {ours: convention.contain(value) for ours, value in shaped.items()}
        given |= {f: getattr(convention, f) for f in ("cost", "gradient") if f in convention.names}
        bound.arguments |= {theirs: given.pop(ours) for ours, theirs in convention.names.items()}
        return plain(trial.function(*bound.args, *given.values(), **bound.kwargs))


def complaint(trial: Trial) -> list[str]:
    """What is wrong with one result."""
    yours, ours = trial.yours, plain(trial.answer)
    if isinstance(yours, BaseException):
        text = str(traceback.TracebackException.from_exception(yours))  # even if str() fails
        raises = f"Your function raises {type(yours).__name__}: {text}"
        return [raises, *_where(trial.function, yours)]
    lines = [f"Your function returns {show(yours)}, but the answer is {show(ours)}."]
    if yours == "None":
        lines.append("Is a return missing? It is not enough to print, or to change an argument.")
    elif not trial.fits:
        lines.append(f"The result must be {_shape(ours)}.")
    elif not all(abs(a) < 1e100 for a in leaves(yours)):
        lines.append("NaN and inf come from a division by 0, a log of 0 or less, or an overflow.")
    elif trial.name == "svm.train":
        J, least = (svm.cost(leaves(theta), **trial.arguments) for theta in (yours, ours))
        lines.append(f"Its cost is {show(J)}, and must be within 1% of the least, {show(least)}.")
    return lines


def _shape(ours: Any) -> str:
    if not isinstance(ours, list):
        return "one number"
    if isinstance(ours[0], list):
        return f"a {len(ours)}×{len(ours[0])} matrix, as a list of rows"
    return f"a list of {len(ours)} numbers"


def frames_of(error: BaseException) -> list[tuple[FrameType, int]]:
    """The calls that led to the error, with their line numbers, from the learner's on."""
    calls = traceback.walk_tb(error.__traceback__)
    return [(frame, line) for frame, line in calls if frame.f_globals is not globals()]


def _where(function: Function, error: BaseException) -> list[str]:
    """The learner's last line to run, even if the error arose deeper down, in a library."""
    frames = frames_of(error)
    if not frames:
        return []
    home = getattr(inspect.unwrap(function), "__globals__", None)
    if not any(frame.f_globals is home for frame, _ in frames):
        home = frames[0][0].f_globals
    code, line = [(frame.f_code, line) for frame, line in frames if frame.f_globals is home][-1]
    source = linecache.getline(code.co_filename, line).strip()
    return [f"  at line {line} of {code.co_filename}" + (f":\n    {source}" if source else "")]
