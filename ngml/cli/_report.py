"""``--report``: one page with the summary and the figures. It needs no other file."""

import os
from collections.abc import Iterator
from copy import copy
from html import escape
from importlib.resources import files
from types import SimpleNamespace

from ngml import plot
from ngml.cli import _console
from ngml.cli._fit import Result
from ngml.cli._summary import equation, summary
from ngml.cli._text import Block
from ngml.errors import NgmlError


def page(result: Result, path: str) -> str:
    source = "standard input" if path == "-" else os.path.basename(path)
    heading, formula = f"Predicting {result.chosen.target} from {source}", equation(result)
    head = files("ngml.cli").joinpath("report.html").read_text("utf-8")
    parts = [head, _tag("title", heading), _tag("h1", heading), *map(_block, summary(result))]
    fold = "<details>" if formula.count("\n") > 12 else "<details open>"
    parts += [fold, _tag("summary", "The equation"), _tag("pre", formula), "</details>"]
    parts += [_tag("p", f"Note: {text}") for text in _console.notices]
    figures = _class_figures if result.trained.are_classes else _regression_figures
    try:
        with _console.quietly():
            parts += [figure.svg for figure in figures(result)]
    except NgmlError as error:  # It must not cost the reader the rest of the page.
        parts.append(_tag("p", f"The figures cannot be drawn for this data. {error}"))
    return "\n".join([*parts, "</html>\n"])


def _tag(name: str, text: object) -> str:
    return f"<{name}>{escape(_console.printable(str(text)))}</{name}>"


def _block(block: Block) -> str:
    if isinstance(block, str):
        return _tag("p", block)
    rows = ["".join(_tag("td" if i else "th", cell) for cell in row) for i, row in enumerate(block)]
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


def _regression_figures(result: Result) -> Iterator[plot.Figure]:
    model, X, y, target = result.model, result.chosen.X, result.chosen.y, result.chosen.target
    if len(X[0]) == 1:
        labels = {"xlabel": result.chosen.features[0], "ylabel": target}
        yield plot.fit(SimpleNamespace(predict=model.predict), X, y, degree=1, **labels)
    scores = result.held_out or result.trained
    yield plot.fit(
        lambda x: x[0],  # With two features, this draws what it returns against y.
        [[h, h] for h in scores.predicted],
        scores.y,
        title="Each row, while it was held out" if result.held_out else "All rows",
        xlabel=f"actual {target}",
        ylabel=f"predicted {target}",
    )
    if model.history_:
        yield plot.history(model)
    if len(model.theta_) == 2 and (model.history_ or not model.lam):
        yield plot.contour(X, y, model if model.history_ else None)


def _class_figures(result: Result) -> Iterator[plot.Figure]:
    """A boundary in more than two dimensions has no true picture. The confusion table stands in."""
    X, names, target = result.chosen.X, result.chosen.features, result.chosen.target
    if search := getattr(result.task, "search", None):
        yield plot.score_grid(search, title="Accuracy in the search")
    if len(names) <= 2 and not isinstance(X[0], str):
        key = {c: c if isinstance(c, str) else f"{target} = {c}" for c in result.model.classes_}
        model, y = copy(result.model), [key[label] for label in result.chosen.y]
        model.classes_ = list(key.values())
        yield plot.boundary(model, X, y, xlabel=names[0], ylabel="".join(names[1:]))
