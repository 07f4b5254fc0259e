"""Reading what a student entered for one part. All of it is read, or it is unreadable."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import count, groupby
from typing import Any

from ngml._base.inputs import is_list
from ngml.practice._blanks import UNLABELLED, Blank
from ngml.practice._key import listed

DECIMAL = r"[-+]?(?:\d{1,400}\.?\d{0,400}|\.\d{1,400})(?:[eE][-+]?\d{1,3})?"
WHOLE = r"(\d{1,20})(?:\.0*)?"
ARITHMETIC = r"[√^*·×²³π]|sqrt|exp|log|ln|[\d)] *[-+] *[\d(]|[-\w/] *\(|\) */"
NONE = ("none", "undefined", "does not exist")
SYNONYMS = {"true": "yes", "false": "no", "y": "yes", "n": "no"}
TRUTHS = {"yes": 1, "true": 1, "no": 0, "false": 0}
CLOSERS = {"(": ")", "[": "]"}


class Unreadable(Exception):
    """Its message is the reason. ``cell`` is a matrix's row and column, counted from 0."""

    def __init__(self, reason: str, cell: tuple[int, int] | None = None) -> None:
        super().__init__(reason)
        self.cell = cell


@dataclass(frozen=True)
class Typed:
    """A number, with the decimal places that it was typed with: None if it is not a decimal."""

    value: Fraction
    places: int | None = None


@dataclass(frozen=True)
class Item:
    """One value in a list of them. Those of one row, or of one pair of brackets, share a number."""

    value: Any
    row: int
    brackets: int


def tidied(text: str) -> str:
    """With plain minus signs and spaces, and with ½ as 1/2."""
    text = re.sub(r"[−–—‐]", "-", text)
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    text = re.sub(r"[¼-¾⅐-⅞]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = re.sub(r"[^\S\n]+", " ", text)
    return re.sub(r" ?[/⁄] ?", "/", text).strip()


def unwrapped(text: str) -> str:
    """Without the brackets, if one pair encloses all of it."""
    depth = 0
    for k, letter in enumerate(text):
        if letter in "([":
            depth += 1
        elif letter in ")]":
            depth -= 1
        if depth == 0:
            is_pair = k == len(text) - 1 and CLOSERS.get(text[0]) == letter
            return text[1:-1].strip() if is_pair else text
    return text


def read(blank: Blank, entry: Any) -> Any:
    """A Typed number, rows of those, a size, a word, or None for "none"."""
    if blank.may_be_none and (entry is None or _word(entry) in NONE):
        return None
    if entry is None or _word(entry) == "":
        raise Unreadable("Nothing is entered")
    if blank.kind == "matrix":
        return _matrix(blank, entry)
    if blank.kind == "size":
        return _size(blank, entry)
    values = [item.value for item in items_of(entry)] if is_list(entry) else [entry]
    if len(values) != 1:
        raise Unreadable(f"It takes one value, and has {len(values)}")
    if blank.kind == "number":
        return _number(blank, values[0])
    if blank.kind == "choice":
        return _choice(blank, values[0])
    return tidied(str(values[0]))


def _word(entry: Any) -> str | None:
    return tidied(entry).casefold() if isinstance(entry, str) else None


def _number(blank: Blank, entry: Any) -> Typed:
    if isinstance(entry, int | Fraction):
        return Typed(Fraction(entry))
    text = unwrapped(tidied(str(entry)))
    text = re.sub(r"^([-+]) ", r"\1", text)
    if blank.label == UNLABELLED and text.lower() in TRUTHS:
        return Typed(Fraction(TRUTHS[text.lower()]))
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        either = f"{text.replace(',', '')} or {text.replace(',', '.')}"
        raise Unreadable(f"{text!r} could mean {either}: write one of those")
    if found := re.fullmatch(rf"({DECIMAL}) ?(%?)", re.sub(r"(?<=\d),(?=\d)", ".", text)):
        return _decimal(found[1], is_percentage=found[2] == "%")
    if found := re.fullmatch(rf"({DECIMAL})/({DECIMAL})", text):
        if Fraction(found[2]) == 0:
            raise Unreadable(f"{text!r} divides by 0")
        return Typed(Fraction(found[1]) / Fraction(found[2]))
    found = re.fullmatch(r"([-+]?)(\d{1,20}) (\d{1,20})/(\d{1,20})", text)
    if found and 0 < int(found[3]) < int(found[4]):  # a mixed number, such as 4 1/4
        size = int(found[2]) + Fraction(int(found[3]), int(found[4]))
        return Typed(-size if found[1] == "-" else size)
    raise Unreadable(_why_no_number(text))


def _decimal(text: str, is_percentage: bool) -> Typed:
    places = -int(Decimal(text).as_tuple().exponent)
    if is_percentage:
        return Typed(Fraction(text) / 100, places + 2)
    return Typed(Fraction(text), places if re.search("[.eE]", text) else None)


def _why_no_number(text: str) -> str:
    if not text:
        return "Nothing is entered"
    if re.search(ARITHMETIC, text):
        return f"{quoted(text)} is a calculation: work it out, to a decimal or a fraction"
    return f"{quoted(text)} is not a number, such as 3, -0.25 or 7/4"


def quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:39] + "…")


