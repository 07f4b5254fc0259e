"""ngml's own exercises, in the course's order, and the inputs that they are tried on."""

import re
from fractions import Fraction
from functools import partial
from importlib.resources import files
from random import Random
from typing import Any

from ngml import _checks as checks
from ngml import explain, logistic, regression, svm
from ngml._typeset import working
from ngml._typeset.board import Board, Explanation, numbers_in
from ngml._typeset.working import write_errors, write_gaussian, write_gradient
from ngml.aliases import Array, Number, Row, Rows
from ngml.check import mistakes as wrong
from ngml.check._values import agree, plain
from ngml.check.course import Exercise, Function
from ngml.features import Scaler
from ngml.kernels import Gaussian
from ngml.linalg import Matrix

# It is plain ASCII, so that it is still Python after a shell has saved it.
PREFACE, *STUBS = files("ngml.check").joinpath("starter.txt").read_text().strip().split("\n\n\n")
# Some inputs are easy to work by hand. Others have signs, zeros and halves.
NUMBERS = ["1 2 3", "-1 0 1 2", "-2 -1 1 3", "-3/2 -1/2 1/2 2"]
# The course's costFunction returns (J, gradient), and so answers two exercises at once.
PARTNERS = {"regression.cost": "regression.gradient", "logistic.cost": "logistic.gradient"}
PARTNERS |= {gradient: cost for cost, gradient in PARTNERS.items()}


class Optimum(list[Any]):
    """The θ of an SVM's least cost. Any other will do whose cost is within 1% of that."""

    def __init__(self, X: Rows, y: Row, C: Number) -> None:
        super().__init__(svm.exact(X, y, C).theta or [])
        self.cost = partial(svm.cost, X=X, y=y, C=C)

    def accepts(self, theta: Any) -> bool:
        return agree(theta, plain(self), 1e100) and self.cost(
            numbers_in(theta)
        ) <= 1.01 * self.cost(self)


def _draw(name: str, parameters: Row, random: Random) -> Any:
    """m examples of n features; an m×n matrix times an n×o; or o landmarks of n features."""
    m, n, o = random.choice([1, 2, 3, 3, 4, 7]), random.choice([1, 1, 2, 3]), random.randint(1, 3)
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

    X, (x, l), (theta,) = rows(m, n), rows(2, n), rows(1, n + 1)
    y = rows(1, m)[0] if name.startswith("regression") else random.choices([0, 1], k=m)
    alpha, C, sigma = (
        Fraction(random.choice(s.split())) for s in ("1/10 1/4 1/2", "1/4 1/2 2 3", "1 3/2 2 3")
    )
    A = Matrix(X).with_ones
    is_poor = {  # It has no answer, or more than one.
        "linalg.inverse": Matrix(X).rank() < m,
        "features.scale": A.rank() <= n,
        "regression.normal_equation": A.rank() <= n,
        "svm.gradient": any(abs(z) in (0, 1) for z in A @ theta),  # A kink has no one slope.
        "svm.train": A.rank() <= n or len(set(y)) == 1 or not len(set(map(tuple, X))) == m <= 4,
    }
    case = dict(theta=theta, X=X, y=y, alpha=alpha, C=C, z=m * x[0], x=x, l=l, sigma=sigma)  # noqa: C408
    case |= {"A": X, "B": rows(n, o), "landmarks": rows(o, n)}
    return None if is_poor.get(name) else {p: case[p] for p in parameters}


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
) -> Exercise:
    stub = next(s for s in STUBS if s.startswith(f"def {name.replace('.', '_')}("))
    parameters = re.split("[()]", stub)[1].split(", ")
    draw = partial(_draw, name, parameters)
    exercise = Exercise(name, solution, draw, wrong.of(solution, mistakes), count, worked)
    exercise.stub = stub
    return exercise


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


def is_edited(exercise: Exercise) -> bool:
    """Does ngml's own solution miss the example in its stub? Then it cannot judge another."""
    ((given, result),) = re.findall(r"(\(.*\))\n    gives (.*)", exercise.stub)
    arguments = dict(zip(exercise.parameters, eval(given[:-1] + ",)")))
    return not agree(plain(exercise.solution(**arguments)), plain(eval(result)))
