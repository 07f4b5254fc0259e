"""The commands and their flags. The help is plain ASCII, since argparse prints it itself."""

import math
from argparse import (
    SUPPRESS,
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Sequence
from typing import Any, NoReturn

from ngml import __version__
from ngml.errors import NgmlError
from ngml.linalg import Matrix

MAX_ROWS = 50  # of a matrix to explain
KERNELS = ["gaussian", "linear", "polynomial", "chi-square", "intersection", "string"]
EXAMPLES = {
    "fit": """
  ngml fit passengers.csv --target survived
  ngml fit houses.csv --target price --report houses.html
  ngml fit houses.csv --target price --predict for_sale.csv > prices.csv""",
    "regress": """
  ngml regress houses.csv --target price --features size,bedrooms
  ngml regress houses.csv --degree 2 --lam 1 --report houses.html
  ngml regress houses.csv --predict for_sale.csv > prices.csv""",
    "classify": """
  ngml classify penguins.csv --target species
  ngml classify penguins.csv --target species --model logistic --json
  ngml classify penguins.csv --target species --search --report penguins.html""",
    "explain": """
  ngml explain inverse "[1 2; 3 4]"
  ngml explain product "[1 2; 3 4]" "[5; 6]" --latex""",
    "check": """
  ngml check --new > mine.py
  ngml check mine.py""",
}


class UsageError(NgmlError):
    """The arguments are wrong, or contradict each other."""


class Parser(ArgumentParser):
    """Flags are never abbreviated, and a mistake is one line."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            allow_abbrev=False, formatter_class=RawDescriptionHelpFormatter, **settings
        )

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See {self.prog} --help.")


def parse(argv: Sequence[str] | None) -> Namespace:
    parser = Parser(
        prog="ngml",
        description="Andrew Ng's Machine Learning course, in pure Python.\n"
        "With no command, takes a tour of the notes.",
        epilog="examples:\n  ngml" + "".join(EXAMPLES.values()),
    )
    parser.add_argument("--version", action="version", version=f"ngml {__version__}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, purpose, add_flags in [
        ("fit", "predict one column of a file, with its categories and gaps", _fit_flags),
        ("regress", "predict a number from the other columns of a file", _regress_flags),
        ("classify", "predict a class from the other columns of a file", _classify_flags),
        ("explain", "show the working of a matrix inverse or product", _explain_flags),
        ("check", "check your own solutions: it runs each file, and is no sandbox", _check_flags),
    ]:
        examples = "examples:" + EXAMPLES[name]
        add_flags(commands.add_parser(name, help=purpose, description=purpose, epilog=examples))
    return parser.parse_args(argv)


def _fit_flags(parser: ArgumentParser) -> None:
    _file_flags(parser)
    _number_flags(parser)
    _class_flags(parser)
    parser.set_defaults(categories=True, fill=True)


def _regress_flags(parser: ArgumentParser) -> None:
    _file_flags(parser)
    _number_flags(parser)
    parser.set_defaults(model=None, kernel=None)


def _classify_flags(parser: ArgumentParser) -> None:
    _file_flags(parser)
    _class_flags(parser)


def _number_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("model for a number").add_argument
    add("--method", choices=["normal", "descent"], help="default: the normal equation")
    add("--alpha", type=_positive, help="use descent at this learning rate (default: a safe one)")
    add("--lam", type=_at_least_zero, help="lambda, the penalty's weight (default: 0)")
    add("--degree", type=_whole_number, help="fit a polynomial of this degree (default: 1)")


def _class_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("model for a class").add_argument
    add(
        "--model",
        choices=["auto", "logistic", "linear", "landmark", "kernel"],
        help="logistic regression, or an SVM: with no kernel, with the notes' landmarks, or with "
        "the kernel trick (default: auto, by the notes' rules)",
    )
    add("--kernel", choices=KERNELS, metavar="NAME", help=", ".join(KERNELS))
    add("-C", type=_positive, help="the price of a mistake (default: 1); for logistic, 1/lambda")
    add("--sigma", type=_positive, help="the Gaussian's width (default: sqrt(features / 2))")
    add("--search", action="store_true", help="choose C and sigma, unless given, by trying them")
    add("--no-scale", action="store_true", help="leave the features in their own units")


def _explain_flags(parser: ArgumentParser) -> None:
    topics = parser.add_subparsers(dest="topic", required=True, metavar="{inverse,product}")
    for name, letters in [("inverse", "A"), ("product", "AB")]:
        topic = topics.add_parser(name, help=f"the {name} of {' and '.join(letters)}")
        for letter in letters:
            topic.add_argument(letter, type=_matrix, help='a matrix in quotes: "[1 2; 3 4]"')
        topic.add_argument("--latex", action="store_true", default=SUPPRESS, help="write LaTeX")
    parser.add_argument("--latex", action="store_true", help="write LaTeX")


def _check_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="Python, with functions such as regression_cost")
    add("--new", action="store_true", help="print a starter file")
    add("--timeout", type=_positive, default=10, help="seconds for each exercise (default: 10)")
    add("--json", action="store_true", help="print one JSON object and nothing else")


def _file_flags(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a table such as a CSV, or - for stdin")
    add = parser.add_argument_group("columns, by name or by number from 1").add_argument
    add("--target", metavar="COL", help="what to predict (default: the last column)")
    add("--features", metavar="A,B", help="what from (default: all others that can be used)")
    add("--categories", action=BooleanOptionalAction, help="turn text into 0/1 columns (fit does)")
    add("--fill", action=BooleanOptionalAction, help="fill gaps, to keep their rows (fit does)")
    add = parser.add_argument_group("reading").add_argument
    add("--header", action=BooleanOptionalAction, help="whether the first row holds the names")
    add("--names", metavar="A,B", help="names for the columns of a file with no header")
    add("--missing", metavar="A,B", help="the words that mean missing (default: NA and the like)")
    add("--decimal", choices=[".", ","], metavar="MARK", help=". or , if 1,234 is ambiguous")
    add = parser.add_argument_group("output").add_argument
    add("--predict", metavar="NEW", help="print predictions for this file's rows, as CSV")
    add("--report", metavar="OUT.html", help="write a page with the figures and the working")
    add("--json", action="store_true", help="print one JSON object and nothing else")


def _matrix(text: str) -> Matrix:
    if text.count("[") != text.count("]"):  # the shell has split it at the spaces
        raise ArgumentTypeError(f'got {text!r}; put the whole matrix in quotes: "[1 2; 3 4]"')
    try:
        A: Matrix = Matrix.parse(text)
    except NgmlError as error:
        raise ArgumentTypeError(str(error).rstrip(".")) from None
    if max(A.shape) > MAX_ROWS:
        raise ArgumentTypeError(f"the limit is {MAX_ROWS} rows or columns; use Matrix in Python")
    return A


def _at_least_zero(text: str) -> float:
    if not 0 <= _number(text) < math.inf:
        raise ArgumentTypeError(f"expected a number of at least 0, but got {text!r}")
    return float(text)


def _positive(text: str) -> float:
    if not 0 < _number(text) < math.inf:
        raise ArgumentTypeError(f"expected a number above 0, such as 0.5, but got {text!r}")
    if not 1e-50 <= float(text) <= 1e50:
        raise ArgumentTypeError(f"expected a number from 1e-50 to 1e50, but got {text!r}")
    return float(text)


def _whole_number(text: str) -> int:
    if not (_number(text) >= 1 and _number(text).is_integer()):
        raise ArgumentTypeError(f"expected a whole number of at least 1, but got {text!r}")
    return int(float(text))


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
