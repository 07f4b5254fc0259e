"""From the text of cells to columns of numbers: 1,234.5 and 1.234,5 are the same number."""

import math
import re
import reprlib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import filterfalse

from ngml.errors import DataError

Cell = float | str | None

MISSING = {"", "na", "nan", "n/a", "#n/a", "null", "?"}
GAPS = " \u00a0\u202f'’"  # these only ever stand between thousands
UNITS = "$€£¥₹%"
UNIT = re.compile(f"([{UNITS}])")
# A number with any other unit: 50 hp, 20°C, 85 m2, USD 300 or R$ 5.
BEFORE, AFTER = "[A-Z]{3} |[A-Z]{0,2}[$₠-⃀]", r"[\w°/₠-⃀](?<!\d)\D{0,15}[23]?"
WITH_WORD = re.compile(rf"({BEFORE})? ?([-+−]?\d(?:[\d.,' ]{{0,30}}\d)?)\s*({AFTER})?")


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
NO_VALUE = re.compile(r"[-–—.]+|#[A-Z/0]+[!?]")  # a dash, or a formula's error such as #DIV/0!
AMBIGUOUS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}(?:[eE][-+]?\d+)?")


@dataclass
class Column:
    """A column's cells as the file has them, and their values. Text among numbers is a fault.

    ``mark`` is the decimal mark, if known. If it had to be guessed, ``doubt`` names the cell.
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

    def is_empty(self) -> bool:
        return all(value is None for value in self.values)

    def texts(self) -> list[str | None]:
        return [None if value is None else cell for cell, value in zip(self.cells, self.values)]

    def categories(self, known: Iterable[Cell] = ()) -> list[str | None]:
        """The texts, with one spelling for those that fold alike: a known one, or the commonest."""
        counts, spelling = Counter(filter(None, self.texts())), dict[str, str]()
        for text in [*map(str, known), *sorted(counts, key=lambda text: (-counts[text], text))]:
            spelling.setdefault(fold(text), text)
        respelled = {text: spelling[fold(text)] for text in counts}
        return [text and respelled[text] for text in self.texts()]

    def place(self, i: int) -> str:
        return f"Line {self.lines[i]}, column {self.name!r}: {reprlib.repr(self.cells[i])}"

    def allows(self, unit: str) -> bool:
        """Among dollars 5 is $5, but among percentages 0.5 could be 50%."""
        return unit == self.unit or (not unit and self.unit != "%")

    def first_fault(self) -> int | None:
        """The first row whose value is text. A word is a better example than a number."""
        texts = [i for i, value in enumerate(self.values) if isinstance(value, str)]
        return min(texts, key=lambda i: is_number(self.cells[i]), default=None)

    def fault(self, i: int) -> str:
        """Why a cell was left as text, and the remedy."""
        number, unit = without_unit(self.cells[i])
        point, comma = parse(number, "."), parse(number, ",")
        if not is_number(self.cells[i]):
            reason = "is not a number. Correct it, write NA, or list it in --missing=NA,WORD."
            if i == 0 and self.heading is None:
                reason += " If that line holds the column names, use --header."
            elif i == 0:
                reason += " If that line holds units, delete it."
        elif point is None and comma is None:
            reason = "is infinite or too large. Correct it, or write NA to drop the row."
        elif not self.allows(unit):
            reason = "differs in its unit from its column. Use the same unit throughout."
        elif AMBIGUOUS.fullmatch(number):
            reason = (
                f"could be {point:g} or {comma:g}, and the other numbers do not tell which. Give "
                "the decimal mark: --decimal . or --decimal , (in Python, decimal='.' or ',')."
            )
        else:
            reason = "has another decimal mark than its column. Use the same mark throughout."
        return f"{self.place(i)} {reason}"


def fold(name: object) -> str:
    """A name without the differences of case, spacing and encoding that people do not see."""
    return " ".join(unicodedata.normalize("NFC", str(name)).casefold().split())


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


def without_word(cells: Sequence[str]) -> tuple[list[str], str] | None:
    """The bare numbers and their unit, if most cells have that one unit and the others have none.

    >>> without_word(["50 hp", "53HP", "", "56 hp", "60"]), without_word(["1st", "2nd"])
    ((['50', '53', '', '56', '60'], 'hp'), None)
    """
    numbers, units = [], Counter[str]()
    for cell in cells:
        found = WITH_WORD.fullmatch(cell) if is_word(cell) else None
        if is_word(cell) and not (found and is_number(found[2])):
            return None
        numbers.append(found[2] if found else cell)
        if found:
            units[f"{found[1] or ''}{found[3] or ''}".strip().lower()] += 1
    is_usual = units.total() > len(list(filter(None, cells))) / 2
    return (numbers, min(units)) if len(units) == 1 and is_usual else None


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


@lru_cache(maxsize=4096)  # Categories repeat.
def is_number(cell: str) -> bool:
    number, _ = without_unit(cell)
    return bool(PATTERN["."].fullmatch(number) or PATTERN[","].fullmatch(number))


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def parse(number: str, mark: str) -> float | None:
    """A finite number with this decimal mark, or else None.

    >>> [parse(number, ",") for number in ("1.234,5", "NA", "inf", "1.5")]
    [1234.5, None, None, None]
    """
    if mark == "." and PLAIN.fullmatch(number):
        return float(number)
    if not PATTERN[mark].fullmatch(number):
        return None
    value = float(number.translate(RESPELL[mark]))
    return value if math.isfinite(value) else None


def read_numbers(columns: list[Column], separator: str, decimal: str | None) -> list[str]:
    """Turn the text of numeric columns into numbers. One notice shows those that are not plain.

    A column's own numbers tell its decimal mark. Failing that, the caller or the other columns do.
    """
    numeric, bare = [], []
    for column in columns:
        if numbers := _take_unit_off(column):
            numeric.append(column)
            bare.append(numbers)
    shown = [_mark_shown(numbers) for numbers in bare]
    marks = set(filter(None, shown))
    agreed = marks.pop() if len(marks) == 1 else None
    examples = []
    for column, numbers, mark in zip(numeric, bare, shown):
        column.numeric, column.mark = True, mark or decimal or agreed
        examples += _read_column(column, numbers, separator, bool(decimal))
    if len(examples) > 4:
        examples[3:] = [f"And so on, in {len(examples) - 3} more columns."]
    return [" ".join(examples)] if examples else []


def _read_column(column: Column, numbers: list[str], separator: str, is_told: bool) -> list[str]:
    """Set the column's values. Returns an example, if its owner should check the reading."""
    mark = column.mark or "."
    notable = [i for i, number in enumerate(numbers) if number not in ("", column.cells[i])]
    if ambiguous := [i for i, number in enumerate(numbers) if AMBIGUOUS.fullmatch(number)]:
        first = ambiguous[0]
        column.doubt = "" if column.mark else column.place(first)
        is_open = separator == ";" or ("," in numbers[first] and separator != ",")
        if column.doubt and (is_open or _may_be_thousands(numbers, numbers[first])):
            if first not in notable:  # with a unit, it is a fault only if the column is used
                raise DataError(column.fault(first))
            numbers = ["" if AMBIGUOUS.fullmatch(number) else number for number in numbers]
        elif not is_told and (mark not in numbers[first] or (column.doubt and separator == "\t")):
            notable = [first]
    for i, number in enumerate(numbers):
        if (value := parse(number, mark)) is not None:
            column.values[i] = value
    read = [i for i in notable if isinstance(column.values[i], float)]
    return [f"{column.place(i)} was read as {column.values[i]:.12g}." for i in read[:1]]


