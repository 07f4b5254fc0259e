"""A topic, and a problem that is drawn from it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any

from ngml._base.inputs import is_list
from ngml._typeset.board import DIFFERS, Board, Explanation, steps_of
from ngml._typeset.prose import as_words
from ngml.check.course import Function, drawn, result_of
from ngml.errors import NgmlError
from ngml.practice._blanks import Blank, blanks_for, must_have_their_shapes, parts_of
from ngml.practice._entries import Unreadable
from ngml.practice._key import answer_text, instructions, part_texts
from ngml.practice._marking import Fault, Feedback, marked, unreadable
from ngml.practice._question import pieces_of, write_question
from ngml.practice._sharing import shared_out


@dataclass(eq=False)
class Topic:
    """A kind of problem to do by hand. :doc:`/practice` has a longer example.

    :param name: a Python identifier.
    :param question: text, in which a drawn value's name in braces is replaced by the value. The
        other values are written below it.
    :param solution: from the drawn values to the answer: a number, a list or a matrix of numbers,
        True or False, a word, or a dict of those, whose keys label the parts. It may return an
        :class:`~ngml.explain.Explanation`, whose ``result`` is then the answer.
    :param draw: from a ``random.Random`` to a dict of values, or to None to draw again.
    :param mistakes: from the name of each classic mistake to a function that makes it.
    :param formulas: whether dollar signs enclose LaTeX, in the question and in the steps.
    :param worked: from the drawn values to the steps of the solution: lines of text, in which
        no name is replaced, or an :class:`~ngml.explain.Explanation`.
    :param blanks: a :class:`Blank` for each part, in order. Give these for a size, a choice among
        words, a part that may be "none", or another precision.

    >>> from ngml import practice
    >>> double = practice.Topic("double", "What is twice {a}?", lambda a: 2 * a, lambda _: {"a": 7})
    >>> p = practice.problem(double)
    >>> p
    What is twice 7?
    Give numbers exactly, or rounded to 2 or more decimal places.
    >>> p.check("14")
    That is right.
    """

    name: str
    question: str
    solution: Function
    draw: Function
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    formulas: bool = False
    worked: Function | None = None
    blanks: Sequence[Blank] = ()

    @property
    def inputs(self) -> Iterator[Any]:
        """The values of a few problems, on which to try the topic out."""
        return (self.problem(seed).given for seed in range(5))

    def problem(self, seed: int) -> "Problem":
        """The problem that this seed draws."""
        given = drawn(self.draw, Random(f"{self.name} {seed}"))
        result = self.solution(**deepcopy(given))
        answer = result.result if isinstance(result, Explanation) else result
        if answer is None and not self.blanks:
            raise NgmlError("The solution returns None.")
        blanks = tuple(map(self._in_words, self.blanks or blanks_for(answer)))
        steps = self._steps(given, result)
        if DIFFERS in str(steps.finish(None)):
            raise NgmlError("ngml's own formula has been edited.", undo="run `git restore ngml`")
        parts = parts_of(answer, blanks)
        must_have_their_shapes(parts, blanks)
        steps.results("Answer:", part_texts(blanks, parts))
        question = Board()
        write_question(question, self.question, given, self.formulas)
        question.text(" ".join(instructions(blanks, parts)))
        mistakes = {self._words(name): mistake for name, mistake in self.mistakes.items()}
        solution = steps.finish(answer)
        return Problem(
            self.name, seed, given, question.finish(None), solution, answer, mistakes, blanks
        )

    def _steps(self, given: dict[str, Any], result: Any) -> Board:
        """What ``worked`` gives; or else the solution's own steps, if it has any."""
        board = Board()
        worked = self.worked(**deepcopy(given)) if self.worked else result
        if isinstance(worked, Explanation):
            board.steps += steps_of(worked)
        elif self.worked:
            lines = list(worked) if is_list(worked) else [worked]
            if not all(isinstance(line, str) for line in lines):
                raise NgmlError(f"worked must give text or an Explanation, but it gave {worked!r}.")
            board.prose(pieces_of("\n".join(lines), self.formulas))
        return board

    def _words(self, text: str) -> str:
        return as_words(text) if self.formulas else text

    def _in_words(self, blank: Blank) -> Blank:
        """A label is shown in messages and on forms, so a formula in it becomes plain text."""
        label = self._words(blank.label)
        if label == blank.label:
            return blank
        return replace(blank, label=label, aliases=(*blank.aliases, blank.label))


