"""Change a line of the lesson, and the result follows, or a warning says why it cannot.

Each test edits the source of one function, as a learner would in an editor.
"""

import math
import random
import re
from fractions import Fraction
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
    check,
    data,
    explain,
    features,
    kernels,
    logistic,
    optimize,
    plot,
    practice,
    regression,
    svm,
)
from ngml.kernels import Gaussian, Linear, Polynomial
from ngml.linalg import matrix
from ngml.models import svm_training
from ngml.optimize.normal_equation import penalty_matrix
from ngml.svm import dual, hinge

TABLE = [0, 1, 2, 3], [4, 7, 7, 8]
SIX = [[1, 1], [1, 3], [3, 1], [4, 4], [4, 6], [6, 5]], [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize(
    "model", [LinearSVM(), LandmarkSVM(), KernelSVM(), KernelSVM(method="smo")], ids=repr
)
def test_an_smo_that_makes_no_move_learns_nothing(monkeypatch, model):
    monkeypatch.setattr(svm_training, "smo", lambda *given: islice(dual.smo(*given), 1))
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
    edit(Gaussian.similarities, "exp(-d", "exp(d")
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
    with pytest.warns(ConvergenceWarning, match="not the minimum"):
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
    with pytest.warns(ConvergenceWarning, match="not the minimum"):
        assert not any(LinearRegression().fit(table.X, table.y).theta_)


SQUARES = "sum([error * error for error in errors])"
OUTLIER = [0, 1, 2, 3, 4], [1, 2, 30, 4, 5]  # y = 1 + x, but for one example


def test_absolute_error_ignores_an_outlier(edit):
    edit(regression.cost, SQUARES, "2 * sum(map(abs, errors))")
    with pytest.warns(NgmlWarning, match='not the minimum.*method="descent"'):
        LinearRegression().fit(*OUTLIER)
    with pytest.raises(DivergenceError, match="gradient is the derivative of cost"):
        LinearRegression("descent").fit(*OUTLIER)
    with pytest.warns(NgmlWarning, match="not the minimum"):
        LinearRegression("descent").fit(*TABLE)
    edit(
        regression.gradient,
        "    derivatives = ",
        "    errors = [(e > 0) - (e < 0) for e in errors]\n    derivatives = ",
    )
    with pytest.warns(ConvergenceWarning, match=r"kinks, let α fall.*0\.998\*\*k"):
        LinearRegression("descent", max_steps=500).fit(*OUTLIER)
    model = LinearRegression("descent", alpha=lambda k: 0.998**k, tolerance=0).fit(*OUTLIER)
    assert model.theta_.is_close([1, 1], 1e-6)


def test_descent_proves_the_minimum_of_an_edited_smooth_cost(edit):
    # Twice the weight on the last example is the same as having it twice.
    expected = regression.normal_equation([*TABLE[0], 3], [*TABLE[1], 8])
    edit(regression.cost, SQUARES, SQUARES + " + errors[3] ** 2")
    edit(regression.gradient, "    derivatives = ", "    errors[3] *= 2\n    derivatives = ")
    assert LinearRegression("descent").fit(*TABLE).theta_.is_close(expected, 1e-6)


def test_momentum_reaches_every_descent(edit):
    models = [LinearRegression("descent", alpha=0.02), LogisticRegression("descent", lam=1)]
    tables = [TABLE, ([1, 2, 3, 4], [0, 0, 1, 1])]
    before = [(len(m.fit(*table).history_), m.theta_) for m, table in zip(models, tables)]
    hinge_path = LinearSVM(method="descent").fit(*SIX).history_
    edit(
        optimize.descend,
        "theta = theta - alpha(k) * gradient(theta)",
        "g = gradient(theta); v = g + 0.5 * v if k else g; theta -= alpha(k) * v",
    )
    for model, table, (steps, theta) in zip(models, tables, before):
        assert len(model.fit(*table).history_) < 0.6 * steps
        assert model.theta_.is_close(theta, 1e-6)
    assert LinearSVM(method="descent").fit(*SIX).history_[2] != hinge_path[2]


def test_a_squared_hinge_is_followed_by_descent_alone(edit):
    edit(hinge.cost1, "return max(0, 1 - z)", "return max(0, 1 - z) ** 2")
    edit(hinge.cost0, "return max(0, 1 + z)", "return max(0, 1 + z) ** 2")
    for method in "smo", "fast":
        with pytest.warns(ConvergenceWarning, match="not the minimum") as caught:
            assert LinearSVM(method=method).fit([-1, 1], [0, 1]).gap_ == 1
        assert len(caught) == 1
    with pytest.warns(ConvergenceWarning, match="not the minimum.*LandmarkSVM"):
        KernelSVM().fit([-1, 1], [0, 1])
    edit(hinge.gradient, "hinge_slope(z, y_i)", "2 * hinge_slope(z, y_i) * (1 - abs(z))")
    model = LinearSVM(method="descent").fit([-1, 1], [0, 1])
    assert model.theta_.is_close([0, 0.8], 1e-6)  # the minimum of 2·(1 − θ)² + θ²/2


def test_the_logistic_cost_has_no_sigmoid_of_its_own(edit):
    edit(logistic.sigmoid, "z = checks.score(z)", "z = 2 * checks.score(z)")
    assert logistic.cost([0, 1], [1], [1]) == pytest.approx(math.log1p(math.exp(-2)))
    assert logistic.cost([0, 1], [1], [0]) == pytest.approx(math.log1p(math.exp(2)))


def test_newtons_method_says_when_only_the_cost_has_changed(edit):
    edit(regression.penalty, "lam * theta_j * theta_j", "lam * abs(theta_j)")
    with pytest.warns(ConvergenceWarning, match="not the minimum") as caught:
        LogisticRegression(lam=1).fit([1, 2, 3, 4], [0, 0, 1, 1])
    assert len(caught) == 1


def test_an_edited_hypothesis_predicts(edit):
    edit(hinge.hypothesis, ">= 0 else 0", ">= 9 else 0")
    assert LinearSVM().fit(*SIX).predict(SIX[0]) == [0] * 6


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
            "sum(errors), m",
            "sum(errors), 1",
            lambda: explain.descent([2, 2], *TABLE, alpha=0.01),
        ),
        (
            optimize.descend,
            "alpha(k) *",
            "2 * alpha(k) *",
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
            "-y * log(h)",
            "-2 * y * log(h)",
            lambda: explain.logistic_cost([-2, 1], *SIGNED),
        ),
        (
            logistic.gradient,
            "hypothesis(theta, x) - y_i",
            "y_i - hypothesis(theta, x)",
            lambda: explain.logistic_gradient([-2, 1], *SIGNED),
        ),
        (hinge.cost1, "1 - z)\n", "2 - z)\n", lambda: explain.svm_cost([-3, 1], *SIGNED, C=10)),
        (hinge.projection, "x) / length", "x)", lambda: explain.margin([-5, 2], *SIGNED)),
        (Gaussian.similarities, "2.0 *", "1.0 *", lambda: explain.landmark_prediction(*NEAR)),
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
    edit(regression.cost, SQUARES, "sum(map(abs, errors))")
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
    for gradient in regression.gradient, logistic.gradient:
        edit(gradient, "sum(errors)", "sum(errors) + lam * theta[0]")
    edit(penalty_matrix, "rows[0][0] = 0", "rows[0][0] = 1")
    theta = LogisticRegression(method, lam=1).fit(*MIXED).theta_
    assert theta.tolist() == pytest.approx([-0.585, 0.287], abs=1e-3)  # scikit-learn's, on [1 x]


