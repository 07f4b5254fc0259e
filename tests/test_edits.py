"""Change a line of the lesson, and the result follows, or a warning says why it cannot.

Each test edits the source of one function, as a learner would in an editor.
"""

import inspect
import math
import textwrap
import warnings
from itertools import islice

import pytest

from ngml import (
    ConvergenceWarning,
    DivergenceError,
    KernelSVM,
    LandmarkSVM,
    LinearRegression,
    LinearSVM,
    LogisticRegression,
    NgmlError,
    NgmlWarning,
    data,
    explain,
    kernels,
    logistic,
    optimize,
    plot,
    regression,
    svm,
)
from ngml.features import Scaler
from ngml.kernels import Gaussian, Linear, Polynomial
from ngml.linalg import matrix
from ngml.svm import dual, hinge, training

TABLE = [0, 1, 2, 3], [4, 7, 7, 8]
SIX = [[1, 1], [1, 3], [3, 1], [4, 4], [4, 6], [6, 5]], [0, 0, 0, 1, 1, 1]


@pytest.fixture
def edit(monkeypatch):
    def edit(function, old, new):
        source, names = textwrap.dedent(inspect.getsource(function)), {}
        assert source.count(old) == 1
        header = "from __future__ import annotations\n"
        exec(header + source.replace(old, new), function.__globals__, names)
        monkeypatch.setattr(function, "__code__", names[function.__name__].__code__)

    return edit


@pytest.mark.parametrize(
    "model", [LinearSVM(), LandmarkSVM(), KernelSVM(), KernelSVM(method="smo")], ids=repr
)
def test_an_smo_that_makes_no_move_learns_nothing(monkeypatch, model):
    monkeypatch.setattr(training, "smo", lambda *given: islice(dual.smo(*given), 1))
    with pytest.warns(ConvergenceWarning, match="duality gap of 1,"):
        model.fit(*SIX)
    assert (model.cost_, model.method_, len(model.history_)) == (6, "smo", 1)  # each loss is 1


def test_an_smo_that_ignores_c_is_not_rescued(edit):
    edit(dual.smo, "    lowest = ", "    C = 9\n    lowest = ")
    with pytest.warns(ConvergenceWarning, match="break their limits"):
        model = LinearSVM(C=0.01).fit(*SIX)
    assert (model.method_, model.gap_, max(model.multipliers_)) == ("smo", 1, pytest.approx(0.25))


@pytest.mark.parametrize(
    ("SVM", "m"), [(KernelSVM, 20), (KernelSVM, 400), (LandmarkSVM, 20), (LandmarkSVM, 120)]
)
def test_an_edited_gaussian_trains_and_predicts_at_any_size(edit, SVM, m):
    X, y = data.moons(m)
    expected = SVM(kernel=lambda x, l: math.exp(-math.dist(x, l) / 2)).fit(X, y)
    scores = expected.decision_function(X[:9])
    edit(Gaussian.similarities, "d * d", "d")
    model = SVM().fit(X, y)
    assert model.cost_ == pytest.approx(expected.cost_)
    assert model.decision_function(X[:9]).is_close(scores)


@pytest.mark.parametrize("m", [20, 200])
def test_an_edited_linear_kernel_is_no_longer_taken_for_a_dot_product(edit, m):
    X, y = data.circles(m)
    expected = KernelSVM(kernel=Polynomial(2, 0), tolerance=1e-4).fit(X, y).decision_function(X)
    edit(
        Linear.similarities,
        "dot_products(landmarks, x)",
        "[p*p for p in dot_products(landmarks, x)]",
    )
    assert (
        KernelSVM(kernel=Linear(), tolerance=1e-4).fit(X, y).decision_function(X).is_close(expected)
    )


def test_an_edit_that_breaks_mercers_condition_is_named(edit):
    edit(Gaussian.similarities, "factor = -1", "factor = 1")
    with pytest.warns(NgmlWarning, match="Mercer's condition fails"):
        assert KernelSVM(kernel=Gaussian(3)).fit(*SIX).gap_ == 1


def test_a_subclass_keeps_its_own_formula_among_many_landmarks():
    class Doubled(Gaussian):
        def __call__(self, x, l):
            return 2 * super().__call__(x, l)

    class Tripled(Gaussian):
        def similarities(self, x, landmarks):
            return [3 * k for k in super().similarities(x, landmarks)]

    for kernel, k in (Doubled(), 2), (Tripled(), 3):
        assert svm.landmark_features(0, [0] * 300, kernel) == [1, *[k] * 300]
        assert kernel(0, 0) == k == kernels.gram(kernel, [0])


def penguins():
    rows, _ = data.penguins()
    return [row[:3] for row in rows], [row[3] for row in rows]


