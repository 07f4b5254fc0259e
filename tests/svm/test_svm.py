import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ngml import (
    ConvergenceWarning,
    KernelSVM,
    LandmarkSVM,
    LinearSVM,
    NgmlError,
    ShapeError,
    data,
    kernels,
    svm,
)
from ngml.models._solvers import smo

point = st.tuples(st.integers(-5, 5), st.integers(-5, 5))
problems = st.lists(st.tuples(point, st.integers(0, 1)), max_size=12).map(
    lambda table: ([(-2, 1), (1, -2), *(x for x, _ in table)], [0, 1, *(y for _, y in table)])
)
prices = st.sampled_from([0.01, 1, 30])


def test_coinciding_rows_with_opposite_labels():
    X = [[100 * a, 100 * b] for a, b in [(1, 1), (2, 3), (3, 2), (4, 5), (5, 4), (6, 6), (3, 2)]]
    model = LinearSVM(C=100).fit(X, [0, 1, 0, 0, 1, 1, 1])
    assert model.theta_.tolist() == pytest.approx([-1.4, 0.008, -0.004], rel=1e-5)
    assert model.cost_ == pytest.approx(480.00004, rel=1e-8)


@pytest.mark.parametrize("labels", [(0, 1), (-1, 1), (False, True), ("no", "yes"), (2.0, 7.5)])
def test_any_coding_of_the_labels(labels):
    no, yes = labels
    model = LinearSVM(C=100).fit([5, 4, 2, 1], [yes, yes, no, no])
    assert model.theta_.is_close([-3, 1], 1e-7)
    assert repr(model.predict([0, 9])) == repr([no, yes])


def test_the_intercept_ignores_support_vectors_inside_the_margin():
    x, y = [0, 1, 2, 4, 5, 6, 9], [0, 0, 0, 1, 1, 1, 0]
    assert LinearSVM().fit(x, y).theta_.is_close([-1.4, 0.4], 1e-6)
    for kernel in (kernels.Linear(), kernels.Polynomial(1, 0)):
        assert KernelSVM(kernel=kernel).fit(x, y).intercept_ == pytest.approx(-1.4, abs=1e-3)


@given(problems, prices)
def test_no_step_from_the_linear_optimum_lowers_the_cost(problem, C):
    model, generator = LinearSVM(C).fit(*problem), random.Random(0)
    assert svm.cost(model.theta_, *problem, C=C) == pytest.approx(model.cost_, rel=1e-12)
    assert model.gap_ <= 1e-8
    for size in (1, 1e-2, 1e-4) * 4:
        other = [t + generator.gauss(0, size) for t in model.theta_]
        assert svm.cost(other, *problem, C=C) >= model.cost_ * (1 - 1e-8)


@given(problems, prices, st.sampled_from([kernels.Gaussian(2), kernels.Linear()]))
@pytest.mark.filterwarnings("ignore:Column")
def test_kkt_conditions(problem, C, kernel):
    X, y = problem
    model = KernelSVM(C, kernel).fit(X, y)
    weight = dict(zip(model.support_, model.weights_))
    assert sum(weight.values()) == pytest.approx(0, abs=1e-4 * C)
    for i, score in enumerate(model.decision_function(X)):
        sign = 2 * y[i] - 1
        a, margin = sign * weight.get(i, 0), sign * score
        assert 0 <= a <= C * (1 + 1e-12)
        assert margin <= 1 + 1e-3 or a == 0
        assert margin >= 1 - 1e-3 or a == pytest.approx(C, rel=1e-3)


@given(problems, prices)
@pytest.mark.filterwarnings("ignore:Column")
def test_the_landmark_svm_is_the_linear_one_on_f(problem, C):
    X, y = problem
    model = LandmarkSVM(C, kernels.Gaussian(2)).fit(X, y)
    F = [svm.landmark_features(x, X, kernels.Gaussian(2))[1:] for x in X]
    assert model.cost_ == pytest.approx(LinearSVM(C).fit(F, y).cost_, rel=1e-8)
    assert model.cost_ == pytest.approx(svm.cost(model.theta_, F, y, C=C), rel=1e-12)


@pytest.mark.parametrize("zeros", [0, 0.9])
def test_the_two_solvers_agree_on_many_features(zeros):
    generator = random.Random(0)
    X = [
        [generator.gauss(0, 1) * (generator.random() > zeros) for _ in range(80)] for _ in "x" * 40
    ]
    y = [i % 2 for i in range(40)]
    by_smo = LinearSVM(method="fast").fit(X, y)
    assert by_smo.cost_ == pytest.approx(svm.cost(by_smo.theta_, X, y, C=1))
    assert LinearSVM(method="smo").fit(X, y).cost_ == pytest.approx(by_smo.cost_, rel=1e-4)


