"""Worked solutions for the exercises that have no function in ngml.explain."""

from ngml import _checks as checks
from ngml import regression
from ngml._typeset import working
from ngml._typeset.board import Board, Explanation
from ngml._typeset.working import write_errors, write_gaussian, write_gradient
from ngml.aliases import Array, Number, Row
from ngml.kernels import Gaussian


def gradient(theta: Array, X: Array, y: Array, lam: Number = 0) -> Explanation:
    theta, X, y, lam = checks.matrices(theta, X, y, lam=lam)
    board = Board((theta, X, y))
    board.say("Find the error of each example.")
    written = write_gradient(board, theta, X, write_errors(board, theta, X, y), lam)
    return board.finish(regression.gradient(theta, X, y, lam), "regression.gradient", written)


def gaussian(x: Row, l: Row, sigma: Number) -> Explanation:
    board = Board()
    board.equation("k(x, l)", "exp(-{‖x - l‖²}/{2σ²})")
    write_gaussian(board, "k(x, l)", x, l, sigma)
    return board.finish(Gaussian(sigma)(x, l), "Gaussian", working.gaussian(x, l, sigma))
