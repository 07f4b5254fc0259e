"""The pieces of working that ngml.explain and ngml.check both write.

X comes without its column of ones, and every number from the lesson's own functions.
"""

from ngml import regression
from ngml._base.arithmetic import sumprod
from ngml._base.inputs import Number, Row
from ngml._typeset.board import Board
from ngml._typeset.notation import (
    bracket,
    cancelled,
    number,
    point,
    products,
    series,
    shown,
    sub,
    term,
)
from ngml.kernels import Gaussian
from ngml.linalg import Matrix, Vector


def write_score(board: Board, name: str, theta: Vector) -> None:
    """θᵀx with θ's numbers in it."""

    def write(j: int) -> str:
        return f"{bracket(theta[j])}·x{sub(j) if len(theta) > 2 else ''}" if j else number(theta[0])

    board.equation(name, series(len(theta), write))


def scores_of(theta: Vector, X: Matrix) -> list[Number]:
    rows = X.with_ones.rows
    return [cancelled(z, theta.entries, x) for z, x in zip(X.with_ones @ theta, rows)]


def errors_of(theta: Vector, X: Matrix, y: Vector) -> Vector:
    errors, rows = X.with_ones @ theta - y, X.with_ones.rows
    return Vector([cancelled(e, [*theta, y_i], [*x, 1]) for e, x, y_i in zip(errors, rows, y)])


def write_errors(board: Board, theta: Vector, X: Matrix, y: Vector, squared: bool = False) -> None:
    """The hypothesis, and the table of what it makes of each example."""
    header = ["x", "h", "y", "h - y", "(h - y)²"][: 5 if squared else 4]

    def row(i: int) -> list[str]:
        h = regression.hypothesis(theta, X[i])
        error = cancelled(h - y[i], [*theta, y[i]], [1, *X.rows[i], 1])
        values = [cancelled(h, theta.entries, [1, *X.rows[i]]), y[i], error, error * error]
        return [point(X.rows[i]), *map(number, values[: len(header) - 1])]

    write_score(board, "h(x)", theta)
    board.table(header, len(X), row)


def write_slopes(board: Board, theta: Vector, X: Matrix, y: Vector, lam: Number) -> None:
    """Each partial derivative of linear regression's cost."""
    slopes, errors = regression.gradient(theta, X, y, lam), errors_of(theta, X, y).entries
    write_sums(board, theta, X, errors, slopes, lam)


def write_sums(
    board: Board, theta: Vector, X: Matrix, errors: Row, slopes: Vector, lam: Number
) -> None:
    """From the errors h − y to the slopes. The way is the same whichever h it is."""
    columns = X.with_ones.T.rows
    formula = "[Σ (h - y)·xⱼ + λθⱼ]" if lam else "Σ (h - y)·xⱼ"
    board.say(f"Find each slope, with $x₀ = 1${' and no penalty on $θ₀$' if lam else ''}.")
    board.equation("{∂J}/{∂θⱼ}", "{1}/{m}·" + formula)
    for j in shown(len(theta), most=4):
        if j is None:
            board.beside("⋮")
            continue
        terms = products(errors, columns[j])
        if lam and j:
            terms += f" + {bracket(lam)}·{bracket(theta[j])}"
        working = f"{{1}}/{{{len(errors)}}}·[{terms}]"
        board.equation(
            f"{{∂J}}/{{∂θ{sub(j)}}}", working, number(cancelled(slopes[j], errors, columns[j]))
        )


def write_gaussian(board: Board, name: str, x: Row, l: Row, kernel: Gaussian) -> None:
    """The squared distance, and the similarity that it gives."""
    gaps = [a - b for a, b in zip(x, l)]
    squared = number(sumprod(gaps, gaps))
    board.equation(
        "‖x - l‖²", series(len(x), lambda j: f"({number(x[j])} - {term(l[j])})²"), squared
    )
    working = f"exp(-{{{squared}}}/{{2·{bracket(kernel.sigma)}²}})"
    board.equation(name, working, number(kernel(x, l)))
