"""How to call a learner's function: which parameter is which, and the forms of its arguments."""

import inspect
import re
import sys
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from ngml import regression
from ngml._typeset.board import numbers_in
from ngml.check._values import copy, plain
from ngml.check.course import Arguments, Function
from ngml.linalg import Matrix, Vector

LISTS = "plain lists"
OURS = "ngml's Matrix and Vector"
ARRAYS = "NumPy arrays"
MATRICES = "numpy.matrix"
NO_ONES = "X without a column of ones"
ONES = "X with its column of ones"
ONE_FEATURE = "x as one feature only"
NUMBER = ""
IN_A_LIST = "z as a list of one number"
FLAT = "flat"
COLUMN = "a column"
ROW = "a row"
SHAPES = [(COLUMN, COLUMN), (FLAT, COLUMN), (COLUMN, FLAT), (ROW, COLUMN)]  # of θ and y


@dataclass(frozen=True)
class Convention:
    names: dict[str, str]  # what the function calls each argument
    extras: frozenset[str]  # those that the stub lacks; with a "b", θ comes as w and b
    kind: str = LISTS
    theta: str = FLAT
    y: str = FLAT
    X: str = NO_ONES
    b_first: bool = False  # in the result; or, for a descent that is given a gradient, in that
    z: str = NUMBER
    is_guess: bool = False  # Nothing shows that the learner uses this kind.

    @property
    def is_plain(self) -> bool:
        return self == Convention(self.names, self.extras - {"b"})

    def shape(self, arguments: Arguments, number: type = float) -> Arguments:
        """The arguments in these shapes, as new lists, which the function is free to change."""
        given = {name: copy(value, number) for name, value in arguments.items()}
        if "b" in self.extras:
            given["b"], *w = given["theta"]
            given["theta"] = w[0] if self.X == ONE_FEATURE else w
        if self.X != NO_ONES:
            given["X"] = [[number(1), *x] if self.X == ONES else x[0] for x in given["X"]]
        for name, shape in [("theta", self.theta), ("y", self.y)]:
            if shape != FLAT and name in given:
                given[name] = [given[name]] if shape == ROW else [[a] for a in given[name]]
        if "m" in self.extras:
            given["m"] = len(given["X"])
        return given | ({"z": [given["z"]]} if self.z else {})

    def cost(self, X: Any, y: Any, w: Any, b: Any, lam: Any = 0) -> float:
        """This and ``gradient`` are for a descent that takes them as arguments."""
        return float(regression.cost([b, *numbers_in(plain(w))], X, y, lam))

    def gradient(self, X: Any, y: Any, w: Any, b: Any, lam: Any = 0) -> tuple[Any, Any]:
        db, *dw = map(float, regression.gradient([b, *numbers_in(plain(w))], X, y, lam))
        shaped = self.contain(dw[0] if self.X == ONE_FEATURE else dw)
        return (db, shaped) if self.b_first else (shaped, db)

    @property
    def returns_b_first(self) -> bool:
        return self.b_first and "gradient" not in self.names

    def contain(self, value: Any) -> Any:
        """One of those arguments, as an object of this kind."""
        if self.kind == LISTS or not isinstance(value, list | float):
            return value
        if not isinstance(value, list):
            return value if self.kind == OURS else sys.modules["numpy"].float64(value)
        if self.kind == OURS:
            return Matrix(value) if isinstance(value[0], list) else Vector(value)
        numpy = sys.modules["numpy"]
        return numpy.array(value) if self.kind == ARRAYS else numpy.matrix(value)

    def __str__(self) -> str:
        parts = [self.kind, self.X] if "X" in self.names else [self.kind, self.z]
        if (self.theta, self.y) != (FLAT, FLAT):
            parts.append(f"{self.names.get('theta', 'theta')} {self.theta} and y {self.y}")
        if "b" in self.extras:
            parts.append(f"θ₀ apart, as {self.names['b']}")
        return "; ".join(filter(None, parts))


def conventions(
    function: Function, stub: Convention, strict: bool, has_one_feature: bool
) -> list[Convention]:
    """Those worth trying, the plainest first. If ``strict``, only the containers may vary."""
    names = stub.names
    numpy = sys.modules.get("numpy")  # Code that needs arrays has imported it already.
    flat = [replace(stub, kind=kind) for kind in [LISTS, ARRAYS, OURS] if numpy or kind != ARRAYS]
    if "z" in names and not strict:
        return flat + [replace(form, z=IN_A_LIST) for form in flat]
    if strict or "X" not in names or "y" not in names:
        return flat
    forms = flat[:-1]
    if numpy:
        forms += [replace(stub, kind=ARRAYS, theta=theta, y=y) for theta, y in SHAPES]
        # X * theta is right for two matrices, but a classic mistake for arrays. So see which of the
        # two the learner's other variables are. Failing that, only X * theta.T is a known idiom.
        in_use = [type(value) for value in getattr(function, "__globals__", {}).values()]
        is_sure = numpy.matrix in in_use
        if is_sure or (numpy.ndarray not in in_use and "b" not in names):
            row = replace(stub, kind=MATRICES, theta=ROW, y=COLUMN)
            forms += [row, replace(row, theta=COLUMN, is_guess=not is_sure)]
    forms.append(flat[-1])  # Code for NumPy's columns often suits ours too, so ours come last.
    if "b" in names:
        forms += [replace(form, b_first=True) for form in forms]
    else:
        forms += [replace(form, X=ONES) for form in forms]
    if (has_one_feature or names["X"].startswith("x")) and "theta" in names:
        # Two bare numbers could be swapped unseen, so they must come in the parameters' order.
        order = [p for p in signature(function).parameters if p in (names.get("b"), names["theta"])]
        firsts = [False, True] if "gradient" in names else [order[0] != names["theta"]]
        forms += [replace(form, X=ONE_FEATURE, b_first=first) for first in firsts for form in flat]
    return forms


# What learners call each argument. Any other is known by our name for it, or by its place.
ALIASES = {
    "theta": "(?i)theta|w|w_in|weights",
    "y": "(?i)ys?|y_train|labels|targets?",
    "alpha": "(?i)alpha|lr|learning_?rate",
    "lam": "(?i)l|_?(lam|lmb|λ|l2|regul|reg_|regparam|penalty).*|.*lambda.*|reg",
    "m": "m|n_samples",
    "b": "(?i)b|b_in|bias|intercept|theta_?0",
    "steps": "(?i).*(iter|epoch|steps).*",
    "cost": "(?i).*cost.*",  # The newer course hands these two functions to its descent.
    "gradient": "(?i).*grad.*",
}


def signature(function: Function) -> inspect.Signature:
    """The parameters, apart from *args and **kwargs."""
    try:
        function = getattr(function, "pyfunc", function)  # the one inside a numpy.vectorize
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
    declared = signature(function).parameters
    names: dict[str, str] = {}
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
