"""The inputs that an exercise is tried on: the same each time, and the smallest first."""

import random
from fractions import Fraction
from functools import cache
from typing import Any

from ngml.check._exercises import EXERCISES
from ngml.linalg import Matrix

Arguments = dict[str, Any]

# m examples of n features; an m×n matrix times an n×o; or o landmarks of n features.
USUAL = [(1, 1), (2, 1), (3, 1), (1, 2), (2, 2), (3, 2), (4, 3), (7, 3)]
SQUARE = [(1, 1, 1), (2, 2, 2), (3, 3, 3)]
OBLONG = [(1, 2, 1), (2, 1, 2), (2, 2, 1), (1, 2, 3), (2, 3, 2), (3, 2, 4)]
TALL = [(2, 1), (3, 1), (4, 2), (5, 2), (7, 3)]
SIZES: dict[str, list[Any]] = {  # of each round
    "linalg.transpose": [SQUARE, OBLONG],
    "linalg.product": [SQUARE, OBLONG],
    "linalg.inverse": [[*SQUARE, (4, 4)]],
    "features.scale": [TALL],
    "regression.normal_equation": [TALL],
    "svm.landmark_features": [OBLONG],
    "svm.train": [[(2, 1), (5, 2)]],
}
LAMS = [Fraction(2), Fraction(3), Fraction(1, 2), Fraction(1, 4)]
# The first input of each size is easy to work by hand. Then come signs and halves.
NUMBERS = ["1 2 3", "-1 0 1 2", "-2 -1 1 3", "-3/2 -1/2 1/2 2"]


@cache
def rounds(
    name: str, takes: frozenset[str] = frozenset(), one: bool = False
) -> list[list[Arguments]]:
    """A round is tried only if the one before it was passed. With ``one``, X has one feature."""
    generator, found = random.Random(0), []
    at_first = {p: value for p, value in [("lam", Fraction(0)), ("steps", 1)] if p in takes}
    for sizes in SIZES.get(name, [USUAL]):
        sizes = sorted((m, 1) for m, _ in sizes) if one else sizes
        found.append(
            [_draw(name, generator, k, *size) | at_first for size in sizes for k in NUMBERS]
        )
    if "lam" in takes:
        found.append([case | {"lam": generator.choice(LAMS)} for case in found[-1]])
    if "steps" in takes:
        found.append([case | {"steps": 3} for case in found[-1]])
    return found


def _draw(name: str, generator: random.Random, k: str, m: int, n: int, o: int = 1) -> Arguments:
    choices = list(map(Fraction, k.split()))
    if name in ("logistic.cost", "logistic.gradient"):  # Small scores keep 1 − h from rounding.
        choices = [a for a in choices if abs(a) < 2] + [Fraction(1, 2)]

    def row(length: int) -> list[Fraction]:
        return generator.choices(choices, k=length)

    labels = [generator.randrange(2) for _ in range(m)]
    case: Arguments = {
        "theta": row(n + 1),
        "X": [row(n) for _ in range(m)],
        "y": row(m) if name.startswith("regression") else labels,
        "alpha": Fraction(1, generator.choice([10, 4, 2])),
        "C": Fraction(generator.choice([2, 3, 10])),
        "z": m * row(1)[0],
        "x": row(n),
        "l": row(n),
        "sigma": Fraction(generator.choice(["2", "3", "1", "3/2"])),
        "A": [row(n) for _ in range(m)],
        "B": [row(o) for _ in range(n)],
    }
    case["landmarks"] = Matrix(case["B"]).T.tolist()
    if name == "linalg.inverse" and n > 1 and 0 in choices:
        case["A"][0][0] = Fraction(0)  # so that rows must be swapped
    if _is_degenerate(name, case):
        return _draw(name, generator, k, m, n, o)
    return {key: case[key] for key in EXERCISES[name].parameters.split(", ")}


def _is_degenerate(name: str, case: Arguments) -> bool:
    """Has it no answer, or more than one?"""
    X = Matrix(case["X"]).with_ones
    if name == "linalg.inverse":
        return Matrix(case["A"]).rank() < len(X)
    if name == "svm.gradient":  # A hinge has no one slope at its kink.
        return any(abs(z) in (0, 1) for z in X @ case["theta"])
    if name == "svm.train" and len(set(case["y"])) == 1:
        return True
    needs_spread = name in ("features.scale", "regression.normal_equation", "svm.train")
    return needs_spread and X.rank() < X.shape[1]
