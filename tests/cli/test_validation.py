"""What ``ngml fit`` measures, and what it tells its user."""

import random

import pytest
from pytest import approx

from ngml import LinearRegression, selection
from ngml.cli._classify import Classification
from ngml.cli._regress import Regression


def said(outcome):
    return " ".join(outcome.out.split())


def test_every_row_of_a_small_table_is_held_out_in_turn(run, facts, save):
    x = [-0.53, 1.51, -0.43, 0.06, 1.25, 0.16, -0.74, 2.94, 1.13, 0.44]
    y = [-1.64, 2.85, -0.07, -0.63, 1.46, 0.08, -1.23, 2.34, 1.05, 1.03]
    path, squares = save("x,y", *zip(x, y)), 0
    for train, held in selection.k_folds(y):
        model = LinearRegression().fit([x[i] for i in train], [y[i] for i in train])
        squares += sum((model.predict([x[i]])[0] - y[i]) ** 2 for i in held)
    R2 = 1 - squares / sum((a - sum(y) / 10) ** 2 for a in y)
    assert facts("fit", path)["test_score"] == approx(R2)
    assert f"R² = {R2:.2f} (" in said(run("fit", path)) and "over 5 folds" in said(run("fit", path))


def test_the_first_sentence_has_the_lowest_recall(run, save):
    rows = [[i % 50, "no"] for i in range(1990)] + [[200 + i, "yes"] for i in range(10)]
    first = said(run("fit", save("x,y", *rows))).split(". ")[0]
    assert "100.0% accuracy" in first and "commonest class scores 99.5%" in first
    assert "at least 100.0%" in first


@pytest.mark.parametrize("numbered", [False, True])
def test_copies_do_not_flatter_the_score(facts, save, numbered):
    r = random.Random(0)
    rows = [[*(round(r.gauss(0, 1), 4) for _ in range(8)), r.choice("ab")] for _ in range(100)] * 3
    header = [*"cdefghij", "y"]
    if numbered:
        header, rows = ["id", *header], [[i, *row] for i, row in enumerate(rows)]
    found = facts("fit", save(header, *rows))
    assert found["train_score"] > 0.85
    assert found["test_score"] < 0.65  # three standard errors above a half, for 100 rows


def test_rows_that_must_repeat_are_not_copies(facts, save):
    rows = ["f,lived"] * 40 + ["f,died"] * 10 + ["m,lived"] * 10 + ["m,died"] * 40
    rows = [f"{i % 3},{row}" for i, row in enumerate(rows)]
    assert facts("fit", save("deck,sex,y", *rows))["test_score"] == 0.8


@pytest.mark.parametrize(
    "task, flags", [(Regression, ["--degree", 4]), (Classification, ["--search", "--no-scale"])]
)
def test_settings_are_chosen_afresh_without_the_rows_held_out(
    facts, save, monkeypatch, task, flags
):
    seen, model_for = [], task.model_for
    monkeypatch.setattr(task, "model_for", lambda t, rows: seen.append(rows) or model_for(t, rows))
    facts("fit", save("a,b,y", *([i * i, i if i % 4 else "", i % 2] for i in range(20))), *flags)
    whole, *parts = ({x[0] for x in rows.X} for rows in seen)
    assert sorted(a for part in parts for a in whole - part) == sorted(whole)
    assert len({tuple(x) for rows in seen for x in rows.X if x[0] == 0}) > 1  # each its own median


def test_only_a_large_table_is_scored_on_one_split(run, clouds, save, monkeypatch):
    monkeypatch.setattr("ngml.cli._fit.SLOW", 0)
    assert "over 5 folds" in said(run("fit", clouds))
    large = save("x,y", *([i / 7, i / 3 + i % 4] for i in range(1005)))
    assert "(on one split, of 201 rows)" in said(run("fit", large))


def test_a_small_table_with_many_categories_is_scored_on_folds(run, save):
    rows = [[f"a{i % 20}", f"b{i % 13}", i / 7, i % 20 + i / 3 + i * i % 5] for i in range(84)]
    assert "over 5 folds" in said(run("fit", save("a,b,x,y", *rows)))


def test_the_task_is_stated_with_the_way_to_change_it(run, facts, save):
    path = save(
        "x,class", *([10 * (5 * k % 12) + i % 3, k + 1] for k in range(12) for i in range(15))
    )
    assert "task is regression" in run("fit", path).err and "ngml classify" in run("fit", path).err
    assert facts("classify", path, "--sigma", 0.05)["test_score"] == 1


def test_a_counter_gets_a_notice_in_any_column(run, save):
    rows = [[i * 7 % 5, 1000 + i, "ab"[i > 14]] for i in range(30)]
    assert "'customer_no' counts up by one" in run("fit", save("a,customer_no,y", *rows)).err


def test_a_category_is_the_same_however_it_is_spelled(facts, save):
    towns = {"Orléans": 10, "ORLÉANS": 10, "Orle\u0301ans": 10, "St Malo": 0, "st  malo": 0}
    path = save("town,y", *towns.items(), *towns.items(), "St Malo,0")
    found = facts("regress", path, "--predict", save("town", "orle\u0301ans", "ST MALO", name="n"))
    assert len(found["features"]) == 1 and found["predictions"] == approx([10, 0])
    assert facts("fit", save("x,y", "1,no", "2,no", "3,No", "4,yes"))["classes"] == ["no", "yes"]


def test_a_missing_category_counts_as_the_commonest(run, save, reference_data):
    text = (reference_data / "wild/insurance.csv").read_text()
    path = save(text.replace(",yes,", ",current,").replace(",no,", ",never,"))
    new = save("age,sex,bmi,children,smoker,region", "40,male,30,1,,northeast", name="new.csv")
    _, out, err = run("fit", path, "--predict", new)
    assert float(out.split(",")[-1]) == approx(8856, abs=1)
    assert "in row 1, smoker is missing, and taken as 'never'" in err


