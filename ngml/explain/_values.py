"""A running function's variables: kept as they are now, and written briefly.

Looking must not change the call. So nothing here runs a method that the caller wrote, not even
``__repr__``: a value is known by its type, and an object is read from its own storage.
"""

import re
import reprlib
from collections import deque
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from numbers import Number
from types import BuiltinFunctionType, FrameType, FunctionType, MemberDescriptorType, ModuleType
from typing import Any

from ngml._base.arithmetic import exact_bits
from ngml._base.formatting import cells, number_text
from ngml._typeset import notation
from ngml.explain._scope import is_ngml
from ngml.linalg import Matrix, Vector

UNCHANGING = (int, bool, float, complex, Fraction, Decimal, str, type(None), Matrix, Vector)
CONTAINERS: tuple[Any, ...] = (list, tuple, set, dict, frozenset, deque)
CODE = (ModuleType, type, FunctionType, BuiltinFunctionType)
# The full names of other classes whose own repr is safe to call. The first kind never change.
CONSTANT = r"(datetime|pathlib|re|ngml\.linalg\.letters)\..*|builtins\.(range|bytes)"
TRUSTED = rf"{CONSTANT}|(numpy|pandas)\..*"

LARGE = 500  # entries, in a matrix, a text or a number
MAX_LARGE_ENTRIES = 500_000  # in all the large values that one trace holds


class Text(str):
    """How a value looked, in place of a copy: a model, say, or an array."""


def variables_of(frame: FrameType) -> dict[str, Any]:
    """Its own, the global data that it names, and what ``self`` holds besides its settings."""
    code = frame.f_code
    is_ours = is_ngml(frame)
    own = {} if code.co_name == "<module>" else frame.f_locals
    found = {name: own[name] for name in [*code.co_varnames, *own] if name in own}
    for name in filter(frame.f_globals.__contains__, code.co_names):
        value = frame.f_globals[name]
        if not (issubclass(type(value), CODE) or (is_ours and callable(value))):
            found.setdefault(name, value)
    owner = found.get("self")
    for name, value in attributes_of(owner).items():
        if name not in _fields(owner) and not issubclass(type(owner), Matrix):
            found[f"self.{name}"] = value
    # ngml's private names are left out. Of the caller's, only _ and the likes of __name__ are.
    private = r"\b_" if is_ours else r"^_$|\b__"
    return {name: value for name, value in found.items() if not re.search(private, name)}


class Keeper:
    """Keeps the values of one trace. It holds only so many large ones, and then keeps text."""

    def __init__(self) -> None:
        self.large: dict[int, Any] = {}  # by id
        self.large_entries = 0

    def kept(self, value: Any, room: int = 1000) -> Any:
        """A copy that later changes cannot reach. ``...`` stands for what there is no room for."""
        kind = type(value)
        if kind in UNCHANGING:
            return value if self._can_hold(value) else Text(brief(value))
        if is_array(value) and value.dtype.hasobject:  # Its repr would call that of each object.
            return Text(f"array({brief(self.kept(value.tolist(), room))})"[:300])
        if is_trusted(kind):
            with suppress(Exception):  # It may be only half made.
                return value if issubclass(kind, Number) else Text(repr(value)[:300])
        if issubclass(kind, tuple) and hasattr(kind, "_fields"):
            return self._described(value, dict(zip(kind._fields, tuple.__iter__(value))), room)
        if base := next(filter(kind.__mro__.__contains__, CONTAINERS), None):
            return self._copy(value, base, room)
        held = attributes_of(value)
        if kind.__module__.startswith("ngml.") and _fields(value):
            settings = [name for name, field in _fields(value).items() if field.repr]
            held = {name: held[name] for name in settings if name in held}
        return self._described(value, held, room)

    def _can_hold(self, value: Any) -> bool:
        size = _entries_in(value)
        if size <= LARGE or id(value) in self.large:
            return True
        if self.large_entries >= MAX_LARGE_ENTRIES:
            return False
        self.large[id(value)] = value
        self.large_entries += size
        return True

    def _copy(self, value: Any, base: Any, room: int) -> Any:
        """Copy the start of a container, by the methods of the built-in class that is its base."""
        everything = dict.items(value) if base is dict else base.__iter__(value)
        items = list(islice(everything, min(100, room)))
        share = room // max(len(items), 2)
        rest = [...] if len(items) < base.__len__(value) else []
        if base is dict:
            pairs = {self.kept(key, share): self.kept(item, share) for key, item in items}
            return pairs | dict(zip(rest, rest))
        return base([self.kept(item, share) for item in items] + rest)

    def _described(self, value: Any, held: dict[str, Any], room: int) -> Text:
        """An object as the name of its class, with these attributes."""
        if callable(value) and not _fields(value):
            return Text("<function>")
        share = room // max(len(held), 4)
        kind = type(value).__name__
        parts = [
            f"{name}={brief(self.kept(attribute, share))}"
            for name, attribute in islice(held.items(), room)
            if not name.startswith("__")
        ]
        text = f"{kind}({', '.join(parts)})" if parts else f"<{kind}>"
        return Text(text[:300])