@dataclass(frozen=True, repr=False)
class Problem:
    """What :func:`problem` draws. It prints as its ``question``.

    ``question`` and ``solution`` are each an :class:`~ngml.explain.Explanation`. ``given`` is a
    dict of the question's numbers, ``answer`` is the solution's result, and ``mistakes`` are the
    topic's. ``blanks`` has a :class:`Blank` for each part of the answer, in order.

    >>> from ngml import Matrix, practice
    >>> p = practice.problem("inverse", seed=1)
    >>> Matrix(p.given["A"]) @ p.answer == Matrix.identity(3)
    True
    """

    topic: str
    seed: int
    given: dict[str, Any]
    question: Explanation
    solution: Explanation
    answer: Any
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    blanks: tuple[Blank, ...] = ()

    def __post_init__(self) -> None:
        if not self.blanks:
            object.__setattr__(self, "blanks", blanks_for(self.answer))  # The class is frozen.

    @property
    def parts(self) -> dict[str, Any]:
        """The answer by its labels. Each part is a number, a Matrix, a size, a word or None.

        >>> from ngml import practice
        >>> practice.problem("dimensions", seed=1).parts
        {'AB': None, 'BA': (2, 3), 'AC': None, 'entry': 9}
        """
        return parts_of(self.answer, self.blanks)

    @property
    def answer_text(self) -> str:
        """The answer on one line, as a key has it.

        >>> from ngml import practice
        >>> practice.problem("dimensions", seed=1).answer_text
        'AB: none, BA: 2×3, AC: none, entry = 9'
        """
        return answer_text(self.blanks, self.parts)

    def check(self, answer: Any = None, *more: Any, **by_name: Any) -> Feedback:
        """Is this the answer? Give its parts by name, in order, as a list or a dict, or as a text.

        An answer is marked only if all of it can be read. :doc:`/practice` lists the forms.

        >>> from ngml import practice
        >>> p = practice.problem("normal_equation", seed=1)
        >>> p.check(theta0=2, theta1="17/7"), p.check([2, 2.43]), p.check("θ₁ = 17/7, θ₀ = 2")
        (That is right., That is right., That is right.)
        >>> p.check(2, 3)
        That is not right yet. θ₁ is wrong.
        >>> p.check("2, 17/")
        I can't read that. θ₁: '17/' is not a number, such as 3, -0.25 or 7/4.
        """
        in_order = [answer, *more]
        if answer is None and not more and (by_name or not self.blanks[0].may_be_none):
            in_order = []
        try:
            entries = shared_out(self.blanks, in_order, by_name)
        except Unreadable as error:
            return unreadable([Fault(None, None, f"{error}.")])
        return marked(self.blanks, entries, self.parts, self._mistaken_parts)

    @cached_property
    def _mistaken_parts(self) -> dict[str, dict[str, Any]]:
        """What each classic mistake gives, if that would fit in the blanks."""
        found = {}
        for name, mistake in self.mistakes.items():
            made = result_of(mistake, self.given)
            if isinstance(made, Explanation):
                made = made.result
            if made is not None:
                with suppress(NgmlError):
                    found[name] = parts_of(made, self.blanks)
        return found

    def __repr__(self) -> str:
        return repr(self.question)

    def _repr_latex_(self) -> str:
        return self.question._repr_latex_()
