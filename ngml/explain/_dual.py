"""How an SVM is trained, and the proof of its optimum, worked."""

from itertools import islice
from math import inf

from ngml import svm
from ngml._base import inputs
from ngml._base.arithmetic import as_written, divide
from ngml._base.inputs import Array, Number, Row
from ngml._checks import Examples
from ngml._typeset.board import Board, Explanation, matrix
from ngml._typeset.notation import (
    added,
    bracket,
    number,
    point,
    readable,
    series,
    squares,
    sub,
    term,
)
from ngml._typeset.working import dot
from ngml.errors import NgmlError
from ngml.kernels import Similarity, gram
from ngml.linalg import Matrix, Vector
from ngml.svm import dual

MAX_STEPS = 200


def smo(
    X: Array, y: Array, C: Number = 1, steps: int = 3, kernel: Similarity | None = None
) -> Explanation:
    """The first steps of ``method="smo"``, up to 200. ``result`` is the multipliers after them.

    The input is as for :func:`ngml.svm.exact`, but any kernel will do.

    >>> smo([1, 3], [0, 1], C=0.25)
    Call the classes y = -1 and y = 1. Each example has a weight w,
    at first 0, and y·w must stay between 0 and C = 1/4.
    K holds the dot product of each pair of examples.
      K = [1  3]
          [3  9]
    Step 1. Find each error, and which way each weight can go.
      i  x   y  w  Kw  y - Kw   way
      1  1  -1  0   0      -1  down
      2  3   1  0   0       1    up
    Of the weights that can rise, w₂ has the highest error.
    Of those that can fall, w₁ gains the most.
      slope = 1 - (-1) = 2
      curvature = 9 + 1 - 2·3 = 4
      amount = slope/curvature = 2/4 = 1/2
    But a weight meets its limit first, so move only 1/4.
      w₂ := 0 + 1/4 = 1/4
      w₁ := 0 - 1/4 = -1/4
    The bound goes from 0 to 3/8, and the cost from 1/2 to 3/8.
    No pair has a slope above 0, so these weights are the best.
    """
    compared = "dot product" if kernel is None else "similarity"
    C = inputs.positive_float(C, "C")
    X, y, _, kernel = svm.as_exact(X, y, C, kernel)
    if inputs.count(steps, "steps") > MAX_STEPS:
        cause = f"steps must be at most {MAX_STEPS}, but it is {steps}."
        raise NgmlError(cause, fit='for more, fit with method="smo" and read history_')
    K = gram(kernel, X)
    C = float(C) if isinstance(K[0, 0], float) else as_written(C)
    history = list(islice(dual.smo(K, y, C), steps + 1))

    board = Board((K, C))
    board.say("Call the classes $y = -1$ and $y = 1$. Each example has a weight $w$,")
    board.say(f"at first $0$, and $y·w$ must stay between $0$ and $C = {number(C)}$.")
    board.say(f"$K$ holds the {compared} of each pair of examples.")
    board.beside("K =", matrix(K.rows))
    taken = len(history) - 1
    for k in board.some(taken, 6, f"Carry on in the same way, up to step {taken}."):
        before, after = history[k : k + 2]
        board.say(f"Step {k + 1}. Find each error, and which way each weight can go.")
        _write_errors(board, X, y, before.weights, K, C)
        _write_pair(board, before, K, y, C)
        board.compare("smo", _write_move(board, before, K, y, C), after.weights)
        board.say(
            f"The bound goes from ${readable(before.bound)}$ to ${readable(after.bound)}$, "
            f"and the cost from ${readable(before.cost)}$ to ${readable(after.cost)}$."
        )
    if history[-1].violation <= 0:
        board.say("No pair has a slope above $0$, so these weights are the best.")
    return board.finish(Vector(map(abs, history[-1].weights)))


