"""Every kind of working compiles, and stays on its pages. Needs pdflatex on PATH."""

import random
import re
import subprocess
from fractions import Fraction

import pytest

from ngml import Matrix, Vector, explain, kernels, practice, symbols
from ngml._typeset import signs
from ngml.cli import main

X, Y, CLASSES = [0, 1, 2, 3], [4, 7, 7, 8], [0, 1, 0, 1]
GREEK = symbols(" ".join("αβγδεζηθικλμνξοπρστυφχψωςΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ") + " θ1 λ_max ϕ ϵ")
generator = random.Random(0)
THETA, *WIDE = [[generator.gauss(0, 1e-7) for _ in range(20)] for _ in range(31)]
LABELS, HARD = (
    [i % 2 for i in range(30)],
    [[Fraction(1, 97 + i * j + i) for j in range(4)] for i in range(4)],
)
TEXT = r"50% of $x_1 & {y} \end ~^<>| é č ß « 中文 🙂 α"
WORKINGS = {
    "product": lambda: [
        explain.product([[1, 2], [3, 4]], [[5, 6], [7, -8]]),
        explain.product(WIDE, Matrix(WIDE).T),
        *(explain.product([GREEK[i : i + 5]], GREEK[i : i + 5]) for i in range(0, len(GREEK), 5)),
        explain.product([[sum(GREEK[:9])]], [sum(GREEK[9:14])]),
        explain.product([[10**5000]], [[Fraction(-1, 3)]]),
    ],
    "inverse": lambda: [explain.inverse(A) for A in (HARD, WIDE[:20], [[1, 2], [2, 4]])],
    "cost": lambda: [explain.cost([2, 2], X, Y), explain.cost([1, *THETA], WIDE, LABELS, lam=1)],
    "descent": lambda: [
        explain.descent([2, 2], X, Y, alpha=0.1, steps=3),
        explain.descent([1, *THETA], WIDE, LABELS, alpha=0.1, steps=9, lam=2),
    ],
    "normal_equation": lambda: [
        explain.normal_equation(X, Y),
        explain.normal_equation([x[:5] for x in WIDE], LABELS, lam=1),
    ],
    "logistic_cost": lambda: [explain.logistic_cost([1, *THETA], WIDE, LABELS, lam=1)],
    "logistic_gradient": lambda: [explain.logistic_gradient([1, *THETA], WIDE, LABELS, lam=1)],
    "svm_cost": lambda: [explain.svm_cost([1, *THETA], WIDE, LABELS, C=2)],
    "margin": lambda: [explain.margin([1, *THETA], WIDE, LABELS)],
    "landmark_prediction": lambda: [
        explain.landmark_prediction([1, *LABELS], THETA, WIDE, kernels.Gaussian(1e-6)),
        explain.landmark_prediction([0, 1, 1], TEXT[:22], [TEXT[22:], TEXT], kernels.String(1)),
    ],
    "smo": lambda: [explain.smo(X, CLASSES, steps=6), explain.smo(WIDE, LABELS)],
    "scaling": lambda: [explain.scaling(WIDE), explain.scaling([5, 5])],
    "support_vectors": lambda: [
        explain.support_vectors(WIDE, LABELS, C=1),
        explain.support_vectors(X, CLASSES, kernel=kernels.Polynomial(3)),
    ],
}


def compiled(file):
    """The number of pages."""
    command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", file.name]
    run = subprocess.run(command, cwd=file.parent, capture_output=True, timeout=120)
    log = run.stdout.decode(errors="replace")
    assert run.returncode == 0, log
    assert not re.search(
        "Overfull|Missing character", file.with_suffix(".log").read_text("latin-1")
    )
    return int(re.search(r"\((\d+) pages?", log)[1])


def test_every_kind_is_here():
    others = {"Explanation", "Trace", "TraceStep", "trace", "debug"}
    assert set(WORKINGS) == set(explain.__all__) - others


@pytest.mark.parametrize("kind", WORKINGS)
def test_a_saved_document(kind, tmp_path):
    for k, working in enumerate(WORKINGS[kind]()):
        working.save(tmp_path / f"{k}.tex")
        assert 1 <= compiled(tmp_path / f"{k}.tex") <= 4
        working.save(tmp_path / f"{k}.html")  # Its MathML is made from the same LaTeX.
        assert "<math" in (tmp_path / f"{k}.html").read_text("utf-8")


def in_a_handout(tmp_path, body):
    """With just the two packages that the docs name."""
    head = r"\documentclass[12pt]{article}\usepackage{amsmath,graphicx}\begin{document}"
    (tmp_path / "handout.tex").write_text(rf"{head}{body}\end{{document}}", "utf-8")
    return compiled(tmp_path / "handout.tex")


def test_long_working_breaks_across_pages(tmp_path):
    working = explain.descent([2, 2], X, Y, alpha=0.1, steps=3).latex_paragraphs
    assert in_a_handout(tmp_path, f"First:\n{working}\nAgain:\n{working}\n") >= 3


def test_a_matrix_of_any_width_and_any_letter(tmp_path):
    matrices = [Matrix.ones(2, n) for n in (10, 11, 20, 21)]
    matrices += [Vector(GREEK[i : i + 10]) for i in range(0, len(GREEK), 10)]
    assert in_a_handout(tmp_path, "\n".join(A._repr_latex_() for A in matrices)) >= 1


def test_sheets_for_a_class_and_their_key(tmp_path):
    command = ["practice", "inverse", "svm", "--seed", "1", "--students", "3", "--save"]
    assert main([*command, str(tmp_path / "two.tex")]) == 0
    assert compiled(tmp_path / "two.tex") == 6
    assert main(["practice", "--seed", "1", "--save", str(tmp_path / "all.tex")]) == 0
    assert compiled(tmp_path / "all.tex") < compiled(tmp_path / "all-key.tex")


def test_a_sheet_of_one_page_has_a_leaf_to_itself(tmp_path):
    command = ["practice", "cost", "--students", "3", "--title", TEXT, "--save"]
    assert main([*command, str(tmp_path / "one.tex")]) == 0
    assert compiled(tmp_path / "one.tex") == 5


def test_every_command_that_a_teacher_may_write(tmp_path):
    known = [*signs.LETTERS, *signs.SIGNS, *signs.COMMANDS, *signs.FUNCTIONS, *signs.SPACES]
    formulas = [f"a {symbol} b_{{{symbol} }}" for symbol in known if symbol not in "#$%&_{}\\"]
    formulas += [f"{command}{{X}}^2" for command in [*signs.ACCENTS, *signs.FONTS]]
    formulas += [
        rf"\begin{{{name}}} 1 & 2 \\ [3] & 4 \end{{{name}}}"
        for name in signs.TABLES
        if name != "array"
    ]
    formulas += [
        r"x^\sqrt2 + \frac\alpha2 + \sqrt[3]{x}",
        r"\left\| x \right\|^2 \bigl( f''^2 \bigr)",
    ]
    words = "".join([*signs.COMMANDS, *signs.SUBSCRIPTS, *signs.SUPERSCRIPTS]).replace("$", "")
    question = " ".join([*(f"${formula}$" for formula in formulas), *words])
    topic = practice.Topic("all", question, lambda: {r"$\bar x$": 1}, lambda _: {}, formulas=True)
    (topic.problem(0).question + topic.problem(0).solution).save(tmp_path / "all.tex")
    assert compiled(tmp_path / "all.tex") <= 3
