"""The classic mistakes, each as what it would return."""

from collections.abc import Callable
from math import dist, exp, log, sqrt
from types import SimpleNamespace
from typing import Any

from ngml import logistic, regression, svm
from ngml.aliases import Number, Row, Rows
from ngml.check._values import agree, leaves
from ngml.features import Scaler
from ngml.linalg import Matrix, Vector
from ngml.regression import penalty, without_intercept

Mistakes = dict[str, Callable[[SimpleNamespace], Any]]


def case_of(arguments: dict[str, Any], right: Any, yours: Any = None) -> SimpleNamespace:
    """The c that each mistake takes: the arguments, m, the right answer, and the learner's."""
    defaults = {"lam": 0, "steps": 1, "m": len(arguments.get("X", []))}
    return SimpleNamespace(**(defaults | arguments), right=right, yours=yours)


def is_trained(theta: Any, X: Rows, y: Row, C: Number) -> bool:
    """Is this θ's cost within 1% of the least?"""
    if not agree(theta, [0.0] * (len(X[0]) + 1), tolerance=1e100):
        return False
    return bool(svm.cost(leaves(theta), X, y, C=C) <= 1.01 * svm.exact(X, y, C).cost)


def step(theta: Row, X: Rows, y: Row, alpha: Number, lam: Number = 0, steps: int = 1) -> Vector:
    moved = Vector(theta) - alpha * regression.gradient(theta, X, y, lam)
    return moved if steps == 1 else step(moved.entries, X, y, alpha, lam, steps - 1)


def _one_after_the_other(c: SimpleNamespace) -> Row:
    theta = list(c.theta)
    for j in range(len(theta)):
        theta[j] = step(theta, c.X, c.y, c.alpha, c.lam)[j]
    return theta


def _stepping(mistake: Callable[[SimpleNamespace], Any]) -> Callable[[SimpleNamespace], Any]:
    """A mistake in the gradient becomes a mistake in the step."""

    def mistaken_step(c: SimpleNamespace) -> Any:
        gradient = regression.gradient(c.theta, c.X, c.y, c.lam)
        return Vector(c.theta) - c.alpha * mistake(
            SimpleNamespace(**{**vars(c), "right": gradient})
        )

    return mistaken_step


def _penalty(c: SimpleNamespace) -> Any:
    return penalty(c.theta, c.lam) / (2 * c.m)


def _pull(c: SimpleNamespace) -> Any:
    """The penalty's share of the gradient."""
    return without_intercept(c.theta) * c.lam / c.m


def _half_length(c: SimpleNamespace) -> Any:
    return penalty(c.theta, 1) / 2


def _gaps(c: SimpleNamespace) -> Any:
    return Vector(c.x) - Vector(c.l)


def _hinges(c: SimpleNamespace, loss: Callable[[Number, int], Number]) -> Any:
    """The SVM's cost with another loss."""
    return c.C * sum(map(loss, Matrix(c.X).with_ones @ c.theta, c.y)) + _half_length(c)


def _hinge_slopes(c: SimpleNamespace, slope: Callable[[Number, int], Number]) -> Any:
    X = Matrix(c.X).with_ones
    return c.C * X.T @ Vector(map(slope, X @ c.theta, c.y)) + without_intercept(c.theta)


def _if_trained(c: SimpleNamespace, y: Row, C: Number) -> Any:
    return c.yours if is_trained(c.yours, c.X, y, C) else None


def _each_landmark(mistake: Callable[[SimpleNamespace], Any]) -> Callable[[SimpleNamespace], Any]:
    """A mistake in the Gaussian becomes a mistake in the features."""

    def features(c: SimpleNamespace) -> Any:
        pairs = zip(c.landmarks, c.right[1:])
        return [
            1,
            *(mistake(SimpleNamespace(x=c.x, l=l, sigma=c.sigma, right=f)) for l, f in pairs),
        ]

    return features


def _normal(c: SimpleNamespace, invert: Callable[[Matrix], Matrix]) -> Any:
    X = Matrix(c.X).with_ones
    return invert(X.T @ X) @ X.T @ c.y


