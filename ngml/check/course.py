"""A course: its exercises, and the file in which a teacher lists them."""

import inspect
import re
import runpy
import sys
import textwrap
import traceback
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

from ngml._typeset.board import numbers_in
from ngml.check._values import plain
from ngml.errors import NgmlError

Function = Callable[..., Any]
Arguments = dict[str, Any]
MAX_DRAWS = 10_000


@dataclass(eq=False)
class Exercise:
    """A function for learners to write, and how to check it.

    :param name: what the starter calls the function.
    :param solution: a right one. Its docstring, and the parameters that ``draw`` gives, become the
        starter's stub. Numbers must agree with it to five digits, or to six decimal places.
    :param draw: from a ``random.Random`` to a dict of arguments, or to None to draw again.
    :param mistakes: from the name of each classic mistake to a function that makes it.
    :param count: how many inputs to try. The smallest go first.
    :param worked: from the arguments to a worked solution, to show with a failing input.

    >>> from ngml import check
    >>> def draw(random):
    ...     return {"a": random.randint(3, 9)}
    >>> double = check.Exercise("double", lambda a: 2 * a, draw, {"it is squared": lambda a: a * a})
    >>> print(check.exercise(double, lambda a: a**2))  # doctest: +ELLIPSIS
    double is not right yet. The smallest input that fails:
      a = 3
    ...
      it is squared.
    """

    name: str
    solution: Function
    draw: Function
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    count: int = 32
    worked: Function | None = None

    @cached_property
    def inputs(self) -> list[Arguments]:
        """The arguments to try: the same each time, with the smallest and simplest first."""

        def size(arguments: Arguments) -> Any:
            numbers = [a for a in numbers_in(plain(arguments.values())) if isinstance(a, float)]
            return len(numbers), sum(abs(a) + 9 * (a <= 0 or a % 1) for a in numbers)

        random = Random(0)
        return sorted([drawn(self.draw, random) for _ in range(self.count)], key=size)

    @cached_property
    def parameters(self) -> list[str]:
        """The solution's parameters that ``draw`` gives a value."""
        return [p for p in inspect.signature(self.solution).parameters if p in self.inputs[0]]

    @cached_property
    def stub(self) -> str:
        """The function as the starter has it."""
        text = re.sub(r'\\|"(?="")', r"\\\g<0>", inspect.getdoc(self.solution) or self.name)
        body = f'"""{text}\n"""\nraise NotImplementedError'
        return f"def {self.name}({', '.join(self.parameters)}):\n{textwrap.indent(body, '    ')}"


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


def listed(path: str | None, key: str, built_in: dict[str, Any]) -> dict[str, Any]:
    """The EXERCISES or TOPICS of a course file, by name. A teacher's own are tried out."""
    if path is None:
        return built_in
    found, kind, where = {}, type(next(iter(built_in.values()))), ""
    try:
        with redirect_stdout(sys.stderr):
            items = runpy.run_path(path).get(key)
            if not (items and isinstance(items, list | tuple)):
                raise NgmlError(f"It needs a list {key}, of names or {kind.__name__} objects.")
            for item in items:
                where = f", in {getattr(item, 'name', item)!r}"
                item = item if isinstance(item, kind) else _built_in(item, built_in)
                if item.name in found or not (item.name in built_in or item.name.isidentifier()):
                    raise NgmlError("A name must be a Python identifier, and be listed once.")
                found[item.name] = item
                for arguments in item.inputs if item is not built_in.get(item.name) else []:
                    _try_out(item, arguments)
    except (Exception, SystemExit) as error:
        lines = [
            n for f, n in traceback.walk_tb(error.__traceback__) if f.f_code.co_filename == path
        ]
        where += f", line {lines[-1]}" if lines else ""
        raise NgmlError(f"The course {path}{where}: {type(error).__name__}: {error}") from error
    return found


def _built_in(name: Any, table: dict[str, Any]) -> Any:
    if name not in table:
        raise NgmlError(f"ngml has only {', '.join(table)}.")
    return table[name]


def _try_out(item: Any, arguments: Arguments) -> None:
    if item.solution(**deepcopy(arguments)) is None:
        raise NgmlError("The solution returns None.")
    for mistake in item.mistakes.values():
        result_of(mistake, arguments)
    if worked := getattr(item, "worked", None):
        worked(**arguments)
