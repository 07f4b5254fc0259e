"""What a learner steps through: the lesson, their own code, and the function that they ask for."""

import inspect
import re
import sys
from collections.abc import Callable
from functools import partial
from itertools import islice
from types import FrameType
from typing import Any

from ngml.errors import NgmlError

MAX_STEPS = 1000
LESSON = r"ngml\.(estimator|features|kernels|logistic|optimize|regression|svm)(\.[a-z]\w*)?"
FORWARDERS = ("<lambda>", "J", "dJ", "H")  # In the lesson, these only hand θ on to a formula.
INSTALLED = r"(site|dist)-packages|python\d+\.zip"  # in the path of a library's file
COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


class Scope:
    """Says which frames to show. The first that it meets is the one that was asked for."""

    def __init__(self) -> None:
        self.asked = ""  # the name of that frame's module
        self.known: dict[tuple[str, str], bool] = {}

    def shows(self, frame: FrameType) -> bool:
        key = frame.f_code.co_filename, frame.f_code.co_name
        if key not in self.known:
            self.known[key] = self._decide(frame)
        return self.known[key]

    def _decide(self, frame: FrameType) -> bool:
        file, function, module = frame.f_code.co_filename, frame.f_code.co_name, module_of(frame)
        package = module.partition(".")[0]
        self.asked = self.asked or module
        # dataclass and namedtuple write methods that have no source.
        is_generated = file == "<string>" and (function[:2] == "__" or "namedtuple_" in module)
        if is_generated or function in COMPREHENSIONS:
            return False
        if package == "ngml":
            helps_matrix = module == "ngml.linalg.elimination" and "ngml.linalg" in self.asked
            is_wanted = module == self.asked or helps_matrix or bool(re.fullmatch(LESSON, module))
            return is_wanted and not (
                function in FORWARDERS or re.match("_[^_]|__init__", function)
            )
        is_library = package in sys.stdlib_module_names or re.search(INSTALLED, file)
        return module == self.asked or not is_library

    def is_machinery(self, frame: FrameType) -> bool:
        """Is it a solver, a diagnosis or a figure? What those call is part of their step."""
        module = module_of(frame)
        is_passage = module in (
            self.asked,
            "ngml._checks",
            "ngml._review.stopping",
        ) or re.fullmatch(LESSON, module)
        return is_ngml(frame) and not is_passage


def is_ngml(frame: FrameType) -> bool:
    return module_of(frame).startswith("ngml.")


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", "__main__"))


def prepared(function: Callable[..., Any], args: Any, kwargs: Any) -> Callable[[], Any]:
    """The call, ready to run. A generator does nothing until it is asked for its values."""
    if not callable(function):
        raise NgmlError(
            f"Expected a function, not a value of type {type(function).__name__}. Give the "
            "function and then its arguments: (cost, theta, X, y), and not (cost(theta, X, y))."
        )
    if inspect.isgeneratorfunction(function):
        return partial(list, islice(function(*args, **kwargs), MAX_STEPS))
    return partial(function, *args, **kwargs)
