"""Each chapter's notebook runs on the wheel that the book offers, and can be marked."""

import doctest
import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from ngml import practice

CHAPTERS = sorted(path.stem for path in (Path(__file__).parents[2] / "docs/chapters").glob("*.rst"))


def read(built, chapter):
    return nbformat.read(built / "plain" / "notebooks" / f"{chapter}.ipynb", 4)


@pytest.fixture(scope="module")
def execute(built, tmp_path_factory):
    """The notebook's own first cell installs the wheel, into a folder that comes first."""
    target = tmp_path_factory.mktemp("installed")

    def execute(notebook):
        notebook.cells.append(nbformat.v4.new_code_cell("import ngml; print(ngml.__file__)"))
        if (target / "ngml").exists():
            del notebook.cells[0]
        with pytest.MonkeyPatch.context() as patch:
            for name in "PIP_TARGET", "PYTHONPATH":
                patch.setenv(name, str(target))
            place = {"metadata": {"path": built / "plain" / "notebooks"}}
            NotebookClient(notebook, timeout=300, resources=place).execute()
        assert notebook.cells.pop().outputs[0].text.startswith(str(target))
        return notebook

    return execute


def cells_with(notebook, text):
    return [cell for cell in notebook.cells if cell.cell_type == "code" and text in cell.source]


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_notebook_runs_and_has_no_answers(built, execute, chapter):
    notebook = read(built, chapter)
    nbformat.validate(notebook)
    assert re.search(r"^%pip install -q \./ngml-.*\.whl$", notebook.cells[0].source, re.MULTILINE)
    page = (built / "plain" / "chapters" / f"{chapter}.html").read_text("utf-8")
    assert f'href="../notebooks/{chapter}.ipynb"' in page
    text = json.dumps(execute(notebook), ensure_ascii=False)
    assert "## Experiments" in text and "## Exercises" in text and "image/svg+xml" in text
    assert "What happens\\n" not in text and "is right on all" not in text


def test_source_applies_a_whole_edit_or_none_and_marks_ignore_it(built, execute):
    notebook = read(built, "cost")
    cost = cells_with(notebook, "def cost(")[0].source
    hypothesis = cells_with(notebook, "def hypothesis(")[0].source
    ask = "print(regression.cost([2, 2], [0, 1, 2, 3], [4, 7, 7, 8]))"
    answer = practice.problem("cost", seed=1).answer
    mine = "lambda theta, X, y: sum((regression.hypothesis(theta, x) - b) ** 2"
    mine += " for x, b in zip(X, y)) / 2 / len(y)"
    steps = [
        ("from ngml import check, practice, regression\nnames = set(vars(regression))", ""),
        (cost.replace("lam: Number = 0", "lam: Number = LAM").replace("def", "LAM = 3\ndef"), ""),
        (ask, "13/4"),  # (14 + 3·2²) / 8
        (cost.replace("len(y)", "len(y"), "line 3"),
        (cost.replace("def cost", "def J"), "does not define cost"),
        (cost.replace("return ", ""), "no return"),
        (f"{cost}\ndef penalty(theta, lam): return 0\n1 / 0", "ZeroDivisionError"),
        (ask, "13/4"),
        (cost.replace("2 * m", "2"), ""),
        ("check.exercise('regression.cost', regression.cost).ok", "False"),
        (hypothesis.replace("h = theta[0]", "from math import pi\n    h = pi"), ""),
        (f"check.exercise('regression.cost', {mine}).ok", "True"),
        (f"practice.problem(“cost”, seed=2 – 1).check(‘{answer}’).ok", "True"),
        ("regression.hypothesis([0, 0], 1)", "3.14159"),
        ("%%experiment\nnames = added = 0\n1 / 0", "ZeroDivisionError"),
        (f"{cost}\nimport json\ndef helper(): pass", ""),
        (f"restore_source()\n{ask}", "7/4"),
        ("print(names == set(vars(regression)), 'added' in globals())", "True False"),
    ]
    first = notebook.cells.index(cells_with(notebook, "set_up_notebook")[0]) + 1
    tags = {"tags": ["raises-exception"]}
    notebook.cells[first:] = [nbformat.v4.new_code_cell(code, metadata=tags) for code, _ in steps]
    for cell, (code, fact) in zip(execute(notebook).cells[-len(steps) :], steps, strict=True):
        assert fact in json.dumps(cell.outputs) if fact else not cell.outputs, code


def test_a_notebook_is_edited_filled_in_and_marked(built, execute, tmp_path):
    notebook = read(built, "cost")
    source = cells_with(notebook, "def cost(")[1]  # that of the first experiment
    source.source = source.source.replace("2 * m", "2")
    (stub,) = cells_with(notebook, "your code here")
    errors = "[theta[0] + sum(t * a for t, a in zip(theta[1:], x)) - b for x, b in zip(X, y)]"
    stub.source = stub.source.replace(
        "return 0", f"return sum(e * e for e in {errors}) / 2 / len(y)"
    )
    execute(notebook)
    assert cells_with(notebook, "x + x, y + y")[0].outputs[0].text == "7\n14\n"
    assert "is right on all" in stub.outputs[0].data["text/plain"]
    nbformat.write(notebook, tmp_path / "mine.ipynb")
    command = [sys.executable, "-m", "ngml", "check", tmp_path / "mine.ipynb", "--json"]
    (file,) = json.loads(subprocess.run(command, capture_output=True).stdout)["files"]
    assert (file["ok"], file["notes"], list(file["exercises"])) == (True, [], ["regression.cost"])


def answers(chapter):
    """The book's answer to each exercise that the tutor checks, by the line that checks it."""
    page = (Path(__file__).parents[2] / "docs" / "chapters" / f"{chapter}.rst").read_text("utf-8")
    found = {}
    for _, block in re.findall(r"(?m)^( +)\.\. example::\n\n((?:\1 +.*\n)+)", page):
        if "is right on all" in block:
            lines = doctest.DocTestParser().get_examples(textwrap.dedent(block))
            found[lines[-1].source.strip()] = "".join(line.source for line in lines)
    return found


def marked(notebook, path):
    nbformat.write(notebook, path)
    command = [sys.executable, "-m", "ngml", "check", path, "--json"]
    done = subprocess.run(command, capture_output=True)
    return done.returncode, json.loads(done.stdout)["files"][0]


@pytest.mark.parametrize("chapter", [chapter for chapter in CHAPTERS if answers(chapter)])
def test_a_notebook_is_no_attempt_until_it_has_the_books_answers(built, chapter, tmp_path):
    notebook = read(built, chapter)
    _, file = marked(notebook, tmp_path / "untouched.ipynb")
    assert file["exercises"] == {} and file["untouched"]
    for line, answer in answers(chapter).items():
        (cell,) = cells_with(notebook, line)
        kept = cell.source[: cell.source.index("def my_")]
        cell.source = kept + answer
    code, file = marked(notebook, tmp_path / "filled.ipynb")
    statuses = [verdict["status"] for verdict in file["exercises"].values()]
    assert (code, statuses) == (0, ["right"] * len(answers(chapter)))
