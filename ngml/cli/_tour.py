"""``ngml``: a walk through the course. Every number is computed as it is printed."""

from statistics import mean, mode

from ngml import data, regression, selection
from ngml.cli._console import say
from ngml.cli._text import equation, table
from ngml.kernels import Gaussian
from ngml.linalg import Matrix
from ngml.optimize import gradient_descent
from ngml.svm import KernelSVM

x, y = [0, 1, 2, 3], [4, 7, 7, 8]


def tour() -> None:
    say("ngml: a tour of Andrew Ng's Machine Learning course")
    for stop in (_cost, _descent, _matrices, _houses, _penguins, _next):
        say()
        stop()


def _cost() -> None:
    theta = [2, 2]
    h = [regression.hypothesis(theta, x_i) for x_i in x]
    errors = [h_i - y_i for h_i, y_i in zip(h, y)]
    squares, J = " + ".join(str(e * e) for e in errors), regression.cost(theta, x, y)
    say("1. A hypothesis, and its cost. Try h(x) = 2 + 2x on this table:")
    say(table([["x", *x], ["y", *y], ["h(x)", *h], ["error", *errors]]))
    say(f"  At x = 1 it gives {h[1]}, which is off by {abs(errors[1])}.")
    say(f"  The cost is half the mean squared error: J = ({squares}) / {2 * len(x)} = {J}")


def _descent() -> None:
    run = gradient_descent(
        lambda theta: regression.cost(theta, x, y),
        lambda theta: regression.gradient(theta, x, y),
        start=[2, 2],
        alpha=0.1,
    )
    steps = {k: run.history[k] for k in (0, 1, 10, 100, run.steps)}
    rows = [[k, *(f"{a:.4f}" for a in (*step.theta, step.cost))] for k, step in steps.items()]
    best = regression.normal_equation(x, y)
    say("2. Gradient descent walks downhill from there, with α = 0.1:")
    say(table([["step", "θ₀", "θ₁", "J"], *rows]))
    say(f"  It reaches θ = ({run.theta[0]:.4g}, {run.theta[1]:.4g}).")
    say(f"  The normal equation agrees, in one step and exactly: ({best[0]}, {best[1]}).")


def _matrices() -> None:
    A, B = Matrix([[1, 2], [3, 4]]), Matrix([[0, 1], [1, 0]])
    shown = {"A": A, "B": B, "AB": A @ B, "BA": B @ A, "inverse of A": A.inverse()}
    say("3. Matrices. The order of a product matters, and fractions stay exact:")
    say(table([["", *shown], *(["", *row] for row in zip(*map(_lines, shown.values())))]))


def _lines(A: Matrix) -> list[str]:
    return str(A).splitlines()


def _houses() -> None:
    X, price = data.houses()
    model = regression.LinearRegression().fit(X, price)
    (estimate,) = model.predict([[2000, 3]])
    say(f"4. Regression on {len(X)} real house sales, with a mean price of ${mean(price):,.0f}:")
    say("  " + equation("price", model.theta_.tolist(), ["size_sqft", "bedrooms"], X))
    say(f"  It explains {model.score(X, price):.0%} of the variance in their prices.")
    say(f"  For 2,000 square feet and 3 bedrooms it predicts ${estimate:,.0f}.")


def _penguins() -> None:
    X, species = data.penguins()
    X_train, X_test, y_train, y_test = selection.split(X, species)
    model = KernelSVM(C=1, kernel=Gaussian(sigma=1), scale=True).fit(X_train, y_train)
    right = sum(guess == truth for guess, truth in zip(model.predict(X_test), y_test))
    commonest = mode(y_train)
    say(f"5. An SVM with a Gaussian kernel learns the species of {len(X_train)} real penguins")
    say(f"  from their bills, flippers and mass. Of {len(X_test)} others it gets {right} right;")
    say(f"  always guessing {commonest} would get {y_test.count(commonest)}.")


def _next() -> None:
    say("""Where to go next (if ngml is not installed, write python -m ngml):
  ngml explain inverse "[1 2; 3 4]"        a worked solution, step by step
  ngml practice                            problems to do by hand
  ngml check --new > mine.py               write the functions yourself
  ngml fit FILE --target COLUMN            predict a column of your own table
  ngml --help                              more examples
Then read the source: ngml/__init__.py gives the order.""")
