"""``fit`` and ``predict``, written once for all models; and one-vs-all.

The base checks the input, and scales it if the model asks for that. The maths is left
to the model's own methods, which get only checked and scaled numbers:

    fit(X, y)   calls  fit_scaled  calls  the model's train(X, y)
    predict(X)  calls  the model's predict_one(x), for each example

A classifier comes between. Its ``fit_scaled`` turns the labels into 0 and 1, and its
``predict_one`` turns the sign of the model's ``decision_value(x)`` back into a label.
The reasons are in the chapters "Gradient descent" and "Logistic regression".
"""

from __future__ import annotations

from copy import copy
from math import isclose
from typing import ClassVar, TypeVar

from ngml import _checks as checks
from ngml._base.settings import Learner
from ngml.aliases import Label, MatrixLike, Models, Row, VectorLike
from ngml.estimator.scores import accuracy, r_squared
from ngml.features import Scaler, scaled
from ngml.linalg import Matrix, Vector

SomeModel = TypeVar("SomeModel", bound="Estimator")


class Estimator(Learner):
    """The base of ngml's models. Give the *settings*, or hyperparameters, then call
    ``fit``, and then ``predict``.

    A model is a dataclass of its settings. It writes ``train`` and ``predict_one``, and
    inherits the rest. This one always answers the mean of y:

    >>> from dataclasses import dataclass
    >>> @dataclass
    ... class Mean(Estimator):
    ...     def train(self, X, y): self.mean_ = y.mean()
    ...     def predict_one(self, x): return self.mean_
    >>> Mean().fit([0, 1, 2, 3], [4, 7, 7, 8]).predict([9])
    [6.5]

    What a model learns has a name that ends in ``_``. ``n_features_in_`` is the number
    of features, or None for text. ``scaler_`` is the fitted
    :class:`~ngml.features.Scaler` if the setting ``scale`` is True, and otherwise None.
    """

    scale: bool = False

    _kind: ClassVar[str | None] = "regressor"

    def fit(self: SomeModel, X: MatrixLike, y: VectorLike) -> SomeModel:
        """Learn from the examples X, one to a row, and their targets y.

        It returns the model. A fit that fails leaves the model as it was.

        >>> from ngml import LinearRegression
        >>> LinearRegression().fit([0, 1, 2, 3], [4, 7, 7, 8]).theta_
        Vector([4.7, 1.2])
        """
        with self._fitting(X):  # It checks the settings, and undoes a failure.
            X, y = self._checked(X, y)
            self.n_features_in_ = X.shape[1]
            self.scaler_ = Scaler().fit(X) if self.scale else None
            self.fit_scaled(scaled(X, self.scaler_), y)
            self.keep_examples(X)
        return self

    def fit_scaled(self, X: Matrix, y: Row) -> None:
        """Train on examples that ``fit`` has checked and scaled.

        >>> from ngml import LinearRegression
        >>> LinearRegression(scale=True).fit([2, 6], [1, 5]).scaled_theta_
        Vector([3.0, 2.0])
        """
        self.train(X, Vector(y))

    def keep_examples(self, X: Matrix) -> None:
        """After training, a model may keep some examples, in your own units."""

    def predict(self, X: MatrixLike) -> list[Label]:
        """The prediction for each example: a number, or one of a classifier's labels.

        >>> from ngml import LinearRegression
        >>> LinearRegression().fit([0, 1, 2], [1, 3, 5]).predict([10, 20])
        [21.0, 41.0]
        >>> LinearRegression().predict([4])
        Traceback (most recent call last):
        ngml.errors.NgmlError: This LinearRegression is not fitted yet. Call fit first.
        """
        X = checks.new_examples(self, X, self._kernel())
        return [self.predict_one(x) for x in scaled(X, self.scaler_).rows]

    def score(self, X: MatrixLike, y: VectorLike) -> float:
        """R² on these examples: 1 is perfect, and 0 is no better than the mean.

        >>> from ngml import LinearRegression
        >>> x, y = [0, 1, 2, 3], [4, 7, 7, 8]
        >>> round(LinearRegression().fit(x, y).score(x, y), 9)
        0.8
        """
        return r_squared(y, self.predict(X))

    def train(self, X: Matrix, y: Vector) -> None:
        """Each model's own way to learn, from examples that are checked and scaled."""
        raise NotImplementedError("A model must define train(X, y).")

    def predict_one(self, x: Row) -> Label:
        """Each model's own prediction, for one example that is checked and scaled."""
        raise NotImplementedError("A model must define predict_one(x).")

    def _checked(self, X: MatrixLike, y: VectorLike) -> tuple[Matrix, Row]:
        has_classes = self._kind == "classifier"
        return checks.training_set(X, y, self._kernel(), self.scale, has_classes)

    def _kernel(self) -> object:
        """A model's kernel decides what an example may be: numbers, counts or text."""
        kernel = vars(self).get("kernel_", getattr(self, "kernel", None))
        return kernel if callable(kernel) else None

    def _could_scale(self) -> bool:
        """Not if it has no such setting, or has it on, or takes counts or texts."""
        kernel = self._kernel()
        if kernel is not None and checks.compares(kernel) == "counts":
            return False
        has_numbers = bool(vars(self).get("n_features_in_"))
        return has_numbers and not vars(self).get("scale", True)


