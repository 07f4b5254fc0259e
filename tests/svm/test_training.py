"""The plain ways to train an SVM, and its exact optimum. The answers were worked by hand."""

import inspect
import random
import sys
from contextlib import nullcontext
from fractions import Fraction as F
from itertools import islice, pairwise
from math import tanh

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ngml import (
    ConvergenceWarning,
    DataError,
    KernelSVM,
    LandmarkSVM,
    LinearSVM,
    NgmlError,
    ShapeError,
    Vector,
    data,
    explain,
    svm,
)
from ngml.kernels import Gaussian, Linear, Polynomial, String, gram
from ngml.models import svm_training
from ngml.svm import dual

SIX = [[1, 1], [1, 3], [3, 1], [4, 4], [4, 6], [6, 5]], [0, 0, 0, 1, 1, 1]
ON_MARGIN = [[-1, -1], [1, 1], [0, 2]], [0, 1, 1]
FIVE = [1, 2, 4, 5, 6], [1, 1, 0, 0, 1]
XOR = [[-1, -1], [-1, 1], [1, -1], [1, 1]], [0, 1, 1, 0]
TEXTBOOK = {  # the problem, C, the kernel, the intercept and the multipliers
    "six points": (SIX, 1000, Linear(), -3, [0, F(1, 8), F(1, 8), F(1, 4), 0, 0]),
    "one idle on the margin": (ON_MARGIN, 1e6, Linear(), 0, [F(1, 4), F(1, 4), 0]),
    "five on a line": (FIVE, 100, Polynomial(2), 9, [0, F(5, 2), 0, F(22, 3), F(29, 6)]),
    "XOR": (XOR, 1, Polynomial(2), 0, [F(1, 8)] * 4),
}
textbook = pytest.mark.parametrize(
    ("problem", "C", "kernel", "b", "multipliers"), TEXTBOOK.values(), ids=TEXTBOOK
)


def twelve_digits(expected):
    return pytest.approx(expected, rel=1e-12, abs=1e-12)


@textbook
def test_exact_textbook_answers(problem, C, kernel, b, multipliers):
    for price in (C, None):
        best = svm.exact(*problem, price, kernel)
        assert (best.intercept, best.multipliers) == (b, multipliers)
        assert best.support == [i for i, a in enumerate(multipliers) if a]
        assert best.cost == sum(multipliers) / 2
        assert not any(isinstance(a, float) for a in [best.intercept, best.cost, *best.multipliers])


@textbook
@pytest.mark.parametrize("method", ["auto", "smo"])
def test_fitted_textbook_answers(problem, C, kernel, b, multipliers, method):
    model = KernelSVM(C, kernel, method=method).fit(*problem)
    assert model.intercept_ == twelve_digits(b)
    assert model.multipliers_.tolist() == twelve_digits(multipliers)
    assert model.support_ == [i for i, a in enumerate(multipliers) if a]
    if method == "smo":
        assert model.history_[-1].cost == pytest.approx(model.cost_, rel=1e-9)


@pytest.mark.parametrize(
    ("problem", "C", "theta"), [(SIX, 1000, [-3, 0.5, 0.5]), (ON_MARGIN, 1e6, [0, 0.5, 0.5])]
)
def test_textbook_thetas(problem, C, theta):
    plain = LinearSVM(C).fit(*problem)
    assert (plain.method_, plain.theta_.tolist()) == ("smo", twelve_digits(theta))
    assert svm.exact(*problem).theta == theta
    assert LinearSVM(C, method="fast").fit(*problem).cost_ == pytest.approx(0.25, rel=1e-8)


# A small grid is full of ties, duplicates and collinear points. A small C leaves none free.
point = st.tuples(st.integers(-2, 2), st.integers(-2, 2))
problems = st.lists(st.tuples(point, st.integers(0, 1)), min_size=2, max_size=9).map(
    lambda table: ([x for x, _ in table], [0, 1, *(y for _, y in table[2:])])
)


