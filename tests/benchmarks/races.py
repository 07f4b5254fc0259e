"""The races. Each gives ngml's job, a check of the answers, and the peers' jobs."""

import math
from operator import mul
from pathlib import Path

import mpmath
import numpy as np
import sympy
from growth import overlapping
from sklearn.datasets import load_breast_cancer
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC, LinearSVC

from ngml import KernelSVM, LandmarkSVM, LinearRegression, LinearSVM, Matrix, data, selection, svm
from ngml.features import Scaler
from ngml.kernels import Gaussian

REFERENCE = Path(__file__).resolve().parents[3] / "shared" / "data"
sumprod = getattr(math, "sumprod", lambda u, v: sum(map(mul, u, v)))


def same_matrix(ours, theirs):
    return np.allclose(np.array(ours), np.array(theirs.tolist()), rtol=1e-7, atol=1e-9)


def product():
    a, b = np.random.default_rng(0).normal(size=(2, 100, 100))
    A, B, P, Q = Matrix(a), Matrix(b), mpmath.fp.matrix(a.tolist()), mpmath.fp.matrix(b.tolist())
    return lambda: A @ B, same_matrix, {"mpmath": lambda: P * Q, "NumPy": lambda: a @ b}


def inverse():
    a = np.random.default_rng(0).normal(size=(100, 100))
    P = mpmath.fp.matrix(a.tolist())
    peers = {"mpmath": lambda: mpmath.fp.inverse(P), "NumPy": lambda: np.linalg.inv(a)}
    return Matrix(a).inverse, same_matrix, peers


def exact_inverse():
    a = np.random.default_rng(0).integers(-9, 10, (20, 20)).tolist()

    def same(ours, theirs):
        return sympy.Matrix(ours.tolist()) == theirs

    return lambda: Matrix(a).inverse(), same, {"SymPy": lambda: sympy.Matrix(a).inv()}


def descent():
    """200 steps, so that the checks at the door count for little."""
    X, y = overlapping(10_000, 10)
    rows = [[1.0, *x] for x in X]
    columns = list(zip(*rows))
    y = list(map(float, y))

    def bare():
        theta = [0.0] * 11
        for _ in range(200):
            errors = [sumprod(theta, x) - y_i for x, y_i in zip(rows, y)]
            theta = [t - 0.1 * sumprod(errors, c) / len(y) for t, c in zip(theta, columns)]
        return theta

    model = LinearRegression("descent", alpha=0.1, max_steps=200, tolerance=0)
    return lambda: model.fit(X, y).theta_, lambda a, b: a.is_close(b), {"bare sumprod": bare}


def course(name):
    chosen = data.read_table(REFERENCE / "course" / name).select()
    return chosen.X, chosen.y


def ex1():
    """The course's first exercise: 1,500 steps, each with its cost."""
    X, y = course("ex1data1.txt")
    A, b = np.c_[np.ones(len(y)), X], np.array(y)

    def loop():
        theta, costs = np.zeros(2), []
        for _ in range(1500):
            theta = theta - 0.01 * (A.T @ (A @ theta - b)) / len(b)
            errors = A @ theta - b
            costs.append(errors @ errors / (2 * len(b)))
        return theta

    model = LinearRegression("descent", alpha=0.01, max_steps=1500, tolerance=0)
    return lambda: model.fit(X, y).theta_, lambda a, b: a.is_close(b), {"a NumPy loop": loop}


def svm_race(model, X, y, svc, features=None, others=None):
    """The answers agree if our cost is no more than the peer's, to within 1e-4."""
    F, signs = np.array(X) if features is None else features, 2 * np.array(y) - 1

    def as_cheap(ours, theirs):
        scores = theirs.decision_function(F)
        size = theirs.dual_coef_[0] @ (scores[theirs.support_] - theirs.intercept_)
        cost = theirs.C * np.maximum(0, 1 - signs * scores).sum() + size / 2
        return cost * 0.9 <= ours.cost_ <= cost * (1 + 1e-4)

    peers = {"SVC": svc, **(others or {})}
    jobs = {name: lambda peer=peer: peer.fit(F, y) for name, peer in peers.items()}
    return lambda: model.fit(X, y), as_cheap, jobs


def linear(X, y):
    return svm_race(LinearSVM(), X, y, SVC(kernel="linear"), others={"LinearSVC": LinearSVC()})


def gaussian(X, y, sigma, method="auto"):
    model = KernelSVM(kernel=Gaussian(sigma), method=method)
    return svm_race(model, X, y, SVC(gamma=1 / (2 * sigma**2)))


def ex6data2():
    return course("ex6data2.csv")


def scaled_gaussian(X, y):
    """Real data, with the σ that ngml advises."""
    return gaussian(Scaler().fit_transform(X), y, math.sqrt(len(X[0]) / 2))


def wine(least_quality):
    chosen = data.read_table(REFERENCE / "wild" / "winequality-red.csv").select()
    return scaled_gaussian(chosen.X, [int(quality >= least_quality) for quality in chosen.y])


