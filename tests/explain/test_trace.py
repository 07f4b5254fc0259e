"""A trace's lines and values are the real ones, and the same on every Python."""

import html
import json
import linecache
import operator
import os
import re
import statistics
import subprocess
import sys
from collections import deque
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import count
from pathlib import Path

import pytest

import ngml
from ngml import Matrix, NgmlError, ShapeError, Vector, kernels, regression, selection, svm
from ngml.explain import trace
from ngml.linalg.elimination import gauss_jordan

ROOT = Path(ngml.__file__).parent
READING_ORDER = re.findall(r"^``(\S+\.py)``", ngml.__doc__, re.MULTILINE)
X, Y, CLASSES = [0, 1, 2, 3], [4, 7, 7, 8], [0, 1, 0, 1]


def story(run):
    """Each line that ran, and each event with its value."""
    return [s.source if s.event == "line" else (s.event, s.value) for s in run.steps]


def functions(run):
    return list(dict.fromkeys(step.function for step in run.steps))


def test_the_errors_of_the_notes_guess_appear_within_three_steps():
    run = trace(regression.cost, [2, 2], X, Y)
    first, _, third, fourth = [step for step in run.steps if step.depth == 0][:4]
    assert first.variables == {"theta": [2, 2], "X": X, "y": Y, "lam": 0}
    assert third.source.startswith("errors = ")
    assert "errors" not in third.variables
    assert fourth.variables["errors"] == [-2, -3, -1, 0]
    each_h = [s.value for s in run.steps if (s.function, s.event) == ("hypothesis", "return")]
    assert each_h == [2, 4, 6, 8]
    assert (run.steps[-1].event, run.steps[-1].value) == ("return", Fraction(7, 4))
    assert (run.result, run.error, run.cut) == (Fraction(7, 4), None, False)
    lines = Path(regression.__file__).read_text("utf-8").splitlines()
    for step in run.steps:
        assert step.file == regression.__file__
        assert step.source == lines[step.line - 1].strip()


@pytest.mark.parametrize(
    "model",
    [
        ngml.LinearRegression(scale=True),
        ngml.LinearRegression("descent"),
        ngml.LogisticRegression(lam=1),
        ngml.LinearSVM(),
        ngml.LandmarkSVM(),
        ngml.KernelSVM(),
    ],
    ids=lambda model: type(model).__name__,
)
def test_a_fit_shows_only_the_lesson_and_learns_the_same(model):
    untraced = model.fit(X, CLASSES).cost_
    run = trace(model.fit, X, CLASSES)
    assert run.result.cost_ == untraced
    files = {Path(step.file).relative_to(ROOT).as_posix() for step in run.steps}
    assert files <= {file for file in READING_ORDER if not file.startswith("linalg")}
    assert not [name for name in functions(run) if re.match("_[^_]|__init__", name)]
    assert sum(step.source.startswith("with ") for step in run.steps if step.depth == 0) == 1


@pytest.mark.parametrize("file", [file for file in READING_ORDER if "linalg" not in file])
def test_every_file_of_the_lesson_shows(file):
    names = {"__name__": "ngml." + file.removesuffix(".py").replace("/", ".")}
    exec(compile("def formula(): return 1", ROOT / file, "exec"), names)
    assert functions(trace(lambda: names["formula"]())) == ["<lambda>", "formula"]


def test_what_a_model_learns_shows_as_it_is_learned():
    steps = trace(ngml.LinearRegression().fit, X, Y).steps
    assert "self.theta_" not in steps[0].variables
    assert steps[-1].variables["self.theta_"].is_close([4.7, 1.2])


def test_matrix_arithmetic_is_one_step_unless_it_is_asked_for():
    A, v = Matrix([[1, 2], [3, 4]]), Vector([5, 6])
    assert functions(trace(lambda: A.inverse() @ v)) == ["<lambda>"]
    product = trace(operator.matmul, A, v)
    totals = [step.variables.get("total") for step in product.steps if step.function == "dot"]
    assert totals.index(5) < totals.index(17) < totals.index(15) < totals.index(39)
    assert "gauss_jordan" in functions(trace(A.inverse))
    a, b = ngml.symbols("a b")
    assert "__mul__" not in functions(trace(operator.matmul, A, Vector([a, b])))


