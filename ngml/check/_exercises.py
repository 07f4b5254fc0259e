"""The exercises, in the course's order."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ngml import explain, logistic, regression, svm
from ngml.check import _solutions
from ngml.check import mistakes as wrong
from ngml.features import Scaler
from ngml.kernels import Gaussian
from ngml.linalg import Matrix


class Exercise(NamedTuple):
    parameters: str
    answer: Callable[..., Any]
    mistakes: wrong.Mistakes
    solution: Callable[..., explain.Explanation] | None = None
    optional: str = ""  # what else a function may take


EXERCISES = {
    "linalg.transpose": Exercise("A", lambda A: Matrix(A).T, wrong.TRANSPOSE),
    "linalg.product": Exercise("A, B", lambda A, B: Matrix(A) @ B, wrong.PRODUCT, explain.product),
    "linalg.inverse": Exercise("A", lambda A: Matrix(A).inverse(), wrong.INVERSE, explain.inverse),
    "regression.cost": Exercise(
        "theta, X, y", regression.cost, wrong.SQUARED_COST, explain.cost, "lam b"
    ),
    "regression.gradient": Exercise(
        "theta, X, y",
        regression.gradient,
        wrong.GRADIENT | wrong.MISPLACED,
        _solutions.gradient,
        "lam b",
    ),
    "regression.step": Exercise(
        "theta, X, y, alpha", wrong.step, wrong.STEP, explain.descent, "steps lam b cost gradient"
    ),
    "features.scale": Exercise(
        "X", lambda X: Scaler().fit_transform(X), wrong.SCALE, explain.scaling
    ),
    "regression.normal_equation": Exercise(
        "X, y", regression.normal_equation, wrong.NORMAL_EQUATION, explain.normal_equation
    ),
    "logistic.sigmoid": Exercise("z", logistic.sigmoid, wrong.SIGMOID),
    "logistic.cost": Exercise(
        "theta, X, y", logistic.cost, wrong.LOGISTIC_COST, explain.logistic_cost, "lam b"
    ),
    "logistic.gradient": Exercise(
        "theta, X, y",
        logistic.gradient,
        wrong.LOGISTIC_GRADIENT,
        explain.logistic_gradient,
        "lam b",
    ),
    "svm.cost": Exercise("theta, X, y, C", svm.cost, wrong.SVM_COST, explain.svm_cost, "b"),
    "svm.gradient": Exercise("theta, X, y, C", svm.gradient, wrong.SVM_GRADIENT, None, "b"),
    "kernels.gaussian": Exercise(
        "x, l, sigma",
        lambda x, l, sigma: Gaussian(sigma)(x, l),
        wrong.GAUSSIAN,
        _solutions.gaussian,
    ),
    "svm.landmark_features": Exercise(
        "x, landmarks, sigma",
        lambda x, landmarks, sigma: svm.landmark_features(x, landmarks, Gaussian(sigma)),
        wrong.LANDMARKS,
    ),
    "svm.train": Exercise(
        "X, y, C", lambda X, y, C: svm.exact(X, y, C).theta, wrong.TRAIN, explain.support_vectors
    ),
}
# The course's costFunction returns (J, gradient), and so answers two exercises at once.
PARTNERS = {"regression.cost": "regression.gradient", "logistic.cost": "logistic.gradient"}
PARTNERS |= {gradient: cost for cost, gradient in PARTNERS.items()}
