"""Linear regression's cost, gradient descent and the normal equation, worked."""

from ngml import _inputs, regression
from ngml._inputs import Array, Number, Row, Rows
from ngml.errors import SingularMatrixError
from ngml.explain._board import Board, Explanation, matrix
from ngml.explain._notation import bracket, number, point, products, series, shown, squares, sub
from ngml.linalg import Matrix
from ngml.linalg._dot import dot, has_floats, transpose
from ngml.optimize._descent import Step, _as_written, descend
from ngml.regression._formulas import (
    checked_lam,
    cost_from,
    errors_at,
    functions_of_theta,
    gradient_from,
    penalty,
)
from ngml.regression._normal_equation import normal_system


def cost(theta: Array, X: Array, y: Array, lam: Number = 0) -> Explanation:
    """:func:`ngml.regression.cost`, from a table of the errors.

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
    theta, X, y = _inputs.problem(theta, X, y)
    errors, lam, m = errors_at(theta, X, y), checked_lam(lam), len(y)
    J = _inputs.finite(cost_from(theta, errors, lam), "The cost")
    board = Board()
    board.say("Find the error of each example, and square it.")
    write_errors(board, theta, X, y, errors, squared=True)
    formula, values = "Σ (h - y)²", series(m, lambda i: number(errors[i] * errors[i]))
    total = number(dot(errors, errors))
    if lam:
        board.say(f"The penalty has $λ = {number(lam)}$, and leaves out $θ₀$.")
        paid = number(penalty(theta, lam))
        board.equation("λ Σ θⱼ²", f"{bracket(lam)}·[{squares(theta[1:])}]", paid)
        formula, values, total = f"[{formula} + λ Σ θⱼ²]", f"{values} + {paid}", f"{total} + {paid}"
    board.say(f"Add up, and divide by $2m$, where $m = {m}$.")
    working = f"{{1}}/{{2·{m}}}·[{values}]", f"{{{total}}}/{{{2 * m}}}"
    board.equation("J(θ)", "{1}/{2m}·" + formula, *working, number(J))
    return board.finish(J)


def descent(
    theta: Array, X: Array, y: Array, *, alpha: Number, steps: int = 1, lam: Number = 0
) -> Explanation:
    """Steps of :func:`~ngml.gradient_descent` on regression's cost. ``result`` is the last θ.

    Unless there is a float in θ, X, y or λ, the working is exact, and α = 0.1 means 1/10. Exact
    fractions grow with each step, so give floats if you want thousands of steps.

    >>> descent([2, 2], [0, 1, 2, 3], [4, 7, 7, 8], alpha=0.1)
    Step 1. Find the errors at θ = (2, 2).
      h(x) = 2 + 2·x
      x  h  y  h - y
      0  2  4     -2
      1  4  7     -3
      2  6  7     -1
      3  8  8      0
    Find each slope, with x₀ = 1.
      ∂J/∂θⱼ = 1/m·Σ (h - y)·xⱼ
      ∂J/∂θ₀ = 1/4·[(-2)·1 + (-3)·1 + (-1)·1 + 0·1] = -3/2
      ∂J/∂θ₁ = 1/4·[(-2)·0 + (-3)·1 + (-1)·2 + 0·3] = -5/4
    Only now change θ: subtract α = 1/10 times each slope.
      θ₀ := 2 - (1/10)·(-3/2) = 43/20
      θ₁ := 2 - (1/10)·(-5/4) = 17/8
    The cost goes from 7/4 to 9187/6400.
    """
    theta, X, y = _inputs.problem(theta, X, y)
    lam, steps, columns = checked_lam(lam), _inputs.count(steps, "steps"), transpose(X)
    exact, alpha = not has_floats([theta, *X, y, [lam]]), _inputs.positive(alpha, "alpha")
    alpha = _as_written(alpha) if exact else float(alpha)
    J, slopes = functions_of_theta(X, y, lam)
    run, board = descend(J, slopes, theta, alpha, steps, tolerance=0, exact=exact), Board()
    for k in shown(steps, most=3):
        if k is None:
            board.say(f"Carry on in the same way, up to step {steps}.")
            continue
        before, after = run.history[k : k + 2]
        start = before.theta.tolist()
        errors = errors_at(start, X, y)
        board.say(f"Step {k + 1}. Find the errors at $θ = {point(start)}$.")
        write_errors(board, start, X, y, errors)
        write_slopes(board, start, errors, columns, lam)
        _write_update(board, before, after, alpha)
    return board.finish(run.theta)


def normal_equation(X: Array, y: Array, *, lam: Number = 0) -> Explanation:
    """:func:`ngml.regression.normal_equation`, matrix by matrix.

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
    rows, answers, lam = _inputs.rows(X), _inputs.numbers(y, "y"), checked_lam(lam)
    theta = regression.normal_equation(rows, answers, lam=lam)
    rows = [[1, *x] for x in rows]
    A, b = normal_system(transpose(rows), answers, lam)
    name, right = "XᵀX + λL" if lam else "XᵀX", matrix(transpose([b]))
    board = Board()
    board.say(f"The best $θ$ solves $({name}) θ = Xᵀy$. Give $X$ a column of ones.")
    board.beside("X =", matrix(rows), "and y =", matrix(transpose([answers])))
    if lam:
        board.say(f"$λ = {number(lam)}$, and $L$ is $I$ with a $0$ in the place of $θ₀$.")
    board.beside(f"{name} =", matrix(A), "and Xᵀy =", right)
    if len(A) > 6:
        board.say(f"Solve these {len(A)} equations by elimination.")
    else:
        try:
            board.beside(f"θ = ({name})⁻¹ Xᵀy =", matrix(Matrix(A).inverse()._rows), "·", right)
        except SingularMatrixError:
            board.say(f"${name}$ is singular{', or nearly so' if has_floats(A) else ''}.")
            board.say("Solve without an inverse, and take the shortest $θ$ that fits.")
    board.beside("θ =", matrix(theta._rows))
    return board.finish(theta)


