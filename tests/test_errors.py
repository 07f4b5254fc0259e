"""Errors and warnings carry their parts, and their advice works for whoever gets it."""

import pickle
import warnings

import pytest

from ngml import (
    ConvergenceWarning,
    DataError,
    DivergenceError,
    KernelSVM,
    LandmarkSVM,
    LinearRegression,
    LogisticRegression,
    NgmlError,
    NgmlWarning,
    data,
    features,
    gradient_descent,
    kernels,
    regression,
)
from ngml.models._solvers import smo

SIZE, PRICE = [1000, 1500, 2000, 2500], [200, 290, 410, 500]


def descend(X, alpha):
    return gradient_descent(
        lambda theta: regression.cost(theta, X, PRICE),
        lambda theta: regression.gradient(theta, X, PRICE),
        [0, 0],
        alpha=alpha,
    )


def test_descent_advises_a_scaler_and_that_works():
    with pytest.raises(DivergenceError) as caught:
        descend(SIZE, alpha=0.1)
    error = caught.value
    assert "scale=True" not in str(error) and "features.Scaler" in error.remedies["scale"]
    assert error.max_alpha == pytest.approx(regression.max_learning_rate(SIZE), rel=1e-3)
    assert descend(features.Scaler().fit_transform(SIZE), alpha=0.1).converged


@pytest.mark.parametrize("Model", [LinearRegression, LogisticRegression])
def test_a_model_advises_its_own_setting_and_that_works(Model):
    y = [0, 1, 0, 1]
    with pytest.warns(ConvergenceWarning, match=r"scale=True") as caught:
        Model("descent", max_steps=300).fit(SIZE, y)
    assert caught[0].filename == __file__
    assert len(Model("descent", max_steps=300, scale=True).fit(SIZE, y).history_) < 300


def test_a_model_that_scales_is_not_told_to():
    with pytest.raises(DivergenceError) as caught:
        LinearRegression("descent", alpha=5, scale=True).fit(SIZE, PRICE)
    assert str(caught.value).endswith("Choose α below about 2, such as 1.")
    assert list(caught.value.remedies) == ["limit_alpha"]


def test_nor_is_one_whose_kernel_forbids_it(monkeypatch):
    X, y = data.moons(100, noise=0.5)
    monkeypatch.setattr(smo, "MAX_STEPS", -30 * len(y))
    with pytest.warns(ConvergenceWarning, match=r"saved\. Lower C\.$"):
        model = KernelSVM(100, kernels.ChiSquare(), method="fast")
        model.fit([[abs(a) for a in x] for x in X], y)


def test_columns_are_data_and_can_be_named():
    with pytest.warns(NgmlWarning) as caught:
        regression.normal_equation([[1, 2, 5], [2, 4, 5], [3, 6, 5], [5, 10, 5]], PRICE)
    warning = caught[0].message
    assert warning.columns == (2, 3)
    assert str(warning).startswith(warning.cause)
    ours = warning.worded({"drop": None, "penalise": "tick the box"}, names=["a", "<cell>", "{c}"])
    assert "each of columns '<cell>', '{c}' is constant" in ours
    assert ours.endswith("the shortest. Tick the box.")


def test_an_error_keeps_its_parts_on_the_way_to_another_process():
    with pytest.raises(DataError) as caught:
        LinearRegression().fit([[1, 2], [3, "<cell>"]], [1, 2])
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy)) == (DataError, str(caught.value))
    assert (copy.row, copy.columns, copy.remedies) == (2, (2,), caught.value.remedies)
    assert copy.cause == "Row 2, column 2 of X is '<cell>', which is not a number."


def test_a_plain_error_is_as_any_other():
    assert (str(NgmlError("<columns>")), NgmlError(1, 2).args) == ("<columns>", (1, 2))


@pytest.mark.parametrize("SVM", [KernelSVM, LandmarkSVM])
def test_one_vs_all_warns_of_the_data_once(SVM):
    with pytest.warns(NgmlWarning, match="spread") as caught:
        SVM().fit([[1, 1000], [2, 3000], [3, 2000]], ["a", "b", "c"])
    assert len(caught) == 1


def test_a_warning_that_is_made_an_error_loses_nothing():
    model = LogisticRegression().fit([1, 2, 3, 4], [0, 1, 0, 1])
    before = model.theta_
    with warnings.catch_warnings(), pytest.raises(ConvergenceWarning, match="separable"):
        warnings.simplefilter("error")
        model.fit([1, 2, 3, 4], ["no", "no", "yes", "yes"])
    assert (model.theta_, model.classes_) == (before, [0, 1])
