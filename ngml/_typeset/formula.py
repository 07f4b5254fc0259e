"""Reading a formula in LaTeX into a tree. What ngml could not typeset is refused, by name.

Characters such as θ, ₀, ² and ≤ may stand in the place of their commands.
"""

import re
from dataclasses import dataclass, replace

from ngml._typeset import signs
from ngml.errors import NgmlError

BELOW = "".join(signs.SUBSCRIPTS)
ABOVE = "".join(signs.SUPERSCRIPTS)
TOKENS = [
    r"\\(?:text(?:bf|it|rm)?|mbox|operatorname\*?)\s*\{(?:[^{}\\]|\\.|\{[^{}]*\})*\}",
    r"\\(?:begin|end)\s*\{[^{}]*\}",
    r"\{\\(?:wedge|sim)\}",  # how notation.py writes the ^ and ~ of a user's text
    r"\\[a-zA-Z]+|\\.|:=|\s+",
    rf"(?<![a-zA-Z])(?:{'|'.join(signs.FUNCTIONS)})(?![a-zA-Z])",
    f"[{BELOW}]+|[{ABOVE}]+|.",
]
SYNONYMS = {r"\bm": r"\boldsymbol", r"\lt": "<", r"\gt": ">", r"\intercal": r"\top", "Σ": r"\sum"}
SYNONYMS |= {r"\leqslant": r"\le", r"\geqslant": r"\ge", "√": r"\sqrt", "\\\n": "\\ "}
PLAIN_SIGNS = (*"+-−–*/=<>()[]|,;:!?'°", ":=")
IGNORED = (r"\displaystyle", r"\textstyle", r"\limits", r"\nolimits")
NEW_ROW = "\\\\"
ENDS = ("", "}", "&", NEW_ROW, r"\right")  # What ends a run of nodes, as \end{…} does too.


@dataclass(frozen=True)
class Node:
    """A piece of a formula. ``text`` is how a leaf reads, and ``latex`` how it is written.

    ======================================  ===================================================
    kind                                    children
    ======================================  ===================================================
    letter, number, sign, words, function   none
    space, gap (a space that LaTeX ignores)  none
    group                                   any
    fraction, binomial                      the upper group, and the lower
    root                                    what is under it, and its index
    scripts                                 the base, the subscript and the superscript
    accent, font, phantom                   one group
    fenced                                  a bracket, a group and a bracket
    table                                   rows, whose children are groups
    ======================================  ===================================================
    """

    kind: str
    text: str = ""
    latex: str = ""
    children: tuple["Node", ...] = ()


NOTHING = Node("group")


def parse(latex: str) -> Node:
    r"""The formula as one group.

    >>> [node.kind for node in parse(r"\frac{1}{2}e^2").children]
    ['fraction', 'scripts']
    """
    reader = Reader(latex)
    formula = reader.run()
    reader.expect("")
    return formula


def _group(*nodes: Node) -> Node:
    return Node("group", children=nodes)


