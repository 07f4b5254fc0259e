"""After an edit to a cost, a fit that misses its minimum says so, on a table of any size."""

import math
import random
import warnings

import pytest

from ngml import (
    ConvergenceWarning,
    KernelSVM,
    LandmarkSVM,
    LinearRegression,
    LinearSVM,
    LogisticRegression,
    logistic,
    regression,
    svm,
)
from ngml.svm import hinge

SQUARES = "sum([error * error for error in errors])"
EDITS = {
    "an L1 penalty": (regression.penalty, "lam * theta_j * theta_j", "lam * abs(theta_j)"),
    "a penalised intercept": (regression.penalty, "in theta[1:]]", "in theta]"),
    "absolute errors": (regression.cost, SQUARES, "sum(map(abs, errors))"),
    "fourth powers": (regression.cost, SQUARES, "sum([error**4 for error in errors])"),
}
sizes = pytest.mark.parametrize("m", [20, 1000, 5000])
levels = pytest.mark.parametrize("level", [0, 1000])


def table(m, level, noise=1):
    """Features far from 0 and of unlike spread. The noise is skewed, so no two losses agree."""
    dice = random.Random(m)
    X = [[dice.gauss(30, 2), dice.gauss(-5, 0.5)] for _ in range(m)]
    y = [level + 2 * (a - 30) + 3 * (b + 5) + noise * dice.expovariate(1) for a, b in X]
    return X, y


def classes(m):
    X, y = table(m, level=0, noise=4)
    return X, [int(y_i > 5) for y_i in y]


@sizes
@levels
@pytest.mark.parametrize("name", EDITS)
def test_an_edit_that_moves_the_minimum_of_linear_regression(edit, name, m, level):
    edit(*EDITS[name])
    with pytest.warns(ConvergenceWarning, match='not the minimum.*method="descent"'):
        LinearRegression(lam=m / 10).fit(*table(m, level))


@pytest.mark.parametrize("copies", [1, 500, 501, 5000])
def test_an_edit_that_moves_only_the_slope(edit, copies):
    edit(*EDITS["an L1 penalty"])
    x, y = [-1, 1] * copies, [98, 102] * copies
    assert regression.cost([100, 1.5], x, y, lam=2 * copies) == 0.875
    with pytest.warns(ConvergenceWarning, match=r"is 1 there and 0\.(875|9)"):
        assert LinearRegression(lam=2 * copies).fit(x, y).theta_.is_close([100, 1])


@sizes
@pytest.mark.parametrize(
    "change",
    [
        EDITS["an L1 penalty"],
        EDITS["a penalised intercept"],
        (logistic.cost, "loss(theta, x, y_i)", "(1 + y_i) * loss(theta, x, y_i)"),
        (logistic.cost, "loss(theta, x, y_i)", "loss(theta, x, y_i) ** 2"),
    ],
    ids=["L1", "intercept", "class weights", "squares"],
)
def test_an_edit_that_moves_the_minimum_of_logistic_regression(edit, change, m):
    edit(*change)
    with pytest.warns(ConvergenceWarning, match='method="descent"'):
        LogisticRegression(lam=m / 10).fit(*classes(m))


@sizes
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("sum(losses)", "sum(losses) / len(y)"),
        ("sum(losses)", "sum(loss**2 for loss in losses)"),
        ("y_i * cost1(z)", "3 * y_i * cost1(z)"),
        ("theta[1:].dot(theta[1:])", "theta.dot(theta)"),
    ],
    ids=["the mean loss", "squares", "class weights", "intercept"],
)
def test_an_edit_that_moves_the_minimum_of_an_svm(edit, old, new, m):
    edit(hinge.cost, old, new)
    with pytest.warns(ConvergenceWarning, match='not the minimum.*method="descent"'):
        assert LinearSVM().fit(*classes(m)).gap_ == 1


@sizes
@levels
@pytest.mark.parametrize("noise", [0, 1e-9, 1])
def test_the_unedited_library_raises_no_false_alarm(m, level, noise):
    X, y = table(m, level, noise)
    models = [LinearRegression(), LinearRegression(lam=1)]
    if m <= 1000:
        models.append(LinearRegression("descent", scale=True))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert all(model.fit(X, y).score(X, y) > 0.8 for model in models)


@pytest.mark.parametrize("y", [0, 1000.1])
@pytest.mark.parametrize("method", ["normal", "descent"])
def test_a_constant_y_raises_no_false_alarm(method, y):
    X, _ = table(20, level=0)
    assert LinearRegression(method, scale=True).fit(X, [y] * 20).theta_.is_close([y, 0, 0], 1e-6)


@pytest.mark.parametrize(("m", "n"), [(20, 1), (20, 10), (3000, 30)])
def test_the_check_takes_six_costs_whatever_the_table(edit, monkeypatch, m, n):
    asked = []
    monkeypatch.setattr(regression, "asked", asked, raising=False)
    edit(regression.cost, "    m = len(y)", "    m = len(y); asked.append(theta)")
    dice = random.Random(0)
    X = [[dice.random() for _ in range(n)] for _ in range(m)]
    LinearRegression().fit(X, [dice.random() for _ in X])
    assert 1 < len(asked) <= 1 + 6  # and one for cost_


@pytest.fixture
def hinges_at_two(edit):
    edit(hinge.cost1, "return max(0, 1 - z)", "return max(0, 2 - z)")
    edit(hinge.cost0, "return max(0, 1 + z)", "return max(0, 2 + z)")
    edit(hinge.hinge_slope, "1 else 0\n    return 1 if z > -1", "2 else 0\n    return 1 if z > -2")
    return [1, 2, 4, 5], [0, 0, 1, 1]


def test_descent_on_a_rightly_edited_hinge_gets_no_warning_and_claims_no_proof(hinges_at_two):
    model = LinearSVM(100, method="descent").fit(*hinges_at_two)
    assert model.theta_.is_close([-6, 2], 1e-3)
    assert model.gap_ == 1
    assert svm.cost([-3, 1], *hinges_at_two, C=100) == 200.5  # SMO's θ


@pytest.mark.parametrize(
    ("model", "advised"),
    [
        (LinearSVM(100), LinearSVM(100, method="descent")),
        (LinearSVM(100, method="fast"), LinearSVM(100, method="descent")),
        (KernelSVM(100), LandmarkSVM(100, method="descent")),
    ],
    ids=["smo", "fast", "kernel"],
)
def test_the_advice_after_an_edit_leads_to_a_fit_without_a_warning(hinges_at_two, model, advised):
    with pytest.warns(ConvergenceWarning, match='method="descent"') as caught:
        model.fit(*hinges_at_two)
    assert "auto" not in str(caught[0].message)
    assert min(map(abs, advised.fit(*hinges_at_two).decision_function([2, 4]))) > 1.99


def test_descent_that_ends_far_off_on_an_edited_cost_is_told_to_scale(edit):
    edit(hinge.cost, "return finite", "return 2 * finite")
    x, y = [101, 102, 104, 105], [0, 0, 1, 1]
    with pytest.warns(ConvergenceWarning, match=r"and 1 at another θ.*scale=True"):
        LinearSVM(method="descent").fit(x, y)  # SMO's θ₁ = 1 costs 2·½.
    assert math.isclose(
        LinearSVM(100, scale=True, method="descent").fit(x, y).theta_[1], 1, rel_tol=0.01
    )
