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
from ngml.cli._arguments import UsageError
from ngml.cli._console import progress, say
from ngml.cli._files import must_be_new, write_csv
from ngml.cli._text import label, table, wrapped

LONGEST_WAIT = 1e6  # seconds; a few times this would overflow Windows's timer


def check(args: Namespace) -> int:
    """Returns the exit code."""
    if args.new + args.json + args.csv > 1 or not (len(args.files) < 2 if args.new else args.files):
        raise UsageError("give the files, with --json or --csv; or --new, and one file at most.")
    tasks = runner.exercises(args.course)
    if args.new and args.files:
        must_be_new(*args.files)
        save_text(args.files[0], runner.starter(tasks) + "\n")
    if args.new:
        say(f"Wrote {args.files[0]}." if args.files else runner.starter(tasks))
        return 0
    paths, names, files = [path for p in args.files for path in _paths(p)], list(tasks), []
    for k, path in enumerate(paths, 1):
        with progress(f"Running {k} of {len(paths)}"):
            files.append(
                runner.check_file(path, min(args.timeout, LONGEST_WAIT), args.course, names)
            )
    ok = all(file["ok"] for file in files)
    if args.json:
        say(json.dumps({"ok": ok, "files": files}))
    elif args.csv:
        write_csv(_marks(files, names))
    else:
        say(_verdicts(files[0], names) if len(files) == 1 else _table(files, names))
    return 0 if ok else 1


def _paths(pattern: str) -> list[str]:
    """Windows leaves it to the program to expand *.py."""
    paths = [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern))
    if not paths or not all(map(os.path.isfile, paths)):
        raise UsageError(
            f"{label(pattern)} is not a file. Name scripts or notebooks, as in *.py or *.ipynb."
        )
    return paths


def _remarks(file: Any, names: Row) -> Iterator[str]:
    """What the verdicts leave unsaid."""
    yield from [file["error"]] if file["error"] else (f"Note: {note}" for note in file["notes"])
    if file["unmarked"]:
        lines = "".join(f"\n  {line}" for line in file["unmarked"].values())
        yield f"Not marked. If one is an answer, give it its exercise's name, as in:{lines}"
    if missing := [name for name in names if name not in file["exercises"] and not file["error"]]:
        yield wrapped(f"Not attempted: {', '.join(missing)}.")


def _verdicts(file: Any, names: Row) -> str:
    verdicts = file["exercises"].values()
    messages = [f"Your function {v['function']}:\n{v['message']}" for v in verdicts]
    total = [f"Right: {sum(v['ok'] for v in verdicts)} of {len(verdicts)} attempted."] * bool(
        verdicts
    )
    return "\n\n".join([*messages, *_remarks(file, names), *total])


def _table(files: Row, names: Row) -> str:
    """A row for each file, and a column for each exercise that any of them attempts."""
    names = [name for name in names if any(name in file["exercises"] for file in files)]
    rows = [["", *(name.rpartition(".")[part] for name in names)] for part in (0, 2)]
    rows += [[file["file"], *_statuses(file, names, "-")] for file in files]
    remarks = [f"{label(file['file'])}: {text}" for file in files for text in _remarks(file, [])]
    return "\n\n".join([table(rows), *remarks])


def _marks(files: Row, names: Row) -> Iterator[Row]:
    yield ["file", *names, "total", "reasons"]
    for file in files:
        verdicts = file["exercises"].values()
        reasons = [
            v["message"].partition("The worked solution")[0] for v in verdicts if not v["ok"]
        ]
        text = " ".join(" | ".join([*reasons, *_remarks(file, names)]).split())
        yield [file["file"], *_statuses(file, names, ""), sum(v["ok"] for v in verdicts), text]


def _statuses(file: Any, names: Row, absent: str) -> Row:
    return [file["exercises"].get(name, {"status": absent})["status"] for name in names]
