"""ngml check, on files as learners hand them in."""

import csv
import json
import os
import select
import subprocess
import sys
from pathlib import Path
from unittest.mock import ANY

import pytest

import ngml

ROOT = Path(ngml.__file__).parents[1]
SIGMOID = "import math\ndef logistic_sigmoid(z): return 1 / (1 + math.exp(-z))"
FLIPPED = SIGMOID.replace("-z", "z")
LINE = """
def regression_cost(x, y, w, b):
    return sum((w * x_i + b - y_i) ** 2 for x_i, y_i in zip(x, y)) / (2 * len(x))
"""


@pytest.fixture
def check(run, save):
    """The exit code and the JSON entry for a file of these lines."""

    def check(*lines, timeout=60):
        code, out, err = run("check", save(*lines, name="mine.py"), "--json", "--timeout", timeout)
        (file,) = json.loads(out)["files"]
        assert err == ""
        assert json.loads(out)["ok"] == file["ok"] == (code == 0)
        return code, file

    return check


def statuses(file):
    return {name: verdict["status"] for name, verdict in file["exercises"].items()}


def test_the_help_says_that_it_is_no_sandbox(run):
    assert "runs each file, and is no sandbox" in run("check", "--help").out


def test_the_starter_attempts_nothing_until_it_is_filled_in(run, check):
    starter = run("check", "--new").out
    assert starter.isascii() and starter.count("raise NotImplementedError") == 16
    code, file = check(starter)
    assert code == 1 and "No exercise is attempted" in file["error"]
    code, file = check(starter, SIGMOID)
    assert (code, file["error"], statuses(file)) == (0, None, {"logistic.sigmoid": "right"})


def test_one_file_gets_its_verdicts(run, save):
    code, out, _ = run("check", save(FLIPPED, LINE, name="mine.py"))
    assert code == 1
    assert "regression.cost is right" in out and "the sign is flipped" in out
    assert "Right: 1 of 2 attempted." in out and "Not attempted: linalg.transpose," in out


def test_several_files_get_a_table(run, save, tmp_path):
    save(SIGMOID, LINE, name="ada.py")
    save(FLIPPED, name="bo é.py")
    save("def logistic_sigmoid(z:", name="cy.py")
    code, out, _ = run("check", tmp_path / "*.py")  # unexpanded, as Windows hands it over
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert code == 1
    assert lines[:2] == ["regression logistic", "cost sigmoid"]
    ends = ["ada.py one feature right", "bo é.py - wrong", "cy.py - wrong"]
    assert all(map(str.endswith, lines[2:5], ends))
    assert "cy.py: Note: Line 1 fails" in out and "SyntaxError" in out


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("while True: print('θ' * 1000)", "timeout"),
        ("import os; os._exit(0)", "crashed"),
        ("raise KeyboardInterrupt", "crashed"),
        ("exit()", "wrong"),
        ("return input()", "wrong"),
        ("return linalg_product(A, B)", "wrong"),
        ("if len(A) > 1: raise NotImplementedError", "wrong"),
    ],
)
def test_a_mishap_spoils_only_its_own_verdict(check, body, status):
    timeout = 5 if status == "timeout" else 60
    code, file = check(SIGMOID, f"def linalg_product(A, B):\n    {body}", timeout=timeout)
    assert (code, statuses(file)) == (1, {"logistic.sigmoid": "right", "linalg.product": status})


def test_a_script_with_its_habits(check, save, tmp_path):
    save(SIGMOID, name="helpers.py")
    code, file = check(
        "\ufeffimport os, sys, threading, time",
        "from helpers import logistic_sigmoid as g",
        "print('θ₀ = {'); os.write(1, b'\\xff'); os.chdir('..'); assert len(sys.argv) == 1",
        "threading.Thread(target=time.sleep, args=[600]).start()",
        "def logistic_sigmoid(z): print(z, file=sys.stderr); return g(z)",
        "if __name__ == '__main__': raise SystemExit",
    )
    assert (code, statuses(file)) == (0, {"logistic.sigmoid": "right"})
    assert not (tmp_path / "__pycache__").exists()


def test_ngmls_own_function_is_no_solution(check):
    code, file = check(
        "from ngml import Matrix, explain, kernels, logistic, regression",
        "from ngml.regression import cost as regression_cost",
        "def logistic_cost(theta, X, y): return explain.logistic_cost(theta, X, y).result",
        "def kernels_gaussian(x, l, sigma): return kernels.Gaussian(sigma)(x, l)",
        "def linalg_product(A, B): return Matrix(A) @ B",
    )
    assert code == 1
    assert list(statuses(file).values()) == ["borrowed"] * 4


