import decimal
from fractions import Fraction

import pytest

from ngml import DivergenceError, LinearRegression, NgmlWarning, ShapeError, regression

HOUSES = [1000, 1500, 2000, 2500], [200, 290, 410, 500]
DOUBLES = [1, 2, 3], [2, 4, 6]
METHODS = pytest.mark.parametrize("method", ["normal", "descent"])


def test_unscaled_descent_diverges():
    with pytest.raises(DivergenceError, match=r"α = 0\.01.*5\.93e-07.*scale=True"):
        LinearRegression(method="descent", alpha=0.01).fit(*HOUSES)
    assert regression.max_learning_rate(HOUSES[0]) == pytest.approx(5.93e-7, rel=1e-3)


@METHODS
def test_scaling_is_invisible_from_outside(method):
    model = LinearRegression(method, alpha=0.01, scale=True).fit(*HOUSES)
    assert model.theta_.tolist() == pytest.approx([-7, 0.204], rel=1e-6)
    assert model.predict([1800]) == pytest.approx([360.2])
    assert model.cost_ == pytest.approx(22.5)  # the errors are −3, 9, −9, 3


@METHODS
def test_the_intercept_is_not_regularised(method):
    model = LinearRegression(method, lam=2).fit(*DOUBLES)
    assert model.theta_.tolist() == pytest.approx([2, 1])
    assert model.cost_ == pytest.approx(2 / 3)


def test_lambda():
    assert regression.normal_equation(*DOUBLES, lam=2) == [2, 1]
    assert regression.normal_equation(*DOUBLES, lam=1e12).is_close([4, 0])
    assert regression.normal_equation(*DOUBLES, lam=14, intercept=False) == [1]  # 28 / (14 + 14)
    assert regression.max_learning_rate([-1, 1], lam=2) == pytest.approx(1)  # H = diag(1, 2)


def test_exact_in_exact_out():
    x, y = [0, 1, 2, 3], [4, 7, 7, 8]
    assert regression.normal_equation(x, y) == [Fraction(47, 10), Fraction(6, 5)]
    assert repr(regression.normal_equation(x, [4.0, 7, 7, 8])) == "Vector([4.7, 1.2])"
    assert repr(regression.cost([2.0, 2], x, y)) == "1.75"
    assert repr(LinearRegression().fit([0, 1], [1, 3]).theta_) == "Vector([1.0, 2.0])"


@pytest.mark.parametrize("kind", [int, float])
def test_a_dependent_column_gives_the_shortest_theta(kind):
    X = [[kind(x), kind(2 * x)] for x in (1, 2, 3, 4)]
    with pytest.warns(NgmlWarning, match="column 2 of X") as caught:
        assert regression.normal_equation(X, [6, 11, 16, 21]) == [1, 1, 2]
    assert caught[0].filename == __file__


@pytest.mark.parametrize("scale", [False, True])
def test_dependent_up_to_rounding(scale):
    feet = [10.0, 23.0, 37.0, 41.0, 59.0]
    with pytest.warns(NgmlWarning, match="column 2 of X"):
        model = LinearRegression(scale=scale).fit(
            [[f, f * 0.3048] for f in feet], [1 + 2 * f for f in feet]
        )
    share = 2 / (1 + 0.3048**2)
    expected = [1, 1, 1 / 0.3048] if scale else [1, share, share * 0.3048]
    assert model.theta_.is_close(expected)


def test_more_features_than_examples():
    with pytest.warns(NgmlWarning, match="columns 1, 2"):
        assert regression.normal_equation([[2, 2]], [9]) == [1, 2, 2]
    with pytest.warns(NgmlWarning, match="column 1"):
        assert regression.normal_equation([0.0], [9], intercept=False) == [0]


def test_years_and_their_squares():
    years = [2015.0 + i for i in range(10)]
    model = LinearRegression().fit(
        [[x, x * x] for x in years], [(x - 2020) ** 2 + 3 for x in years]
    )
    assert model.theta_ == [4080403, -4040, 1]


def test_the_callers_decimal_context_does_not_matter():
    with decimal.localcontext(decimal.Context(prec=2, traps=[decimal.Inexact])):
        assert regression.normal_equation([0.0, 1, 2, 3], [4, 7, 7, 8]) == [4.7, 1.2]


def test_a_flat_list_is_one_feature():
    model = LinearRegression().fit([[1, 0], [0, 1], [1, 1]], [1, 2, 4])
    with pytest.raises(ShapeError, match=r"\[\[1650.0, 3.0\]\]"):
        model.predict([1650, 3])
    with pytest.raises(ShapeError, match="column of ones"):
        regression.cost([2, 2], [[1, 0], [1, 1]], [4, 7])


@pytest.mark.parametrize("copies", [1, 2000])
def test_constant_columns_share_the_intercept_in_a_table_of_any_size(copies):
    """The line is 4.7 + 1.2x. The shortest (a, b, c) with a + 2b − 2c = 4.7 is 4.7·(1, 2, −2)/9."""
    X = [[2.0, x, -2.0, 0.0] for x in (0, 1, 2, 3)] * copies
    with pytest.warns(NgmlWarning, match="columns 1, 3, 4 of X is constant"):
        theta = regression.normal_equation(X, [4, 7, 7, 8] * copies)
    assert theta.is_close([4.7 / 9, 9.4 / 9, 1.2, -9.4 / 9, 0], 1e-12)
