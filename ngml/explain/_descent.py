"""Gradient descent, worked: on linear regression's cost, or on any polynomial."""

from collections import Counter
from collections.abc import Callable
from math import isclose
from typing import Any

from ngml import _checks as checks
from ngml import regression
from ngml._base import inputs
from ngml._base.arithmetic import as_written, has_floats
from ngml._typeset.board import Board, Explanation
from ngml._typeset.notation import bracket, number, point, readable, sub, sup
from ngml._typeset.working import dot, write_errors, write_gradient
from ngml.aliases import Array, Number, Row
from ngml.errors import NgmlError
from ngml.linalg import Vector, symbols
from ngml.linalg.letters import Expression
from ngml.optimize import Run, Step, gradient_descent

Cost = Callable[[Vector], Any]


def descent(
    theta: Array,
    X: Array | Cost,
    y: Array | None = None,
    *,
    alpha: Number,
    steps: int = 1,
    lam: Number = 0,
) -> Explanation:
    """Steps of :func:`~ngml.gradient_descent` on regression's cost. ``result`` is the last θ.

    Unless there is a float in θ, X, y or λ, the arithmetic is exact, and α = 0.1 means 1/10. Exact
    fractions grow with each step, so give floats if you want thousands of steps.

    >>> descent([2, 2], [0, 1, 2, 3], [4, 7, 7, 8], alpha=0.1)
    Step 1. Find the errors at θ = (2, 2).
      h(x) = 2 + 2·x
      x  h  y  h - y
      0  2  4     -2
      1  4  7     -3
      2  6  7     -1
      3  8  8      0
    Find the gradient, with x₀ = 1.
      ∂J/∂θⱼ = 1/m·Σ (h - y)·xⱼ
      ∂J/∂θ₀ = 1/4·[(-2)·1 + (-3)·1 + (-1)·1 + 0·1] = -3/2
      ∂J/∂θ₁ = 1/4·[(-2)·0 + (-3)·1 + (-1)·2 + 0·3] = -5/4
    Only now change θ: subtract α = 1/10 times the gradient.
      θ₀ := 2 - (1/10)·(-3/2) = 43/20
      θ₁ := 2 - (1/10)·(-5/4) = 17/8
    The cost goes from 7/4 to 9187/6400 ≈ 1.43547.

    In the place of X and y, you can give a cost of your own, as a function of θ. It must be a
    polynomial: it may add, subtract, multiply, divide by a number, and take whole powers.

    >>> descent([2, 1], lambda theta: theta[0] ** 2 + 3 * theta[1] ** 2, alpha=0.1)
    Differentiate the cost along each parameter.
      J(θ) = θ₀² + 3θ₁²
      ∂J/∂θ₀ = 2θ₀
      ∂J/∂θ₁ = 6θ₁
    Step 1. Find the gradient at θ = (2, 1).
      ∂J/∂θ₀ = 2·2 = 4
      ∂J/∂θ₁ = 6·1 = 6
    Only now change θ: subtract α = 1/10 times the gradient.
      θ₀ := 2 - (1/10)·4 = 8/5
      θ₁ := 1 - (1/10)·6 = 2/5
    The cost goes from 7 to 76/25 = 3.04.
    So θ = (8/5, 2/5).
    """
    steps = inputs.count(steps, "steps")
    alpha = checks.setting(alpha=alpha)
    if callable(X):
        if y is not None or lam != 0:
            raise NgmlError(
                "A cost of your own takes no y and no lam.", inside="put them inside it"
            )
        return _on_polynomial(Vector(inputs.point(theta, "theta")), X, alpha, steps)
    if y is None:
        raise NgmlError("There is an X but no y.", give="give y", cost="give a function J for both")
    return _on_regression(theta, X, y, alpha, steps, lam)


def _on_regression(
    theta: Array, X: Array, y: Array, alpha: Number, steps: int, lam: Number
) -> Explanation:
    theta, X, y, lam = checks.matrices(theta, X, y, lam=lam)
    exact = checks.are_exact(X, y, lam)
    alpha = as_written(alpha) if exact else float(alpha)
    run = gradient_descent(
        lambda theta: regression.cost(theta, X, y, lam),
        lambda theta: regression.gradient(theta, X, y, lam),
        start=theta,
        alpha=alpha,
        max_steps=steps,
        tolerance=0,
        exact=exact,
    )
    board = Board((theta, X, y, alpha))
    for k in board.some(steps, 3, f"Carry on in the same way, up to step {steps}."):
        before, after = run.history[k : k + 2]
        board.say(f"Step {k + 1}. Find the errors at $θ = {point(before.theta.entries)}$.")
        errors = write_errors(board, before.theta, X, y)
        gradient = write_gradient(board, before.theta, X, errors, lam)
        board.compare("regression.gradient", gradient, before.gradient)
        _write_update(board, before, after, gradient, alpha)
    return board.finish(run.theta)


