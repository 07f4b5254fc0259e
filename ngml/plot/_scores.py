"""The results of model selection."""

from typing import Any

from ngml._support import inputs
from ngml.errors import NgmlError
from ngml.plot._panel import Axis, Panel, span
from ngml.plot._svg import INK, NAVY, PALE, Figure, blend, box, colour, text
from ngml.selection import LearningCurve, Search


def score_grid(search: Search, *, title: str = "", xlabel: str = "", ylabel: str = "") -> Figure:
    """The accuracy of each C and σ that :func:`~ngml.selection.search` tried, the best framed.

    >>> from ngml import KernelSVM, data, selection
    >>> found = selection.search(KernelSVM(), *data.circles(30), C=[1, 10], sigma=[0.5, 100])
    >>> "best: C = 1, σ = 0.5" in score_grid(found).svg
    True
    """
    if not isinstance(search, Search):
        raise NgmlError(f"Expected the result of selection.search: got a {type(search).__name__}.")
    Cs = _some([C for C, _ in search.scores], search.C)
    sigmas = _some([sigma for _, sigma in search.scores], search.sigma)
    side = "σ" if search.sigma else "no σ to choose"
    panel = Panel(_categories(Cs, xlabel or "C"), _categories(sigmas, ylabel or side))
    low, high = span(search.scores.values(), 0)
    for i, C in enumerate(Cs):
        for j, sigma in enumerate(sigmas):
            score = search.scores[C, sigma]
            depth = (score - low) / (high - low)
            edges, fill = _cell(panel, i, j), blend(PALE, NAVY, depth)
            middle = (edges[0] + edges[2]) / 2, (edges[1] + edges[3]) / 2 + 4
            panel.parts.append(box(*edges, fill=fill, stroke="white"))
            panel.parts.append(text(middle, f"{score:.3f}", fill="white" if depth > 0.7 else INK))
    edges = _cell(panel, Cs.index(search.C), sigmas.index(search.sigma))
    panel.parts.append(box(*edges, stroke=colour(4), stroke_width=4))
    best = f"best: C = {_short(search.C)}"
    if search.sigma:
        best += f", σ = {_short(search.sigma)}"
    panel.keys.append((best, box(-6, -6, 10, 6, stroke=colour(4), stroke_width=3)))
    if len(Cs) * len(sigmas) < len(search.scores):
        panel.notes.append(f"Only some of the {len(search.scores):,} pairs are shown.")
    return panel.figure(title or "Accuracy on held-back examples")


def _some(values: list[Any], best: Any) -> list[Any]:
    """Eleven at most, evenly spread, with the best among them."""
    values = sorted(set(values))
    stride = (len(values) + 10) // 11
    return values[values.index(best) % stride :: stride]


def _categories(values: list[Any], label: str) -> Axis:
    ticks = [(i + 0.5, _short(value) if value else "") for i, value in enumerate(values)]
    return Axis((0, len(values)), label, named=ticks)


def _short(value: Any) -> str:
    return f"{float(value):.3g}" if not 1000 <= value < 1e6 else f"{float(value):.0f}"


def _cell(panel: Panel, i: int, j: int) -> tuple[float, float, float, float]:
    (left, top), (right, bottom) = panel.pixels(panel.shares([(i, j + 1), (i + 1, j)]))
    return left, top, right, bottom


def learning_curve(
    curve: LearningCurve, *, title: str = "", xlabel: str = "", ylabel: str = ""
) -> Figure:
    """The scores from :func:`~ngml.selection.learning_curve`, by the number of examples.

    A gap between the two lines is variance, which more examples can close. Two low lines are bias.

    >>> figure = learning_curve(LearningCurve([10, 100], train=[1.0, 0.95], test=[0.8, 0.93]))
    """
    if not isinstance(curve, LearningCurve):
        given = type(curve).__name__
        raise NgmlError(f"Expected the result of selection.learning_curve: got a {given}.")
    sizes, train, test = (inputs.numbers(values, name) for name, values in vars(curve).items())
    x = Axis(span([0, *sizes]), xlabel or "training examples", least_step=1)
    panel = Panel(x, Axis(span([*train, *test, 1]), ylabel or "score"))
    for k, (scores, label) in enumerate([(train, "training"), (test, "held back")]):
        inputs.same_length(sizes, scores, ("sizes", "a list of scores"))
        points = sorted(zip(sizes, scores))
        panel.curve(points, k, label)
        panel.dots(points if len(points) <= 100 else [], k)
    return panel.figure(title or "The learning curve")
