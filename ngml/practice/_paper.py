"""What a sheet has in every format."""

from collections.abc import Sequence
from dataclasses import dataclass

from ngml import __version__
from ngml._typeset.board import Board, Explanation
from ngml.practice._blanks import UNLABELLED, Blank
from ngml.practice._key import part_texts, sign_after
from ngml.practice._problem import Problem


@dataclass(frozen=True)
class Sheet:
    """One student's problems."""

    title: str
    number: int
    seed: int
    problems: Sequence[Problem]

    @property
    def heading(self) -> str:
        return f"{self.title}, sheet {self.number}"

    @property
    def source(self) -> str:
        """The heading in the key, which says how to draw the sheet again."""
        return f"{self.heading} (ngml {__version__}, seed {self.seed})"

    def heading_of(self, k: int) -> str:
        return f"Sheet {self.number}, problem {k}"

    @property
    def answers(self) -> Explanation:
        """A numbered line for each problem."""
        board = Board()
        for k, problem in enumerate(self.problems, 1):
            board.results(f"{k}.", part_texts(problem.blanks, problem.parts))
        return board.finish(None)


def caption(blank: Blank) -> str:
    """What stands before a blank."""
    return "Answer:" if blank.label == UNLABELLED else blank.label + sign_after(blank)


def room_to_work(problem: Problem) -> int:
    """In millimetres. A longer solution gets more."""
    return min(max(3 * len(str(problem.solution).splitlines()), 35), 90)
