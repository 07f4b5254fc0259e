"""The worked solutions that ``explain`` does not have. Each one's result is the topic's answer."""

from dataclasses import replace
from fractions import Fraction
from math import hypot
from typing import Any

from ngml import explain, kernels, regression, selection, svm
from ngml._typeset.board import Board, Explanation, matrix, steps_of
from ngml._typeset.notation import bracket, number, products, sub, term
from ngml._typeset.working import write_columns, write_gaussian
from ngml.aliases import Number, Row, Rows
from ngml.check.mistakes import step
from ngml.linalg import Matrix, Vector
from ngml.logistic import score

SMALL_AND_LARGE = Fraction(1, 10), 10


def exactly(worked: Explanation) -> Explanation:
    """Floats in its result stand for simple fractions."""
    return replace(worked, result=worked.result.map(lambda a: Fraction(a).limit_denominator(1000)))


def accuracy(X: Rows, y: Row, least: int) -> Explanation:
    predicted = [int(x >= least) for (x,) in X]
    right = [int(truth == guess) for truth, guess in zip(y, predicted)]
    share = Fraction(sum(right), len(y))
    board = Board()
    write_columns(board, x=X, y=y, predicted=predicted, right=right)
    board.equation("accuracy", f"{sum(right)}/{len(y)}", number(share))
    return board.finish(share)


def two_costs(theta: Row, X: Rows, y: Row, alpha: Number) -> Row:
    return [regression.cost(step(theta, X, y, alpha, steps=k), X, y) for k in (1, 2)]


def learning_rate(theta: Row, X: Rows, y: Row, alpha: Number) -> Explanation:
    first, second = two_costs(theta, X, y, alpha)
    board = Board()
    board.say("So $α$ is too large." if second > first else "So $α$ is not too large.")
    worked = explain.descent(theta, X, y, alpha=alpha, steps=2)
    return worked + board.finish([first, second, int(second > first)])


def dimensions(A: Rows, B: Row, C: Row, i: int, j: int) -> Explanation:
    sizes = {"A": Matrix(A).shape, "B": B, "C": C}
    answer = []
    board = Board()
    board.say("A product exists if the inner sizes match. It then has the outer ones.")
    for name in "AB", "BA", "AC":
        m, n = sizes[name[0]]
        p, q = sizes[name[1]]
        if n == p:
            answer += [m, q]
            board.text(f"{name}: {m}×{n} times {p}×{q} is {m}×{q}.")
        else:
            answer += [0, 0]
            board.text(f"{name}: {m}×{n} times {p}×{q} does not exist.")
    board.say(f"Row {i}, column {j} holds $A{sub(i)}{sub(j)} = {A[i - 1][j - 1]}$.")
    return board.finish([*answer, A[i - 1][j - 1]])


def _write_product(board: Board, name: str, A: Matrix, B: Matrix) -> Row:
    rows = [[products(row, column) for column in B.T.rows] for row in A.rows]
    board.beside(f"{name} =", matrix(rows), "=", matrix((A @ B).rows))
    return (A @ B).entries


def sums(A: Rows, B: Rows, v: Row, c: int) -> Explanation:
    cA = c * Matrix(A)
    BT = Matrix(B).T
    board = Board()
    board.say(f"Multiply each entry of $A$ by {c}, turn the rows of $B$ into columns, and add.")
    board.beside("M =", matrix(cA.rows), "+", matrix(BT.rows), "=", matrix((cA + BT).rows))
    return board.finish([*(cA + BT).entries, *_write_product(board, "M·v", cA + BT, Vector(v))])


def commuting(A: Rows, B: Rows, m: int, n: int) -> Explanation:
    board = Board()
    AB = _write_product(board, "AB", Matrix(A), Matrix(B))
    BA = _write_product(board, "BA", Matrix(B), Matrix(A))
    board.say("Most pairs of matrices give two different products, and only a few commute.")
    board.say(f"On the left, $I$ must match the {m} rows of $C$. On the right, its {n} columns.")
    return board.finish([*AB, *BA, m, n])


def margin(theta: Row, X: Rows, y: Row) -> Explanation:
    length = Fraction(hypot(*theta[1:]))
    p: Row = [score(theta, x) / length for x in X]
    return replace(explain.margin(theta, X, y), result=[length, *p, min(map(abs, p))])


def soft_margin(first: Row, second: Row, X: Rows, y: Row) -> Explanation:
    board = Board()
    for k, theta in enumerate([first, second], 1):
        board.say(f"Boundary {k}, at the small $C$.")
        board.steps += steps_of(explain.svm_cost(theta, X, y, C=SMALL_AND_LARGE[0]))
    costs = [[svm.cost(theta, X, y, C=C) for theta in (first, second)] for C in SMALL_AND_LARGE]
    winners = [2 if J_2 < J_1 else 1 for J_1, J_2 in costs]
    board.say("The losses and the penalties are the same at any $C$. The lower cost wins.")
    J_1, J_2 = zip(*costs)
    board.table({"C": SMALL_AND_LARGE, "J₁": J_1, "J₂": J_2, "winner": winners})
    return board.finish([*costs[0], *costs[1], *winners])


def kernel_values(x: Row, l: Row, sigma: Number) -> Explanation:
    dot = kernels.Linear()(x, l)
    overlap = kernels.HistogramIntersection()(x, l)
    gaussians = [kernels.Gaussian(s)(x, l) for s in (sigma, 2 * sigma)]
    board = Board()
    board.equation("linear", products(x, l), number(dot))
    board.equation("polynomial", f"({dot} + 1)²", number((dot + 1) ** 2))
    board.equation(
        "intersection", " + ".join(f"min({a}, {b})" for a, b in zip(x, l)), number(overlap)
    )
    for width in sigma, 2 * sigma:
        board.say(f"With $σ = {number(width)}$:")
        write_gaussian(board, "Gaussian", x, l, width)
    board.say("The larger $σ$ makes the same two points more similar.")
    return board.finish([dot, (dot + 1) ** 2, overlap, *gaussians])


def mercer(K: Rows) -> Explanation:
    (a, b), (_, c) = K
    D = a * c - b * b
    board = Board()
    board.equation("determinant", f"{a}·{c} - {bracket(b)}²", number(D))
    board.say("For $v = (s, t)$, complete the square.")
    board.equation(f"{a}·vᵀ·K·v", f"({a}·s + {term(b)}·t)² + {term(D)}·t²")
    if D < 0:
        board.say(f"At $v = ({b}, {-a})$ that makes $vᵀ·K·v = {a * D}$. So no kernel gives $K$.")
    else:
        board.say("That is never negative, so $K$ can come from a kernel.")
    return board.finish([D, int(D >= 0)])


def landmarks(**given: Any) -> Explanation:
    worked = explain.landmark_prediction(**given)
    f = svm.landmark_features(given["x"], given["landmarks"], given["kernel"])
    return replace(worked, result=[*f[1:], worked.result])


def support_vectors(X: Rows, y: Row) -> Explanation:
    worked = explain.support_vectors(X, y)
    return replace(worked, result=worked.result.theta)


def choosing(sizes: Rows) -> Explanation:
    board = Board()
    for k, (m, n) in enumerate(sizes, 1):
        board.text(f"Table {k}. {selection.advise(m=m, n=n)}")
    return board.finish([_model_for(m, n) for m, n in sizes])


def _model_for(m: int, n: int) -> int:
    """Its number in the question."""
    if n >= m:
        return 1
    return 2 if m <= 10_000 else 3
