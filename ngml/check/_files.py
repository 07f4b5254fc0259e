"""A learner's script or notebook, as the statements to run."""

import ast
import json
import linecache
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.util import decode_source
from pathlib import Path
from typing import Any

# Jupyter's own syntax, and what becomes of it. Other commands, such as !pip, are passed over.
REWRITES = {
    r"^(>{3}|\.{3})( |$)": "",
    r"(?<!%)%(time|prun) +(?![ -])": "",
    r"^([ \t]*)(?:(?:[\w, ]+= *)?(?:%+[a-z]|![^=\n]|\?)(?:.*\\\n)*.*|[\w.]+\?+)$": r"\1pass",
}
NOT_RUN = re.compile(r"\s*%%(?!time|capture|prun)")  # a cell for something else, as in %%writefile
SKIP = "ngml-skip"  # the tag of a notebook's cell that holds none of the learner's work
METADATA = "ngml"  # In a cell of the book's, {"version": 1, "handed_out": its source as it was}.
# A line that starts in the first column begins a statement, unless it starts like this.
GOES_ON = re.compile(r"[\s)\]}#]|$|(else|elif|except|finally)\b")


@dataclass
class Statement:
    """One at the top level. If it is not Python, ``node`` is the error."""

    place: str  # the file, or the cell
    line: int
    node: ast.stmt | Exception
    defines: str = ""  # the name after its def
    is_given: bool = False  # All the functions of its cell are as the book handed them out.


def statements(path: str) -> Iterator[Statement]:
    for place, source, handed_out in _cells(path):
        linecache.cache[place] = (0, None, source.splitlines(keepends=True), place)
        found = list(_parsed(source, place))
        is_given = bool(handed_out) and _functions(found) <= _functions(_parsed(handed_out, place))
        for statement in found:
            statement.is_given = is_given
            yield statement


def _functions(found: Iterable[Statement]) -> set[str]:
    """The code of each, without its layout and comments."""
    nodes = [statement.node for statement in found if statement.defines]
    return {ast.dump(node) if isinstance(node, ast.stmt) else str(node) for node in nodes}


def _cells(path: str) -> Iterator[tuple[str, str, str]]:
    """Each one's place, its source, and what that was when the book handed it out."""
    content = Path(path).read_bytes()
    if not path.lower().endswith(".ipynb"):
        yield path, decode_source(content), ""
        return
    for k, cell in enumerate(json.loads(content)["cells"], 1):
        source = "".join(cell["source"])
        metadata = cell.get("metadata", {})
        is_skipped = SKIP in metadata.get("tags", []) or NOT_RUN.match(source)
        if cell["cell_type"] == "code" and not is_skipped:
            if indent := re.search(r"^[ \t]*(?=\S)", source, re.MULTILINE):
                source = re.sub(f"(?m)^{indent[0]}", "", source)  # as Jupyter does
            ours = metadata.get(METADATA, {})
            yield f"cell {k}", source, ours["handed_out"] if ours.get("version") == 1 else ""


def _parsed(source: str, place: str) -> Iterator[Statement]:
    """A syntax error costs only the statement that it is in."""
    if isinstance(_tree(source, place), Exception):
        for pattern, replacement in REWRITES.items():
            source = re.sub(pattern, partial(_rewritten, replacement), source, flags=re.MULTILINE)
    lines = source.split("\n")
    starts = [k for k, line in enumerate(lines) if k == 0 or _begins_a_statement(lines, k)]
    starts.append(len(lines))
    was_python = True
    while len(starts) > 1:
        tree, count = _longest_part(lines, starts, place)
        if isinstance(tree, ast.Module):
            for node in tree.body:
                name = node.name if isinstance(node, ast.FunctionDef) else ""
                yield Statement(place, node.lineno, node, name)
        else:
            name = "".join(re.findall(r"(?m)^def +(\w+)", "\n".join(lines[starts[0] : starts[1]])))
            if was_python or name:  # One error is enough for a run of lines.
                yield Statement(place, getattr(tree, "lineno", 0) or starts[0] + 1, tree, name)
        was_python = isinstance(tree, ast.Module)
        starts = starts[count:]


def _rewritten(replacement: str, match: re.Match[str]) -> str:
    """With as many lines as before, so that the later ones keep their numbers."""
    return match.expand(replacement) + "\n" * match[0].count("\n")


def _begins_a_statement(lines: list[str], k: int) -> bool:
    return not (GOES_ON.match(lines[k]) or lines[k - 1].startswith("@"))


def _longest_part(lines: list[str], starts: list[int], place: str) -> tuple[Any, int]:
    """The tree of as many statements as are Python, and how many; or else the first one's error."""
    count = len(starts) - 1
    while True:
        tree = _tree("\n" * starts[0] + "\n".join(lines[starts[0] : starts[count]]), place)
        if isinstance(tree, ast.Module) or count == 1:
            return tree, count
        before_error = bisect_left(starts, getattr(tree, "lineno", 0) or len(lines)) - 1
        count = max(1, min(count - 1, before_error))


def _tree(source: str, place: str) -> ast.Module | Exception:
    try:
        return ast.parse(source, place)
    except (SyntaxError, ValueError) as error:
        return error
