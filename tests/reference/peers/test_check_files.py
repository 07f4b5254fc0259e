"""ngml check on whole files: right ones, and ones that are broken on purpose."""

import json
import random
import re
import subprocess
import sys

import pytest

from ngml.check import runner

HEAD = "import numpy as np\ndef sigmoid(z): return 1 / (1 + np.exp(-z))\n"
LOSS = "np.mean(-y * np.log(sigmoid(z)) - (1 - y) * np.log(1 - sigmoid(z)))"
SQUARES = "np.mean((z - y) ** 2) / 2"
# Each style's cost, gradient and step: the def's first line, its work, its result and its input.
STARTER = [
    ("{kind}_cost(theta, X, y)", "z = theta[0] + X @ theta[1:]; J = {cost}", "J", "theta[0]"),
    (
        "{kind}_gradient(theta, X, y)",
        "z = theta[0] + X @ theta[1:]; e = {h} - y; g = np.r_[e.sum(), X.T @ e] / len(y)",
        "g",
        "theta",
    ),
    (
        "regression_step(theta, X, y, alpha)",
        "z = theta[0] + X @ theta[1:]; e = {h} - y; "
        "new = theta - alpha * np.r_[e.sum(), X.T @ e] / len(y)",
        "new",
        "theta",
    ),
]
OCTAVE = [
    ("costFunction(theta, X, y)", "z = X @ theta; J = {cost}", "J", "theta[0]"),
    ("gradient(theta, X, y)", "z = X @ theta; g = X.T @ ({h} - y) / y.size", "g", "theta"),
    (
        "gradientDescent(X, y, theta, alpha, num_iters)",
        "new = theta.copy()\n    for i in range(num_iters):\n"
        "        z = X @ new; new -= alpha * X.T @ ({h} - y) / y.size",
        "new, []",
        "theta, []",
    ),
]
LABS = [
    ("compute_cost(X, y, w, b)", "z = X @ w + b; J = {cost}", "J", "b"),
    (
        "compute_gradient(X, y, w, b)",
        "z = X @ w + b; e = {h} - y",
        "e.mean(), X.T @ e / len(y)",
        "b, w",
    ),
    (
        "gradient_descent(X, y, w_in, b_in, alpha, num_iters)",
        "w, b = w_in, b_in\n    for i in range(num_iters):\n"
        "        z = X @ w + b; e = {h} - y; "
        "w = w - alpha * X.T @ e / len(y); b = b - alpha * e.mean()",
        "w, b",
        "w_in, b_in",
    ),
]
FORMULAS = {
    "regression": {"cost": SQUARES, "h": "z"},
    "logistic": {"cost": LOSS, "h": "sigmoid(z)"},
}
OTHER = {"regression": "logistic", "logistic": "regression"}


def written(function, kind, fault=None):
    first, work, result, given = function
    work = work.format(**FORMULAS[OTHER[kind] if fault == "other kind" else kind])
    if fault == "zero":
        result = ", ".join(part if part == "[]" else f"0 * ({part})" for part in result.split(", "))
    elif fault == "input":
        result = given
    return f"def {first.format(kind=kind)}:\n    {work}\n    return {result}\n"


@pytest.fixture
def marked(tmp_path):
    def marked(source):
        (tmp_path / "mine.py").write_text(source)
        return runner.check_file(str(tmp_path / "mine.py"), 60, None)

    return marked


def by_function(file):
    return {verdict["function"]: verdict["status"] for verdict in file["exercises"].values()}


@pytest.mark.parametrize("kind", FORMULAS)
@pytest.mark.parametrize("style", [STARTER, OCTAVE, LABS], ids=["starter", "octave", "labs"])
def test_no_broken_function_is_right_and_none_is_missing(marked, style, kind):
    functions = style if kind == "regression" else style[:2]
    names = [function[0].format(kind=kind).partition("(")[0] for function in functions]
    right = by_function(marked(HEAD + "".join(written(f, kind) for f in functions)))
    assert right == dict.fromkeys(["sigmoid", *names], "right")
    dice = random.Random(names[0] + kind)
    for fault in "zero", "input", "other kind":
        # Under an open name, a cost of the other kind is a right answer to the other exercise.
        first = 1 if fault == "other kind" and style is not STARTER else 0
        broken = dice.sample(range(first, len(names)), dice.randint(1, len(names) - first))
        parts = [written(f, kind, fault if k in broken else None) for k, f in enumerate(functions)]
        file = marked(HEAD + "".join(parts))
        assert not file["ok"]
        for k in broken:
            assert by_function(file).get(names[k]) == "wrong", (fault, json.dumps(file))


@pytest.mark.parametrize(
    "source",
    [
        "def regression_cost(theta, X, y):\n    m = X.shape[0] + X.ndim - 2\n"
        "    import numpy as np\n"
        "    return np.sum((theta[0] + X.dot(theta[1:]) - y) ** 2) / (2 * m)",
        "import numpy as np, math\n@np.vectorize\ndef sigmoid(z): return 1 / (1 + math.exp(-z))",
        "import numpy as np, math\nsigmoid = np.vectorize(lambda z: 1 / (1 + math.exp(-z)))",
    ],
)
def test_numpys_habits_cost_no_mark(marked, source):
    assert list(by_function(marked(source)).values()) == ["right"]


@pytest.mark.parametrize(
    "first", ["regression_gradient(theta, X, y, lam)", "gradientReg(theta, X, y, lam)"]
)
def test_the_failing_input_fails_on_arrays_too(marked, first):
    source = f"""import numpy as np
def {first}:
    A = np.c_[np.ones(len(y)), X]
    return (A.T @ (A @ theta - y) + lam * theta[1:]) / len(y)
"""
    message = marked(source)["exercises"]["regression.gradient"]["message"]
    assert "ShapeError" not in message and "NumPy arrays" in message
    given = ", ".join(f"np.array({a})" for a in re.findall(r"(?m)^ +\w+ = (.*)", message)[:4])
    with pytest.raises(ValueError, match="broadcast"):
        exec(f"{source}\n{first.partition('(')[0]}({given})", {})


def test_a_starter_that_is_solved_with_arrays_passes_its_doctests(tmp_path):
    starter = runner.homework(None).starter()
    head, _, tail = starter.partition("def regression_cost")
    body = "return np.mean((theta[0] + X @ theta[1:] - y) ** 2) / 2"
    solved = "def regression_cost" + tail.replace("raise NotImplementedError", body, 1)
    (tmp_path / "mine.py").write_text(f"{head}import numpy as np\n{solved}")
    command = [sys.executable, "-m", "doctest", tmp_path / "mine.py"]
    out = subprocess.run(command, capture_output=True, text=True).stdout
    assert "mine.regression_step" in out and "mine.regression_cost" not in out
