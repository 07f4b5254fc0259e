"""Writing to a terminal: with flags for remedies, and no character that could give it orders."""

import re
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from ngml.errors import NgmlError, NgmlWarning

# Control characters but the newline, and those that reverse the direction of writing.
CONTROL = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

# The library advises Python programmers. These are the same remedies, by name, for the shell.
REMEDIES: dict[str, str | None] = {
    "scale": "leave out --no-scale",
    "go_further": "raise --alpha, or use --method normal",
    "lower_alpha": "lower --alpha",
    "lower_C": "lower -C",
    "regress": "use ngml regress to predict a number",
    "kernel_trick": "use --model kernel",
    "linear": "use --model linear",
    "floats": "write the numbers as decimals, such as 2.0",
    **dict.fromkeys(["fewer_landmarks", "length", "lower_setting", "more_steps", "match"]),
    **dict.fromkeys(["pinv", "transpose", "check_gradient", "fall"]),
}

notices: list[str] = []  # those of this run: each is given once, and a report repeats them


def printable(text: str) -> str:
    r"""Text from a file could otherwise give orders to the terminal.

    >>> print(printable("\x1b[2Jprice"))
    \x1b[2Jprice
    """
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def write(text: str, stream: TextIO | None) -> None:
    if stream:
        print(printable(text), file=stream, flush=True)


def say(text: str = "") -> None:
    write(text, sys.stdout)


def notice(text: str) -> None:
    if text not in notices:
        notices.append(text)
        write(f"Note: {text}", sys.stderr)


@contextmanager
def progress(task: str) -> Iterator[Callable[[int, int], None]]:
    """Name the task on a terminal while it lasts. Yields a function that shows how much is done."""

    def show(text: str) -> None:
        if sys.stderr and sys.stderr.isatty():
            print(f"\r{text:60}\r", end="", file=sys.stderr, flush=True)

    def show_count(done: int, total: int) -> None:
        show(f"{task}: {done} of {total}")

    show(f"{task} ...")
    try:
        yield show_count
    finally:
        show("")


@contextmanager
def quietly() -> Iterator[None]:
    """For fits on the side, whose warnings would repeat those of the model that is reported."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


@contextmanager
def in_our_terms(names: list[str], **own_remedies: str) -> Iterator[None]:
    """Word the library's errors with flags and names, and give its warnings as notices."""
    remedies = REMEDIES | own_remedies
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            yield
        except NgmlError as error:
            if limit := getattr(error, "max_alpha", None):
                advice = f"choose --alpha below about {limit:.3g}, such as {limit / 2:.2g}"
                remedies["limit_alpha"] = advice
            raise NgmlError(error.worded(remedies, names)) from error
    for record in caught:
        if isinstance(record.message, NgmlWarning):
            notice(record.message.worded(remedies, names))
