"""The ways in which two snapshots of a variable differ, each in words such as ``v[12] = 5``."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import compress, count
from operator import is_not, ne
from typing import Any, NamedTuple

from ngml.explain._snapshots import TOO_LARGE, Snapshot
from ngml.explain._values import CODE, UNCHANGING, brief, is_constant, is_made, kept
from ngml.linalg import Matrix, Vector


class Change(NamedTuple):
    """The ``text`` says what has become of a ``part`` of a variable, such as ``v[12]``."""

    part: str
    text: str
    is_sure: bool = True


def differences(part: str, old: Any, new: Any) -> Iterator[Change]:
    """Each way in which two snapshots of this part differ.

    >>> [change.text for change in differences("a", (0, (1.0, 2)), (0, (1.0000001, 3)))]
    ['a[1][0] = 1.0000001', 'a[1][1] = 3']
    """
    if old is new:
        return
    kind = type(_value_of(new))
    if type(_value_of(old)) is not kind:
        yield _now_is(part, new)
    elif kind is tuple or type(new) is Snapshot:
        yield from _in_snapshots(part, _as_snapshot(old), _as_snapshot(new))
    elif kind in (Matrix, Vector):
        yield from _in_matrices(part, old, new)
    elif issubclass(kind, CODE):
        yield Change(part, f"{part} has changed")
    elif _are_unequal(old, new):
        yield _in_simple_values(part, old, new)


def _value_of(snapshot: Any) -> Any:
    return snapshot.value if type(snapshot) is Snapshot else snapshot


def _as_snapshot(held: Any) -> Snapshot:
    """A tuple of values that cannot change stands for its own snapshot."""
    return held if type(held) is Snapshot else Snapshot(held, len(held), list(held))


def _now_is(part: str, snapshot: Any) -> Change:
    return Change(part, f"{part} = {brief(kept(_value_of(snapshot)))}")


def _are_unequal(old: Any, new: Any) -> bool:
    """Unlike ``!=``, this tells 0.0 from −0.0, and takes NaN to be the same as NaN."""
    if isinstance(new, int | Fraction | str | bytes):
        return bool(old != new)
    return repr(old) != repr(new)


def _in_simple_values(part: str, old: Any, new: Any) -> Change:
    """Say enough to tell two numbers or texts apart, even if their brief forms are the same."""
    if brief(old) != brief(new):
        return _now_is(part, new)
    if isinstance(new, float):
        return Change(part, f"{part} = {float(new)!r}")
    if isinstance(new, int | Fraction):
        return Change(part, f"{part} has changed by {brief(new - old)}")
    if isinstance(new, str | bytes):
        return _in_texts(part, old, new)
    return Change(part, f"{part} has changed")


def _in_texts(part: str, old: Any, new: Any) -> Change:
    if len(old) != len(new):
        return Change(part, f"len({part}) = {len(new)}")
    places = list(compress(count(), map(ne, old, new)))
    start, end = places[0], places[-1] + 1
    return Change(part, f"{part}[{start}:{end}] = {brief(new[start:end])}")


def _in_matrices(part: str, old: Matrix, new: Matrix) -> Iterator[Change]:
    if not (is_made(old) and is_made(new)):
        yield Change(part, f"{part} has changed")
    elif old.shape != new.shape:
        yield Change(part, f"{part}.shape = {new.shape}")
    elif isinstance(new, Vector):
        yield from differences(part, old.entries, new.entries)
    else:
        for i, (old_row, new_row) in enumerate(zip(old.rows, new.rows)):
            for j in _places_that_differ(old_row, new_row):
                yield from differences(f"{part}[{i}, {j}]", old_row[j], new_row[j])


def _in_snapshots(part: str, old: Snapshot, new: Snapshot) -> Iterator[Change]:
    if doubt := old.doubt or new.doubt:
        yield Change(part, f"cannot tell whether {part} has changed: {doubt}", is_sure=False)
    if TOO_LARGE in (old.doubt, new.doubt):
        yield from _in_lengths(part, old, new)
    elif old.value is not new.value and _is_blank(old) and _is_blank(new):
        yield Change(part, f"{part} is now another {type(new.value).__name__}")
    else:
        yield from _in_contents(part, old, new)
        yield from _in_attributes(part, old.attributes, new.attributes)


def _is_blank(snapshot: Snapshot) -> bool:
    """The snapshot of a method or a generator, say, holds nothing to compare."""
    return snapshot.length is None and snapshot.copy is None and not snapshot.attributes


def _in_lengths(part: str, old: Snapshot, new: Snapshot) -> Iterator[Change]:
    if old.length != new.length and new.length is not None:
        yield Change(f"len({part})", f"len({part}) = {new.length}")


def _in_contents(part: str, old: Snapshot, new: Snapshot) -> Iterator[Change]:
    """Compare the items of two arrays, dicts, sets or sequences."""
    if old.copy is not None or new.copy is not None:
        yield from _in_arrays(part, old.copy, new)
    elif old.keys is not None and new.keys is not None:
        yield from _in_dicts(part, old, new)
    elif issubclass(type(new.value), set | frozenset):
        yield from _in_sets(part, old.items, new.items)
    else:
        yield from _in_lengths(part, old, new)
        for i in _places_that_differ(old.items, new.items):
            yield from differences(f"{part}[{i}]", old.items[i], new.items[i])
        for i in range(len(old.items), len(new.items)):
            yield _now_is(f"{part}[{i}]", new.items[i])


def _places_that_differ(old: Sequence[Any], new: Sequence[Any]) -> Iterator[int]:
    """The indices at which the two do not hold the very same object."""
    return compress(count(), map(is_not, old, new))


def _hold_the_same(old: Sequence[Any], new: Sequence[Any]) -> bool:
    return len(old) == len(new) and not any(map(is_not, old, new))


def _in_arrays(part: str, old: Any, snapshot: Snapshot) -> Iterator[Change]:
    new = snapshot.copy
    if old is None or new is None or old.dtype != new.dtype:
        yield Change(part, f"{part}.dtype = {snapshot.value.dtype}")
    elif old.shape != new.shape:
        yield Change(part, f"{part}.shape = {new.shape}")
    elif old.tobytes() != new.tobytes():
        are_both_nan = (old != old) & (new != new)
        differs = (old != new) & ~are_both_nan
        if new.ndim == 0 or not differs.any():
            yield Change(part, f"{part} has changed")
            return
        for index in zip(*differs.nonzero()):
            place = ", ".join(map(str, index))
            yield from differences(f"{part}[{place}]", old.item(index), new.item(index))


def _in_dicts(part: str, old: Snapshot, new: Snapshot) -> Iterator[Change]:
    old_keys, new_keys = old.keys or [], new.keys or []
    if _hold_the_same(old_keys, new_keys):
        for i in _places_that_differ(old.items, new.items):
            yield from differences(_item_name(part, new_keys[i]), old.items[i], new.items[i])
        return
    old_places = {_identity(key): i for i, key in enumerate(old_keys)}
    new_places = {_identity(key): i for i, key in enumerate(new_keys)}
    for identity, i in old_places.items():
        if identity not in new_places:
            name = _item_name(part, old_keys[i])
            yield Change(name, f"{name} is deleted")
    for identity, i in new_places.items():
        if identity not in old_places:
            yield _now_is(_item_name(part, new_keys[i]), new.items[i])
        elif (old_item := old.items[old_places[identity]]) is not new.items[i]:
            yield from differences(_item_name(part, new_keys[i]), old_item, new.items[i])
    if old_places.keys() == new_places.keys() and list(old_places) != list(new_places):
        yield Change(part, f"the order of {part} has changed")


def _item_name(part: str, key: Any) -> str:
    return f"{part}[{brief(kept(key))}]"


def _in_sets(part: str, old_items: list[Any], new_items: list[Any]) -> Iterator[Change]:
    if _hold_the_same(old_items, new_items):
        return
    member = f"{part}[…]"  # An item of a set has no index.
    old = {_identity(_value_of(item)): item for item in old_items}
    new = {_identity(_value_of(item)): item for item in new_items}
    for identity, item in old.items():
        if identity not in new:
            yield Change(member, f"{part} has lost {brief(kept(_value_of(item)))}")
    for identity, item in new.items():
        if identity not in old:
            yield Change(member, f"{part} has gained {brief(kept(_value_of(item)))}")
        elif old[identity] is not item:
            yield from differences(member, old[identity], item)


def _identity(key: Any) -> Any:
    """A stand-in for a key, which can be looked up without a call of the key's own ``__hash__``."""
    kind = type(key)
    if kind is tuple:
        return tuple(map(_identity, key))
    if kind is frozenset:
        return frozenset(map(_identity, key))
    if kind in UNCHANGING or is_constant(kind):
        return kind, key
    return id(key)


def _in_attributes(part: str, old: dict[str, Any], new: dict[str, Any]) -> Iterator[Change]:
    for name in old:
        if name not in new:
            yield Change(f"{part}.{name}", f"{part}.{name} is deleted")
    for name, attribute in new.items():
        if name in old:
            yield from differences(f"{part}.{name}", old[name], attribute)
        else:
            yield _now_is(f"{part}.{name}", attribute)