@pytest.mark.parametrize(("method", "copies"), [("descent", 1), ("normal", 1), ("normal", 10_000)])
def test_a_penalised_intercept_reaches_linear_regression(edit, method, copies):
    edit(regression.penalty, "in theta[1:]]", "in theta]")
    for gradient in regression.gradient, logistic.gradient:
        edit(gradient, "sum(errors)", "sum(errors) + lam * theta[0]")
    edit(penalty_matrix, "rows[0][0] = 0", "rows[0][0] = 1")
    x, y = (column * copies for column in TABLE)
    theta = LinearRegression(method, lam=copies).fit(x, y).theta_
    assert theta.tolist() == pytest.approx([40 / 13, 23 / 13])  # [5 6; 6 15] θ = (26, 45)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("sum(losses)", "sum(losses) / len(y)"),
        ("theta[1:].dot(theta[1:])", "8 * sum(map(abs, theta[1:]))"),
    ],
)
@pytest.mark.parametrize("SVM", [LinearSVM, KernelSVM, LandmarkSVM])
def test_a_change_that_moves_the_svms_minimum_is_noticed(edit, SVM, old, new):
    edit(hinge.cost, old, new)
    with pytest.warns(ConvergenceWarning, match="not the minimum"):
        assert SVM().fit(*MIXED).gap_ == 1


