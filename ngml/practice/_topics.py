"""The topics. Each draws small numbers, or None where they would make a poor problem."""

from collections.abc import Callable
from fractions import Fraction
from math import isqrt
from typing import Any, NamedTuple

from ngml import explain, logistic, regression, svm
from ngml._typeset.board import Board, Explanation, matrix
from ngml._typeset.notation import number, point
from ngml._typeset.working import write_columns
from ngml.aliases import Row, Rows
from ngml.check import mistakes as wrong
from ngml.kernels import Gaussian
from ngml.linalg import Matrix

Draw = Callable[[int, int, int], list[int]]  # so many integers, from the lowest to the highest
Given = dict[str, Any] | None


class Topic(NamedTuple):
    draw: Callable[[Draw], Given]
    question: str  # with the given numbers in braces. Matrices and examples follow it.
    solution: Callable[..., Explanation]
    mistakes: wrong.Mistakes
    denominator: int = 20  # the largest in an answer
    answer: Callable[[Any], Any] = lambda result: result

    def ask(self, board: Board, **given: Any) -> None:
        vectors = {k: point(a, 4) for k, a in given.items() if k in ("theta", "x")}
        for sentence in self.question.format_map(given | vectors).split("\n"):
            board.say(sentence)
        for name in "AB":
            if name in given:
                board.beside(f"{name} =", matrix(given[name]))
        if "X" in given:
            write_columns(board, x=given["X"], **({"y": given["y"]} if "y" in given else {}))
        for j, l in enumerate(given.get("landmarks", []), 1):
            board.say(f"Landmark {j} is ${point(l)}$.")


def _threshold(draw: Draw) -> Given:
    x, y, least = sorted(draw(6, 1, 12)), draw(6, 0, 1), draw(1, 4, 9)[0]
    right = sum((x_i >= least) == y_i for x_i, y_i in zip(x, y))
    is_fair = len(set(x)) == 6 and right in (4, 5) and 2 <= sum(y) <= 4
    return {"X": [[x_i] for x_i in x], "y": y, "least": least} if is_fair else None


def _accuracy(X: Rows, y: Row, least: int) -> Explanation:
    board, predicted = Board(), [int(x >= least) for (x,) in X]
    right = [int(truth == guess) for truth, guess in zip(y, predicted)]
    write_columns(board, x=X, y=y, predicted=predicted, right=right)
    board.equation("accuracy", f"{sum(right)}/{len(y)}", number(P := Fraction(sum(right), len(y))))
    return board.finish(P)


def _table(draw: Draw, m: int, last: int = 5) -> Given:
    """Different inputs, and answers that lie near a line but not on it."""
    X, (intercept, slope) = [[x] for x in sorted(draw(m, 0, last))], draw(2, 1, 3)
    y = [intercept + slope * x + noise for (x,), noise in zip(X, draw(m, -1, 2))]
    if len({x for (x,) in X}) < m or not regression.cost(regression.normal_equation(X, y), X, y):
        return None
    return {"X": X, "y": y}


def _guess(draw: Draw) -> Given:
    table, theta = _table(draw, 4), draw(2, 1, 4)
    is_off = table and all(regression.gradient(theta, **table))
    return {"theta": theta, **table} if table and is_off else None


def _step(draw: Draw) -> Given:
    given = _guess(draw)
    return given and given | {"alpha": Fraction(1, 10)}


def _product(draw: Draw) -> Given:
    (m, o), n = draw(2, 2, 3), draw(1, 2, 3)[0]
    A, B = [draw(n, -3, 5) for _ in range(m)], [draw(o, -3, 5) for _ in range(n)]
    is_full = Matrix(A).rank() == min(m, n) and Matrix(B).rank() == min(n, o)
    return {"A": A, "B": B} if is_full and m * o < 9 and all(map(any, [*A, *B])) else None


def _inverse(draw: Draw) -> Given:
    n = draw(1, 2, 3)[0]
    A = [draw(n, -1, 3) if n == 3 else draw(n, -3, 6) for _ in range(n)]
    zeros = sum(row.count(0) for row in A)
    return {"A": A} if abs(A[0][0]) == 1 and zeros <= 2 * n - 4 and Matrix(A).rank() == n else None


