"""From the flags of ``ngml classify`` to a model. No flag is ignored: it counts, or is refused."""

import math
from argparse import Namespace
from collections import Counter
from dataclasses import dataclass
from typing import Any

from ngml import kernels, selection
from ngml._base.inputs import Row
from ngml.cli import _limits
from ngml.cli._arguments import UsageError
from ngml.cli._console import notice, progress
from ngml.cli._fitting import is_wide, quietly
from ngml.data import Selection
from ngml.errors import NgmlError
from ngml.features import Scaler
from ngml.logistic import LogisticRegression
from ngml.svm import KernelSVM, LandmarkSVM, LinearSVM

NAMES = {
    "logistic": "Logistic regression",
    "linear": "A linear SVM",
    "landmark": "An SVM on landmarks",
    "kernel": "A kernel SVM",
}
KERNELS = {
    "linear": kernels.Linear(),
    "polynomial": kernels.Polynomial(),
    "chi-square": kernels.ChiSquare(),
    "intersection": kernels.HistogramIntersection(),
    "string": kernels.String(),
}
UNSCALED = {"chi-square": "counts", "intersection": "counts", "string": "text"}
SMALL_SEARCH = 1000  # rows × one-vs-all models; beyond it, the search is coarser


@dataclass
class Choice:
    """The names of a model and its kernel, and why, if that was left to ``auto``."""

    model: str
    kernel: str | None
    scale: bool
    reason: str
    C: float | None
    chooses_penalty: bool


def choose(args: Namespace, chosen: Selection) -> Choice:
    model, kernel, C, reason = args.model or "auto", args.kernel, args.C, ""
    is_text = isinstance(chosen.X[0], str)
    if model == "auto":
        model, reason = _auto(args, chosen)
        C = C or (1 if model == "logistic" else None)  # a rare category would part the classes
    if model in ("landmark", "kernel"):
        kernel = kernel or ("string" if is_text else "gaussian")
    elif model == "linear" and kernel == "linear":
        kernel = None  # the notes' name for no kernel
    _refuse_contradictions(args, model, kernel)
    if is_text != (kernel == "string"):
        raise NgmlError(
            f"The feature {chosen.features[0]!r} holds {'text' if is_text else 'numbers'}. Text "
            "needs --kernel string, which in turn needs --features to name one column of text."
        )
    _check_time(args, chosen, model, kernel)
    if kernel in UNSCALED and not args.no_scale:
        notice(f"Scaling is off, because the {kernel} kernel compares {UNSCALED[kernel]}.")
    is_open = args.command == "fit" and not (kernel or args.C or args.search)
    chooses_penalty = is_open and is_wide(len(chosen.y), len(chosen.features))
    scale = not args.no_scale and kernel not in UNSCALED
    return Choice(model, kernel, scale, reason, C, chooses_penalty)


def _auto(args: Namespace, chosen: Selection) -> tuple[str, str]:
    if args.kernel == "linear":
        return "linear", "The linear kernel means an SVM with no kernel."
    if args.kernel or args.sigma:
        return "kernel", f"{'--kernel' if args.kernel else '--sigma'} asks for a kernel SVM."
    if isinstance(chosen.X[0], str):
        return "kernel", "The feature is text: use an SVM with the string kernel."
    m, n, classes = len(chosen.y), len(chosen.features), len(set(chosen.y))
    if args.command == "fit":
        if n > 50 and is_wide(m, n):
            return "linear", f"With {n:,} features for {m:,} rows, a kernel would overfit."
        if _limits.classifier_seconds("kernel", "gaussian", m, n, classes) > _limits.PATIENCE:
            reason = "A kernel would be slow here. To try one all the same, use --model kernel."
            return "linear" if args.search else "logistic", reason
    advice = selection.advise(m=m, n=n)
    return "kernel" if isinstance(advice.model, KernelSVM) else "linear", advice.reason


