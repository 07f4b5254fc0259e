"""From the text of cells to columns of numbers: 1,234.5 and 1.234,5 are the same number."""

import math
import re
import reprlib
import unicodedata
from collections import Counter
from collections.abc import Sequence, Sized
from dataclasses import dataclass
from functools import lru_cache
from itertools import filterfalse
from statistics import multimode

from ngml.errors import DataError

Cell = float | str | None

MISSING = {"", "na", "nan", "n/a", "#n/a", "null", "?"}
GAPS = " \u00a0\u202f'’"  # these only ever stand between thousands
UNITS = "$€£¥₹%"
UNIT = re.compile(f"([{UNITS}])")
# A number with any other unit: 50 hp, 20°C, 85 m2, USD 300 or R$ 5.
BEFORE = "[A-Z]{3} |[A-Z]{0,2}[$£¥₠-⃀]"
AFTER = r"(?!O\b)[\w°/₠-⃀](?<!\d)\D{0,15}[23]?"  # The O in 7O is a mistyped 0.
CURRENCIES = ("$", "€", "£", "¥", "₹")
WITH_WORD = re.compile(rf"({BEFORE}|) ?([-+−]?\d(?:[\d.,' ]{{0,30}}\d)?)\s*({AFTER}|)")


def _pattern(thousands: str, fraction: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}{GAPS}]\d{{3}})+"
    digits = rf"(?:\d+|{grouped})(?:{fraction})?|(?=.\d){fraction}"
    return re.compile(rf"[-+−]?(?:(?:{digits})(?:[eE][-+]?\d+)?|(?ai:inf|infinity)|∞)")


# For each decimal mark: what a number looks like, and how to respell it for float().
PATTERN = {".": _pattern(",", r"\.\d*"), ",": _pattern(".", r",\d+")}
RESPELL = {
    ".": str.maketrans({"−": "-", "∞": "inf", **dict.fromkeys("," + GAPS)}),
    ",": str.maketrans({"−": "-", "∞": "inf", ",": ".", **dict.fromkeys("." + GAPS)}),
}
PLAIN = re.compile(r"-?[0-9]{1,99}(?:\.[0-9]*)?")  # most cells, and much quicker to recognise
PLAIN_WITH_COMMA = re.compile(r"-?[0-9]{1,99}(?:,[0-9]+)?")
NO_VALUE = re.compile(r"[-–—.]+|#[A-Z/0]+[!?]")  # a dash, or a formula's error such as #DIV/0!
AMBIGUOUS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}(?:[eE][-+]?\d+)?")
# Codes whose case is their meaning: the genotypes AA, Aa and aaBb, or mW as against MW.
CASED = re.compile(r"(?i:(?:([a-z])\1)+)|[a-z][A-Z]")


@dataclass
class Column:
    """A column's cells as the file has them, and their values. Text among numbers is a fault.

    ``mark`` is the decimal mark, if known. If it had to be guessed, ``doubt`` names the cell.
    If it could not even be guessed, ``refusal`` is the error for any use of the column as numbers.
    ``mixture`` names two cells whose units differ, if there are any. ``declared`` is "number",
    "category" or "text", if the file's format says which.
    """

    name: str
    heading: str | None  # the name as it was written, if it was
    lines: list[int]
    cells: Sequence[str]
    values: list[Cell]
    numeric: bool = False
    unit: str = ""
    mark: str | None = None
    doubt: str = ""
    refusal: str = ""
    mixture: str = ""
    declared: str = ""

    def is_empty(self) -> bool:
        return all(value is None for value in self.values)

    def texts(self) -> list[str | None]:
        return [None if value is None else cell for cell, value in zip(self.cells, self.values)]

    def categories(self, like: "Column") -> list[str | None]:
        """The texts, each in the spelling that is commonest in that column, which may be this one.

        Case counts if nothing else tells that column's values apart.
        """
        if like.declared == "category":
            return self.texts()
        counts = Counter(filter(None, like.texts()))
        key = tidy if len(set(map(fold, counts))) == 1 else category_key
        spelling: dict[str, str] = {}
        for text in sorted(counts, key=lambda text: (-counts[text], text)):
            spelling.setdefault(key(text), text)
        return [text and spelling.get(key(text), text) for text in self.texts()]

    def place(self, i: int) -> str:
        return f"Line {self.lines[i]}, column {self.name!r}: {reprlib.repr(self.cells[i])}"

    def check_one_unit(self) -> None:
        if self.mixture:
            raise DataError(
                f"Column {self.name!r} mixes units: {self.mixture}. Write each of its numbers in "
                "the same unit, spelled the same way, or name other columns with --features."
            )

    def faults(self) -> list[int]:
        """The rows whose value is text."""
        return [i for i, value in enumerate(self.values) if isinstance(value, str)]

    def fault(self, i: int) -> str:
        """Why a cell among numbers was left as text, and the remedy."""
        if is_number(self.cells[i]):
            return (
                f"{self.place(i)} is infinite or too large, or has another decimal mark than its "
                "column. Use the same mark throughout, or write NA."
            )
        top = " If that line holds units, delete it; if it holds names, use --header."
        return (
            f"{self.place(i)} is not a number.{'' if i else top} Correct it, write NA, or list it "
            "in --missing=NA,WORD. With --fill, a few such cells in a feature count as missing; "
            "with --categories, a feature that has many is left out."
        )


