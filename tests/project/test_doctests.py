"""Every file's doctests pass under any runner, with no option, and a copy of a file works.

``python -m doctest FILE`` and ``pytest FILE`` each import the file a second time, beside the
package's own. ``tox -e doctests`` runs both commands on every file.
"""

import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import ngml

ROOT = Path(ngml.__file__).parent


def python(*words, folder=ROOT.parent):
    command = [sys.executable, "-X", "utf8", *map(str, words)]
    run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    return run.returncode, run.stdout + run.stderr


def test_the_standard_runner_passes_the_lesson():
    files = re.findall(r"^``(\S+\.py)``", ngml.__doc__, re.MULTILINE)
    assert len(files) > 10
    assert python("-m", "doctest", *(ROOT / file for file in files)) == (0, "")


def test_a_copy_of_the_matrix_file_works_beside_ngml(tmp_path):
    mine = runpy.run_path(shutil.copy(ROOT / "linalg" / "matrix.py", tmp_path))
    A, v = mine["Matrix"]([[1, 2], [3, 4]]), mine["Vector"]([5, 6])
    assert type(A @ v) is type(A[0]) is type(v) is not ngml.Vector
    assert type(A.inverse()) is type([[1, 0]] @ A) is type(A.parse("1 2")) is type(A)
    assert A @ ngml.Vector(v) == ngml.Matrix(A) @ v == [17, 39]
    assert ngml.regression.cost([0, 1, 1], A, v) == 1.25  # the errors are −2 and 1


def test_the_matrix_file_can_be_reloaded():
    code = """
import importlib, ngml
old = ngml.Matrix([[1, 2], [3, 4]])
matrix = importlib.reload(ngml.linalg.matrix)
print(matrix.Matrix([[1, 2]]) @ old @ matrix.Vector([1, 1]), old[0])
print(ngml.regression.cost([2, 2], [0], [4]))
for Model in ngml.LinearRegression, ngml.LogisticRegression, ngml.LandmarkSVM, ngml.KernelSVM:
    print(round(Model(scale=True).fit([0, 1, 2, 3], [0, 1, 0, 1]).score([0, 3], [0, 1]), 2))
print(ngml.logistic.sigmoid([0]))
"""
    assert python("-c", code) == (0, "[17] [1]\n[2]\n2\n0.84\n1.0\n1.0\n1.0\n[0.5]\n")
