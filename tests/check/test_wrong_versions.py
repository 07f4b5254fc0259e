"""Each version of a plain solution whose results differ from the right one's is marked wrong."""

import ast
import copy
import math
import random
from pathlib import Path

import pytest

from ngml import LinearSVM, Matrix, Vector, kernels, logistic, regression, svm
from ngml.check import exercise, runner
from ngml.features import Scaler

NAMES = list(runner.homework(None).exercises)
SOURCE = Path(__file__).with_name("styles.txt").read_text()
SWAPS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.Pow: ast.Mult,
}
SWAPS |= {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.Eq: ast.NotEq, ast.NotEq: ast.Eq}


def changes(node):
    """Another operator or number, or the node without one of its branches or terms."""
    if isinstance(node, ast.BinOp):
        yield from (ast.BinOp(node.left, SWAPS[type(node.op)](), node.right), node.left, node.right)
    elif isinstance(node, ast.AugAssign):
        yield ast.AugAssign(node.target, SWAPS[type(node.op)](), node.value)
        yield ast.Assign([node.target], node.value)
    elif isinstance(node, ast.Compare):
        yield ast.Compare(node.left, [SWAPS[type(node.ops[0])]()], node.comparators)
        yield from (ast.Constant(True), ast.Constant(False))
    elif isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (ast.Constant(node.value + 1), ast.Constant(node.value - 1))
    elif isinstance(node, ast.UnaryOp):
        yield node.operand
    elif isinstance(node, ast.Name) and node.id in ("i", "j") and type(node.ctx) is ast.Load:
        yield ast.Constant(0)
    elif isinstance(node, ast.For):  # only its first turn
        yield ast.For(node.target, node.iter, [*node.body, ast.Break()], [])


def compiled(function):
    names = {}
    exec(SOURCE, names)
    exec(ast.unparse(ast.fix_missing_locations(function)), names)
    return names[function.name]


def versions(function):
    for k, node in enumerate(ast.walk(function)):
        for changed in changes(node):
            tree = copy.deepcopy(function)
            target, swap = list(ast.walk(tree))[k], ast.NodeTransformer()
            swap.visit = lambda n, s=swap, t=target, c=changed: c if n is t else s.generic_visit(n)
            yield swap.generic_visit(tree)


def other_inputs(name, parameters):
    """Inputs that owe nothing to the tutor's own."""
    dice = random.Random(name)

    def rows(m, n):
        return [[dice.uniform(-2, 2) for _ in range(n)] for _ in range(m)]

    for _ in range(4 if name == "svm.train" else 60):
        n = dice.randint(1, 2 if name == "svm.train" else 4)
        A = [[a * (dice.random() < 0.6) for a in row] for row in rows(n, n)]
        (theta,), (x, l), y = rows(1, n + 1), rows(2, n), [0, 1, *dice.choices([0, 1], k=4)]
        case = {"theta": theta, "X": rows(6, n), "y": y, "alpha": 0.3, "C": 0.7, "sigma": 1.3}
        case |= {"A": A if "inverse" in name else rows(2, n), "B": rows(n, 3), "z": x[0]}
        case |= {"x": x, "l": l, "landmarks": rows(3, n)}
        if Matrix(A).rank() == n or "inverse" not in name:
            yield [case[p] for p in parameters]


def differs(name, right, version, arguments):
    try:
        ours, theirs = (f(*copy.deepcopy(arguments)) for f in (right, version))
        if name == "svm.train":  # Many θ are near enough, so only a clear miss counts.
            costs = [svm.cost(theta, *arguments[:2], C=arguments[2]) for theta in (ours, theirs)]
            return costs[1] > 1.05 * costs[0]
        ours, theirs = (Matrix(a if isinstance(a, list) else [a]) for a in (ours, theirs))
        return not ours.is_close(theirs, 1e-6)
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return True


@pytest.mark.parametrize("name", NAMES)
def test_every_version_that_differs_is_marked_wrong(name):
    (function,) = [f for f in ast.parse(SOURCE).body[2:] if f.name == name.replace(".", "_")]
    right = compiled(function)
    inputs = list(other_inputs(name, [a.arg for a in function.args.args]))
    assert exercise(name, right).status == "right"
    missed, caught = [], 0
    for tree in versions(function):
        version = compiled(tree)
        if any(differs(name, right, version, arguments) for arguments in inputs):
            caught += 1
            if exercise(name, version).status != "wrong":
                missed.append(ast.unparse(tree))
    assert caught > 0 and missed == []


def with_ones(X):
    return Matrix(X).with_ones


def gradient(theta, X, y, h=lambda z: z):
    return with_ones(X).T @ (h(with_ones(X) @ theta) - y) / len(y)


def margins(theta, X, y):
    return (with_ones(X) @ theta).times(2 * Vector(y) - 1)


def hinge_gradient(theta, X, y, C):
    slopes = margins(theta, X, y).map(lambda z: int(z < 1)).times(1 - 2 * Vector(y))
    return C * with_ones(X).T @ slopes + [0, *theta[1:]]


