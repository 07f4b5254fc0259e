"""``ngml check``: the tutor, for whole files."""

import glob
import json
import os
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from ngml._base.files import save_text
from ngml.aliases import Row
from ngml.check import runner
from ngml.check.course import stub_name
from ngml.cli._arguments import UsageError
from ngml.cli._console import progress, say
from ngml.cli._files import must_be_new, write_csv
from ngml.cli._text import label, table, wrapped

LONGEST_WAIT = 1e6  # seconds; a few times this would overflow Windows's timer


def check(args: Namespace) -> int:
    """Returns the exit code."""
    if args.new + args.json + args.csv > 1 or not (len(args.files) < 2 if args.new else args.files):
        raise UsageError("give the files, with --json or --csv; or --new, and one file at most.")
    homework = runner.homework(args.course)
    if args.new:
        _write_starter(homework.starter(), args.files)
        return 0
    paths = [path for pattern in args.files for path in _paths(pattern)]
    files = []
    for k, path in enumerate(paths, 1):
        with progress(f"Running {k} of {len(paths)}"):
            files.append(runner.check_file(path, min(args.timeout, LONGEST_WAIT), args.course))
    names = list(dict.fromkeys(name for file in files for name in file["set"]))
    ok = all(file["ok"] for file in files)
    if args.json:
        say(json.dumps({"ok": ok, "files": files}))
    elif args.csv:
        write_csv(_marks(files, names))
    elif len(files) == 1:
        say(_verdicts(files[0], bool(homework.points)))
    else:
        say(_table(files, names, bool(homework.points)))
    return 0 if ok else 1


def _write_starter(text: str, paths: list[str]) -> None:
    if not paths:
        say(text)
        return
    must_be_new(*paths)
    save_text(paths[0], text + "\n")
    say(f"Wrote {paths[0]}.")


def _paths(pattern: str) -> list[str]:
    """Windows leaves it to the program to expand *.py."""
    paths = [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern))
    if not paths or not all(map(os.path.isfile, paths)):
        raise UsageError(
            f"{label(pattern)} is not a file. Name scripts or notebooks, as in *.py or *.ipynb."
        )
    return paths


def _remarks(file: Any) -> Iterator[str]:
    """What the verdicts leave unsaid about the file and its other functions."""
    if file["error"]:
        yield file["error"]
    else:
        yield from (f"Note: {note}" for note in file["notes"])
    yield from file["remarks"].values()
    stubs = set(map(stub_name, file["set"]))
    if untouched := [name for name in file["untouched"] if name not in stubs]:
        yield wrapped(f"Still templates, and so not attempted: {', '.join(untouched)}.")
    if others := [name for name in file["unmarked"] if name not in file["remarks"]]:
        yield wrapped(f"Not marked, for want of an exercise's name: {', '.join(others)}.")
    if lines := [f"  {line}" for line in file["unmarked"].values() if line]:
        yield "\n".join(["Add a line below to your file, and that function then passes:", *lines])


def _not_attempted(file: Any) -> list[str]:
    missing = [name for name in file["set"] if name not in file["exercises"]]
    return [wrapped(f"Not attempted: {', '.join(missing)}.")] if missing else []


def _verdicts(file: Any, has_points: bool) -> str:
    verdicts = file["exercises"]
    paragraphs = [f"Your function {v['function']}:\n{v['message']}" for v in verdicts.values()]
    paragraphs += [*_remarks(file), *_not_attempted(file)]
    partly = [name for name in verdicts if verdicts[name]["status"] == runner.EXAMPLES_ONLY]
    marked = [verdicts[name]["ok"] for name in verdicts if name not in partly]
    totals = []
    if marked:
        totals.append(f"Right: {sum(marked)} of {len(marked)} attempted.")
    if partly:
        totals.append(f"Tried only on the examples: {', '.join(partly)}.")
    if has_points:
        totals.append(f"Points: {file['points']:g} of {file['possible']:g}.")
    return "\n\n".join([*paragraphs, " ".join(totals)]).rstrip()


def _table(files: Row, names: Row, has_points: bool) -> str:
    """A row for each file, and a column for each exercise that any of them attempts."""
    names = [name for name in names if any(name in file["exercises"] for file in files)]
    rows = [["", *(name.rpartition(".")[part] for name in names)] for part in (0, 2)]
    rows += [[file["file"], *_statuses(file, names, "-")] for file in files]
    if has_points:
        points = ["", "points", *(f"{file['points']:g}" for file in files)]
        rows = [[*row, cell] for row, cell in zip(rows, points)]
    remarks = [f"{label(file['file'])}: {text}" for file in files for text in _remarks(file)]
    return "\n\n".join([table(rows), *remarks])


def _marks(files: Row, names: Row) -> Iterator[Row]:
    yield ["file", *names, "total", "reasons"]
    for file in files:
        reasons = [
            verdict["message"].partition(runner.WORKED)[0]
            for verdict in file["exercises"].values()
            if not verdict["ok"] or verdict["status"] == runner.EXAMPLES_ONLY
        ]
        text = " ".join(" | ".join([*reasons, *_remarks(file), *_not_attempted(file)]).split())
        yield [file["file"], *_statuses(file, names, ""), file["points"], text]


def _statuses(file: Any, names: Row, absent: str) -> Row:
    return [file["exercises"].get(name, {"status": absent})["status"] for name in names]
