"""The process that runs a learner's file. It reports each task as it starts, and each result."""

import __future__

import ast
import inspect
import json
import os
import re
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any, TextIO

from ngml import check
from ngml.check import _files
from ngml.check._attempt import Trial
from ngml.check._conventions import ONE_FEATURE, Convention
from ngml.check._exercises import EXERCISES, PARTNERS
from ngml.check._tutor import NOT_RECOGNISED, judged

# The names in the two versions of the course, in lower case and without underscores. A cost or a
# gradient is logistic regression's if its source says so, or that of a function that it calls.
NAMES = {
    "cost": "(computecost|(lr|linearreg)?costfunction)(multi|linear|logistic)?(reg)?",
    "gradient": "computegradient(linear|logistic)?(reg)?",
    "regression.step": "gradientdescent(multi)?",
    "features.scale": "featurenormali[sz]e|zscorenormali[sz]efeatures",
    "regression.normal_equation": "normaleqn|normalequation",
    "logistic.sigmoid": "sigmoid",
    "kernels.gaussian": "gaussiankernel",
}
LOGISTIC = r"[Ll]ogistic|sigmoid|expit|\b(log|log1p|logaddexp|exp)\("
# The function of ngml's that would do each exercise's work, where that has another name.
OURS = {
    "linalg.product": "__matmul__",
    "regression.step": "descend",
    "features.scale": "transform",
    "kernels.gaussian": "similarities",
    "svm.train": "train|exact",
}
SWAPPED = "unpacks dj_db and dj_dw in one order, but your gradient returns them in the other."
LAZY_HINTS = __future__.annotations.compiler_flag
Report = Callable[..., None]


def main() -> None:
    """Tasks that an earlier process finished, or got stuck in, are given to skip."""
    path, skip = sys.argv[2], json.loads(sys.argv[3])
    sys.argv, sys.path[0] = [path], str(Path(path).resolve().parent)
    parent, replies = open(os.dup(0)), open(os.dup(1), "w", buffering=1)  # noqa: SIM115
    for stream in 0, 1:  # The file gets no input, and nothing that it prints can pass for a reply.
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()

    def report(**news: Any) -> None:
        with suppress(OSError):  # If the parent is gone, stay alive for _end_with to tidy up.
            replies.write(json.dumps(news) + "\n")

    given: dict[str, Any] = {}  # what the file itself hands to the tutor
    vars(check)["exercise"] = lambda name, function: given.update({name: function}) or True
    defined = _run(path, skip, report)
    found = _attempts(defined) | {name: f for name, f in given.items() if name in EXERCISES}
    report(functions=[name for name, f in defined.items() if _is_own(f) and not _is_stub(f)])
    passed: dict[str, Convention] = {}
    for name in (name for name in EXERCISES if name in found and name not in skip):
        report(task=name, function=getattr(found[name], "__name__", ""))
        report(verdict=(verdict := _judge(name, found[name], passed)))
        if "It returns (J, gradient)" in verdict["message"] and PARTNERS[name] not in found:
            report(task=PARTNERS[name], verdict=verdict)
    report(task=None)
    end(os.getpid())


def _end_with(parent: TextIO) -> None:
    parent.read()  # This returns when the parent is gone, however that came about.
    end(os.getpid())


def end(leader: int) -> None:
    """End a process and those that it has started. Windows has no process groups."""
    with suppress(OSError):
        os.killpg(leader, signal.SIGKILL) if hasattr(os, "killpg") else os.kill(leader, 9)


def _run(path: str, skip: list[str], report: Report) -> dict[str, Any]:
    """A statement that fails is passed over. After one that is stuck, so are loops and calls."""
    module, is_stuck = sys.modules.setdefault("submission", ModuleType("submission")), False
    module.__file__ = path
    try:
        statements = list(_files.statements(path))
    except (OSError, SyntaxError, ValueError, LookupError, TypeError) as error:
        report(note=f"It cannot be read ({error}). Save it as UTF-8 Python, or as a notebook.")
        return {}
    for place, statement in statements:
        task = f"Line {getattr(statement, 'lineno', 1)}" + f" of {place}" * (place != path)
        is_stuck |= task in skip
        if task in skip or (is_stuck and _is_optional(statement)):
            continue
        report(task=task)
        try:
            if isinstance(statement, Exception):
                raise statement
            exec(compile(ast.Module([statement], []), place, "exec", LAZY_HINTS), vars(module))
        except (Exception, SystemExit) as error:
            report(note=f"{task} fails: {traceback.format_exception_only(error)[-1].strip()}")
    return vars(module)


