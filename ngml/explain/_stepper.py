"""A trace as HTML: one element that holds the steps as JSON, and the script that shows them."""

import json
from html import escape
from importlib.resources import files
from typing import Any

from ngml._typeset.notation import shown
from ngml.explain._changes import with_changes
from ngml.explain._recorder import TraceStep
from ngml.explain._values import brief
from ngml.linalg import Matrix

# The number is the version of the JSON. A notebook may hold steppers from several releases, and
# the first script to define a tag serves every element of that name.
TAG = "ngml-stepper-2"
PAGE_HEAD = """<!doctype html><html lang="en"><meta charset="utf-8"><title>ngml stepper</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
"""


def html(steps: list[TraceStep], notes: list[str], transcript: str) -> str:
    """Where scripts do not run, the start of the transcript shows instead."""
    data = escape(as_json(steps, notes), quote=False).replace("'", "&#39;")
    start = escape(transcript[:2000]) + "…" * (len(transcript) > 2000)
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
    m, n = len(rows), len(rows[0])
    cells = [
        ["⋮" if i is None else "⋯" if j is None else brief(rows[i][j]) for j in shown(n, most=8)]
        for i in shown(m, most=8)
    ]
    return {"kind": f"{m}×{n} {type(value).__name__}", "cells": cells}


def is_table(value: Any) -> bool:
    if type(value) not in (list, tuple) or {type(row) for row in value} != {type(value)}:
        return False
    return all(0 < len(row) == len(value[0]) and row[-1] is not ... for row in value)
