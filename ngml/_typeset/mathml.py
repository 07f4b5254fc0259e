"""A formula's tree as MathML, which browsers typeset with no script. head.html has its styles."""

from collections.abc import Sequence
from html import escape

from ngml._typeset import signs
from ngml._typeset.formula import Node
from ngml._typeset.writers import in_alphabet, to_text, visible

RELATIONS = ("=", ":=", "<", ">", *signs.RELATIONS.values())
OPERATORS = ("+", "-", "−", *signs.OPERATORS.values())
OPENING = ("(", "[", "{", "⟨", "⌊", "⌈")
CLOSING = (")", "]", "}", "⟩", "⌋", "⌉")
CHARACTERS = {"-": "−", "'": "′", "*": "∗", "·": "⋅"}
SHORT = 20  # characters, up to which a formula in a sentence is never broken
ALIGNMENTS = {"l": "left", "c": "center", "r": "right"}
# Few systems have a font whose brackets stretch, so those of a matrix are drawn as borders.
BORDERS = {("[", "]"): "square", ("(", ")"): "round", ("|", "|"): "bars", ("{", ""): "brace"}


def wrapping(formula: Node, is_display: bool) -> str:
    """Several <math> elements, since a browser never breaks a line inside one."""
    nodes = visible(formula)
    while len(nodes) == 1 and nodes[0].kind == "group":
        nodes = visible(nodes[0])
    may_break = is_display or len(to_text(formula)) > SHORT
    pieces = [""]
    for k, element in enumerate(_elements(nodes)):
        is_between = may_break and k > 0 and not _expects_a_term(nodes[k - 1])
        is_product = nodes[k].text == "·" and _has_a_table(nodes[k - 1])
        if is_between and (
            nodes[k].text in (*RELATIONS, "+", "-") or is_product or nodes[k].latex == r"\quad"
        ):
            pieces.append("")
        pieces[-1] += element
    style = ' displaystyle="true"' if is_display else ""
    return "<wbr>".join(f"<math{style}>{piece}</math>" for piece in pieces)


def _has_a_table(node: Node) -> bool:
    return node.kind == "table" or any(map(_has_a_table, node.children))


def _expects_a_term(node: Node) -> bool:
    return node.kind == "sign" and node.text in (*RELATIONS, *OPERATORS, *OPENING, ",", ";")


def _elements(nodes: Sequence[Node]) -> list[str]:
    """A minus is a sign where it starts a term, and a subtraction anywhere else."""
    elements = []
    for k, node in enumerate(nodes):
        starts_a_term = k == 0 or _expects_a_term(nodes[k - 1])
        if node.kind == "sign" and node.text in ("-", "−", "+", "±") and starts_a_term:
            elements.append(_operator(node.text, 0, 0))
        else:
            elements.append(element_of(node))
    return elements


def element_of(node: Node) -> str:
    """One element."""
    if node.kind == "group":
        return f"<mrow>{''.join(_elements(visible(node)))}</mrow>"
    if node.kind == "table":
        return _table(node, signs.TABLES[node.text])
    if node.kind == "fenced":
        return _fenced(*node.children)
    if node.kind == "scripts":
        return _scripts(*node.children)
    if node.kind == "font":
        return _in_font(node.latex, node.children[0])
    if not node.children:
        return _leaf(node)
    inside = "".join(map(element_of, node.children))
    if node.kind == "fraction":
        return f"<mfrac>{inside}</mfrac>"
    if node.kind == "binomial":
        return f'<mrow class="round"><mfrac linethickness="0">{inside}</mfrac></mrow>'
    if node.kind == "accent":
        mark = signs.ACCENTS[node.latex][1]
        if len(to_text(node.children[0])) == 1:  # A font knows best where its accents sit.
            return f'<mi class="italic" mathvariant="normal">{escape(to_text(node))}</mi>'
        if mark == "¯":
            return f'<mrow class="overline">{inside}</mrow>'
        return f'<mover accent="true">{inside}<mo>{mark}</mo></mover>'
    if node.kind == "root":
        tag = "mroot" if node.children[1].children else "msqrt"
        return f"<{tag}>{inside}</{tag}>"
    return "<mrow></mrow>"  # a phantom


def _leaf(node: Node) -> str:
    text = escape(node.text)
    if node.kind == "letter":
        is_upright = node.text in "∞∂∇⊤∅" or (node.text.isupper() and not node.text.isascii())
        return f'<mi mathvariant="normal">{text}</mi>' if is_upright else f"<mi>{text}</mi>"
    if node.kind == "number":
        return f"<mn>{text}</mn>"
    if node.kind == "space":
        return f'<mspace width="{signs.SPACES[node.latex]}em"></mspace>'
    if node.kind == "function":
        return f'<mo movablelimits="true" lspace="0.1em" rspace="0.1em">{text}</mo>'
    if node.kind != "sign":
        return f"<mtext>{text}</mtext>"
    if node.text in signs.LARGE_OPERATORS.values():
        return f"<mo>{text}</mo>"
    if node.text in RELATIONS:
        return _operator(node.text, 0.28, 0.28)
    if node.text in OPERATORS:
        return _operator(node.text, 0.2, 0.2)
    return _operator(node.text, 0, 0.2 if node.text in ",;:" else 0)


def _operator(sign: str, before: float, after: float) -> str:
    """The spaces, in em, are stated, since a browser would judge by the piece that it is in."""
    text = escape(CHARACTERS.get(sign, sign))
    return f'<mo stretchy="false" lspace="{before}em" rspace="{after}em">{text}</mo>'


def _in_font(font: str, inside: Node) -> str:
    if all(node.kind in ("letter", "number") for node in visible(inside)):
        text = escape(in_alphabet(to_text(inside), font))
        return f'<mi class="{font[1:]}" mathvariant="normal">{text}</mi>'
    return f'<mrow class="{font[1:]}">{element_of(inside)}</mrow>'


def _scripts(base: Node, below: Node, above: Node) -> str:
    has_limits = base.kind in ("sign", "function") and base.text in ("∑", "∏", *signs.WITH_LIMITS)
    tags = ("munder", "mover", "munderover") if has_limits else ("msub", "msup", "msubsup")
    if below.children and above.children:
        tag = tags[2]
    elif below.children:
        tag = tags[0]
    elif above.children:
        tag = tags[1]
    else:
        return element_of(base)
    scripts = "".join(element_of(script) for script in (below, above) if script.children)
    return f"<{tag}>{element_of(base)}{scripts}</{tag}>"


def _fenced(left: Node, inside: Node, right: Node) -> str:
    nodes = visible(inside)
    if [node.kind for node in nodes] == ["table"] and (left.text, right.text) in BORDERS:
        return _table(nodes[0], (left.text, right.text))
    return f"<mrow>{_leaf(left)}{element_of(inside)}{_leaf(right)}</mrow>"


def _table(table: Node, brackets: tuple[str, str]) -> str:
    columns = table.latex or {"aligned": "rl" * 5, "cases": "ll"}.get(table.text, "c" * 10)
    styles: list[str] = []
    for letter in columns.lstrip("|"):
        if letter == "|":
            styles[-1] += " barred"
        else:
            styles.append(ALIGNMENTS[letter])
    rows = []
    for row in table.children:
        cells = [
            f'<mtd class="{s}">{element_of(cell)}</mtd>' for s, cell in zip(styles, row.children)
        ]
        start = '<mtr class="ruled">' if row.latex else "<mtr>"
        rows.append(f"{start}{''.join(cells)}</mtr>")
    return f'<mrow class="{BORDERS.get(brackets, "")}"><mtable>{"".join(rows)}</mtable></mrow>'