@pytest.mark.parametrize("Model", [LinearRegression, LogisticRegression, LinearSVM])
@pytest.mark.parametrize("scaling", ["x_j / s", "x_j - mu"])
def test_an_edited_scaling_leaves_theta_behind_and_says_so(edit, Model, scaling):
    edit(features.Scaler.transform, "(x_j - mu) / s", scaling)
    with pytest.warns(NgmlWarning, match=r"theta_ does not give.*in_original_units"):
        Model(scale=True).fit(*MIXED)


@pytest.mark.parametrize("z", [2, 0, 1, -2, 50, -800])
@pytest.mark.parametrize("y", [0, 1])
def test_a_hypothesis_that_forgets_its_sigmoid_is_an_error(edit, z, y):
    edit(logistic.hypothesis, "sigmoid(score(theta, x))", "score(theta, x)")
    with pytest.raises(NgmlError, match=r"probability.*sigmoid"):
        logistic.cost([0, 1], [z], [y])


def test_the_log_loss_follows_an_edited_hypothesis_at_large_scores_too(edit):
    edit(logistic.hypothesis, "score(theta, x)", "-score(theta, x)")
    assert logistic.cost([0, 1], [20], [1]) == pytest.approx(20)  # −log g(−20)
    assert logistic.gradient([0, 1], [20], [1]).is_close([-1, -20], 1e-8)


def test_a_sum_of_products_of_unequal_length_is_an_error_on_every_python(edit):
    edit(logistic.score, "theta[0] + sumprod(theta[1:], x)", "sumprod(theta, x)")
    with pytest.raises(ValueError, match="same length"):
        logistic.hypothesis([0, 1], 2)


def test_a_spread_without_its_squares_is_not_put_right(edit):
    edit(features.spread, "d * d", "d")
    assert features.spread([1, 9]) == 0  # −4 + 4


def test_a_sigmoid_with_the_wrong_sign_is_wrong_at_any_score(edit):
    edit(logistic.sigmoid, "1 + exp(-z)", "1 + exp(z)")
    assert logistic.sigmoid(-800) == 1


@pytest.mark.parametrize("method", ["smo", "fast"])
def test_a_kernel_svm_predicts_by_the_lesson_whatever_trained_it(edit, method):
    model = KernelSVM(kernel=Linear(), method=method).fit([1, 3], [0, 1])  # z = x − 2
    edit(hinge.hypothesis, ">= 0 else 0", ">= 1 else 0")
    assert model.predict([2.5, 3.5]) == [0, 1]


def test_the_cost_uses_the_hypothesis(edit):
    edit(regression.hypothesis, "finite(h)", "finite(h * h)")
    assert regression.cost([2, 2], *TABLE) == Fraction(2029, 4)  # (0² + 9² + 29² + 56²) / 8


def test_the_logistic_cost_and_gradient_use_the_hypothesis(edit):
    edit(logistic.hypothesis, "sigmoid(score(theta, x))", "0.25")
    assert logistic.cost([0, 0], [2], [1]) == pytest.approx(math.log(4))
    assert logistic.gradient([0, 0], [2], [1]) == [-0.75, -1.5]


def test_a_constant_factor_does_not_move_the_minimum(edit):
    edit(regression.cost, "2 * m", "m")
    edit(logistic.cost, "return finite", "return 2 * finite")
    edit(hinge.cost, "return finite", "return 2 * finite")
    for method in "normal", "descent":
        assert LinearRegression(method).fit(*TABLE).theta_.is_close([4.7, 1.2], 1e-6)
    odds = LogisticRegression().fit([0, 0, 0, 1, 1], [0, 0, 1, 0, 1])  # 1:2, and then 1:1
    assert odds.theta_.is_close([-math.log(2), math.log(2)])
    assert LinearSVM(1000).fit(*SIX).theta_.is_close([-3, 0.5, 0.5])


