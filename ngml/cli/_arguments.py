"""The commands and their flags. The help is plain ASCII, since argparse prints it itself."""

import argparse
import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn

from ngml import __version__
from ngml.errors import NgmlError
from ngml.linalg import Matrix
from ngml.practice import TOPICS

MAX_ROWS = 50  # of a matrix to explain
ON_OR_OFF = argparse.BooleanOptionalAction  # as in --fill and --no-fill
KERNELS = ["gaussian", "linear", "polynomial", "chi-square", "intersection", "string"]
COMMANDS = {  # what each is for, and examples of its arguments
    "explain": ["show a matrix inverse or product, worked", 'inverse "[1 2; 3 4]" --latex'],
    "practice": [
        "draw problems to do by hand, with worked solutions",
        "inverse svm --seed 7 --solutions",
        "--students 30 --save sheets.tex",
    ],
    "check": [
        "check your own solutions: it runs each file, and is no sandbox",
        "--new mine.py",
        "mine.py",
        "--course week2.py homework/*.py --csv > marks.csv",
    ],
    "fit": [
        "predict one column of a file from the others",
        "passengers.csv --target survived --report passengers.html",
        "houses.csv --target price --predict for_sale.csv > prices.csv",
    ],
    "regress": ["fit, for a number", "houses.csv --degree 2 --lam 1"],
    "classify": ["fit, for a class", "penguins.csv --target species --search"],
}


class UsageError(NgmlError):
    """The arguments are wrong, or contradict each other."""


class Parser(ArgumentParser):
    """Flags are never abbreviated, and a mistake is one line."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter, **settings
        )

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See {self.prog} --help.")


def parse(argv: Sequence[str] | None) -> Namespace:
    parser = Parser(
        prog="ngml",
        description="Andrew Ng's Machine Learning course, in pure Python.\n"
        "With no command, takes a tour of the course.",
        epilog="examples:\n  ngml\n  ngml fit houses.csv --target price\n  ngml fit --help",
    )
    parser.add_argument("--version", action="version", version=f"ngml {__version__}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, (purpose, *examples) in COMMANDS.items():
        epilog = "examples:" + "".join(f"\n  ngml {name} {example}" for example in examples)
        command = commands.add_parser(name, help=purpose, description=purpose, epilog=epilog)
        flags = {"explain": _explain_flags, "practice": _practice_flags, "check": _check_flags}
        flags.get(name, _fit_flags)(command)
    return parser.parse_args(argv)


def _fit_flags(parser: ArgumentParser) -> None:
    _file_flags(parser)
    if not parser.prog.endswith("classify"):
        _number_flags(parser)
    if not parser.prog.endswith("regress"):
        _class_flags(parser)
    absent = dict.fromkeys(["method", "alpha", "lam", "degree", "model", "kernel", "C", "sigma"])
    parser.set_defaults(categories=True, fill=True, search=False, no_scale=False, **absent)


def _number_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("model for a number").add_argument
    add("--method", choices=["normal", "descent"], help="default: the normal equation")
    add("--alpha", type=_positive, help="use descent at this learning rate (default: a safe one)")
    add("--lam", type=_at_least_zero, help="lambda (default: 0, or chosen for a wide table)")
    add("--degree", type=_whole_number, help="fit a polynomial of this degree (default: 1)")


def _class_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("model for a class").add_argument
    add(
        "--model",
        choices=["auto", "logistic", "linear", "landmark", "kernel"],
        help="logistic regression, or an SVM: with no kernel, with the course's landmarks, or with "
        "the kernel trick (default: auto, by the course's rules)",
    )
    add("--kernel", choices=KERNELS, metavar="NAME", help=", ".join(KERNELS))
    add("-C", type=_positive, help="the penalty on errors (default: 1); for logistic, 1/lambda")
    add("--sigma", type=_positive, help="the Gaussian's width (default: sqrt(features / 2))")
    add("--search", action="store_true", help="choose C and sigma, unless given, by trying them")
    add("--no-scale", action="store_true", help="leave the features in their own units")


def _explain_flags(parser: ArgumentParser) -> None:
    topics = parser.add_subparsers(dest="topic", required=True, metavar="{inverse,product}")
    for name, letters in [("inverse", "A"), ("product", "AB")]:
        topic = topics.add_parser(name, help=f"the {name} of {' and '.join(letters)}")
        for letter in letters:
            topic.add_argument(letter, type=_matrix, help='a matrix in quotes: "[1 2; 3 4]"')
        topic.add_argument(
            "--latex", action="store_true", default=argparse.SUPPRESS, help="write LaTeX"
        )
    parser.add_argument("--latex", action="store_true", help="write LaTeX")


def _practice_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("topics", nargs="*", metavar="TOPIC", help=f"default: all of {', '.join(TOPICS)}")
    add("--seed", type=int, metavar="N", help="the same seed gives the same problems")
    add("--solutions", action="store_true", help="print the worked solutions too")
    add("--save", metavar="FILE", help="write the sheets as .tex or .html, and a key beside them")
    add("--course", metavar="FILE", help="a Python file that lists the TOPICS")
    add("--title", default="Practice", metavar="TEXT", help="the heading of each sheet")
    add("--students", type=_whole_number, default=1, metavar="N", help="a sheet for each")


def _check_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="a script, or a notebook")
    add("--new", action="store_true", help="write a starter to a new FILE, or print it")
    add("--course", metavar="FILE", help="a Python file with EXERCISES, POINTS and FEATURES")
    add("--timeout", type=_positive, default=10, help="seconds for each exercise (default: 10)")
    add("--csv", action="store_true", help="print a row of marks for each file")
    add("--json", action="store_true", help="print one JSON object and nothing else")


def _file_flags(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a table such as a CSV, or - for stdin")
    add = parser.add_argument_group("columns, by name or by number from 1").add_argument
    add("--target", metavar="COL", help="what to predict (default: the last column)")
    add("--features", metavar="A,B", help="what from (default: all others that can be used)")
    add("--categories", action=ON_OR_OFF, help="turn text into 0/1 columns (default)")
    add("--fill", action=ON_OR_OFF, help="fill in missing values (default)")
    add = parser.add_argument_group("reading").add_argument
    add("--header", action=ON_OR_OFF, help="whether the first row holds the names")
    add("--names", metavar="A,B", help="names for the columns of a file with no header")
    add("--missing", metavar="A,B", help="the words that mean missing (default: NA and the like)")
    add("--encoding", metavar="NAME", help="such as cp1252, if the files are not in UTF-8")
    add("--decimal", choices=[".", ","], metavar="MARK", help=". or , if 1,234 is ambiguous")
    add = parser.add_argument_group("output").add_argument
    add("--predict", metavar="NEW", help="print predictions for this file's rows, as CSV")
    add("--report", metavar="OUT.html", help="write a page with the summary and the figures")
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


def _number(wanted: str, is_valid: Callable[[float], bool], kind: type, text: str) -> Any:
    with suppress(ValueError):
        if is_valid(float(text)):
            return kind(float(text))
    raise ArgumentTypeError(f"expected {wanted}, but got {text!r}")


_at_least_zero = partial(_number, "a number of at least 0", lambda a: 0 <= a < math.inf, float)
_positive = partial(
    _number, "a number above 0 (1e-50 to 1e50)", lambda a: 1e-50 <= a <= 1e50, float
)
_whole_number = partial(_number, "a whole number above 0", lambda a: a >= 1 and a % 1 == 0, int)
