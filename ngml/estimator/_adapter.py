"""A model dressed as one of scikit-learn's. Only its users get here, so they have it to import."""

import copy
from collections.abc import Callable
from dataclasses import fields, is_dataclass, make_dataclass
from functools import cache
from typing import Any

from ngml import _checks as checks
from ngml._base.settings import Learner
from ngml.errors import NgmlError
from ngml.linalg import Matrix

ANSWERS = ("predict", "predict_proba", "decision_function", "transform", "inverse_transform")


def for_sklearn(model: Any) -> Any:
    """A model turned into one of scikit-learn's, which answers in NumPy arrays.

    It has the model's settings, and is fitted if the model is. It checks its input as scikit-learn
    does, so X must have two dimensions. The fitted ngml model is its ``model_``.

    >>> from ngml import LinearSVM
    >>> for_sklearn(LinearSVM()).fit([[1], [3]], [0, 1]).predict([[5]])  # doctest: +SKIP
    array([1])
    """
    if isinstance(model, Adapter):
        return model
    if not isinstance(model, Learner) or model._kind is None:
        raise NgmlError(
            f"for_sklearn takes a regressor, classifier, KMeans or Scaler: got {model!r}."
        )
    Model: Any = type(model)
    adapter = _adapter_class(Model)(**model.get_params())
    if any(name.endswith("_") for name in vars(model)):
        adapter._keep(copy.copy(model))
    return adapter


@cache
def _adapter_class(Model: Any) -> Any:
    """scikit-learn finds the settings in the constructor, and the abilities by their names."""
    from sklearn import base

    roles = {
        "regressor": [base.RegressorMixin],
        "classifier": [base.ClassifierMixin],
        "clusterer": [base.ClusterMixin],
        "transformer": [base.OneToOneFeatureMixin, base.TransformerMixin],
    }
    methods = {name: _answering(name) for name in ANSWERS if hasattr(Model, name)}
    if Model._kind == "clusterer":
        methods["score"] = lambda self, X, y=None: self.model_.score(self._checked(X))
    return make_dataclass(
        Model.__name__,
        [(field.name, Any, field.default) for field in fields(Model)],
        bases=(Adapter, *roles[Model._kind], base.BaseEstimator),
        namespace={"_Model": Model, **methods},
        eq=False,
        repr=False,
    )


def _answering(name: str) -> Callable[..., Any]:
    def answer(self: "Adapter", X: Any) -> Any:
        from sklearn.utils.validation import check_is_fitted

        check_is_fitted(self)
        X = X if name == "inverse_transform" else self._checked(X)
        return _array(getattr(self.model_, name)(X))

    answer.__name__ = name
    return answer


def _array(result: Any) -> Any:
    import numpy

    return numpy.array(result.tolist() if isinstance(result, Matrix) else result)


class Adapter:
    """It has the settings of an ngml model, and after ``fit`` the fitted one, as ``model_``."""

    _Model: Any
    set_params = Learner.set_params

    def get_params(self: Any, deep: bool = True) -> dict[str, Any]:
        settings = Learner.get_params(self)
        if deep and is_dataclass(kernel := settings.get("kernel")):
            settings |= {f"kernel__{f.name}": getattr(kernel, f.name) for f in fields(kernel)}
        return settings

    def fit(self, X: Any, y: Any = None) -> "Adapter":
        from sklearn.utils.multiclass import check_classification_targets
        from sklearn.utils.validation import validate_data

        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        model = self._Model(**self.get_params(deep=False))
        if model._kind in ("clusterer", "transformer"):
            X = validate_data(self, X)
        elif self._takes_numbers():
            X, y = validate_data(self, X, y, y_numeric=model._kind == "regressor")
        if model._kind == "classifier":
            check_classification_targets(y)
        self._keep(model.fit(X, y))
        return self

    def _keep(self, model: Any) -> None:
        """Copy what the model has learned, with arrays for its lists of numbers and of names."""
        self.model_ = model
        if model._kind == "transformer":
            self.n_features_in_ = len(model.mean_)
        for name in [*vars(model), "feature_names_in_"]:
            value = getattr(model, name, None)
            if name.endswith("_") and name not in ("history_", "models_") and value is not None:
                setattr(self, name, _array(value) if isinstance(value, list | Matrix) else value)

    def _takes_numbers(self) -> bool:
        kernel = getattr(self, "kernel", None)
        return kernel is None or checks.compares(kernel) in ("numbers", "counts")

    def _checked(self, X: Any) -> Any:
        from sklearn.utils.validation import validate_data

        return validate_data(self, X, reset=False) if self._takes_numbers() else X

    def __reduce__(self) -> tuple[Any, ...]:
        """Its class is made when it is first needed, so pickle cannot look that up by name."""
        return for_sklearn, (self._Model(**self.get_params(deep=False)),), vars(self)
