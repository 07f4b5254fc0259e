"""The process that runs a learner's file. It reports each task as it starts, and each result."""

import __future__

import ast
import json
import os
import re
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import isfinite
from pathlib import Path
from types import ModuleType
from typing import Any, TextIO

from ngml import check
from ngml._typeset.board import numbers_in
from ngml.check import _files
from ngml.check._attempt import Trial
from ngml.check._conventions import Convention
from ngml.check._exercises import EXERCISES, PARTNERS
from ngml.check._tutor import Verdict, judged
from ngml.check._values import agree, plain
from ngml.check.course import Exercise, listed

# The names in the versions of the course, in lower case and without underscores. What a cost or a
# gradient returns shows whether it is logistic regression's.
NAMES = {
    "regression.cost": "(compute|lr|linearreg)?cost(function)?(multi|linear|logistic)?(reg)?",
    "regression.gradient": "(compute)?gradient(linear|logistic)?(reg)?",
    "regression.step": "gradientdescent(multi)?",
    "features.scale": "feature(normali[sz]e|scaling)|(zscore)?normali[sz]efeatures",
    "regression.normal_equation": "normaleqn|normalequation",
    "logistic.sigmoid": "sigmoid",
    "kernels.gaussian": "gaussiankernel",
}
# The function of ngml's that would do each exercise's work, where that has another name.
OURS = {
    "linalg.product": "__matmul__",
    "regression.step": "descend",
    "features.scale": "transform",
    "kernels.gaussian": "similarities",
    "svm.train": "train|exact",
}
OTHER_KIND = {
    "regression.cost": "logistic.cost",
    "regression.gradient": "logistic.gradient",
    "regression.step": "",
}
SWAPPED = "unpacks dj_db and dj_dw in one order, but your gradient returns them in the other."
LAZY_HINTS = __future__.annotations.compiler_flag
Report = Callable[..., None]


def main() -> None:
    """Run the file and mark it, but skip what an earlier process finished, or got stuck in."""
    path, course, skip = json.loads(sys.argv[2])
    parent, replies = open(os.dup(0)), open(os.dup(1), "w", buffering=1)  # noqa: SIM115
    for stream in 0, 1:  # The file gets no input, and nothing that it prints can pass for a reply.
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()

    def report(**news: Any) -> None:
        with suppress(OSError):  # If the parent is gone, stay alive for _end_with to tidy up.
            replies.write(json.dumps(news) + "\n")

    tasks = listed(course, "EXERCISES", EXERCISES)
    os.chdir(Path(path).parent)  # as Jupyter does
    sys.argv, sys.path[0] = [Path(path).name], os.getcwd()
    handed: list[Any] = []  # what the file itself hands to the tutor

    def hand(name: Any, function: Any, strict: bool = False) -> bool:
        handed.append((getattr(name, "name", name), function, strict))
        return True

    vars(check)["exercise"] = hand
    defined = _run(sys.argv[0], skip, report)
    own = {called: f for called, f in _functions(defined) if _is_own(f)}
    report(functions=[_called(f, own) for f in own.values()])
    found = list(_found_by_name(own, defined, tasks))
    passed: dict[str, Convention] = {}
    for k, (name, function, strict) in enumerate(found + handed):
        if (task := f"{name} {k}") not in skip and (name in tasks or name in NAMES):
            report(task=task, exercise=name, function=_called(function, own))
            is_named = k >= len(found) or function is defined.get(name.replace(".", "_"))
            for marked, verdict in _marks(
                (EXERCISES | tasks)[name], function, strict, is_named, passed
            ):
                report(exercise=marked, verdict=vars(verdict))
    report(task=None)
    end(os.getpid())


def _found_by_name(own: dict[str, Any], defined: dict[str, Any], tasks: Any) -> Iterator[Any]:
    """Each exercise with a function that has its name: the course's, and then the starter's.

    Of several for one exercise the last counts, so the surest come last.
    """
    for called, function in own.items():
        for name in NAMES:
            if re.fullmatch(NAMES[name], called.replace("_", "").lower()):
                yield name, function, False
    for name in tasks:
        if (stub := name.replace(".", "_")) in defined:
            yield name, defined[stub], False


def _end_with(parent: TextIO) -> None:
    parent.read()  # This returns when the parent is gone, however that came about.
    end(os.getpid())


def end(leader: int) -> None:
    """End a process and those that it has started. Windows has no process groups."""
    with suppress(OSError):
        os.killpg(leader, signal.SIGKILL) if hasattr(os, "killpg") else os.kill(leader, 9)