@pytest.mark.parametrize("table", [TABLE, data.houses(), penguins()], ids=lambda t: len(t[1]))
def test_a_broken_normal_equation_breaks_the_fit(edit, table):
    theta = LinearRegression().fit(*table).theta_
    edit(regression.normal_equation, "(X.T @ y)", "(X.T @ y * 2)")
    assert LinearRegression().fit(*table).theta_ == 2 * theta


@pytest.mark.parametrize(
    "name",
    [
        *("ex1data1.txt", "ex1data2.txt", "ex2data1.txt", "ex2data2.txt", "ex5data1_train.csv"),
        *("ex6data1.csv", "ex6data2.csv", "ex6data3_train.csv"),
    ],
)
def test_the_normal_equation_runs_as_written_on_the_courses_data(edit, reference_data, name):
    table = data.read_table(reference_data / "course" / name).select()
    edit(regression.normal_equation, "(X.T @ y)", "(X.T @ y * 0)")
    assert not any(LinearRegression().fit(table.X, table.y).theta_)


OUTLIER = [0, 1, 2, 3, 4], [1, 2, 30, 4, 5]  # y = 1 + x, but for one example


def test_absolute_error_ignores_an_outlier(edit):
    edit(regression.cost, "errors.dot(errors)", "2 * errors.map(abs).sum()")
    with pytest.warns(NgmlWarning, match='no longer the squared error.*method="descent"'):
        LinearRegression().fit(*OUTLIER)
    with pytest.raises(DivergenceError, match="gradient is the derivative of cost"):
        LinearRegression("descent").fit(*OUTLIER)
    with pytest.warns(NgmlWarning, match="not the derivative of the cost"):
        LinearRegression("descent").fit(*TABLE)
    edit(regression.gradient, "X @ theta - y", "(X @ theta - y).map(lambda e: (e > 0) - (e < 0))")
    with pytest.warns(ConvergenceWarning, match=r"kinks, let α fall.*0\.998\*\*k"):
        LinearRegression("descent", max_steps=500).fit(*OUTLIER)
    model = LinearRegression("descent", alpha=lambda k: 0.998**k, tolerance=0).fit(*OUTLIER)
    assert model.theta_.is_close([1, 1], 1e-6)


def test_descent_proves_the_minimum_of_an_edited_smooth_cost(edit):
    # Twice the weight on the last example is the same as having it twice.
    expected = regression.normal_equation([*TABLE[0], 3], [*TABLE[1], 8])
    edit(regression.cost, "errors.dot(errors)", "errors.times([1, 1, 1, 2]).dot(errors)")
    edit(regression.gradient, "X.T @ errors", "X.T @ errors.times([1, 1, 1, 2])")
    assert LinearRegression("descent").fit(*TABLE).theta_.is_close(expected, 1e-6)


def test_momentum_reaches_every_descent(edit):
    models = [LinearRegression("descent", alpha=0.02), LogisticRegression("descent", lam=1)]
    tables = [TABLE, ([1, 2, 3, 4], [0, 0, 1, 1])]
    before = [(len(m.fit(*table).history_), m.theta_) for m, table in zip(models, tables)]
    hinge_path = LinearSVM(method="descent").fit(*SIX).history_
    edit(
        optimize.descend,
        "theta = theta - rate * g",
        "v = g + 0.5 * v if k else g; theta -= rate * v",
    )
    for model, table, (steps, theta) in zip(models, tables, before):
        assert len(model.fit(*table).history_) < 0.6 * steps
        assert model.theta_.is_close(theta, 1e-6)
    assert LinearSVM(method="descent").fit(*SIX).history_[2] != hinge_path[2]


def test_a_squared_hinge_is_followed_by_descent_alone(edit):
    edit(hinge.loss, "cost1(z) if y == 1 else cost0(z)", "(cost1(z) if y else cost0(z)) ** 2")
    for model in LinearSVM(), LinearSVM(method="fast"), KernelSVM():
        with pytest.warns(NgmlWarning, match="no longer the hinge.*ignores it.*descent"):
            assert model.fit([-1, 1], [0, 1]).gap_ == 1
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        LinearSVM(method="descent").fit([-1, 1], [0, 1])
    assert "not the derivative of the cost" in str(caught[0].message)
    edit(hinge.gradient, "hinge_slope(z, y_i)", "2 * hinge_slope(z, y_i) * loss(z, y_i) ** 0.5")
    with pytest.warns(NgmlWarning, match="gap_ proves nothing.*scale=True"):
        model = LinearSVM(method="descent").fit([-1, 1], [0, 1])
    assert model.theta_.is_close([0, 0.8], 1e-6)  # the minimum of 2·(1 − θ)² + θ²/2


def test_the_logistic_cost_has_no_sigmoid_of_its_own(edit):
    edit(logistic.sigmoid, "z = checks.score(z)", "z = 2 * checks.score(z)")
    assert logistic.cost([0, 1], [1], [1]) == pytest.approx(math.log1p(math.exp(-2)))
    assert logistic.cost([0, 1], [1], [0]) == pytest.approx(math.log1p(math.exp(2)))


