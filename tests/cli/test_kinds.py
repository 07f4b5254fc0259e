"""Which exercise a function answers, and whether it is an attempt at all."""

import json

import pytest

SIGMOID = "from math import exp, log\ndef sigmoid(z): return 1 / (1 + exp(-z))\n"
SCORES = "def scores(X, w, b): return [b + sum(p * q for p, q in zip(w, x)) for x in X]\n"
LINEAR_COST = """
def compute_cost(X, y, w, b):
    return sum((z - y_i) ** 2 for z, y_i in zip(scores(X, w, b), y)) / (2 * len(y))
"""
LOGISTIC_COST = """
def compute_cost(X, y, w, b):
    h = map(sigmoid, scores(X, w, b))
    return -sum(log(p if y_i else 1 - p) for p, y_i in zip(h, y)) / len(y)
"""
LINEAR_GRADIENT = """
def compute_gradient(X, y, w, b):
    errors = [(z - y_i) / len(y) for z, y_i in zip(scores(X, w, b), y)]
    return sum(errors), [sum(e * a for e, a in zip(errors, column)) for column in zip(*X)]
"""
LOGISTIC_GRADIENT = LINEAR_GRADIENT.replace("(z - y_i)", "(sigmoid(z) - y_i)")
ROOTED = LINEAR_COST.replace("(2 * len(y))", "(2 * len(y)) ** 0.5")
ALL_FIVE = ["regression.cost", "regression.gradient"]
ALL_FIVE += ["logistic.sigmoid", "logistic.cost", "logistic.gradient"]


@pytest.fixture
def marked(run, save):
    def marked(*parts, course=None):
        flags = ["--course", save(f"EXERCISES = {course}", name="week.py")] if course else []
        code, out, _ = run("check", save(SCORES, *parts, name="mine.py"), "--json", *flags)
        (file,) = json.loads(out)["files"]
        assert code == (0 if file["ok"] else 1)
        return file

    return marked


def statuses(file):
    return {name: verdict["status"] for name, verdict in file["exercises"].items()}


def renamed(source, name):
    return source.replace(source.split("(")[0].split()[-1], name)


@pytest.mark.parametrize(
    ("cost", "gradient"),
    [
        ("compute_cost", "compute_gradient"),
        ("compute_cost", "compute_gradient_logistic"),
        ("regularized_cost", "gradient"),
    ],
)
def test_a_gradient_without_its_sigmoid_is_no_linear_one(marked, cost, gradient):
    file = marked(SIGMOID, renamed(LOGISTIC_COST, cost), renamed(LINEAR_GRADIENT, gradient))
    assert "regression.gradient" not in file["exercises"]
    assert "the sigmoid is left out" in file["exercises"]["logistic.gradient"]["message"]


def test_with_no_cost_to_show_the_kind_the_tutor_says_that_it_cannot_tell(marked):
    verdict = marked(SIGMOID, LINEAR_GRADIENT)["exercises"]["regression.gradient"]
    assert verdict["status"] == "not recognised"
    assert marked(SIGMOID, LINEAR_GRADIENT, verdict["message"].rpartition("add: ")[2])["ok"]
    assert statuses(marked(LINEAR_GRADIENT)) == {"regression.gradient": "right"}


@pytest.mark.parametrize(
    "parts",
    [
        [LINEAR_COST, LINEAR_GRADIENT, SIGMOID, LOGISTIC_COST, LOGISTIC_GRADIENT],
        [
            SIGMOID,
            renamed(LINEAR_COST, "computeCostMulti"),
            renamed(LOGISTIC_COST, "costFunctionReg"),
            LINEAR_GRADIENT,
            renamed(LOGISTIC_GRADIENT, "gradient"),
        ],
    ],
    ids=["under the same names", "with the costs first"],
)
def test_a_file_with_both_labs_gets_all_its_marks(marked, parts):
    assert statuses(marked(*parts)) == dict.fromkeys(ALL_FIVE, "right")


def test_a_function_that_was_defined_again_earns_nothing(marked):
    file = marked(LINEAR_COST, ROOTED)
    assert statuses(file) == {"regression.cost": "wrong"}


def test_a_cost_of_neither_kind_is_told_what_each_would_give(marked):
    (verdict,) = marked(ROOTED)["exercises"].values()
    assert verdict["status"] == "wrong" and verdict["message"].count("but the answer is") == 2


def test_a_course_of_one_kind_settles_it(marked):
    file = marked(ROOTED, course=["regression.cost"])
    assert statuses(file) == {"regression.cost": "wrong"} and "logistic" not in str(
        file["exercises"]
    )
    file = marked(LINEAR_GRADIENT, course=["logistic.gradient"])
    assert "the sigmoid is left out" in file["exercises"]["logistic.gradient"]["message"]
    later = renamed(LOGISTIC_COST, "costFunction")
    file = marked(LINEAR_COST, SIGMOID, later, course=["regression.cost"])
    assert statuses(file) == {"regression.cost": "right"} and file["ok"]
    assert "no exercise that is set" in file["remarks"]["costFunction"]


