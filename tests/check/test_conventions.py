"""The conventions that need no NumPy, and what the tutor makes of a function's parameters."""

import math
import sys

import pytest

from ngml import Matrix, Vector, logistic, regression
from ngml.check import exercise

cost, gradient = regression.cost, regression.gradient


def dot(u, v):
    return sum(a * b for a, b in zip(u, v))


def gradient_with_ones(X, y, theta):
    errors = [dot(theta, x) - y_i for x, y_i in zip(X, y)]
    return [dot(errors, column) / len(y) for column in zip(*X)]


def db_dw(X, y, w, b):
    errors = [dot(w, x) + b - y_i for x, y_i in zip(X, y)]
    return sum(errors) / len(y), [dot(errors, column) / len(y) for column in zip(*X)]


def one_feature(x, y, w, b):
    errors = [w * x_i + b - y_i for x_i, y_i in zip(x, y)]
    return dot(errors, x) / len(x), sum(errors) / len(x)


def descend(X, y, theta, alpha, num_iters):
    history = []
    for _ in range(num_iters):
        theta = [t - alpha * s for t, s in zip(theta, gradient_with_ones(X, y, theta))]
        history.append(theta)
    return theta, history


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (gradient_with_ones, "Convention: plain lists; X with its column of ones."),
        (
            lambda theta, X, y: X.T @ (X @ theta - y) / len(y),
            "ngml's Matrix and Vector; X with its",
        ),
        (db_dw, "θ₀ apart, as b.\nIts result is read in the order (b, w)"),
        (lambda X, y, w, b, *argv: db_dw(X, y, w, b)[::-1], "in the order (w, b)"),
        (lambda w, bias, data, labels: db_dw(data, labels, w, bias), "θ₀ apart, as bias."),
        (one_feature, "x as one feature only"),
        (lambda theta0, theta1, x, y: one_feature(x, y, theta1, theta0)[::-1], "one feature"),
        (lambda theta, xs, ys: one_feature(xs, ys, theta[1], theta[0])[::-1], "one feature"),
    ],
)
def test_the_verdict_names_the_convention(function, words, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    verdict = exercise("regression.gradient", function)
    assert verdict, verdict
    assert words in verdict.message


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("regression.cost", lambda X, y, w, b: ((X @ w + b - y) ** 2).sum() / (2 * len(y))),
        ("regression.cost", lambda theta, X, y: ((X @ theta - y) ** 2).mean() / 2),
        ("regression.cost", lambda x, y, w, b: ((w * x + b - y) ** 2).mean() / 2),
        ("kernels.gaussian", lambda x, l, s: math.exp(-((x - l) ** 2).sum() / (2 * s**2))),
    ],
)
def test_code_for_arrays_is_told_to_import_numpy(name, function, monkeypatch):
    monkeypatch.delitem(sys.modules, "numpy", raising=False)
    for is_installed in False, True:
        monkeypatch.setattr("ngml.check._hints.find_spec", lambda name, found=is_installed: found)
        assert ("add `import numpy`" in exercise(name, function).message) == is_installed


