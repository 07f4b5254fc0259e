"""The work of ``ngml check``: it runs a learner's file in a child process. This is no sandbox.

If the child crashes, or is stuck in a statement or an exercise, it is started again without that
one. So a mishap spoils only one verdict.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import chain
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from typing import Any

from ngml.check._child import end
from ngml.check._exercises import EXERCISES, PREFACE
from ngml.check.course import Exercise, listed

START = "import sys; sys.path[0] = sys.argv[1]; from ngml.check import _child; _child.main()"
# The child may print any character, and plt.show() must not wait for a window to be closed.
ENVIRONMENT = {"PYTHONIOENCODING": "utf-8", "MPLBACKEND": "Agg"}
NOTHING = "No exercise is attempted. Put your code in the stubs of `ngml check --new`."


def exercises(course: str | None = None) -> dict[str, Exercise]:
    """Those of a course file, or else all of ngml's."""
    return listed(course, "EXERCISES", EXERCISES)


def starter(tasks: dict[str, Exercise] = EXERCISES) -> str:
    return "\n\n\n".join([PREFACE, *(task.stub for task in tasks.values())])


def check_file(path: str, timeout: float, course: str | None, names: list[str]) -> dict[str, Any]:
    """One file's entry in the output of ``--json``, for the exercises of these names."""
    verdicts: dict[str, Any] = {}
    tried_as: dict[str, str] = {}  # by function. A later one may have taken its place.
    notes, skip, untouched = list[str](), list[str](), set()
    state: dict[str, Any] = {"task": "Python's start", "functions": []}
    while state["task"] and state["task"] not in skip:
        for news in _news([path, course, skip], timeout):
            if "task" in news:
                state["exercise"] = None
            state |= news
            if mishap := news.get("mishap"):
                why = f"{state.get('exercise') or state['task']} {news['why']}"
                news["verdict"] = {"ok": False, "status": mishap, "message": why}
                news["note"] = None if state.get("exercise") else why
            notes += filter(None, [news.get("note")])
            if verdict := news.get("verdict"):
                skip.append(state["task"])
                if verdict["status"] == "untouched":
                    untouched.add(state["function"])
                elif state.get("exercise") in names:
                    tried_as[state["function"]] = state["exercise"]
                    verdicts[state["exercise"]] = verdict | {"function": state["function"]}
        state["task"] = state["task"] and "Python's start"
    notes, stubs = list(dict.fromkeys(notes)), [name.replace(".", "_") for name in names]
    seen = untouched | {verdict["function"] for verdict in verdicts.values()}
    return {
        "file": path,
        "ok": bool(verdicts) and all(verdict["ok"] for verdict in verdicts.values()),
        "error": None if verdicts else "\n".join([*notes, NOTHING]),
        "notes": notes,
        "exercises": {name: verdicts[name] for name in names if name in verdicts},
        "unmarked": {
            f: f"{get_close_matches(tried_as.get(f, f.lower()), stubs, 1, 0)[0]} = {f}"
            for f in state["functions"]
            if f not in seen
        },
    }


def _news(request: list[Any], timeout: float) -> Iterator[dict[str, Any]]:
    """What one child reports, until it is done, ends, or is silent for too long."""
    root, pipe = str(Path(__file__).parents[2]), subprocess.PIPE
    command = [sys.executable, "-B", "-c", START, root, json.dumps(request)]
    with subprocess.Popen(
        command,
        stdin=pipe,
        stdout=pipe,
        stderr=subprocess.DEVNULL,
        env=os.environ | ENVIRONMENT,
        start_new_session=True,
    ) as child:
        lines: Queue[bytes] = Queue()
        reader = chain(child.stdout or [], [b""])
        Thread(target=lambda: list(map(lines.put, reader)), daemon=True).start()
        try:
            while line := lines.get(timeout=timeout):
                yield (news := json.loads(line))
                if news == {"task": None}:
                    return
            yield {"mishap": "crashed", "why": "ended Python itself."}
        except Empty:
            why = f"took over {timeout:g} s. End its loop, or raise --timeout."
            yield {"mishap": "timeout", "why": why}
        finally:
            end(child.pid)
