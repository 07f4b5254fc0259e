"""Worked solutions as one web page, with their LaTeX turned into MathML. It needs no script."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files

from ngml._typeset.document import HEADING, INDENT
from ngml._typeset.notation import SIGNS, SPECIAL

TOKEN = r"(?:\\left\[ )?\\begin\{\w+\}(?:\{[r|]+\})?|\\end\{\w+\}(?: \\right\])?|\\text\w*\{.*?\}"
TOKEN += r"|\\vphantom\{.*?\}|\\[a-zA-Z]+|\\.|\d[\d.]*|:=|\S"
CHARACTERS = {latex: character for character, latex in [*SPECIAL.items(), *SIGNS.items()]}
CHARACTERS |= {
    r"\times": "×",
    r"\sum": "∑",
    "-": "−",
    r"\quad": "\u2003",
    r"\,": "\u2009",
    "~": "~",
}
CELLS = {"&": "</mtd><mtd>", "\\\\": "</mtd></mtr><mtr><mtd>"}
UNSEEN = (r"\left", r"\right", r"\Bigl", r"\Bigr", r"\hline", r"\vphantom")


def web_page(pages: Sequence[Sequence[str]]) -> str:
    sections = (
        "\n".join(["<section>", *map(_paragraph, blocks), "</section>"]) for blocks in pages
    )
    head = files("ngml._typeset").joinpath("head.html").read_text("utf-8")
    return "\n".join([head, *sections, "</html>\n"])


def _paragraph(latex: str) -> str:
    tokens = re.findall(TOKEN, latex.removeprefix(HEADING).removeprefix(INDENT))
    formula = f'<math displaystyle="true">{_row(iter(tokens))}</math>'
    if latex.startswith(HEADING):
        return f"<h2>{re.sub('<.*?>', '', formula)}</h2>"
    return f"""<p{' class="indented"' * latex.startswith(INDENT)}>{formula}</p>"""


def _row(tokens: Iterator[str]) -> str:
    """All up to the end of a group or a table."""
    parts: list[str] = []
    while not (token := next(tokens, "}")).startswith(("}", r"\end")):
        if script := {"^": "msup", "_": "msub"}.get(token):
            parts[-1] = f"<{script}>{parts[-1]}{_item(next(tokens), tokens)}</{script}>"
        elif r"\begin" in token or not token.startswith(UNSEEN):
            parts.append(CELLS.get(token) or _item(token, tokens))
    return "".join(parts)


def _item(token: str, tokens: Iterator[str]) -> str:
    if found := re.search(r"\\begin\{(\w+)", token):
        kind = found[1] + " matrix" * token.startswith(r"\left")
        kind += f" bar{token.count('r') // 2 - 1}" * ("matrix" in kind and "|" in token)
        return f'<mtable class="{kind}"><mtr><mtd>{_row(tokens)}</mtd></mtr></mtable>'
    if count := {r"\frac": 2, r"\sqrt": 1}.get(token):
        inside = "".join(_item(next(tokens), tokens) for _ in range(count))
        return f"<m{token[1:]}>{inside}</m{token[1:]}>"
    if token == "{":
        return f"<mrow>{_row(tokens)}</mrow>"
    if token.startswith(r"\text"):
        return f"<mtext>{escape(token.partition('{')[2][:-1])}</mtext>"
    text = CHARACTERS.get(token, token)
    name = "mn" if text[0].isdigit() else "mi" if text.isalpha() else 'mo stretchy="false"'
    return f"<{name}>{escape(text)}</{name[:2]}>"
