"""What a learner steps through: which functions show, and which of their lines make one step.

Those are the lesson's functions, the caller's own, and the one that was asked for.
"""

import ast
import linecache
import re
import sys
from functools import lru_cache
from types import FrameType

LESSON = r"ngml\.(estimator|features|kernels|logistic|models|optimize|regression|svm)(\.[a-z]\w*)?"
# In the lesson: what is private, and the functions that only hand θ on to a formula.
PLUMBING = r"_[^_]|__init__|(<lambda>|J|dJ|H)$"
INSTALLED = r"(site|dist)-packages|python\d+\.zip"  # in the path of a library's file
COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
PASSAGES = (
    "ngml._checks.functions",
    "ngml._checks.kernels",
)  # The formulas that they call do show.

Spans = dict[int, range]


class Scope:
    """Says which frames to show. The first that it meets is the one that was asked for."""

    def __init__(self) -> None:
        self.asked = ""  # the name of that frame's module
        self.known: dict[tuple[str, str], bool] = {}

    def shows(self, frame: FrameType) -> bool:
        key = frame.f_code.co_filename, frame.f_code.co_name
        if key not in self.known:
            self.known[key] = self._decide(frame)
        return self.known[key]

    def _decide(self, frame: FrameType) -> bool:
        file, function, module = frame.f_code.co_filename, frame.f_code.co_name, module_of(frame)
        package = module.partition(".")[0]
        self.asked = self.asked or module
        # dataclass and namedtuple write methods that have no source.
        is_generated = file == "<string>" and (function[:2] == "__" or "namedtuple_" in module)
        if is_generated or function in COMPREHENSIONS:
            return False
        if package == "ngml":
            helps_matrix = module == "ngml.linalg.elimination" and "ngml.linalg" in self.asked
            is_wanted = module == self.asked or helps_matrix or re.fullmatch(LESSON, module)
            return bool(is_wanted) and not re.match(PLUMBING, function)
        is_library = package in sys.stdlib_module_names or re.search(INSTALLED, file)
        return module == self.asked or not is_library

    def is_machinery(self, frame: FrameType) -> bool:
        """Is it a solver, a diagnosis or a figure? What those call is part of their step."""
        module = module_of(frame)
        is_passage = module in PASSAGES or module == self.asked or re.fullmatch(LESSON, module)
        return is_ngml(frame) and not is_passage


def is_ngml(frame: FrameType) -> bool:
    return module_of(frame).startswith("ngml.")


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", "__main__"))


class Listing:
    """``lines`` has a running function's lines by their numbers, without its docstring."""

    def __init__(self, frame: FrameType) -> None:
        code = frame.f_code
        source = linecache.getlines(code.co_filename, frame.f_globals)
        if not source and hasattr(linecache, "_getlines_from_code"):  # typed at the prompt
            source = linecache._getlines_from_code(code)
        numbers = [code.co_firstlineno, *(number for _, _, number in code.co_lines() if number)]
        self.statements, self.loops, prose = _layout("".join(source))
        first, last = min(numbers), max(numbers)
        if code.co_name == "<lambda>":  # It is one step, and only a part of its statement.
            self.statements = dict.fromkeys(numbers, range(first, last + 1))
        wanted = enumerate(source[first - 1 : self.span(last)[-1]], first)
        self.lines = {n: text.rstrip() for n, text in wanted if n in numbers or n not in prose}

    def span(self, line: int) -> range:
        """The lines that run as one step with this one."""
        return self.statements.get(line, range(line, line + 1))

    def goes_on(self, earlier: int, line: int) -> bool:
        """Is Python still in the earlier line's statement, or leaving its ``with`` block?"""
        leaves = line < earlier and self.lines.get(line, "").lstrip().startswith("with ")
        return leaves or earlier in self.statements.get(line, ())


@lru_cache(maxsize=32)
def _layout(source: str) -> tuple[Spans, Spans, set[int]]:
    """By line: the statements that Python reports more than once, the loops, and the prose."""
    statements: Spans = {}
    loops: Spans = {}
    prose: set[int] = set()
    try:
        nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)]
    except SyntaxError:  # The file has been edited since it was imported.
        nodes = []
    for node in nodes:
        head = node.test if isinstance(node, ast.If | ast.While) else getattr(node, "iter", node)
        if head is node and (hasattr(node, "body") or isinstance(node, ast.Match)):
            continue
        lines = range(node.lineno, (head.end_lineno or 0) + 1)
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            prose.update(lines)
        elif len(lines) > 1 or any(isinstance(part, ast.comprehension) for part in ast.walk(head)):
            statements.update(dict.fromkeys(lines, lines))
        if isinstance(node, ast.For | ast.While):
            loops[node.lineno] = range(node.lineno, (node.body[-1].end_lineno or 0) + 1)
    return statements, loops, prose