def test_any_kind_of_callable_can_be_asked_for():
    assert functions(trace(kernels.Gaussian(5), [0, 0], [3, 4])) == ["__call__", "similarities"]
    assert trace(partial(svm.cost, C=100), [-3, 1], [1, 3], [0, 1]).result == Fraction(201, 2)
    assert functions(trace(selection.accuracy, [0, 1], [1, 1])) == ["accuracy"]
    assert "mean" in functions(trace(statistics.mean, [1, 2]))
    assert trace(dict, function=1).result == {"function": 1}
    assert str(trace(len, "abc")).endswith("of your own code ran.\nThe call returned 3")
    with pytest.raises(NgmlError, match=r"function.*Fraction"):
        trace(regression.cost([2, 2], X, Y))


def test_libraries_and_generated_methods_do_not_show_but_callbacks_do():
    @dataclass
    class Point:
        x: Fraction

    def mine():
        point = Point(statistics.mean([Fraction(1, 2)]) + 1)
        assert point.x == pytest.approx(1.5)
        return re.sub("a", lambda match: "b", "a")

    run = trace(mine)
    assert {(step.function, step.depth) for step in run.steps} == {("mine", 0), ("<lambda>", 1)}


def test_a_statement_is_one_step_however_python_reports_it():
    def statements(file):
        squares = [a * a for a in range(3)]
        total = sum(
            max(a, 1)  # The lines of this statement run in turns.
            for a in squares
        )
        with open(file) as opened:
            return total, opened.closed

    assert story(trace(statements, __file__)) == [
        "squares = [a * a for a in range(3)]",
        "total = sum(\n    max(a, 1)  # The lines of this statement run in turns.\n"
        "    for a in squares\n)",
        "with open(file) as opened:",
        "return total, opened.closed",
        ("return", (6, False)),
    ]


def test_a_generator_is_run_and_keeps_its_rows_as_they_were():
    run = trace(gauss_jordan, [[2, 4, 10], [1, 3, 7]], 2)
    assert [step.variables["rows"] for step in run.steps if step.event == "yield"] == [
        [[1, 2, 5], [1, 3, 7]],
        [[1, 2, 5], [0, 1, 2]],
        [[1, 2, 5], [0, 1, 2]],
        [[1, 0, 1], [0, 1, 2]],
    ]
    assert [operation.kind for operation in run.result] == ["divide", "subtract"] * 2
    assert str(run).count("gauss_jordan(") == 1


def naturals():
    for n in count():  # noqa: UP028
        yield n


def test_an_endless_generator_ends():
    run = trace(naturals)
    assert run.cut
    assert run.result == list(range(1000))


def test_a_generator_that_is_dropped_or_outlives_its_trace_adds_nothing():
    dropped = trace(lambda: next(naturals()))
    assert [step.event for step in dropped.steps] == ["line", "line", "line", "yield", "return"]
    generator = naturals()
    first = trace(next, generator)
    second = trace(next, generator)
    assert len(first.steps) == 3
    assert story(second)[-1] == ("yield", 1)


def test_later_changes_do_not_reach_earlier_steps():
    class Box:
        pass

    def change(box):
        nested = {"rows": [[1]], "seen": {1}}
        box.content = 1
        nested["rows"][0].append(2)
        nested["seen"].add(2)
        box.content = 2

    steps = trace(change, Box()).steps
    assert steps[0].variables["box"] == "<Box>"
    assert steps[2].variables == {"box": "Box(content=1)", "nested": {"rows": [[1]], "seen": {1}}}
    assert steps[-1].variables == {
        "box": "Box(content=2)",
        "nested": {"rows": [[1, 2]], "seen": {1, 2}},
    }


def test_huge_and_awkward_values_stay_brief():
    loop = []
    loop += [loop, loop]
    values = [[0.5] * 10] * 10**5, "a" * 10**6, 7**10**4, Matrix.zeros(300, 300), loop, -1e999
    run = trace(lambda table, text, number, A, loop, infinite: None, *values)
    assert run.steps[0].variables["table"] == [[0.5] * 10] * 100 + [...]
    assert len(str(run)) < 2000
    assert len(run._repr_html_()) < 25_000
    assert ["A", "300×300 Matrix"] in [
        [part[0], part[1]["kind"]] for part in data(run)["parts"] if isinstance(part[1], dict)
    ]


def add_up(n):
    total = 0
    for k in range(n):
        total += k
    return total


