from fractions import Fraction
from itertools import islice, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ngml import (
    ConvergenceWarning,
    DataError,
    DivergenceError,
    NgmlError,
    ShapeError,
    gradient_descent,
    optimize,
    regression,
)

TABLE = [0, 1, 2, 3], [4, 7, 7, 8]
HOUSES = [1000, 1500, 2000, 2500], [200, 290, 410, 500]


def descend(X, y, start=(0, 0), **settings):
    return gradient_descent(
        lambda theta: regression.cost(theta, X, y),
        lambda theta: regression.gradient(theta, X, y),
        start,
        **settings,
    )


def test_the_update_is_simultaneous():
    start = [0, 0]
    run = descend([1, 2, 3], [2, 4, 6], start, alpha=0.1, max_steps=1, tolerance=0)
    assert run.theta.tolist() == pytest.approx([0.4, 14 / 15])
    assert start == [0, 0]


def test_history_and_on_step():
    seen = []
    run = descend(*TABLE, [2, 2], alpha=0.1, max_steps=3, tolerance=0, on_step=seen.append)
    assert (run.steps, run.history[0].theta, run.history[0].cost) == (3, [2, 2], 1.75)
    assert seen == run.history[1:]
    assert (run.theta, run.cost) == (seen[-1].theta, seen[-1].cost)


def test_floats_unless_exact():
    settings = {"alpha": Fraction(1, 10), "max_steps": 1, "tolerance": 0}
    assert type(descend(*TABLE, **settings).cost) is float
    assert descend(*TABLE, exact=True, **settings).theta == [Fraction(13, 20), Fraction(9, 8)]


def test_tolerance_zero_takes_every_step_even_from_the_optimum():
    assert descend([1, 2], [0, 0], alpha=0.1, max_steps=7, tolerance=0).steps == 7


@pytest.mark.parametrize("start", [(0, 0), (1e6, -1e6), (4.7, 1.21)])
def test_a_tiny_alpha_does_not_pass_for_convergence(start):
    for alpha in (1e-12, 1e-20):
        with pytest.warns(ConvergenceWarning, match="Raise max_steps or α"):
            assert not descend(*TABLE, start, alpha=alpha, max_steps=1000).converged


def test_a_steep_direction_does_not_hide_a_flat_one():
    x = [size * 1000 for size in HOUSES[0]]
    with pytest.warns(ConvergenceWarning):
        assert not descend(x, HOUSES[1], alpha=2e-13, max_steps=300).converged


@pytest.mark.parametrize("unit", [1e-15, 1, 1e15])
def test_the_stopping_rule_is_free_of_units(unit):
    run = descend(TABLE[0], [y * unit for y in TABLE[1]], alpha=0.3)
    assert run.converged
    assert (run.theta / unit).is_close([4.7, 1.2], 1e-8)


def test_a_far_start_does_not_loosen_the_rule():
    assert descend(*TABLE, [1e9, 1e9], alpha=0.1).theta.is_close([4.7, 1.2], 1e-5)


@pytest.mark.parametrize("x", [range(20240101, 20240111), range(1_700_000_000, 1_700_000_600, 60)])
def test_dates_do_not_pass_for_convergence(x):
    alpha = regression.max_learning_rate(x) / 2
    with pytest.warns(ConvergenceWarning):
        descend(x, range(10, 30, 2), alpha=alpha, max_steps=200)


@pytest.mark.parametrize("mean", [0, 1e-10])
def test_a_slope_that_is_flat_from_the_start(mean):
    run = descend([-0.3, 0.1, 0.2], [mean - 0.7, mean + 0.1, mean + 0.6], alpha=1)
    assert run.converged
    assert run.theta.is_close([mean, 0.34 / 0.14], 1e-8)


def test_a_minimum_at_zero():
    run = gradient_descent(lambda t: t.T @ t, lambda t: 2 * t, [3, -1], alpha=0.1)
    assert run.converged
    assert run.steps < 200


def test_a_long_exact_run_is_refused():
    with pytest.raises(NgmlError, match="thousands of digits"):
        descend(*TABLE, alpha=Fraction(1, 10**100), exact=True)


def test_starting_at_or_near_the_optimum():
    assert descend(*TABLE, [4.7, 1.2], alpha=0.1).steps <= 1
    assert descend(*TABLE, [4.7 + 1e-9, 1.2], alpha=0.1).converged


@pytest.mark.parametrize("tolerance", [1e-9, 0])
def test_divergence_names_alpha_the_bound_and_scaling(tolerance):
    with pytest.raises(DivergenceError, match=r"α = 0\.01.*5\.93e-07.*scale"):
        descend(*HOUSES, alpha=0.01, tolerance=tolerance)


