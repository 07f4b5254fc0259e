"""Sharing out a whole answer among its parts: by their labels, or else in their order."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ngml._base.inputs import is_list
from ngml.practice._blanks import UNLABELLED, Blank, plain, spelling
from ngml.practice._entries import NONE, Unreadable, items_of, quoted, rows_of, tidied, unwrapped
from ngml.practice._key import listed

SIGN = r":=|[=:≈]"
LONGEST = 5000
Entries = list[tuple[Blank, Any]]


def shared_out(
    blanks: Sequence[Blank], in_order: Sequence[Any], by_name: Mapping[str, Any]
) -> dict[str, Any]:
    """What was entered for each part, by its label. A part that was left out is not there."""
    labelled = list(by_name.items())
    if len(in_order) == 1 and isinstance(in_order[0], Mapping):
        labelled += in_order[0].items()
        in_order = []
    elif len(in_order) == 1 and isinstance(in_order[0], str):
        start, pairs = _cut_at_labels(blanks, tidied(in_order[0]))
        labelled += pairs
        in_order = [start] if start else []
    entries: Entries = []
    for label, value in labelled:
        named = _named(blanks, str(label))
        if not named:
            raise Unreadable(_no_such_label(blanks, str(label)))
        entries += _in_order(named, plain(value))
    if in_order:
        rest = [blank for blank in blanks if blank not in [taken for taken, _ in entries]]
        if not rest:
            raise Unreadable("It has a value too many, with no label")
        entries += _in_order(rest, plain(in_order[0] if len(in_order) == 1 else in_order))
    return _by_label(blanks, entries)


def _by_label(blanks: Sequence[Blank], entries: Entries) -> dict[str, Any]:
    found = {}
    for blank, entry in entries:
        if blank.label in found:
            raise Unreadable(f"{blank.label} is given twice")
        if isinstance(entry, str):
            entry = _without_label(blanks, blank, tidied(entry))
        found[blank.label] = entry
    return found


def _named(blanks: Sequence[Blank], label: str) -> list[Blank]:
    """The parts that a label stands for. Capitals count only where they tell two labels apart."""
    names: dict[str, list[Blank]] = {}
    for blank in blanks:
        for name in {spelling(name) for name in (blank.label, *blank.aliases)}:
            names.setdefault(name, []).append(blank)
    typed = spelling(label)
    if typed in names:
        return names[typed]
    alike = [name for name in names if name.casefold() == typed.casefold()]
    return names[alike[0]] if len(alike) == 1 else []


def _no_such_label(blanks: Sequence[Blank], label: str) -> str:
    labels = listed([blank.label for blank in blanks])
    return f"No part is called {quoted(label)}: the answer has {labels}"


def _cut_at_labels(blanks: Sequence[Blank], text: str) -> tuple[str, list[tuple[str, str]]]:
    """The text before the first label, and then each label with the text that follows it."""
    if len(text) > LONGEST:
        raise Unreadable(f"It has over {LONGEST:,} characters")
    labels = []
    pieces = []
    done = 0
    for sign in re.finditer(SIGN, text):
        start = _start_of_label(blanks, text, done, sign.start())
        if start is not None:
            pieces.append(text[done:start])
            labels.append(text[start : sign.start()])
            done = sign.end()
    if pieces and pieces[0] and not re.search(r"\S ?[,;\n]\s*$", pieces[0]):
        raise Unreadable(_no_such_label(blanks, (pieces[0] + labels[0]).strip()))
    pieces = [re.sub(r"(,? and|[,;])?\s*$", "", piece) for piece in pieces] + [text[done:]]
    stray = re.search(rf"([^,;\n=:≈]*)({SIGN})", "\n".join(pieces))
    if stray and not any(blank.kind == "word" or blank.label == UNLABELLED for blank in blanks):
        if re.search(r"[^\W\d]", stray[1]):
            raise Unreadable(_no_such_label(blanks, stray[1].strip()))
        raise Unreadable(f"It has a {stray[2]!r} with no label: give one value for each part")
    return pieces[0], list(zip(labels, pieces[1:]))


def _start_of_label(blanks: Sequence[Blank], text: str, first: int, end: int) -> int | None:
    """Where the longest label starts that ends here. It follows a space or a separator."""
    longest = 30 + 3 * max(len(blank.label) for blank in blanks)
    for start in range(max(first, end - longest), end):
        is_start = start == 0 or text[start - 1] in " \n,;"
        is_stray = text[start] in " \n*^?·"  # These would be lost in the label's spelling.
        if is_start and not is_stray and _named(blanks, text[start:end]):
            return start
    return None


def _without_label(blanks: Sequence[Blank], blank: Blank, text: str) -> str:
    """An entry may repeat its own label, as in "J = 2" or "class 1"."""
    if blank.kind == "word":
        return text
    if blank.label == UNLABELLED:  # The question's author chose no name, so any will do.
        return re.sub(rf"^[^\W\d][\w ]*(\([^()]*\))? ?({SIGN})", "", text)
    for gap in re.finditer(rf" ?({SIGN}) ?| (?=\d)", text[:100]):
        if _named(blanks, text[: gap.start()]) == [blank]:
            return text[gap.end() :]
    return text


def _in_order(blanks: Sequence[Blank], value: Any) -> Entries:
    """A list or a text has an item for each part, or else it has all their numbers in a row."""
    if len(blanks) == 1:
        return [(blanks[0], value)]
    if isinstance(value, str):
        pieces = _pieces(unwrapped(tidied(value)))
        in_brackets = [piece.startswith(("(", "[")) or piece.lower() in NONE for piece in pieces]
        fits = all(ok for blank, ok in zip(blanks, in_brackets) if blank.kind == "matrix")
    else:
        pieces = list(value) if is_list(value) else [value]
        fits = True
    if fits and len(pieces) == len(blanks):
        return list(zip(blanks, pieces))
    return _number_by_number(blanks, value)


def _pieces(text: str) -> list[str]:
    """Cut at each comma, semicolon or new line that is outside all brackets."""
    pieces = [""]
    depth = 0
    for token in re.findall(r"[,;]\s*|\n\s*|.", text):
        if token in ("(", "["):
            depth += 1
        elif token in (")", "]"):
            depth -= 1
        if depth == 0 and token[0] in ",;\n":
            pieces.append("")
        else:
            pieces[-1] += token
    return [piece.strip() for piece in pieces]


def _number_by_number(blanks: Sequence[Blank], value: Any) -> Entries:
    items = items_of(value)
    labels = listed([blank.label for blank in blanks])
    if any(blank.kind == "matrix" and blank.shape is None for blank in blanks):
        raise Unreadable(f"I can't tell where each part ends: label them as {labels}")
    entries: Entries = []
    for blank in blanks:
        count = blank.count
        if items and _is_whole_part(blank, items[0].value):
            count = 1
        if len(items) < count:
            raise Unreadable(f"It has too few values for {labels}")
        if count == 1:
            entries.append((blank, items[0].value))
        else:
            entries.append((blank, rows_of(items[:count])))
        items = items[count:]
    if items:
        raise Unreadable(f"It has too many values for {labels}")
    return entries


def _is_whole_part(blank: Blank, value: Any) -> bool:
    """One item is a whole size if it is like 2×3, and a whole matrix or size if it is "none"."""
    text = str(value).lower() if isinstance(value, str | None) else ""
    return text in NONE or (blank.kind == "size" and bool(re.search("[x×*]", text)))
