"""A learner's script or notebook, as the statements to run."""

import ast
import json
import linecache
import re
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path

# Jupyter's own syntax, and what becomes of it. Other commands, such as !pip, are passed over.
REWRITES = {
    r"^(>{3}|\.{3})( |$)": "",
    r"(?<!%)%(time|prun) +": "",
    r"^([ \t]*)(?:(?:[\w, ]+= *)?(?:%+[a-z]|![^=]|\?).*|[\w.]+\?+)$": r"\1pass",
}
NOT_RUN = re.compile(r"\s*%%(?!time|capture|prun)")  # a cell for something else, as in %%writefile
SKIP = "ngml-skip"  # the tag of a notebook's cell that holds none of the learner's work


def statements(path: str) -> Iterator[tuple[str, ast.stmt | Exception]]:
    """Each statement at the top level, or the error of a cell that is not Python; and its place."""
    for place, source in _cells(path):
        linecache.cache[place] = (0, None, source.splitlines(keepends=True), place)
        try:
            yield from ((place, statement) for statement in _parsed(source, place).body)
        except (SyntaxError, ValueError) as error:
            yield place, error


def _cells(path: str) -> Iterator[tuple[str, str]]:
    content = Path(path).read_bytes()
    if not path.lower().endswith(".ipynb"):
        yield path, decode_source(content)
        return
    for k, cell in enumerate(json.loads(content)["cells"], 1):
        source, tags = "".join(cell["source"]), cell.get("metadata", {}).get("tags", [])
        if cell["cell_type"] == "code" and SKIP not in tags and not NOT_RUN.match(source):
            indent = re.findall(r"^[ \t]*(?=\S)|\Z", source, re.MULTILINE)[
                0
            ]  # Jupyter takes it off.
            yield f"cell {k}", re.sub(f"(?m)^{indent}", "", source)


def _parsed(source: str, place: str) -> ast.Module:
    try:
        return ast.parse(source, place)
    except SyntaxError:
        for pattern, replacement in REWRITES.items():
            source = re.sub(pattern, replacement, source, flags=re.MULTILINE)
        return ast.parse(source, place)
