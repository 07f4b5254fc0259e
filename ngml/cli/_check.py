"""``ngml check``: the tutor, for whole files."""

import glob
import json
import os
from argparse import Namespace
from typing import Any

from ngml.check import runner
from ngml.cli._arguments import UsageError
from ngml.cli._console import progress, say
from ngml.cli._text import label, table, wrapped

LONGEST_WAIT = 1e6  # seconds; a few times this would overflow Windows's timer


def check(args: Namespace) -> int:
    """Returns the exit code."""
    if args.new == bool(args.files) or (args.new and args.json):
        raise UsageError("give the files to check, or else --new alone. See ngml check --help.")
    if args.new:
        say(runner.starter())
        return 0
    paths, files = [path for pattern in args.files for path in _paths(pattern)], []
    with progress("Running") as count:
        for path in paths:
            files.append(runner.check_file(path, min(args.timeout, LONGEST_WAIT)))
            count(len(files), len(paths))
    ok = all(file["ok"] for file in files)
    if args.json:
        say(json.dumps({"ok": ok, "files": files}))
    else:
        say(_verdicts(files[0]) if len(files) == 1 else _table(files))
    return 0 if ok else 1


def _paths(pattern: str) -> list[str]:
    """Windows leaves it to the program to expand *.py."""
    paths = [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern))
    if not paths or not all(map(os.path.isfile, paths)):
        raise UsageError(
            f"{label(pattern)} is not a file. Name Python files, as in mine.py or *.py."
        )
    return paths


def _verdicts(file: dict[str, Any]) -> str:
    verdicts = file["exercises"].values()
    summary = f"Right: {sum(verdict['ok'] for verdict in verdicts)} of {len(verdicts)} attempted."
    if missing := [f for name, f in runner.FUNCTIONS.items() if name not in file["exercises"]]:
        summary += f" Not attempted: {', '.join(missing)}."
    return file["error"] or "\n\n".join([*(v["message"] for v in verdicts), wrapped(summary)])


def _table(files: list[dict[str, Any]]) -> str:
    """A row for each file, and a column for each exercise that any of them attempts."""
    names = [name for name in runner.FUNCTIONS if any(name in f["exercises"] for f in files)]
    rows = [["", *(name.split(".")[part] for name in names)] for part in (0, 1)]
    for file in files:
        statuses = {name: verdict["status"] for name, verdict in file["exercises"].items()}
        rows.append([file["file"], *(statuses.get(name, "-") for name in names)])
    errors = [f"{label(file['file'])}: {file['error']}" for file in files if file["error"]]
    return "\n\n".join([table(rows), *errors])
