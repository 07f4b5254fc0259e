"""The work of ``ngml check``: it runs a learner's file in a child process. This is no sandbox.

If the child crashes, or is stuck in a statement or a function, it is started again and told to
leave that one out. So a mishap spoils only one verdict.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from typing import Any

from ngml.check._child import end
from ngml.check._homework import of_course as homework
from ngml.check._marking import EXAMPLES_ONLY
from ngml.check._report import unmarkable
from ngml.check._tutor import WORKED
from ngml.check.course import CourseError
from ngml.errors import NgmlError

__all__ = ["EXAMPLES_ONLY", "WORKED", "check_file", "homework"]

START = "import sys; sys.path[0] = sys.argv[1]; from ngml.check import _child; _child.main()"
# The child may print any character, and plt.show() must not wait for a window to be closed.
ENVIRONMENT = {"PYTHONIOENCODING": "utf-8", "MPLBACKEND": "Agg"}
TIME_TO_START = 600  # seconds, for Python and the course file. That is not the learner's time.


def check_file(path: str, timeout: float, course: str | None) -> dict[str, Any]:
    """One file's entry in the output of ``--json``."""
    mishaps: dict[str, Any] = {}  # by the task in which each happened
    while True:
        task = None
        for news in _news([path, course, mishaps], timeout):
            task = news.get("task", task)
        if "entry" in news:
            return {"file": path, **news["entry"]}
        if "fault" in news:
            raise CourseError(news["fault"])
        if task is None:
            what = f"The course {course}" if course else "ngml"
            raise NgmlError(f"{what} could not be loaded in a new Python, so nothing is marked.")
        if task in mishaps:  # Leaving it out did not help.
            return {"file": path, **unmarkable(f"The file {news['why']}", homework(course))}
        mishaps[task] = news


def _news(request: list[Any], timeout: float) -> Iterator[dict[str, Any]]:
    """What one child reports, until it is done, ends, or is silent for too long."""
    root = str(Path(__file__).parents[2])
    command = [sys.executable, "-B", "-c", START, root, json.dumps(request)]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | ENVIRONMENT,
        start_new_session=True,
    ) as child:
        lines: Queue[bytes] = Queue()
        reader = chain(child.stdout or [], [b""])
        Thread(target=lambda: list(map(lines.put, reader)), daemon=True).start()
        try:
            line = lines.get(timeout=TIME_TO_START)
            while line:
                yield (news := json.loads(line))
                if "task" not in news:
                    return
                line = lines.get(timeout=timeout)
            yield {"status": "crashed", "why": "ended Python itself."}
        except Empty:
            why = f"took over {timeout:g} s. End its loop, or raise --timeout."
            yield {"status": "timeout", "why": why}
        finally:
            end(child.pid)
