"""``ngml fit``, the flags for categories and gaps, and the summary."""

import runpy
from functools import partial
from pathlib import Path

import pytest
from pytest import approx

from ngml import data

TABLES = runpy.run_path(str(Path(__file__).parents[1] / "reference" / "tables.py"))
GAPS = ["a,b,y", "1,NA,0", "2,5,1", "NA,6,0", "4,NA,0", "5,7,1"]


def first_paragraph(outcome):
    return " ".join(outcome.out.split("\n\n")[0].split())


@pytest.mark.parametrize("yes, no", [("yes", "no"), ("True", "False")])
@pytest.mark.parametrize("command", ["fit", "regress --categories", "regress --features x,s"])
def test_categories(run, save, yes, no, command):
    path = save("x,s,y", [1, yes, 11], [2, no, 2], [3, yes, 13], [4, no, 4])
    out = run(*command.split(), path).out
    assert f"y = 0 + 1 * x + 10 * [s = {yes}]" in out and f"base values are s = {no}." in out


def test_regress_is_fit_with_its_task_fixed(run, facts, save):
    path = save("x,s,y", "1,yes,11", "2,no,2", "3,yes,13", "4,no,4")
    assert facts("regress", path) == facts("fit", path)
    assert facts("regress", path, "--no-categories")["train_score"] == approx(1 / 17)
    assert facts("regress", path, "--features", "s")["theta"] == approx([3, 9])
    penguins = [Path(data.__file__).with_name("penguins.csv"), "--target", "body_mass_g"]
    assert facts("regress", *penguins) == facts("fit", *penguins)


def test_one_column_of_text_is_a_category_unless_the_string_kernel_takes_it(facts, save):
    flags = [save("w,y", *["abcd,0", "wxyz,1"] * 2), "--features", "w"]
    assert facts("classify", *flags, "--no-categories")["kernel"] == "string"
    assert facts("fit", *flags, "--kernel", "string")["features"] == ["w"]
    assert facts("fit", *flags)["features"] == ["w = wxyz"]
    assert facts("classify", *flags, "--model", "linear")["features"] == ["w = wxyz"]


def test_a_column_of_codes_is_left_out(run, refusal, save):
    path = save("ticket,age,y", "101,20,0", "102,30,1", "A 5,40,0", "PC 7,50,1", "105,35,1")
    code, _, err = run("fit", path)
    assert code == 0 and "'ticket' (line 4 has 'A 5'" in err
    assert "--categories" in refusal("classify", path, "--no-categories")


def test_gaps(run, facts, refusal, save):
    path = save(*GAPS)
    assert facts("fit", path) == facts("classify", path, "--fill")
    assert facts("fit", path)["rows_used"] == 5
    assert "only one class" in refusal("classify", path, "--no-fill")


def test_every_new_row_gets_a_prediction(run, save):
    path = save("x,s,y", "1,yes,11", "2,no,2", "3,yes,13", "4,no,4")
    new = save("s,x", "yes,NA", "maybe,5", ",6", name="new.csv")
    _, out, err = run("fit", path, "--predict", new)
    assert out == "row,predicted_y\n1,12.5\n2,5.0\n3,6.0\n"
    assert "in row 2 ('maybe'), s is new, and taken as 'no'; in row 3, s is missing" in err


def test_missing_and_names(facts, save):
    path = save("1,NA", "2,EU", "3,AS", "-,AS")
    assert facts("fit", path, "--missing", "-")["classes"] == ["AS", "EU", "NA"]
    assert facts("fit", save("1,NA", "2,EU", "3,AS"), "--missing", "")["rows_used"] == 3
    flags = [save("1,0,2", "2,1,4", "3,2,6"), "--names", "id,a,b"]
    for new in (["9,4,0"], ["4"], ["a", "4"]):
        found = facts("fit", *flags, "--predict", save(*new, name="new.csv"))
        assert (found["features"], found["predictions"]) == (["a"], approx([10]))


def test_a_date_counts_days(facts, save):
    path = save("day,y", "2024-01-01,1", "2024-01-03,5", "2024-03-01,121")
    assert facts("regress", path, "--features", "day")["theta"][1] == approx(2)


@pytest.mark.parametrize(
    "values, flags, classifies",
    [
        ("ab", "", True),
        ([0, 1], "", True),
        ([3, 4, 5], "", True),
        ([3, 4, 5], "--method normal", False),
        ([0, 1], "--lam 0", False),
        ([0.5, 1.5, 2.5], "", False),
        (range(10), "", False),
        (range(10), "--model auto", True),
    ],
)
def test_the_target_or_a_flag_picks_the_task(facts, save, values, flags, classifies):
    path = save("x,y", *([i * i, values[i % len(values)]] for i in range(20)))
    found = facts("fit", path, *flags.split())
    assert found == facts("classify" if classifies else "regress", path, *flags.split())


def test_flags_of_both_tasks_are_refused(refusal, notes):
    refusal("fit", notes, "--degree", 2, "-C", 1, code=2)


