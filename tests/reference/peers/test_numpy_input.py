"""What NumPy and pandas hand over."""

import numpy as np
import pandas as pd
import pytest

from ngml import DataError, LinearRegression, Matrix, Vector


@pytest.mark.parametrize("kind", ["datetime64[ns]", "datetime64[D]", "timedelta64[ns]"])
@pytest.mark.parametrize("container", [np.array, list, pd.Series, pd.DataFrame])
def test_dates_are_refused_in_any_unit(kind, container):
    dates = container(np.array([1, 2, 3]).astype(kind))
    with pytest.raises(DataError, match=r"not (a number|numbers)"):
        LinearRegression().fit(dates, [1, 2, 4])
    with pytest.raises(DataError, match=r"not (a number|numbers)"):
        LinearRegression().fit([1, 2, 4], dates)


def test_arrays_pick_rows():
    A = Matrix([[1, 2], [3, 4], [5, 6]])
    assert A[np.array([2, 0])] == [[5, 6], [1, 2]]
    assert A[np.array([1, 2, 3]) > 2, :] == [[5, 6]]
    assert A[np.int64(1)] == Vector([3, 4])


def test_numpys_functions_take_a_matrix():
    A, v = Matrix([[1, 2], [3, 4]]), Vector([1.0, 2.0])
    assert (np.sum(A), np.mean(v), np.max(A), np.dot(v, v), np.shape(v)) == (10, 1.5, 4, 5, (2, 1))
    assert np.mean(A, axis=0).tolist() == [2, 3] and np.sum(A, 1).tolist() == [3, 7]
    assert np.concatenate([v, np.ones(1)]).tolist() == [1, 2, 1]
    assert np.allclose(np.linalg.solve(A, v), A.solve(v)) and np.where(v, 1, 0).all()
