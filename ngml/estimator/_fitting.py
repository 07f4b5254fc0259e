"""What a fit does before and after the maths, and what pickle asks of a model."""

from collections.abc import Iterator
from contextlib import contextmanager
from operator import mul
from typing import TYPE_CHECKING, Any, ClassVar

from ngml import _checks as checks
from ngml._base import inputs
from ngml._base.advice import advising, warn
from ngml._base.inputs import MatrixLike, Row, VectorLike
from ngml._base.protocol import Learner
from ngml.errors import NgmlError, NgmlWarning
from ngml.linalg import Matrix, Vector
from ngml.linalg.matrix import dot

LAYOUT = 3  # of a fitted model's attributes. Raise it whenever one changes its meaning.

# How a result of one-vs-all comes from that result of each of its models.
COMBINED: dict[str, Any] = {
    "cost_": sum,
    "gap_": max,
    "support_": lambda each: sorted(set().union(*each)),
    "method_": lambda each: "fast" if "fast" in each else each[0],
    "kernel_": lambda each: each[0],
    "scaled_landmarks_": lambda each: each[0],
    "landmarks_": lambda each: each[0],
}


class Model(Learner):
    """The base of Estimator."""

    _kind: ClassVar[str | None] = "regressor"
    n_features_in_: int | None

    @contextmanager
    def _fitting(self, X: MatrixLike, y: VectorLike) -> Iterator[tuple[Matrix, Row]]:
        """The block of a fit, with X and y checked. If it fails, the model is as it was."""
        before = dict(vars(self))
        for name in before:
            if name.endswith("_"):
                delattr(self, name)
        try:
            with advising(lambda: _wordings(self)):
                self._begin_fit(X)
                examples, answers = _training_set(self, X, y)
                yield examples, answers
                _gather_results(self, examples)
                _warn_of_edits(self)
        except BaseException:
            vars(self).clear()
            vars(self).update(before)
            raise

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


def _training_set(model: Any, X: MatrixLike, y: VectorLike) -> tuple[checks.Examples, Row]:
    """X in floats, unless it is text for a kernel; and y as floats, or a classifier's labels."""
    settings = model.get_params()
    examples = checks.examples(X, model.kernel) if "kernel" in settings else checks.table(X)
    is_text = isinstance(examples, checks.Texts)
    model.n_features_in_ = None if is_text else examples.shape[1]
    if model.scale and is_text:
        raise NgmlError("X holds text, which cannot be scaled.", no_scale="use scale=False")
    if model.scale and checks.takes_counts(model):
        cause = f"Scaling makes values negative, and {model.kernel} compares counts."
        raise NgmlError(cause, no_scale="use scale=False")
    if checks.role(model) == "classifier":
        answers: Row = inputs.labels(y)
    else:
        answers = checks.in_floats(Vector(y, name="y")).entries
    inputs.same_length(examples.rows, answers)
    return checks.in_floats(examples), answers


def _wordings(model: Any) -> dict[str, str | None]:
    """A model scales by a setting: unless it does so already, or cannot."""
    cannot_scale = vars(model).get("n_features_in_") is None or checks.takes_counts(model)
    is_no_remedy = cannot_scale or vars(model).get("scale", True)
    return {"scale": None if is_no_remedy else "scale the features (scale=True)"}


def _gather_results(model: Any, X: checks.Examples) -> None:
    """One-vs-all's results as a whole, and the examples that are kept, in the caller's units."""
    parts = vars(model).get("models_", [])
    for name, combine in COMBINED.items():
        if parts and name in vars(parts[0]):
            setattr(model, name, combine([getattr(part, name) for part in parts]))

    def as_given(rows: Row) -> list[Any]:
        return [X[i] if isinstance(X, checks.Texts) else list(X.rows[i]) for i in rows]

    if "scaled_support_vectors_" in vars(parts[0] if parts else model):
        for each in [model, *parts]:
            each.support_vectors_ = as_given(each.support_)
    if "scaled_landmarks_" in vars(model) and model.landmarks is None:
        landmarks = as_given(range(len(X)))
        for each in [model, *parts]:
            each.landmarks_ = landmarks


def _warn_of_edits(model: Any) -> None:
    """Two changes to the lesson would reach only a part of any model."""
    if dot((2, -3), (5, 7)) != -11:
        cause = "dot has changed, but large products and the fast solvers do not call it."
        warn(NgmlWarning(f"{cause} So this model may mix two formulas."))
    part = vars(model).get("models_", [model])[0]
    if model.scale and {"scaled_theta_", "theta_"} <= vars(part).keys():
        x = [mu + s for mu, s in zip(model.scaler_.mean_, model.scaler_.scale_)]
        score = sum(map(mul, part.scaled_theta_, [1, *model.scaler_.transform([x])[0]]))
        terms = list(map(mul, part.theta_, [1, *x]))
        if abs(sum(terms) - score) > 1e-6 * sum(map(abs, [*terms, *part.scaled_theta_])):
            cause = "Scaler.transform has changed, so theta_ does not give the predictions."
            warn(NgmlWarning(cause, undo="change features.in_original_units to match"))
