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

from ngml._base import formatting
from ngml._base.arithmetic import exact_bits
from ngml._checks import Theta
from ngml._typeset import notation
from ngml.linalg import Matrix, Vector

UNCHANGING = (int, bool, float, complex, Fraction, Decimal, str, type(None), type(...))
CONTAINERS: tuple[Any, ...] = (list, tuple, set, dict, frozenset, deque)
TRUSTED = r"(numpy|pandas|datetime|pathlib|re|ngml\.linalg)\b.*|builtins\.(range|bytes)"  # to print
CODE = (ModuleType, type, FunctionType, BuiltinFunctionType)


class Text(str):
    """How a value looked, in place of a copy: a model, say, or an array."""

    parts: dict[str, Any]  # an object's attributes, each under ".name"

    def __new__(cls, text: str, parts: dict[str, Any] | None = None) -> "Text":
        self = super().__new__(cls, text)
        self.parts = parts or {}
        return self


class Keeper:
    """Takes the values of one trace. It holds only so many large ones, and then keeps text."""

    def __init__(self) -> None:
        self.large: dict[int, Any] = {}  # by id
        self.room = 500_000  # entries

    def variables_of(self, frame: FrameType) -> dict[str, Any]:
        """Its own, the global data that it names, and what ``self`` holds besides its settings."""
        code = frame.f_code
        own = {} if code.co_name == "<module>" else frame.f_locals
        found = {name: own[name] for name in [*code.co_varnames, *own] if name in own}
        for name in filter(frame.f_globals.__contains__, code.co_names):
            if not issubclass(type(frame.f_globals[name]), CODE):
                found.setdefault(name, frame.f_globals[name])
        owner = found.get("self")
        for name, value in attributes(owner).items():
            if name not in _fields(owner) and not issubclass(type(owner), Matrix):
                found[f"self.{name}"] = value
        return {name: self.kept(a) for name, a in found.items() if not re.search(r"\b_", name)}

    def kept(self, value: Any, room: int = 1000) -> Any:
        """A copy that later changes cannot reach. ``...`` stands for what there is no room for."""
        kind = type(value)
        if kind is Theta:
            return self.kept(tuple(value), room)
        if kind in (*UNCHANGING, Matrix, Vector) or (
            _is_trusted(kind) and issubclass(kind, Number)
        ):
            return value if self._can_hold(value) else Text(brief(value))
        if kind in CONTAINERS[:4]:
            return self._copy(value, kind, room)
        parts: dict[str, Any] = {}
        return Text(self._describe(value, room, parts)[:300], parts)

    def _can_hold(self, value: Any) -> bool:
        size = len(value) // 32 if type(value) is str else exact_bits(value) // 256
        size += value.shape[0] * value.shape[1] if isinstance(value, Matrix) else 0
        if size > 500 and id(value) not in self.large and self.room > 0:
            self.large[id(value)], self.room = value, self.room - size
        return size <= 500 or id(value) in self.large

    def _copy(self, value: Any, base: Any, room: int) -> Any:
        items = list(islice(dict.items(value) if base is dict else base.__iter__(value), 100))[
            :room
        ]
        share, is_cut = room // max(len(items), 2), len(items) < base.__len__(value)
        if base is dict:
            copy = {self.kept(key, share): self.kept(item, share) for key, item in items}
            return copy | ({...: ...} if is_cut else {})
        copies = [self.kept(item, share) for item in items] + [...] * is_cut
        return base(copies) if base in CONTAINERS[:4] else copies

    def _describe(self, value: Any, room: int, parts: dict[str, Any]) -> str:
        kind, held = type(value), attributes(value)
        if _is_trusted(kind):
            with suppress(Exception):  # It may be only half made.
                return repr(value)
        if issubclass(kind, CODE):
            return f"<{kind.__name__} {value.__name__}>"
        for base in filter(kind.__mro__.__contains__, CONTAINERS):
            if not (base is tuple and hasattr(kind, "_fields")):
                return f"{kind.__name__}({brief(self._copy(value, base, room))})"
            held = dict(zip(kind._fields, tuple.__iter__(value)))
        if kind.__module__.startswith("ngml.") and _fields(value):
            held = {
                name: held[name] for name, f in _fields(value).items() if f.repr and name in held
            }
        share = room // max(len(held), 4)
        parts |= {f".{k}": self.kept(a, share) for k, a in islice(held.items(), room)}
        listed = ", ".join(f"{k[1:]}={brief(a)}" for k, a in parts.items())
        return f"{kind.__name__}({listed})" if parts else f"<{kind.__name__}>"

    def message(self, error: BaseException) -> Text:
        """An exception in flight, from its arguments: its own ``__str__`` is not asked."""
        words = [a if type(a) is str else brief(self.kept(a)) for a in error.args]
        return Text(f"{type(error).__name__}: {', '.join(words)}"[:1000])


def attributes(owner: Any) -> dict[str, Any]:
    """What an object stores, in its ``__dict__`` and its slots."""
    found = {}
    with suppress(AttributeError):
        found.update(object.__getattribute__(owner, "__dict__"))
    for kind in type(owner).__mro__:
        for name, slot in vars(kind).items() if "__slots__" in vars(kind) else ():
            if type(slot) is MemberDescriptorType:
                with suppress(AttributeError):  # It has not been set yet.
                    found[name] = slot.__get__(owner)
    return found


def _fields(value: Any) -> dict[str, Any]:
    return getattr(type(value), "__dataclass_fields__", {})


def _is_trusted(kind: type) -> bool:
    return bool(re.fullmatch(TRUSTED, f"{kind.__module__}.{kind.__name__}"))


class Brief(reprlib.Repr):
    """Python's own brief repr, with fractions as 7/4 and floats to six digits."""

    def repr1(self, x: Any, level: int) -> str:
        if isinstance(x, Matrix):
            return f"{type(x).__name__}({self.repr1(x[:9].tolist(), level)})"
        if isinstance(x, float):
            return repr(float(round(x, 2) if 1e5 <= abs(x) < 1e15 else formatting.number_text(x)))
        if type(x) in (int, Fraction):
            return notation.number(x)
        if isinstance(x, Text) or x is ...:
            return "..." if x is ... else x
        return super().repr1(x, level)


_writer = Brief()
_writer.maxlist = _writer.maxtuple = _writer.maxdict = _writer.maxset = 8
_writer.maxlevel, _writer.maxstring, _writer.maxother = 3, 80, 300
brief = _writer.repr