def _scaling(draw: Draw) -> Given:
    x = draw(draw(1, 4, 5)[0], 0, 20)
    mean, rest = divmod(sum(x), len(x))
    squares = sum((a - mean) ** 2 for a in x)
    is_whole = not rest and isqrt(squares // len(x)) ** 2 * len(x) == squares
    return {"X": [[a] for a in x]} if is_whole and len(set(x)) > 2 else None


def _labelled(draw: Draw, m: int) -> Given:
    """Different points, with at least two of each class."""
    X, y = [draw(2, 0, 5) for _ in range(m)], draw(m, 0, 1)
    return {"X": X, "y": y} if len(set(map(tuple, X))) == m and 2 <= sum(y) <= m - 2 else None


def _logistic(draw: Draw) -> Given:
    table = _labelled(draw, 4)
    is_sloped = table and all(logistic.gradient([0, 0, 0], **table)[1:])
    return {"theta": [0, 0, 0], **table} if table and is_sloped else None


def _hinges(draw: Draw) -> Given:
    """Some examples have a loss, and some have none."""
    table, theta = _labelled(draw, 4), [*draw(1, -5, 2), *draw(2, -1, 2)]
    if not table or not all(theta):
        return None
    losses = [
        svm.cost1(z if y else -z) for z, y in zip(Matrix(table["X"]).with_ones @ theta, table["y"])
    ]
    is_mixed = 1 <= losses.count(0) <= 2 and max(losses) <= 5
    return {"theta": theta, **table, "C": draw(1, 2, 5)[0]} if is_mixed else None


def _landmarks(draw: Draw) -> Given:
    """The landmarks vote in opposite ways, and the score is far enough from 0 to allow rounding."""
    x, *landmarks = points = [draw(2, 0, 3) for _ in range(3)]
    theta, kernel = [*draw(1, -1, 1), *draw(2, -3, 3)], Gaussian(draw(1, 1, 2)[0])
    f = svm.landmark_features(x, landmarks, kernel)
    is_fair = len(set(map(tuple, points))) == 3 and theta[1] * theta[2] < 0
    given = {"theta": theta, "x": x, "landmarks": landmarks, "kernel": kernel}
    return given if is_fair and min(f[1], f[2], abs(float(f.dot(theta)))) > 0.1 else None


def _separable(draw: Draw) -> Given:
    """Just the support vectors are on the margin, and their multipliers are simple."""
    table = _labelled(draw, 5)
    if not table:
        return None
    best = svm.exact(**table)
    on_margin = [abs(regression.hypothesis(best.theta or [], x)) for x in table["X"]].count(1)
    is_simple = all(a <= 2 and Fraction(a).denominator <= 10 for a in best.multipliers)
    return table if is_simple and on_margin == len(best.support) else None


def _exact(result: Any) -> Any:
    """Floats that stand for simple fractions."""
    return result.map(lambda a: Fraction(a).limit_denominator(1000))


TABLE = {
    "accuracy": Topic(
        _threshold,
        "A classifier predicts $1$ if $x ≥ {least}$, and otherwise $0$. Find its accuracy.",
        _accuracy,
        {"the mistakes are counted": lambda c: 1 - c.right},
    ),
    "cost": Topic(
        _guess,
        "For linear regression with $θ = {theta}$, find the hypothesis for each example.\n"
        "Then find the cost $J(θ)$, which is half the mean squared error.",
        explain.cost,
        wrong.SQUARED_COST,
    ),
    "descent": Topic(
        _step,
        "Let $h(x) = θ₀ + θ₁·x$, and let the cost $J(θ)$ be half the mean squared error.\n"
        "From $θ = {theta}$, take one step of gradient descent with $α = {alpha}$.",
        explain.descent,
        wrong.STEP,
    ),
    "product": Topic(_product, "Find the product $AB$.", explain.product, wrong.PRODUCT),
    "inverse": Topic(
        _inverse, "Find $A⁻¹$ by Gauss-Jordan elimination.", explain.inverse, wrong.INVERSE, 6
    ),
    "scaling": Topic(
        _scaling,
        "Scale this feature to a mean of $0$ and a standard deviation of $1$.\n"
        "For the standard deviation, divide by the number of examples.",
        explain.scaling,
        wrong.SCALE,
        answer=_exact,
    ),
    "normal_equation": Topic(
        lambda draw: _table(draw, draw(1, 3, 4)[0], last=4),
        "Use the normal equation to find the least-squares line. Give $(θ₀, θ₁)$.",
        explain.normal_equation,
        wrong.NORMAL_EQUATION,
        denominator=10,
    ),
    "logistic": Topic(
        _logistic,
        "Logistic regression starts from $θ = {theta}$, where $θ₀$ is the intercept.\n"
        "Find the gradient of its cost there, with no penalty.",
        explain.logistic_gradient,
        wrong.LOGISTIC_GRADIENT,
        answer=_exact,
    ),
    "svm_cost": Topic(
        _hinges,
        "An SVM has $θ = {theta}$, where $θ₀$ is the intercept, and $C = {C}$.\n"
        "Find its cost: $C$ times the sum of the hinge losses, plus the penalty.",
        explain.svm_cost,
        wrong.SVM_COST,
    ),
    "landmarks": Topic(
        _landmarks,
        "An SVM has $θ = {theta}$, where $θ₀$ is the intercept, and a Gaussian kernel\n"
        "with $σ = {kernel.sigma}$. Find $f$ for $x = {x}$. Is its class $0$ or $1$?",
        explain.landmark_prediction,
        {},
    ),
    "svm": Topic(
        _separable,
        "Find $(θ₀, θ₁, θ₂)$ for the hard-margin SVM, where $θ₀$ is the intercept.\n"
        "Begin with a sketch, to see which examples are the support vectors.",
        explain.support_vectors,
        {
            "the classes are swapped": lambda c: -c.right,
            "the intercept's sign is flipped": lambda c: [-c.right[0], *c.right[1:]],
            "the intercept comes last": lambda c: [*c.right[1:], c.right[0]],
        },
        denominator=6,
        answer=lambda best: best.theta,
    ),
}
