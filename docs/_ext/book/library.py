"""ngml with the reader's edits: their text takes its place in the files, which are imported afresh.

That is just what happens in a clone. An *edit* has a ``module``, the ``names`` of the definitions
that one box quotes from it, and the ``code`` that stands for them. No file is written.
"""

import ast
import doctest
import importlib
import linecache
import re
import sys
import textwrap
import warnings
from functools import lru_cache
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path
from types import FunctionType, ModuleType

DEFINITIONS = ast.FunctionDef | ast.ClassDef
edited = {}  # from a file's path to the text that is in use


def _modules():
    return {name: module for name, module in sys.modules.items() if name.split(".")[0] == "ngml"}


def _import_all():
    package = importlib.import_module("ngml")
    for name in package.__all__:
        getattr(package, name)
    return _modules()


ORIGINAL = _import_all()


def use(edits):
    """From now on, ``import ngml`` gives the library with these edits. With none, the original."""
    for path in edited:
        linecache.cache.pop(path, None)
    edited.clear()
    if sys.modules.get("ngml") is ORIGINAL["ngml"]:  # It may have imported more since.
        ORIGINAL.update(_modules())
    for name in _modules():
        del sys.modules[name]
    # The tutor stays as it was, so that it still marks against the right formulas.
    sys.modules.update({n: m for n, m in ORIGINAL.items() if not edits or "ngml.check" in n})
    for edit in edits:
        path = ORIGINAL[edit["module"]].__file__
        edited[path] = _spliced(edited.get(path) or _read(path), edit["names"], edit["code"])
        linecache.cache[path] = (0, None, edited[path].splitlines(keepends=True), path)
    sys.meta_path.insert(0, _Finder)
    try:
        _import_all()
    finally:
        sys.meta_path.remove(_Finder)


class _Finder:
    @staticmethod
    def find_spec(name, path, target=None):
        spec = PathFinder.find_spec(name, path) if name.startswith("ngml.") else None
        if spec:
            spec.loader = _Loader(name, spec.origin)
        return spec


class _Loader(SourceFileLoader):
    def get_code(self, name):
        return _compiled(edited.get(self.path) or _read(self.path), self.path)


@lru_cache(maxsize=300)
def _compiled(source, path):
    return compile(source, path, "exec")


def _read(path):
    return Path(path).read_text(encoding="utf-8")


def definition(source, name):
    """The node of a function, a class or a method, by a name such as ``Scaler.transform``."""
    node = ast.parse(source)
    for part in name.split("."):
        node = [n for n in node.body if isinstance(n, DEFINITIONS) and n.name == part][-1]
    return node


def _spliced(source, names, code):
    """The code goes where the last definition was. A method's imports must be the module's too."""
    imports = [
        n for n in ast.parse(code, "<box>").body if isinstance(n, ast.Import | ast.ImportFrom)
    ]
    lines, nodes = source.splitlines(), [definition(source, name) for name in names]
    for k, node in enumerate(sorted(nodes, key=lambda node: -node.lineno)):
        first = min(part.lineno for part in [node, *node.decorator_list])
        new = [] if k else [textwrap.indent(code, " " * node.col_offset)]
        lines[first - 1 : node.end_lineno] = new
    return "\n".join([*lines, *map(ast.unparse, imports), ""])


def doctests(edit):
    """Run the original docstrings' examples on the code in use: how many, and those that fail."""
    source, runner = _read(ORIGINAL[edit["module"]].__file__), _Runner()
    nodes = [part for name in edit["names"] for part in ast.walk(definition(source, name))]
    for node in filter(lambda node: isinstance(node, DEFINITIONS), nodes):
        names, text = dict(vars(sys.modules[edit["module"]])), ast.get_docstring(node) or ""
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            runner.run(doctest.DocTestParser().get_doctest(text, names, node.name, None, 0))
    return {"count": runner.count, "failures": runner.found}


class _Runner(doctest.DocTestRunner):
    """It counts the examples that have a result, and keeps one error for each docstring."""

    def __init__(self):
        super().__init__(verbose=False)
        self.count, self.found, self.has_raised = 0, [], set()

    def report_start(self, out, test, example):
        self.count += bool(example.want)

    def report_failure(self, out, test, example, got, raises=False):
        if test.name not in self.has_raised:
            wanted = {"source": example.source, "want": example.want}
            self.found.append({"name": test.name, **wanted, "got": got, "raises": raises})

    def report_unexpected_exception(self, out, test, example, exc_info):
        error = re.sub(r": $", "", f"{exc_info[0].__name__}: {exc_info[1]}")
        self.report_failure(out, test, example, error, raises=True)
        self.has_raised.add(test.name)


def snapshot():
    """What an example could change in the library: the names in its modules and classes."""
    owners = list(_modules().values())
    values = [value for module in owners for value in vars(module).values()]
    owners += {v for v in values if isinstance(v, type) and v.__module__.startswith("ngml")}
    names = [(owner, dict(vars(owner))) for owner in owners]
    functions = {f for _, held in names for f in held.values() if isinstance(f, FunctionType)}
    return names, [(f, f.__code__) for f in functions]


def restore(state):
    names, bodies = state
    for owner, held in names:
        now = dict(vars(owner))
        for name in now.keys() - held.keys():
            if not name.startswith("__") and not isinstance(now[name], ModuleType):
                delattr(owner, name)
        for name, value in held.items():
            if now.get(name, owner) is not value:
                setattr(owner, name, value)
    for function, code in bodies:
        function.__code__ = code
