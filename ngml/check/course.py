"""A course: its exercises, and the file in which a teacher lists them."""

import inspect
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property, partial
from random import Random
from typing import Any

from ngml._typeset.board import numbers_in
from ngml.check import _examples
from ngml.check._neighbours import Neighbours
from ngml.check._values import Rounding, plain
from ngml.errors import NgmlError

Function = Callable[..., Any]
Arguments = dict[str, Any]
MAX_DRAWS = 10_000
EXAMPLES_IN_A_STUB = 3


@dataclass(eq=False)
class Exercise:
    """A function for learners to write, and how to check it.

    :param name: what the starter calls the function.
    :param solution: a right one. The starter's stub has its docstring, the parameters that ``draw``
        gives, and three of its results as doctests. A learner's result must have the same shape,
        and its numbers must agree to five digits: see :ref:`rounding`.
    :param draw: from a ``random.Random`` to a dict of arguments, or to None to draw again.
    :param mistakes: from the name of each classic mistake to a function that makes it.
    :param count: how many inputs to try. The smallest go first.
    :param worked: from the arguments to a worked solution, to show with a failing input.
    :param accepts: where several answers are right, a function from a result and the arguments to
        whether that result is one of them. If it raises an error, the result is wrong.

    >>> from ngml import check
    >>> def draw(random):
    ...     return {"a": random.randint(3, 9)}
    >>> double = check.Exercise("double", lambda a: 2 * a, draw, {"it is squared": lambda a: a * a})
    >>> print(check.exercise(double, lambda a: a**2))  # doctest: +ELLIPSIS
    double is not right yet. The smallest input that fails:
      a = 3
    ...
      it is squared.
    >>> more = check.Exercise("more", lambda a: a + 1, draw, accepts=lambda result, a: result > a)
    >>> check.exercise(more, lambda a: 2 * a)
    more is right on all 32 inputs.
    """

    name: str
    solution: Function
    draw: Function
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    count: int = 32
    worked: Function | None = None
    accepts: Function | None = None

    @cached_property
    def inputs(self) -> list[Arguments]:
        """The arguments to try: the same each time, with the smallest and simplest first."""
        return _smallest_first(self.draw, Random(0), self.count)

    @cached_property
    def parameters(self) -> list[str]:
        """The solution's parameters that ``draw`` gives a value."""
        return [p for p in inspect.signature(self.solution).parameters if p in self.inputs[0]]

    @cached_property
    def stub(self) -> str:
        """The function as the starter has it, with its doctests."""
        name = stub_name(self.name)
        described = inspect.unwrap(self.solution)
        if isinstance(described, partial):  # Its own docstring is about partial.
            described = described.func
        text = inspect.getdoc(described) or self.name
        if ">>>" in text and _examples.first_failure(text, {name: self.solution}):
            text = _examples.without_doctests(text)  # They need more than the starter has.
        if examples := _chosen_examples(self):
            text += "\n\n" + _examples.doctests(name, examples, self.accepts is None)
        elif ">>>" not in text:
            text += "\n\n" + _examples.NO_EXAMPLES
        return _examples.stub(name, self.parameters, text)

    @cached_property
    def _rounding(self) -> Rounding:
        return Rounding.of([plain(self.solution(**deepcopy(given))) for given in self.inputs])


def stub_name(exercise: str) -> str:
    """What the starter calls the function for the exercise of this name."""
    return exercise.replace(".", "_")


def _difficulty(a: float) -> float:
    """How hard a number is to work with by hand. A small, whole, positive one is the easiest."""
    if a <= 0:
        return abs(a) + 9
    return a + 9 * (a % 1)


def _smallest_first(draw: Function, random: Random, count: int) -> list[Arguments]:
    def size(arguments: Arguments) -> Any:
        numbers = [a for a in numbers_in(plain(arguments.values())) if isinstance(a, float)]
        return len(numbers), sum(map(_difficulty, numbers))

    return sorted([drawn(draw, random) for _ in range(count)], key=size)


