"""The steps that several worked solutions share.

X comes without its column of ones. Each does the arithmetic that it prints, and calls no formula of
the lesson: so what it prints stays true after the lesson has been edited.
"""

from math import dist, exp, log1p
from operator import mul
from typing import Any

from ngml._typeset.board import Board
from ngml._typeset.notation import bracket, number, point, products, series, sub, term
from ngml.aliases import Number, Row
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import divide, sumprod


def write_score(board: Board, name: str, theta: Vector) -> None:
    """θᵀx with θ's numbers in it."""

    def write(j: int) -> str:
        return f"{bracket(theta[j])}·x{sub(j) if len(theta) > 2 else ''}" if j else number(theta[0])

    board.equation(name, series(range(len(theta)), write))


def dot(u: Row, v: Row) -> Any:
    """u₁v₁ + u₂v₂ + … Where the terms cancel that is 0, and not their rounding error.

    >>> dot([0.1, 0.2, 0.3], [1, 1, -1]), dot([1e-9], [1])
    (0.0, 1e-09)
    """
    total = sumprod(u, v)
    if isinstance(total, float) and abs(total) < 1e-15 * max(map(abs, map(mul, u, v))):
        return 0.0
    return total


def scores_of(theta: Vector, X: Matrix) -> list[Number]:
    return [dot(theta.entries, [1, *x]) for x in X.rows]


def write_errors(board: Board, theta: Vector, X: Matrix, y: Vector, squared: bool = False) -> Row:
    """The hypothesis, and the table of what it makes of each example. Returns the errors."""
    errors = [dot([*theta, y_i], [1, *x, -1]) for x, y_i in zip(X.rows, y)]
    squares = {"(h - y)²": [e * e for e in errors]} if squared else {}
    write_score(board, "h(x)", theta)
    board.table({"x": X.rows, "h": scores_of(theta, X), "y": y, "h - y": errors, **squares})
    return errors


def write_gradient(board: Board, theta: Vector, X: Matrix, errors: Row, lam: Number) -> Row:
    """From the errors h − y to the gradient. The way is the same whichever h it is."""
    columns = X.with_ones.T.rows
    m = len(errors)
    pulls = [0, *(lam * theta_j for theta_j in theta[1:])]
    gradient = [divide(dot([*errors, p], [*x_j, 1]), m) for x_j, p in zip(columns, pulls)]
    formula = "[Σ (h - y)·xⱼ + λθⱼ]" if lam else "Σ (h - y)·xⱼ"
    board.say(f"Find the gradient, with $x₀ = 1${' and no penalty on $θ₀$' if lam else ''}.")
    board.equation("{∂J}/{∂θⱼ}", "{1}/{m}·" + formula)
    for j in board.some(len(theta), most=4):
        terms = products(errors, columns[j])
        if lam and j:
            terms += f" + {bracket(lam)}·{bracket(theta[j])}"
        board.equation(f"{{∂J}}/{{∂θ{sub(j)}}}", f"{{1}}/{{{m}}}·[{terms}]", number(gradient[j]))
    return gradient


def write_gaussian(board: Board, name: str, x: Row, l: Row, sigma: Number) -> None:
    """The squared distance, and the similarity that it gives."""
    squared = number(sum((a - b) * (a - b) for a, b in zip(x, l)))
    terms = [f"({number(a)} - {term(b)})²" for a, b in zip(x, l)]
    board.equation("‖x - l‖²", series(terms, str), squared)
    working = f"exp(-{{{squared}}}/{{2·{bracket(sigma)}²}})"
    board.equation(name, working, number(gaussian(x, l, sigma)))


def gaussian(x: Row, l: Row, sigma: Number) -> float:
    widths = dist(x, l) / sigma
    return exp(-widths * widths / 2)


def log_loss(z: Number, y: int) -> float:
    """−log(h) if y = 1, or −log(1 − h), in a form that cannot overflow."""
    wrong_way = float(-z if y else z)
    return max(wrong_way, 0) + log1p(exp(-abs(wrong_way)))


def write_columns(board: Board, x: Row, **columns: Any) -> None:
    """A table with a numbered row for each example x."""
    board.table({"i": range(1, len(x) + 1), "x": map(point, x), **columns})