def _run(path: str, skip: list[str], report: Report) -> dict[str, Any]:
    """A statement that fails is passed over, and so is one in which an earlier process stuck."""
    module = sys.modules.setdefault("submission", ModuleType("submission"))
    vars(module).update(__file__=path, display=print)
    try:
        statements = list(_files.statements(path))
    except (OSError, SyntaxError, ValueError, LookupError, TypeError) as error:
        report(note=f"It cannot be read ({error}). Save it as UTF-8 Python, or as a notebook.")
        return {}
    for place, statement in statements:
        task = f"Line {getattr(statement, 'lineno', 1)}" + f" of {place}" * (place != path)
        if task in skip:
            continue
        report(task=task)
        try:
            if isinstance(statement, Exception):
                raise statement
            exec(compile(ast.Module([statement], []), place, "exec", LAZY_HINTS), vars(module))
        except (Exception, SystemExit) as error:
            report(note=f"{task} fails: {traceback.format_exception_only(error)[-1].strip()}")
    return vars(module)


def _is_own(thing: Any) -> bool:
    return callable(thing) and getattr(thing, "__module__", "") == "submission"


def _functions(defined: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Whatever the file has defined, and its classes' methods, as it would refer to each."""
    for called, thing in defined.items():
        if isinstance(thing, type):
            yield from ((f"{called}().{m}", f) for m, f in vars(thing).items() if m[0] != "_")
        else:
            yield called, thing


def _called(function: Any, own: dict[str, Any]) -> str:
    """The first name that the file has for it."""
    names = (called for called, f in own.items() if f is getattr(function, "__func__", function))
    return next(names, getattr(function, "__name__", ""))


def _marks(
    task: Exercise, function: Any, strict: bool, is_named: bool, passed: dict[str, Convention]
) -> Iterator[tuple[str, Verdict]]:
    """Each exercise that a function answers, with its verdict. If named, there is no doubt."""
    if not callable(function):
        yield (
            task.name,
            Verdict(False, f"{task.name} needs a function, and not its result.", "wrong"),
        )
        return
    verdict, trials = judged(task, function, strict)
    if (
        not (verdict or is_named)
        and task.name in OTHER_KIND
        and trials
        and _is_curved(function, trials)
    ):
        if not OTHER_KIND[task.name]:
            return  # There is no exercise on descent for logistic regression.
        task = EXERCISES[OTHER_KIND[task.name]]
        verdict, trials = judged(task, function)
    if trials and all(map(_is_untouched, trials)):
        verdict = Verdict(False, "", "untouched")
    elif verdict and _borrows(trials[-1]):
        verdict = Verdict(
            False,
            f"{task.name} has ngml's own function do the work. Write it yourself.",
            "borrowed",
        )
    elif verdict:
        ours = passed[task.name] = trials[0].convention
        gradient = passed.get("regression.gradient", ours)
        if (
            "gradient" in ours.extras
            and "b" in gradient.extras
            and gradient.b_first != ours.b_first
        ):
            verdict = Verdict(False, f"{task.name} {SWAPPED}", "wrong")
        if trials[-1].exercise is not task:
            yield PARTNERS[task.name], verdict
    yield task.name, verdict


def _is_curved(function: Any, trials: list[Trial]) -> bool:
    """Linear regression turns small fractions into fractions. A sigmoid or a logarithm does not."""
    results = [a for trial in trials[:32] for a in numbers_in(trial.yours) if isinstance(a, float)]
    odd = [
        a
        for a in results
        if not (
            isfinite(a) and abs(Fraction(a).limit_denominator(10**5) - a) < 1e-13 * (1 + abs(a))
        )
    ]
    return len(odd) > len(results) / 3 if results else "logistic" in repr(function).lower()


def _is_untouched(trial: Trial) -> bool:
    """Does it do what a template does: raise NotImplementedError, or return zeros or its input?"""
    given = [plain(trial.arguments.get(name)) for name in ("theta", "X")]
    is_idle = set(numbers_in(trial.yours)) <= {0} or any(
        agree(trial.yours, a) for a in given if a != "None"
    )
    return (is_idle and trial.exercise.name in EXERCISES) or isinstance(
        trial.yours, NotImplementedError
    )


def _borrows(trial: Trial) -> bool:
    """Call it once more, and see what it calls."""
    name = trial.exercise.name
    calls, (part, _, ours) = set(), name.partition(".")
    sys.settrace(lambda f, *_: calls.add(f"{f.f_globals.get('__name__')}.{f.f_code.co_name}"))
    replace(trial).returned  # noqa: B018
    sys.settrace(None)
    return any(re.fullmatch(rf"ngml\.{part}\b.*\.({OURS.get(name, ours)})", call) for call in calls)
