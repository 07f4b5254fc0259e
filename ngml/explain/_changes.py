"""What each line has changed, and which of that a trace tells beside the variables' brief forms."""

import re
from collections.abc import Iterator
from typing import Any

from ngml.explain._differences import Change, differences
from ngml.explain._snapshots import Camera

MOST_CHANGES = 3  # that are listed for one variable
Changes = dict[str, list[Change]]  # by the variable's name


class Watcher:
    """Holds the snapshots of one call's variables, from each of its steps to the next."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.snapshots: dict[str, Any] = {}

    def changes(self, variables: dict[str, Any]) -> Changes:
        """For each variable that was there at the last step, the first few changes since then."""
        before = self.snapshots
        self.snapshots = {}
        # The attributes of self that are variables of their own need not be compared twice.
        listed = [name.removeprefix("self.") for name in variables if name.startswith("self.")]
        for name, value in variables.items():
            leave_out = listed if name == "self" else []
            self.snapshots[name] = self.camera.take(value, before.get(name), leave_out)
        found = {}
        for name, old in before.items():
            if name not in variables:
                found[name] = [Change(name, f"{name} is deleted")]
            elif few := _first_few(differences(name, old, self.snapshots[name])):
                found[name] = few
        return found

    def forget(self) -> None:
        """Let go of the snapshots, so that a finished trace does not hold large values."""
        self.snapshots = {}


def _first_few(changes: Iterator[Change]) -> list[Change]:
    """One change more than is listed, to show that there are more. With none, the first doubt."""
    sure: list[Change] = []
    doubts: list[Change] = []
    for change in changes:
        if change.is_sure:
            sure.append(change)
        else:
            doubts.append(change)
        if len(sure) > MOST_CHANGES:
            break
    return sure or doubts[:1]


def without_idle_doubts(changes: Changes, source: str, adds_variable: bool) -> Changes:
    """Keep a doubt if the source names its subject, or makes a call and seems to do nothing.

    Otherwise every line would say that it may have changed each large list and each generator.
    """
    has_news = adds_variable or any(found[0].is_sure for found in changes.values())
    if "(" in source and not has_news:
        return changes
    words = re.findall(r"\w+", source)
    return {
        name: found
        for name, found in changes.items()
        if found[0].is_sure or _last_name(found[0].part) in words
    }


def _last_name(part: str) -> str:
    """The name by which a line would reach this part of a variable.

    >>> _last_name("self.files[0]"), _last_name("X")
    ('files', 'X')
    """
    return part.split("[")[0].split(".")[-1]


def worth_telling(changes: Changes, before: dict[str, Any], now: dict[str, Any]) -> Changes:
    """The changes that cannot be seen from the variables' brief forms, before and now."""
    told = {}
    for name, found in changes.items():
        has_more = len(found) > MOST_CHANGES
        if name not in now or now[name] == before[name]:
            told[name] = found[:MOST_CHANGES]
            if has_more:
                told[name].append(Change(name, f"more of {name} has changed"))
        elif not has_more and re.search(r"\.\.\.|[⋮⋯]", str(now[name])):
            # Something shows, but a part that is left out may have changed as well.
            told[name] = [change for change in found if change.is_sure and change.part != name]
    return told
