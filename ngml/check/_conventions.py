"""The forms in which a learner's function may expect its arguments, and give its result."""

import sys
from dataclasses import dataclass, replace
from typing import Any

from ngml import regression
from ngml.check._exercises import PARTNERS
from ngml.check._inputs import Arguments
from ngml.check._parameters import Function, signature
from ngml.check._values import copy, leaves, plain
from ngml.linalg import Matrix, Vector

LISTS, OURS = "plain lists", "ngml's Matrix and Vector"
ARRAYS, MATRICES = "NumPy arrays", "numpy.matrix"
NO_ONES, ONES = "X without a column of ones", "X with its column of ones"
ONE_FEATURE = "x as one feature only"
NUMBER, IN_A_LIST = "", "z as a list of one number"
FLAT, COLUMN, ROW = "flat", "a column", "a row"
SHAPES = [(COLUMN, COLUMN), (FLAT, COLUMN), (COLUMN, FLAT), (ROW, COLUMN)]  # of θ and y


@dataclass(frozen=True)
class Convention:
    names: dict[str, str]  # what the function calls each argument; with a "b", θ comes as w and b
    kind: str = LISTS
    theta: str = FLAT
    y: str = FLAT
    X: str = NO_ONES
    b_first: bool = False  # in the result; or, for a descent that is given a gradient, in that
    z: str = NUMBER
    is_guess: bool = False  # Nothing shows that the learner uses this kind.

    @property
    def is_plain(self) -> bool:
        return self == Convention(self.names) and "b" not in self.names

    def shape(self, arguments: Arguments, number: type = float) -> Arguments:
        """The arguments in these shapes, as new lists, which the function is free to change."""
        given = {name: copy(value, number) for name, value in arguments.items()}
        if "b" in self.names:
            given["b"], *w = given["theta"]
            given["theta"] = w[0] if self.X == ONE_FEATURE else w
        if self.X != NO_ONES:
            given["X"] = [[number(1), *x] if self.X == ONES else x[0] for x in given["X"]]
        for name, shape in [("theta", self.theta), ("y", self.y)]:
            if shape != FLAT and name in given:
                given[name] = [given[name]] if shape == ROW else [[a] for a in given[name]]
        return given | ({"z": [given["z"]]} if self.z else {})

    def cost(self, X: Any, y: Any, w: Any, b: Any, lam: Any = 0) -> float:
        """This and ``gradient`` are for a descent that takes them as arguments."""
        return float(regression.cost([b, *leaves(plain(w))], X, y, lam))

    def gradient(self, X: Any, y: Any, w: Any, b: Any, lam: Any = 0) -> tuple[Any, Any]:
        db, *dw = map(float, regression.gradient([b, *leaves(plain(w))], X, y, lam))
        shaped = self.contain(dw[0] if self.X == ONE_FEATURE else dw)
        return (db, shaped) if self.b_first else (shaped, db)

    @property
    def returns_b_first(self) -> bool:
        return self.b_first and "gradient" not in self.names

    def contain(self, value: Any) -> Any:
        """One of those arguments, as an object of this kind."""
        if self.kind == LISTS or isinstance(value, int):
            return value
        if not isinstance(value, list):
            return value if self.kind == OURS else sys.modules["numpy"].float64(value)
        if self.kind == OURS:
            return Matrix(value) if isinstance(value[0], list) else Vector(value)
        return getattr(sys.modules["numpy"], "array" if self.kind == ARRAYS else "matrix")(value)

    def read(self, name: str, result: Any) -> Any:
        """The part of the result that answers this exercise, in the form of our own answer."""
        if not isinstance(result, list) or len(result) < 2:
            return result
        has_history = "steps" in self.names
        if "b" in self.names and not name.endswith("cost") and (len(result) == 2 or has_history):
            b, w = result[:2] if self.returns_b_first else result[1::-1]
            return [b, *leaves(w)]
        if has_history and len(leaves(result[0])) > 1:
            return result[0]
        if name == "features.scale" and len(leaves(result[0])) > len(leaves(result[1])):
            return result[0]  # The course's function returns μ and s too.
        if self.is_pair(name, result):
            return result[0] if name.endswith("cost") else result[1]
        return result

    def is_pair(self, name: str, result: Any) -> bool:
        """Is it (J, gradient): one number, and then several? With a b, that is (dj_db, dj_dw)."""
        sizes = [len(leaves(part)) for part in result] if isinstance(result, list) else []
        may_be = name in PARTNERS and "b" not in self.names
        return may_be and len(sizes) == 2 and sizes[0] == 1 < sizes[1]

    def __str__(self) -> str:
        parts = [self.kind, self.X] if "X" in self.names else [self.kind, self.z]
        if (self.theta, self.y) != (FLAT, FLAT):
            parts.append(f"{self.names.get('theta', 'theta')} {self.theta} and y {self.y}")
        if "b" in self.names:
            parts.append(f"θ₀ apart, as {self.names['b']}")
        return "; ".join(filter(None, parts))


def conventions(function: Function, names: dict[str, str]) -> list[Convention]:
    """Those worth trying, the plainest first."""
    numpy = sys.modules.get("numpy")  # Code that needs arrays has imported it already.
    flat = [Convention(names, kind) for kind in [LISTS, ARRAYS, OURS] if numpy or kind != ARRAYS]
    if "z" in names:
        return flat + [replace(form, z=IN_A_LIST) for form in flat]
    if "X" not in names or "y" not in names:
        return flat
    forms = flat[:-1]
    if numpy:
        forms += [Convention(names, ARRAYS, theta, y) for theta, y in SHAPES]
        # X * theta is right for two matrices, but a classic mistake for arrays. So see which of the
        # two the learner's other variables are. Failing that, only X * theta.T is a known idiom.
        in_use = [type(value) for value in getattr(function, "__globals__", {}).values()]
        is_sure = numpy.matrix in in_use
        if is_sure or (numpy.ndarray not in in_use and "b" not in names):
            forms.append(Convention(names, MATRICES, ROW, COLUMN))
            forms.append(Convention(names, MATRICES, COLUMN, COLUMN, is_guess=not is_sure))
    forms.append(flat[-1])  # Code for NumPy's columns often suits ours too, so ours come last.
    if "b" in names:
        forms += [replace(form, b_first=True) for form in forms]
    else:
        forms += [replace(form, X=ONES) for form in forms]
    if names["X"].startswith("x") and "theta" in names:
        # Two bare numbers could be swapped unseen, so they must come in the parameters' order.
        order = [p for p in signature(function).parameters if p in (names.get("b"), names["theta"])]
        firsts = [False, True] if "gradient" in names else [order[0] != names["theta"]]
        forms += [replace(form, X=ONE_FEATURE, b_first=first) for first in firsts for form in flat]
    return forms