@given(problems, st.sampled_from([0.01, 0.5, 1, 5]), st.sampled_from([Linear(), Polynomial(2)]))
@example(([(0, 0), (0, 0)], [0, 1]), 1, Linear())
@example(([(0, 0), (1, 1), (2, 2), (2, 2), (-1, -1)], [0, 1, 0, 1, 1]), 5, Linear())
@example(([(0, 0), (0, 1), (1, 0), (1, 1)], [0, 0, 1, 1]), 5, Linear())
def test_every_method_agrees_with_the_exact_optimum(problem, C, kernel):
    X, y = problem
    best, K = svm.exact(X, y, C, kernel), gram(kernel, X)
    w = [a if label else -a for a, label in zip(best.multipliers, y)]
    assert best.cost == sum(best.multipliers) - (K @ w).dot(w) / F(2)  # the proof
    scores = [z + best.intercept for z in K @ w]
    for method, tolerance in [("auto", 1e-12), ("smo", 1e-12), ("fast", 1e-4)]:
        model = KernelSVM(C, kernel, method=method).fit(X, y)
        assert model.cost_ == pytest.approx(best.cost, rel=tolerance)
        if method != "fast":
            assert model.decision_function(X).tolist() == twelve_digits(scores)
        assert min(model.multipliers_) >= 0 and max(model.multipliers_) <= C


@given(problems, st.sampled_from([0.01, 0.5, 5]))
def test_the_bare_generator_raises_the_bound_to_the_least_cost(problem, C):
    X, labels = problem
    y = Vector([2.0 * label - 1 for label in labels])
    least, steps = svm.exact(X, labels, C).cost, []
    for step in dual.smo(gram(Linear(), X), y, C):
        steps.append(step)
        assert step.bound - 1e-9 <= least <= step.cost + 1e-9
        if step.violation < 1e-12:
            break
    assert all(after.bound >= before.bound - 1e-12 for before, after in pairwise(steps))
    assert steps[-1].cost == pytest.approx(least, rel=1e-9)


@given(problems)
def test_a_hard_margin_exists_just_if_some_boundary_makes_no_mistake(problem):
    nearly_hard = svm.exact(*problem, C=10**6)
    if svm.cost(nearly_hard.theta, *problem, C=1) == nearly_hard.cost:
        assert svm.exact(*problem).theta == nearly_hard.theta
    else:
        with pytest.raises(DataError, match="No boundary separates"):
            svm.exact(*problem)


def test_with_no_free_multiplier_the_intercept_is_the_middle_one():
    best = svm.exact([1, 3], [-1, 1], C=0.25)  # θ₁ = 1/2, and b may be −3/2 to −1/2
    assert (best.theta, best.multipliers, best.cost) == ([-1, 0.5], [0.25, 0.25], F(3, 8))
    assert "Any b from -3/2 to -1/2" in str(explain.support_vectors([1, 3], [0, 1], C=0.25))


def test_decimals_are_taken_as_written():
    assert svm.exact([0.1, 0.3], [0, 1]).theta == [-2, 10]
    assert svm.exact([F(1, 3), 0.5], [0, 1]).theta == [-5, 12]
    assert svm.exact([0, 1], [0, 1], C=0.1).multipliers == [F(1, 10)] * 2
    assert svm.exact([0, 1], [0, 1], kernel=Polynomial(2, 0.1)).cost == F(5, 3)
    assert svm.exact([0, 10**400], [0, 1]).theta == [-1, F(2, 10**400)]


def test_exact_takes_texts_and_a_kernel_of_ones_own():
    assert svm.exact(["aa", "bb"], [0, 1], kernel=String(1)).multipliers == [0.25, 0.25]
    assert svm.exact([1, 3], [0, 1], kernel=lambda x, l: min(x[0], l[0])).cost == 1


def test_exact_at_its_size_limit():
    X, y = data.moons(60, noise=0.3)
    assert svm.exact(X, y, C=10).theta.is_close(LinearSVM(10).fit(X, y).theta_, 1e-6)
    with pytest.raises(ShapeError, match="60 examples at most"):
        svm.exact([*X, [0, 0]], [*y, 0])


