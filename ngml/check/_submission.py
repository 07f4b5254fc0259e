"""Running a learner's file, and noting each function that it defines or hands to the tutor."""

import __future__

import ast
import inspect
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from ngml import check
from ngml.check import _files
from ngml.check._files import Statement
from ngml.check._templates import has_calculation

MODULE = "submission"
LAZY_HINTS = __future__.annotations.compiler_flag
# It announces a task. If an earlier process ended or stuck in that task, it returns what happened.
Begin = Callable[[str], dict[str, str] | None]


@dataclass(eq=False)
class Definition:
    """A name, and what one statement made of it."""

    name: str
    value: Any
    position: int  # of the statement in the file
    statement: Statement
    error: str = ""  # why its def could not be run
    replaced_by: "Definition | None" = None  # a later function of the same name


@dataclass
class Handed:
    """A call of ``check.exercise``."""

    exercise: str
    function: Any
    strict: bool
    position: int


class Submission:
    """A statement that fails is passed over, and so is one in which an earlier process stuck."""

    def __init__(self, path: str, begin: Begin) -> None:
        module = sys.modules.setdefault(MODULE, ModuleType(MODULE))
        self.names = vars(module)
        self.names.update(__file__=path, display=print)
        self.notes: list[str] = []
        self.definitions: list[Definition] = []
        self.handed: list[Handed] = []
        self.statements: list[Statement] = []
        self._latest: dict[str, Definition] = {}
        self._position = 0
        try:
            self.statements = list(_files.statements(path))
        except (OSError, SyntaxError, ValueError, LookupError, TypeError, AttributeError) as error:
            why = f"It cannot be read ({error}). Save it as UTF-8 Python, or as a notebook."
            self.notes.append(why)
        self.sources = {
            (statement.place, _first_line(node)): (node, statement)
            for statement in self.statements
            if isinstance(statement.node, ast.stmt)
            for node in ast.walk(statement.node)
            if isinstance(node, ast.FunctionDef | ast.Lambda) and _is_first(node, statement)
        }
        vars(check)["exercise"] = self._hand
        for position, statement in enumerate(self.statements):
            self._position = position
            where = f"Line {statement.line}"
            if statement.place != path:
                where += f" of {statement.place}"
            if mishap := begin(where):
                self.notes.append(f"{where} {mishap['why']}")
            else:
                self._run(statement, where)

    def _hand(self, name: Any, function: Any, strict: bool = False) -> check.Verdict:
        self.handed.append(Handed(getattr(name, "name", name), function, strict, self._position))
        return check.Verdict(True, "It is marked once the file has run.")

    def _run(self, statement: Statement, where: str) -> None:
        before = dict(self.names)
        try:
            if isinstance(statement.node, Exception):
                raise statement.node
            _execute(statement.node, statement.place, self.names)
        except (Exception, SystemExit) as error:
            note = f"{where} fails: {traceback.format_exception_only(error)[-1].strip()}"
            self.notes.append(note)
            if statement.defines and not self._has_code_for(statement.defines):
                self._note(Definition(statement.defines, None, self._position, statement, note))
            return
        finally:
            for name, value in list(self.names.items()):
                if name not in before or before[name] is not value:
                    self._note(Definition(name, value, self._position, statement))
        _import_numpy_as_it_will(statement.node, statement.place)

    def _has_code_for(self, name: str) -> bool:
        """If so, a def that fails leaves that code in use, as it does in Jupyter."""
        source = self.source_of(self.names.get(name))
        return bool(source and has_calculation(source[0]))

    def _note(self, definition: Definition) -> None:
        """A function is not replaced by its own result, as in ``cost = cost(X, y, theta)``."""
        earlier = self._latest.get(definition.name)
        is_function = callable(definition.value) or bool(definition.error)
        if earlier and callable(earlier.value) and not is_function:
            return
        if earlier:
            earlier.replaced_by = definition
        self._latest[definition.name] = definition
        self.definitions.append(definition)

    def source_of(self, function: Any) -> tuple[ast.FunctionDef | ast.Lambda, Statement] | None:
        """The function's def and the statement that has it, if it is written in this file."""
        code = getattr(undecorated(function), "__code__", None)
        return self.sources.get((code.co_filename, code.co_firstlineno)) if code else None


def undecorated(function: Any) -> Any:
    """The function inside a decorator, a ``numpy.vectorize`` or a method."""
    if not callable(function):
        return function
    function = getattr(function, "pyfunc", function)
    return inspect.unwrap(getattr(function, "__func__", function))


def _first_line(node: ast.FunctionDef | ast.Lambda) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])


def _is_first(node: ast.FunctionDef | ast.Lambda, statement: Statement) -> bool:
    """A function is known by its first line, so a lambda inside another must not take its place."""
    return isinstance(node, ast.FunctionDef) or not statement.defines


def _execute(node: ast.stmt, place: str, names: dict[str, Any]) -> None:
    exec(compile(ast.Module([node], []), place, "exec", LAZY_HINTS), names)


def _import_numpy_as_it_will(statement: ast.stmt, place: str) -> None:
    """Arrays are tried only once NumPy is loaded, and a function may import it inside itself."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Import | ast.ImportFrom) and "numpy" in ast.unparse(node).split():
            with suppress(ImportError):
                _execute(node, place, {})
