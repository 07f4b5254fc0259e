"""``ngml practice``: problems for the terminal, or sheets for a class with their key."""

import random
import sys
from argparse import Namespace
from pathlib import Path

from ngml import __version__, plot, practice
from ngml._typeset.board import Board, Explanation, save_pages
from ngml.aliases import Row
from ngml.check.course import listed
from ngml.cli._arguments import UsageError
from ngml.cli._console import progress, say, write
from ngml.cli._files import must_be_new
from ngml.linalg import Vector

AXES = r"""\setlength{\unitlength}{7mm}\begin{picture}(8,7.5)(-1.5,-1)\put(0,0){\vector(1,0){6}}
\put(0,0){\vector(0,1){6}}\put(6.1,-.1){$x_1$}\put(-.2,6.1){$x_2$}\put(4.9,-.6){$5$}\put(-.6,4.9){$5$}
\put(7,3){$\bullet$ class 1, $\circ$ class 0}"""


def sheets(args: Namespace) -> None:
    topics = listed(args.course, "TOPICS", practice.BUILT_IN)
    names, sheet = args.topics or [*topics], Path(args.save or "-")
    if unknown := [name for name in names if name not in topics]:
        raise UsageError(f"There is no topic {unknown[0]!r}, only {', '.join(topics)}.")
    paths = [] if args.save is None else [sheet, sheet.parent / f"{sheet.stem}-key{sheet.suffix}"]
    must_be_new(*paths)
    first = random.randrange(10**6) if args.seed is None else args.seed
    questions, solutions, answers = [], [], Board()
    answers.heading(f"Answers: {args.title} (yes is 1, and no is 0)")
    with progress("Drawing problems"):
        for k, seed in enumerate(range(first, first + args.students), 1):
            seeds = [seed + 10**9 * names[:i].count(name) for i, name in enumerate(names)]
            problems = list(map(practice.problem, map(topics.__getitem__, names), seeds))
            questions.append(_page(f"{args.title}, sheet {k}. Name:", k, problems))
            source = f"{args.title}, sheet {k} (ngml {__version__}, seed {seed})"
            solutions.append(
                _page(f"Solutions: {source}", k, problems, sheet.suffix.lower() or "text")
            )
            answers.heading(source)
            answers.table(
                {"problem": range(1, len(names) + 1), "answer": [p.answer_text for p in problems]},
                len(names),
            )
    for path, pages in zip(paths, [questions, [answers.finish(None), *solutions]]):
        save_pages(path, pages)
        say(f"Wrote {path}.")
    if not paths:
        say("\n".join(map(str, solutions if args.solutions else questions)).strip())
    if not (paths or args.solutions):
        write(f"To see them worked, add --seed {first} --solutions", sys.stderr)


def _page(title: str, sheet: int, problems: Row, worked_as: str = "") -> Explanation:
    """One student's problems; with their solutions, if the format of those is given."""
    page = _heading(title)
    for k, problem in enumerate(problems, 1):
        page += _heading(f"Sheet {sheet}, problem {k}") + problem.question
        if worked_as:
            page += _heading(f"Solution {k}") + problem.solution
        if worked_as in (".tex", ".html") and problem.mistakes is practice.BUILT_IN["svm"].mistakes:
            draw = _picture if worked_as == ".tex" else lambda *given: plot.boundary(*given).svg
            page += Explanation(
                "", "", None, (([], draw(problem.answer, *problem.given.values())),)
            )
    return page


def _heading(words: str) -> Explanation:
    (board := Board()).heading(words)
    return board.finish(None)


def _picture(theta: Vector, X: Row, y: Row) -> str:
    """An SVM's sketch in LaTeX: class 1 as dots and 0 as rings; the boundary and its margins."""
    parts = [rf"\put({a},{b}){{\circle{'*' * y_i}{{0.25}}}}" for (a, b), y_i in zip(X, y)]
    normal = theta[1:] / theta[1:].dot(theta[1:])
    along = Vector([-normal[1], normal[0]]) / normal.norm()
    for z in -1, 0, 1:
        line = [(z - theta[0]) * normal + along * (i / 10) for i in range(-90, 91)]
        inside = [point for point in line if -0.5 <= min(point) <= max(point) <= 5.5]
        ends = inside[0], (inside[0] + inside[-1]) / 2, inside[-1]
        parts.append(
            r"\qbezier" + "[40]" * abs(z) + "".join("({:.2f},{:.2f})".format(*at) for at in ends)
        )
    return AXES + "".join(parts) + r"\end{picture}"
