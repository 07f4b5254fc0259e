"""The tools that need arrays accept for_sklearn(model), and find what they find with their own."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import linear_model
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor
from sklearn.ensemble import BaggingClassifier, StackingClassifier
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.model_selection import GridSearchCV, TunedThresholdClassifierCV, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

from ngml import (
    KernelSVM,
    LandmarkSVM,
    LinearRegression,
    LinearSVM,
    LogisticRegression,
    NgmlError,
    data,
)
from ngml.estimator import for_sklearn
from ngml.extras import AssociativeMemory, KMeans, NeuralNetwork
from ngml.features import Scaler
from ngml.kernels import Gaussian, String

X, Y = map(np.array, data.moons(80))
TABLE = pd.DataFrame(X, columns=["across", "up"])
SVMS = for_sklearn(KernelSVM(kernel=Gaussian(0.5), tolerance=1e-8)), SVC(gamma=2, tol=1e-8)
LOGISTIC = for_sklearn(LogisticRegression(lam=1)), linear_model.LogisticRegression(tol=1e-10)
CANNOT_APPLY = {  # The docs' page on scikit-learn gives the reasons.
    "KMeans": {"check_fit2d_1sample"},
    "Scaler": {"check_estimator_sparse_array", "check_estimator_sparse_matrix"},
}


def agree(tool, pair):
    ours, theirs = map(tool, pair)
    assert isinstance(ours, np.ndarray)
    assert ours == pytest.approx(theirs, abs=1e-3)


@pytest.mark.parametrize(
    "model",
    [
        LinearRegression(),
        LogisticRegression(lam=1),
        LinearSVM(),
        LandmarkSVM(),
        KernelSVM(),
        NeuralNetwork(hidden=4, max_steps=60),
        KMeans(2),
        Scaler(),
    ],
    ids=lambda model: type(model).__name__,
)
@pytest.mark.filterwarnings("ignore")
def test_check_estimator(model):
    results = check_estimator(for_sklearn(model), on_fail=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    excused = CANNOT_APPLY.get(type(model).__name__, ())
    assert {name: why for name, why in failed.items() if name not in excused} == {}
    assert sum(r["status"] == "passed" for r in results) >= 40


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_decision_boundary_display():
    pytest.importorskip("matplotlib").use("Agg")

    def heights(model):
        fitted = clone(model).fit(X, Y)
        return DecisionBoundaryDisplay.from_estimator(fitted, X, grid_resolution=12).response

    agree(heights, SVMS)


def test_calibration():
    agree(lambda model: CalibratedClassifierCV(model, cv=3).fit(X, Y).predict_proba(X), SVMS)


def test_cross_val_predict():
    agree(lambda model: cross_val_predict(model, X, Y, method="decision_function"), SVMS)
    agree(lambda model: cross_val_predict(model, X, Y, method="predict_proba"), LOGISTIC)


def test_stacking():
    def stacked(pair):
        stack = StackingClassifier([("svm", pair[0])], final_estimator=pair[1], cv=3)
        return stack.fit(X, Y).predict_proba(X)

    agree(stacked, zip(SVMS, LOGISTIC))


def test_bagging():
    def bagged(model):
        bag = BaggingClassifier(model, 3, max_samples=0.8, bootstrap=False, random_state=0)
        return bag.fit(X, Y).predict_proba(X)

    agree(bagged, LOGISTIC)


def test_a_tuned_threshold():
    agree(lambda model: TunedThresholdClassifierCV(model, cv=3).fit(X, Y).predict(X), LOGISTIC)


def test_a_transformed_target():
    def predicted(pair):
        return TransformedTargetRegressor(pair[0], transformer=pair[1]).fit(X, 9 * Y).predict(X)

    ours = for_sklearn(LinearRegression()), for_sklearn(Scaler())
    agree(predicted, [ours, (linear_model.LinearRegression(), StandardScaler())])


def test_the_scaler():
    def some_columns(scaler):
        return ColumnTransformer([("s", scaler, ["up"])], remainder="passthrough").fit(TABLE)

    scalers = for_sklearn(Scaler()), StandardScaler()
    agree(lambda scaler: some_columns(scaler).transform(TABLE), scalers)
    assert list(some_columns(scalers[0]).get_feature_names_out()) == ["s__up", "remainder__across"]
    framed = for_sklearn(Scaler()).set_output(transform="pandas").fit_transform(TABLE)
    assert list(framed.columns) == ["across", "up"]
    last_step = make_pipeline(Scaler()).fit(X).transform(X)
    assert np.array(last_step) == pytest.approx(StandardScaler().fit_transform(X))


@pytest.mark.parametrize("model", [LinearSVM(), Scaler()], ids=repr)
def test_feature_names(model):
    assert not hasattr(clone(model).fit(X, Y), "feature_names_in_")
    fitted = clone(model).fit(TABLE, Y)
    assert fitted.feature_names_in_ == ["across", "up"]
    for adapter in (for_sklearn(fitted), for_sklearn(model).fit(TABLE, Y)):
        assert adapter.feature_names_in_.tolist() == ["across", "up"]
        with pytest.raises(ValueError, match="order"):
            getattr(adapter, "predict", getattr(adapter, "transform", None))(
                TABLE[["up", "across"]]
            )


def test_nested_settings():
    adapter = for_sklearn(KernelSVM(10))
    assert adapter.get_params()["kernel__sigma"] == 1
    found = GridSearchCV(adapter, {"kernel__sigma": [0.5, 50]}).fit(X, Y).best_estimator_
    assert found.model_.kernel == Gaussian(0.5) != adapter.kernel


def test_a_fitted_model_stays_fitted_and_apart():
    model = LinearSVM().fit(X, np.where(Y, "b", "a"))
    adapter = pickle.loads(pickle.dumps(for_sklearn(model)))
    assert adapter.predict(X).tolist() == model.predict(X)
    assert adapter.theta_.tolist() == model.theta_
    for_sklearn(model).fit(X, Y)
    assert model.classes_ == ["a", "b"]


def test_a_new_fit_forgets_the_last():
    adapter = for_sklearn(LinearSVM()).fit(X, Y).fit(X, np.arange(80) % 3)
    assert not hasattr(adapter, "theta_")


def test_texts():
    adapter = for_sklearn(KernelSVM(kernel=String(2))).fit(["aaab", "bbba"], [0, 1])
    assert adapter.predict(["aaa", "bbb"]).tolist() == [0, 1]


@pytest.mark.parametrize("thing", [AssociativeMemory(), LinearSVM, SVC()])
def test_what_cannot_be_adapted(thing):
    with pytest.raises(NgmlError, match="for_sklearn takes"):
        for_sklearn(thing)
