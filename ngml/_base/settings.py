"""The settings of models and kernels, and what Python and scikit-learn ask of a model."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from ngml._base import inputs
from ngml._base.advice import advising
from ngml.errors import NgmlError

Self = TypeVar("Self", bound="Learner")
LAYOUT = 4  # of a fitted model's attributes. Raise it whenever one changes its meaning.
NO_THETA = (
    " The kernel trick never forms θ, which may have infinitely many entries. Use"
    " decision_function(X), or weights_, support_vectors_ and intercept_. LinearSVM and LandmarkSVM"
    " have a θ."
)


def _width(value: Any, name: str) -> Any:
    """The Gaussian squares its σ, so that must be well within the range of floats."""
    checked = inputs.positive_float(value, name)
    if not 1e-100 <= checked <= 1e100:
        cause = f"{name} must be between 1e-100 and 1e100, but it is {float(checked):g}."
        raise NgmlError(cause, units="give the data in other units")
    return checked


# A setting has one rule, whichever of ngml's models or kernels it belongs to.
RULES: dict[str, Callable[[Any, str], Any]] = {
    **dict.fromkeys(["C", "alpha", "gamma", "epsilon"], inputs.positive_float),
    "sigma": _width,
    "degree": partial(inputs.count, most=1000),
    # A polynomial kernel with a negative constant would break Mercer's condition.
    **dict.fromkeys(["lam", "constant", "tolerance"], partial(inputs.positive_float, or_zero=True)),
    **dict.fromkeys(["length", "hidden", "k", "starts"], inputs.count),
    **dict.fromkeys(["max_steps", "seed"], partial(inputs.count, least=0)),
}


def our_settings(owner: Any) -> list[Any]:
    """The fields that ngml declares. One that a caller's class declares may mean anything."""
    ours = [c for c in type(owner).__mro__ if c.__module__[:5] == "ngml." and is_dataclass(c)]
    return [f for f in fields(ours[0]) if f in fields(owner)] if ours else []


def checked_settings(owner: Any) -> dict[str, Any]:
    """The settings that are numbers, as plain ones. A default of None means "choose for me"."""
    checked = {}
    for field in our_settings(owner):
        name = field.name
        value = getattr(owner, field.name)
        if name in ("method", "by"):
            inputs.choice(value, name, *owner._methods)
        elif name == "kernel":
            inputs.kernel(value, name)
        elif name == "scale":
            inputs.choice(value, name, False, True)
        elif name in RULES and field.default is not None:
            checked[name] = RULES[name](value, name)
        elif name in RULES and value is not None and not (name == "alpha" and callable(value)):
            checked[name] = inputs.positive_float(value, name)
    return checked


@dataclass(eq=False)
class Learner:
    """All that has ``fit``: a dataclass of its settings. What it learns has a name ending in _."""

    _kind: ClassVar[str | None] = "transformer"  # as scikit-learn calls it
    _methods: ClassVar[tuple[str, ...]] = ()  # what its setting ``method``, or ``by``, may be

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, by name.

        >>> from ngml import LinearSVM
        >>> LinearSVM(C=10).get_params()
        {'C': 10, 'scale': False, 'tolerance': None, 'method': 'auto'}
        """
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self: Self, **settings: Any) -> Self:
        """Change settings, for the next ``fit``. ``kernel__sigma`` reaches into the kernel.

        >>> from ngml import KernelSVM
        >>> KernelSVM().set_params(C=10, kernel__sigma=2)
        KernelSVM(C=10, kernel=Gaussian(sigma=2), scale=False, tolerance=None, method='auto')
        """
        for key in sorted(settings):
            name, _, inner = key.partition("__")
            _must_have(self, name)
            value = settings[key]
            if inner:
                _must_have(getattr(self, name), inner)
                value = replace(getattr(self, name), **{inner: value})
            setattr(self, name, value)
        return self

    @contextmanager
    def _fitting(self, X: Any) -> Iterator[None]:
        """The block of a fit. It forgets the last one, unless this one fails."""
        checked_settings(self)
        before = dict(vars(self))
        for name in before:
            if name.endswith("_"):
                delattr(self, name)
        try:
            self._names = inputs.column_names(X)
            with advising(self._could_scale):
                yield
        except BaseException:
            self.__dict__ = before
            raise

    def _could_scale(self) -> bool:
        """Would scale=True be a remedy?"""
        return False

    @property
    def feature_names_in_(self) -> list[str]:
        """The names of the training set's columns, if it was a DataFrame.

        >>> from ngml import LinearRegression
        >>> hasattr(LinearRegression().fit([0, 1], [0, 1]), "feature_names_in_")
        False
        """
        if not self._names:
            raise AttributeError("It has not seen named columns.")
        return list(self._names)

    if not TYPE_CHECKING:  # a type checker would take this to mean that every name exists

        def __getattr__(self, name):
            """Called only for a name that is missing: say why it may be."""
            message = f"{type(self).__name__} has no attribute {name!r}."
            if name.endswith("_") and "_names" not in vars(self):
                message += " It is not fitted yet: call fit first."
            elif name == "theta_" and "support_vectors_" in vars(self):
                message += NO_THETA
            elif name.endswith("_") and "models_" in vars(self):
                message += " With three or more classes, look in each of its models_."
            raise AttributeError(message)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_layout": LAYOUT}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A fitted model from another release must not load, and then predict something else."""
        if state.pop("_layout", None) != LAYOUT and "n_features_in_" in state:
            cause = f"This {type(self).__name__} was fitted and pickled by another release of ngml."
            raise NgmlError(cause, fit="fit it again", release="open it with that release")
        vars(self).update(state)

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


class Classes(list[Any]):
    """A list of labels. Scorers such as "f1" expect these two habits of a NumPy array from it."""

    def tolist(self) -> list[Any]:
        return list(self)

    def __eq__(self, other: Any) -> Any:
        return super().__eq__(other) if inputs.is_list(other) else [c == other for c in self]


def _must_have(owner: Any, name: str) -> None:
    known = [field.name for field in fields(owner)] if is_dataclass(owner) else []
    if name not in known:
        raise NgmlError(
            f"{type(owner).__name__} has no setting {name!r}. It has: {', '.join(known) or 'none'}."
        )
