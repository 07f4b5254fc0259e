"""Problems are friendly, varied and repeatable, and their sheets hold no answers."""

import hashlib
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from ngml import Matrix, NgmlError, __version__, explain, practice, symbols
from ngml._typeset.board import numbers_in
from ngml.cli import main
from ngml.kernels import Gaussian, Polynomial
from ngml.practice import TOPICS, problem


@pytest.mark.parametrize("topic", TOPICS)
def test_200_problems_are_friendly_and_cannot_be_guessed(topic):
    problems = [problem(topic, seed) for seed in range(200)]
    assert len({str(p.question) for p in problems}) >= 150
    answers = [tuple(numbers_in(p.answer)) for p in problems]
    assert max(Counter(answers).values()) <= 50
    assert all(len(set(part)) > 1 for part in zip(*answers))
    assert (
        len({len(numbers_in(list(p.given.values()))) for p in problems}) == 1
        or topic == "dimensions"
    )
    for p, answer in zip(problems, answers):
        given = [a for name, a in p.given.items() if name not in ("kernel", "alpha")]
        assert all(type(a) is int for a in numbers_in(given))
        if topic != "choosing":  # Its numbers are the sizes of tables, and need no arithmetic.
            assert max(map(abs, numbers_in(given))) <= 30
        if topic not in ("kernels", "landmarks"):  # These two ask for a calculator.
            most = 256 if topic == "learning_rate" else 20  # J squares what two steps give.
            assert all(a.denominator <= most and abs(a) < 200 for a in answer)
        assert p.check(p.answer) and p.check(p.answer_text)
        assert p.check([round(float(a), 2) for a in answer])
        assert not p.check([a + Fraction(1, 100) for a in answer])


@pytest.mark.parametrize("topic", TOPICS)
def test_every_topic_names_a_classic_mistake(topic):
    messages = ""
    for p in (problem(topic, seed) for seed in range(5)):
        for mistake in p.mistakes.values():
            with suppress(ArithmeticError, ValueError, IndexError):
                messages += p.check(mistake(**p.given)).message
    assert "It is what comes out if" in messages


def test_a_seed_gives_the_same_problem_on_every_python():
    """The digest only pins the draws. It may change with the version, as a sheet says."""
    drawn = repr([problem(topic, seed).given for topic in TOPICS for seed in range(5)])
    assert hashlib.sha256(drawn.encode()).hexdigest()[:8] == "9529e351"
    p = problem("inverse")
    assert problem("inverse", p.seed).given == p.given


def set_by_hand(topic, answer, **given):
    return replace(problem(topic, 0), given=given, answer=answer)


def test_an_answer_may_be_a_fraction_or_a_decimal_of_two_places_or_more():
    p = set_by_hand("cost", Fraction(7, 6), theta=[0, 0], X=[[0], [1], [2]], y=[1, 1, 1])
    assert all(map(p.check, ["7/6", "14/12", 1.17, "1.167", 7 / 6, [Fraction(7, 6)]]))
    assert not any(map(p.check, [1.2, 1.16, 1.168, 1, "117/100", [1.17, 1.17]]))
    for bad in "seven", None, float("nan"):
        assert "has 1 number" in p.check(bad).message


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (
            Fraction(17, 4),
            ["J = 17/4", "J(θ) = 4.25", "4 1/4", "17 / 4"],
            ["4 1/2", "J = 17", "17/4²", "minus 17/4"],
        ),
        ([1, 2], ["θ = (1, 2)", "θ₀ = 1, θ₁ = 2", "theta0=1; theta1=2", "[1 2]"], ["(2, 1)", "12"]),
        ([4, Fraction(1, 4)], ["4 1/4"], ["17/4"]),
        ([-3, 0], ["−3, no", "det = -3: No"], ["3, no", "-3, yes", "no"]),
        ([0.3679, 0.6065, 0], ["0.37 0.61 class 0", "f = (1, 0.368, 0.607), class 0"], ["class 0"]),
        ([2, 3, 0, 0], ["2x3, none", "2 × 3; 0 0"], ["3x2, none"]),
    ],
)
def test_an_answer_as_students_type_it(answer, right, wrong):
    p = replace(set_by_hand("cost", answer), mistakes={})
    assert [text for text in right + wrong if p.check(text)] == right


