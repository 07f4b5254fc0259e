"""An answer in words: as a key writes it, and as a question asks for it."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from ngml._typeset.board import numbers_in
from ngml.aliases import Number
from ngml.practice._blanks import UNLABELLED, Blank


def answer_text(blanks: Sequence[Blank], parts: Mapping[str, Any]) -> str:
    """Each part with its label, on one line."""
    return ", ".join(part_texts(blanks, parts))


def part_texts(blanks: Sequence[Blank], parts: Mapping[str, Any]) -> list[str]:
    if [blank.label for blank in blanks] == [UNLABELLED]:
        return [value_text(blanks[0], parts[UNLABELLED])]
    return [f"{b.label}{sign_after(b)} {value_text(b, parts[b.label])}" for b in blanks]


def sign_after(blank: Blank) -> str:
    """What stands between a label and its value."""
    is_equal = blank.kind in ("number", "matrix") and not blank.may_be_none
    return " =" if is_equal and "=" not in blank.label else ":"


def value_text(blank: Blank, value: Any) -> str:
    if value is None:
        return "none"
    if blank.kind == "number":
        return number_text(value, blank.places)
    if blank.kind == "matrix":
        rows = [", ".join(number_text(a, blank.places) for a in row) for row in value.rows]
        return f"[{'; '.join(rows)}]"
    if blank.kind == "size":
        return f"{value[0]}×{value[1]}"
    return str(value)


def number_text(a: Number, places: int | None) -> str:
    """A float keeps six digits, and more if the question asks for them.

    >>> [number_text(a, places=2) for a in (100000 / 3, 1.1 * 1.1 * 10000, 0.000335462628)]
    ['33333.3333', '12100', '0.000335463']
    """
    if not isinstance(a, float):
        return str(a)
    whole_digits = Decimal(a).adjusted() + 1
    digits = 15 if places is None else min(15, max(6, whole_digits + places + 2))
    text = f"{a + 0.0:.{digits}g}"
    if text.lstrip("-").isdigit() and text != f"{a + 0.0:.15g}":
        return f"{a:#.{digits}g}"  # With no decimal point, it would claim to be exact.
    return text


def instructions(blanks: Sequence[Blank], parts: Mapping[str, Any]) -> list[str]:
    """The sentences that end a question: which parts to give, and how precisely."""
    sentences = []
    if len(blanks) > 1:
        sentences.append(f"The answer has {len(blanks)} parts: {', '.join(parts)}.")
    numeric = [blank for blank in blanks if blank.kind in ("number", "matrix")]
    rules: dict[int | None, list[Blank]] = {}
    for blank in numeric:
        rules.setdefault(blank.places, []).append(blank)
    for places, group in rules.items():
        what = "numbers" if len(rules) == 1 else listed([blank.label for blank in group])
        numbers = numbers_in([parts[blank.label] for blank in group])
        sentences.append(f"Give {what} {precision(places, numbers)}.")
    return sentences


def precision(places: int | None, numbers: Sequence[Number | None] = ()) -> str:
    if places is None:
        return "exactly"
    rule = f"exactly, or rounded to {places} or more decimal places"
    if any(a and abs(a) <= 0.5 / 10**places for a in numbers):
        return f"{rule}, but do not round to 0"
    return rule


def listed(words: Sequence[str], last: str = "and") -> str:
    """a, b and c."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else words[0]