def test_a_long_loop_is_folded_and_the_trace_goes_on_after_it():
    run = trace(add_up, 10_000)
    assert (run.cut, run.result) == (True, 49_995_000)
    assert [s.variables["k"] for s in run.steps if s.source == "total += k"] == [0, 1, 2, 3, 4]
    assert [(s.source, s.folded) for s in run.steps if s.folded] == [
        ("return total", "9,995 turns of the loop")
    ]
    assert "(left out: 9,995 turns of the loop)\n      → total = 49995000" in str(run)
    assert not trace(add_up, 5).cut


def test_further_calls_from_one_line_are_folded_with_all_that_they_call():
    def twice(n):
        return 2 * add_up(n)

    def many():
        values = [twice(n) for n in range(9)]
        return twice(len(values))

    run = trace(many)
    starts = [s.variables["n"] for s in run.steps if s.source == "total = 0"]
    assert starts == [0, 1, 2, 3, 4]
    assert story(run).count("return 2 * add_up(n)") == 6
    assert next(s.folded for s in run.steps if s.folded) == "4 calls of twice"


def test_an_error_or_a_return_in_a_folded_turn_shows():
    def search(divisor):
        for k in range(100):
            if 1 / (k - divisor) > 0:
                return k

    assert story(trace(search, 49.5))[-1] == ("return", 50)
    last = trace(search, 50).steps[-1]
    assert (last.event, last.variables["k"], last.source[:6]) == ("raise", 50, "if 1 /")


def test_after_a_thousand_steps_only_the_ends_are_recorded():
    def nested():
        for a in range(5):
            for b in range(5):
                for c in range(5):
                    for d in range(5):
                        total = a + b + c + d
        return total

    run = trace(nested)
    assert 1000 <= len(run.steps) <= 1002
    assert story(run)[-1] == ("return", 16)
    assert "first 1,000 steps" in data(run)["notes"][0]


def test_an_endless_loop_shows_its_first_steps(monkeypatch):
    def endless():
        k = 0
        while k >= 0:
            k += 1

    monkeypatch.setattr("ngml.explain._recorder.MAX_TURNS", 1000)
    run = trace(endless)
    assert run.steps[-1].variables == {"k": 5}
    assert "loop was stopped after 1,000 turns" in str(run)


@pytest.mark.parametrize(
    "model, examples, update",
    [
        (ngml.LinearRegression("descent"), (X, Y), "theta = theta - alpha(k) * gradient(theta)"),
        (ngml.KernelSVM(), ngml.data.moons(30), "w[i] += amount"),
        (ngml.LinearSVM(), ngml.data.blobs(30), "w[i] += amount"),
    ],
)
def test_a_whole_fit_reaches_its_update_within_45_steps_and_ends_in_fit(model, examples, update):
    run = trace(model.fit, *examples)
    assert update in story(run)[:46]
    assert story(run).count(update) == 2
    assert (run.steps[-1].function, run.steps[-1].event) == ("fit", "return")


def test_the_steps_before_an_error_are_kept():
    def wrong():
        theta = [2]
        return regression.cost(theta, X, Y)

    run = trace(wrong)
    assert isinstance(run.error, ShapeError)
    assert run.result is None
    assert [(step.function, step.event) for step in run.steps] == [
        ("wrong", "line"),
        ("wrong", "line"),
        ("cost", "line"),
        ("cost", "raise"),
        ("wrong", "raise"),
    ]
    assert run.steps[-1].variables == {"theta": [2], "X": X, "Y": Y}
    assert str(run).endswith(f"The call raised ShapeError: {run.error}")


def test_an_error_that_is_caught_and_one_that_never_ends():
    def careful():
        try:
            return 1 / 0
        except ZeroDivisionError:
            return None

    def endless():
        endless()

    assert story(trace(careful))[2:] == [
        ("raise", "ZeroDivisionError: division by zero"),
        "except ZeroDivisionError:",
        "return None",
        ("return", None),
    ]
    assert isinstance(trace(endless).error, RecursionError)


def test_the_earlier_tracer_is_put_back():
    def interrupt():
        raise KeyboardInterrupt

    def tracer(*_):
        return None

    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        for call in (lambda: 1, lambda: 1 / 0, naturals, lambda: trace(svm.cost1, 0)):
            trace(call)
            assert sys.gettrace() is tracer
        with pytest.raises(KeyboardInterrupt):
            trace(interrupt)
        assert sys.gettrace() is tracer
    finally:
        sys.settrace(before)


