"""An SVM's multipliers, worked: by the steps of SMO, or from its support vectors as in an exam."""

from itertools import islice
from typing import Any

from ngml import svm
from ngml._base import inputs
from ngml._base.arithmetic import as_written
from ngml._typeset.board import Board, Explanation, matrix
from ngml._typeset.notation import bracket, number, point, readable, series, sub, term
from ngml._typeset.working import dot, write_columns
from ngml.aliases import Array, Examples, Number, Row
from ngml.kernels import Similarity, gram
from ngml.linalg import Matrix, Vector
from ngml.linalg.arithmetic import divide
from ngml.svm import dual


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
    steps = inputs.count(steps, "steps", most=200)
    K = gram(kernel, X)
    C = float(C) if isinstance(K[0, 0], float) else as_written(C)
    history = list(islice(dual.smo(K, y, C), steps + 1))

    board = Board((K, C))
    board.say(
        "Call the classes $y = -1$ and $y = 1$. Each example has a weight $w$,",
        f"at first $0$, and $y·w$ must stay between $0$ and $C = {number(C)}$.",
        f"$K$ holds the {compared} of each pair of examples.",
    )
    board.beside("K =", matrix(K.rows))
    taken = len(history) - 1
    for k in board.some(taken, 6, f"Carry on in the same way, up to step {taken}."):
        before, after = history[k : k + 2]
        board.say(f"Step {k + 1}. Find each error, and which way each weight can go.")
        _write_pair(board, before, X, K, y, C)
        board.compare("smo", _write_move(board, before, K, y, C), after.weights)
        board.say(
            f"The bound goes from ${readable(before.bound)}$ to ${readable(after.bound)}$, "
            f"and the cost from ${readable(before.cost)}$ to ${readable(after.cost)}$."
        )
    if history[-1].violation <= 0:
        board.say("No pair has a slope above $0$, so these weights are the best.")
    return board.finish(Vector(map(abs, history[-1].weights)))


def _write_pair(board: Board, step: Any, X: Examples, K: Matrix, y: Vector, C: Number) -> None:
    (i, j), w = step.pair, step.weights
    errors = y - K @ w
    ways = [
        "both" if 0 < y_k * w_k < C else "up" if (w_k == 0) == (y_k == 1) else "down"
        for y_k, w_k in zip(y, w)
    ]
    write_columns(board, x=X.rows, y=y, w=w, Kw=K @ w, **{"y - Kw": errors}, way=ways)
    board.say(f"Of the weights that can rise, $w{sub(i + 1)}$ has the highest error.")
    partners = [k for k, way in enumerate(ways) if way != "up" and errors[k] < errors[i]]
    if partners[1:]:
        slopes, curvatures = zip(*(dual.parabola(K.rows, errors, i, k) for k in partners))
        gains = [divide(s * s, 2 * c) if c > 0 else "unbounded" for s, c in zip(slopes, curvatures)]
        board.say("Pair it with each that can fall. The gain is $slope²/(2·curvature)$.")
        board.table(
            {"j": Vector(partners) + 1, "slope": slopes, "curvature": curvatures, "gain": gains}
        )
    board.say(f"Of those that can fall, $w{sub(j + 1)}$ gains the most.")


def _write_move(board: Board, step: dual.SmoStep, K: Matrix, y: Vector, C: Number) -> Row:
    """Returns the new weights."""
    i, j = step.pair
    w = step.weights.tolist()
    errors = y - K @ step.weights
    slope = errors[i] - errors[j]
    curvature = K[i, i] + K[j, j] - 2 * K[i, j]
    amount = min(max(0, C * y[i]) - w[i], w[j] - min(0, C * y[j]))
    board.equation("slope", f"{number(errors[i])} - {term(errors[j])}", number(slope))
    working = f"{number(K[i, i])} + {term(K[j, j])} - 2·{bracket(K[i, j])}"
    board.equation("curvature", working, number(curvature))
    if curvature <= 0:
        board.say(f"The bound has no maximum this way, so move ${number(amount)}$, up to a limit.")
    else:
        best = divide(slope, curvature)
        working = f"{{{number(slope)}}}/{{{number(curvature)}}}"
        board.equation("amount", "{slope}/{curvature}", working, number(best))
        if best - amount > 1e-9 * max(best, abs(w[i])):  # by more than rounding
            board.say(f"But a weight meets its limit first, so move only ${number(amount)}$.")
        amount = min(amount, best)
    for k, sign, change in [(i, "+", amount), (j, "-", -amount)]:
        working = f"{number(w[k])} {sign} {number(amount)}"
        w[k] = dot([w[k], change], [1, 1])
        board.equation(f"w{sub(k + 1)}", working, number(w[k]), sign=":=")
    return w


