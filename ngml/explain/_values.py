"""A running function's variables: kept as they are now, and written briefly."""

import re
import reprlib
from fractions import Fraction
from inspect import isclass, ismodule, isroutine
from itertools import islice
from numbers import Number
from types import EllipsisType, FrameType
from typing import Any

from ngml._base import formatting
from ngml._typeset import notation
from ngml.linalg import Matrix


def variables_of(frame: FrameType) -> dict[str, Any]:
    """Its own, the global data that it names, and what ``self`` holds besides its settings."""
    code = frame.f_code
    own = {} if code.co_name == "<module>" else frame.f_locals
    found = {name: own[name] for name in [*code.co_varnames, *own] if name in own}
    for name in filter(frame.f_globals.__contains__, code.co_names):
        value = frame.f_globals[name]
        if not (ismodule(value) or isclass(value) or isroutine(value)):
            found.setdefault(name, value)
    owner = found.get("self")
    settings = getattr(type(owner), "__dataclass_fields__", ())
    for name, value in getattr(owner, "__dict__", {}).items():
        if name not in settings and not isinstance(owner, Matrix):
            found[f"self.{name}"] = value
    return {name: kept(value) for name, value in found.items() if not re.search(r"\b_", name)}


def kept(value: Any, room: int = 1000) -> Any:
    """A copy that later changes cannot reach. ``...`` stands for what there is no room for."""
    if isinstance(value, Number | str | Matrix | EllipsisType | None):
        return value
    if type(value) not in (list, tuple, set, dict):
        return Text(brief(value))
    items = list(islice(value, min(room, 100)))
    share = room // max(len(items), 2)
    items += [...] * (len(items) < len(value))
    if type(value) is dict:
        return {key: kept(value.get(key, ...), share) for key in items}
    return type(value)(kept(item, share) for item in items)


class Text(str):
    """How a value looked, in place of a copy: a model, say, or an array."""


class Brief(reprlib.Repr):
    """Python's own brief repr, with fractions as 7/4 and floats to six digits."""

    def repr1(self, x: Any, level: int) -> str:
        if isinstance(x, Matrix):
            return f"{type(x).__name__}({self.repr1(x[:9].tolist(), level)})"
        if isinstance(x, float):
            return repr(float(formatting.number_text(x)))
        if type(x) in (int, Fraction):
            return notation.number(x)
        if isinstance(x, Text) or x is ...:
            return "..." if x is ... else x
        return super().repr1(x, level)

    def repr_instance(self, x: object, level: int) -> str:
        return re.sub(r" at 0x\w+(?=>)|[\w.]+\.<locals>\.", "", super().repr_instance(x, level))


_writer = Brief()
_writer.maxlist = _writer.maxtuple = _writer.maxdict = _writer.maxset = 8
_writer.maxlevel, _writer.maxstring, _writer.maxother = 3, 80, 300
brief = _writer.repr
