"""The tutor on solutions written with NumPy."""

import numpy as np
import pytest

from ngml.check import exercise


def design(X):
    return np.c_[np.ones(len(X)), X]


def cost(theta, X, y):
    return np.mean((design(X) @ theta - y) ** 2) / 2


def gradient(theta, X, y):
    return design(X).T @ (design(X) @ theta - y) / len(y)


def step(theta, X, y, alpha):
    theta = np.array(theta)
    theta -= alpha * gradient(theta, X, y)
    return theta


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def logistic_cost(theta, X, y):
    h, y = sigmoid(design(X) @ theta), np.array(y)
    return -np.mean(y * np.log(h) + (1 - y) * np.log(1 - h))


def svm_cost(theta, X, y, C):
    signed = (2 * np.array(y) - 1) * (design(X) @ theta)
    return C * np.maximum(0, 1 - signed).sum() + np.dot(theta[1:], theta[1:]) / 2


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("regression.cost", cost),
        ("regression.cost", lambda *arguments: np.float32(cost(*arguments))),
        ("regression.cost", lambda *arguments: np.array([[cost(*arguments)]])),
        ("regression.gradient", gradient),
        ("regression.gradient", lambda *arguments: gradient(*arguments).reshape(-1, 1)),
        ("regression.gradient", lambda *arguments: list(gradient(*arguments))),
        ("regression.step", step),
        ("logistic.sigmoid", sigmoid),
        ("logistic.sigmoid", np.vectorize(sigmoid)),
        ("logistic.cost", logistic_cost),
        ("svm.cost", svm_cost),
        ("kernels.gaussian", lambda x, l, s: np.exp(-np.sum(np.subtract(x, l) ** 2) / 2 / s**2)),
        ("linalg.product", np.matmul),
        ("linalg.product", np.dot),
    ],
)
def test_a_right_solution_passes(name, function):
    verdict = exercise(name, function)
    assert verdict, verdict


def test_the_star_is_the_element_wise_product():
    verdict = exercise("linalg.product", lambda A, B: np.array(A) * np.array(B))
    assert "element-wise" in verdict.message


def test_an_error_inside_numpy_points_at_the_learners_line():
    def cost(theta, X, y):
        return np.linalg.norm(np.tensordot(X, [*theta, 0], 1) - y) ** 2 / (2 * len(y))

    message = exercise("regression.cost", cost).message
    assert "return np.linalg.norm(" in message
    assert "without a column of ones" in message
