"""What the classes with ``fit`` and ``predict`` share: input, scaling, labels and one-vs-all.

A model supplies two methods: ``_learn`` finds its parameters, and ``_scores`` applies them.
"""

from collections import Counter
from dataclasses import dataclass, replace
from math import isclose
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from ngml import _inputs
from ngml._inputs import Array, Rows
from ngml._metrics import accuracy
from ngml._settings import Classes, Settings
from ngml.errors import DataError, NgmlError
from ngml.features import Scaler
from ngml.linalg import Matrix, Vector
from ngml.linalg._dot import dot

__all__ = ["Classifier", "Estimator"]

_Self = TypeVar("_Self", bound="Estimator")


@dataclass
class _Training:
    """The examples, ready to learn from. None of it depends on y or C, so models can share it."""

    raw: list[Any]
    X: list[Any]  # scaled, if the model scales
    scaler: Scaler | None
    names: list[str] | None  # of a DataFrame's columns
    shared: Any = None  # kernel values, for the SVMs


class Estimator(Settings):
    """The base of ngml's models: settings in the constructor, then ``fit``, then ``predict``.

    What a model learns has a name that ends in ``_``.

    >>> from ngml import LinearRegression
    >>> LinearRegression().fit([0, 1, 2, 3], [4, 7, 7, 8]).theta_
    Vector([4.7, 1.2])
    >>> LinearRegression().predict([4])
    Traceback (most recent call last):
    ngml.errors.NgmlError: This LinearRegression is not fitted yet. Call fit first.
    """

    _kind: ClassVar[str | None] = "regressor"
    _scaler: Scaler | None
    _names: list[str] | None
    n_features_in_: int | None  # None for text

    def fit(self: _Self, X: Array, y: Array) -> _Self:
        """Learn from the examples X, one to a row, and their answers y. Returns the model.

        >>> from ngml import LinearSVM
        >>> LinearSVM().fit([1, 2, 4, 5], ["no", "no", "yes", "yes"]).predict([0, 9])
        ['no', 'yes']
        """
        return self._fit_prepared(self._prepare(X), y)

    def _prepare(self, X: Array) -> _Training:
        raw, scale = self._check(X), getattr(self, "scale", False)
        _inputs.choice(scale, "scale", False, True)
        if not scale:
            return _Training(raw, raw, None, _inputs.column_names(X))
        if isinstance(raw[0], str):
            raise NgmlError("X holds text, which cannot be scaled. Use scale=False.")
        scaler = Scaler().fit(raw)
        return _Training(raw, scaler.transform(raw), scaler, _inputs.column_names(X))

    def _fit_prepared(self: _Self, training: _Training, y: Any) -> _Self:
        """Fit a copy, and take over its results. So a fit that fails changes nothing."""
        fitted = replace(self)
        fitted._scaler, fitted._names = training.scaler, training.names
        fitted.n_features_in_ = None if isinstance(training.X[0], str) else len(training.X[0])
        fitted._fit(training, y)
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        vars(self).update(vars(fitted))
        return self

    def _fit(self, training: _Training, y: Any) -> None:
        raise NotImplementedError

    def _check(self, X: Array) -> list[Any]:
        return _inputs.float_rows(X)

    def _new_examples(self, X: Array) -> list[Any]:
        """X for a fitted model: checked against the training set, and scaled like it."""
        if "n_features_in_" not in vars(self):
            raise NgmlError(f"This {type(self).__name__} is not fitted yet. Call fit first.")
        _inputs.same_names(self._names, X)
        examples = self._check(X)
        if (self.n_features_in_ is None) != isinstance(examples[0], str):
            raise DataError("X must be of the kind that the model learned from: text, or numbers.")
        if self.n_features_in_ is not None:
            _inputs.same_width(examples, self.n_features_in_)
        return self._scaler.transform(examples) if self._scaler else examples

    def _scores(self, X: Rows) -> list[float]:
        """θᵀx for each example. Models that are not linear replace this."""
        intercept, *slopes = self._theta
        return [intercept + dot(slopes, x) for x in X]

    def _set_theta(self, theta: Array) -> None:
        """Keep θ for the scaled features, and show it in the caller's units."""
        self._theta = _inputs.floats(list(theta))
        self.theta_ = Vector(self._scaler._unscale(self._theta) if self._scaler else self._theta)

    if not TYPE_CHECKING:  # a type checker would take this to mean that every name exists

        def __getattr__(self, name):
            """Called only for a name that is missing: say why it may be."""
            message = f"{type(self).__name__} has no attribute {name!r}."
            if name.endswith("_") and "n_features_in_" not in vars(self):
                message += " It is not fitted yet: call fit first."
            elif name.endswith("_") and "models_" in vars(self):
                message += " With three or more classes, look in each of its models_."
            raise AttributeError(message)

    def __sklearn_tags__(self) -> Any:
        """Tell scikit-learn what this is. Only scikit-learn calls it, so it is there to import."""
        from sklearn.utils import ClassifierTags, RegressorTags, Tags, TargetTags

        return Tags(
            estimator_type=self._kind,
            target_tags=TargetTags(required=self._kind in ("classifier", "regressor")),
            classifier_tags=ClassifierTags() if self._kind == "classifier" else None,
            regressor_tags=RegressorTags() if self._kind == "regressor" else None,
        )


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
    cost_: float

    def _fit(self, training: _Training, y: Any) -> None:
        labels = _inputs.labels(y)
        _inputs.same_length(training.X, labels)
        self.classes_ = _classes(labels)
        if len(self.classes_) == 2:
            self._learn(training, [int(label == self.classes_[1]) for label in labels])
            return
        self.models_ = [
            replace(self)._fit_prepared(training, [int(label == one) for label in labels])
            for one in self.classes_
        ]
        self._counts = Counter(labels)
        self.cost_ = sum(model.cost_ for model in self.models_)

    def _learn(self, training: _Training, y: list[int]) -> None:
        """Find the parameters that tell y = 1 from y = 0."""
        raise NotImplementedError

    def decision_function(self, X: Array) -> Any:
        """The score of each example: a Vector, or with k > 2 classes an m×k Matrix.

        >>> from ngml import LinearSVM
        >>> model = LinearSVM(C=100).fit([1, 2, 4, 5], [0, 0, 1, 1])
        >>> round(model.decision_function([2, 3, 6]), 6)
        Vector([-1.0, 0.0, 3.0])
        """
        examples = self._new_examples(X)
        if len(self.classes_) == 2:
            return Vector(self._scores(examples))
        return Matrix(self._score_table(examples))

    def _score_table(self, X: Rows) -> Rows:
        return list(zip(*(model._scores(X) for model in self.models_)))

    def predict(self, X: Array) -> list[Any]:
        """The class of each example, in the caller's labels.

        >>> from ngml import LinearSVM
        >>> LinearSVM().fit([1, 2, 4, 5], [-1, -1, 1, 1]).predict([0, 9])
        [-1, 1]
        """
        scores = self.decision_function(X).tolist()
        if len(self.classes_) == 2:
            return [self.classes_[1 if z >= 0 else 0] for z in scores]
        return [self._winner(row) for row in scores]

    def _winner(self, scores: list[float]) -> Any:
        """SVMs that give up on a class all score −1. Then rounding error must not decide."""
        best = max(scores)
        tied = [label for label, z in zip(self.classes_, scores) if isclose(z, best, rel_tol=1e-6)]
        return max(tied, key=self._counts.__getitem__)

    def score(self, X: Array, y: Array) -> float:
        """The accuracy: the share of the examples that it gets right.

        >>> from ngml import LinearSVM
        >>> LinearSVM().fit([1, 2, 4, 5], [0, 0, 1, 1]).score([0, 9], [0, 0])
        0.5
        """
        return accuracy(y, self.predict(X))


def _classes(labels: list[Any]) -> list[Any]:
    classes = sorted(set(labels))
    if len(classes) == 1:
        raise DataError(f"y has only one class, {classes[0]!r}. A classifier needs at least two.")
    most = 20  # classes that each have only one or two examples
    if not isinstance(classes[0], str):
        most = 2 if any(label % 1 for label in classes) else 5 if classes[-1] > 100 else 20
    if len(classes) > max(most, len(labels) / 2):
        raise DataError(
            f"y has {len(classes)} different values in {len(labels)} rows, so it looks continuous, "
            "and not like classes. Use LinearRegression, or group the values."
        )
    return Classes(classes)
