"""How the model does on rows that it has not seen, and what a linear one has learned."""

from collections.abc import Iterator

from ngml.aliases import Rows
from ngml.cli._classify import two_class_models
from ngml.cli._fit import Result
from ngml.cli._text import Block, number, wrapped
from ngml.cli._validation import Scores
from ngml.features import Scaler
from ngml.selection import confusion_matrix


def summary(result: Result) -> Iterator[Block]:
    """All but the equation, with the answer first."""
    held_out, model = result.held_out, result.model
    unknown = "There is no telling how the model does on new rows: it has no held-out score."
    seen = f"On the {len(result.chosen.y):,} rows that it was fitted on, it scores"
    first = _measurement(held_out, result.chosen.target) if held_out else unknown
    yield f"{first} {seen} {result.trained.shown(result.trained.score)}."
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
    size, found, rarest = min((scores.y.count(y), right.count(y), y) for y in set(scores.y))
    return (
        f"{start} predicts {target} with {score} accuracy ({spread}), where always guessing the "
        f"commonest class scores {shown(scores.baseline)}; and it finds {found:,} of the {size:,} "
        f"rows of the rarest class, {rarest} (recall {found / size:.1%})."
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