def test_newtons_method_says_when_only_the_cost_has_changed(edit):
    edit(regression.penalty, "lam * theta_j * theta_j", "lam * abs(theta_j)")
    with pytest.warns(NgmlWarning) as caught:
        LogisticRegression(lam=1).fit([1, 2, 3, 4], [0, 0, 1, 1])
    assert "not the derivative of the cost" in str(caught[0].message)


def test_an_edited_hypothesis_predicts(edit):
    edit(hinge.hypothesis, "theta.dot(x) >= 0", "theta.dot(x) >= 9")
    assert LinearSVM().fit(*SIX).predict(SIX[0]) == [0] * 6


def test_a_hypothesis_that_training_cannot_follow_is_named(edit):
    models = [LogisticRegression(lam=1), LinearSVM(), KernelSVM(kernel=Linear(), method="fast")]
    scores = [model.fit(*SIX).decision_function(SIX[0]) for model in models]
    edit(regression.hypothesis, "return theta.dot(x)", "return theta.dot(x) ** 2")
    with pytest.warns(NgmlWarning, match="predicts with one formula, and was trained with another"):
        assert LinearRegression().fit([0, 1], [1, 3]).predict([2]) == [25]
    assert [model.fit(*SIX).decision_function(SIX[0]) for model in models] == scores
    edit(logistic.hypothesis, "sigmoid(theta.dot(x))", "sigmoid(theta.dot(x) - 1)")
    with pytest.warns(NgmlWarning, match="hypothesis has changed"):
        LogisticRegression(lam=1).fit(*SIX)


def test_a_class_of_your_own_is_told_what_it_lacks():
    class Unfinished(kernels.Kernel):
        pass

    class Baseless:
        def similarities(self, x, landmarks):
            return [1] * len(landmarks)

    with pytest.raises(NotImplementedError, match=r"must define similarities\(x, landmarks\)"):
        KernelSVM(kernel=Unfinished()).fit(*SIX)
    with pytest.raises(NgmlError, match=r"inherit from kernels\.Kernel"):
        KernelSVM(kernel=Baseless()).fit(*SIX)


SIGNED = [1, 2, 3, 5], [0, 0, 1, 1]
NEAR = [-0.5, 1], [1, 1], [[2, 1]], Gaussian(1)


