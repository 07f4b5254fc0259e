"""Feature scaling, worked."""

from math import isqrt, sqrt
from typing import Any

from ngml import _checks as checks
from ngml._typeset.board import Board, Explanation
from ngml._typeset.notation import added, number, squares
from ngml.aliases import Array, Row
from ngml.features import Scaler
from ngml.linalg import Matrix
from ngml.linalg.arithmetic import divide


def scaling(X: Array) -> Explanation:
    """Work out :class:`~ngml.features.Scaler` for each feature. ``result`` is the scaled X.

    >>> scaling([1, 7])
    Feature 1. Find its mean μ, and its standard deviation s.
      μ = (1 + 7)/2 = 4
      s² = ((-3)² + 3²)/2 = 9
      s = √9 = 3
      x  x - μ  (x - μ)/s
      1     -3         -1
      7      3          1
    """
    X = checks.table(X)
    found, board = Matrix(Scaler().fit_transform(X)), Board(X)
    for j in board.some(X.shape[1], most=4):
        board.say(f"Feature {j + 1}. Find its mean $μ$, and its standard deviation $s$.")
        board.compare("Scaler", _write_feature(board, X.T.rows[j]), found.T.rows[j])
    return board.finish(found)


def _write_feature(board: Board, x: Row) -> Row:
    m = len(x)
    mu = x[0] if len(set(x)) == 1 else divide(sum(x), m)
    centred = [a - mu for a in x]
    variance = divide(sum(a * a for a in centred), m)
    board.equation("μ", f"{{{added(x)}}}/{{{m}}}", number(mu))
    board.equation("s²", f"{{{squares(centred)}}}/{{{m}}}", number(variance))
    if variance:
        board.equation("s", f"√{{{number(variance)}}}", number(s := _root(variance)))
    else:
        board.say(f"The feature is constant, so take $s = {(s := 1)}$.")
    columns = x, centred, [divide(a, s) for a in centred]
    board.table(["x", "x - μ", "(x - μ)/s"], m, lambda i: [number(c[i]) for c in columns])
    return columns[-1]


def _root(a: Any) -> Any:
    """Exact, if it can be."""
    root = divide(*map(isqrt, a.as_integer_ratio()))
    return root if root * root == a and not isinstance(a, float) else sqrt(a)
