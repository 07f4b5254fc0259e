"""Each gradient against finite differences of its cost."""

import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ngml import Matrix, Vector, logistic, regression, svm
from ngml.extras import _network

small = st.integers(-4, 4)
tables = st.lists(st.tuples(small, small, st.integers(0, 1)), min_size=1, max_size=6).map(
    lambda table: ([row[:2] for row in table], [row[2] for row in table])
)
thetas = st.lists(small, min_size=3, max_size=3)


def slopes(J, theta, h):
    def at(j, shift):
        return J([t + shift * (j == k) for k, t in enumerate(theta)])

    return [(at(j, h) - at(j, -h)) / (2 * h) for j in range(len(theta))]


@given(thetas, tables, st.integers(0, 5))
def test_regression(theta, table, lam):
    expected = slopes(lambda t: regression.cost(t, *table, lam=lam), theta, Fraction(1))
    assert regression.gradient(theta, *table, lam=lam) == expected  # exact, for a parabola


@given(thetas, tables, st.integers(0, 5))
def test_logistic(theta, table, lam):
    expected = slopes(lambda t: logistic.cost(t, *table, lam=lam), theta, 1e-5)
    assert logistic.gradient(theta, *table, lam=lam).tolist() == pytest.approx(expected, abs=1e-8)


@given(thetas, tables, st.integers(1, 5))
def test_svm(theta, table, C):
    theta[0] += Fraction(1, 2)  # so that no score is at a kink
    expected = slopes(lambda t: svm.cost(t, *table, C=C), theta, Fraction(1, 100))
    assert svm.gradient(theta, *table, C=C) == expected


@given(st.integers(0, 1000), st.integers(1, 4), tables, st.integers(0, 5))
def test_backpropagation(seed, hidden, table, lam):
    generator = random.Random(seed)
    theta = [generator.gauss(0, 1) for _ in range(4 * hidden + 1)]
    X, y = Matrix(table[0]), table[1]

    def J(theta):
        return _network.cost(Vector(theta), _network.activations(Vector(theta), X), y, lam)

    A = _network.activations(Vector(theta), X)
    found = _network.backpropagate(Vector(theta), X, A, y, lam)
    assert found == pytest.approx(slopes(J, theta, 1e-6), abs=1e-8)
