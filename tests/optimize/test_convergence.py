"""Descent is right, or says that it is not."""

import math
import random
import warnings
from fractions import Fraction

import pytest

from ngml import (
    ConvergenceWarning,
    LinearRegression,
    LogisticRegression,
    Matrix,
    NgmlError,
    Vector,
    explain,
    gradient_descent,
    regression,
)

TABLE = [0, 1, 2, 3], [4, 7, 7, 8]
OFFSET = [100_000 + i for i in range(10)], [100_000 + 2 * i for i in range(10)]


def descend(X, y, **settings):
    return gradient_descent(
        lambda theta: regression.cost(theta, X, y),
        lambda theta: regression.gradient(theta, X, y),
        [0, 0],
        **settings,
    )


def test_a_feature_far_from_zero():
    with pytest.warns(ConvergenceWarning, match="scale=True"):
        LinearRegression("descent", max_steps=300).fit(*OFFSET)
    with pytest.warns(ConvergenceWarning):
        descend(*OFFSET, alpha=regression.max_learning_rate(OFFSET[0]) / 2, max_steps=300)
    assert LinearRegression("descent", scale=True).fit(*OFFSET).theta_[1] == pytest.approx(2)


def test_a_large_y():
    X = [[1, 2], [2, 1], [3, 4], [4, 3]]
    y = [1.7e9 + (a + b) / 4 for a, b in X]
    model = LinearRegression("descent", scale=True).fit(X, y)
    assert model.theta_.tolist() == pytest.approx([1.7e9, 0.25, 0.25], rel=1e-4)
    assert model.score(X, y) > 0.999999


@pytest.mark.parametrize("start", [25, 40, 300])
def test_one_overshoot_on_to_a_gentle_slope(start):
    cost, gradient = lambda t: math.exp(t[0]) - t[0], lambda t: [math.exp(t[0]) - 1]
    with pytest.warns(ConvergenceWarning):
        assert not gradient_descent(cost, gradient, [start], alpha=0.1, max_steps=300).converged
    assert gradient_descent(cost, gradient, [2], alpha=0.1).cost == pytest.approx(1)


def test_an_overshoot_on_to_a_high_plain():
    cost, gradient = lambda t: -math.exp(-t.dot(t)), lambda t: 2 * math.exp(-t.dot(t)) * t
    with pytest.warns(ConvergenceWarning):
        assert not gradient_descent(cost, gradient, [0.5], alpha=100, max_steps=50).converged


def test_a_minimum_at_zero_heeds_the_tolerance():
    run = gradient_descent(lambda t: t.dot(t), lambda t: 2 * t, [3], alpha=0.1, tolerance=1e-3)
    assert run.steps == 78  # the first k at which 0.8ᵏ is under √0.001 of a millionth


def test_a_callers_own_proof_decides():
    assert descend(*TABLE, alpha=0.1, is_bottom=lambda step: step.cost < 0.23).converged
    with pytest.warns(ConvergenceWarning):
        descend(*TABLE, alpha=0.3, max_steps=500, is_bottom=lambda step: step.cost < 0.22)


def fit_and_whether_it_warned(model, X, y):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        model.fit(X, y)
    return model, any(warning.category is ConvergenceWarning for warning in caught)


def true_cost(model, X, y):
    """Where y is far from 0, rounding blurs cost_ itself. So work it out in fractions."""
    if isinstance(model, LogisticRegression):
        return model.cost_
    X = model.scaler_.transform(X) if model.scale else X
    theta, y, *X = (list(map(Fraction, row)) for row in (model.scaled_theta_, y, *X))
    return regression.cost(theta, X, y, Fraction(model.lam))


@pytest.mark.parametrize("Model", [LinearRegression, LogisticRegression])
def test_descent_warns_or_ends_at_the_direct_solvers_cost(Model):
    generator, silent = random.Random(0), 0

    def in_any_units(values):
        scale, offset = (10 ** generator.uniform(-6, 9) for _ in range(2))
        offset = generator.choice([0, offset, -offset])
        return [offset + scale * value for value in values]

    for _ in range(60):
        columns = [
            [generator.gauss(0, 1) for _ in range(12)] for _ in range(generator.randint(1, 2))
        ]
        y = [sum(x) + generator.gauss(0, 1) for x in zip(*columns)]
        y = in_any_units(y) if Model is LinearRegression else [z > sorted(y)[5] for z in y]
        X = list(zip(*map(in_any_units, columns)))
        settings = {"lam": generator.choice([0, 0.5]), "scale": generator.random() < 0.5}
        model, warned = fit_and_whether_it_warned(Model("descent", max_steps=250, **settings), X, y)
        if not warned:
            silent += 1
            direct, _ = fit_and_whether_it_warned(Model(**settings), X, y)
            assert true_cost(model, X, y) <= true_cost(direct, X, y) * (1 + 1e-6)
    assert silent >= 15


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([1, 2, 3], [2, 4, 6]),
        ([1, 2, 3], [5, 5, 5]),
        ([1, 2, 3], [0, 0, 0]),
        ([0.1, 0.2, 0.3, 0.4], [1, -1, -1, 1]),
        ([[1, 2], [2, 4], [3, 6], [4, 8]], [6, 11, 16, 22]),
        ([[i == j for j in range(600)] for i in range(3)], [1, 2, 4]),
    ],
    ids=["a perfect fit", "a constant", "zeros", "θ = 0", "twin columns", "wide"],
)
@pytest.mark.parametrize("lam", [0, 1])
def test_a_proof_is_found_on_odd_tables(X, y, lam):
    assert not fit_and_whether_it_warned(LinearRegression("descent", lam=lam), X, y)[1]


