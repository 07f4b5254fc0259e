"""Linear and logistic regression, worked: costs, gradients, scaling and the normal equation."""

from math import exp, isqrt, sqrt
from typing import Any

from ngml import _checks as checks
from ngml import logistic, regression
from ngml._base.arithmetic import is_float
from ngml._least_squares import least_squares
from ngml._typeset.board import Board, Explanation, matrix
from ngml._typeset.notation import added, bracket, number, squares, term
from ngml._typeset.working import (
    log_loss,
    scores_of,
    write_errors,
    write_gradient,
    write_score,
)
from ngml.aliases import Array, Number, Row
from ngml.errors import SingularMatrixError
from ngml.features import Scaler
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import divide
from ngml.optimize.normal_equation import penalty_matrix


def cost(theta: Array, X: Array, y: Array, lam: Number = 0) -> Explanation:
    """Work out :func:`ngml.regression.cost`, from a table of the errors.

    >>> cost([2, 2], [0, 1, 2, 3], [4, 7, 7, 8])
    Find the error of each example, and square it.
      h(x) = 2 + 2·x
      x  h  y  h - y  (h - y)²
      0  2  4     -2         4
      1  4  7     -3         9
      2  6  7     -1         1
      3  8  8      0         0
    Add up, and divide by 2m, where m = 4.
      J(θ) = 1/(2m)·Σ (h - y)²
           = 1/(2·4)·[4 + 9 + 1 + 0] = 14/8 = 7/4
    """
    theta, X, y, lam = checks.matrices(theta, X, y, lam=lam)
    board, m = Board((theta, X, y)), len(y)
    board.say("Find the error of each example, and square it.")
    errors = write_errors(board, theta, X, y, squared=True)
    squared = [e * e for e in errors]
    penalty = sum(lam * a * a for a in theta[1:])
    formula = "Σ (h - y)²"
    values = added(squared)
    total = sum(squared) + penalty
    if lam:
        board.say(f"The penalty has $λ = {number(lam)}$, and leaves out $θ₀$.")
        board.equation("λ Σ θⱼ²", f"{bracket(lam)}·[{squares(theta[1:])}]", number(penalty))
        formula = f"[{formula} + λ Σ θⱼ²]"
        values = f"{values} + {number(penalty)}"
    J = divide(total, 2 * m)
    board.say(f"Add up, and divide by $2m$, where $m = {m}$.")
    working = f"{{1}}/{{2·{m}}}·[{values}]", f"{{{number(total)}}}/{{{2 * m}}}"
    board.equation("J(θ)", "{1}/{2m}·" + formula, *working, number(J))
    return board.finish(regression.cost(theta, X, y, lam), "regression.cost", J)


def normal_equation(X: Array, y: Array, *, lam: Number = 0) -> Explanation:
    """Work out :func:`ngml.regression.normal_equation`, matrix by matrix.

    >>> normal_equation([0, 1, 2, 3], [4, 7, 7, 8])
    The best θ solves (XᵀX) θ = Xᵀy. Give X a column of ones.
      X = [1  0] and y = [4]
          [1  1]         [7]
          [1  2]         [7]
          [1  3]         [8]
      XᵀX = [4   6] and Xᵀy = [26]
            [6  14]           [45]
      θ = (XᵀX)⁻¹ Xᵀy = [ 7/10  -3/10] · [26]
                        [-3/10    1/5]   [45]
      θ = [47/10]
          [  6/5]
    """
    X = checks.table(X)
    y = checks.vector(y, "y")
    lam = checks.setting(lam=lam)
    theta = found = regression.normal_equation(X, y, lam=lam)
    board = Board((X, y, theta))
    X = X.with_ones
    L = penalty_matrix(X)
    A = X.T @ X + lam * L
    name = "XᵀX + λL" if lam else "XᵀX"
    right = matrix((X.T @ y).rows)
    board.say(f"The best $θ$ solves $({name}) θ = Xᵀy$. Give $X$ a column of ones.")
    board.beside("X =", matrix(X.rows), "and y =", matrix(y.rows))
    if lam:
        board.say(f"$λ = {number(lam)}$, and $L$ is $I$ with a $0$ in the place of $θ₀$.")
    board.beside(f"{name} =", matrix(A.rows), "and Xᵀy =", right)
    if len(A) > 6:
        board.say(f"Solve these {len(A)} equations by elimination.")
    else:
        try:
            board.beside(f"θ = ({name})⁻¹ Xᵀy =", matrix(A.inverse().rows), "·", right)
            theta = least_squares(X, y, lam, L)  # the same, to all its digits
        except SingularMatrixError:
            board.say(f"${name}$ is singular{', or nearly so' if is_float(A) else ''}.")
            board.say("Solve without an inverse, and take the shortest $θ$ that fits.")
    board.beside("θ =", matrix(theta.rows))
    return board.finish(found, "regression.normal_equation", theta)


def scaling(X: Array, by: str = "std") -> Explanation:
    """Work out :class:`~ngml.features.Scaler` for each feature. ``result`` is the scaled X.

    ``by`` is ``"std"`` or ``"range"``, as it is there.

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
    found, board = Matrix(Scaler(by).fit_transform(X)), Board(X)
    for j in board.some(X.shape[1], most=4):
        spread = "range" if by == "range" else "standard deviation"
        board.say(f"Feature {j + 1}. Find its mean $μ$, and its {spread} $s$.")
        board.compare("Scaler", _write_feature(board, X.T.rows[j], by), found.T.rows[j])
    return board.finish(found)


def _write_feature(board: Board, x: Row, by: str) -> Row:
    m = len(x)
    mu = x[0] if len(set(x)) == 1 else divide(sum(x), m)
    centred = [a - mu for a in x]
    variance = divide(sum(a * a for a in centred), m)
    board.equation("μ", f"{{{added(x)}}}/{{{m}}}", number(mu))
    if not variance:
        board.say(f"The feature is constant, so take $s = {(s := 1)}$.")
    elif by == "range":
        board.equation("s", f"{number(max(x))} - {term(min(x))}", number(s := max(x) - min(x)))
    else:
        board.equation("s²", f"{{{squares(centred)}}}/{{{m}}}", number(variance))
        board.equation("s", f"√{{{number(variance)}}}", number(s := _root(variance)))
    scaled = [divide(a, s) for a in centred]
    board.table({"x": x, "x - μ": centred, "(x - μ)/s": scaled})
    return scaled


def _root(a: Any) -> Any:
    """Exact, if it can be."""
    root = divide(*map(isqrt, a.as_integer_ratio()))
    return root if root * root == a and not isinstance(a, float) else sqrt(a)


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
    formula = "{1}/{m}·Σ loss"
    working = f"{{1}}/{{{len(X)}}}·[{added(losses)}]"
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
