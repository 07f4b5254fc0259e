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

# What release 0.3.0 draws at the seeds 0 to 199, and at one that a repeated topic gets.
DRAWN_BY_0_3_0 = {
    "accuracy": "815072ae",
    "cost": "a7eef64f",
    "descent": "3df370cc",
    "learning_rate": "adfb9e39",
    "dimensions": "38fd85b5",
    "sums": "d0cd93bb",
    "product": "8a45384d",
    "commuting": "336442b4",
    "inverse": "4e22daba",
    "scaling": "728cabed",
    "normal_equation": "7850b3c6",
    "logistic": "aae99df4",
    "svm_cost": "1f541f23",
    "margin": "7bea16c0",
    "soft_margin": "f5fd329f",
    "kernels": "d68fed3d",
    "mercer": "86f83e04",
    "landmarks": "ad935b89",
    "svm": "a639f580",
    "choosing": "7a754098",
}


@pytest.mark.parametrize("topic", TOPICS)
def test_200_problems_are_as_released_and_friendly_and_cannot_be_guessed(topic):
    problems = [problem(topic, seed) for seed in range(200)]
    drawn = repr([p.given for p in [*problems, problem(topic, 10**9 + 7)]])
    assert hashlib.sha256(drawn.encode()).hexdigest()[:8] == DRAWN_BY_0_3_0[topic]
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
    """Printed keys stay valid only while this holds."""
    drawn = repr([problem(topic, seed).given for topic in TOPICS for seed in range(5)])
    assert hashlib.sha256(drawn.encode()).hexdigest()[:8] == "9529e351"
    p = problem("inverse")
    assert problem("inverse", p.seed).given == p.given


def set_by_hand(topic, answer, **given):
    return replace(problem(topic, 0), given=given, answer=answer, blanks=())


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
    body = page[page.index("<main>") : page.index("</html>")]
    section = ElementTree.fromstring(body.replace("<wbr>", ""))
    assert "<mfrac>" in body and "<pre" not in body and "<title>Worked solution: all" in page
    assert not re.search("<script|<link|https?:|url[(]", page)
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
