"""Worked solutions for the exercises that have no function in ngml.explain."""

from ngml import logistic, regression
from ngml._support import checks
from ngml._support.board import Board, Explanation
from ngml._support.inputs import Array, Number, Row
from ngml._support.notation import added, bracket, number, point, squares, term
from ngml._support.working import (
    write_errors,
    write_gaussian,
    write_score,
    write_slopes,
    write_sums,
)
from ngml.kernels import Gaussian
from ngml.linalg import Matrix, Vector


def gradient(theta: Array, X: Array, y: Array, lam: Number = 0) -> Explanation:
    theta, X, y = checks.as_given(theta, X, y)
    board = Board()
    board.say("Find the error of each example.")
    write_errors(board, theta, X, y)
    write_slopes(board, theta, X, y, lam)
    return board.finish(regression.gradient(theta, X, y, lam))


def sigmoid(z: Number) -> Explanation:
    board, result = Board(), logistic.sigmoid(z)
    board.equation("g(z)", "{1}/{1 + exp(-z)}", f"{{1}}/{{1 + exp(-{term(z)})}}", number(result))
    return board.finish(result)


def logistic_cost(theta: Array, X: Array, y: Array, lam: Number = 0) -> Explanation:
    theta, X, y = checks.labelled(theta, X, y)
    J, lam = logistic.cost(theta, X, y, lam), checks.lam(lam)
    losses = [logistic.loss(z, y_i) for z, y_i in zip(checks.with_ones(X) @ theta, y)]
    board = Board()
    board.say("The loss is $-log(h)$ if $y = 1$, and $-log(1 - h)$ if $y = 0$.")
    _write_table(board, theta, X, y, "loss", losses)
    formula, working = "{1}/{m}·Σ loss", f"{{1}}/{{{len(X)}}}·[{added(losses)}]"
    board.say(f"Take the mean{', and add a penalty that leaves out $θ₀$' if lam else ''}.")
    if lam:
        formula += " + {λ}/{2m}·Σ θⱼ²"
        working += f" + {{{bracket(lam)}}}/{{2·{len(X)}}}·[{squares(theta[1:])}]"
    board.equation("J(θ)", formula, working, number(J))
    return board.finish(J)


def logistic_gradient(theta: Array, X: Array, y: Array, lam: Number = 0) -> Explanation:
    theta, X, y = checks.labelled(theta, X, y)
    slopes = logistic.gradient(theta, X, y, lam)
    errors = [logistic.error(z, y_i) for z, y_i in zip(checks.with_ones(X) @ theta, y)]
    board = Board()
    board.say("Find the error of each example.")
    _write_table(board, theta, X, y, "h - y", errors)
    write_sums(board, theta, X, errors, slopes, checks.lam(lam))
    return board.finish(slopes)


def _write_table(board: Board, theta: Vector, X: Matrix, y: Vector, name: str, last: Row) -> None:
    """Each example's score and probability, and one more column."""
    z = checks.with_ones(X) @ theta

    def row(i: int) -> list[str]:
        return [point(X.rows[i]), *map(number, [y[i], z[i], logistic.sigmoid(z[i]), last[i]])]

    write_score(board, "z", theta)
    board.table(["x", "y", "z", "h = g(z)", name], len(X), row)


def gaussian(x: Row, l: Row, sigma: Number) -> Explanation:
    board, kernel = Board(), Gaussian(sigma)
    board.equation("k(x, l)", "exp(-{‖x - l‖²}/{2σ²})")
    write_gaussian(board, "k(x, l)", x, l, kernel)
    return board.finish(kernel(x, l))
