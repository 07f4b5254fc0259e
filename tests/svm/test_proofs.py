"""gap_ is a proof, multipliers are feasible, and no solver falls off a cliff."""

import random
import warnings
from fractions import Fraction
from math import fsum

import pytest

from ngml import ConvergenceWarning, KernelSVM, LandmarkSVM, LinearSVM, svm
from ngml.kernels import HistogramIntersection, Linear, Polynomial, gram
from ngml.models._solvers import smo

EXACT_KERNELS = [Linear(), Polynomial(2), Polynomial(3), HistogramIntersection()]


def balance(model, y):
    return fsum(a if y_i else -a for a, y_i in zip(model.multipliers_, y))


@pytest.mark.parametrize("method", ["auto", "fast"])
def test_a_polynomial_kernel_on_years_proves_nothing(method):
    x, y = [2007, 2009, 2013, 2014, 2015, 2030], [1, 0, 0, 0, 1, 1]
    assert svm.exact(x, y, 1, Polynomial()).cost == pytest.approx(0.0135785, rel=1e-5)
    with pytest.warns(ConvergenceWarning, match="rounding spoils.*scale=True"):
        model = KernelSVM(kernel=Polynomial(), method=method).fit(x, y)
    assert model.gap_ == 1


@pytest.mark.parametrize("offset", [0, 10, 2000, 10**5, 10**6])
@pytest.mark.parametrize("kernel", [None, "landmarks", *EXACT_KERNELS], ids=str)
def test_a_fit_warns_or_is_within_its_gap_of_the_exact_optimum(kernel, offset):
    generator = random.Random(f"{kernel} {offset}")
    for method, m in [("auto", 6), ("fast", 6), ("fast", 12), ("fast", 32)]:
        X = [[offset + generator.randint(1, 30) for _ in range(2)] for _ in range(m)]
        y = [0, 1] + [int(a - offset + generator.gauss(0, 8) > 15) for a, _ in X[2:]]
        C = generator.choice([Fraction(1, 100), 1, 100])
        if kernel == "landmarks":
            model = LandmarkSVM(C, HistogramIntersection(), method=method)
            best = svm.exact(gram(model.kernel, X), y, C)
        else:
            model = KernelSVM(C, kernel, method=method) if kernel else LinearSVM(C, method=method)
            best = svm.exact(X, y, C, kernel)
        with warnings.catch_warnings(record=True) as said:
            warnings.simplefilter("always")
            model.fit(X, y)
        assert model.gap_ <= 1e-4 or said
        assert model.gap_ == 1 or abs(model.cost_ - best.cost) <= model.gap_ * model.cost_
        assert abs(balance(model, y)) <= 1e-11 * max(model.multipliers_)


@pytest.mark.parametrize("m", [6, 31, 40, 600])
def test_the_multipliers_of_a_flat_problem_balance(m):
    x, y = [i / 10_000 for i in range(m)], [0] + [1] * (m - 1)
    model = LinearSVM(C=1e-4, method="fast").fit(x, y)
    assert model.multipliers_[0] == pytest.approx(1e-4)
    assert balance(model, y) == pytest.approx(0, abs=1e-15)


@pytest.fixture
def smo_steps(monkeypatch):
    """A list that grows by one for each step of fast SMO."""
    steps, partner = [], smo._partner
    monkeypatch.setattr(smo, "_partner", lambda *given: steps.append(1) or partner(*given))
    return steps


@pytest.mark.parametrize("m, n", [(150, 65), (50, 300)])
def test_smo_gives_way_early_on_a_hard_linear_problem(m, n, smo_steps):
    generator = random.Random(0)
    X = [[generator.gauss(0, 1 if j else 1000) for j in range(n)] for _ in range(m)]
    y = [int(x[1] + generator.gauss(0, 1) > 0) for x in X]
    assert LinearSVM(method="fast").fit(X, y).gap_ < 1e-4
    assert 0 < len(smo_steps) < smo.MAX_STEPS / 20


@pytest.mark.parametrize("m", [31, 200])
def test_a_polynomial_kernel_on_unscaled_features_reaches_the_optimum(m, smo_steps):
    generator = random.Random(0)
    X = [[generator.gauss(40, 10), generator.gauss(40, 10)] for _ in range(m)]
    y = [int(a + b + generator.gauss(0, 10) > 80) for a, b in X]
    model = KernelSVM(kernel=Polynomial(2), method="fast").fit(X, y)
    assert len(smo_steps) < smo.MAX_STEPS / 20
    r = 2**0.5  # (xᵀl + 1)² is the dot product of these features, and of a constant.
    linear = LinearSVM().fit([[a * a, b * b, r * a * b, r * a, r * b] for a, b in X], y)
    assert model.cost_ == pytest.approx(linear.cost_, rel=1e-6)
