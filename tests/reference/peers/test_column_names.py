"""A table whose columns are in another order is refused, by whichever way it arrives."""

import copy
import json
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import linear_model

from ngml import DataError, KernelSVM, LinearRegression, LinearSVM, data, plot, selection
from ngml.features import Scaler

ROWS, Y = data.moons(20)
TABLE = pd.DataFrame(ROWS, columns=["a", "b"])
SWAPPED = TABLE[["b", "a"]]


def refused():
    return pytest.raises(DataError, match="same columns, in the same order")


def series(table):
    return [row for _, row in table.iterrows()]


@pytest.mark.parametrize("kind", [LinearRegression, LinearSVM, KernelSVM])
@pytest.mark.parametrize(
    "way",
    [
        lambda X, y: (X, y),
        lambda X, y: (X[:12] + X[12:], y),
        lambda X, y: selection.split(X, y)[::2],
        lambda X, y: copy.deepcopy((X, y)),
        lambda X, y: pickle.loads(pickle.dumps((X, y))),
    ],
    ids=["as it is", "sliced", "split again", "copied", "pickled"],
)
def test_names_survive_a_split(kind, way):
    X, X_test, y, _ = selection.split(TABLE, Y)
    model = kind().fit(*way(X, y))
    assert model.predict(TABLE) == model.predict(ROWS) and len(model.predict(X_test)) == 5
    for wrong in SWAPPED, selection.split(SWAPPED, Y)[1], TABLE.rename(columns={"a": "c"}):
        with refused():
            model.predict(wrong)


def test_a_scaler_keeps_the_names_too():
    with refused():
        Scaler().fit(selection.split(TABLE, Y)[0]).transform(SWAPPED)


def test_the_parts_are_the_lists_that_they_always_were():
    parts, plain = selection.split(TABLE, Y), selection.split(ROWS, Y)
    assert parts == plain and repr(parts) == repr(plain) and json.dumps(parts) == json.dumps(plain)
    assert np.array(parts[0]).shape == pd.DataFrame(parts[0]).shape == (15, 2)
    assert linear_model.LinearRegression().fit(parts[0], parts[2]).n_features_in_ == 2
    for row in parts[0]:
        row.append(row[0] ** 2)
    assert len(LinearSVM().fit(parts[0], parts[2]).predict(TABLE.assign(c=TABLE.a**2))) == 20


@pytest.mark.parametrize("X", [TABLE, series(TABLE), selection.split(TABLE, Y, seed=1)[0]])
def test_the_other_ways_through_selection(X):
    y = [0, 1] * 10
    y, model = y[: len(X)], LinearSVM()
    with refused():
        selection.search(model, X, y, C=[1]).model.predict(SWAPPED)
    for function, more in [
        (selection.search, {"C": [1]}),
        (selection.validation_curve, {"C": [1]}),
        (selection.learning_curve, {"sizes": [4]}),
    ]:
        function(model, X, y, validation=(TABLE, Y), **more)
        with refused():
            function(model, X, y, validation=(SWAPPED, Y), **more)


def test_a_row_given_as_a_series():
    model, right, wrong = LinearRegression().fit(TABLE, Y), TABLE.iloc[0], SWAPPED.iloc[0]
    assert model.predict([right]) == model.predict(ROWS[:1])
    for X in [wrong], wrong, [right, wrong], [ROWS[0], wrong]:
        with refused():
            model.predict(X)
    with refused():
        LinearRegression().fit(series(TABLE), Y).predict(SWAPPED)
    with refused():
        LinearRegression().fit([*series(TABLE), wrong], [*Y, 0])


def test_an_index_that_labels_examples_or_dates_is_not_taken_for_names():
    sizes = pd.Series([1.0, 2.0, 4.0, 3.0, 7.0], index=["mon", "tue", "wed", "thu", "fri"])
    model = LinearRegression().fit(sizes.to_frame("size"), 2 * sizes)
    assert model.predict(sizes[:2]) == pytest.approx([2, 4])
    windows = [sizes[i : i + 2] for i in range(3)]
    assert len(LinearRegression().fit(windows, sizes[2:]).predict([sizes[3:]])) == 1


def test_figures_check_the_names():
    line, svm = LinearRegression().fit(TABLE, Y), LinearSVM().fit(TABLE, Y)
    run = LinearRegression("descent").fit(TABLE[["a"]], Y)
    assert plot.fit(line, TABLE, Y) == plot.fit(line, ROWS, Y)
    assert plot.boundary(svm, TABLE, Y) == plot.boundary(svm, ROWS, Y)
    for draw in [
        lambda: plot.fit(line, SWAPPED, Y),
        lambda: plot.fit({"θ": [0, 1, 1], "model": line}, series(SWAPPED), Y),
        lambda: plot.fit(linear_model.LinearRegression().fit(TABLE, Y), SWAPPED, Y),
        lambda: plot.boundary(svm, *selection.split(SWAPPED, Y)[::2]),
        lambda: plot.contour(TABLE[["b"]], Y, run),
        lambda: plot.cost_surface(TABLE[["b"]], Y, run),
        lambda: plot.descent(TABLE[["b"]], Y, run),
    ]:
        with refused():
            draw()


def test_a_scatter_takes_its_axes_from_the_names():
    assert plot.scatter(SWAPPED, Y) == plot.scatter(SWAPPED.values, Y, xlabel="b", ylabel="a")
