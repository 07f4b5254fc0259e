"""Each quick or careful twin in the machinery equals the formula that the lesson shows."""

import random
import statistics
import warnings
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from ngml import KernelSVM, LinearSVM, Matrix, Vector, kernels, logistic, regression, svm
from ngml._base import arithmetic
from ngml._solvers import (
    duality,
    kernel_rows,
    least_squares,
    linear_svm,
    products,
    refinement,
    symmetric,
)
from ngml._support import checks, examples

sizes = st.integers(1, 4)
exact = st.integers(-5, 5) | st.fractions(-3, 3, max_denominator=4)
floats = st.integers(-500, 500).map(lambda a: a / 70)
kinds = st.sampled_from([exact, floats])


def tables(rows, columns, entries):
    row = st.lists(entries, min_size=columns, max_size=columns)
    return st.lists(row, min_size=rows, max_size=rows)


def assert_same(twin, plain):
    """Exact numbers are equal, and floats are equal but for rounding."""
    assert list(map(type, twin)) == list(map(type, plain))
    is_float = isinstance(plain[0], float)
    assert list(twin) == (pytest.approx(plain, rel=1e-12, abs=1e-12) if is_float else list(plain))


@given(st.data(), sizes, sizes, sizes, kinds, kinds)
def test_product(data, n, m, o, left, right):
    A, B = Matrix(data.draw(tables(n, m, left))), Matrix(data.draw(tables(m, o, right)))
    for operand in B, B[:, 0]:
        assert not products.is_large(A, operand)
        twin, plain = products.quick_product(A, operand), A @ operand
        assert (type(twin), twin.shape) == (type(plain), plain.shape)
        assert_same(twin.entries, plain.entries)
    assert_same(Matrix(products.product(A.rows, B.rows)).entries, (A @ B).entries)


def test_a_product_that_is_kept_answers_only_the_same_question():
    X = Matrix([[1, 2]] * 200)
    for theta, h in [([1, 1], "3"), ([1.0, 1.0], "3.0"), ([1, 1], "3"), ([1, 2], "5")]:
        assert repr((X @ Vector(theta))[0]) == h
    assert type(X @ Matrix([[1], [2]])) is Matrix


@given(tables(4, 3, exact), st.lists(exact, min_size=4, max_size=4))
def test_cross_products(rows, weights):
    X = Matrix(rows)
    W = Matrix([[w * (i == j) for j in range(4)] for i, w in enumerate(weights)])
    assert products.cross_products(X.T.rows) == X.T @ X
    assert products.cross_products(X.T.rows, weights) == X.T @ W @ X


@given(tables(3, 4, floats))
def test_symmetric_solve(rows):
    X = Matrix(rows)
    A, b = X[:, :3].T @ X[:, :3] + Matrix.identity(3), X[:, 3]
    assert symmetric.solve_symmetric(A, b).is_close(A.solve(b))


@given(st.data(), sizes, kinds, st.sampled_from([0, 2]), st.booleans())
def test_normal_equation(data, n, kind, lam, intercept):
    table = data.draw(tables(6, n + 1, kind))
    X, y = [row[1:] for row in table], [row[0] for row in table]
    problem = *checks.least_squares(X, y, lam, intercept), intercept
    assume(not least_squares.needs_solver(*problem))
    plain = regression.normal_equation(X, y, lam=lam, intercept=intercept)
    assert_same(least_squares.least_squares(*problem).entries, plain.entries)


@given(tables(5, 2, floats), st.sampled_from([0, 3]))
def test_the_safe_learning_rate_is_about_half_the_largest(X, lam):
    share = regression.safe_learning_rate(Matrix(X), lam) / regression.max_learning_rate(X, lam=lam)
    assert 0.5 - 1e-9 <= share < 1


@given(tables(5, 3, floats), st.sampled_from([0, 3]))
def test_the_hessian_is_how_fast_the_gradient_changes(table, lam):
    X, y, theta = Matrix(table[1:])[:, :2], [0, 1, 1, 0], Vector(table[0]) / 10
    for nudge, row in zip(Matrix.identity(3) * 1e-6, logistic.hessian(theta, X, lam)):
        after, before = (logistic.gradient(theta + d, X, y, lam) for d in (nudge, -nudge))
        assert row.tolist() == pytest.approx(((after - before) / 2e-6).tolist(), abs=1e-6)


