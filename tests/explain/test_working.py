"""What the explanations say. The expected lines were worked by hand."""

import random
import re
from fractions import Fraction

import pytest

from ngml import (
    DataError,
    DivergenceError,
    NgmlError,
    NgmlWarning,
    ShapeError,
    Vector,
    data,
    explain,
    kernels,
    symbols,
)

X, Y = [0, 1, 2, 3], [4, 7, 7, 8]


def test_it_shows_at_the_prompt_and_in_jupyter():
    working = explain.cost([2, 2], X, Y)
    assert repr(working) == str(working)
    assert working._repr_latex_() == f"$${working.latex}$$"
    assert "$" not in working.latex
    assert r"\\[" not in working.latex  # math-core would print the length


def test_a_product_of_symbols():
    a, b, x, y = symbols("a b x y")
    working = explain.product([[a, b + 1]], [x, -y])
    assert "(AB)₁₁ = a·x + (b + 1)·(-y)" in str(working)
    assert working.result == Vector([a * x - b * y - y])


def test_a_swap_is_shown_and_a_division_by_one_is_not():
    text = str(explain.inverse([[0, 1], [1, -1]]))
    assert "Swap rows 1 and 2:" in text
    assert "Add row 2 to row 1:" in text
    assert "Divide" not in text


def test_a_matrix_that_is_singular_but_for_rounding():
    working = explain.inverse([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]])
    assert working.result is None
    assert "From row 3 down, column 3 holds only 0" in str(working)


def test_the_penalty_leaves_out_the_intercept():
    text = str(explain.cost([2, 2], X, Y, lam=3))
    assert "λ Σ θⱼ² = 3·[2²] = 12" in text
    assert "+ 12] = 26/8 = 13/4" in text
    text = str(explain.descent([2, 2], X, Y, alpha=0.1, lam=3))
    assert "θ₀ := 2 - (1/10)·(-3/2) = 43/20" in text
    assert "θ₁ := 2 - (1/10)·(1/4) = 79/40" in text


def test_descent_on_floats_stays_in_floats():
    assert "θ₀ := 2 - 0.1·(-1.5) = 2.15" in str(explain.descent([2.0, 2.0], X, Y, alpha=0.1))


def test_descent_says_when_the_cost_rises():
    assert "too large" in str(explain.descent([2, 2], X, Y, alpha=1))
    assert "too large" not in str(explain.descent([2, 2], X, Y, alpha=0.1))


def test_many_exact_steps_stay_readable():
    text = str(explain.descent([2, 2], X, Y, alpha=0.1, steps=150))
    assert "Step 150." in text
    assert re.search(r"= 4\.6\d{4}…", text)  # on its way to 4.7
    assert len(text) < 2000


def test_a_number_too_long_for_str():
    working = explain.product([[10**5000]], [[Fraction(-1, 3)]])
    assert "-3.33333…e+4999" in str(working)
    assert r"3.33333{\ldots} \times 10^{4999}" in working.latex


def test_a_singular_normal_equation():
    with pytest.warns(NgmlWarning, match="singular"):
        working = explain.normal_equation([1, 1], [1, 2])
    assert "XᵀX is singular." in str(working)
    assert working.result == Vector([Fraction(3, 4), Fraction(3, 4)])


def test_a_negative_margin():
    text = str(explain.margin([0, 2], [-1, 3, -4], [0, 1, 1]))
    assert "example 3" in text
    assert "margin = -4" in text
    assert "wrong side" in text


def test_a_score_of_zero_is_class_one():
    working = explain.landmark_prediction([-1, 1], 5, [5], kernels.Gaussian(Fraction(1, 2)))
    assert "exp(-0/(2·(1/2)²)) = 1" in str(working)
    assert working.result == 1


def test_input_that_can_be_read_only_once():
    assert explain.svm_cost(iter([0, 1]), iter([1]), iter([0]), C=1).result == Fraction(5, 2)
    assert explain.normal_equation(iter([0, 1]), iter([1, 3])).result == Vector([1, 2])
    assert explain.landmark_prediction([0, 1], iter([1]), iter([2]), kernels.Linear()).result == 1


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("a_b & 5%", r"\text{'a} \_ \text{b } \& \text{ 5} \% \text{'}"),
        ("$x^2$", r"\text{'} \$ \text{x} {\wedge} \text{2} \$ \text{'}"),
        ("{1}/{2}", r"\text{'} \{ \text{1} \} \text{/} \{ \text{2} \} \text{'}"),
        (r"\end", r"\text{'} \backslash \backslash \text{end'}"),
        ("<b>", r"\text{'} {<} \text{b} {>} \text{'}"),
        ("it's (1/2", r"""\text{"it's (1/2"}"""),
    ],
)
def test_text_stays_text(text, latex):
    working = explain.landmark_prediction([0, 1], text, [text], kernels.String(1))
    assert str(working).count(repr(text)) == 2
    assert working.latex.count(latex) == 2


