"""Each practice problem's answer, found again by SymPy or scikit-learn."""

import numpy as np
import pytest
import sympy as sp
from sklearn.metrics import accuracy_score, hinge_loss
from sklearn.metrics.pairwise import linear_kernel, polynomial_kernel, rbf_kernel
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from ngml import practice

T = sp.symbols("t:3")


def with_ones(X):
    return sp.Matrix([[1, *x] for x in X])


def squared_error(theta, X, y):
    errors = with_ones(X) * sp.Matrix(theta) - sp.Matrix(y)
    return errors.dot(errors) / (2 * len(y))


def descent(theta, X, y, alpha):
    J = squared_error(T[:2], X, y)
    return [a - alpha * J.diff(t).subs(zip(T, theta)) for a, t in zip(theta, T)]


def logistic(theta, X, y):
    J = sum(sp.log(1 + sp.exp(-z if b else z)) for z, b in zip(with_ones(X) * sp.Matrix(T), y))
    return [J.diff(t).xreplace(dict(zip(T, theta))) / len(y) for t in T]


def svm_cost(theta, X, y, C):
    losses = len(y) * hinge_loss(y, np.array(X) @ theta[1:] + theta[0])
    return C * losses + np.dot(theta[1:], theta[1:]) / 2


def landmarks(theta, x, landmarks, kernel):
    f = rbf_kernel([x], landmarks, gamma=1 / (2 * kernel.sigma**2))[0]
    return [*f, theta[0] + f @ theta[1:] >= 0]


def hard_margin(X, y):
    model = SVC(C=1e4, kernel="linear", tol=1e-9).fit(X, y)
    return [*model.intercept_, *model.coef_[0]]


def learning_rate(theta, X, y, alpha):
    first = descent(theta, X, y, alpha)
    costs = [squared_error(t, X, y) for t in (first, descent(first, X, y, alpha))]
    hessian = np.array(with_ones(X).T * with_ones(X) / len(y), dtype=float)
    return [*costs, alpha * np.linalg.eigvalsh(hessian)[-1] > 2 + 1e-9]


def dimensions(A, B, C, i, j):
    def shape(first, second):
        try:
            return (first @ second).shape
        except ValueError:
            return 0, 0

    A, B, C = np.array(A), np.ones(B), np.ones(C)
    return [*shape(A, B), *shape(B, A), *shape(A, C), A[i - 1, j - 1]]


def sums(A, B, v, c):
    M = c * np.array(A) + np.transpose(B)
    return [*M.flat, *M @ v]


def margin(theta, X, y):
    line = sp.Line(theta[0] + theta[1] * T[1] + theta[2] * T[2], x=T[1], y=T[2])
    distances = [line.distance(sp.Point(x)) for x in X]
    return [np.hypot(*theta[1:]), *(d if b else -d for d, b in zip(distances, y)), min(distances)]


def soft_margin(first, second, X, y):
    costs = np.array([[svm_cost(theta, X, y, C) for theta in (first, second)] for C in (0.1, 10)])
    assert all(abs(costs[:, 0] - costs[:, 1]) > 0.5)
    return [*costs.flat, *costs.argmin(axis=1) + 1]


def kernels(x, l, sigma):
    values = [linear_kernel([x], [l]), polynomial_kernel([x], [l], 2, 1, 1), np.minimum(x, l).sum()]
    values += [rbf_kernel([x], [l], gamma=1 / (2 * s**2)) for s in (sigma, 2 * sigma)]
    return [a.item() for a in values]


def choosing(sizes):
    """The course's ranges: n large beside m; n small and m intermediate; n small and m large."""
    ranges = [(10, 1000, 5000, 10**6), (10, 10_000, 1, 1000), (50_000, 10**9, 1, 1000)]
    return [
        k
        for m, n in sizes
        for k, (low, high, least, most) in enumerate(ranges, 1)
        if low <= m <= high and least <= n <= most
    ]


PEERS = {
    "learning_rate": learning_rate,
    "dimensions": dimensions,
    "sums": sums,
    "commuting": lambda A, B, m, n: [*np.dot(A, B).flat, *np.dot(B, A).flat, m, n],
    "margin": margin,
    "soft_margin": soft_margin,
    "kernels": kernels,
    "mercer": lambda K: [np.linalg.det(K), np.linalg.eigvalsh(K)[0] > -1e-9],
    "choosing": choosing,
    "accuracy": lambda X, y, least: accuracy_score(y, np.ravel(X) >= least),
    "cost": squared_error,
    "descent": descent,
    "product": lambda A, B: sp.Matrix(A) * sp.Matrix(B),
    "inverse": lambda A: sp.Matrix(A).inv(),
    "scaling": lambda X: StandardScaler().fit_transform(X),
    "normal_equation": lambda X, y: with_ones(X).solve_least_squares(sp.Matrix(y)),
    "logistic": logistic,
    "svm_cost": svm_cost,
    "landmarks": landmarks,
    "svm": hard_margin,
}


@pytest.mark.parametrize("topic", practice.TOPICS)
def test_200_answers_agree(topic):
    for seed in range(200):
        p = practice.problem(topic, seed)
        ours, theirs = (
            np.array(a, dtype=float).ravel() for a in (p.answer, PEERS[topic](**p.given))
        )
        assert ours == pytest.approx(theirs, abs=1e-6), seed


@pytest.mark.parametrize("topic", ["inverse", "normal_equation", "scaling", "product"])
def test_an_array_passes_and_so_does_its_printed_form(topic):
    for p in (practice.problem(topic, seed) for seed in range(40)):
        array = np.array(PEERS[topic](**p.given), dtype=float)
        if topic == "inverse":
            array = np.linalg.inv(p.given["A"])  # with its rounding errors
        assert p.check(array) and p.check(str(array)) and p.check(array.ravel())
        assert p.check(-array).status == "wrong"
