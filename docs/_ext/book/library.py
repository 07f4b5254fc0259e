"""ngml with the reader's edits: their text takes its place in the files, which are imported afresh.

That is just what happens in a clone. An *edit* has a ``module``, the ``names`` of the definitions
that one box quotes from it, their ``original`` text, and the ``code`` that stands for them. No file
is written.
"""

import ast
import importlib
import linecache
import sys
import textwrap
import traceback
from functools import lru_cache
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path
from types import FunctionType, ModuleType

from book.vetting import Unusable, definitions, vetted

UNEDITED = ("ngml.check", "ngml.practice")  # Marks and problems keep to the book's formulas.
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
    sys.modules.update({n: m for n, m in ORIGINAL.items() if not edits or n.startswith(UNEDITED)})
    for edit in edits:
        path = ORIGINAL[edit["module"]].__file__
        edited[path] = _spliced(edited.get(path) or read(path), edit)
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
        return _compiled(edited.get(self.path) or read(self.path), self.path)


@lru_cache(maxsize=300)
def _compiled(source, path):
    return compile(source, path, "exec")


def read(path):
    return Path(path).read_text(encoding="utf-8")


def definition(source, name):
    """The node of a function, a class or a method, by a name such as ``Scaler.transform``."""
    node = ast.parse(source)
    for part in name.split("."):
        node = definitions(node)[part]
    return node


def _spliced(source, edit):
    """The code goes after the definitions that it replaces.

    Two boxes may quote one function, so a box leaves out those that it has not changed. A method's
    imports must be the module's too.
    """
    try:
        code = vetted(edit["code"], edit["original"])
    except Unusable as error:
        raise Unusable(f"Your edit to {', '.join(edit['names'])} is not in use. {error}") from None
    tree = ast.parse(code)
    lines = code.split("\n")
    unchanged = set(map(ast.dump, ast.parse(edit["original"]).body))
    for node in definitions(tree).values():
        if ast.dump(node) in unchanged:
            first = min(part.lineno for part in [node, *node.decorator_list])
            lines[first - 1 : node.end_lineno] = [""] * (node.end_lineno - first + 1)
    last = max((definition(source, name) for name in edit["names"]), key=lambda node: node.lineno)
    whole = source.split("\n")
    whole.insert(last.end_lineno, textwrap.indent("\n".join(lines), " " * last.col_offset))
    imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    return "\n".join([*whole, *map(ast.unparse, imports), ""])


def where(error):
    """The last line of an edited file that led to the error, if any did."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in edited]
    return "".join(f"in {frame.name}, at: {frame.line}\n" for frame in frames[-1:])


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
