"""scikit-learn's tools accept our estimators."""

import numpy as np
import pytest
from sklearn import linear_model
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

from ngml import KernelSVM, LandmarkSVM, LinearRegression, LinearSVM, LogisticRegression, data
from ngml.extras import KMeans, NeuralNetwork
from ngml.features import Scaler
from ngml.kernels import Gaussian, Linear

X, Y = map(np.array, data.moons(80))
MODELS = [
    LinearRegression(),
    LogisticRegression(lam=1),
    LinearSVM(),
    LandmarkSVM(),
    KernelSVM(),
    NeuralNetwork(hidden=3, max_steps=40),
]
each_model = pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)

# The checks that cannot apply. The docs' page on scikit-learn gives the reasons at more length.
OWN_ERRORS = "ngml raises its own errors, in its own words"
LISTS = "results are lists and Vectors, and the check needs NumPy arrays"
CANNOT_APPLY = {
    "check_estimators_unfitted": OWN_ERRORS,
    "check_complex_data": OWN_ERRORS,
    "check_dtype_object": OWN_ERRORS,
    "check_estimators_empty_data_messages": OWN_ERRORS,
    "check_fit2d_predict1d": OWN_ERRORS,
    "check_requires_y_none": OWN_ERRORS,
    "check_n_features_in_after_fitting": OWN_ERRORS,
    "check_supervised_y_2d": "a column is a Vector, so it gets no warning",
    "check_fit1d": "a flat list is one feature",
    "check_regressors_train": LISTS,
    "check_classifiers_train": LISTS,
    "check_classifiers_classes": LISTS,
    "check_decision_proba_consistency": LISTS,
    "check_methods_sample_order_invariance": LISTS,
}


@each_model
@pytest.mark.filterwarnings("ignore")
def test_check_estimator(model):
    results = check_estimator(model, on_fail=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert {name: why for name, why in failed.items() if name not in CANNOT_APPLY} == {}
    assert sum(r["status"] == "passed" for r in results) >= 35


@each_model
def test_clone_and_pipeline(model):
    twin = clone(clone(model).fit(X, Y))
    assert (twin.get_params(), hasattr(twin, "cost_")) == (model.get_params(), False)
    assert is_regressor(model) == isinstance(model, LinearRegression) != is_classifier(model)
    expected = cross_val_score(twin.set_params(scale=True), X, Y, cv=3)
    for scaler in (StandardScaler(), Scaler()):
        assert cross_val_score(make_pipeline(scaler, model), X, Y, cv=3) == pytest.approx(expected)


def test_clustering_in_a_pipeline():
    assert make_pipeline(StandardScaler(), clone(KMeans(2))).fit([[0], [1], [9]]).predict(
        [[8]]
    ) == [1]


@pytest.mark.filterwarnings("ignore::FutureWarning")
@pytest.mark.parametrize("scoring", ["accuracy", "f1", "roc_auc", "neg_log_loss"])
def test_scorers(scoring):
    ours, theirs = LogisticRegression(lam=1), linear_model.LogisticRegression(tol=1e-10)
    expected = cross_val_score(theirs, X, Y, scoring=scoring)
    assert cross_val_score(ours, X, Y, scoring=scoring) == pytest.approx(expected)


def test_grid_search_on_two_cores():
    grid = {"C": [0.1, 10], "kernel": [Linear(), Gaussian(0.5)]}
    ours = GridSearchCV(KernelSVM(), grid, n_jobs=2).fit(X, Y)
    theirs = GridSearchCV(SVC(gamma=2), {**grid, "kernel": ["linear", "rbf"]}).fit(X, Y)
    assert ours.cv_results_["mean_test_score"] == pytest.approx(
        theirs.cv_results_["mean_test_score"]
    )
    assert ours.best_params_ == {"C": 10, "kernel": Gaussian(0.5)}
    by_sigma = GridSearchCV(KernelSVM(10), {"kernel__sigma": [0.5, 50]}).fit(X, Y)
    assert by_sigma.best_estimator_.kernel == Gaussian(0.5)
