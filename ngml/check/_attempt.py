"""Calling a learner's function however it is declared, and reading whatever it returns."""

import inspect
import linecache
import math
import re
import reprlib
import traceback
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from numbers import Real
from types import FrameType
from typing import Any

from ngml._support import inputs
from ngml._support.formatting import number_text
from ngml.check._exercises import Arguments

Function = Callable[..., Any]


def parameters(function: Function) -> dict[str, inspect.Parameter]:
    try:
        return dict(inspect.signature(function).parameters)
    except ValueError:  # some built-in functions do not say
        return {}


def lam_name(function: Function) -> str | None:
    """What the function calls λ, if it takes one: lam, lambda_, lmbda and so on."""
    names = [name for name, p in parameters(function).items() if not isinstance(p.default, bool)]
    return next((name for name in names if re.match("(?i)_?(lam|lmb|λ|reg)", name)), None)


def attempt(function: Function, arguments: Arguments) -> Any:
    """What the function returns, as a number or plain lists, or else the exception it raises."""
    try:
        return _call(function, {name: copy(value) for name, value in arguments.items()})
    except TypeError as error:
        with suppress(Exception):  # Fraction(a, b) refuses floats, so offer exact numbers too
            return _call(function, {name: copy(a, Fraction) for name, a in arguments.items()})
        return error
    except (Exception, SystemExit) as error:
        return error


def copy(value: Any, kind: type = float) -> Any:
    """New lists, which the function is free to change. Labels stay ints."""
    if isinstance(value, list):
        return [copy(item, kind) for item in value]
    return kind(value) if isinstance(value, Fraction) else value


def _call(function: Function, arguments: Arguments) -> Any:
    """By name if the function uses our names, in any order. Otherwise by position."""
    declared, lam = parameters(function), lam_name(function)
    theirs = {"lam": lam or "lam", **_their_names([p for p in declared if p != lam], arguments)}
    arguments = {theirs.get(p, p): value for p, value in arguments.items()}
    named = {p for p in declared if declared[p].kind != inspect.Parameter.POSITIONAL_ONLY}
    if not named >= arguments.keys():
        named = {p for p in named if p == lam or declared[p].kind == declared[p].KEYWORD_ONLY}
    by_position = [value for p, value in arguments.items() if p not in named]
    return plain(function(*by_position, **{p: a for p, a in arguments.items() if p in named}))


def _their_names(declared: list[str], arguments: Arguments) -> dict[str, str]:
    """The course puts X and y first. Beside those two, names that are not ours go in our order.

    >>> _their_names(["x", "Y", "w", "lr"], dict.fromkeys(["theta", "X", "y", "alpha"]))
    {'theta': 'w', 'X': 'x', 'y': 'Y', 'alpha': 'lr'}
    """
    ours = [p for p in arguments if p != "lam"]
    free = {p.lower(): p for p in declared[: len(ours)]}
    if "X" not in ours or len(free) < len(ours) or ("x", "y") not in pairwise(free):
        return {}
    known = {p: free.pop(p.lower(), "") for p in ours}
    return {p: known[p] or free.pop(next(iter(free))) for p in ours}


def plain(value: Any) -> Any:
    """Arrays, Vectors, tuples and generators as lists."""
    value = value.tolist() if hasattr(value, "tolist") else value
    return [plain(item) for item in value] if inputs.is_list(value) else value


def agree(yours: Any, ours: Any) -> bool:
    """Equal but for rounding? Lists of one item count as the item, so a column counts as a list."""
    while isinstance(yours, list) and len(yours) == 1:
        yours = yours[0]
    while isinstance(ours, list) and len(ours) == 1:
        ours = ours[0]
    if isinstance(ours, list):
        return isinstance(yours, list) and len(yours) == len(ours) and all(map(agree, yours, ours))
    slack = max(1e-5 * abs(ours), 1e-6)
    return _is_number(yours) and ours - slack <= yours <= ours + slack


def _is_number(value: Any) -> bool:
    return isinstance(value, Real | Decimal)


def _leaves(value: Any) -> list[Any]:
    return [a for item in value for a in _leaves(item)] if isinstance(value, list) else [value]


def _zeros(value: Any) -> Any:
    return list(map(_zeros, value)) if isinstance(value, list) else 0


def same_shape(yours: Any, ours: Any) -> bool:
    return agree(_zeros(yours), _zeros(ours))


def _show(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_show, value[:8]))}{', ...' if len(value) > 8 else ''}]"
    return number_text(value) if _is_number(value) else reprlib.repr(value)


def _shape(ours: Any) -> str:
    if not isinstance(ours, list):
        return "one number"
    if isinstance(ours[0], list):
        return f"a {len(ours)}×{len(ours[0])} matrix, as a list of rows"
    return f"a list of {len(ours)} numbers, one for each θⱼ"


def complaint(function: Function, yours: Any, ours: Any) -> list[str]:
    """What is wrong with one result."""
    if isinstance(yours, BaseException):
        return [f"Your function raises {type(yours).__name__}: {yours}", *_where(function, yours)]
    lines = [f"Your function returns {_show(yours)}, but the answer is {_show(copy(ours))}."]
    if yours is None:
        lines.append("Is a return missing? It is not enough to print, or to change an argument.")
    elif not same_shape(yours, ours) or not all(map(_is_number, _leaves(yours))):
        lines.append(f"The result must be {_shape(ours)}.")
    elif any(a != a or abs(a) == math.inf for a in _leaves(yours)):
        lines.append("NaN and inf come from a division by 0, a log of 0 or less, or an overflow.")
    return lines


def frames_of(error: BaseException) -> list[tuple[FrameType, int]]:
    """The calls that led to the error, with their line numbers, from the learner's on."""
    calls = traceback.walk_tb(error.__traceback__)
    return [(frame, line) for frame, line in calls if frame.f_globals is not globals()]


def _where(function: Function, error: BaseException) -> list[str]:
    """The learner's last line to run, even if the error arose deeper down, in a library."""
    frames = frames_of(error)
    if not frames:
        return []
    home = getattr(inspect.unwrap(function), "__globals__", None)
    if not any(frame.f_globals is home for frame, _ in frames):
        home = frames[0][0].f_globals
    code, line = [(frame.f_code, line) for frame, line in frames if frame.f_globals is home][-1]
    source = linecache.getline(code.co_filename, line).strip()
    return [f"  at line {line} of {code.co_filename}" + (f":\n    {source}" if source else "")]
