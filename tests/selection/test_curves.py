"""Learning and validation curves, by hand and against the course's fifth and sixth exercises."""

import pytest
from pytest import approx

from ngml import (
    KernelSVM,
    LinearRegression,
    LinearSVM,
    LogisticRegression,
    NgmlError,
    NgmlWarning,
    data,
    selection,
)
from ngml.extras import KMeans
from ngml.features import polynomial_features
from ngml.kernels import Gaussian, Linear

x, y = [0, 1, 2, 3], [4, 7, 7, 8]


@pytest.fixture
def course(reference_data):
    def read(name, degree=1):
        chosen = data.read_table(reference_data / "course" / f"{name}.csv").select()
        return polynomial_features(chosen.X, degree), chosen.y

    return read


def test_ex5_the_learning_curve_of_a_line(course):
    train, validation = course("ex5data1_train"), course("ex5data1_val")
    curve = selection.learning_curve(
        LinearRegression(), *train, validation=validation, measure="error"
    )
    assert curve.sizes == list(range(2, 13))
    assert (curve.train[-1], curve.test[-1]) == approx((22.373906, 29.433818), abs=1e-6)
    # From NumPy's lstsq on the first two and the first three rows.
    assert curve.train[:2] == approx([0, 3.286595], abs=1e-6)
    assert curve.test[:2] == approx([110.300366, 45.010231], abs=1e-6)


def test_ex5_the_validation_curve_of_powers_to_8(course):
    train, validation, test = (course(f"ex5data1_{part}", 8) for part in ("train", "val", "test"))
    model, lams = LinearRegression(scale=True), [0, 1, 3, 10]
    curve = selection.validation_curve(model, *train, validation=validation, lam=lams)
    assert (curve.setting, curve.values, curve.best) == ("lam", lams, 3)
    assert curve.test == approx([53.8814, 4.26335, 3.83218, 8.88970], rel=2e-6)
    assert curve.train[2] == approx(4.52511, rel=2e-6)
    final = selection.validation_curve(model, *train, validation=test, lam=[3])
    assert final.test == approx([3.57203], rel=2e-6)


def test_ex6_sigma_reaches_the_kernel(course):
    train, validation = course("ex6data3_train"), course("ex6data3_val")
    curve = selection.validation_curve(
        KernelSVM(C=1), *train, validation=validation, sigma=[3, 0.3, 0.1]
    )
    assert curve.test[0] > 7 / 200 and curve.test[1:] == [7 / 200] * 2 and curve.best == 0.3


def test_the_error_leaves_out_the_penalty():
    # With λ = 1 the line is 5 + x: its errors are 1, −1, 0 and 0, and the penalty would add 1/8.
    curve = selection.learning_curve(
        LinearRegression(lam=1), x, y, sizes=[4], validation=([0, 10], [5, 11]), measure="error"
    )
    assert (curve.train, curve.test) == (approx([2 / 8]), approx([16 / 4]))


def test_the_error_can_be_measured_on_one_example():
    with pytest.warns(NgmlWarning):  # Many lines go through (0, 4), and the shortest θ is (4, 0).
        curve = selection.learning_curve(
            LinearRegression(), x, y, sizes=[1], validation=([9], [6]), measure="error"
        )
    assert (curve.train, curve.test) == (approx([0]), approx([2]))


def test_a_classifier_learns_from_each_class_though_its_rows_are_sorted():
    sizes, kinds = [1, 2, 3, 11, 12, 13], ["small"] * 3 + ["large"] * 3
    validation = [0, 1, 20, 30], ["small", "large", "large", "large"]
    for measure, train, test in ("error", 0, 0.25), ("score", 1, 0.75):
        curve = selection.learning_curve(
            LinearSVM(C=100), sizes, kinds, validation=validation, measure=measure
        )
        assert curve == selection.LearningCurve([2, 3, 4, 5, 6], [train] * 5, [test] * 5, measure)


@pytest.mark.parametrize(
    ("setting", "same"),
    [
        ({"C": [0.1, 10]}, [KernelSVM(0.1), KernelSVM(10)]),
        ({"sigma": iter([9])}, [KernelSVM(kernel=Gaussian(9))]),
        ({"kernel__sigma": [9]}, [KernelSVM(kernel=Gaussian(9))]),
        ({"kernel": [Linear(), Gaussian()]}, [KernelSVM(kernel=Linear()), KernelSVM()]),
    ],
)
def test_without_a_validation_set_it_cross_validates(setting, same):
    (X, labels), model = data.moons(30), KernelSVM()
    curve = selection.validation_curve(model, iter(X), labels, folds=3, seed=2, **setting)
    scores = [selection.cross_validate(each, X, labels, folds=3, seed=2).mean for each in same]
    assert curve.test == approx([1 - score for score in scores])
    assert vars(model) == vars(KernelSVM())


@pytest.mark.parametrize(
    ("model", "arguments", "words"),
    [
        (LinearRegression(), {}, "one setting"),
        (KernelSVM(), {"C": [1], "sigma": [1]}, "use search"),
        (KernelSVM(), {"lam": [1]}, "KernelSVM has no setting 'lam'"),
        (LinearRegression(), {"lam": 3}, "lam as a list"),
        (LinearRegression(), {"lam": []}, "empty"),
        (LogisticRegression(), {"lam": [-1]}, "lam must be"),
        (LinearRegression, {"lam": [1]}, "brackets"),
        (LinearRegression(), {"lam": [1], "validation": [[1]]}, "pair"),
        (LinearRegression(), {"lam": [1], "validation": ([1], [1])}, "n = 2"),
        (KMeans(2), {"k": [2]}, "no error to measure"),
    ],
)
def test_a_bad_validation_curve(model, arguments, words):
    with pytest.raises(NgmlError, match=words):
        selection.validation_curve(model, *data.moons(20), **arguments)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [({"measure": "cost"}, "'score' or 'error'"), ({"sizes": [5]}, "4 ex"), ({"sizes": [1]}, "2")],
)
def test_a_bad_learning_curve(arguments, words):
    with pytest.raises(NgmlError, match=words):
        selection.learning_curve(LinearRegression(), x, y, validation=(x, y), **arguments)
