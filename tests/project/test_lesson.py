"""The code that a learner reads is the code that runs, and it can be read."""

import ast
import inspect
import pydoc
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import ngml
from ngml import (
    KernelSVM,
    LandmarkSVM,
    LinearRegression,
    LinearSVM,
    LogisticRegression,
    Matrix,
    features,
    kernels,
    logistic,
    regression,
    svm,
)
from ngml.linalg import elimination

ROOT = Path(ngml.__file__).parent
READING_ORDER = re.findall(r"^``(\S+\.py)``", ngml.__doc__, re.MULTILINE)
PARTS = ["linalg", "optimize", "features", "kernels", "regression", "logistic", "svm"]
MODELS = ["estimator", "models"]
X, Y, CLASSES = [0, 1, 2, 3], [4, 7, 7, 8], [0, 1, 0, 1]

each_file = pytest.mark.parametrize("file", READING_ORDER)


def test_the_reading_order_has_every_file_of_the_lesson():
    paths = [
        path
        for part in PARTS + MODELS
        for path in [*ROOT.glob(f"{part}.py"), *ROOT.glob(f"{part}/*.py")]
    ]
    files = [path.relative_to(ROOT).as_posix() for path in paths if path.name[0] != "_"]
    assert sorted(READING_ORDER) == sorted(files)


def test_the_lesson_imports_no_model():
    lesson = [file for file in READING_ORDER if file.split("/")[0] not in MODELS]
    assert lesson == READING_ORDER[: len(lesson)]  # The models come last.
    for file in lesson:
        text = (ROOT / file).read_text("utf-8")  # with its worked examples
        assert not re.search(r"[a-z](SVM|Regression)\b|ngml\.(models|estimator)", text), file


@each_file
def test_each_file_names_a_chapter_of_the_book(file):
    chapters = (Path(__file__).parents[2] / "docs" / "chapters").glob("*.rst")
    titles = {re.search(r"(.+)\n===", page.read_text("utf-8"))[1] for page in chapters}
    docstring = " ".join(ast.get_docstring(ast.parse((ROOT / file).read_text("utf-8"))).split())
    assert any(f'"{title}"' in docstring for title in titles)


@each_file
def test_lines_fit_the_books_column(file):
    assert max(map(len, (ROOT / file).read_text("utf-8").splitlines())) <= 88


@each_file
def test_nothing_is_typed_any_and_no_formula_is_in_tex(file):
    text = (ROOT / file).read_text("utf-8")
    assert "Any" not in {getattr(node, "id", "") for node in ast.walk(ast.parse(text))}
    assert ".. math::" not in text


@each_file
def test_every_function_has_a_worked_example(file):
    """But for Python's own hooks, private ones, and those that a subclass is to write."""
    tree = ast.parse((ROOT / file).read_text("utf-8"))
    owners = [tree, *(node for node in tree.body if isinstance(node, ast.ClassDef))]
    functions = [f for owner in owners for f in owner.body if isinstance(f, ast.FunctionDef)]
    lacking = [
        f.name
        for f in functions
        if ">>>" not in (ast.get_docstring(f) or "")
        and not re.fullmatch(r"_[a-z_]*[a-z]|__(init|post_init|str|bool)__", f.name)
        and not ast.unparse(f.body[-1]).startswith(("...", "raise NotImplementedError"))
        and not (len(f.body) == 1 and ast.get_docstring(f))
    ]
    assert lacking == []


def test_help_shows_a_short_signature_and_the_formula():
    _, _, *lines = pydoc.plain(pydoc.render_doc(svm.cost)).splitlines()
    signature = "".join(lines).partition("C times")[0]
    assert len("".join(signature.split())) <= 80
    assert "cost₁(θᵀx⁽ⁱ⁾)" in "".join(lines)


def missed(call, functions):
    """The names of those functions on which a breakpoint would not fire."""
    entered, before = set(), sys.getprofile()
    sys.setprofile(lambda frame, event, _: entered.add(frame.f_code))
    try:
        call()
    finally:
        sys.setprofile(before)
    return [function.__qualname__ for function in functions if function.__code__ not in entered]


GAUSSIAN, DESCENT = kernels.Gaussian.similarities, ngml.optimize.descend


@pytest.mark.parametrize(
    ("model", "in_fit", "in_predict"),
    [
        (
            LinearRegression(),
            [regression.normal_equation, Matrix.inverse, elimination.gauss_jordan, regression.cost],
            [regression.hypothesis],
        ),
        (
            LinearRegression("descent", scale=True),
            [
                features.Scaler.fit,
                DESCENT,
                regression.cost,
                regression.gradient,
                regression.hypothesis,
            ],
            [features.Scaler.transform, regression.hypothesis],
        ),
        (
            LogisticRegression(lam=1),
            [logistic.cost, logistic.gradient, logistic.hypothesis, logistic.sigmoid],
            [logistic.hypothesis, logistic.sigmoid],
        ),
        (LogisticRegression("descent"), [DESCENT, logistic.cost, logistic.gradient], []),
        (LinearSVM(), [svm.cost, svm.cost0, svm.cost1], [svm.hypothesis]),
        (
            LandmarkSVM(),
            [svm.landmark_features, GAUSSIAN, LinearSVM.train_by_smo, svm.cost],
            [svm.landmark_features, GAUSSIAN, svm.hypothesis],
        ),
        (KernelSVM(), [GAUSSIAN, svm.cost0, svm.cost1], [GAUSSIAN]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_model_runs_the_formulas_that_it_teaches(model, in_fit, in_predict):
    y = Y if isinstance(model, LinearRegression) else CLASSES
    assert missed(lambda: model.fit(X, y), in_fit) == []
    assert missed(lambda: model.predict(X), in_predict) == []
    assert Path(inspect.getsourcefile(model.train)).relative_to(ROOT).as_posix() in READING_ORDER


def test_the_books_pdb_session_is_what_happens(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "debugging.rst").read_text("utf-8")
    script, session = (
        textwrap.dedent(re.search(rf"code-block:: {kind}\n\n((?:(?:   .*)?\n)+)", page)[1])
        for kind in ("python", "text")
    )
    (tmp_path / "try_cost.py").write_text(script, "utf-8")
    commands = "".join(re.findall(r"^\(Pdb\) (.*\n)", session, re.MULTILINE))
    run = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", RUN_SCRIPT, ROOT.parent, tmp_path / "try_cost.py"],
        input=commands,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    typed = iter(commands.splitlines(keepends=True))
    screen = re.sub(r"\(Pdb\) ", lambda prompt: prompt[0] + next(typed), run.stdout)
    assert re.sub(r"(?m)^> .*\n", "", screen).strip() == session.strip()  # without the file's path


RUN_SCRIPT = "import runpy, sys; sys.path.insert(0, sys.argv[1]); runpy.run_path(sys.argv[2])"