class Classifier(Estimator):
    """An estimator for classes, under any labels.

    ``classes_`` lists the labels, sorted, and ``class_counts_`` how often each occurs.
    A classifier writes its maths for just two classes: ``train`` gets a y of 0s and 1s,
    and ``decision_value`` gives an example's score. The later label is the 1.

    With more classes it is *one-vs-all*. ``models_`` then holds one model for each
    class, which tells that class (1) from the rest (0), and the highest score wins.
    ``cost_`` is the sum of their costs.

    >>> from ngml import LinearSVM
    >>> X = [[0, 0], [1, 0], [5, 0], [6, 0], [3, 5], [3, 6]]
    >>> model = LinearSVM().fit(X, ["left", "left", "right", "right", "top", "top"])
    >>> model.classes_, len(model.models_)
    (['left', 'right', 'top'], 3)
    >>> model.predict([[7, 1], [3, 9]])
    ['right', 'top']
    """

    _kind = "classifier"
    cost_: float
    models_: Models

    def fit_scaled(self, X: Matrix, y: Row) -> None:
        """Train this model on two classes, or with more, one copy of it per class.

        >>> from ngml import LinearSVM
        >>> model = LinearSVM().fit([1, 2, 5], ["no", "no", "yes"])
        >>> model.classes_, model.class_counts_
        (['no', 'yes'], [2, 1])
        """
        self.classes_ = checks.classes_of(y)
        self.class_counts_ = [y.count(label) for label in self.classes_]
        if len(self.classes_) == 2:
            self.train(X, is_class(y, self.classes_[1]))
        else:
            self.models_ = one_vs_all(self, X, y)
            self.combine_models()

    def combine_models(self) -> None:
        """Set the results of one-vs-all as a whole, from those of its ``models_``.

        >>> from ngml import LinearSVM
        >>> model = LinearSVM(C=10).fit([0, 4, 8], ["low", "middle", "top"])
        >>> [round(one.cost_, 3) for one in model.models_], round(model.cost_, 3)
        ([0.125, 20.0, 0.125], 20.25)
        """
        if hasattr(self.models_[0], "cost_"):
            self.cost_ = sum(one.cost_ for one in self.models_)

    def predict_one(self, x: Row) -> Label:
        """The label of one example that is checked and scaled.

        >>> from ngml import LinearSVM
        >>> LinearSVM().fit([1, 5], ["no", "yes"]).predict_one([9])
        'yes'
        """
        if len(self.classes_) == 2:
            return self.classes_[self.classify(x)]
        scores = [model.decision_value(x) for model in self.models_]
        return self.classes_[winner(scores, self.class_counts_)]

    def decision_function(self, X: MatrixLike) -> Matrix:
        """The score of each example: a Vector, or with k > 2 classes an m×k Matrix.

        >>> from ngml import LinearSVM
        >>> model = LinearSVM(C=100).fit([1, 2, 4, 5], [0, 0, 1, 1])
        >>> round(model.decision_function([2, 3, 6]), 6)
        Vector([-1.0, 0.0, 3.0])
        """
        X = checks.new_examples(self, X, self._kernel())
        rows = scaled(X, self.scaler_).rows
        if len(self.classes_) == 2:
            return Vector([self.decision_value(x) for x in rows])
        return Matrix([[one.decision_value(x) for one in self.models_] for x in rows])

    def score(self, X: MatrixLike, y: VectorLike) -> float:
        """The accuracy: the fraction of these examples that it gets right.

        >>> from ngml import LinearSVM
        >>> LinearSVM().fit([1, 2, 4, 5], [0, 0, 1, 1]).score([0, 9], [0, 0])
        0.5
        """
        return accuracy(y, self.predict(X))

    def classify(self, x: Row) -> int:
        """Of two classes, predict 1 if the example's score is at least 0, else 0.

        >>> from ngml import LinearSVM
        >>> model = LinearSVM().fit([1, 5], ["no", "yes"])
        >>> [Classifier.classify(model, [x]) for x in (2, 3.5)]  # scores −½ and ¼
        [0, 1]
        """
        return 1 if self.decision_value(x) >= 0 else 0

    def decision_value(self, x: Row) -> float:
        """Each classifier's own score, for one example that is checked and scaled."""
        raise NotImplementedError("A classifier must define decision_value(x).")


def one_vs_all(model: Classifier, X: Matrix, y: Row) -> list[Classifier]:
    """Train a copy of the model for each class, to tell it from all the others.

    >>> from ngml import LinearSVM
    >>> x, y = [0.0, 4.0, 8.0], ["low", "middle", "top"]
    >>> low, middle, top = one_vs_all(LinearSVM(C=10).fit(x, y), Matrix(x), y)
    >>> low.predict(x), top.predict(x)  # Is it "low"? Is it "top"?
    ([1, 0, 0], [0, 0, 1])
    """
    models = []
    for label in model.classes_:
        one = copy(model)
        one.fit_scaled(X, is_class(y, label).entries)
        models.append(one)
    return models


def is_class(y: Row, label: Label) -> Vector:
    """A 1 for each example that has this label, and a 0 for the rest.

    >>> is_class(["cat", "dog", "cat"], "cat")
    Vector([1, 0, 1])
    """
    return Vector([1 if y_i == label else 0 for y_i in y])


def winner(scores: Row, counts: Row) -> int:
    """The number of the class with the highest score; in a tie, of the commonest.

    An SVM that cannot separate its class from the rest may score −1 everywhere. If
    several do, rounding error must not choose between them.

    >>> winner([-1, 2, 0], counts=[9, 1, 1]), winner([-1, -1, -3], counts=[1, 9, 1])
    (1, 1)
    """
    best = max(scores)
    tied = [k for k, z in enumerate(scores) if isclose(z, best, rel_tol=1e-6)]
    return max(tied, key=lambda k: counts[k])
