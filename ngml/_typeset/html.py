"""Worked solutions as one web page, with their LaTeX turned into MathML. It needs no script."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from ngml._typeset.document import HEADING, INDENT
from ngml._typeset.notation import SIGNS, SPECIAL

HEAD = """<!doctype html><html lang="en"><meta charset="utf-8"><title>ngml</title>
<meta name="viewport" content="width=device-width"><style>
body { max-width: 44em; margin: 1em auto; padding: 0 1em; font: 12pt serif }
section + section { break-before: page } h2 { font-size: 1.1em; margin: 1.5em 0 .4em }
h2, p:not(.indented) { break-after: avoid } p { margin: .3em 0; break-inside: avoid }
.indented { margin-left: 1.5em } mtext { white-space: pre } mtd { padding: .15em .4em }
@media screen { p { overflow: auto hidden; padding: .15em 0 } }
.array mtd { text-align: right; text-align: -webkit-right } .aligned > * > * { padding: .15em 0 }
.aligned > * > * { text-align: left; text-align: -webkit-left }
.matrix { border: solid; border-width: 0 1px; border-radius: 4px; margin: 0 .2em }
.bar1 > * > :nth-child(1), .bar2 > * > :nth-child(2), .bar3 > * > :nth-child(3),
.bar4 > * > :nth-child(4) { border-right: 1px solid } .aligned { math-style: normal }
.array:not(.matrix) > :first-child > * { border-bottom: 1px solid }
</style>"""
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
    return "\n".join([HEAD, *sections, "</html>\n"])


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
