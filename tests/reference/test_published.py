"""The answers that the reference data's README gives."""

import math
import runpy
from fractions import Fraction
from pathlib import Path

import pytest

from ngml import (
    KernelSVM,
    LandmarkSVM,
    LinearRegression,
    LinearSVM,
    LogisticRegression,
    data,
    features,
    logistic,
    regression,
    selection,
)
from ngml.kernels import Gaussian, Linear, String


@pytest.fixture
def read(reference_data):
    def X_and_y(name, **columns):
        chosen = data.read_table(reference_data / name).select(**columns)
        return chosen.X, chosen.y

    return X_and_y


def right(model, X, y):
    return round(model.score(X, y) * len(y))


def test_ex1data1(read):
    X, y = read("course/ex1data1.txt")
    assert [round(regression.cost(theta, X, y), 2) for theta in ([0, 0], [-1, 2])] == [32.07, 54.24]
    run = LinearRegression("descent", alpha=0.01, max_steps=1500, tolerance=0).fit(X, y)
    assert round(run.theta_, 4) == [-3.6303, 1.1664]
    best = LinearRegression().fit(X, y)
    assert round(best.theta_, 10) == [-3.8957808783, 1.1930336442]
    assert best.cost_ == pytest.approx(4.476971375975, abs=1e-12)


@pytest.mark.parametrize(("method", "close"), [("normal", 1e-11), ("descent", 1e-7)])
def test_ex1data2(read, method, close):
    model = LinearRegression(method, scale=method == "descent").fit(*read("course/ex1data2.txt"))
    expected = [89597.9095428, 139.2106740176, -8738.0191123]
    assert model.theta_.tolist() == pytest.approx(expected, rel=close)
    assert model.predict([[1650, 3]]) == pytest.approx([293081.4643349], rel=close)


def test_ex2data1(read):
    X, y = read("course/ex2data1.txt")
    assert round(logistic.cost([0, 0, 0], X, y), 3) == 0.693
    assert round(logistic.gradient([0, 0, 0], X, y), 4) == [-0.1, -12.0092, -11.2628]
    model = LogisticRegression().fit(X, y)
    assert round(model.theta_, 10) == [-25.1613335666, 0.2062317133, 0.2014716004]
    assert (round(model.cost_, 10), right(model, X, y)) == (0.2034977016, 89)


@pytest.mark.parametrize("method", ["newton", "descent"])
def test_ex2data2(read, method):
    X, y = read("course/ex2data2.txt")
    X = features.polynomial_features(X, 6)
    model = LogisticRegression(method, lam=1).fit(X, y)
    assert (round(model.cost_, 10), right(model, X, y)) == (0.5290027297, 98)


@pytest.mark.parametrize(
    ("name", "model", "cost", "correct", "support"),
    [
        ("course/ex6data1.csv", LinearSVM(1), 7.731465, 50, None),
        ("course/ex6data1.csv", LinearSVM(100), 96.719, 51, 3),
        ("course/ex6data2.csv", KernelSVM(1, Gaussian(0.1)), 116.611534, 854, 185),
        ("course/ex6data2.csv", LandmarkSVM(1, Gaussian(0.1)), 44.8115, 856, None),
        ("libsvm/heart_scale", KernelSVM(1, Gaussian(math.sqrt(6.5))), 100.8773, 234, 132),
        ("libsvm/heart_scale", LinearSVM(1), 92.473375, 229, None),
        ("libsvm/heart_scale", KernelSVM(1, Linear()), 92.473375, 229, None),
    ],
)
def test_svm_costs(read, name, model, cost, correct, support):
    X, y = read(name)
    assert model.fit(X, y).cost_ == pytest.approx(cost, rel=1e-4)
    assert right(model, X, y) == correct
    assert support in (None, len(model.support_))


def test_linear_svm_thetas(read):
    theta = LinearSVM().fit(*read("course/ex6data1.csv")).theta_
    assert theta.tolist() == pytest.approx([-10.345, 1.4067, 2.1332], rel=1e-4)
    assert round(LinearSVM().fit(*read("libsvm/heart_scale")).theta_[0], 4) == 1.0491


def test_ex6data3(read):
    X, y = read("course/ex6data3_train.csv")
    found = selection.search(KernelSVM(), X, y, validation=read("course/ex6data3_val.csv"))
    assert (found.C, found.sigma, found.score) == (1, 0.3, 193 / 200)
    ties = {pair for pair, score in found.scores.items() if score == found.score}
    assert ties == {(1, 0.1), (1, 0.3), (3, 0.1)}


def test_ionosphere(read):
    X, y = read("wild/ionosphere.csv")
    models = LinearSVM(scale=True), KernelSVM(kernel=Gaussian(math.sqrt(17)), scale=True)
    # One deal of the folds moves the accuracy by about a point, so take the mean of three.
    for model, expected in zip(models, [0.88, 0.94]):
        scores = [selection.cross_validate(model, X, y, seed=seed).mean for seed in range(3)]
        assert sum(scores) / 3 == pytest.approx(expected, abs=0.015)


def test_promoters(read):
    X, y = read("wild/promoters.data", target=1, features=[3])
    assert selection.cross_validate(KernelSVM(kernel=String(length=5)), X, y).mean >= 0.9


@pytest.mark.filterwarnings("ignore:XᵀX is close to singular")
@pytest.mark.parametrize(
    ("name", "exact_limit", "float_limit"),
    [
        ("Norris", 14.4, 14.1),
        ("NoInt1", 14.7, 14.7),
        ("NoInt2", 15, 15),
        ("Longley", 14.6, 14.6),
        ("Pontius", 15, 13.5),
        ("Filip", 14.3, 7.6),
        ("Wampler3", 15, 15),
        ("Wampler4", 15, 15),
        ("Wampler5", 15, 15),
    ],
)
def test_nist(reference_data, name, exact_limit, float_limit):
    nist = runpy.run_path(str(Path(__file__).with_name("nist.py")))
    for kind, limit in [(Fraction, exact_limit), (float, float_limit)]:
        X, y, intercept, certified = nist["problem"](reference_data / f"nist/{name}.dat", kind)
        theta = regression.normal_equation(X, y, intercept=intercept)
        assert nist["digits"](theta, certified) >= limit - 0.5
