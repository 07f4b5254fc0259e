"""The classic mistakes, each as what it would return.

Each takes a *case* c. That has the arguments, their number of examples ``m``, the ``right`` answer,
and ``again``, which finds the right answer with some of the arguments changed.
"""

from functools import partial
from math import dist, exp, log, sqrt
from types import SimpleNamespace
from typing import Any

from ngml import regression
from ngml.aliases import Number, Row, Rows
from ngml.check.course import Function
from ngml.features import Scaler
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import divide

Mistakes = dict[str, Function]


def of(solution: Function, mistakes: Mistakes) -> Mistakes:
    """These mistakes, as functions of the solution's own arguments."""
    return {name: partial(_made, mistake, solution) for name, mistake in mistakes.items()}


def _made(mistake: Function, solution: Function, **arguments: Any) -> Any:
    again = partial(solution, **arguments)
    m = len(arguments.get("X", []))
    case = {"lam": 0, "steps": 1, "m": m, **arguments}
    return mistake(SimpleNamespace(**case, right=again(), again=again))


def step(theta: Row, X: Rows, y: Row, alpha: Number, lam: Number = 0, steps: int = 1) -> Vector:
    moved = Vector(theta)
    for _ in range(steps):
        moved -= alpha * regression.gradient(moved, X, y, lam)
    return moved


def _one_after_the_other(c: Any) -> Row:
    theta = list(c.theta)
    for j in range(len(theta)):
        theta[j] = c.again(theta=theta)[j]
    return theta


def _in_a_step(mistake: Function, c: Any) -> Any:
    theta = c.theta
    for _ in range(c.steps):
        theta = theta - c.alpha * _made(
            mistake, regression.gradient, theta=theta, X=c.X, y=c.y, lam=c.lam
        )
    return theta


def _in_each_landmark(mistake: Function, c: Any) -> Any:
    pairs = zip(c.landmarks, c.right[1:])
    return [1, *(mistake(SimpleNamespace(x=c.x, l=l, sigma=c.sigma, right=f)) for l, f in pairs)]


def _losses(c: Any) -> Any:
    """The losses' share of an SVM's cost, or of its gradient. The rest is the penalty's."""
    return c.again(C=2 * c.C) - c.right


def _hinges(c: Any, loss: Function, slopes: bool = False) -> Any:
    """The SVM's cost with another loss, or its gradient with that loss's slope."""
    X = Matrix(c.X).with_ones
    each = Vector(map(loss, X @ c.theta, c.y))
    return c.right - _losses(c) + c.C * (X.T @ each if slopes else each.sum())


def _normal(c: Any, invert: Function) -> Any:
    X = Matrix(c.X).with_ones
    return invert(X.T @ X) @ X.T @ c.y


def _scaled(c: Any, formula: Function) -> Any:
    scaler = Scaler().fit(c.X)
    return [list(map(formula, x, scaler.mean_, scaler.scale_)) for x in c.X]


SIGN = "the sign is flipped"
HALF = "the ½ is left out"
MEAN = "the 1/m is left out"
THETA_0 = "θ₀ is regularised, but the penalty starts at θ₁"
NO_THETA_0 = "θ₀ is left out"
NO_PENALTY = "the penalty is left out"
NO_SIGMOID = "the sigmoid is left out of h"
EARLY = "return stands inside the loop, so only its first turn runs"
NO_ONE = "the hinge lacks its 1, as in max(0, −z) for max(0, 1 − z)"
SIGNED = "max(0, 1 − y·z) is for the labels ±1, but here they are 0 and 1"
RECIPROCALS = "each entry is inverted, and not the matrix"
SAMPLE = "it divides by m − 1 in the standard deviation"
RANGE = "it divides by the range"

