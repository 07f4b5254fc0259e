"""Solutions as learners write them, right and wrong."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import count
from operator import mul

import pytest

from ngml import Matrix, NgmlError, Vector, kernels, logistic, regression, svm
from ngml.check import exercise

NAMED = "match one mistake"
WHAT_X_IS = "without a column of ones"


def h(theta, x):
    return theta[0] + sum(t * x_j for t, x_j in zip(theta[1:], x))


def squares(values):
    return sum(a * a for a in values)


def errors(theta, X, y):
    return [h(theta, x) - y_i for x, y_i in zip(X, y)]


def total(theta, X, y):
    return squares(errors(theta, X, y))


def sums(theta, X, y):
    e = errors(theta, X, y)
    return [sum(e), *(sum(e_i * a for e_i, a in zip(e, column)) for column in zip(*X))]


def slopes(theta, X, y):
    return [s / len(y) for s in sums(theta, X, y)]


def slopes_all_penalised(theta, X, y, lam):
    return [(s + lam * t) / len(y) for s, t in zip(sums(theta, X, y), theta)]


def moved(theta, alpha, by):
    return [t - alpha * s for t, s in zip(theta, by)]


def step_in_place(theta, X, y, alpha):
    for j, slope in enumerate(slopes(theta, X, y)):
        theta[j] -= alpha * slope
    return theta


def step_one_by_one(theta, X, y, alpha):
    for j in range(len(theta)):
        theta[j] -= alpha * slopes(theta, X, y)[j]
    return theta


def cost_that_inserts_ones(theta, X, y):
    for x in X:
        x.insert(0, 1)
    return cost_that_expects_ones(theta, X, y)


def cost_that_expects_ones(theta, X, y):
    scores = [sum(t * a for t, a in zip(theta, x)) for x in X]
    return squares(z - y_i for z, y_i in zip(scores, y)) / (2 * len(y))


def likelihood(theta, X, y, log=math.log):
    p = [1 / (1 + math.exp(-h(theta, x))) for x in X]
    return sum(y_i * log(p_i) + (1 - y_i) * log(1 - p_i) for p_i, y_i in zip(p, y))


def logistic_slopes(theta, X, y, lam=0, first=1):
    e = [1 / (1 + math.exp(-h(theta, x))) - y_i for x, y_i in zip(X, y)]
    columns = [[1] * len(y), *zip(*X)]
    pulls = [lam * t * (j >= first) for j, t in enumerate(theta)]
    return [(sum(map(mul, e, column)) + pull) / len(y) for column, pull in zip(columns, pulls)]


def scaled(factor, values):
    return [factor * a for a in values]


def hinges(theta, X, y, one=1):
    scores = [h(theta, x) for x in X]
    return sum(max(0, 1 - z) if y_i == one else max(0, 1 + z) for z, y_i in zip(scores, y))


def product(A, B):
    return [[sum(a * b for a, b in zip(row, column)) for column in zip(*B)] for row in A]


def element_wise(A, B):
    return [[A[i][j] * B[i][j] for j in range(len(A[0]))] for i in range(len(A))]


# fmt: off
RIGHT = {
    "regression.cost": [
        regression.cost,
        cost_that_expects_ones,
        lambda t, X, y: Decimal(total(t, X, y)) / (2 * len(y)),
        lambda t, xs, ys: total(t, xs, ys) / (2 * len(ys)),
        lambda X, y, theta: total(theta, X, y) / (2 * len(y)),
        lambda t, X, y: Fraction(total(t, X, y), 2 * len(y)),
        lambda t, X, y, verbose=False: [total(t, X, y) / 2 / len(y)],
        lambda t, X, y, lambda_: (total(t, X, y) + lambda_ * squares(t[1:])) / (2 * len(y)),
        lambda t, X, y, lam, /: regression.cost(t, X, y, lam),
    ],
    "regression.gradient": [
        regression.gradient,
        slopes,
        lambda *arguments: tuple(slopes(*arguments)),
        lambda *arguments: iter(slopes(*arguments)),
        lambda *arguments: Matrix(slopes(*arguments)),
    ],
    "regression.step": [
        step_in_place,
        lambda t, X, y, *, alpha, lam=0: Vector(t) - alpha * regression.gradient(t, X, y, lam),
    ],
    "logistic.sigmoid": [
        logistic.sigmoid,
        lambda z: 1 / (1 + math.e**-z),
        lambda z: (1 + math.tanh(z / 2)) / 2,
    ],
    "logistic.cost": [
        logistic.cost,
        lambda t, X, y: -likelihood(t, X, y) / len(y),
        lambda t, X, y: -likelihood(t, X, y, lambda p: math.log(p + 1e-9)) / len(y),
    ],
    "logistic.gradient": [logistic.gradient, lambda t, X, y, lam: logistic_slopes(t, X, y, lam)],
    "svm.cost": [
        svm.cost,
        lambda t, X, y, c: c * hinges(t, X, y) + squares(t[1:]) / 2,
        lambda t, X, y, *, C=1: C * hinges(t, X, y) + squares(t[1:]) / 2,
    ],
    "kernels.gaussian": [
        lambda x, l, sigma: kernels.Gaussian(sigma)(x, l),
        lambda x, landmark, s: math.exp(-math.dist(x, landmark) ** 2 / (2 * s * s)),
    ],
    "linalg.product": [product, lambda A, B: Matrix(A) @ Matrix(B)],
}
WRONG = {
    "regression.cost": [
        ("the ½ is left out.", lambda t, X, y: total(t, X, y) / len(y)),
        ("the 1/m is left out.", lambda t, X, y: total(t, X, y) / 2),
        ("both left out", total),
        ("multiplied by m", lambda t, X, y: 1 / 2 * len(y) * total(t, X, y)),
        ("θ₀ is reg", lambda t, X, y, lam: (total(t, X, y) + lam * squares(t)) / (2 * len(y))),
        ("penalty is left out", lambda t, X, y, lam: total(t, X, y) / (2 * len(y))),
        ("1/m is left out of the penalty",
         lambda t, X, y, lam: total(t, X, y) / (2 * len(y)) + lam / 2 * squares(t[1:])),
        ("lam/2*m is not lam/(2*m)",
         lambda t, X, y, lam: total(t, X, y) / (2 * len(y)) + lam / 2 * len(y) * squares(t[1:])),
    ],
    "regression.gradient": [
        ("sign is flipped", lambda t, X, y: [-s for s in slopes(t, X, y)]),
        ("the 1/m is left out.", sums),
        ("½ is left out", lambda t, X, y: [2 * s for s in slopes(t, X, y)]),
        ("½ remains", lambda t, X, y: [s / (2 * len(y)) for s in sums(t, X, y)]),
        ("θ₀ is regularised", slopes_all_penalised),
        ("penalty is left out", lambda t, X, y, lam: slopes(t, X, y)),
        ("the penalty's ½ remains", lambda t, X, y, lam: regression.gradient(t, X, y, lam / 2)),
        ("1/m is left out of the penalty",
         lambda t, X, y, lam: regression.gradient(t, X, y, lam * len(y))),
    ],
    "regression.step": [
        ("one after the other", step_one_by_one),
        ("sign is flipped", lambda t, X, y, a: [u + a * s for u, s in zip(t, slopes(t, X, y))]),
        ("the 1/m is left out.", lambda t, X, y, a: moved(t, a, sums(t, X, y))),
        ("θ₀ is reg", lambda t, X, y, a, lam: moved(t, a, slopes_all_penalised(t, X, y, lam))),
    ],
    "logistic.sigmoid": [
        ("sign is flipped", lambda z: 1 / (1 + math.exp(z))),
        ("brackets", lambda z: 1 / 1 + math.exp(-z)),
    ],
    "logistic.cost": [
        ("sign is flipped", lambda t, X, y: likelihood(t, X, y) / len(y)),
        ("the 1/m is left out.", lambda t, X, y: -likelihood(t, X, y)),
        ("there is a ½", lambda t, X, y: -likelihood(t, X, y) / (2 * len(y))),
        ("base 10", lambda t, X, y: -likelihood(t, X, y, math.log10) / len(y)),
        ("swapped", lambda t, X, y: -likelihood(t, X, [1 - a for a in y]) / len(y)),
        ("θ₀ is reg", lambda t, X, y, lam: (lam / 2 * squares(t) - likelihood(t, X, y)) / len(y)),
        ("½ is left out of the penalty",
         lambda t, X, y, lam: (lam * squares(t[1:]) - likelihood(t, X, y)) / len(y)),
        ("lam/2*m is not lam/(2*m)",
         lambda t, X, y, lam: lam / 2 * len(y) * squares(t[1:]) - likelihood(t, X, y) / len(y)),
    ],
    "logistic.gradient": [
        ("sign is flipped", lambda t, X, y: scaled(-1, logistic_slopes(t, X, y))),
        ("the 1/m is left out.", lambda t, X, y: scaled(len(y), logistic_slopes(t, X, y))),
        ("there is a ½", lambda t, X, y: scaled(1 / 2, logistic_slopes(t, X, y))),
        ("sigmoid is left out", slopes),
        ("reverse order", lambda t, X, y: logistic_slopes(t, X, y)[::-1]),
        ("θ₀ is regularised", lambda t, X, y, lam: logistic_slopes(t, X, y, lam, first=0)),
        ("penalty is left out", lambda t, X, y, lam: logistic_slopes(t, X, y)),
    ],
    "svm.cost": [
        ("cost₁ are swapped", lambda t, X, y, C: C * hinges(t, X, y, 0) + squares(t[1:]) / 2),
        ("½ is left out", lambda t, X, y, C: C * hinges(t, X, y) + squares(t[1:])),
        ("θ₀ is regularised", lambda t, X, y, C: C * hinges(t, X, y) + squares(t) / 2),
        ("penalty is left out", lambda t, X, y, C: C * hinges(t, X, y)),
        ("C is left out", lambda t, X, y, C: hinges(t, X, y) + squares(t[1:]) / 2),
        ("there is a 1/m", lambda t, X, y, C: C * hinges(t, X, y) / len(y) + squares(t[1:]) / 2),
    ],
    "kernels.gaussian": [
        ("σ is used in place of σ²", lambda x, l, s: math.exp(-math.dist(x, l) ** 2 / (2 * s))),
        ("not squared", lambda x, l, s: math.exp(-math.dist(x, l) / (2 * s**2))),
        ("sign is flipped", lambda x, l, s: math.exp(math.dist(x, l) ** 2 / (2 * s**2))),
        ("½ is left out", lambda x, l, s: math.exp(-math.dist(x, l) ** 2 / s**2)),
        ("multiplied by σ²", lambda x, l, s: math.exp(-math.dist(x, l) ** 2 / 2 * s**2)),
    ],
    "linalg.product": [
        ("element-wise", element_wise),
        ("this is BA", lambda A, B: product(B, A)),
        ("rows of A meet rows of B", lambda A, B: product(A, list(zip(*B)))),
        ("transposed", lambda A, B: list(zip(*product(A, B)))),
    ],
}
UNNAMED = [  # some match a classic mistake on the smallest input, but none does on all
    ("regression.cost", lambda t, X, y: total(t, X, y) / (2 * len(y) - 1)),
    ("regression.cost", lambda t, X, y: total(t, X, y) / (len(y) if len(y) < 7 else 1)),
    ("regression.cost", lambda t, X, y: total(t, X, y) // (2 * len(y))),
    ("regression.cost", lambda t, X, y: total(t[:2], X, y) / (2 * len(y))),
    ("regression.cost", lambda t, X, y, lam: regression.cost(t, X, y, int(lam))),
    ("regression.gradient", lambda t, X, y: [-s for s in sums(t, X, y)]),
    ("regression.step", lambda t, X, y, alpha: t),
    ("logistic.sigmoid", lambda z: 1 / (1 + math.exp(-abs(z)))),
    ("svm.cost", lambda t, X, y, C: C * hinges(t, X, [1] * len(y)) + squares(t[1:]) / 2),
    ("kernels.gaussian", lambda x, l, s: math.exp(-math.dist(x, l) / (2 * s))),
    ("linalg.product", lambda A, B: [row[: len(A)] for row in product(A, B)]),
]
# fmt: on


@pytest.mark.parametrize(("name", "function"), [(n, f) for n in RIGHT for f in RIGHT[n]])
def test_a_right_solution_passes(name, function):
    verdict = exercise(name, function)
    assert verdict.ok, verdict
    assert verdict


@pytest.mark.parametrize(("name", "words", "function"), [(n, *w) for n in WRONG for w in WRONG[n]])
def test_a_classic_mistake_is_named(name, words, function):
    verdict = exercise(name, function)
    assert not verdict
    assert words in verdict.message.split(NAMED)[1].split("The worked solution")[0]


@pytest.mark.parametrize(("name", "function"), UNNAMED)
def test_any_other_mistake_is_not_named(name, function):
    verdict = exercise(name, function)
    assert not verdict
    assert NAMED not in verdict.message
    assert WHAT_X_IS not in verdict.message


def test_the_failing_input_is_the_smallest():
    message = exercise("regression.gradient", sums).message
    (X,) = [line for line in message.splitlines() if line.startswith("  X = ")]
    assert Matrix.parse(X[6:]).shape == (2, 1)  # one example cannot show a missing 1/m


def test_the_verdict_is_the_same_every_time():
    first, second = exercise("regression.cost", total), exercise("regression.cost", total)
    assert str(first) == repr(first) == first.message == second.message


@pytest.mark.parametrize("wrap", [lambda function: function, partial])
def test_an_exception_is_reported_with_the_learners_line(wrap):
    def gradient(theta, X, y):
        return Matrix(X) @ Vector([*theta, 0])

    message = exercise("regression.gradient", wrap(gradient)).message
    assert "raises ShapeError: Cannot multiply" in message
    assert f'{__file__}", line {gradient.__code__.co_firstlineno + 1}' in message
    assert "return Matrix(X) @ Vector([*theta, 0])" in message
    assert WHAT_X_IS in message


@pytest.mark.parametrize(
    ("name", "function", "words"),
    [
        ("regression.cost", lambda t, X, y: t[0] + t[1] * X[0], WHAT_X_IS),
        (
            "regression.gradient",
            lambda t, X, y: slopes(t, X, y)[1:],
            "derivative for θ₀ is left out",
        ),
        ("regression.gradient", lambda t, X, y: [], "a list of 2 numbers"),
        ("regression.cost", lambda t, X, y: (1, 2), "one number"),
        ("regression.cost", lambda t, X, y: "4.5", "one number"),
        ("regression.cost", lambda t, X, y: 1j, "one number"),
        ("regression.cost", lambda t, X, y: None, "return missing"),
        ("regression.cost", lambda t, X, y: math.nan, "NaN and inf"),
        ("regression.cost", lambda t, X, y: 10**400, "but the answer is"),
        ("regression.gradient", lambda t, X, y: [1, -math.inf], "NaN and inf"),
        ("regression.gradient", lambda t, X, y: (1 / 0 for _ in t), "ZeroDivisionError"),
        ("regression.step", lambda t, X, y: t, "must take (theta, X, y, alpha)"),
        (
            "linalg.product",
            lambda A, B: [a for row in product(A, B) for a in row],
            "2×2 matrix",
        ),
        ("regression.cost", lambda t, X, y: sum(e ^ 2 for e in errors(t, X, y)), "written **"),
        ("logistic.sigmoid", lambda z: 1 / (1 + math.e ^ -z), "written **"),
        ("kernels.gaussian", lambda x, l, s: -(math.dist(x, l) ** 2) / (2 * s ^ 2), "written **"),
        ("logistic.sigmoid", math.exp, "but the answer is"),
        ("logistic.sigmoid", math.log, "but the answer is"),
    ],
)
def test_a_helpful_message(name, function, words):
    verdict = exercise(name, function)
    assert not verdict
    assert words in verdict.message


def test_an_unknown_name_lists_the_exercises():
    with pytest.raises(NgmlError, match=r"kernels\.gaussian"):
        exercise("gaussian", product)


def test_a_result_in_place_of_the_function():
    with pytest.raises(NgmlError, match="without calling it"):
        exercise("logistic.sigmoid", 0.5)


@pytest.mark.parametrize(
    "name, function",
    [
        ("regression.cost", lambda x, y, theta: regression.cost(theta, x, y)),
        ("regression.cost", lambda X, Y, w, lambda_: regression.cost(w, X, Y, lambda_)),
        ("regression.cost", lambda x, A, y: regression.cost(x, A, y)),
        ("regression.cost", lambda theta, X, y, regularise=False: regression.cost(theta, X, y)),
        ("regression.step", lambda X, y, w, lr: Vector(w) - lr * regression.gradient(w, X, y)),
        ("svm.cost", lambda X, y, theta, c: svm.cost(theta, X, y, C=c)),
    ],
)
def test_the_courses_order_is_accepted_under_other_names(name, function):
    assert exercise(name, function).ok


@pytest.mark.parametrize("size, words", [(float, "differences are not"), (abs, "made positive")])
def test_differences_that_are_not_squared(size, words):
    def gaussian(x, l, sigma):
        return math.exp(-sum(size(a - b) for a, b in zip(x, l)) / (2 * sigma**2))

    assert words in exercise("kernels.gaussian", gaussian).message


def test_exit_is_reported_like_any_exception():
    def sigmoid(z):
        raise SystemExit("not written yet")

    assert "raises SystemExit: not written yet" in exercise("logistic.sigmoid", sigmoid).message


class Unprintable(Exception):
    def __repr__(self):
        raise RuntimeError

    __str__ = __repr__


def list_that_holds_itself():
    items = [1.0, 2.0]
    items.append(items)
    return items


@pytest.mark.parametrize("name", ["regression.cost", "regression.gradient", "linalg.product"])
@pytest.mark.parametrize("in_a_list", [False, True])
@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Decimal("nan"), "nan"),
        (lambda: Decimal("snan"), "nan"),
        (lambda: Decimal("-1e5000"), "-inf"),
        (lambda: 10**5000, "inf"),
        (lambda: Fraction(-(10**5000), 3), "-inf"),
        (lambda: Fraction(1, 10**5000), "0"),
        (count, "[0, 1, 2, 3, 4, 5, 6, 7, ...]"),
        (list_that_holds_itself, "[1, 2, [1, 2, "),
        (Unprintable, "<Unprintable"),
        (lambda: "9" * 10**6, "'999"),
    ],
)
def test_any_result_gets_a_short_verdict(name, in_a_list, make, words):
    verdict = exercise(name, lambda *_: [make(), make()] if in_a_list else make())
    assert not verdict
    assert f"returns {'[' * in_a_list}{words}" in verdict.message
    assert len(verdict.message) < 1500


@pytest.mark.parametrize("error", [Unprintable(), KeyError(10**5000)], ids=["own", "long"])
def test_an_exception_that_cannot_be_printed(error):
    def sigmoid(z):
        raise error

    assert f"raises {type(error).__name__}" in exercise("logistic.sigmoid", sigmoid).message


def test_a_cost_or_gradient_must_not_change_its_arguments():
    def zeroes_the_intercept(theta, X, y, lam):
        J = squares(errors(theta, X, y)) / (2 * len(y))
        theta[0] = 0
        return J + lam * sum(t * t for t in theta) / (2 * len(y))

    for function, argument in (zeroes_the_intercept, "theta"), (cost_that_inserts_ones, "X"):
        verdict = exercise("regression.cost", function)
        assert verdict.status == "wrong"
        assert f"changes its argument {argument}" in verdict.message