class Reader:
    """A recursive-descent parser. Each method takes one construction from ``tokens``."""

    def __init__(self, latex: str) -> None:
        self.source = latex
        tokens = re.findall("|".join(TOKENS), latex, re.DOTALL)
        self.tokens = [SYNONYMS.get(token, token) for token in tokens if token not in IGNORED]
        self.tokens.reverse()

    def refusal(self, reason: str) -> NgmlError:
        return NgmlError(f"ngml cannot typeset ${self.source}$: {reason}.")

    def peek(self) -> str:
        """The next token that is not a space, or "" at the end."""
        return next((token for token in reversed(self.tokens) if not token.isspace()), "")

    def take(self) -> str:
        while self.tokens and self.tokens[-1].isspace():
            self.tokens.pop()
        return self.tokens.pop() if self.tokens else ""

    def expect(self, wanted: str) -> None:
        found = self.take()
        if found != wanted:
            raise self.refusal(f"{found} is out of place" if found else f"a {wanted} is missing")

    def run(self, until: str = "") -> Node:
        """All up to the end of a group, or of a table's cell."""
        nodes: list[Node] = []
        while (token := self.peek()) not in (*ENDS, until) and not token.startswith(r"\end"):
            if token in ("_", "^") or token[0] in BELOW + ABOVE:
                nodes.append(self.with_script(nodes.pop() if nodes else NOTHING))
            elif self.tokens[-1].isspace():
                self.tokens.pop()
                nodes.append(Node("gap", " "))
            elif token in "0123456789.":
                nodes.append(self.number())
            else:
                nodes.append(self.item())
        return _group(*nodes)

    def number(self) -> Node:
        digits = self.take()
        while self.tokens and self.tokens[-1] in "0123456789.":
            digits += self.tokens.pop()
        return Node("number", digits, digits)

    def with_script(self, base: Node) -> Node:
        token = self.take()
        if token in ("_", "^"):
            script = self.argument(token)
        else:
            script = parse(token.translate(str.maketrans(signs.SUBSCRIPTS | signs.SUPERSCRIPTS)))
        children = list(base.children) if base.kind == "scripts" else [base, NOTHING, NOTHING]
        place = 1 if token[0] in "_" + BELOW else 2
        if children[place].children:
            raise self.refusal(f"{token} comes twice on one symbol, so it needs braces")
        children[place] = script
        return Node("scripts", children=tuple(children))

    def argument(self, command: str) -> Node:
        if self.peek() in (*ENDS, "_", "^"):
            raise self.refusal(f"{command} lacks an argument")
        node = self.item()
        return node if node.kind == "group" else _group(node)

    def item(self) -> Node:
        token = self.take()
        if token == "{":
            group = self.run()
            self.expect("}")
            return group
        if token in (r"\frac", r"\dfrac", r"\tfrac", r"\binom"):
            kind = "binomial" if token == r"\binom" else "fraction"
            return Node(kind, "", token, (self.argument(token), self.argument(token)))
        if token == r"\sqrt":
            return self.root()
        if token in signs.ACCENTS or token in signs.FONTS:
            kind = "font" if token in signs.FONTS else "accent"
            return Node(kind, "", token, (self.argument(token),))
        if token == r"\vphantom":
            return Node("phantom", "", token, (self.argument(token),))
        if token == r"\left":
            return self.fenced()
        if re.fullmatch(r"\\[bB]igg?[lr]?", token):
            bracket = self.bracket(token)
            return replace(bracket, latex=token + bracket.latex)
        if token.startswith(r"\begin"):
            return self.table(token.partition("{")[2][:-1])
        if token.startswith("\\") and token.endswith("}") and token != r"\}":
            return self.words(token)
        return self.symbol(token)

    def symbol(self, token: str) -> Node:
        name = token.removeprefix("\\")
        if name in signs.FUNCTIONS:
            return Node("function", name, "\\" + name)
        if token in signs.SPACES:
            return Node("space", " ", token)
        if token in (r"{\wedge}", r"{\sim}"):
            return Node("words", "^" if token == r"{\wedge}" else "~", token)
        latex = signs.COMMANDS.get(token, token)
        if latex in signs.LETTERS or re.fullmatch("[a-zA-Z]", latex):
            return Node("letter", signs.LETTERS.get(token, token), latex)
        if re.fullmatch("[0-9.]", token):
            return Node("number", token, token)
        if token not in ("#", "$") and (latex in signs.SIGNS or token in PLAIN_SIGNS):
            return Node("sign", signs.SIGNS.get(token, token), latex)
        if token.isalpha():
            return Node("words", token)
        raise self.refusal(f"it does not know {token}")

    def words(self, token: str) -> Node:
        command, _, inside = token[:-1].partition("{")
        if found := re.search(r"\\[a-zA-Z]+|\$", re.sub(r"\\[^a-zA-Z]", "", inside)):
            raise self.refusal(f"it does not know {found[0]} inside {command}")
        text = re.sub(r"\\(.)|[{}]", r"\1", re.sub(r"\\[,;:]|\s", " ", inside))
        if not command.startswith(r"\operatorname"):
            return Node("words", text)
        if not re.fullmatch("[a-zA-Z ]+", text):
            raise self.refusal(f"{command} takes only letters")
        return Node("function", text, f"{command}{{{text}}}")

    def root(self) -> Node:
        index = NOTHING
        if self.peek() == "[":
            self.take()
            index = self.run(until="]")
            self.expect("]")
        if self.peek() == "(":  # as in √(a + b)
            return Node("root", children=(self.in_round_brackets(), index))
        if re.fullmatch("[0-9]", self.peek()):  # as in √36
            return Node("root", children=(_group(self.number()), index))
        return Node("root", children=(self.argument(r"\sqrt"), index))

    def in_round_brackets(self) -> Node:
        self.expect("(")
        nodes = self.run(until=")").children
        while [node.text for node in nodes].count("(") > [node.text for node in nodes].count(")"):
            self.expect(")")
            nodes += (self.symbol(")"), *self.run(until=")").children)
        self.expect(")")
        return _group(*nodes)

    def bracket(self, command: str) -> Node:
        token = self.take()
        if token == ".":
            return Node("sign", "", ".")
        if token not in (*"()[]|", *signs.BRACKETS, *signs.BRACKETS.values()) or token in "{}":
            raise self.refusal(f"{command} needs a bracket after it")
        return self.symbol(token)

    def fenced(self) -> Node:
        left = self.bracket(r"\left")
        inside = self.run()
        self.expect(r"\right")
        return Node("fenced", children=(left, inside, self.bracket(r"\right")))

    def table(self, name: str) -> Node:
        """Its ``text`` is its name, and its ``latex`` has an array's columns, such as "r|r"."""
        if name not in signs.TABLES:
            raise self.refusal(f"it does not know the environment {name}")
        columns = ""
        if name == "array":
            columns = "".join(node.text for node in self.argument(name).children).replace(" ", "")
            if not re.fullmatch("[lcr|]+", columns):
                raise self.refusal("an array's columns must be l, c or r")
        rows = [self.row()]
        while self.peek() == NEW_ROW:
            self.take()
            rows.append(self.row())
        self.expect(rf"\end{{{name}}}")
        most = {"array": len(columns.replace("|", "")), "cases": 2}.get(name, 10)
        if max(len(row.children) for row in rows) > most:
            raise self.refusal(f"this {name} takes {most} columns at most")
        if rows[1:] and rows[-1] == Node("row", children=(NOTHING,)):
            rows.pop()
        return Node("table", name, columns, tuple(rows))

    def row(self) -> Node:
        rule = self.take() if self.peek() == r"\hline" else ""
        cells = [self.run()]
        while self.peek() == "&":
            self.take()
            cells.append(self.run())
        return Node("row", "", rule, tuple(cells))
