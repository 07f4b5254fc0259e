"""The source of a running function: which lines make one step, and which turns of a loop show."""

import ast
import linecache
from functools import lru_cache
from types import FrameType

Spans = dict[int, range]


class Listing:
    """``lines`` has the function's lines by their numbers, without its docstring."""

    def __init__(self, frame: FrameType) -> None:
        code = frame.f_code
        source = linecache.getlines(code.co_filename, frame.f_globals)
        if not source and (typed_at_prompt := getattr(linecache, "_getlines_from_code", None)):
            source = typed_at_prompt(code)
        numbers = [code.co_firstlineno, *(number for _, _, number in code.co_lines() if number)]
        self.statements, self.blocks, self.loops, prose = layout("".join(source))
        if code.co_name == "<lambda>":  # It is one step, and only a part of its statement.
            self.statements = dict.fromkeys(numbers, range(min(numbers), max(numbers) + 1))
        wanted = range(min(numbers), min(self.span(max(numbers))[-1], len(source)) + 1)
        self.lines = {n: source[n - 1].rstrip() for n in wanted if n in numbers or n not in prose}

    def span(self, line: int) -> range:
        """The lines that run as one step with this one."""
        return self.statements.get(line, range(line, line + 1))

    def goes_on(self, earlier: int, line: int) -> bool:
        """Is Python still in the earlier line's statement, or leaving its ``with`` block?"""
        return earlier in self.statements.get(line, ()) or earlier in self.blocks.get(line, ())


@lru_cache(maxsize=32)
def layout(source: str) -> tuple[Spans, Spans, Spans, set[int]]:
    """By line: statements that Python reports more than once; ``with`` blocks; loops; prose."""
    statements: Spans = {}
    blocks: Spans = {}
    prose: set[int] = set()
    try:
        nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)]
    except SyntaxError:  # The file has been edited since it was imported.
        nodes = []
    for node in nodes:
        head = node.test if isinstance(node, ast.If | ast.While) else getattr(node, "iter", node)
        lines = range(node.lineno, (head.end_lineno or 0) + 1)
        has_loop = any(isinstance(part, ast.comprehension) for part in ast.walk(head))
        is_block = head is node and (hasattr(node, "body") or isinstance(node, ast.Match))
        if isinstance(node, ast.With):
            blocks[node.lineno] = lines
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            prose.update(lines)
        elif (len(lines) > 1 or has_loop) and not is_block:
            statements.update(dict.fromkeys(lines, lines))
    found = [node for node in nodes if isinstance(node, ast.For | ast.While)]
    loops = {node.lineno: range(node.lineno, (node.body[-1].end_lineno or 0) + 1) for node in found}
    return statements, blocks, loops, prose


FEW, FEW_IN_FIT = 5, 2
MAX_TURNS = 1_000_000  # after which a loop of the caller's own is taken to be endless
# A whole fit takes these as one step each, to reach its update soon. Other traces go into them.
DETAILS = (
    *("scaled", "is_class", "signs", "gram", "safe_learning_rate"),  # before the loop
    *("hypothesis", "penalty", "without_intercept", "gain", "assess"),  # in it
)


class Loops:
    """Counts the turns of each loop that one call is in. ``spans`` has the lines of each."""

    def __init__(self, spans: dict[int, range], few: int) -> None:
        self.spans, self.few, self.line, self.is_folded = spans, few, 0, False
        self.turns: dict[int, int] = {}  # by the loop's first line, the outermost first

    def move_to(self, line: int) -> bool:
        """Returns whether this line begins a folded turn, in a loop that would otherwise show."""
        self.turns = {first: n for first, n in self.turns.items() if line in self.spans[first]}
        past = [first for first, n in self.turns.items() if n > self.few]
        # One turn more shows its first line, which may only find that the loop is over.
        begins, self.line, self.is_folded = past[:1] == [self.line], line, bool(past)
        if line in self.spans:
            self.turns[line] = self.turns.get(line, 0) + 1
        return begins
