"""Case 30: a save that fails leaves the earlier file whole."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import ngml
from ngml import plot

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
