"""What everything with ``fit`` shares: its columns' names, and its kind for scikit-learn."""

from typing import Any, ClassVar

from ngml._base import inputs
from ngml._base.settings import Settings, checked_settings


class Learner(Settings):
    """The base of all that has ``fit``: the models, and Scaler."""

    _kind: ClassVar[str | None] = "transformer"

    def _begin_fit(self, X: Any) -> None:
        """Check the settings, and note any names that the columns of new examples must have."""
        checked_settings(self)
        self._names = inputs.column_names(X)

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