def write_score(board: Board, name: str, theta: Row) -> None:
    """θᵀx with θ's numbers in it."""

    def write(j: int) -> str:
        return f"{bracket(theta[j])}·x{sub(j) if len(theta) > 2 else ''}" if j else number(theta[0])

    board.equation(name, series(len(theta), write))


def write_errors(
    board: Board, theta: Row, X: Rows, y: Row, errors: Row, squared: bool = False
) -> None:
    """The hypothesis, and the table of what it makes of each example."""
    header = ["x", "h", "y", "h - y", "(h - y)²"][: 5 if squared else 4]

    def row(i: int) -> list[str]:
        values = [dot(theta, X[i]), y[i], errors[i], errors[i] * errors[i]]
        return [point(X[i][1:]), *map(number, values[: len(header) - 1])]

    write_score(board, "h(x)", theta)
    board.table(header, len(X), row)


def write_slopes(board: Board, theta: Row, errors: Row, columns: Rows, lam: Number) -> None:
    """Each partial derivative."""
    slopes = gradient_from(theta, errors, columns, lam)
    formula = "[Σ (h - y)·xⱼ + λθⱼ]" if lam else "Σ (h - y)·xⱼ"
    board.say(f"Find each slope, with $x₀ = 1${' and no penalty on $θ₀$' if lam else ''}.")
    board.equation("{∂J}/{∂θⱼ}", "{1}/{m}·" + formula)
    for j in shown(len(theta), most=4):
        if j is None:
            board.beside("⋮")
            continue
        total = products(errors, columns[j])
        if lam and j:
            total += f" + {bracket(lam)}·{bracket(theta[j])}"
        working = f"{{1}}/{{{len(errors)}}}·[{total}]"
        board.equation(f"{{∂J}}/{{∂θ{sub(j)}}}", working, number(slopes[j]))


def _write_update(board: Board, before: Step, after: Step, alpha: Number) -> None:
    board.say(f"Only now change $θ$: subtract $α = {number(alpha)}$ times each slope.")
    for j in shown(len(before.theta), most=4):
        if j is None:
            board.beside("⋮")
            continue
        working = f"{number(before.theta[j])} - {bracket(alpha)}·{bracket(before.gradient[j])}"
        board.equation(f"θ{sub(j)}", working, number(after.theta[j]), sign=":=")
    board.say(f"The cost goes from ${number(before.cost)}$ to ${number(after.cost)}$.")
    if after.cost > before.cost and number(after.cost) != number(before.cost):
        board.say("It has risen, so the step overshot: $α$ is too large.")
