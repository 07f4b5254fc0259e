"""The SVM's cost, its margin and a prediction from landmarks, worked."""

from math import hypot

from ngml import _checks as checks
from ngml import svm
from ngml._base import inputs
from ngml._typeset.board import Board, Explanation
from ngml._typeset.notation import added, bracket, number, point, products, squares, sub, term
from ngml._typeset.working import gaussian, scores_of, write_gaussian, write_score
from ngml.aliases import Array, Number
from ngml.kernels import Gaussian, Similarity
from ngml.linalg.arithmetic import divide, sumprod


def svm_cost(theta: Array, X: Array, y: Array, *, C: Number) -> Explanation:
    """Work out :func:`ngml.svm.cost`, from a table of the examples' losses.

    >>> svm_cost([-3, 1], [1, 2, 3, 5], [0, 0, 1, 1], C=10)
    An example with y = 1 has the loss cost₁(z) = max(0, 1 - z),
    and one with y = 0 has cost₀(z) = max(0, 1 + z).
      z = θᵀx = -3 + 1·x
      x  y   z             hinge  cost
      1  0  -2  max(0, 1 + (-2))     0
      2  0  -1  max(0, 1 + (-1))     0
      3  1   0     max(0, 1 - 0)     1
      5  1   2     max(0, 1 - 2)     0
      Σ cost = 0 + 0 + 1 + 0 = 1
    The penalty leaves out θ₀.
      Σ θⱼ² = 1² = 1
      J(θ) = C·Σ cost + (1/2)·Σ θⱼ² = 10·1 + (1/2)·1 = 21/2
    """
    theta, X, y, C = checks.matrices(theta, X, y, classes=True, C=C)
    found = svm.cost(theta, X, y, C=C)
    scores = scores_of(theta, X)
    costs = [max(0, 1 - z if y_i else 1 + z) for z, y_i in zip(scores, y)]
    hinges = [f"max(0, 1 {'-' if y_i else '+'} {term(z)})" for z, y_i in zip(scores, y)]
    board = Board((theta, X, C))
    board.say(
        "An example with $y = 1$ has the loss $cost₁(z) = max(0, 1 - z)$,",
        "and one with $y = 0$ has $cost₀(z) = max(0, 1 + z)$.",
    )
    write_score(board, "z = θᵀx", theta)
    board.table({"x": X.rows, "y": y, "z": scores, "hinge": hinges, "cost": costs})
    board.equation("Σ cost", added(costs), number(sum(costs)))
    board.say("The penalty leaves out $θ₀$.")
    length = sum(a * a for a in theta[1:])
    J = C * sum(costs) + divide(length, 2)
    board.equation("Σ θⱼ²", squares(theta[1:]), number(length))
    working = f"{bracket(C)}·{bracket(sum(costs))} + (1/2)·{bracket(length)}"
    board.equation("J(θ)", "C·Σ cost + (1/2)·Σ θⱼ²", working, number(J))
    return board.finish(found, "svm.cost", J)


def margin(theta: Array, X: Array, y: Array) -> Explanation:
    """Work out :func:`ngml.svm.margin`, from each example's distance to the boundary.

    >>> margin([-5, 3, 4], [[0, 0], [-1, -1], [3, 4], [1, 2]], [0, 0, 1, 1])
    The length of θ leaves out θ₀.
      ‖θ‖² = 3² + 4² = 25
      ‖θ‖ = √25 = 5
      θᵀx = -5 + 3·x₁ + 4·x₂
      p = θᵀx/‖θ‖
    The distance from the boundary is p if y = 1, and -p if y = 0.
             x  y  θᵀx     p  distance
        (0, 0)  0   -5    -1         1
      (-1, -1)  0  -12  -2.4       2.4
        (3, 4)  1   20     4         4
        (1, 2)  1    6   1.2       1.2
    The margin is the least distance, that of example 1.
      margin = 1
    """
    theta, X, y, _ = checks.matrices(theta, X, y, classes=True, lam=0)
    found = svm.margin(theta, X, y)
    scores = scores_of(theta, X)
    norm = hypot(*theta[1:])
    p = [z / norm for z in scores]
    distances = [p_i if y_i else -p_i for p_i, y_i in zip(p, y)]
    least = min(distances)
    board, length = Board((theta, X)), sum(a * a for a in theta[1:])
    board.say("The length of $θ$ leaves out $θ₀$.")
    board.equation("‖θ‖²", squares(theta[1:]), number(length))
    board.equation("‖θ‖", f"√{{{number(length)}}}", number(norm))
    write_score(board, "θᵀx", theta)
    board.equation("p", "{θᵀx}/{‖θ‖}")
    board.say("The distance from the boundary is $p$ if $y = 1$, and $-p$ if $y = 0$.")
    board.table({"x": X.rows, "y": y, "θᵀx": scores, "p": p, "distance": distances})
    board.say(f"The margin is the least distance, that of example {distances.index(least) + 1}.")
    board.equation("margin", number(least))
    if least < 0:
        board.say("It is negative, because that example is on the wrong side.")
    return board.finish(found, "svm.margin", least)


def landmark_prediction(
    theta: Array, x: Array | Number, landmarks: Array, kernel: Similarity
) -> Explanation:
    """The class of x, 0 or 1, from its :func:`~ngml.svm.landmark_features`.

    >>> landmark_prediction([-0.5, 1, -1], [1, 1], [[2, 1], [3, -1]], Gaussian(sigma=1))
    Find how similar x is to each landmark.
      x = (1, 1)
      fⱼ = exp(-(‖x - l‖²)/(2σ²))
    Landmark 1 is l = (2, 1).
      ‖x - l‖² = (1 - 2)² + (1 - 1)² = 1
      f₁ = exp(-1/(2·1²)) ≈ 0.606531
    Landmark 2 is l = (3, -1).
      ‖x - l‖² = (1 - 3)² + (1 - (-1))² = 8
      f₂ = exp(-8/(2·1²)) ≈ 0.0183156
    Weigh the similarities by θ, with f₀ = 1.
      θᵀf ≈ (-0.5)·1 + 1·0.606531 + (-1)·0.0183156 ≈ 0.0882150
    θᵀf ≥ 0, so the class is 1.
    """
    theta = inputs.numbers(theta, "theta")
    example, marks = checks.with_landmarks(x, landmarks, kernel)
    f = svm.landmark_features(example, marks, kernel).tolist()
    result, board = svm.hypothesis(theta, f[1:]), Board(theta)
    board.say("Find how similar $x$ is to each landmark.")
    board.beside(f"x = {point(example, most=6)}")
    if type(kernel) is Gaussian:
        board.equation("fⱼ", "exp(-{‖x - l‖²}/{2σ²})")
        for j in board.some(len(marks)):
            board.say(f"Landmark {j + 1} is $l = {point(marks[j])}$.")
            write_gaussian(board, f"f{sub(j + 1)}", example, marks[j], kernel.sigma)
        found = f
        f = [1, *(gaussian(example, l, kernel.sigma) for l in marks)]
        board.compare("svm.landmark_features", f, found)
    else:
        board.table({"j": range(1, len(f)), "l": map(point, marks), "fⱼ = k(x, l)": f[1:]})
    board.say("Weigh the similarities by $θ$, with $f₀ = 1$.")
    score = sumprod(theta, f)
    board.equation("θᵀf", products(theta, f), number(score))
    sign, predicted = ("≥", 1) if score >= 0 else ("<", 0)
    board.say(f"$θᵀf {sign} 0$, so the class is ${predicted}$.")
    return board.finish(result, "svm.hypothesis", predicted)
