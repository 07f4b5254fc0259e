"""The tour, explain, and life in a shell."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import ngml


def shell(*argv, encoding="utf-8", **streams):
    """Run the same ngml as these tests import, in a process of its own."""
    env = {"PYTHONPATH": str(Path(ngml.__file__).parents[1]), "PYTHONIOENCODING": encoding}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    command = [sys.executable, "-m", "ngml", *map(str, argv)]
    return subprocess.run(command, env={**os.environ, **env}, check=False, **streams)


def test_the_tour(run):
    code, out, err = run()
    assert (code, err) == (0, "")
    for words in (
        "1  4  7     -3",
        "= 7/4",
        "(4.7, 1.2)",
        "(AB)₂₁ = 3·0 + 4·1",
        "house",
        "penguins",
        "next",
    ):
        assert words in out
    assert len(out.splitlines()) <= 52 and max(map(len, out.splitlines())) < 80


@pytest.mark.parametrize("command", ["", "fit", "regress", "classify", "explain"])
def test_help_has_examples(run, command):
    code, out, _ = run(*command.split(), "--help")
    assert code == 0 and f"\n  ngml {command}" in out and out.isascii()


def test_version(run):
    assert run("--version") == (0, f"ngml {ngml.__version__}\n", "")


def test_explain(run):
    assert "[3/2  -1/2]" in run("explain", "inverse", "[1 2; 3 4]").out
    assert "[39]" in run("explain", "product", "[1 2; 3 4]", "[5; 6]").out
    code, out, _ = run("explain", "inverse", "[1 2; 2 4]")
    assert code == 0 and "singular" in out
    for flags in (["inverse", "[2]", "--latex"], ["--latex", "inverse", "[2]"]):
        assert r"\frac{1}{2}" in run("explain", *flags).out


def test_explain_refuses(refusal):
    assert "in quotes" in refusal("explain", "inverse", "[1", "2]", code=2)
    assert "not a number" in refusal("explain", "inverse", "[1 a]", code=2)
    assert "limit" in refusal("explain", "inverse", "1 " * 51, code=2)
    assert "required" in refusal("explain", "product", "[1]", code=2)
    assert refusal("explain", "inverse", "[1 2]").endswith("1×2.")
    assert refusal("explain", "product", "[1 2]", "[1 2]").endswith("Check the order.")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_the_output_is_utf_8_whatever_the_locale(encoding):
    done = shell(encoding=encoding)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "θ = (4.7, 1.2)" in done.stdout.decode()


def test_redirected_predictions_keep_their_letters(save):
    path = save("x,y", "1,Ωmega", "9,b")
    done = shell("classify", path, "--predict", path, encoding="ascii")
    assert done.stdout.decode("utf-8").splitlines()[1:] == ["1,Ωmega", "2,b"]


def test_standard_input(notes):
    with notes.open() as file:
        assert json.loads(shell("regress", "-", "--json", stdin=file).stdout)["rows_used"] == 4
        assert b"overwrite" in shell("regress", "-", "--report", notes, stdin=file).stderr


@pytest.mark.skipif(os.name != "posix", reason="POSIX pipes")
def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = shell(stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_closed_pipe_as_windows_reports_it(monkeypatch):
    def closed():
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("ngml.cli.tour", closed)
    for stream in "stdout", "stderr":  # The command lets go of them.
        monkeypatch.setattr(sys, stream, getattr(sys, stream))
    assert ngml.cli.main([]) == 141


def test_a_name_that_windows_refuses_is_not_a_closed_pipe(refusal, notes, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("pathlib.Path.replace", refuse)
    message = refusal("regress", notes, "--report", tmp_path / "week2?.html")
    assert "week2?.html cannot be written: Invalid argument" in message


@pytest.mark.parametrize("label, start", [("½", b"\xef\xbb\xbfrow"), ("a", b"row")])
def test_a_saved_csv_tells_excel_when_it_is_not_plain_ascii(save, tmp_path, label, start):
    path, saved = save("x,y", f"1,{label}", "9,b"), tmp_path / "saved.csv"
    for _ in range(2):  # What is added to a file gets no second mark.
        with saved.open("ab") as file:
            shell("classify", path, "--predict", path, stdout=file)
    lines = saved.read_text("utf-8-sig").splitlines()
    assert saved.read_bytes().startswith(start)
    assert lines == ["row,predicted_y", f"1,{label}", "2,b"] * 2


def test_progress_shows_on_a_terminal_only(run, clouds, monkeypatch):
    flags = ["classify", clouds, "--search", "--model", "linear"]
    assert run(*flags).err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "5 of 5" in run(*flags).err


@pytest.mark.parametrize("fault, code", [(KeyboardInterrupt, 130), (MemoryError, 1)])
def test_an_interruption_is_one_line(run, notes, monkeypatch, fault, code):
    def fit(*_):
        raise fault

    monkeypatch.setattr(ngml.LinearRegression, "fit", fit)
    outcome = run("regress", notes)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (code, "", 1)


CELLS = st.sampled_from([0, 1, 2, -1, 0.5, 1e-300, 1e300, 1e-9, 1e15, "NA", "a"])
COMMANDS = ["regress", "regress --degree 2", "classify --no-scale", "classify --model linear"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.tuples(CELLS, CELLS, CELLS), min_size=1, max_size=14),
    st.sampled_from([*COMMANDS, "classify --model logistic", "fit"]),
)
def test_any_table_gives_json_or_a_message(run, save, rows, command):
    code, out, err = run(*command.split(), save("a,b,y", *rows), "--json")
    assert "unexpected" not in err
    assert json.loads(out, parse_constant=pytest.fail) if code == 0 else out == ""
    assert run(*command.split(), save("a,b,y", *rows)).code == code
