"""What pandas and NumPy write gives the table that they were given, or a message with the cause."""

from importlib.resources import files

import numpy as np
import pandas as pd
import pytest

from ngml.data import read_table
from ngml.errors import DataError

HOUSES = pd.read_csv(files("ngml.data") / "houses.csv")
FEW = HOUSES.head(12)
FRAMES = {
    "houses": HOUSES,
    "penguins": pd.read_csv(files("ngml.data") / "penguins.csv"),
    "sorted": HOUSES.sort_values("price"),
    "named index": FEW.rename_axis("id"),
    "index of words": FEW.set_axis([f"house {letter}" for letter in "abcdefghijkl"]),
    "index of times": FEW.set_axis(pd.date_range("2020-01-01 09:30", periods=12)),
    "spaces in names": FEW.rename(columns={"size_sqft": "size in ft", "price": "sale price"}),
    "spaces in cells": FEW.assign(town=["New York", "Rome", "Hull, UK"] * 4),
    "gaps": FEW.astype(float).mask(np.eye(12, 3) > 0),
    "signs and exponents": (FEW - 2000) * [0.5, 1, 1e12],
    "true and false": FEW.assign(dear=FEW.price > 400_000),
}
UNNAMED = {
    "houses": pd.DataFrame(HOUSES.to_numpy()),
    "heights": pd.DataFrame([[170 + i, 900 - 10 * i] for i in range(8)]),
    "normal": pd.DataFrame(np.random.default_rng(0).normal(size=(20, 3)).round(4)),
    "digits": pd.DataFrame(np.random.default_rng(0).integers(0, 9, size=(20, 5))),
}
WITH_INDEX = {
    "to_csv": lambda frame: frame.to_csv(),
    "tabs": lambda frame: frame.to_csv(sep="\t"),
    "spaces": lambda frame: frame.to_csv(sep=" "),
    "semicolons": lambda frame: frame.to_csv(sep=";", decimal=","),
    "to_string": lambda frame: frame.to_string(),
}
WITHOUT_INDEX = {
    "to_csv, no index": lambda frame: frame.to_csv(index=False),
    "to_string, no index": lambda frame: frame.to_string(index=False),
}
WRITERS = WITH_INDEX | WITHOUT_INDEX


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.txt"


def assert_same(table, frame):
    """The frame's columns, and no others, are chosen, with its values."""
    names = list(map(str, frame.columns))
    chosen = table.select()
    assert [*chosen.features, chosen.target] == names == table.names[-len(names) :]
    for row, wanted in zip(table.rows, frame.to_numpy(dtype=object).tolist(), strict=True):
        wanted = [None if pd.isna(a) else str(a) if isinstance(a, bool) else a for a in wanted]
        assert row[-len(names) :] == wanted


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("name", FRAMES)
def test_a_frame_is_read_as_it_was(path, name, writer):
    path.write_text(WRITERS[writer](FRAMES[name]))
    assert_same(read_table(path), FRAMES[name])


@pytest.mark.parametrize("writer", WITH_INDEX)
@pytest.mark.parametrize("name", UNNAMED)
def test_numbered_columns_beside_an_index_are_a_header(path, name, writer):
    path.write_text(WITH_INDEX[writer](UNNAMED[name]))
    assert_same(read_table(path), UNNAMED[name])


@pytest.mark.parametrize("writer", WITHOUT_INDEX)
@pytest.mark.parametrize("name", UNNAMED)
def test_numbered_columns_alone_need_to_be_declared(path, name, writer):
    path.write_text(WITHOUT_INDEX[writer](UNNAMED[name]))
    with pytest.raises(DataError, match=r"Line 1.*--header"):
        read_table(path)
    assert_same(read_table(path, header=True), UNNAMED[name])


@pytest.mark.parametrize("name", UNNAMED)
@pytest.mark.parametrize("delimiter", " ,")
@pytest.mark.parametrize("header", [None, "numbers", "words"])
def test_savetxt_is_read_exactly(path, name, delimiter, header):
    array = UNNAMED[name].to_numpy()
    names = {None: "", "numbers": "01234", "words": "abcde"}[header][: array.shape[1]]
    np.savetxt(path, array, delimiter=delimiter, header=delimiter.join(names))
    assert read_table(path).rows == array.tolist()


def saved_array(path):
    with path.open("wb") as file:
        np.save(file, HOUSES.to_numpy())


@pytest.mark.parametrize(
    "write, cause",
    [
        (HOUSES.to_json, "JSON"),
        (HOUSES.to_html, "HTML"),
        (HOUSES.to_pickle, "pickle"),
        (HOUSES.to_numpy().tofile, "binary array"),
        (saved_array, "binary array"),
        (lambda path: path.write_text(str(HOUSES)), "pandas prints"),
        (lambda path: path.write_text(str(FEW.price)), "pandas prints"),
        (lambda path: path.write_text(str(HOUSES.to_numpy())), "NumPy prints"),
        (lambda path: path.write_text(repr(HOUSES.to_numpy())), "NumPy prints"),
    ],
)
def test_other_forms_are_refused_by_name(path, write, cause):
    write(path)
    with pytest.raises(DataError, match=cause):
        read_table(path)