VECTORISED = {
    "linalg.transpose": lambda A: tuple(zip(*A)),
    "linalg.product": lambda A, B: (Matrix(B).T @ Matrix(A).T).T,
    "linalg.inverse": lambda A: Matrix(A).solve(Matrix.identity(len(A))),
    "regression.cost": lambda t, X, y: (with_ones(X) @ t - y).norm() ** 2 / 2 / len(y),
    "regression.gradient": lambda t, X, y: gradient(t, X, y),
    "regression.step": lambda t, X, y, alpha: t - alpha * gradient(t, X, y),
    "features.scale": lambda X: Scaler(by="range").fit_transform(X),
    "regression.normal_equation": lambda X, y: with_ones(X).pinv() @ y,
    "logistic.sigmoid": lambda z: (1 + math.tanh(z / 2)) / 2,
    "logistic.cost": lambda t, X, y: -logistic.sigmoid(margins(t, X, y)).map(math.log).mean(),
    "logistic.gradient": lambda t, X, y: gradient(t, X, y, logistic.sigmoid),
    "svm.cost": lambda t, X, y, C: (
        C * margins(t, X, y).map(svm.cost1).sum() + math.hypot(*t[1:]) ** 2 / 2
    ),
    "svm.gradient": hinge_gradient,
    "kernels.gaussian": lambda x, l, sigma: math.e ** -(math.dist(x, l) ** 2 / 2 / sigma**2),
    "svm.landmark_features": lambda x, ls, s: (
        1,
        *kernels.similarities(x, ls, kernels.Gaussian(s)),
    ),
    "svm.train": lambda X, y, C: LinearSVM(C).fit(X, y).theta_,
}


@pytest.mark.parametrize("name", NAMES)
def test_a_third_style_is_right_too(name):
    assert exercise(name, VECTORISED[name], strict=True).status == "right"


def changed(name, old, new):
    names = {}
    assert old in SOURCE
    exec(SOURCE.replace(old, new), names)
    return names[name.replace(".", "_")]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("linalg.inverse", "if abs(M[j][j]) < 1e-9", "if j == 0 and abs(M[j][j]) < 1e-9"),
        ("linalg.inverse", "if abs(M[j][j]) < 1e-9", "if j != 2 and abs(M[j][j]) < 1e-9"),
        ("linalg.inverse", "range(j + 1, n)", "range(n)"),
        ("linalg.inverse", "range(j + 1, n)", "range(j + 1, min(n, j + 2))"),
        ("linalg.inverse", "range(j + 1, n)", "range(j + 1, min(n, j + 3))"),
        *(
            ("svm.train", "g = svm_gradient(theta, X, y, C)", f"g = svm_gradient(theta, X, y, {C})")
            for C in (0.5, 1, 2, 10)
        ),
    ],
)
def test_the_inputs_reach_every_branch(name, old, new):
    assert exercise(name, changed(name, old, new)).status == "wrong"


@pytest.mark.parametrize(
    ("name", "old", "new", "mistake"),
    [
        (
            "regression.cost",
            "h = theta[0] + sum(theta[j + 1]",
            "h = sum(theta[j + 1]",
            "θ₀ is left out",
        ),
        ("regression.cost", "theta[0] + sum(theta[j + 1]", "sum(theta[j]", "θ₀ is left out"),
        ("regression.normal_equation", "[[1] + row for row in X]", "X", "θ₀ is left out"),
        (
            "regression.cost",
            "    return total / (2",
            "        return total / (2",
            "inside the loop",
        ),
        (
            "regression.step",
            "    g = regression_g",
            "    theta = [0] * len(theta)\n    g = regression_g",
            "reset to 0",
        ),
        (
            "regression.cost",
            "def regression_cost(theta, X,",
            "X = [[1]] * 9\ndef regression_cost(theta, x,",
            "global variable X",
        ),
    ],
)
def test_the_mistake_is_named(name, old, new, mistake):
    verdict = exercise(name, changed(name, old, new), strict=True)
    assert verdict.status == "wrong" and mistake in verdict.message


def test_only_a_function_from_elsewhere_may_expect_a_column_of_ones():
    def normalEqn(X, y):
        return Matrix(X).pinv() @ y

    assert "X with its column of ones" in exercise("regression.normal_equation", normalEqn).message
    normalEqn.__name__ = "regression_normal_equation"
    assert exercise("regression.normal_equation", normalEqn).status == "wrong"


@pytest.mark.parametrize(
    ("turns", "stops", "words"),
    [(0, False, "is right"), (1, False, "one step too many"), (0, True, "inside the loop")],
)
def test_a_descent_that_returns_its_costs_first(turns, stops, words):
    def gradientDescent(X, y, theta, alpha, num_iters):
        costs = []
        for _ in range(num_iters + turns):
            theta = list(theta - alpha * gradient(theta, X, y))
            costs.append(regression.cost(theta, X, y))
            if stops:
                break
        return costs, theta

    assert words in exercise("regression.step", gradientDescent).message