def are_few(odd: Sized, cells: Sized) -> bool:
    """Whether the odd cells could be slips: they are just one, or up to a tenth of all."""
    return len(odd) <= max(1, len(cells) / 10)


def tidy(text: object) -> str:
    """A text without the differences of spacing and encoding that people do not see."""
    return " ".join(unicodedata.normalize("NFC", str(text)).split())


def fold(name: object) -> str:
    return tidy(name).casefold()


@lru_cache(maxsize=4096)
def category_key(text: str) -> str:
    """What the spellings of one category have in common.

    >>> [category_key(text) for text in ("Y", "y", "St  Malo", "AA", "Aa")]
    ['y', 'y', 'st malo', 'AA', 'Aa']
    """
    return text if CASED.fullmatch(text) else fold(text)


def without_unit(cell: str) -> tuple[str, str]:
    """The bare number and its unit. Accountants put a loss in brackets, and a dash for 0.

    >>> [without_unit(cell) for cell in ("10.5%", "($1,200)", "$ -", "1.200,50 €")]
    [('10.5', '%'), ('-1,200', '$'), ('0', '$'), ('1.200,50', '€')]
    """
    before, unit, after = UNIT.split(cell, maxsplit=1) if UNIT.search(cell) else (cell, "", "")
    if before.strip(" -+−(") and after.strip(" )"):
        return cell, ""  # a sign in the middle is no unit
    number = before.strip() + after.strip()
    if number.startswith("(") and number.endswith(")"):
        number = "-" + number[1:-1].strip()
    return "0" if unit and number in ("-", "–") else number, unit


def bare_numbers(cells: Sequence[str]) -> tuple[list[str], str]:
    """A column's numbers without their units, and the commonest unit. Any other cell gives "".

    Text gives no list: it has two or more words, and at least as many as numbers. A word for a
    unit could also be part of a label, so then few cells may have another, and the numbers must
    vary. Whether the units are all the same is for :func:`mixed_units` to say.

    >>> bare_numbers(["50 hp", "53 hp", "hp"]), bare_numbers(["1st", "2nd", "2nd"])
    ((['50', '53', ''], 'hp'), ([], ''))
    """
    parts = list(map(number_and_unit, cells))
    unit = max(multimode(own for number, own in parts if number), default="")
    alike = {own for own in {own for _, own in parts} if own.lower() in (unit.lower(), "")}
    odd = [cell for cell, (number, own) in zip(cells, parts) if not number or own not in alike]
    words = list(filterfalse(NO_VALUE.fullmatch, filter(is_word, odd)))
    found = [number for number, own in parts if number and own in alike]
    if unit in UNITS:  # a sign, or none
        is_numeric = bool(found) and len(words) < max(len(found), 2)
    else:
        is_numeric = are_few(words, cells) and len(set(words)) < len(set(found))
    if not is_numeric:
        return [], ""
    return [number for number, _ in parts], unit


def mixed_units(cells: Sequence[str], usual: str) -> list[int]:
    """The first two rows whose units differ, if any do. 950 beside 2.3K has another unit too.

    But 0 is the same in any unit, and a plain 5 among prices in dollars is $5.

    >>> mixed_units(["950", "800", "2.3K"], ""), mixed_units(["$950", "800"], "$")
    ([0, 2], [])
    """
    first_rows: dict[str, int] = {}
    for i, (number, unit) in enumerate(map(number_and_unit, cells)):
        if number and (unit or (usual not in CURRENCIES and number.strip("0.,"))):
            first_rows.setdefault(unit, i)
            if len(first_rows) == 2:
                return list(first_rows.values())
    return []


def number_and_unit(cell: str) -> tuple[str, str]:
    """Both are "" if the cell is not a number, with a unit or without."""
    if PLAIN.fullmatch(cell):
        return cell, ""
    return _number_and_unit(cell)


@lru_cache(maxsize=4096)  # Categories repeat.
def _number_and_unit(cell: str) -> tuple[str, str]:
    if is_number(cell):
        return without_unit(cell)
    found = WITH_WORD.fullmatch(cell)
    if found and is_number(found[2]):
        return found[2], tidy(found[1] + found[3])
    return "", ""


@lru_cache(maxsize=4096)  # Categories repeat.
def is_number(cell: str) -> bool:
    number, _ = without_unit(cell)
    return bool(PATTERN["."].fullmatch(number) or PATTERN[","].fullmatch(number))


def is_word(cell: str) -> bool:
    return cell.lower() not in MISSING and not is_number(cell)


