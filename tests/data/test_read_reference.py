"""Public files, read as they were published."""

from collections import Counter

import pytest

from ngml.data import read_table


@pytest.mark.parametrize(
    "name, shape, has_header, complete",
    [
        ("course/ex1data1.txt", (97, 2), False, (97, 1)),
        ("course/ex1data2.txt", (47, 3), False, (47, 2)),
        ("course/ex2data1.txt", (100, 3), False, (100, 2)),
        ("course/ex2data2.txt", (118, 3), False, (118, 2)),
        ("course/ex6data1.csv", (51, 3), True, (51, 2)),
        ("course/ex6data2.csv", (863, 3), True, (863, 2)),
        ("course/ex6data3_train.csv", (211, 3), True, (211, 2)),
        ("course/ex6data3_val.csv", (200, 3), True, (200, 2)),
        ("libsvm/heart_scale", (270, 14), False, (270, 13)),
        ("wild/winequality-red.csv", (1599, 12), True, (1599, 11)),
        ("wild/iris.data", (150, 5), False, (150, 4)),
        ("wild/auto-mpg.data", (398, 9), False, (392, 8)),
        ("wild/Advertising.csv", (200, 5), True, (200, 3)),
        ("wild/penguins.csv", (344, 8), True, (342, 4)),
        ("wild/ionosphere.csv", (351, 35), False, (351, 34)),
        ("wild/octave_hello.mat", (1, 10), False, (1, 9)),
    ],
)
def test_shapes(reference_data, name, shape, has_header, complete):
    table = read_table(reference_data / name)
    assert (table.shape, table.has_header, table.notices) == (shape, has_header, [])
    X = table.select().X
    assert (len(X), len(X[0])) == complete


def test_text_labels(reference_data):
    assert len(set(read_table(reference_data / "wild/iris.data").select().y)) == 3


def test_target_first(reference_data):
    cars = read_table(reference_data / "wild/auto-mpg.data").select(1)
    assert (len(cars.y), len(cars.features), cars.rows_dropped) == (392, 7, 6)
    penguins = read_table(reference_data / "wild/penguins.csv").select("species", [3, 4, 5, 6])
    assert (len(penguins.y), len(set(penguins.y))) == (342, 3)


def test_dna_strings(reference_data):
    promoters = read_table(reference_data / "wild/promoters.data").select(1, [3])
    assert Counter(promoters.y) == {"+": 53, "-": 53}
    assert set("".join(promoters.X)) == set("acgt")
