"""A teacher's topic has labelled parts, steps and formulas, as ngml's have."""

import re
import textwrap
from fractions import Fraction
from pathlib import Path

import pytest

from ngml import NgmlError
from ngml.cli import main
from ngml.explain import Explanation
from ngml.practice import Blank, Topic, problem


def asking(question, answer=1, given=None, formulas=True, **settings):
    topic = Topic(
        "own", question, lambda **_: answer, lambda _: given or {}, formulas=formulas, **settings
    )
    return problem(topic, 0)


def first_line(p):
    return str(p).splitlines()[0]


def saved(explanation, path):
    explanation.save(path)
    return path.read_text("utf-8")


def test_the_keys_of_a_dict_label_the_parts():
    answer = {"precision": Fraction(3, 4), "$F_1$": 0.6, "good": True, "v": [1, 2], "fit": "over"}
    mistakes = {"it is $1 - P$": lambda: answer | {"precision": Fraction(1, 4)}}
    p = asking("Find them.", answer, mistakes=mistakes)
    assert p.answer == answer
    assert p.answer_text == "precision = 3/4, F₁ = 0.6, good: yes, v = [1, 2], fit: over"
    assert p.check(p.answer_text) and p.check(answer) and p.check("3/4, .6, yes, (1, 2), over")
    assert p.check(F1=0.6, good="yes", v="1 2", fit="Over", precision="75%")
    feedback = p.check("1/4, .6, yes, (1, 2), over")
    assert "precision is wrong" in feedback.message and "it is 1 - P" in feedback.message
    assert p.blanks[3].shape is None  # It would tell how long the list is.


def test_declared_blanks_give_choices_sizes_none_and_a_precision():
    blanks = [
        Blank("fit", "choice", choices=["too simple", "too flexible"]),
        Blank("X", "size"),
        Blank("inverse", "matrix", (2, 2), may_be_none=True),
        Blank("price", places=0),
    ]
    answer = {"X": (5, 3), "fit": "too simple", "inverse": None, "price": 1234.4}
    p = asking("Find them.", answer, blanks=blanks)
    assert p.check("too simple, 5x3, none, 1234") and p.check(p.answer_text)
    feedback = p.check("too flexible, 3x5, [1 0; 0 1], 1235")
    assert [fault.label for fault in feedback.faults] == ["fit", "X", "inverse", "price"]
    assert p.check("too hard, 5x3, none, 1234").status == "unreadable"


@pytest.mark.parametrize(
    ("answer", "blanks", "words"),
    [
        ({"a": None}, [], "may_be_none"),
        ({"a": float("nan")}, [], "finite"),
        ({"a": 1j}, [], "finite"),
        ({"θ₀": 1, "theta0": 2}, [], "differ"),
        ({}, [], "parts"),
        ({"a": 1}, [Blank("b")], "'b'"),
        ("c", [Blank("a", "choice", choices=["a", "b"])], "'c'"),
        ([1, 2, 3], [Blank("a"), Blank("b")], "2 blanks"),
        ([[1, 2]], [Blank("a", "matrix", (2, 2))], "1×2"),
    ],
)
def test_an_answer_that_does_not_fit_its_blanks_is_refused(answer, blanks, words):
    with pytest.raises(NgmlError, match=words):
        asking("Find it.", answer, blanks=blanks)


@pytest.mark.parametrize(
    ("latex", "text", "mathml"),
    [
        (r"\frac{1}{2} e^2", "(1/2) e²", "<mfrac>"),
        (r"\frac{{1}}{{2}}", "1/2", "<mfrac>"),
        (r"\frac{a+b}{2m}", "(a+b)/(2m)", "<mfrac>"),
        (r"1/\frac23", "1/(2/3)", "<mfrac>"),
        (r"\theta_0 + x^{(i)}_j", "θ₀ + xⱼ⁽ⁱ⁾", "<msubsup>"),
        (r"\sum_{i=1}^m x_i", "Σᵢ₌₁ᵐ xᵢ", "<munderover>"),
        (r"\sqrt{a+b}\le\sqrt2", "√(a+b) ≤ √2", "<msqrt>"),
        (r"e^{-z/2}", "e^(-z/2)", "<msup>"),
        (r"\hat{y} \in \mathbb{R}", "ŷ ∈ ℝ", "ℝ"),
        (r"\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}", "[1, 2; 3, 4]", "<mtable>"),
        ("θ₁·x² ≤ max(0, z)", "θ₁·x² ≤ max(0, z)", "<msub>"),
    ],
)
def test_latex_is_typeset_in_every_format(latex, text, mathml, tmp_path):
    p = asking(f"${latex}$", worked=lambda: f"${latex}$")
    for explanation in p.question, p.solution:
        assert first_line(explanation) == text
        page = saved(explanation, tmp_path / "page.html").partition("<main>")[2]
        assert mathml in page and "\\" not in page
        assert explanation.latex.isascii() and "backslash" not in explanation.latex


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        (r"$\frac{a}{b}$ and $\frac{{a}}{{n} + 1}$", "(-3)/b and (-3)/(12 + 1)"),
        (r"$x^{n} + {a}^2 + {half}x$", "x¹² + (-3)² + (1/2)x"),
        (r"$\hat{a} = {v}$, $\text{class {n}}$", "â = (1, 2), class 12"),
        (
            r"{a}, {v[0]}, {p:.1f}, {b}, {1, 2}, {{a}}, {a: a > 0}",
            "-3, 1, 0.1, {b}, {1, 2}, {a}, {a: a > 0}",
        ),
        (r"\$5, 10% & x_1 \alpha {word}", r"$5, 10% & x_1 \alpha $x$"),
    ],
)
def test_only_a_drawn_name_in_braces_is_replaced(question, expected):
    given = {"a": -3, "n": 12, "half": Fraction(1, 2), "v": [1, 2], "p": 0.125, "word": "$x$"}
    assert first_line(asking(question, given=given)) == expected


