"""An answer is read wholly or not at all, and is called right only if it is."""

import random
from fractions import Fraction
from itertools import combinations, permutations
from math import exp

import pytest

from ngml import Matrix, Vector
from ngml.practice import TOPICS, Topic, problem

SEEDS = range(6)
APPENDED = [
    " 1",
    ", 0",
    "x",
    " apples",
    "^2",
    "²",
    "/",
    "/2.5e",
    ")",
    ",",
    " + 1",
    "!",
    " = 3",
    "; no",
]


def written(value, number=str):
    """As a student would write one part."""
    if isinstance(value, Matrix):
        return "[" + "; ".join(" ".join(map(number, row)) for row in value.rows) + "]"
    if isinstance(value, tuple):
        return "{}x{}".format(*value)
    if value is None:
        return "none"
    return value if isinstance(value, str) else number(value)


def as_fields(value):
    """As a form sends one part."""
    if isinstance(value, Matrix):
        return [list(map(str, row)) for row in value.rows]
    return written(value)


def every_form(parts):
    """The arguments of ``check``, by position and by name."""
    texts = {label: written(value) for label, value in parts.items()}
    yield [parts], {}
    yield [], texts
    yield list(parts.values()), {}
    yield [list(texts.values()) if len(texts) > 1 else written(*parts.values())], {}
    yield [{label: as_fields(value) for label, value in parts.items()}], {}
    yield [", ".join(texts.values())], {}
    yield ["\n".join(f"{label}: {text}" for label, text in texts.items())], {}
    yield ["; ".join(f"{label}={text}" for label, text in texts.items()).replace("-", "−")], {}


def statuses(p, parts):
    return {p.check(*in_order, **by_name).status for in_order, by_name in every_form(parts)}


def other_values(blank, value):
    """The part with one number or word changed, and with a sign added."""
    if blank.kind == "choice":
        return [word for word in blank.choices if word != value]
    if blank.kind == "size":
        return [(2, 3)] if value is None else [None, (value[0], value[1] + 1)]
    if blank.kind == "number":
        return [other for other in (value + 1, value - Fraction(1, 50), -value) if other != value]
    changed = [-value, value.T] if value.shape[0] == value.shape[1] else [-value]
    for k in range(len(value.entries)):
        rows = value.tolist()
        i, j = divmod(k, value.shape[1])
        rows[i][j] += 1
        changed.append(Matrix(rows))
    return [other for other in changed if other != value]


@pytest.mark.parametrize("topic", TOPICS)
def test_the_right_answer_passes_in_every_form_and_every_order(topic):
    for p in (problem(topic, seed) for seed in SEEDS):
        assert statuses(p, p.parts) == {"right"}
        assert p.check(p.answer) and p.check(p.answer_text)
        for number in "{:.2f}", "{:.3f}", "{:.8e}":
            texts = [written(a, lambda a, f=number: f.format(float(a))) for a in p.parts.values()]
            assert p.check(", ".join(texts))
    for order in permutations(p.parts.items()):
        assert p.check(", ".join(f"{label} = {written(value)}" for label, value in order))


@pytest.mark.parametrize("topic", TOPICS)
def test_one_changed_part_is_wrong_and_is_named(topic):
    for p in (problem(topic, seed) for seed in SEEDS[:3]):
        for blank in p.blanks:
            for other in other_values(blank, p.parts[blank.label]):
                parts = p.parts | {blank.label: other}
                assert statuses(p, parts) == {"wrong"}
                feedback = p.check(parts)
                assert {fault.label for fault in feedback.faults} == {blank.label}
                assert blank.label in feedback.message


@pytest.mark.parametrize("topic", TOPICS)
def test_nothing_passes_with_parts_swapped_a_sign_in_front_or_anything_appended(topic):
    for p in (problem(topic, seed) for seed in SEEDS):
        parts = p.parts
        for a, b in combinations(parts, 2):
            if written(parts[a]) != written(parts[b]):
                assert "right" not in statuses(p, parts | {a: parts[b], b: parts[a]})
        plain = ", ".join(map(written, parts.values()))
        for text in p.answer_text, plain:
            assert not any(p.check(text + more) for more in APPENDED)
            assert not p.check(f"-({text})") and not p.check(f"not {text}")
        assert not p.check("-" + p.answer_text) and not p.check("2 " + p.answer_text)