def test_a_long_exact_run_is_refused_early():
    seen = []
    with pytest.raises(NgmlError, match="thousands of digits"):
        descend(*TABLE, alpha=Fraction(1, 100), tolerance=0, exact=True, on_step=seen.append)
    assert len(seen) < 1100
    with pytest.raises(NgmlError, match="floats"):
        explain.descent([2, 2], *TABLE, alpha=0.01, steps=10_000)


@pytest.mark.parametrize(
    ("Model", "remedy"), [(LinearRegression, "normal"), (LogisticRegression, "newton")]
)
def test_descent_claims_nothing_beside_a_nearly_dependent_column(Model, remedy):
    durations = [7 * i % 11 / 5 for i in range(40)]
    X = [[1.7e9 + 750_000 * i, 1.7e9 + 750_000 * i + t] for i, t in enumerate(durations)]
    y = [10 * t for t in durations]
    if Model is LogisticRegression:
        y = [(t > 1) != (i % 9 == 0) for i, t in enumerate(durations)]
    with pytest.warns(ConvergenceWarning, match=f'not converged.*column 2.*method="{remedy}"'):
        Model("descent", scale=True, max_steps=300).fit(X, y)
    model, warned = fit_and_whether_it_warned(Model(remedy, scale=True), X, y)
    assert not warned
    assert model.score(X, y) > 0.87  # R² = 1, or all but the five labels that were turned round


def least_cost(Model, columns, y):
    """From the textbook: Gram–Schmidt in fractions, and for classes Newton on what that leaves."""
    basis = []
    for column in [[1] * len(y), *columns]:
        rest = Vector(map(Fraction, column))
        for earlier in basis:
            rest -= earlier * (rest.dot(earlier) / Fraction(earlier.dot(earlier)))
        if any(rest):
            basis.append(rest)
    y = Vector(map(Fraction, y))
    if Model is LinearRegression:
        explained = sum(y.dot(b) ** 2 / Fraction(b.dot(b)) for b in basis)
        return float(y.dot(y) - explained) / (2 * len(y))
    Q = Matrix([(b / b.norm()).entries for b in basis]).T
    theta = Vector([0.0] * len(basis))
    for _ in range(12):
        h = [1 / (1 + math.exp(-z)) for z in Q @ theta]
        WQ = Matrix([p * (1 - p) * q for p, q in zip(h, Q)])
        theta -= (Q.T @ WQ).solve(Q.T @ (Vector(h) - y))
    return -sum(math.log(p if y_i else 1 - p) for p, y_i in zip(h, y)) / len(y)


@pytest.mark.parametrize("Model", [LinearRegression, LogisticRegression])
@pytest.mark.parametrize("share", [0, 1, 1e-3, 1e-6, 1e-7, 1e-8, 1e-10, 1e-12, 1e-14])
def test_descent_on_a_near_copy_of_a_column_is_at_the_optimum_or_warned_of(Model, share):
    dice = random.Random(f"{Model.__name__} {share}")
    for offset, scale in [(0, False), (0, True), (5, True), (1e4, True), (1.7e9, True)]:
        unit = 10 ** dice.uniform(-3, 6) if scale else 1
        z, new = ([dice.gauss(0, 1) for _ in range(30)] for _ in range(2))
        first = [unit * (offset + a) for a in z]
        second = [a + unit * share * b for a, b in zip(first, new)]
        y = [(a + b) / 2 + dice.gauss(0, 1) for a, b in zip(z, new)]
        if Model is LogisticRegression:
            y = [int(y_i > 0) for y_i in y]
        model = Model("descent", scale=scale, max_steps=500)
        _, warned = fit_and_whether_it_warned(model, list(zip(first, second)), y)
        if first == second:
            assert not warned
        if not warned:
            assert model.cost_ == pytest.approx(least_cost(Model, [first, second], y), rel=1e-8)


@pytest.mark.parametrize("Model", [LinearRegression, LogisticRegression])
@pytest.mark.parametrize("scale", [False, True])
def test_multiples_and_a_full_set_of_categories_raise_no_false_alarm(Model, scale):
    dice = random.Random(0)
    x = [dice.gauss(0, 1) for _ in range(45)]
    X = [[a, 0.3 * a, -a, 1, *(i % 3 == k for k in range(3))] for i, a in enumerate(x)]
    y = [int(a + dice.gauss(0, 2) > 0) for a in x]
    least = least_cost(Model, [x, *list(zip(*X))[4:]], y)
    assert Model("descent", scale=scale).fit(X, y).cost_ == pytest.approx(least, rel=1e-8)
