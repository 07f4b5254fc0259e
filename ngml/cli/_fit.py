"""``ngml fit``: choose the task, fit a model on all rows, and cross-validate it."""

from argparse import Namespace
from dataclasses import dataclass
from typing import Any

from ngml.cli._arguments import UsageError
from ngml.cli._classify import Classification
from ngml.cli._console import in_our_terms, notice, progress
from ngml.cli._regress import Regression
from ngml.cli._validation import MIN_ROWS, SLOW, Scores, cross_validated
from ngml.data import Selection

SMALL_TABLE = 1000  # rows


@dataclass
class Result:
    """The model that was fitted on all the chosen rows, and how it does on those and on others."""

    task: Regression | Classification
    chosen: Selection
    model: Any
    trained: Scores
    held_out: Scores | None

    def facts(self) -> dict[str, Any]:
        """For --json."""
        return {
            "target": self.chosen.target,
            "features": self.chosen.features,
            "rows_used": len(self.chosen.y),
            "rows_dropped": self.chosen.rows_dropped,
            "cost": self.model.cost_,
            "train_score": self.trained.score,
            "test_score": self.held_out and self.held_out.score,
            "baseline_score": self.held_out and self.held_out.baseline,
            **self.task.facts(self.model),
        }


def fit(args: Namespace, chosen: Selection) -> Result:
    classes = _wants_classes(args, chosen)
    task = Classification(args, chosen) if classes else Regression(args, chosen)
    m = len(chosen.y)
    with in_our_terms(task.names, penalise=task.penalise), progress(f"Fitting on {m:,} rows"):
        model = task.model_for(chosen).fit(chosen.X, chosen.y)
        trained = Scores(classes)
        trained.add(chosen.y, model.predict(chosen.X), learned_from=chosen.y)
    _note_too_few_rows(task, m)
    held_out = None
    if m >= MIN_ROWS:
        held_out = cross_validated(task.model_for, chosen, classes, _folds_to_score(task, m))
    return Result(task, chosen, model, trained, held_out)


def _folds_to_score(task: Regression | Classification, m: int) -> int:
    """All five; or just one, if a fit is slow and one fold has enough rows for a steady score."""
    fits = 9 if task.chooses else 1  # about, to choose a penalty
    return 1 if m > SMALL_TABLE and task.load * fits > SLOW else 5


def _note_too_few_rows(task: Regression | Classification, m: int) -> None:
    """With a kernel, the coefficients do not belong to the features, so the count says nothing."""
    has_kernel = isinstance(task, Classification) and task.kernel is not None
    coefficients = len(task.names) + 1
    if m < coefficients and not has_kernel:
        notice(
            f"There are fewer rows ({m:,}) than coefficients ({coefficients:,}), so the model can "
            "fit any answers, and its score on the rows that it has seen means nothing."
        )


def _wants_classes(args: Namespace, chosen: Selection) -> bool:
    """The command decides; or else the flags, the file's format, or the target's values."""
    for_number = args.method or args.alpha or args.degree or args.lam is not None
    for_class = args.model or args.kernel or args.C or args.sigma or args.search or args.no_scale
    if for_number and for_class:
        raise UsageError("Some flags are for a number and some for a class. See ngml fit --help.")
    if args.command != "fit":
        return bool(args.command == "classify")
    y = chosen.y
    count = len(set(chosen.y))
    are_few = count <= 2 < len(y) or count <= min(10, len(y) / 5)
    if for_class or for_number:
        are_classes = bool(for_class)
    elif chosen.declared:
        are_classes = chosen.declared == "category"
    else:
        are_classes = isinstance(y[0], str) or (isinstance(y[0], int) and are_few)
    _note_the_task(args, chosen, are_classes)
    return are_classes


def _note_the_task(args: Namespace, chosen: Selection, are_classes: bool) -> None:
    task = f"classification, with {len(set(chosen.y)):,} classes" if are_classes else "regression"
    text = f"The task is {task}, for the target {chosen.target!r}."
    if not isinstance(chosen.y[0], str):
        other = "a number, use ngml regress" if are_classes else "a class, use ngml classify"
        text += f" To predict it as {other}."
    if args.target is None:
        text += " To predict another column, use --target."
    notice(text)
