"""Logistic regression and the three SVMs against scikit-learn, on awkward problems too."""

import re
import warnings

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit
from sklearn import linear_model
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from ngml import ConvergenceWarning, KernelSVM, LandmarkSVM, LinearSVM, LogisticRegression
from ngml.kernels import Gaussian

KINDS = ["plain", "separable", "duplicates", "imbalanced", "wide", "very wide"]


def problem(kind):
    rng = np.random.default_rng(KINDS.index(kind))
    m, n = {"wide": (15, 30), "very wide": (20, 90)}.get(kind, (50, 3))
    y = np.where(np.arange(m) < (3 if kind == "imbalanced" else m // 2), 1, -1)
    X = rng.normal(size=(m, n)) + y[:, None] * (4 if kind == "separable" else 0.5)
    if kind == "duplicates":
        X[1:6], X[-3:] = X[0], X[6:9]  # the last three with the opposite label
    return X, y


def fit(model, X, y):
    """Fit, and return the gap that a ConvergenceWarning reported, if there was one."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        model.fit(X, y)
    short = [str(w.message) for w in caught if w.category is ConvergenceWarning]
    return float(re.search(r"gap of (\S+),", short[0])[1]) if short else None


def peer(K, y, C):
    """LIBSVM's cost and scores, and whether it finished."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        svc = SVC(kernel="precomputed", C=C, tol=1e-7, max_iter=300_000).fit(K, y)
    w, rows = svc.dual_coef_[0], svc.support_
    scores, size = svc.decision_function(K), w @ K[np.ix_(rows, rows)] @ w
    return C * np.maximum(0, 1 - y * scores).sum() + size / 2, scores


def contenders(X, C, unit):
    """Each of our SVMs, with the Gram matrix on which LIBSVM solves the same problem."""
    sigma = unit * X.shape[1] ** 0.5
    F = rbf_kernel(X, gamma=1 / (2 * sigma**2))
    return {
        "linear": (LinearSVM(C), X @ X.T),
        "landmark": (LandmarkSVM(C, Gaussian(sigma)), F @ F.T),
        "kernel": (KernelSVM(C, Gaussian(sigma)), F),
    }


def compare_costs(name, X, y, C, unit):
    model, K = contenders(X, C, unit)[name]
    reported, (theirs, _) = fit(model, X, y), peer(K, y, C)
    if reported is None:
        tolerance = 1e-8 if name != "kernel" and X.shape[1] <= 64 else 1e-4
        assert model.gap_ <= tolerance
        assert model.cost_ <= theirs * (1 + tolerance)
    else:
        assert reported == pytest.approx(model.gap_, rel=0.01)
        assert model.cost_ - theirs <= model.gap_ * model.cost_
    # The cost that we report is the cost of the model that we return.
    hinges = np.maximum(0, 1 - y * np.array(model.decision_function(X)))
    if name == "kernel":
        size = model.weights_.dot(
            K[np.ix_(model.support_, model.support_)] @ model.weights_.tolist()
        )
    else:
        size = model.theta_[1:].norm() ** 2
    assert C * hinges.sum() + size / 2 == pytest.approx(model.cost_, rel=1e-6, abs=0)


@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
@pytest.mark.parametrize("C", [1e-3, 1, 1e3, 1e6])
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", ["linear", "landmark", "kernel"])
def test_svm_cost(name, kind, C, unit):
    X, y = problem(kind)
    compare_costs(name, X * unit, y, C, unit)


@pytest.mark.parametrize("C", [1e-3, 1, 1e6])
@pytest.mark.parametrize("kind", KINDS)
def test_linear_svm_cost_with_mixed_units(kind, C):
    X, y = problem(kind)
    compare_costs("linear", X * np.logspace(-6, 6, X.shape[1]), y, C, 1)


@pytest.mark.parametrize("C", [0.1, 10])
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", ["linear", "landmark", "kernel"])
def test_svm_predictions(name, kind, C):
    X, y = problem(kind)
    model, K = contenders(X, C, 1)[name]
    _, theirs = peer(K, y, C)
    assert np.array(model.fit(X, y).decision_function(X)) == pytest.approx(theirs, abs=0.01)
    clear = np.abs(theirs) > 0.01
    assert (np.array(model.predict(X)) == np.sign(theirs))[clear].all()


@pytest.mark.filterwarnings("ignore::FutureWarning")  # scikit-learn is renaming C
@pytest.mark.parametrize("lam", [1e-3, 1, 1e3])
@pytest.mark.parametrize("kind", KINDS)
def test_logistic_theta(kind, lam):
    X, y = problem(kind)
    theirs = linear_model.LogisticRegression(C=1 / lam, solver="newton-cholesky", tol=1e-14)
    theirs.fit(X, y)
    ours = LogisticRegression(lam=lam).fit(X, y)
    assert ours.theta_.is_close(np.r_[theirs.intercept_, theirs.coef_[0]], 1e-7)
    assert np.array(ours.predict_proba(X)) == pytest.approx(theirs.predict_proba(X), abs=1e-8)


@pytest.mark.parametrize("kind", ["plain", "duplicates"])
def test_logistic_theta_with_mixed_units(kind):
    (X, y), units = problem(kind), np.array([1e-6, 1, 1e6])
    Z = y[:, None] * np.c_[np.ones(len(y)), X]
    theirs = minimize(
        lambda t: np.logaddexp(0, -Z @ t).sum(),
        np.zeros(4),
        jac=lambda t: -expit(-Z @ t) @ Z,
        tol=1e-10,
    )
    ours = np.array(LogisticRegression().fit(X * units, y).theta_) * np.r_[1, units]
    assert ours == pytest.approx(theirs.x, rel=1e-6)
