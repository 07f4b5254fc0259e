"""What Python and scikit-learn ask of a model: its kind, missing names, and pickles."""

from typing import TYPE_CHECKING, Any, ClassVar

from ngml._base.settings import Settings
from ngml.errors import NgmlError

LAYOUT = 3  # of a fitted model's attributes. Raise it whenever one changes its meaning.


class Learner(Settings):
    """The base of all that has ``fit``: the models, and Scaler."""

    _kind: ClassVar[str | None] = "transformer"

    @property
    def feature_names_in_(self) -> list[str]:
        """The names of the training set's columns, if it was a DataFrame.

        >>> from ngml import LinearRegression
        >>> hasattr(LinearRegression().fit([0, 1], [0, 1]), "feature_names_in_")
        False
        """
        if not vars(self).get("_names"):
            raise AttributeError("There are no feature_names_in_: it has not seen named columns.")
        return list(vars(self)["_names"])

    def __sklearn_tags__(self) -> Any:
        """Tell scikit-learn what this is. Only scikit-learn calls it, so it is there to import."""
        from sklearn.utils import ClassifierTags, RegressorTags, Tags, TargetTags, TransformerTags

        return Tags(
            estimator_type=self._kind,
            target_tags=TargetTags(required=self._kind in ("classifier", "regressor")),
            classifier_tags=ClassifierTags() if self._kind == "classifier" else None,
            regressor_tags=RegressorTags() if self._kind == "regressor" else None,
            transformer_tags=TransformerTags() if self._kind == "transformer" else None,
        )


class Model(Learner):
    """The base of Estimator."""

    _kind: ClassVar[str | None] = "regressor"

    if not TYPE_CHECKING:  # a type checker would take this to mean that every name exists

        def __getattr__(self, name):
            """Called only for a name that is missing: say why it may be."""
            message = f"{type(self).__name__} has no attribute {name!r}."
            if name.endswith("_") and "n_features_in_" not in vars(self):
                message += " It is not fitted yet: call fit first."
            elif name.endswith("_") and "models_" in vars(self):
                message += " With three or more classes, look in each of its models_."
            raise AttributeError(message)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_layout": LAYOUT}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A fitted model from another release must not load, and then predict something else."""
        if state.pop("_layout", None) != LAYOUT and "n_features_in_" in state:
            raise NgmlError(
                f"This {type(self).__name__} was fitted and pickled by another release of ngml.",
                fit="fit it again",
                release="open it with that release",
            )
        vars(self).update(state)