def _chosen_examples(exercise: Exercise) -> list[_examples.Example]:
    """Small inputs, with different results if possible. Half the marking's inputs stay secret."""
    marked = {repr(plain(given)) for given in exercise.inputs}
    spare = len(marked) // 2
    drawn_anew = _smallest_first(exercise.draw, Random("examples"), 32)
    different = list[_examples.Example]()
    repeated = list[_examples.Example]()
    for key, given in {repr(plain(given)): given for given in drawn_anew}.items():
        if key in marked:
            if spare == 0:
                continue
            spare -= 1
        arguments = [given[p] for p in exercise.parameters]
        answer = exercise.solution(**deepcopy(given))
        example = _examples.written_out(arguments, answer, exercise._rounding.noise)
        if example and any(example.gives == other.gives for other in different):
            repeated.append(example)
        elif example:
            different.append(example)
        if len(different) == EXAMPLES_IN_A_STUB:
            break
    return (different + repeated)[:EXAMPLES_IN_A_STUB]


def drawn(draw: Function, random: Random) -> Any:
    """The first draw that is not None."""
    for _ in range(MAX_DRAWS):
        if (given := draw(random)) is not None:
            return given
    raise NgmlError(f"draw gave None {MAX_DRAWS:,} times running.", fix="let it accept more")


def result_of(mistake: Function, arguments: Arguments) -> Any:
    """What a mistake gives, or None where it has no result, as with a division by 0."""
    with suppress(ArithmeticError, ValueError, IndexError):
        return mistake(**deepcopy(arguments))
    return None


class CourseError(NgmlError):
    """A fault in a course file."""


@contextmanager
def faults_of(path: str, item: Any = None) -> Iterator[None]:
    """Whatever goes wrong in here is a fault of the course file, or of this item of it."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except CourseError:
        raise
    except (Exception, SystemExit) as error:
        where = f"The course {path}"
        if item is not None:
            where += f", in {getattr(item, 'name', item)!r}"
        calls = traceback.walk_tb(error.__traceback__)
        if lines := [line for frame, line in calls if frame.f_code.co_filename == path]:
            where += f", line {lines[-1]}"
        raise CourseError(f"{where}: {type(error).__name__}: {error}") from error


def listed(path: str | None, key: str, built_in: dict[str, Any]) -> dict[str, Any]:
    """The TOPICS of a course file, or another such list, by name. A teacher's own are tried out."""
    if path is None:
        return built_in
    neighbours = Neighbours(path)
    with faults_of(path), neighbours.in_reach():
        items = runpy.run_path(path).get(key)
        found = by_name(path, key, items, built_in, type(next(iter(built_in.values()))))
        for name, item in found.items():
            if item is not built_in.get(name):
                with faults_of(path, item):
                    try_out(item)
    sys.modules.update(neighbours.modules)  # No learner's code runs here, so they may stay.
    return found


def by_name(
    path: str, key: str, items: Any, built_in: dict[str, Any], kind: type
) -> dict[str, Any]:
    """A course's list as a dict. Each item is the name of one of ngml's, or is of this kind."""
    if not (items and isinstance(items, list | tuple)):
        raise NgmlError(f"It needs a list {key}, of names or {kind.__name__} objects.")
    found: dict[str, Any] = {}
    for item in items:
        with faults_of(path, item):
            if not isinstance(item, kind) and item not in built_in:
                raise NgmlError(f"ngml has only {', '.join(built_in)}.")
            chosen: Any = item if isinstance(item, kind) else built_in[item]
            if chosen.name in found or not (chosen.name in built_in or chosen.name.isidentifier()):
                raise NgmlError("A name must be a Python identifier, and be listed once.")
            found[chosen.name] = chosen
    return found


def try_out(item: Any) -> None:
    """Run each function of an exercise or a topic on each of its inputs."""
    for arguments in item.inputs:
        if item.solution(**deepcopy(arguments)) is None:
            raise NgmlError("The solution returns None.")
        for mistake in item.mistakes.values():
            result_of(mistake, arguments)
        if worked := getattr(item, "worked", None):
            worked(**arguments)
