"""Weka's ARFF. The file declares each column's name and type, so nothing is guessed."""

import re
from typing import NamedTuple

from ngml.data._layout import Grid, Row
from ngml.data._numbers import listed
from ngml.errors import DataError

QUOTED = r"""'(?:\\.|[^\\'])*'|"(?:\\.|[^\\"])*\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
# A quote opens only at the start of a value, so the apostrophe in O'Neil is a letter.
QUOTED_VALUE = re.compile(rf"(?<![^\s,{{])(?:{QUOTED})")
BEFORE_COMMENT = re.compile(rf"(?:{QUOTED_VALUE.pattern}|[^%])*")
BETWEEN_COMMAS = re.compile(rf"\s*({QUOTED}|[^,]*)\s*,")
BETWEEN_SPACES = re.compile(rf"{QUOTED}|\S+")
KINDS = {"numeric": "number", "real": "number", "integer": "number", "string": "text", "date": ""}


class Attribute(NamedTuple):
    """A column. Its kind is "number", "text", "category" with its values, or "" for a date."""

    name: str
    kind: str
    values: frozenset[str] = frozenset()


def is_arff(text: str) -> bool:
    attribute = re.search(r"^[ \t]*@attribute\s", text, re.IGNORECASE | re.MULTILINE)
    return bool(attribute and re.search(r"^[ \t]*@data\b", text, re.IGNORECASE | re.MULTILINE))


def read_arff(lines: list[str]) -> tuple[Grid, list[str]]:
    """The table, and the kind of each column.

    >>> grid, kinds = read_arff(["@attribute 1 real", "@attribute 'a b' {c}", "@data", "7,c % ok"])
    >>> grid.header, grid.rows, kinds
    (['1', 'a b'], [Row(line=4, cells=['7', 'c'])], ['number', 'category'])
    """
    attributes: list[Attribute] = []
    rows = []
    in_data = False
    for line, text in enumerate(map(_without_comment, lines), 1):
        if in_data and text:
            rows.append(_row(line, text, attributes))
        elif text.lower().startswith("@attribute"):
            attributes.append(_attribute(line, text))
        elif text.lower().startswith("@data"):
            in_data = True
    if not rows:
        raise DataError("This ARFF file has no data. Add rows below its @data line.")
    names = [attribute.name for attribute in attributes]
    return Grid(names, rows, []), [attribute.kind for attribute in attributes]


def _without_comment(text: str) -> str:
    if "%" in text and (found := BEFORE_COMMENT.match(text)):
        text = found[0]
    return text.strip()


def _attribute(line: int, text: str) -> Attribute:
    if found := ATTRIBUTE.fullmatch(text):
        name = _unquoted(found[1])
        declared = found[2]
        if declared.startswith("{") and declared.endswith("}"):
            return Attribute(name, "category", frozenset(_values(declared[1:-1])))
        for word, kind in KINDS.items():
            if declared.lower().startswith(word):
                return Attribute(name, kind)
    raise DataError(
        f"Line {line} must give an attribute's name and then its type, which is numeric, string, "
        "date, or a list on the same line, such as {yes, no}. Correct that line."
    )


def _row(line: int, text: str, attributes: list[Attribute]) -> Row:
    """A missing value, which ARFF writes as ?, becomes an empty cell."""
    if text.startswith("{"):
        raise DataError(
            f"Line {line} is a row of sparse ARFF. Open it in Weka, and save it as CSV."
        )
    if re.search(r"[\s,]\{[\d.]+\}$", text):
        raise DataError(f"Line {line} ends in a weight, but all rows count alike here. Delete it.")
    cells = _values(text)
    if cells[len(attributes) :] == [""]:  # after a trailing comma
        cells.pop()
    if len(cells) != len(attributes):
        raise DataError(
            f"Line {line} has {len(cells)} value(s), but the file declares {len(attributes)} "
            "attribute(s). Write ? for a missing value, and put quotes around one with a comma."
        )
    cells = ["" if cell == "?" else cell for cell in cells]
    for cell, (name, kind, values) in zip(cells, attributes):
        if cell and kind == "category" and cell not in values:
            raise DataError(
                f"Line {line}, column {name!r}: {cell!r} is not among the declared values, which "
                f"are {listed(sorted(values))}. Correct it, or add it to the @attribute line."
            )
    return Row(line, cells)


def _values(text: str) -> list[str]:
    """Commas separate the values; or tabs and spaces, on a line that has no comma between them."""
    if "," in QUOTED_VALUE.sub("", text):
        values = BETWEEN_COMMAS.findall(text + ",")
    else:
        values = BETWEEN_SPACES.findall(text)
    return [_unquoted(value.strip()) for value in values]


def _unquoted(value: str) -> str:
    if re.fullmatch(QUOTED, value):
        return re.sub(r"\\(.)", r"\1", value[1:-1])
    return value
