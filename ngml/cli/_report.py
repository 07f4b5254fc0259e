"""``--report``: the summary as a web page, with figures."""

import os
from collections.abc import Iterator
from copy import copy
from html import escape
from importlib.resources import files
from types import SimpleNamespace

from ngml import plot
from ngml.aliases import Row
from ngml.cli import _console
from ngml.cli._fit import Result
from ngml.cli._summary import equation, summary
from ngml.cli._text import Block
from ngml.errors import NgmlError

LONGEST_WORD = 30  # that a table keeps whole. A longer one would push the rest off the page.
LONGEST_KEY = 20  # the letters of a target's name that a legend repeats for each class


def page(result: Result, path: str) -> str:
    source = "standard input" if path == "-" else os.path.basename(path)
    heading = f"Predicting {result.chosen.target} from {source}"
    head = files("ngml.cli").joinpath("report.html").read_text("utf-8")
    parts = [head, _tag("title", heading), _tag("h1", heading), *map(_block, summary(result))]
    parts += [_tag("h2", "The equation"), _tag("pre", equation(result))]
    parts += [_tag("p", f"Note: {text}") for text in _console.notices]
    figures = _class_figures if result.trained.are_classes else _regression_figures
    try:
        with _console.quietly():
            parts += [f"<figure>{figure.svg}</figure>" for figure in figures(result)]
    except NgmlError as error:  # It must not cost the reader the rest of the page.
        parts.append(_tag("p", f"The figures cannot be drawn for this data. {error}"))
    return "\n".join([*parts, "</html>\n"])


def _tag(name: str, text: object) -> str:
    return f"<{name}>{escape(_console.printable(str(text)))}</{name}>"


def _block(block: Block) -> str:
    if isinstance(block, str):
        return _tag("p", block)
    body = "".join(_row("td", cells) for cells in block[1:])
    return f"<table><thead>{_row('th', block[0])}</thead>{body}</table>"


def _row(name: str, cells: Row) -> str:
    return "<tr>" + "".join(_cell(name, cell) for cell in cells) + "</tr>"


def _cell(name: str, text: object) -> str:
    if any(len(word) > LONGEST_WORD for word in str(text).split()):
        return f'<{name} class="long">{escape(_console.printable(str(text)))}</{name}>'
    return _tag(name, text)


def _regression_figures(result: Result) -> Iterator[plot.Figure]:
    model, target = result.model, result.chosen.target
    X, y = result.chosen.X, result.chosen.y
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
    X = result.chosen.X
    names, target = result.chosen.features, result.chosen.target
    if search := getattr(result.task, "search", None):
        yield plot.score_grid(search, title="Accuracy in the search")
    if len(names) <= 2 and not isinstance(X[0], str):
        model = copy(result.model)
        y = result.chosen.y
        key = f"{target} = " if len(target) <= LONGEST_KEY else ""
        model.classes_ = [f"{key}{label}" for label in model.classes_]
        labels = [f"{key}{label}" for label in y]
        title = "The decision boundary" if key else f"The decision boundary for {target}"
        across = names[0]
        up = "".join(names[1:])
        yield plot.boundary(model, X, labels, title=title, xlabel=across, ylabel=up)
