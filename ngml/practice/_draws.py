"""The numbers of ngml's topics. Each function draws some, or None if they make a poor problem.

All problems of one topic have the same size, and so take about the same work.
"""

from fractions import Fraction
from math import isqrt
from random import Random
from typing import Any

from ngml import logistic, regression, svm
from ngml.aliases import Row
from ngml.kernels import Gaussian
from ngml.linalg import Matrix, Vector
from ngml.practice import _solutions


def _ints(random: Random, count: int, low: int, high: int) -> Any:
    """Python promises the same numbers on every version only from ``random()``."""
    return [low + int(random.random() * (high - low + 1)) for _ in range(count)]


def _one_of(random: Random, *choices: Any) -> Any:
    return choices[int(random.random() * len(choices))]


def _rows(random: Random, m: int, n: int, low: int = -3, high: int = 5) -> Any:
    return [_ints(random, n, low, high) for _ in range(m)]


def _are_simple(numbers: Any, denominator: int) -> bool:
    return all(Fraction(a).denominator <= denominator for a in numbers)


def _table(random: Random, m: int, last: int = 5) -> Any:
    """Different inputs, and answers that lie near a line."""
    x = sorted(_ints(random, m, 0, last))
    intercept, slope = _ints(random, 2, 1, 3)
    y = [intercept + slope * x_i + noise for x_i, noise in zip(x, _ints(random, m, -1, 2))]
    return {"X": Matrix(x).tolist(), "y": y} if len(set(x)) == m else None


def _labelled(random: Random, m: int, n: int = 2, least: int = 2) -> Any:
    """Different points, with at least so many of each class."""
    X = _rows(random, m, n, 0, 5)
    y = _ints(random, m, 0, 1)
    is_mixed = len(set(map(tuple, X))) == m and least <= sum(y) <= m - least
    return {"X": X, "y": y} if is_mixed else None


def _losses(theta: Row, X: Any, y: Row) -> Row:
    return [svm.cost1((2 * y_i - 1) * logistic.score(theta, x)) for x, y_i in zip(X, y)]


def accuracy(random: Random) -> Any:
    x = sorted(_ints(random, 10, 1, 30))
    least = _one_of(random, 10, 15, 20)
    wrong = sorted(range(10), key=lambda _: random.random())[: _one_of(random, 1, 2, 3, 4, 5, 6, 7)]
    y = [int((x_i >= least) != (i in wrong)) for i, x_i in enumerate(x)]
    return {"X": Matrix(x).tolist(), "y": y, "least": least} if len(set(x)) == 10 else None


def cost(random: Random) -> Any:
    table = _table(random, 4)
    theta = _ints(random, 2, 1, 4)
    return {"theta": theta, **table} if table and all(regression.gradient(theta, **table)) else None


def descent(random: Random) -> Any:
    given = cost(random)
    is_even = given and _are_simple(regression.gradient(**given), 2)
    return given | {"alpha": Fraction(1, 10)} if is_even else None


def learning_rate(random: Random) -> Any:
    """The cost rises in the second step, or else α is below its limit."""
    table = _table(random, 2, last=3)
    theta = _ints(random, 2, 0, 4)
    if not table or not all(regression.gradient(theta, **table)):
        return None
    given = {"theta": theta, **table, "alpha": _one_of(random, Fraction(1, 4), Fraction(1, 2), 1)}
    first, second = _solutions.two_costs(**given)
    is_fair = _are_simple([first, second], 256) and 0 < second < 200
    is_clear = (second > first) == (given["alpha"] > regression.max_learning_rate(table["X"]))
    return given if is_fair and is_clear else None


def dimensions(random: Random) -> Any:
    (m, n), B, C = _rows(random, 3, 2, 2, 4)
    i, j = _one_of(random, (1, 2), (2, 1), (2, 3))
    exists = [n == B[0], B[1] == m, n == C[0]]  # for AB, BA and AC
    is_mixed = j <= n and any(exists) and not all(exists)
    return {"A": _rows(random, m, n, -9, 9), "B": B, "C": C, "i": i, "j": j} if is_mixed else None


def sums(random: Random) -> Any:
    A = _rows(random, 2, 2)
    B = _rows(random, 2, 2)
    v = _ints(random, 2, -2, 3)
    if not all(v) or B[0][1] == B[1][0]:
        return None
    return {"A": A, "B": B, "v": v, "c": _one_of(random, 2, 3, 4)}


def product(random: Random) -> Any:
    A = _rows(random, 2, 3)
    B = _rows(random, 3, 2)
    return {"A": A, "B": B} if (Matrix(A) @ B).rank() == 2 and all(map(any, B)) else None


def commuting(random: Random) -> Any:
    """One pair in three does commute, since B is A plus a multiple of I."""
    A = _rows(random, 2, 2, -2, 3)
    m, n, k = _ints(random, 3, 2, 5)
    B = _one_of(
        random,
        _rows(random, 2, 2, -2, 3),
        _rows(random, 2, 2),
        (A + k * Matrix.identity(2)).tolist(),
    )
    return {"A": A, "B": B, "m": m, "n": n} if m != n and all(Matrix(A).entries) else None


