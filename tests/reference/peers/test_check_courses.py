"""The tutor on solutions in the style of the older and the newer course."""

import inspect
import runpy
import types
from pathlib import Path

import numpy as np
import pytest

from ngml import Matrix, Vector
from ngml.check import exercise

PLAIN = runpy.run_path(str(Path(__file__).parents[2] / "check" / "test_exercises.py"))


def g(z):
    return 1 / (1 + np.exp(-z))


def flat_cost(X, y, theta):
    residual = X.dot(theta) - y
    return residual.dot(residual) / (2 * y.size)


def column_cost(X, y, theta):
    residual = X @ theta - y
    return (residual.T @ residual)[0, 0] / (2 * y.shape[0])


def matrix_cost(X, y, theta):
    return np.square(X * theta.T - y).mean() / 2


def cost_for_an_optimiser(theta, X, y, lambda_):
    """scipy.optimize hands over a flat θ, while y is still the column that was loaded."""
    p = g(X @ theta[:, None])
    losses = -np.log(np.where(y == 1, p, 1 - p))
    return losses[:, 0].mean() + lambda_ * (theta[1:] @ theta[1:]) / (2 * len(y))


def cost_and_gradient(theta, X, y, Lambda):
    m, p, shrunk = y.size, g(X @ theta), theta.copy()
    shrunk[0] = 0
    J = -(y.T @ np.log(p) + (1 - y).T @ np.log(1 - p)) / m + Lambda / (2 * m) * shrunk.T @ shrunk
    return J, (X.T @ (p - y) + Lambda * shrunk) / m


def gradient_that_makes_matrices(theta, X, y, learningRate):
    theta, X, y = np.matrix(theta), np.matrix(X), np.matrix(y)
    slopes = (g(X * theta.T) - y).T * X / len(X)
    slopes[0, 1:] += learningRate / len(X) * theta[0, 1:]
    return slopes


def descent(X, y, theta, alpha, num_iters):
    costs = np.empty(num_iters)
    for k in range(num_iters):
        theta -= alpha / y.size * (X.T @ (X @ theta - y))
        costs[k] = flat_cost(X, y, theta)
    return theta, costs


def cost_w_b(X, y, w, b, *argv):
    p = [g(np.dot(X[i], w) + b) for i in range(X.shape[0])]
    return -np.mean([np.log(p_i if y_i else 1 - p_i) for p_i, y_i in zip(p, y)])


def gradient_w_b(X, y, w, b, lambda_=1):
    m, n = X.shape
    miss = g(X @ w + b) - y
    dj_dw = np.array([miss @ X[:, j] + lambda_ * w[j] for j in range(n)]) / m
    return miss.mean(), dj_dw


def gradient_of_a_line(x, y, w, b):
    miss = w * x + b - y
    return (miss * x).mean(), miss.mean()


def sigmoid_into_zeros(z):
    out = np.zeros(z.shape)
    out += g(z)
    return out


def product_by_index(A, B):
    return [[A[i, :] @ B[:, j] for j in range(B.shape[1])] for i in range(A.shape[0])]


@pytest.mark.parametrize(
    ("name", "function", "words"),
    [
        ("regression.cost", flat_cost, "Convention: NumPy arrays; X with its column of ones."),
        ("regression.cost", column_cost, "theta a column and y a column"),
        ("regression.cost", matrix_cost, "numpy.matrix; X with its column of ones; theta a row"),
        ("regression.cost", lambda X, y, t: np.mean((X @ t[0][:, None] - y) ** 2) / 2, "t a row"),
        ("regression.cost", lambda x, y, w, b: np.mean((w * x + b - y) ** 2) / 2, "one feature"),
        ("regression.gradient", gradient_of_a_line, "one feature only"),
        ("regression.step", descent, "Only θ is checked"),
        ("logistic.cost", cost_for_an_optimiser, "theta flat and y a column"),
        ("logistic.cost", cost_and_gradient, "right as logistic.gradient too"),
        ("logistic.cost", cost_w_b, "θ₀ apart, as b"),
        ("logistic.gradient", cost_and_gradient, "right as logistic.cost too"),
        ("logistic.gradient", gradient_that_makes_matrices, "learningRate was taken for λ"),
        ("logistic.gradient", gradient_w_b, "in the order (b, w)"),
        ("logistic.gradient", lambda X, y, w, b: gradient_w_b(X, y, w, b, 0)[::-1], "(w, b)"),
        ("logistic.sigmoid", sigmoid_into_zeros, "NumPy arrays"),
        ("kernels.gaussian", lambda a, b, s: np.exp(-((a - b) ** 2).sum() / 2 / s**2), "arrays"),
        ("linalg.product", product_by_index, "NumPy arrays"),
    ],
)
def test_a_right_solution_passes_and_its_convention_is_named(name, function, words):
    verdict = exercise(name, function)
    assert verdict, verdict
    assert words in verdict.message


