"""The verdict on one attempt, as one exercise."""

import ast
import re
import sys
from dataclasses import dataclass, field, replace

from ngml.check._attempt import Trial
from ngml.check._examples import first_failure
from ngml.check._exercises import EXERCISES, LOGISTIC_STEP, BuiltIn, for_one_feature
from ngml.check._finding import Attempt
from ngml.check._homework import Homework
from ngml.check._submission import Begin, Submission
from ngml.check._tutor import Verdict, judged, mistake_in
from ngml.check.course import Exercise, stub_name

EXAMPLES_ONLY = "examples only"
# The function of ngml's that would do each exercise's work, where that has another name.
OURS = {
    "linalg.product": "__matmul__",
    "regression.step": "descend",
    "features.scale": "transform",
    "kernels.gaussian": "similarities",
    "svm.train": "train|exact",
}


@dataclass
class Mark:
    """One attempt, judged as one exercise."""

    attempt: Attempt
    exercise: str
    verdict: Verdict
    trials: list[Trial] = field(default_factory=list)
    is_sure: bool = True  # If not, it may have been meant for the other kind of regression.

    @property
    def kind(self) -> str:
        return self.exercise.partition(".")[0]

    @property
    def passes(self) -> bool:
        """Are its results right, whoever did the work?"""
        return self.verdict.ok or self.verdict.status == "borrowed"

    @property
    def resembles(self) -> bool:
        """Is it right without a penalty and for one step, or does it match a classic mistake?"""
        if not self.trials:
            return False
        return all(self.trials[: self.trials[0].exercise.count]) or bool(mistake_in(self.trials))


class Marker:
    """It judges each attempt at most once for each exercise."""

    def __init__(self, submission: Submission, homework: Homework, begin: Begin) -> None:
        self.submission = submission
        self.homework = homework
        self.begin = begin
        self._marks: dict[tuple[Attempt, str], Mark] = {}

    def mark_as(self, attempt: Attempt, exercise: str) -> Mark:
        if (attempt, exercise) not in self._marks:
            self._marks[attempt, exercise] = self._judge(attempt, exercise)
        return self._marks[attempt, exercise]

    def _judge(self, attempt: Attempt, name: str) -> Mark:
        def refused(why: str, status: str = "wrong") -> Mark:
            return Mark(attempt, name, Verdict(False, why, status))

        if attempt.definition and attempt.definition.error:
            return refused(f"{attempt.called} could not be defined. {attempt.definition.error}")
        if not callable(attempt.function):
            return refused(f"{name} needs a function, and not its result.")
        if mishap := self.begin(f"{attempt.called} at {attempt.position}"):
            return refused(f"{attempt.called} {mishap['why']}", mishap["status"])
        exercise = self._exercise(name, attempt)
        if exercise is None:
            return Mark(attempt, name, self._on_its_examples(attempt, name))
        verdict, trials = judged(exercise, attempt.function, attempt.strict)
        if name == LOGISTIC_STEP.name:  # A learner knows no exercise of that name.
            message = verdict.message.replace(name, "This descent for logistic regression")
            verdict = replace(verdict, message=message)
        if verdict and isinstance(exercise, BuiltIn) and _borrows(trials[-1]):
            why = f"{name} has ngml's own function do the work. Write it yourself."
            verdict = Verdict(False, why, "borrowed")
        return Mark(attempt, name, verdict, trials)

    def _exercise(self, name: str, attempt: Attempt) -> Exercise | None:
        """An exercise that is not set may still show what kind a function is."""
        exercise = self.homework.exercises.get(name)
        if attempt.is_declared or isinstance(exercise, BuiltIn):
            return exercise
        built_in = EXERCISES.get(name, LOGISTIC_STEP)
        return for_one_feature(built_in) if self.homework.features else built_in

    def _on_its_examples(self, attempt: Attempt, name: str) -> Verdict:
        """A teacher's own exercise, without the course file."""
        stub = stub_name(name)
        nodes = [statement.node for statement in self.submission.statements]
        defs = [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == stub]
        docstrings = [text for text in map(ast.get_docstring, defs) if text and ">>>" in text]
        if not docstrings:
            why = "its docstring has no examples, and only the course file has its answers."
            return Verdict(False, f"{name} cannot be tried: {why}", "not marked")
        if failure := first_failure(
            docstrings[0], self.submission.names | {stub: attempt.function}
        ):
            return Verdict(
                False, f"{name} is not right yet. This example fails:\n{failure}", "wrong"
            )
        message = f"{name} passes its examples, and could be tried only on those.\n"
        return Verdict(
            True, message + "Your teacher's marking uses other inputs too.", EXAMPLES_ONLY
        )


def _borrows(trial: Trial) -> bool:
    """Call it once more, and see what it calls."""
    name = trial.exercise.name
    part, _, ours = name.partition(".")
    again = replace(trial)
    again.answer = trial.answer  # Finding that again would call ngml's function too.
    calls = set()
    sys.settrace(lambda f, *_: calls.add(f"{f.f_globals.get('__name__')}.{f.f_code.co_name}"))
    again.returned  # noqa: B018
    sys.settrace(None)
    return any(re.fullmatch(rf"ngml\.{part}\b.*\.({OURS.get(name, ours)})", call) for call in calls)