def test_a_classic_mistake_is_named():
    table = {"theta": [2, 2], "X": [[0], [1], [2], [3]], "y": [4, 7, 7, 8]}
    assert "the ½ is left out" in set_by_hand("cost", Fraction(7, 4), **table).check(3.5).message
    inverse = set_by_hand("inverse", Matrix([[3, -1], [-5, 2]]), A=[[2, 1], [5, 3]])
    assert "transposed" in inverse.check("[3 -5; -1 2]").message
    assert "each entry is inverted" in inverse.check("[1/2 1; 1/5 1/3]").message
    assert "row 2, column 1" in inverse.check("[3 -1; 5 2]").message


@pytest.mark.parametrize("arguments", [("svms", 1), ("svm", -1), ("svm", 1.5)])
def test_a_bad_topic_or_seed(arguments):
    with pytest.raises(NgmlError, match=r"(topic|seed) must be"):
        practice.problem(*arguments)


def test_the_command_prints_solutions_only_on_request(capsys):
    p = problem("svm", 7)
    assert main(["practice", "svm", "svm", "--seed", "7"]) == 0
    sheet = capsys.readouterr().out
    assert "seed" not in sheet and "KKT" not in sheet
    assert sheet.count(str(p.question)) == 1 and sheet.count("hard-margin") == 2
    main(["practice", "svm", "--seed", "7", "--solutions"])
    assert str(p.solution) in capsys.readouterr().out
    assert main(["practice", "svms"]) == 2


@pytest.mark.parametrize("suffix", [".tex", ".html", ".txt"])
def test_sheets_for_a_class_hold_no_answers_and_replace_no_file(tmp_path, suffix, capsys):
    command = ["practice", "--seed", "5", "--students", "3", "--save", f"{tmp_path}/s{suffix}"]
    assert main(command) == 0
    sheets, key = ((tmp_path / f"{name}{suffix}").read_text("utf-8") for name in ("s", "s-key"))
    assert "seed" not in sheets and set(re.findall(r"sheet (\d+)", sheets)) == set("123")
    assert set(re.findall(rf"{__version__}, seed (\d+)", key)) == set("567")
    assert key.rindex("Answers") < key.index("Solution")
    for words in "Solution", "KKT", "Add up", "so the class is", "row operations":
        assert words in key and words not in sheets
    assert main(command) == 2 and "exists already" in capsys.readouterr().err


def test_no_question_has_a_line_of_its_solution():
    for p in (problem(topic, seed) for topic in TOPICS for seed in range(10)):
        assert str(p.solution).splitlines()[-1].strip() not in str(p.question)


def test_html_is_well_formed_and_keeps_text_as_text(tmp_path):
    texts = explain.landmark_prediction([0, 1], "<b>&{", ["a}</p>"], lambda x, l: 1)
    everything = sum((problem(topic, 0).solution for topic in TOPICS), start=texts)
    everything.save(tmp_path / "all.html")
    page = (tmp_path / "all.html").read_text("utf-8")
    section = ElementTree.fromstring(page[page.index("<section>") : page.index("</html>")])
    shown = "".join(section.itertext())
    assert "'<b>&{'" in shown and "'a}</p>'" in shown and "\\" not in shown
    assert everything.result == problem(TOPICS[-1], 0).solution.result


def test_the_polynomial_kernel_takes_symbols_and_the_gaussian_says_why_not():
    x, l = symbols("x l")
    assert repr(Polynomial(2)(x, l)) == "l**2*x**2 + 2*l*x + 1"
    assert "x^{2}" in Matrix([x * x])._repr_latex_()
    assert "x ^{2}" in explain.product([[x]], [[x]]).latex
    with pytest.raises(NgmlError, match="not a number"):
        Gaussian()(x, l)


def test_an_answer_may_be_typed_as_the_solution_writes_it():
    p = practice.problem("normal_equation", 0)
    a, b = map(str, p.answer)
    assert p.check(f"({a}, {b})") and p.check([a, b]) and p.check(f"{a}, {b}".replace("/", " / "))
    p = practice.problem("accuracy", 0)
    assert p.check(f"{float(p.answer):.1%}") and not p.check("1%")


def test_the_right_numbers_in_the_wrong_shape():
    p = replace(set_by_hand("product", Matrix([[1, 2, 3], [4, 5, 6]])), mistakes={})
    for answer in [[1, 2], [3, 4], [5, 6]], "[1 2; 3 4; 5 6]", "(1, 2), (3, 4), (5, 6)":
        verdict = p.check(answer)
        assert not verdict and "2 rows" in verdict.message
    for answer in [[1, 2, 3], [4, 5, 6]], "1 2 3\n4 5 6", "1 2 3 4 5 6", "1; 2; 3; 4; 5; 6":
        assert p.check(answer)