def support_vectors(
    X: Array, y: Array, C: Number | None = None, kernel: Similarity | None = None
) -> Explanation:
    """:func:`ngml.svm.exact` as an exam answer: the solution, and the proof that it is the best.

    >>> support_vectors([[-1, -1], [1, 1], [3, 2]], [0, 1, 1])
    Call the classes y = -1 and y = 1. These multipliers are the best,
    as the end will prove. Each gives a weight, w = multiplier·y.
      i         x   y  multiplier     w
      1  (-1, -1)  -1         1/4  -1/4
      2    (1, 1)   1         1/4   1/4
      3    (3, 2)   1           0     0
      Σ w = -1/4 + 1/4 = 0
    Only the support vectors, whose multiplier is above 0, count.
      θ = Σ multiplier·y·x
        = (1/4)·(-1)·(-1, -1) + (1/4)·1·(1, 1) = (1/2, 1/2)
      ‖θ‖² = (1/2)² + (1/2)² = 1/2
    Example 1 has a multiplier that is not at a limit,
    so it is on the margin. That gives the intercept.
      b = y - θᵀx = -1 - (-1) = 0
    An example's margin is y·(θᵀx + b). Below 1, its loss is the difference.
      i  θᵀx  margin  loss
      1   -1       1     0
      2    1       1     0
      3  5/2     5/2     0
      cost = (1/2)·‖θ‖² = (1/2)·(1/2) = 1/4
      bound = Σ multiplier - (1/2)·‖θ‖² = 1/2 - (1/2)·(1/2) = 1/4
    No cost is below the bound, so this cost is the least.
    """
    X, y, C, kernel = svm.as_exact(X, y, C, kernel)
    best = svm.exact(X, y, C, kernel)
    w = Vector([a * y_i for a, y_i in zip(best.multipliers, y)])
    Kw = gram(kernel, X) @ w
    score = "Kw" if best.theta is None else "θᵀx"

    board = Board()
    board.say("Call the classes $y = -1$ and $y = 1$. These multipliers are the best,")
    board.say("as the end will prove. Each gives a weight, $w = multiplier·y$.")
    _write_table(board, x=X.rows, y=y, multiplier=best.multipliers, w=w)
    board.equation("Σ w", added([w[i] for i in best.support]), number(sum(w)))
    _write_theta(board, best, X, y, w, Kw)
    _write_intercept(board, best, y, Kw, C, score)
    _write_proof(board, best, y, w, Kw, C, score)
    return board.finish(best)


def _write_table(board: Board, **columns: Array) -> None:
    """A numbered row for each example."""
    rows = list(zip(*columns.values()))

    def cells(i: int) -> list[str]:
        named = zip(columns, rows[i])
        return [str(i + 1), *(point(a) if name == "x" else number(a) for name, a in named)]

    board.table(["i", *columns], len(rows), cells)


def _write_errors(board: Board, X: Examples, y: Vector, w: Vector, K: Matrix, C: Number) -> None:
    ways = [
        "both" if 0 < y_i * w_i < C else "up" if (w_i == 0) == (y_i == 1) else "down"
        for y_i, w_i in zip(y, w)
    ]
    _write_table(board, x=X.rows, y=y, w=w, Kw=K @ w, **{"y - Kw": y - K @ w}, way=ways)


def _write_pair(board: Board, step: dual.SmoStep, K: Matrix, y: Vector, C: Number) -> None:
    (i, j), errors = step.pair, (y - K @ step.weights).entries
    can_fall = [k for k, w_k in enumerate(step.weights) if w_k > min(0, C * y[k])]
    partners = [k for k in can_fall if errors[k] < errors[i]]

    def row(n: int) -> list[str]:
        gain = dual.gain(K.rows, errors, i, partners[n])
        shape = map(number, dual.parabola(K.rows, errors, i, partners[n]))
        return [str(partners[n] + 1), *shape, number(gain) if gain < inf else "unbounded"]

    board.say(f"Of the weights that can rise, $w{sub(i + 1)}$ has the highest error.")
    if len(partners) > 1:
        board.say("Pair it with each that can fall. The gain is $slope²/(2·curvature)$.")
        board.table(["j", "slope", "curvature", "gain"], len(partners), row)
    board.say(f"Of those that can fall, $w{sub(j + 1)}$ gains the most.")


