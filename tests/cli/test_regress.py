import math
from fractions import Fraction

import pytest
from pytest import approx


def test_the_notes_table(facts, notes):
    assert facts("regress", notes) == {
        "target": "y",
        "features": ["x"],
        "terms": ["x"],
        "rows_used": 4,
        "rows_dropped": 0,
        "theta": approx([4.7, 1.2]),
        "cost": approx(0.225),
        "train_score": approx(0.8),
        "test_score": None,
        "baseline_score": None,
    }


def test_missing_cells_leave_two_rows(run, facts, save):
    path = save("x,y", "1,2", "2,NA", "3,6", "nan,8")
    code, out, err = run("regress", path, "--no-fill")
    assert code == 0 and "y = 0 + 2 * x" in out and "scaled" in out
    assert "Dropped 2 of 4 rows" in err and "no held-out score" in out
    found = facts("regress", path, "--no-fill")
    assert (found["theta"], found["rows_dropped"]) == (approx([0, 2]), 2)


@pytest.mark.parametrize(
    "name, flags, rows, theta",
    [
        ("course/ex1data1.txt", ["--method", "descent"], 97, [-3.8957808783, 1.1930336442]),
        ("course/ex1data2.txt", [], 47, [89597.9095428, 139.2106740176, -8738.0191123]),
        ("course/ex1data2.txt", ["--alpha", 0.3], 47, [89597.9095428, 139.210674, -8738.0191123]),
        ("wild/Advertising.csv", [], 200, [2.9388894, 0.0457646, 0.1885300, -0.0010375]),
        ("wild/winequality-red.csv", [], 1599, [21.9652084]),
        ("wild/auto-mpg.data", ["--target", 1, "--no-fill"], 392, []),
    ],
)
def test_reference_files(facts, reference_data, name, flags, rows, theta):
    found = facts("regress", reference_data / name, *flags)
    assert found["rows_used"] == rows
    assert found["theta"][: len(theta)] == approx(theta, rel=1e-6, abs=1e-7)
    assert found["baseline_score"] <= 0 < found["test_score"]


def test_columns_by_name_and_number(facts, save):
    path = save('y,"a, b",c,d', "1,0,0,5", "3,1,0,2", "4,0,1,7", "6,1,1,1")
    found = facts("regress", path, "--target", "Y", "--features", 'c, "a, b"')
    assert (found["features"], found["theta"]) == (["c", "a, b"], approx([1, 3, 2]))
    assert facts("regress", path, "--target", 1, "--features", "3,2") == found
    assert facts("regress", path, "--target", 1, "--features", "a, b")["features"] == ["a, b"]


def test_header_and_decimal(facts, save):
    years = save("2020,2021", "1,2", "2,4")
    assert facts("regress", years, "--header")["target"] == "2021"
    assert facts("regress", years, "--no-header")["rows_used"] == 3
    path = save("x;y", "1;1,500", "2;2,500")
    assert facts("regress", path, "--decimal", ",")["theta"] == approx([0.5, 1])
    assert facts("regress", path, "--decimal", ".")["theta"] == approx([500, 1000])


def test_lam_acts_on_scaled_features(facts, notes):
    # Scaled, Σx² = m = 4, so λ = 4 halves the slope. The line still passes through (1.5, 6.5).
    assert facts("regress", notes, "--lam", 4)["theta"] == approx([5.6, 0.6])


def test_the_printed_equation_gives_the_answers(run, save):
    points = [(x, ((x - 2020) ** 2 + 3) / 7) for x in range(2015, 2025)]
    out = run("regress", save("x,y", *points), "--degree", 2).out
    formula = " ".join(out.split("y = ")[1].split("\n\n")[0].replace("^", "**").split())
    for x, y in points:
        assert eval(formula, {"x": x}) == approx(y, abs=1e-4)


def test_powers_of_years_lose_no_digits(run, facts, save):
    path = save("x,y", *([2000 + i, math.sin(i / 3)] for i in range(25)))
    found = facts("regress", path, "--degree", 6)
    assert found["train_score"] == approx(0.999513, abs=5e-7)
    near_zero = save("x,y", *([i, math.sin(i / 3)] for i in range(25)), name="near.csv")
    shifted = facts("regress", near_zero, "--degree", 6)
    for key in ("cost", "test_score"):
        assert found[key] == approx(shifted[key])
    a = list(map(Fraction, shifted["theta"]))  # Σ aₖ (x − 2000)ᵏ, by the binomial theorem
    theta = [
        sum(a[k] * math.comb(k, j) * (-2000) ** (k - j) for k in range(j, 7)) for j in range(7)
    ]
    assert found["theta"] == approx(list(map(float, theta)))
    out = run("regress", path, "--degree", 6).out
    formula = " ".join(out.split("\ny = ")[1].replace("^", "**").split())
    assert eval(formula, {"x": 2009}) == approx(math.sin(3), abs=0.03)