def star_for_a_product(X, y, theta):
    return np.square(X * theta - y).sum() / (2 * len(y))


@pytest.mark.parametrize(
    ("name", "function", "words"),
    [
        ("regression.cost", star_for_a_product, "not right"),
        ("regression.cost", lambda X, y, t: np.sum((X @ t - y) ^ 2) / (2 * y.size), "written **"),
        ("regression.cost", lambda X, y, t: np.sum(X @ t - y) ** 2 / (2 * y.size), "with its col"),
        ("regression.cost", lambda X, y, t: flat_cost(X, y, t).squareroot(), "'squareroot'"),
        ("regression.cost", lambda X, y, w, b: np.mean((X @ w - y) ** 2) / 2, "θ₀ apart"),
        (
            "regression.cost",
            lambda X, y, w, b: np.mean((X * w + b - y) ** 2) / 2,
            "not for several",
        ),
        (
            "regression.cost",
            lambda x, y, w, b: np.sum((np.dot(x, w) + b - y) ** 2) / (2 * x.size),
            "not right",
        ),
        ("regression.gradient", lambda t, X, y: X.T * (X @ t - y) / len(y), "not right"),
        ("regression.gradient", lambda t, X, y: np.mean(X.T @ (X @ t - y)), "must be a list"),
        ("logistic.cost", lambda X, y, w, b, lambda_: cost_w_b(X, y, w, b), "penalty is left"),
        ("logistic.gradient", lambda X, y, w, b: gradient_w_b(X, y, w, b, 0)[1], "θ₀ is left out"),
        ("linalg.product", lambda A, B: A * B, "element-wise"),
    ],
)
def test_no_convention_excuses_a_wrong_solution(name, function, words):
    verdict = exercise(name, function)
    assert not verdict
    assert words in verdict.message


def test_the_star_is_a_product_for_one_who_uses_matrices():
    notebook = {"np": np, "X": np.eye(2).view(np.matrix)}
    verdict = exercise("regression.cost", types.FunctionType(star_for_a_product.__code__, notebook))
    assert verdict
    assert "numpy.matrix" in verdict.message


def test_the_star_is_no_product_for_one_who_uses_arrays():
    notebook = {"np": np, "X": np.eye(2)}
    assert not exercise("regression.cost", types.FunctionType(matrix_cost.__code__, notebook))
    assert not exercise("regression.cost", lambda X, y, w, b: matrix_cost(X, y - b, w))


# Each convention: the type of X, how θ and y are shaped, and what else is special about it.
FLAT, COLUMN, ROW = (-1,), (-1, 1), (1, -1)
CONVENTIONS = [
    (list, FLAT, FLAT, "ones"),
    (list, FLAT, FLAT, "db dw"),
    (list, FLAT, FLAT, "one feature"),
    (Matrix, FLAT, FLAT, ""),
    (Matrix, FLAT, FLAT, "ones"),
    (np.ndarray, FLAT, FLAT, ""),
    (np.ndarray, FLAT, FLAT, "ones"),
    (np.ndarray, FLAT, FLAT, "db dw"),
    (np.ndarray, FLAT, FLAT, "dw db"),
    (np.ndarray, FLAT, FLAT, "one feature"),
    (np.ndarray, COLUMN, COLUMN, "ones"),
    (np.ndarray, COLUMN, COLUMN, "db dw"),
    (np.ndarray, FLAT, COLUMN, "ones"),
    (np.ndarray, COLUMN, FLAT, "ones"),
    (np.ndarray, ROW, COLUMN, "ones"),
    (np.matrix, ROW, COLUMN, "ones"),
]


