"""What is set: by a teacher's course file, or else by the starter that was made from one."""

import inspect
import keyword
import math
import pprint
import runpy
from copy import copy, deepcopy
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from ngml.check._attempt import is_accepted
from ngml.check._exercises import EXERCISES, BuiltIn, with_one_feature
from ngml.check._neighbours import Neighbours
from ngml.check._try_example import try_example
from ngml.check.course import Exercise, by_name, faults_of, stub_name, try_out
from ngml.errors import NgmlError

DECLARATION = "NGML_HOMEWORK"  # the variable in which a starter says what is set
VERSION = 1  # of its format
PREFACE = """Write these functions. One that is left as it is counts as not attempted.

`python -m doctest FILE` tries them on their examples. Marking uses other inputs too.
`ngml check FILE` says what is wrong. It runs the file, and is no sandbox.
Lists go in. To be given arrays, import numpy.
"""
MANY_FEATURES = """
A matrix is a list of rows. X has a row x for each of m examples, without a column of
ones. theta[0] is the intercept, so an example's score is
    z = theta[0] + theta[1]*x[0] + theta[2]*x[1] + ...
In a formula, x_0 is 1 and x_j is x[j - 1]. A class y is 0 or 1.
"""
ONE_FEATURE = """
A matrix is a list of rows. X has a row x for each of m examples, and each row holds
one feature. theta[0] is the intercept, so an example's score is
    z = theta[0] + theta[1]*x[0]
In a formula, x_0 is 1 and x_1 is x[0]. A class y is 0 or 1.
"""


@dataclass
class Homework:
    """The exercises by name. A teacher's own is None if only its stub is at hand."""

    exercises: dict[str, Exercise | None] = field(default_factory=lambda: dict(EXERCISES))
    points: dict[str, float] = field(default_factory=dict)
    features: int | None = None
    is_a_course: bool = False

    def worth(self, names: list[str]) -> float:
        """The points for these exercises. One that is not listed is worth 1."""
        total = round(math.fsum(self.points.get(name, 1) for name in names), 9)
        return int(total) if total.is_integer() else total

    def starter(self) -> str:
        """The file that learners are given."""
        exercises = [exercise for exercise in self.exercises.values() if exercise]
        preface = PREFACE
        if any(isinstance(exercise, BuiltIn) for exercise in exercises):
            preface += ONE_FEATURE if self.features else MANY_FEATURES
        ending = "# Leave the rest as it is. The examples and `ngml check` use it.\n"
        if self.is_a_course:
            declared = {"version": VERSION, "exercises": list(self.exercises)}
            declared["own"] = [e.name for e in exercises if not isinstance(e, BuiltIn)]
            declared["features"] = self.features
            text = pprint.pformat(declared, width=70, compact=True, sort_dicts=False)
            text = text.replace("\n", "\n" + " " * len(f"{DECLARATION} = "))
            ending += f"{DECLARATION} = {text}\n\n\n"
        ending += inspect.getsource(try_example).rstrip()
        return "\n\n\n".join([f'"""{preface}"""', *(e.stub for e in exercises), ending])


def of_starter(declared: Any) -> Homework:
    """What a starter declares. Raises ValueError if that is spoiled, or is from a later ngml."""
    try:
        if declared["version"] != VERSION:
            raise ValueError("it is for another version of ngml")
        built_in = with_one_feature() if declared["features"] == 1 else EXERCISES
        exercises: dict[str, Exercise | None] = {}
        for name in map(str, declared["exercises"]):
            exercises[name] = None if name in declared["own"] else built_in[name]
    except (LookupError, TypeError) as error:
        raise ValueError("it has been changed") from error
    return Homework(exercises, features=declared["features"])


def of_course(path: str | None, tries_out: bool = True) -> Homework:
    """What a course file sets, or else all of ngml's exercises. Any fault is a CourseError."""
    if path is None:
        return Homework()
    neighbours = Neighbours(path)
    with faults_of(path):
        with neighbours.in_reach():
            names = runpy.run_path(path)
        features = names.get("FEATURES")
        if features not in (None, 1):
            raise NgmlError(f"FEATURES is {features!r}. Make it 1, or leave it out for any number.")
        built_in = with_one_feature() if features else EXERCISES
        exercises: dict[str, Any] = by_name(
            path, "EXERCISES", names.get("EXERCISES"), built_in, Exercise
        )
        _check_names(list(exercises))
        points = _points(names.get("POINTS", {}), list(exercises))
    for name, exercise in exercises.items():
        if not isinstance(exercise, BuiltIn):
            with faults_of(path, exercise):
                exercises[name] = _served(exercise, path, neighbours)
                if tries_out:
                    _try_out(exercises[name])
    return Homework(exercises, points, 1 if features else None, is_a_course=True)


def _check_names(names: list[str]) -> None:
    taken = {try_example.__name__, DECLARATION, *keyword.kwlist}
    for name in map(stub_name, names):
        if name in taken:
            raise NgmlError(f"The name {name} is taken, so a stub cannot have it.")
        taken.add(name)


def _points(points: Any, names: list[str]) -> dict[str, float]:
    if not isinstance(points, dict):
        raise NgmlError("POINTS must be a dict, from an exercise's name to what it is worth.")
    for name, worth in points.items():
        if name not in names:
            raise NgmlError(f"POINTS has {name!r}, but the exercises are {', '.join(names)}.")
        if not (isinstance(worth, Real) and 0 <= float(worth) < math.inf):
            raise NgmlError(f"POINTS gives {name} {worth!r}, which is no number of at least 0.")
    return {name: float(worth) for name, worth in points.items()}


def _served(exercise: Exercise, path: str, neighbours: Neighbours) -> Exercise:
    """A teacher's exercise, whose functions find the course's neighbours wherever they run."""
    served = copy(exercise)
    for part in "solution", "draw", "worked", "accepts":
        if function := getattr(exercise, part):
            function = neighbours.serving(function)
            if part != "accepts":  # An error in that one may be due to the learner's result.
                function = faults_of(path, exercise)(function)
            setattr(served, part, function)
    served.mistakes = {name: neighbours.serving(f) for name, f in exercise.mistakes.items()}
    return served


def _try_out(exercise: Exercise) -> None:
    """If the solution itself would not pass, then nobody could."""
    if exercise.count < 1:
        raise NgmlError("Its count must be at least 1.")
    try_out(exercise)
    for arguments in exercise.inputs:
        first, second = (exercise.solution(**deepcopy(arguments)) for _ in range(2))
        if not is_accepted(exercise, first, second, arguments):
            if exercise.accepts:
                raise NgmlError(f"accepts refuses the solution's own result for {arguments}.")
            raise NgmlError(
                f"The solution's result for {arguments} does not equal itself when it is found "
                "again. Return numbers, text or lists of them, without NaN; or give accepts."
            )
    if unused := exercise.inputs[0].keys() - exercise.parameters:
        raise NgmlError(f"draw gives {min(unused)}, but the solution has no such parameter.")
    compile(exercise.stub, "its stub", "exec")
