"""The working for logistic regression's cost and gradient."""

import re
from fractions import Fraction
from math import log

import pytest

from ngml import NgmlError, explain, logistic

BOTH = [(explain.logistic_cost, logistic.cost), (explain.logistic_gradient, logistic.gradient)]


@pytest.mark.parametrize(("worked", "plain"), BOTH)
@pytest.mark.parametrize("lam", [0, 3, 0.25, Fraction(1, 3)])
@pytest.mark.parametrize(
    "problem",
    [
        ([-2, 1], [1, 2, 4], [0, 1, 1]),
        ([0, 800], [1, -1], [False, True]),
        ([0.01] * 31, [[i - j for j in range(30)] for i in range(200)], [0.0, 1.0] * 100),
    ],
)
def test_it_ends_where_the_lesson_does(worked, plain, lam, problem):
    working = worked(*problem, lam)
    assert working.result == plain(*problem, lam)
    assert working.latex.isascii() and working.latex.count("{") == working.latex.count("}")
    assert len(str(working).splitlines()) < 30


def test_the_penalty_leaves_out_the_intercept():
    problem = [-3, 1], [3, 3], [0, 1], 2  # Both scores are 0, so each h is ½.
    cost, gradient = explain.logistic_cost(*problem), explain.logistic_gradient(*problem)
    assert cost.result == pytest.approx(log(2) + 1 / 2)
    assert "2/(2·2)·[1²]" in str(cost)
    assert "∂J/∂θ₀ = 1/2·[0.5·1 + (-0.5)·1] = 0" in str(gradient)
    assert "∂J/∂θ₁ = 1/2·[0.5·3 + (-0.5)·3 + 2·1] = 1" in str(gradient)


def test_the_courses_ex2(reference_data):
    lines = (reference_data / "course" / "ex2data1.txt").read_text().split()
    rows = [[float(cell) for cell in line.split(",")] for line in lines]
    problem = [0, 0, 0], [row[:2] for row in rows], [row[2] for row in rows]
    assert str(explain.logistic_cost(*problem)).endswith("≈ 0.693147")
    assert str(explain.logistic_gradient(*problem)).endswith("≈ -11.2628")


@pytest.mark.parametrize("worked", [explain.logistic_cost, explain.logistic_gradient])
@pytest.mark.parametrize("problem", [([0, 1], [1], [2]), ([0], [1], [1]), ([0, 1], [1], [1], -1)])
def test_bad_input(worked, problem):
    with pytest.raises(NgmlError):
        worked(*problem)


def test_terms_that_cancel_add_up_to_zero():
    x, y = [1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1]
    for working in (
        explain.logistic_gradient([-3.5, 1], x, y),
        explain.logistic_gradient([-0.3, 0.1], x, y),
        explain.cost([0.1, 0.2], [1], [0.3]),
        explain.svm_cost([-0.3, 0.1], x, y, C=1),
        explain.product([[0.1, 0.2, 0.3]], [1, 1, -1]),
    ):
        assert not re.search(r"e-1\d", str(working)), working
