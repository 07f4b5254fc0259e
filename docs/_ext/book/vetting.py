"""Read what a reader has typed, or say in plain words why it cannot be used.

The page runs this file, and each notebook holds a copy of it.
"""

import ast
import re

DEFINITIONS = ast.FunctionDef | ast.ClassDef
TOKEN = re.compile(
    r"""
    (?P<plain> \#.* | "{3}(?s:.*?)"{3} | '{3}(?s:.*?)'{3}
             | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' )
    | (?P<triple> ["“”„]{3} (?s:.*?) ["“”]{3} )
    | (?P<double> ["“”„] .*? ["“”] )
    | (?P<single> ['‘’‚] .*? ['‘’] )
    | (?P<dash> [‐‑–—−] )
    | (?P<space> \xa0 )
    """,
    re.VERBOSE,
)


class Unusable(Exception):
    """An edit that is refused whole. The message is for a beginner."""


def straightened(code):
    """A phone's quotes and dashes, as Python's own. Strings and comments keep what is in them."""

    def plain(token):
        kind = token.lastgroup
        text = token[0]
        if quote := {"triple": '"' * 3, "double": '"', "single": "'"}.get(kind):
            return quote + text[len(quote) : -len(quote)] + quote
        return {"dash": "-", "space": " "}.get(kind, text)

    try:
        ast.parse(code)
    except (SyntaxError, ValueError):
        return TOKEN.sub(plain, code)
    return code


def vetted(code, original):
    """The code, if it can stand for the original's definitions. Or else it raises Unusable."""
    code = straightened(code)
    try:
        compile(code, "<edit>", "exec")
    except (SyntaxError, ValueError) as error:
        raise Unusable(_unreadable(error, code)) from None
    _compare(ast.parse(code), ast.parse(original))
    return code


def definitions(node):
    return {part.name: part for part in node.body if isinstance(part, DEFINITIONS)}


def _unreadable(error, code):
    if not getattr(error, "lineno", None):
        return f"Python cannot read this code: {error}."
    line = "".join(code.split("\n")[error.lineno - 1 : error.lineno])
    caret = "^".rjust(error.offset or 1)
    return f"Python cannot read line {error.lineno}: {error.msg}\n    {line}\n    {caret}"


def _compare(theirs, ours):
    given = definitions(theirs)
    for name, old in definitions(ours).items():
        is_class = isinstance(old, ast.ClassDef)
        if not isinstance(new := given.get(name), type(old)):
            raise Unusable(
                f"Your code does not define {name}. The rest of ngml calls it by that name, so "
                f"keep a line that starts with “{'class' if is_class else 'def'} {name}”."
            )
        if is_class:
            _compare(new, old)
        elif _gives(old) and not _gives(new) and not isinstance(new.body[-1], ast.Raise):
            word = "yield" if "yield" in ast.unparse(old).split() else "return"
            raise Unusable(
                f"{name} has no {word}, so it would give None in the place of a result. "
                f"After line {new.end_lineno}, write “{word}” and then the value."
            )


def _gives(node):
    """Does it return or yield a value? A function inside it does not count."""
    if isinstance(node, ast.Return | ast.Yield | ast.YieldFrom):
        return node.value is not None
    return any(_gives(n) for n in ast.iter_child_nodes(node) if not isinstance(n, DEFINITIONS))