def test_a_symbol_stays_text():
    assert r"\text{x} \_ \text{1} \_" in explain.product([symbols("x_1_")], [2]).latex


@pytest.mark.parametrize(("m", "n"), [(1000, 1), (30, 20)])
def test_long_input_gives_short_working(m, n):
    generator = random.Random(0)
    theta, *X = [[generator.gauss(0, 1) for _ in range(n)] for _ in range(m + 1)]
    theta, y = [1, *theta], [i % 2 for i in range(m)]
    for working in [
        explain.cost(theta, X, y, lam=1),
        explain.descent(theta, X, y, alpha=0.01, steps=5),
        explain.normal_equation(X, y),
        explain.svm_cost(theta, X, y, C=1),
        explain.margin(theta, X, y),
        explain.landmark_prediction([1, *y], X[0], X, kernels.Gaussian()),
        explain.product(X, theta[1:]),
        explain.inverse([row[:12] for row in X[: min(n, 12)]]),
    ]:
        lines = str(working).splitlines()
        assert len(lines) < 70
        assert max(map(len, lines)) <= 80


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: explain.product([[1, 2]], [[1, 2]]), ShapeError, "1×2 by 1×2"),
        (lambda: explain.inverse([[1, 2]]), ShapeError, "square"),
        (lambda: explain.inverse([symbols("a")]), DataError, "Symbols"),
        (lambda: explain.inverse("[1 2; 3 4]"), NgmlError, "list"),
        (lambda: explain.product(2, [1]), NgmlError, "list"),
        (lambda: explain.cost([1], X, Y), ShapeError, "theta has length 1"),
        (lambda: explain.cost([1, 1e200], X, Y), DataError, "too large"),
        (lambda: explain.descent([2, 2], X, Y, alpha=0), NgmlError, "alpha"),
        (lambda: explain.descent([2, 2], X, Y, alpha=1, steps=0), NgmlError, "steps"),
        (lambda: explain.descent([2.0, 2], X, Y, alpha=9, steps=999), DivergenceError, "α = 9"),
        (lambda: explain.normal_equation(X, Y, lam=-1), NgmlError, "lam"),
        (lambda: explain.svm_cost([2, 2], X, Y, C=1), DataError, "0 and 1"),
        (lambda: explain.margin([1, 0], [1], [1]), NgmlError, "no boundary"),
        (lambda: explain.landmark_prediction([1], 1, X, kernels.Linear()), ShapeError, "needs 5"),
        (lambda: explain.landmark_prediction([1, 1], 1, [1], "rbf"), NgmlError, "kernel"),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_input_is_shown_as_given():
    assert "[1  1.0000001 | 0  1]" in str(explain.inverse([[1, 1], [1, 1.0000001]]))
    assert "1.0000000000001·3" in str(explain.product([[1.0000000000001]], [[3]]))


def test_rounded_steps_are_marked_and_exact_ones_are_not(reference_data):
    table = data.read_table(reference_data / "course" / "ex1data1.txt").select()
    working = explain.cost([-1, 2], table.X, table.y)
    assert "≈ 10523.0/194 ≈ 54.2425" in str(working)
    assert r"\approx 54.2425" in working.latex
    assert "≈" not in str(explain.cost([0.1, 0.2], [1, 2], [0.5, 0.5]))


def test_a_rounded_matrix_is_marked():
    assert "A⁻¹ ≈ [0.333333]" in str(explain.inverse([[3.0]]))
    assert "A⁻¹ = [0.25]" in str(explain.inverse([[4.0]]))


def test_scaling_by_the_range():
    worked = explain.scaling([1, 3, 11], by="range")
    assert "s = 11 - 1 = 10" in str(worked)
    assert worked.result.is_close([-0.4, -0.2, 0.6])


def test_other_multipliers_are_mentioned_only_where_there_are_some():
    X, y = [[1, 1], [2, 2], [2, 0], [0, 0], [1, 0], [0, 1]], [1, 1, 1, 0, 0, 0]
    worked = explain.support_vectors(X, y)
    assert worked.result.theta == [-3, 2, 2]
    assert worked.result.multipliers == [4, 0, 0, 0, 2, 2]  # 4·(1, 1) − 2·(1, 0) − 2·(0, 1)
    assert "(2, 0, 2, 0, 4, 0)" in str(worked)  # 2·(1, 1) + 2·(2, 0) − 4·(1, 0) is (2, 2) as well.
    assert "not the only" not in str(explain.support_vectors([[-1, -1], [1, 1], [0, 2]], [0, 1, 1]))


def test_a_sign_is_not_typeset_as_a_subtraction():
    latex = explain.cost([-2, 2], [0], [4]).latex
    assert "= {-2} +" in latex and "h - y" in latex
