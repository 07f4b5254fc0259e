"""Each explanation ends where the plain function does."""

import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ngml import Matrix, SingularMatrixError, explain, gradient_descent, kernels, regression, svm

FEW = settings(max_examples=20)
EXACT = st.integers(-9, 9) | st.integers(-9, 9).map(lambda a: Fraction(a, 4))
FLOATS = st.integers(-9999, 9999).map(lambda a: a / 700)
KINDS, SIZES, LAMS = st.sampled_from([EXACT, FLOATS]), st.integers(1, 4), st.integers(0, 3)


def lists(entries, length):
    return st.lists(entries, min_size=length, max_size=length)


@st.composite
def problems(draw, labels=False):
    entries, m, n = draw(KINDS), draw(SIZES), draw(SIZES)
    y = draw(lists(st.integers(0, 1) if labels else entries, m))
    return draw(lists(entries, n + 1)), draw(lists(lists(entries, n), m)), y


def ends_in(working, expected):
    assert working.result == expected
    assert type(working.result) is type(expected)
    latex = working.latex
    assert latex.count("{") == latex.count("}")
    assert latex.count(r"\left") == latex.count(r"\right")
    assert latex.isascii()
    assert not re.search("[${}]", str(working))


@FEW
@given(st.data(), KINDS, SIZES, SIZES, SIZES)
def test_product(data, entries, m, n, o):
    A, B = data.draw(lists(lists(entries, n), m)), data.draw(lists(lists(entries, o), n))
    ends_in(explain.product(A, B), Matrix(A) @ Matrix(B))
    ends_in(explain.product(A, A[0]), Matrix(A) @ A[0])


@FEW
@given(st.data(), KINDS | st.just(st.integers(0, 1)), st.integers(1, 5))
def test_inverse(data, entries, n):
    A = Matrix(data.draw(lists(lists(entries, n), n)))
    try:
        expected = A.inverse()
    except SingularMatrixError:
        expected = None
    ends_in(explain.inverse(A), expected)


@FEW
@given(problems(), LAMS)
def test_cost(problem, lam):
    ends_in(explain.cost(*problem, lam), regression.cost(*problem, lam))


@FEW
@given(problems(), LAMS, SIZES)
def test_descent(problem, lam, steps):
    theta, X, y = problem
    run = gradient_descent(
        lambda theta: regression.cost(theta, X, y, lam),
        lambda theta: regression.gradient(theta, X, y, lam),
        theta,
        alpha=0.1,
        max_steps=steps,
        tolerance=0,
        exact=not isinstance(y[0], float),
    )
    ends_in(explain.descent(theta, X, y, alpha=0.1, steps=steps, lam=lam), run.theta)


@pytest.mark.filterwarnings("ignore:XᵀX is")
@FEW
@given(problems(), LAMS)
def test_normal_equation(problem, lam):
    _, X, y = problem
    ends_in(explain.normal_equation(X, y, lam=lam), regression.normal_equation(X, y, lam=lam))


@FEW
@given(problems(labels=True), SIZES)
def test_svm_cost(problem, C):
    ends_in(explain.svm_cost(*problem, C=C), svm.cost(*problem, C=C))


@FEW
@given(problems(labels=True).filter(lambda problem: any(problem[0][1:])))
def test_margin(problem):
    ends_in(explain.margin(*problem), svm.margin(*problem))


@FEW
@given(
    st.data(),
    problems(),
    st.sampled_from([kernels.Gaussian(2), kernels.Polynomial(), lambda x, l: x.dot(l)]),
)
def test_landmark_prediction(data, problem, kernel):
    (_, *x), landmarks, _ = problem
    theta = data.draw(lists(EXACT, len(landmarks) + 1))
    expected = svm.hypothesis(theta, svm.landmark_features(x, landmarks, kernel)[1:])
    ends_in(explain.landmark_prediction(theta, x, landmarks, kernel), expected)
