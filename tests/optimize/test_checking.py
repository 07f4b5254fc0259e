"""Gradient checking, and that a wrong gradient does not converge."""

import math

import pytest

from ngml import ConvergenceWarning, Matrix, NgmlError, gradient_descent, logistic, regression
from ngml.optimize import numerical_gradient

X, Y = [0, 1, 2, 3], [4, 7, 7, 8]


def J(theta):
    return regression.cost(theta, X, Y)


def test_the_estimate_matches_derivatives_found_by_hand():
    assert numerical_gradient(lambda t: math.sin(t[0]) * t[1], [0, 3]).is_close([3, 0], 1e-8)
    assert numerical_gradient(lambda t: t[0] ** 2, 1e15).is_close([2e15])
    assert numerical_gradient(lambda t: Matrix([[t.dot(t)]]), [1, 2]).is_close([2, 4])
    found = numerical_gradient(lambda t: logistic.cost(t, [1, 2, 3, 4], [0, 0, 1, 1]), [0, 0])
    assert list(found) == pytest.approx([0, -0.5], abs=1e-8)
    with pytest.raises(NgmlError, match="epsilon must be a number above 0"):
        numerical_gradient(J, [0, 0], epsilon=0)


@pytest.mark.parametrize(
    "wrong",
    [
        lambda t: [regression.gradient(t, X, Y)[0]] * 2,
        lambda t: [regression.gradient(t, X, Y)[0], 0],
        lambda t: regression.gradient(t, X, Y, lam=0.1),
        lambda t: [0, 0],
    ],
    ids=["no factor x", "one parameter", "a stray penalty", "zeros"],
)
def test_a_wrong_gradient_does_not_converge(wrong):
    with pytest.warns(ConvergenceWarning, match="not the minimum.*numerical_gradient"):
        run = gradient_descent(J, wrong, [0, 0], alpha=0.1)
    assert not run.converged
    assert run.cost > 0.225


def sign(a):
    return (a > 0) - (a < 0)


@pytest.mark.parametrize(
    "cost, gradient, start, least",
    [
        (lambda t: abs(t[0] - 1), lambda t: [sign(t[0] - 1)], [3], 1),
        (lambda t: max(0, 1 - t[0]), lambda t: [-(t[0] < 1)], [0], 1),
        (lambda t: max(-t[0], 2 * t[0]), lambda t: [2 * (t[0] > 0) - (t[0] < 0)], [2], 0),
        (lambda t: 1e9 + (t[0] - 1) ** 2, lambda t: [2 * (t[0] - 1)], [3], 1),
        (lambda t: (t[0] - 1) ** 2, lambda t: [(t[0] - 1) / 10], [3], 1),
        (lambda t: math.sqrt(t[0]) ** 4, lambda t: 2 * t, [3], 0),
    ],
    ids=["|θ|", "hinge", "uneven kink", "large cost", "a multiple", "edge of the domain"],
)
def test_a_gradient_that_leads_to_the_minimum_still_converges(cost, gradient, start, least):
    run = gradient_descent(cost, gradient, start, alpha=0.25)
    assert run.converged
    assert run.theta[0] == pytest.approx(least, abs=1e-7)


def test_a_slightly_wrong_gradient_is_noticed_far_from_the_origin():
    """It vanishes 0.1 from the minimum, which is only 1e-7 of θ."""
    with pytest.warns(ConvergenceWarning, match="not the minimum"):
        run = gradient_descent(
            lambda t: (t[0] - 1e6) ** 2, lambda t: [2 * (t[0] - 1e6 - 0.1)], [1e6 + 1], alpha=0.25
        )
    assert not run.converged
