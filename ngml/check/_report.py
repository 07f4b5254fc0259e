"""A file's entry in the output: which verdicts count, and what became of its other functions."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ngml.check._conventions import is_called, signature
from ngml.check._exercises import LOGISTIC_STEP, PARTNERS, BuiltIn
from ngml.check._finding import (
    LINEAR,
    Attempt,
    attempts,
    exercises_called,
    returns_something,
)
from ngml.check._homework import Homework
from ngml.check._kinds import Kinds
from ngml.check._marking import EXAMPLES_ONLY, Mark, Marker
from ngml.check._submission import Begin, Definition, Submission, undecorated
from ngml.check._try_example import try_example
from ngml.check.course import stub_name

NOTHING = "No exercise is attempted. Put your code in the stubs of `ngml check --new`."
# To call a function may have effects, such as saving a file. So one without an exercise's name is
# tried only if its own name has one of these words, or if it has all the exercise's parameters.
WORDS = {
    "transpose": "transp",
    "product": "product|mul",
    "inverse": "inv",
    "cost": "cost|loss",
    "gradient": "grad",
    "step": "step|descen",
    "scale": "scal|normali|standardi",
    "normal_equation": "normal_?eq",
    "sigmoid": "sigmoid|logistic|^g$",
    "gaussian": "gauss|kernel|rbf",
    "landmark_features": "landmark",
    "train": "svm",
}


class Report:
    def __init__(self, submission: Submission, homework: Homework, begin: Begin) -> None:
        self.submission = submission
        self.homework = homework
        self.attempts = attempts(submission, homework)
        self.marker = Marker(submission, homework, begin)
        self.kinds = Kinds(self.marker, self.attempts)
        self.counted: dict[str, Mark] = {}  # by exercise
        self.untouched: list[str] = []
        self.remarks: dict[str, str] = {}  # by function: why it does not count
        self.has_stray_fault = False  # A wrong function has no exercise left to count for.

    def entry(self) -> dict[str, Any]:
        marks = [mark for attempt in self.attempts for mark in self._marks(attempt)]
        self._choose(marks)
        unmarked = self._unmarked()
        names = [name for name in self.homework.exercises if name in self.counted]
        verdicts = {
            name: vars(self.counted[name].verdict) | {"function": self.counted[name].attempt.called}
            for name in names
        }
        entry = _entry(verdicts, list(dict.fromkeys(self.submission.notes)), self.homework)
        entry["ok"] = entry["ok"] and not self.has_stray_fault
        untouched = list(dict.fromkeys(self.untouched))
        return entry | {"unmarked": unmarked, "remarks": self.remarks, "untouched": untouched}

    def _marks(self, attempt: Attempt) -> Iterator[Mark]:
        """One for each exercise that it answers. A function that returns (J, gradient) has two."""
        successor = self._successor(attempt)
        if attempt.is_untouched or (attempt.is_given and not attempt.is_handed):
            if not successor:
                self.untouched.append(attempt.called)
            return
        if successor and not successor.is_untouched and not self._outlives(attempt, successor):
            return
        mark = self.kinds.mark(attempt)
        if attempt.is_given and not mark.verdict:
            self.untouched.append(attempt.called)
            return
        yield mark
        if mark.verdict and mark.trials and mark.trials[-1].exercise.name != mark.exercise:
            yield replace(mark, exercise=PARTNERS[mark.exercise])

    def _successor(self, attempt: Attempt) -> Attempt | None:
        """The later function that has taken its name."""
        later = attempt.definition.replaced_by if attempt.definition else None
        while later:
            for other in self.attempts:
                if other.definition is later or (later.value and other.function is later.value):
                    return other
            later = later.replaced_by
        return None

    def _outlives(self, attempt: Attempt, successor: Attempt) -> bool:
        """Two labs in one file may share a name. The first counts if it is right for its kind."""
        if len(attempt.exercises) == 1:
            return False
        earlier = self.kinds.mark(attempt)
        later = self.kinds.mark(successor)
        return earlier.verdict.ok and later.is_sure and earlier.exercise != later.exercise

    def _choose(self, marks: list[Mark]) -> None:
        """Of several for one exercise the last counts, unless an earlier one is surer."""
        in_stubs = {mark.exercise for mark in marks if mark.attempt.is_stub}

        def rank(mark: Mark) -> tuple[bool, bool]:
            gives_way = mark.exercise in in_stubs and not mark.attempt.is_declared
            return not gives_way, mark.verdict.status != "not recognised"

        for mark in sorted((mark for mark in marks if mark.is_sure), key=rank):
            if self._is_set(mark.exercise, mark.attempt):
                self.counted[mark.exercise] = mark
        for mark in marks:
            if not mark.is_sure or (mark.exercise == LOGISTIC_STEP.name and not mark.verdict):
                self._find_a_place(mark)
        counting = [mark.attempt.function for mark in self.counted.values()]
        for mark in marks:
            if not any(mark.attempt.function is function for function in counting):
                self.remarks.setdefault(mark.attempt.called, self._why_not(mark))

    def _is_set(self, exercise: str, attempt: Attempt) -> bool:
        """A teacher's own exercise has none of the courses' names."""
        return attempt.is_declared or isinstance(self.homework.exercises.get(exercise), BuiltIn)

    def _find_a_place(self, mark: Mark) -> None:
        """A wrong function of unknown kind takes no mark away from a function that is known."""
        for exercise in [mark.exercise, *mark.attempt.exercises]:
            if self._is_set(exercise, mark.attempt) and exercise not in self.counted:
                self.counted[exercise] = mark
                return
        shown = self.kinds.shown(mark.attempt)
        if shown and shown.verdict and shown.exercise not in self.homework.exercises:
            self.remarks[mark.attempt.called] = self._why_not(shown)
        elif any(self._is_set(exercise, mark.attempt) for exercise in mark.attempt.exercises):
            self.has_stray_fault = True
            self.remarks[mark.attempt.called] = (
                f"Your function {mark.attempt.called}:\n{mark.verdict}"
            )

    def _why_not(self, mark: Mark) -> str:
        called = mark.attempt.called
        if mark.exercise == LOGISTIC_STEP.name:
            return f"{called} is a descent for logistic regression, for which there is no exercise."
        if mark.exercise not in self.counted:
            return f"{called} answers no exercise that is set."
        other = self.counted[mark.exercise].attempt.called
        if other == called:
            other = "a later function of that name"
        return (
            f"{called} ({mark.verdict.status}) does not count: for {mark.exercise}, {other} does."
        )

    def _unmarked(self) -> dict[str, str]:
        """Each other function, with a line that would have it marked right, if there is one."""
        known = [undecorated(attempt.function) for attempt in self.attempts]
        unmarked = {}
        for definition in self._functions():
            source = self.submission.source_of(definition.value)
            if source and not any(undecorated(definition.value) is function for function in known):
                unmarked[definition.name] = "" if source[1].is_given else self._line(definition)
        for name in self._out_of_reach():
            self.remarks.setdefault(
                name, f"{name} is not marked: define it at the top level of this file."
            )
        return dict.fromkeys(self.remarks, "") | unmarked

    def _functions(self) -> Iterator[Definition]:
        """Those that the file ends up with, and its classes' methods, as it would refer to each."""
        for definition in self.submission.definitions:
            if definition.replaced_by or definition.name == try_example.__name__:
                continue
            if not isinstance(definition.value, type):
                yield definition
                continue
            for name, method in vars(definition.value).items():
                if not name.startswith("_"):
                    yield replace(definition, name=f"{definition.name}().{name}", value=method)

    def _out_of_reach(self) -> Iterator[str]:
        """The names of exercises that only a def has which is inside a function, or was not run."""
        defined = {definition.name for definition in self.submission.definitions}
        stubs = set(map(stub_name, self.homework.exercises))
        for node, statement in self.submission.sources.values():
            name = getattr(node, "name", "")
            is_reached = name in defined or isinstance(statement.node, ast.ClassDef)
            if not (is_reached or statement.is_given) and (name in stubs or exercises_called(name)):
                yield name

    def _line(self, definition: Definition) -> str:
        """The line is offered only if the function has been seen to pass with it."""
        at_the_end = len(self.submission.statements)
        for exercise in self._worth_trying(definition):
            attempt = Attempt(
                definition.name, definition.value, [exercise], at_the_end, is_stub=True
            )
            owner, _, method = definition.name.partition("().")
            if method and not self.marker.begin(f"{owner}()"):
                with suppress(Exception, SystemExit):
                    attempt.function = getattr(self.submission.names[owner](), method)
            if method and attempt.function is definition.value:
                return ""  # Its class needs arguments.
            if self.kinds.mark(attempt).verdict:
                return f"{stub_name(exercise)} = {definition.name}"
        return ""

    def _worth_trying(self, definition: Definition) -> Iterator[str]:
        source = self.submission.source_of(definition.value)
        if not (source and callable(definition.value) and returns_something(source[0])):
            return
        parameters = [p for p in signature(definition.value).parameters if p != "self"]
        for name, exercise in self.homework.exercises.items():
            mark = self.counted.get(name)
            if (
                (mark and mark.verdict)
                or exercise is None
                or len(parameters) < len(exercise.parameters)
            ):
                continue
            if name in (f"{LINEAR}.gradient", f"{LINEAR}.step") and self.kinds.is_all_logistic():
                continue  # It would pass by leaving out the sigmoid.
            words = WORDS.get(name.partition(".")[2], re.escape(name))
            has_all = all(any(is_called(p, q) for q in parameters) for p in exercise.parameters)
            if re.search(words, definition.name.lower()) or (
                has_all and len(exercise.parameters) > 2
            ):
                yield name


def unmarkable(why: str, homework: Homework) -> dict[str, Any]:
    """The entry for a file of which nothing could be marked."""
    return _entry({}, [why], homework) | {"unmarked": {}, "remarks": {}, "untouched": []}


def _entry(verdicts: dict[str, Any], notes: list[str], homework: Homework) -> dict[str, Any]:
    earned = [name for name, v in verdicts.items() if v["ok"] and v["status"] != EXAMPLES_ONLY]
    return {
        "ok": bool(verdicts) and all(verdict["ok"] for verdict in verdicts.values()),
        "error": None if verdicts else "\n".join([*notes, NOTHING]),
        "notes": notes,
        "set": list(homework.exercises),
        "exercises": verdicts,
        "points": homework.worth(earned),
        "possible": homework.worth(list(homework.exercises)),
    }
