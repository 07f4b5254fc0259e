"""The work of ``ngml check``: it runs a learner's file in child processes. This is no sandbox.

The first child finds out which exercises were attempted. Each of those then gets a child of its
own, so that a crash or an endless loop spoils only one verdict.
"""

import json
import os
import runpy
import subprocess
import sys
import traceback
from os import _exit as exit_at_once
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType
from typing import Any

from ngml.check import _attempt
from ngml.check._conventions import ONE_FEATURE
from ngml.check._exercises import EXERCISES
from ngml.check._parameters import Function
from ngml.check._tutor import exercise
from ngml.kernels import Gaussian
from ngml.linalg import Matrix
from ngml.optimize import descend

FUNCTIONS = {name: name.replace(".", "_") for name in EXERCISES}
# What solves each exercise in ngml, where that is not simply the exercise's answer.
OURS: dict[str, Function] = {
    "regression.step": descend,
    "kernels.gaussian": Gaussian.similarities,
    "linalg.product": Matrix.__matmul__,
}
START = "import sys; sys.path[0] = sys.argv[1]; from ngml.check import runner; runner.child()"
# The child may print any character, and plt.show() must not wait for a window to be closed.
ENVIRONMENT = {"PYTHONIOENCODING": "utf-8", "MPLBACKEND": "Agg"}
HEADER = '''"""Write any of these functions. `ngml check FILE` runs the file (it is no sandbox).

X is a list of rows, one for each example, without a column of ones; theta[0] is the intercept.
A gradient has a slope for each theta[j], and a step returns the new theta. To be given arrays,
import numpy. A function that is left as it is counts as not attempted.
"""'''
NOTHING = "No exercise is attempted. Name each function as in `ngml check --new`, and write it."


def starter() -> str:
    """It is plain ASCII, so that it is still Python after a shell has saved it."""
    stub = "def {}({}):\n    raise NotImplementedError"
    stubs = [stub.format(FUNCTIONS[name], task.parameters) for name, task in EXERCISES.items()]
    return "\n\n\n".join([HEADER, *stubs])


def check_file(path: str, timeout: float) -> dict[str, Any]:
    """One file's entry in the output of ``--json``."""
    found = _in_child(path, "", timeout)
    verdicts = {name: _in_child(path, name, timeout) for name in found.get("attempted", [])}
    ok = bool(verdicts) and all(verdict["ok"] for verdict in verdicts.values())
    return {"file": path, "ok": ok, "error": found.get("message"), "exercises": verdicts}


def _in_child(path: str, name: str, timeout: float) -> dict[str, Any]:
    """The reply comes in a file, so that nothing that the child prints can pass for it."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        reply, nowhere = Path(folder, "reply.json"), subprocess.DEVNULL
        command = [sys.executable, "-B", "-c", START, str(Path(__file__).parents[2])]
        try:
            subprocess.run(
                [*command, path, name, str(reply)],
                stdin=nowhere,
                stdout=nowhere,
                stderr=nowhere,
                env=os.environ | ENVIRONMENT,
                timeout=timeout,
            )
            return dict(json.loads(reply.read_bytes()))
        except subprocess.TimeoutExpired:
            status, why = "timeout", f"took over {timeout:g} s. End its loop, or raise --timeout."
        except FileNotFoundError:
            status, why = "crashed", "ended Python itself, before there was a verdict."
    return _entry(status, f"{name or 'The file'} {why}")


def child() -> None:
    """Run the file, and judge one exercise. Given none, list those that were attempted."""
    path, name, reply = sys.argv[2:]
    sys.argv, sys.path[0] = [path], str(Path(path).resolve().parent)
    try:
        defined = runpy.run_path(path)
    except (Exception, SystemExit) as error:
        calls = [c for c in traceback.extract_tb(error.__traceback__) if c.filename == path]
        text = "".join(traceback.format_list(calls) + traceback.format_exception_only(error))
        advice = "Save it as UTF-8." if "null bytes" in text else ""
        found = _entry("crashed", f"The file stops before its end:\n{text}{advice}".strip())
    else:
        found = _judge(name, defined[FUNCTIONS[name]]) if name else _attempted(defined)
    Path(reply).write_text(json.dumps(found), encoding="ascii")
    exit_at_once(0)  # without waiting for any threads that the file has started


def _attempted(defined: dict[str, Any]) -> dict[str, Any]:
    def stub() -> None:
        raise NotImplementedError

    def body(function: Any) -> Any:
        code = getattr(function, "__code__", None)
        return code and (code.co_code, code.co_names)

    names = [name for name, f in FUNCTIONS.items() if body(defined.get(f, stub)) != body(stub)]
    return {"attempted": names, "message": None if names else NOTHING}


def _judge(name: str, function: Any) -> dict[str, Any]:
    """The tutor's verdict, unless the function has ngml's own solution do its work."""
    ours, borrowed = OURS.get(name, EXERCISES[name].answer), []

    def watch(frame: FrameType, *_: object) -> None:
        if frame.f_code is ours.__code__:
            callers = [caller.f_code for caller, _ in traceback.walk_stack(frame)]
            borrowed.append(_attempt.call.__code__ in callers)

    if not callable(function):
        return _entry("wrong", f"{FUNCTIONS[name]} must be a function, and not its result.")
    sys.setprofile(watch)
    verdict = exercise(name, function)
    if verdict and any(borrowed):
        return _entry("borrowed", f"{name} uses ngml's own {ours.__qualname__}. Write it yourself.")
    right = "one feature" if ONE_FEATURE in verdict.message else "right"
    return _entry(right if verdict else "wrong", verdict.message, verdict.ok)


def _entry(status: str, message: str, ok: bool = False) -> dict[str, Any]:
    return {"ok": ok, "status": status, "message": message}
