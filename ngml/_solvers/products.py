"""Matrix products for when there are too many multiplications to watch."""

from collections import Counter
from itertools import repeat
from operator import mul
from typing import Any, cast

from ngml._base.arithmetic import dot, transpose
from ngml._base.inputs import Row, Rows
from ngml._support.grid import Grid, MatrixOrVector, from_entries, is_exact, is_float

MOST_WATCHED = 200  # multiplications. Up to here, the lesson's own loop runs.


def is_large(A: Grid, B: Grid) -> bool:
    return A.shape[0] * A.shape[1] * B.shape[1] > MOST_WATCHED


def quick_product(A: Grid, B: MatrixOrVector) -> MatrixOrVector:
    """The twin of Matrix.__matmul__."""
    if B.shape[1] == 1:
        return _times_column(A, B)
    columns = transpose(B.rows)
    entries = [dot(row, column) for row in A.rows for column in columns]
    return from_entries(type(B), entries, len(columns))


def _times_column(A: Grid, v: MatrixOrVector) -> MatrixOrVector:
    """A cost and its gradient both ask for X @ theta. X never changes, so it keeps the last."""
    question = type(v), is_float(v), is_exact(v), v.entries  # 1 == 1.0, yet the answers differ
    asked, answer = vars(A).get("_last_product", (None, v))
    if question != asked:
        answer = from_entries(type(v), tuple(map(dot, A.rows, repeat(v.entries))), columns=1)
        vars(A)["_last_product"] = question, answer
    return cast(MatrixOrVector, answer)


def product(A: Rows, B: Rows) -> list[list[Any]]:
    """The same on plain lists, whose entries may be Decimals."""
    columns = transpose(B)
    return [[dot(row, column) for column in columns] for row in A]


def cross_products(columns: Rows, weights: Row | None = None) -> list[list[Any]]:
    """XᵀX from the columns of X, or XᵀWX with one weight for each row of X.

    The result is symmetric, so half is computed and the rest mirrored.

    >>> cross_products([[1, 1, 1, 1], [0, 1, 2, 3]])
    [[4, 6], [6, 14]]
    """
    if len(columns) > 10 and len(columns[0]) > 1000:
        return _cross_products_of_many(columns, weights)
    lower = []
    for i, column in enumerate(columns):
        weighted = column if weights is None else list(map(mul, weights, column))
        lower.append([dot(weighted, other) for other in columns[: i + 1]])
    return [row + [below[i] for below in lower[i + 1 :]] for i, row in enumerate(lower)]


def _cross_products_of_many(columns: Rows, weights: Row | None) -> list[list[Any]]:
    """A column made from a category has one usual value. Only its other rows need be visited."""
    m, n = len(columns[0]), len(columns)
    weights = weights or [1] * m
    usual = [Counter(column[:: m // 20]).most_common(1)[0][0] for column in columns]
    counts = [column.count(value) for column, value in zip(columns, usual)]
    order = sorted(range(n), key=counts.__getitem__)  # the most varied first
    totals, result = [dot(weights, column) for column in columns], [[0] * n for _ in columns]
    for place, j in enumerate(order):
        if counts[j] < 0.7 * m:
            weighted = list(map(mul, weights, columns[j]))
            products = [dot(weighted, columns[k]) for k in order[: place + 1]]
        else:
            rows = [i for i, a in enumerate(columns[j]) if a != usual[j]]
            extra = [weights[i] * (columns[j][i] - usual[j]) for i in rows]
            products = [
                usual[j] * totals[k] + dot(extra, [columns[k][i] for i in rows])
                for k in order[: place + 1]
            ]
        for k, value in zip(order, products):
            result[j][k] = result[k][j] = value
    return result