def _on_polynomial(theta: Vector, cost: Cost, alpha: Number, steps: int) -> Explanation:
    J = Polynomial.of(cost, len(theta))
    derivatives = [J.derivative(j) for j in range(len(theta))]
    exact = not has_floats([theta.entries, J.coefficients])
    alpha = as_written(alpha) if exact else float(alpha)
    run = gradient_descent(
        J.at,
        lambda theta: [derivative.at(theta) for derivative in derivatives],
        start=theta,
        alpha=alpha,
        max_steps=steps,
        tolerance=0,
        exact=exact,
    )
    _must_agree(cost, J, run)
    board = Board((theta, J.coefficients, alpha))
    board.say("Differentiate the cost along each parameter.")
    board.equation("J(θ)", J.written())
    for j in board.some(len(theta), most=4):
        board.equation(f"{{∂J}}/{{∂θ{sub(j)}}}", derivatives[j].written())
    for k in board.some(steps, 3, f"Carry on in the same way, up to step {steps}."):
        before, after = run.history[k : k + 2]
        board.say(f"Step {k + 1}. Find the gradient at $θ = {point(before.theta.entries)}$.")
        for j in board.some(len(theta), most=4):
            working = derivatives[j].written(before.theta)
            board.equation(f"{{∂J}}/{{∂θ{sub(j)}}}", working, number(before.gradient[j]))
        _write_update(board, before, after, before.gradient.entries, alpha)
    board.say(f"So $θ = {point(run.theta.entries, most=6)}$.")
    return board.finish(run.theta)


def _must_agree(cost: Cost, J: "Polynomial", run: Run) -> None:
    """A cost with an ``if`` in it may take one way with symbols, and another with numbers."""
    for step in run.history:
        given = _one_value(cost(step.theta))
        rounding = 1e-9 * J.size_at(step.theta)
        if given != step.cost and not isclose(given, step.cost, abs_tol=rounding):
            raise _not_a_polynomial(f"at θ = {point(step.theta.entries)} it follows another rule")


def _not_a_polynomial(reason: str) -> NgmlError:
    return NgmlError(
        f"The cost must be a polynomial in θ, so that symbols can follow it, but {reason}.",
        polynomial="use only +, −, *, whole powers and division by a number",
        numbers="give it to gradient_descent, with optimize.numerical_gradient for its gradient",
    )


def _one_value(J: Any) -> Any:
    """A cost such as eᵀe gives a 1×1 matrix."""
    return J[0, 0] if getattr(J, "shape", None) == (1, 1) else J


class Polynomial:
    """An expression in the symbols ``names``, which stand for θ₀, θ₁, …"""

    def __init__(self, expression: Expression, names: list[str]) -> None:
        self.expression, self.names = expression, names
        self.coefficients = [coefficient for coefficient, _ in expression.terms]

    @staticmethod
    def of(cost: Cost, n: int) -> "Polynomial":
        """What the cost gives when its n parameters are symbols."""
        names = [f"θ{j}" for j in range(n)]
        try:
            found = _one_value(cost(Vector(map(symbols, names))))
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            reason = str(getattr(error, "cause", error)).rstrip(".")
            raise _not_a_polynomial(f"on a θ of {n} symbols it fails ({reason})") from error
        if not isinstance(found, Expression):
            found = Expression([(inputs.number(found, "The cost"), ())])
        if others := {name for _, used in found.terms for name in used} - set(names):
            raise _not_a_polynomial(f"it also holds the symbol {min(others)}")
        return Polynomial(found, names)

    def derivative(self, j: int) -> "Polynomial":
        return Polynomial(self.expression.derivative(symbols(self.names[j])), self.names)

    def at(self, theta: Vector) -> Any:
        return self.expression.substitute(**dict(zip(self.names, theta)))

    def size_at(self, theta: Vector) -> float:
        """The sum of the sizes of its terms, to which its rounding error is in proportion."""
        sizes = Expression(
            [(abs(coefficient), used) for coefficient, used in self.expression.terms]
        )
        return float(Polynomial(sizes, self.names).at(theta.map(abs)))

    def written(self, theta: Vector | None = None) -> str:
        """The highest powers first: in θ₀, θ₁, …, or with θ's numbers put in."""
        terms = [(sorted(map(self.names.index, used)), c) for c, used in self.expression.terms]
        terms.sort(key=lambda term: (-len(term[0]), term[0]))
        text = ""
        for places, coefficient in terms:
            if coefficient < 0:
                text += " - " if text else "-"
            elif text:
                text += " + "
            text += _term(abs(coefficient), places, theta)
        return text or "0"


def _term(size: Number, places: list[int], theta: Vector | None) -> str:
    """The places (0, 0, 1) stand for θ₀²θ₁."""
    if not places:
        return number(size)
    factors = [] if size == 1 else [bracket(size)]
    for j, power in Counter(places).items():
        base = f"θ{sub(j)}" if theta is None else bracket(theta[j])
        factors.append(base if power == 1 else base + sup(power))
    return ("" if theta is None else "·").join(factors)


def _write_update(board: Board, before: Step, after: Step, gradient: Row, alpha: Number) -> None:
    theta = [dot([theta_j, alpha], [1, -g_j]) for theta_j, g_j in zip(before.theta, gradient)]
    board.say(f"Only now change $θ$: subtract $α = {number(alpha)}$ times the gradient.")
    for j in board.some(len(theta), most=4):
        working = f"{number(before.theta[j])} - {bracket(alpha)}·{bracket(gradient[j])}"
        board.equation(f"θ{sub(j)}", working, number(theta[j]), sign=":=")
    board.compare("descend", theta, after.theta)
    board.say(f"The cost goes from ${readable(before.cost)}$ to ${readable(after.cost)}$.")
    if after.cost > before.cost and number(after.cost) != number(before.cost):
        board.say("It has risen, so the step overshot: $α$ is too large.")