def test_theta_is_for_the_products_of_the_features_as_given(facts, save):
    points = [(a, b) for a in range(1000, 1004) for b in range(-503, -499)]
    path = save("a,b,y", *([a, b, 7 + 2 * a - b + a * a + 3 * a * b] for a, b in points))
    found = facts("regress", path, "--degree", 2, "--predict", save("a,b", "1010,0", name="n.csv"))
    assert found["terms"] == ["a", "b", "a^2", "a * b", "b^2"]
    assert found["theta"] == approx([7, 2, -1, 1, 3, 0], abs=1e-5)
    assert found["predictions"] == approx([7 + 2020 + 1010**2])


def test_descent_states_the_alpha_that_it_chose(run, save):
    # Scaled, two features with correlation 0.8 give a curvature of 1.8, and 1/1.8 = 0.556.
    path = save("a,b,y", "1,1,3", "2,3,4", "3,2,8", "4,4,9")
    alpha = run("regress", path, "--method", "descent").out.split("α = ")[1].split(",")[0]
    assert float(alpha) == approx(1 / 1.8, rel=0.05)


def test_a_warning_comes_once_and_names_the_column(run, save):
    err = run("regress", save("feet,twice,y", *([x, 2 * x, x % 5] for x in range(20)))).err
    assert err.count("singular") == 1 and "column 'twice' is" in err and "--lam" in err


def test_descent_advises_in_flags(run, refusal, notes):
    advice = "Choose --alpha below about 2, such as 1."
    assert refusal("regress", notes, "--alpha", 5).endswith(advice)
    err = run("regress", notes, "--alpha", 1e-9).err
    assert "Raise --alpha, or use --method normal." in err


@pytest.mark.parametrize(
    "flags, words",
    [
        ("--alpha 0.1 --method normal", "--alpha is for descent"),
        ("--alpha 0", "above 0"),
        ("--lam nan", "at least 0"),
        ("--degree 1.5", "whole number"),
        ("--degree 1000000000", "30 at most"),
        ("--deg 2", "unrecognized"),
    ],
)
def test_bad_flags(refusal, notes, flags, words):
    assert words in refusal("regress", notes, *flags.split(), code=2)


def test_bad_data(refusal, save, clouds, tmp_path):
    assert "ngml classify" in refusal("regress", clouds)
    assert "holds text" in refusal("regress", save("w,y", "a,1", "b,2"), "--features", "w")
    assert "no column 'z'" in refusal("regress", clouds, "--target", "z")
    assert "Line 3, column 'y'" in refusal("regress", save("x,y", "1,2", "2,two", "3,6", "4,8"))
    assert "cannot be read" in refusal("regress", tmp_path / "absent.csv")


def test_a_huge_polynomial_is_refused(refusal, save):
    path = save(*([i + 2 * j for j in range(11)] for i in range(20)))
    assert "hours. Lower --degree" in refusal("regress", path, "--degree", 6)
    assert "Lower --degree" in refusal("regress", path, "--degree", 30)


def test_no_term_repeats_another(run, facts, save):
    rows = [(i % 7, ["no", "yes"][i // 7 % 2], "abc"[i % 3]) for i in range(168)]
    y = [age**2 + 3 * age * (smoker == "yes") + 5 * (town == "c") for age, smoker, town in rows]
    path = save("age,smoker,town,y", *([*row, y_i] for row, y_i in zip(rows, y)))
    assert "singular" not in run("regress", path, "--degree", 2).err
    found = facts("regress", path, "--degree", 2, "--lam", 0)
    assert len(found["terms"]) == 4 + 6  # age with all four, and smoker with two towns
    assert {
        term: round(a, 6) for term, a in zip(found["terms"], found["theta"][1:]) if round(a, 6)
    } == {
        "town = c": 5,
        "age^2": 1,
        "age * [smoker = yes]": 3,
    }