def _scaled(c: SimpleNamespace, formula: Callable[[float, float, float], float]) -> Any:
    scaler = Scaler().fit(c.X)
    return [list(map(formula, x, scaler.mean_, scaler.scale_)) for x in c.X]


SIGN, HALF, MEAN = "the sign is flipped", "the ½ is left out", "the 1/m is left out"
THETA_0 = "θ₀ is regularised, but the penalty starts at θ₁"
NO_PENALTY = "the penalty is left out"
NO_ONE = "the hinge lacks its 1, as in max(0, −z) for max(0, 1 − z)"
SIGNED = "max(0, 1 − y·z) is for the labels ±1, but here they are 0 and 1"
RECIPROCALS = "each entry is inverted, and not the matrix"
SAMPLE, RANGE = "it divides by m − 1 in the standard deviation", "it divides by the range"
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
    f"{MEAN} for θ₀ alone": lambda c: Vector([c.m * c.right[0], *c.right[1:]]),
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
    "the derivatives are in reverse order": lambda c: c.right.entries[::-1],
    "the derivative for θ₀ is left out": lambda c: c.right.entries[1:],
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
    "the gradient is found at the starting θ in every step": lambda c: (
        c.theta - c.steps * c.alpha * regression.gradient(c.theta, c.X, c.y, c.lam)
    ),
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
    NO_ONE: lambda c: _hinges(c, lambda z, y: max(0, -z if y else z)),
    SIGNED: lambda c: _hinges(c, lambda z, y: max(0, 1 - y * z)),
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
SVM_GRADIENT: Mistakes = {
    SIGN: lambda c: -c.right,
    f"{SIGN} in the hinge's slope": lambda c: 2 * without_intercept(c.theta) - c.right,
    THETA_0: lambda c: c.right - without_intercept(c.theta) + c.theta,
    NO_PENALTY: lambda c: c.right - without_intercept(c.theta),
    "C is left out": lambda c: svm.gradient(c.theta, c.X, c.y, C=1),
    NO_ONE: lambda c: _hinge_slopes(c, lambda z, y: -(z < 0) if y else int(z > 0)),
    SIGNED: lambda c: _hinge_slopes(c, lambda z, y: -y * (y * z < 1)),
}
TRAIN: Mistakes = {  # Many θ are near enough, so each asks which problem the learner's θ solves.
    "the classes are swapped": lambda c: _if_trained(c, [1 - y for y in c.y], c.C),
    "C is left out": lambda c: _if_trained(c, c.y, 1),
}
LANDMARKS: Mistakes = {
    "f₀ = 1 is left out": lambda c: c.right[1:],
    **{name: _each_landmark(mistake) for name, mistake in GAUSSIAN.items()},
}
TRANSPOSE: Mistakes = {
    "this is A itself": lambda c: c.A,
    "this is a quarter turn, and not a reflection": lambda c: Matrix(c.A[::-1]).T,
}
INVERSE: Mistakes = {
    RECIPROCALS: lambda c: Matrix(c.A).map(lambda a: 1 / a),
    "the result is transposed": lambda c: c.right.T,
    "it is not divided by the determinant": lambda c: c.right * Matrix(c.A).determinant(),
}
NORMAL_EQUATION: Mistakes = {
    "XᵀX is not inverted": lambda c: _normal(c, lambda A: A),
    RECIPROCALS: lambda c: _normal(c, lambda A: A.map(lambda a: 1 / a)),
    "θ₀ comes last, and not first": lambda c: [*c.right[1:], c.right[0]],
}
SCALE: Mistakes = {
    SAMPLE: lambda c: _scaled(c, lambda x, mu, s: (x - mu) / s * sqrt(1 - 1 / c.m)),
    RANGE: lambda c: Scaler(by="range").fit_transform(c.X),
    "the mean is not subtracted": lambda c: _scaled(c, lambda x, mu, s: x / s),
    "it divides by the variance": lambda c: _scaled(c, lambda x, mu, s: (x - mu) / s**2),
    "the brackets around x − μ are left out": lambda c: _scaled(c, lambda x, mu, s: x - mu / s),
}
