"""ngml's own exercises, in the course's order, and the inputs that they are tried on."""

import inspect
import math
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from random import Random
from typing import Any

from ngml import _checks as checks
from ngml import explain, logistic, regression, svm
from ngml._typeset import working
from ngml._typeset.board import Board, Explanation, numbers_in
from ngml._typeset.working import write_errors, write_gaussian, write_gradient
from ngml.aliases import Array, Number, Row, Rows
from ngml.check import _examples, _stubs
from ngml.check import mistakes as wrong
from ngml.check._values import agree, pairs, plain
from ngml.check.course import Arguments, Exercise, Function, stub_name
from ngml.features import Scaler
from ngml.kernels import Gaussian
from ngml.linalg import Matrix, Vector

# Some inputs are easy to work by hand. Others have signs, zeros and halves.
NUMBERS = ["1 2 3", "-1 0 1 2", "-2 -1 1 3", "-3/2 -1/2 1/2 2"]
SETTINGS = {"alpha": "1/10 1/4 1/2", "C": "1/4 1/2 2 3", "sigma": "1 3/2 2 3"}
# The course's costFunction returns (J, gradient), and so answers two exercises at once.
PARTNERS = {"regression.cost": "regression.gradient", "logistic.cost": "logistic.gradient"}
PARTNERS |= {gradient: cost for cost, gradient in PARTNERS.items()}


class Optimum(list[Any]):
    """The θ of an SVM's least cost. Any other will do whose cost is within 1% of that."""

    def __init__(self, X: Rows, y: Row, C: Number) -> None:
        super().__init__(svm.exact(X, y, C).theta or [])
        self.cost = partial(svm.cost, X=X, y=y, C=C)

    def accepts(self, theta: Any) -> bool:
        numbers = numbers_in(theta)
        if pairs(theta, plain(self)) is None or not all(abs(a) < 1e100 for a in numbers):
            return False
        return bool(self.cost(numbers) <= 1.01 * self.cost(self))


@dataclass(eq=False)
class BuiltIn(Exercise):
    """An exercise of ngml's. With ``features`` = 1, it has the notes' one variable."""

    template: Function = field(kw_only=True)  # its function in _stubs.py
    features: int | None = None

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.template).parameters)

    @cached_property
    def stub(self) -> str:
        paragraphs = [inspect.getdoc(self.template) or self.name]
        examples = _stubs.EXAMPLES[self.template]
        if self.features:
            paragraphs.append("There is one feature, so each x is a list of one number.")
            examples = [e for e in examples if features_in(self._arguments(e)) == 1]
        paragraphs.append(_examples.doctests(stub_name(self.name), examples))
        return _examples.stub(stub_name(self.name), self.parameters, "\n\n".join(paragraphs))

    def _arguments(self, example: _examples.Example) -> Arguments:
        return dict(zip(self.parameters, example.arguments))

    def is_edited(self) -> bool:
        """Does ngml's own solution miss an example of its stub? Then it cannot judge another."""
        for example in _stubs.EXAMPLES.get(self.template, []):
            found = pairs(plain(self.solution(**self._arguments(example))), plain(example.gives))
            if found is None or not all(agree(a, b) or math.hypot(a, b) < 1e-9 for a, b in found):
                return True
        return False


def features_in(arguments: Arguments) -> int:
    """How many features the arguments of one of ngml's exercises have. 0 if it is about none."""
    return len(arguments["X"][0] if "X" in arguments else arguments.get("x", []))


def _draw(name: str, parameters: Row, random: Random, features: int | None = None) -> Any:
    """m examples of n features; an m×n matrix times an n×o; or o landmarks of n features."""
    m = random.choice([1, 2, 3, 3, 4, 7])
    n = features or random.choice([1, 1, 2, 3])
    o = random.randint(1, 3)
    choices = list(map(Fraction, random.choice(NUMBERS).split()))
    if name == "linalg.inverse":  # Zeros force a swap of rows: in any column, from any way down.
        m = n = random.choice([1, 2, 3, 3, 4, 4])
        choices += [Fraction(0)] * random.choice([0, 2, 5])
    elif name == "linalg.product":
        m, o = random.choice([(n, n), (min(m, 4), o)])
    elif name in ("logistic.cost", "logistic.gradient"):  # Small scores keep 1 − h from rounding.
        choices = [a / 2 for a in choices]

    def rows(count: int, length: int) -> Rows:
        return [random.choices(choices, k=length) for _ in range(count)]

    case: Arguments = {}
    case["X"] = case["A"] = rows(m, n)
    case["x"], case["l"] = rows(2, n)
    case["z"] = m * case["x"][0]
    case["theta"] = rows(1, n + 1)[0]
    case["y"] = rows(1, m)[0] if name.startswith("regression") else random.choices([0, 1], k=m)
    for setting, values in SETTINGS.items():
        case[setting] = Fraction(random.choice(values.split()))
    case["B"] = rows(n, o)
    case["landmarks"] = rows(o, n)
    if _has_one_answer(name, case["theta"], case["X"], case["y"]):
        return {p: case[p] for p in parameters}
    return None


