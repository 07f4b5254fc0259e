"""The steps of SMO, worked."""

from itertools import islice
from math import inf

from ngml import svm
from ngml._base import inputs
from ngml._base.arithmetic import as_written
from ngml._typeset.board import Board, Explanation, matrix
from ngml._typeset.notation import bracket, number, readable, sub, term
from ngml._typeset.working import dot, write_columns
from ngml.aliases import Array, Examples, Number, Row
from ngml.errors import NgmlError
from ngml.kernels import Similarity, gram
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import divide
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


def _write_errors(board: Board, X: Examples, y: Vector, w: Vector, K: Matrix, C: Number) -> None:
    ways = [
        "both" if 0 < y_i * w_i < C else "up" if (w_i == 0) == (y_i == 1) else "down"
        for y_i, w_i in zip(y, w)
    ]
    write_columns(board, x=X.rows, y=y, w=w, Kw=K @ w, **{"y - Kw": y - K @ w}, way=ways)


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