def _refuse_contradictions(args: Namespace, model: str, kernel: str | None) -> None:
    if kernel and model in ("logistic", "linear"):
        raise UsageError(f"--model {model} has no kernel. Drop --kernel, or use --model kernel.")
    if args.sigma and kernel != "gaussian":
        other = f"the {kernel} kernel" if kernel else f"the {model} model"
        raise UsageError(f"--sigma is the width of a Gaussian kernel, and {other} has none.")
    if args.search and model == "logistic":
        raise UsageError("--search is for the SVMs. Drop it, or use --model linear.")
    if args.search and args.C and (args.sigma or kernel != "gaussian"):
        fixed = "-C and --sigma leave" if args.sigma else "-C leaves"
        raise UsageError(f"{fixed} nothing for --search to choose. Drop one of them.")


def _check_time(args: Namespace, chosen: Selection, model: str, kernel: str | None) -> None:
    m, classes = len(chosen.y), len(set(chosen.y))
    n = sum(map(len, chosen.X)) // m  # features, or the letters of a text
    seconds = _limits.classifier_seconds(model, kernel, m, n, classes)
    job, alternative = f"{NAMES[model]} for {m:,} rows", "Fewer rows or --features are quicker."
    if kernel not in (None, "string"):
        alternative = "--model linear and --model logistic are quicker."
    if model == "landmark" and _limits.classifier_seconds("kernel", kernel, m, n, classes) < 600:
        alternative = "--model kernel is quicker."
    if args.search and seconds <= _limits.TOO_LONG:
        seconds *= 5 if kernel == "gaussian" else 2
        job, alternative = f"Searching on {m:,} rows", "Without --search it is quicker."
    _limits.check(seconds, job, alternative)


def build(args: Namespace, choice: Choice, X: Row) -> Any:
    """The model, not yet fitted. X must leave out the test rows, since σ may depend on it."""
    C, scale = choice.C or 1, choice.scale
    if choice.model == "logistic":
        return LogisticRegression(lam=1 / C if choice.C else 0, scale=scale)
    if choice.kernel is None:
        return LinearSVM(C, scale=scale)
    kernel = KERNELS.get(choice.kernel) or kernels.Gaussian(args.sigma or default_sigma(X, scale))
    return (KernelSVM if choice.model == "kernel" else LandmarkSVM)(C, kernel, scale=scale)


def default_sigma(X: Row, scale: bool) -> float:
    """√(half the total variance). Each scaled feature has variance 1, which makes it √(n/2).

    >>> X = [[0, 0], [2, 14]]  # variances 1 and 49
    >>> default_sigma(X, scale=True), round(default_sigma(X, scale=False), 9)
    (1.0, 5.0)
    """
    if scale:
        return math.sqrt(len(X[0]) / 2)
    spreads = [s for s, column in zip(Scaler().fit(X).scale_, zip(*X)) if len(set(column)) > 1]
    return math.hypot(*spreads) / math.sqrt(2) or 1


def search(args: Namespace, model: Any, X: Row, y: Row) -> selection.Search:
    """Try powers of ten for C, and σ around its default. X and y leave out the test rows."""
    sizes = Counter(y)
    small = len(y) * (1 if len(sizes) == 2 else len(sizes)) <= SMALL_SEARCH
    Cs = [args.C] if args.C else [0.1, 1, 10, 100] if small else [0.1, 1, 10]
    sigmas, validation = None, None
    if sigma := getattr(getattr(model, "kernel", None), "sigma", None):
        factors = [0.125, 0.25, 0.5, 1, 2, 4] if small else [0.25, 0.5, 1, 2]
        sigmas = [sigma] if args.sigma else [float(f"{sigma * f:.3g}") for f in factors]
    if not small or min(sizes.values()) == 1:
        X, X_val, y, y_val = selection.split(X, y, test_fraction=0.5, stratify=True)
        validation = X_val, y_val
    with quietly(), progress("Searching") as count:
        return selection.search(
            model, X, y, C=Cs, sigma=sigmas, validation=validation, folds=3, on_step=count
        )
