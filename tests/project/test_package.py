"""The shape of the package."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import ngml

# A part may import those before it.
ORDER = """errors aliases _base linalg _checks _least_squares optimize features kernels regression
logistic svm estimator models _typeset selection extras data explain plot check practice
cli __main__""".split()  # noqa: SIM905
ROOT = Path(ngml.__file__).parent
FILES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(ROOT.rglob("*.py"))
    if path != ROOT / "__init__.py"
}


def part_of(module):
    return module.split(".")[1]


def parsed(module):
    return ast.parse(FILES[module].read_text(encoding="utf-8"))


def imports(nodes):
    """The dotted name of each thing that is imported."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def our_imports(nodes):
    return [name for name in imports(nodes) if name.startswith("ngml.") and "__" not in name]


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def test_every_part_has_its_place():
    assert set(map(part_of, FILES)) == set(ORDER)


def test_only_the_standard_library_is_imported():
    foreign = {
        (module, name.split(".")[0])
        for module in FILES
        for name in imports(ast.walk(parsed(module)))
        if name.split(".")[0] not in {"ngml", *sys.stdlib_module_names}
    }
    assert foreign == {
        ("ngml._base.settings", "sklearn"),
        ("ngml.estimator._adapter", "sklearn"),
        ("ngml.estimator._adapter", "numpy"),
    }


@pytest.mark.parametrize("part", ORDER)
def test_a_part_imports_only_earlier_parts(part):
    allowed = set(ORDER[: ORDER.index(part) + 1])
    for module in FILES:
        if part_of(module) == part:
            assert set(map(part_of, our_imports(ast.walk(parsed(module))))) <= allowed, module


def test_no_files_import_each_other_in_a_circle():
    def file_of(name):
        return name if name in FILES else name.rpartition(".")[0]

    needs = {module: set(map(file_of, our_imports(parsed(module).body))) for module in FILES}
    assert set(TopologicalSorter(needs).static_order()) == set(FILES)


def test_no_part_imports_the_private_files_or_names_of_another():
    reaches = [
        (module, name)
        for module in FILES
        for name in our_imports(ast.walk(parsed(module)))
        if part_of(name) != part_of(module) and any(map(is_private, name.split(".")[2:]))
    ]
    assert reaches == []


@pytest.mark.parametrize("part", ORDER)
def test_a_part_uses_only_its_own_private_attributes(part):
    nodes = [node for m in FILES if part_of(m) == part for node in ast.walk(parsed(m))]
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    own = {node.attr for node in attributes if getattr(node.value, "id", "") == "self"}
    own |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    own |= {node.id for node in nodes if isinstance(node, ast.Name)}  # set in a class's body
    own |= {"_getframe", "_getlines_from_code", "_replace"}  # Python's
    assert {node.attr for node in attributes if is_private(node.attr)} <= own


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
