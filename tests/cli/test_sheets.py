"""The sheets and the key that ngml practice saves."""

import pytest


@pytest.mark.parametrize("suffix", ["tex", "html"])
def test_sheets_are_numbered_and_only_the_key_has_the_seeds(run, course, tmp_path, suffix):
    path = course("Find the mean", "For $5 & <b>100%</b>, find the mean")
    flags = "--students", 3, "--seed", 4711, "--title", "Week_2 #1"
    assert run("practice", "--course", path, "--save", tmp_path / f"s.{suffix}", *flags).code == 0
    sheets, key = ((tmp_path / f"{name}.{suffix}").read_text("utf-8") for name in ("s", "s-key"))
    assert "4711" not in sheets and "seed 4713" in key
    assert "Sheet 3, problem 3" in sheets and "problem 4" not in sheets
    assert key.rindex("Answers:") < key.index("Solutions:")
    assert "<b>" not in sheets and ("For $5" in sheets) == (suffix == "html")


def test_the_key_to_an_svm_has_its_sketch(run, tmp_path):
    for suffix, figure in ("tex", "qbezier"), ("html", "<svg"):
        run("practice", "svm", "--save", tmp_path / f"s.{suffix}")
        assert figure in (tmp_path / f"s-key.{suffix}").read_text("utf-8")
        assert figure not in (tmp_path / f"s.{suffix}").read_text("utf-8")
