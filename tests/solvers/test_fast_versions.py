"""Each fast or careful routine in the machinery equals the formula that the lesson shows."""

import random
import statistics
import warnings
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from ngml import (
    KernelSVM,
    LinearSVM,
    Matrix,
    Vector,
    _checks,
    features,
    kernels,
    logistic,
    regression,
    svm,
)
from ngml._least_squares import least_squares
from ngml.linalg.cholesky import Cholesky, cross_products
from ngml.linalg.matrix import dot, dot_products
from ngml.models._solvers import duality
from ngml.models.logistic_regression import hessian
from ngml.optimize.learning_rate import safe_learning_rate
from ngml.optimize.normal_equation import penalty_matrix
from ngml.svm import dual

sizes = st.integers(1, 4)
exact = st.integers(-5, 5) | st.fractions(-3, 3, max_denominator=4)
floats = st.integers(-500, 500).map(lambda a: a / 70)
kinds = st.sampled_from([exact, floats])


def tables(rows, columns, entries):
    row = st.lists(entries, min_size=columns, max_size=columns)
    return st.lists(row, min_size=rows, max_size=rows)


def assert_same(fast, plain):
    """Exact numbers are equal, and floats are equal but for rounding."""
    assert list(map(type, fast)) == list(map(type, plain))
    is_float = isinstance(plain[0], float)
    assert list(fast) == (pytest.approx(plain, rel=1e-12, abs=1e-12) if is_float else list(plain))


@given(st.data(), sizes, kinds, kinds)
def test_many_dot_products(data, n, left, right):
    rows, (w,) = data.draw(tables(3, n, left)) * 40, data.draw(tables(1, n, right))
    assert_same(dot_products(rows, w), [dot(row, w) for row in rows])


@given(tables(4, 3, exact), st.lists(exact, min_size=4, max_size=4))
def test_cross_products(rows, weights):
    X = Matrix(rows)
    W = Matrix([[w * (i == j) for j in range(4)] for i, w in enumerate(weights)])
    assert cross_products(X.T.rows) == X.T @ X
    assert cross_products(X.T.rows, weights) == X.T @ W @ X


@given(tables(3, 4, floats))
def test_symmetric_solve(rows):
    X = Matrix(rows)
    A, b = X[:, :3].T @ X[:, :3] + Matrix.identity(3), X[:, 3]
    assert A.solve(b).is_close(Cholesky(A.rows).solve(b.entries))


@given(st.data(), sizes, kinds, st.sampled_from([0, 2]), st.booleans())
def test_normal_equation(data, n, kind, lam, intercept):
    table = data.draw(tables(6, n + 1, kind))
    X, y = [row[1:] for row in table], [row[0] for row in table]
    A = Matrix(X).with_ones if intercept else Matrix(X)
    problem = A, Vector(y), lam, penalty_matrix(A, intercept)
    assume(A.rank() == A.shape[1])
    plain = regression.normal_equation(X, y, lam=lam, intercept=intercept)
    assert_same(least_squares(*problem).entries, plain.entries)


@given(tables(5, 2, floats), st.sampled_from([0, 3]))
def test_the_safe_learning_rate_is_about_half_the_largest(X, lam):
    share = safe_learning_rate(Matrix(X), lam) / regression.max_learning_rate(X, lam=lam)
    assert 0.5 - 1e-9 <= share < 1


@given(tables(5, 3, floats), st.sampled_from([0.5, 3]))
def test_the_hessian_is_how_fast_the_gradient_changes(table, lam):
    X, y, theta = Matrix(table[1:])[:, :2], [0, 1, 1, 0], Vector(table[0]) / 20
    for unit in Matrix.identity(3):
        after, before = (logistic.gradient(theta + d * unit, X, y, lam) for d in (1e-6, -1e-6))
        assert hessian(theta, X, lam).solve((after - before) / 2e-6).is_close(unit, 1e-6)


