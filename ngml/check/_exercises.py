"""The exercises: what goes in, what should come out, and what comes out of a classic mistake."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import dist, exp, log
from types import SimpleNamespace
from typing import Any

from ngml import explain, logistic, regression, svm
from ngml._base.inputs import Number, Row, Rows
from ngml.check import _solutions
from ngml.kernels import Gaussian
from ngml.linalg import Matrix, Vector
from ngml.regression import penalty, without_intercept

Arguments = dict[str, Any]
# What each mistake would return on a case c, which has the arguments, m, and the right answer.
Mistakes = dict[str, Callable[[SimpleNamespace], Any]]

# Smallest first: m examples of n features, or an m×n matrix times an n×o.
SIZES = [(1, 1), (2, 1), (3, 1), (1, 2), (2, 2), (3, 2), (4, 3), (7, 3)]
SQUARE = [(1, 1, 1), (2, 2, 2), (3, 3, 3)]
OBLONG = [(1, 2, 1), (2, 1, 2), (2, 2, 1), (1, 2, 3), (2, 3, 2), (3, 2, 4)]
LAMS = [Fraction(2), Fraction(3), Fraction(1, 2), Fraction(1, 4)]


@dataclass(frozen=True)
class Exercise:
    parameters: str
    answer: Callable[..., Any]
    solution: Callable[..., explain.Explanation]
    mistakes: Mistakes
    optional: str = "lam b"  # what else a function may take


@cache
def rounds(name: str, takes: frozenset[str], one_feature: bool) -> list[list[Arguments]]:
    """The inputs, smallest first. A round is tried only if the one before it was passed."""
    generator = random.Random(0)

    def draw(sizes: Sequence[tuple[int, ...]]) -> list[Arguments]:
        return [_draw(name, generator, k, *size) for size in sizes for k in range(4)]

    if name == "linalg.product":
        return [draw(SQUARE), draw(OBLONG)]
    sizes = sorted((m, 1) for m, _ in SIZES) if one_feature else SIZES
    at_first = {p: value for p, value in [("lam", Fraction(0)), ("steps", 1)] if p in takes}
    found = [[case | at_first for case in draw(sizes)]]
    if "lam" in takes:
        found.append([case | {"lam": generator.choice(LAMS)} for case in found[-1]])
    if "steps" in takes:
        found.append([case | {"steps": 3} for case in found[-1]])
    return found


def _draw(name: str, generator: random.Random, k: int, m: int, n: int, o: int = 1) -> Arguments:
    """The kth input of one size. The first are easy to work by hand; then come signs and halves."""
    choices = [
        Fraction(a) for a in ["1 2 3", "-1 0 1 2", "-2 -1 1 3", "-3/2 -1/2 1/2 2"][k].split()
    ]
    if name in ("logistic.cost", "logistic.gradient"):  # Small scores keep 1 − h from rounding.
        choices = [a for a in choices if abs(a) < 2] + [Fraction(1, 2)]

    def row(length: int) -> list[Fraction]:
        return generator.choices(choices, k=length)

    labels = [generator.randrange(2) for _ in range(m)]
    everything = {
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
    return {key: everything[key] for key in EXERCISES[name].parameters.split(", ")}


def _step(theta: Row, X: Rows, y: Row, alpha: Number, lam: Number = 0, steps: int = 1) -> Vector:
    moved = Vector(theta) - alpha * regression.gradient(theta, X, y, lam)
    return moved if steps == 1 else _step(moved.entries, X, y, alpha, lam, steps - 1)


def _one_after_the_other(c: SimpleNamespace) -> Row:
    theta = list(c.theta)
    for j in range(len(theta)):
        theta[j] = _step(theta, c.X, c.y, c.alpha, c.lam)[j]
    return theta


def _stepping(mistake: Callable[[SimpleNamespace], Any]) -> Callable[[SimpleNamespace], Any]:
    """A mistake in the gradient becomes a mistake in the step."""

    def step(c: SimpleNamespace) -> Any:
        slopes = regression.gradient(c.theta, c.X, c.y, c.lam)
        return Vector(c.theta) - c.alpha * mistake(SimpleNamespace(**{**vars(c), "right": slopes}))

    return step


def _penalty(c: SimpleNamespace) -> Any:
    return penalty(c.theta, c.lam) / (2 * c.m)


def _pull(c: SimpleNamespace) -> Any:
    """The penalty's share of the gradient."""
    return without_intercept(c.theta) * c.lam / c.m


def _half_length(c: SimpleNamespace) -> Any:
    return penalty(c.theta, 1) / 2


def _gaps(c: SimpleNamespace) -> Any:
    return Vector(c.x) - Vector(c.l)


SIGN, HALF, MEAN = "the sign is flipped", "the ½ is left out", "the 1/m is left out"
THETA_0 = "θ₀ is regularised, but the penalty starts at θ₁"
NO_PENALTY = "the penalty is left out. If λ is only a placeholder, remove that parameter"
ONLY_SQUARES = "there is a ½, which only the squared error has"

