"""The shape of the package."""

import ast
import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import ngml

ORDER = """errors _inputs _settings linalg optimize features _metrics kernels estimator regression
logistic svm extras selection data explain plot check cli __main__""".split()  # noqa: SIM905
ROOT = Path(ngml.__file__).parent


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)


@pytest.mark.parametrize("part", ORDER)
def test_a_part_imports_only_the_standard_library_and_earlier_parts(part):
    paths = [*ROOT.glob(f"{part}.py"), *ROOT.glob(f"{part}/*.py")]
    assert paths
    for path in paths:
        for package, *rest in imports(path):
            if package == "ngml" and rest and rest[0] in ORDER:
                assert ORDER.index(rest[0]) <= ORDER.index(part), path
            elif (package, part) != ("sklearn", "estimator"):
                assert package in {"ngml", *sys.stdlib_module_names}, path


def test_importing_ngml_imports_nothing_foreign():
    code = """
import sys
old = set(sys.modules)
from ngml import *
print(*(name for name in set(sys.modules) - old if "-packages" in repr(sys.modules[name])))
"""
    run = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT.parent, capture_output=True, text=True, check=True
    )
    assert {name.split(".")[0] for name in run.stdout.split()} <= {"ngml"}


def test_later_parts_load_on_first_use():
    assert ngml.selection.advise(m=9, n=2).reason
    assert "plot" in dir(ngml)
    assert not hasattr(ngml, "plots")


def test_the_readmes_figure_is_the_one_that_its_example_draws():
    checkout = Path(__file__).parents[1]
    text, names = (checkout / "README.md").read_text(encoding="utf-8"), {}
    for example in doctest.DocTestParser().get_examples(text):
        exec(example.source, names)
    stored = (checkout / "docs" / "_static" / "bowl.svg").read_text(encoding="utf-8")
    assert stored.strip() == names["figure"].svg.strip(), "save `figure` as docs/_static/bowl.svg"
