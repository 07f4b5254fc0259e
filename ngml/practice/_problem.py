"""A problem: drawn until its numbers are friendly, and able to check an answer."""

import re
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from random import Random, randrange
from typing import Any

from ngml._base import inputs
from ngml._base.arithmetic import as_written
from ngml._typeset.board import Board, Explanation, numbers_in
from ngml.check import Verdict
from ngml.check.mistakes import case_of
from ngml.errors import NgmlError
from ngml.linalg import Matrix
from ngml.practice._topics import TABLE


@dataclass(frozen=True, repr=False)
class Problem:
    """What :func:`problem` draws. It prints as its ``question``.

    ``question`` and ``solution`` are each an :class:`~ngml.explain.Explanation`. ``given`` is a
    dict of the question's numbers, and ``answer`` is the exact result.

    >>> p = problem("inverse", seed=1)
    >>> Matrix(p.given["A"]) @ p.answer == Matrix.identity(3)
    True
    """

    topic: str
    seed: int
    given: dict[str, Any]
    question: Explanation
    solution: Explanation
    answer: Any

    def check(self, answer: Any) -> Verdict:
        """Is this the answer? Give numbers, lists, or text such as ``"7/4"`` or ``"[1 2; 3 4]"``.

        A decimal may be rounded, to two places or more.

        >>> problem("inverse", 1).check(7)
        That is not right yet. The answer has 9 number(s), and yours 1.
        """
        rows, size = _read(answer), len(numbers_in(self.answer))
        yours = inputs.numbers(numbers_in(rows), "your answer")
        is_table = len(yours) == size > 1 and 1 < len(rows) < size
        is_misshapen = is_table and len(rows) != len(self.answer)
        if _agrees(yours, self.answer) and not is_misshapen:
            return Verdict(True, "That is right.")
        for name, mistake in TABLE[self.topic].mistakes.items():
            with suppress(ArithmeticError, ValueError):
                if _agrees(yours, mistake(case_of(self.given, self.answer))):
                    return Verdict(False, f"That is not right yet. It is what comes out if {name}.")
        count = f" The answer has {size} number(s), and yours {len(yours)}." * (size != len(yours))
        shape = f" The answer has {len(self.answer)} rows." if is_misshapen else ""
        return Verdict(False, f"That is not right yet.{count}{shape}")

    def __repr__(self) -> str:
        return repr(self.question)

    def _repr_latex_(self) -> str:
        return self.question._repr_latex_()


def _read(answer: Any) -> Any:
    """Numbers in the place of any text, such as "(2 / 3, 50%)"."""
    if isinstance(answer, str):
        text = re.sub(" */ *", "/", answer).replace("(", "[").replace(")", "]")
        return Matrix.parse(re.sub(" *%", "e-2", text))
    return (
        list(map(_read, inputs.as_list(answer, "your answer")))
        if inputs.is_list(answer)
        else answer
    )


def _agrees(yours: list[Any], answer: Any) -> bool:
    def is_near(a: Any, exact: Any) -> bool:
        places = max(2, len(repr(a).partition(".")[2])) if isinstance(a, float) else 12
        return bool(abs(as_written(a) - Fraction(exact)) <= Fraction(1, 2 * 10 ** min(places, 12)))

    ours = numbers_in(answer)
    return len(yours) == len(ours) and all(map(is_near, yours, ours))


def problem(topic: str, seed: int | None = None) -> Problem:
    """Draw a problem on one of the ``TOPICS``. The same seed gives the same problem on every
    version of Python, and None gives a random one.

    >>> p = problem("inverse", seed=1)
    >>> p
    Find A⁻¹ by Gauss-Jordan elimination.
      A = [ 1  -1  -1]
          [ 1   0  -1]
          [-1   3   3]
    >>> p.check(p.answer)
    That is right.
    """
    inputs.choice(topic, "topic", *TABLE)
    seed = randrange(10**6) if seed is None else inputs.count(seed, "seed", least=0)
    dice, kind = Random(f"{topic} {seed}"), TABLE[topic]

    def draw(count: int, low: int, high: int) -> list[int]:
        """Python promises the same numbers only from ``random``."""
        return [low + int(dice.random() * (high - low + 1)) for _ in range(count)]

    while True:
        with suppress(NgmlError):  # such as classes that no line separates
            if given := kind.draw(draw):
                solution = kind.solution(**given)
                answer = kind.answer(solution.result)
                if all(Fraction(a).denominator <= kind.denominator for a in numbers_in(answer)):
                    kind.ask(board := Board(), **given)
                    return Problem(topic, seed, given, board.finish(None), solution, answer)