def _is_optional(part: object) -> bool:
    """Is it a loop or a call, and not the one that hands a function to the tutor?"""
    return isinstance(part, ast.Expr | ast.For | ast.While) and "exercise" not in ast.dump(part)


def _attempts(defined: dict[str, Any]) -> dict[str, Any]:
    """The function for each exercise: by the starter's name, or else by the course's."""
    found = {}
    written = {called: f for called, f in defined.items() if not _is_stub(f)}
    for called, function in written.items():
        for name in (name for name in NAMES if _is_own(function)):
            if re.fullmatch(NAMES[name], called.replace("_", "").lower()):
                is_logistic = _is_logistic(function, seen=set())
                if name in ("cost", "gradient"):
                    found[f"{'logistic' if is_logistic else 'regression'}.{name}"] = function
                elif not (is_logistic and name == "regression.step"):
                    found[name] = function
    named = {name: written.get(name.replace(".", "_")) for name in EXERCISES}
    return found | {name: f for name, f in named.items() if f is not None}


def _is_logistic(function: Any, seen: set[Any]) -> bool:
    source = f"{function.__name__} {_source(function)}"
    seen.add(function)
    words = set(re.findall(r"\w+", source)) - set(function.__code__.co_varnames)
    helpers = {f for f in map(function.__globals__.get, words) if _is_own(f)} - seen
    return bool(re.search(LOGISTIC, source)) or any(_is_logistic(f, seen) for f in helpers)


def _is_own(function: Any) -> bool:
    return inspect.isfunction(function) and function.__module__ == "submission"


def _source(function: Any) -> str:
    """Its code, without comments or a docstring."""
    with suppress(OSError, TypeError, SyntaxError, AttributeError):
        body = ast.parse(inspect.getsource(function)).body[0].body  # type: ignore[attr-defined]
        return "\n".join(ast.unparse(part) for part in body if not isinstance(part, ast.Expr))
    return ""


def _is_stub(function: Any) -> bool:
    return bool(re.fullmatch(r"raise NotImplementedError(\(.*\))?", _source(function)))


def _judge(name: str, function: Any, passed: dict[str, Convention]) -> dict[str, Any]:
    """The tutor's verdict, unless ngml does the function's work, or the file's parts disagree."""
    if not callable(function):
        return entry("wrong", f"{name.replace('.', '_')} must be a function, and not its result.")
    verdict, last = judged(name, function)
    if not verdict:
        status = "not recognised" if NOT_RECOGNISED in verdict.message else "wrong"
        return entry(status, verdict.message)
    if _borrows(name, last):
        return entry("borrowed", f"{name} has ngml's own function do the work. Write it yourself.")
    ours = passed[name] = last.convention
    gradient = passed.get("regression.gradient", ours)
    if "gradient" in ours.names and "b" in gradient.names and gradient.b_first != ours.b_first:
        return entry("wrong", f"{name} {SWAPPED}")
    status = "one feature" if ONE_FEATURE in verdict.message else "right"
    return entry(status, verdict.message, ok=True)


def _borrows(name: str, trial: Trial) -> bool:
    """Call it once more, and see what it calls."""
    calls, (part, _, ours) = set(), name.partition(".")
    sys.settrace(lambda f, *_: calls.add(f"{f.f_globals.get('__name__')}.{f.f_code.co_name}"))
    replace(trial).returned  # noqa: B018
    sys.settrace(None)
    return any(re.fullmatch(rf"ngml\.{part}\b.*\.({OURS.get(name, ours)})", call) for call in calls)


def entry(status: str, message: str, ok: bool = False) -> dict[str, Any]:
    return {"ok": ok, "status": status, "message": message}
