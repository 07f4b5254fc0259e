"""``ngml classify``."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from ngml._checks import classes_of
from ngml.cli import _choice, _fitting, _text
from ngml.cli._choice import Choice
from ngml.cli._fitting import Result, Split, two_class_models
from ngml.data import Selection
from ngml.errors import NgmlError
from ngml.selection import Search

MAX_CLASSES = {float: 10, int: 30, str: 100}  # by the kind of label. More take too long.


def classify(args: Namespace, chosen: Selection) -> Result:
    _check_target(chosen, args.fill)
    choice = _choice.choose(args, chosen)
    split = _fitting.hold_out(chosen, stratify=True)
    model, found = _settle(args, choice, chosen, split)
    penalise = "lower -C" if choice.C else "add a penalty, such as -C 1"
    result = _fitting.fit_twice(model, chosen, split, chosen.features, penalise)
    result.facts |= _settings(choice, model)
    result.description = _description(chosen, choice, result.facts, found) + _cost(choice, model)
    result.equation, result.search = _equations(chosen, choice, model), found
    return result


def _check_target(chosen: Selection, fill: bool) -> None:
    if len(set(chosen.y)) == 1:
        cause, remedy = "The target", "Choose another --target."
        if chosen.gaps and not fill:
            cause = f"Gaps in {', '.join(chosen.gaps[:15])} leave {len(chosen.y)} row(s), where"
            remedy = "Keep the other rows with --fill, or use ngml fit."
        raise NgmlError(
            f"{cause} {chosen.target!r} is always {chosen.y[0]!r}, but a classifier needs two "
            f"classes or more. {remedy}"
        )
    with _fitting.in_our_terms([], group="group the values, or choose another --target"):
        classes_of(chosen.y, f"The target {chosen.target!r}", MAX_CLASSES[type(chosen.y[0])])


def _settle(
    args: Namespace, choice: Choice, chosen: Selection, split: Split | None
) -> tuple[Any, Search | None]:
    """The model with its final C and σ, which owe nothing to the rows held out."""
    train = split[0] if split else chosen
    with _fitting.in_our_terms(train.features):
        if split and choice.chooses_penalty:
            choice.C = 1 / _fitting.best_penalty(
                lambda lam: _choice.build(args, replace(choice, C=1 / lam), train.X),
                train,
                stratify=True,
            )
        model = _choice.build(args, choice, train.X)
        if not args.search:
            return model, None
        if split is None:
            raise NgmlError(f"{len(chosen.y)} rows are too few to search on. Drop --search.")
        found = _choice.search(args, model, train.X, train.y)
    return replace(found.model), found


def _settings(choice: Choice, model: Any) -> dict[str, Any]:
    thetas = (
        [] if choice.kernel else [part.theta_.tolist() for part in two_class_models(model).values()]
    )
    return {
        "model": choice.model,
        "classes": model.classes_,
        "kernel": choice.kernel,
        "C": getattr(model, "C", choice.C),
        "sigma": model.kernel.sigma if choice.kernel == "gaussian" else None,
        "theta": thetas[0] if len(thetas) == 1 else thetas or None,
    }


def _description(
    chosen: Selection, choice: Choice, facts: dict[str, Any], found: Search | None
) -> str:
    lines = [f"{_choice.NAMES[choice.model]} for {chosen.target}, on {len(chosen.y):,} rows."]
    lines += [choice.reason] if choice.reason else []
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


def _equations(chosen: Selection, choice: Choice, model: Any) -> str:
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
    return "\n".join([*lines, rule])


def _cost(choice: Choice, model: Any) -> str:
    text = f"\nCost J = {model.cost_:.7g}"
    if len(model.classes_) > 2:
        text += f", summed over {len(model.classes_)} one-vs-all models"
    return text if choice.model == "logistic" else f"{text} (duality gap {model.gap_:.1e})"
