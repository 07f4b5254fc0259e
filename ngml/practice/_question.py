"""A topic's question and steps, with the drawn values filled in."""

import re
from collections.abc import Mapping
from string import Formatter
from typing import Any

from ngml._base.inputs import is_list
from ngml._typeset import signs
from ngml._typeset.board import Board, matrix, numbers_in
from ngml._typeset.document import Piece
from ngml._typeset.notation import point
from ngml._typeset.prose import split_at_dollars, typeset
from ngml.errors import NgmlError
from ngml.practice._blanks import plain

MOST = 100  # entries in a list, beyond which the middle is left out
ROWS = 20  # A longer table comes in parts, since a page cannot end inside one.
# As in str.format: {a}, {x[0]}, {kernel.sigma} or {p:.2f}.
SPEC = r"(?:.?[<>^=])?[-+ ]?#?\d*[,_]?(?:\.\d+)?[bdeEfFgGnosxX%]?"
FIELD = r"\{(?P<name>[^\W\d]\w*)(?P<path>(?:\.\w+|\[\w+\])*)(?:![rsa])?"
FIELD += rf"(?::{SPEC})?\}}"
DOUBLED = r"\{\{(?P<inside>(?:[^{}]|\{[^{}]*\})*)\}\}"
# In \hat{y} and \begin{array}, what is in braces is never a value.
OF_LETTERS = "|".join(map(re.escape, [*signs.ACCENTS, *signs.FONTS, r"\begin", r"\end"]))
NOT_A_VALUE = rf"(?:{OF_LETTERS})\s*\{{[^{{}}]*\}}"
LATEX = r"\$(?=\S)[^$]*(\\[a-zA-Z]|[_^])[^$]*(?<=\S)\$(?!\d)"


def write_question(board: Board, text: str, given: Mapping[str, Any], formulas: bool) -> None:
    """The text, and below it the values that it does not name."""
    filler = Filler(given)
    board.prose(filler.pieces(text, formulas))
    rest = {name: value for name, value in given.items() if name not in filler.used}
    columns = {}
    if is_list(rest.get("X")):
        columns["x"] = [written(x) for x in rest.pop("X")]
        if is_list(rest.get("y")):
            columns["y"] = rest.pop("y")
    for name, value in rest.items():
        if is_list(value) and any(map(is_list, value)):
            board.beside(f"{name} =", matrix(plain(value), most=MOST))
        else:
            board.beside(f"{name} =", written(value))
    for first in range(0, len(columns.get("x", [])), ROWS):
        part = {name: list(column)[first : first + ROWS] for name, column in columns.items()}
        board.table(part, most=ROWS)


def written(value: Any) -> str:
    """A value on one line: 7/4, (1, 2), or a matrix as (1, 2); (3, 4)."""
    if isinstance(value, str):
        return repr(value)
    if is_list(value) and len(numbers_in(value)) > len([*value]):
        return "; ".join(map(written, value))
    return point(numbers_in(value), most=MOST)


def pieces_of(text: str, formulas: bool) -> list[Piece]:
    """The words and the typeset formulas of a text that has no names to replace."""
    parts = _words_and_formulas(text, formulas)
    return [typeset(part) if k % 2 else Piece(part) for k, part in enumerate(parts)]


def _words_and_formulas(text: str, formulas: bool) -> list[str]:
    if formulas:
        return split_at_dollars(text)
    if found := re.search(LATEX, text):
        raise NgmlError(f"{found[0]} would be printed as it stands.", fix="pass formulas=True")
    return [text]


class Filler:
    """It replaces the names of these values, and remembers which it has ``used``."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        self.given = given
        self.used: set[str] = set()

    def pieces(self, text: str, formulas: bool) -> list[Piece]:
        """Formulas are found first, so a dollar sign in a value is only a dollar sign."""
        pieces = []
        for k, part in enumerate(_words_and_formulas(text, formulas)):
            if k % 2:
                pieces.append(typeset(re.sub(f"{NOT_A_VALUE}|{FIELD}", self._in_formula, part)))
            else:
                pieces.append(Piece(re.sub(f"{FIELD}|{DOUBLED}", self._in_words, part)))
        return pieces

    def _in_words(self, found: re.Match[str]) -> str:
        if found["name"] is None:  # Doubled braces are single ones, as in str.format.
            return "{" + re.sub(FIELD, self._value, found["inside"]) + "}"
        return self._value(found)

    def _in_formula(self, found: re.Match[str]) -> str:
        """The value keeps its braces, which LaTeX may need, as in x^{n}."""
        if found["name"] not in self.given:
            return found[0]
        text = self._value(found)
        if not isinstance(self.given[found["name"]], str):
            has_a_power = re.match(r"\s*[\^²³]", found.string[found.end() :])
            is_script = found.string[: found.start()].endswith("_")
            if has_a_power and not is_script and re.fullmatch(r"-.*|[\d.]+[/e].*", text):
                text = f"({text})"
            text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text)
            text = re.sub(r"(\d)e\+?(-?)0*(\d+)", r"\1 \\times 10^{\2\3}", text)
        return f"{{{text}}}"

    def _value(self, found: re.Match[str]) -> str:
        name = found["name"]
        if name not in self.given:
            return found[0]
        self.used.add(name)
        value, _ = Formatter().get_field(name + found["path"], (), self.given)
        return written(value) if is_list(value) else found[0].format_map(self.given)
