"""A variable's whole contents at one moment, to be compared with those at the next.

A step keeps only the start of a long list, which is too little to tell what a line changed. A
snapshot has everything, but is held only until the next step of the same call. As in
``_values.py``, no method that the caller wrote is run.
"""

from array import array
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import chain
from types import BuiltinFunctionType, SimpleNamespace
from typing import Any

from ngml.explain._values import (
    CODE,
    CONTAINERS,
    UNCHANGING,
    attributes_of,
    is_array,
    is_constant,
    is_trusted,
)

SIMPLE = frozenset([*UNCHANGING, *CODE])  # types whose values are their own snapshots
COLLECTIONS = (*CONTAINERS, bytearray, array)
READABLE = (*COLLECTIONS, object, defaultdict, SimpleNamespace)  # built in, with nothing hidden
IMMUTABLE_TYPE = 1 << 8  # the flag of a class that is built into Python

# Work is counted in entries. An object or a row counts as 20, and ten entries of an array as one.
WORK_PER_OBJECT = 20
MOST_WORK = 300_000  # for one variable at one step
MOST_WORK_IN_ALL = 10_000_000  # After this, a variable may take only a little.
LITTLE_WORK = 5000
MAX_DEPTH = 50

# The reasons for a doubt.
TOO_LARGE = "it is too large to compare"
HIDDEN = "its state is hidden"


@dataclass(eq=False)
class Snapshot:
    """What ``value`` held. Each item and attribute is a snapshot, or a value that cannot change.

    A dict has ``keys`` as well as ``items``, and an array of numbers has a ``copy`` instead.
    ``doubt`` says why something is missing, if it is.
    """

    value: Any
    length: int | None = None
    items: list[Any] = field(default_factory=list)
    keys: list[Any] | None = None
    attributes: dict[str, Any] = field(default_factory=dict)
    copy: Any = None
    doubt: str = ""


class TooLargeError(Exception):
    """A snapshot would take too long."""


class Camera:
    """Takes the snapshots of one trace, and limits the work that they may cost."""

    def __init__(self) -> None:
        self.work_done = 0
        self.work_limit = 0  # at which the present snapshot is given up

    def take(self, value: Any, previous: Any, leave_out: Collection[str]) -> Any:
        """A snapshot without these attributes. ``previous`` is the variable's last one, or None."""
        if value is previous:  # It was its own snapshot, so it cannot have changed.
            return value
        too_large = Snapshot(value, _length(value), doubt=TOO_LARGE)
        was_too_large = type(previous) is Snapshot and previous.doubt == TOO_LARGE
        if was_too_large and previous.value is value and previous.length == too_large.length:
            return too_large
        allowance = MOST_WORK if self.work_done < MOST_WORK_IN_ALL else LITTLE_WORK
        self.work_limit = self.work_done + allowance
        try:
            return self._snapshot(value, [], leave_out)
        except (TooLargeError, RecursionError):
            return too_large

    def _snapshot(self, value: Any, outer: list[int], leave_out: Collection[str] = ()) -> Any:
        """``outer`` has the ids of the objects that this one lies within."""
        if _cannot_change(value):
            return value
        self._spend(WORK_PER_OBJECT)
        if id(value) in outer:  # It holds itself, and is being looked at already.
            return Snapshot(value)
        if len(outer) > MAX_DEPTH:
            raise TooLargeError
        outer = [*outer, id(value)]
        if is_array(value):
            return self._of_array(value, outer)
        snapshot = Snapshot(value, _length(value))
        if snapshot.length is not None:
            self._spend(snapshot.length)
            snapshot.keys, items = _keys_and_items(value)
            snapshot.items = self._of_each(items, outer)
        if type(value) not in COLLECTIONS:
            self._add_attributes(snapshot, outer, leave_out)
        return snapshot

    def _of_each(self, items: list[Any], outer: list[int]) -> list[Any]:
        if SIMPLE.issuperset(map(type, items)):  # This is far quicker than a call for each.
            return items
        return [self._snapshot(item, outer) for item in items]

    def _of_array(self, value: Any, outer: list[int]) -> Snapshot:
        if value.dtype.kind in "biufc":  # NumPy's letters for the kinds of number
            self._spend(value.size // 10)
            return Snapshot(value, copy=value.copy())
        if value.ndim == 0:
            return Snapshot(value, doubt=HIDDEN)
        self._spend(value.size)
        return Snapshot(value, len(value), self._of_each(value.tolist(), outer))

    def _add_attributes(
        self, snapshot: Snapshot, outer: list[int], leave_out: Collection[str]
    ) -> None:
        value = snapshot.value
        if is_trusted(type(value)):  # such as a DataFrame, whose attributes mean nothing to a user
            snapshot.doubt = HIDDEN
            return
        if _hides_state(value):
            snapshot.doubt = HIDDEN
        is_ours = type(value).__module__.startswith("ngml.")
        for name, attribute in list(attributes_of(value).items()):
            if name not in leave_out and not (is_ours and name.startswith("_")):
                self._spend(1)
                snapshot.attributes[name] = self._snapshot(attribute, outer)

    def _spend(self, work: int) -> None:
        if self.work_done + work > self.work_limit:
            raise TooLargeError
        self.work_done += work


def _cannot_change(value: Any) -> bool:
    """True of numbers, texts, matrices, dates and functions, and of rows and tables in tuples."""
    kind = type(value)
    if kind is tuple:
        is_table = set(map(type, value)) == {tuple}
        entries = chain.from_iterable(value) if is_table else value
        return SIMPLE.issuperset(map(type, entries))
    if kind in COLLECTIONS:
        return False
    return kind in SIMPLE or issubclass(kind, CODE) or is_constant(kind)


def _collection_type(value: Any) -> Any:
    """The built-in collection whose methods can read the value, or None."""
    for base in type(value).__mro__:
        if base in COLLECTIONS:
            return base
    return None


def _length(value: Any) -> int | None:
    base = _collection_type(value)
    return None if base is None else int(base.__len__(value))


def _keys_and_items(value: Any) -> tuple[list[Any] | None, list[Any]]:
    """Only a dict has keys."""
    base = _collection_type(value)
    if base is dict:
        return list(dict.keys(value)), list(dict.values(value))
    return None, list(base.__iter__(value))


def _hides_state(value: Any) -> bool:
    """A class that is written in C, such as a generator's, keeps its state out of sight."""
    if callable(value) or issubclass(type(value), BaseException):
        return False
    for base in type(value).__mro__:
        is_made_in_c = type(vars(base).get("__new__")) is BuiltinFunctionType
        if (is_made_in_c or base.__flags__ & IMMUTABLE_TYPE) and base not in READABLE:
            return True
    return False
