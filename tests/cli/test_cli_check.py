"""ngml check, on files as learners hand them in."""

import json

import pytest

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
    assert starter.isascii() and starter.count("\ndef ") == 9
    code, file = check(starter)
    assert code == 1 and "No exercise is attempted" in file["error"]
    code, file = check(starter, SIGMOID)
    assert (code, file["error"], statuses(file)) == (0, None, {"logistic.sigmoid": "right"})


def test_one_file_gets_its_verdicts(run, save):
    code, out, _ = run("check", save(FLIPPED, LINE, name="mine.py"))
    assert code == 1
    assert "regression.cost is right" in out and "the sign is flipped" in out
    assert "Right: 1 of 2 attempted. Not attempted: regression_gradient," in out


def test_several_files_get_a_table(run, save, tmp_path):
    save(SIGMOID, LINE, name="ada.py")
    save(FLIPPED, name="bo é.py")
    save("def logistic_sigmoid(z:", name="cy.py")
    code, out, _ = run("check", tmp_path / "*.py")  # unexpanded, as Windows hands it over
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert code == 1
    assert lines[:2] == ["regression logistic", "cost sigmoid"]
    ends = ["ada.py one feature right", "bo é.py - wrong", "cy.py - -"]
    assert all(map(str.endswith, lines[2:5], ends))
    assert "cy.py: The file stops" in out and "SyntaxError" in out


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
        "    return X.T @ (Vector([logistic.sigmoid(z) for z in X @ theta]) - y) / len(y)",
    )
    assert (code, list(statuses(file).values())) == (0, ["right"] * 2)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("open('no such file.txt')", "line 3"),
        ("exit()", "SystemExit"),
        ("while True: pass", "The file took over 5 s"),
    ],
)
def test_a_file_that_does_not_run_to_its_end(check, line, words):
    code, file = check(SIGMOID, line, timeout=5)
    assert (code, file["exercises"]) == (1, {})
    assert words in file["error"]


def test_a_result_in_place_of_a_function(check):
    _, file = check("regression_cost = 4.5")
    assert "must be a function" in file["exercises"]["regression.cost"]["message"]


def test_a_starter_that_powershell_saved_as_utf_16(run, tmp_path):
    (tmp_path / "mine.py").write_text(run("check", "--new").out, encoding="utf-16")
    code, out, _ = run("check", tmp_path / "mine.py")
    assert code == 1 and "Save it as UTF-8." in out


def test_a_message_cannot_give_orders_to_the_terminal(run, save):
    out = run("check", save("def logistic_sigmoid(z): raise OSError('\x1b[2J')", name="a.py")).out
    assert "\x1b" not in out and r"\x1b[2J" in out


def test_wrong_arguments(refusal, tmp_path):
    assert "--new alone" in refusal("check", code=2)
    assert "--new alone" in refusal("check", "--new", "mine.py", code=2)
    assert "not a file" in refusal("check", tmp_path / "absent.py", code=2)
    assert "not a file" in refusal("check", tmp_path, code=2)
    assert "above 0" in refusal("check", "mine.py", "--timeout", "0", code=2)
