"""From the flags to a classifier and its kernel. No flag is ignored: it counts, or is refused."""

from argparse import Namespace

from ngml import selection
from ngml.cli import _limits
from ngml.cli._arguments import UsageError
from ngml.cli._validation import is_wide
from ngml.data import Selection
from ngml.errors import NgmlError
from ngml.svm import KernelSVM


def choose(args: Namespace, chosen: Selection) -> tuple[str, str | None, str]:
    """The names of the model and of its kernel, and why, if that was left to ``auto``."""
    model, kernel, reason = args.model or "auto", args.kernel, ""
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
    m, n, classes = len(chosen.y), len(chosen.features), len(set(chosen.y))
    if args.kernel or args.sigma or isinstance(chosen.X[0], str):
        return "linear" if args.kernel == "linear" else "kernel", ""
    if n > 50 and is_wide(m, n):
        return "linear", f"With {n:,} features for {m:,} rows, a kernel would overfit."
    if _limits.seconds("kernel", "gaussian", m, n, classes) > _limits.PATIENCE:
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