def support_vectors(
    X: Array, y: Array, C: Number | None = None, kernel: Similarity | None = None
) -> Explanation:
    """:func:`ngml.svm.exact` as an exam answer: name the support vectors, solve, and check.

    >>> support_vectors([[-1, -1], [1, 1], [3, 2]], [0, 1, 1])
    Write y = -1 for class 0. Each example has a Lagrange multiplier a.
    The support vectors hold the boundary in place. A sketch suggests them: those
    nearest to the other class. Take examples 1, 2. The rest have a = 0.
    K holds their dot products with each other.
      K = [ 2  -2]
          [-2   2]
    The score of one is Σ aⱼ·yⱼ·Kⱼ + b, along its row of K.
    On the margin, the score equals y. Write that for i = 1, 2.
      -2·a₁ - 2·a₂ + b = -1
      2·a₁ + 2·a₂ + b = 1
    Subtract the first equation, to remove b.
      4·a₁ + 4·a₂ = 2
    The cost's derivative along b must be 0, which means Σ a·y = 0.
      -a₁ + a₂ = 0
    Solve these, and put the multipliers into the first equation for b.
      a₁ = 1/4
      a₂ = 1/4
      b = -1 - (-1) = 0
      θ = Σ a·y·x
        = (1/4)·(-1)·(-1, -1) + (1/4)·1·(1, 1) = (1/2, 1/2)
    With θ₀ = b in front, θ = (0, 1/2, 1/2).
    Check the choice, by each example's margin, which is y times its score.
      i         x   y    a  score  margin
      1  (-1, -1)  -1  1/4     -1       1
      2    (1, 1)   1  1/4      1       1
      3    (3, 2)   1    0    5/2     5/2
    Each a is at least 0.
    Where a = 0 the margin is at least 1.
    These are the Karush-Kuhn-Tucker (KKT) conditions, so this is the optimum.
    """
    X, y, C, kernel = svm.as_exact(X, y, C, kernel)
    best = svm.exact(X, y, C, kernel)
    K = gram(kernel, X)
    board = Board()
    a = best.multipliers
    _write_choice(board, best, K, C)
    Kw = K @ a.times(y)
    if free := [i for i in best.support if a[i] != C]:
        _write_equations(board, best, free, K, y)
        board.equation("b", f"{y[free[0]]} - {term(Kw[free[0]])}", number(best.intercept))
    else:
        _write_range_of_b(board, best, y - Kw, y)
    if best.theta is not None:
        terms = [f"{bracket(a[i])}·{bracket(y[i])}·{_vector(X.rows[i])}" for i in best.support]
        board.equation("θ", "Σ a·y·x", series(terms, str), point(best.theta.entries[1:]))
        board.say(f"With $θ₀ = b$ in front, $θ = {point(best.theta.entries, 4)}$.")
    scores = Kw + best.intercept
    _write_check(board, a, scores, X, y, C)
    on_margin = [i for i, margin in enumerate(scores.times(y)) if margin == 1]
    if len(on_margin) > len(free):  # Then it may not take all of them to hold it.
        for k in on_margin:
            if a[k] != 0 and (other := _multipliers_without(k, best, X, y, C, kernel)):
                board.say("These are not the only multipliers that give the same $θ$. So do")
                board.beside(f"a = {point(other, 12)}")
                break
    return board.finish(best)


def _multipliers_without(
    k: int, best: svm.ExactSolution, X: Matrix, y: Vector, C: Number | None, kernel: Similarity
) -> Row:
    """Multipliers that are as good, with a 0 for example k; or none, if there are none."""
    others = [i for i in range(len(y)) if i != k]
    if len(set(y[others])) == 1:
        return []
    found = svm.exact([X.rows[i] for i in others], y[others], C, kernel)
    if found.cost != best.cost:
        return []
    multipliers = found.multipliers.tolist()
    multipliers.insert(k, 0)
    return multipliers


