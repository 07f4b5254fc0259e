import json
import re
import textwrap
import warnings
from collections import namedtuple
from pathlib import Path

import pytest

from ngml.cli import main

Outcome = namedtuple("Outcome", "code out err")


@pytest.fixture
def run(capsys):
    """Run the command in this process."""

    def run(*argv):
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            code = main([str(argument) for argument in argv])
        return Outcome(code, *capsys.readouterr())

    return run


@pytest.fixture
def facts(run):
    """The object that --json prints."""

    def facts(*argv):
        code, out, err = run(*argv, "--json")
        assert code == 0, err
        return json.loads(out, parse_constant=pytest.fail)

    return facts


@pytest.fixture
def refusal(run):
    """The one line with which the command refuses."""

    def refusal(*argv, code=1):
        outcome = run(*argv)
        (message,) = [line for line in outcome.err.splitlines() if not line.startswith("Note: ")]
        assert (outcome.code, outcome.out) == (code, "")
        assert message.startswith("ngml: error: ") and "unexpected" not in message
        return message

    return refusal


@pytest.fixture
def save(tmp_path):
    """Write lines, given as text or as lists of cells, to a file."""

    def save(*lines, name="table.csv"):
        texts = [line if isinstance(line, str) else ",".join(map(str, line)) for line in lines]
        (tmp_path / name).write_text("\n".join(texts) + "\n", encoding="utf-8")
        return tmp_path / name

    return save


@pytest.fixture
def notes(save):
    """The course's table, whose optimum is θ = (4.7, 1.2) with J = 0.225."""
    return save("x,y", "0,4", "1,7", "2,7", "3,8", name="notes.csv")


@pytest.fixture
def clouds(save):
    """Two classes of 12 rows, far apart in a and b. Column c tells nothing."""
    rows = [[i % 3 + 9 * (i % 2), i // 2 % 4, i % 5 + 9 * (i % 2), "ny"[i % 2]] for i in range(24)]
    return save("a,c,b,kind", *rows, name="clouds.csv")


@pytest.fixture
def course(tmp_path):
    """The example in the manual, with these replacements."""

    def course(old="", new=""):
        page = (Path(__file__).parents[2] / "docs" / "teaching.rst").read_text("utf-8")
        text = textwrap.dedent(re.search(r"code-block:: python\n\n((?:(?:   .*)?\n)+)", page)[1])
        assert old in text
        (tmp_path / "week2.py").write_text(text.replace(old, new), "utf-8")
        return tmp_path / "week2.py"

    return course
