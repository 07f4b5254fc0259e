"""What every model promises."""

import copy
import math
import pickle
import statistics
from dataclasses import dataclass

import pytest

from ngml import (
    DataError,
    KernelSVM,
    LandmarkSVM,
    LinearRegression,
    LinearSVM,
    LogisticRegression,
    Matrix,
    NgmlError,
    ShapeError,
    Vector,
    data,
    kernels,
)
from ngml.estimator import Estimator
from ngml.extras import NeuralNetwork

CLASSIFIERS = [
    LogisticRegression(lam=1),
    LinearSVM(),
    LandmarkSVM(),
    KernelSVM(),
    NeuralNetwork(hidden=3, max_steps=60),
]
X, Y = [[0, 1], [1, 0], [2, 2], [5, 4], [4, 6], [6, 5]], [0, 0, 0, 1, 1, 1]


@pytest.fixture(params=CLASSIFIERS, ids=lambda model: type(model).__name__)
def classifier(request):
    return copy.deepcopy(request.param)


@pytest.fixture(params=[LinearRegression(), *CLASSIFIERS], ids=lambda model: type(model).__name__)
def model(request):
    return copy.deepcopy(request.param)


@pytest.mark.parametrize(
    ("examples", "answers", "error", "words"),
    [
        ([[1, 2], [3]], [0, 1], ShapeError, "row 2 has length 1"),
        ([], [], ShapeError, "empty"),
        ([[], []], [0, 1], ShapeError, "empty"),
        (None, [0, 1], ShapeError, "list"),
        ({"size": [1, 2]}, [0, 1], ShapeError, "list"),
        ([1, 2, 3], [0, 1], ShapeError, "3 rows and y has 2"),
        ([1, 2], [[0, 1], [1, 0]], ShapeError, "flat"),
        ([[1, 2], [3, "4"]], [0, 1], DataError, "Row 2, column 2 of X is '4'"),
        ([[1, 2], [math.nan, 4]], [0, 1], DataError, "Row 2, column 1 of X is missing"),
        ([[1, math.inf], [3, 4]], [0, 1], DataError, "Row 1, column 2 of X is infinite"),
        ([1, None], [0, 1], DataError, "Row 2, column 1 of X is None"),
        ([1, 2], [0, math.nan], DataError, "Row 2 of y is missing"),
        ([1, 2], [0, "1"], DataError, "'1'"),
    ],
)
def test_bad_input(model, examples, answers, error, words):
    with pytest.raises(error, match=words):
        model.fit(examples, answers)


def test_before_fit(model):
    with pytest.raises(NgmlError, match="not fitted"):
        model.predict(X)
    with pytest.raises(AttributeError, match="not fitted"):
        _ = model.cost_


def test_inputs_of_any_kind_give_one_result_and_are_not_changed(model):
    examples, answers = copy.deepcopy(X), list(Y)
    expected = model.set_params(scale=True).fit(examples, answers).cost_
    assert (examples, answers) == (X, Y)
    assert model.fit(Matrix(X), Vector(Y)).cost_ == expected
    assert model.fit(map(tuple, X), ([label] for label in Y)).cost_ == expected


def test_a_failed_fit_loses_nothing(model):
    expected = model.fit(X, Y).predict(X)
    with pytest.raises(ShapeError):
        model.fit([1, 2, 3], [0, 1])
    assert model.predict(X) == expected


def test_pickles(model):
    assert pickle.loads(pickle.dumps(model.fit(X, Y))).predict(X) == model.predict(X)


def test_settings(model):
    assert type(model)(**model.get_params()).get_params() == model.get_params()
    with pytest.raises(NgmlError, match=r"no setting 'gamma'.*scale"):
        model.set_params(gamma=1)


def test_scaling_makes_units_irrelevant(classifier):
    other = [[1000 * a + 5, b / 1000] for a, b in X]
    expected = classifier.set_params(scale=True).fit(X, Y).decision_function(X)
    assert classifier.fit(other, Y).decision_function(other).is_close(expected, 1e-6)


def test_one_vs_all(classifier):
    points, numbers = data.blobs(30, classes=3, noise=0.4)
    names = [["c", "a", "b"][k] for k in numbers]
    scores = classifier.fit(points, names).decision_function(points)
    assert (classifier.classes_, scores.shape) == (["a", "b", "c"], (30, 3))
    assert classifier.predict(points) == names
    alone = copy.deepcopy(classifier).fit(points, [name == "b" for name in names])
    assert classifier.models_[1].decision_function(points) == scores[:, 1]
    assert alone.decision_function(points) == scores[:, 1]
    assert not hasattr(alone, "models_")
    with pytest.raises(AttributeError, match="models_"):
        _ = classifier.weights_ if isinstance(classifier, KernelSVM) else classifier.theta_


def test_labels_that_are_no_classes(classifier):
    with pytest.raises(DataError, match="only one class, 'a'"):
        classifier.fit([1, 2], ["a", "a"])
    with pytest.raises(DataError, match="continuous"):
        classifier.set_params(scale=True).fit(*data.houses())
    with pytest.raises(DataError, match="continuous"):
        classifier.fit(range(6), [200, 290, 410, 500, 510, 620])


def test_a_model_or_kernel_of_ones_own_may_have_any_settings():
    @dataclass(frozen=True)
    class Shifted(kernels.Kernel):
        constant: float = 0

        def similarities(self, x, landmarks):
            return [x[0] * l[0] + self.constant for l in landmarks]

    @dataclass
    class Average(Estimator):
        method: str = "median"
        kernel: str = "box"
        k: float = -0.5

        def train(self, X, y):
            self.value_ = getattr(statistics, self.method)(y)

        def predict_one(self, x):
            return self.value_

    class Narrow(kernels.Gaussian):
        pass

    assert Shifted(constant=-1)(2, 3) == 5
    assert Average(method="mean").fit([0, 1, 2], [1, 2, 6]).predict([9]) == [3]
    with pytest.raises(NgmlError, match="sigma"):  # An inherited setting keeps its rule.
        Narrow(sigma=0)
