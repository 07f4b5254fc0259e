"""What the figures are given: examples, a model in any of its forms, and runs of descent."""

from collections.abc import Iterator, Mapping, Sized
from types import SimpleNamespace
from typing import Any

from ngml import regression
from ngml._base import inputs
from ngml.aliases import Array, Row, Rows
from ngml.errors import NgmlError, ShapeError
from ngml.features import polynomial_features
from ngml.selection import interleaved

MAX_ROWS = 1000


def floats(values: Any, name: str) -> list[float]:
    """A list of numbers, or one alone, as a list of floats."""
    return inputs.floats(inputs.point(values, name))


def with_numbers(X: Array, y: Array) -> tuple[Rows, Row]:
    rows, answers = inputs.float_rows(X), floats(y, "y")
    inputs.same_length(rows, answers)
    return rows, answers


def with_labels(X: Array, y: Array) -> tuple[Rows, Row]:
    rows, labels = inputs.float_rows(X), inputs.labels(y)
    inputs.same_length(rows, labels)
    return rows, labels


def some_rows(X: Rows, labels: Row | None = None) -> tuple[list[int], list[str]]:
    """Which rows to draw, and a note if not all: then a sample, with each class and extreme."""
    if len(X) <= MAX_ROWS:
        return list(range(len(X))), []
    extremes = [column.index(end(column)) for column in zip(*X) for end in (min, max)]
    shuffled = interleaved(labels or X, seed=0, stratify=labels is not None)
    rows = list(dict.fromkeys(extremes + shuffled))[:MAX_ROWS]
    return rows, [f"A sample of {MAX_ROWS:,} of the {len(X):,} examples is shown."]


def several(given: Any, label: str) -> Mapping[Any, Any]:
    """A dict from labels to the things to draw. One thing alone gets this label."""
    named = given if isinstance(given, Mapping) else {label: given}
    if not 1 <= len(named) <= 28:
        raise NgmlError(f"A figure can tell 1 to 28 lines apart, but it was given {len(named)}.")
    return named


def check_columns(model: Any, X: Array, n: int, degree: int = 1) -> None:
    """The model will see only plain rows, so compare X's n columns with its own here."""
    if inputs.count(degree, "degree") > 1:
        return  # Polynomial features have no names.
    if (getattr(model, "n_features_in_", None) or 0) > n:
        cause = f"The model has {model.n_features_in_} features, but X has {n}."
        raise ShapeError(cause, match="give them all", degree="give degree, if they are polynomial")
    inputs.same_names(list(getattr(model, "feature_names_in_", [])), X)


def mapped(X: Rows, degree: int) -> Rows:
    return X if degree == 1 else polynomial_features(X, degree)


def outputs(model: Any, X: Rows) -> Any:
    """What a fitted model, a function or a θ makes of each row."""
    if hasattr(model, "predict"):
        return model.predict(X)
    if callable(model):
        return [_call(model, list(x)) for x in X]
    return [regression.hypothesis(model, x) for x in X]


def _call(function: Any, x: list[float]) -> Any:
    advice = f"The function is given a list, such as {x}, so write x[0] for the first feature."
    try:
        h = function(x)
    except TypeError as error:
        raise NgmlError(f"{advice} It raised TypeError: {error}") from error
    if isinstance(h, list) and len(h) != 1:  # 2 * x repeats a list
        raise NgmlError(f"{advice} It returned {h}, and not one number.")
    return h


def steps_of(run: Any, needed: str = "theta") -> list[Any]:
    """The history of a run or a model, as steps with what is needed. A list may hold just that."""
    steps = getattr(run, "history", getattr(run, "history_", run))
    steps = list(steps) if inputs.is_list(steps) and isinstance(steps, Sized) else []
    if steps and not hasattr(steps[0], "cost"):
        return [SimpleNamespace(**{needed: a}) for a in _until_it_runs_away(steps, needed)]
    if not steps or not all(hasattr(step, needed) for step in steps):
        smo = " or, for an SVM, method='smo'" if needed == "cost" else ""
        raise NgmlError(
            f"This {type(run).__name__} has no steps of descent to draw. Give a list of each "
            f"step's {needed}, the result of gradient_descent, or a model fitted with "
            f"method='descent'{smo} (of three or more classes, one of its models_)."
        )
    return steps


def _until_it_runs_away(steps: list[Any], needed: str) -> Iterator[Any]:
    """Each cost or θ from a learner's own loop, which goes on to inf and NaN if it diverges."""
    for k, step in enumerate(steps):
        values = floats(step, f"the {needed} at step {k}")
        if needed == "cost" and len(values) > 1:
            raise ShapeError(f"A cost is one number, but that at step {k} has {len(values)}.")
        yield values[0] if needed == "cost" else values
        if max(map(abs, values)) > 1e100:
            return


def label_of(name: Any, setting: str = "α") -> str:
    """A run's name in the legend. A number stands for the setting's value."""
    if isinstance(name, str):
        return name
    return f"{setting} = {float(inputs.number(name, 'A key of runs')):.6g}"


def some_steps(count: int) -> tuple[Row, list[str]]:
    """Which steps to draw, and a note if not all. The stride is odd, which keeps a zigzag."""
    if count <= 400:
        return range(count), []
    steps = [*range(200), *range(200, count - 1, count // 400 * 2 + 1), count - 1]
    return steps, ["After the first 200 steps, only some are drawn."]
