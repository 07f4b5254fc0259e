"""``ngml practice``: problems for the terminal, or sheets for a class with their key."""

import random
import sys
from argparse import Namespace
from pathlib import Path

from ngml import practice
from ngml._base.files import checked_suffix, save_text
from ngml.check.course import listed
from ngml.cli._arguments import UsageError
from ngml.cli._console import progress, say, write
from ngml.cli._files import must_be_new
from ngml.practice.sheets import SUFFIXES, Sheet, for_the_terminal, sheets_and_key


def sheets(args: Namespace) -> None:
    topics = listed(args.course, "TOPICS", practice.BUILT_IN)
    names = args.topics or [*topics]
    if unknown := [name for name in names if name not in topics]:
        raise UsageError(f"There is no topic {unknown[0]!r}, only {', '.join(topics)}.")
    chosen = [topics[name] for name in names]
    first = random.randrange(10**6) if args.seed is None else args.seed
    if args.save is None:
        say(for_the_terminal(_drawn(chosen, args.title, first, args.students), args.solutions))
        if not args.solutions:
            write(f"To see them worked, add --seed {first} --solutions", sys.stderr)
        return
    path = Path(args.save)
    paths = path, path.parent / f"{path.stem}-key{path.suffix}"
    must_be_new(*paths)
    suffix = checked_suffix(path, *SUFFIXES)
    texts = sheets_and_key(_drawn(chosen, args.title, first, args.students), suffix)
    for path, text in zip(paths, texts):
        save_text(path, text)
        say(f"Wrote {path}.")


def _drawn(topics: list[practice.Topic], title: str, first: int, students: int) -> list[Sheet]:
    """A sheet for each student. A topic that comes again on a sheet gets a distant seed."""
    drawn = []
    with progress("Drawing problems"):
        for number, seed in enumerate(range(first, first + students), 1):
            problems = [
                practice.problem(topic, seed + 10**9 * topics[:k].count(topic))
                for k, topic in enumerate(topics)
            ]
            drawn.append(Sheet(title, number, seed, problems))
    return drawn