def test_landmarks_are_given_in_the_callers_units():
    x, y = [100, 200, 300, 400, 500], [0, 0, 1, 0, 0]
    model = LandmarkSVM(C=100, landmarks=[300], scale=True).fit(x, y)
    assert (model.predict(x), len(model.theta_), model.landmarks_) == (y, 2, [[300]])
    with pytest.raises(ShapeError, match="landmark has 2"):
        LandmarkSVM(landmarks=[[1, 2]]).fit(x, y)


def test_too_many_landmarks_are_refused_at_once():
    with pytest.raises(ShapeError, match="KernelSVM"):
        LandmarkSVM().fit(range(6000), [0, 1] * 3000)


def test_a_solver_that_stops_short_warns_with_its_gap(monkeypatch):
    X, y = data.moons(100, noise=0.5)
    best = KernelSVM(C=100, method="fast").fit(X, y).cost_
    monkeypatch.setattr(smo, "MAX_STEPS", -30 * len(y))
    with pytest.warns(ConvergenceWarning, match="duality gap"):
        model = KernelSVM(C=100, method="fast").fit(X, y)
    assert 0 < model.cost_ - best <= model.gap_ * model.cost_


def test_a_c_at_the_edge_of_floats():
    X, y = data.moons(20, noise=1)
    assert LinearSVM(1e-300).fit(X, y).cost_ == pytest.approx(20e-300, abs=0)  # θ = 0: each pays C
    with pytest.raises(NgmlError, match="too large for a float"):
        LinearSVM(1e300, method="fast").fit(X * 2, y * 2)
    assert LinearSVM(1e12).fit(X, y).theta_.is_close(svm.exact(X, y, C=1e12).theta, 1e-8)


def test_of_classes_that_tie_the_commonest_wins():
    # Each class is symmetric about 0 and a minority, so each model's best score is −1 everywhere.
    x, y = [-1, 1, -2, 2, 0, -3, 3], list("aabbbcc")
    model = LinearSVM().fit(x, y)
    assert model.decision_function([-3, 1]).is_close([[-1] * 3] * 2, 1e-6)
    assert model.predict([-3, 1]) == ["b", "b"]


def test_the_weights_give_the_score_even_when_the_best_slope_is_zero():
    x = [1, 2, 3, 4]
    model = KernelSVM(kernel=kernels.Linear()).fit(x, [0, 0, 1, 0])
    assert sum(model.weights_) == pytest.approx(0, abs=1e-9)
    assert model.weights_.dot(model.support_vectors_) == pytest.approx(0, abs=1e-5)


def test_a_small_cache_changes_nothing(monkeypatch):
    X, y = data.moons(300)
    expected = KernelSVM().fit(X, y).weights_
    monkeypatch.setattr(smo, "CACHE_BYTES", 1)
    assert KernelSVM().fit(X, y).weights_ == expected


def test_prediction_touches_only_support_vectors():
    calls = []
    model = KernelSVM(C=10, kernel=lambda x, l: calls.append(l) or x.dot(l)).fit(
        [0, 1, 2, 6, 7, 8], [0, 0, 0, 1, 1, 1]
    )
    calls.clear()
    assert model.predict([5]) == [1]
    assert calls == [[2], [6]]


@pytest.mark.parametrize("SVM", [LinearSVM, LandmarkSVM, KernelSVM])
@pytest.mark.parametrize("setting", [{"C": 0}, {"C": -1}, {"C": None}, {"tolerance": 0}])
def test_bad_settings(SVM, setting):
    with pytest.raises(NgmlError, match=f"{next(iter(setting))} must be"):
        SVM(**setting).fit([0, 1], [0, 1])


def test_floats_in_floats_out_even_when_every_loss_is_0():
    assert repr(svm.cost([-3, 1], [1.0, 5.0], [0, 1], C=1)) == "0.5"


def test_margin_is_negative_for_a_mistake():
    assert svm.margin([-6, 2], [1, 2, 4], [0, 1, 1]) == -1
    with pytest.raises(NgmlError, match="no boundary"):
        svm.projection([1, 0], 2)


@pytest.mark.parametrize("y", ["aab", "abc"])
def test_a_kernel_svm_says_why_it_has_no_theta(y):
    with pytest.raises(AttributeError, match=r"kernel trick.*decision_function"):
        KernelSVM().fit([1, 2, 3], list(y)).theta_  # noqa: B018
