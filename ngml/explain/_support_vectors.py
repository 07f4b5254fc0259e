"""An SVM's optimum, derived from its support vectors as in an exam."""

from ngml import svm
from ngml._typeset.board import Board, Explanation, matrix
from ngml._typeset.notation import bracket, number, point, series, sub, term
from ngml._typeset.working import write_columns
from ngml.aliases import Array, Examples, Number, Row
from ngml.kernels import Similarity, gram
from ngml.linalg import Matrix, Vector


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
    best, K, board = svm.exact(X, y, C, kernel), gram(kernel, X), Board()
    _write_choice(board, best, K, C)
    Kw = K @ best.multipliers.times(y)
    if free := [i for i in best.support if best.multipliers[i] != C]:
        _write_equations(board, best, free, K, y)
        board.equation("b", f"{y[free[0]]} - {term(Kw[free[0]])}", number(best.intercept))
    else:
        _write_range_of_b(board, best, y - Kw, y)
    if best.theta is not None:
        _write_theta(board, best, best.theta, X, y)
    _write_check(board, best.multipliers, Kw + best.intercept, X, y, C)
    return board.finish(best)


def _write_choice(board: Board, best: svm.ExactSolution, K: Matrix, C: Number | None) -> None:
    support = best.support
    board.say("Write $y = -1$ for class $0$. Each example has a Lagrange multiplier $a$.")
    board.say("The support vectors hold the boundary in place. A sketch suggests them: those")
    board.say(
        f"nearest to the other class. Take examples {_listed(support)}. The rest have $a = 0$."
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
    rows, first = [[y[j] * K[i, j] for j in best.support] for i in free], free[0]
    board.say(f"On the margin, the score equals $y$. Write that for $i$ = {_listed(free)}.")
    for k in board.some(len(free), most=6):
        board.beside(f"{_combination(rows[k], best.support)} + b = {y[free[k]]}")
    if free[1:]:
        board.say("Subtract the first equation, to remove $b$.")
    for k in board.some(len(free) - 1, most=5):
        difference = [p - q for p, q in zip(rows[k + 1], rows[0])]
        board.beside(f"{_combination(difference, best.support)} = {y[free[k + 1]] - y[first]}")
    board.say("The cost's derivative along $b$ must be $0$, which means $Σ a·y = 0$.")
    board.beside(f"{_combination([y[j] for j in best.support], best.support)} = 0")
    board.say("Solve these, and put the multipliers into the first equation for $b$.")
    for k in board.some(len(free), most=6):
        board.equation(f"a{sub(free[k] + 1)}", number(best.multipliers[free[k]]))


def _write_range_of_b(board: Board, best: svm.ExactSolution, errors: Vector, y: Vector) -> None:
    a, b = best.multipliers, best.intercept
    low = max(e for e, a_i, y_i in zip(errors, a, y) if (a_i == 0) == (y_i == 1))
    board.say("No example has to be on the margin.")
    board.say(f"Any $b$ from ${number(low)}$ to ${number(2 * b - low)}$ is as good.")
    board.say(f"Take the middle, $b = {number(b)}$.")


def _write_theta(
    board: Board, best: svm.ExactSolution, theta: Vector, X: Examples, y: Vector
) -> None:
    a = best.multipliers
    terms = [f"{bracket(a[i])}·{bracket(y[i])}·{_vector(X.rows[i])}" for i in best.support]
    total = series(len(terms), terms.__getitem__)
    board.equation("θ", "Σ a·y·x", total, point(theta.entries[1:]))
    board.say(f"With $θ₀ = b$ in front, $θ = {point(theta.entries, 4)}$.")


def _write_check(
    board: Board, a: Vector, scores: Vector, X: Examples, y: Vector, C: Number | None
) -> None:
    board.say("Check the choice, by each example's margin, which is $y$ times its score.")
    write_columns(board, x=X.rows, y=y, a=a, score=scores, margin=scores.times(y))
    board.say(f"Each $a$ is {'from $0$ to $C$' if C else 'at least $0$'}.")
    inside = ", and where $a = C$ at most $1$" if C else ""
    board.say(f"Where $a = 0$ the margin is at least $1${inside}.")
    board.say("These are the Karush-Kuhn-Tucker (KKT) conditions, so this is the optimum.")


def _combination(coefficients: Row, support: Row) -> str:
    """A sum of multipliers.

    >>> _combination([-1, 0, 3, -2], [0, 1, 2, 5])
    '-a₁ + 3·a₃ - 2·a₆'
    """
    factors = [("-" if c < 0 else "+", f"{bracket(abs(c))}·" * (abs(c) != 1)) for c in coefficients]
    terms = [
        f"{s} {c}a{sub(j + 1)}" for (s, c), j, used in zip(factors, support, coefficients) if used
    ]
    text = series(len(terms), terms.__getitem__, " ", most=4) or "0"
    return text.removeprefix("+ ") if text[0] != "-" else "-" + text[2:]


def _listed(examples: Row) -> str:
    return series(len(examples), lambda k: str(examples[k] + 1), ", ", most=8).replace("⋯", "…")


def _vector(x: Row) -> str:
    return bracket(x[0]) if len(x) == 1 else point(x)