def test_the_bound_is_sharp():
    assert descend(*TABLE, alpha=0.474).converged
    with pytest.raises(DivergenceError, match=r"0\.476"):
        descend(*TABLE, alpha=0.478)


def test_overflow_at_the_first_step():
    with pytest.raises(DivergenceError, match="no longer a finite number"):
        gradient_descent(lambda t: t[0] ** 2, lambda t: [2 * t[0]], [1], alpha=1e300)


def test_a_gradient_of_the_wrong_sign_is_not_blamed_on_alpha_alone():
    with pytest.raises(DivergenceError, match="sign"):
        gradient_descent(lambda t: t[0] ** 2, lambda t: [-2 * t[0]], [1], alpha=0.1)


def test_a_short_climbing_run_says_to_lower_alpha():
    with pytest.warns(ConvergenceWarning, match="lower α"):
        descend(*TABLE, alpha=1, max_steps=3)


@given(
    st.lists(st.tuples(*[st.integers(-9, 9)] * 3), min_size=1, max_size=6), st.floats(0.01, 0.999)
)
def test_the_cost_never_rises_below_the_stable_alpha(table, share):
    X, y = [row[:2] for row in table], [row[2] for row in table]
    alpha = share * regression.max_learning_rate(X)
    run = descend(X, y, [1, -1, 2], alpha=alpha, max_steps=8, tolerance=0, exact=True)
    assert all(after.cost <= before.cost for before, after in pairwise(run.history))


@pytest.mark.parametrize(
    "setting", [{"alpha": 0}, {"alpha": "0.1"}, {"max_steps": 1.5}, {"tolerance": -1}]
)
def test_bad_settings(setting):
    with pytest.raises(NgmlError, match=next(iter(setting))):
        descend(*TABLE, **{"alpha": 0.1, **setting})


def test_bad_functions():
    with pytest.raises(NgmlError, match="functions"):
        gradient_descent(1.75, [1, 2], [0, 0], alpha=1)
    with pytest.raises(ShapeError, match="one derivative for each"):
        gradient_descent(lambda t: 0, lambda t: [1], [0, 0], alpha=1)
    with pytest.raises(DataError, match="cost is missing"):
        gradient_descent(lambda t: float("nan"), lambda t: [1], [0], alpha=1)


def test_descend_asks_for_a_gradient_only_when_a_step_is_wanted():
    asked = []
    steps = optimize.descend(lambda theta: asked.append(theta[0]) or [1], [5], alpha=2)
    assert (next(steps), asked) == ([5], [])
    assert (next(steps), next(steps), asked) == ([3], [1], [5, 3])


def test_a_schedule_is_asked_from_step_0_and_stays_exact():
    # J = θ² has the gradient 2θ, so α = 1/4, 1/6, 1/8 multiply θ by 1/2, 2/3, 3/4.
    run = gradient_descent(
        lambda theta: theta[0] ** 2,
        lambda theta: 2 * theta,
        [1],
        alpha=lambda k: Fraction(1, 2 * k + 4),
        max_steps=3,
        tolerance=0,
        exact=True,
    )
    assert [step.theta[0] for step in run.history] == [Fraction(1, n) for n in (1, 2, 3, 4)]


@pytest.mark.parametrize("rate", [0, -1, float("nan"), None, "0.1"])
def test_a_schedule_must_give_a_rate_above_0(rate):
    with pytest.raises(NgmlError, match="alpha"):
        list(islice(optimize.descend(lambda theta: theta, [1], lambda k: rate if k else 0.5), 3))
    with pytest.raises(NgmlError, match="alpha"):
        gradient_descent(
            lambda t: t[0] ** 2, lambda t: 2 * t, [1], alpha=lambda k: rate if k else 0.1
        )


def test_a_descent_that_bounces_is_told_to_lower_alpha():
    with pytest.warns(ConvergenceWarning, match="overshoots.*lower α"):
        gradient_descent(lambda w: w[0] ** 2, lambda w: [2 * w[0]], [1], alpha=1, max_steps=50)


def test_a_run_asks_once_for_each_gradient():
    asked = []
    gradient_descent(
        lambda t: t[0], lambda t: asked.append(t[0]) or [1], [5], alpha=2, max_steps=3, tolerance=0
    )
    assert asked == [5, 3, 1, -1]


def test_a_step_that_itself_overflows_is_divergence():
    with pytest.raises(DivergenceError, match="no longer a finite number"):
        gradient_descent(lambda t: t[0] ** 2, lambda t: [2 * t[0]], [1e10], alpha=1e300)
