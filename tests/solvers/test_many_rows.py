"""SVMs on many rows, or in large units."""

import random

import pytest

from ngml import KernelSVM, LinearSVM, NgmlWarning, Vector, kernels, svm
from ngml.models import kernel_svm
from ngml.models._solvers import interior_point, screening


@pytest.mark.parametrize(("threshold", "noise"), [(0, 0.01), (0, 1), (2, 0.5)])
@pytest.mark.parametrize("C", [0.1, 100])
def test_the_linear_svm(threshold, noise, C):
    generator = random.Random(0)
    X = sorted([generator.gauss(0, 1), generator.gauss(50, 9)] for _ in range(1500))
    y = [int(x[0] + generator.gauss(0, noise) > threshold) for x in X]
    model = LinearSVM(C).fit(X, y)
    w = Vector([a if label else -a for a, label in zip(model.multipliers_, y)])
    slopes = Vector([w.dot(column) for column in zip(*X)])
    assert slopes.is_close(model.theta_[1:], 1e-8) and abs(sum(w)) < 1e-9 * C
    bound = sum(model.multipliers_) - slopes.dot(slopes) / 2
    assert svm.cost(model.theta_, X, y, C=C) == pytest.approx(bound, rel=1e-8)


def test_a_sample_that_the_kernel_cannot_see():
    X = [[1, 2] if i == 1501 else [0, 0] for i in range(1600)]
    model = KernelSVM(kernel=kernels.HistogramIntersection()).fit(X, [0] * 1500 + [1] * 100)
    assert model.cost_ == pytest.approx(99 * 2 + 2 / 3)  # b = −1, and that one row has w = 2/3


@pytest.mark.parametrize("unit", [1e3, 1e6])
@pytest.mark.parametrize("method", ["auto", "fast"])
def test_the_weights_are_the_models(unit, method):
    x, y = [unit * i for i in range(1, 7)], [0, 0, 1, 0, 1, 1]
    model = KernelSVM(kernel=kernels.Linear(), method=method).fit(x, y)
    assert model.weights_.dot(model.support_vectors_) == pytest.approx(2 / 3 / unit, rel=0.01)


def test_a_job_far_past_the_stated_size_warns_before_it_starts(monkeypatch):
    monkeypatch.setattr(kernel_svm, "solve_svm", lambda *_: pytest.fail("It started."))
    with pytest.raises(NgmlWarning, match=r"10,000 rows.*LinearSVM"):  # Here warnings are errors.
        KernelSVM().fit(range(30_000), [0, 1] * 15_000)


@pytest.mark.parametrize("method", ["auto", "fast"])
@pytest.mark.parametrize("unit", [1e9, 1e12])
def test_weights_that_floats_cannot_hold_bring_a_warning(method, unit):
    x, y = [unit * i for i in range(1, 7)], [0, 0, 1, 0, 1, 1]
    with pytest.warns(NgmlWarning, match=r"weights_.*scale=True"):
        model = KernelSVM(kernel=kernels.Linear(), method=method).fit(x, y)
    assert model.decision_function(x[::5]).is_close([-5 / 3, 5 / 3], 1e-6)


@pytest.mark.parametrize(("threshold", "noise"), [(0, 1), (2.3, 0.5)])
def test_the_linear_svm_solves_on_a_few_of_many_rows(monkeypatch, threshold, noise):
    sizes, steps = [], interior_point.interior_point_steps
    for home in interior_point, screening:
        monkeypatch.setattr(
            home, "interior_point_steps", lambda Z, *rest: sizes.append(len(Z)) or steps(Z, *rest)
        )
    generator = random.Random(0)
    X = [[generator.gauss(0, 1), generator.gauss(0, 1)] for _ in range(3000)]
    y = [int(x[0] + generator.gauss(0, noise) > threshold) for x in X]
    assert LinearSVM().fit(X, y).gap_ < 1e-8
    assert 0 < max(sizes) < 1500


def test_a_rare_class_that_the_features_say_nothing_about():
    """Each rare example has a loss of 2, and each common one is on the margin."""
    X = [[i % 10, i % 7] for i in range(1400)]
    model = LinearSVM().fit(X, [int(i < 70) for i in range(1400)])
    assert model.theta_.is_close([-1, 0, 0], 1e-6)
    assert model.cost_ == pytest.approx(140)
