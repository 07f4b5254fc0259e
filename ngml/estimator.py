"""What the classes with ``fit`` and ``predict`` share: their interface, and one-vs-all."""

from dataclasses import replace
from typing import Any, TypeVar

from ngml._base.inputs import Label, MatrixLike, VectorLike
from ngml._support import fitting
from ngml._support.adapter import adapted
from ngml._support.protocol import Model
from ngml._support.scores import accuracy
from ngml.features import Scaler
from ngml.linalg import Matrix, Vector

__all__ = ["Classifier", "Estimator", "for_sklearn"]

SomeModel = TypeVar("SomeModel", bound="Estimator")
SomeClassifier = TypeVar("SomeClassifier", bound="Classifier")


class Estimator(Model):
    """The base of ngml's models: settings in the constructor, then ``fit``, then ``predict``.

    What a model learns has a name that ends in ``_``. ``n_features_in_`` is the number of
    features, or None for text. A model with the setting ``scale`` has ``scaler_``: the fitted
    :class:`~ngml.features.Scaler`, or None if it does not scale.

    >>> from ngml import LinearRegression
    >>> LinearRegression().fit([0, 1, 2, 3], [4, 7, 7, 8]).theta_
    Vector([4.7, 1.2])
    >>> LinearRegression().predict([4])
    Traceback (most recent call last):
    ngml.errors.NgmlError: This LinearRegression is not fitted yet. Call fit first.
    """

    n_features_in_: int | None
    scaler_: Scaler | None

    def fit(self: SomeModel, X: MatrixLike, y: VectorLike) -> SomeModel:
        """Learn from the examples X, one to a row, and their answers y. Returns the model.

        A fit that fails leaves the model as it was.

        >>> from ngml import LinearSVM
        >>> LinearSVM().fit([1, 2, 4, 5], ["no", "no", "yes", "yes"]).predict([0, 9])
        ['no', 'yes']
        """
        raise NotImplementedError


class Classifier(Estimator):
    """An estimator for classes, under any labels. ``classes_`` lists them, sorted.

    Of two classes, the last plays the notes' "1". With more, it is one-vs-all: ``models_`` holds
    one model for each class, which tells that class (1) from the rest (0), and the highest score
    wins (in a tie, the commonest class). ``cost_`` is then the sum of their costs.

    >>> from ngml import LinearSVM
    >>> X = [[0, 0], [1, 0], [5, 0], [6, 0], [3, 5], [3, 6]]
    >>> model = LinearSVM().fit(X, ["left", "left", "right", "right", "top", "top"])
    >>> model.classes_, len(model.models_)
    (['left', 'right', 'top'], 3)
    >>> model.predict([[7, 1], [3, 9]])
    ['right', 'top']
    """

    _kind = "classifier"
    classes_: list[Label]
    models_: list[Any]
    cost_: float

    def decision_function(self, X: MatrixLike) -> Matrix:
        """The score of each example: a Vector, or with k > 2 classes an m×k Matrix.

        >>> from ngml import LinearSVM
        >>> model = LinearSVM(C=100).fit([1, 2, 4, 5], [0, 0, 1, 1])
        >>> round(model.decision_function([2, 3, 6]), 6)
        Vector([-1.0, 0.0, 3.0])
        """
        X = fitting.new_examples(self, X)  # Each model has its own formula for two classes.
        return Matrix([model.decision_function(X) for model in self.models_]).T

    def predict(self, X: MatrixLike) -> list[Label]:
        """The class of each example, in the caller's labels.

        >>> from ngml import LinearSVM
        >>> LinearSVM().fit([1, 2, 4, 5], [-1, -1, 1, 1]).predict([0, 9])
        [-1, 1]
        """
        scores = self.decision_function(X)
        if len(self.classes_) == 2:
            return [self.classes_[1 if z >= 0 else 0] for z in scores]
        return [self.classes_[fitting.highest(self, row)] for row in scores.rows]

    def score(self, X: MatrixLike, y: VectorLike) -> float:
        """The accuracy: the share of the examples that it gets right.

        >>> from ngml import LinearSVM
        >>> LinearSVM().fit([1, 2, 4, 5], [0, 0, 1, 1]).score([0, 9], [0, 0])
        0.5
        """
        return accuracy(y, self.predict(X))


def for_sklearn(model: Estimator | Scaler) -> Any:
    """The same model as one of scikit-learn's, which answers in NumPy arrays.

    It has the model's settings, and is fitted if the model is. It checks its input as scikit-learn
    does, so X must have two dimensions. The fitted ngml model is its ``model_``.

    >>> from ngml import LinearSVM
    >>> for_sklearn(LinearSVM()).fit([[1], [3]], [0, 1]).predict([[5]])  # doctest: +SKIP
    array([1])
    """
    return adapted(model)


def one_vs_all(model: SomeClassifier, X: MatrixLike, y: Vector) -> SomeClassifier:
    """Fit a copy of the model for each class k, to tell it from all the others."""
    model.models_ = []
    for k in range(len(model.classes_)):
        is_k = [1 if y_i == k else 0 for y_i in y]
        model.models_.append(replace(model).fit(X, is_k))
    model.cost_ = sum(part.cost_ for part in model.models_)
    fitting.gather_results(model, X)
    return model
