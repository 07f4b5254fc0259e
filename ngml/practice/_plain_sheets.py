"""Sheets and their key, as plain text or as Markdown. Neither format has pages."""

import re
from collections.abc import Sequence

from ngml._typeset.board import Explanation
from ngml.practice._blanks import Blank
from ngml.practice._paper import Sheet, caption, room_to_work

LINE = "_" * 10


def questions(sheets: Sequence[Sheet], is_markdown: bool) -> str:
    paragraphs = []
    for sheet in sheets:
        paragraphs.append(_heading(sheet.heading, 1, is_markdown))
        paragraphs.append(_verbatim(f"Name: {LINE * 4}", is_markdown))
        for k, problem in enumerate(sheet.problems, 1):
            paragraphs.append(_heading(sheet.heading_of(k), 2, is_markdown))
            paragraphs.append(_typeset(problem.question, is_markdown))
            room = "\n" * (room_to_work(problem) // 5)
            blanks = "\n\n".join(map(_blank, problem.blanks))
            paragraphs.append(_verbatim(room + blanks, is_markdown))
    return "\n\n".join(paragraphs) + "\n"


def _blank(blank: Blank) -> str:
    start = caption(blank)
    if blank.kind == "choice":
        inside = "  ".join(f"[ ] {word}" for word in blank.choices)
    elif blank.kind == "size":
        inside = "____ × ____"
    elif blank.shape is not None:
        rows, columns = blank.shape
        row = f"[ {'  '.join(['______'] * columns)} ]"
        inside = f"\n{' ' * len(start)} ".join([row] * rows)
    else:
        inside = LINE if blank.kind == "number" else LINE * 4
    return f"{start} {inside}  or  [ ] none" if blank.may_be_none else f"{start} {inside}"


def key(sheets: Sequence[Sheet], is_markdown: bool) -> str:
    paragraphs = [_heading(f"Answers: {sheets[0].title}", 1, is_markdown)]
    for sheet in sheets:
        paragraphs.append(_heading(sheet.source, 2, is_markdown))
        paragraphs.append(_verbatim(str(sheet.answers), is_markdown))
    for sheet in sheets:
        paragraphs.append(_heading(f"Solutions: {sheet.source}", 1, is_markdown))
        for k, problem in enumerate(sheet.problems, 1):
            paragraphs.append(_heading(sheet.heading_of(k), 2, is_markdown))
            paragraphs.append(_typeset(problem.question, is_markdown))
            paragraphs.append(_heading(f"Solution {k}", 3, is_markdown))
            paragraphs.append(_typeset(problem.solution, is_markdown))
    return "\n\n".join(paragraphs) + "\n"


def _heading(words: str, level: int, is_markdown: bool) -> str:
    if not is_markdown:
        return words
    return "#" * level + " " + re.sub(r"[\\`*_\[\]<>#$&~]", r"\\\g<0>", words)


def _typeset(explanation: Explanation, is_markdown: bool) -> str:
    return f"$$\n{explanation.latex}\n$$" if is_markdown else str(explanation)


def _verbatim(text: str, is_markdown: bool) -> str:
    return f"~~~~\n{text}\n~~~~" if is_markdown else text
