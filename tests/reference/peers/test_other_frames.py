"""A data frame that is not pandas's is read correctly, or refused."""

import datetime

import pytest

from ngml import DataError, LinearRegression, Matrix, selection

np = pytest.importorskip("numpy")
pl = pytest.importorskip("polars")
pa = pytest.importorskip("pyarrow")


def records(columns):
    return np.rec.fromarrays(list(columns.values()), names=list(columns))


FRAMES = [pl.DataFrame, pa.table, pa.RecordBatch.from_pydict, records]
A, B, Y = [1, 2, 3, 4], [0.5, 0.0, 2.0, 1.0], [6, 2, 23, 14]  # y = a + 10b


@pytest.mark.parametrize("frame", FRAMES)
def test_columns_are_read_by_name_and_their_order_is_checked(frame):
    X = frame({"a": A, "b": B})
    assert Matrix(X) == Matrix([A, B]).T
    X_train, _, y_train, _ = selection.split(X, Y)
    for model in LinearRegression().fit(X, pa.array(Y)), LinearRegression().fit(X_train, y_train):
        assert model.predict(X) == pytest.approx(Y)
        with pytest.raises(DataError, match="same order"):
            model.predict(frame({"b": B, "a": A}))


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize(
    "column",
    [
        [datetime.date(2020, 1, day) for day in A],
        np.array(A, dtype="datetime64[ns]"),
        np.array(A, dtype="timedelta64[ns]"),
        [1.0, None, 3.0, 4.0],
        ["1", "2", "3", "4"],
    ],
    ids=["dates", "times", "durations", "missing", "text"],
)
def test_what_is_not_a_number_is_refused(frame, column):
    with pytest.raises(DataError):
        LinearRegression().fit(frame({"a": column, "b": B}), Y)


def test_a_frame_that_cannot_be_read_is_refused():
    class Unknown:
        columns = ("a", "b")

        def __iter__(self):
            return iter([[1, 2], [3, 5]])  # Are these its rows, or its columns?

    for X in Unknown(), pa.table([A, B], names=["a", "a"]):
        with pytest.raises(DataError, match="cannot read by their names"):
            Matrix(X)
