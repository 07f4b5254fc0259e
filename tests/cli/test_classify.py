import math
from statistics import pvariance

import pytest
from pytest import approx


@pytest.mark.parametrize(
    "name, flags, cost, right",
    [
        ("libsvm/heart_scale", f"--no-scale --sigma {math.sqrt(6.5)}", 100.8773, 234 / 270),
        ("libsvm/heart_scale", "--no-scale --model linear", 92.473375, 229 / 270),
        ("course/ex6data1.csv", "--no-scale --kernel linear -C 100", 96.719, 1),
        ("course/ex2data1.txt", "--model logistic", 0.2034977016, 0.89),
    ],
)
def test_published_optima(facts, reference_data, name, flags, cost, right):
    found = facts("classify", reference_data / name, *flags.split())
    assert (found["cost"], found["train_score"]) == (approx(cost, rel=1e-4), approx(right))


def test_theta_is_in_the_users_units(facts, reference_data):
    found = facts("classify", reference_data / "course/ex2data1.txt", "--model", "logistic")
    assert found["theta"] == approx([-25.1613335666, 0.2062317133, 0.2014716004])


@pytest.mark.parametrize(
    "name, flags, rows, classes, sigma",
    [
        ("iris.data", "", 150, 3, math.sqrt(2)),
        ("penguins.csv", "--target species --features 3,4,5,6 --no-fill", 342, 3, math.sqrt(2)),
        ("ionosphere.csv", "", 351, 2, math.sqrt(33 / 2)),
        ("promoters.data", "--target 1 --features 3", 106, 2, None),
    ],
)
def test_wild_files(facts, reference_data, name, flags, rows, classes, sigma):
    found = facts("classify", reference_data / "wild" / name, *flags.split())
    assert (found["rows_used"], len(found["classes"]), found["sigma"]) == (rows, classes, sigma)
    assert found["baseline_score"] < 0.7 and found["test_score"] > 0.8


def test_the_summary(run, clouds):
    code, out, err = run("classify", clouds)
    assert (code, err) == (0, "")
    assert "few features (n = 3)" in out and "were scaled" in out
    assert "commonest class scores" in " ".join(out.split())
    assert "  n  100.0%     100.0%  12   0\n  y  100.0%     100.0%   0  12\n" in out


def test_a_tiny_file(run, facts, save):
    path = save("x,y", "1,no", "2,no", "4,yes", "5,yes")
    flags = ["classify", path, "--model", "linear", "-C", 100]
    assert "score(yes) = -3 + 1 * x" in run(*flags).out
    assert facts(*flags)["test_score"] is None


def test_for_logistic_regression_c_is_one_over_lambda(run, facts, save):
    flags = ["classify", save("x,y", "1,0", "2,0", "3,1", "4,1"), "--model", "logistic"]
    assert facts(*flags, "--no-scale", "-C", 1)["theta"] == approx([-2.3957148746, 0.9582859498])
    assert "such as -C 1" in run(*flags).err


@pytest.mark.parametrize(
    "flags, expected",
    [
        ("", {"model": "kernel", "kernel": "gaussian", "C": 1, "sigma": math.sqrt(1.5)}),
        ("-C 3 --sigma 2", {"model": "kernel", "C": 3, "sigma": 2, "theta": None}),
        ("--kernel linear", {"model": "linear", "kernel": None}),
        ("--kernel polynomial", {"model": "kernel", "kernel": "polynomial", "sigma": None}),
        ("--model landmark", {"model": "landmark", "kernel": "gaussian"}),
        ("--model kernel --kernel linear", {"model": "kernel", "kernel": "linear"}),
        ("--search -C 7", {"C": 7}),
        ("--search --sigma 2", {"sigma": 2}),
        ("--search --model linear", {"model": "linear", "C": 0.1}),  # of equal scores, the least
    ],
)
def test_flags_steer_the_choice(facts, clouds, flags, expected):
    found = facts("classify", clouds, *flags.split())
    assert {key: found[key] for key in expected} == expected
    assert (found["classes"], found["test_score"]) == (["n", "y"], 1)