NUMERIC = [
    kernels.Gaussian(3),
    kernels.Gaussian(Fraction(1, 2)),
    kernels.Gaussian(1e-200),
    kernels.Gaussian(1e200),
    kernels.Linear(),
    kernels.Polynomial(3, Fraction(1, 2)),
    kernels.ChiSquare(2),
    kernels.HistogramIntersection(),
]


def assert_same_row(kernel, X):
    landmarks = examples.for_kernel(kernel, X)
    twin = kernel_rows.quick_row(kernel, landmarks[0], landmarks)
    assert_same(Vector(twin).entries, Vector([kernel(X[0], l) for l in X]).entries)


def test_every_kernel_with_a_twin_is_tried():
    tried = {f"ngml.kernels.{type(kernel).__name__}" for kernel in [*NUMERIC, kernels.String()]}
    assert tried == set(kernel_rows.TWINS)


@pytest.mark.parametrize("kernel", NUMERIC, ids=repr)
@given(kinds.flatmap(lambda kind: tables(4, 3, kind.map(abs))))
def test_kernel_rows(kernel, X):
    assert_same_row(kernel, X)


@given(sizes, st.lists(st.text("ab", max_size=9), min_size=1, max_size=4))
def test_string_rows(length, texts):
    assert_same_row(kernels.String(length), texts)


def test_a_subclass_keeps_its_own_formula_among_many_landmarks():
    class Doubled(kernels.Gaussian):
        def __call__(self, x, l):
            return 2 * super().__call__(x, l)

    assert svm.landmark_features(0, [0] * 300, Doubled()) == [1, *[2] * 300]


@given(tables(5, 2, floats), st.lists(floats, min_size=2, max_size=2), sizes)
def test_the_solvers_cost_is_the_svms(X, slopes, C):
    y, slopes = [0, 1, 1, 0, 1], Vector(slopes)
    scores, size = (Matrix(X) @ slopes).tolist(), slopes.dot(slopes)
    solution = duality.assess([], scores, duality.signs(y), C, size, bound=0)
    assert solution.cost == pytest.approx(svm.cost([solution.intercept, *slopes], X, y, C=C))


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
    mu = arithmetic.mean(values)
    assert mu == pytest.approx(statistics.mean(values))
    assert arithmetic.standard_deviation(values, mu) == pytest.approx(statistics.pstdev(values))


@pytest.mark.parametrize("seed", range(12))
def test_refinement_gives_the_exact_theta_rounded_once(seed):
    generator = random.Random(seed)
    units = [(10 ** generator.uniform(-6, 6), generator.choice([0, 1, 1e4])) for _ in range(4)]
    X = [[unit * (offset + generator.gauss(0, 1)) for unit, offset in units] for _ in range(120)]
    y = [x[0] + generator.gauss(0, 1) for x in X]
    lam, intercept = generator.choice([0.0, 0.5]), seed % 3 > 0
    columns = [[1.0] * 120] * intercept + list(zip(*X))
    exact = regression.normal_equation(
        [list(map(Fraction, x)) for x in X],
        map(Fraction, y),
        lam=Fraction(lam),
        intercept=intercept,
    )
    assert refinement.refined(columns, y, lam, intercept) == list(map(float, exact))


@pytest.mark.parametrize("last", [0, 1, 2, -1, Fraction(1), Fraction(1, 2)])
def test_a_table_of_zeros_and_ones_becomes_the_same_floats(last):
    rows = checks.float_table([[0, 1], [1, last]]).rows
    assert repr(rows) == repr(((0.0, 1.0), (1.0, float(last))))


def test_rows_of_bits_are_dot_products():
    X = [tuple(float(i % k == 0) for k in range(2, 70)) for i in range(1, 13)]
    row, _ = linear_svm._dot_products(X)
    assert [list(row(i)) for i in range(12)] == kernels.gram(kernels.Linear(), X)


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
    assert products.cross_products(columns, weights) == XT @ WX