def _write_choice(board: Board, best: svm.ExactSolution, K: Matrix, C: Number | None) -> None:
    support = best.support
    board.say(
        "Write $y = -1$ for class $0$. Each example has a Lagrange multiplier $a$.",
        "The support vectors hold the boundary in place. A sketch suggests them: those",
        f"nearest to the other class. Take examples {_listed(support)}. The rest have $a = 0$.",
    )
    if bounded := [i for i in support if best.multipliers[i] == C]:
        board.say(f"For {_listed(bounded)}, take $a$ to be at its limit, $C = {number(C)}$.")
    compared = "similarities" if best.theta is None else "dot products"
    board.say(f"$K$ holds their {compared} with each other.")
    board.beside("K =", matrix(K[support, support].rows))
    board.say("The score of one is $Σ aⱼ·yⱼ·Kⱼ + b$, along its row of $K$.")


def _write_equations(
    board: Board, best: svm.ExactSolution, free: Row, K: Matrix, y: Vector
) -> None:
    support, first = best.support, free[0]
    board.say(f"On the margin, the score equals $y$. Write that for $i$ = {_listed(free)}.")
    for k in board.some(len(free)):
        board.beside(f"{_combination(K[free[k]].times(y), support)} + b = {y[free[k]]}")
    if free[1:]:
        board.say("Subtract the first equation, to remove $b$.")
    for k in board.some(len(free) - 1, most=5):
        i = free[k + 1]
        board.beside(f"{_combination((K[i] - K[first]).times(y), support)} = {y[i] - y[first]}")
    board.say("The cost's derivative along $b$ must be $0$, which means $Σ a·y = 0$.")
    board.beside(f"{_combination(y, support)} = 0")
    board.say("Solve these, and put the multipliers into the first equation for $b$.")
    for k in board.some(len(free)):
        board.equation(f"a{sub(free[k] + 1)}", number(best.multipliers[free[k]]))


def _write_range_of_b(board: Board, best: svm.ExactSolution, errors: Vector, y: Vector) -> None:
    b = best.intercept
    low = max(e for e, a, y_i in zip(errors, best.multipliers, y) if (a == 0) == (y_i == 1))
    board.say(
        "No example has to be on the margin.",
        f"Any $b$ from ${number(low)}$ to ${number(2 * b - low)}$ is as good.",
        f"Take the middle, $b = {number(b)}$.",
    )


def _write_check(
    board: Board, a: Vector, scores: Vector, X: Examples, y: Vector, C: Number | None
) -> None:
    board.say("Check the choice, by each example's margin, which is $y$ times its score.")
    write_columns(board, x=X.rows, y=y, a=a, score=scores, margin=scores.times(y))
    inside = ", and where $a = C$ at most $1$" if C else ""
    board.say(
        f"Each $a$ is {'from $0$ to $C$' if C else 'at least $0$'}.",
        f"Where $a = 0$ the margin is at least $1${inside}.",
        "These are the Karush-Kuhn-Tucker (KKT) conditions, so this is the optimum.",
    )


def _combination(coefficients: Vector, support: Row) -> str:
    """A sum of the support vectors' multipliers, each with its coefficient.

    >>> _combination(Vector([-1, 0, 3, 7, -2]), [0, 1, 2, 4])
    '-a₁ + 3·a₃ - 2·a₅'
    """
    terms = []
    for j in support:
        if c := coefficients[j]:
            factor = "" if abs(c) == 1 else f"{bracket(abs(c))}·"
            terms.append(f"{'-' if c < 0 else '+'} {factor}a{sub(j + 1)}")
    text = series(terms, str, " ", most=4) or "+ 0"
    return text[0].strip("+") + text[2:]


def _listed(examples: Row) -> str:
    return series(examples, lambda i: str(i + 1), ", ", most=8).replace("⋯", "…")


def _vector(x: Row) -> str:
    return bracket(x[0]) if len(x) == 1 else point(x)
