"""The files beside a course file, which it may import as a script would."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from types import ModuleType
from typing import Any


class Neighbours:
    """They are in reach only while the teacher's code runs.

    So a learner may have a ``helper.py`` too, and each of the two gets their own.
    """

    def __init__(self, course: str) -> None:
        self.folder = Path(course).resolve().parent
        self.directory = os.getcwd()
        importable = [*self.folder.glob("*.py"), *(p.parent for p in self.folder.glob("*/*.py"))]
        self.names = {path.stem for path in importable} - sys.modules.keys()
        self.modules: dict[str, ModuleType] = {}

    @contextmanager
    def in_reach(self) -> Iterator[None]:
        directory = os.getcwd()
        namesakes = self._take_out()
        sys.modules.update(self.modules)
        sys.path.insert(0, str(self.folder))
        os.chdir(self.directory)
        try:
            yield
        finally:
            os.chdir(directory)
            sys.path.remove(str(self.folder))
            self.modules = self._take_out()
            sys.modules.update(namesakes)

    def _take_out(self) -> dict[str, ModuleType]:
        """Make Python forget the modules that have a neighbour's name, and return them."""
        found = [name for name in list(sys.modules) if name.partition(".")[0] in self.names]
        return {name: sys.modules.pop(name) for name in found}

    def serving(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """One of the teacher's functions, which may import a neighbour only once it is called."""

        @wraps(function)
        def served(*arguments: Any, **keywords: Any) -> Any:
            with self.in_reach():
                return function(*arguments, **keywords)

        return served