@pytest.mark.parametrize("body", [lambda: 7, lambda: None, lambda: 1 / 0, lambda: 1.5 ^ 2])
def test_other_faults_are_not_blamed_on_numpy(body, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert "numpy" not in exercise("regression.cost", lambda theta, X, y: body()).message


def test_ngmls_own_convention_needs_no_mention():
    verdict = exercise("regression.cost", cost)
    assert verdict.message == "regression.cost is right on all 64 inputs, with and without λ."


def test_one_convention_must_fit_every_input():
    def changeable(theta, X, y):
        return cost(theta, X if len(y) < 3 else [x[1:] for x in X], y)

    def either_order(X, y, w, b):
        return db_dw(X, y, w, b)[:: 1 if len(y) < 3 else -1]

    assert not exercise("regression.cost", changeable)
    assert not exercise("regression.gradient", either_order)


def test_two_bare_slopes_that_are_swapped_are_wrong():
    verdict = exercise("regression.gradient", lambda x, y, w, b: one_feature(x, y, w, b)[::-1])
    assert not verdict
    assert "the derivatives are in reverse order" in verdict.message


def test_a_capital_X_must_take_several_features():
    assert not exercise("regression.gradient", lambda X, y, w, b: one_feature(X, y, w, b))


def test_one_feature_does_not_excuse_a_mistake_with_several():
    def divides_by_every_entry(theta, x, y):
        return cost(theta, x, y) / Matrix(x).shape[1]

    verdict = exercise("regression.cost", divides_by_every_entry)
    assert not verdict
    assert "one feature only" not in verdict.message


def test_the_failing_input_is_shown_as_the_function_got_it():
    message = exercise("regression.cost", lambda X, y, w, b: 2 * cost([b, *w], X, y)).message
    assert all(line in message for line in ["  w = [2.0]\n", "  b = 1.0\n", "  X = [[3.0]]\n"])


@pytest.mark.parametrize("part", [regression, logistic])
@pytest.mark.parametrize("asked", ["cost", "gradient"])
def test_both_parts_of_a_pair_count(part, asked):
    def pair(cost_times, gradient_times):
        return lambda t, X, y, lam: (
            cost_times * part.cost(t, X, y, lam),
            gradient_times * part.gradient(t, X, y, lam),
        )

    name = f"{part.__name__.removeprefix('ngml.')}.{asked}"
    right = exercise(name, pair(1, 1))
    assert right and "It returns (J, gradient)" in right.message
    for wrong, words in [
        (pair(-1, 1), "cost is not right"),
        (pair(1, -1), "gradient is not right"),
    ]:
        verdict = exercise(name, wrong)
        assert not verdict
        assert words in verdict.message and "the sign is flipped" in verdict.message


def test_a_whole_descent_is_tried_for_one_step_and_for_three():
    def stale_gradient(X, y, theta, alpha, iterations):
        slopes = Vector(gradient_with_ones(X, y, theta))
        return Vector(theta) - iterations * alpha * slopes, []

    assert "num_iters was taken for the steps" in exercise("regression.step", descend).message
    assert exercise("regression.step", descend)
    verdict = exercise("regression.step", stale_gradient)
    assert not verdict
    assert "iterations = 3" in verdict.message


@pytest.mark.parametrize(
    "parameter", ["l2=0", "lambda_=1", "Lambda", "l=1", "reg=0", "v_lambda=0", "learningRate", "k"]
)
def test_names_for_lambda(parameter):
    name = parameter.partition("=")[0]
    verdict = exercise(
        "regression.cost", eval(f"lambda t, X, y, {parameter}: cost(t, X, y, {name})")
    )
    assert verdict
    assert f"with and without λ.\nIts parameter {name} was taken for λ." in verdict.message
    ignoring = exercise("regression.cost", eval(f"lambda t, X, y, {parameter}: cost(t, X, y)"))
    assert ("It ignores λ" if "=" in parameter else "the penalty is left out") in ignoring.message


@pytest.mark.parametrize(
    "function",
    [
        lambda theta, regressors, y: cost(theta, regressors, y),
        lambda regressors, targets, params: cost(params, regressors, targets),
        lambda t, X, l: cost(t, X, l),
        lambda x, A, b: cost(x, A, b),
    ],
)
def test_names_that_only_look_like_lambda_or_the_intercept(function):
    assert exercise("regression.cost", function).message.endswith("right on all 32 inputs.")


def test_lambda_may_come_before_X_or_after_a_star():
    assert exercise("regression.cost", lambda theta, reg, X, y: cost(theta, X, y, reg))
    assert "with and without λ" in str(exercise("regression.cost", lambda *a, lam: cost(*a, lam)))


def test_a_parameter_that_was_not_tested_is_named():
    verdict = exercise("regression.cost", lambda t, X, y, decay=0, loud=False: cost(t, X, y))
    assert verdict
    assert verdict.message.endswith("not tested: decay, loud.")
