"""The work of ``ngml check``: it runs a learner's file in a child process. This is no sandbox.

If the child crashes, or is stuck in a statement or an exercise, it is started again without that
one. So a mishap spoils only one verdict.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from importlib.resources import files
from itertools import chain
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from typing import Any

from ngml.check._child import end, entry
from ngml.check._exercises import EXERCISES

NAMES = list(EXERCISES)
START = "import sys; sys.path[0] = sys.argv[1]; from ngml.check import _child; _child.main()"
# The child may print any character, and plt.show() must not wait for a window to be closed.
ENVIRONMENT = {"PYTHONIOENCODING": "utf-8", "MPLBACKEND": "Agg"}
NOTHING = (
    "No exercise is attempted. Its functions, apart from stubs: {}.\nName each as in "
    "`ngml check --new`, and put your code in the place of `raise NotImplementedError`."
)


def starter() -> str:
    """It is plain ASCII, so that it is still Python after a shell has saved it."""
    return files("ngml.check").joinpath("starter.txt").read_text("ascii").rstrip()


def check_file(path: str, timeout: float) -> dict[str, Any]:
    """One file's entry in the output of ``--json``."""
    verdicts: dict[str, Any] = {}
    notes: dict[str, None] = {}
    skip: list[str] = []
    state: dict[str, Any] = {"task": "Python's start", "functions": []}
    while state["task"] and state["task"] not in skip:
        for news in _news(path, skip, timeout):
            state |= news
            if mishap := news.get("mishap"):
                news["verdict"] = entry(mishap, f"{state['task']} {news['why']}")
            if "verdict" in news and state["task"] in EXERCISES:
                verdicts[state["task"]] = news["verdict"] | {"function": state["function"]}
            elif mishap or "note" in news:
                notes[news.get("note") or news["verdict"]["message"]] = None
            if "verdict" in news:
                skip.append(state["task"])
        state["task"] = state["task"] and "Python's start"
    ok = bool(verdicts) and all(verdict["ok"] for verdict in verdicts.values())
    nothing = NOTHING.format(", ".join(state["functions"]) or "none")
    error = None if verdicts else "\n".join([*notes, nothing])
    return {"file": path, "ok": ok, "error": error, "notes": list(notes), "exercises": verdicts}


def _news(path: str, skip: list[str], timeout: float) -> Iterator[dict[str, Any]]:
    """What one child reports, until it is done, ends, or is silent for too long."""
    root, pipe = str(Path(__file__).parents[2]), subprocess.PIPE
    command = [sys.executable, "-B", "-c", START, root, path, json.dumps(skip)]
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
