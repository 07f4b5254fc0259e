"""Which of a file's functions are attempts, and at which exercises."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ngml.check._conventions import signature
from ngml.check._exercises import BuiltIn
from ngml.check._homework import Homework
from ngml.check._submission import Definition, Submission
from ngml.check._templates import has_calculation, is_empty
from ngml.check.course import stub_name

LINEAR = "regression"
LOGISTIC = "logistic"
# The names in the versions of the course, in lower case and without underscores.
NAMES = {
    "features.scale": "feature(normali[sz]e|scaling)|(zscore)?normali[sz]efeatures",
    "regression.normal_equation": "normaleqn|normalequation",
    "logistic.sigmoid": "sigmoid",
    "kernels.gaussian": "gaussiankernel",
}
# These are for either kind of regression, unless they have a word from KIND_WORDS.
SHARED_NAMES = {
    "cost": "(compute|lr|linearreg)?cost(function)?(multi|linear|logistic)?(reg)?",
    "gradient": "(compute)?gradient(linear|logistic)?(reg)?",
    "step": "gradientdescent(multi)?",
}
KIND_WORDS = {"linear": LINEAR, "multi": LINEAR, "logistic": LOGISTIC}


@dataclass(eq=False)
class Attempt:
    """A function, and the exercise that it is for; or the two, if its name leaves that open."""

    called: str
    function: Any
    exercises: list[str]
    position: int
    is_stub: bool = False  # It has the starter's name.
    is_handed: bool = False  # The file hands it to check.exercise.
    strict: bool = False
    definition: Definition | None = None
    is_untouched: bool = False
    is_given: bool = False  # It is as the book's notebook had it.

    @property
    def part(self) -> str:
        """Such as "cost"."""
        return self.exercises[0].rpartition(".")[2]

    @property
    def is_declared(self) -> bool:
        return self.is_stub or self.is_handed


def simplified(name: str) -> str:
    return name.replace("_", "").lower()


def exercises_called(name: str) -> list[str]:
    """The exercises that the courses have under this name.

    >>> exercises_called("computeCost"), exercises_called("compute_gradient_logistic")
    (['regression.cost', 'logistic.cost'], ['logistic.gradient'])
    """
    name = simplified(name)
    for part, pattern in SHARED_NAMES.items():
        if re.fullmatch(pattern, name):
            kinds = [kind for word, kind in KIND_WORDS.items() if word in name]
            return [f"{kind}.{part}" for kind in kinds[:1] or [LINEAR, LOGISTIC]]
    return [exercise for exercise, pattern in NAMES.items() if re.fullmatch(pattern, name)]


def attempts(submission: Submission, homework: Homework) -> list[Attempt]:
    """In the order of the file."""
    found = [*_by_name(submission, homework), *_handed(submission, homework)]
    for attempt in found:
        if source := submission.source_of(attempt.function):
            node, statement = source
            attempt.is_given = statement.is_given
            attempt.is_untouched = _is_a_template(node, attempt, homework)
    return sorted(found, key=lambda attempt: attempt.position)


def _is_a_template(
    node: ast.FunctionDef | ast.Lambda, attempt: Attempt, homework: Homework
) -> bool:
    """A stub was handed out empty. The templates of the courses and of the book vary."""
    is_a_teachers = not isinstance(homework.exercises.get(attempt.exercises[0]), BuiltIn)
    if attempt.is_stub or (attempt.is_handed and is_a_teachers):
        return is_empty(node)
    return not has_calculation(node, is_a_descent=attempt.part == "step")


def _by_name(submission: Submission, homework: Homework) -> Iterator[Attempt]:
    stubs = {stub_name(exercise): exercise for exercise in homework.exercises}
    declared = [call.function for call in submission.handed]
    declared += [d.value for d in submission.definitions if d.name in stubs and callable(d.value)]
    for d in submission.definitions:
        if d.name in stubs:
            if callable(d.value) or not d.replaced_by:
                yield Attempt(d.name, d.value, [stubs[d.name]], d.position, True, definition=d)
        elif exercises := exercises_called(d.name):
            is_declared = any(d.value is function for function in declared)
            if _is_written_here(d, submission) and not (is_declared or _is_an_everyday_name(d)):
                yield Attempt(d.name, d.value, exercises, d.position, definition=d)


def _is_written_here(definition: Definition, submission: Submission) -> bool:
    """Is it a function of the file's own, and not one that it has imported?"""
    if definition.statement.defines == definition.name:
        return True
    return submission.source_of(definition.value) is not None


def _is_an_everyday_name(definition: Definition) -> bool:
    """``gradient(theta)`` is a function to hand to a descent. An answer would take X and y too."""
    if definition.name not in ("cost", "gradient") or not callable(definition.value):
        return False
    return 0 < len(signature(definition.value).parameters) < 3


def other_costs(submission: Submission, found: list[Attempt]) -> Iterator[Attempt]:
    """Functions such as ``regularized_cost``. They earn no mark, but may show a gradient's kind."""
    for d in submission.definitions:
        source = submission.source_of(d.value)
        is_found = any(d.value is attempt.function for attempt in found)
        if is_found or not (source and "cost" in d.name.lower()):
            continue
        if returns_something(source[0]) and len(signature(d.value).parameters) >= 3:
            yield Attempt(d.name, d.value, exercises_called("cost"), d.position)


def returns_something(node: ast.FunctionDef | ast.Lambda) -> bool:
    if isinstance(node, ast.Lambda):
        return True
    return any(isinstance(part, ast.Return) and part.value for part in ast.walk(node))


def _handed(submission: Submission, homework: Homework) -> Iterator[Attempt]:
    for call in submission.handed:
        if isinstance(call.exercise, str) and call.exercise in homework.exercises:
            names = [d.name for d in submission.definitions if d.value is call.function]
            called = names[0] if names else getattr(call.function, "__name__", "")
            exercises = [call.exercise]
            yield Attempt(
                called, call.function, exercises, call.position, is_handed=True, strict=call.strict
            )
