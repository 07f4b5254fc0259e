"""Logistic regression's cost and gradient, worked."""

from math import exp

from ngml import _checks as checks
from ngml import logistic
from ngml._typeset.board import Board, Explanation
from ngml._typeset.notation import added, bracket, number, squares
from ngml._typeset.working import log_loss, scores_of, write_gradient, write_score
from ngml.aliases import Array, Number, Row
from ngml.linalg import Matrix, Vector


def logistic_cost(theta: Array, X: Array, y: Array, lam: Number = 0) -> Explanation:
    """Work out :func:`ngml.logistic.cost`, from a table of the losses.

    >>> logistic_cost([-2, 1], [1, 2, 4], [0, 1, 1])
    The loss is -log(h) if y = 1, and -log(1 - h) if y = 0.
      z = -2 + 1·x
      x  y   z  h = g(z)      loss
      1  0  -1  0.268941  0.313262
      2  1   0       0.5  0.693147
      4  1   2  0.880797  0.126928
    Take the mean.
      J(θ) = 1/m·Σ loss
           ≈ 1/3·[0.313262 + 0.693147 + 0.126928] ≈ 0.377779
    """
    theta, X, y, lam = checks.matrices(theta, X, y, classes=True, lam=lam)
    found, board = logistic.cost(theta, X, y, lam), Board((theta, X))
    losses = list(map(log_loss, scores_of(theta, X), y))
    J = (sum(losses) + sum(lam * a * a for a in theta[1:]) / 2) / len(X)
    board.say("The loss is $-log(h)$ if $y = 1$, and $-log(1 - h)$ if $y = 0$.")
    _write_table(board, theta, X, y, "loss", losses)
    formula, working = "{1}/{m}·Σ loss", f"{{1}}/{{{len(X)}}}·[{added(losses)}]"
    board.say(f"Take the mean{', and add a penalty that leaves out $θ₀$' if lam else ''}.")
    if lam:
        formula += " + {λ}/{2m}·Σ θⱼ²"
        working += f" + {{{bracket(lam)}}}/{{2·{len(X)}}}·[{squares(theta[1:])}]"
    board.equation("J(θ)", formula, working, number(J))
    return board.finish(found, "logistic.cost", J)


def logistic_gradient(theta: Array, X: Array, y: Array, lam: Number = 0) -> Explanation:
    """Work out :func:`ngml.logistic.gradient`, from a table of the errors.

    >>> logistic_gradient([0, 0], [1, 2, 3, 4], [0, 0, 1, 1])
    Find the error of each example.
      z = 0 + 0·x
      x  y  z  h = g(z)  h - y
      1  0  0       0.5    0.5
      2  0  0       0.5    0.5
      3  1  0       0.5   -0.5
      4  1  0       0.5   -0.5
    Find the gradient, with x₀ = 1.
      ∂J/∂θⱼ = 1/m·Σ (h - y)·xⱼ
      ∂J/∂θ₀ = 1/4·[0.5·1 + 0.5·1 + (-0.5)·1 + (-0.5)·1] = 0
      ∂J/∂θ₁ = 1/4·[0.5·1 + 0.5·2 + (-0.5)·3 + (-0.5)·4] = -0.5
    """
    theta, X, y, lam = checks.matrices(theta, X, y, classes=True, lam=lam)
    found, board = logistic.gradient(theta, X, y, lam), Board((theta, X))
    errors = [(1 - 2 * y_i) * exp(-log_loss(z, 1 - y_i)) for z, y_i in zip(scores_of(theta, X), y)]
    board.say("Find the error of each example.")
    _write_table(board, theta, X, y, "h - y", errors)
    return board.finish(found, "logistic.gradient", write_gradient(board, theta, X, errors, lam))


def _write_table(board: Board, theta: Vector, X: Matrix, y: Vector, name: str, last: Row) -> None:
    """Each example's score and probability, and one more column."""
    z = scores_of(theta, X)
    write_score(board, "z", theta)
    board.table(
        {"x": X.rows, "y": y, "z": z, "h = g(z)": [exp(-log_loss(a, 1)) for a in z], name: last}
    )