def _has_one_answer(name: str, theta: Row, X: Rows, y: Row) -> bool:
    if name == "linalg.inverse":
        return Matrix(X).rank() == len(X)
    if name == "svm.gradient":  # A kink has no one slope.
        return all(abs(z) not in (0, 1) for z in Matrix(X).with_ones @ theta)
    if name == "svm.train" and not (len(set(y)) == 2 and len(set(map(tuple, X))) == len(X) <= 4):
        return False
    if name in ("features.scale", "regression.normal_equation", "svm.train"):
        return Matrix(X).with_ones.rank() == len(theta)
    return True


def _worked_gradient(theta: Array, X: Array, y: Array, lam: Number = 0) -> Explanation:
    theta, X, y, lam = checks.matrices(theta, X, y, lam=lam)
    board = Board((theta, X, y))
    board.say("Find the error of each example.")
    written = write_gradient(board, theta, X, write_errors(board, theta, X, y), lam)
    return board.finish(regression.gradient(theta, X, y, lam), "regression.gradient", written)


def _worked_gaussian(x: Row, l: Row, sigma: Number) -> Explanation:
    board = Board()
    board.equation("k(x, l)", "exp(-{‖x - l‖²}/{2σ²})")
    write_gaussian(board, "k(x, l)", x, l, sigma)
    return board.finish(Gaussian(sigma)(x, l), "Gaussian", working.gaussian(x, l, sigma))


def _exercise(
    name: str, solution: Function, mistakes: wrong.Mistakes, worked: Any = None, count: int = 32
) -> BuiltIn:
    template = getattr(_stubs, stub_name(name))
    draw = partial(_draw, name, list(inspect.signature(template).parameters))
    made = wrong.of(solution, mistakes)
    return BuiltIn(name, solution, draw, made, count, worked, template=template)


EXERCISES = {
    exercise.name: exercise
    for exercise in [
        _exercise("linalg.transpose", lambda A: Matrix(A).T, wrong.TRANSPOSE),
        _exercise("linalg.product", lambda A, B: Matrix(A) @ B, wrong.PRODUCT, explain.product),
        _exercise(
            "linalg.inverse", lambda A: Matrix(A).inverse(), wrong.INVERSE, explain.inverse, 96
        ),
        _exercise("regression.cost", regression.cost, wrong.SQUARED_COST, explain.cost),
        _exercise(
            "regression.gradient",
            regression.gradient,
            wrong.GRADIENT | wrong.MISPLACED,
            _worked_gradient,
        ),
        _exercise("regression.step", wrong.step, wrong.STEP, explain.descent),
        _exercise(
            "features.scale", lambda X: Scaler().fit_transform(X), wrong.SCALE, explain.scaling
        ),
        _exercise(
            "regression.normal_equation",
            regression.normal_equation,
            wrong.NORMAL_EQUATION,
            explain.normal_equation,
        ),
        _exercise("logistic.sigmoid", logistic.sigmoid, wrong.SIGMOID),
        _exercise("logistic.cost", logistic.cost, wrong.LOGISTIC_COST, explain.logistic_cost),
        _exercise(
            "logistic.gradient",
            logistic.gradient,
            wrong.LOGISTIC_GRADIENT,
            explain.logistic_gradient,
        ),
        _exercise("svm.cost", svm.cost, wrong.SVM_COST, explain.svm_cost),
        _exercise("svm.gradient", svm.gradient, wrong.SVM_GRADIENT),
        _exercise(
            "kernels.gaussian",
            lambda x, l, sigma: Gaussian(sigma)(x, l),
            wrong.GAUSSIAN,
            _worked_gaussian,
        ),
        _exercise(
            "svm.landmark_features",
            lambda x, landmarks, sigma: svm.landmark_features(x, landmarks, Gaussian(sigma)),
            wrong.LANDMARKS,
        ),
        _exercise("svm.train", Optimum, wrong.SWAPPED | wrong.NO_C, explain.support_vectors, 12),
    ]
}


def _logistic_step(
    theta: Row, X: Rows, y: Row, alpha: Number, lam: Number = 0, steps: int = 1
) -> Vector:
    moved = Vector(theta)
    for _ in range(steps):
        moved -= alpha * logistic.gradient(moved, X, y, lam)
    return moved


def _logistic_step_stub(theta: Row, X: Rows, y: Row, alpha: Number) -> Row:
    raise NotImplementedError


# This is no exercise. It tells a right descent for logistic regression from a wrong linear one.
LOGISTIC_STEP = BuiltIn(
    "logistic.step",
    _logistic_step,
    partial(_draw, "logistic.gradient", ["theta", "X", "y", "alpha"]),
    {wrong.NO_SIGMOID: wrong.step},
    template=_logistic_step_stub,
)


def for_one_feature(exercise: BuiltIn) -> BuiltIn:
    """The same exercise with the notes' one variable, if it has features at all."""
    if not {"X", "x"} & set(exercise.parameters):
        return exercise
    return replace(exercise, draw=partial(exercise.draw, features=1), features=1)


def with_one_feature() -> dict[str, BuiltIn]:
    return {name: for_one_feature(exercise) for name, exercise in EXERCISES.items()}