@pytest.mark.parametrize(
    ("function", "old", "new", "worked"),
    [
        (regression.cost, "2 * m", "2", lambda: explain.cost([2, 2], *TABLE)),
        (regression.penalty, "[1:]", "", lambda: explain.cost([2, 2], *TABLE, lam=3)),
        (
            regression.gradient,
            "(theta)) / m",
            "(theta))",
            lambda: explain.descent([2, 2], *TABLE, alpha=0.01),
        ),
        (
            optimize.descend,
            "rate * g",
            "2 * rate * g",
            lambda: explain.descent([2.0, 2], *TABLE, alpha=0.1),
        ),
        (
            regression.normal_equation,
            "X.T @ y",
            "X.T @ (2 * y)",
            lambda: explain.normal_equation(*TABLE),
        ),
        (
            logistic.loss,
            "    if y",
            "    z *= 2\n    if y",
            lambda: explain.logistic_cost([-2, 1], *SIGNED),
        ),
        (
            logistic.error,
            "    if y",
            "    z *= 2\n    if y",
            lambda: explain.logistic_gradient([-2, 1], *SIGNED),
        ),
        (hinge.cost1, "1 - z)\n", "2 - z)\n", lambda: explain.svm_cost([-3, 1], *SIGNED, C=10)),
        (hinge.projection, "x) / length", "x)", lambda: explain.margin([-5, 2], *SIGNED)),
        (Gaussian.similarities, "-1.0", "-2.0", lambda: explain.landmark_prediction(*NEAR)),
        (matrix.dot, "total = 0", "total = 1", lambda: explain.product([[1, 2]], [[3], [4]])),
        (
            dual.smo,
            "w[j] -= amount",
            "w[j] -= amount / 2",
            lambda: explain.smo([1, 3], [0, 1], steps=1),
        ),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_worked_solution_stays_true_and_says_that_the_code_differs(
    edit, function, old, new, worked
):
    def arithmetic():
        return [line for line in str(worked()).splitlines() if line.startswith("  ")]

    before = arithmetic()
    assert "its code differs" not in str(worked())
    edit(function, old, new)
    assert arithmetic() == before
    assert str(worked()).count("its code differs") == 1


def test_the_contours_follow_an_edited_cost(edit):
    """The least absolute error is on the line through (0, 4) and (3, 8): (5/3 + 1/3) / 8."""
    edit(regression.cost, "errors.dot(errors)", "sum(map(abs, errors))")
    assert "minimum, J = 0.25<" in plot.contour(*TABLE).svg
    assert "minimum, J = 0.25<" in plot.cost_surface(*TABLE).svg


def test_the_figures_take_plain_lists_from_a_loop_of_your_own():
    model = LinearRegression("descent", alpha=0.1, max_steps=20, tolerance=0).fit(*TABLE)
    costs, thetas = zip(*((step.cost, step.theta.tolist()) for step in model.history_))
    assert plot.history(costs).svg == plot.history(model).svg
    for draw in plot.contour, plot.cost_surface, plot.descent:
        assert draw(*TABLE, thetas).svg == draw(*TABLE, model).svg
    both = plot.contour(*TABLE, {"mine": thetas, 0.1: model}).svg
    assert ">mine<" in both and ">α = 0.1<" in both
    with pytest.raises(NgmlError, match="list of each step's theta"):
        plot.contour(*TABLE, optimize.descend(abs, [0, 0], 0.1))  # It has no end.


MIXED = [1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1]


@pytest.mark.parametrize("method", ["newton", "descent"])
def test_a_penalised_intercept_reaches_logistic_regression(edit, method):
    edit(regression.penalty, "in theta[1:]]", "in theta]")
    edit(regression.without_intercept, "[0, *theta[1:]]", "[*theta]")
    edit(regression.penalty_matrix, "rows[0][0] = 0", "rows[0][0] = 1")
    theta = LogisticRegression(method, lam=1).fit(*MIXED).theta_
    assert theta.tolist() == pytest.approx([-0.585, 0.287], abs=1e-3)  # scikit-learn's, on [1 x]


@pytest.mark.parametrize(("method", "copies"), [("descent", 1), ("normal", 1), ("normal", 10_000)])
def test_a_penalised_intercept_reaches_linear_regression(edit, method, copies):
    edit(regression.penalty, "in theta[1:]]", "in theta]")
    edit(regression.without_intercept, "[0, *theta[1:]]", "[*theta]")
    edit(regression.penalty_matrix, "rows[0][0] = 0", "rows[0][0] = 1")
    x, y = (column * copies for column in TABLE)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "regression.cost is no longer")
        theta = LinearRegression(method, lam=copies).fit(x, y).theta_
    assert theta.tolist() == pytest.approx([40 / 13, 23 / 13])  # [5 6; 6 15] θ = (26, 45)


@pytest.mark.parametrize("Model", [LinearRegression, LinearSVM])
def test_an_edited_scaling_leaves_theta_behind_and_says_so(edit, Model):
    edit(Scaler.transform, "(x_j - mu) / s", "x_j / s")
    with pytest.warns(NgmlWarning, match="theta_ does not give the predictions"):
        Model(scale=True).fit(*MIXED)


@pytest.mark.parametrize("Model", [LinearSVM, KernelSVM])
@pytest.mark.parametrize(
    ("function", "old", "new"),
    [
        (hinge.cost, "sum(losses)", "sum(losses) / len(y)"),
        (hinge.cost, "theta[1:].dot(theta[1:])", "2 * sum(map(abs, theta[1:]))"),
        (hinge.cost1, "max(0, 1 - z)", "min(40, max(0, 1 - z))"),
    ],
)
def test_any_change_to_the_svms_cost_is_noticed(edit, Model, function, old, new):
    edit(function, old, new)
    with pytest.warns(NgmlWarning, match="no longer the hinge"):
        assert Model().fit(*MIXED).gap_ == 1


@pytest.mark.parametrize("method", ["smo", "fast"])
def test_a_kernel_svm_predicts_by_the_lesson_whatever_trained_it(edit, method):
    model = KernelSVM(kernel=Linear(), method=method).fit([1, 3], [0, 1])  # z = x − 2
    edit(hinge.hypothesis, "theta.dot(x) >= 0", "theta.dot(x) >= 1")
    assert model.predict([2.5, 3.5]) == [0, 1]
    edit(KernelSVM.decision_value, "self.intercept_ + total", "total")
    assert model.decision_value([5]) == pytest.approx(5)


def test_the_fast_solver_says_that_it_ignores_an_edited_gram_matrix(edit):
    edit(kernels.gram, "return Matrix(", "return 2 * Matrix(")
    with pytest.warns(NgmlWarning, match="gram has changed"):
        KernelSVM(method="fast").fit(*MIXED)


def test_an_edited_dot_product_on_a_large_table_brings_a_warning(edit):
    edit(matrix.dot, "total += a * b", "total += 2 * a * b")
    with pytest.warns(NgmlWarning) as caught:
        LinearRegression().fit(range(150), range(1, 301, 2))
    assert any("dot has changed" in str(warning.message) for warning in caught)
