"""SVMs on many rows, or in large units."""

import random

import pytest

from ngml import KernelSVM, LinearSVM, NgmlWarning, Vector, kernels, svm
from ngml.models import kernel_svm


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