def test_auto_takes_no_kernel_for_many_features_unless_asked(facts, save):
    path = save("a,b,c,y", "1,2,3,0", "4,6,5,1")
    assert facts("classify", path)["model"] == "linear"
    assert facts("classify", path, "--sigma", 1)["model"] == "kernel"


@pytest.mark.parametrize(
    "flags",
    [
        "--model linear --kernel gaussian",
        "--model logistic --kernel linear",
        "--model linear --sigma 1",
        "--kernel polynomial --sigma 1",
        "--kernel linear --sigma 1",
        "--model logistic --search",
        "--search -C 1 --sigma 1",
        "--search -C 1 --model linear",
        "-C 1e-300",
    ],
)
def test_contradictions_are_refused(refusal, clouds, flags):
    refusal("classify", clouds, *flags.split(), code=2)


@pytest.mark.parametrize("kernel", ["chi-square", "intersection"])
def test_counts_are_not_scaled(run, refusal, save, clouds, kernel):
    code, out, _ = run("classify", clouds, "--kernel", kernel)
    assert code == 0 and "not scaled" in out
    assert "column 'x'" in refusal("classify", save("x,y", "-1,0", "1,1"), "--kernel", kernel)


def test_text_and_the_string_kernel_need_each_other(refusal, save, clouds):
    assert "one column of text" in refusal("classify", clouds, "--kernel", "string")
    path = save("word,y", "ab,0", "cd,1", "ef,1")
    assert "--kernel string" in refusal("classify", path, "--features", "word", "--model", "linear")


def test_sigma_follows_the_spread_of_unscaled_features(run, facts, save):
    rows = [[1, 100, "n"], [2, 900, "n"], [4, 300, "y"], [5, 700, "y"]]
    flags = ["classify", save("age,pay,y", *rows), "--no-scale"]
    total = pvariance([1, 2, 4, 5]) + pvariance([100, 900, 300, 700])
    assert facts(*flags)["sigma"] == approx(math.sqrt(total / 2))
    assert "column 'age', since another has 200 times" in run(*flags).err


def test_a_class_of_one_row_can_be_searched_but_a_tiny_file_cannot(facts, refusal, save):
    rows = [[i, "low" if i < 8 else "high"] for i in range(16)]
    path = save("x,y", *rows, "99,odd")
    assert len(facts("classify", path, "--search", "--model", "linear")["theta"]) == 3
    assert "too few" in refusal("classify", save("x,y", *rows[6:10]), "--search")


def test_targets_that_are_not_classes(refusal, save):
    for values in ([i % 40 + 0.5 for i in range(200)], [i % 70 for i in range(200)]):
        assert "ngml regress" in refusal("classify", save("x,y", *enumerate(values)))
    assert "only one class, 'a'" in refusal("classify", save("x,y", "1,a", "2,a"))


def test_jobs_of_hours_are_refused(refusal, save):
    def rows(m, classes):
        return save("x,y", *([i, f"c{i % classes}"] for i in range(m)))

    assert "--model linear" in refusal("classify", rows(50_000, 2), "--model", "landmark")
    assert "hours" in refusal("classify", rows(5000, 2), "--model", "landmark")
    assert "--model linear" in refusal("classify", rows(4000, 100), "--model", "kernel")
    assert "no --search" in refusal("classify", rows(2500, 100), "--search", "--model", "kernel")


@pytest.mark.parametrize("model", ["logistic", "linear", "landmark", "kernel"])
def test_a_file_the_size_of_the_red_wines_is_accepted(run, save, monkeypatch, model):
    def fit(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("ngml.estimator.Estimator.fit", fit)
    table = save(
        *(",".join(str(i * j % 97) for j in range(1, 12)) + f",{i % 6}" for i in range(1599))
    )
    assert run("classify", table, "--model", model).code == 130  # The fit began.


def test_the_summary_names_the_features_and_calls_no_equal_class_the_rarest(run, clouds):
    out = " ".join(run("fit", clouds, "--model", "kernel").out.split())
    assert "features: a, c, b" in out and "rarest" not in out and "at least 100.0%" in out
