"""In the browser: try the code in use on the doctests of the book's version of one box."""

import ast
import doctest
import re
import sys
import warnings
from fractions import Fraction

from book import library
from book.execute import without_debugger
from book.vetting import DEFINITIONS

NUMBER = re.compile(
    r"Fraction\(-?\d+, [1-9]\d*\)|-?\d+/[1-9]\d*|-?(?<![\w.])\d+(?:\.\d*)?(?:e[-+]?\d{1,3})?"
)


def run(edit):
    """The ``count`` of the examples that have a result, and the ``failures`` among them."""
    source = library.read(library.ORIGINAL[edit["module"]].__file__)
    runner = _Runner()
    nodes = [part for name in edit["names"] for part in ast.walk(library.definition(source, name))]
    for node in nodes:
        if not isinstance(node, DEFINITIONS):
            continue
        names = dict(vars(sys.modules[edit["module"]]))
        text = ast.get_docstring(node) or ""
        with warnings.catch_warnings(), without_debugger(tell=lambda: None):
            warnings.simplefilter("ignore")
            runner.run(doctest.DocTestParser().get_doctest(text, names, node.name, None, 0))
    return {"count": runner.count, "failures": runner.found}


class _Runner(doctest.DocTestRunner):
    """It counts the examples that have a result, and keeps one error for each docstring."""

    def __init__(self):
        super().__init__(verbose=False)
        self.count = 0
        self.found = []
        self.has_raised = set()

    def report_start(self, out, test, example):
        if example.want:
            self.count += 1

    def report_failure(self, out, test, example, got, raises=False):
        if test.name in self.has_raised:
            return
        failure = {"name": test.name, "source": example.source, "want": example.want, "got": got}
        failure["raises"] = raises
        failure["equal"] = not raises and are_equal(example.want, got)
        self.found.append(failure)

    def report_unexpected_exception(self, out, test, example, exc_info):
        kind, error, _ = exc_info
        message = f"{kind.__name__}: {error}".removesuffix(": ")
        self.report_failure(out, test, example, f"{message}\n{library.where(error)}", raises=True)
        self.has_raised.add(test.name)


def are_equal(want, got):
    """Do two outputs differ only in how their numbers are written, as 7/4 and 1.75 do?"""
    if _without_numbers(want) != _without_numbers(got):
        return False
    return all(map(_is_same_number, NUMBER.findall(want), NUMBER.findall(got)))


def _without_numbers(text):
    return "".join(NUMBER.sub("#", text).split())


def _is_same_number(want, got):
    """A float need only agree in the digits that it shows: six at the least, twelve at the most."""
    if "." not in got and "e" not in got:
        return _value(want) == _value(got)
    shown = len(re.sub(r"\D", "", got.partition("e")[0]).lstrip("0"))
    digits = min(max(shown, 6), 12)
    return float(f"{float(_value(want)):.{digits}g}") == float(f"{float(got):.{digits}g}")


def _value(number):
    return Fraction(number.removeprefix("Fraction(").removesuffix(")").replace(", ", "/"))
