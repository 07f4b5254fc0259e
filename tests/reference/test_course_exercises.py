"""The course's exercises from end to end, on its own files. The answers are the published ones."""

from math import log

import pytest

from ngml import (
    KernelSVM,
    LinearRegression,
    LinearSVM,
    LogisticRegression,
    Matrix,
    Vector,
    data,
    gradient_descent,
    logistic,
    plot,
    regression,
    selection,
)
from ngml.features import Scaler, polynomial_features
from ngml.kernels import Gaussian


@pytest.fixture
def load(reference_data):
    def load(name):
        table = data.read_table(reference_data / "course" / name).select()
        return Matrix(table.X), Vector(table.y)

    return load


def test_ex1(load):
    x, y = load("ex1data1.txt")
    m = len(y)
    X = Matrix.ones(m, 1).join(x)

    def cost(theta):
        return (X @ theta - y).map(lambda e: e**2).sum() / (2 * m)

    assert [round(cost(theta), 2) for theta in ([0, 0], [-1, 2])] == [32.07, 54.24]
    theta = Matrix.zeros(2, 1)
    for _ in range(1500):
        theta = theta - 0.01 / m * X.T @ (X @ theta - y)
    assert round(theta, 4) == Vector([-3.6303, 1.1664])
    model = LinearRegression("descent", alpha=0.01, max_steps=1500, tolerance=0).fit(x, y)
    assert model.theta_.is_close(theta)
    assert "Step 1,500: θ = (−3.63, 1.166)" in plot.descent(x, y, model).svg

    houses, prices = load("ex1data2.txt")
    X = Matrix.ones(len(prices), 1).join(houses)
    theta = (X.T @ X).pinv() @ X.T @ prices
    assert theta.tolist() == pytest.approx([89597.9095428, 139.2106740176, -8738.0191123])
    model = LinearRegression("descent", scale=True).fit(houses, prices)
    assert model.predict([[1650, 3]]) == pytest.approx([293081.4643349])


def cost_function(theta, X, y, lam=0):
    """As the course writes it in Octave, with no loop."""
    m, rest = len(y), Vector([0, *theta[1:]])
    h = logistic.sigmoid(X @ theta)
    J = (-y.T @ h.map(log) - (1 - y).T @ (1 - h).map(log)) / m
    return J + lam / (2 * m) * rest.times(rest).sum(), X.T @ (h - y) / m + lam / m * rest


def test_ex2(load):
    scores, y = load("ex2data1.txt")
    X = Matrix.ones(100, 1).join(scores)
    J, slopes = cost_function(Vector([0, 0, 0]), X, y)
    assert (round(float(J), 3), round(slopes, 4)) == (0.693, [-0.1, -12.0092, -11.2628])
    theta = LogisticRegression().fit(scores, y).theta_
    assert theta.tolist() == pytest.approx([-25.1613335666, 0.2062317133, 0.2014716004])
    assert float(cost_function(theta, X, y)[0]) == pytest.approx(0.2034977016)
    predicted = logistic.sigmoid(X @ theta).map(lambda h: h >= 0.5)
    assert (predicted - y).map(abs).sum() == 11
    assert len(scores[[label == 1 for label in y]]) == y.sum()

    tests, y = load("ex2data2.txt")
    mapped = polynomial_features(tests, 6)
    X = Matrix.ones(118, 1).join(mapped)
    run = gradient_descent(
        lambda theta: cost_function(theta, X, y, 1)[0],
        lambda theta: cost_function(theta, X, y, 1)[1],
        [0] * 28,
        alpha=4,
    )
    model = LogisticRegression(lam=1).fit(mapped, y)
    assert [run.cost, model.cost_] == pytest.approx([0.5290027297] * 2)
    assert model.score(mapped, y) == 98 / 118
    assert "boundary" in plot.boundary(model, tests, y, degree=6).svg


def test_ex5(load):
    (x, y), held, test = (load(f"ex5data1_{part}.csv") for part in ("train", "val", "test"))
    assert regression.cost([1, 1], x, y, lam=1) == pytest.approx(303.993192)
    slopes = regression.gradient([1, 1], x, y, lam=1)
    assert slopes.tolist() == pytest.approx([-15.303016, 598.250744])
    curve = selection.learning_curve(LinearRegression(), x, y, validation=held, measure="error")
    assert [curve.train[-1], curve.test[-1]] == pytest.approx([22.373906, 29.433818])

    scaler = Scaler().fit(polynomial_features(x, 8))
    P, P_held, P_test = (
        scaler.transform(polynomial_features(part, 8)) for part in (x, held[0], test[0])
    )
    curve = selection.validation_curve(
        LinearRegression(), P, y, validation=(P_held, held[1]), lam=[0, 1, 3, 10]
    )
    assert curve.test == pytest.approx([53.8814, 4.26335, 3.83218, 8.88970], rel=1e-5)
    theta = LinearRegression(lam=curve.best).fit(P, y).theta_
    errors = [regression.cost(theta, P, y), regression.cost(theta, P_test, test[1])]
    assert errors == pytest.approx([4.52511, 3.57203], rel=1e-5)
    assert "λ" in plot.validation_curve(curve).svg


@pytest.mark.parametrize("method", ["auto", "smo"])
def test_ex6(load, method, monkeypatch):
    if method == "smo":  # It must do without the tuned solvers.
        for SVM in LinearSVM, KernelSVM:
            monkeypatch.delattr(SVM, "train_fast")

    X, y = load("ex6data1.csv")
    lenient, strict = (LinearSVM(C, method=method).fit(X, y) for C in (1, 100))
    assert [lenient.cost_, strict.cost_] == pytest.approx([7.731465, 96.719], rel=1e-5)
    assert lenient.theta_.tolist() == pytest.approx([-10.345, 1.4067, 2.1332], rel=1e-4)
    assert (lenient.score(X, y), strict.score(X, y), len(strict.support_)) == (50 / 51, 1, 3)

    X, y = load("ex6data2.csv")
    model = KernelSVM(1, Gaussian(0.1), method=method).fit(X, y)
    assert model.cost_ == pytest.approx(116.611534, rel=1e-4)
    assert (model.score(X, y), len(model.support_)) == (854 / 863, 185)

    held = load("ex6data3_val.csv")
    found = selection.search(KernelSVM(method=method), *load("ex6data3_train.csv"), validation=held)
    assert found.score == 193 / 200
    assert (found.C, found.sigma) in [(1, 0.1), (1, 0.3), (3, 0.1)]