def _write_move(board: Board, step: dual.SmoStep, K: Matrix, y: Vector, C: Number) -> Row:
    """Returns the new weights."""
    (i, j), w, errors = step.pair, step.weights.tolist(), y - K @ step.weights
    slope, curvature = errors[i] - errors[j], K[i, i] + K[j, j] - 2 * K[i, j]
    amount = min(max(0, C * y[i]) - w[i], w[j] - min(0, C * y[j]))
    board.equation("slope", f"{number(errors[i])} - {term(errors[j])}", number(slope))
    working = f"{number(K[i, i])} + {term(K[j, j])} - 2·{bracket(K[i, j])}"
    board.equation("curvature", working, number(curvature))
    if curvature <= 0:
        board.say(f"The bound has no maximum this way, so move ${number(amount)}$, up to a limit.")
    else:
        best, working = divide(slope, curvature), f"{{{number(slope)}}}/{{{number(curvature)}}}"
        board.equation("amount", "{slope}/{curvature}", working, number(best))
        if best - amount > 1e-9 * max(best, abs(w[i])):  # by more than rounding
            board.say(f"But a weight meets its limit first, so move only ${number(amount)}$.")
        amount = min(amount, best)
    for k, sign, change in [(i, "+", amount), (j, "-", -amount)]:
        working, w[k] = f"{number(w[k])} {sign} {number(amount)}", dot([w[k], change], [1, 1])
        board.equation(f"w{sub(k + 1)}", working, number(w[k]), sign=":=")
    return w


def _write_theta(
    board: Board, best: svm.ExactSolution, X: Examples, y: Vector, w: Vector, Kw: Vector
) -> None:
    board.say("Only the support vectors, whose multiplier is above $0$, count.")
    if best.theta is None:
        board.say("With a kernel there is no $θ$. The score of $x$ is $Σ w·k(x, l) + b$,")
        board.say("where $l$ is each support vector. For the examples, that is $Kw + b$.")
        board.equation("wᵀKw", added([w[i] * Kw[i] for i in best.support]), number(w.dot(Kw)))
    else:
        terms = [_times(best.multipliers[i], y[i], X[i]) for i in best.support]
        total = series(len(terms), terms.__getitem__)
        board.equation("θ", "Σ multiplier·y·x", total, point(best.theta.entries[1:]))
        board.equation("‖θ‖²", squares(best.theta[1:]), number(w.dot(Kw)))


def _times(multiplier: Number, y: int, x: Vector) -> str:
    example = bracket(x[0]) if len(x) == 1 else point(x.entries)
    return f"{bracket(multiplier)}·{bracket(y)}·{example}"


def _write_intercept(
    board: Board, best: svm.ExactSolution, y: Vector, Kw: Vector, C: Number | None, score: str
) -> None:
    i = next((i for i in best.support if best.multipliers[i] != C), None)
    if i is not None:
        board.say(f"Example {i + 1} has a multiplier that is not at a limit,")
        board.say("so it is on the margin. That gives the intercept.")
        board.equation("b", f"y - {score}", f"{y[i]} - {term(Kw[i])}", number(best.intercept))
        return
    errors = y - Kw
    low = max(e for e, a, y_i in zip(errors, best.multipliers, y) if (a == 0) == (y_i == 1))
    board.say("Each multiplier is $0$ or $C$, so no example has to be on the margin.")
    board.say(f"Any $b$ from ${number(low)}$ to ${number(2 * best.intercept - low)}$ is as good.")
    board.say(f"Take the middle, $b = {number(best.intercept)}$.")


def _write_proof(
    board: Board,
    best: svm.ExactSolution,
    y: Vector,
    w: Vector,
    Kw: Vector,
    C: Number | None,
    score: str,
) -> None:
    margins = [y_i * (z + best.intercept) for y_i, z in zip(y, Kw)]
    losses = list(map(svm.cost1, margins))
    board.say(f"An example's margin is $y·({score} + b)$. Below $1$, its loss is the difference.")
    _write_table(board, **{score: Kw}, margin=margins, loss=losses)
    formula = "(1/2)·wᵀKw" if best.theta is None else "(1/2)·‖θ‖²"
    half = f"(1/2)·{bracket(w.dot(Kw))}"
    if C is None:
        board.equation("cost", formula, half, number(best.cost))
    else:
        working = f"{bracket(C)}·{bracket(sum(losses))} + {half}"
        board.equation("cost", f"C·Σ loss + {formula}", working, number(best.cost))
    working, bound = f"{number(w.dot(y))} - {half}", w.dot(y) - w.dot(Kw / 2)
    board.equation("bound", f"Σ multiplier - {formula}", working, number(bound))
    board.say("No cost is below the bound, so this cost is the least.")