@given(tables(5, 2, floats), st.lists(floats, min_size=2, max_size=2), sizes)
def test_the_solvers_cost_is_the_svms(X, slopes, C):
    y, slopes = [0, 1, 1, 0, 1], Vector(slopes)
    scores = (Matrix(X) @ slopes).tolist()
    solution = duality.assess([0] * 5, scores, dual.signs(y).entries, C, slopes.entries)
    assert solution.cost == pytest.approx(svm.cost([solution.intercept, *slopes], X, y, C=C))
    signs = Vector(dual.signs(y).entries)
    assert solution.intercept == pytest.approx(dual.best_intercept(signs - scores, signs))


@given(tables(6, 2, floats))
def test_the_kernel_svms_cost_is_its_formula(X):
    y = [0, 1, 1, 0, 1, 0]
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Column")
        model = KernelSVM(C=3).fit(X, y)
    w, K = model.weights_, kernels.gram(model.kernel, model.support_vectors_)
    paid = sum(svm.cost1(z) if c else svm.cost0(z) for z, c in zip(model.decision_function(X), y))
    assert model.cost_ == pytest.approx(3 * paid + w.dot(K @ w) / 2)


@pytest.mark.parametrize("offset", [0, 1e3, 1e7])
def test_rounding_is_not_charged_at_a_large_c(offset):
    x = [offset + a for a in (0.1, 1.3, 4.3, 5.7)]
    assert LinearSVM(C=1e9).fit(x, [0, 0, 1, 1]).cost_ == pytest.approx(2 / 9, rel=1e-7)


@given(st.lists(floats, min_size=1, max_size=9))
def test_mean_and_standard_deviation(values):
    mu = features.mean(values)
    assert mu == pytest.approx(statistics.mean(values))
    assert features.spread(values) == pytest.approx(statistics.pstdev(values) or 1)


@pytest.mark.parametrize("seed", range(12))
def test_refinement_gives_the_exact_theta_but_for_rounding(seed):
    generator = random.Random(seed)
    units = [(10 ** generator.uniform(-6, 6), generator.choice([0, 1, 1e4])) for _ in range(4)]
    X = [[unit * (offset + generator.gauss(0, 1)) for unit, offset in units] for _ in range(120)]
    y = [x[0] + generator.gauss(0, 1) for x in X]
    lam, intercept = generator.choice([0.0, 0.5]), seed % 3 > 0
    exact = regression.normal_equation(
        [list(map(Fraction, x)) for x in X],
        map(Fraction, y),
        lam=Fraction(lam),
        intercept=intercept,
    )
    found = regression.normal_equation(X * 40, y * 40, lam=40 * lam, intercept=intercept)
    sizes = [1] * intercept + [max(map(abs, column)) for column in zip(*X)]
    assert found.times(sizes).is_close(exact.times(sizes), 1e-13)


@pytest.mark.parametrize("last", [0, 1, 2, -1, Fraction(1), Fraction(1, 2)])
def test_a_table_of_zeros_and_ones_becomes_the_same_floats(last):
    rows = _checks.in_floats(Matrix([[0, 1], [1, last]])).rows
    assert repr(rows) == repr(((0.0, 1.0), (1.0, float(last))))


def test_many_features_of_zeros_and_ones():
    X, y = [[i % k == 0 for k in range(2, 70)] for i in range(1, 13)], [0, 1, 1] * 4
    assert LinearSVM(method="fast").fit(X, y).cost_ == pytest.approx(svm.exact(X, y, 1).cost, 1e-4)


@pytest.mark.parametrize("is_weighted", [False, True])
def test_cross_products_of_columns_with_a_usual_value(is_weighted):
    generator = random.Random(0)
    columns = [
        [
            generator.randint(-9, 9) if generator.random() < share**2 / 121 else 3
            for _ in range(1100)
        ]
        for share in (5, 0, 11, 1, 2, 3, 4, 6, 7, 8, 9)
    ]
    weights = [generator.randint(0, 5) for _ in range(1100)] if is_weighted else None
    XT = Matrix(columns)
    WX = Matrix([w * x for w, x in zip(weights or [1] * 1100, XT.T)])
    assert cross_products(columns, weights) == XT @ WX
