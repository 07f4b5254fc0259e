import pytest

from ngml import NgmlError, ShapeError
from ngml.features import Scaler, polynomial_features


def scaled(column, **settings):
    return [a for (a,) in Scaler(**settings).fit_transform(column)]


def test_a_constant_column_becomes_zeros():
    assert scaled([0.1, 0.1, 0.1]) == [0, 0, 0]
    assert scaled([0.3, 0.1 + 0.2]) == pytest.approx([0, 0], abs=1e-16)


@pytest.mark.parametrize("unit", [1e-300, 1e-20, 1, 1e300])
def test_small_is_not_constant(unit):
    assert scaled([unit, 2 * unit, 3 * unit]) == pytest.approx([-(1.5**0.5), 0, 1.5**0.5])


def test_the_mean_of_equal_values_is_exactly_that_value():
    assert Scaler().fit([0.1, 0.1, 0.1]).mean_ == [0.1]
    assert Scaler().fit([5]).mean_ == [5.0]


def test_by_range():
    assert scaled([10, 20, 60], by="range") == [-0.4, -0.2, 0.6]


def test_errors():
    with pytest.raises(NgmlError, match="not fitted"):
        Scaler().transform([1])
    with pytest.raises(ShapeError, match="n = 1"):
        Scaler().fit([1, 2]).transform([[1, 2]])
    with pytest.raises(NgmlError, match="degree"):
        polynomial_features([1], 0)
    with pytest.raises(ShapeError, match="too many"):
        polynomial_features([[1] * 100], 10)


def test_monomials_in_the_courses_order():
    assert polynomial_features([[2, 3]], 3) == [[2, 3, 4, 6, 9, 8, 12, 18, 27]]
