"""What a fit has found: the summary for the terminal, and the report, which adds figures."""

import os
from collections.abc import Iterator
from copy import copy
from functools import partial
from html import escape
from importlib.resources import files
from types import SimpleNamespace

from ngml import plot
from ngml.aliases import Rows
from ngml.cli import _console
from ngml.cli._classify import two_class_models
from ngml.cli._fit import Result
from ngml.cli._text import Block, number, wrapped
from ngml.cli._validation import Scores
from ngml.errors import NgmlError
from ngml.features import Scaler
from ngml.selection import confusion_matrix


def summary(result: Result) -> Iterator[Block]:
    """All but the equation, with the answer first."""
    held_out, model = result.held_out, result.model
    unknown = "There is no telling how the model does on new rows: it has no held-out score."
    seen = f"On the {len(result.chosen.y):,} rows that it was fitted on, it scores"
    first = _measurement(held_out, result.chosen.target) if held_out else unknown
    yield f"{first} {seen} {result.trained.shown(result.trained.score)}."
    names = result.chosen.features
    yield f"Its features: {', '.join(names[:30])}" + f" and {len(names) - 30:,} more" * (
        len(names) > 30
    )
    if not hasattr(model, "kernel") and getattr(model, "degree", 1) == 1:
        yield from _effects(result)
    if result.trained.are_classes:
        yield (
            f"{'Held-out' if held_out else 'All'} rows, by true {result.chosen.target}. Recall is "
            "the share of a class that the model finds, and precision how often it is right when "
            "it names that class. Then come the counts of what it predicts."
        )
        yield _confusion(held_out or result.trained, model.classes_)
    yield result.task.description(model)


def equation(result: Result) -> str:
    text = result.task.equation(result.model, result.chosen)
    if bases := ", ".join(f"{name} = {base}" for name, base in result.chosen.bases.items()):
        text += wrapped(f"\n[a = b] is 1 if so, else 0. The base values are {bases}.")
    return text


def _measurement(scores: Scores, target: str) -> str:
    each, shown = scores.by_fold(), scores.shown
    spread = f"{shown(min(each))} to {shown(max(each))} over {len(each)} folds"
    spread = spread if each[1:] else f"on one split, of {len(scores.y):,} rows"
    start, score = "On rows that it had not seen, the model", shown(scores.score)
    if not scores.are_classes:
        return (
            f"{start} predicts {target} with R² = {score} ({spread}), where always guessing the "
            f"mean scores {shown(scores.baseline)}. Its RMS error is {number(scores.rms_error())}."
        )
    right = [y for y, predicted in zip(scores.y, scores.predicted) if y == predicted]
    recall, worst = min((right.count(y) / scores.y.count(y), y) for y in set(scores.y))
    return (
        f"{start} predicts {target} with {score} accuracy ({spread}), where always guessing the "
        f"commonest class scores {shown(scores.baseline)}; and of each class it finds "
        f"at least {recall:.1%}, which is its recall for {worst}."
    )


def _effects(result: Result) -> Iterator[Block]:
    """With several classes, each feature's effect is that on the score which it moves most."""
    model, X, classes = result.model, result.chosen.X, result.trained.are_classes
    parts, found = two_class_models(model) if classes else {"": model}, []
    for j, (name, spread) in enumerate(zip(result.chosen.features, Scaler().fit(X).scale_), 1):
        label = max(parts, key=lambda label: abs(parts[label].theta_[j]))
        if any(x[j - 1] != X[0][j - 1] for x in X):
            found.append((name, label, parts[label].theta_[j] * spread, parts[label].theta_[j]))
    what = "the score for the class beside it" if classes else "the prediction"
    yield f"The features that matter most, and how far a rise in each moves {what}."
    rows = [["", "class", "per standard deviation", "per unit"]]
    for name, label, *moves in sorted(found, key=lambda effect: -abs(effect[2]))[:10]:
        rows.append([name, label, *("+" * (move >= 0) + number(move + 0) for move in moves)])
    yield rows if classes else [[name, *moves] for name, _, *moves in rows]


def _confusion(scores: Scores, classes: list[str]) -> Rows:
    rows = [["", "recall", "precision", *classes]]
    for k, row in enumerate(confusion_matrix(scores.y, scores.predicted, classes).tolist()):
        totals = sum(row), scores.predicted.count(classes[k])
        rows.append([classes[k], *(f"{row[k] / n:.1%}" if n else "-" for n in totals), *row])
    return rows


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
        model, key = copy(result.model), partial("{} = {}".format, target)
        model.classes_, y = list(map(key, model.classes_)), map(key, result.chosen.y)
        yield plot.boundary(model, X, y, xlabel=names[0], ylabel="".join(names[1:]))