def parse(number: str, mark: str) -> float | None:
    """A finite number with this decimal mark, or else None.

    >>> [parse(number, ",") for number in ("1.234,5", "NA", "inf", "1.5")]
    [1234.5, None, None, None]
    """
    if mark == "." and PLAIN.fullmatch(number):
        return float(number)
    if mark == "," and PLAIN_WITH_COMMA.fullmatch(number):
        return float(number.replace(",", "."))
    if not PATTERN[mark].fullmatch(number):
        return None
    value = float(number.translate(RESPELL[mark]))
    return value if math.isfinite(value) else None


def read_numbers(columns: list[Column], separator: str, decimal: str | None) -> list[str]:
    """Turn the text of numeric columns into numbers. One notice shows those that are not plain.

    A column's own numbers tell its decimal mark. Failing that, the caller or the other columns do.
    """
    numeric = []
    for column in columns:
        if numbers := _numbers_in(column):
            numeric.append((column, numbers))
    shown = [_mark_shown(numbers) for _, numbers in numeric]
    marks = set(filter(None, shown))
    agreed = marks.pop() if len(marks) == 1 else None
    examples = []
    for (column, numbers), mark in zip(numeric, shown):
        column.numeric = True
        column.mark = mark or decimal or agreed
        if not column.mark:
            _check_ambiguous(column, numbers, separator)
        if column.refusal:  # Its ambiguous cells stay text.
            numbers = ["" if AMBIGUOUS.fullmatch(number) else number for number in numbers]
        examples += _read_column(column, numbers, separator)
    return [f"{listed(examples, 4, '. ')}."] if examples else []


def _numbers_in(column: Column) -> list[str]:
    """Each row's bare number, or no list for text. Sets the column's unit, or else its mixture."""
    cells = [str(value or "") for value in column.values]
    if all(map(PLAIN.fullmatch, filter(None, cells))):  # the usual column, which is quick to see
        return cells if any(cells) and column.declared != "text" else []
    if column.declared == "number":
        return [cell if PATTERN["."].fullmatch(cell) else "" for cell in cells]
    if column.declared:
        return []
    if all(map(PLAIN_WITH_COMMA.fullmatch, filter(None, cells))):
        return cells
    numbers, column.unit = bare_numbers(cells)
    if not numbers and not all(number_and_unit(cell)[0] for cell in cells if cell):
        return []
    if rows := mixed_units(cells, column.unit):
        places = [f"line {column.lines[i]} has {reprlib.repr(cells[i])}" for i in rows]
        column.mixture = " and ".join(places)
        return [number if number == cell else "" for number, cell in zip(numbers, cells)]
    if numbers and not column.unit:  # Most cells may be a plain 0.
        column.unit = max(number_and_unit(cell)[1] for cell in set(cells))
    return numbers


def _check_ambiguous(column: Column, numbers: list[str], separator: str) -> None:
    """With no mark known, it is a point. Note the first cell that this decides, or refuse it.

    A column with a unit, such as a price, is refused only when it is used.
    """
    if number := next(filter(AMBIGUOUS.fullmatch, numbers), ""):
        column.doubt = column.place(numbers.index(number))
        is_open = separator == ";" or ("," in number and separator != ",")
        if is_open or _may_be_thousands(numbers, number):
            column.refusal = (
                f"{column.doubt} could be {parse(number, '.'):g} or {parse(number, ','):g}, and "
                "the other numbers do not tell which. Give the decimal mark: --decimal . or "
                "--decimal , (in Python, decimal='.' or ',')."
            )
            if not column.unit:
                raise DataError(column.refusal)


def _read_column(column: Column, numbers: list[str], separator: str) -> list[str]:
    """Set the column's values. Returns an example, if its owner should check the reading."""
    mark = column.mark or "."
    examples: list[str] = []
    is_guess = column.doubt and separator == "\t"
    for i, number in enumerate(numbers):
        if (value := parse(number, mark)) is None:
            continue
        column.values[i] = value
        is_doubtful = (is_guess or mark not in number) and AMBIGUOUS.fullmatch(number)
        if not examples and (is_doubtful or number != column.cells[i]):
            examples.append(f"{column.place(i)} was read as {value:.12g}")
    return examples


def _may_be_thousands(numbers: list[str], doubtful: str) -> bool:
    """Beside 758 and 982, 1.050 is more like a thousand than like one."""
    whole = [abs(float(number)) for number in numbers if re.fullmatch(r"-?\d+", number)]
    return "." in doubtful and 10 * abs(parse(doubtful, ".") or 0) < max(whole, default=0) < 1000


def _mark_shown(numbers: list[str]) -> str | None:
    """The decimal mark under which more of the cells are numbers, if there is one."""
    marked = [cell for cell in numbers if "." in cell or "," in cell]
    points, commas = (len(list(filter(PATTERN[mark].fullmatch, marked))) for mark in ".,")
    if points == commas:
        return None
    return "." if points > commas else ","


def listed(names: list[str], most: int = 15, between: str = ", ") -> str:
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return between.join(map(str, names[:most])) + rest