def search(X, y, X_val, y_val):
    """The course's 64 pairs of C and σ, each scored on a validation set."""
    grid = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]
    arrays = list(map(np.array, (X, y, X_val, y_val)))

    def loop():
        models = (SVC(C=C, gamma=1 / (2 * sigma**2)) for C in grid for sigma in grid)
        return max(model.fit(*arrays[:2]).score(*arrays[2:]) for model in models)

    def ours():
        return selection.search(KernelSVM(), X, y, validation=(X_val, y_val)).score

    return ours, math.isclose, {"SVC": loop}


def landmark():
    X, y = ex6data2()
    model = LandmarkSVM(kernel=Gaussian(0.1))
    return svm_race(model, X, y, SVC(kernel="linear"), features=rbf_kernel(X, gamma=50))


def many_features():
    rng = np.random.default_rng(0)
    X = rng.random((2000, 2000)) * (rng.random((2000, 2000)) < 0.05)
    scores = X @ rng.normal(size=2000)
    return linear(X.tolist(), (scores > np.median(scores)).astype(int).tolist())


def rare_class():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(5000, 3))
    return linear(X.tolist(), (X[:, 0] + rng.normal(size=5000) / 2 > 2.3).astype(int).tolist())


def words():
    """Like mail: 5% ones, a few words very common, and a class that shifts some words' odds."""
    rng = np.random.default_rng(0)
    y = (rng.random(4000) < 0.32).astype(int)
    shares = np.minimum(0.9, 24 / (np.arange(1900) + 26)) * 0.92
    shifts = np.exp(rng.normal(size=1900) * 0.25 * (2 * y[:, None] - 1))
    X = (rng.random((4000, 1900)) < shares * shifts).astype(int).tolist()
    others = {"LinearSVC": LinearSVC(C=0.1)}
    return svm_race(LinearSVM(C=0.1), X, y.tolist(), SVC(C=0.1, kernel="linear"), others=others)


def exact_svm():
    """As large as svm.exact allows, with numbers of three decimals."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 30)).round(3)
    rows, y = X.tolist(), (X[:, 0] + rng.normal(size=60) > 0).astype(int).tolist()
    peer = SVC(kernel="linear", tol=1e-9)

    def same(ours, theirs):
        return ours.theta.is_close([*theirs.intercept_, *theirs.coef_[0]], 1e-4)

    return lambda: svm.exact(rows, y, C=1), same, {"SVC": lambda: peer.fit(X, y)}


def least_squares():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(20_000, 18)) * 10 ** rng.uniform(-1, 3, 18) + rng.normal(size=18)
    y = X @ rng.normal(size=18) + rng.normal(size=20_000)
    ones_and_X = np.c_[np.ones(20_000), X]
    rows, answers, columns = X.tolist(), y.tolist(), ones_and_X.T.tolist()
    theta = np.linalg.lstsq(ones_and_X, y, rcond=None)[0]
    peers = {"bare sumprod XᵀX": lambda: [[sumprod(u, v) for v in columns] for u in columns]}
    return (
        lambda: LinearRegression().fit(rows, answers),
        lambda a, _: a.theta_.is_close(theta),
        peers,
    )


RACES = {
    "100×100 float product": product,
    "100×100 float inverse": inverse,
    "20×20 exact inverse": exact_inverse,
    "descent, the course's ex1": ex1,
    "descent step, 10,000 × 10": descent,
    "LinearRegression, 20,000 × 18": least_squares,
    "LinearSVM, rare class": rare_class,
    "LinearSVM, 4,000 × 1,900 words": words,
    "LinearSVM, 20,000 × 5": lambda: linear(*overlapping(20_000, 5)),
    "LinearSVM, raw breast cancer": lambda: linear(
        *(a.tolist() for a in load_breast_cancer(return_X_y=True))
    ),
    "LinearSVM, 2,000 × 2,000 sparse": many_features,
    "svm.exact, 60 × 30": exact_svm,
    "KernelSVM, ex6data2": lambda: gaussian(*ex6data2(), 0.1),
    "plain SMO, ex6data2": lambda: gaussian(*ex6data2(), 0.1, method="smo"),
    "KernelSVM, wine": lambda: wine(6),
    "KernelSVM, wine, rare class": lambda: wine(7),
    "KernelSVM, breast cancer": lambda: scaled_gaussian(
        *(a.tolist() for a in load_breast_cancer(return_X_y=True))
    ),
    "KernelSVM, noisy moons 3,000": lambda: gaussian(*data.moons(3000, noise=0.35), 0.5),
    "KernelSVM, moons 3,000": lambda: gaussian(*data.moons(3000), 0.5),
    "KernelSVM, moons 10,000": lambda: gaussian(*data.moons(10_000), 0.5),
    "LandmarkSVM, ex6data2": landmark,
    "search, ex6data3": lambda: search(*course("ex6data3_train.csv"), *course("ex6data3_val.csv")),
    "search, moons 80": lambda: search(
        *data.moons(80, noise=0.3), *data.moons(80, noise=0.3, seed=1)
    ),
}
