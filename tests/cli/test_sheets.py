"""The sheets and the key that ngml practice saves."""

import re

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


@pytest.mark.parametrize("suffix", ["tex", "html", "txt", "md"])
def test_a_sheet_is_for_paper_and_its_key_is_labelled(run, tmp_path, suffix):
    assert run("practice", "--seed", 1, "--save", tmp_path / f"s.{suffix}").code == 0
    sheet, key = ((tmp_path / f"{name}.{suffix}").read_text("utf-8") for name in ("s", "s-key"))
    assert not re.search(r"\b[Tt]ype\b", sheet)
    assert all(words in sheet for words in ("Name:", "accuracy =", "BA:", "entry =", "table 4:"))
    assert "AB: none, BA: 2×3, AC: none, entry = 9" in key


def test_the_blanks_of_a_size_do_not_tell_which_products_exist(run, tmp_path):
    run("practice", "dimensions", "--seed", 1, "--students", 9, "--save", tmp_path / "s.txt")
    blanks = re.findall(r"^(?:AB|BA|AC): (.*)", (tmp_path / "s.txt").read_text("utf-8"), re.M)
    assert len(blanks) == 27 and len(set(blanks)) == 1 and "none" in blanks[0]


def test_the_steps_of_a_solution_stay_apart_and_a_sentence_stays_whole(run, tmp_path):
    run("practice", "dimensions", "svm_cost", "--seed", 1, "--save", tmp_path / "s.html")
    key = (tmp_path / "s-key.html").read_text("utf-8")
    assert "<p>BA: 2×4 times 4×3 is 2×3.</p>" in key
    assert not re.search("<p>[a-z]", key)
