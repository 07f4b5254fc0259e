"""``ngml practice``: problems for the terminal, or sheets for a class with their key."""

import os
import random
from argparse import Namespace
from pathlib import Path

from ngml import __version__, practice
from ngml._typeset.board import Board, Explanation, save_pages
from ngml.cli._arguments import UsageError
from ngml.cli._console import progress, say


def sheets(args: Namespace) -> None:
    if unknown := [topic for topic in args.topics if topic not in practice.TOPICS]:
        raise UsageError(f"There is no topic {unknown[0]!r}, only {', '.join(practice.TOPICS)}.")
    paths = [] if args.save is None else _paths(Path(args.save))
    first = random.randrange(10**6) if args.seed is None else args.seed
    with progress("Drawing problems"):
        pairs = [_sheet(args.topics or [*practice.TOPICS], first + k) for k in range(args.students)]
    for path, pages in zip(paths, zip(*pairs)):
        save_pages(path, list(pages))
        say(f"Wrote {path}.")
    if not paths:
        say("\n".join(str(pair[args.solutions]) for pair in pairs).strip())


def _paths(sheet: Path) -> list[Path]:
    """Of the sheets, and of the key."""
    key = sheet.parent / f"{sheet.stem}-key{sheet.suffix}"
    if taken := list(filter(os.path.lexists, [sheet, key])):
        raise UsageError(f"{taken[0]} exists already. Delete it, or give --save a new name.")
    return [sheet, key]


def _sheet(topics: list[str], seed: int) -> tuple[Explanation, Explanation]:
    """One student's problems, without their solutions and with them."""
    source = f"ngml {__version__}, seed {seed}"
    sheet, key = _heading(f"Practice ({source}). Name:"), _heading(f"Solutions ({source})")
    for k, topic in enumerate(topics):
        problem = practice.problem(topic, seed + 10**9 * topics[:k].count(topic))
        question = _heading(f"Problem {k + 1}") + problem.question
        sheet += question
        key += question + _heading(f"Solution {k + 1}") + problem.solution
    return sheet, key


def _heading(words: str) -> Explanation:
    (board := Board()).heading(words)
    return board.finish(None)