@pytest.mark.parametrize("topic", TOPICS)
def test_the_blanks_are_the_same_whatever_the_answer(topic):
    first, *others = (problem(topic, seed) for seed in range(20))
    assert all(p.blanks == first.blanks for p in others)
    assert [blank.label for blank in first.blanks] == list(first.parts)


def test_no_text_raises_an_error():
    generator = random.Random(0)
    pieces = [*"0123-+/.,;:=()[] \n%xe½²θ₀", "none", "yes", "AB", "J", "M", "1e999", "9" * 500]
    for p in (problem(topic, 1) for topic in ("cost", "dimensions", "sums", "mercer", "inverse")):
        for _ in range(400):
            text = "".join(generator.choices(pieces, k=generator.randrange(12)))
            for answer in text, dict.fromkeys(p.parts, text):
                feedback = p.check(answer)
                assert bool(feedback.faults) == (feedback.status != "right")


# At seed 1, normal_equation has θ₀ = 2 and θ₁ = 17/7, and cost has 17/4.
@pytest.mark.parametrize(
    ("topic", "status", "answers"),
    [
        ("normal_equation", "right", ["θ₁ = 17/7, θ₀ = 2", "theta_0=2; theta1 ≈ 2.43", "[2 17/7]"]),
        ("normal_equation", "right", ["θ = (2, 17/7)", "2, 2 3/7", "θ0 = 2 and θ1 = 2,43"]),
        ("normal_equation", "right", [Vector([2, 17 / 7]), (2, "17 / 7"), "[   2]\n[17/7]"]),
        ("normal_equation", "wrong", ["θ₁ = 2, θ₀ = 17/7", "2, 2.4", "2, 243/100"]),
        ("normal_equation", "unreadable", ["2", "2, 17/", "a = 2, b = 17/7", "2, 17/7, 0", ""]),
        ("normal_equation", "unreadable", ["θ₀ = 2, θ₀ = 17/7", "θ₀ = 2", "2,, 17/7", "(2, 17/7"]),
        (
            "cost",
            "right",
            ["4.25e+00", "4,25", "4 1/4", "4¼", "J(θ) = 4.25", "34/8", "-17/-4", [4.25]],
        ),
        ("cost", "wrong", ["4.25E3", "17/4.9", "4 1/2", "J = 17", 4.2, 4]),
        (
            "cost",
            "unreadable",
            ["-(17/4)", "17/4²", "minus 17/4", "seven", "17/0", "4,250", "1/J = 17/4"],
        ),
        ("cost", "unreadable", [None, float("nan"), float("inf"), [4.25, 4.25], "17/4 or 17/2"]),
        ("accuracy", "right", ["70%", "70.0 %", ".7"]),
        ("mercer", "right", ["6, yes", "det = 6, kernel: Yes", [6, True], "6 1"]),
        ("mercer", "unreadable", ["6, maybe", "6, 2", "yes"]),
        (
            "dimensions",
            "right",
            ["none, 2 × 3, none, 9", "(0, 0, 2, 3, 0, 0, 9)", "none 2x3 none 9"],
        ),
        ("landmarks", "right", ["0.61, 0.78, class 0", "f = (0.607, 0.779), class = 0"]),
        ("product", "right", ["5 13; 15 10", "5 13\n15 10", "(5, 13); (15, 10)", "5 13 15 10"]),
        (
            "product",
            "unreadable",
            ["-[5 13; 15 10]", "2[5 13; 15 10]", "[5 13; 15 10]'", "5 13; 15"],
        ),
        (
            "product",
            "unreadable",
            ["[5; 13] [15; 10]", "5 13 15", "[5 13; 15 10]/1", "5 - 13 15 10"],
        ),
    ],
)
def test_answers_as_students_write_them(topic, status, answers):
    p = problem(topic, 1)
    assert [answer for answer in answers if p.check(answer).status != status] == []


def test_parts_by_name_and_by_position():
    p = problem("normal_equation", 1)
    assert p.parts == {"θ₀": 2, "θ₁": Fraction(17, 7)}
    assert p.check(2, "17/7") and p.check(theta1="17/7", theta0=2) and p.check(2, theta1=2.43)
    assert p.check(theta0="17/7", theta1=2).status == "wrong"
    assert "θ₀ and θ₁" in p.check(slope=2).message


