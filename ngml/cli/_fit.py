"""``ngml fit``: regress or classify, as the flags or the target suggest."""

from argparse import Namespace

from ngml.cli._arguments import UsageError
from ngml.cli._classify import classify
from ngml.cli._console import notice
from ngml.cli._fitting import Result
from ngml.cli._regress import regress
from ngml.data import Selection


def fit(args: Namespace, chosen: Selection) -> Result:
    if args.target is None:
        notice(f"The target is {chosen.target!r}. To predict another column, use --target.")
    for_number = args.method or args.alpha or args.degree or args.lam is not None
    for_class = args.model or args.kernel or args.C or args.sigma or args.search or args.no_scale
    if for_number and for_class:
        raise UsageError("Some flags are for a number and some for a class. See ngml fit --help.")
    if for_class or (not for_number and _holds_classes(chosen)):
        return classify(args, chosen)
    return regress(args, chosen)


def _holds_classes(chosen: Selection) -> bool:
    """Text, or two whole numbers, or up to ten that come up five times each on average."""
    y, count = chosen.y, len(set(chosen.y))
    if isinstance(y[0], int) and 2 < count <= min(10, len(y) / 5):
        notice(
            f"The {count} values of {chosen.target!r} are taken as classes. To predict it as a "
            "number, add --method normal."
        )
        return True
    return isinstance(y[0], str) or (isinstance(y[0], int) and count <= 2 < len(y))
