"""A formula's tree as one line of plain text, and as LaTeX that pdflatex is sure to accept."""

import re
import unicodedata

from ngml._typeset import signs
from ngml._typeset.formula import NOTHING, Node
from ngml._typeset.notation import words_latex

LOWERED = {plain: small for small, plain in signs.SUBSCRIPTS.items()}
RAISED = {plain: small for small, plain in signs.SUPERSCRIPTS.items()} | {
    "⊤": "ᵀ",
    "′": "′",
    "∘": "°",
}
ALPHABETS = {r"\mathbb": "DOUBLE-STRUCK", r"\mathcal": "SCRIPT"}


def to_text(node: Node) -> str:
    r"""Brackets are added wherever one line could be misread.

    >>> from ngml._typeset.formula import parse
    >>> to_text(parse(r"\frac{1}{2m} \sum_i x_i^2 \le \sqrt{a + b}"))
    '(1/(2m)) Σᵢ xᵢ² ≤ √(a + b)'
    """
    return unicodedata.normalize("NFC", re.sub(" +", " ", _text(node)).strip())


def _text(node: Node) -> str:
    if node.kind == "group":
        return _run_text(node.children)
    if node.kind == "table":
        return _table_text(node)
    if node.kind == "scripts":
        return _scripts_text(*node.children)
    texts = [to_text(child) for child in node.children]
    if node.kind == "fraction":
        return f"{_unit(texts[0].removeprefix('+'))}/{_unit(texts[1])}"
    if node.kind == "binomial":
        return f"({texts[0]} choose {texts[1]})"
    if node.kind == "root":
        return f"{_script(texts[1], RAISED, '^')}√{_unit(texts[0])}"
    if node.kind == "accent":
        return _unit(texts[0]) + signs.ACCENTS[node.latex][0]
    if node.kind == "font":
        return in_alphabet(texts[0], node.latex)
    if node.kind == "fenced":
        is_table = [child.kind for child in visible(node.children[1])] == ["table"]
        return texts[0] + (texts[1].strip("[]") if is_table else texts[1]) + texts[2]
    if node.latex in signs.RELATIONS:
        return f" {node.text} "
    return "Σ" if node.text == "∑" else node.text


def visible(group: Node) -> list[Node]:
    return [node for node in group.children if node.kind not in ("gap", "phantom")]


def _run_text(nodes: tuple[Node, ...]) -> str:
    texts = [_text(node) for node in nodes]
    for k, node in enumerate(nodes):
        before = "".join(texts[:k]).rstrip()[-1:]
        after = "".join(texts[k + 1 :]).lstrip()[:1]
        follows_a_factor = before not in "=≈<>≤≥≠+-−±·×,;:([{→"
        has_a_factor_next = after not in "=≈<>≤≥≠+-−±,;:.)]}→"
        if _is_fraction(node) and (follows_a_factor or has_a_factor_next):
            texts[k] = f"({texts[k]})"
        elif node.kind == "function" and texts[k + 1 : k + 2] and texts[k + 1][:1].isalnum():
            texts[k] += " "
        elif node.kind == "root" and texts[k + 1 : k + 2] and texts[k + 1][:1].isalnum():
            texts[k] += "·"
        elif re.search(r"[_^][^()]$", texts[k]) and after.isalnum():
            texts[k] += " "
    return "".join(texts).replace("∂ ", "∂")


def _is_fraction(node: Node) -> bool:
    """Is it a fraction, perhaps in braces or with a sign?"""
    if node.kind == "group":
        inside = [child for child in visible(node) if child.text != "-"]
        return len(inside) == 1 and _is_fraction(inside[0])
    return node.kind == "fraction"


def _unit(text: str) -> str:
    """In brackets, unless it is one number or one symbol, or has them already."""
    small = "".join([*LOWERED.values(), *RAISED.values()])
    is_one = re.fullmatch(
        rf"([\d.]+|[∂√]?\w[\u0300-\u036f]?|[A-Za-z]{{3,}}|\([^()]*\)|‖[^‖]*‖)[{small}]*", text
    )
    return text if is_one else f"({text})"


def _scripts_text(base: Node, below: Node, above: Node) -> str:
    text = to_text(base)
    if base.kind == "fraction" or (base.kind == "group" and text):
        text = _unit(text)
    return text + _script(to_text(below), LOWERED, "_") + _script(to_text(above), RAISED, "^")


def _script(text: str, small: dict[str, str], mark: str) -> str:
    """In small characters, if there are such for all of it."""
    letters = text.replace(" ", "").replace("−", "-")
    if all(letter in small for letter in letters):
        return "".join(small[letter] for letter in letters)
    return mark + text if len(text) == 1 else f"{mark}({text})"


def _table_text(table: Node) -> str:
    rows = [[to_text(cell) for cell in row.children] for row in table.children]
    if table.text == "aligned":
        return "; ".join(" ".join(row) for row in rows)
    if table.text == "cases":
        return "{" + "; ".join(" ".join(row) for row in rows) + "}"
    body = "; ".join(", ".join(row) for row in rows)
    return f"det[{body}]" if table.text == "vmatrix" else f"[{body}]"


def in_alphabet(text: str, font: str) -> str:
    r"""With ℝ for the R of \mathbb, and the like."""
    if font not in ALPHABETS:
        return text

    def styled(found: re.Match[str]) -> str:
        name = f"{ALPHABETS[font]} CAPITAL {found[0]}"
        try:
            return unicodedata.lookup(f"MATHEMATICAL {name}")
        except KeyError:  # The commonest letters came into Unicode earlier, under shorter names.
            return unicodedata.lookup(name)

    return re.sub("[A-Z]", styled, text)


def to_latex(node: Node) -> str:
    r"""With commands for all characters, and braces around every argument.

    >>> from ngml._typeset.formula import parse
    >>> print(to_latex(parse(r"θ₁ ≤ \frac12")))
    {\theta_{1} \le \frac{1}{2}}
    """
    if node.kind == "group":
        return "{" + " ".join(to_latex(n) for n in node.children if n.kind != "gap") + "}"
    if node.kind == "table":
        return _table_latex(node)
    if node.kind == "words":
        return node.latex or "{" + words_latex(node.text) + "}"
    parts = [to_latex(child) for child in node.children]
    if node.kind == "root":
        index = "" if node.children[1] == NOTHING else f"[{parts[1]}]"
        return rf"\sqrt{index}{parts[0]}"
    if node.kind == "scripts":
        base = f"{{{parts[0]}}}" if node.children[0].kind in ("space", "gap") else parts[0]
        scripts = [mark + part for mark, part in zip("_^", parts[1:]) if part != "{}"]
        return base + "".join(scripts)
    if node.kind == "fenced":
        return rf"\left{parts[0]} {parts[1]} \right{parts[2]}"
    return node.latex + "".join(parts)


def _table_latex(table: Node) -> str:
    rows = []
    for row in table.children:
        cells = [to_latex(cell)[1:-1] for cell in row.children]
        start = "{}" if cells[0].startswith(("[", "*")) else ""  # or it would be an option of \\
        rows.append(f"{row.latex} {start}{' & '.join(cells)}")
    columns = f"{{{table.latex}}}" if table.latex else ""
    body = r" \\".join(rows)
    return rf"\begin{{{table.text}}}{columns}{body} \end{{{table.text}}}"