def test_an_inverse_as_numpy_prints_it():
    printed = """[[ 0.00000000e+00  1.00000000e+00  2.00000000e+00]
 [ 1.00000000e+00 -8.32667268e-17 -1.00000000e+00]
 [-1.00000000e+00 -1.00000000e+00 -2.00000000e+00]]"""
    p = problem("inverse", 26)
    assert p.check(printed) and p.check(str(p.answer))
    assert not p.check("-" + printed)


@pytest.mark.parametrize(
    ("topic", "answer", "words"),
    [
        ("dimensions", "none, 2x3, none, 4", "entry is wrong"),
        ("landmarks", "exp(-1/2), exp(-1/4), 0", "work it out"),
        ("landmarks", "exp(-1/2) exp(-1/4) 0", "work it out"),
        ("normal_equation", "2, 2.428", "rounding"),
        ("normal_equation", "2, 2.4", "rounding"),
        ("normal_equation", "2, 2.5", "θ₁ is wrong"),
        ("cost", "17/2", "the ½ is left out"),
        ("product", "5 15; 13 10", "transposed"),
        ("product", "5 13; 16 10", "row 2, column 1"),
        ("product", "1 2 3; 4 5 6; 7 8 9", "2 rows"),
    ],
)
def test_the_reason_is_given(topic, answer, words):
    assert words in problem(topic, 1).check(answer).message


def test_a_form_is_told_which_cell_and_nothing_is_marked_until_all_can_be_read():
    p = problem("sums", 1)
    feedback = p.check({"M": [["2", "-1"], ["12", "5"]], "M·v": [["3"], [""]]})
    assert feedback.status == "unreadable"
    assert [(fault.label, fault.cell) for fault in feedback.faults] == [("M·v", (1, 0))]
    feedback = p.check({"M": [["2", "-1"], ["12", "5"]], "M·v": [["3"], ["20,0"]]})
    assert [(fault.label, fault.cell) for fault in feedback.faults] == [("M", (1, 1))]


def with_answer(answer):
    return problem(Topic("own", "Find it.", lambda: answer, lambda _: {}), 0)


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (
            Fraction(7, 6),
            ["14/12", 1.17, "1.167", 7 / 6, "J = 7/6"],
            [1.2, 1.16, 1.168, 1, "117/100"],
        ),
        (Fraction(-3, 2), ["3/-2", "-1 1/2", "−1.5", "- 3/2"], ["3/2", "-3/-2"]),
        (100000 / 3, ["100000/3", "33333.33"], ["33333", "33333.3"]),
        (1.1 * 1.1 * 10000, ["12100", 12100.0], ["12100.01"]),
        (exp(-8), ["0.0003", "3.35e-4"], ["0", "0.0", 0.0, "0.0004"]),
        (0.345, ["0.34", "0.35", "0.345"], ["0.33", "0.36", "0.3"]),
        (10**13 + 1, [10**13 + 1, "10000000000001.0"], [10**13, 1e13]),
        ([4, Fraction(1, 4)], ["4 1/4", "θ = (4, 0.25)"], ["17/4", "1/4 4"]),
        ([-3, 0], ["−3, no"], ["3, no", "-3, yes"]),
        ("overfit", ["Overfit", " 'overfit'. "], ["underfit"]),
        (Matrix([[1, 2, 3], [4, 5, 6]]), ["1 2 3\n4 5 6", "1; 2; 3; 4; 5; 6"], ["[1 2; 3 4; 5 6]"]),
    ],
)
def test_a_teachers_own_numbers(answer, right, wrong):
    p = with_answer(answer)
    assert {p.check(text).status for text in [*right, p.answer_text]} == {"right"}
    assert {p.check(text).status for text in wrong} == {"wrong"}


def test_the_key_passes_for_a_float_of_any_size():
    generator = random.Random(0)
    for power in range(-25, 25):
        for digits in generator.uniform(-10, 10), 1.0, 0.9999999, 1.00000004:
            p = with_answer(digits * 10.0**power)
            assert p.check(p.answer_text) and not p.check(0), p.answer


def test_the_question_states_the_precision():
    assert "2 or more decimal places" in str(problem("cost", 1))
    assert "not round to 0" in str(with_answer(exp(-8)))