MEAN_COST: Mistakes = {
    SIGN: lambda c: -c.right,
    MEAN: lambda c: c.m * c.right,
    THETA_0: lambda c: c.right + c.lam * c.theta[0] ** 2 / (2 * c.m),
    NO_PENALTY: lambda c: c.right - _penalty(c),
    f"{HALF} of the penalty": lambda c: c.right + _penalty(c),
    f"{MEAN} of the penalty": lambda c: c.right + (c.m - 1) * _penalty(c),
    "the penalty is multiplied by m: lam/2*m is not lam/(2*m)": lambda c: (
        c.right + (c.m**2 - 1) * _penalty(c)
    ),
}
SQUARED_COST: Mistakes = {
    **MEAN_COST,
    HALF: lambda c: 2 * c.right,
    "the ½ and the 1/m are both left out": lambda c: 2 * c.m * c.right,
    "the sum is multiplied by m: 1/2*m is not 1/(2*m)": lambda c: c.m**2 * c.right,
}
LOGISTIC_COST: Mistakes = {
    **MEAN_COST,
    ONLY_SQUARES: lambda c: c.right / 2,
    "the logarithm is to base 10, and not natural": lambda c: c.right / log(10),
    "y and 1 − y are swapped": lambda c: logistic.cost(c.theta, c.X, [1 - y for y in c.y], c.lam),
}
MEAN_GRADIENT: Mistakes = {
    SIGN: lambda c: -c.right,
    MEAN: lambda c: c.m * c.right,
    THETA_0: lambda c: c.right - _pull(c) + Vector(c.theta) * c.lam / c.m,
    NO_PENALTY: lambda c: c.right - _pull(c),
    f"{MEAN} of the penalty": lambda c: c.right + (c.m - 1) * _pull(c),
    "the penalty's ½ remains, but its square's 2 cancels it": lambda c: c.right - _pull(c) / 2,
}
GRADIENT: Mistakes = {
    **MEAN_GRADIENT,
    f"{HALF} of the cost, so the square's 2 remains": lambda c: 2 * c.right,
    "the ½ remains, but the square's 2 cancels it": lambda c: c.right / 2,
}
MISPLACED: Mistakes = {
    "the slopes are in reverse order": lambda c: c.right.entries[::-1],
    "the slope of θ₀ is left out": lambda c: c.right.entries[1:],
}
LOGISTIC_GRADIENT: Mistakes = {
    **MEAN_GRADIENT,
    **MISPLACED,
    ONLY_SQUARES: lambda c: c.right / 2,
    "the sigmoid is left out of h": lambda c: regression.gradient(c.theta, c.X, c.y, c.lam),
}
STEP: Mistakes = {
    **{name: _stepping(mistake) for name, mistake in GRADIENT.items()},
    "θ is updated one after the other, and not simultaneously": _one_after_the_other,
}
SIGMOID: Mistakes = {
    f"{SIGN} in the exponent": lambda c: 1 - c.right,
    "the brackets around 1 + exp(−z) are left out": lambda c: 1 / c.right,
}
SVM_COST: Mistakes = {
    "cost₀ and cost₁ are swapped": lambda c: svm.cost(c.theta, c.X, [1 - y for y in c.y], C=c.C),
    SIGN: lambda c: -c.right,
    f"{HALF} of the penalty": lambda c: c.right + _half_length(c),
    THETA_0: lambda c: c.right + c.theta[0] ** 2 / 2,
    NO_PENALTY: lambda c: c.right - _half_length(c),
    "C is left out": lambda c: svm.cost(c.theta, c.X, c.y, C=1),
    "there is a 1/m, which the SVM drops": lambda c: svm.cost(c.theta, c.X, c.y, C=c.C / c.m),
}
GAUSSIAN: Mistakes = {
    "σ is used in place of σ²": lambda c: c.right**c.sigma,
    "the distance is not squared": lambda c: exp(-dist(c.x, c.l) / (2 * c.sigma**2)),
    "the differences are not squared": lambda c: exp(-sum(_gaps(c)) / (2 * c.sigma**2)),
    "the differences are made positive, but not squared": lambda c: exp(
        -sum(map(abs, _gaps(c))) / (2 * c.sigma**2)
    ),
    f"{SIGN} in the exponent": lambda c: 1 / c.right,
    f"{HALF} of the exponent": lambda c: c.right**2,
    "the exponent is multiplied by σ²: d/2*s is not d/(2*s)": lambda c: c.right ** (c.sigma**4),
}
PRODUCT: Mistakes = {
    "this is the element-wise product, and not rows times columns": lambda c: [
        [a * b for a, b in zip(u, v)] for u, v in zip(c.A, c.B)
    ],
    "the order is reversed: this is BA": lambda c: Matrix(c.B) @ c.A,
    "rows of A meet rows of B, and not its columns": lambda c: Matrix(c.A) @ Matrix(c.B).T,
    "the result is transposed": lambda c: c.right.T,
}

EXERCISES = {
    "regression.cost": Exercise("theta, X, y", regression.cost, explain.cost, SQUARED_COST),
    "regression.gradient": Exercise(
        "theta, X, y", regression.gradient, _solutions.gradient, GRADIENT | MISPLACED
    ),
    "regression.step": Exercise("theta, X, y, alpha", _step, explain.descent, STEP, "steps lam b"),
    "logistic.sigmoid": Exercise("z", logistic.sigmoid, _solutions.sigmoid, SIGMOID, ""),
    "logistic.cost": Exercise("theta, X, y", logistic.cost, explain.logistic_cost, LOGISTIC_COST),
    "logistic.gradient": Exercise(
        "theta, X, y", logistic.gradient, explain.logistic_gradient, LOGISTIC_GRADIENT
    ),
    "svm.cost": Exercise("theta, X, y, C", svm.cost, explain.svm_cost, SVM_COST, "b"),
    "kernels.gaussian": Exercise(
        "x, l, sigma", lambda x, l, sigma: Gaussian(sigma)(x, l), _solutions.gaussian, GAUSSIAN, ""
    ),
    "linalg.product": Exercise("A, B", lambda A, B: Matrix(A) @ B, explain.product, PRODUCT, ""),
}
# The course's costFunction returns (J, gradient), and so answers two exercises at once.
PARTNERS = {"regression.cost": "regression.gradient", "logistic.cost": "logistic.gradient"}
PARTNERS |= {gradient: cost for cost, gradient in PARTNERS.items()}