def kept(value: Any) -> Any:
    """A copy of a single value, as a trace would keep it."""
    return Keeper().kept(value)


def _entries_in(value: Any) -> int:
    """The size of a matrix; or of a text or a long number, as entries that take as much memory."""
    if isinstance(value, Matrix):
        return value.shape[0] * value.shape[1] if is_made(value) else 0
    return len(value) // 32 if isinstance(value, str) else exact_bits(value) // 256


def is_made(matrix: Matrix) -> bool:
    """A matrix has no entries until its ``__init__`` has run."""
    return "rows" in vars(matrix) or "entries" in vars(matrix)


def is_trusted(kind: type) -> bool:
    return bool(re.fullmatch(TRUSTED, f"{kind.__module__}.{kind.__name__}"))


def is_constant(kind: type) -> bool:
    """Is it a trusted class whose values never change, such as a date or one of NumPy's numbers?"""
    if kind.__module__ == "numpy":
        return issubclass(kind, Number) or kind.__name__ in ("bool", "bool_", "str_")
    return bool(re.fullmatch(CONSTANT, f"{kind.__module__}.{kind.__name__}"))


def is_array(value: Any) -> bool:
    """Is it NumPy's array, and not a subclass that the caller wrote?"""
    return type(value).__module__ == "numpy" and type(value).__name__ in ("ndarray", "matrix")


def message(error: BaseException) -> Text:
    """An exception in flight, from its arguments: its own ``__str__`` is not asked."""
    words = [a if type(a) is str else brief(kept(a)) for a in error.args]
    return Text(f"{type(error).__name__}: {', '.join(words)}"[:1000])


def attributes_of(owner: Any) -> dict[str, Any]:
    """What an object stores: in its ``__dict__``, and in the slots of each of its classes."""
    found = {}
    with suppress(AttributeError):
        found.update(object.__getattribute__(owner, "__dict__"))
    for kind in type(owner).__mro__:
        if "__slots__" not in vars(kind):
            continue
        for name, slot in vars(kind).items():
            if type(slot) is MemberDescriptorType:
                with suppress(AttributeError):  # It has not been set yet.
                    found[name] = slot.__get__(owner)
    return found


def _fields(value: Any) -> Any:
    return getattr(type(value), "__dataclass_fields__", {})


def display(value: Any) -> object:
    """A matrix, or equally long lists or tuples, as its size and cells. Anything else as text."""
    rows = getattr(value, "rows", value)
    if not _is_table(rows):
        return brief(value)
    kind = f"{len(rows)}×{len(rows[0])} {type(value).__name__}"
    return {"kind": kind, "cells": cells(rows, brief, most=8)}


def _is_table(value: Any) -> bool:
    if type(value) not in (list, tuple) or set(map(type, value)) != {type(value)}:
        return False
    return all(0 < len(row) == len(value[0]) and row[-1] is not ... for row in value)


class Brief(reprlib.Repr):
    """Python's own brief repr, with fractions as 7/4 and floats to six digits."""

    def repr1(self, x: Any, level: int) -> str:
        if isinstance(x, Matrix):
            return f"{type(x).__name__}({self.repr1(x[:9].tolist(), level)})"
        if isinstance(x, float):
            return repr(float(number_text(x)))
        if type(x) in (int, Fraction):
            return notation.number(x)
        return x if isinstance(x, Text) else super().repr1(x, level)

    def repr_ellipsis(self, *_: object) -> str:
        return "..."


_writer = Brief()
_writer.maxlist = _writer.maxtuple = _writer.maxdict = _writer.maxset = 8
_writer.maxlevel = 3
_writer.maxstring = 80
_writer.maxother = 300
brief = _writer.repr
