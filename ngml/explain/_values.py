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
from types import FrameType, ModuleType
from typing import Any

from ngml._base.formatting import cells, number_text
from ngml._typeset import notation
from ngml.linalg import Matrix, Vector

UNCHANGING = (int, bool, float, complex, Fraction, Decimal, str, type(None), Matrix, Vector)
CONTAINERS: tuple[Any, ...] = (list, tuple, set, dict, frozenset, deque)
TRUSTED = r"(numpy|pandas|datetime|pathlib|re|ngml\.linalg\.l)\w*\b.*|builtins\.(range|bytes)"


class Text(str):
    """How a value looked, in place of a copy: a model, say, or an array."""


def variables_of(frame: FrameType) -> dict[str, Any]:
    """Its own, the global data that it names, and what ``self`` holds besides its settings."""
    code = frame.f_code
    own = {} if code.co_name == "<module>" else frame.f_locals
    found = {name: own[name] for name in [*code.co_varnames, *own] if name in own}
    for name in filter(frame.f_globals.__contains__, code.co_names):
        if not (callable(value := frame.f_globals[name]) or type(value) is ModuleType):
            found.setdefault(name, value)
    owner = found.get("self")
    for name, value in _attributes(owner).items():
        if name not in _fields(owner) and not issubclass(type(owner), Matrix):
            found[f"self.{name}"] = value
    return {name: kept(a) for name, a in found.items() if not re.search(r"\b_", name)}


def kept(value: Any, room: int = 1000) -> Any:
    """A copy that later changes cannot reach. ``...`` stands for what there is no room for."""
    kind, held = type(value), _attributes(value)
    if kind in UNCHANGING:
        return value
    if re.fullmatch(TRUSTED, f"{kind.__module__}.{kind.__name__}"):
        with suppress(Exception):  # It may be only half made.
            return value if issubclass(kind, Number) else Text(repr(value)[:300])
    if hasattr(kind, "_fields") and issubclass(kind, tuple):
        held = dict(zip(type(value)._fields, tuple.__iter__(value)))
    elif base := next(filter(kind.__mro__.__contains__, CONTAINERS), None):
        items = list(islice(base.__iter__(value), min(100, room)))
        share, rest = room // max(len(items), 2), [...] * (len(items) < base.__len__(value))
        if base is dict:
            pairs = {kept(key, share): kept(dict.get(value, key), share) for key in items}
            return pairs | dict(zip(rest, rest))
        return base([kept(item, share) for item in items] + rest)
    elif kind.__module__.startswith("ngml.") and _fields(value):
        held = {name: held[name] for name, f in _fields(value).items() if f.repr and name in held}
    share = room // max(len(held), 4)
    parts = [f"{k}={brief(kept(a, share))}" for k, a in islice(held.items(), room) if k[:2] != "__"]
    text = f"{kind.__name__}({', '.join(parts)})" if parts else f"<{kind.__name__}>"
    return Text("<function>" if callable(value) and not _fields(value) else text[:300])


def message(error: BaseException) -> Text:
    """An exception in flight, from its arguments: its own ``__str__`` is not asked."""
    words = [a if type(a) is str else brief(kept(a)) for a in error.args]
    return Text(f"{type(error).__name__}: {', '.join(words)}"[:1000])


def _attributes(owner: Any) -> Any:
    """What an object stores, in its ``__dict__`` or else in its slots."""
    with suppress(AttributeError):
        return object.__getattribute__(owner, "__dict__")
    found = {}
    for name in getattr(type(owner), "__slots__", ()):
        with suppress(AttributeError):  # It has not been set yet.
            found[name] = object.__getattribute__(owner, name)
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
_writer.maxlevel, _writer.maxstring, _writer.maxother = 3, 80, 300
brief = _writer.repr
