"""Writing to a terminal: no control characters, and nothing that its encoding lacks."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

# Control characters but the newline, and those that reverse the direction of writing.
CONTROL = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
SPELLED = {
    **dict(zip("₀₁₂₃₄₅₆₇₈₉ᵢⱼ×·−–—", "0123456789ijx*---")),
    **{"θ": "theta", "α": "alpha", "λ": "lambda", "σ": "sigma", "Σ": "sum", "∂": "d"},
    **{"²": "^2", "ᵀ": "'", "⁻": "^-", "¹": "1", "½": "1/2", "√": "sqrt", "‖": "|", "÷": "/"},
    **{
        "≥": ">=",
        "≤": "<=",
        "≈": "~",
        "±": "+-",
        "≠": "!=",
        "…": "...",
        "⋯": "...",
        "⋮": ":",
        "│": "|",
        "─": "-",
    },
    **{"→": "->", "←": "<-", "↔": "<->"},
}

notices: list[str] = []  # those of this run: each is given once, and a report repeats them


def printable(text: str) -> str:
    r"""Text from a file could otherwise give orders to the terminal.

    >>> print(printable("\x1b[2Jprice"))
    \x1b[2Jprice
    """
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def spelled(text: str, encoding: str) -> str:
    r"""Spell out what the encoding lacks.

    >>> print(spelled("θ₀ ≥ é", "ascii"), spelled("θ₀ ≥ é", "cp1252"))
    theta0 >= \xe9 theta0 >= é
    """
    lacking = {c for c in set(text) if not c.encode(encoding, "ignore")}
    return text.translate({ord(c): SPELLED.get(c, ascii(c)[1:-1]) for c in lacking})


def write(text: str, stream: TextIO | None) -> None:
    if stream:
        print(spelled(printable(text), stream.encoding or "utf-8"), file=stream, flush=True)


def say(text: str = "") -> None:
    write(text, sys.stdout)


def notice(text: str) -> None:
    if text not in notices:
        notices.append(text)
        write(f"Note: {text}", sys.stderr)


@contextmanager
def progress(task: str) -> Iterator[Callable[[int, int], None]]:
    """Name the task on a terminal while it lasts. Yields a function to count its steps with."""

    def show(text: str) -> None:
        if sys.stderr and sys.stderr.isatty():
            print(f"\r{text:60}\r", end="", file=sys.stderr, flush=True)

    show(f"{task} ...")
    try:
        yield lambda done, total: show(f"{task}: {done} of {total}")
    finally:
        show("")
