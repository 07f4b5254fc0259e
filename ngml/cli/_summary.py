"""What a fit has found, in sentences and tables, for the terminal and for the report."""

from collections.abc import Iterator
from typing import Any

from ngml.cli._effects import effects
from ngml.cli._fit import Result
from ngml.cli._text import Block, number, wrapped
from ngml.cli._validation import Scores
from ngml.selection import confusion_matrix

ROOM_FOR_CLASSES = 58  # letters, on a line of 79 that has the recall and the precision too
CLASSES_ACROSS = 10  # columns of counts in one table


def summary(result: Result) -> Iterator[Block]:
    """All but the equation, with the answer first."""
    held_out, model = result.held_out, result.model
    unknown = "There is no telling how the model does on new rows: it has no held-out score."
    seen = f"On the {len(result.chosen.y):,} rows that it was fitted on, it scores"
    first = _measurement(held_out, result.chosen.target) if held_out else unknown
    yield f"{first} {seen} {result.trained.shown(result.trained.score)}."
    names = result.chosen.features
    more = f" and {len(names) - 30:,} more" if len(names) > 30 else ""
    yield f"Its features: {', '.join(names[:30])}{more}"
    yield from effects(result)
    if result.trained.are_classes:
        yield (
            f"{'Held-out' if held_out else 'All'} rows, by true {result.chosen.target}. Recall is "
            "the share of a class that the model finds, and precision how often it is right when "
            "it names that class. Then come the counts of what it predicts."
        )
        yield from _confusion(held_out or result.trained, model.classes_)
    yield result.task.description(model)
    if not result.trained.are_classes and model.degree > 1:
        yield (
            "In the equation below, a feature can stand in several terms. So no one coefficient, "
            "nor its sign, is that feature's effect: the table above has the effects."
        )


def equation(result: Result) -> str:
    text = result.task.equation(result.model, result.chosen)
    if bases := ", ".join(f"{name} = {base}" for name, base in result.chosen.bases.items()):
        text += wrapped(f"\n[a = b] is 1 if so, else 0. The base values are {bases}.")
    return text


def _measurement(scores: Scores, target: str) -> str:
    each = scores.by_fold()
    shown = scores.shown
    spread = f"{shown(min(each))} to {shown(max(each))} over {len(each)} folds"
    spread = spread if each[1:] else f"on one split, of {len(scores.y):,} rows"
    start = "On rows that it had not seen, the model"
    score = shown(scores.score)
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


def _confusion(scores: Scores, classes: list[Any]) -> Iterator[Block]:
    """Names too long to stand side by side on a page give way to numbers, and many are split up."""
    headings = names = list(map(str, classes))
    is_wide = max(map(len, names)) + sum(len(name) + 2 for name in names) > ROOM_FOR_CLASSES
    if is_wide and isinstance(classes[0], str):
        headings = [f"({k})" for k in range(1, len(names) + 1)]
        names = [f"{heading} {name}" for heading, name in zip(headings, names)]
    rows = [["", "recall", "precision", *headings]]
    for k, counts in enumerate(confusion_matrix(scores.y, scores.predicted, classes).tolist()):
        totals = sum(counts), scores.predicted.count(classes[k])
        rows.append([names[k], *(f"{counts[k] / n:.1%}" if n else "-" for n in totals), *counts])
    first_end = 3 + CLASSES_ACROSS
    yield [row[:first_end] for row in rows]
    for start in range(first_end, len(rows[0]), CLASSES_ACROSS):
        yield [[row[0], *row[start : start + CLASSES_ACROSS]] for row in rows]