def rewritten(function, kind, theta_shape, y_shape, special):
    """A function of plain (θ, X, y, …), as one that works in this convention and in no other."""
    has_b = special not in ("", "ones")
    first = ["x" if special == "one feature" else "X", "y", *(["w", "b"] if has_b else ["theta"])]
    rest = list(inspect.signature(function).parameters)[3:]

    def numbers(values, shape):
        array = np.array(values.entries if isinstance(values, Vector) else values)
        assert array.shape == array.reshape(shape).shape
        return array.ravel().tolist()

    def solution(X, y, theta, *others):
        assert type(X) is kind
        rows = X if kind is list else X.tolist()
        if special == "one feature":
            rows, theta = [[x] for x in numbers(rows, FLAT)], [theta]
        theta = numbers(theta, theta_shape)
        if has_b:
            theta, others = [others[0], *theta], others[1:]
        if special == "ones":
            assert all(row[0] == 1 for row in rows)
            rows = [row[1:] for row in rows]
        assert len(theta) == len(rows[0]) + 1
        result = function(theta, rows, numbers(y, y_shape), *others)
        if isinstance(result, float | int):
            return result
        b, *w = result
        if special == "one feature":
            return w[0], b
        if has_b:
            return (b, np.reshape(w, theta_shape))[:: 1 if special == "db dw" else -1]
        return np.reshape([b, *w], theta_shape)

    parameters = [inspect.Parameter(p, inspect.Parameter.POSITIONAL_ONLY) for p in first + rest]
    solution.__signature__ = inspect.Signature(parameters)
    return solution


WITH_X = [name for name in PLAIN["WRONG"] if name.endswith(("cost", "gradient", "step"))]
RIGHT = {name: PLAIN["RIGHT"][name][0] for name in WITH_X}


@pytest.mark.parametrize("convention", CONVENTIONS, ids=str)
@pytest.mark.parametrize("name", WITH_X)
def test_each_convention_is_accepted_and_each_mistake_is_named_in_it(name, convention):
    right = RIGHT[name] if name != "svm.cost" else lambda t, X, y, C: RIGHT[name](t, X, y, C=C)
    verdict = exercise(name, rewritten(right, *convention))
    assert verdict, verdict
    for words, wrong in PLAIN["WRONG"][name]:
        verdict = exercise(name, rewritten(wrong, *convention))
        assert not verdict
        assert words in verdict.message.partition("match one mistake")[2], verdict


@pytest.mark.parametrize("convention", [c for c in CONVENTIONS if "one feature" not in c], ids=str)
def test_any_other_mistake_is_refused_in_each_convention(convention):
    for name, wrong in PLAIN["UNNAMED"]:
        if name in WITH_X:
            verdict = exercise(name, rewritten(wrong, *convention))
            assert not verdict
            assert "match one mistake" not in verdict.message


def test_code_that_can_only_be_for_numpy_matrix():
    def cost(X, y, theta):
        r = X * theta - y
        return r.T * r / (2 * len(y))

    verdict = exercise("regression.cost", cost)
    assert verdict and "numpy.matrix" in verdict.message


def test_the_newer_courses_descent_on_several_features():
    def gradient_descent(X, y, w_in, b_in, cost_function, gradient_function, alpha, num_iters):
        w, b, history = w_in, b_in, []
        for _ in range(num_iters):
            dj_db, dj_dw = gradient_function(X, y, w, b)
            w, b = w - alpha * dj_dw, b - alpha * dj_db
            history.append(cost_function(X, y, w, b))
        return w, b, history

    assert exercise("regression.step", gradient_descent)


def test_the_courses_scaling_and_normal_equation():
    def featureNormalize(X):
        mu, sigma = X.mean(axis=0), X.std(axis=0, ddof=1)
        return (X - mu) / sigma, mu, sigma

    assert exercise("features.scale", featureNormalize)
    assert exercise("regression.normal_equation", lambda X, y: np.linalg.pinv(X.T @ X) @ X.T @ y)
