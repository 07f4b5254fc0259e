"""``ngml check``: the tutor, for whole files."""

import glob
import json
import os
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from ngml.check import runner
from ngml.cli._arguments import UsageError
from ngml.cli._console import progress, say
from ngml.cli._files import write_csv
from ngml.cli._text import label, table, wrapped

LONGEST_WAIT = 1e6  # seconds; a few times this would overflow Windows's timer


def check(args: Namespace) -> int:
    """Returns the exit code."""
    if args.new == bool(args.files) or args.new + args.json + args.csv > 1:
        raise UsageError("give the files, with --json or --csv, or else --new alone. See --help.")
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
    elif args.csv:
        write_csv(_marks(files))
    else:
        say(_verdicts(files[0]) if len(files) == 1 else _table(files))
    return 0 if ok else 1


def _paths(pattern: str) -> list[str]:
    """Windows leaves it to the program to expand *.py."""
    paths = [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern))
    if not paths or not all(map(os.path.isfile, paths)):
        raise UsageError(
            f"{label(pattern)} is not a file. Name scripts or notebooks, as in *.py or *.ipynb."
        )
    return paths


def _verdicts(file: dict[str, Any]) -> str:
    verdicts = file["exercises"].values()
    summary = f"Right: {sum(verdict['ok'] for verdict in verdicts)} of {len(verdicts)} attempted."
    if missing := [name for name in runner.NAMES if name not in file["exercises"]]:
        summary += f" Not attempted: {', '.join(missing)}."
    messages = [f"Your function {v['function']}:\n{v['message']}" for v in verdicts]
    notes = [f"Note: {note}" for note in file["notes"]]
    return file["error"] or "\n\n".join([*notes, *messages, wrapped(summary)])


def _table(files: list[dict[str, Any]]) -> str:
    """A row for each file, and a column for each exercise that any of them attempts."""
    names = [name for name in runner.NAMES if any(name in file["exercises"] for file in files)]
    rows = [["", *(name.split(".")[part] for name in names)] for part in (0, 1)]
    rows += [[file["file"], *_statuses(file, names, "-")] for file in files]
    errors = [f"{label(file['file'])}: {file['error']}" for file in files if file["error"]]
    return "\n\n".join([table(rows), *errors])


def _marks(files: list[dict[str, Any]]) -> Iterator[list[Any]]:
    yield ["file", *runner.NAMES, "total"]
    for file in files:
        total = sum(verdict["ok"] for verdict in file["exercises"].values())
        yield [file["file"], *_statuses(file, runner.NAMES, ""), total]


def _statuses(file: dict[str, Any], names: list[str], absent: str) -> list[str]:
    return [file["exercises"].get(name, {"status": absent})["status"] for name in names]
