"""What a release offered still works. The files beside this one were made by releases.

Running this file prints today's public names, in the form of names.txt.
"""

import importlib
import inspect
import pickle
import re
from fractions import Fraction
from pathlib import Path

import pytest

import ngml
from ngml import Matrix, NgmlError, Vector, symbols

HERE = Path(__file__).parent
PARTS = """linalg optimize features kernels regression logistic svm estimator models
extras selection data explain plot check practice cli errors""".split()  # noqa: SIM905


def parameters(thing):
    """Each as `name=default`. A * in front marks one that can be given only by name."""
    try:
        given = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        "*" * (p.kind is p.KEYWORD_ONLY)
        + p.name
        + ("" if p.default is p.empty else f"={p.default!r}")
        for p in given
        if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD) and p.name[0] != "_"
    ]


def surface():
    """A line for each public name, method and result of a fit."""
    for module in map(importlib.import_module, ["ngml", *(f"ngml.{part}" for part in PARTS)]):
        for name in module.__all__:
            thing, name = getattr(module, name), f"{module.__name__}.{name}"
            yield " | ".join([name, *parameters(thing)])
            is_new_class = inspect.isclass(thing) and module is not ngml
            if is_new_class and not issubclass(thing, Exception):
                owner = thing([1]) if thing is Matrix else thing  # Its rows are set as it is made.
                for member in (member for member in dir(owner) if member[0] != "_"):
                    value = getattr(thing, member, None)
                    yield " | ".join([f"{name}.{member}", *parameters(value)])
    for model in "LinearRegression LogisticRegression LinearSVM LandmarkSVM KernelSVM".split():  # noqa: SIM905
        fitted = getattr(ngml, model)().fit([0, 1, 2, 3], [0, 1, 0, 1])
        yield from (f"{model}().{name}" for name in dir(fitted) if re.fullmatch("[a-z].*_", name))


def by_name(lines):
    return {name: rest for name, *rest in (line.split(" | ") for line in lines)}


def test_names_keep_their_parameters_and_new_ones_are_optional():
    now = by_name(surface())
    for name, old in by_name((HERE / "names.txt").read_text("utf-8").splitlines()).items():
        placed = [parameter for parameter in old if not parameter.startswith("*")]
        assert now[name][: len(placed)] == placed, name
        assert set(old) <= set(now[name]), name
        assert all("=" in parameter for parameter in now[name] if parameter not in old), name


def test_stored_rows_of_a_split_open_with_their_names():
    ((size, rooms),) = rows = pickle.loads((HERE / "rows-1.pickle").read_bytes())
    assert (rooms - size, list(rows[0].columns)) == (4, ["size", "rooms"])


@pytest.mark.parametrize("file", ["matrices.pickle", "matrices-2.pickle"])
def test_stored_matrices_open_whole(file):
    a, b = symbols("a b")
    stored = pickle.loads((HERE / file).read_bytes())
    assert stored == [[[1, Fraction(1, 3)], [3, 4]], [0.5, 2.0], [a, 2 * a * b - 1]]
    assert list(map(type, stored)) == [Matrix, Vector, Vector]
    assert (type(stored[2][0]), str(stored[2][1] + b)) == (type(a), "2*a*b - 1 + b")


MODELS = [
    "LinearRegression",
    "LogisticRegression",
    "LinearSVM",
    "LandmarkSVM",
    "KernelSVM",
    "NeuralNetwork",
]


def stored_model(name, file="models.pickle"):
    return pickle.loads(pickle.loads((HERE / file).read_bytes())[name])


@pytest.mark.parametrize("name", [*MODELS, "KMeans"])
def test_a_model_of_an_earlier_release_does_not_load(name):
    with pytest.raises((NgmlError, ImportError, AttributeError)):
        stored_model(name, "models-2.pickle")


@pytest.mark.parametrize("name", ["KMeans", "AssociativeMemory"])
def test_a_stored_model_is_refused(name):
    with pytest.raises(NgmlError, match="another release"):
        stored_model(name)


@pytest.mark.parametrize("name", MODELS)
def test_a_stored_model_whose_class_has_moved_does_not_load(name):
    with pytest.raises((ImportError, AttributeError)):
        stored_model(name)


def test_a_stored_scaler_scales_as_it_did():
    assert stored_model("Scaler").transform([[3, 1]]) == [[0, 1]]
    assert stored_model("Scaler", "models-2.pickle").transform([[2.5, 2]]) == [[0, 0]]


if __name__ == "__main__":
    print(*surface(), sep="\n")