def test_a_value_far_outside_the_training_range_is_named(run, save):
    path = save("year,y", *([2007 + i % 3, i] for i in range(9)))
    err = run("regress", path, "--predict", save("year", "2010", "2015", name="new.csv")).err
    assert "in row 2 ('2015'), year is far outside the training range of 2007 to 2009" in err


@pytest.mark.parametrize("form", ["{} hp", "{}hp", "{} °C", "{} m2", "USD {}", "R$ {}", "{} km/h"])
def test_any_one_unit_is_a_unit(facts, save, form):
    rows = [[i % 7, form.format(50 + 3 * i), 100 * (50 + 3 * i) - 200 * (i % 7)] for i in range(40)]
    assert facts("fit", save("age,power,price", *rows))["theta"] == approx([0, -200, 100], abs=1e-8)


def test_a_column_that_is_named_is_used(facts, refusal, save):
    path = save("town,x,y", *([f"T{i % 61}", i % 7, i % 61 + i % 7 / 2] for i in range(610)))
    assert len(facts("fit", path, "--features", "town,x", "--lam", 0)["features"]) == 61
    assert len(facts("fit", path, "--features", "town", "--lam", 0)["features"]) == 60
    path = save("text,label", *([f"mail number {i}", "ab"[i % 2]] for i in range(20)))
    assert refusal("fit", path).endswith("use --features text")


def test_too_many_categories_are_refused_before_they_are_encoded(refusal, save):
    path = save("a,b,y", *([f"a{i}", f"b{i}", i] for i in range(4000)))
    assert "7,998 columns of 4,000 rows" in refusal("fit", path, "--features", "a,b")


def noise(m, n):
    generator = random.Random(0)
    return [
        [round(generator.random(), 3) for _ in range(n)] + [generator.choice("ab")]
        for _ in range(m)
    ]


def lines(rows):
    return [",".join(map(str, row)) for row in rows]


@pytest.mark.parametrize("label", ["R{}-{}", "2024-01-01 {:02}:{:02}"])
def test_copies_share_a_fold_whatever_their_id_or_time(facts, save, label):
    rows = noise(60, 4) * 3
    labelled = [[label.format(*divmod(i, 60)), *row] for i, row in enumerate(rows)]
    plain = facts("fit", save("p,q,r,s,y", *lines(rows)))
    assert (
        facts("fit", save("key,p,q,r,s,y", *lines(labelled)))["test_score"] == plain["test_score"]
    )


def test_copies_that_could_be_chance_bring_a_notice(run, save):
    rows = [[*map(round, x), y] for *x, y in noise(30, 7)] * 5
    assert "copies" in run("fit", save("p,q,r,s,t,u,v,y", *lines(rows))).err


def test_copies_that_share_a_fold_need_no_notice(run, save):
    assert "copies" not in run("fit", save("p,q,y", *lines(noise(30, 2) * 5))).err


def test_a_row_number_is_noticed_after_rows_are_deleted_and_sorted(run, save):
    rows = sorted([*row, 1000 + i] for i, row in enumerate(noise(40, 1)) if i % 9)
    assert "'no_' counts up" in run("fit", save("x,y,no_", *lines(rows)), "--target", "y").err


HOUSES = [f"{('Good', 'Poor', 'Average')[i % 3]},{i * i},{2 * i * i + i % 3}" for i in range(1, 16)]


@pytest.mark.parametrize(
    ("new", "prices"),
    [
        (["condition,size", "Good,100", "Poor,120", "Average,90"], [200, 241, 182]),
        (["Good,", "Poor,120", "Good,90"], [128, 241, 180]),  # The median size is 64.
    ],
)
def test_a_new_row_that_looks_like_a_total_or_a_title_is_predicted(facts, save, new, prices):
    path = save("condition,size,price", *HOUSES)
    found = facts("fit", path, "--predict", save(*new, name="new.csv"))
    assert found["predictions"] == pytest.approx(prices)


@pytest.mark.parametrize(
    "rows",
    [
        [*HOUSES, "Total,1240,2495", "Source: head office,,"],
        ["Total,1240,2495", *HOUSES],
        [*HOUSES, "Total,1240,2495", "Mean,83,166", "Median,64,130"],
        [*HOUSES[:7], "condition,size,price", *HOUSES[7:]],
    ],
)
def test_totals_and_repeated_headers_are_skipped_anywhere(facts, save, rows):
    found = facts("fit", save("condition,size,price", *rows), "--features", "size")
    clean = facts("fit", save("condition,size,price", *HOUSES), "--features", "size")
    assert found["theta"] == clean["theta"]


@pytest.mark.parametrize("new", [["w", "50 kg", "80 kg"], ["w,other", "50 kg,1", ",2"]])
def test_units_in_a_short_file_of_new_rows(facts, save, new):
    path = save("w,y", *(f"{w * w} kg,{3 * w * w}" for w in range(1, 13)))
    found = facts("fit", path, "--predict", save(*new, name="new.csv"))
    assert found["predictions"][0] == pytest.approx(150) and len(found["predictions"]) == 2


def test_a_tick_is_not_filled_in_with_itself(facts, save):
    rows = [f"{'1' if i % 3 else ''},{i * i},{i * i + (50 if i % 3 else 0)}" for i in range(15)]
    assert facts("fit", save("pool,size,price", *rows))["train_score"] == pytest.approx(1)


def test_a_header_of_numbers_over_classes_is_pointed_out(run, save):
    assert "use --header" in run("fit", save("400,450,label", *lines(noise(30, 2)))).err