def inverse(random: Random) -> Any:
    A = _rows(random, 3, 3, -1, 3)
    is_simple = abs(A[0][0]) == 1 and sum(row.count(0) for row in A) == 1
    return {"A": A} if is_simple and Matrix(A).determinant() ** 2 in (1, 4, 9, 16) else None


def scaling(random: Random) -> Any:
    x = _ints(random, 5, 0, 20)
    mean, rest = divmod(sum(x), 5)
    squares = sum((a - mean) ** 2 for a in x)
    is_whole = not rest and isqrt(squares // 5) ** 2 * 5 == squares
    return {"X": Matrix(x).tolist()} if is_whole and len(set(x)) > 2 else None


def normal_equation(random: Random) -> Any:
    table = _table(random, 4)
    theta = table and regression.normal_equation(**table)
    return table if table and _are_simple(theta, 10) and regression.cost(theta, **table) else None


def logistic_gradient(random: Random) -> Any:
    table = _labelled(random, 4, least=1)
    is_sloped = table and all(logistic.gradient([0, 0, 0], **table)[1:])
    return {"theta": [0, 0, 0], **table} if is_sloped else None


def svm_cost(random: Random) -> Any:
    """Some examples have a loss, and some have none."""
    table = _labelled(random, 4)
    theta = [*_ints(random, 1, -5, 2), *_ints(random, 2, -1, 2)]
    losses = _losses(theta, **table) if table and all(theta) else []
    is_mixed = 1 <= losses.count(0) <= 2 and max(losses) <= 5
    return {"theta": theta, **table, "C": _one_of(random, 2, 3, 4, 5)} if is_mixed else None


def margin(random: Random) -> Any:
    """‖θ‖ is whole, and each example is on its own side."""
    a, b = _one_of(random, (3, 4), (4, 3), (3, -4), (4, -3), (6, 8), (8, -6))
    table = _labelled(random, 4)
    theta = [*_ints(random, 1, -25, 5), a, b]
    return {"theta": theta, **table} if table and svm.margin(theta, **table) > 0 else None


def soft_margin(random: Random) -> Any:
    """The steeper boundary has the smaller losses, and there is no tie."""
    table = _labelled(random, 4, n=1)
    first, second = ([*_ints(random, 1, -9, -1), _one_of(random, 1, 2, 3)] for _ in range(2))
    if not table or first[1] == second[1]:
        return None
    a = sum(_losses(first, **table))
    b = sum(_losses(second, **table))
    is_clear = max(a, b) <= 6 and (a - b) * (first[1] - second[1]) < 0
    return {"first": first, "second": second, **table} if is_clear else None


def kernels(random: Random) -> Any:
    x, l = _rows(random, 2, 2, 1, 5)
    return {"x": x, "l": l, "sigma": _one_of(random, 2, 3)} if x != l else None


def mercer(random: Random) -> Any:
    a, c = _ints(random, 2, 1, 9)
    (b,) = _ints(random, 1, -8, 8)
    return {"K": [[a, b], [b, c]]} if b else None


def landmarks(random: Random) -> Any:
    """The landmarks vote in opposite ways, and the score is far enough from 0 to allow rounding."""
    points = _rows(random, 3, 2, 0, 3)
    x, *marks = points
    theta = [*_ints(random, 1, -1, 1), *_ints(random, 2, -3, 3)]
    kernel = Gaussian(_one_of(random, 1, 2))
    f = svm.landmark_features(x, marks, kernel)
    is_fair = len(set(map(tuple, points))) == 3 and theta[1] * theta[2] < 0
    given = {"theta": theta, "x": x, "landmarks": marks, "kernel": kernel}
    return given if is_fair and min(f[1], f[2], abs(float(f.dot(theta)))) > 0.1 else None


def separable(random: Random) -> Any:
    """Just three examples are nearest to a line, and they are its support vectors."""
    X = _rows(random, 5, 2, 0, 5)
    (theta_0,) = _ints(random, 1, -9, 9)
    a, b = _ints(random, 2, -2, 2)
    scores = [theta_0 + a * x_1 + b * x_2 for x_1, x_2 in X]
    y = [int(z > 0) for z in scores]
    sizes = sorted(map(abs, scores))
    if not (
        0 < sizes[0] == sizes[2] < sizes[3] and 2 <= sum(y) <= 3 and len({*map(tuple, X)}) == 5
    ):
        return None
    best: Any = svm.exact(X, y)
    is_best = best.theta * sizes[0] == Vector([theta_0, a, b]) and len(best.support) == 3
    is_simple = _are_simple(best.multipliers, 10) and max(best.multipliers) <= 2
    return {"X": X, "y": y} if is_best and is_simple else None


def choosing(random: Random) -> Any:
    """Each pair of m and n is far from the thresholds between the rules."""
    kinds = [_one_of(random, (50, 5000), (1000, 5), (100_000, 20)) for _ in range(4)]
    return {"sizes": [[size * _one_of(random, 1, 2, 4, 6) for size in kind] for kind in kinds]}
