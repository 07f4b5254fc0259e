"""What each step has changed, even where the brief form of a value would hide it."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from ngml.explain._recorder import TraceStep
from ngml.explain._values import Text, brief
from ngml.linalg import Matrix, Vector

Shown = dict[str, Any]


def with_changes(
    steps: list[TraceStep], show: Callable[[Any], Any]
) -> Iterator[tuple[TraceStep, Shown, Shown | None]]:
    """Each step, its variables as shown, and those of the step before it in the same call.

    A change that does not show gets an entry of its own, such as ``v[12]``.
    """
    latest: dict[object, tuple[TraceStep, Shown]] = {}
    for step in steps:
        plain = {name: show(value) for name, value in step.variables.items()}
        earlier, before = latest.get(step._call, (step, None))
        now = dict(plain)
        for name, value in step.variables.items():
            if before and before.get(name) == plain[name]:
                now.update(islice(differences(name, earlier.variables[name], value), 3))
        latest[step._call] = step, plain
        yield step, now, before


def differences(name: str, old: Any, new: Any) -> Iterator[tuple[str, str]]:
    """The parts that differ, by name. A float gets all its digits if six are not enough.

    >>> dict(differences("a", [0, {"k": 1.0}, 2], [0, {"k": 1.0000001}, 3]))
    {"a[1]['k']": '1.0000001', 'a[2]': '3'}
    """
    if old is new:
        return
    before = _parts(old)
    for key, part in _parts(new).items():
        yield from differences(name + key, before.get(key, ...), part)
    if not _parts(new) and (brief(old) != brief(new) or (type(old) is type(new) and old != new)):
        yield name, repr(new) if type(new) is float and brief(old) == brief(new) else brief(new)


def _parts(value: Any) -> Shown:
    if isinstance(value, Matrix):
        value = value.entries if isinstance(value, Vector) else value.rows
    if type(value) in (list, tuple, dict):
        items = value.items() if type(value) is dict else enumerate(value)
        return {f"[{key!r}]": part for key, part in islice(items, 1000)}
    return value.parts if isinstance(value, Text) else {}
