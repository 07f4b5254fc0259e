"""The model for a class, from the flags and the table."""

import math
from argparse import Namespace
from dataclasses import replace
from typing import Any

from ngml import kernels, selection
from ngml._checks import classes_of
from ngml.aliases import Row
from ngml.cli import _text
from ngml.cli._arguments import UsageError
from ngml.cli._console import in_our_terms, quietly
from ngml.cli._validation import MIN_ROWS, SLOW, best_penalty, check_load, is_wide, load
from ngml.data import Selection
from ngml.errors import NgmlError
from ngml.features import Scaler
from ngml.models import KernelSVM, LandmarkSVM, LinearSVM, LogisticRegression

MAX_CLASSES = {float: 10, int: 30, str: 100}  # by the kind of label. More take too long.
SMALL_SEARCH = 1000  # rows × one-vs-all models; beyond it, the search is coarser
NAMES = {
    "logistic": "Logistic regression",
    "linear": "A linear SVM",
    "landmark": "An SVM on landmarks",
    "kernel": "A kernel SVM",
}
KERNELS = {"linear": kernels.Linear(), "polynomial": kernels.Polynomial()}
UNSCALED = {  # These compare counts, or texts.
    "chi-square": kernels.ChiSquare(),
    "intersection": kernels.HistogramIntersection(),
    "string": kernels.String(),
}


class Classification:
    """``names`` are those of the features, and ``load`` is the job's share of its limit."""

    penalise = "use a lower -C, such as -C 1"
    search: selection.Search | None = None  # the first, which is that on all rows

    def __init__(self, args: Namespace, chosen: Selection) -> None:
        with in_our_terms([], add="choose another --target", group="group the values"):
            most = MAX_CLASSES[type(chosen.y[0])]
            classes = len(classes_of(chosen.y, f"The target {chosen.target!r}", most))
        m = len(chosen.y)
        self.args = args
        self.names = chosen.features
        if args.search and m < MIN_ROWS:
            raise NgmlError(f"{m} rows are too few to search on. Drop --search.")
        self.kind, self.kernel, self.reason = choose(args, chosen)
        self.scale = not args.no_scale and self.kernel not in UNSCALED
        self.chooses = not (self.kernel or args.C or args.search) and is_wide(m, len(self.names))
        self.is_small = m * (1 if classes == 2 else classes) <= SMALL_SEARCH
        n = sum(map(len, chosen.X)) // m  # features, or the letters of a text
        kind = "linear" if (self.kind, self.kernel) == ("kernel", "linear") else self.kind
        self.load = load(kind, m, n, classes) * (2 if args.search else 1)
        quicker = "--model linear" if self.kernel else "fewer --features"
        if args.search:
            quicker += " and no --search"
        check_load(self.load, f"{NAMES[self.kind]} for {m:,} rows", f"Try {quicker}.")

    def model_for(self, rows: Selection) -> Any:
        """The model, not yet fitted, with its C and σ chosen from these rows alone."""
        # Only --model logistic means no penalty: a rare category would separate the classes.
        C = self.args.C or (None if self.args.model == "logistic" else 1)
        if self.chooses:
            C = 1 / best_penalty(lambda lam: self._build(1 / lam, rows.X), rows, are_classes=True)
        model = self._build(C, rows.X)
        return self._searched(model, rows) if self.args.search else model

    def _build(self, C: Any, X: Row) -> Any:
        if self.kind == "logistic":
            return LogisticRegression(lam=1 / C if C else 0, scale=self.scale)
        if self.kernel is None:
            return LinearSVM(C, scale=self.scale)
        kernel = (KERNELS | UNSCALED).get(self.kernel)
        kernel = kernel or kernels.Gaussian(self.args.sigma or default_sigma(X, self.scale))
        if self.kind == "kernel":
            return KernelSVM(C, kernel, scale=self.scale)
        return LandmarkSVM(C, kernel, scale=self.scale)

    def _searched(self, model: Any, rows: Selection) -> Any:
        """Try powers of ten for C, and σ around its default: on three folds, or on one half."""
        Cs = [0.1, 1, 10, 100] if self.is_small else [0.1, 1, 10]
        sigmas = None
        if self.kernel == "gaussian":
            factors = [0.125, 0.25, 0.5, 1, 2, 4] if self.is_small else [0.25, 0.5, 1, 2]
            sigmas = self.args.sigma or [float(f"{model.kernel.sigma * f:.3g}") for f in factors]
        options: dict[str, Any] = {"C": self.args.C or Cs, "sigma": sigmas, "folds": 3}
        if not self.is_small or min(map(rows.y.count, set(rows.y))) == 1:
            rows, test = rows.split(test_fraction=0.5, stratify=True)
            options["validation"] = test.X, test.y
        with quietly():
            found = selection.search(replace(model, method="fast"), rows.X, rows.y, **options)
        self.search = self.search or found
        return replace(found.model).set_params(method="auto")

    def facts(self, model: Any) -> dict[str, Any]:
        parts = [] if self.kernel else two_class_models(model).values()
        thetas = [part.theta_.tolist() for part in parts]
        return {
            "model": self.kind,
            "classes": model.classes_,
            "kernel": self.kernel,
            "C": model.C if self.kind != "logistic" else 1 / model.lam if model.lam else None,
            "sigma": model.kernel.sigma if self.kernel == "gaussian" else None,
            "theta": thetas[0] if len(thetas) == 1 else thetas or None,
        }

    def description(self, model: Any) -> str:
        facts = self.facts(model)
        settings = f"{self.kernel} kernel, ".replace("gauss", "Gauss") if self.kernel else ""
        settings += f"σ = {facts['sigma']:g}, " if facts["sigma"] else ""
        settings += f"C = {facts['C']:g}" if facts["C"] else "no penalty"
        if self.chooses or self.args.search:
            settings += _text.CHOSEN
        scaled = _text.SCALED if self.scale else "The features were not scaled."
        lines = [f"{NAMES[self.kind]}. Settings: {settings}.", self.reason, scaled]
        return "\n".join([*filter(None, lines), f"Cost J = {model.cost_:.7g}"])

    def equation(self, model: Any, chosen: Selection) -> str:
        terms = [_text.variable(name) for name in chosen.features]
        lines = []
        for one, part in two_class_models(model).items():
            left = f"score({_text.label(one)})"
            if self.kernel:
                b = part.intercept_ if self.kind == "kernel" else part.theta_[0]
                lines.append(f"{left} = {b:.6g} + Σ wᵢ k(x, xᵢ), over the training rows xᵢ")
            else:
                lines.append(_text.equation(left, part.theta_.tolist(), terms, chosen.X))
        if len(model.classes_) > 2:
            return "\n".join([*lines, "Predict the class with the highest score."])
        zero, one = map(_text.label, model.classes_)
        lines.append(f"Predict {one} if the score is at least 0, and otherwise {zero}.")
        if self.kind == "logistic":
            lines.append(f"The probability of {one} is 1 / (1 + exp(-score)).")
        return "\n".join(lines)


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


