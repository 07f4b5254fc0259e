"""Whether a function's source has any calculation, or only what a template has.

The courses' templates count the examples, fill a result with zeros or copy an argument, and return
that. Anything else is taken for calculation, so a doubtful function is marked and not passed over.
"""

import ast

MAKES_ROOM = {"zeros", "zeros_like", "empty", "empty_like", "ones", "range"}
PASSES_ON = {"len", "copy", "deepcopy", "list", "array", "float", "Vector", "append", "print"}
SIZES = {"shape", "size"}
# These do no work of their own. What is inside them may.
IDLE = (
    *(ast.Assign, ast.AnnAssign, ast.Return, ast.Expr, ast.Pass, ast.For),
    *(ast.Name, ast.Constant, ast.List, ast.Tuple, ast.expr_context, ast.keyword),
)


def has_calculation(function: ast.FunctionDef | ast.Lambda, is_a_descent: bool = False) -> bool:
    """A descent's template also records the cost at each step.

    >>> def source(text):
    ...     return ast.parse(f"def step(theta, alpha): {text}").body[0]
    >>> has_calculation(source("new = [0] * len(theta); return theta"))
    False
    >>> has_calculation(source("new = theta - alpha; return theta"))
    True
    """
    waiting: list[ast.AST] = (
        [*function.body] if isinstance(function.body, list) else [function.body]
    )
    while waiting:
        inside = _inside_idle(waiting.pop(), is_a_descent)
        if inside is None:
            return True
        waiting += inside
    return False


def _inside_idle(node: ast.AST, is_a_descent: bool) -> list[ast.AST] | None:
    """The parts of a node that are yet to be looked at, or None if it calculates."""
    if isinstance(node, IDLE):
        return list(ast.iter_child_nodes(node))
    if _is_not_implemented(node):
        return []
    if isinstance(node, ast.Call):
        name = getattr(node.func, "id", getattr(node.func, "attr", ""))
        if name in MAKES_ROOM:
            return []
        if name in PASSES_ON or (is_a_descent and "cost" in name.lower()):
            owner = [node.func.value] if isinstance(node.func, ast.Attribute) else []
            return [*owner, *node.args, *node.keywords]
    elif isinstance(node, ast.Attribute) and node.attr in SIZES:
        return [node.value]
    elif isinstance(node, ast.Subscript):
        if isinstance(node.ctx, ast.Store) or getattr(node.value, "attr", "") in SIZES:
            return [node.value]
    elif isinstance(node, ast.BinOp):
        if isinstance(node.op, ast.Mult) and isinstance(node.left, ast.List):  # [0] * n
            return [node.left]
    elif isinstance(node, ast.AugAssign) and ast.unparse(node.value) == "None":  # a gap to fill
        return []
    return None


def is_empty(function: ast.FunctionDef | ast.Lambda) -> bool:
    """Has it nothing but a docstring, ``pass`` or the starter's ``raise NotImplementedError``?"""
    if isinstance(function, ast.Lambda):
        return False
    for part in function.body:
        is_text = isinstance(part, ast.Expr) and isinstance(part.value, ast.Constant)
        if not (is_text or isinstance(part, ast.Pass) or _is_not_implemented(part)):
            return False
    return True


def _is_not_implemented(node: ast.AST) -> bool:
    return isinstance(node, ast.Raise) and ast.unparse(node).startswith("raise NotImplementedError")
