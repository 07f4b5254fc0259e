"""``--report``: one page with the result, the figures and the working. It needs no other file."""

import os
from collections.abc import Callable, Iterator
from copy import copy
from html import escape
from statistics import median
from types import SimpleNamespace
from typing import Any

from ngml import plot, selection
from ngml._base.inputs import Rows
from ngml._base.shuffling import interleaved
from ngml.cli import _console
from ngml.cli._fitting import Fit, Result, quietly, two_class_models
from ngml.cli._summary import effects, summary
from ngml.cli._text import Block, number
from ngml.errors import NgmlError
from ngml.logistic import loss, sigmoid

Parts = Iterator[str]  # of HTML
MAX_REFITTED = 400  # rows, for a learning curve
HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 48rem; margin: 2rem auto; padding: 0 1rem }
h1, p, pre { overflow-wrap: anywhere; white-space: pre-wrap } h1 { font-size: 1.5rem }
h1 + p, pre { background: #8882; padding: 1rem } pre, table { font-size: 14px }
table { display: block; overflow-x: auto; border-collapse: collapse; margin: 1rem 0 }
td, th { padding: .25rem .4rem; text-align: right; border-bottom: 1px solid #8884 }
td:first-child { text-align: left } svg { display: block; max-width: 100%; height: auto }
</style>"""


def page(result: Result, path: str) -> str:
    source = "standard input" if path == "-" else os.path.basename(path)
    heading = f"Predicting {result.whole.rows.target} from {source}"
    parts = [HEAD, _tag("title", heading), _tag("h1", heading), *map(_block, summary(result))]
    fold = "<details>" if result.equation.count("\n") > 12 else "<details open>"
    parts += [fold, _tag("summary", "The equation"), _tag("pre", result.equation), "</details>"]
    parts += [_tag("p", f"Note: {text}") for text in _console.notices]
    figures = _class_figures if result.whole.classifies else _regression_figures
    parts += _section("Figures", figures, result)
    parts += _section("The working", _working, result)
    return "\n".join([*parts, "</html>\n"])


def _tag(name: str, text: object) -> str:
    return f"<{name}>{escape(_console.printable(str(text)))}</{name}>"


def _block(block: Block) -> str:
    if isinstance(block, str):
        return _tag("p", block)
    rows = ["".join(_tag("td" if i else "th", cell) for cell in row) for i, row in enumerate(block)]
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


def _section(heading: str, parts: Callable[[Result], Parts], result: Result) -> Parts:
    """A part that cannot be made does not cost the reader the rest of the page."""
    yield _tag("h2", heading)
    try:
        with quietly():
            yield from parts(result)
    except NgmlError as error:
        yield _tag("p", f"The rest cannot be shown for this data. {error}")


def _fits(result: Result) -> dict[str, Fit]:
    """What to draw, under its title."""
    fits = {"The model, and all rows": result.whole}
    if result.held_out:
        fits["The second fit, and the held-out rows"] = result.held_out
    return fits


def _regression_figures(result: Result) -> Parts:
    for title, fit in _fits(result).items():
        across, up = fit.rows.features[0], fit.rows.target
        if len(fit.rows.features) > 1:
            across, up = f"actual {up}", f"predicted {up}"
        drawn = SimpleNamespace(predict=fit.model.predict)  # of the features, and not their powers
        yield plot.fit(drawn, fit.rows.X, fit.rows.y, title=title, xlabel=across, ylabel=up).svg
    model, rows = result.whole.model, result.whole.rows
    if model.history_:
        yield plot.history(model).svg
    if len(model.theta_) == 2 and (model.history_ or not model.lam):
        yield plot.contour(rows.X, rows.y, model if model.history_ else None).svg


def _class_figures(result: Result) -> Parts:
    model, X, y = result.whole.model, result.whole.rows.X, result.whole.rows.y
    if result.search:
        yield plot.score_grid(result.search, title="Accuracy in the search").svg
    if isinstance(X[0], str):
        few = sorted(interleaved(y, seed=0, stratify=True)[:MAX_REFITTED])
        yield _tag("p", "Text has no axes to draw on. This is how more examples help the model.")
        curve = selection.learning_curve(model, [X[i] for i in few], [y[i] for i in few], folds=3)
        yield plot.learning_curve(curve).svg
        return
    ranked = [effect.feature for effect in effects(result.whole)] + result.whole.rows.features
    for title, fit in _fits(result).items():
        yield from _boundary(fit, title, ranked)


def _boundary(fit: Fit, title: str, ranked: list[str]) -> Parts:
    X, names, target = fit.rows.X, fit.rows.features, fit.rows.target
    key = {c: c if isinstance(c, str) else f"{target} = {c}" for c in fit.model.classes_}
    model = copy(fit.model)
    model.classes_ = [key[label] for label in model.classes_]
    caption = f"{title}: it gets {fit.score:.1%} of them right."
    if len(names) > 2:
        a, *rest = [names.index(name) for name in dict.fromkeys(ranked) if name in names]
        b = next((j for j in rest if len({x[j] for x in X}) > 10), rest[0])  # to spread the rows
        model, X, names = _slice(model, X, a, b), [[x[a], x[b]] for x in X], [names[a], names[b]]
        caption += (
            f" The picture is a slice of it along {names[0]} and {names[1]}, with the other "
            "features at their medians. So a row's prediction may differ from its region here."
        )
    yield _tag("p", caption)
    y, up = [key[c] for c in fit.rows.y], names[1] if names[1:] else ""
    yield plot.boundary(model, X, y, title=title, xlabel=names[0], ylabel=up).svg


def _slice(model: Any, X: Rows, a: int, b: int) -> SimpleNamespace:
    """The fitted model itself, as a model of features a and b. Some kernels need these ≥ 0."""
    x = [median(column) for column in zip(*X)]

    def predict(points: Rows) -> Any:
        rows = [[{a: u, b: v}.get(j, x_j) for j, x_j in enumerate(x)] for u, v in points]
        return model.predict(rows)

    return SimpleNamespace(predict=predict, kernel=getattr(model, "kernel", None))


def _working(result: Result) -> Parts:
    """What each of the first rows adds to the cost."""
    fit, target, rows = result.whole, result.whole.rows.target, []
    if not fit.classifies:
        rule = "J is half the mean of the last column over all rows, plus any penalty."
        header = [target, f"predicted {target}", "error", "error²"]
        rows = [[y, h, h - y, (h - y) * (h - y)] for y, h in zip(fit.rows.y[:10], fit.predicted)]
    else:
        one, model = next(iter(two_class_models(fit.model).items()))
        examples = list(
            zip([y == one for y in fit.rows.y], model.decision_function(fit.rows.X[:10]))
        )
        header = [f"{target} = {one}", f"score({one})"]
        if result.facts["model"] == "logistic":
            rule = "J is the mean loss over all rows, plus any penalty."
            header += [f"probability of {one}", "loss"]
            rows = [[y, z, sigmoid(z), loss(z, int(y))] for y, z in examples]
        else:
            rule = "The hinge loss is max(0, 1 - score) where the first column is 1, and otherwise "
            rule += "max(0, 1 + score). J is C times its sum over all rows, plus the penalty."
            header += ["hinge loss"]
            rows = [[y, z, max(0, 1 - z if y else 1 + z)] for y, z in examples]
    yield _tag("p", f"These are the first rows. {rule}")
    yield _block([header, *(list(map(number, row)) for row in rows)])
