"""What ngml check makes of whole files, and a teacher's own course."""

import csv
import json
import re
from pathlib import Path

import pytest

LINEAR = """
def computeCost(X, y, theta, m):
    return sum((sum(t * a for t, a in zip(theta, x)) - b) ** 2 for x, b in zip(X, y)) / (2 * m)
"""
LOGISTIC = """
from math import e, log as ln
def costFunction(theta, X, y):
    h = [1 / (1 + e ** -sum(t * a for t, a in zip(theta, x))) for x in X]
    return -sum(ln(p if b else 1 - p) for p, b in zip(h, y)) / len(y)
"""
TEMPLATE = "def computeCostMulti(X, y, theta):\n    J = 0\n    return J\n"
DESCENT = """
def gradientDescent(X, y, theta, alpha, iters):
    for _ in range(iters):
        errors = [1 / (1 + e ** -sum(t * a for t, a in zip(theta, x))) - b for x, b in zip(X, y)]
        slopes = [sum(r * a for r, a in zip(errors, column)) / len(y) for column in zip(*X)]
        theta = [t - alpha * slope for t, slope in zip(theta, slopes)]
    return theta
"""


@pytest.fixture
def marked(run, tmp_path):
    def marked(text, name="mine.py", *flags):
        (tmp_path / name).write_text(text, "utf-8")
        return json.loads(run("check", tmp_path / name, "--json", *flags).out)["files"][0]

    return marked


def statuses(file):
    return {name: (v["status"], v["function"]) for name, v in file["exercises"].items()}


def test_a_cost_is_of_the_kind_for_which_it_is_right(marked):
    file = marked(LINEAR + LOGISTIC + TEMPLATE)
    assert statuses(file) == {
        "regression.cost": ("right", "computeCost"),
        "logistic.cost": ("right", "costFunction"),
    }
    assert file["unmarked"] == {}


def test_a_wrong_logistic_cost_does_not_count_against_the_linear_one(marked):
    file = marked(LINEAR + LOGISTIC.replace("-sum(ln", "sum(ln"))
    assert [status for status, _ in statuses(file).values()] == ["right", "wrong"]


def test_each_function_is_marked_or_listed_with_the_line_that_marks_it(marked):
    text = LOGISTIC + DESCENT + "class Unit:\n    def sigmoid(self, z): return 1 / (1 + e**-z)\n"
    file = marked(text)
    assert list(statuses(file)) == ["logistic.cost"]
    assert list(file["unmarked"]) == ["gradientDescent", "Unit().sigmoid"]
    file = marked(text + file["unmarked"]["Unit().sigmoid"])
    assert file["exercises"]["logistic.sigmoid"]["ok"]
    assert list(file["unmarked"]) == ["gradientDescent"]


def test_an_untouched_starter_attempts_nothing_and_lists_nothing(run, marked):
    file = marked(run("check", "--new").out)
    assert (file["exercises"], file["unmarked"], file["notes"]) == ({}, {}, [])


def test_a_function_that_wants_a_data_frame_is_not_called_wrong(marked):
    file = marked("def computeCost(X, y, theta):\n    return X.iloc[0]")
    assert file["exercises"]["regression.cost"]["status"] == "not recognised"


def test_cells_run_as_in_jupyter_from_the_notebooks_folder(marked, tmp_path):
    (tmp_path / "data.csv").write_text("1")
    cells = [
        ">>> one = int(open('data.csv').read())\n>>> if one:\n...     two = 2",
        "%time three = one + two",
        "if one:\n\t%matplotlib inline\n\tfour = 4",
        "a, b = !ls\nfive = %time three + two",
        "display(five)\nfrom math import exp",
        "def sigmoid(z): return one / (five - four + exp(-z))",
    ]
    notebook = {"cells": [{"cell_type": "code", "source": cell} for cell in cells]}
    file = marked(json.dumps(notebook), "mine.ipynb")
    assert (file["ok"], file["notes"]) == (True, [])


def test_each_zero_has_its_reason(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"a.py": "def f(:", "＝b.py": LINEAR.replace("2 * m", "m"), "c.py": LINEAR}
    for name, text in files.items():
        Path(name).write_text(text, "utf-8")
    a, b, c = csv.DictReader(run("check", *files, "--csv").out.splitlines())
    assert (a["total"], b["total"], c["total"]) == ("0", "0", "1")
    assert "SyntaxError" in a["reasons"] and "½ is left out" in b["reasons"]
    assert "Not attempted: linalg.transpose" in c["reasons"]
    assert b["file"] == "'＝b.py"


def test_the_starter_is_written_and_replaces_nothing(run, tmp_path):
    path = tmp_path / "mine.py"
    assert run("check", "--new", path).code == 0
    assert path.read_text("ascii") == run("check", "--new").out
    path.write_text("mine")
    assert (run("check", "--new", path).code, path.read_text()) == (2, "mine")


def test_a_course_has_its_own_starter_and_marks(run, marked, course):
    starter = run("check", "--new", "--course", course()).out
    assert re.findall(r"(?m)^def (\w+\(.*\)):", starter)[:-1] == [
        "regression_cost(theta, X, y)",
        "mean_error(theta, X, y)",
    ]
    assert "|h - y|" in starter and "map(abs" not in starter and "errors" not in starter
    head, _, _ = starter.rpartition("raise NotImplementedError")
    right = "return sum(abs(theta[0] + theta[1] * x[0] - b) for x, b in zip(X, y)) / len(y)\n"
    assert statuses(marked(head + right, "a.py", "--course", course())) == {
        "mean_error": ("right", "mean_error")
    }
    file = marked(head + right.replace("abs", ""), "b.py", "--course", course())
    assert "keep their signs" in file["exercises"]["mean_error"]["message"]
    header = run("check", file["file"], "--csv", "--course", course()).out.splitlines()[0]
    assert header == "file,regression.cost,mean_error,total,reasons"


@pytest.mark.parametrize("command", [["check", "--new"], ["practice"]])
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("def draw(random):", "def draw(random:", "SyntaxError"),
        ("if len(set(x)) < 3:", "if True:", "draw gave None"),
        (', "y": y', "", "'y'"),
        ("return sum(map(abs,", "return total(map(abs,", "line"),
        ("return sum(errors(", "return total(errors(", "NameError"),
        ('cost"', 'costs"', "costs"),
        ("S = [", "S_ = [", "needs a list"),
    ],
)
def test_a_fault_in_the_course_is_named(refusal, course, command, old, new, words):
    message = refusal(*command, "--course", course(old, new))
    assert "week2.py" in message and words in message


def test_a_function_that_was_superseded_is_listed_with_its_verdict(marked):
    file = marked(LINEAR.replace("2 * m", "m") + LINEAR.replace("computeCost", "computeCostMulti"))
    assert statuses(file) == {"regression.cost": ("right", "computeCostMulti")}
    assert "(wrong)" in file["remarks"]["computeCost"]


def test_zero_is_an_attempt_at_a_teachers_exercise(run, course, save):
    path = save("def mean_error(theta, X, y): return 0", name="mine.py")
    assert "mean_error is not right" in run("check", "--course", course(), path).out


def test_a_fault_in_a_worked_solution_is_the_courses(run, course):
    path = course('Exercise("mean_error",', 'Exercise("mean_error", worked=lambda: 0,')
    assert "TypeError" in run("check", "--course", path, "--new").err
