"""``ngml classify``."""

from argparse import Namespace
from dataclasses import replace
from statistics import mode
from typing import Any

from ngml._support.fitting import classes_of
from ngml.cli import _choice, _fitting, _text
from ngml.cli._choice import Choice
from ngml.cli._console import progress
from ngml.cli._fitting import Result, Split
from ngml.data import Selection
from ngml.errors import NgmlError
from ngml.selection import Search, accuracy, confusion_matrix

MOST_CLASSES = {float: 10, int: 30, str: 100}  # by the kind of label. More take too long.


def classify(args: Namespace, chosen: Selection) -> Result:
    X, y = chosen.X, chosen.y
    _check_target(chosen)
    choice = _choice.choose(args, chosen)
    split = _fitting.hold_out(X, y, stratify=True)
    model, found = _settle(args, choice, chosen, split)
    penalise = "lower -C" if args.C else "add a penalty, such as -C 1"
    with _fitting.in_our_terms(chosen.features, penalise=penalise), progress("Fitting on all rows"):
        fitted = model.fit(X, y).predict(X)
    facts = _fitting.common_facts(chosen, model, accuracy(y, fitted))
    facts |= _settings(args, choice, model)
    scores = [["", "accuracy"], [f"all {len(y):,} rows", f"{facts['train_score']:.1%}"]]
    truth, predicted, rows = y, _fitting.held_out_predictions(model, split), "All rows"
    if split and predicted:
        truth, guess, rows = list(split.y_test), mode(split.y_train), "Held-out rows"
        test, baseline = accuracy(truth, predicted), truth.count(guess) / len(truth)
        facts |= {"test_score": test, "baseline_score": baseline}
        scores.append([f"{len(truth):,} rows held out of a second fit", f"{test:.1%}"])
        scores.append([f"baseline there: always {guess}", f"{baseline:.1%}"])
    counts = confusion_matrix(truth, predicted or fitted, model.classes_).tolist()
    confusion = [["", *model.classes_], *([c, *row] for c, row in zip(model.classes_, counts))]
    paragraphs = [
        *([_text.wrapped(choice.reason)] if choice.reason else []),
        _introduction(chosen, choice, facts, found),
        *_equations(chosen, choice, model),
        _cost(choice, model),
        _text.table(scores),
        f"{rows}, by true class (down) and predicted class (across):\n" + _text.table(confusion),
    ]
    return Result(chosen, model, paragraphs, facts, search=found)


def _check_target(chosen: Selection) -> None:
    if len(set(chosen.y)) == 1:
        raise NgmlError(
            f"The target {chosen.target!r} is always {chosen.y[0]!r}, but a classifier needs two "
            "classes or more. Choose another --target."
        )
    with _fitting.in_our_terms([], group="group the values, or choose another --target"):
        classes_of(chosen.y, f"The target {chosen.target!r}", MOST_CLASSES[type(chosen.y[0])])


def _settle(
    args: Namespace, choice: Choice, chosen: Selection, split: Split | None
) -> tuple[Any, Search | None]:
    """The model with its final C and σ, which owe nothing to the rows held out."""
    with _fitting.in_our_terms(chosen.features):
        model = _choice.build(args, choice, split.X_train if split else chosen.X)
        if not args.search:
            return model, None
        if split is None:
            raise NgmlError(f"{len(chosen.y)} rows are too few to search on. Drop --search.")
        found = _choice.search(args, model, split.X_train, split.y_train)
    return replace(found.model), found


def _settings(args: Namespace, choice: Choice, model: Any) -> dict[str, Any]:
    thetas = (
        [] if choice.kernel else [part.theta_.tolist() for part in two_class_models(model).values()]
    )
    return {
        "model": choice.model,
        "classes": model.classes_,
        "kernel": choice.kernel,
        "C": getattr(model, "C", args.C),
        "sigma": model.kernel.sigma if choice.kernel == "gaussian" else None,
        "theta": thetas[0] if len(thetas) == 1 else thetas or None,
    }


def two_class_models(model: Any) -> dict[Any, Any]:
    """The two-class models inside this one, each under the class that it calls 1."""
    if len(model.classes_) == 2:
        return {model.classes_[1]: model}
    return dict(zip(model.classes_, model.models_))


def _introduction(
    chosen: Selection, choice: Choice, facts: dict[str, Any], found: Search | None
) -> str:
    lines = [f"{_choice.NAMES[choice.model]} for {chosen.target}, on {len(chosen.y):,} rows."]
    settings = [f"{choice.kernel} kernel".replace("gauss", "Gauss")] if choice.kernel else []
    settings += [f"σ = {facts['sigma']:g}"] if facts["sigma"] else []
    settings += [f"C = {facts['C']:g}" if facts["C"] else "no penalty"]
    searched = f" (the best of {len(found.scores)} tried)" if found else ""
    lines.append(f"Settings: {', '.join(settings)}{searched}.")
    if not choice.scale:
        lines.append("The features were not scaled.")
    elif choice.kernel:
        lines.append("The features were scaled, so the kernel measures in standard deviations.")
    else:
        lines.append(_text.SCALED)
    return "\n".join(lines)


def _equations(chosen: Selection, choice: Choice, model: Any) -> list[str]:
    terms, lines = [_text.variable(name) for name in chosen.features], []
    for one, part in two_class_models(model).items():
        left = f"score({_text.label(one)})"
        if choice.model == "kernel":
            count = f"{len(part.support_):,} support vectors"
            lines.append(f"{left} = {part.intercept_:.6g} + Σ wᵢ k(x, xᵢ), over {count}")
        elif choice.model == "landmark":
            count = f"{len(part.landmarks_):,} landmarks"
            lines.append(f"{left} = {part.theta_[0]:.6g} + Σ θᵢ k(x, lᵢ), over {count}")
        else:
            lines.append(_text.equation(left, part.theta_.tolist(), terms, chosen.X))
    if choice.kernel:
        lines.append(_text.wrapped(f"where x = ({', '.join(terms)})"))
    rule = "Predict the class with the highest score."
    if len(model.classes_) == 2:
        zero, one = map(_text.label, model.classes_)
        rule = f"Predict {one} if the score is at least 0, and otherwise {zero}."
        if choice.model == "logistic":
            rule += f"\nThe probability of {one} is 1 / (1 + exp(-score))."
    return ["\n".join([*lines, rule])]


def _cost(choice: Choice, model: Any) -> str:
    text = f"Cost J = {model.cost_:.7g}"
    if len(model.classes_) > 2:
        text += f", summed over {len(model.classes_)} one-vs-all models"
    return text if choice.model == "logistic" else f"{text} (duality gap {model.gap_:.1e})"
