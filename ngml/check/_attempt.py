"""One call of a learner's function, and what is wrong with its result."""

import inspect
import math
import traceback
import warnings
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from types import FrameType
from typing import Any

from ngml._base.inputs import is_list
from ngml._typeset.board import numbers_in
from ngml.check._conventions import LISTS, Convention, signature
from ngml.check._exercises import Optimum
from ngml.check._values import agree, plain, show
from ngml.check.course import Arguments, Exercise, Function


@dataclass
class Trial:
    """The function is called only when its result is wanted, and only once."""

    exercise: Exercise
    function: Function
    convention: Convention
    arguments: Arguments
    changed: str = ""  # a parameter whose argument the function has changed

    @cached_property
    def returned(self) -> Any:
        """A number, plain lists or a repr, or else the exception that was raised."""
        try:
            return self._call(float)
        except (Exception, SystemExit) as error:
            if isinstance(error, TypeError) and self.convention.kind == LISTS:
                with suppress(Exception, SystemExit):  # Fraction(a, b) refuses floats
                    return self._call(Fraction)
            return error

    def _call(self, number: type) -> Any:
        """Arguments that have no parameter of their own come last, for *args."""
        convention, bound = self.convention, signature(self.function).bind_partial()
        shaped = convention.shape(self.arguments, number)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # NumPy warns of conventions that were never meant.
            given = {ours: convention.contain(value) for ours, value in shaped.items()}
            rest = given | {
                f: getattr(convention, f) for f in {"cost", "gradient"} & convention.extras
            }
            bound.arguments |= {theirs: rest.pop(ours) for ours, theirs in convention.names.items()}
            result = plain(self.function(*bound.args, *rest.values(), **bound.kwargs))
        if self.exercise.name.endswith(("cost", "gradient")):
            for ours, before in convention.shape(self.arguments).items():
                if not agree(plain(given[ours]), plain(before)):
                    self.changed = convention.names.get(ours, ours)
        return result

    @cached_property
    def answer(self) -> Any:
        return self.exercise.solution(**deepcopy(self.arguments))

    @cached_property
    def parts(self) -> list[Any]:
        """The parts of the result that might be the answer, in the form of our own."""
        result, extras = self.returned, self.convention.extras
        if not isinstance(result, list) or len(result) < 2:
            return [result]
        if "b" in extras and is_list(self.answer) and (len(result) == 2 or "steps" in extras):
            b, w = result[:2] if self.convention.returns_b_first else result[1::-1]
            return [[b, *numbers_in(w)]]
        # Such as (J, gradient), θ and a history in either order, or a scaled X with its μ and s.
        has_parts = "steps" in extras or len({len(numbers_in(part)) for part in result}) > 1
        return [result, *result] if has_parts else [result]

    @cached_property
    def yours(self) -> Any:
        """The part that comes nearest."""
        ours = plain(self.answer)
        return max(self.parts, key=lambda part: (agree(part, ours), agree(part, ours, math.inf)))

    @property
    def fits(self) -> bool:
        """Is there a number in each place where the answer has one?"""
        return agree(self.yours, plain(self.answer), math.inf)

    def gives(self, result: Any) -> bool:
        if isinstance(result, Optimum):
            return result.accepts(self.yours)
        return any(agree(part, plain(result)) for part in self.parts)

    def __bool__(self) -> bool:
        return self.gives(self.answer) and not self.changed


def complaint(trial: Trial) -> list[str]:
    """What is wrong with one result."""
    yours, ours = trial.yours, plain(trial.answer)
    if isinstance(yours, BaseException):
        text = str(traceback.TracebackException.from_exception(yours))  # even if str() fails
        raises = f"Your function raises {type(yours).__name__}: {text}"
        return [raises, *_where(trial.function, yours)]
    shown = show(yours if "b" in trial.convention.extras else trial.returned)
    lines = [f"Your function returns {shown}, but the answer is {show(ours)}."]
    if trial.gives(trial.answer):
        return [
            f"Your function changes its argument {trial.changed}, which breaks any optimiser.",
            "Work on a copy.",
        ]
    if yours == "None":
        lines.append("Is a return missing? It is not enough to print, or to change an argument.")
    elif not trial.fits:
        lines.append(_expected_shape(ours))
    elif not all(abs(a) < 1e100 for a in numbers_in(yours)):
        lines.append("NaN and inf come from a division by 0, a log of 0 or less, or an overflow.")
    elif isinstance(best := trial.answer, Optimum):
        J, least = show(best.cost(numbers_in(yours))), show(best.cost(ours))
        lines.append(f"Its cost is {J}, and must be within 1% of the least, {least}.")
    return lines


def _expected_shape(answer: Any) -> str:
    """What a result must look like, if it is to be compared with this answer."""
    if isinstance(answer, float):
        return "The result must be one number."
    if _is_row(answer) and len(answer) > 1:
        return f"The result must be a list of {len(answer)} numbers."
    if isinstance(answer, list) and all(map(_is_row, answer)) and len(set(map(len, answer))) == 1:
        return f"The result must be a {len(answer)}×{len(answer[0])} matrix, as a list of rows."
    return "Its numbers must have the shape of the answer, and any words must be the same."


def _is_row(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(a, float) for a in value)


def frames_of(error: BaseException) -> list[tuple[FrameType, int]]:
    """The calls that led to the error, with their line numbers, from the learner's on."""
    calls = traceback.walk_tb(error.__traceback__)
    return [(frame, line) for frame, line in calls if frame.f_globals is not globals()]


def _where(function: Function, error: BaseException) -> list[str]:
    """The learner's last line to run, even if the error arose deeper down, in a library."""
    home = getattr(inspect.unwrap(function), "__globals__", None)
    own = [call for call in frames_of(error) if call[0].f_globals is home] or frames_of(error)[:1]
    return [text.rstrip() for text in traceback.StackSummary.extract(iter(own[-1:])).format()]
