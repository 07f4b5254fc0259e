"""Matrix products on plain lists, for the solvers. The entries may be Decimals."""

from collections import Counter
from operator import mul
from typing import Any

from ngml._base.arithmetic import transpose
from ngml.aliases import Row, Rows
from ngml.linalg.arithmetic import sumprod


def product(A: Rows, B: Rows) -> list[list[Any]]:
    """The rows of AB."""
    columns = transpose(B)
    return [[sumprod(row, column) for column in columns] for row in A]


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
        lower.append([sumprod(weighted, other) for other in columns[: i + 1]])
    return [row + [below[i] for below in lower[i + 1 :]] for i, row in enumerate(lower)]


def _cross_products_of_many(columns: Rows, weights: Row | None) -> list[list[Any]]:
    """A column made from a category has one usual value. Only its other rows need be visited."""
    m, n = len(columns[0]), len(columns)
    weights = weights or [1] * m
    usual = [Counter(column[:: m // 20]).most_common(1)[0][0] for column in columns]
    counts = [column.count(value) for column, value in zip(columns, usual)]
    order = sorted(range(n), key=counts.__getitem__)  # the most varied first
    totals, result = [sumprod(weights, column) for column in columns], [[0.0] * n for _ in columns]
    for place, j in enumerate(order):
        if counts[j] < 0.7 * m:
            weighted = list(map(mul, weights, columns[j]))
            products = [sumprod(weighted, columns[k]) for k in order[: place + 1]]
        else:
            rows = [i for i, a in enumerate(columns[j]) if a != usual[j]]
            extra = [weights[i] * (columns[j][i] - usual[j]) for i in rows]
            products = [
                usual[j] * totals[k] + sumprod(extra, [columns[k][i] for i in rows])
                for k in order[: place + 1]
            ]
        for k, value in zip(order, products):
            result[j][k] = result[k][j] = value
    return result
