"""Showing a trace: as a transcript, or as an HTML element that holds the steps for a script."""

import json
import textwrap
from collections.abc import Callable, Iterator
from html import escape
from importlib.resources import files
from itertools import islice
from typing import Any

from ngml._base.formatting import cells
from ngml.explain._recorder import TraceStep
from ngml.explain._values import brief, differences
from ngml.linalg import Matrix

# The number is the version of the JSON. A notebook may hold steppers from several releases, and
# the first script to define a tag serves every element of that name.
TAG = "ngml-stepper-2"
PAGE_HEAD = """<!doctype html><html lang="en"><meta charset="utf-8"><title>ngml stepper</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
"""


def with_changes(
    steps: list[TraceStep], show: Callable[[Any], Any]
) -> Iterator[tuple[TraceStep, Any, Any]]:
    """Each step, its variables as shown, and those of the step before it in the same call.

    A change that does not show gets an entry of its own, such as ``v[12]``.
    """
    latest: dict[object, tuple[TraceStep, Any]] = {}
    for step in steps:
        plain = {name: show(value) for name, value in step.variables.items()}
        earlier, before = latest.get(step._call, (step, None))
        now = dict(plain)
        for name, value in step.variables.items():
            if before and before.get(name) == plain[name]:
                now.update(islice(differences(name, earlier.variables[name], value), 3))
        latest[step._call] = step, plain
        yield step, now, before


def html(steps: list[TraceStep], notes: list[str], text: str) -> str:
    """Where scripts do not run, the start of the transcript shows instead."""
    data = escape(as_json(steps, notes), quote=False).replace("'", "&#39;")
    start = escape(text[:2000]) + "…" * (len(text) > 2000)
    script = files("ngml.explain").joinpath("stepper.js").read_text("utf-8")
    return f"<{TAG} data-trace='{data}'><pre>{start}</pre></{TAG}><script>{script}</script>"


def as_json(steps: list[TraceStep], notes: list[str]) -> str:
    """Listings and values recur, so each is written once, in ``parts``, and known by its number."""
    parts: dict[str, int] = {}
    calls: dict[object, int] = {}

    def part(content: object) -> int:
        return parts.setdefault(json.dumps(content), len(parts))

    rows = [
        [
            calls.setdefault(step._call, len(calls)),
            step.caller,
            part([step._call.module, step.function, step._call.listing.lines]),
            step.line,
            step._call.listing.span(step.line)[-1],
            [part(variable) for variable in variables.items()],
            None if step.event == "line" else part([f"{step.event}s", display(step.value)]),
            step.folded,
        ]
        for step, variables, _ in with_changes(steps, display)
    ]
    content = {"steps": rows, "parts": [*map(json.loads, parts)], "notes": notes}
    return json.dumps(content, separators=(",", ":"))


def display(value: Any) -> object:
    """A matrix, or equally long lists or tuples, as its size and cells. Anything else as text."""
    if not (isinstance(value, Matrix) or is_table(value)):
        return brief(value)
    rows = getattr(value, "rows", value)
    kind = f"{len(rows)}×{len(rows[0])} {type(value).__name__}"
    return {"kind": kind, "cells": cells(rows, brief, most=8)}


def is_table(value: Any) -> bool:
    if type(value) not in (list, tuple) or {type(row) for row in value} != {type(value)}:
        return False
    return all(0 < len(row) == len(value[0]) and row[-1] is not ... for row in value)


def transcript(steps: list[TraceStep]) -> list[str]:
    """Each call with its arguments, each line, and under the line what it changed."""
    lines = []
    for step, now, before in with_changes(steps, brief):
        if before is None:
            parts = [f"{step.function}({', '.join(f'{name}={now[name]}' for name in now)})"]
        else:
            parts = [f"      → {name} = {a}" for name, a in now.items() if a != before.get(name)]
        parts[:0] = [f"    (left out: {step.folded})"] if step.folded else []
        if step.event == "line":
            parts.append(textwrap.indent(step.source, "    "))
        else:
            parts.append(f"      → {step.event}s {brief(step.value)}")
        lines.append(textwrap.indent("\n".join(parts), "      " * min(step.depth, 10)))
    return lines