def test_insurance(run, facts, reference_data):
    path = reference_data / "wild/insurance.csv"
    found = facts("fit", path)
    assert found["train_score"] == approx(0.750913, abs=5e-7)
    assert dict(zip(found["terms"], found["theta"][1:]))["smoker = yes"] == approx(23848.535)
    # 274 of the 1,338 smoke, so the standard deviation is √(274 × 1064) / 1338 = 0.40354.
    top = run("fit", path).out.split("per unit\n")[1].splitlines()[0]
    assert top.split() == ["smoker", "=", "yes", "+9,624", "+23,849"]


def test_the_penguins_mass(facts, reference_data):
    found = facts("fit", reference_data / "wild/penguins.csv", "--target", "body_mass_g")
    assert found["rows_used"] == 342 and found["train_score"] > 0.85


def test_the_readme_shows_what_is_printed(run, monkeypatch):
    checkout = Path(__file__).parents[2]
    monkeypatch.chdir(checkout)
    shown = Path("README.md").read_text("utf-8").split("$ python3 -m ngml ")[-1].split("...")[0]
    command, output = shown.split("\n", 1)
    assert run(*command.split()).out.startswith(output)


def test_a_passenger_list(run, tmp_path):
    path = TABLES["write"](tmp_path / "passengers.csv", TABLES["passengers"](300))
    outcome = run("fit", path, "--target", "survived", "--model", "logistic")
    (left_out,) = [line for line in outcome.err.splitlines() if "Left out" in line]
    assert all(name in left_out for name in ("PassengerId", "Name", "Ticket", "Cabin"))
    assert first_paragraph(outcome).startswith("On rows that it had not seen")
    assert outcome.out.split("per unit\n  ")[1].startswith("Sex = male ")


@pytest.mark.parametrize("classes, key, flag", [(False, "lam", "--lam"), (True, "C", "-C")])
def test_many_columns_get_a_penalty(run, facts, save, classes, key, flag):
    header, *rows = TABLES["mixed"](40, 6, [3] * 2, classes=classes)
    path, task = save(header, *rows), ["--model", "logistic"] if classes else []
    facts, run = partial(facts, "fit", *task), partial(run, "fit", *task)
    found = facts(path)
    assert f"= {found[key]:g} (chosen by validation" in run(path).out
    assert facts(path, flag, found[key])["theta"] == approx(found["theta"])


def test_many_columns_get_a_linear_svm(facts, save):
    assert facts("fit", save(*TABLES["mixed"](200, 51, [], classes=True)))["model"] == "linear"


def test_many_rows_get_a_linear_model(facts, save):
    found = facts("fit", save("x,y", *([i % 97, int(i % 97 > 40)] for i in range(6000))))
    assert (found["model"], found["C"], found["test_score"]) == ("logistic", 1, 1)


def test_fewer_rows_than_coefficients_bring_a_notice(run, save):
    lines = ["a,b,c,y", "1,2,3,4", "2,1,7,5", "0,5,5,9"]
    assert "fewer rows (3) than coefficients (4)" in run("regress", save(*lines)).err
    assert "fewer rows" not in run("regress", save(*lines, "3,3,1,2")).err


def test_a_classifier_has_too_few_rows_only_without_a_kernel(run, save):
    path = save("a,b,c,y", "1,2,3,no", "2,1,7,no", "0,5,5,yes")
    assert "fewer rows (3)" in run("classify", path, "--model", "linear").err
    assert "fewer rows" not in run("classify", path, "--model", "kernel").err


def test_a_kernel_has_no_effects(run, clouds):
    assert "per unit" in run("fit", clouds, "--model", "linear").out
    assert "per unit" not in run("fit", clouds).out


def effects_in(out):
    """From each feature's name to its mean, lowest and highest effect."""
    lines = out.split("highest\n")[1].split("\n\n")[0].splitlines()
    rows = [line.replace(",", "").strip().rsplit(maxsplit=3) for line in lines]
    return {name: [float(cell) for cell in cells] for name, *cells in rows}


def test_a_polynomial_has_each_feature_s_true_effect(run, save):
    """In y = (x − 2)² + s·(10x − 5), s has the coefficient −5, but mostly raises y."""
    rows = [[x, "ny"[s], (x - 2) ** 2 + s * (10 * x - 5)] for x in range(5) for s in (0, 1)]
    out = run("regress", save("x,s,y", *rows), "--degree", 2).out
    assert effects_in(out) == {"s = y": [15, -5, 35], "x": [5, -4, 14]}
    assert "no one coefficient" in " ".join(out.split())


def test_a_u_shape_matters_though_its_mean_slope_is_0(run, save):
    rows = [[a, x, a + 10 * (x - 2020) ** 2] for a in range(3) for x in range(2018, 2023)]
    found = effects_in(run("regress", save("a,year,y", *rows), "--degree", 2).out)
    assert list(found) == ["year", "a"] and found["year"] == pytest.approx([0, -40, 40], abs=1e-9)


@pytest.mark.parametrize("kind, task", [("{0,1,2}", "classification"), ("numeric", "regression")])
@pytest.mark.parametrize("count", [9, 30])
def test_the_task_is_that_which_the_file_declares(run, save, kind, task, count):
    rows = [[i, 3 * i // count] for i in range(count)]
    path = save("@attribute x real", f"@attribute y {kind}", "@data", *rows)
    assert f"task is {task}" in run("fit", path).err
