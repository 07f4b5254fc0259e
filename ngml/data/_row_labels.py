"""Tables from pandas and R, whose first column labels the rows and has no name above it."""

import csv
import re
from itertools import pairwise

from ngml.data._numbers import is_number


def printed_cells(lines: list[str]) -> dict[int, list[str]]:
    """The cells on each line of what pandas' to_string() writes. Other tables give no lines.

    Its lines are equally long, and each column is aligned to the right, under the end of its name.
    So names and cells may hold spaces.

    >>> printed_cells(["   home town  x", "0   New York  5", "1       Rome -7"])
    {1: ['', 'home town', 'x'], 2: ['0', 'New York', '5'], 3: ['1', 'Rome', '-7']}
    """
    filled = {line: text for line, text in enumerate(lines, 1) if text.strip()}
    texts = list(filled.values())
    if len(texts) < 2 or re.search('[,;\t"]', texts[0]) or len(set(map(len, texts))) > 1:
        return {}
    if texts[0][0] != " " and len({len(text.split()) for text in texts}) == 1:
        return {}  # Every space separates cells, and the lines may be equally long by chance.
    index_name = ""
    if texts[2:] and texts[0][0] == " " and texts[1].endswith("  ") and texts[2][-1] != " ":
        index_name = filled.pop(list(filled)[1]).strip()  # It has a line of its own.
    edges = _column_edges(list(filled.values()))
    rows = {line: [text[a:b].strip() for a, b in pairwise(edges)] for line, text in filled.items()}
    if len(edges) < 3 or any(_is_several(cell) for cells in rows.values() for cell in cells):
        return {}
    header = rows[min(rows)]
    if index_name and header[0]:
        return {}
    header[0] = header[0] or index_name
    return rows


def _column_edges(texts: list[str]) -> list[int]:
    """The places where every line ends a word, and the gap that follows any row labels."""
    header = texts[0]

    def is_gap(at: int) -> bool:
        return at == len(header) or all(text[at] == " " for text in texts)

    ends = [name.end() for name in re.finditer(r"\S+", header)]
    edges = [at for at in ends if is_gap(at) and all(text[at - 1] != " " for text in texts)]
    if len(header) not in edges:
        return []
    if all(text[0] != " " for text in texts[1:]):
        indent = len(header) - len(header.lstrip())
        edges = [at for at in range(indent) if is_gap(at)][-1:] + edges
    return [0, *edges]


def _is_several(cell: str) -> bool:
    """Whether this must be more than one cell, or one in quotes, which to_string() never adds."""
    if " " not in cell:
        return cell.startswith('"')
    return "  " in cell or "\t" in cell or '"' in cell or all(map(is_number, cell.split()))


def spaced_cells(lines: list[str]) -> dict[int, list[str]]:
    """The cells on each line of what pandas' to_csv(sep=" ") writes. Other tables give no lines.

    Each single space ends a cell, so the header starts with one, and a missing value leaves two.

    >>> spaced_cells([" x y", "0 5 7", "1  8"])
    {1: ['', 'x', 'y'], 2: ['0', '5', '7'], 3: ['1', '', '8']}
    """
    if not re.match(r" [^\s,;]", lines[0]) or re.search("[,;\t]", re.sub('".*?"', "", lines[0])):
        return {}
    reader = csv.reader((text + "\n" for text in lines), delimiter=" ", strict=True)
    rows = {}
    try:
        for cells in filter(None, reader):
            rows[reader.line_num] = cells
    except csv.Error:
        return {}
    header, *body = rows.values()
    if body and all(header[1:]) and all(len(cells) == len(header) and cells[0] for cells in body):
        return rows
    return {}


def are_numbered(rows: list[list[str]], texts: list[str], separator: str) -> bool:
    """Whether each row under the header has one cell more, its number, as R's write.table has it.

    ``texts`` are the rows' lines. Numbers in quotes may have any order; others must count the rows.

    >>> are_numbered([["x", "y"], ["1", "5", "7"], ["2", "6", "8"]], ["x y", "1 5 7", "2 6 8"], " ")
    True
    """
    header, *body = rows
    if not body or not all(len(cells) == len(header) + 1 for cells in body):
        return False
    labels = [cells[0] for cells in body]
    if all(re.match(r'"\d+"', text) for text in texts[1:]):
        return len(set(labels)) == len(labels)
    if len(header) < 2 or any(map(is_number, header)):
        return False
    if separator == "," and all(map(_may_be_a_cut_number, body)):
        return False
    return any(labels == [str(first + i) for i in range(len(body))] for first in (0, 1))


def _may_be_a_cut_number(cells: list[str]) -> bool:
    """A comma in 1,200 or 2,5 would also give a row one cell too many."""
    return any(is_number(f"{a},{b}") for a, b in pairwise(cells))
