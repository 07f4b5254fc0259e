"""One call of a learner's function, and what is wrong with its result."""

import inspect
import math
import traceback
import warnings
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from types import FrameType
from typing import Any

from ngml._base.inputs import is_list
from ngml._typeset.board import numbers_in
from ngml.check._conventions import LISTS, Convention, signature
from ngml.check._exercises import PARTNERS, BuiltIn, Optimum
from ngml.check._values import NOISE, agree, limits, pairs, plain, show, unwrapped
from ngml.check.course import Arguments, Exercise, Function

MOST_FOR_ACCEPTS = 10**5  # items that are taken from an iterator, which may be endless


def matches(exercise: Exercise, yours: Any, ours: Any) -> bool:
    """Are two plain results the same, but for rounding? A teacher's shape must be kept exactly."""
    found = pairs(yours, ours, exact_shape=not isinstance(exercise, BuiltIn))
    return found is not None and _first_miss(exercise, found) is None


def _first_miss(exercise: Exercise, found: list[tuple[float, float]]) -> int | None:
    """The place of the first number that differs from the answer's by more than rounding."""
    # This much is allowed anyway, and saves finding all the exercise's answers to learn their size.
    noise = NOISE * max((abs(b) for _, b in found if math.isfinite(b)), default=0)
    for place, (a, b) in enumerate(found):
        if not (agree(a, b) or abs(a - b) <= noise or exercise._rounding.allows(place, a - b)):
            return place
    return None


def is_accepted(exercise: Exercise, result: Any, answer: Any, arguments: Arguments) -> bool:
    """Is this a right result for a teacher's exercise? An error in ``accepts`` is not caught."""
    if exercise.accepts:
        return bool(exercise.accepts(unwrapped(result), **deepcopy(arguments)))
    return matches(exercise, plain(result), plain(answer))


@dataclass
class Trial:
    """The function is called only when its result is wanted, and only once."""

    exercise: Exercise
    function: Function
    convention: Convention
    arguments: Arguments
    changed: str = ""  # a parameter whose argument the function has changed
    result: Any = None  # as the function returned it

    @cached_property
    def returned(self) -> Any:
        """A number, plain lists or a repr, or else the exception that was raised."""
        cut_at = limits(self.ours)
        try:
            return self._call(float, cut_at)
        except (Exception, SystemExit) as error:
            if isinstance(error, TypeError) and self.convention.kind == LISTS:
                with suppress(Exception, SystemExit):  # Fraction(a, b) refuses floats
                    return self._call(Fraction, cut_at)
            return error

    def _call(self, number: type, cut_at: tuple[int, int]) -> Any:
        """Arguments that have no parameter of their own come last, for *args."""
        convention = self.convention
        bound = signature(self.function).bind_partial()
        shaped = convention.shape(self.arguments, number)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # NumPy warns of conventions that were never meant.
            given = {ours: convention.contain(value) for ours, value in shaped.items()}
            rest = given | {
                f: getattr(convention, f) for f in {"cost", "gradient"} & convention.extras
            }
            bound.arguments |= {theirs: rest.pop(ours) for ours, theirs in convention.names.items()}
            self.result = self.function(*bound.args, *rest.values(), **bound.kwargs)
            if self.exercise.accepts and isinstance(self.result, Iterator):
                self.result = list(islice(self.result, MOST_FOR_ACCEPTS))
            returned = plain(self.result, *cut_at)
        if isinstance(self.exercise, BuiltIn) and self.exercise.name.endswith(("cost", "gradient")):
            for ours, before in convention.shape(self.arguments).items():
                found = pairs(plain(given[ours]), plain(before))
                if found is None or not all(agree(a, b) for a, b in found):
                    self.changed = convention.names.get(ours, ours)
        return returned

    @cached_property
    def answer(self) -> Any:
        answer = self.exercise.solution(**deepcopy(self.arguments))
        return list(answer) if isinstance(answer, Iterator) else answer

    @cached_property
    def ours(self) -> Any:
        return plain(self.answer)

    @cached_property
    def parts(self) -> list[Any]:
        """What might be the answer: the whole result, or a part, where the courses return more."""
        result = self.returned
        name = self.exercise.name
        extras = self.convention.extras
        if not (isinstance(self.exercise, BuiltIn) and isinstance(result, list)) or len(result) < 2:
            return [result]
        if "b" in extras:
            if is_list(self.answer) and (len(result) == 2 or "steps" in extras):
                b, w = result[:2] if self.convention.returns_b_first else result[1::-1]
                return [[b, *numbers_in(w)]]
            return [result]
        has_unlike_parts = len({len(numbers_in(part)) for part in result}) > 1
        if "steps" in extras or (name in PARTNERS and len(result) == 2 and has_unlike_parts):
            return [result, *result]  # θ and a history, or J and the gradient, in either order
        if name == "features.scale" and has_unlike_parts:
            return [result, *result]  # the scaled X, with its μ and s
        return [result]

    @cached_property
    def yours(self) -> Any:
        """The part that comes nearest."""
        if len(self.parts) == 1:
            return self.parts[0]
        return max(self.parts, key=lambda p: (matches(self.exercise, p, self.ours), self._fits(p)))

    def _fits(self, part: Any) -> bool:
        return pairs(part, self.ours, not isinstance(self.exercise, BuiltIn)) is not None

    @property
    def fits(self) -> bool:
        """Is there a number in each place where the answer has one?"""
        return self._fits(self.yours)

    def gives(self, result: Any) -> bool:
        """Does the function return this, which is the answer or a mistake's result?"""
        if isinstance(result, Optimum):
            return result.accepts(self.yours)
        ours = plain(result)
        return any(matches(self.exercise, part, ours) for part in self.parts)

    @cached_property
    def is_right(self) -> bool:
        if not self.exercise.accepts:
            return self.gives(self.answer)
        if isinstance(self.returned, BaseException) or self.result is None:
            return False
        if any(a != a for a in numbers_in(self.returned)):  # NaN slips through many a comparison.
            return False
        try:
            return is_accepted(self.exercise, self.result, self.answer, self.arguments)
        except Exception:  # It took the solution's results, so this one has another form.
            return False

    def __bool__(self) -> bool:
        return self.is_right and not self.changed


