"""Every exercise from a transpose to a trained SVM, and functions as the courses have them."""

import math
from pathlib import Path

import pytest

from ngml.check import exercise, runner

EXERCISES = runner.homework(None).exercises
SOLUTIONS = Path(__file__).with_name("solutions.txt").read_text()


def solution(name, *changes):
    source, names = SOLUTIONS, {}
    for old, new in zip(changes[::2], changes[1::2]):
        assert old in source
        source = source.replace(old, new)
    exec(source, names)
    return names[name.replace(".", "_")]


@pytest.mark.parametrize("name", EXERCISES)
def test_a_right_solution_passes(name):
    assert exercise(name, solution(name)).message.startswith(f"{name} is right on all")


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("linalg.transpose", "in zip(*A)", "in zip(*A[::-1])", "a quarter turn"),
        (
            "linalg.inverse",
            "return [row[n:] for row in rows]",
            "return [[1 / a for a in row] for row in A]",
            "each entry is inverted",
        ),
        ("linalg.inverse", "rows[j], rows[best] = rows[best], rows[j]", "pass", "A = [[0.0, "),
        ("features.scale", "(a - mu) / s", "a - mu / s", "the brackets around x − μ"),
        ("features.scale", "(a - mu) / s", "(a - mu) / s**2", "divides by the variance"),
        ("regression.normal_equation", "= linalg_inverse(", "= (", "XᵀX is not inverted"),
        (
            "regression.gradient",
            "[sum(weights),",
            "[sum(weights) * len(X),",
            "1/m is left out for θ₀",
        ),
        ("svm.cost", "1 - z if y_i else 1 + z", "-z if y_i else z", "the hinge lacks its 1"),
        ("svm.cost", "1 - z if y_i else 1 + z", "1 - y_i * z", "for the labels ±1"),
        ("svm.gradient", "[0, *theta[1:]]", "theta", "θ₀ is regularised"),
        (
            "svm.gradient",
            "-(z < 1) if y_i else (z > -1)",
            "-y_i * (y_i * z < 1)",
            "for the labels ±1",
        ),
        ("svm.landmark_features", "[1, *(kernels", "[*(kernels", "f₀ = 1 is left out"),
        ("svm.landmark_features", "sigma**2", "sigma", "σ is used in place of σ²"),
        (
            "svm.train",
            "g = svm_gradient(theta, X, y, C)",
            "g = svm_gradient(theta, X, y, 1)",
            "C is left out",
        ),
        ("svm.train", "range(1500)", "range(5)", "must be within 1% of the least"),
    ],
)
def test_a_classic_mistake_is_named(name, old, new, words):
    verdict = exercise(name, solution(name, old, new))
    assert not verdict and words in verdict.message


def test_scaling_as_octave_does_it_is_right_too():
    scale = solution("features.scale", "/ len(X) ** 0.5", "/ (len(X) - 1) ** 0.5")
    verdict = exercise("features.scale", lambda X: (scale(X), [0] * len(X[0]), [1] * len(X[0])))
    assert verdict and "m − 1" in verdict.message


def newer_descent(x, y, w_in, b_in, cost_function, gradient_function, alpha, num_iters):
    w, b, history = w_in, b_in, []
    for _ in range(num_iters):
        dj_dw, dj_db = gradient_function(x, y, w, b)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
        history.append(cost_function(x, y, w, b))
    return w, b, history, []


def test_the_newer_courses_descent_is_given_its_functions():
    def stale(x, y, w_in, b_in, cost_function, gradient_function, alpha, num_iters):
        def at_start(x, y, w, b):
            return gradient_function(x, y, w_in, b_in)

        return newer_descent(x, y, w_in, b_in, cost_function, at_start, alpha, num_iters)

    verdict = exercise("regression.step", newer_descent)
    assert verdict and "λ" not in verdict.message
    assert "found at the starting θ" in exercise("regression.step", stale).message


def test_a_templates_unused_lambda_is_allowed_and_named():
    cost = solution("logistic.cost")

    def compute_cost(X, y, w, b, lambda_=1):
        return cost([b, *w], X, y)

    def compute_cost_reg(X, y, w, b, lambda_=1):
        return compute_cost(X, y, w, b)

    assert compute_cost([[1]], [1], [1], 0.5) == pytest.approx(0.201413, abs=1e-6)
    verdict = exercise("logistic.cost", compute_cost)
    assert verdict and "It ignores λ, its parameter lambda_" in verdict.message
    verdict = exercise("logistic.cost", compute_cost_reg)
    assert not verdict and "the penalty is left out" in verdict.message


def test_a_sigmoid_for_lists():
    assert exercise(
        "logistic.sigmoid", lambda z: [1 / (1 + math.exp(-z[i])) for i in range(len(z))]
    )


def test_a_signature_that_cannot_be_known_is_not_called_wrong():
    def error(b, m, points):
        return sum((y - (m * x + b)) ** 2 for x, y in points) / (2 * len(points))

    message = exercise("regression.cost", error).message
    assert "is not recognised" in message and "It must take (theta, X, y)" in message


def test_a_step_that_is_right_for_one_feature_is_told_so():
    gradient = solution("regression.gradient")

    def step(theta, X, y, alpha):
        g = gradient(theta, X, y)
        return [theta[min(j, 1)] - alpha * g[j] for j in range(len(theta))]

    message = exercise("regression.step", step).message
    assert "right for one feature" in message and "rename" not in message


def test_a_step_that_is_wrong_for_one_feature_too_is_not_told_otherwise():
    verdict = exercise("regression.step", lambda theta, X, y, alpha: [t + 7 for t in theta])
    assert verdict.status == "wrong" and "right for one feature" not in verdict.message
