"""Every public name has an entry in the API pages."""

import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import pytest

import ngml

PAGES = Path(__file__).resolve().parents[2] / "docs" / "api"
ENTRY = re.compile(r"^\.\. auto(?:module|class|exception|function|data):: (\S+)$", re.MULTILINE)
MODULES = ["ngml"] + [
    module.name
    for module in pkgutil.iter_modules(ngml.__path__, "ngml.")
    if module.name != "ngml.aliases"  # It only names types.
    if "._" not in module.name
]


@pytest.fixture(scope="module")
def documented():
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES.glob("*.rst"))
    return [pkgutil.resolve_name(name) for name in ENTRY.findall(text)]


@pytest.mark.parametrize("name", MODULES)
def test_a_public_module_and_all_its_names_are_documented(name, documented):
    module = importlib.import_module(name)
    public = {name: module} | {f"{name}.{key}": getattr(module, key) for key in module.__all__}
    missing = [key for key, thing in public.items() if not any(thing is d for d in documented)]
    assert not missing, f"Add {', '.join(missing)} to a page in docs/api."


def test_every_documented_function_and_class_has_a_docstring(documented):
    assert [thing for thing in documented if not inspect.getdoc(thing)] == []