def test_exact_on_many_features_proves_its_answer():
    dice = random.Random(0)
    X = [[F(dice.randint(-2000, 2000), 1000) for _ in range(30)] for _ in range(60)]
    y = [int(x[0] + dice.gauss(0, 1) > 0) for x in X]
    best = svm.exact(X, y, C=1)
    w = best.multipliers.times([2 * label - 1 for label in y])
    assert sum(w) == 0 and all(0 <= a <= 1 for a in best.multipliers)
    slopes = Vector([w.dot(column) for column in zip(*X)])
    assert svm.cost(best.theta, X, y, C=1) == sum(best.multipliers) - slopes.dot(slopes) / 2


@pytest.mark.parametrize(("n", "degree"), [(2, 1000), (2, 40), (3000, 1)])
def test_exact_refuses_a_job_of_minutes(n, degree):
    dice = random.Random(0)
    X = [[dice.gauss(0, 1) for _ in range(n)] for _ in range(60)]
    with pytest.raises(NgmlError, match=r"minutes.*fewer digits.*KernelSVM"):
        svm.exact(X, [0, 1] * 30, C=1, kernel=Polynomial(degree))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: svm.exact(*XOR), "No boundary separates"),
        (lambda: svm.exact(*XOR, kernel=Gaussian()), "gives floats"),
        (lambda: svm.exact(*XOR, C=1, kernel=lambda x, l: -x.dot(l)), "Mercer"),
        (lambda: svm.exact(*XOR, C=0), "C must be"),
        (lambda: svm.exact([1, 2], [1, 1]), "only one class"),
        (lambda: svm.exact([1, 2], [1, 2]), "0 and 1"),
        (lambda: svm.exact([1, 2], [0, 1, 1]), "must match"),
        (lambda: explain.smo(*XOR, steps=10_000), "1 to 200"),
        (lambda: explain.smo(*XOR, C=None), "C must be"),
        (lambda: KernelSVM(method="descent").fit(*XOR), "'smo' or 'fast'"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises(NgmlError, match=words):
        call()


def test_the_default_fit_moves_the_weights_through_the_lesson_alone():
    lines, first = inspect.getsourcelines(dual.smo)
    moves = first + next(k for k, line in enumerate(lines) if "w[i] += amount" in line)
    stacks, before = [], sys.gettrace()

    def watch(frame, event, _):
        if frame.f_code is dual.smo.__code__ and frame.f_lineno == moves:
            stacks.append([caller.function for caller in inspect.getouterframes(frame, 0)[:6]])
        return watch

    sys.settrace(watch)
    try:
        KernelSVM().fit(*XOR)
    finally:
        sys.settrace(before)
    assert stacks[0] == ["smo", "run_smo", "train_by_smo", "train", "fit_scaled", "fit"]


@pytest.mark.parametrize("SVM", [LinearSVM, LandmarkSVM, KernelSVM])
def test_which_method_runs(SVM):
    small, large = data.moons(100), data.moons(102)
    assert SVM().fit(*small).history_[0].cost == 100  # With no weights, each loss is 1.
    for model in SVM().fit(*large), SVM(method="fast").fit(*small):
        assert (model.method_, model.history_) == ("fast", [])
    plain, fast = SVM(method="smo").fit(*large), SVM(method="fast").fit(*large)
    assert plain.method_ == "smo"
    assert plain.cost_ == pytest.approx(fast.cost_, rel=1e-4)
    assert len(plain.multipliers_) == len(fast.multipliers_) == 102


@given(problems, st.sampled_from([0.01, 1, 5]))
def test_plain_smo_returns_the_last_step_that_the_generator_made(problem, C):
    X, y = problem
    model = KernelSVM(C, Polynomial(2), method="smo").fit(X, y)
    bare = dual.smo(gram(Polynomial(2), X) * 1.0, dual.signs(y) * 1.0, float(C))
    assert model.history_ == list(islice(bare, len(model.history_)))
    last = model.history_[-1]
    assert (model.intercept_, model.weights_) == (last.intercept, last.weights[model.support_])


def test_the_partner_is_the_one_with_the_largest_gain():
    # All of class 0 has the same error. The nearest to x = 5 has the least curvature.
    first = next(dual.smo(gram(Linear(), [0, 3, 1, 5]), Vector([-1, -1, -1, 1]), 10))
    assert first.pair == (3, 1)


@pytest.mark.parametrize("SVM", [LinearSVM, LandmarkSVM, KernelSVM])
def test_each_of_several_classes_has_its_history(SVM):
    model = SVM(C=10).fit([0, 1, 4, 5, 8, 9], list("aabbcc"))
    assert all(part.history_ and len(part.multipliers_) == 6 for part in model.models_)


@pytest.mark.parametrize(
    "model",
    [
        *(SVM(method="smo") for SVM in (LinearSVM, LandmarkSVM, KernelSVM)),
        *(SVM(method="descent") for SVM in (LinearSVM, LandmarkSVM)),
    ],
    ids=repr,
)
def test_a_plain_method_refuses_thousands_of_rows_before_any_work(model):
    if not isinstance(model, LinearSVM):
        model.kernel = lambda x, l: pytest.fail("The kernel was called.")
    with pytest.raises(ShapeError, match='method="auto"'):
        model.fit(range(2000), [0, 1] * 1000)


def test_plain_smo_says_when_it_runs_out_and_auto_hands_over():
    x, y = [1e6 * i for i in range(1, 7)], [0, 0, 1, 0, 1, 1]
    with pytest.warns(ConvergenceWarning, match='duality gap.*method="auto"'):
        LinearSVM(method="smo").fit(x, y)
    model = LinearSVM().fit(x, y)
    assert (model.method_, model.history_) == ("fast", [])
    assert model.theta_.tolist() == pytest.approx([-7 / 3, 2e-6 / 3], rel=1e-8)


def test_with_several_classes_method_says_if_any_was_fast():
    x, y = [0, 1, 4, 5, 8, 9], list("aabbcc")
    assert LinearSVM().fit(x, y).method_ == "smo"
    model = LinearSVM(C=1e5).fit(x, y)  # No line separates the middle class.
    assert ([part.method_ for part in model.models_], model.method_) == (
        ["smo", "fast", "smo"],
        "fast",
    )


def test_plain_smo_does_not_certify_what_rounding_has_spoiled():
    x, y = [1e9 + i for i in range(1, 7)], [0, 0, 1, 0, 1, 1]
    with pytest.warns(ConvergenceWarning, match="rounding"):
        assert KernelSVM(kernel=Linear(), method="smo").fit(x, y).gap_ == 1


@pytest.mark.parametrize(
    ("unit", "offset", "method"),
    [(1e-30, 0, "fast"), (1e9, 0, "auto"), (1e30, 0, "auto"), (1, 1e9, "auto"), (1, -1e14, "auto")],
)
def test_a_small_fit_at_any_scale(unit, offset, method):
    x, y = [offset + unit * i for i in range(1, 7)], [0, 0, 1, 0, 1, 1]
    best = svm.exact(list(map(F, x)), y, C=1)
    # Far from 0, no θ₀ in floats comes within 1e-8 of the least cost. At 1e30, no bound does.
    has_no_proof = offset or unit == 1e30
    with pytest.warns(ConvergenceWarning, match="scale=True") if has_no_proof else nullcontext():
        model = LinearSVM(method=method).fit(x, y)
    assert model.theta_.tolist() == pytest.approx(best.theta, rel=1e-8, abs=0)


def test_plain_smo_on_tiny_features():
    model = LinearSVM().fit([1e-30 * i for i in range(1, 7)], [0, 0, 1, 0, 1, 1])
    assert model.theta_.is_close([0, 7e-30], 1e-12)  # Each multiplier is C: 3 + 5 + 6 − 1 − 2 − 4.


def test_a_huge_c_is_a_hard_margin():
    model = KernelSVM(1e15, Polynomial(2)).fit(*FIVE)
    assert model.cost_ == pytest.approx(22 / 3, rel=1e-9)


@pytest.mark.filterwarnings("ignore:Mercer")
def test_smo_ends_on_a_kernel_that_is_not_one():
    model = KernelSVM(kernel=lambda x, l: tanh(x.dot(l)), method="smo").fit([1, 2, 3], [0, 1, 0])
    assert sum(model.weights_) == pytest.approx(0, abs=1e-12)


def test_descent_comes_within_one_percent_on_the_courses_data(reference_data):
    table = data.read_table(reference_data / "course" / "ex6data1.csv").select()
    least = LinearSVM(scale=True).fit(table.X, table.y).cost_
    model = LinearSVM(scale=True, method="descent").fit(table.X, table.y)
    assert least <= model.cost_ <= 1.01 * least
    assert model.cost_ - least <= (model.gap_ + 1e-9) * model.cost_


def test_descent_takes_the_notes_steps():
    # The gradient at 0 is C·(1 − 1, 0 − 4). At (0, 0.4) only x = 0 has a loss: (C, 0) + (0, 0.4).
    history = LinearSVM(C=0.1, method="descent").fit([0, 4], [0, 1]).history_
    assert [step.theta for step in history[:2]] == [[0, 0], [0, 0.4]]
    assert history[2].theta.is_close([0 - 0.998 * 0.1, 0.4 - 0.998 * 0.4])


def test_a_large_c_does_not_throw_descent_off():
    assert LinearSVM(C=1000, method="descent").fit(*SIX).cost_ == pytest.approx(0.25, rel=0.001)


def test_descent_says_how_far_off_it_is():
    X = [[a + 100, b + 100] for a, b in SIX[0]]
    with pytest.warns(ConvergenceWarning, match="duality gap"):
        model = LinearSVM(method="descent").fit(X, SIX[1])
    assert model.gap_ == pytest.approx(1 - 0.25 / model.cost_)
    assert (model.method_, model.cost_) == ("descent", min(step.cost for step in model.history_))


def test_the_landmark_svm_descends_too():
    model = LandmarkSVM(method="descent").fit(*XOR)
    assert model.cost_ == pytest.approx(LandmarkSVM().fit(*XOR).cost_, rel=0.01)
    assert len(model.history_[-1].theta) == 5


def test_the_working_of_smo_is_that_of_the_fit():
    history = LinearSVM(method="smo").fit(*SIX).history_
    for steps in (1, 3, 9):
        multipliers = explain.smo(*SIX, steps=steps).result
        assert multipliers.is_close(list(map(abs, history[steps].weights)))
    assert "amount = slope/curvature = 2/10 = 1/5" in str(explain.smo(*SIX))  # (4, 4) and (1, 3)
    assert "≈" in str(explain.smo(*XOR, kernel=Gaussian()))


def test_the_exam_answer():
    text = str(explain.support_vectors(*FIVE, C=100, kernel=Polynomial(2)))
    assert "25·a₂ - 121·a₄ + 169·a₅ + b = 1" in text  # (2·2 + 1)², (2·5 + 1)² and (2·6 + 1)²
    assert "a₂ = 5/2\n  a₄ = 22/3\n  a₅ = 29/6\n  b = 1 - (-8) = 9" in text
    assert explain.support_vectors(iter(SIX[0]), iter(SIX[1])).result == svm.exact(*SIX)


def test_auto_soon_gives_up_a_plain_run_that_drags_on(monkeypatch):
    steps = []
    monkeypatch.setattr(
        svm_training, "smo", lambda *a: (steps.append(s) or s for s in dual.smo(*a))
    )
    assert LinearSVM(100).fit(*data.moons(100, seed=1)).method_ == "fast"
    assert len(steps) == 501