def _choice(blank: Blank, entry: Any) -> str:
    words = {tidied(word).casefold(): word for word in blank.choices}
    text = tidied(str(entry)).casefold()
    for word in text, SYNONYMS.get(text):
        if word in words:
            return words[word]
    found = re.fullmatch(WHOLE, text)
    code = int(found[1]) if found else TRUTHS.get(text)
    if code in blank.codes and (found or isinstance(entry, bool)):
        return blank.choices[blank.codes.index(code)]
    raise Unreadable(f"{quoted(str(entry))} is not {listed(blank.choices, 'or')}")


def _size(blank: Blank, entry: Any) -> tuple[int, int] | None:
    text = " ".join(str(item.value) for item in items_of(entry))
    found = re.fullmatch(rf"{WHOLE}(?: ?(?:[x×*]|by) ?| ){WHOLE}", text.lower())
    if not found:
        forms = "2×3, or none" if blank.may_be_none else "2×3"
        raise Unreadable(f"{quoted(text)} is not a size, such as {forms}")
    size = int(found[1]), int(found[2])
    return None if blank.may_be_none and size == (0, 0) else size


def _matrix(blank: Blank, entry: Any) -> list[list[Typed]]:
    rows = rows_of(items_of(entry))
    if not rows:
        raise Unreadable("Nothing is entered")
    values = [value for row in rows for value in row]
    is_flat = len(rows) == 1 or len(rows) == len(values)
    if is_flat and blank.shape is not None and len(values) == blank.count:
        width = blank.shape[1]
        rows = [values[k : k + width] for k in range(0, len(values), width)]
    numbers = [
        [_cell(blank, value, (i, j)) for j, value in enumerate(row)] for i, row in enumerate(rows)
    ]
    if len({len(row) for row in rows}) > 1:
        raise Unreadable("Its rows are not equally long")
    if is_flat and blank.shape is not None and len(values) != blank.count:
        raise Unreadable(f"It takes {blank.count} numbers, and has {len(values)}")
    return numbers


def _cell(blank: Blank, entry: Any, cell: tuple[int, int]) -> Typed:
    try:
        return _number(blank, entry)
    except Unreadable as error:
        raise Unreadable(str(error), cell) from None


def rows_of(items: list[Item]) -> list[list[Any]]:
    rows = [[item.value for item in row] for _, row in groupby(items, lambda item: item.row)]
    if len(rows) == len(items) and 1 < len({item.brackets for item in items}) < len(items):
        raise Unreadable("It has several columns in brackets: write it row by row")
    return rows


def items_of(entry: Any) -> list[Item]:
    """The values in nested lists, or in a text such as "[1 2; 3 4]", from left to right."""
    tokens = _tokens_of_text(entry) if isinstance(entry, str) else _tokens_of_list(entry)
    numbers = count(1)
    items = []
    row = 0
    opened = [("", 0)]  # for each bracket that is open: the one that closes it, and its number
    for mark, value in tokens:
        if not mark:
            items.append(Item(value, row, opened[-1][1]))
            continue
        row = next(numbers)
        if mark in CLOSERS:
            opened.append((CLOSERS[mark], row))
        elif mark in ")]" and opened.pop()[0] != mark:
            raise Unreadable("Its brackets do not match")
    if len(opened) > 1:
        raise Unreadable("Its brackets do not match")
    return items


def _tokens_of_list(entry: Any) -> list[tuple[str, Any]]:
    """Pairs of a bracket and None, or of "" and a value."""
    if not is_list(entry):
        return [("", entry)]
    inner = [token for value in entry for token in _tokens_of_list(value)]
    return [("[", None), *inner, ("]", None)]


def _tokens_of_text(text: str) -> list[tuple[str, Any]]:
    """Pairs of a bracket or a row's end and None, or of "" and a word."""
    text = re.sub(r"(?<=\d) ?(?:[xX×]|by) ?(?=\d)", "×", tidied(text)).replace(" %", "%")
    if re.search(r"[^\s,;()\[\]][(\[]|[)\]][^\s,;()\[\]]|(^|\s)[-+*](\s|$)", text):
        raise Unreadable(f"{quoted(text)} has a calculation in it: work it out, to plain numbers")
    if re.search(r"(^|[,;(\[])\s*[,;)\]]|[,;]$", text):
        raise Unreadable(f"{quoted(text)} has a gap where a value should be")
    found = re.findall(r"([()\[\];\n])|([^\s,;()\[\]]+)", text)
    return [(mark, word or None) for mark, word in found]
