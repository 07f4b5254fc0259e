"""Saving loses nothing, and writes the format that the name says."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import ngml
from ngml import explain, plot, svm
from ngml.cli import main

posix = pytest.mark.skipif(os.name != "posix", reason="needs limits, links and modes")


@posix
def test_a_full_disk_leaves_the_earlier_figure(tmp_path):
    file = tmp_path / "losses.svg"
    file.write_text("the earlier figure")
    code = f"""
import resource
from ngml import plot
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
plot.losses().save({str(file)!r})
"""
    folder = Path(ngml.__file__).parents[1]
    run = subprocess.run([sys.executable, "-B", "-c", code], cwd=folder, capture_output=True)
    assert b"OSError" in run.stderr and b"losses.svg'" in run.stderr
    assert file.read_text() == "the earlier figure"
    assert list(tmp_path.iterdir()) == [file]


@posix
def test_saving_keeps_a_link_and_a_mode(tmp_path):
    file, link = tmp_path / "real.svg", tmp_path / "link.svg"
    file.write_text("old")
    file.chmod(0o640)
    link.symlink_to(file)
    plot.losses().save(link)
    assert link.is_symlink() and file.read_text("utf-8") == plot.losses().svg
    assert file.stat().st_mode & 0o777 == 0o640


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"losses\.svg"):
        plot.losses().save(tmp_path / "nowhere" / "losses.svg")


def test_a_name_gets_its_own_format_or_a_refusal(tmp_path):
    working, run = explain.inverse([[2]]), explain.trace(svm.cost1, 0)
    starts = {
        "a.tex": (working, r"\documentclass"),
        "a.md": (working, "$$\n"),
        "a.txt": (working, "Write I beside A"),
        "b.html": (run, "<!doctype html>"),
        "b.txt": (run, "cost1(z=0)"),
        "c.html": (plot.losses(), "<!doctype html>"),
        "alpha-0.5": (plot.losses(), "<svg"),
    }
    for name, (thing, start) in starts.items():
        thing.save(tmp_path / name)
        assert (tmp_path / name).read_text("utf-8").startswith(start)
    table = tmp_path / "data.csv"
    table.write_text("x,y")
    for thing in working, run, plot.losses():
        with pytest.raises(ngml.NgmlError, match=r"data\.csv ends in \.csv"):
            thing.save(table)
    assert table.read_text() == "x,y"


@posix
def test_a_link_does_not_hide_a_table(tmp_path, capsys):
    table = tmp_path / "data.csv"
    table.write_text("x,y")
    for name in "figure.svg", "report.html":
        (tmp_path / name).symlink_to(table)
    with pytest.raises(ngml.NgmlError, match=r"data\.csv ends in \.csv"):
        plot.losses().save(tmp_path / "figure.svg")
    (tmp_path / "in.csv").write_text("x,y\n0,4\n1,7\n2,7\n3,8\n")
    assert main(["fit", str(tmp_path / "in.csv"), "--report", str(tmp_path / "report.html")]) == 2
    assert "data.csv" in capsys.readouterr().err
    assert table.read_text() == "x,y"


@posix
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
@pytest.mark.parametrize("mode, kept", [("a", "earlier\n"), ("w", "")])
def test_standard_output_keeps_what_it_holds(tmp_path, name, mode, kept):
    log = tmp_path / "log.txt"
    log.write_text("earlier\n")
    code = f"from ngml import plot; print('a'); plot.losses().save({name!r}); print('b')"
    folder = Path(ngml.__file__).parents[1]
    with log.open(mode) as output:
        subprocess.run([sys.executable, "-c", code], cwd=folder, stdout=output, check=True)
    assert log.read_text("utf-8") == f"{kept}a\n{plot.losses().svg}b\n"


@posix
def test_a_report_may_go_to_standard_output(tmp_path, capfd):
    (tmp_path / "in.csv").write_text("x,y\n0,4\n1,7\n2,7\n3,8\n")
    assert main(["fit", str(tmp_path / "in.csv"), "--report", "/dev/stdout"]) == 0
    assert capfd.readouterr().out.lower().startswith("<!doctype html>")


@posix
def test_a_named_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    pipe, working = tmp_path / "pipe.txt", explain.inverse([[2]])
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), encoding="utf-8") as reader:
        working.save(pipe)
        assert reader.read().strip() == str(working)
    assert pipe.is_fifo()