def test_code_that_linecache_knows_as_in_a_notebook(monkeypatch):
    code = "from ngml import svm\nz = 0\nfor k in range(2): z -= 1\npaid = svm.cost1(z)\n"
    monkeypatch.setitem(linecache.cache, "<cell>", (0, None, code.splitlines(True), "<cell>"))
    run = trace(exec, compile(code, "<cell>", "exec"), {"unused": 1})
    assert functions(run) == ["<module>", "cost1"]
    assert run.steps[0].source == "from ngml import svm"
    assert {step.variables.get("z") for step in run.steps if step.line == 3} == {0, -1, -2}
    assert run.steps[-1].variables == {"z": -2, "k": 1, "paid": 3}


def test_code_typed_at_the_prompt():
    typed = (
        "from ngml import explain\ndef f(a):\n    b = a + 1\n    return b\n\nexplain.trace(f, 1)\n"
    )
    command = [
        sys.executable,
        "-X",
        "utf8",
        "-I",
        "-i",
        "-c",
        f"import sys; sys.path[:0] = [{str(ROOT.parent)!r}]",
    ]
    printed = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8").stdout
    lines = ("b = a + 1", "return b") if sys.version_info >= (3, 13) else ("line 2", "line 3")
    assert printed == "f(a=1)\n    {}\n      → b = 2\n    {}\n      → returns 2\n".format(*lines)


def test_a_folder_of_the_callers_is_not_taken_for_a_library():
    names = {"__name__": "mine"}
    exec(compile("def f(): return 1", "/my-packages/mine.py", "exec"), names)
    assert functions(trace(lambda: names["f"]())) == ["<lambda>", "f"]


def test_a_file_that_was_spoiled_after_it_ran(tmp_path):
    file, names = tmp_path / "mine.py", {}
    exec(compile("def f():\n    a = 1\n    return a", file, "exec"), names)
    file.write_text("def f(:")
    assert story(trace(names["f"])) == ["line 2", "line 3", ("return", 1)]


def data(run):
    return json.loads(html.unescape(re.search("data-trace='([^']*)'", run._repr_html_())[1]))


def test_the_saved_file_is_whole_and_names_no_path(tmp_path):
    run = trace(ngml.LinearRegression("descent").fit, X, Y)
    run.save(tmp_path / "fit.html")
    page = (tmp_path / "fit.html").read_text("utf-8")
    assert page.startswith("<!doctype html>")
    assert len(data(run)["steps"]) == len(run.steps)
    assert len(page) < 150_000
    assert str(ROOT) not in page
    assert not re.search(r"https?:|\bsrc=|\bhref=", page)


def test_a_trace_runs_none_of_the_callers_methods():
    calls = []

    class Nosy:
        __slots__ = ("content", "unset")

        def __getattr__(self, name):
            calls.append(name)
            raise KeyError(name)

        def __repr__(self):
            calls.append("repr")
            return "Nosy"

        def take(self):
            self.content = 5
            inside = [self], deque([self]), partial(print, self), self.take, {1: self}
            try:
                raise RudeError(inside)
            except RudeError:
                return self.content

    class RudeError(Exception):
        def __str__(self):
            raise ValueError("no message")

    run = trace(Nosy().take)
    assert (run.result, run.error) == (5, None)
    assert "self.content = 5" in str(run)
    assert "deque([Nosy(content=5)])" in str(run)
    assert calls == []


def test_a_trace_holds_few_large_values():
    def grow():
        for i in range(4):
            for j in range(4):
                v = Vector([4 * i + j] * 100_000)
        return v

    run = trace(grow)
    held = [step.variables["v"] for step in run.steps if "v" in step.variables]
    assert len({id(v) for v in held if isinstance(v, Vector)}) == 5  # 500,000 entries
    assert held[-1].startswith("Vector([15, 15,")
    assert run.result == Vector([15] * 100_000)


@pytest.mark.parametrize("commands", ["next\nnext\ncontinue\n", "p traced()\ncontinue\n"])
def test_a_trace_under_a_debugger_has_each_step_once(tmp_path, commands):
    (tmp_path / "main.py").write_text(
        "from ngml import explain, regression\n"
        "def traced():\n"
        "    run = explain.trace(regression.hypothesis, [2, 2], 1)\n"
        "    print('steps:', len(run.steps))\n"
        "breakpoint()\n"
        "traced()\n"
    )
    environment = {**os.environ, "PYTHONPATH": str(ROOT.parent)}
    command = [sys.executable, tmp_path / "main.py"]
    run = subprocess.run(command, input=commands, env=environment, capture_output=True, text=True)
    assert set(re.findall(r"steps: (\d+)", run.stdout)) == {"7"}
