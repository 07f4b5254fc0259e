"""The worked solution for descent on a cost of one's own."""

import math
from fractions import Fraction as F

import pytest

from ngml import NgmlError, explain, regression, symbols


def bowl(theta):
    return theta[0] ** 2 + 3 * theta[1] ** 2


def test_the_exam_question():
    worked = explain.descent([2, 1], bowl, alpha=0.1, steps=2)
    for line in "∂J/∂θ₀ = 2θ₀", "∂J/∂θ₁ = 6θ₁", "θ = (8/5, 2/5)", "θ = (32/25, 4/25)":
        assert line in str(worked)
    assert worked.result == [F(32, 25), F(4, 25)]


def test_products_higher_powers_and_signs():
    worked = explain.descent([-1, F(1, 2)], lambda t: 5 - t[0] * t[1] ** 3 + t[0] ** 4 / 2, alpha=1)
    assert "J(θ) = (1/2)θ₀⁴ - θ₀θ₁³ + 5" in str(worked)
    assert "∂J/∂θ₀ = 2·(-1)³ - (1/2)³ = -17/8" in str(worked)
    assert "∂J/∂θ₁ = -3·(-1)·(1/2)² = 3/4" in str(worked)
    assert worked.result == [F(9, 8), F(-1, 4)]
    assert r"\left( \frac{1}{2} \right) ^{3}" in worked.latex


def test_regressions_cost_as_a_function_takes_the_same_steps():
    table = [0, 1, 2, 3], [4, 7, 7, 8]
    worked = explain.descent([2, 2], lambda theta: regression.cost(theta, *table), alpha=0.1)
    assert worked.result == [F(43, 20), F(17, 8)]


@pytest.mark.parametrize(
    ("theta", "J", "expected"),
    [
        (4, lambda t: (t[0] - 1) ** 2, [F(5, 2)]),
        ([4.0], lambda t: (t[0] - 1) ** 2, [2.5]),
        ([4], lambda t: 0.5 * t[0] ** 2, [3.0]),
        ([4, 2], lambda t: t.T @ t, [2, 1]),
        ([4, 2], lambda t: 7, [4, 2]),
    ],
    ids=["a bare number", "a float θ", "a float in J", "a 1×1 matrix", "a constant"],
)
def test_other_forms_of_a_cost(theta, J, expected):
    result = explain.descent(theta, J, alpha=0.25).result
    assert (result, type(result[0])) == (expected, type(expected[0]))


@pytest.mark.parametrize(
    "J",
    [
        lambda t: math.exp(t[0]),
        lambda t: abs(t[0]),
        lambda t: 1 / t[0],
        lambda t: t[0] ** 0.5,
        lambda t: 2 ** t[0],
        lambda t: max(0, t[0]),
        lambda t: t[2],
        lambda a, b: a * b,
        lambda t: t[0] * symbols("c"),
        lambda t: 9 if t[0] == 2 else t[0] ** 2,
    ],
)
def test_a_cost_that_symbols_cannot_follow_is_refused(J):
    with pytest.raises(NgmlError, match=r"must be a polynomial.*numerical_gradient"):
        explain.descent([2, 1], J, alpha=0.1)


def test_a_cost_and_a_table_do_not_mix():
    with pytest.raises(NgmlError, match="no y and no lam"):
        explain.descent([2, 1], bowl, alpha=0.1, lam=1)
    with pytest.raises(NgmlError, match="no y"):
        explain.descent([2, 1], [0, 1], alpha=0.1)
