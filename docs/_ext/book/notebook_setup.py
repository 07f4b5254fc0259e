"""``%%source``, ``%%experiment`` and ``restore_source``, for a notebook's second cell.

A notebook holds on to what it has imported. So, unlike the page, it changes ngml's functions in
place. A *change* is (object, attribute, value).
"""

import __future__

import functools
import inspect
import pkgutil
import textwrap
from contextlib import contextmanager
from types import FunctionType

from IPython import get_ipython
from IPython.core.error import UsageError

from book.vetting import Unusable, straightened, vetted
from ngml import check, practice

BODY = ("__code__", "__defaults__", "__kwdefaults__")
ABSENT = object()
shell = get_ipython()
edits = {}  # the changes of each %%source cell, by its first line
undoing = []  # the changes that bring the book's source back


def use(changes):
    while undoing:
        owner, name, value = undoing.pop()
        delattr(owner, name) if value is ABSENT else setattr(owner, name, value)
    for owner, name, value in changes:
        is_body = isinstance(owner, FunctionType)
        old = getattr(owner, name) if is_body else vars(owner).get(name, ABSENT)
        undoing.append((owner, name, old))
        setattr(owner, name, value)


@contextmanager
def books_source():
    was_edited = bool(undoing)  # It is not, inside another of these.
    use([])
    try:
        yield
    finally:
        if was_edited:
            use([change for changes in edits.values() for change in changes])


def source(line, code):
    """The first line names a module or a class, and then what the cell must define."""
    place, *names = line.split()
    owner = pkgutil.resolve_name(place)
    try:
        with books_source():
            original = "".join(textwrap.dedent(inspect.getsource(vars(owner)[n])) for n in names)
            changes = list(changes_of(vetted(code, original), owner))
    except Unusable as error:
        raise UsageError(f"Nothing was changed. {error}") from None
    edits.pop(line.strip(), None)
    edits[line.strip()] = changes
    use([change for changes in edits.values() for change in changes])


def changes_of(code, owner):
    module, defined = inspect.getmodule(owner), {}
    flags = __future__.annotations.compiler_flag
    exec(compile(code, shell.compile.cache(code), "exec", flags), vars(module), defined)
    for name, new in defined.items():
        old = vars(owner).get(name)
        if owner is not module and (old or is_from(module, inspect.unwrap(new))):
            yield owner, name, new
        elif not is_from(module, old):
            yield module, name, new
        elif is_from(module, new) and not new.__closure__:
            yield from ((old, part, getattr(new, part)) for part in BODY)
        else:
            raise Unusable(f"In a notebook, {name} must be a plain def, with no decorator.")


def is_from(module, value):
    return isinstance(value, FunctionType) and value.__globals__ is vars(module)


def restore_source():
    """Undo every %%source cell."""
    edits.clear()
    use([])


def experiment(_, code):
    """Run the cell, and then leave the chapter's variables as they were."""
    names = shell.user_ns
    before = dict(names)
    try:
        shell.run_cell(code).raise_error()
    finally:
        for name in names.keys() - before.keys():
            del names[name]
        names.update(before)


def as_written(value):
    """An edited function that is handed to the tutor is marked as the reader wrote it."""
    if not any(owner is value for owner, _, _ in undoing) or not isinstance(value, FunctionType):
        return value
    added = {name: vars(owner)[name] for owner, name, _ in undoing if inspect.ismodule(owner)}
    copy = FunctionType(value.__code__, value.__globals__ | added, None, value.__defaults__)
    copy.__kwdefaults__ = value.__kwdefaults__
    return copy


def shield(owner, name):
    """Marks and problems come from the book's source, whatever has been edited."""
    function = getattr(owner, name)
    function = getattr(function, "unshielded", function)  # if this cell has run before

    @functools.wraps(function)
    def shielded(*args, **kwargs):
        args, kwargs = [*map(as_written, args)], {k: as_written(a) for k, a in kwargs.items()}
        with books_source():
            return function(*args, **kwargs)

    shielded.unshielded = function
    setattr(owner, name, shielded)


def straighten_cell(lines):
    return straightened("".join(lines)).splitlines(keepends=True)


shell.user_ns.get("restore_source", restore_source)()
shell.user_ns["restore_source"] = restore_source
shell.ast_node_interactivity = "all"  # Show the value of every line.
shell.input_transformers_post.append(straighten_cell)
shell.register_magic_function(source, "cell")
shell.register_magic_function(experiment, "cell")
shield(check, "exercise")
shield(practice, "problem")
shield(practice.Problem, "check")
