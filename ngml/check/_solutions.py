"""Worked solutions for the exercises that have no function in ngml.explain."""

from ngml import _inputs, logistic, regression
from ngml._inputs import Number, Row, Rows
from ngml.explain._board import Board, Explanation
from ngml.explain._notation import added, bracket, number, point, squares, term
from ngml.explain._regression import write_errors, write_score, write_slopes
from ngml.explain._svm import write_gaussian
from ngml.kernels import Gaussian
from ngml.linalg._dot import dot, transpose
from ngml.regression._formulas import errors_at


def gradient(theta: Row, X: Rows, y: Row, lam: Number = 0) -> Explanation:
    board, result = Board(), regression.gradient(theta, X, y, lam)
    theta, X, y = _inputs.problem(theta, X, y)
    errors = errors_at(theta, X, y)
    board.say("Find the error of each example.")
    write_errors(board, theta, X, y, errors)
    write_slopes(board, theta, errors, transpose(X), lam)
    return board.finish(result)


def sigmoid(z: Number) -> Explanation:
    board, result = Board(), logistic.sigmoid(z)
    board.equation("g(z)", "{1}/{1 + exp(-z)}", f"{{1}}/{{1 + exp(-{term(z)})}}", number(result))
    return board.finish(result)


def logistic_cost(theta: Row, X: Rows, y: Row, lam: Number = 0) -> Explanation:
    board, result = Board(), logistic.cost(theta, X, y, lam)
    losses = [logistic.cost(theta, [x], [y_i]) for x, y_i in zip(X, y)]

    def row(i: int) -> list[str]:
        z = dot(theta, [1, *X[i]])
        return [point(X[i]), *map(number, [y[i], z, logistic.sigmoid(z), losses[i]])]

    board.say("The loss is $-log(h)$ if $y = 1$, and $-log(1 - h)$ if $y = 0$.")
    write_score(board, "z", theta)
    board.table(["x", "y", "z", "h = g(z)", "loss"], len(X), row)
    formula, working = "{1}/{m}·Σ loss", f"{{1}}/{{{len(X)}}}·[{added(losses)}]"
    if lam:
        board.say("The penalty leaves out $θ₀$.")
        formula += " + {λ}/{2m}·Σ θⱼ²"
        working += f" + {{{bracket(lam)}}}/{{2·{len(X)}}}·[{squares(theta[1:])}]"
    board.equation("J(θ)", formula, working, number(result))
    return board.finish(result)


def gaussian(x: Row, l: Row, sigma: Number) -> Explanation:
    board, kernel = Board(), Gaussian(sigma)
    board.equation("k(x, l)", "exp(-{‖x - l‖²}/{2σ²})")
    write_gaussian(board, "k(x, l)", x, l, kernel)
    return board.finish(kernel(x, l))
