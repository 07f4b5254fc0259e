"""Sheets for a class, and their key, in each format."""

from collections.abc import Sequence

from ngml.practice import _html_sheets, _latex_sheets, _plain_sheets
from ngml.practice._paper import Sheet

__all__ = ["SUFFIXES", "Sheet", "for_the_terminal", "sheets_and_key"]

SUFFIXES = ".tex", ".html", ".md", ".txt"


def sheets_and_key(sheets: Sequence[Sheet], suffix: str) -> tuple[str, str]:
    """The texts of the two files. Only the key has the seeds."""
    if suffix == ".tex":
        return _latex_sheets.questions(sheets), _latex_sheets.key(sheets)
    if suffix == ".html":
        return _html_sheets.questions(sheets), _html_sheets.key(sheets)
    is_markdown = suffix == ".md"
    return _plain_sheets.questions(sheets, is_markdown), _plain_sheets.key(sheets, is_markdown)


def for_the_terminal(sheets: Sequence[Sheet], solutions: bool) -> str:
    """The questions, with no blanks and no room to work."""
    paragraphs = []
    for sheet in sheets:
        paragraphs.append(f"Solutions: {sheet.source}" if solutions else sheet.heading)
        for k, problem in enumerate(sheet.problems, 1):
            paragraphs.append(f"{sheet.heading_of(k)}\n{problem.question}")
            if solutions:
                paragraphs.append(f"Solution {k}\n{problem.solution}")
    return "\n\n".join(paragraphs)
