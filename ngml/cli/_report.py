"""``--report``: one page with the result, the figures and the working. It needs no other file."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from html import escape
from statistics import fmean
from typing import Any

from ngml import explain, plot, selection
from ngml._support.inputs import Row, Rows
from ngml._support.shuffling import interleaved
from ngml.cli import _console
from ngml.cli._choice import default_sigma
from ngml.cli._classify import two_class_models
from ngml.cli._fitting import Result, quietly
from ngml.cli._text import table
from ngml.errors import NgmlError
from ngml.features import Scaler, scaled
from ngml.logistic import loss, sigmoid

Parts = Iterator[str]  # of HTML
MOST_REFITTED = 400  # rows, for a model that is only drawn
HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 48rem; margin: 2rem auto; padding: 0 1rem }
h1, p { overflow-wrap: anywhere }
pre { font-size: 14px; line-height: 1.35; background: #8881; padding: 1rem; overflow-x: auto }
svg { display: block; max-width: 100%; height: auto; margin: 1rem 0 }
</style>"""


def page(result: Result) -> str:
    heading, classes = f"Predicting {result.chosen.target}", "classes" in result.facts
    parts = [HEAD, _tag("title", heading), _tag("h1", heading)]
    parts.append(_tag("pre", "\n\n".join(result.paragraphs)))
    parts += [_tag("p", f"Note: {text}") for text in _console.notices]
    parts += _section("Figures", _class_figures if classes else _regression_figures, result)
    parts += _section("The working", _class_working if classes else _regression_working, result)
    return "\n".join([*parts, "</html>\n"])


def _tag(name: str, text: object) -> str:
    return f"<{name}>{escape(_console.printable(str(text)))}</{name}>"


def _section(heading: str, parts: Callable[[Result], Parts], result: Result) -> Parts:
    """A part that cannot be made does not cost the reader the rest of the page."""
    yield _tag("h2", heading)
    try:
        with quietly():
            yield from parts(result)
    except NgmlError as error:
        yield _tag("p", f"The rest cannot be shown for this data. {error}")


def _regression_figures(result: Result) -> Parts:
    model, X, y = result.model, result.chosen.X, result.chosen.y
    across, up = result.chosen.features[0], result.chosen.target
    if len(X[0]) > 1:
        across, up = f"actual {up}", f"predicted {up}"
    yield plot.fit(
        lambda x: model.predict(result.expand([x]))[0], X, y, xlabel=across, ylabel=up
    ).svg
    if model.history_:
        yield plot.history(model).svg
    if len(model.theta_) == 2 and (model.history_ or not model.lam):
        yield plot.contour(X, y, model if model.history_ else None).svg


def _regression_working(result: Result) -> Parts:
    model, y = result.model, result.chosen.y
    X, theta = list(result.expand(result.chosen.X)), model.theta_
    yield _tag("p", f"y is {result.chosen.target}, and x is ({', '.join(result.facts['terms'])}).")
    if model.lam:
        yield _tag("p", "λ acts on the scaled features, so x and θ are scaled here.")
        X, theta = scaled(X, model.scaler_), model.scaled_theta_
    if not model.history_ and len(theta) <= 20:
        solved = explain.normal_equation(X, y, lam=model.lam)
        if math.dist(solved.result, theta) <= 1e-6 * math.hypot(*theta):  # one θ of many may differ
            yield _tag("pre", solved)
    yield _tag("pre", explain.cost(theta, X, y, model.lam))


def _class_figures(result: Result) -> Parts:
    model, X, y, names = result.model, result.chosen.X, result.chosen.y, result.chosen.features
    if result.search:
        yield plot.score_grid(result.search, title="Accuracy in the search").svg
    few = sorted(interleaved(y, seed=0, stratify=True)[:MOST_REFITTED])
    if isinstance(X[0], str):
        yield _tag("p", "Text has no axes to draw on. This is how more examples help the model.")
        curve = selection.learning_curve(model, [X[i] for i in few], [y[i] for i in few], folds=3)
        yield plot.learning_curve(curve).svg
        return
    title = ""
    if len(names) > 2:
        title, (a, b) = "A second model, on two features only", _most_telling(X, y)
        X, y, names = [[X[i][a], X[i][b]] for i in few], [y[i] for i in few], [names[a], names[b]]
        model = replace(model)
        if result.facts["sigma"]:
            model.set_params(kernel__sigma=default_sigma(X, model.scale))
        yield _tag(
            "p",
            f"A page has only two axes, so this is not the model above. It is one of the same "
            f"kind, fitted to {len(y):,} rows of {names[0]} and {names[1]}, the features that best "
            f"part the classes. It gets {model.fit(X, y).score(X, y):.1%} of those rows right.",
        )
    up = names[1] if len(names) == 2 else ""
    yield plot.boundary(model, X, y, title=title, xlabel=names[0], ylabel=up).svg


def _most_telling(X: Rows, y: Row) -> list[int]:
    """The two columns with the largest share of their variance between the classes.

    >>> _most_telling([[1, 5, 0], [2, 5, 0], [2, 6, 9], [1, 7, 9]], ["a", "a", "b", "b"])
    [1, 2]
    """
    groups: dict[Any, list[Row]] = {}
    for x, y_i in zip(Scaler().fit_transform(X), y):
        groups.setdefault(y_i, []).append(x)

    def between(j: int) -> float:
        return sum(len(rows) * fmean(x[j] for x in rows) ** 2 for rows in groups.values())

    return sorted(sorted(range(len(X[0])), key=between)[-2:])


def _class_working(result: Result) -> Parts:
    kind, X = result.facts["model"], result.chosen.X
    one, model = next(iter(two_class_models(result.model).items()))
    y = [int(y_i == one) for y_i in result.chosen.y]
    remark = " The features are scaled here, as for the fit." if model.scale else ""
    yield _tag("p", f"y is 1 where {result.chosen.target} is {one}, and 0 elsewhere.{remark}")
    if kind == "logistic":
        scores = model.decision_function(X[:10])
        rows = [
            [i, y_i, f"{z:.4f}", f"{sigmoid(z):.4f}", f"{loss(z, y_i):.4f}"]
            for i, (z, y_i) in enumerate(zip(scores, y), 1)
        ]
        yield _tag("p", "The first examples. J is the mean loss of all of them, plus any penalty.")
        yield _tag("pre", table([["example", "y", "z = θᵀx", "h = g(z)", "loss"], *rows]))
    elif kind == "linear":
        X = scaled(X, model.scaler_)
        yield _tag("pre", explain.svm_cost(model.scaled_theta_, X, y, C=model.C))
    else:
        theta = model.theta_ if kind == "landmark" else [model.intercept_, *model.weights_]
        centres = model.landmarks_ if kind == "landmark" else model.support_vectors_
        x, *landmarks = scaled([X[0], *centres], model.scaler_)
        role = "" if kind == "landmark" else " The support vectors play the part of landmarks."
        yield _tag("p", f"This is the prediction for the first example.{role}")
        yield _tag("pre", explain.landmark_prediction(theta, x, landmarks, model.kernel))
