"""pdb opens on the formula, and stays in the lesson and the caller's code."""

import io
import re
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import ngml
from ngml import Matrix, NgmlError, ShapeError, regression
from ngml.explain import debug, trace
from ngml.linalg.elimination import gauss_jordan

X, Y = [0, 1, 2, 3], [4, 7, 7, 8]


@pytest.fixture
def session(monkeypatch, capsys, tmp_path):
    """Types the commands, and gives the result, each stop as (file, function), and the output."""
    monkeypatch.setenv("HOME", str(tmp_path))  # no .pdbrc

    def run(commands, *call):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(commands) + "\n"))
        result = debug(*call)
        printed = capsys.readouterr().out
        stops = re.findall(r"^(?:\(Pdb\) )?> (.+)\(\d+\)(\S+?)\(\)", printed, re.MULTILINE)
        return result, [(Path(file).name, function) for file, function in stops], printed

    return run


def test_three_presses_of_next_reach_the_errors(session):
    commands = ["next"] * 2 + ["until", "p errors", "continue"]
    result, stops, printed = session(commands, regression.cost, [2, 2], X, Y)
    assert stops == [("regression.py", "cost")] * 4
    assert "[-2, -3, -1, 0]" in printed
    assert result == Fraction(7, 4)


def test_step_goes_through_a_whole_fit_without_meeting_the_machinery(session):
    def mine():
        return ngml.LinearRegression(scale=True).fit(X, Y).theta_

    result, stops, _ = session(["step"] * 200 + ["continue"], mine)
    assert result.is_close([4.7, 1.2])
    assert {file for file, _ in stops} == {
        "test_debug.py",
        "base.py",
        "linear_regression.py",
        "normal_equation.py",
        "regression.py",
        "features.py",
    }
    assert ("normal_equation.py", "normal_equation") in stops


@pytest.mark.parametrize("command", ["next", "return", "until"])
def test_leaving_a_function_that_the_machinery_called_stops_in_the_lesson(session, command):
    kernel = ngml.kernels.Gaussian()
    commands = [
        "import ngml",
        "tbreak ngml.kernels.Gaussian.similarities",
        "continue",
        "return",
        command,
        "quit",
    ]
    _, stops, _ = session(commands, kernel, 1, 2)
    assert [function for _, function in stops[-2:]] == ["similarities", "__call__"]


def test_matrices_and_generators_can_be_asked_for(session):
    _, stops, _ = session(["step"] * 200, Matrix([[1, 2], [3, 4]]).inverse)
    assert {file for file, _ in stops} == {"matrix.py", "elimination.py"}
    result, stops, _ = session(["continue"], gauss_jordan, [[2, 4]], 1)
    assert stops == [("elimination.py", "gauss_jordan")]
    assert [operation.factor for operation in result] == [2]


def test_a_breakpoint_stops_even_in_the_machinery(session):
    commands = ["tbreak checks.problem", "continue", "step", "quit"]
    result, stops, _ = session(commands, regression.cost, [2, 2], X, Y)
    assert [file for file, _ in stops] == ["regression.py", "formulas.py", "regression.py"]
    assert result is None


def test_errors_pass_and_the_earlier_tracer_is_put_back(session):
    def tracer(*_):
        return None

    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        with pytest.raises(ShapeError):
            session(["continue"], regression.cost, [2], X, Y)
        assert sys.gettrace() is tracer
    finally:
        sys.settrace(before)
    with pytest.raises(NgmlError, match=r"function.* int"):
        debug(7)


def own_descent(*_):
    def J(theta):
        return regression.cost(theta, X, Y)

    return ngml.gradient_descent(J, lambda t: regression.gradient(t, X, Y), [4.7, 1.2], alpha=0.1)


@pytest.mark.parametrize(
    "fit",
    [
        ngml.LinearSVM().fit,
        ngml.KernelSVM(kernel=lambda x, l: x.dot(l)).fit,
        ngml.LandmarkSVM(landmarks=[1, 5]).fit,
        ngml.LinearRegression(scale=True).fit,
        ngml.LogisticRegression(lam=9).fit,
        own_descent,
    ],
    ids=["linear", "kernel", "landmarks", "normal", "newton", "gradient_descent"],
)
def test_step_stops_only_in_the_functions_that_a_trace_shows(session, fit):
    examples = [1, 2, 4, 5], [0, 0, 1, 1]
    _, stops, _ = session(["step"] * 3000, fit, *examples)
    traced = {(Path(step.file).name, step.function) for step in trace(fit, *examples).steps}
    assert set(stops) == traced


@pytest.mark.parametrize("model", [ngml.LinearSVM(), ngml.LinearRegression()], ids=repr)
def test_the_costs_that_the_checks_ask_for_are_not_stepped_through(session, model):
    _, _, printed = session(["step"] * 3000, model.fit, [1, 2, 4, 5], [0, 0, 1, 1])
    assert len(re.findall(r"-> def cost\(", printed)) == 1  # for cost_


def test_the_stopping_rule_does_not_show_the_callers_own_cost():
    run = trace(own_descent)
    calls = [step for step in run.steps if (step.function, step.event) == ("J", "return")]
    assert len(calls) == len(run.result.history)


def test_after_a_breakpoint_in_a_helper_of_a_fit_next_stays_in_it(session):
    commands = ["import ngml", "tbreak ngml.regression.hypothesis", "continue", "next", "quit"]
    _, stops, _ = session(commands, ngml.LinearRegression().fit, X, Y)
    assert stops[-2:] == [("regression.py", "hypothesis")] * 2