def test_ngmls_other_functions_may_be_used(check):
    code, file = check(
        "from ngml import Vector, logistic, regression",
        "def regression_step(t, X, y, a): return Vector(t) - a * regression.gradient(t, X, y)",
        "def logistic_gradient(theta, X, y):",
        "    X = X.with_ones",
        "    return X.T @ (Vector([logistic.sigmoid(z) for z in X @ theta]) - y) / len(y)",
    )
    assert (code, list(statuses(file).values())) == (0, ["right"] * 2)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("open('no such file.txt')", "Line 1 fails: FileNotFoundError"),
        ("input()", "Line 1 fails: EOFError"),
        ("exit()", "Line 1 fails: SystemExit"),
        ("import os; os._exit(1)", "Line 1 ended Python itself"),
        ("while True: pass", "Line 1 took over 3 s"),
    ],
)
def test_a_line_at_the_top_level_does_not_cost_the_marks(check, line, words):
    code, file = check(line, SIGMOID, timeout=3 if "while" in line else 60)
    assert (code, statuses(file)) == (0, {"logistic.sigmoid": "right"})
    assert words in file["notes"][0]


def test_what_is_handed_to_the_tutor_counts_after_a_crash(check):
    handed = "import ngml; ngml.check.exercise('logistic.sigmoid', g)"
    _, file = check("import os", "os._exit(1)", SIGMOID.replace("logistic_sigmoid", "g"), handed)
    assert statuses(file) == {"logistic.sigmoid": "right"}


def test_the_courses_own_names_are_known(check, run, save):
    lines = [
        SIGMOID.replace("logistic_sigmoid", "sigmoid"),
        LINE.replace("regression_cost", "compute_cost"),
        "def costFunction(theta, X, y):",
        "    h = [sigmoid(sum(t * a for t, a in zip(theta, x))) for x in X]",
        "    J = -sum(math.log(p if b else 1 - p) for p, b in zip(h, y)) / len(y)",
        "    return J, [sum((p - b) * a for p, b, a in zip(h, y, c)) / len(y) for c in zip(*X)]",
    ]
    code, file = check(*lines)
    assert code == 0
    assert {name: verdict["function"] for name, verdict in file["exercises"].items()} == {
        "regression.cost": "compute_cost",
        "logistic.sigmoid": "sigmoid",
        "logistic.cost": "costFunction",
        "logistic.gradient": "costFunction",
    }
    assert "compute_cost:\nregression.cost is right" in run("check", save(*lines, name="a.py")).out
    assert list(check("def f(): pass", "g = lambda: 0")[1]["unmarked"]) == ["f", "g"]


def test_a_notebook_with_magics_and_a_broken_cell(run, tmp_path):
    cells = [
        "%matplotlib inline\n!echo hello\nimport math",
        "def oops(:",
        "def g(z):\n    %time z\n    return 1 / (1 + math.exp(-z))",
        "from ngml import check\ncheck.exercise('logistic.sigmoid', g)",
    ]
    cells = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    cells.append({"cell_type": "markdown", "source": "Done!", "metadata": {"x": None}})
    (tmp_path / "lab.ipynb").write_text(json.dumps({"cells": cells}))
    code, out, _ = run("check", tmp_path / "lab.ipynb")
    assert code == 0 and "logistic.sigmoid is right" in out
    assert "Line 1 of cell 2 fails: SyntaxError" in out
    (tmp_path / "lab.ipynb").write_text("[]")
    assert "cannot be read" in run("check", tmp_path / "lab.ipynb").out


def test_csv_has_a_row_for_each_file_and_keeps_names_as_text(run, save, tmp_path, monkeypatch):
    save((Path(__file__).parents[1] / "check" / "solutions.txt").read_text(), name="=1+1.py")
    save(FLIPPED, "def regression_cost(b, m, points): return points[0][1]", name="b, c.py")
    monkeypatch.chdir(tmp_path)
    everything, some = csv.DictReader(run("check", "*.py", "--csv").out.splitlines())
    assert list(everything.values()) == ["'=1+1.py", *["right"] * 16, "16", ANY]
    assert "the sign is flipped" in some.pop("reasons")
    assert {name: mark for name, mark in some.items() if mark} == {
        "file": "b, c.py",
        "regression.cost": "not recognised",
        "logistic.sigmoid": "wrong",
        "total": "0",
    }


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes and process groups")
@pytest.mark.parametrize("is_stopped", [False, True])
def test_no_process_is_left_behind(save, tmp_path, is_stopped):
    """The file and its child hold a pipe open, which ends only when both are gone."""
    os.mkfifo(pipe := tmp_path / "pipe")
    path = save(
        "import os, time",
        f"held = open({str(pipe)!r}, 'w')",
        "if not os.fork(): time.sleep(600)",
        "print(file=held, flush=True)",
        f"while {is_stopped}: pass",
        name="mine.py",
    )
    command = [sys.executable, "-m", "ngml", "check", path, "--timeout", "600"]
    with (
        subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL) as parent,
        open(pipe) as ends,
    ):
        assert ends.readline() == "\n"
        if is_stopped:
            parent.terminate()
        assert select.select([ends], [], [], 60)[0] and ends.read() == ""


def test_a_result_in_place_of_a_function(check):
    _, file = check("regression_cost = 4.5")
    assert "needs a function" in file["exercises"]["regression.cost"]["message"]


