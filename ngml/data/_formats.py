"""Other tools' formats. LIBSVM's, Octave's and Weka's are read, and the rest refused by name."""

import re

from ngml.data._layout import Grid
from ngml.data._split import SAMPLE, Row
from ngml.errors import DataError

MAX_COLUMNS = 10_000
MAX_CELLS = 10_000_000

PAIR = re.compile(r"(\d{1,18}):([^\s:]+)")
SPARSE_LINE = re.compile(r"\s*[-+]?[\d.]+([eE][-+]?\d+)?(\s+\d+:[^\s:,;]+)+\s*")
QUOTED = re.compile(r"""(?<![^\s,])(['"])((?:\\.|[^\\])*?)\1""")
ATTRIBUTE = re.compile(r"""\s*@attribute\s+((['"])(\\.|[^\\])*?\2|[^\s{]+)""", re.IGNORECASE)
ONE, SEVERAL = (rf"(?: +-?\d\.\d+e[-+]\d+){count}\n" for count in ("", "{2,}"))  # save -ascii

OTHER_FORMATS = {
    r"\A(#.*\n)*[-+\d.]+ qid:": "LIBSVM's format for ranking. Delete the qid: entries.",
    r"^# name: .*\n# type: (?!matrix\n# rows|scalar$)": "from Octave, with a variable that is "
    "not a real matrix. Save just the data: data = double([X y]); save -text data.txt data",
    r"^@(?i:data)\s*\{": "a sparse ARFF file. Open it in Weka, and save it as CSV.",
    f"^({SEVERAL}{ONE}|{ONE}{SEVERAL})": "from Octave's save -ascii, which stacks one matrix on "
    "the next. Save them side by side: data = [X y]; save -ascii data.txt data",
    r"^[|: ]*--[-: ]*\|[-|: ]*$": "a Markdown table. Delete its line of dashes, and make the first "
    "line sep=|",
    r'\A\s*(\[\s*[\[{]|\{\s*")': "JSON. Convert it to CSV, with one example a row.",
    r"\A\s*<(?i:\?xml|!doctype|html|table)": "HTML or XML. Download the table as CSV.",
}


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise DataError(
            f"The table has {rows:,} row(s) and {columns:,} columns, but the limits are "
            f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells. Save a part of it and use that."
        )


def refuse_other_formats(text: str, source: str) -> None:
    unquoted = "".join(text.partition('"')[:2])  # What follows a quote may be a cell's own text.
    for pattern, explanation in OTHER_FORMATS.items():
        if re.search(pattern, unquoted, re.MULTILINE):
            raise DataError(f"{source} is {explanation}")


def arff_as_csv(lines: list[str]) -> list[str]:
    """Weka's ARFF, with a header in the place of its declarations. Any other file stays as it is.

    >>> arff_as_csv(["@relation r", "@attribute x real", "@attribute 'a b' {c}", "@data", "1,c"])
    ['', '', '', 'x,"a b"', '1,c']
    """
    start = next((i for i, line in enumerate(lines) if line[:5].lower() == "@data"), 0)
    names = [found[1] for found in map(ATTRIBUTE.match, lines[:start]) if found]
    if not names:
        return lines
    rows = ["" if line.startswith("%") else line for line in lines[start + 1 :]]
    return [""] * start + [QUOTED.sub(_requoted, row) for row in [",".join(names), *rows]]


def _requoted(found: re.Match[str]) -> str:
    """ARFF escapes a quote with a backslash, and CSV by doubling it."""
    return '"' + re.sub(r"\\(.)", r"\1", found[2]).replace('"', '""') + '"'


def is_libsvm(lines: list[str]) -> bool:
    """Whether the first line with more than a label looks like ``+1 3:0.5 7:1``."""
    sample = (line.partition("#")[0] for line in lines[:SAMPLE])
    return bool(SPARSE_LINE.fullmatch(next((s for s in sample if len(s.split()) > 1), "")))


def read_libsvm(lines: list[str]) -> Grid:
    """Feature k becomes column xk, and is 0 where a line leaves it out. The label goes last.

    >>> read_libsvm(["+1 1:0.5 3:2"])[:2]
    (['x1', 'x2', 'x3', 'label'], [Row(line=1, cells=['0.5', '0', '2', '+1'])])
    """
    examples = []
    for line, text in enumerate(lines, 1):
        if words := text.partition("#")[0].split():
            values = {int(pair[1]): pair[2] for pair in map(PAIR.fullmatch, words[1:]) if pair}
            if len(values) != len(words) - 1 or ":" in words[0]:
                raise DataError(
                    f"Line {line} breaks LIBSVM's format: a label, then index:value pairs with "
                    "each index once, as in '+1 3:0.5 7:1'. Correct that line."
                )
            examples.append((line, words[0], values))
    used = {k for _, _, values in examples for k in values}
    indices = range(0 if 0 in used else 1, max(used) + 1)
    check_size(len(examples), len(indices) + 1)
    rows = [Row(i, [*(x.get(k, "0") for k in indices), y]) for i, y, x in examples]
    return Grid([*(f"x{k}" for k in indices), "label"], rows, [])


def is_octave(lines: list[str]) -> bool:
    """Whether a variable is announced near the top, by its name and then its type."""
    return bool(re.search(r"^# name: .*\n# type: ", "\n".join(lines[:5]), re.MULTILINE))


def read_octave(lines: list[str]) -> Grid:
    """The saved matrix. Several, such as X and y, stand side by side under their names.

    >>> read_octave(["# name: v", "# type: matrix", "# rows: 1", "# columns: 2", " 4 7"]).rows
    [Row(line=5, cells=['4', '7'])]
    """
    variables: dict[str, list[Row]] = {}
    rows: list[Row] = []
    for line, text in enumerate(lines, 1):
        if text.startswith("# name: "):
            rows = variables.setdefault(text.removeprefix("# name: "), [])
        elif cells := text.partition("#")[0].split():
            rows.append(Row(line, cells))
    header = []
    for name, matrix in variables.items():
        if len(matrix) != len(rows) or len({len(row.cells) for row in matrix}) != 1:
            raise DataError(
                f"Octave's variables {list(variables)} do not make a table, which needs complete "
                "matrices with the same number of rows. Save just the data, as in "
                "data = [X y]; save -text data.txt data"
            )
        width = len(matrix[0].cells)
        header += [name] if width == 1 else [f"{name}{j + 1}" for j in range(width)]
    parts = zip(*variables.values())
    joined = [Row(part[0].line, [cell for row in part for cell in row.cells]) for part in parts]
    return Grid(header if len(variables) > 1 else [], joined, [])
