"""Each chapter's notebook runs on the wheel that the book offers, and can be marked."""

import json
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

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