@pytest.mark.parametrize(
    "source",
    [
        "def regression_step(theta, X, y, alpha):\n  new = theta[0] - alpha\n  return theta",
        "def computeCost(X, y, theta):\n  J = 0\n  total = sum(y)\n  return J",
        "def regression_cost(theta, X, y):\n  J = sum(y) / 2\n  raise NotImplementedError",
        "def regression_cost(theta, X, y):\n  return 1.75",
        "def computeCost(X, y, theta):\n  print(sum(y) / 2)",
        "def normalEqn(X, y):\n  return [0, (1\n",
        "def normalEqn(X, y, lam=undefined):\n  return sum(y)",
    ],
)
def test_a_changed_stub_or_any_calculation_is_an_attempt(marked, source):
    file = marked(source, SIGMOID)
    assert sorted(statuses(file).values()) == ["right", "wrong"] and not file["ok"]


def test_the_courses_templates_are_named_but_are_no_attempt(marked, run):
    file = marked(
        "def computeCost(X, y, theta):\n  m = y.size\n  J = 0\n  return J",
        "def gradientDescent(X, y, theta, alpha, num_iters):",
        "  theta, history = theta.copy(), []",
        "  for i in range(num_iters): history.append(computeCost(X, y, theta))",
        "  return theta, history",
        "def compute_gradient(X, y, w, b):",
        "  dj_dw = np.zeros(w.shape)",
        "  for j in range(X.shape[1]): dj_dw[j] += None",
        "  return 0.0, dj_dw",
        SIGMOID,
    )
    assert (file["ok"], statuses(file)) == (True, {"logistic.sigmoid": "right"})
    assert "computeCost, gradientDescent, compute_gradient" in " ".join(
        run("check", file["file"]).out.split()
    )


def test_a_line_is_offered_only_if_the_function_then_passes(marked, tmp_path):
    parts = [
        SIGMOID,
        renamed(LOGISTIC_COST, "regularized_cost"),
        renamed(ROOTED, "my_loss"),
        "def plotData(X, y): open('plot.svg', 'w'); return 1",
        "def gradient(theta): return [2 * theta[0]]",
    ]
    file = marked(*parts)
    assert file["ok"] and not (tmp_path / "plot.svg").exists()
    lines = dict.fromkeys(["scores", "my_loss", "plotData", "gradient"], "")
    assert file["unmarked"] == lines | {"regularized_cost": "logistic_cost = regularized_cost"}
    assert (
        statuses(marked(*parts, file["unmarked"]["regularized_cost"]))["logistic.cost"] == "right"
    )


def test_a_function_that_the_file_never_defines_is_still_named(marked):
    file = marked("if __name__ == '__main__':", "  def computeCost(X, y, theta): return sum(y)")
    assert "top level" in file["remarks"]["computeCost"]


def test_a_right_stub_replaces_a_wrong_function_that_was_handed_over(marked):
    handed = (
        "import ngml\ndef g(z): return z / 2\nprint(ngml.check.exercise('logistic.sigmoid', g).ok)"
    )
    file = marked(handed, SIGMOID.replace("sigmoid", "logistic_sigmoid"))
    assert (file["ok"], file["notes"]) == (True, []) and "wrong" in file["remarks"]["g"]


def test_a_function_whose_name_is_given_to_its_result_is_still_marked(marked):
    file = marked(renamed(LINEAR_COST, "cost"), "cost = cost([[1]], [1], [1], 1)")
    assert statuses(file) == {"regression.cost": "right"}


def test_a_name_that_was_reused_is_the_reason_given(marked):
    file = marked(renamed(LINEAR_COST, "regression_cost"), "sum = 7")
    message = file["exercises"]["regression.cost"]["message"]
    assert "The name sum is reused" in message and "plain list of rows" not in message


@pytest.mark.parametrize(
    "broken",
    [
        "def normalEqn(X, y):\n    return sum((y\n",
        'def normalEqn(X, y):\n    """Never closed\n    return y\n',
        "def normalEqn(X, y)\n    return y\n",
        "@staticmethod\ndef normalEqn(X, y):\n    a = 1\n  return y\n",
    ],
)
def test_a_syntax_error_costs_only_its_own_function(marked, broken):
    above = "if False:\n    pass\nelse:\n    text = '''\ndef compute_cost(:\n'''"
    file = marked(above, LINEAR_COST, broken, LINEAR_GRADIENT)
    assert statuses(file) == {
        "regression.cost": "right",
        "regression.gradient": "right",
        "regression.normal_equation": "wrong",
    }
    assert len(file["notes"]) == 1


@pytest.mark.parametrize(
    "line", ["!pip install numpy \\\n    pandas", "%prun -s time -l 5 print(1)", "%prun", "%%prun"]
)
def test_jupyters_commands_cost_their_cell_nothing(run, save, line):
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": f"{line}\n{SIGMOID}"}]})
    (file,) = json.loads(run("check", save(notebook, name="a.ipynb"), "--json").out)["files"]
    assert (file["ok"], file["notes"]) == (True, [])
