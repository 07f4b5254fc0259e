"""What a learner steps through: which functions show, and which of their lines make one step.

Those are the lesson's functions, the caller's own, and the one that was asked for.
"""

import ast
import linecache
import re
import sys
from collections.abc import Callable
from functools import lru_cache
from types import FrameType

LESSON = r"ngml\.(estimator|features|kernels|logistic|models|optimize|regression|svm)(\.[a-z]\w*)?"
# In the lesson: what is private, and the functions that only hand θ on to a formula.
PRIVATE = r"_[^_]"
PLUMBING = rf"{PRIVATE}|__init__|(<lambda>|H)$"
INSTALLED = r"(site|dist)-packages|python\d+\.zip"  # in the path of a library's file
COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
# These only check what a cost, a gradient or a kernel gives, so the formula that they call shows.
PASSAGES = ("ngml._checks.functions", "ngml._checks.kernels")
# These judge a run. The costs that they ask for are no part of it, even if they are the caller's.
JUDGES = ("ngml.optimize._stopping", "ngml.models._review")
# A whole fit takes these as one step each, to reach its update soon. Other calls go into them.
DETAILS = (
    *("scaled", "is_class", "signs", "gram", "safe_learning_rate"),  # before the loop
    *("hypothesis", "penalty", "without_intercept", "gain", "assess"),  # in it
)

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
        file = frame.f_code.co_filename
        function = frame.f_code.co_name
        module = module_of(frame)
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

    def hides(self, outer: FrameType, frame: FrameType) -> bool:
        """Does the outer call, which does not show, take this one as a part of its own step?

        A solver, a check or a figure does that to the lesson's formulas, but not to the caller's.
        """
        module = module_of(outer)
        if module.startswith(JUDGES):
            return True
        if re.fullmatch(LESSON, module):
            is_machinery = bool(re.match(PRIVATE, outer.f_code.co_name))
        else:
            is_machinery = is_ngml(outer) and module not in (*PASSAGES, self.asked)
        return is_machinery and is_ngml(frame)

    def reaches(self, frame: FrameType, is_start: Callable[[FrameType], bool]) -> bool:
        """Would a trace that began at a start go into this call, if it folded no loop?"""
        if not self.shows(frame):
            return False
        inner, outer = frame, frame.f_back  # The inner is the last that shows.
        is_in_detail = False
        while outer is not None and not is_start(inner):
            is_in_detail = is_in_detail or is_detail(inner)
            if is_in_detail and is_fit(outer):
                return False
            if self.shows(outer):
                inner = outer
            elif self.hides(outer, inner):
                return False
            outer = None if outer.f_code.co_name == "runcall" else outer.f_back  # pdb's own
        return True


def is_fit(frame: FrameType) -> bool:
    return module_of(frame) == "ngml.estimator.base" and frame.f_code.co_name == "fit"


def is_detail(frame: FrameType) -> bool:
    return frame.f_code.co_name in DETAILS and is_ngml(frame)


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
