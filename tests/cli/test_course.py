"""A teacher's course: its starter, its points, and its faults."""

import csv
import json
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
COST = "sum((theta[0] + theta[1] * x[0] - b) ** 2 for x, b in zip(X, y)) / 2 / len(y)"
ERROR = "sum(abs(theta[0] + theta[1] * x[0] - b) for x, b in zip(X, y)) / len(y)"


def filled(starter, *results):
    """The first stubs return these. With None, a stub stays as it is."""
    for result in results:
        body = f"return {result}" if result else "raise  NotImplementedError"
        starter = starter.replace("raise NotImplementedError", body, 1)
    return starter


@pytest.fixture
def doctests(save):
    """What they print, in a Python that has no ngml."""

    def doctests(source):
        path = save(source, name="alone.py")
        command = [sys.executable, "-B", "-I", "-S", "-m", "doctest", path]
        done = subprocess.run(command, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (bool(done.stdout), "")
        return done.stdout

    return doctests


@pytest.fixture
def marked(run, save):
    def marked(source, *flags):
        return json.loads(run("check", save(source, name="mine.py"), "--json", *flags).out)[
            "files"
        ][0]

    return marked


def statuses(file):
    return {name: verdict["status"] for name, verdict in file["exercises"].items()}


@pytest.mark.parametrize("features", [None, 1])
def test_ngmls_doctests_fail_in_the_starter_and_pass_once_it_is_solved(
    run, save, doctests, marked, features
):
    names = marked("")["set"]
    path = save(f"EXERCISES = {names}", f"FEATURES = {features}", name="all.py")
    starter = run("check", "--new", "--course", path).out
    assert doctests(starter).count("raises NotImplementedError") == starter.count(">>> ") > 32
    solutions = (TESTS / "check" / "styles.txt").read_text()
    docstrings = re.findall(r'(?s)def \w+\([^\n]*\n    (""".*?""")', starter)[:16]
    tests = f"__test__ = {{str(k): text for k, text in enumerate([{', '.join(docstrings)}])}}"
    assert doctests("\n".join([starter, solutions, tests])) == ""
    assert marked(starter + solutions, "--course", path)["points"] == 16


def test_a_week_from_the_course_file_to_the_marks(run, save, course, doctests, tmp_path):
    starter = run("check", "--new", "--course", course()).out
    page = (TESTS.parent / "docs" / "teaching.rst").read_text("utf-8")
    shown = re.search(r"code-block:: text\n\n((?:(?:   .*)?\n)+)", page)[1]
    assert textwrap.dedent(shown).strip() in starter and "one feature" in starter
    assert doctests(starter).count("NotImplementedError") == 5
    assert doctests(filled(starter, COST, ERROR)) == ""
    results = re.findall(r"try_example\(mean_error, (.*), gives=(.*)\)", starter)
    copied = "{" + ", ".join(f"str(({given})): {result}" for given, result in results) + "}"
    copier = filled(starter, COST, copied + ".get(str((theta, X, y)), 0)")
    assert doctests(copier) == ""
    sources = [filled(starter, COST, ERROR), copier, filled(starter, None, ERROR)]
    paths = [save(source, name=f"{k}.py") for k, source in enumerate(sources)]
    rows = list(csv.reader(run("check", "--course", course(), *paths, "--csv").out.splitlines()))
    assert [row[1:4] for row in rows[1:]] == [
        ["right", "right", "5"],
        ["right", "wrong", "2"],
        ["", "right", "3"],
    ]
    assert "Points: 2 of 5." in run("check", "--course", course(), paths[1]).out


def test_without_the_course_the_starter_says_what_is_set(run, save, course, marked):
    starter = run("check", "--new", "--course", course()).out
    code, out, _ = run("check", save(filled(starter, COST, ERROR), name="a.py"))
    assert code == 0 and "regression.cost is right" in out and "linalg" not in out
    assert "Tried only on the examples: mean_error." in out
    assert marked(filled(starter, COST, ERROR))["points"] == 1
    file = marked(filled(starter, None, ERROR.replace("abs", "-abs")))
    assert statuses(file) == {"mean_error": "wrong"}
    assert "try_example(mean_error" in file["exercises"]["mean_error"]["message"]
    assert "another version" in marked(starter.replace("'version': 1", "'version': 2"))["notes"][0]


def test_one_feature_is_right_only_where_the_course_says_so(run, course, marked):
    mine = filled(run("check", "--new", "--course", course()).out, COST)
    verdict = marked(mine, "--course", course("FEATURES = 1", ""))["exercises"]["regression.cost"]
    assert verdict["status"] == "wrong" and "right for one feature" in verdict["message"]
    squares = "sum((w * a + b - c) ** 2 for a, c in zip(x, y))"
    flat = f"def compute_cost(x, y, w, b): return {squares} / 2 / len(y)"
    assert statuses(marked(flat, "--course", course())) == {"regression.cost": "right"}


def test_the_manuals_exercise_with_several_answers(run, save, doctests, marked):
    page = (TESTS.parent / "docs" / "teaching.rst").read_text("utf-8")
    source = re.findall(r"code-block:: python\n\n((?:(?:   .*)?\n)+)", page)[1]
    path = save(textwrap.dedent(source), name="several.py")
    starter = run("check", "--new", "--course", path).out
    assert "max(low)" not in starter and "NotImplementedError" in doctests(starter)
    assert doctests(filled(starter, "max(low) + 0.1")) == ""
    for result, status in ("max(low) + 0.1", "right"), ("max(low)", "wrong"), ("low", "wrong"):
        assert statuses(marked(filled(starter, result), "--course", path)) == {"threshold": status}


@pytest.mark.parametrize("is_lazy", [False, True])
def test_the_teacher_and_the_student_each_have_their_own_helper(run, tmp_path, is_lazy):
    line = "from helper import twice"
    files = {
        "teacher/helper.py": "def twice(a): return 2 * a",
        "teacher/week.py": f"""
from ngml import check
{"" if is_lazy else line}
def double(a):
    {line if is_lazy else ""}
    return twice(a)
EXERCISES = [check.Exercise("double", double, lambda random: {{"a": random.random()}})]
""",
        "ada/mine.py": "def double(a): return a + a",
        "bo/helper.py": "def twice(a): return a * a",
        "bo/mine.py": f"{line}\ndef double(a): return twice(a)",
        "cy/mine.py": f"{line}\ndef double(a): return twice(a)",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    out = run(
        "check", "--course", tmp_path / "teacher/week.py", tmp_path / "*/mine.py", "--csv"
    ).out
    assert [row["double"] for row in csv.DictReader(out.splitlines())] == [
        "right",
        "wrong",
        "wrong",
    ]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"mean_error": 3', '"mean_eror": 3', "mean_eror"),
        ('"mean_error": 3', '"mean_error": "3"', "POINTS"),
        ('"mean_error": 3', '"mean_error": -1', "POINTS"),
        ("FEATURES = 1", "FEATURES = 2", "FEATURES"),
        ("from fractions", "import absent\nfrom fractions", "line 1"),
        ("return sum(map(abs,", "return float('nan') * sum(map(abs,", "NaN"),
        ('Exercise("mean_error",', 'Exercise("regression_cost",', "is taken"),
        ('Exercise("mean_error",', 'Exercise("mean_error", count=0,', "count"),
        (
            'Exercise("mean_error",',
            'Exercise("mean_error", accepts=lambda r, **_: r < 0,',
            "refuses",
        ),
        (
            'Exercise("mean_error",',
            'Exercise("mean_error", accepts=lambda r, **_: r.x,',
            "AttributeError",
        ),
        ("FEATURES = 1", "open(__file__ + '.once', 'x').close()", "FileExistsError"),
        pytest.param(
            "FEATURES = 1",
            f"import os\nif os.getpid() != {os.getpid()}: os._exit(1)",
            "nothing is marked",
            id="it ends the child process",  # An id must be the same in each of xdist's workers.
        ),
    ],
)
def test_a_fault_in_the_course_is_one_error_and_no_marks(refusal, save, course, old, new, words):
    mine = save(f"def mean_error(theta, X, y): return {ERROR}", name="mine.py")
    message = refusal("check", "--course", course(old, new), mine, mine, "--csv")
    assert "week2.py" in message and words in message
