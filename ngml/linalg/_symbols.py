"""Stored pickles look for the symbols in a matrix under this module's name."""

from typing import Any

from ngml.linalg import letters


class Expression(letters.Expression):
    """It turns into an ordinary expression as it is loaded."""

    def __setstate__(self: Any, state: dict[str, Any]) -> None:
        self.__class__ = letters.Expression
        self.terms = state["_terms"]
