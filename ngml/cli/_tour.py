"""``ngml``: a walk through the course. Every number is computed as it is printed."""

from textwrap import indent

from ngml import data, explain, regression, selection
from ngml.cli._console import say
from ngml.cli._text import equation
from ngml.kernels import Gaussian
from ngml.models import KernelSVM, LinearRegression

x, y = [0, 1, 2, 3], [4, 7, 7, 8]


def tour() -> None:
    say("ngml: a tour of Andrew Ng's Machine Learning course")
    for stop in (_cost, _descent, _matrices, _houses, _penguins, _next):
        say()
        stop()


def _cost() -> None:
    say("1. A hypothesis, and its cost. Try h(x) = 2 + 2x on this table:")
    say(indent(str(explain.cost([2, 2], x, y)), "  "))


def _descent() -> None:
    model = LinearRegression("descent", alpha=0.1).fit(x, y)
    say("2. Gradient descent walks downhill from θ = (0, 0), with α = 0.1:")
    for k in 0, 1, 10, 100:
        step = model.history_[k]
        say(
            "  step {:3}: θ = ({:.4f}, {:.4f}), J = {:.4f}".format(k, *step.theta, float(step.cost))
        )
    say("  It reaches θ = ({:.4g}, {:.4g}).".format(*model.theta_))
    say(
        "  The normal equation agrees, exactly: ({}, {}).".format(*regression.normal_equation(x, y))
    )


def _matrices() -> None:
    say("3. Matrices, and their product:")
    say(indent(str(explain.product([[1, 2], [3, 4]], [[0, 1], [1, 0]])), "  "))


def _houses() -> None:
    X, price = data.houses()
    model = LinearRegression().fit(X, price)
    say(f"4. Regression on {len(X)} real house sales:")
    say("  " + equation("price", model.theta_.tolist(), ["size_sqft", "bedrooms"], X))
    say(
        f"  For 2,000 square feet and 3 bedrooms it predicts ${model.predict([[2000, 3]])[0]:,.0f}."
    )


def _penguins() -> None:
    X, species = data.penguins()
    X_train, X_test, y_train, y_test = selection.split(X, species)
    model = KernelSVM(C=1, kernel=Gaussian(sigma=1), scale=True).fit(X_train, y_train)
    right = sum(guess == truth for guess, truth in zip(model.predict(X_test), y_test))
    say(f"5. An SVM with a Gaussian kernel learns the species of {len(X_train)} real penguins")
    say(f"  from their bills, flippers and mass. Of {len(X_test)} others it gets {right} right.")


def _next() -> None:
    say("""Where to go next (if ngml is not installed, write python -m ngml):
  ngml explain inverse "[1 2; 3 4]"        a worked solution, step by step
  ngml practice                            problems to do by hand
  ngml check --new mine.py                 write the functions yourself
  ngml fit FILE --target COLUMN            predict a column of your own table
  ngml --help                              more examples
Then read the source: ngml/__init__.py gives the order.""")