FLIPPED: Mistakes = {SIGN: lambda c: -c.right}
SWAPPED: Mistakes = {"the classes are swapped": lambda c: c.again(y=[1 - y for y in c.y])}
HALVED: Mistakes = {"there is a ½, which only the squared error has": lambda c: c.right / 2}
TRANSPOSED: Mistakes = {"the result is transposed": lambda c: c.right.T}
NO_INTERCEPT: Mistakes = {NO_THETA_0: lambda c: c.again(theta=[0, *c.theta[1:]])}
MISALIGNED: Mistakes = {
    f"{NO_THETA_0}: theta[0] multiplies x[0], but X has no column of ones": lambda c: c.again(
        theta=[0, *c.theta[:-1]]
    )
}
MEANS: Mistakes = {
    **FLIPPED,
    MEAN: lambda c: c.m * c.right,
    NO_PENALTY: lambda c: c.again(lam=0),
    f"{MEAN} of the penalty": lambda c: c.again(lam=c.lam * c.m),
    EARLY: lambda c: c.again(X=c.X[:1], y=c.y[:1]) / c.m,
    **NO_INTERCEPT,
}
MEAN_COST: Mistakes = {
    **MEANS,
    **MISALIGNED,
    THETA_0: lambda c: c.right + c.lam * c.theta[0] ** 2 / (2 * c.m),
    f"{HALF} of the penalty": lambda c: c.again(lam=2 * c.lam),
    "the penalty is multiplied by m: lam/2*m is not lam/(2*m)": lambda c: c.again(
        lam=c.lam * c.m**2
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
    **HALVED,
    **SWAPPED,
    "the logarithm is to base 10, and not natural": lambda c: c.right / log(10),
}
MEAN_GRADIENT: Mistakes = {
    **MEANS,
    f"{MEAN} for θ₀ alone": lambda c: Vector([c.m * c.right[0], *c.right[1:]]),
    THETA_0: lambda c: c.again(lam=0) + Vector(c.theta) * c.lam / c.m,
    "the penalty's ½ remains, but its square's 2 cancels it": lambda c: c.again(lam=c.lam / 2),
}
GRADIENT: Mistakes = {
    **MEAN_GRADIENT,
    f"{HALF} of the cost, so the square's 2 remains": lambda c: 2 * c.right,
    "the ½ remains, but the square's 2 cancels it": lambda c: c.right / 2,
}
MISPLACED: Mistakes = {
    "the derivatives are in reverse order": lambda c: c.right[::-1],
    "the derivative for θ₀ is left out": lambda c: c.right[1:],
}
LOGISTIC_GRADIENT: Mistakes = {
    **MEAN_GRADIENT,
    **MISPLACED,
    **HALVED,
    NO_SIGMOID: lambda c: regression.gradient(c.theta, c.X, c.y, c.lam),
}
STEP: Mistakes = {
    **{name: partial(_in_a_step, mistake) for name, mistake in GRADIENT.items() if name != EARLY},
    "θ is updated one after the other, and not simultaneously": _one_after_the_other,
    "the gradient is found at the starting θ in every step": lambda c: (
        c.theta + c.steps * (c.again(steps=1) - c.theta)
    ),
    EARLY: lambda c: c.again(steps=1),
    "it takes one step too many": lambda c: c.again(steps=c.steps + 1),
    "θ is reset to 0, so the θ that is given is ignored": lambda c: c.again(theta=0 * c.right),
}
SIGMOID: Mistakes = {
    f"{SIGN} in the exponent": lambda c: 1 - c.right,
    "the brackets around 1 + exp(−z) are left out": lambda c: 1 / c.right,
}
NO_C: Mistakes = {"C is left out": lambda c: c.again(C=1)}
SVM: Mistakes = {
    **FLIPPED,
    **NO_C,
    **NO_INTERCEPT,
    NO_PENALTY: _losses,
    "there is a 1/m, which the SVM drops": lambda c: c.again(C=divide(c.C, c.m)),
    EARLY: lambda c: c.again(X=c.X[:1], y=c.y[:1]),
}
SVM_COST: Mistakes = {
    **SVM,
    **MISALIGNED,
    "cost₀ and cost₁ are swapped": SWAPPED["the classes are swapped"],
    f"{HALF} of the penalty": lambda c: 2 * c.right - _losses(c),
    THETA_0: lambda c: c.right + c.theta[0] ** 2 / 2,
    NO_ONE: lambda c: _hinges(c, lambda z, y: max(0, -z if y else z)),
    SIGNED: lambda c: _hinges(c, lambda z, y: max(0, 1 - y * z)),
}
SVM_GRADIENT: Mistakes = {
    **SVM,
    f"{SIGN} in the hinge's slope": lambda c: c.right - 2 * _losses(c),
    THETA_0: lambda c: _losses(c) + c.theta,
    NO_ONE: lambda c: _hinges(c, lambda z, y: -(z < 0) if y else int(z > 0), slopes=True),
    SIGNED: lambda c: _hinges(c, lambda z, y: -y * (y * z < 1), slopes=True),
}
GAUSSIAN: Mistakes = {
    "σ is used in place of σ²": lambda c: c.right**c.sigma,
    "the distance is not squared": lambda c: exp(-dist(c.x, c.l) / (2 * c.sigma**2)),
    "the differences are not squared": lambda c: exp((sum(c.l) - sum(c.x)) / (2 * c.sigma**2)),
    "the differences are made positive, but not squared": lambda c: exp(
        -sum(map(abs, Vector(c.x) - c.l)) / (2 * c.sigma**2)
    ),
    f"{SIGN} in the exponent": lambda c: 1 / c.right,
    f"{HALF} of the exponent": lambda c: c.right**2,
    "the exponent is multiplied by σ²: d/2*s is not d/(2*s)": lambda c: c.right ** (c.sigma**4),
}
LANDMARKS: Mistakes = {
    "f₀ = 1 is left out": lambda c: c.right[1:],
    **{name: partial(_in_each_landmark, mistake) for name, mistake in GAUSSIAN.items()},
}
PRODUCT: Mistakes = {
    "this is the element-wise product, and not rows times columns": lambda c: Matrix(c.A).times(
        c.B
    ),
    "the order is reversed: this is BA": lambda c: Matrix(c.B) @ c.A,
    "rows of A meet rows of B, and not its columns": lambda c: c.again(B=Matrix(c.B).T),
    **TRANSPOSED,
}
TRANSPOSE: Mistakes = {
    "this is A itself": lambda c: c.A,
    "this is a quarter turn, and not a reflection": lambda c: c.again(A=c.A[::-1]),
}
INVERSE: Mistakes = {
    RECIPROCALS: lambda c: Matrix(c.A).map(lambda a: 1 / a),
    "it is not divided by the determinant": lambda c: c.right * Matrix(c.A).determinant(),
    **TRANSPOSED,
}
NORMAL_EQUATION: Mistakes = {
    "XᵀX is not inverted": lambda c: _normal(c, lambda A: A),
    RECIPROCALS: lambda c: _normal(c, lambda A: A.map(lambda a: 1 / a)),
    "θ₀ comes last, and not first": lambda c: [*c.right[1:], c.right[0]],
    NO_THETA_0: lambda c: c.again(intercept=False),
}
SCALE: Mistakes = {
    SAMPLE: lambda c: Matrix(c.right) * sqrt(1 - 1 / c.m),
    RANGE: lambda c: Scaler(by="range").fit_transform(c.X),
    "the mean is not subtracted": lambda c: _scaled(c, lambda x, mu, s: x / s),
    "it divides by the variance": lambda c: _scaled(c, lambda x, mu, s: (x - mu) / s**2),
    "the brackets around x − μ are left out": lambda c: _scaled(c, lambda x, mu, s: x - mu / s),
}