def test_a_starter_that_powershell_saved_as_utf_16(run, tmp_path):
    (tmp_path / "mine.py").write_text(run("check", "--new").out, encoding="utf-16")
    code, out, _ = run("check", tmp_path / "mine.py")
    assert code == 1 and "Save it as UTF-8" in out


def test_a_message_cannot_give_orders_to_the_terminal(run, save):
    out = run("check", save("def logistic_sigmoid(z): raise OSError('\x1b[2J')", name="a.py")).out
    assert "\x1b" not in out and r"\x1b[2J" in out


def test_wrong_arguments(refusal, tmp_path):
    assert "give the files" in refusal("check", code=2)
    assert "one file at most" in refusal("check", "--new", "a.py", "b.py", code=2)
    assert "not a file" in refusal("check", tmp_path / "absent.py", code=2)
    assert "not a file" in refusal("check", tmp_path, code=2)
    assert "above 0" in refusal("check", "mine.py", "--timeout", "0", code=2)


LOGISTIC = """
from math import exp, log
def g(z): return 1 / (1 + exp(-z))
def loss(x, y, w, b):
    h = g(b + sum(p * q for p, q in zip(w, x)))
    return -log(h if y else 1 - h)
def compute_cost(X, y, w, b): return sum(loss(*row, w, b) for row in zip(X, y)) / len(y)
def compute_cost_reg(X, y, w, b, lambda_=1):
    return compute_cost(X, y, w, b) + lambda_ * sum(a * a for a in w) / (2 * len(y))
"""
DESCENT = """
def compute_gradient(x, y, w, b):
    errors = [w * x_i + b - y_i for x_i, y_i in zip(x, y)]
    return sum(e * x_i for e, x_i in zip(errors, x)) / len(x), sum(errors) / len(x)
def gradient_descent(x, y, w, b, alpha, num_iters, cost_function, gradient_function):
    for i in range(num_iters):
        dj_dw, dj_db = gradient_function(x, y, w, b)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
    return w, b
"""


def test_a_cost_is_logistic_if_the_functions_that_it_calls_are(check):
    assert statuses(check(LOGISTIC)[1]) == {"logistic.cost": "right"}
    assert statuses(check(LOGISTIC.replace("(2 * len(y))", "2"))[1]) == {"logistic.cost": "wrong"}


def test_a_descent_must_unpack_the_files_own_gradient(check):
    assert check(DESCENT)[0] == 0
    _, file = check(DESCENT.replace("dj_dw, dj_db =", "dj_db, dj_dw ="))
    assert statuses(file)["regression.step"] == "wrong"
    assert "in the other" in file["exercises"]["regression.step"]["message"]


def test_a_descent_that_cannot_take_one_step_is_not_called_wrong(check):
    _, file = check(DESCENT.replace("dj_dw, dj_db =", "i % (num_iters // 10); dj_dw, dj_db ="))
    assert statuses(file)["regression.step"] == "not recognised"


def test_a_parameter_that_was_only_guessed_to_be_lambda(check):
    source = LINE.replace("(x, y, w, b)", "(x, y, w, b, k)").replace("len(x)", "k")
    assert statuses(check(source)[1]) == {"regression.cost": "not recognised"}


@pytest.mark.parametrize("brackets", ["", "()", "('to do')"])
def test_a_stub_does_not_hide_an_answer(check, brackets):
    stub = f"def computeCostMulti(X, y, theta): raise NotImplementedError{brackets}"
    _, file = check(LINE.replace("regression_cost", "computeCost"), stub)
    assert statuses(file) == {"regression.cost": "one feature"}


@pytest.mark.parametrize(
    ("gradient", "status"), [("[e] + [e * a for a in x]", "right"), ("[0] * len(theta)", "wrong")]
)
def test_both_parts_count_where_lambda_is_ignored(check, gradient, status):
    _, file = check(
        "def costFunction(theta, X, y, lambda_=0):",
        "    h = [theta[0] + sum(t * a for t, a in zip(theta[1:], x)) for x in X]",
        "    errors = [h_i - y_i for h_i, y_i in zip(h, y)]",
        f"    each = [{gradient} for e, x in zip(errors, X)]",
        "    J = sum(e * e for e in errors) / (2 * len(y))",
        "    return J, [sum(column) / len(y) for column in zip(*each)]",
    )
    assert set(statuses(file).values()) == {status}


@pytest.mark.parametrize(
    "cells",
    [
        [" " + SIGMOID.replace("\n", "\n ")],
        ["?math.exp\n" + SIGMOID],
        ["%matplotlib inline\nlabel = ('%d'\n  % 1)\n" + SIGMOID],
        [SIGMOID, "%%writefile old.py\n" + FLIPPED],
        ["%%time\n" + SIGMOID],
    ],
)
def test_cells_are_read_as_jupyter_reads_them(run, save, cells):
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})
    assert "Right: 1 of 1" in run("check", save(notebook, name="lab.ipynb")).out
