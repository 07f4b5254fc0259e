"""Marking an answer: comparing each part with the right one, and saying what is amiss."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ngml.aliases import Number
from ngml.check import Verdict
from ngml.linalg import Matrix
from ngml.practice._blanks import UNLABELLED, Blank
from ngml.practice._entries import Typed, Unreadable, read, tidied
from ngml.practice._key import precision

FLOAT_ERROR = Fraction(1, 10**12)  # relative: what arithmetic in floats may add to a number


@dataclass(frozen=True)
class Fault:
    """A part of an answer that is wrong, or that cannot be read.

    ``label`` is the part's, or None if the answer could not be divided into parts. ``cell`` is
    the row and column in a matrix, counted from 0, or None. ``reason`` is a sentence.

    >>> from ngml import practice
    >>> practice.problem("normal_equation", seed=1).check(2, 3).faults
    (Fault(label='θ₁', cell=None, reason='θ₁ is wrong.'),)
    """

    label: str | None
    cell: tuple[int, int] | None
    reason: str


@dataclass(frozen=True, repr=False)
class Feedback(Verdict):
    """What :meth:`Problem.check` returns. It prints as its ``message``, and is true if it is right.

    ``status`` is ``"right"``, ``"wrong"`` or ``"unreadable"``. ``faults`` has a :class:`Fault` for
    each part or cell that is wrong. If anything is unreadable it has only those, and no part is
    marked.

    >>> from ngml import practice
    >>> practice.problem("normal_equation", seed=1).check("2, 17/").status
    'unreadable'
    """

    faults: tuple[Fault, ...] = ()


def marked(
    blanks: Sequence[Blank],
    entries: Mapping[str, Any],
    parts: Mapping[str, Any],
    mistakes: Mapping[str, Mapping[str, Any]],
) -> Feedback:
    """``parts`` are the right ones, and ``mistakes`` has those that each classic mistake gives."""
    yours = {}
    faults = []
    for blank in blanks:
        try:
            yours[blank.label] = read(blank, entries.get(blank.label, ""))
        except Unreadable as error:
            reason = f"{_place(blank, error.cell)}: {str(error)[0].lower()}{str(error)[1:]}."
            faults.append(Fault(blank.label, error.cell, reason))
    if faults:
        return unreadable(faults)
    faults = _faults(blanks, yours, parts)
    if not faults:
        return Feedback(True, "That is right.", "right")
    message = f"That is not right yet. {_summary(faults)}"
    for name, made in mistakes.items():
        if not _faults(blanks, yours, made):
            message += f" It is what comes out if {name}."
            break
    return Feedback(False, message, "wrong", faults=tuple(faults))


def unreadable(faults: Sequence[Fault]) -> Feedback:
    message = " ".join(["I can't read that.", *(fault.reason for fault in faults)])
    return Feedback(False, message, "unreadable", faults=tuple(faults))


def _summary(faults: Sequence[Fault]) -> str:
    """One sentence for each part. Of a matrix's wrong cells, it names the first."""
    sentences = []
    for label in dict.fromkeys(fault.label for fault in faults):
        first, *others = [fault.reason for fault in faults if fault.label == label]
        sentences.append(first)
        if others:
            sentences.append(f"So are {len(others)} more." if others[1:] else "So is one more.")
    return " ".join(sentences)


def _place(blank: Blank, cell: tuple[int, int] | None) -> str:
    name = "The answer" if blank.label == UNLABELLED else blank.label
    if cell is None:
        return name
    if blank.shape is not None and min(blank.shape) == 1:
        return f"{name} (entry {max(cell) + 1})"
    return f"{name} (row {cell[0] + 1}, column {cell[1] + 1})"


def _faults(
    blanks: Sequence[Blank], yours: Mapping[str, Any], parts: Mapping[str, Any]
) -> list[Fault]:
    faults = []
    for blank in blanks:
        typed = yours[blank.label]
        right = parts[blank.label]
        if isinstance(typed, Typed) and right is not None:
            faults += _number_faults(blank, None, typed, right)
        elif isinstance(typed, list) and right is not None:
            faults += _matrix_faults(blank, typed, right)
        elif _comparable(typed) != _comparable(right):
            faults.append(Fault(blank.label, None, f"{_place(blank, None)} is wrong."))
    return faults


def _comparable(value: Any) -> Any:
    """A word's case does not count, nor do quotes around it or a full stop."""
    return tidied(value).strip(" .'\"‘’“”").casefold() if isinstance(value, str) else value


def _matrix_faults(blank: Blank, rows: list[list[Typed]], right: Matrix) -> list[Fault]:
    numbers = [typed for row in rows for typed in row]
    shape = len(rows), len(rows[0])
    is_flat = blank.shape is None and min(shape) == 1  # It may list the entries row by row.
    if shape != right.shape and not (is_flat and len(numbers) == len(right.entries)):
        reason = f"{_place(blank, None)} has the wrong size: it is not {shape[0]}×{shape[1]}"
        if blank.shape is not None:
            reason += f", but has {blank.shape[0]} rows of {blank.shape[1]}"
        return [Fault(blank.label, None, f"{reason}.")]
    faults = []
    for k, (typed, entry) in enumerate(zip(numbers, right.entries)):
        faults += _number_faults(blank, divmod(k, shape[1]), typed, entry)
    return faults


def _number_faults(
    blank: Blank, cell: tuple[int, int] | None, typed: Typed, right: Number
) -> list[Fault]:
    if _is_right(typed, right, blank.places):
        return []
    reason = f"{_place(blank, cell)} is wrong."
    if _is_close(typed, right, blank.places):
        rule = precision(blank.places, [right])
        reason = f"{_place(blank, cell)} is close, but check your rounding: give it {rule}."
    return [Fault(blank.label, cell, reason)]


def _is_right(typed: Typed, right: Number, places: int | None) -> bool:
    """A decimal is right if it is the answer rounded at its last place, either way at a tie.

    One with too few places counts as if zeros followed. Other numbers must be exact.
    """
    if typed.value == 0:
        return right == 0
    allowed = Fraction(0)
    if isinstance(right, float) or typed.places is not None:
        allowed = FLOAT_ERROR * (abs(Fraction(right)) or 1)
        allowed = min(
            allowed, Fraction(1, 10**6) + allowed / 100
        )  # Large numbers keep their cents.
    if typed.places is not None and places is not None:
        allowed += Fraction(1, 2 * 10 ** max(typed.places, places))
    elif places == 0 and typed.value.denominator == 1:
        allowed += Fraction(1, 2)
    return abs(typed.value - Fraction(right)) <= allowed


def _is_close(typed: Typed, right: Number, places: int | None) -> bool:
    """Could it have come from rounding too much, or from cutting digits off?"""
    last_place = typed.places or places
    if last_place is None or last_place < 1:
        return False
    allowed = Fraction(1, 10**last_place)
    if places is not None and last_place < places:
        allowed /= 2  # 2.4 is 17/7 to too few places, but 2.5 is just wrong.
    return abs(typed.value - Fraction(right)) < allowed