def _may_be_thousands(numbers: list[str], doubtful: str) -> bool:
    """Beside 758 and 982, 1.050 is more like a thousand than like one."""
    whole = [abs(float(number)) for number in numbers if re.fullmatch(r"-?\d+", number)]
    return "." in doubtful and 10 * abs(parse(doubtful, ".") or 0) < max(whole, default=0) < 1000


def _is_numeric(column: Column) -> bool:
    """Whether numbers outnumber words. One word alone never makes a column text, nor do dashes."""
    cells = [value for value in column.values if isinstance(value, str)]
    others = list(filterfalse(is_number, filterfalse(PLAIN.fullmatch, cells)))
    numbers, words = len(cells) - len(others), len(list(filterfalse(NO_VALUE.fullmatch, others)))
    return numbers > 0 and words < max(numbers, 2)


def _take_unit_off(column: Column) -> list[str]:
    """Note the commonest unit. Returns the bare numbers, "" for other cells; for text, []."""
    cells = [str(value or "") for value in column.values]
    if not _is_numeric(column):
        numbers, column.unit = without_word(cells) or ([], "")
        return numbers
    if not re.search(f"[({UNITS}]", "".join(cells)):
        return cells
    parts = list(map(without_unit, cells))
    units = Counter(unit for number, unit in parts if number)
    column.unit = max(units, key=lambda unit: (units[unit], unit))
    return [number if column.allows(unit) else "" for number, unit in parts]


def _mark_shown(numbers: list[str]) -> str | None:
    """The decimal mark under which more of the cells are numbers, if there is one."""
    marked = [cell for cell in numbers if "." in cell or "," in cell]
    if all(map(PLAIN.fullmatch, marked)):
        return None if all(map(AMBIGUOUS.fullmatch, marked)) else "."
    points, commas = (len(list(filter(PATTERN[mark].fullmatch, marked))) for mark in ".,")
    if points == commas:
        return None
    return "." if points > commas else ","
