"""Which of a learner's parameters is θ, which is X, and so on."""

import inspect
import re
from collections.abc import Callable
from itertools import pairwise
from typing import Any

Function = Callable[..., Any]

# What learners call each argument. Any other is known by our name for it, or by its place.
ALIASES = {
    "theta": "(?i)theta|w|w_in|weights",
    "y": "(?i)ys?|y_train|labels|targets?",
    "alpha": "(?i)alpha|lr|learning_?rate",
    "lam": "(?i)l|_?(lam|lmb|λ|l2|regul|reg_|regparam|penalty).*|.*lambda.*|reg",
    "b": "(?i)b|b_in|bias|intercept|theta_?0",
    "steps": "(?i).*(iter|epoch|steps).*",
    "cost": "(?i).*cost.*",  # The newer course hands these two functions to its descent.
    "gradient": "(?i).*grad.*",
}


def signature(function: Function) -> inspect.Signature:
    """The parameters, apart from *args and **kwargs."""
    try:
        declared = inspect.signature(function).parameters.values()
    except ValueError:  # some built-in functions do not say
        return inspect.Signature()
    return inspect.Signature(
        [p for p in declared if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    )


def is_called(ours: str, parameter: str) -> bool:
    return bool(re.fullmatch(ALIASES.get(ours, ours), parameter))


def their_names(function: Function, needed: list[str], optional: list[str]) -> dict[str, str]:
    """What the function calls each argument that it takes.

    >>> their_names(lambda data, y, w, b, k: 0, ["theta", "X", "y"], ["lam", "b"])
    {'b': 'b', 'theta': 'w', 'y': 'y', 'X': 'data', 'lam': 'k'}
    """
    declared, names = signature(function).parameters, {}
    free = [p for p in declared if not isinstance(declared[p].default, bool | str)]

    def claim(ours: str, candidates: list[str]) -> None:
        if candidates and ours not in names:
            names[ours] = candidates[0]
            free.remove(candidates[0])

    for ours in optional + needed:
        is_spare = ours in needed or len(free) > len(needed)  # b is no intercept in (x, A, b)
        called_so = [p for p in free if is_called(ours, p)]
        claim(ours, [p for p in called_so if is_spare or len(p) > 1])
    claim("X", [p for p, after in pairwise(declared) if p in free and after == names.get("y")])
    for ours in needed:
        claim(ours, free)
    for ours in ("steps", "lam"):  # Whatever else it cannot do without is one of these.
        required = [p for p in free if declared[p].default is inspect.Parameter.empty]
        claim(ours, required if ours in optional else [])
    return names
