"""The process that runs a learner's file. It reports each task as it starts, and then the marks."""

import json
import os
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

from ngml.check._homework import DECLARATION, Homework, of_course, of_starter
from ngml.check._report import Report
from ngml.check._submission import Submission
from ngml.check.course import CourseError


def main() -> None:
    """Run the file and mark it, without the tasks in which an earlier process had a mishap."""
    path, course, mishaps = json.loads(sys.argv[2])
    parent = open(os.dup(0))  # noqa: SIM115
    replies = open(os.dup(1), "w", buffering=1)  # noqa: SIM115
    for stream in 0, 1:  # The file gets no input, and nothing that it prints can pass for a reply.
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()

    def report(**news: Any) -> None:
        with suppress(OSError):  # If the parent is gone, stay alive for _end_with to tidy up.
            replies.write(json.dumps(news) + "\n")

    def begin(task: str) -> Any:
        report(task=task)
        return mishaps.get(task)

    try:
        homework = of_course(course, tries_out=False)
        begin("Reading the file")
        os.chdir(Path(path).parent)  # as Jupyter does
        sys.argv = [Path(path).name]
        sys.path[0] = os.getcwd()
        submission = Submission(sys.argv[0], begin)
        begin("Marking the file")
        if course is None:
            homework = _declared_in(submission)
        report(entry=Report(submission, homework, begin).entry())
    except CourseError as error:
        report(fault=str(error))
    end(os.getpid())


def _declared_in(submission: Submission) -> Homework:
    """What the file's starter says is set, or else all of ngml's exercises."""
    if DECLARATION in submission.names:
        try:
            return of_starter(submission.names[DECLARATION])
        except ValueError as error:
            why = f"{DECLARATION} cannot be read, since {error}. All ngml's exercises are tried."
            submission.notes.append(why)
    return Homework()


def _end_with(parent: TextIO) -> None:
    parent.read()  # This returns when the parent is gone, however that came about.
    end(os.getpid())


def end(leader: int) -> None:
    """End a process and those that it has started. Windows has no process groups."""
    with suppress(OSError):
        if hasattr(os, "killpg"):
            os.killpg(leader, signal.SIGKILL)
        else:
            os.kill(leader, 9)
