"""Worked solutions for the exercises that have no function in ngml.explain."""

from ngml import _checks as checks
from ngml import logistic, regression
from ngml._base.inputs import Array, Number, Row
from ngml._typeset.board import Board, Explanation
from ngml._typeset.notation import number, term
from ngml._typeset.working import write_errors, write_gaussian, write_slopes
from ngml.kernels import Gaussian


def gradient(theta: Array, X: Array, y: Array, lam: Number = 0) -> Explanation:
    theta, X, y, lam = checks.problem(theta, X, y, lam=lam)
    board = Board()
    board.say("Find the error of each example.")
    write_errors(board, theta, X, y)
    write_slopes(board, theta, X, y, lam)
    return board.finish(regression.gradient(theta, X, y, lam))


def sigmoid(z: Number) -> Explanation:
    board, result = Board(), logistic.sigmoid(z)
    board.equation("g(z)", "{1}/{1 + exp(-z)}", f"{{1}}/{{1 + exp(-{term(z)})}}", number(result))
    return board.finish(result)


def gaussian(x: Row, l: Row, sigma: Number) -> Explanation:
    board, kernel = Board(), Gaussian(sigma)
    board.equation("k(x, l)", "exp(-{‖x - l‖²}/{2σ²})")
    write_gaussian(board, "k(x, l)", x, l, kernel)
    return board.finish(kernel(x, l))
