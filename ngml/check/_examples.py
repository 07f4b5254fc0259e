"""A stub's examples: choosing them, writing them as doctests, and running those."""

import ast
import math
import pprint
import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ngml._base.inputs import is_list
from ngml.check._try_example import try_example
from ngml.check._values import unwrapped

WIDTH = 84  # of a docstring's line, before it is indented
SEVERAL = "Several answers are right, so these examples test only that there is a result."
NO_EXAMPLES = "It has no examples: they cannot be written as plain Python, or would be the answer."


@dataclass
class Example:
    """The arguments, in order, and their result. ``working`` shows how that comes about."""

    arguments: list[Any]
    gives: Any
    working: str = ""
    tolerance: float | None = None
    needs_numpy: bool = False


def written_out(arguments: list[Any], answer: Any, noise: float) -> Example | None:
    """An example in Python's own types, or None if it takes an object that has no literal."""
    modules = {type(a).__module__.partition(".")[0] for a in arguments}
    if modules - {"builtins", "fractions", "numpy"}:
        return None
    given = _in_plain_types(arguments, float)
    gives = _in_plain_types(answer, lambda a: 0.0 if abs(a) < noise else float(f"{float(a):.7g}"))
    try:
        ast.literal_eval(repr([given, gives]))
    except (SyntaxError, ValueError):
        return None
    return Example(given, gives, needs_numpy="numpy" in modules)


def _in_plain_types(value: Any, as_float: Any) -> Any:
    value = unwrapped(value)
    if isinstance(value, Mapping):
        return {key: _in_plain_types(item, as_float) for key, item in value.items()}
    if is_list(value):
        kind: Any = type(value) if type(value) in (tuple, set) else list
        return kind(_in_plain_types(item, as_float) for item in value)
    if isinstance(value, float | Fraction) and math.isfinite(value):
        return as_float(value)
    return value


def doctests(name: str, examples: list[Example], has_one_answer: bool = True) -> str:
    """The examples, as the docstring of the function of this name has them."""
    lines = [] if has_one_answer else [SEVERAL, ""]
    if any(example.needs_numpy for example in examples):
        lines.append(">>> import numpy")
    for example in examples:
        given = [_literal(a) for a in example.arguments]
        if has_one_answer:
            given = [name, *given, f"gives={_literal(example.gives)}"]
            if example.tolerance:
                given.append(f"tolerance={example.tolerance}")
            code = _call("try_example", given)
            output = "right"
            comment = example.working
        else:
            if example.needs_numpy:
                given = [f"numpy.array({a})" if a.startswith("[") else a for a in given]
            code = f"{_call(name, given)} is not None"
            output = "True"
            comment = f"One answer is {example.gives!r}."
        if comment:
            code += f"  # {comment}"
        lines += [">>> " + code.replace("\n", "\n... "), output]
    return "\n".join(lines)


def _literal(value: Any) -> str:
    return pprint.pformat(value, width=WIDTH - 8, compact=True, sort_dicts=False)


def _call(name: str, arguments: list[str]) -> str:
    """A call, whose lines are broken between its arguments."""
    text = f"{name}({''.join(arguments[:1])}"
    for argument in arguments[1:]:
        fits = len(text.rpartition("\n")[2]) + len(argument) < WIDTH - 8
        text += f", {argument}" if fits else ",\n" + textwrap.indent(argument, "    ")
    return text + ")"


def stub(name: str, parameters: list[str], docstring: str) -> str:
    """A function that is yet to be written."""
    escaped = re.sub(r'\\|"(?="")', r"\\\g<0>", docstring)
    body = f'"""{escaped}\n"""\nraise NotImplementedError'
    return f"def {name}({', '.join(parameters)}):\n{textwrap.indent(body, '    ')}"


def first_failure(docstring: str, names: dict[str, Any]) -> str | None:
    """Run a docstring's examples with these names. The first that fails, and what it does."""
    import doctest  # It is slow to load, and seldom needed.

    names = names | {"try_example": try_example}
    try:
        test = doctest.DocTestParser().get_doctest(docstring, names, "", None, 0)
        doctest.DebugRunner(verbose=False).run(test)
    except doctest.DocTestFailure as failure:
        return f">>> {failure.example.source}{failure.got}".strip()
    except doctest.UnexpectedException as failure:
        return f">>> {failure.example.source}raises {failure.exc_info[1]!r}"
    except ValueError as error:
        return f"The examples cannot be read: {error}"
    return None


def without_doctests(docstring: str) -> str:
    """Each paragraph up to its first prompt."""
    paragraphs = [paragraph.partition(">>>")[0].rstrip() for paragraph in docstring.split("\n\n")]
    return "\n\n".join(filter(None, paragraphs))