def complaint(trial: Trial) -> list[str]:
    """What is wrong with one result."""
    yours = trial.yours
    ours = trial.ours
    if isinstance(yours, BaseException):
        text = str(traceback.TracebackException.from_exception(yours))  # even if str() fails
        raises = f"Your function raises {type(yours).__name__}: {text}"
        return [raises, *_where(trial.function, yours)]
    if trial.is_right:
        return [
            f"Your function changes its argument {trial.changed}, which breaks any optimiser.",
            "Work on a copy.",
        ]
    shown = show(yours if "b" in trial.convention.extras else trial.returned)
    if trial.exercise.accepts:
        return [
            f"Your function returns {shown}, which is not accepted. One answer is {show(ours)}."
        ]
    lines = [f"Your function returns {shown}, but the answer is {show(ours)}."]
    if yours == "None":
        lines.append("Is a return missing? It is not enough to print, or to change an argument.")
    elif not trial.fits:
        lines.append(_expected_shape(ours))
    elif not all(abs(a) < 1e100 for a in numbers_in(yours) if isinstance(a, float)):
        lines.append("NaN and inf come from a division by 0, a log of 0 or less, or an overflow.")
    elif isinstance(best := trial.answer, Optimum):
        J = show(best.cost(numbers_in(yours)))
        lines.append(
            f"Its cost is {J}, and must be within 1% of the least, {show(best.cost(ours))}."
        )
    elif shown == show(ours):
        lines += _first_difference(trial)
    return lines


def _first_difference(trial: Trial) -> list[str]:
    """For results that look the same, as far as they are shown."""
    found = pairs(trial.yours, trial.ours) or []
    place = _first_miss(trial.exercise, found)
    if place is None:
        return []
    a, b = found[place]
    return [f"They first differ in number {place + 1}, which is {a!r} and not {b!r}."]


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