def test_a_value_that_is_not_named_is_shown_in_full():
    p = asking("Find it.", given={"W": [list(range(10, 22))] * 2})
    assert all(str(a) in str(p) for a in range(10, 22))
    p = asking("Find it.", given={"X": [[a] for a in range(200, 350)]})
    assert all(str(a) in str(p) for a in range(200, 350))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (r"$\oint x$", r"\oint"),
        (r"$\input{notes}$", r"\input"),
        (r"$\text{\input{notes}}$", r"\input"),
        (r"$\begin{tikzcd} a \end{tikzcd}$", "tikzcd"),
        (r"$\frac{1}$", r"\frac lacks"),
        (r"$x^{2$", "} is missing"),
        (r"$x^2^3$", "twice"),
        (r"$\left( x$", r"\right"),
        (r"$a & b$", "&"),
        ("It costs $5.", "no $"),
    ],
)
def test_what_cannot_be_typeset_is_refused_by_name(text, words):
    with pytest.raises(NgmlError, match=re.escape(words)):
        asking(text)
    with pytest.raises(NgmlError, match=re.escape(words)):
        asking("Find it.", worked=lambda: text)


def test_without_formulas_dollars_are_money_and_latex_is_refused():
    assert first_line(asking("From $5 to $6.", formulas=False)) == "From $5 to $6."
    with pytest.raises(NgmlError, match="formulas=True"):
        asking(r"Find $\alpha$.", formulas=False)


def test_a_teachers_own_explanation_is_kept(tmp_path):
    p = asking("Find it.", Explanation("Halve it: 1/2", r"\text{Halve it: } \frac{1}{2}", 0.5))
    assert p.check("1/2") and "Halve it: 1/2" in str(p.solution)
    assert r"\frac{1}{2}" in saved(p.solution, tmp_path / "s.tex")
    assert "<mfrac>" in saved(p.solution, tmp_path / "s.html")
    assert "Only words" in asking("Find it.", Explanation("Only words", "", 1)).solution.latex


@pytest.fixture
def manuals_course(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "practice.rst").read_text("utf-8")
    code = re.search(r"code-block:: python\n\n((?:(?:   .*)?\n)+)", page)[1]
    (tmp_path / "scores.py").write_text(textwrap.dedent(code), "utf-8")
    return tmp_path / "scores.py"


def test_the_manuals_topic_has_its_blanks_and_its_steps(manuals_course, tmp_path):
    command = ["practice", "--course", str(manuals_course), "--seed", "1", "--save"]
    assert main([*command, str(tmp_path / "s.txt")]) == 0
    sheet, key = ((tmp_path / name).read_text("utf-8") for name in ("s.txt", "s-key.txt"))
    tp, fp, fn = map(int, re.findall(r"(\d+) (?:true|false)", " ".join(sheet.split())))
    assert "precision = ___" in sheet and "recall = ___" in sheet
    assert f"precision = {Fraction(tp, tp + fp)}, recall = {Fraction(tp, tp + fn)}" in key
    assert f"{tp}/({tp} + {fp})" in key


def test_a_course_is_refused_as_it_loads(manuals_course, tmp_path, capsys):
    manuals_course.write_text(manuals_course.read_text("utf-8").replace(r"\ge", r"\gee"), "utf-8")
    assert main(["practice", "--course", str(manuals_course), "--save", f"{tmp_path}/s.tex"]) == 1
    message = capsys.readouterr().err
    assert r"\gee" in message and "'scores'" in message
    assert not (tmp_path / "s.tex").exists()