def test_a_consistent_edit_converges_in_silence(edit):
    edit(regression.hypothesis, "finite(h)", "2.718281828459045**h")
    model = LinearRegression("descent", alpha=0.005)
    with pytest.warns(ConvergenceWarning, match="change the gradient") as caught:
        model.fit(*TABLE)
    assert len(caught) == 1
    slopes = "errors = [e * hypothesis(theta, x) for e, x in zip(errors, X)]"
    edit(regression.gradient, "    derivatives = ", f"    {slopes}\n    derivatives = ")
    assert model.fit(*TABLE).theta_.is_close([1.5938648, 0.1736472], 1e-6)  # SciPy's curve_fit


def test_a_model_says_which_method_ran():
    X = [[i % 7, i % 11, i % 13] for i in range(6000)]
    y = [i % 5 for i in range(6000)]
    assert LinearRegression().fit(X, y).method_ == "fast"
    assert LinearRegression().fit(X[:4000], y[:4000]).method_ == "normal"
    assert LinearRegression("descent").fit(*TABLE).method_ == "descent"
    assert [KernelSVM().fit(*data.moons(m)).method_ for m in (100, 101)] == ["smo", "fast"]


@pytest.mark.parametrize("seed", range(60))
def test_an_unedited_fit_raises_no_false_alarm(seed):
    dice = random.Random(seed)
    m, n, noise = dice.choice([8, 30, 500]), dice.randint(1, 3), dice.choice([0, 1e-9, 1])
    units = [(dice.choice([0, 10, 1e6]), 10 ** dice.randint(0, 4)) for _ in range(n)]
    Z = [[dice.gauss(0, 1) for _ in range(n)] for _ in range(m)]
    X = [[offset + unit * z for (offset, unit), z in zip(units, row)] for row in Z]
    y = [3 * z[0] + dice.gauss(0, noise) for z in Z]
    assert LinearRegression().fit(X, y).score(X, y) > 0.5  # Here a warning is an error.
    classes = [0, 1, *(int(y_i > 0) for y_i in y[2:])]
    assert LogisticRegression(lam=1).fit(X, classes).cost_ < math.log(2)
    assert LinearSVM(scale=True).fit(X, classes).gap_ < 1e-4


def test_the_figure_of_the_gaussian_follows_an_edit(edit):
    edit(Gaussian.similarities, "d * d", "d")
    svg = plot.gaussian([0.5, 1, 2]).svg
    for sigma, expected in ("0.5", 0.018), ("1", 0.368), ("2", 0.779):
        line = re.search(f'<desc>σ = {sigma}</desc><path d="M([^"]*)"', svg)[1]
        points = [tuple(map(float, point.split(","))) for point in line.split()]
        _, height = min(points, key=lambda point: abs(point[0] - (84 + 528 * 8 / 12)))  # x = 2
        assert (400 - height) / 360 * 1.08 - 0.03 == pytest.approx(expected, abs=1e-3)


def test_the_curve_of_the_cost_marks_the_minimum_of_an_edited_one(edit):
    edit(regression.cost, SQUARES, "sum(map(abs, errors))")
    assert "minimum, θ₁ = 1, J = 1.125" in plot.cost_curve([1, 2, 3, 1], [1, 2, 3, 10]).svg


def test_a_classifiers_boundary_ignores_an_edit_to_regression(edit):
    before = plot.boundary([-3, 0.5, 0.5], *SIX).svg
    edit(regression.hypothesis, "finite(h)", "h * h")
    assert plot.boundary([-3, 0.5, 0.5], *SIX).svg == before


def test_an_edited_checkout_marks_nothing_and_says_why(edit):
    edit(regression.cost, "2 * m", "m")
    for factor in 1, 2:  # the right cost, and the one that matches the edit
        verdict = check.exercise("regression.cost", lambda theta, X, y, k=factor: k)
        assert (verdict.ok, verdict.status) == (False, "not marked")
        assert "edited" in verdict.message
    with pytest.raises(NgmlError, match="edited"):
        practice.problem("cost", 1)
