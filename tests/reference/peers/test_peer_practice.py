"""Each practice problem's answer, found again by SymPy or scikit-learn."""

import numpy as np
import pytest
import sympy as sp
from sklearn.metrics import accuracy_score, hinge_loss
from sklearn.metrics.pairwise import rbf_kernel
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
    return int(theta[0] + f @ theta[1:] >= 0)


def hard_margin(X, y):
    model = SVC(C=1e4, kernel="linear", tol=1e-9).fit(X, y)
    return [*model.intercept_, *model.coef_[0]]


PEERS = {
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