def two_class_models(model: Any) -> dict[Any, Any]:
    """The two-class models inside this one, each under the class that it calls 1."""
    if len(model.classes_) == 2:
        return {model.classes_[1]: model}
    return dict(zip(model.classes_, model.models_))


def choose(args: Namespace, chosen: Selection) -> tuple[str, str | None, str]:
    """The names of the model and of its kernel, and why, if that was left to ``auto``."""
    model = args.model or "auto"
    kernel = args.kernel
    reason = ""
    is_text = isinstance(chosen.X[0], str)
    if model == "auto":
        model, reason = _auto(args, chosen)
    if model in ("landmark", "kernel"):
        kernel = kernel or ("string" if is_text else "gaussian")
    elif model == "linear" and kernel == "linear":
        kernel = None  # the course's name for no kernel
    _refuse_contradictions(args, model, kernel)
    if is_text != (kernel == "string"):
        raise NgmlError(
            f"The feature {chosen.features[0]!r} holds {'text' if is_text else 'numbers'}. Text "
            "needs --kernel string, which in turn needs --features to name one column of text."
        )
    return model, kernel, reason


def _auto(args: Namespace, chosen: Selection) -> tuple[str, str]:
    m, n = len(chosen.y), len(chosen.features)
    classes = len(set(chosen.y))
    if args.kernel or args.sigma or isinstance(chosen.X[0], str):
        return "linear" if args.kernel == "linear" else "kernel", ""
    if n > 50 and is_wide(m, n):
        return "linear", f"With {n:,} features for {m:,} rows, a kernel would overfit."
    if load("kernel", m, n, classes) > SLOW:
        reason = "A kernel would be slow here. To try one all the same, use --model kernel."
        return "linear" if args.search else "logistic", reason
    advice = selection.advise(m=m, n=n)
    return "kernel" if isinstance(advice.model, KernelSVM) else "linear", advice.reason


def _refuse_contradictions(args: Namespace, model: str, kernel: str | None) -> None:
    if kernel and model in ("logistic", "linear"):
        raise UsageError(f"--model {model} has no kernel. Drop --kernel, or use --model kernel.")
    if args.sigma and kernel != "gaussian":
        raise UsageError("--sigma is the width of a Gaussian kernel, and this model has none.")
    if args.search and model == "logistic":
        raise UsageError("--search is for the SVMs. Drop it, or use --model linear.")
    if args.search and args.C and (args.sigma or kernel != "gaussian"):
        raise UsageError("The other flags leave nothing for --search to choose. Drop one of them.")
